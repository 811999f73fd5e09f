package template

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/tree"
)

// Sources are where one instance's templates get their values.
type Sources struct {
	Row       map[string]string
	Overrides map[string]string                    // --var
	Stored    func(name string) (*tree.Node, bool) // {{var:NAME}}
	Vars      *tree.Node                           // a map, or nil
	Secret    func(name string) (string, bool)
	// Derived is told each value that is made from a secret, so that it can be masked.
	Derived func(value string)
	// Seed decides the mock values: instances that must not share them need seeds of their own.
	Seed uint64
	Now  func() time.Time
}

// Scope resolves names for one instance, or for one flow within it. It is not safe for concurrent use.
type Scope struct {
	*instance
	parent *Scope
	with   map[string]any
	vars   *tree.Node
	slots  map[string]*slot // vars by name, made at first use
}

// instance is what the scopes of one instance share.
type instance struct {
	sources   Sources
	extracted map[string]any
	random    *rand.Rand
	secrets   []string // the secret values handed out so far
	expanding []string // the vars that are being expanded, outermost first
}

// slot is one of vars: as written, and expanded once it has been used.
type slot struct {
	written, value *tree.Node
	expanding      bool
}

// NewScope starts an instance's scope.
func NewScope(sources Sources) *Scope {
	if sources.Now == nil {
		sources.Now = time.Now
	}
	return &Scope{instance: &instance{sources: sources, extracted: map[string]any{}}, vars: sources.Vars}
}

// Flow returns the scope of a flow: with beats every other source, and the flow's own vars are only defaults.
func (s *Scope) Flow(vars *tree.Node, with map[string]any) *Scope {
	return &Scope{instance: s.instance, parent: s, vars: vars, with: with}
}

// Set keeps an extracted JSON value, for every scope of the instance.
func (s *Scope) Set(name string, value any) { s.extracted[name] = value }

// IsSet reports whether a step has Set that name.
func (s *Scope) IsSet(name string) bool {
	_, found := s.extracted[name]
	return found
}

// lookup returns nil for a name that is defined nowhere.
func (s *Scope) lookup(name string) (*tree.Node, error) {
	if value, ok := s.with[name]; ok {
		return tree.FromValue(value), nil
	}
	if s.parent != nil {
		if value, err := s.parent.lookup(name); value != nil || err != nil {
			return value, err
		}
		return s.variable(name)
	}
	if value, ok := s.extracted[name]; ok {
		return tree.FromValue(value), nil
	}
	for _, texts := range []map[string]string{s.sources.Row, s.sources.Overrides} {
		if text, ok := texts[name]; ok {
			return tree.NewString(text), nil
		}
	}
	return s.variable(name)
}

func (s *Scope) ownVars() map[string]*slot {
	if s.slots == nil && s.vars != nil {
		s.slots = make(map[string]*slot, len(s.vars.Members))
		for _, member := range s.vars.Members {
			s.slots[member.Key] = &slot{written: member.Value}
		}
	}
	return s.slots
}

func (s *Scope) variable(name string) (*tree.Node, error) {
	slot := s.ownVars()[name]
	switch {
	case slot == nil:
		return nil, nil
	case slot.value != nil:
		return slot.value, nil
	case slot.expanding:
		circle := strings.Join(s.expanding[slices.Index(s.expanding, name):], " → ") + " → " + name
		return nil, failure.New(failure.Data, "circular_variable", "the variables depend on each other: %s", "变量循环引用：%s", circle)
	}
	slot.expanding, s.expanding = true, append(s.expanding, name)
	value, err := s.Node(slot.written)
	slot.expanding, s.expanding = false, s.expanding[:len(s.expanding)-1]
	slot.value = value
	return value, err
}

func (s *Scope) undefined(name string) error {
	f := failure.New(failure.Data, "undefined_variable", "the variable “%s” is not defined", "变量“%s”未定义", name)
	names := slices.Collect(maps.Keys(s.extracted))
	names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(s.sources.Row)), maps.Keys(s.sources.Overrides))
	for scope := s; scope != nil; scope = scope.parent {
		names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(scope.with)), maps.Keys(scope.ownVars()))
	}
	slices.Sort(names)
	if nearest := tree.Nearest(name, names); nearest != "" {
		return f.Try("did you mean {{%s}}?", "是不是想写 {{%s}}？", nearest)
	}
	return f.Try("define it under vars, as a data column, with --var %s=…, or by extracting it in an earlier step",
		"请在 vars 或数据列中定义它，或用 --var %s=… 传入，或在前面的步骤中提取", name)
}

// Reveals reports whether expanding text would show a secret, so that a message must not quote the result.
func (s *Scope) Reveals(text string) bool {
	pieces, _ := parse(text)
	return slices.ContainsFunc(pieces, func(p piece) bool {
		if p.isLiteral() {
			return false
		}
		value, err := s.read(p)
		return err == nil && s.holdsSecret(value)
	})
}

func (s *Scope) holdsSecret(value *tree.Node) (found bool) {
	value.Walk(func(n *tree.Node) {
		for _, secret := range s.secrets {
			found = found || strings.Contains(n.Text, secret)
		}
	})
	return found
}
