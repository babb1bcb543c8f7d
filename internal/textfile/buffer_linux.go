package textfile

import (
	"os"
	"syscall"
	"unsafe"
)

const hugePageSize = 2 << 20

// preferHugePages spares a large buffer a fault for each small page, which costs more than to read the file.
func preferHugePages(buffer []byte) {
	if len(buffer) >= hugePageSize {
		toPage := -uintptr(unsafe.Pointer(&buffer[0])) % uintptr(os.Getpagesize())
		_ = syscall.Madvise(buffer[toPage:], syscall.MADV_HUGEPAGE) // only a hint
	}
}
