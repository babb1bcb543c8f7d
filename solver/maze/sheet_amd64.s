//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// For the lanes -1 to 16: the byte that holds the lane's cell, counted from the one
// before lane 0, and the factor that moves the cell's bit to the top of that byte.
DATA bytes<>+0(SB)/8, $0x0101010101010000
DATA bytes<>+8(SB)/8, $0x0101010101010101
DATA bytes<>+16(SB)/8, $0x0202020202020101
DATA bytes<>+24(SB)/8, $0x0202020202020202
DATA bytes<>+32(SB)/8, $0x0000000003030202
GLOBL bytes<>(SB), RODATA|NOPTR, $40

DATA factors<>+0(SB)/8, $0x0020004000800001
DATA factors<>+8(SB)/8, $0x0002000400080010
DATA factors<>+16(SB)/8, $0x0020004000800001
DATA factors<>+24(SB)/8, $0x0002000400080010
DATA factors<>+32(SB)/8, $0x0000000000800001
GLOBL factors<>(SB), RODATA|NOPTR, $40

// For the same lanes: the even number of the pair of ends under a roof that starts there.
DATA evens<>+0(SB)/8, $0x000200000000fffe
DATA evens<>+8(SB)/8, $0x0006000400040002
DATA evens<>+16(SB)/8, $0x000a000800080006
DATA evens<>+24(SB)/8, $0x000e000c000c000a
DATA evens<>+32(SB)/8, $0x000000000010000e
GLOBL evens<>(SB), RODATA|NOPTR, $40

// The first eight links, each to the other end of its pair.
DATA mates<>+0(SB)/8, $0x0000000000000001
DATA mates<>+8(SB)/8, $0x0000000200000003
DATA mates<>+16(SB)/8, $0x0000000400000005
DATA mates<>+24(SB)/8, $0x0000000600000007
GLOBL mates<>(SB), RODATA|NOPTR, $32

// SPLAT sets each 32 bits of the vector y, whose lower half is x, to value.
#define SPLAT(value, x, y) \
	MOVL         value, AX \
	VMOVD        AX, x     \
	VPBROADCASTD x, y

// SLASHES sets the top bits of each lane of mask where a slash is in Y0, at the offset that bytes and factors stand for.
#define SLASHES(bytes, factors, mask) \
	VPSHUFB bytes, Y0, mask     \
	VPMULLW factors, mask, mask

// func descend(s *sheet, height, pitch int, selections *[256][16]byte) (valleys int)
TEXT ·descend(SB), NOSPLIT, $0-40
	MOVQ s+0(FP), DI
	MOVQ pitch+16(FP), R13
	MOVQ selections+24(FP), R10

	LEAQ (sheet_ends+2*const_lanes)(DI), R8       // the ends above
	LEAQ (2*const_maxPitch+4*const_lanes)(R8), R9 // the ends below
	LEAQ sheet_links(DI)(R13*4), SI               // the links of the places at hand
	MOVQ R13, BX
	SHRQ $3, BX                                   // their first byte in slashes and joined
	XORQ R11, R11                                 // the ends listed so far

	SPLAT($0x00100010, X15, Y15) // a vector's worth of numbers
	SPLAT($8, X14, Y14)          // and of links
	SPLAT($0x00010001, X13, Y13) // one number
	SPLAT($0x00010000, X12, Y12) // one row in a link

	VMOVD        R13, X0
	VPBROADCASTW X0, Y1
	VPADDW       evens<>+2(SB), Y1, Y11 // the number that each lane would get as a roof's left end
	VPADDW       evens<>+0(SB), Y1, Y10
	VPADDW       Y13, Y10, Y10          // and as its right end
	VPBROADCASTD X0, Y1
	VPADDD       mates<>(SB), Y1, Y9    // the next links
	VPXOR        Y8, Y8, Y8             // the row
	VMOVDQU      bytes<>+0(SB), Y7
	VMOVDQU      bytes<>+2(SB), Y6
	VMOVDQU      bytes<>+4(SB), Y5

	MOVBLZX sheet_joined(DI)(BX*1), R14     // the joined ends in the lower half of the vector at hand
	MOVBLZX (sheet_joined+1)(DI)(BX*1), R12 // and in the upper

row:
	XORQ CX, CX // the column

vector:
	// All loads come first. With speculative store bypass disabled, as on many
	// virtual machines, a load waits for the address of every store before it.
	VPBROADCASTD (sheet_slashes-1)(DI)(BX*1), Y0
	SLASHES(Y7, factors<>+0(SB), Y1)             // on the left
	SLASHES(Y6, factors<>+2(SB), Y2)             // here
	SLASHES(Y5, factors<>+4(SB), Y3)             // on the right
	VMOVDQU      -2(R8)(CX*2), Y4
	VPBLENDVB    Y1, Y10, Y4, Y1                 // under a backslash
	VPBLENDVB    Y3, 2(R8)(CX*2), Y11, Y3        // under a slash
	VPBLENDVB    Y2, Y3, Y1, Y1

	// Each half of the vector moves its joined ends to the front. AX and DX count them.
	POPCNTL R14, AX
	POPCNTL R12, DX
	ADDL    R14, R14
	ADDL    R12, R12
	VMOVDQU (R8)(CX*2), X2
	VMOVDQU 16(R8)(CX*2), X3
	VPSHUFB (R10)(R14*8), X2, X2
	VPSHUFB (R10)(R12*8), X3, X3
	MOVBLZX (sheet_joined+2)(DI)(BX*1), R14
	MOVBLZX (sheet_joined+3)(DI)(BX*1), R12

	VMOVDQU Y1, (R9)(CX*2)
	VPADDW  Y15, Y10, Y10
	VPADDW  Y15, Y11, Y11

	VMOVDQU X2, sheet_valleys(DI)(R11*2)
	ADDQ    R11, AX
	VMOVDQU X3, sheet_valleys(DI)(AX*2)
	SHRQ    $1, R11
	VMOVDQU Y8, sheet_rows(DI)(R11*4)
	LEAQ    (AX)(DX*1), R11

	// Linking every pair costs less than finding those that a roof took.
	VMOVDQU Y9, (SI)
	VPADDD  Y14, Y9, Y9
	VMOVDQU Y9, 32(SI)
	VPADDD  Y14, Y9, Y9
	ADDQ    $64, SI

	ADDQ $2, BX
	ADDQ $const_lanes, CX
	CMPQ CX, R13
	JLT  vector

	VPADDD Y12, Y8, Y8
	VPSUBD Y12, Y9, Y9  // the row of a roof counts against the sum
	XCHGQ  R8, R9
	DECQ   height+8(FP)
	JNZ    row

	VZEROUPPER
	SHRQ $1, R11
	MOVQ R11, valleys+32(FP)
	RET

// GUESS loads the mates of the two ends of a valley.
#define GUESS(valley, left, right) \
	MOVWLZX 0 valley, left                  \
	MOVWLZX 2 valley, right                 \
	MOVWLZX sheet_links(DI)(left*4), left   \
	MOVWLZX sheet_links(DI)(right*4), right

// JOIN does what the loop of frontier.join does. It stores to the guessed mates, so that later
// loads need not wait for the addresses, and jumps to stale if a join since has changed them.
#define JOIN(valley, left, right, start, stale) \
start:  \
	MOVWLZX 0 valley, AX                          \
	MOVWLZX 2 valley, CX                          \
	MOVL    sheet_links(DI)(AX*4), AX             \
	MOVL    sheet_links(DI)(CX*4), DX             \
	CMPW    AX, left                              \
	JNE     stale                                 \
	CMPW    DX, right                             \
	JNE     stale                                 \
	ADDL    (sheet_rows-sheet_valleys) valley, AX \
	ADDL    AX, DX                                \
	XORL    left, CX                              \
	CMPL    CX, $1                                \
	CMOVLCC R15, AX                               \
	ADCL    $0, R14                               \
	CMPL    AX, R15                               \
	CMOVLHI AX, R15                               \
	MOVL    DX, AX                                \
	SUBL    left, AX                              \
	SUBL    right, DX                             \
	MOVL    AX, sheet_links(DI)(left*4)           \
	MOVL    DX, sheet_links(DI)(right*4)

// The valley at hand in each part.
#define FIRST (SI)
#define SECOND (SI)(BX*4)
#define THIRD (SI)(BX*8)

// func joinParts(s *sheet, size int) (cycles, longest int)
TEXT ·joinParts(SB), NOSPLIT, $8-32
	MOVQ s+0(FP), DI
	MOVQ size+8(FP), BX
	LEAQ sheet_valleys(DI), SI
	LEAQ SECOND, AX
	MOVQ AX, end-8(SP)
	XORL R14, R14              // the cycles
	XORL R15, R15              // the link of the longest
	JMP  more

next:
	GUESS(FIRST, R8, R9)
	GUESS(SECOND, R10, R11)
	GUESS(THIRD, R12, R13)
	JOIN(FIRST, R8, R9, first, firstStale)
	JOIN(SECOND, R10, R11, second, secondStale)
	JOIN(THIRD, R12, R13, third, thirdStale)
	ADDQ $4, SI

more:
	CMPQ SI, end-8(SP)
	JCS  next
	SHRL $16, R15
	MOVQ R14, cycles+16(FP)
	MOVQ R15, longest+24(FP)
	RET

firstStale:
	GUESS(FIRST, R8, R9)
	JMP first

secondStale:
	GUESS(SECOND, R10, R11)
	JMP second

thirdStale:
	GUESS(THIRD, R12, R13)
	JMP third
