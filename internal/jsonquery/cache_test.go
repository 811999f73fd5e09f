package jsonquery

import (
	"strconv"
	"testing"
)

func TestTheCacheIsBoundedAndKeepsTheLatest(t *testing.T) {
	var numbers cache[int]
	for i := range 50_000 {
		numbers.put(strconv.Itoa(i), i)
		if kept, _ := numbers.get(strconv.Itoa(i)); kept != i || len(numbers.entries) > cacheBytes/entryBytes+1 {
			t.Fatalf("entry %d reads %d, among %d entries", i, kept, len(numbers.entries))
		}
	}
}
