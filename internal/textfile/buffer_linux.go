package textfile

import (
	"os"
	"syscall"
	"unsafe"
)

const hugePageSize = 2 << 20

// preferHugePages asks for huge pages for a large buffer, to avoid a page fault for each small page. Those faults take
// a fifth of the time of "puzzleq solve" on a large file of mazes.
func preferHugePages(buffer []byte) {
	if len(buffer) >= hugePageSize {
		toPage := -uintptr(unsafe.Pointer(&buffer[0])) % uintptr(os.Getpagesize())
		_ = syscall.Madvise(buffer[toPage:], syscall.MADV_HUGEPAGE) // only a hint
	}
}
