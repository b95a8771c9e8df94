//go:build !purego

#include "textflag.h"

// A fused multiply-add rounds once, so a second one recovers exactly what the
// first rounded away. That gives the 100-bit product of two residues as a pair
// of doubles.

#define BROADCAST(bits, x, y) \
	MOVQ         $bits, AX; \
	VMOVQ        AX, x;     \
	VPBROADCASTQ x, y

// Doubles from 2^102 to 2^103 are multiples of 2^50, and those from 2^52 to 2^53
// are integers. Added to the middle of either range, a number shows as an integer
// in the bits of the double.
#define HIGH 0x4658000000000000 // 1.5·2^102
#define LOW  0x4338000000000000 // 1.5·2^52
#define BOTH 0x4658000000000006 // their sum
#define ONE  0x3ff0000000000000

// func dotFMA(x, y []Quad, p *Quad, low, high *[4]int64)
TEXT ·dotFMA(SB), NOSPLIT, $0-72
	MOVQ  x_base+0(FP), SI
	MOVQ  x_len+8(FP), CX
	MOVQ  y_base+24(FP), DI
	BROADCAST(HIGH, X10, Y10)
	BROADCAST(BOTH, X11, Y11)

	// The sums start at minus what the constants will add to them.
	MOVQ         $-HIGH, AX
	IMULQ        CX, AX
	VMOVQ        AX, X8
	VPBROADCASTQ X8, Y8
	MOVQ         $-LOW, AX
	IMULQ        CX, AX
	VMOVQ        AX, X9
	VPBROADCASTQ X9, Y9

	SHLQ $5, CX
	ADDQ CX, SI
	ADDQ CX, DI
	NEGQ CX
	JZ   done

	PCALIGN $32
loop:
	VMOVUPD     (SI)(CX*1), Y0
	VMOVUPD     (DI)(CX*1), Y1
	VMOVAPD     Y10, Y2
	VFMADD231PD Y0, Y1, Y2     // HIGH + the product rounded to a multiple of 2^50
	VSUBPD      Y2, Y11, Y3
	VFMADD231PD Y0, Y1, Y3     // LOW + the rest
	VPADDQ      Y2, Y8, Y8
	VPADDQ      Y3, Y9, Y9
	ADDQ        $32, CX
	JNZ         loop

done:
	MOVQ    low+56(FP), AX
	MOVQ    high+64(FP), BX
	VMOVDQU Y9, (AX)
	VMOVDQU Y8, (BX)
	VZEROUPPER
	RET

// With |x|, |y|, |c| ≤ 3p/4, the quotient (c·y - x)/p is below 2^50·9/16. Rounding
// c/p costs it at most 9/128 and rounding the sum at most 1/16, so with the
// rounding to an integer it is off by under 0.64, and |z| ≤ 3p/4 again.
//
// func subScaledFMA(z, x, y []Quad, c, p *Quad)
TEXT ·subScaledFMA(SB), NOSPLIT, $0-88
	MOVQ    z_base+0(FP), DI
	MOVQ    z_len+8(FP), CX
	MOVQ    x_base+24(FP), SI
	MOVQ    y_base+48(FP), BX
	MOVQ    c+72(FP), AX
	VMOVUPD (AX), Y8
	MOVQ    p+80(FP), AX
	VMOVUPD (AX), Y9
	BROADCAST(ONE, X11, Y11)
	VDIVPD  Y9, Y8, Y10      // c/p
	VDIVPD  Y9, Y11, Y11     // 1/p

	SHLQ $5, CX
	ADDQ CX, DI
	ADDQ CX, SI
	ADDQ CX, BX
	NEGQ CX
	JZ   done

	PCALIGN $32
loop:
	VMOVUPD      (SI)(CX*1), Y0
	VMOVUPD      (BX)(CX*1), Y1
	VMULPD       Y11, Y0, Y2
	VFMSUB231PD  Y10, Y1, Y2
	VROUNDPD     $8, Y2, Y2     // the quotient
	VMULPD       Y8, Y1, Y3     // c·y, rounded
	VFMSUB213PD  Y3, Y8, Y1     // and what that lost
	VFNMADD231PD Y9, Y2, Y3
	VSUBPD       Y1, Y0, Y0
	VSUBPD       Y3, Y0, Y0
	VMOVUPD      Y0, (DI)(CX*1)
	ADDQ         $32, CX
	JNZ          loop

done:
	VZEROUPPER
	RET
