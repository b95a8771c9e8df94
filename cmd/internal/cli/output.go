package cli

import (
	"bufio"
	"io"
	"sync"

	"github.com/tilerec/tilerec/cmd/internal/progress"
)

// An output is the buffered destination of a job's result. It is flushed when
// the job ends, and before standard input is waited for.
type output struct {
	mu     sync.Mutex
	buffer *bufio.Writer
}

func newOutput(w io.Writer) *output { return &output{buffer: bufio.NewWriterSize(w, 64<<10)} }

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.Write(p)
}

func (o *output) flush() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.Flush()
}

// finish flushes after a job that ended with err, and returns the error to report.
func (o *output) finish(err error) error {
	if failed := o.flush(); failed != nil && (err == nil || is[verdict](err)) {
		return failed
	}
	return err
}

// A sharedScreen is a stream that may reach the terminal, perhaps through a
// pager, so the progress bar keeps out of its way.
type sharedScreen struct {
	w     io.Writer
	meter *progress.Meter
}

func (s sharedScreen) Write(p []byte) (int, error) {
	s.meter.Hold()
	defer s.meter.Release()
	return s.w.Write(p)
}
