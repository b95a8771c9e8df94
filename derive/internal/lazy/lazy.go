package lazy

import (
	"regexp"
	"sync"
)

// Regexp is [regexp.MustCompile], done on first use.
func Regexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
