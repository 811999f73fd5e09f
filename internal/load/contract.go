package load

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sentinel/internal/openapi"
	"sentinel/internal/testcase"
	"sentinel/internal/textfile"
	"sentinel/internal/tree"
)

// ContractName is that of the OpenAPI document which generated cases have beside them.
const ContractName = "contract.openapi.json"

// OpenAPI reads a document from a file's bytes. Its references may lead only into the file's own folder.
func OpenAPI(path string, data []byte, options Options) (*openapi.Document, error) {
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return openapi.Parse(filepath.Base(path), data, openapi.Options{Folder: folder.FS(), Encoding: options.Encoding, Bytes: options.DocumentLimit().Bytes})
}

// contractFor finds the document of the cases in a folder: the nearest one beside or above them, or else the project's.
func (l *loader) contractFor(dir string) *testcase.Contract {
	contract, known := l.contracts[dir]
	if known {
		return contract
	}
	beside := filepath.Join(dir, ContractName)
	switch _, err := os.Stat(beside); {
	case err == nil:
		contract = l.readContract(beside)
	case filepath.Dir(dir) != dir && dir != l.settings.Root:
		contract = l.contractFor(filepath.Dir(dir))
	case l.settings.OpenAPI != "":
		contract = l.readContract(l.absolute(l.settings.OpenAPI))
	}
	l.contracts[dir] = contract
	return contract
}

// readContract reports a document that cannot be read once, and returns it without operations.
func (l *loader) readContract(path string) *testcase.Contract {
	if contract := l.contracts[path]; contract != nil {
		return contract
	}
	contract := &testcase.Contract{File: l.shown(path)}
	l.contracts[path] = contract
	data, err := textfile.Read(path, l.data.Size)
	if err == nil {
		contract.Document, err = OpenAPI(path, data, l.settings)
		contract.SHA256 = fmt.Sprintf("%x", sha256.Sum256(data))
	}
	if err != nil {
		l.problems = append(l.problems, unreadable(contract.File, err))
	}
	return contract
}

// checkOperations makes sure that the case's document has the operations that its steps name.
func (l *loader) checkOperations(c *testcase.Case) {
	for step := range testcase.Reached(c.AllSteps()) {
		for _, step := range append(slices.Clip(step.Until), step) {
			named := step.Args.Get("operation")
			switch {
			case named == nil || l.checkedSteps[checkedStep{step.Args, c.Contract}]:
			case c.Contract == nil:
				l.report(step.Source, "operation needs the project's OpenAPI document: name it with --openapi, or as openapi in sentinel.yaml")
			case c.Contract.Document != nil && !strings.Contains(named.Text, "{{") && c.Contract.Find(named.Text) == nil:
				l.report(step.Source, unknownOperation(named.Text, c.Contract))
			}
			if named != nil {
				l.checkedSteps[checkedStep{step.Args, c.Contract}] = true
			}
		}
	}
}

// checkedStep keeps a fault in a flow from being reported for each case that uses it.
type checkedStep struct {
	args     *tree.Node
	contract *testcase.Contract
}

func unknownOperation(name string, contract *testcase.Contract) string {
	var names []string
	for _, operation := range contract.Operations {
		names = append(names, operation.Name(), operation.ID)
	}
	message := fmt.Sprintf("%s has no operation %q; ", contract.File, name)
	if nearest := tree.Nearest(name, names); nearest != "" {
		return message + fmt.Sprintf("did you mean %q?", nearest)
	}
	return message + "write a method and a path, such as " + names[0] + ", or an operationId"
}
