package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// timeGenerate measures `sentinel generate` alone, on a real document and on two sizes of a made-up one.
func timeGenerate(ctx context.Context, o options, root string) (string, error) {
	executable, err := installGitea(ctx, o.cache)
	if err != nil {
		return "", err
	}
	var giteaDocument []byte
	if err := withGitea(ctx, executable, "", func(g *gitea) error { giteaDocument = g.document; return nil }); err != nil {
		return "", err
	}
	var out strings.Builder
	out.WriteString("| document | size | operations | cases | generate, median (range) | peak memory, median (range) |\n| --- | --- | --- | --- | --- | --- |\n")
	for i, document := range []struct {
		name    string
		content []byte
	}{{"Gitea", giteaDocument}, {"synthetic", syntheticDocument(2e6)}, {"synthetic", syntheticDocument(20e6)}} {
		dir := filepath.Join(root, "generate", strconv.Itoa(i+1))
		f, err := generateRounds(ctx, o, document.content, dir)
		if err != nil {
			return "", err
		}
		operations, cases, err := countGenerated(filepath.Join(dir, "cases", "generated.json"))
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&out, "| %s | %.1f MB | %d | %d | %s | %s |\n",
			document.name, float64(len(document.content))/1e6, operations, cases, f.seconds.summary(2, "s"), f.megabytes.summary(0, "MB"))
	}
	return out.String(), nil
}

func generateRounds(ctx context.Context, o options, document []byte, dir string) (f figures, err error) {
	if err := errors.Join(os.MkdirAll(dir, 0o750), os.WriteFile(filepath.Join(dir, documentName), document, 0o600)); err != nil {
		return f, err
	}
	for round := range o.rounds + o.memoryRounds {
		if err := os.RemoveAll(filepath.Join(dir, "cases")); err != nil {
			return f, err
		}
		sampleMemory := round >= o.rounds
		result, err := measureOrFail(newCommand(ctx, dir, generateWords(o.sentinel)...), sampleMemory, 0)
		if err != nil {
			return f, err
		}
		log.Printf("generate, %d bytes: %s", len(document), f.add(result, sampleMemory))
	}
	return f, nil
}

func countGenerated(path string) (operations, cases int, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return 0, 0, err
	}
	var listing struct{ Operations []struct{ Cases []string } }
	err = json.Unmarshal(content, &listing)
	for _, operation := range listing.Operations {
		cases += len(operation.Cases)
	}
	return len(listing.Operations), cases, err
}
