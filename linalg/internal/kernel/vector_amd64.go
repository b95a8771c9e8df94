//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorKernels() []Kernel {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := Kernel{Name: "avx2", Run: runAVX2, Project: projectAVX2, Dot: dotFMA, SubScaled: subScaledFMA}
	if !cpu.X86.HasAVX512F {
		return []Kernel{avx2}
	}
	avx512 := avx2
	avx512.Name, avx512.Run, avx512.Project = "avx512", runAVX512, projectAVX512
	return []Kernel{avx512, avx2}
}

//go:noescape
func runAVX2(rows []Row, code []uint32, defects *Row)

//go:noescape
func projectAVX2(rows []Row, weights []uint16, low, high *Row)

//go:noescape
func runAVX512(rows []Row, code []uint32, defects *Row)

//go:noescape
func projectAVX512(rows []Row, weights []uint16, low, high *Row)

//go:noescape
func dotFMA(x, y []Quad, p *Quad, low, high *[4]int64)

//go:noescape
func subScaledFMA(z, x, y []Quad, c, p *Quad)
