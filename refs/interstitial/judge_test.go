package interstitial

import (
	"slices"
	"strings"
	"testing"

	"tabwire/internal/login"
	"tabwire/refs"
)

func TestJudge(t *testing.T) {
	type sight = login.Sight
	email, password := login.Field{Type: "email"}, login.Field{Type: "password"}
	prose := strings.Repeat("Гавань снова открылась в понедельник. ", 15)
	for name, row := range map[string]struct {
		seen   sight
		status int
		want   string
	}{
		"a bare form":       {sight{Fields: []login.Field{email, password}}, 200, "the page asks for a password"},
		"with sales talk":   {sight{Title: "Вход", Text: prose, Fields: []login.Field{{Type: "password", Besides: 600}}}, 200, "the page asks for a password"},
		"with a CAPTCHA":    {sight{Captcha: true, Fields: []login.Field{password}}, 200, "the page asks for a password, with a CAPTCHA"},
		"a first step":      {sight{Heading: "ログイン", Text: "ログイン 次へ", Fields: []login.Field{email}}, 200, "the page asks who you are"},
		"by its address":    {sight{URL: "https://a.test/sso/start", Text: "Karibu", Fields: []login.Field{email}}, 200, "the page asks who you are"},
		"a demand":          {sight{Text: "请先登录"}, 200, "the page asks you to log in"},
		"a challenge":       {sight{Title: "Even geduld...", Text: "shop.test"}, 200, "the page checks for a human"},
		"a long one at 403": {sight{Text: prose + "Подтвердите, что вы человек"}, 403, "the page checks for a human"},
		"a lone CAPTCHA":    {sight{Captcha: true, Text: "One more step"}, 200, "the page shows a CAPTCHA"},
		"a refusal":         {sight{Heading: "Erişim engellendi", Text: "Erişim engellendi 18.2f"}, 200, `the page says "Erişim engellendi"`},
		"an empty page":     {sight{Empty: true}, 200, "the page is empty"},

		"a box beside content": {sight{Text: prose, Fields: []login.Field{{Type: "password", Aside: true, Besides: 600}}}, 200, ""},
		"a change of password": {sight{Fields: []login.Field{password, password}}, 200, ""},
		"a sign-up":            {sight{Heading: "Crear una cuenta", Fields: []login.Field{email, password}}, 200, ""},
		"a decoy":              {sight{Text: "News", Fields: []login.Field{{Type: "password", Decoy: true}}}, 200, ""},
		"a setting":            {sight{Fields: []login.Field{password}, Controls: []login.Control{{Name: "Wyloguj", Shown: true}}}, 200, ""},
		"a contact form":       {sight{Captcha: true, Fields: []login.Field{email, {Type: "textarea"}}}, 200, ""},
		"a ticket's state":     {sight{Heading: "Blocked by the supplier", Text: "Blocked by the supplier"}, 200, ""},
		"an empty 404":         {sight{Empty: true}, 404, ""},
	} {
		wall := judge(row.seen, row.status, true)
		if wall.Reason != row.want {
			t.Errorf("%s: %q, want %q", name, wall.Reason, row.want)
		}
		hasPassword := slices.ContainsFunc(row.seen.Fields, func(field login.Field) bool { return field.Type == "password" })
		quick := glance{refs.Facts{URL: row.seen.URL, Title: row.seen.Title}, row.seen.Text, hasPassword || row.seen.Captcha || row.seen.Empty}
		if wall.Found() && !quick.mayBeWall() {
			t.Errorf("%s: a glance passes it over", name)
		}
	}
}
