//go:build !amd64 || purego

package game

func grow(g *growth, grown, now []uint64, nodes []node, neighbours []uint16) {
	growWords(g, grown, now, nodes, neighbours)
}
