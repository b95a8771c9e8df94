package circuit

// schedule orders the sums. It brings in the inputs one by one, and after each
// does every sum that has become possible, newest first. On the butterflies
// that a column makes, that is the order of a recursive FFT: a block of
// neighbouring states goes through as many cells as it can while it is in the
// cache, whatever the size of the cache.
func (b *Builder) schedule() []Value {
	first := make([]uint32, len(b.operands)+2)
	sums := b.operands[b.inputs+1:]
	for _, pair := range sums {
		first[pair[0]+2]++
		first[pair[1]+2]++
	}
	for v := range b.operands {
		first[v+2] += first[v+1]
	}
	users := make([]Value, 2*len(sums))
	for i, pair := range sums {
		for _, v := range pair {
			users[first[v+1]] = Value(b.inputs + 1 + i)
			first[v+1]++
		}
	}

	order := make([]Value, 0, len(sums))
	arrived := make([]uint8, len(b.operands))
	var stack []Value
	for i := range b.inputs {
		for stack = append(stack, b.Input(i)); len(stack) > 0; {
			v := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, user := range users[first[v]:first[v+1]] {
				if arrived[user]++; arrived[user] == 2 {
					order, stack = append(order, user), append(stack, user)
				}
			}
		}
	}
	return order
}
