package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"sentinel/internal/datastore"
	"sentinel/internal/engine"
	"sentinel/internal/guard"
	"sentinel/internal/settings"
	"sentinel/internal/tree"
)

// useTestData gives a run the project's store. The function that it returns keeps what the run has taught.
func useTestData(host *engine.Host, resolved *settings.Resolved) (remember func() error, _ error) {
	if resolved.Store == "" {
		return func() error { return nil }, nil
	}
	entries, err := resolved.Store.Read()
	place, learner := resolved.Place(), &datastore.Learner{}
	host.Data, host.Learner = datastore.ValuesAt(entries, place, time.Now()), learner
	return func() error {
		now := time.Now()
		teach := func(entries []datastore.Entry) []datastore.Entry {
			return learner.Apply(entries, place, now, now.Add(resolved.LearnedFor), host.Masker)
		}
		if len(entries) == 0 && len(teach(nil)) == 0 {
			return nil
		}
		if err := resolved.Store.Update(teach); err != nil {
			return fmt.Errorf("the IDs that this run found were not kept: %w", err)
		}
		return nil
	}, err
}

func dataCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "data",
		Short:   "List or change the project's test data, which {{var:NAME}} reads",
		Long:    "Lists the test data of an environment: values that people set, and IDs that runs learned.",
		Example: "  sentinel data --env staging\n  sentinel data set tenant acme --env staging\n  sentinel data keep product_id",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return listData(command) },
	}
	settings.AddFlags(command.PersistentFlags(), "env")
	command.AddCommand(
		&cobra.Command{Use: "set NAME VALUE", Short: "Set a value, which stays until it is forgotten", Args: cobra.ExactArgs(2), RunE: setData},
		changeCommand("keep", "Keep a learned ID past its time", func(entry *datastore.Entry) { entry.ExpiresAt = time.Time{} }),
		changeCommand("forget", "Forget a value", func(entry *datastore.Entry) { entry.ExpiresAt = time.Now() }),
	)
	return command
}

func listData(command *cobra.Command) error {
	resolved, err := resolveSettings(command)
	if err != nil {
		return err
	}
	entries, err := resolved.Store.Read()
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e datastore.Entry) bool {
		return e.Environment != resolved.Place().Environment || e.Expired(time.Now())
	})
	if len(entries) == 0 {
		fmt.Println("There is no test data yet. Runs learn IDs from API responses, and `sentinel data set NAME VALUE` adds a value.")
		return nil
	}
	slices.SortStableFunc(entries, func(a, b datastore.Entry) int { return strings.Compare(a.Name, b.Name) })
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tVALUE\tFROM\tUNTIL")
	for _, entry := range entries {
		from, until := "a person", "forgotten"
		if entry.Learned() {
			from = entry.LearnedFrom
		}
		if !entry.ExpiresAt.IsZero() {
			until = entry.ExpiresAt.Local().Format("2006-01-02 15:04")
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", showable(entry.Name), showable(string(entry.Value)), showable(from), until)
	}
	return table.Flush()
}

func setData(command *cobra.Command, args []string) error {
	resolved, err := resolveSettings(command)
	switch name := args[0]; {
	case err != nil:
		return err
	case datastore.Key(name) == "":
		return errors.New("a name needs a letter or a digit")
	case guard.Sensitive(name):
		return fmt.Errorf("the store is a plain file, and %s sounds secret: use {{secret:NAME}} and SENTINEL_SECRET_NAME instead", name)
	}
	entry := datastore.Entry{Environment: resolved.Place().Environment, Name: args[0], Value: tree.AppendQuoted(nil, args[1]), UpdatedAt: time.Now()}
	return resolved.Store.Update(func(entries []datastore.Entry) []datastore.Entry { return datastore.Put(entries, entry) })
}

// changeCommand makes a command that changes the entries of one name.
func changeCommand(verb, summary string, change func(*datastore.Entry)) *cobra.Command {
	return &cobra.Command{Use: verb + " NAME", Short: summary, Args: cobra.ExactArgs(1), RunE: func(command *cobra.Command, args []string) error {
		resolved, err := resolveSettings(command)
		if err != nil {
			return err
		}
		missing := fmt.Errorf("the test data has no %q; `sentinel data` lists what it has", args[0])
		err = resolved.Store.Update(func(entries []datastore.Entry) []datastore.Entry {
			for i, entry := range entries {
				if entry.Environment == resolved.Place().Environment && datastore.Key(entry.Name) == datastore.Key(args[0]) && !entry.Expired(time.Now()) {
					change(&entries[i])
					missing = nil
				}
			}
			return slices.DeleteFunc(entries, func(entry datastore.Entry) bool { return entry.Expired(time.Now()) })
		})
		return cmp.Or(err, missing)
	}}
}
