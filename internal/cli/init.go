package cli

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"sentinel/internal/guard"
	"sentinel/internal/settings"
	"sentinel/internal/testcase"
)

var (
	//go:embed starter/sentinel.yaml
	starterSettings string
	//go:embed starter/requirements.md
	starterRequirements string
	//go:embed starter/home.case.yaml
	starterCases string
)

func initCommand() *cobra.Command {
	var webURL string
	command := &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Write a starter project",
		Long:    "Writes settings, a requirement document and two cases that hold for any working site. A file that is there already is left as it is.",
		Example: "  sentinel init --web-url http://localhost:3000",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			folder, address := cmp.Or(strings.Join(args, ""), "."), cmp.Or(webURL, "http://"+demoAddress)
			if _, err := guard.ParseURL(address); err != nil {
				return fmt.Errorf("--web-url: %w", err)
			}
			for _, file := range [][2]string{
				{settings.FileName, strings.Replace(starterSettings, "WEB_URL", strconv.Quote(address), 1)},
				{"requirements.md", starterRequirements},
				{"cases/home.case.yaml", starterCases},
				{"case.schema.json", string(testcase.Schema())},
				{".sentinel/.gitignore", "*\n"},
			} {
				path := filepath.Join(folder, file[0])
				switch written, err := writeNew(path, file[1]); {
				case err != nil:
					return err
				case written:
					fmt.Println("wrote", path)
				default:
					fmt.Println("kept ", path)
				}
			}
			if webURL == "" {
				fmt.Printf("\nSet web_url in %s to your application, or start the demo shop with `sentinel demo --serve`.", settings.FileName)
			}
			fmt.Println("\nNext, in that folder: sentinel run")
			return nil
		},
	}
	command.Flags().StringVar(&webURL, "web-url", "", "the base URL of your application (default: the demo shop's)")
	return command
}

// writeNew leaves a file that exists as it is.
func writeNew(path, content string) (written bool, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return false, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	_, err = file.WriteString(content)
	return true, errors.Join(err, file.Close())
}
