// Package summary writes a recurrence with its initial terms, generating
// function and growth rate, as text and as JSON. It serves a derived, a solved
// and a guessed recurrence alike.
package summary
