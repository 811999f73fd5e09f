package vault

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"runtime/debug"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// Argon2id, at the cost that OWASP recommends.
const (
	passes    = 2
	memoryKiB = 19 << 10
	hashBytes = 32
)

// hashing lets one hash take its memory at a time, however many people sign in.
var hashing = make(chan struct{}, 1)

// HashPassword returns a salted hash in the PHC string format.
func HashPassword(ctx context.Context, password string) (string, error) {
	return hashWith(ctx, password, []byte(rand.Text()))
}

// CheckPassword takes as long for an empty hash, which nothing matches, so its time does not tell whether an account exists.
func CheckPassword(ctx context.Context, hash, password string) (bool, error) {
	var salt []byte
	if fields := strings.Split(hash, "$"); len(fields) == 6 {
		salt, _ = base64.RawStdEncoding.DecodeString(fields[4]) // a damaged salt matches nothing
	}
	again, err := hashWith(ctx, password, salt)
	return err == nil && subtle.ConstantTimeCompare([]byte(hash), []byte(again)) == 1, err
}

func hashWith(ctx context.Context, password string, salt []byte) (string, error) {
	select {
	case hashing <- struct{}{}:
	case <-ctx.Done():
		return "", ctx.Err()
	}
	defer func() { <-hashing }()
	// Keyboards and input methods spell one letter in several ways.
	key := argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, passes, memoryKiB, 1, hashBytes)
	debug.FreeOSMemory() // an idle server would keep it for minutes
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$m=%d,t=%d,p=1$%s$%s", argon2.Version, memoryKiB, passes, encode(salt), encode(key)), nil
}
