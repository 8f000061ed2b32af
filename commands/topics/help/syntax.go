package help

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tabwire/commands/verb"
)

// syntax is what a verb takes, as help, completion and the reference show it.
type syntax struct {
	arguments []*kong.Value
	flags     []*kong.Flag
}

// entry is one row of a two-column list.
type entry struct{ term, meaning string }

// syntaxOf reads a verb's struct, or the global Options. A test proves that every struct's tags are valid.
func syntaxOf(grammar any) syntax {
	model := kong.Must(grammar, kong.NoDefaultHelp()).Model
	return syntax{model.Positional, slices.DeleteFunc(model.Flags, func(flag *kong.Flag) bool { return flag.Hidden })}
}

// usage is a verb's name with its arguments, as in "fill TARGET [VALUE]".
func usage(row *verb.Verb) string {
	words := []string{row.Name}
	for _, argument := range syntaxOf(row.New()).arguments {
		word := argumentName(argument)
		if !argument.Required {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func (s syntax) entries() []entry {
	var entries []entry
	for _, argument := range s.arguments {
		entries = append(entries, entry{argumentName(argument), argument.Help})
	}
	for _, flag := range s.flags {
		entries = append(entries, entry{flagUsage(flag), flag.Help})
	}
	return entries
}

func argumentName(argument *kong.Value) string {
	name := cmp.Or(argument.Tag.PlaceHolder, strings.Join(choices(argument), "|"), strings.ToUpper(argument.Name))
	if argument.IsCumulative() {
		name += "..."
	}
	return name
}

func flagUsage(flag *kong.Flag) string {
	text := "--" + flag.Name
	if flag.Tag.Negatable != "" {
		text = "--[no-]" + flag.Name
	}
	if flag.Short != 0 {
		text = "-" + string(flag.Short) + ", " + text
	}
	if flag.IsBool() {
		return text
	}
	return text + " " + cmp.Or(flag.PlaceHolder, strings.Join(choices(flag.Value), "|"), strings.ToUpper(flag.Name))
}

// choices lists the words that a value may be, if it is one of a few: from its enum, or a placeholder such as a|b.
func choices(value *kong.Value) []string {
	words := strings.Split(value.Enum, ",")
	if spelled := value.Tag.PlaceHolder; value.Enum == "" && strings.Contains(spelled, "|") {
		words = strings.Split(spelled, "|")
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" || word != strings.ToLower(word) })
}

const targetForms = `a ref (e12), CSS, text=…, label=…, placeholder=…, testid=…, xpath=…, role=button[name="Save"], a cell (row=Ada >> col=Status), or a point (400,250)`

func exitStatuses() []entry {
	return []entry{
		{"0", "done"},
		{"1", "the action, check or playbook failed"},
		{"2", "a checked playbook passed with drift"},
		{"3", "bad usage or file; nothing was done"},
		{"4", "the browser or tab is missing, ambiguous or silent"},
		{"7", "a login is needed"},
		{"130", "interrupted"},
	}
}
