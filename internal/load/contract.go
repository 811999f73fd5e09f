package load

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"sentinel/internal/openapi"
	"sentinel/internal/testcase"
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
	return OpenAPIIn(notedFolder{folder.FS(), filepath.Dir(path), options.Opened}, filepath.Base(path), data, options)
}

// notedFolder tells of the files that a document's references lead to.
type notedFolder struct {
	files  fs.FS
	dir    string
	opened func(path string)
}

func (n notedFolder) Stat(name string) (fs.FileInfo, error) { return fs.Stat(n.files, name) }

func (n notedFolder) Open(name string) (fs.File, error) {
	file, err := n.files.Open(name)
	if err == nil && n.opened != nil {
		n.opened(filepath.Join(n.dir, name))
	}
	return file, err
}

// OpenAPIIn reads a document whose references may lead into a folder, or with nil nowhere.
func OpenAPIIn(folder fs.FS, name string, data []byte, options Options) (*openapi.Document, error) {
	return openapi.Parse(name, data, openapi.Options{Folder: folder, Encoding: options.Encoding, Bytes: options.DocumentLimit().Bytes})
}

func (l *loader) parseContract(path string, data []byte) (*openapi.Document, error) {
	if l.disk.Confined == "" {
		return OpenAPI(path, data, l.settings)
	}
	return testcase.Within(l.disk, filepath.Dir(path), func(files fs.FS, dir string) (*openapi.Document, error) {
		folder, err := fs.Sub(files, dir)
		if err != nil {
			return nil, err
		}
		return OpenAPIIn(folder, filepath.Base(path), data, l.settings)
	})
}

// ContractCache keeps self-contained documents for a minute, by their content. The zero value is ready, and nil keeps nothing.
type ContractCache struct{ documents sync.Map }

func (c *ContractCache) parsed(sum string, data []byte, parse func() (*openapi.Document, error)) (*openapi.Document, error) {
	if c == nil {
		return parse()
	}
	if kept, ok := c.documents.Load(sum); ok {
		return kept.(*openapi.Document), nil
	}
	document, err := OpenAPIIn(nil, ContractName, data, Options{})
	if err != nil || len(document.Warnings) > 0 { // it may refer to other files, which its sum does not cover
		return parse()
	}
	c.documents.Store(sum, document)
	time.AfterFunc(time.Minute, func() { c.documents.Delete(sum) })
	return document, nil
}

// contractFor finds the document of the cases in a folder: the nearest one beside or above them, or else the project's.
func (l *loader) contractFor(dir string) *testcase.Contract {
	contract, known := l.contracts[dir]
	if known {
		return contract
	}
	beside := filepath.Join(dir, ContractName)
	switch _, err := l.disk.Stat(beside); {
	case err == nil:
		contract = l.readContract(beside)
	case filepath.Dir(dir) != dir && dir != l.settings.Root && dir != l.disk.Confined:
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
	data, err := l.disk.Read(path, l.documentSize)
	if err == nil {
		contract.SHA256 = fmt.Sprintf("%x", sha256.Sum256(data))
		contract.Document, err = l.settings.Contracts.parsed(contract.SHA256, data, func() (*openapi.Document, error) { return l.parseContract(path, data) })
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
			case c.Contract == nil && l.disk.Confined != "":
				l.report(step.Source, "operation needs an OpenAPI document: import one, and put the case in that contract's folder")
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
