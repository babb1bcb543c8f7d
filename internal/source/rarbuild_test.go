package source_test

import (
	"archive/tar"
	"cmp"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
)

// No free program writes RAR, so the tests do.

// rarFormat says how to write a RAR. Only version 5 is compressed.
type rarFormat struct {
	version          int
	solid, encrypted bool
	dictionary       uint64 // as a power of two, times 128 KiB
	claimedSize      uint64 // of each member, if not the true one
	headerPadding    int    // at the end of the main header
}

var rar4, rar5 = rarFormat{version: 4}, rarFormat{version: 5}

func (r rarFormat) of(files ...file) string { return r.volumes(1<<30, files...)[0] }

// rarPiece is as much of a member as lies in one volume.
type rarPiece struct {
	file

	data, sum             string
	solid, before, beyond bool
}

// volumes starts a new volume after each room bytes of packed data.
func (r rarFormat) volumes(room int, files ...file) []string {
	bodies, left := []string{""}, room
	for i, f := range files {
		packed, member := f.body, rar4Member
		if r.version == 5 {
			packed, member = rar5Compress(f.body), rar5Member
		}
		p := rarPiece{file: f, solid: r.solid && i > 0, beyond: true}
		for ; len(packed) > left; packed, left, p.before = packed[left:], room, true {
			p.data, p.sum = packed[:left], checksum(packed[:left])
			bodies[len(bodies)-1] += member(r, p)
			bodies = append(bodies, "")
		}
		p.data, p.sum, p.beyond = packed, checksum(f.body), false
		bodies[len(bodies)-1] += member(r, p)
		left -= len(packed)
	}
	for i, body := range bodies {
		several, more := bit(len(bodies) > 1), bit(i < len(bodies)-1)
		if r.version == 4 {
			bodies[i] = "Rar!\x1a\x07\x00" + rar4Block(0x73, several, "\x00\x00\x00\x00\x00\x00") + body + rar4Block(0x7b, more, "")
			continue
		}
		main := varints(1, 0, several|bit(i > 0)<<1|bit(r.solid)<<2)
		if i > 0 {
			main += varints(uint64(i))
		}
		bodies[i] = "Rar!\x1a\x07\x01\x00" + rar5Block(main+string(make([]byte, r.headerPadding))) + body + rar5Block(varints(5, 0, more))
	}
	return bodies
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func littleEndian(size int, value uint64) string {
	return string(binary.LittleEndian.AppendUint64(nil, value)[:size])
}

func varints(values ...uint64) string {
	var out []byte
	for _, value := range values {
		out = binary.AppendUvarint(out, value)
	}
	return string(out)
}

func counted(data string) string { return varints(uint64(len(data))) + data }

func rar4Block(kind byte, flags uint64, fields string) string {
	block := string([]byte{kind}) + littleEndian(2, flags) + littleEndian(2, uint64(7+len(fields))) + fields
	return checksum(block)[:2] + block
}

func rar4Member(r rarFormat, p rarPiece) string {
	const hasData, windows, time, versionAndStored, attributes = 0x8000, "\x02", "\x00\x00\x21\x00", "\x1d\x30", "\x20\x00\x00\x00"
	return rar4Block(0x74, hasData|bit(p.before)|bit(p.beyond)<<1|bit(r.encrypted)<<2,
		littleEndian(4, uint64(len(p.data)))+littleEndian(4, uint64(len(p.body)))+windows+p.sum+time+versionAndStored+
			littleEndian(2, uint64(len(p.name)))+attributes+strings.ReplaceAll(p.name, "/", `\`)) + p.data
}

func rar5Block(fields string) string { return checksum(counted(fields)) + counted(fields) }

func rar5Member(r rarFormat, p rarPiece) string {
	const fileBlock, hasExtraAndData, hasChecksum, unix = 2, 3, 4, 1
	var extra string
	switch {
	case r.encrypted:
		extra = counted(varints(1, 0, 0, 15) + strings.Repeat("s", 32))
	case p.kind != tar.TypeReg:
		extra = counted(varints(5, 1+3*bit(p.kind == tar.TypeLink), 0) + counted(p.body))
		p.body, p.data, p.sum = "", "", checksum("")
	}
	compression := bit(p.solid)<<6 | bit(p.body != "")<<7 | r.dictionary<<10
	return rar5Block(varints(fileBlock, hasExtraAndData|bit(p.before)<<3|bit(p.beyond)<<4, uint64(len(extra)), uint64(len(p.data)),
		hasChecksum, cmp.Or(r.claimedSize, uint64(len(p.body))), 0o100644)+p.sum+varints(compression, unix)+counted(p.name)+extra) + p.data
}

// rar5Compress writes one block, in which all the codes of a table are equally long. It shortens only long runs.
func rar5Compress(body string) string {
	const run, runSymbol, lastWithTables = 2050, 302, 0xc0
	if body == "" {
		return ""
	}
	var bits strings.Builder
	put := func(value, width, times int) {
		bits.WriteString(strings.Repeat(fmt.Sprintf("%0*b", width, value), times))
	}
	put(5, 4, 20)
	for _, table := range [][2]int{{306, 9}, {64, 6}, {16, 4}, {44, 6}} {
		put(table[1], 5, table[0])
	}
	for i := 0; i < len(body); i++ {
		if i > 0 && i+run <= len(body) && strings.Count(body[i:i+run], body[i-1:i]) == run {
			put(runSymbol<<15, 9+15, 1) // with no extra length, and a distance of 1
			i += run - 1
		} else {
			put(int(body[i]), 9, 1)
		}
	}
	var data []byte
	for rest := bits.String() + "0000000"; len(rest) >= 8; rest = rest[8:] {
		b, _ := strconv.ParseUint(rest[:8], 2, 8)
		data = append(data, byte(b))
	}
	flags, size := byte(lastWithTables|2<<3|(bits.Len()-1)%8), littleEndian(3, uint64(len(data)))
	return string([]byte{flags, 0x5a ^ flags ^ size[0] ^ size[1] ^ size[2]}) + size + string(data)
}
