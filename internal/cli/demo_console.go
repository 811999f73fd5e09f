package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"sentinel/internal/lang"
	"sentinel/internal/platform"
	"sentinel/internal/store"
	"sentinel/internal/vault"
)

// serveDemoConsole serves the sample project, with a run of it under way, until Ctrl-C.
func serveDemoConsole(options demoOptions, shop string, language lang.Code) error {
	listener, err := net.Listen("tcp", options.console)
	if err != nil {
		return fmt.Errorf("%w\nchoose another address with --console", err)
	}
	defer listener.Close()
	stop, abort, release := onInterrupt(func() { fmt.Fprintln(os.Stderr, "Stopping.") })
	defer release()
	data := filepath.Join(options.folder, "data")
	p, err := platform.Open(abort, platform.Options{
		Data: data, Slots: 2, Browser: os.Getenv("SENTINEL_BROWSER"), Version: version(),
		Log: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	if err != nil {
		return err
	}
	user, err := demoAccount(abort, p.Store)
	if err == nil {
		err = startSample(abort, p, user, shop, sampleBuild(options.Defects), language)
	}
	if err != nil {
		return errors.Join(err, p.Close())
	}
	console := urlOf(listener.Addr().(*net.TCPAddr))
	fmt.Printf("\nOpen the console with this one-time link: %s%s\n\n", console, p.Handler.SignInPath(user.ID))
	fmt.Printf("It stays up until Ctrl-C, and keeps your changes in %s.\n", data)
	if !options.noOpen && atKeyboard() {
		openOnDesktop(console + p.Handler.SignInPath(user.ID)) // a link of its own, so that the printed one still works
	}
	return errors.Join(p.Serve(stop, listener), p.Close())
}

// demoAccount is the first administrator, whom the first start makes.
func demoAccount(ctx context.Context, db *store.Store) (store.User, error) {
	user, err := db.FirstAdministrator(ctx)
	if !errors.Is(err, store.ErrNotFound) {
		return user, err
	}
	user = store.User{Name: "demo", Administrator: true}
	password := rand.Text()
	if user.PasswordHash, err = vault.HashPassword(ctx, password); err != nil {
		return user, err
	}
	if err := db.Write(ctx, func(tx *store.Tx) error { return tx.AddUser(ctx, &user) }); err != nil {
		return user, err
	}
	fmt.Printf("Your account in the console is %s, with the password %s.\n", user.Name, password)
	return user, nil
}

// openOnDesktop shows an address in the user's own browser, if there is one. The address has been printed, so a failure needs no word.
func openOnDesktop(address string) {
	var opener *exec.Cmd
	switch {
	case runtime.GOOS == "darwin":
		opener = exec.Command("open", address)
	case runtime.GOOS == "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		opener = exec.Command("setsid", "xdg-open", address) // Ctrl-C here must not close the browser
	default:
		return
	}
	go func() { _ = opener.Run() }()
}
