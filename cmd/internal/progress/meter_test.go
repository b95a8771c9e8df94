package progress

import (
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tilerec/tilerec/derive"
)

type screen struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

// take returns what was written since the last call.
func (s *screen) take() string {
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.text.Reset()
	return s.text.String()
}

func TestLinesTellTheTimeLeftOfAResumedRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s screen
		m := Start(&s, Lines)
		defer m.Stop()
		m.Report(derive.Progress{Phase: "primes", Done: 500, Total: 1000})
		m.Report(derive.Progress{Phase: "primes", Done: 600, Total: 1000})
		time.Sleep(lineInterval)
		if got, want := s.take(), "primes: 500 of 1,000, 0s\nprimes: 600 of 1,000, 10s, about 40s left\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestBarWaitsASecondAndGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s screen
		m := Start(&s, Bar)
		defer m.Stop()
		m.Report(derive.Progress{Phase: "primes", Done: 1, Total: 4})
		for range 2 {
			time.Sleep(barDelay - time.Millisecond)
			if got := s.take(); got != "" {
				t.Errorf("drew too early: %q", got)
			}
			time.Sleep(barDelay)
			if got := s.take(); !strings.Contains(got, "primes [===") || !strings.Contains(got, "1 of 4") {
				t.Errorf("no bar in %q", got)
			}
			m.Hold()
			s.take()
			time.Sleep(time.Minute)
			m.Release()
		}
	})
}
