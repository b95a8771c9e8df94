//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorKernels() []Kernel {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := Kernel{Name: "avx2", Add: addAVX2, Fold: foldAVX2, Project: projectAVX2, Dot: dotFMA, SubScaled: subScaledFMA}
	if !cpu.X86.HasAVX512F {
		return []Kernel{avx2}
	}
	avx512 := avx2
	avx512.Name, avx512.Add, avx512.Fold, avx512.Project = "avx512", addAVX512, foldAVX512, projectAVX512
	return []Kernel{avx512, avx2}
}

//go:noescape
func addAVX2(rows []Row, sums []Sum)

//go:noescape
func foldAVX2(rows []Row, moves []Move, defects *Row)

//go:noescape
func projectAVX2(rows []Row, weights []uint16, low, high *Row)

//go:noescape
func addAVX512(rows []Row, sums []Sum)

//go:noescape
func foldAVX512(rows []Row, moves []Move, defects *Row)

//go:noescape
func projectAVX512(rows []Row, weights []uint16, low, high *Row)

//go:noescape
func dotFMA(x, y []Quad, p *Quad, low, high *[4]int64)

//go:noescape
func subScaledFMA(z, x, y []Quad, c, p *Quad)
