package summary

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math/big"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/linalg"
	"github.com/tilerec/tilerec/linalg/roots"
)

// jsonFormat changes only if a field changes its meaning.
const jsonFormat = 1

// mostInline is the longest list that stays on one line.
const mostInline = 32

// A Field is a further member of the JSON object.
type Field struct {
	Name  string
	Value any // anything for encoding/json
}

// JSON writes r as one object, with the extra fields last. Its lists are
// streamed, since they may take a gigabyte.
func JSON(ctx context.Context, w io.Writer, r derive.Recurrence, o Options, extra ...Field) error {
	// What may fail comes first, so that no half of an object is written.
	last := Field{Name: "modulus", Value: r.Modulus.String()}
	if r.Modulus == nil {
		growth, err := roots.Growth(ctx, r.Series, o.digits())
		if err != nil {
			return err
		}
		last = Field{"growth", growth}
	}
	out := object{w: bufio.NewWriter(w), separator: "{"}
	out.fields(Field{"format", jsonFormat}, Field{"order", r.Order()}, Field{"from", r.From()}, Field{"offset", r.Offset})
	num, den := r.Series.Num, r.Series.Den
	list := func(name string, p linalg.Poly, divisor *big.Int) {
		out.list(name, len(p), inOrder(ctx, len(p), func(i int) string { return quotient(p[i], divisor, r.Modulus) }))
	}
	list("coefficients", den[1:], new(big.Int).Neg(den[0]))
	if !o.NoInitial {
		out.list("initial", r.Series.From(), firstTerms(ctx, r, r.Series.From()))
	}
	list("numerator", num, den[0])
	list("denominator", den, den[0])
	out.fields(last, Field{"proved", r.Proved})
	out.fields(extra...)
	out.write("\n}\n")
	if out.err != nil {
		return out.err
	}
	return out.w.Flush()
}

// quotient spells x/divisor. With a modulus, the divisor is 1 or -1.
func quotient(x, divisor, modulus *big.Int) string {
	if divisor.BitLen() > 1 {
		return new(big.Rat).SetFrac(x, divisor).RatString()
	}
	z := new(big.Int).Mul(x, divisor)
	if modulus != nil {
		z.Mod(z, modulus)
	}
	return z.String()
}

// An object writes the members of a JSON object, until the first error.
type object struct {
	w         *bufio.Writer
	separator string
	err       error
}

func (o *object) write(parts ...string) {
	for _, part := range parts {
		if o.err == nil {
			_, o.err = o.w.WriteString(part)
		}
	}
}

func (o *object) key(name string) {
	o.write(o.separator, fmt.Sprintf("\n  %q: ", name))
	o.separator = ","
}

func (o *object) fields(fields ...Field) {
	for _, f := range fields {
		if o.err != nil {
			return
		}
		var value []byte
		value, o.err = json.MarshalIndent(f.Value, "  ", "  ")
		o.key(f.Name)
		o.write(string(value))
	}
}

// list writes length numbers, which need no escapes, as strings.
func (o *object) list(name string, length int, numbers iter.Seq2[string, error]) {
	before, between, after := "", ", ", ""
	if length > mostInline {
		before, between, after = "\n    ", ",\n    ", "\n  "
	}
	o.key(name)
	if o.write("["); o.err != nil {
		return
	}
	for number, err := range numbers {
		o.err = err
		if o.write(before, `"`, number, `"`); o.err != nil {
			return
		}
		before = between
	}
	o.write(after, "]")
}
