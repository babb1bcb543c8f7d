//go:build !amd64 || purego

package puzzle

func (*Alphabet) readVectors([]byte, *Grid, int) (rows int) { return 0 }
