package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const repository = "../../.."

// An example is a "$ command" line in a console block of the manual, with the
// lines below it. There, a line of just "..." stands for any lines.
type example struct {
	line            int
	command, output string
}

// TestManual runs each page's examples in turn, in one empty folder.
func TestManual(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	for _, page := range manualPages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder, status := t.TempDir(), 0
			for _, e := range readExamples(readFile(t, page)) {
				status = e.run(t, folder, status)
			}
		})
	}
}

func manualPages(t *testing.T) []string {
	var pages []string
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		found, err := filepath.Glob(filepath.Join(repository, pattern))
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, found...)
	}
	if len(pages) == 0 {
		t.Fatal("found no manual")
	}
	return pages
}

func readFile(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func readExamples(page string) (examples []example) {
	var inBlock, inHereDocument bool
	for i, line := range strings.Split(page, "\n") {
		switch last := len(examples) - 1; {
		case inHereDocument:
			examples[last].command += "\n" + line
			inHereDocument = line != "EOF"
		case strings.HasPrefix(line, "```"):
			inBlock = line == "```console"
		case inBlock && strings.HasPrefix(line, "$ "):
			examples = append(examples, example{line: i + 1, command: line[len("$ "):]})
			inHereDocument = strings.Contains(line, "<<")
		case inBlock && last >= 0:
			examples[last].output += line + "\n"
		}
	}
	return examples
}

// run runs e after a command that ended with status, and returns its own. Showing
// a file that doesn't exist yet, with cat, creates it.
func (e example) run(t *testing.T, folder string, status int) int {
	if name, ok := strings.CutPrefix(e.command, "cat "); ok && !strings.ContainsAny(name, " <>|") {
		if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(e.output), 0o666); err != nil {
				t.Fatal(err)
			}
			return 0
		}
	}
	command := strings.ReplaceAll(e.command, "go run ./cmd/tilerec", "tilerec")
	shell := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf("(exit %d); %s", status, command))
	shell.Dir = folder
	got, err := shell.CombinedOutput()
	want := strings.TrimRight(e.output, "\n")
	pattern := regexp.MustCompile(`(?m)^\\\.\\\.\\\.$\n?`).ReplaceAllLiteralString(regexp.QuoteMeta(want), `(?s:.*)`)
	if !regexp.MustCompile(`\A` + pattern + `\n*\z`).Match(got) {
		t.Errorf("line %d: $ %s\ngot (%v):\n%s\nwant:\n%s", e.line, e.command, err, got, want)
	}
	return shell.ProcessState.ExitCode()
}
