package pager

import (
	"strings"
	"testing"
)

const site = "https://shop.test"

func button(names ...string) control { return control{Names: names} }

func link(name, path string) control { return control{Names: []string{name}, URL: site + path} }

func with(c control, change func(*control)) control {
	change(&c)
	return c
}

func disabled(c control) control { return with(c, func(c *control) { c.Disabled = true }) }
func posting(c control) control  { return with(c, func(c *control) { c.Posts = true }) }
func rtl(c control) control      { return with(c, func(c *control) { c.RightToLeft = true }) }
func below(c control) control    { return with(c, func(c *control) { c.Below = true }) }

func plain(text string, controls ...control) bar { return bar{Text: text, Controls: controls} }
func marked(text string, controls ...control) bar {
	return bar{Marked: true, Text: text, Controls: controls}
}

func outcome(way Way) string {
	switch {
	case way.Spent:
		return "end"
	case way.chosen.by != 0:
		return "press " + way.chosen.Names[0]
	case way.end.suspect != nil:
		return way.end.suspect.Names[0] + " " + string(way.end.risk)
	case way.end.counted:
		return "counted"
	}
	return "nothing"
}

func TestWay(t *testing.T) {
	for _, row := range []struct {
		at   string
		bar  bar
		want string
	}{
		{"/list", plain("", link("Next »", "/list?page=2")), "press Next »"},
		{"/list?after=a", plain("", link("Siguiente", "/list?after=b")), "press Siguiente"},
		{"/p1.html", plain("", link("ถัดไป", "/p2.html")), "press ถัดไป"},
		{"/archive?order=new", plain("", link("Next", "/archive?order=new&page=2")), "press Next"},
		{"/", plain("", link("Older posts", "/older.html")), "press Older posts"},
		{"/", plain("", link("Inayofuata", "/page/2/")), "press Inayofuata"},
		{"/", plain("", button("下一页")), "press 下一页"},
		{"/", plain("", button("Показать ещё 20")), "press Показать ещё 20"},
		{"/", plain("Seite 2 von 3", button("Zurück"), button("Weiter")), "press Weiter"},
		{"/", plain("11–20 / 25", button("‹"), button("›"), button("»")), "press ›"},
		{"/", plain("", disabled(button("Previous")), button("Next")), "press Next"},
		{"/", plain("२", link("१", "/a"), link("३", "/c")), "press ३"},
		{"/", marked("2", posting(button("1")), posting(button("3"))), "press 3"},
		{"/", marked("", rtl(button("→")), rtl(button("←"))), "press ←"},
		{"/", marked("", rtl(button("«")), rtl(button("»"))), "press »"},
		{"/page/2", marked("", rtl(link("›", "/page/1")), rtl(link("‹", "/page/3"))), "press ‹"},
		{"/l2", plain("", rtl(link("»", "/l1")), rtl(link("«", "/l3"))), "press «"},
		{"/b", plain("", rtl(link("▶", "/a")), rtl(link("◀", "/c"))), "press ◀"},

		{"/", plain("", link("→", "/story")), "nothing"},
		{"/", plain("", button("Weiter")), "Weiter may be the next step"},
		{"/", plain("Schritt 2 von 3", button("Zurück"), button("Weiter")), "Weiter may be the next step"},
		{"/", plain("", link("Volgende", "/contract/einde")), "Volgende may be the next step"},
		{"/", marked("", posting(button("Next"))), "Next would send a form"},
		{"/", plain("", posting(button("Load more"))), "Load more would send a form"},
		{"/plan", plain("", link("Next", "/plan?step=2")), "Next may send"},
		{"/checkout/1", plain("", link("Next", "/checkout/2")), "Next may send"},
		{"/plan", marked("", link("Next", "/plan/cancel?page=2")), "Next may send"},
		{"/", marked("", button("Weiter", "Vertrag kündigen")), "Weiter may send"},
		{"/", plain("", button("Show more and subscribe")), "Show more and subscribe may send"},
		{"/", plain("", disabled(button("2")), button("3"), button("4")), "nothing"},
		{"/", plain("", link("Next steps for your garden", "/garden")), "nothing"},
		{"/", plain("", button("More")), "nothing"},

		{"/", marked("", disabled(button("Next"))), "end"},
		{"/page/3", marked("3", link("1", "/"), link("2", "/page/2")), "end"},
		{"/", marked("3ページ中3ページ"), "end"},
		{"/page/2", marked("", link("السابق", "/")), "end"},
		{"/", plain("", disabled(button("Next"))), "nothing"},
		{"/", marked("Ukurasa 1 kati ya 3"), "counted"},
		{"/page/2", marked("", link("Iliyotangulia", "/"), button("Inayofuata")), "Inayofuata may lead to more"},
		{"/page/2", marked("", link("»", "/page/9")), "» may lead to more"},
		{"/", plain("", below(button("Onyesha zaidi"))), "Onyesha zaidi may lead to more"},
		{"/", plain("", below(button("Delete all"))), "nothing"},
	} {
		way, _ := sight{URL: site + row.at, Bars: []bar{row.bar}}.way(true)
		if got := outcome(way); !strings.HasPrefix(got, row.want) {
			t.Errorf("at %s, %q with %v gives %q, want %q", row.at, row.bar.Text, row.bar.Controls[:min(1, len(row.bar.Controls))], got, row.want)
		}
	}
}
