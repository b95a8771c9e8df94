package circuit

import "github.com/tilerec/tilerec/linalg/internal/kernel"

// lists is a list of values for each value.
type lists struct {
	first []uint32
	items []Value
}

func (l lists) of(v Value) []Value { return l.items[l.first[v]:l.first[v+1]] }

// inverse lists, for each value, the values in whose lists it stands.
func (l lists) inverse() lists {
	z := lists{first: make([]uint32, len(l.first)+1), items: make([]Value, len(l.items))}
	for _, x := range l.items {
		z.first[x+2]++
	}
	for v := 2; v < len(z.first); v++ {
		z.first[v] += z.first[v-1]
	}
	for v := range Value(len(l.first) - 1) {
		for _, x := range l.of(v) {
			z.items[z.first[x+1]] = v
			z.first[x+1]++
		}
	}
	z.first = z.first[:len(l.first)]
	return z
}

// fuse returns the operands of each sum that has to be stored. A sum that only
// one other needs stays in a register instead, and one that no result needs is
// dropped. The kernel is bound by loads and stores, and each sum kept in a
// register saves one of both.
func (b *Builder) fuse(results []Value) lists {
	uses := make([]uint8, b.Size()) // counted up to 2
	for _, v := range results {
		uses[v] = 2
	}
	for v := b.Size() - 1; v > b.inputs; v-- {
		for _, x := range b.operands[v] {
			uses[x] = min(uses[x]+min(uses[v], 1), 2)
		}
	}
	width, absorbed := make([]uint8, b.Size()), make([]bool, b.Size())
	for v := b.inputs + 1; v < b.Size(); v++ {
		width[v] = 2
		for _, x := range b.operands[v] {
			if uses[v] > 0 && int(x) > b.inputs && uses[x] == 1 && width[v]+width[x]-1 <= kernel.MaxOperands {
				width[v], absorbed[x] = width[v]+width[x]-1, true
			}
		}
	}
	z := lists{first: make([]uint32, b.Size()+1), items: make([]Value, 0, 2*(b.Size()-b.inputs))}
	var spell func(v Value)
	spell = func(v Value) {
		for _, x := range b.operands[v] {
			if absorbed[x] {
				spell(x)
			} else {
				z.items = append(z.items, x)
			}
		}
	}
	for v := b.inputs + 1; v < b.Size(); v++ {
		if uses[v] > 0 && !absorbed[v] {
			spell(Value(v))
		}
		z.first[v+1] = uint32(len(z.items))
	}
	return z
}
