package progress

import (
	"io"
	"sync/atomic"

	"github.com/tilerec/tilerec/derive"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// A bar is one line on a terminal, which serves every phase in turn.
type bar struct {
	screen *mpb.Progress
	line   *mpb.Bar
	frame  atomic.Pointer[frame]
}

type frame struct {
	derive.Progress
	figures string
}

func newBar(w io.Writer) *bar {
	const width = 24
	b := &bar{screen: mpb.New(mpb.WithOutput(w), mpb.WithAutoRefresh())}
	b.frame.Store(&frame{})
	known, unknown := mpb.BarStyle().Build(), mpb.SpinnerStyle().Build()
	fill := func(w io.Writer, s decor.Statistics) error {
		f := b.frame.Load()
		if f.Total == 0 {
			s.RequestedWidth = 1
			return unknown.Fill(w, s)
		}
		s.Current, s.Total = f.Done, f.Total
		return known.Fill(w, s)
	}
	b.line = b.screen.New(0, mpb.NopStyle(), mpb.BarWidth(width),
		mpb.BarFillerMiddleware(func(mpb.BarFiller) mpb.BarFiller { return mpb.BarFillerFunc(fill) }),
		mpb.PrependDecorators(decor.Any(func(decor.Statistics) string { return b.frame.Load().Phase })),
		mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return b.frame.Load().figures })))
	return b
}

func (b *bar) draw(p derive.Progress, figures string) { b.frame.Store(&frame{p, figures}) }

func (b *bar) clear() {
	b.line.Abort(true)
	b.screen.Wait()
}
