package cli

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite expected output in testdata, for review as a diff")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tilerec": func() { os.Exit(Main()) }})
}

// TestScripts runs the user stories in testdata/script. Besides testscript's own
// commands they have
//
//	exits CODE PROGRAM ARGS...   exec, and want this exit code
//	unescape FILE...             replace escapes such as \xff and \r in the files
//	[tools]                      whether TILEREC_TOOLS=1 allows outside programs
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "unescape": unescape},
		Condition: func(name string) (bool, error) {
			if name != "tools" {
				return false, errors.New("unknown condition")
			}
			return os.Getenv("TILEREC_TOOLS") == "1", nil
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("TILEREC_KERNEL", os.Getenv("TILEREC_KERNEL"))
			return nil
		},
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGS...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
	if strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("the program ended in a Go trace")
	}
}

func unescape(ts *testscript.TestScript, _ bool, files []string) {
	for _, name := range files {
		text, err := strconv.Unquote(`"` + strings.NewReplacer("\\\n", "", "\n", `\n`, `"`, `\"`).Replace(ts.ReadFile(name)) + `"`)
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o666))
	}
}
