package record

import "slices"

// Fingerprint changes with anything that a case does or expects, in its flows and data too. Its name, place and labels do not count.
func (c *Case) Fingerprint() string {
	var steps []any
	for _, step := range slices.Concat(c.Login, c.Steps) {
		steps = append(steps, step.Type, step.Phase, step.Depth, step.Args)
	}
	return shortHash(steps, c.Vars, c.Rows)
}

// LocatorPrint changes when a case names other targets on its pages. It is empty if the case names none.
func (c *Case) LocatorPrint() string {
	var targets []any
	for _, step := range c.Steps {
		if args, ok := step.Args.(map[string]any); ok && args["target"] != nil {
			targets = append(targets, args["target"], args["to"])
		}
	}
	if len(targets) == 0 {
		return ""
	}
	return shortHash(targets)
}

func shortHash(values ...any) string {
	e := borrowEncoder()
	defer encoders.Put(e)
	line, _ := e.line(values) // a plan holds only what JSON can
	return hashOf(line)[:16]
}
