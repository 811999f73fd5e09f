package main

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"mime"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"
	"time"
)

type row = map[string]any

// site serves an application. Its routes are templates between <% and %>, which read and write tables in memory.
type site struct {
	http.ServeMux
	seed    []map[string][]row
	private bool // each visitor has tables of their own, so that no case can disturb another

	mu        sync.Mutex
	databases map[string]map[string][]row
	counts    map[string]int
	answer    *answer // the one being made
}

type answer struct {
	tables map[string][]row
	header http.Header
	status int
	delay  time.Duration
}

func newSite(app *application, in inducement) (*site, error) {
	routes, err := app.build(in.Edit)
	if err != nil {
		return nil, err
	}
	s := &site{seed: []map[string][]row{app.Data, in.Leftover}, private: in.Cause == ""}
	s.databases, s.counts = map[string]map[string][]row{}, map[string]int{}
	all := template.New("").Delims("<%", "%>").Funcs(s.tableFunctions()).Funcs(s.answerFunctions())
	for pattern, source := range routes {
		page, err := all.New(pattern).Parse(source)
		if err != nil {
			return nil, err
		}
		if strings.Contains(pattern, " ") {
			s.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.serve(page, w, r) })
		}
	}
	return s, nil
}

func (s *site) serve(page *template.Template, w http.ResponseWriter, r *http.Request) {
	input, a := inputOf(r), &answer{header: w.Header(), status: http.StatusOK}
	var out strings.Builder
	s.mu.Lock()
	a.tables, s.answer = s.tablesOf(w, r), a
	err := page.Execute(&out, input)
	s.mu.Unlock()
	body := strings.TrimSpace(out.String())
	if err != nil { // the product has crashed, as frameworks show it
		a.status, body = http.StatusInternalServerError, "Internal Server Error"
	}
	kind := mime.TypeByExtension(path.Ext(r.URL.Path))
	if json.Valid([]byte(body)) {
		kind = "application/json"
	}
	w.Header().Set("Content-Type", cmp.Or(kind, "text/html; charset=utf-8"))
	select {
	case <-time.After(a.delay):
		w.WriteHeader(a.status)
		_, _ = io.WriteString(w, body)
	case <-r.Context().Done():
	}
}

// inputOf gathers a request's JSON body, form, query, cookies and {id}.
func inputOf(r *http.Request) row {
	input := row{}
	if strings.Contains(r.Header.Get("Content-Type"), "json") {
		_ = json.NewDecoder(r.Body).Decode(&input) // the routes refuse what lacks their fields
	}
	_ = r.ParseForm()
	for name := range r.Form {
		input[name] = r.Form.Get(name)
	}
	for _, cookie := range r.Cookies() {
		input["cookie_"+cookie.Name] = cookie.Value
	}
	if id := r.PathValue("id"); id != "" {
		input["id"] = id
	}
	return input
}

func (s *site) tablesOf(w http.ResponseWriter, r *http.Request) map[string][]row {
	visitor := ""
	if cookie, err := r.Cookie("visitor"); err == nil {
		visitor = cookie.Value
	} else if s.private {
		visitor = rand.Text()
		http.SetCookie(w, &http.Cookie{Name: "visitor", Value: visitor, Path: "/"})
	}
	if s.databases[visitor] == nil {
		tables := map[string][]row{}
		for _, seed := range s.seed {
			for name, rows := range seed {
				for _, r := range rows {
					tables[name] = append(tables[name], maps.Clone(r))
				}
			}
		}
		s.databases[visitor] = tables
	}
	return s.databases[visitor]
}

// tableFunctions take fields as pairs of a name and a value.
func (s *site) tableFunctions() template.FuncMap {
	all := func(table string, fields ...any) []row {
		return slices.DeleteFunc(append([]row{}, s.answer.tables[table]...), func(r row) bool { return !hasFields(r, fields) })
	}
	return template.FuncMap{
		"all": all,
		"one": func(table string, fields ...any) row { return append(all(table, fields...), nil)[0] },
		"set": setFields,
		"add": func(table string, fields ...any) row {
			s.counts["id"]++
			added := setFields(row{"id": 700 + s.counts["id"]}, fields...)
			s.answer.tables[table] = append(s.answer.tables[table], added)
			return added
		},
		"drop": func(table string, fields ...any) string {
			s.answer.tables[table] = slices.DeleteFunc(s.answer.tables[table], func(r row) bool { return hasFields(r, fields) })
			return ""
		},
		"reversed": func(rows []row) []row { slices.Reverse(rows); return rows },
	}
}

func (s *site) answerFunctions() template.FuncMap {
	return template.FuncMap{
		"status": func(code int) string { s.answer.status = code; return "" },
		"header": func(name, value string) string { s.answer.header.Add(name, value); return "" },
		"redirect": func(to string) string {
			s.answer.status = http.StatusSeeOther
			s.answer.header.Set("Location", to)
			return ""
		},
		"delay": func(ms int) string { s.answer.delay = time.Duration(ms) * time.Millisecond; return "" },
		// once stands in for chance: it holds the first time that a run asks.
		"once":   func() bool { s.counts["once"]++; return s.counts["once"] == 1 },
		"now":    func() int64 { return time.Now().UnixMilli() },
		"since":  func(ms int64) int64 { return time.Now().UnixMilli() - ms },
		"random": func() string { return strings.ToLower(rand.Text()[:6]) },
		"json":   literal,
		"has":    func(whole, part any) bool { return strings.Contains(fmt.Sprint(whole), fmt.Sprint(part)) },
		"num":    numberOf,
		"plus":   func(a, b any) float64 { return numberOf(a) + numberOf(b) },
		"times":  func(a, b any) float64 { return numberOf(a) * numberOf(b) },
		"mute":   func(any) string { return "" },
	}
}

func hasFields(r row, fields []any) bool {
	for pair := range slices.Chunk(fields, 2) {
		if fmt.Sprint(r[fmt.Sprint(pair[0])]) != fmt.Sprint(pair[1]) {
			return false
		}
	}
	return true
}

func setFields(r row, fields ...any) row {
	for pair := range slices.Chunk(fields, 2) {
		r[fmt.Sprint(pair[0])] = pair[1]
	}
	return r
}

func numberOf(value any) float64 {
	number, _ := strconv.ParseFloat(fmt.Sprint(value), 64) // what is no number counts as 0
	return number
}
