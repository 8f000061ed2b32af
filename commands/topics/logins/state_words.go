package logins

import (
	"fmt"
	"strings"
	"time"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/session/state"
)

// stateData is all that may be shown of a login: no name or value of what it holds.
func stateData(name string, login *state.Login) verb.Data {
	items, databases := 0, 0
	for _, origin := range login.Origins {
		items += len(origin.LocalStorage) + len(origin.SessionStorage)
		databases += len(origin.IndexedDB)
	}
	data := verb.Data{
		"name": name, "origins": login.OriginNames(), "cookies": len(login.Cookies), "items": items, "databases": databases,
		"saved_at": login.SavedAt.Format(time.RFC3339), "age_seconds": int(time.Since(login.SavedAt).Seconds()),
		"expires": nil, "expired": login.Expired(time.Now()), "playbook": login.Playbook,
		"check_url": secret.MaskURL(login.CheckURL), "check_selector": login.CheckSelector,
	}
	if ends := login.Expires(); !ends.IsZero() {
		data["expires"] = ends.Format(time.RFC3339)
	}
	return data
}

func stateContent(data verb.Data) string {
	var parts []string
	for _, kind := range []string{"cookies", "items", "databases"} {
		if count := data[kind]; count == 1 {
			parts = append(parts, "1 "+strings.TrimSuffix(kind, "s"))
		} else if count != 0 {
			parts = append(parts, fmt.Sprint(count, " ", kind))
		}
	}
	return strings.Join(parts, ", ") + " of " + quote.Line(strings.Join(data["origins"].([]string), ", "))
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

func noteLeftOut(data verb.Data, leftOut []string) string {
	if len(leftOut) == 0 {
		return ""
	}
	data["left_out"] = leftOut
	return "\nleft out: " + quote.Line(strings.Join(leftOut, "; "))
}
