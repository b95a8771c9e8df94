//go:build !purego

#include "textflag.h"
#include "run_amd64.h"

// The loops of rows_avx2_amd64.s with a whole row in each register. They use
// AVX-512F only.

#define LOAD  VMOVDQU64 (DI)(AX*8), Z0
#define PLUS  VPADDQ (DI)(AX*8), Z0, Z0
#define STORE VMOVDQU64 Z0, (DI)(AX*8)
#define FOLD \
	VPSRLQ   $50, Z0, Z2; \
	VPANDQ   Z6, Z0, Z0;  \
	VPMULUDQ Z4, Z2, Z2;  \
	VPADDQ   Z2, Z0, Z0

// func runAVX512(rows []Row, code []uint32, defects *Row)
TEXT ·runAVX512(SB), NOSPLIT, $0-56
	MOVQ         rows_base+0(FP), DI
	MOVQ         code_base+24(FP), SI
	MOVQ         defects+48(FP), AX
	VMOVDQU64    (AX), Z4
	MOVQ         $(1<<50-1), AX
	VPBROADCASTQ AX, Z6
	RUN
	VZEROUPPER
	RET

// func projectAVX512(rows []Row, weights []uint16, low, high *Row)
TEXT ·projectAVX512(SB), NOSPLIT, $0-64
	MOVQ   rows_base+0(FP), DI
	MOVQ   weights_base+24(FP), SI
	MOVQ   weights_len+32(FP), CX
	VPXORQ Z8, Z8, Z8
	VPXORQ Z10, Z10, Z10
	TESTQ  CX, CX
	JZ     done

	PCALIGN $32
loop:
	MOVWLZX      (SI), AX
	VPBROADCASTQ AX, Z4
	VMOVDQU64    (DI), Z0
	VPSRLQ       $32, Z0, Z2
	VPMULUDQ     Z4, Z0, Z0
	VPMULUDQ     Z4, Z2, Z2
	VPADDQ       Z0, Z8, Z8
	VPADDQ       Z2, Z10, Z10
	ADDQ         $64, DI
	ADDQ         $2, SI
	DECQ         CX
	JNZ          loop

done:
	MOVQ      low+48(FP), AX
	MOVQ      high+56(FP), BX
	VMOVDQU64 Z8, (AX)
	VMOVDQU64 Z10, (BX)
	VZEROUPPER
	RET
