// Package format tells what kind of archive or compression a file is, from its
// bytes and its name. It opens no files and decodes nothing.
package format

import (
	"bytes"
	"encoding/binary"

	"github.com/ulikunitz/xz/lzma"
)

// Kind says how a file is to be read.
type Kind int

// The kinds. Those from Gzip to Skippable are compressions.
const (
	Plain Kind = iota
	// Misnamed is text under the name of an archive or a compressed file.
	Misnamed
	// Unknown is any other unrecognised content under such a name.
	Unknown
	// Unsupported is a format that is known, but cannot be read.
	Unsupported

	Gzip
	Bzip2
	XZ
	Zstd
	LZ4
	LZMA
	Brotli
	Snappy
	Zlib
	// Skippable opens with a frame that zstd and LZ4 share, so only the next one tells which it is.
	Skippable

	Tar
	Zip
	SevenZip
	RAR
)

// IsCompression reports whether k holds one stream of bytes, and no members.
func (k Kind) IsCompression() bool { return Gzip <= k && k <= Skippable }

// A Format is one way to pack files.
type Format struct {
	Kind Kind
	// Name and Tool are set for an Unsupported format: what to call such a file, and a program that unpacks it.
	Name, Tool string

	magic    func(head []byte) bool // nil if the start of a file does not tell
	suffixes []string               // in lower case
}

var (
	plain    = &Format{Kind: Plain}
	misnamed = &Format{Kind: Misnamed}
	unknown  = &Format{Kind: Unknown}

	tar      = &Format{Kind: Tar, magic: hasTarMagic, suffixes: []string{".tar"}}
	zip      = &Format{Kind: Zip, magic: at(0, zipMember, zipEnd, zipSpanned, "PK00"+zipMember), suffixes: []string{".zip", ".zipx"}}
	sevenZip = &Format{Kind: SevenZip, magic: at(0, sevenZipMagic), suffixes: []string{".7z"}}
	rar      = &Format{Kind: RAR, magic: at(0, rarMagic), suffixes: []string{".rar"}}
	ar       = unsupported("an ar archive", "ar x", nil, ".ar") // by name only, as libfoo.a holds no tests
	iso      = unsupported("an ISO disc image", "7z x", nil, ".iso")
	dmg      = unsupported("an Apple disk image (DMG)", "7z x", nil, ".dmg")
)

const (
	sevenZipMagic = "7z\xbc\xaf\x27\x1c"
	rarMagic      = "Rar!\x1a\x07"
)

// formats is searched in order, so the weaker signatures come last.
var formats = []*Format{
	{Kind: Gzip, magic: at(0, "\x1f\x8b"), suffixes: []string{".gz", ".tgz"}},
	{Kind: Bzip2, magic: isBzip2, suffixes: []string{".bz2", ".tbz2", ".tbz", ".tb2", ".bz"}},
	{Kind: XZ, magic: at(0, "\xfd7zXZ\x00"), suffixes: []string{".xz", ".txz"}},
	{Kind: Zstd, magic: at(0, "\x28\xb5\x2f\xfd"), suffixes: []string{".zst", ".zstd", ".tzst"}},
	{Kind: LZ4, magic: at(0, "\x04\x22\x4d\x18", "\x02\x21\x4c\x18"), suffixes: []string{".lz4", ".tlz4"}},
	{Kind: Skippable, magic: isSkippableFrame},
	{Kind: Snappy, magic: at(0, "\xff\x06\x00\x00sNaPpY", "\xff\x06\x00\x00S2sTwO"), suffixes: []string{".sz"}},
	{Kind: Brotli, suffixes: []string{".br"}},
	{Kind: Zlib, suffixes: []string{".zz", ".zlib"}},
	zip, sevenZip, rar, tar, ar, iso, dmg,

	unsupported("a Unix compress (.Z) file", "gzip -d or 7z x", isCompress, ".z", ".taz", ".tz"),
	unsupported("an lzip file", "lzip -d", at(0, "LZIP\x00", "LZIP\x01"), ".lz"),
	unsupported("an lzop file", "lzop -d", at(0, "\x89LZO\x00\r\n\x1a\n"), ".lzo", ".tzo"),
	unsupported("an lrzip file", "lrzip -d", at(0, "LRZI\x00"), ".lrz"),
	unsupported("an rzip file", "rzip -d", at(0, "RZIP\x02"), ".rz"),
	unsupported("a bzip3 file", "bzip3 -d", at(0, "BZ3v1"), ".bz3"),
	unsupported("an LZFSE file", "lzfse -decode -i FILE -o RESULT", at(0, "bvx2", "bvx1", "bvxn", "bvx-"), ".lzfse"),
	unsupported("a Cabinet (CAB) archive", "7z x", at(0, "MSCF\x00\x00\x00\x00"), ".cab"),
	unsupported("a Windows image (WIM)", "7z x", at(0, "MSWIM\x00\x00\x00"), ".wim", ".swm", ".esd"),
	unsupported("a xar archive", "7z x", at(0, "xar!\x00"), ".xar"),
	unsupported("a SquashFS image", "7z x", at(0, "hsqs"), ".squashfs", ".sqsh", ".sqfs"),
	unsupported("a cpio archive", "7z x", isCpio, ".cpio", ".cpgz"),
	unsupported("a Debian package", "dpkg-deb -x FILE FOLDER", at(0, "!<arch>\ndebian-binary"), ".deb"),
	unsupported("an RPM package", "7z x", at(0, "\xed\xab\xee\xdb"), ".rpm"),
	unsupported("an ACE archive", "unace x", at(7, "**ACE**"), ".ace"),
	unsupported("a StuffIt archive", "unar", at(0, "SIT!", "StuffIt (c)", "StuffIt!"), ".sit", ".sitx"),
	unsupported("an ALZ archive", "unar", at(0, "ALZ\x01"), ".alz"),
	unsupported("an EGG archive", "ALZip", at(0, "EGGA"), ".egg"),
	unsupported("a ZPAQ archive", "zpaq x", at(0, "7kSt\xa0\x31\x83\xd3", "zPQ\x01", "zPQ\x02"), ".zpaq"),
	unsupported("a zoo archive", "unar", at(20, "\xdc\xa7\xc4\xfd"), ".zoo"),
	unsupported("a FreeArc archive", "FreeArc", at(0, "ArC\x01")),
	unsupported("an ARC archive", "unar", nil, ".arc"),
	unsupported("a PEA archive", "PeaZip", nil, ".pea"),
	unsupported("an LHA (LZH) archive", "7z x", isLHA, ".lzh", ".lha"),
	unsupported("an ARJ archive", "7z x", isARJ, ".arj"),

	{Kind: LZMA, magic: isLZMA, suffixes: []string{".lzma", ".tlz"}},
}

func unsupported(name, tool string, magic func([]byte) bool, suffixes ...string) *Format {
	return &Format{Kind: Unsupported, Name: name, Tool: tool, magic: magic, suffixes: suffixes}
}

var bySuffix = func() map[string]*Format {
	index := map[string]*Format{}
	for _, f := range formats {
		for _, suffix := range f.suffixes {
			index[suffix] = f
		}
	}
	return index
}()

// at returns a test for any of the magic numbers at an offset.
func at(offset int, magics ...string) func([]byte) bool {
	return func(head []byte) bool { return has(head, offset, magics...) }
}

func has(data []byte, offset int, magics ...string) bool {
	if offset < 0 || offset >= len(data) {
		return false
	}
	data = data[offset:]
	for _, magic := range magics {
		// The first byte settles nearly every comparison, without a call.
		if data[0] == magic[0] && len(data) >= len(magic) && string(data[:len(magic)]) == magic {
			return true
		}
	}
	return false
}

// hasTarMagic tests only the magic number. So it accepts a damaged or truncated header, which reading then reports.
func hasTarMagic(head []byte) bool { return has(head, 257, "ustar\x00", "ustar  \x00") }

func isBzip2(head []byte) bool {
	return has(head, 0, "BZh") && has(head, 4, "\x31", "\x17") && '1' <= head[3] && head[3] <= '9'
}

func isSkippableFrame(head []byte) bool { return has(head, 1, "\x2a\x4d\x18") && head[0]&0xf0 == 0x50 }

// isCompress also checks the width of the codes, as two bytes are a weak signature.
func isCompress(head []byte) bool {
	return len(head) > 2 && has(head, 0, "\x1f\x9d") && 9 <= head[2]&0x7f && head[2]&0x7f <= 16
}

func isCpio(head []byte) bool {
	const firstFields = 76 // of the shortest header, which is all digits
	return has(head, 0, "070701", "070702", "070707") && len(head) > firstFields &&
		len(bytes.Trim(head[:firstFields], "0123456789abcdefABCDEF")) == 0
}

func isLHA(head []byte) bool { return has(head, 2, "-lh", "-lz") && has(head, 6, "-") }

func isARJ(head []byte) bool {
	const maxHeaderSize, mainHeader = 2600, "\x02"
	return has(head, 0, "\x60\xea") && has(head, 10, mainHeader) && binary.LittleEndian.Uint16(head[2:]) <= maxHeaderSize
}

// isLZMA tests for the values that encoders write, since the format has no magic number. Small integers in a binary
// file would often pass for a header, so it demands the default properties or the mark of an unknown size.
func isLZMA(head []byte) bool {
	const defaultProperties, sizeAt, unknownSize = 0x5d, 5, "\xff\xff\xff\xff\xff\xff\xff\xff"
	return mayBeLZMA(head) && lzma.ValidHeader(head[:lzma.HeaderLen]) &&
		(has(head, sizeAt, unknownSize) || head[0] == defaultProperties && !IsZero(head[sizeAt:lzma.HeaderLen]))
}

// mayBeLZMA checks what holds for every stream: sound properties, and a zero after the header.
func mayBeLZMA(head []byte) bool {
	const propertyValues = 9 * 5 * 5
	return has(head, lzma.HeaderLen, "\x00") && head[0] < propertyValues && !IsZero(head[:lzma.HeaderLen])
}
