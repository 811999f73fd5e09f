// Package chromium finds and starts a Chromium-based browser, and speaks the DevTools protocol to it over a pipe.
package chromium

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"sentinel/internal/failure"
)

// Find returns the browser to run: the one named, or else the fastest that is installed.
func Find(named string, headed bool) (string, error) {
	if named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", failure.New(failure.System, "no-browser", "the browser %s cannot be run: %v", "无法运行浏览器 %s：%v", named, err).
				Try("set SENTINEL_BROWSER to the browser's executable, or unset it", "将 SENTINEL_BROWSER 设为浏览器的可执行文件，或取消该设置")
		}
		return path, nil
	}
	for _, candidate := range candidates(runtime.GOOS, os.Getenv) {
		if headed && IsHeadlessShell(candidate) {
			continue
		}
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", failure.New(failure.System, "no-browser", "no Chrome, Edge or Chromium was found", "没有找到 Chrome、Edge 或 Chromium").
		Try("install one of them, or set SENTINEL_BROWSER to its executable", "请安装其中之一，或将 SENTINEL_BROWSER 设为其可执行文件")
}

// IsHeadlessShell reports whether an executable is the build that has no windows, which is about three times as fast.
func IsHeadlessShell(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return strings.Contains(name, "headless-shell") || strings.Contains(name, "headless_shell")
}

// candidates lists names on the PATH and places where installers put a browser, best first.
func candidates(system string, env func(string) string) []string {
	list := []string{
		"chrome-headless-shell", "chromium-headless-shell", "headless-shell", "headless_shell",
		"/usr/lib64/chromium-browser/headless_shell",
		"google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "microsoft-edge-stable", "chrome", "msedge",
	}
	switch system {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			for _, folder := range []string{"/Applications", env("HOME") + "/Applications"} {
				list = append(list, folder+"/"+app+".app/Contents/MacOS/"+app)
			}
		}
	case "windows":
		for _, app := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"} {
				if folder := env(variable); folder != "" {
					list = append(list, folder+`\`+app)
				}
			}
		}
	default:
		list = append(list, "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium")
	}
	return list
}
