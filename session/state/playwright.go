package state

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/internal/quote"
	"tabwire/session/cookies"
)

// storageState is Playwright's file. Origins have the same shape there as here.
type storageState struct {
	Cookies []playwrightCookie `json:"cookies"`
	Origins []Origin           `json:"origins"`
}

type playwrightCookie struct {
	cookies.Cookie
	PartitionKey         string `json:"partitionKey,omitempty"`
	HasCrossSiteAncestor *bool  `json:"_crHasCrossSiteAncestor,omitempty"`
}

func toPlaywright(login *Login) (file []byte, leftOut []string, err error) {
	out := storageState{Cookies: []playwrightCookie{}, Origins: []Origin{}}
	for _, cookie := range login.Cookies {
		cookie.SameSite = cmp.Or(cookie.SameSite, "Lax")
		cookie.Priority, cookie.SourceScheme, cookie.SourcePort = "", "", 0
		converted := playwrightCookie{Cookie: cookie}
		if partition := cookie.PartitionKey; partition != nil {
			converted.PartitionKey, converted.HasCrossSiteAncestor = partition.TopLevelSite, &partition.HasCrossSiteAncestor
		}
		out.Cookies = append(out.Cookies, converted)
	}
	for _, site := range login.Origins {
		if len(site.SessionStorage) > 0 {
			leftOut = append(leftOut, "the sessionStorage of "+site.Origin)
		}
		kept := Origin{Origin: site.Origin, LocalStorage: append([]Item{}, site.LocalStorage...)}
		for _, database := range site.IndexedDB {
			portable, dropped := portableDatabase(database)
			if dropped > 0 {
				leftOut = append(leftOut, fmt.Sprintf("%d of the records of database %s at %s",
					dropped, quote.Text(database.Name), site.Origin))
			}
			kept.IndexedDB = append(kept.IndexedDB, portable)
		}
		if !kept.empty() {
			out.Origins = append(out.Origins, kept)
		}
	}
	if len(login.Passkeys) > 0 {
		leftOut = append(leftOut, "its passkeys")
	}
	file, err = json.MarshalIndent(out, "", "  ")
	return append(file, '\n'), leftOut, err
}

// portableDatabase drops the records that Playwright would restore as something else.
func portableDatabase(database Database) (portable Database, dropped int) {
	database.Stores = slices.Clone(database.Stores)
	for i := range database.Stores {
		store := &database.Stores[i]
		all := len(store.Records)
		store.NextKey = 0
		store.Records = slices.DeleteFunc(slices.Clone(store.Records), func(record json.RawMessage) bool {
			// A page's own keys and strings are always inside JSON strings, where this cannot occur.
			return strings.Contains(gjson.GetBytes(record, "valueEncoded").Raw, `{"kind":`)
		})
		dropped += all - len(store.Records)
	}
	return database, dropped
}
