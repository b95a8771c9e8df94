package notation

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tilerec/tilerec/derive/internal/lazy"
	"github.com/tilerec/tilerec/derive/internal/notation/syntax"
	"github.com/tilerec/tilerec/linalg"
)

// Limits on a derivation. See also [syntax.MaxNesting].
const (
	MaxBytes    = 4 << 20
	MaxLines    = 50_000
	MaxShift    = 10_000  // in an index, a range or a power of x
	MaxStep     = 64      // the 2 of f(2n), and the period of a condition
	MaxExponent = 100_000 // of a number
	MaxBits     = 1 << 20 // in a number that the text computes
	MaxIndex    = 10_000  // of a value such as f(100)
)

// Unnamed is the name of a sequence that the text gives only as "G.f.: …", among several that it names.
const Unnamed = "count"

// Read reads a derivation. What it can't read is listed in the document; an
// error is a *linalg.LimitError, or that of ctx.
func Read(ctx context.Context, text string) (*Document, error) {
	if len(text) > MaxBytes || strings.Count(text, "\n") > MaxLines {
		return nil, &linalg.LimitError{Limit: fmt.Sprintf("a derivation may have %d MiB and %d lines", MaxBytes>>20, MaxLines), Remedy: "check it in parts"}
	}
	doc := &Document{Lines: strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n"), Sums: map[string]Sum{}}
	parsed, err := syntax.Parse(ctx, doc.Lines)
	if err != nil {
		return nil, err
	}
	r := &reader{ctx: ctx, doc: doc, used: map[int]bool{}, arrays: map[string]bool{}, padded: map[string]bool{}}
	for _, fault := range parsed.Faults {
		r.unread(&fault)
	}
	for _, e := range r.resolve(parsed.Equations, text) {
		if err := cmp.Or(ctx.Err(), r.equation(e)); err != nil {
			return nil, err
		}
	}
	r.finish(parsed)
	return doc, nil
}

// A reader turns equations into the statements of a document.
type reader struct {
	ctx context.Context
	doc *Document
	vocabulary
	used    map[int]bool    // lines that gave a statement, or were unread
	arrays  map[string]bool // sequences that a program keeps in an array
	padded  map[string]bool // sequences that are said to be 0 at negative indices
	pattern pattern         // of the latest tail whose coefficients repeat
	work    int
}

func (r *reader) unread(f *syntax.Fault) {
	if !slices.ContainsFunc(r.doc.Unread, func(u Unread) bool { return u.Line == f.Line }) {
		r.doc.Unread = append(r.doc.Unread, Unread(*f))
	}
	r.used[f.Line] = true
}

var controlLine = lazy.Regexp(`^[\s}]*(?:for ?\(|for \w+ (?:in|:=)|(?:if|elif|else|while)\b)|\\begin\{cases`)

func (r *reader) finish(parsed *syntax.Text) {
	doc := r.doc
	slices.SortStableFunc(doc.Statements, func(a, b Statement) int { return a.Line - b.Line })
	slices.SortFunc(doc.Unread, func(a, b Unread) int { return a.Line - b.Line })
	unpadded := func(t Term) bool { return !r.padded[doc.Base(t.Seq)] }
	for i := range doc.Statements {
		if s := &doc.Statements[i]; s.IsRule() && len(s.Right.Terms) > 0 && !slices.ContainsFunc(s.Terms(), unpadded) {
			s.Range.Padded = true
		}
	}
	doc.indexValues()
	r.addUnset()
	seen := map[string]bool{}
	note := func(terms []Term) {
		for _, t := range terms {
			if name := doc.Base(t.Seq); !seen[name] {
				seen[name], doc.Sequences = true, append(doc.Sequences, name)
			}
		}
	}
	for _, s := range doc.Statements {
		if !s.Unset {
			note(s.Left.Terms)
		}
	}
	for _, s := range doc.Statements {
		note(s.Right.Terms)
	}
	for _, n := range parsed.Counts {
		if name, _, ok := r.sequence(n); ok && seen[name] && doc.Count == "" {
			doc.Count = name
		}
	}
	for i, line := range doc.Lines {
		if !r.used[i+1] && strings.ContainsAny(line, "=＝") && strings.Trim(line, "= \t") != "" && !controlLine().MatchString(line) {
			doc.Skipped = append(doc.Skipped, i+1)
		}
	}
}
