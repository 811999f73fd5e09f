package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	schemathesisVersion = "4.32.5"
	giteaVersion        = "1.25"
)

// installSchemathesis returns the executable, from a Python environment of its own.
func installSchemathesis(ctx context.Context, cache string) (string, error) {
	home := filepath.Join(cache, "schemathesis-"+schemathesisVersion)
	return install(ctx, filepath.Join(home, "bin", "schemathesis"),
		[]string{"python3", "-m", "venv", home},
		[]string{filepath.Join(home, "bin", "pip"), "install", "--disable-pip-version-check", "schemathesis==" + schemathesisVersion})
}

// installGitea prefers one on PATH.
func installGitea(ctx context.Context, cache string) (string, error) {
	if path, err := exec.LookPath("gitea"); err == nil {
		return path, nil
	}
	home := filepath.Join(cache, "gitea-"+giteaVersion)
	path, err := install(ctx, filepath.Join(home, "bin", "gitea"),
		[]string{"micromamba", "create", "--yes", "--prefix", home, "--channel", "conda-forge", "gitea=" + giteaVersion})
	if err != nil {
		return "", fmt.Errorf("put gitea, or micromamba to install it with, on PATH: %w", err)
	}
	return path, nil
}

func install(ctx context.Context, executable string, steps ...[]string) (string, error) {
	if _, err := os.Stat(executable); err == nil {
		return executable, nil
	}
	log.Print("installing ", executable)
	for _, words := range steps {
		if _, err := printed(newCommand(ctx, "", words...)); err != nil {
			return "", err
		}
	}
	return executable, nil
}
