package emulate

import (
	"slices"
	"testing"

	"tabwire/cdp/intercept"
)

func TestNetworks(t *testing.T) {
	for text, want := range map[string]intercept.Throttle{
		"Slow 3G":                {Latency: 2000, Down: 50_000, Up: 50_000},
		"300ms, 2 Mbps, 500kbps": {Latency: 300, Down: 250_000, Up: 62_500},
		"1.5s":                   {Latency: 1500},
		"8kbps":                  {Down: 1000},
		"300":                    {},
		"-1s":                    {},
		"1mbps,300ms":            {},
		"1s,1mbps,1mbps,1mbps":   {},
		"1s,NaNmbps":             {},
	} {
		stored, err := ParseNetwork(text)
		if got := throttleOf(stored); got != want || (err != nil) != (want == intercept.Throttle{}) {
			t.Errorf("%s: got %v (%v), want %v", text, got, err, want)
		}
	}
}

func TestTimes(t *testing.T) {
	for text, want := range map[string]string{
		"2030-01-31":                  "2030-01-31T00:00:00",
		"2030-01-31 9:30":             "2030-01-31T09:30:00",
		"2030-01-31t09:30z":           "2030-01-31T09:30:00Z",
		"2030-01-31T09:30:01.5+05:30": "2030-01-31T09:30:01.5+05:30",
		"2030-02-31":                  "",
		`2030-01-31");alert(1`:        "",
	} {
		if got, err := ParseTime(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q (%v), want %q", text, got, err, want)
		}
	}
}

func TestPasskeysOfAccounts(t *testing.T) {
	ann := Passkey{ID: "1", Discoverable: true, Site: "shop.test", UserHandle: "ann", SignCount: 9}
	older, annAgain, bob, elsewhere := ann, ann, ann, ann
	older.SignCount, annAgain.ID = 1, "2"
	bob.ID, bob.UserHandle = "3", "bob"
	elsewhere.ID, elsewhere.Site = "4", "bank.test"
	for name, each := range map[string][2][]Passkey{
		"a counter never goes back":    {WithPasskeys([]Passkey{ann}, older), {ann}},
		"an account has one":           {WithPasskeys([]Passkey{ann, bob}, annAgain), {bob, annAgain}},
		"a login's replace its site's": {InPlaceOf([]Passkey{bob, elsewhere}, []Passkey{ann}), {elsewhere, ann}},
		"a site deletes one":           {PasskeyChange{Deleted: "1"}.Apply([]Passkey{ann, bob}), {bob}},
	} {
		if !slices.Equal(each[0], each[1]) {
			t.Errorf("%s: got %v, want %v", name, each[0], each[1])
		}
	}
	if !ann.ServesAny([]string{"https://id.shop.test:8443"}) || ann.ServesAny([]string{"https://myshop.test"}) {
		t.Error("a passkey serves its site and the subdomains, and no other")
	}
}
