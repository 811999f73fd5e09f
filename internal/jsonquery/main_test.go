package jsonquery

import (
	"flag"
	"log"
	"testing"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "20270102"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
