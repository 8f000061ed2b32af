package login

import (
	"strings"
	"testing"
)

const site = "https://shop.test"

var (
	user     = Field{Ref: 1, Type: "text", Name: "user", Form: 1}
	password = Field{Ref: 2, Type: "password", Form: 1}
	prose    = strings.Repeat("The harbour reopened on Monday. ", 40)
)

func shown(names ...string) (controls []Control) {
	for _, name := range names {
		controls = append(controls, Control{Name: name, Shown: true})
	}
	return controls
}

func TestVerdict(t *testing.T) {
	for name, row := range map[string]struct {
		sight Sight
		want  string
	}{
		"a way out":            {Sight{Controls: shown("Abmelden")}, "offers to log out"},
		"of two words":         {Sight{Controls: shown("Wyloguj się")}, "offers to log out"},
		"with a name":          {Sight{Controls: shown("ログアウト (ann)")}, "offers to log out"},
		"in a closed menu":     {Sight{Controls: append(shown("Login history"), Control{Name: "Sign out of Acme"})}, "offers to log out"},
		"that holds 'log in'":  {Sight{Controls: shown("Kirjaudu ulos", "退出登录")}, "offers to log out"},
		"by its address alone": {Sight{Controls: []Control{{Name: "Ondoka", URL: site + "/account/signOut.do"}}}, "offers to log out"},
		"a named user":         {Sight{Text: "Вы вошли как Анна"}, "offers to log out"},
		"an app's own error":   {Sight{Controls: shown("Log out"), Notices: []string{"Your trial has expired"}}, "offers to log out"},
		"a gift card":          {Sight{Controls: shown("Log out"), Fields: []Field{{Type: "text", Name: "code"}}}, "offers to log out"},

		"a way in":             {Sight{Text: prose, Controls: shown("Volver a iniciar sesión")}, "offers to log in"},
		"and a hidden one out": {Sight{Controls: append(shown("로그인"), Control{Name: "로그아웃"})}, "offers to log in"},
		"a stale header":       {Sight{Heading: "Votre session a expiré", Controls: shown("Déconnexion")}, "offers to log in"},
		"a farewell":           {Sight{Text: "ออกจากระบบแล้ว"}, "offers to log in"},
		"a box in a corner":    {Sight{Text: prose, Fields: []Field{user, {Type: "password", Aside: true, Besides: 900}}}, "offers to log in"},
		"a refusal":            {Sight{Text: prose, Notices: []string{"Hasło jest nieprawidłowe"}}, "says that it was refused"},
		"a wrong password":     {Sight{Text: "Password is incorrect. Remember this device", Fields: []Field{user, {Type: "password"}}}, "says that it was refused"},
		"a first step":         {Sight{Text: "Sign in with a security key", Fields: []Field{user, {Type: "password"}}}, "offers to log in"},
		"a push":               {Sight{Text: "Check your phone"}, "asks for a second factor"},
		"a declared code":      {Sight{Controls: shown("Log out"), Fields: []Field{{Type: "text", Autocomplete: "one-time-code"}}}, "asks for a second factor"},
		"a code by its page":   {Sight{Text: "確認コードを入力", Controls: shown("ログアウト"), Fields: []Field{{Type: "text", Numeric: true}}}, "asks for a second factor"},

		"nothing":          {Sight{Text: prose}, "shows no sign"},
		"unknown words":    {Sight{Text: "Kipindi kimeisha", Controls: shown("Ingia tena")}, "shows no sign"},
		"a mailing list":   {Sight{Controls: []Control{{Name: "Abmelden", URL: site + "/newsletter/ende", Shown: true}}}, "shows no sign"},
		"leaving a player": {Sight{Controls: shown("退出全屏", "Salir de pantalla completa")}, "shows no sign"},
		"an article":       {Sight{Controls: []Control{{Name: "How to log out", URL: site + "/help/how-to-log-out", Shown: true}}}, "shows no sign"},
		"another site's":   {Sight{Controls: []Control{{URL: "https://other.test/logout"}}}, "shows no sign"},
	} {
		row.sight.URL = site + "/"
		if got := row.sight.Signs().Verdict(); !strings.HasPrefix(got.How, row.want) {
			t.Errorf("%s: the page %s, want %q", name, got.How, row.want)
		}
	}
}

func TestSince(t *testing.T) {
	const home = site + "/home"
	for _, row := range []struct {
		before, now Signs
		want        Answer
	}{
		{Signs{URL: home, SignOut: true}, Signs{URL: home, SignOut: true}, Yes},
		{Signs{}, Signs{URL: home, SignOut: true}, Yes},
		{Signs{URL: home, SignOut: true}, Signs{URL: home}, No},
		{Signs{URL: home}, Signs{URL: home, Wall: true}, No},
		{Signs{URL: home}, Signs{URL: site + "/users/sign_in?next=/home"}, No},
		{Signs{URL: home}, Signs{URL: "https://id.test/"}, No},
		{Signs{URL: home}, Signs{URL: home}, Unknown},
		{Signs{URL: home, SignIn: true}, Signs{URL: home, SignIn: true}, Unknown},
	} {
		if got := row.now.Since(row.before); got.Answer != row.want {
			t.Errorf("%+v after %+v: the page %s", row.now, row.before, got.How)
		}
	}
}

func TestForm(t *testing.T) {
	box := Field{Ref: 3, Type: "tel", MaxLength: 1}
	focused := Field{Ref: 1, Type: "email", Focused: true}
	for name, row := range map[string]struct {
		sight Sight
		want  Form
	}{
		"after a search":  {Sight{Fields: []Field{{Ref: 9, Type: "text", Name: "q", Form: 1}, user, password}}, Form{User: 1, Password: 2}},
		"after a sign-up": {Sight{Fields: []Field{{Ref: 8, Type: "email", Form: 2}, {Type: "password", Form: 2}, {Type: "password", Form: 2}, user, password}}, Form{User: 1, Password: 2}},
		"among decoys":    {Sight{Fields: []Field{{Type: "email", Form: 1, Decoy: true}, user, {Type: "password", Form: 1, Decoy: true}, password}}, Form{User: 1, Password: 2}},
		"a new password":  {Sight{Fields: []Field{{Ref: 2, Type: "password", Autocomplete: "new-password"}}}, Form{}},
		"boxes":           {Sight{Fields: []Field{box, box, box, box}}, Form{Code: 3}},
		"no form": {Sight{Fields: []Field{focused}, Controls: []Control{
			{Ref: 4, Name: "Weiter mit Google", AfterFocus: true}, {Ref: 5, Name: "Weiter", AfterFocus: true},
		}}, Form{User: 1, Submit: 5}},
	} {
		if got := row.sight.Form(); got != row.want {
			t.Errorf("%s: %+v, want %+v", name, got, row.want)
		}
	}
}
