package cli

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tilerec/tilerec/derive"
)

// A number is a flag for an integer of any size, such as 1e9+7 or 10^1000.
type number struct {
	value *big.Int // nil unless the flag was given
}

func (n *number) Set(text string) (err error) {
	n.value, err = derive.ParseNumber(text)
	return err
}

func (n *number) String() string {
	if n.value == nil {
		return ""
	}
	return n.value.String()
}

func (*number) Type() string { return "number" }

// A boundedInt is a flag for an int, spelled like a number.
type boundedInt struct {
	value       *int
	least, most int
}

// intIn returns a flag that sets *value. Below least is bad input, and above most is a limit.
func intIn(value *int, least, most int) boundedInt { return boundedInt{value, least, most} }

func (b boundedInt) Set(text string) error {
	n, err := derive.ParseNumber(text)
	switch {
	case err != nil:
		return err
	case n.Cmp(big.NewInt(int64(b.least))) < 0:
		return fmt.Errorf("%s is too small; the least is %d", text, b.least)
	case n.Cmp(big.NewInt(int64(b.most))) > 0:
		return &derive.LimitError{Limit: fmt.Sprintf("%s is over the limit of %d", text, b.most)}
	}
	*b.value = int(n.Int64())
	return nil
}

func (b boundedInt) String() string { return strconv.Itoa(*b.value) }

func (boundedInt) Type() string { return "number" }

// A pathFlag names a file or a folder. It refuses "", which is what an unset
// shell variable leaves, since the run would then quietly save nothing.
type pathFlag struct{ value *string }

func (p pathFlag) Set(text string) error {
	if *p.value = text; text == "" {
		return errors.New("the name is empty; give one, or leave the flag out")
	}
	return nil
}

func (p pathFlag) String() string { return *p.value }

func (pathFlag) Type() string { return "path" }

// A choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value *T
	words []string
}

// synonyms are other names, and file extensions, for words of a choice.
var synonyms = map[string]string{
	"markdown": "md", "tex": "latex", "txt": "text", "htm": "html", "graphviz": "dot", "gv": "dot", "mmd": "mermaid",
	"c++": "cpp", "cc": "cpp", "wl": "mathematica", "py": "python", "golang": "go", "gp": "pari", "zh-cn": "zh",
}

// choiceFlag adds a flag that sets *value to one of words; its default is *value as it stands.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, words ...T) {
	c := choice[T]{value: value}
	for _, word := range words {
		c.words = append(c.words, string(word))
	}
	cmd.Flags().Var(c, name, usage+": "+strings.Join(c.words, ", "))
	completeWith(cmd, name, c.words...)
}

func (c choice[T]) Set(text string) error {
	word := strings.ToLower(strings.TrimSpace(text))
	for _, word := range []string{word, synonyms[word]} {
		if slices.Contains(c.words, word) {
			*c.value = T(word)
			return nil
		}
	}
	return fmt.Errorf("%q is unknown; %s", text, suggest(word, c.words))
}

func (c choice[T]) String() string { return string(*c.value) }

func (choice[T]) Type() string { return "NAME" }

// completeWith makes the shell offer words for a flag that cmd has.
func completeWith(cmd *cobra.Command, flag string, words ...string) {
	if err := cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)); err != nil {
		panic("cli: " + err.Error())
	}
}
