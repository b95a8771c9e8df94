package queries

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/tilerec/tilerec/derive"
)

var (
	comment = regexp.MustCompile(`(#|//).*`)
	label   = regexp.MustCompile(`(?i)\b[nmt]\s*[=:]`)
	// An operator with blanks on both sides joins, but "5 -1" is two numbers.
	operator   = regexp.MustCompile(`\s+([+^]|\*\*)\s+|(\S*[eE^]\S*)\s+(-)\s+`)
	commaGroup = regexp.MustCompile(`^\d{1,3}(,\d{3})+$`)
	commaPair  = regexp.MustCompile(`^\d+,[1-9]\d*$`)
	blankGroup = regexp.MustCompile(`^\d{1,3}( \d{3})+$`)
	zeroGroup  = regexp.MustCompile(`[, ]0`)
	wholeTail  = regexp.MustCompile(`^(-?\d+)\.0{1,2}$`) // as a spreadsheet shows it; 1.000 could be a thousand
	word       = regexp.MustCompile(`\pL\pL|^\P{N}*\pL`)
)

// isTitle tells words from a mistyped number.
func isTitle(line string) bool { return word.MatchString(line) }

// parseLine returns the numbers on a line, which should be two if it is a pair.
func parseLine(line string, pair bool) ([]*big.Int, error) {
	if numbers, ok := parsePlain(line); ok {
		return numbers, nil
	}
	line = comment.ReplaceAllString(width.Fold.String(line), "")
	line = strings.TrimSpace(operator.ReplaceAllString(label.ReplaceAllString(line, " "), "$1$2$3"))
	switch {
	case pair && commaPair.MatchString(line):
		line = strings.Replace(line, ",", " ", 1)
	case blankGroup.MatchString(line) && zeroGroup.MatchString(line):
		line = strings.ReplaceAll(line, " ", "")
	}
	var numbers []*big.Int
	for _, field := range strings.FieldsFunc(line, isSeparator) {
		parts, err := splitCommas(strings.Trim(field, ",'"))
		if err != nil {
			return nil, err
		}
		for _, part := range parts {
			n, err := derive.ParseNumber(wholeTail.ReplaceAllString(strings.Trim(part, "'"), "$1"))
			if err != nil {
				return nil, err
			}
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
}

// parsePlain is the quick way through a judge's own input: short numbers, with
// no leading zeros, between blanks.
func parsePlain(line string) (numbers []*big.Int, ok bool) {
	for field := range strings.FieldsSeq(line) {
		n, err := strconv.ParseInt(field, 10, 64)
		if err != nil || len(field) > 1 && field[0] == '0' {
			return nil, false
		}
		numbers = append(numbers, big.NewInt(n))
	}
	return numbers, true
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\";|、[](){}“”\x1a", r)
}

// splitCommas tells the list 2,8,12 from the number 1,000.
func splitCommas(field string) ([]string, error) {
	switch {
	case !commaGroup.MatchString(field):
		return strings.FieldsFunc(field, func(r rune) bool { return r == ',' }), nil
	case zeroGroup.MatchString(field):
		return []string{field}, nil
	}
	return nil, fmt.Errorf("%.40q could be one number or several; drop the commas, or put a blank after each", field)
}
