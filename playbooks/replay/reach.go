package replay

import (
	"cmp"
	"slices"
	"strings"

	"tabwire/internal/origin"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// Reach is all that a playbook, with those that it invokes, can touch when it runs with its defaults. What only the
// run can know stays a placeholder.
type Reach struct {
	Playbooks []string `json:"playbooks"`
	// Secrets are references, and the names of secrets that must be given.
	Secrets []string `json:"secrets"`
	// Origins are those that it names. SecretOrigins are the ones that may get its secrets.
	Origins       []string `json:"origins"`
	SecretOrigins []string `json:"secret_origins"`
	FilesRead     []string `json:"files_read"`
	FilesWritten  []string `json:"files_written"`
	Scripts       []string `json:"scripts"`
	// Local are the steps that name something else on this machine: a saved login, another tab, a browser's flag.
	Local []string `json:"local"`
}

// ReachOf reads every step, whatever its conditions.
func ReachOf(book *playbooks.Playbook) Reach {
	possible := possibleValuesOf(book)
	var reach Reach
	for _, each := range possible.books {
		if each != book {
			reach.Playbooks = append(reach.Playbooks, each.Path)
		}
		reach.addFile(each, possible, each == book)
	}
	if len(reach.Secrets) == 0 {
		reach.SecretOrigins = nil
	}
	for _, list := range []*[]string{
		&reach.Playbooks, &reach.Secrets, &reach.Origins, &reach.SecretOrigins, &reach.FilesRead, &reach.FilesWritten, &reach.Scripts, &reach.Local,
	} {
		slices.Sort(*list)
		*list = append([]string{}, slices.Compact(*list)...)
	}
	return reach
}

func (r *Reach) addFile(book *playbooks.Playbook, possible *possibleValues, isMain bool) {
	for _, variable := range book.Vars {
		if variable.SecretRef != "" {
			r.Secrets = append(r.Secrets, variable.SecretRef)
		} else if variable.Secret && isMain {
			r.Secrets = append(r.Secrets, "{"+variable.Name+"}")
		}
	}
	bases := possible.texts(book, vars.Parse("{"+playbooks.BaseURLVar+"}"))
	if len(possible.sources[variable{book, playbooks.BaseURLVar}]) == 0 {
		bases = []string{""}
	}
	named := slices.Clone(bases)
	for _, template := range book.Origins {
		named = append(named, possible.texts(book, template)...)
	}
	for _, address := range named {
		if address != "" && !isLocal(address) {
			r.SecretOrigins = append(r.SecretOrigins, originOf(address))
		}
	}
	for step := range book.AllSteps() {
		r.addStep(step, bases, func(tree any) []string { return possible.texts(book, tree) })
	}
}

func (r *Reach) addStep(step *playbooks.Step, bases []string, texts func(tree any) []string) {
	for _, condition := range []*playbooks.Condition{step.If, step.Until} {
		if condition != nil && condition.Check != nil {
			r.addStep(condition.Check, bases, texts)
		}
	}
	if step.Verb.Traits.Has(playbooks.SavesFile) && step.Args.Get("out") == nil {
		r.FilesWritten = append(r.FilesWritten, "a new file that "+step.Verb.Name+" names")
	}
	if step.Verb.Name == playbooks.Ask && step.Args.Get("secret") != nil {
		r.Secrets = append(r.Secrets, "{"+cmp.Or(step.Output, step.Args.Text("var"))+"}")
	}
	for _, arg := range step.Args {
		switch syntax := arg.Key.Syntax; {
		case syntax == vars.Script:
			r.Scripts = append(r.Scripts, vars.Text(arg.Value))
		case syntax == vars.SecretRef && !playbooks.HasPlaceholders(arg.Value):
			r.Secrets = append(r.Secrets, texts(arg.Value)...)
		case syntax == vars.Source:
			r.FilesRead = append(r.FilesRead, texts(arg.Value)...)
		case syntax == vars.Path:
			r.FilesWritten = append(r.FilesWritten, texts(arg.Value)...)
		case syntax == vars.URL:
			r.addURLs(step, bases, texts(arg.Value))
		case syntax == vars.Local || slices.Contains([]string{"match", "session", "domain"}, arg.Key.Name):
			for _, text := range texts(arg.Value) {
				r.Local = append(r.Local, step.Verb.Name+" "+arg.Key.Name+"="+text)
			}
		}
	}
}

func (r *Reach) addURLs(step *playbooks.Step, bases, addresses []string) {
	for _, address := range addresses {
		for _, base := range bases {
			if strings.HasPrefix(address, "{") {
				base = "" // It may be a whole URL.
			}
			switch whole := vars.JoinURL(base, address); {
			case !isLocal(whole):
				r.Origins = append(r.Origins, originOf(whole))
			case !step.Verb.Traits.Has(playbooks.TakesSitePath):
				r.FilesRead = append(r.FilesRead, whole)
			}
		}
	}
}

func isLocal(address string) bool {
	address = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(address)), "view-source:")
	return strings.IndexAny(address, "./") == 0 || strings.HasPrefix(address, "file:")
}

// originOf keeps an address as it is where it has no origin, or a placeholder stands in that.
func originOf(address string) string {
	if site := origin.Of(address); site != "" {
		return site
	}
	return address
}
