// Package atomicfile writes a file whole or not at all, so that a failed or
// interrupted run never spoils an earlier result.
package atomicfile
