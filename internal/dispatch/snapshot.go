package dispatch

import (
	"context"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/record"
	"sentinel/internal/settings"
	"sentinel/internal/store"
	"sentinel/internal/tree"
	"sentinel/internal/vault"
)

// mostWorkers keeps one run from taking the whole machine.
const mostWorkers = 16

// snapshot is all that a run takes from its request and its environment, as they were when it was queued.
type snapshot struct {
	Format int `json:"format"`
	// Environment has no name if it stands for a target of the run's own.
	Environment store.EnvironmentSettings `json:"environment"`
	Stored      map[string]string         `json:"stored_secrets"`
	Options     RunOptions                `json:"options"`
	OpenAPI     string                    `json:"openapi"`
	FlowFolders []string                  `json:"flow_folders"`
	CAFiles     []string                  `json:"ca_files"`
	Unsent      record.Scope              `json:"unsent,omitzero"`
}

func (d *Dispatcher) freeze(ctx context.Context, request Request) (*snapshot, error) {
	frozen := &snapshot{Format: 1, Options: request.Options, OpenAPI: request.OpenAPI, FlowFolders: request.FlowFolders, CAFiles: request.CAFiles}
	frozen.Unsent = request.Unsent
	if err := request.check(); err != nil {
		return nil, err
	}
	target := request.Target
	if request.EnvironmentID == 0 {
		frozen.Environment = store.EnvironmentSettings{WebURL: target.WebURL, APIURL: target.APIURL, AllowOrigins: target.AllowOrigins, Proxy: target.Proxy}
		protected, err := d.store.ProtectedEnvironments(ctx)
		frozen.Environment.Protected = slices.ContainsFunc(protected, func(environment store.Environment) bool {
			return sharesOrigin(frozen.Environment, environment.EnvironmentSettings)
		})
		return frozen, err
	}
	// In one transaction, or a secret that was just set for new origins might go to the old ones.
	return frozen, d.store.Write(ctx, func(tx *store.Tx) error {
		environment, err := tx.Environment(ctx, request.By.ProjectID, request.EnvironmentID)
		if err == nil {
			frozen.Environment = environment.EnvironmentSettings
			frozen.Stored, err = tx.Secrets(ctx, environment.ID, d.options.Vault)
		}
		return err
	})
}

func (r Request) check() error {
	target := r.Target
	routed := target.WebURL+target.APIURL+target.Proxy != "" || len(target.AllowOrigins)+len(r.CAFiles) > 0
	if r.EnvironmentID != 0 && (routed || slices.ContainsFunc(slices.Collect(maps.Keys(r.Options.Headers)), mayBeHost)) {
		return failure.New(failure.Policy, "environment-and-target", "a run in an environment cannot have its own URLs, origins, proxy, ca or Host header",
			"在环境中运行时，不能另行指定地址、允许的源、代理、证书或 Host 请求头").Try("leave them out, or leave out the environment", "请去掉这些设置，或者不指定环境")
	}
	for _, path := range r.CAFiles {
		if !filepath.IsLocal(path) || !slices.ContainsFunc(r.Bundle.Files, func(file store.BundleFile) bool { return file.Path == path }) {
			return failure.New(failure.Data, "ca", "the certificate %q is not among the run's files", "证书 %q 不在本次运行的文件中", path)
		}
	}
	for name, value := range r.Options.Data {
		if !json.Valid([]byte(value)) {
			return failure.New(failure.Data, "data", "the test data %q is not JSON", "测试数据 %q 不是 JSON", name)
		}
	}
	return nil
}

func sharesOrigin(a, b store.EnvironmentSettings) bool {
	own := originsOf(a)
	return slices.ContainsFunc(originsOf(b), func(origin string) bool { return slices.Contains(own, origin) })
}

// originsOf leaves out what is no URL, which the settings refuse.
func originsOf(environment store.EnvironmentSettings) (origins []string) {
	for _, address := range append([]string{environment.WebURL, environment.APIURL}, environment.AllowOrigins...) {
		if parsed, err := guard.ParseURL(address); err == nil {
			origins = append(origins, guard.Origin(parsed))
		}
	}
	return origins
}

func (s *snapshot) seal(with *vault.Vault, run store.Run) ([]byte, error) {
	plain, err := json.Marshal(s)
	return with.Seal("run/"+run.Key, plain), err
}

func unseal(with *vault.Vault, run store.Run, sealed []byte) (*snapshot, error) {
	plain, err := with.Open("run/"+run.Key, sealed)
	if err != nil {
		return nil, failure.New(failure.Data, "wrong-key", "the run was queued under another encryption key", "该运行排队时使用的是另一个加密密钥").
			Try("start it again", "请重新发起运行")
	}
	frozen := &snapshot{}
	return frozen, json.Unmarshal(plain, frozen)
}

// secret prefers the run's own to the environment's.
func (s *snapshot) secret(name string) (value string, found bool) {
	if value = s.Options.Secrets[name]; value == "" {
		value = s.Stored[name]
	}
	return value, value != ""
}

func (s *snapshot) resolve() (*settings.Resolved, error) {
	resolved, err := settings.FromMap(store.Environment{EnvironmentSettings: s.Environment}.Settings(), s.Options.settings())
	if err == nil && s.Environment.Name != "" {
		resolved.InEnvironment(s.Environment.Name)
	}
	return resolved, err
}

// settings spells the options with the keys of sentinel.yaml.
func (o RunOptions) settings() *tree.Node {
	node := tree.NewMap().Set("allow_writes", tree.NewBool(o.AllowWrites)).Set("parallel", tree.NewBool(o.Parallel))
	for key, text := range map[string]string{
		"workers": strconv.Itoa(min(o.Workers, mostWorkers)), "retries": strconv.Itoa(o.Retries),
	} {
		if text != "0" {
			node.Set(key, tree.NewNumber(text))
		}
	}
	for key, text := range map[string]string{
		"build": o.Build, "seed": o.Seed, "lang": o.Lang, "encoding": o.Encoding, "viewport": o.Viewport, "locale": o.Locale, "timezone": o.Timezone,
		"timeout": o.Timeout, "quiet": o.Quiet, "load_timeout": o.LoadTimeout, "cleanup_timeout": o.CleanupTimeout, "human_timeout": o.HumanTimeout,
		"second_look": o.SecondLook,
	} {
		if text = strings.TrimSpace(text); text != "" {
			node.Set(key, tree.NewString(text))
		}
	}
	for key, values := range map[string]map[string]string{"vars": o.Vars, "headers": o.Headers} {
		members := tree.NewMap()
		for _, name := range slices.Sorted(maps.Keys(values)) {
			members.Members = append(members.Members, tree.Member{Key: name, Value: tree.NewString(values[name])})
		}
		if len(values) > 0 {
			node.Set(key, members)
		}
	}
	return node
}
