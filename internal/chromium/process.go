package chromium

import (
	"context"
	"errors"
	"fmt"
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

const startLimit = 60 * time.Second

// Process is a running browser and everything that it owns.
type Process struct {
	*Conn
	// Folder is private to this process and goes with it.
	Folder string
	// Product is the browser's name and version.
	Product string

	command *exec.Cmd
	exited  chan struct{}
}

// Start runs the browser and waits until it answers. The browser ends by itself when the pipe closes, so also when Sentinel is killed.
func Start(ctx context.Context, executable string, headed bool) (*Process, error) {
	folder, err := os.MkdirTemp("", "sentinel-browser-")
	if err != nil {
		return nil, startFailure(executable, err, "")
	}
	output := &tail{}
	command := exec.Command(executable, flags(executable, filepath.Join(folder, "profile"), headed, os.Geteuid() == 0)...)
	command.Stderr = output
	command.WaitDelay = time.Second
	command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "SENTINEL_") })
	pipe, err := startOnPipe(command)
	if err != nil {
		return nil, errors.Join(startFailure(executable, err, ""), os.RemoveAll(folder))
	}
	process := &Process{Conn: newConn(pipe), Folder: folder, command: command, exited: make(chan struct{})}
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
			return nil, ctx.Err()
		}
		return nil, errors.Join(startFailure(executable, err, output.String()), closeErr)
	}
	process.Product = version.Product
	return process, nil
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
func (p *Process) Close() error {
	select {
	case <-p.exited:
	default:
		killTree(p.command.Process)
	}
	p.close()
	<-p.exited
	if err := os.RemoveAll(p.Folder); err != nil {
		return fmt.Errorf("removing the browser's folder: %w", err)
	}
	return nil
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
