//go:build !purego

#include "textflag.h"

// CLASSIFY gives a bit for each of the 32 characters at column CX: in AX if it is a one, in BX if it is valid.
#define CLASSIFY \
	VMOVDQU   (SI)(CX*1), Y2 \
	VPCMPEQB  Y2, Y0, Y3     \
	VPCMPEQB  Y2, Y1, Y2     \
	VPOR      Y2, Y3, Y3     \
	VPMOVMSKB Y2, AX         \
	VPMOVMSKB Y3, BX

// func packRows(dst *byte, stride int, src []byte, width, rows int, zero, one byte) int
TEXT ·packRows(SB), NOSPLIT, $0-72
	MOVQ         dst+0(FP), DI
	MOVQ         src_base+16(FP), SI
	MOVQ         width+40(FP), R8
	VPBROADCASTB zero+56(FP), Y0
	VPBROADCASTB one+57(FP), Y1

	// R9 is the column of a row's last vector, and R10 has a bit for each cell in that.
	LEAQ -1(R8), R9
	ANDQ $-32, R9
	MOVQ R8, CX
	NEGQ CX
	MOVL $-1, R10
	SHRL CX, R10
	XORQ R11, R11   // the clean rows so far

row:
	CMPQ R11, rows+48(FP)
	JGE  done
	CMPB (SI)(R8*1), $'\n'
	JNE  done
	MOVQ DI, DX
	XORQ CX, CX
	JMP  more

whole:
	CLASSIFY
	INCL BX
	JNZ  done
	MOVL AX, (DX)
	ADDQ $4, DX
	ADDQ $32, CX

more:
	CMPQ CX, R9
	JLT  whole

	CLASSIFY
	NOTL  BX
	TESTL R10, BX
	JNZ   done
	ANDL  R10, AX
	MOVL  AX, (DX)
	LEAQ  1(SI)(R8*1), SI
	ADDQ  stride+8(FP), DI
	INCQ  R11
	JMP   row

done:
	VZEROUPPER
	MOVQ R11, ret+64(FP)
	RET
