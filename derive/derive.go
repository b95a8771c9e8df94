package derive

import "time"

// An Estimate is what a derivation is likely to cost.
type Estimate struct {
	Method Method
	States int           // as in [Proof]
	Order  int           // the order is at most this
	Memory int64         // bytes
	Time   time.Duration // on this machine, with the threads allowed
}
