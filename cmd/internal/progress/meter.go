package progress

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/tilerec/tilerec/derive"
)

// A Style is a way to show progress.
type Style int

// The styles.
const (
	Silent Style = iota
	Lines        // a line for each phase, and one every so often
	Bar          // redrawn in place, once the job has been quiet for a second
)

const (
	barDelay     = time.Second
	barInterval  = 200 * time.Millisecond
	lineInterval = 10 * time.Second
)

// A Meter shows the latest state that it was told. Its methods may be called
// from several goroutines.
type Meter struct {
	w     io.Writer
	style Style
	stop  chan struct{}

	mu      sync.Mutex
	state   derive.Progress
	begun   time.Time // when the phase began
	resumed int64     // what was done already then, as in a resumed run
	quiet   time.Time // since when nothing else has used the terminal
	holds   int
	bar     *bar
}

// Start returns a running meter that writes to w.
func Start(w io.Writer, style Style) *Meter {
	now := time.Now()
	m := &Meter{w: w, style: style, stop: make(chan struct{}), state: derive.Progress{Phase: "working"}, begun: now, quiet: now}
	switch style {
	case Lines:
		go m.every(lineInterval, m.printLine)
	case Bar:
		go m.every(barInterval, m.drawBar)
	}
	return m
}

// Report records the state of the job.
func (m *Meter) Report(p derive.Progress) {
	if m.style == Silent {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	newPhase := p.Phase != m.state.Phase
	if newPhase || p.Total != m.state.Total {
		m.begun, m.resumed = time.Now(), p.Done
	}
	m.state = p
	if newPhase && m.style == Lines && m.holds == 0 {
		m.printLine()
	}
}

// Hold clears the bar and keeps it away until Release, for others to use the terminal.
func (m *Meter) Hold() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.holds++
	if m.bar != nil {
		m.bar.clear()
		m.bar = nil
	}
}

// Release ends a Hold.
func (m *Meter) Release() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.holds--
	m.quiet = time.Now()
}

// Stop clears the bar for good. It must be called exactly once.
func (m *Meter) Stop() {
	m.Hold()
	close(m.stop)
}

func (m *Meter) every(interval time.Duration, show func()) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-m.stop:
			return
		case <-ticker.C:
			m.mu.Lock()
			if m.holds == 0 {
				show()
			}
			m.mu.Unlock()
		}
	}
}

func (m *Meter) printLine() {
	_, _ = fmt.Fprintf(m.w, "%s: %s\n", m.state.Phase, m.figures()) // progress is not worth failing for
}

func (m *Meter) drawBar() {
	if time.Since(m.quiet) < barDelay {
		return
	}
	if m.bar == nil {
		m.bar = newBar(m.w)
	}
	m.bar.draw(m.state, m.figures())
}

// figures says what is done, and the time left at the rate of this phase so far.
func (m *Meter) figures() string {
	p, elapsed := m.state, time.Since(m.begun)
	text := elapsed.Round(time.Second).String()
	switch {
	case p.Total > 0:
		text = fmt.Sprintf("%s of %s, %s", humanize.Comma(p.Done), humanize.Comma(p.Total), text)
	case p.Done > 0:
		text = fmt.Sprintf("%s so far, %s", humanize.Comma(p.Done), text)
	}
	if m.resumed < p.Done && p.Done < p.Total {
		left := time.Duration(float64(elapsed) * float64(p.Total-p.Done) / float64(p.Done-m.resumed))
		text += fmt.Sprintf(", about %s left", left.Round(time.Second))
	}
	return text
}
