// Command generate writes the step reference and the JSON Schema into the folder that it is given.
package main

import (
	"log"
	"os"
	"path/filepath"

	"sentinel/internal/testcase"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate DOCS_FOLDER")
	}
	for name, content := range map[string][]byte{"steps.md": testcase.Reference(), "case.schema.json": testcase.Schema()} {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
