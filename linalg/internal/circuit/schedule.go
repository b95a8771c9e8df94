package circuit

import "github.com/tilerec/tilerec/linalg/internal/kernel"

// window is how many sums are sorted into runs at a time. A larger one makes
// longer runs, but spoils the order for the cache; see BenchmarkStep in krylov.
const window = 256

// forCache orders the sums. It brings in the inputs one by one, and after each
// does every sum that has become possible, newest first. On the butterflies
// that a column makes, that is the order of a recursive FFT: a block of
// neighbouring states goes through as many cells as it can while it is in the
// cache, whatever the size of the cache.
func forCache(inputs int, operands, users lists) []Value {
	var order, stack []Value
	arrived := make([]uint8, len(operands.first))
	for input := range Value(inputs) {
		for stack = append(stack, input+1); len(stack) > 0; {
			v := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, user := range users.of(v) {
				if arrived[user]++; int(arrived[user]) == len(operands.of(user)) {
					order, stack = append(order, user), append(stack, user)
				}
			}
		}
	}
	return order
}

// intoRuns rearranges each window of the order so that sums with equally many
// operands come together. It always starts the run that has the most sums ready.
func intoRuns(order []Value, operands, users lists) {
	waiting := make([]uint8, len(operands.first)) // operands that are still to come in this window
	inWindow := make([]bool, len(operands.first))
	var ready [kernel.MaxOperands + 1][]Value
	for ; len(order) > 0; order = order[min(window, len(order)):] {
		part := order[:min(window, len(order))]
		for _, v := range part {
			inWindow[v] = true
			for _, x := range operands.of(v) {
				if inWindow[x] {
					waiting[v]++
				}
			}
			if width := len(operands.of(v)); waiting[v] == 0 {
				ready[width] = append(ready[width], v)
			}
		}
		for len(part) > 0 {
			width := 0
			for other := range ready {
				if len(ready[other]) > len(ready[width]) {
					width = other
				}
			}
			for i := 0; i < len(ready[width]); i++ {
				v := ready[width][i]
				part[0], part, inWindow[v] = v, part[1:], false
				for _, user := range users.of(v) {
					if !inWindow[user] {
						continue
					}
					if waiting[user]--; waiting[user] == 0 {
						ready[len(operands.of(user))] = append(ready[len(operands.of(user))], user)
					}
				}
			}
			ready[width] = ready[width][:0]
		}
	}
}
