package cli

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/tilerec/tilerec/derive/verify"
	"github.com/tilerec/tilerec/reports"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Re-check a result that derive wrote as JSON",
		Long: `Verify takes the problem from FILE, or from standard input, and proves the rest
of the file again with its own plain code: the recurrence for every n, that none
is shorter, the generating function, the initial terms and the growth rate.

It says what it established, or exits with 1 and the claim that is false.`,
		Example: `  tilerec derive 5xn --format json -o result.json
  tilerec verify result.json`,
		Args: fileArg,
		RunE: a.job(a.verify),
	}
}

func (a *app) verify(ctx context.Context, args []string) error {
	file := sourceOf(args)
	var report *verify.Report
	err := a.readStream(file, func(r io.Reader) (err error) {
		report, err = verify.Check(ctx, a.belowTitle(file, r), a.options())
		return err
	})
	if is[*verify.Failure](err) {
		return negative{fmt.Errorf("%v is not verified: %w", file, err)}
	}
	if err != nil {
		return err
	}
	return reports.Verified(a.out, report)
}

// belowTitle skips, with a note, any few lines above the one that opens the JSON.
func (a *app) belowTitle(file source, r io.Reader) io.Reader {
	const longestTitle = 1024
	text := bufio.NewReader(r)
	head, _ := text.Peek(longestTitle) // the decoder repeats an error on the next read
	if title, _, ok := bytes.Cut(head, []byte("\n{")); ok && len(bytes.TrimSpace(title)) > 0 && !bytes.ContainsAny(title, "{[") {
		a.warn(fmt.Errorf("%v: skipped the text above line %d as a title", file, bytes.Count(title, []byte("\n"))+2))
		_, _ = text.Discard(len(title)) // it is in the buffer
	}
	return text
}
