package queries

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tilerec/tilerec/derive"
)

// transcript lists the queries, and then the line of the fault if there is one.
func transcript(t *testing.T, text string, form Form) string {
	var words []string
	err := Read(strings.NewReader(text), form, func(error) {}, func(q Query) error {
		if q.N.Sign() < 0 || (form == NMod) != (q.Modulus != nil && q.Modulus.Sign() > 0) {
			t.Errorf("%q gave the query %+v", text, q)
		}
		words = append(words, strings.TrimSuffix(fmt.Sprint(q.N, "%", q.Modulus), "%<nil>"))
		return nil
	})
	if bad, ok := errors.AsType[*derive.InputError](err); ok && bad.Line > 0 {
		words = append(words, fmt.Sprint("!", bad.Line))
	} else if _, ok := errors.AsType[*derive.LimitError](err); ok {
		words = append(words, "!limit")
	} else if err != nil {
		t.Errorf("%q gave an error with no place: %v", text, err)
	}
	return strings.Join(words, " ")
}

var samples = []struct {
	form       Form
	text, want string
}{
	{Lines, "", ""},
	{Lines, "2\n\n 8 \n12\n-1\nwhatever", "2 8 12"},
	{Lines, "2 8 12 -1 7", "2 8 12"},
	{Lines, "2,8,12\n4, 5", "2 8 12 4 5"},
	{Lines, "[2; 8;\t12]", "2 8 12"},
	{Lines, "２，８，１２\n−1\n3", "2 8 12"},
	{Lines, "Sample Input\n\"2\",\n8.0,,\nn = 12 # the last\n\x1a", "2 8 12"},
	{Lines, "# queries\n// more\nN\n007", "7"},
	{Lines, "1,000\n1 000 000\n1_000\n1E+3\n10^3 + 7\n2^10 - 1", "1000 1000000 1000 1000 1007 1023"},
	{Lines, "5 -1\n3", "5"},
	{Lines, "2\nabc\n8", "2 !2"},
	{Lines, "abc\n", "!1"},
	{Lines, "12x\n8", "!1"},
	{Lines, "title\nsubtitle\n8", "!2"},
	{Lines, "2\n2.5", "2 !2"},
	{Lines, "1.000", "!1"},
	{Lines, "100,200", "!1"},
	{Lines, "3 10000\n5 10000", "!1"},
	{Lines, "1\n1e999999", "1 !limit"},
	{Counted, "2\n4\n5\nwhatever", "4 5"},
	{Counted, "2\n4 5", "4 5"},
	{Counted, "1 4", "4"},
	{Counted, "0\n4", ""},
	{Counted, "\n3\n4\n5", "4 5 !2"},
	{Counted, "2\n4\n-1", "4 !3"},
	{Counted, "-2\n4", "!1"},
	{NMod, "n m\n1 10000\n0,7\n1e9\t1e9+7\n0 0\n3 3", "1%10000 0%7 1000000000%1000000007"},
	{NMod, "1 2 3 4", "1%2 3%4"},
	{NMod, "3,100\n5 1,000", "3%100 5%1000"},
	{NMod, "1 2\n3", "1%2 !2"},
	{NMod, "1 0", "!1"},
	{NMod, "-1 5", "!1"},
}

func TestRead(t *testing.T) {
	for _, c := range samples {
		if got := transcript(t, c.text, c.form); got != c.want {
			t.Errorf("%s %q: got %q, want %q", c.form, c.text, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range samples {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, form := range []Form{Lines, Counted, NMod} {
			if got, spaced := transcript(t, text, form), transcript(t, text+"\n\n", form); got != spaced {
				t.Errorf("%s %q: got %.80q, but %.80q with blank lines after", form, text, got, spaced)
			}
		}
	})
}
