package logins

import (
	"context"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/interstitial"
	"tabwire/refs/view"
)

type authFormCommand struct {
	Need string `enum:",user,password,code" default:"" placeholder:"FIELD" help:"Wait for this field, and fail without it: user, password or code."`
}

// authFormData has refs, and "" for what the page lacks.
type authFormData struct {
	User         string `json:"user"`
	Password     string `json:"password"`
	Code         string `json:"code"`
	Submit       string `json:"submit"`
	SecondFactor bool   `json:"second_factor"`
}

func (c *authFormCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	var data authFormData
	var lines []string
	err = page.Retry(ctx, func() error {
		now, err := interstitial.FindLoginForm(ctx, page)
		if err != nil {
			return err
		}
		lines = nil
		found := c.Need == ""
		name := func(part string, ref int) string {
			if ref == 0 {
				return ""
			}
			lines, found = append(lines, part+" "+view.Ref(ref).String()), found || part == c.Need
			return view.Ref(ref).String()
		}
		form := now.Form
		data = authFormData{name("user", form.User), name("password", form.Password), name("code", form.Code), name("submit", form.Submit), now.Signs.SecondStep}
		if !found {
			return refs.NotYet(fault.New("not_found", "the page shows no field for a %s", c.Need).WithHint("tabwire snapshot"))
		}
		return nil
	})
	if lines == nil {
		lines = []string{"the page has no field for a login"}
	}
	if err != nil {
		return verb.Result{}, err
	}
	return verb.Result{Text: strings.Join(lines, "\n"), Data: data, Value: data}, nil
}
