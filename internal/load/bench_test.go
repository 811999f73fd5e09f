package load

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkThousandCases(b *testing.B) {
	const smallCase = "name: check %[1]d\nsteps:\n  - API_REQUEST: /items/%[1]d\n  - ASSERT_STATUS: 200\n  - ASSERT_JSON_PATH: {path: $.id, equals: %[1]d}\n"
	for _, perFile := range []int{1, 50, 1000} {
		files := map[string]string{}
		for first := 0; first < 1000; first += perFile {
			documents := make([]string, perFile)
			for i := range documents {
				documents[i] = fmt.Sprintf(smallCase, first+i)
			}
			files[fmt.Sprintf("%d.case.yaml", first)] = strings.Join(documents, "---\n")
		}
		b.Run(fmt.Sprintf("%d a file", perFile), func(b *testing.B) {
			inFolder(b, files)
			b.ReportAllocs()
			for b.Loop() {
				if cases, err := Cases([]string{"."}, Options{}); err != nil || len(cases) != 1000 {
					b.Fatalf("%d cases, %v", len(cases), err)
				}
			}
		})
	}
}
