package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"sentinel/internal/draft"
	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/openapi"
	"sentinel/internal/reqcase"
	"sentinel/internal/requirement"
	"sentinel/internal/settings"
	"sentinel/internal/textfile"
)

// listing is generated.json.
type listing struct {
	Format int    `json:"format"`
	Source string `json:"source"`
	reqcase.Listing
	Operations []listedOperation `json:"operations,omitempty"`
	Warnings   []listedWarning   `json:"warnings"`
	Files      []draft.Record    `json:"files"`
}

type listedWarning struct {
	Place   string `json:"place"`
	Message string `json:"message"`
}

// generation is one use of the command.
type generation struct {
	source, out           string
	replace               bool
	security, notSecurity []string
	variants              *int

	*settings.Resolved
	folder         *draft.Folder
	earlier, now   listing
	summaryPrinter // in the user's language
}

func generateCommand() *cobra.Command {
	var g generation
	var variants uint16
	command := &cobra.Command{
		Use:   "generate FILE --out DIR",
		Short: "Draft cases from a requirement document or an OpenAPI document",
		Long: "Drafts cases from requirements (" + requirementFormats + ") or from Swagger or OpenAPI, and lists what was read in DIR/generated.json.\n" +
			"Run it again when the document changes: IDs are kept, and so is every file that you have edited.",
		Example: "  sentinel generate PRD.docx --out cases/prd\n  sentinel generate openapi.yaml --out cases/api",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if g.Resolved, err = resolveSettings(command); err != nil {
				return err
			}
			g.source, g.language = args[0], g.Language
			if command.Flags().Changed("variants") {
				g.variants = new(int(variants))
			}
			err = g.generate()
			if problem, ok := errors.AsType[*failure.Failure](err); ok {
				text := problem.Summary
				if !problem.Hint.IsZero() {
					text = lang.Textf("%s\ntry: %s", "%s\n建议：%s", text, problem.Hint)
				}
				return errors.New(text.In(g.Language))
			}
			return err
		},
	}
	flags := command.Flags()
	settings.AddFlags(flags, "lang", "encoding")
	flags.StringVar(&g.out, "out", "", "the folder for this document's drafts")
	flags.BoolVar(&g.replace, "replace", false, "go on although the folder's drafts seem to be of another document")
	flags.Uint16Var(&variants, "variants", 0, "give an operation at most `N` boundary, invalid and odd requests (default: by the document's size)")
	flags.StringSliceVar(&g.security, "security", nil, "mark the criterion or requirement with this ID as about security; may be repeated")
	flags.StringSliceVar(&g.notSecurity, "not-security", nil, "take that mark away; may be repeated")
	return command
}

const requirementFormats = ".md, .txt, .docx, .pdf, .xlsx, .csv, .xmind, .feature"

func (g *generation) generate() error {
	if g.out == "" {
		return failure.New(failure.Data, "usage", "say where the drafts go, as in --out cases", "请指定草稿的存放目录，例如 --out cases")
	}
	data, err := textfile.Read(g.source, g.Load.DocumentLimit())
	if err != nil {
		return g.unreadable(err)
	}
	release, err := lockDrafts(g.out)
	if err != nil {
		return err
	}
	defer release()
	if g.folder, err = draft.Open(g.out); err != nil {
		return err
	}
	if g.folder.Listing != nil {
		if err := json.Unmarshal(g.folder.Listing, &g.earlier); err != nil {
			return g.folder.Damaged(err)
		}
	}
	g.now = listing{Format: draft.Format, Source: sourceName(g.source), Warnings: []listedWarning{}}

	draftFiles := g.fromRequirements
	switch extension := strings.ToLower(filepath.Ext(g.source)); {
	case openapi.Is(g.source, data), extension == ".json", extension == ".yaml", extension == ".yml": // its reader says best what is wrong
		draftFiles = g.fromOpenAPI
	case !requirement.Reads(g.source):
		return failure.New(failure.Data, "format", "%s is neither a requirement document (%s) nor Swagger or OpenAPI",
			"%s 既不是需求文档（%s），也不是 Swagger 或 OpenAPI 文档", g.source, requirementFormats).
			Try("save or export it in one of those formats", "请另存或导出为上述格式之一")
	case g.variants != nil:
		return failure.New(failure.Data, "usage", "--variants is for OpenAPI documents", "--variants 只用于 OpenAPI 文档")
	}
	files, err := draftFiles(data)
	if err != nil {
		return err
	}
	outcome, err := g.folder.Write(files, func(records []draft.Record) any { g.now.Files = records; return g.now })
	if err != nil {
		return err
	}
	g.summarise(len(files), outcome)
	fmt.Print(showable(g.printed.String()), "\n")
	return nil
}

// unreadable makes sure that a fault of the document names it.
func (g *generation) unreadable(err error) error {
	problem, ok := errors.AsType[*failure.Failure](err)
	if !ok {
		return failure.New(failure.Data, "unreadable", "%s cannot be read: %v", "无法读取 %s：%v", g.source, err)
	}
	if !strings.Contains(problem.Summary.EN, filepath.Base(g.source)) {
		problem.Summary = lang.Textf("%s: %s", "%s：%s", g.source, problem.Summary)
	}
	return problem
}

// sourceName spells a path from the working folder if it lies below it, so that generated.json is the same on every machine.
func sourceName(path string) string {
	if folder, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(path))
}

// sameDocument reports whether the folder's drafts are of an earlier version of this document, by how many of its criteria or
// operations are still there. Unless they are, or --replace is given, it refuses.
func (g *generation) sameDocument(verbatim, reworded, earlier int) (bool, error) {
	const few = 3 // so few may all be rewritten at once
	recognised := verbatim + reworded
	switch {
	case g.folder.Listing == nil:
		return false, nil
	case earlier == 0: // the other kind of document
	case g.earlier.Source == g.now.Source && (recognised*10 >= earlier || earlier <= few),
		withoutVersion(g.earlier.Source) == withoutVersion(g.now.Source) && recognised*3 >= earlier,
		recognised*2 > earlier && verbatim*3 >= earlier:
		return true, nil
	}
	if g.replace {
		return false, nil
	}
	return false, failure.New(failure.Data, "other_document",
		"%s holds the drafts of %s, and %s has too little in common with that to be a new version",
		"%s 中是 %s 的草稿，而 %s 与它相同之处太少，不像是它的新版本", g.out, cmp.Or(g.earlier.Source, "?"), g.source).
		Try("give each document a folder of its own with --out; or add --replace, which removes the earlier drafts that nobody has edited",
			"请用 --out 为每份文档指定单独的目录；或加上 --replace，它会删除原有草稿中未被修改过的文件")
}

// withoutVersion makes the same of PRD.docx, PRD-v2.docx and "PRD final (1).pdf".
func withoutVersion(path string) string {
	name := strings.ToLower(strings.TrimSuffix(path, filepath.Ext(path)))
	return regexp.MustCompile(`(?:rev|v)?\d+|final|copy|draft|new|最终版?|修订版?|副本|[^\pL]`).ReplaceAllString(name, "")
}
