package verb

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"tabwire/cdp/allowlist"
	"tabwire/cdp/request"
	"tabwire/internal/fault"
	"tabwire/session"
)

// Options are the flags that every verb takes, before or after its name.
type Options struct {
	Session    string    `short:"s" nonempty:"" placeholder:"NAME" help:"Use the tab that has this name (TABWIRE_SESSION; default: default)."`
	Match      Matches   `short:"m" nonempty:"" placeholder:"TEXT" help:"Use the open tab whose URL or title contains this."`
	Target     string    `short:"t" nonempty:"" placeholder:"ID" help:"Use the tab whose id starts with this."`
	Frame      string    `short:"F" nonempty:"" placeholder:"TEXT" help:"Work inside the frame whose URL or title contains this."`
	First      bool      `help:"Take the first of several tabs or frames that match."`
	CDP        Endpoints `name:"cdp" placeholder:"URL|PORT|auto|shared" help:"Use this browser; auto is your everyday one, shared the tabs of tabwire share (TABWIRE_CDP). Repeatable for test and replay --each."`
	CDPHeader  []string  `name:"cdp-header" sep:"none" placeholder:"'NAME: VALUE'" help:"Send this header to the --cdp endpoint. Repeatable (TABWIRE_CDP_HEADER)."`
	Profile    string    `nonempty:"" placeholder:"NAME" help:"Use the managed browser of this profile (TABWIRE_PROFILE; default: default)."`
	JSON       bool      `name:"json" help:"Print one line of JSON (TABWIRE_JSON=1)."`
	Quiet      bool      `short:"q" help:"Leave the page view out. The checks and the waiting stay."`
	Timeout    Duration  `placeholder:"DURATION" help:"End by then (default: 5s for an element, 30s for navigation and waits)."`
	Dialog     string    `enum:",accept,dismiss" default:"" placeholder:"accept|dismiss" help:"Answer a dialog that the command opens."`
	DialogText *string   `placeholder:"TEXT" help:"Accept a prompt with this text."`
	Debug      bool      `help:"Write the protocol traffic to stderr, with what could be secret masked."`

	AllowDomains []string `sep:"none" placeholder:"LIST" help:"Keep to these domains, as in example.com,*.example.org (TABWIRE_ALLOW_DOMAINS)."`
	outerDomains []string // the lists of the environment and of a batch, which hold as well
}

// Within fills in what these options leave open from those around them: the environment's, or a batch's.
// Flags that pick one thing are taken as a set, so that a line's -s is not outranked by the batch's -m.
func (o Options) Within(outer Options) Options {
	if o.Session == "" && o.Match == "" && o.Target == "" {
		o.Match, o.Target = outer.Match, outer.Target
		o.Frame = cmp.Or(o.Frame, outer.Frame)
	}
	if o.CDP == "" && o.Profile == "" {
		o.CDP, o.Profile = outer.CDP, outer.Profile
	}
	// A header that goes with one endpoint is never sent to another.
	if len(o.CDPHeader) == 0 && (o.CDP == outer.CDP || outer.CDP == "") {
		o.CDPHeader = outer.CDPHeader
	}
	o.outerDomains = slices.Concat(o.outerDomains, outer.domainLists())
	if !o.AnswersDialogs() {
		o.Dialog, o.DialogText = outer.Dialog, outer.DialogText
	}
	o.Session = cmp.Or(o.Session, outer.Session)
	o.Timeout = cmp.Or(o.Timeout, outer.Timeout)
	o.First, o.JSON, o.Quiet = o.First || outer.First, o.JSON || outer.JSON, o.Quiet || outer.Quiet
	return o
}

// Choice is the part that picks a browser and a tab.
func (o Options) Choice() session.Choice {
	header, _ := connectionHeader(o.CDPHeader) // NewEnv has refused a bad one
	return session.Choice{
		Header: header,
		Hides: func(address string) bool {
			allowed, _ := o.allowed() // The same holds for these.
			return allowed.Check(address) != nil
		},
		CDP: o.CDP.last(), Profile: o.Profile, Name: cmp.Or(o.Session, session.DefaultName), Match: o.Match.last(), Target: o.Target, First: o.First,
	}
}

// AnswersDialogs reports whether the flags give an answer.
func (o Options) AnswersDialogs() bool { return o.Dialog != "" || o.DialogText != nil }

// allowed is every list of domains that the command must keep to.
func (o Options) allowed() (allowlist.Lists, error) {
	var lists allowlist.Lists
	for _, text := range o.domainLists() {
		list, err := allowlist.ParseList(text)
		if err != nil {
			return nil, err
		}
		lists = append(lists, list)
	}
	return lists, nil
}

func (o Options) domainLists() []string {
	if len(o.AllowDomains) == 0 {
		return o.outerDomains
	}
	return append(slices.Clip(o.outerDomains), strings.Join(o.AllowDomains, ","))
}

// connectionHeader reads the values of --cdp-header. Its error does not repeat them.
func connectionHeader(lines []string) (http.Header, error) {
	if len(lines) == 0 {
		return nil, nil
	}
	header, err := request.ParseHeaders(lines)
	if err != nil {
		return nil, fault.New("bad_header", "--cdp-header takes one header as Name: value").
			WithHint("--cdp-header 'Authorization: Bearer TOKEN'")
	}
	return header, nil
}
