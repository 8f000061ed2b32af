package record

import (
	"fmt"
	"testing"
)

func TestNews(t *testing.T) {
	lines := func(texts ...string) []string { return texts }
	for want, change := range map[string]Change{
		"{[Order] [] []}":                    {After: lines("Order #A17"), Announced: lines("Order #A17")},
		"{[was saved] [Verlauf] []}":         {After: lines("Verlauf", "Tyres was saved."), Typed: lines("tyres")},
		"{[Gespeichert] [] []}":              {Before: lines("Tyres Create"), After: lines("Tyres CreateGespeichert"), Typed: lines("Tyres")},
		"{[を保存しました] [] []}":                  {Before: lines("注文"), After: lines("注文123を保存しました")},
		"{[] [] [Cart (2)]}":                 {Before: lines("Cart (1)", "12:00"), After: lines("Cart (2)", "12:01")},
		"{[] [] []}":                         {Before: lines("Saved items"), After: lines("Saved items", "Saved", "Not saved", "Nicht gespeichert", "Wird gesendet…")},
		"{[] [Unpublished drafts] []}":       {Before: lines("drafts are here"), After: lines("Unpublished drafts")},
		"{[] [] [1 left]}":                   {Before: lines("0 left"), After: lines("Buy milk", "1 left", "All Active"), Typed: lines("Buy milk")},
		"{[] [] [2 left]}":                   {Before: lines("1 left"), After: lines("Buy milk", "2 left", "All Active Completed"), Typed: lines("Buy milk")},
		"{[Saved] [] []}":                    {After: lines("Buy milk", "Saved"), Typed: lines("Buy milk"), Wrote: true},
		"{[] [Opened] []}":                   {Before: lines("Open"), After: lines("Opened")},
		"{[Note saved] [created a list] []}": {After: lines("ann created a list", "Note saved."), Typed: lines("ann"), NewPage: true},
	} {
		if got := fmt.Sprint(change.News()); got != want {
			t.Errorf("%+v\n got %s\nwant %s", change, got, want)
		}
	}
}
