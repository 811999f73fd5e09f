// Package vault encrypts secrets for storage.
package vault

import (
	"crypto/aes"
	"crypto/cipher"
	"errors"
)

// format is the first byte of all that is sealed.
const format = 1

// KeyBytes is the length of a key.
const KeyBytes = 32

// ErrWrongKey is what Open returns for bytes that another key sealed, or that were changed or moved.
var ErrWrongKey = errors.New("it was not encrypted with this server's key")

// Vault seals and opens with one key.
type Vault struct{ cipher cipher.AEAD }

// New takes a key of KeyBytes.
func New(key [KeyBytes]byte) *Vault {
	block, _ := aes.NewCipher(key[:])                // fails only on another length
	sealer, _ := cipher.NewGCMWithRandomNonce(block) // fails only on another cipher
	return &Vault{sealer}
}

// Seal encrypts plain for one place, such as "environment/7/PASSWORD", so that it opens nowhere else.
func (v *Vault) Seal(place string, plain []byte) []byte {
	return v.cipher.Seal([]byte{format}, nil, plain, []byte(place))
}

// Open is the inverse of Seal.
func (v *Vault) Open(place string, sealed []byte) ([]byte, error) {
	if len(sealed) > 0 && sealed[0] == format {
		if plain, err := v.cipher.Open(nil, nil, sealed[1:], []byte(place)); err == nil {
			return plain, nil
		}
	}
	return nil, ErrWrongKey
}
