// Package progress shows how a long job is going: as a bar on a terminal, and as
// occasional lines in a log.
package progress
