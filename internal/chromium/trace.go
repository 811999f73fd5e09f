package chromium

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const folderPrefix = "sentinel-browser-"

// Trace is what a browser holds on the machine. It can be stored, and means the same after a restart.
type Trace struct {
	PID int `json:"pid"` // also that of its process group
	// Born tells the process from a later one with the same ID. It is empty where the system does not say.
	Born   string `json:"born,omitempty"`
	Folder string `json:"folder"`
}

// LeftoverError says that a browser's processes or folder could not be shown to be gone.
type LeftoverError struct {
	Trace
	Cause error
}

func (e *LeftoverError) Error() string {
	return fmt.Sprintf("the browser (process %d, folder %s) is not confirmed gone: %v", e.PID, e.Folder, e.Cause)
}

func (e *LeftoverError) Unwrap() error { return e.Cause }

// Clear removes the folder once the processes are gone, and otherwise returns a *LeftoverError. It ends no process.
func (t Trace) Clear() error {
	var err error
	switch {
	case t.PID > 1 && t.running():
		err = fmt.Errorf("process group %d is still running", t.PID)
	case t.Folder == "":
	case !strings.HasPrefix(filepath.Base(t.Folder), folderPrefix):
		err = fmt.Errorf("%s is not a browser's folder", t.Folder)
	default:
		err = os.RemoveAll(t.Folder)
	}
	if err != nil {
		return &LeftoverError{Trace: t, Cause: err}
	}
	return nil
}
