package kernel

import "math/bits"

var plain = Kernel{Name: "go", Add: addPlain, Fold: foldPlain, Project: projectPlain, Dot: dotPlain, SubScaled: subScaledPlain}

const lowBits = 1<<PrimeBits - 1

func addPlain(rows []Row, sums []Sum) {
	for _, s := range sums {
		z, x, y := &rows[s.Z.Index()], &rows[s.X.Index()], &rows[s.Y.Index()]
		z[0], z[1], z[2], z[3] = x[0]+y[0], x[1]+y[1], x[2]+y[2], x[3]+y[3]
		z[4], z[5], z[6], z[7] = x[4]+y[4], x[5]+y[5], x[6]+y[6], x[7]+y[7]
	}
}

func foldPlain(rows []Row, moves []Move, defects *Row) {
	for _, m := range moves {
		z, x := &rows[m.Z.Index()], &rows[m.X.Index()]
		for i := range z {
			z[i] = x[i]&lowBits + x[i]>>PrimeBits*defects[i]
		}
	}
}

func projectPlain(rows []Row, weights []uint16, low, high *Row) {
	*low, *high = Row{}, Row{}
	for j, w := range weights {
		for i, x := range &rows[j] {
			low[i] += uint64(uint32(x)) * uint64(w)
			high[i] += x >> 32 * uint64(w)
		}
	}
}

func dotPlain(x, y []Quad, p *Quad, low, high *[4]int64) {
	for i := range p {
		// Adding p makes the factors positive, and the sum stays below 2^(102+12).
		prime := int64(p[i])
		var top, bottom uint64
		for j := range x {
			hi, lo := bits.Mul64(uint64(int64(x[j][i])+prime), uint64(int64(y[j][i])+prime))
			var carry uint64
			bottom, carry = bits.Add64(bottom, lo, 0)
			top += hi + carry
		}
		low[i], high[i] = int64(bits.Rem64(top, bottom, uint64(prime))), 0
	}
}

func subScaledPlain(z, x, y []Quad, c, p *Quad) {
	for i := range p {
		factor, prime, ratio, inverse := int64(c[i]), int64(p[i]), c[i]/p[i], 1/p[i]
		for j := range z {
			// The quotient is near enough for the true result to fit in a word, so the
			// products may wrap. Adding and subtracting 1.5·2^52 rounds it.
			quotient := int64(y[j][i]*ratio-x[j][i]*inverse+0x1.8p52) - 3<<51
			z[j][i] = float64(int64(x[j][i]) - factor*int64(y[j][i]) + quotient*prime)
		}
	}
}
