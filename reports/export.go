package reports

import (
	"context"
	"io"

	"github.com/tilerec/tilerec/derive"
	"github.com/tilerec/tilerec/reports/internal/export"
)

// Export writes a result for other software, ready to paste or to run. The format
// is "latex", "oeis", "pari", "mathematica" or "sympy". Of d it heeds only Full,
// without which LaTeX shortens a result too long to print.
func Export(ctx context.Context, w io.Writer, r *derive.Result, format string, d Detail) error {
	return export.Write(ctx, w, r, format, d.Full)
}
