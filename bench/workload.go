package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

//go:embed playwright.config.ts.txt
var playwrightConfig string

// workload is a suite that both tools run.
type workload struct {
	name    string
	fixture string // what its Playwright tests ask for
	defect  string // switched on in the control round; it must fail some cases
	files   []file
}

type file struct {
	name  string
	cases []testCase
}

type testCase struct {
	name  string
	steps []step
}

func workloads() []workload { return []workload{uiWorkload(), coldWorkload(), apiWorkload()} }

func (w workload) size() (cases, steps int) {
	for _, f := range w.files {
		cases += len(f.cases)
		for _, c := range f.cases {
			steps += len(c.steps)
		}
	}
	return cases, steps
}

// write puts Sentinel's files in dir/cases, and Playwright's in dir/specs with their configuration in dir.
func (w workload) write(dir string) error {
	contents := map[string]string{"playwright.config.ts": playwrightConfig}
	for _, f := range w.files {
		contents[filepath.Join("cases", f.name+".case.yaml")] = f.asCases()
		contents[filepath.Join("specs", f.name+".spec.ts")] = f.asSpec(w.fixture)
	}
	for name, content := range contents {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (f file) asCases() string {
	var out strings.Builder
	for _, c := range f.cases {
		fmt.Fprintf(&out, "---\nname: %s\nsteps:\n", literal(c.name))
		for _, s := range c.steps {
			fmt.Fprintf(&out, "  - %s\n", s.sentinel)
		}
	}
	return out.String()
}

func (f file) asSpec(fixture string) string {
	var out strings.Builder
	out.WriteString("import { expect, test } from \"@playwright/test\";\n")
	for _, c := range f.cases {
		fmt.Fprintf(&out, "\ntest(%s, async ({ %s }) => {\n", literal(c.name), fixture)
		for _, s := range c.steps {
			fmt.Fprintf(&out, "  %s\n", s.playwright)
		}
		out.WriteString("});\n")
	}
	return out.String()
}
