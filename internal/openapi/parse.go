package openapi

import (
	"cmp"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/textfile"
	"sentinel/internal/tree"
)

// Options say how a document is read.
type Options struct {
	Folder   fs.FS  // the document's folder, where references to other files are followed; nil allows none
	Encoding string // of files with no byte-order mark; empty is UTF-8
	Bytes    int64  // the most that the document and the files it refers to may hold together; zero is 100 MB
}

const defaultBytes = 100 << 20

// reader is the state of one Parse.
type reader struct {
	options  Options
	room     int64 // bytes that may still be read
	document *Document
	root     spot
	swagger  bool // version 2.0
	modern   bool // version 3.1 or later
	files    map[string]*file
	indexes  map[*tree.Node]map[string]*tree.Node
	warned   map[warningKey]bool
	links    []pendingLink
	named    map[string]*Operation     // by name and by operationId
	origins  map[*tree.Node]*Operation // by the node that it was read from
	definitions
}

// Parse reads a Swagger 2.0 or OpenAPI 3 document, in JSON or YAML. Its error is a *failure.Failure.
func Parse(name string, data []byte, options Options) (*Document, error) {
	options.Bytes = cmp.Or(options.Bytes, defaultBytes)
	r := &reader{
		options: options, room: options.Bytes, document: &Document{Definitions: map[string]*tree.Node{}},
		files: map[string]*file{}, indexes: map[*tree.Node]map[string]*tree.Node{}, warned: map[warningKey]bool{},
		named: map[string]*Operation{}, origins: map[*tree.Node]*Operation{}, definitions: newDefinitions(),
	}
	main := &file{}
	if problem := r.load(main, data); !problem.IsZero() {
		return nil, failure.New(failure.Data, "openapi_unreadable", "%s cannot be read: %s", "无法读取 %s：%s", name, problem).
			Try("Mend the file, or export the API description again as JSON or YAML.", "请修正该文件，或重新导出 JSON 或 YAML 格式的接口文档。")
	}
	r.root, r.files[name[strings.LastIndexAny(name, `/\`)+1:]] = main.top(), main
	if err := r.version(name); err != nil {
		return nil, err
	}
	info := r.root.get("info")
	r.document.Title, r.document.Version, r.document.BasePath = info.text("title"), info.text("version"), r.basePath()
	r.paths()
	r.resolveLinks()
	r.finishDefinitions()
	if len(r.document.Operations) == 0 {
		return nil, r.nothingIn(name)
	}
	return r.document, nil
}

// load parses one file's bytes, or says why it cannot.
func (r *reader) load(into *file, data []byte) lang.Text {
	if r.room -= int64(len(data)); r.room < 0 {
		return r.tooLarge()
	}
	source, err := textfile.Decode(data, r.options.Encoding)
	if err != nil {
		return lang.Plain(err.Error())
	}
	// No text has more nodes than bytes, so only aliases can reach this limit.
	limits := tree.Limits{Depth: 200, Nodes: 1_000_000 + len(source), Exported: true}
	switch start := strings.TrimSpace(source); {
	case start == "":
		return lang.Textf("it is empty", "文件是空的")
	case start[0] == '<':
		return lang.Textf("it is HTML or XML; save the description that Swagger UI loads (such as /v3/api-docs), not its page",
			"这是 HTML 或 XML；请保存 Swagger UI 加载的接口描述（如 /v3/api-docs），而不是网页本身")
	case start[0] == '[' || start[0] == '/' || start[0] == '{' && strings.IndexAny(strings.TrimSpace(start[1:]), `"}/`) == 0:
		into.root, err = tree.ParseJSONWithin(source, limits)
	default:
		var documents []*tree.Node
		if documents, err = tree.ParseYAML(source, limits); err == nil && len(documents) != 1 {
			return lang.Textf("it holds %d YAML documents, and must hold one", "文件包含 %d 个 YAML 文档，应当只有一个", len(documents))
		} else if err == nil {
			into.root = documents[0]
		}
	}
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		return lang.Plain(first)
	}
	r.dropRepeatedKeys(into.top())
	return lang.Text{}
}

func (r *reader) tooLarge() lang.Text {
	return lang.Textf("it is past the limit of %d bytes for a document", "超过了文档 %d 字节的大小上限", r.options.Bytes)
}

func (r *reader) version(name string) error {
	stated := cmp.Or(r.root.text("openapi"), r.root.text("swagger"))
	major, minor, _ := strings.Cut(strings.TrimPrefix(stated, "v"), ".")
	r.swagger, r.modern = major == "2", major == "3" && minor != "" && minor[0] != '0'
	if major == "2" || major == "3" {
		return nil
	}
	if stated == "" && r.root.get("paths").is(tree.Map) {
		r.swagger = r.root.Get("components") == nil && r.root.Get("servers") == nil
		r.warn(r.root, "the document states no version (openapi or swagger); it was read by its shape", "文档没有写明版本（openapi 或 swagger），已按其结构读取")
		return nil
	}
	return failure.New(failure.Data, "not_openapi", "%s is not Swagger 2.0 or OpenAPI 3: %s", "%s 不是 Swagger 2.0 或 OpenAPI 3 文档：%s",
		name, r.otherFormat(cmp.Or(stated, r.root.text("swaggerVersion")))).
		Try("Export or convert it as OpenAPI 3 or Swagger 2.0.", "请导出或转换为 OpenAPI 3 或 Swagger 2.0。")
}

func (r *reader) otherFormat(version string) lang.Text {
	info := r.root.get("info")
	switch {
	case version != "":
		return lang.Textf("it is Swagger or OpenAPI version %s", "它是 Swagger 或 OpenAPI %s 版", version)
	case info.Get("_postman_id") != nil || strings.Contains(info.text("schema"), "postman"):
		return lang.Textf("it is a Postman collection", "它是 Postman 集合")
	}
	for _, format := range [][2]string{{"asyncapi", "AsyncAPI"}, {"apifoxProject", "Apifox"}, {"__export_format", "Insomnia"}, {"log", "HAR"}} {
		if r.root.Get(format[0]) != nil {
			return lang.Textf("it is in the %s format", "它是 %s 格式", format[1])
		}
	}
	return lang.Textf(`it has no "openapi" or "swagger" key at the top`, `顶层没有 "openapi" 或 "swagger" 键`)
}

func (r *reader) nothingIn(name string) error {
	cause := lang.Textf(`"paths" is missing or empty`, `"paths" 缺失或为空`)
	if r.root.Get("webhooks") != nil {
		cause = lang.Textf("webhooks are calls that the API makes, not ones that it takes", "webhooks 是该 API 发出的调用，而不是它接收的调用")
	}
	for _, warning := range r.document.Warnings {
		if strings.HasPrefix(warning.Pointer, "/paths") {
			cause = lang.Textf("line %d: %s", "第 %d 行：%s", warning.Line, warning.Message)
			break
		}
	}
	return failure.New(failure.Data, "no_operations", "%s describes no operations: %s", "%s 没有描述任何接口：%s", name, cause).
		Try("Export the document again with its paths.", "请重新导出包含 paths 的文档。")
}

var claim = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:openapi|swagger|swaggerVersion)["']?\s*:\s*["']?v?\d`)
})

// Is reports whether a JSON or YAML file, or one with no extension, claims to be OpenAPI or Swagger. It does not parse it.
func Is(name string, data []byte) bool {
	base := strings.ToLower(name[strings.LastIndexAny(name, `/\`)+1:])
	if dot := strings.LastIndexByte(base, '.'); dot >= 0 && base[dot:] != ".json" && base[dot:] != ".yaml" && base[dot:] != ".yml" {
		return false
	}
	// Without its NUL bytes, UTF-16 spells these words as every other encoding does.
	source := strings.ReplaceAll(string(data), "\x00", "")
	for _, word := range []string{"openapi", "swagger"} {
		for _, rest, found := strings.Cut(source, word); found; _, rest, found = strings.Cut(rest, word) {
			if claim().MatchString(word + rest[:min(len(rest), 40)]) {
				return true
			}
		}
	}
	return false
}
