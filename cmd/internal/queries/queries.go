package queries

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/big"

	"github.com/tilerec/tilerec/derive"
)

// A Form is the way in which a judge lays out its queries.
type Form string

// The forms.
const (
	Lines   Form = "lines"   // one n on each line, until a negative one or the end
	Counted Form = "counted" // the number of cases, then that many values of n
	NMod    Form = "n-mod"   // n and a modulus on each line, until 0 0 or the end
)

// MaxLine limits the bytes of one line.
const MaxLine = 16 << 20

// A Query asks for the count at N.
type Query struct {
	N       *big.Int
	Modulus *big.Int // nil unless the form is NMod
	Line    int
}

type reader struct {
	form   Form
	answer func(Query) error
	line   int
	begun  bool // some line had numbers
	listed bool // some line had more than two
	// For Counted: the cases announced, and the line that did so.
	cases, answered int64
	casesLine       int
}

var errEnd = errors.New("the queries have ended")

// Read passes each query to answer as soon as its line has arrived. It tells
// warn of a first line that it skips as a title. A fault in the text is a
// [*derive.InputError] with its line.
func Read(text io.Reader, form Form, warn func(error), answer func(Query) error) error {
	r := &reader{form: form, answer: answer}
	lines := bufio.NewScanner(text)
	lines.Buffer(make([]byte, 64<<10), MaxLine)
	var title error // why the line that was taken for a title is no query
	for r.line = 1; lines.Scan(); r.line++ {
		numbers, err := parseLine(lines.Text(), form == NMod)
		switch {
		case err != nil && !r.begun && title == nil && isTitle(lines.Text()):
			title = r.at(err)
			warn(fmt.Errorf("line %d is not a number, so it is skipped as a title", r.line))
		case err != nil:
			return r.at(err)
		case len(numbers) > 0:
			if err := r.take(numbers); errors.Is(err, errEnd) {
				return nil
			} else if err != nil {
				return err
			}
		}
	}
	switch {
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return &derive.LimitError{Limit: fmt.Sprintf("line %d is longer than %d MiB", r.line, MaxLine>>20), Remedy: "put one query on each line"}
	case lines.Err() != nil || !r.begun:
		return cmp.Or(lines.Err(), title)
	case form == Counted:
		r.line = r.casesLine
		return r.fault("%d cases are announced here, but %d follow; correct the number, or leave out --input counted", r.cases, r.answered)
	}
	return nil
}

// take answers the queries of one line.
func (r *reader) take(numbers []*big.Int) error {
	first := !r.begun
	r.begun, r.listed = true, r.listed || len(numbers) > 2
	switch {
	case r.form == NMod:
		return r.takePairs(numbers)
	case r.form == Counted && first:
		if r.cases, r.casesLine = numbers[0].Int64(), r.line; !numbers[0].IsInt64() || r.cases < 0 {
			return r.fault("the first number says how many cases follow, and this can't be it")
		}
		if numbers = numbers[1:]; r.cases == 0 {
			return errEnd
		}
	case len(numbers) == 2 && !r.listed && numbers[1].Sign() >= 0 && (r.form == Lines || r.cases != 2):
		return r.fault("two numbers where one n is expected; put each on its own line, or use --input n-mod if the second is a modulus")
	}
	for _, n := range numbers {
		if err := r.takeOne(n); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) takeOne(n *big.Int) error {
	switch {
	case n.Sign() < 0 && r.form == Lines:
		return errEnd
	case n.Sign() < 0:
		return r.fault("n can't be negative")
	}
	err := r.answer(Query{N: n, Line: r.line})
	if r.answered++; err == nil && r.form == Counted && r.answered == r.cases {
		return errEnd
	}
	return err
}

func (r *reader) takePairs(numbers []*big.Int) error {
	if len(numbers) == 1 && numbers[0].Sign() < 0 {
		return errEnd
	}
	if len(numbers)%2 == 1 {
		return r.fault("want n and a modulus, as in: 5 10000")
	}
	for ; len(numbers) > 0; numbers = numbers[2:] {
		n, modulus := numbers[0], numbers[1]
		switch {
		case n.Sign() == 0 && modulus.Sign() == 0:
			return errEnd
		case n.Sign() < 0:
			return r.fault("n can't be negative; the queries end with 0 0")
		case modulus.Sign() < 1:
			return r.fault("the modulus must be at least 1; the queries end with 0 0")
		}
		if err := r.answer(Query{N: n, Modulus: modulus, Line: r.line}); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) fault(format string, args ...any) error { return r.at(fmt.Errorf(format, args...)) }

func (r *reader) at(err error) error {
	if _, isLimit := errors.AsType[*derive.LimitError](err); isLimit {
		return fmt.Errorf("line %d: %w", r.line, err)
	}
	return &derive.InputError{Line: r.line, Message: err.Error()}
}
