package textfile

// NewBuffer returns an empty slice with room for a file of size bytes.
func NewBuffer(size int) []byte {
	buffer := make([]byte, size)
	preferHugePages(buffer)
	return buffer[:0]
}
