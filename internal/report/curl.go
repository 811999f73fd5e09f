package report

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/record"
)

// curlBodyBytes is the longest body that a curl line spells out.
const curlBodyBytes = 8 << 10

// curlLine repeats a request. Its note says what the reader must supply.
type curlLine struct{ command, note string }

// curlLines has a line for each request that a step which went wrong made, or was looking at.
func (w words) curlLines(run *record.Run, attempt *record.AttemptResult) []curlLine {
	var lines []curlLine
	var last *record.Evidence
	for i := range attempt.Steps {
		step := &attempt.Steps[i]
		if step.Event == nil {
			continue
		}
		sends := step.Type == "API_REQUEST" || step.Type == "PROBE_API"
		if at := slices.IndexFunc(step.Event.Evidence, func(e record.Evidence) bool { return e.Kind == record.ExchangeEvidence }); at >= 0 {
			last = &step.Event.Evidence[at]
		} else if sends && (step.Failure != nil || step.Type == "API_REQUEST") {
			last = nil // nothing was sent
		}
		if last == nil || step.Failure == nil || !sends && !readsResponse(step.Step) {
			continue
		}
		if hops, err := record.ReadEntries[record.Exchange](run, *last); err == nil && len(hops) > 0 {
			lines = append(lines, w.curl(hops, last.Place()))
		}
		last = nil
	}
	return lines
}

func readsResponse(step *record.Step) bool {
	switch step.Type {
	case "ASSERT_STATUS", "ASSERT_HEADER", "ASSERT_BODY", "ASSERT_DURATION", "ASSERT_JSON_PATH", "ASSERT_JSON_SCHEMA", "ASSERT_PAGE_API_CONSISTENCY":
		return true
	case "EXTRACT_VARIABLE":
		args, _ := step.Args.(map[string]any)
		return args["path"] != nil || args["header"] != nil
	}
	return false
}

// curlBody is how a body reaches curl: by options, and what stands before and after the command.
type curlBody struct {
	before, after, note string
	options             []string
}

// curl repeats the first hop, and follows redirects if there were more.
func (w words) curl(hops []record.Exchange, place string) curlLine {
	request := hops[0]
	headers := http.Header(request.RequestHeaders).Clone()
	body := w.curlBody(request, place)
	command := []string{"curl", "-i"}
	switch hasBody := body.options != nil; {
	case request.Method == http.MethodHead && !hasBody:
		command = []string{"curl", "--head"}
	case request.Method == http.MethodGet && !hasBody, request.Method == http.MethodPost && hasBody:
	default:
		command = append(command, "-X", request.Method)
	}
	if strings.ContainsAny(request.URL, "[]{}") {
		command = append(command, "--globoff")
	}
	if strings.Contains(request.URL, "/.") {
		command = append(command, "--path-as-is")
	}
	if len(hops) > 1 {
		command = append(command, "-L", "--cookie", "")
	}
	if strings.HasPrefix(request.URL, "-") {
		command = append(command, "--url")
	}
	command = append(command, request.URL)
	if len(body.options) > 0 && strings.HasPrefix(body.options[0], "--form") {
		headers.Del("Content-Type") // curl makes a boundary of its own
	} else if body.options != nil && headers.Get("Content-Type") == "" {
		command = append(command, "-H", "Content-Type:")
	}
	command = slices.Concat(command, curlHeaders(headers), body.options)
	return curlLine{body.before + shellLine(command) + body.after, body.note}
}

// curlHeaders leaves out what curl says by itself.
func curlHeaders(headers http.Header) (options []string) {
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		for _, value := range headers[name] {
			switch line := name + ": " + value; {
			case line == "Accept: */*", name == "Content-Length", strings.HasPrefix(strings.ToLower(line), "user-agent: sentinel"):
			case line == "Accept-Encoding: gzip":
				options = append(options, "--compressed")
			case strings.TrimSpace(value) == "":
				options = append(options, "-H", name+";")
			default:
				options = append(options, "-H", strings.TrimLeft(line, "@"))
			}
		}
	}
	return options
}

func (w words) curlBody(request record.Exchange, place string) curlBody {
	text, fromInput := request.RequestBody, []string{"--data-binary", "@-"}
	if options, files := formOptions(request); len(files) > 0 {
		return curlBody{options: options, note: w.f("run it in the folder that holds %s", "请在 %s 所在的文件夹中运行", w.list(files...))}
	}
	switch {
	case request.RequestCut:
		return curlBody{options: fromInput, after: " < request-body", note: w.t(
			"the body was too long or too binary to record: put it in the file request-body", "请求体过长或不是文本，未能完整记录：请把它存入文件 request-body")}
	case len(text) > curlBodyBytes:
		return curlBody{options: fromInput, after: " < request-body", note: w.f(
			"the body is long: save the request_body of %s as the file request-body", "请求体较长：请把 %s 中的 request_body 存为文件 request-body", place)}
	case strings.ContainsFunc(text, needsEscape):
		return curlBody{options: fromInput, before: "printf " + ShellWord(printfFormat(text)) + " | "}
	case text != "":
		return curlBody{options: []string{"--data-raw", text}}
	}
	return curlBody{}
}

func needsEscape(char rune) bool { return char < ' ' || guard.Acts(char) }

// printfFormat spells any text on one line, in a way that every POSIX shell reads.
func printfFormat(text string) string {
	var out strings.Builder
	for i, char := range text {
		switch at := strings.IndexRune("\n\r\t\\%", char); {
		case at >= 0:
			out.WriteString([]string{`\n`, `\r`, `\t`, `\\`, "%%"}[at])
		case needsEscape(char), i == 0 && char == '-':
			for _, b := range []byte(string(char)) {
				fmt.Fprintf(&out, `\%03o`, b)
			}
		default:
			out.WriteRune(char)
		}
	}
	return out.String()
}

// formOptions spells a multipart body part by part. Files are named, since the record does not keep a binary one.
func formOptions(request record.Exchange) (options, files []string) {
	_, parameters, _ := mime.ParseMediaType(http.Header(request.RequestHeaders).Get("Content-Type"))
	if parameters["boundary"] == "" {
		return nil, nil
	}
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for reader := multipart.NewReader(strings.NewReader(request.RequestBody), parameters["boundary"]); ; {
		part, err := reader.NextRawPart()
		if errors.Is(err, io.EOF) && !request.RequestCut {
			return options, files
		} else if err != nil || strings.Contains(part.FormName(), "=") {
			return nil, nil
		}
		if file := part.FileName(); file != "" {
			kind, _, _ := mime.ParseMediaType(part.Header.Get("Content-Type"))
			options = append(options, "--form", part.FormName()+`=@"./`+quote.Replace(file)+`"`+strings.TrimSuffix(";type="+kind, ";type="))
			files = append(files, file)
			continue
		}
		value, err := io.ReadAll(part)
		if err != nil || len(value) > curlBodyBytes {
			return nil, nil
		}
		options = append(options, "--form-string", part.FormName()+"="+string(value))
	}
}
