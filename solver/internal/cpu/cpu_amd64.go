//go:build !purego

package cpu

func hasAVX2() bool {
	const (
		popcnt, osxsave, avx = 1 << 23, 1 << 27, 1 << 28 // in ECX of leaf 1
		avx2                 = 1 << 5                    // in EBX of leaf 7
		xmm, ymm             = 1 << 1, 1 << 2            // in XCR0, if the system saves these registers
	)
	all := func(word, flags uint32) bool { return word&flags == flags }
	leaves, _, _ := cpuid(0)
	_, _, basic := cpuid(1)
	_, extended, _ := cpuid(7)
	return leaves >= 7 && all(basic, popcnt|osxsave|avx) && all(extended, avx2) && all(xcr0(), xmm|ymm)
}

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

func xcr0() uint32
