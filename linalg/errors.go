package linalg

// A LimitError says that a job needs more than a stated limit allows.
type LimitError struct {
	Limit  string // what was reached
	Remedy string // what to do about it; may be empty
}

func (e *LimitError) Error() string {
	if e.Remedy == "" {
		return e.Limit
	}
	return e.Limit + "; " + e.Remedy
}

// A CheckError says that two computations that must agree did not. It marks a
// fault in tilerec or in the machine, never in the input.
type CheckError struct {
	Detail string
}

func (e *CheckError) Error() string { return "internal cross-check failed: " + e.Detail }
