package store

import "fmt"

// revisionOf is the SQL for a checksum of the IDs and versions in a list.
// Each row is scrambled, since in a plain sum one row that leaves and another that joins cancel out.
func revisionOf(table string) string {
	row := fmt.Sprintf("(%[1]s.id * 1664525123 + %[1]s.version * 1103515245)", table)
	return "CAST(COALESCE(SUM(1 + (" + row + " % 1000003) * (" + row + " % 999983) % 2147483647), 0) AS BIGINT)"
}
