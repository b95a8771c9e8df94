package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// A File gathers its content under a temporary name until Commit. A device or a
// pipe can't be replaced, so it is written directly. The methods may be called
// from several goroutines.
type File struct {
	name     string      // as the user wrote it
	target   string      // with links resolved; empty for a device or a pipe
	previous fs.FileInfo // of the file that is replaced, or nil

	mu     sync.Mutex
	file   *os.File // nil until there is something to write, so a killed run leaves no litter
	closed bool
}

// Create checks that the named file can be written, and changes nothing yet.
func Create(name string) (*File, error) {
	f := &File{name: name, target: name}
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist): // a new file, if its folder exists
	case err != nil:
		return nil, f.explain(err)
	case info.IsDir():
		return nil, f.explain(errors.New("it is a folder; name a file in it"))
	case !info.Mode().IsRegular(), isDescriptor(name):
		f.target = ""
		f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
		return f, f.explain(err)
	default:
		f.previous = info
		if f.target, err = filepath.EvalSymlinks(name); err != nil {
			return nil, f.explain(err)
		}
	}
	if err := f.open(); errors.Is(err, fs.ErrNotExist) {
		return nil, f.explain(fmt.Errorf("there is no folder %s", filepath.Dir(name)))
	} else if err != nil {
		return nil, f.explain(err)
	}
	f.remove()
	return f, nil
}

// isDescriptor reports whether name stands for a stream that is open already. The
// shell may have attached it to a file that is not ours to replace.
func isDescriptor(name string) bool {
	return name == "/dev/stdout" || name == "/dev/stderr" || strings.HasPrefix(name, "/dev/fd/")
}

func (f *File) Write(p []byte) (int, error) {
	file, err := f.current()
	if err != nil {
		return 0, f.explain(err)
	}
	n, err := file.Write(p)
	return n, f.explain(err)
}

// Commit puts what was written in the place of the named file.
func (f *File) Commit() error {
	file, err := f.current()
	if err != nil {
		return f.explain(err)
	}
	if f.target == "" {
		return f.explain(file.Close())
	}
	if f.previous != nil {
		_ = file.Chmod(f.previous.Mode().Perm()) // some file systems have no modes
	}
	if err = file.Sync(); err == nil {
		err = file.Close()
	}
	if err == nil {
		err = os.Rename(file.Name(), f.target)
	}
	return f.explain(err)
}

// Discard drops whatever has not been committed, and makes later writes fail.
func (f *File) Discard() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	f.remove()
}

func (f *File) current() (*os.File, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return nil, fs.ErrClosed
	}
	if f.file != nil {
		return f.file, nil
	}
	err := f.open()
	return f.file, err
}

func (f *File) open() (err error) {
	// Unlike os.CreateTemp, this leaves the mode to the user's umask.
	temporary := filepath.Join(filepath.Dir(f.target), fmt.Sprintf(".tilerec-%016x", rand.Uint64()))
	f.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return err
}

// remove ignores errors: after Commit the temporary file is closed and gone.
func (f *File) remove() {
	if f.file == nil {
		return
	}
	_ = f.file.Close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
	f.file = nil
}

// explain names the user's file in place of the temporary one.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("can't write %s: %w", f.name, err)
}
