// Package review writes the report on a checked derivation: as annotated text,
// as Markdown to paste into a review, and as JSON. The first two share their
// sentences, and differ only in layout.
package review
