package logins

import (
	"cmp"
	"path/filepath"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/commands/player"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/login"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/refs/locator"
	"tabwire/session/state"
)

// RenewalFlags say how a login is checked, renewed and locked. Saving again keeps what they leave open.
type RenewalFlags struct {
	Playbook      string   `step:"local" placeholder:"P" help:"The playbook that logs in again when the login has ended."`
	Var           []string `sep:"none" step:"local" placeholder:"K=V" help:"A variable for that playbook, which must not be a secret. Repeatable."`
	CheckURL      string   `name:"check-url" step:"url" placeholder:"URL" help:"The page that shows whether the login works (default: the tab's)."`
	CheckSelector string   `step:"selector" placeholder:"TARGET" help:"What that page shows only while it does."`
	Passphrase    bool     `help:"Lock it with a passphrase, not the local key."`
}

func (f RenewalFlags) apply(env *verb.Env, renewal *state.Renewal) (err error) {
	if f.CheckURL != "" {
		renewal.Signs = login.Signs{}
		if renewal.CheckURL, err = tab.Address(f.CheckURL); err != nil {
			return err
		}
	}
	if renewal.CheckSelector = cmp.Or(f.CheckSelector, renewal.CheckSelector); renewal.CheckSelector != "" {
		if parsed, err := locator.Parse(renewal.CheckSelector); err != nil {
			return err
		} else if len(parsed.Steps) == 0 || parsed.Steps[0].Engine == "ref" {
			return fault.New("bad_usage", "a ref or a point means nothing on another page load").WithHint("use CSS, text= or role=")
		}
	}
	if f.Playbook == "" && len(f.Var) == 0 {
		return nil
	}
	if f.Playbook != "" {
		if err := bindPlaybook(env, renewal, f.Playbook); err != nil {
			return err
		}
	}
	if renewal.Vars = f.Var; renewal.Playbook == "" {
		return fault.New("bad_usage", "--var is for a playbook, and none is bound").WithHint("add --playbook P")
	}
	book, given, err := boundPlaybook(env, *renewal)
	if err != nil {
		return err
	}
	for _, variable := range book.Vars {
		if _, isGiven := given[variable.Name]; isGiven && (variable.Secret || variable.SecretRef != "") {
			return fault.New("bad_usage", "%s is a secret, which is never saved with a login", variable.Name).
				WithHint("have the playbook fetch it, with secret_ref")
		}
	}
	return nil
}

// bindPlaybook settles which file a name means, since a later load may run in any folder.
func bindPlaybook(env *verb.Env, renewal *state.Renewal, pathOrName string) error {
	library := player.Library(env)
	source, err := library.Find(pathOrName)
	if err != nil {
		return err
	}
	renewal.Playbook, renewal.PlaybookSource, renewal.Project = pathOrName, string(source.Place), ""
	if source.Place == playbooks.ByPath || source.Place == playbooks.InProject {
		renewal.Playbook = source.Identity()
		renewal.Project, err = filepath.Abs(library.Project)
	}
	return err
}

func selectorNeedsURL() error {
	return fault.New("bad_usage", "--check-selector has no page to look at").WithHint("add --check-url URL")
}

func boundPlaybook(env *verb.Env, renewal state.Renewal) (*playbooks.Playbook, playbooks.Given, error) {
	library := player.Library(env)
	library.Project = renewal.Project
	source, err := library.Bound(renewal.Playbook, playbooks.Place(renewal.PlaybookSource))
	if err != nil {
		return nil, nil, err
	}
	book, err := library.Open(source)
	if err != nil {
		return nil, nil, err
	}
	given, err := book.ParseAssignments(renewal.Vars)
	if err == nil {
		err = book.CheckGiven(given)
	}
	return book, given, err
}

func replayWords(renewal state.Renewal) string {
	words := []string{"tabwire replay", quote.Shell(renewal.Playbook)}
	for _, assignment := range renewal.Vars {
		words = append(words, "--var", quote.Shell(assignment))
	}
	return strings.Join(words, " ")
}
