// Package notation reads a derivation as people write one (plain text, Markdown,
// LaTeX, a piece of a program) into one small form: the [Statement], a linear
// condition on sequences.
//
// Reading has three stages. Package scan turns characters into tokens, and
// forgets how a sign was typeset. Package syntax finds the equations among the
// prose and the code, as trees. This package gives the trees their meaning.
//
// A sum whose length grows with n becomes a term of a sequence of its own, a
// [Sum]. A generating function or a matrix equation becomes the conditions on
// the terms that it stands for. So whoever uses a [Document] sees no notation.
package notation
