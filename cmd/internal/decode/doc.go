// Package decode turns text as people save it into the one form that the
// parsers know: UTF-8, with "\n" for every line end, a plain space for every
// exotic one, and no invisible marks.
//
// It reads UTF-8, UTF-16 and UTF-32 with a byte order mark, UTF-8 and UTF-16
// without one, GBK, and Latin-1 as Windows extends it. It never waits for more
// input than a character needs, so it serves a terminal as well as a file.
package decode
