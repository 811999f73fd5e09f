package record

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
)

const sealKey = `,"seal":"`

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	var digits [2 * sha256.Size]byte
	hex.Encode(digits[:], sum[:])
	return string(digits[:])
}

// chain appends to line an event that was encoded without its number and link, with those in front.
func chain(line, encoded []byte, seq int, prev string) []byte {
	line = append(line, `{"seq":`...)
	line = strconv.AppendInt(line, int64(seq), 10)
	line = append(line, `,"prev":"`...)
	line = append(line, prev...)
	line = append(line, `",`...)
	return append(line, encoded[len("{"):]...)
}

// seal adds to the closing line a hash of itself, since no line follows that could hold one.
func seal(line []byte) []byte {
	body := line[:len(line)-len("}")]
	return append(body, sealKey+hashOf(body)+`"}`...)
}

// sealOf reports whether a line ends in a seal, and whether that seal fits it.
func sealOf(line []byte) (present, intact bool) {
	start := len(line) - len(sealKey) - 2*sha256.Size - len(`"}`)
	if start < 0 || !bytes.HasPrefix(line[start:], []byte(sealKey)) {
		return false, false
	}
	return true, string(line[start+len(sealKey):]) == hashOf(line[:start])+`"}`
}
