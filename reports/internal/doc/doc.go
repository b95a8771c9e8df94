// Package doc is a document as a tree, with a renderer for each of Markdown,
// HTML and LaTeX. It knows paragraphs, formulas, tables and drawings, and nothing
// of what they are about.
//
// Words are always escaped, so text from a user stays text. Formulas are trusted,
// and are written in the small part of TeX that mathml.go lists. That part has no
// character that Markdown would take for an escape, emphasis or the end of a table
// cell: a matrix row ends with \cr, and a subscript follows a letter.
package doc
