// Command describe prints the API's OpenAPI document, from which the console's types are made.
package main

import (
	"encoding/json"
	"log"
	"os"

	"sentinel/internal/server"
)

func main() {
	if err := json.NewEncoder(os.Stdout).Encode(server.New(server.Parts{}).Description()); err != nil {
		log.Fatal(err)
	}
}
