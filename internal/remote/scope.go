package remote

import (
	"path/filepath"
	"slices"

	"sentinel/internal/engine"
	"sentinel/internal/guard"
	"sentinel/internal/record"
	"sentinel/internal/runner"
	"sentinel/internal/server"
)

// scopeFiles are those that a scope names. They are not sent, yet lie below the upload's root, so that every part of a suite has the same one.
func scopeFiles(scope record.Scope) (files []string) {
	for _, c := range scope.LeftOut {
		files = append(files, c.Whole.File)
	}
	for _, requirement := range scope.Requirements {
		files = append(files, requirement.File)
	}
	return slices.Compact(files)
}

// describeScope tells the server, masked and without their steps, of the cases and requirements whose files it does not get.
func describeScope(upload *server.RunUpload, suite runner.Suite, masker *guard.Masker, name func(string) string) {
	if len(suite.Scope.LeftOut)+len(suite.Scope.Requirements) == 0 {
		return
	}
	planned, sent := make([]record.Case, len(suite.Cases)), map[string]bool{}
	for i, c := range suite.Cases {
		planned[i], sent[filepath.Clean(c.File)] = engine.Freeze(c), true
	}
	scope := suite.Scope.Masked(planned, masker)
	for _, c := range scope.LeftOut {
		if !sent[filepath.Clean(c.File)] {
			c.File = name(c.File)
			upload.Unsent.LeftOut = append(upload.Unsent.LeftOut, c)
		}
	}
	for _, requirement := range scope.Requirements {
		if !sent[filepath.Clean(requirement.File)] {
			requirement.File = name(requirement.File)
			upload.Unsent.Requirements = append(upload.Unsent.Requirements, requirement)
		}
	}
}
