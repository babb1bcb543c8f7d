//go:build !purego

package game

import "golang.org/x/sys/cpu"

func grow(g *growth, grown, now []uint64, nodes []node, neighbours []uint16) {
	if cpu.X86.HasAVX2 {
		growVectors(g, grown, now, nodes, neighbours)
	} else {
		growWords(g, grown, now, nodes, neighbours)
	}
}

// growVectors is growWords in AVX2 assembly. sum must be zero on entry, and nodes must not be empty.
//
//go:noescape
func growVectors(sum *growth, grown, now []uint64, nodes []node, neighbours []uint16)
