package logins

import (
	"fmt"
	"strings"
	"time"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/internal/seal"
	"tabwire/internal/secret"
	"tabwire/session/state"
)

// stateData is all that may be shown of a login: no name or value of what it holds.
type stateData struct {
	AgeSeconds    int       `json:"age_seconds"`
	CheckSelector string    `json:"check_selector"`
	CheckURL      string    `json:"check_url"`
	Cookies       int       `json:"cookies"`
	Databases     int       `json:"databases"`
	Expired       bool      `json:"expired"`
	Expires       *string   `json:"expires"`
	Items         int       `json:"items"`
	LeftOut       []string  `json:"left_out,omitempty"`
	Lock          seal.Lock `json:"lock,omitempty"`
	Name          string    `json:"name"`
	Origins       []string  `json:"origins"`
	Passkeys      int       `json:"passkeys,omitempty"`
	Playbook      string    `json:"playbook"`
	SavedAt       string    `json:"saved_at"`
}

func describeState(name string, login *state.Login) stateData {
	items, databases := 0, 0
	for _, origin := range login.Origins {
		items += len(origin.LocalStorage) + len(origin.SessionStorage)
		databases += len(origin.IndexedDB)
	}
	data := stateData{
		Name: name, Origins: login.OriginNames(), Cookies: len(login.Cookies), Items: items, Databases: databases, Passkeys: len(login.Passkeys),
		SavedAt: login.SavedAt.Format(time.RFC3339), AgeSeconds: int(time.Since(login.SavedAt).Seconds()),
		Expired: login.Expired(time.Now()), Playbook: login.Playbook,
		CheckURL: secret.MaskURL(login.CheckURL), CheckSelector: login.CheckSelector,
	}
	if ends := login.Expires(); !ends.IsZero() {
		data.Expires = new(ends.Format(time.RFC3339))
	}
	return data
}

func stateContent(data stateData) string {
	var parts []string
	add := func(count int, noun string) {
		if count > 0 {
			parts = append(parts, verb.Counted(count, noun))
		}
	}
	add(data.Cookies, "cookie")
	add(data.Items, "item")
	add(data.Databases, "database")
	add(data.Passkeys, "passkey")
	return strings.Join(parts, ", ") + " of " + quote.Line(strings.Join(data.Origins, ", "))
}

func stateTimes(login *state.Login) string {
	words := "saved " + roughly(time.Since(login.SavedAt)) + " ago"
	switch ends := login.Expires(); {
	case ends.IsZero():
		return words + ", no known expiry"
	case ends.Before(time.Now()):
		return words + ", expired " + roughly(time.Since(ends)) + " ago"
	default:
		return words + ", expires in " + roughly(time.Until(ends))
	}
}

func roughly(length time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case length >= 2*day:
		return fmt.Sprintf("%dd", length.Round(day)/day)
	case length >= 2*time.Hour:
		return fmt.Sprintf("%.0fh", length.Hours())
	case length >= 2*time.Minute:
		return fmt.Sprintf("%.0fm", length.Minutes())
	}
	return fmt.Sprintf("%.0fs", max(length, 0).Seconds())
}

func leftOutLine(leftOut []string) string {
	if len(leftOut) == 0 {
		return ""
	}
	return "\nleft out: " + quote.Line(strings.Join(leftOut, "; "))
}
