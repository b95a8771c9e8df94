package derive

import (
	"errors"
	"fmt"

	"github.com/tilerec/tilerec/derive/internal/problem"
	"github.com/tilerec/tilerec/linalg"
)

// An InputError says that input can't be used, and what to write instead.
type InputError struct {
	Line, Column int // counted from 1, and 0 where they don't apply
	Message      string
}

func (e *InputError) Error() string {
	switch {
	case e.Column > 0:
		return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
	case e.Line > 0:
		return fmt.Sprintf("line %d: %s", e.Line, e.Message)
	}
	return e.Message
}

// A LimitError says that a job needs more than a stated limit allows.
type LimitError = linalg.LimitError

// A CheckError says that an internal cross-check failed.
type CheckError = linalg.CheckError

// notationError classifies an error of the package problem.
func notationError(err error) error {
	if _, ok := errors.AsType[*LimitError](err); ok || err == nil {
		return err
	}
	if at, ok := errors.AsType[*problem.LineError](err); ok {
		return &InputError{Line: at.Line, Message: at.Err.Error()}
	}
	return &InputError{Message: err.Error()}
}
