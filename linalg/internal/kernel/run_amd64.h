// RUN interprets the code at SI on the rows at DI. The including file says how to
// LOAD a row into the accumulator, PLUS one to it, FOLD it and STORE it; each
// takes its row from AX.

#define FIRST    MOVL 4(SI), AX; LOAD
#define NEXT(i)  MOVL (4*i)(SI), AX; PLUS
#define REPEAT(label, operands) \
	MOVL (SI), AX;              \
	STORE;                      \
	ADDQ $(4*operands+4), SI;   \
	DECL CX;                    \
	JNZ  label;                 \
	JMP  dispatch;              \
	PCALIGN $32

#define RUN \
dispatch:                 \
	MOVL (SI), BX;        \
	MOVL 4(SI), CX;       \
	ADDQ $8, SI;          \
	CMPL BX, $2;          \
	JEQ  two;             \
	JB   few;             \
	CMPL BX, $4;          \
	JB   three;           \
	JEQ  four;            \
	CMPL BX, $6;          \
	JB   five;            \
	JMP  six;             \
few:                      \
	TESTL BX, BX;         \
	JZ   done;            \
	PCALIGN $32;          \
one:   FIRST; FOLD; REPEAT(one, 1);                                       \
two:   FIRST; NEXT(2); REPEAT(two, 2);                                    \
three: FIRST; NEXT(2); NEXT(3); REPEAT(three, 3);                         \
four:  FIRST; NEXT(2); NEXT(3); NEXT(4); REPEAT(four, 4);                 \
five:  FIRST; NEXT(2); NEXT(3); NEXT(4); NEXT(5); REPEAT(five, 5);        \
six:   FIRST; NEXT(2); NEXT(3); NEXT(4); NEXT(5); NEXT(6); REPEAT(six, 6); \
done:
