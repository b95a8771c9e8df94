package decode

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	chinese = "递推公式：\nf(n) = 4×f(n-2) - f(n-4)，初值 f(0) = 1\n"
	latin   = "Récurrence pour 3×n\nF(x) = 1 - x²·y\n"
	signs   = "f(n) = 4×f(n-2)\nx²×y\n"
)

func wantText(t *testing.T, source io.Reader, want string) {
	t.Helper()
	if got, err := io.ReadAll(NewReader(source)); string(got) != want || err != nil {
		t.Errorf("got %.200q, %v; want %.200q", got, err, want)
	}
}

func TestEncodingsAndLineEnds(t *testing.T) {
	all := []string{chinese, latin, signs, "7", "", strings.Repeat(chinese, 3000)}
	for name, c := range map[string]struct {
		encoding.Encoding
		texts []string
	}{
		"UTF-8":         {unicode.UTF8, append(all, strings.Repeat("递", pieceSize))},
		"UTF-8 BOM":     {unicode.UTF8BOM, all},
		"UTF-16LE BOM":  {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), all},
		"UTF-16BE BOM":  {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), all},
		"UTF-16LE":      {unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), append(all, "\n1\n")},
		"UTF-16BE":      {unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), all},
		"UTF-32LE BOM":  {utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), all},
		"GBK":           {simplifiedchinese.GBK, []string{chinese, signs[:17], strings.Repeat(chinese, 3000)}},
		"Windows Latin": {charmap.Windows1252, []string{latin, signs, "f(n) – 1 …"}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, text := range c.texts {
				for _, end := range []string{"\n", "\r\n", "\r"} {
					saved, err := c.NewEncoder().String(strings.ReplaceAll(text, "\n", end))
					if err != nil {
						t.Fatal(err)
					}
					wantText(t, strings.NewReader(saved), text)
				}
			}
		})
	}
}

func TestOneByteAtATime(t *testing.T) {
	for saved, want := range map[string]string{
		"\ufeff1\u00a02\u200b\r\n\r\n×\r3\x1a": "1 2\n\n×\n3",
		"\xff\xfe1\x00\r\x00\n\x002\x00":       "1\n2",
		"1\xa02":                               "1 2",
	} {
		wantText(t, iotest.OneByteReader(strings.NewReader(saved)), want)
	}
}

func TestALineIsDeliveredWithoutWaiting(t *testing.T) {
	for _, line := range []string{"3\n", "\n", "12\r"} {
		source := io.MultiReader(strings.NewReader(line), iotest.ErrReader(errors.New("waited for more")))
		if n, err := NewReader(source).Read(make([]byte, 16)); n != len(line) || err != nil {
			t.Errorf("%q: got %d bytes, %v", line, n, err)
		}
	}
}

func TestBinaryIsRefused(t *testing.T) {
	for _, saved := range []string{"PK\x03\x04\x14\x00\x00\x00", "\x00\x00\x00\x00"} {
		if _, err := io.ReadAll(NewReader(strings.NewReader(saved))); !errors.Is(err, ErrBinary) {
			t.Errorf("%q: got %v", saved, err)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, seed := range []string{chinese, "\xff\xfe1\x00", "3\xd7n\r\n", "\xb5\xdd\xcd\xc6"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, saved []byte) {
		for _, source := range []io.Reader{bytes.NewReader(saved), iotest.OneByteReader(bytes.NewReader(saved))} {
			text, err := io.ReadAll(NewReader(source))
			if err != nil && !errors.Is(err, ErrBinary) || !utf8.Valid(text) || bytes.ContainsAny(text, "\r\x00\ufeff\u00a0") {
				t.Errorf("got %q, %v", text, err)
			}
		}
	})
}
