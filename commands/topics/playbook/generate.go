package playbook

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"tabwire/commands/grammar"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks/draft"
	"tabwire/playbooks/record"
)

// GenerateFlags say where a recorded playbook goes.
type GenerateFlags struct {
	Out   string   `short:"o" placeholder:"FILE" help:"Write the playbook here (default: print it)."`
	Name  string   `placeholder:"NAME" help:"Its name (default: the file's)."`
	Force bool     `help:"Replace the file if it exists."`
	Param []string `sep:"none" placeholder:"NAME=VALUE" help:"Make this recorded value a variable, wherever a step has it. Repeatable."`
}

type playbookGenerateCommand struct {
	GenerateFlags
	From int `placeholder:"N" help:"Start at this action, as tabwire actions numbers them."`
	To   int `placeholder:"N" help:"End with this action."`
}

func (c *playbookGenerateCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if c.From < 0 || c.To < 0 || (c.To > 0 && c.To < c.From) {
		return verb.Result{}, fault.New("bad_usage", "--from and --to take numbers from 1 up, in that order").WithHint("tabwire actions")
	}
	return c.generate(ctx, env, c.From, c.To, "")
}

type generateData struct {
	Steps    int      `json:"steps"`
	Secrets  []string `json:"secrets"`
	LeftOut  int      `json:"left_out"`
	Playbook string   `json:"playbook,omitempty"`
	Path     string   `json:"path,omitempty"`
}

// generate makes a playbook of the session's actions from one number to another; 0 leaves that end open.
func (f GenerateFlags) generate(ctx context.Context, env *verb.Env, from, to int, startURL string) (verb.Result, error) {
	source, err := recorded(ctx, env, from, to)
	if err != nil {
		return verb.Result{}, err
	}
	source.URL = startURL
	return f.write(env, source, false)
}

// draft also fails, with a whole playbook, for a param that fits nothing.
func (f GenerateFlags) draft(source record.Source) (book draft.Playbook, remarks []string, err error) {
	source.Params, _ = record.ParseParams(f.Param) // They have been checked.
	if f.Out != "" {
		source.Folder, _ = filepath.Abs(filepath.Dir(f.Out))
	}
	book, remarks, err = record.GenerateWithParams(source)
	if book.Name = f.Name; f.Name == "" && f.Out != "" {
		book.Name = strings.TrimSuffix(filepath.Base(f.Out), filepath.Ext(f.Out))
	}
	return book, remarks, err
}

// write saves or prints a playbook. isLastChance says that the command cannot be repeated, so that a param which
// fits nothing gets only a note.
func (f GenerateFlags) write(env *verb.Env, source record.Source, isLastChance bool) (verb.Result, error) {
	if _, err := record.ParseParams(f.Param); err != nil {
		return verb.Result{}, err
	}
	book, remarks, err := f.draft(source)
	steps := len(slices.DeleteFunc(slices.Clone(book.Steps), draft.Step.IsGap))
	if steps == 0 {
		return verb.Result{}, fault.New("nothing_recorded", "there is no successful action to make a playbook of").WithHint("tabwire actions")
	}
	if err != nil && !isLastChance {
		return verb.Result{}, err
	} else if err != nil {
		remarks = append(remarks, fault.From(err).Message)
	}
	text, err := book.YAML()
	secrets := []string{}
	for _, variable := range book.Vars {
		if variable.Secret {
			secrets = append(secrets, variable.Name)
		}
	}
	for _, remark := range remarks {
		fmt.Fprintln(env.Err, "note: "+quote.Line(remark))
	}
	data := generateData{Steps: steps, Secrets: secrets, LeftOut: len(book.Steps) - steps}
	if err != nil || f.Out == "" {
		data.Playbook = string(text)
		return verb.ResultUnless(err, quote.Block(strings.TrimSuffix(string(text), "\n")), data)
	}
	data.Path = f.Out
	said := []string{fmt.Sprintf("wrote %s: %s\nrun it with tabwire replay %s", quote.Line(f.Out), verb.Counted(steps, "step"), quote.Shell(f.Out))}
	for _, name := range secrets {
		said = append(said, "--var "+name+"=…")
	}
	return verb.ResultUnless(draft.Save(f.Out, text, f.Force), strings.Join(said, " "), data)
}

func recorded(ctx context.Context, env *verb.Env, from, to int) (record.Source, error) {
	source := record.Source{Catalog: grammar.Catalog{Table: env.Table}}
	entries, err := sessionEntries(ctx, env)
	if err != nil || len(entries) == 0 {
		return source, err
	}
	if oldest := entries[0].Number; from > 0 && from < oldest {
		return source, fault.New("nothing_recorded", "the log no longer has actions %d to %d", from, oldest-1).
			WithHint("tabwire playbook generate --from %d --out FILE    # takes the rest", oldest)
	}
	if to > 0 {
		entries = slices.DeleteFunc(entries, func(entry record.Entry) bool { return entry.Number > to })
	}
	first := sort.Search(len(entries), func(i int) bool { return entries[i].Number >= from })
	source.Earlier, source.Entries = entries[:first], entries[first:]
	return source, addOpenedTabs(ctx, env, &source, to > 0)
}

// addOpenedTabs adds what other sessions did in the tabs that the recorded actions opened.
func addOpenedTabs(ctx context.Context, env *verb.Env, source *record.Source, bounded bool) error {
	var opened []string
	for _, entry := range source.Entries {
		opened = append(opened, entry.Opened...)
	}
	if len(opened) == 0 {
		return nil
	}
	end := source.Entries[len(source.Entries)-1].Time
	names, err := env.Pool.Bookmarks.Names()
	for _, name := range names {
		if name == env.Options.Choice().Name {
			continue
		}
		others, _ := readEntries(ctx, env.Pool.Bookmarks, name) // Another session's log must not hold up this one's playbook.
		for _, entry := range others {
			if slices.Contains(opened, entry.Tab) && (!bounded || !entry.Time.After(end)) {
				source.Entries = append(source.Entries, entry)
			}
		}
	}
	slices.SortStableFunc(source.Entries, func(a, b record.Entry) int { return a.Time.Compare(b.Time) })
	return err
}
