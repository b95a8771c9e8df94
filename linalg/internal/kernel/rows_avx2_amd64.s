//go:build !purego

#include "textflag.h"
#include "run_amd64.h"

#define LOAD  VMOVDQU (DI)(AX*8), Y0; VMOVDQU 32(DI)(AX*8), Y1
#define PLUS  VPADDQ (DI)(AX*8), Y0, Y0; VPADDQ 32(DI)(AX*8), Y1, Y1
#define STORE VMOVDQU Y0, (DI)(AX*8); VMOVDQU Y1, 32(DI)(AX*8)
#define FOLD \
	VPSRLQ   $50, Y0, Y2; \
	VPSRLQ   $50, Y1, Y3; \
	VPAND    Y6, Y0, Y0;  \
	VPAND    Y6, Y1, Y1;  \
	VPMULUDQ Y4, Y2, Y2;  \
	VPMULUDQ Y5, Y3, Y3;  \
	VPADDQ   Y2, Y0, Y0;  \
	VPADDQ   Y3, Y1, Y1

// func runAVX2(rows []Row, code []uint32, defects *Row)
TEXT ·runAVX2(SB), NOSPLIT, $0-56
	MOVQ     rows_base+0(FP), DI
	MOVQ     code_base+24(FP), SI
	MOVQ     defects+48(FP), AX
	VMOVDQU  (AX), Y4
	VMOVDQU  32(AX), Y5
	VPCMPEQQ Y6, Y6, Y6
	VPSRLQ   $14, Y6, Y6 // the low 50 bits
	RUN
	VZEROUPPER
	RET

// func projectAVX2(rows []Row, weights []uint16, low, high *Row)
TEXT ·projectAVX2(SB), NOSPLIT, $0-64
	MOVQ     rows_base+0(FP), DI
	MOVQ     weights_base+24(FP), SI
	MOVQ     weights_len+32(FP), CX
	VPXOR    Y8, Y8, Y8
	VPXOR    Y9, Y9, Y9
	VPXOR    Y10, Y10, Y10
	VPXOR    Y11, Y11, Y11
	VPCMPEQQ Y6, Y6, Y6
	VPSRLQ   $48, Y6, Y6  // the low 16 bits
	TESTQ    CX, CX
	JZ       done

	PCALIGN $32
loop:
	VPBROADCASTW (SI), Y4
	VPAND        Y6, Y4, Y4
	VMOVDQU      (DI), Y0
	VMOVDQU      32(DI), Y1
	VPSRLQ       $32, Y0, Y2
	VPSRLQ       $32, Y1, Y3
	VPMULUDQ     Y4, Y0, Y0
	VPMULUDQ     Y4, Y1, Y1
	VPMULUDQ     Y4, Y2, Y2
	VPMULUDQ     Y4, Y3, Y3
	VPADDQ       Y0, Y8, Y8
	VPADDQ       Y1, Y9, Y9
	VPADDQ       Y2, Y10, Y10
	VPADDQ       Y3, Y11, Y11
	ADDQ         $64, DI
	ADDQ         $2, SI
	DECQ         CX
	JNZ          loop

done:
	MOVQ    low+48(FP), AX
	MOVQ    high+56(FP), BX
	VMOVDQU Y8, (AX)
	VMOVDQU Y9, 32(AX)
	VMOVDQU Y10, (BX)
	VMOVDQU Y11, 32(BX)
	VZEROUPPER
	RET
