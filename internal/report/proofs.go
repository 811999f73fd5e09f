package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"sentinel/internal/quality"
)

const proofFile = "proof.json"

// ReadProofs gathers those that lie in the runs' folders, and then those of the named folders or files.
func ReadProofs(runs []quality.Recorded, named []string) (proofs []quality.Proof, err error) {
	for _, run := range runs {
		own, err := readProofFile(filepath.Join(run.Dir, proofFile))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		proofs = append(proofs, own...)
	}
	for _, path := range named {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path = filepath.Join(path, proofFile)
		}
		given, err := readProofFile(path)
		if err != nil {
			return nil, fmt.Errorf("--proof: %w", err)
		}
		proofs = append(proofs, given...)
	}
	return proofs, nil
}

func readProofFile(path string) ([]quality.Proof, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var file quality.Proofs
	err = json.Unmarshal(data, &file)
	unsound := func(p quality.Proof) bool {
		return p.Fingerprint == "" || !slices.Contains([]quality.Verdict{quality.Proven, quality.Weak, quality.NotPassing}, p.Verdict)
	}
	if file.Format > quality.ProofFormat {
		return nil, fmt.Errorf("%s has format %d; this Sentinel reads up to format %d: upgrade it", path, file.Format, quality.ProofFormat)
	} else if err != nil || file.Format < 1 || slices.ContainsFunc(file.Cases, unsound) {
		return nil, fmt.Errorf("%s was not written by `sentinel prove`, or is damaged", path)
	}
	return file.Cases, nil
}
