//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func growVectors(sum *growth, grown, now []uint64, nodes []node, neighbours []uint16)
TEXT ·growVectors(SB), NOSPLIT, $0-104
	MOVQ    grown_base+8(FP), DI
	MOVQ    now_base+32(FP), SI
	MOVQ    nodes_base+56(FP), R8
	MOVQ    nodes_len+64(FP), R9
	MOVQ    neighbours_base+80(FP), R10
	SHLQ    $5, R9
	XORQ    R11, R11                    // the offset of the node's vector, up to R9
	VPXOR   Y4, Y4, Y4                  // advanced
	VPXOR   Y5, Y5, Y5                  // touched
	VPXOR   Y6, Y6, Y6                  // met
	PCALIGN $32

node:
	MOVWLZX node_first(R8), CX
	MOVWLZX node_last(R8), DX
	VMOVDQU (SI)(R11*1), Y0

	// The first and the last neighbour, then those between in twos, which may take the last again.
	MOVWLZX (R10)(CX*2), AX
	MOVWLZX (R10)(DX*2), BX
	VPOR    (SI)(AX*8), Y0, Y1
	VPOR    (SI)(BX*8), Y1, Y1
	INCL    CX
	CMPL    CX, DX
	JGE     done

two:
	MOVWLZX (R10)(CX*2), AX
	MOVWLZX 2(R10)(CX*2), BX
	VPOR    (SI)(AX*8), Y1, Y1
	VPOR    (SI)(BX*8), Y1, Y1
	ADDL    $2, CX
	CMPL    CX, DX
	JLT     two

done:
	VMOVDQU Y1, (DI)(R11*1)
	VPSHUFD $0x4e, Y1, Y2   // each wave in the place of its other
	VPXOR   Y0, Y1, Y3
	VPAND   Y2, Y0, Y0
	VPAND   Y2, Y1, Y1
	VPOR    Y3, Y4, Y4
	VPOR    Y0, Y5, Y5
	VPOR    Y1, Y6, Y6
	ADDQ    $node__size, R8
	ADDQ    $32, R11
	CMPQ    R11, R9
	JLT     node

	MOVQ    sum+0(FP), AX
	VMOVDQU Y4, growth_advanced(AX)
	VMOVDQU Y5, growth_touched(AX)
	VMOVDQU Y6, growth_met(AX)
	VZEROUPPER
	RET
