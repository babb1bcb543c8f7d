package text

import (
	"bytes"
	"context"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// ctrlZ ends text files written by DOS programs.
const ctrlZ = 0x1A

// Decode returns data as UTF-8 without a byte order mark or a final Ctrl-Z.
// It copies only UTF-16, and fails only when ctx ends.
func Decode(ctx context.Context, data []byte) ([]byte, error) {
	if order := utf16Order(data); order != nil {
		var err error
		if data, err = fromUTF16(ctx, data, order); err != nil {
			return nil, err
		}
	}
	return trimCtrlZ(bytes.TrimPrefix(data, []byte("\uFEFF"))), nil
}

// DecodedSize bounds the bytes that Decode allocates for data.
func DecodedSize(data []byte) int {
	if utf16Order(data) == nil {
		return 0
	}
	return len(data)/2*3 + utf8.UTFMax
}

// utf16Order returns nil unless data is UTF-16. Without a byte order mark, two
// opening characters that each have one zero byte give it away.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2:
		return nil
	case data[0] == 0xFF && data[1] == 0xFE:
		return binary.LittleEndian
	case data[0] == 0xFE && data[1] == 0xFF:
		return binary.BigEndian
	case len(data) < 4:
		return nil
	case data[1] == 0 && data[3] == 0 && data[0] != 0 && data[2] != 0:
		return binary.LittleEndian
	case data[0] == 0 && data[2] == 0 && data[1] != 0 && data[3] != 0:
		return binary.BigEndian
	}
	return nil
}

func fromUTF16(ctx context.Context, data []byte, order binary.ByteOrder) ([]byte, error) {
	out := make([]byte, 0, DecodedSize(data))
	for units := 1; len(data) >= 2; units++ {
		if units%pollBytes == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		r := rune(order.Uint16(data))
		data = data[2:]
		if utf16.IsSurrogate(r) && len(data) >= 2 {
			if whole := utf16.DecodeRune(r, rune(order.Uint16(data))); whole != utf8.RuneError {
				r, data = whole, data[2:]
			}
		}
		out = utf8.AppendRune(out, r)
	}
	if len(data) == 1 && data[0] != ctrlZ {
		out = utf8.AppendRune(out, utf8.RuneError)
	}
	return out, nil
}

// trimCtrlZ also drops the padding and line ends that may follow the mark.
func trimCtrlZ(data []byte) []byte {
	const maxPadding = 512 // one disk sector
	end := len(data)
	for i := len(data) - 1; i >= max(0, len(data)-maxPadding); i-- {
		if data[i] == ctrlZ {
			end = i
		} else if data[i] != '\n' && data[i] != '\r' {
			break
		}
	}
	return data[:end]
}
