package store

// Bundle is the files of one run, fixed when it is queued. Their content never changes: it is a blob or a version of a case.
type Bundle struct {
	Files []BundleFile `json:"files"`
	// FlowStamps are the project's, if the files are.
	FlowStamps map[string]string `json:"flow_stamps,omitempty"`
	// Cases are in the order to run. Those that share a path are the documents of one file.
	Cases []BundleCase `json:"cases,omitempty"`
	// Paths are what `sentinel run` would be given.
	Paths []string `json:"paths"`
}

// BundleFile is a blob at a relative path with slashes.
type BundleFile struct {
	Path string `json:"path"`
	Hash string `json:"hash"`
}

// BundleCase is one version of a project's case.
type BundleCase struct {
	ID       int64  `json:"id"`
	Version  int64  `json:"version"`
	Path     string `json:"path"`
	Approved bool   `json:"approved,omitempty"`
}
