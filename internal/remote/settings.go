package remote

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"sentinel/internal/datastore"
	"sentinel/internal/dispatch"
	"sentinel/internal/settings"
	"sentinel/internal/template"
	"sentinel/internal/testcase"
	"sentinel/internal/tree"
)

// Target is the addresses of a run.
func Target(resolved *settings.Resolved) dispatch.RunTarget {
	recorded := resolved.Recorded()
	target := dispatch.RunTarget{WebURL: recorded.WebURL, AllowOrigins: recorded.AllowedOrigins, Proxy: resolved.Engine.Environment.Proxy}
	if !resolved.Engine.APIURLIsDefault {
		target.APIURL = recorded.APIURL
	}
	return target
}

// Options is where a run's settings differ from those that the server would use by itself.
func Options(resolved, servers *settings.Resolved) dispatch.RunOptions {
	own, base := resolved.Engine, servers.Engine
	duration := func(own, base time.Duration) string { return unless(own.String(), base.String()) }
	size := func(v testcase.Viewport) string { return fmt.Sprintf("%dx%d", v.Width, v.Height) }
	return dispatch.RunOptions{
		Vars: added(own.Vars, base.Vars), Headers: added(resolved.Recorded().Headers, servers.Recorded().Headers),
		AllowWrites: own.AllowWrites && !own.Protected, // the server may not know what sentinel.yaml protects
		Workers:     own.Workers, Parallel: own.Parallel, Retries: own.Retries, Seed: strconv.FormatUint(own.Seed, 10),
		Build: resolved.Build, Lang: string(resolved.Language), Encoding: own.Encoding,
		Viewport: unless(size(own.Environment.Viewport), size(base.Environment.Viewport)),
		Locale:   unless(own.Environment.Locale, base.Environment.Locale),
		Timezone: unless(own.Environment.Timezone, base.Environment.Timezone),

		Timeout: duration(own.Timeout, base.Timeout), Quiet: duration(own.Quiet, base.Quiet), LoadTimeout: duration(own.LoadTimeout, base.LoadTimeout),
		CleanupTimeout: duration(own.CleanupTimeout, base.CleanupTimeout), HumanTimeout: duration(own.HumanTimeout, base.HumanTimeout),
		SecondLook: duration(own.SecondLook, base.SecondLook),
	}
}

func unless(own, base string) string {
	if own == base {
		return ""
	}
	return own
}

func added(own, base map[string]string) map[string]string {
	different := map[string]string{}
	for name, value := range own {
		if known, found := base[name]; !found || known != value {
			different[name] = value
		}
	}
	return different
}

// Secrets is those of this machine that the cases or the headers name.
func Secrets(cases []*testcase.Case, headers map[string]string, lookup func(name string) (string, bool)) map[string]string {
	secrets := map[string]string{}
	for _, name := range named(cases, headers, (*testcase.Case).Secrets, template.Secrets) {
		if value, found := lookup(name); found {
			secrets[name] = value
		}
	}
	return secrets
}

// TestData is the values of the local store that the cases or the headers name, as JSON.
func TestData(cases []*testcase.Case, headers map[string]string, resolved *settings.Resolved) (map[string]string, error) {
	entries, err := resolved.Store.Read()
	values, data := datastore.ValuesAt(entries, resolved.Place(), time.Now()), map[string]string{}
	for _, name := range named(cases, headers, (*testcase.Case).StoredNames, template.StoredNames) {
		if entry, found := values[datastore.Key(name)]; found {
			data[name] = string(entry.Value)
		}
	}
	return data, err
}

func named(cases []*testcase.Case, headers map[string]string, inCase func(*testcase.Case) []string, inText func(*tree.Node) []string) []string {
	var names []string
	for _, c := range cases {
		if c.Skip == "" {
			names = append(names, inCase(c)...)
		}
	}
	for _, value := range headers {
		names = append(names, inText(tree.NewString(value))...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
