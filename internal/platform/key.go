package platform

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"sentinel/internal/store"
	"sentinel/internal/textfile"
	"sentinel/internal/vault"
)

// openVault takes the key that is given, or else the file's. Only data that has never had a key gets a new one.
func openVault(ctx context.Context, data *store.Store, given, file string) (*vault.Vault, error) {
	bound, err := data.HasKey(ctx)
	if err != nil {
		return nil, err
	}
	source := "SENTINEL_KEY"
	if given == "" {
		source = file
		given, err = textfile.ReadText(file, textfile.Limit{Bytes: 1 << 10, Setting: "none"}, "")
	}
	switch isMissing := errors.Is(err, fs.ErrNotExist); {
	case isMissing && bound:
		return nil, fmt.Errorf("this data was encrypted with a key, but SENTINEL_KEY is not set and %s is missing\n"+
			"try: setting SENTINEL_KEY as at the first start, or putting the key file back", file)
	case isMissing:
		given, err = makeKeyFile(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: cannot use the key file: %w", file, err)
	}
	key, err := base64.StdEncoding.DecodeString(strings.TrimSpace(given))
	if err != nil || len(key) != vault.KeyBytes {
		return nil, fmt.Errorf("%s: a key is %d bytes in base64, as `openssl rand -base64 %[2]d` prints one", source, vault.KeyBytes)
	}
	keys := vault.New([vault.KeyBytes]byte(key))
	err = data.Write(ctx, func(tx *store.Tx) error { return tx.BindKey(ctx, keys) })
	if errors.Is(err, vault.ErrWrongKey) {
		return nil, fmt.Errorf("%s: this is not the key that the data was encrypted with\ntry: the key of the first start", source)
	}
	return keys, err
}

// makeKeyFile has the whole key on disk before anything is sealed with it.
func makeKeyFile(path string) (string, error) {
	key := make([]byte, vault.KeyBytes)
	_, _ = rand.Read(key) // never fails
	text := base64.StdEncoding.EncodeToString(key) + "\n"
	file, err := os.CreateTemp(filepath.Dir(path), "key-*")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return "", err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return "", err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	_ = folder.Sync() // not every system can
	return text, folder.Close()
}
