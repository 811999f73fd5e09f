package chromium

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
)

const (
	startLimit = 60 * time.Second
	endLimit   = 5 * time.Second
)

// Options say how a browser is started.
type Options struct {
	Headed bool
	// Within is the folder in which the browser gets its own, which is then its home and temporary folder too. Empty is the system's.
	Within string
	// Gate is the address of a proxy through which everything must go that names no other.
	Gate string
	// Started is told of the process as soon as there is one.
	Started func(Trace)
}

// Process is a running browser and everything that it owns.
type Process struct {
	*Conn
	// Trace's folder is private to this process and goes with it.
	Trace
	// Product is the browser's name and version.
	Product string

	command *exec.Cmd
	exited  chan struct{}
}

// Start runs the browser and waits until it answers. The browser ends by itself when the pipe closes, so also when Sentinel is killed.
func Start(ctx context.Context, executable string, options Options) (*Process, error) {
	folder, err := os.MkdirTemp(options.Within, folderPrefix)
	if err == nil {
		folder, err = filepath.Abs(folder)
	}
	if err != nil {
		return nil, startFailure(executable, err, "")
	}
	output := &tail{}
	command := exec.Command(executable, flags(executable, filepath.Join(folder, "profile"), options, os.Geteuid() == 0)...)
	command.Stderr = output
	command.WaitDelay = time.Second
	command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "SENTINEL_") })
	if options.Within != "" {
		confine(command, folder)
	}
	pipe, err := startOnPipe(command)
	if err != nil {
		return nil, errors.Join(startFailure(executable, err, ""), os.RemoveAll(folder))
	}
	trace := Trace{PID: command.Process.Pid, Born: birthOf(command.Process.Pid), Folder: folder}
	process := &Process{Conn: newConn(pipe), Trace: trace, command: command, exited: make(chan struct{})}
	if options.Started != nil {
		options.Started(trace)
	}
	go func() {
		_ = command.Wait() // how it ended shows in its output
		close(process.exited)
	}()

	starting, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	version, err := Call(starting, process.Root(), browser.GetVersion, cdp.Empty{})
	if err != nil {
		closeErr := process.Close()
		if ctx.Err() != nil {
			return nil, errors.Join(ctx.Err(), closeErr)
		}
		return nil, errors.Join(startFailure(executable, err, output.String()), closeErr)
	}
	process.Product = version.Product
	return process, nil
}

// confine has the browser write only in its folder. TMPDIR is relative, since a socket is made there and its path must be short.
func confine(command *exec.Cmd, folder string) {
	command.Path, _ = filepath.Abs(command.Path) // the working folder was readable a moment ago
	command.Dir = folder
	command.Env = append(command.Env, "TMPDIR=.")
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "TEMP", "TMP"} {
		command.Env = append(command.Env, name+"="+folder)
	}
}

func startOnPipe(command *exec.Cmd) (*chromedp.PipeConn, error) {
	browserReads, weWrite, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	weRead, browserWrites, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, browserReads.Close(), weWrite.Close())
	}
	pipe := chromedp.NewPipeConn(weRead, weWrite)
	passPipes(command, browserReads, browserWrites)
	if err := errors.Join(command.Start(), browserReads.Close(), browserWrites.Close()); err != nil {
		return nil, errors.Join(err, pipe.Close())
	}
	return pipe, nil
}

func startFailure(executable string, cause error, output string) *failure.Failure {
	problem := failure.New(failure.System, "browser-start", "the browser %s did not start: %v", "浏览器 %s 未能启动：%v", executable, cause).
		Try("run `sentinel doctor`", "请运行 `sentinel doctor`")
	if output != "" {
		problem.With("it said", "浏览器输出", lang.Plain(output))
	}
	return problem
}

// Close ends the browser's whole process tree and removes its folder. The profile is thrown away, so nothing needs a gentler end.
// If they cannot be confirmed gone, the error is a *LeftoverError.
func (p *Process) Close() error {
	select {
	case <-p.exited:
		if p.Born != "" && p.running() {
			killTree(p.command.Process) // what a crashed browser left of its group
		}
	default:
		killTree(p.command.Process)
	}
	p.close()
	deadline := time.Now().Add(endLimit)
	select {
	case <-p.exited:
	case <-time.After(endLimit):
	}
	// Nothing announces the end of processes that are not Sentinel's own children.
	for pause := time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		if err := p.Clear(); err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pause)
	}
}

// tail keeps the end of the browser's output, where a failed start explains itself.
type tail struct {
	mu   sync.Mutex
	kept []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-2048):]
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(string(t.kept), ""))
}
