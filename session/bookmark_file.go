package session

import (
	"context"
	"encoding/json"

	"tabwire/cdp/tab"
	"tabwire/internal/seal"
)

const bookmarkVersion = 2

// bookmarkFile is a bookmark as it is stored. No name says for sure which text is a credential, so all that the user
// gave is sealed.
type bookmarkFile struct {
	Bookmark
	Sealed string `json:"sealed,omitempty"`
}

type sealedSettings struct {
	Dialog    *tab.Answer          `json:"dialog,omitempty"`
	Emulation map[string]Emulation `json:"emulation,omitempty"`
}

func (b Bookmarks) encode(ctx context.Context, bookmark Bookmark) ([]byte, error) {
	file := bookmarkFile{Bookmark: bookmark}
	file.Version = bookmarkVersion
	if bookmark.Dialog != nil || len(bookmark.Emulation) > 0 {
		text, err := json.Marshal(sealedSettings{bookmark.Dialog, bookmark.Emulation})
		if err == nil {
			text, err = seal.Keys{Home: b.Home}.Seal(ctx, seal.ByKey, text)
		}
		if err != nil {
			return nil, err
		}
		file.Sealed = string(text)
	}
	text, err := json.Marshal(file)
	return append(text, '\n'), err
}

func (b Bookmarks) decode(text []byte) (Bookmark, error) {
	var file bookmarkFile
	var settings sealedSettings
	err := json.Unmarshal(text, &file)
	switch {
	case err != nil || file.Version > bookmarkVersion:
	case file.Version < bookmarkVersion:
		settings, err = b.settingsOfVersion1(text)
	case file.Sealed != "":
		if text, err = b.unseal("", []byte(file.Sealed)); err == nil {
			err = json.Unmarshal(text, &settings)
		}
	}
	file.Dialog, file.Emulation = settings.Dialog, settings.Emulation
	return file.Bookmark, err
}

// settingsOfVersion1 reads a file in which only the text of an answer and each header's value were sealed.
func (b Bookmarks) settingsOfVersion1(text []byte) (settings sealedSettings, err error) {
	var old struct {
		Dialog struct {
			SealedText []byte `json:"sealed_text"`
		}
		Emulation map[string]struct{ Headers []struct{ Sealed []byte } }
	}
	if err = json.Unmarshal(text, &old); err == nil {
		err = json.Unmarshal(text, &settings)
	}
	if err == nil && old.Dialog.SealedText != nil {
		text, err = b.unseal("", old.Dialog.SealedText)
		settings.Dialog.Text = new(string(text))
	}
	for key, emulation := range old.Emulation {
		for i, header := range emulation.Headers {
			if err == nil && header.Sealed != nil {
				into := &settings.Emulation[key].Headers[i]
				text, err = b.unseal(into.Origin, header.Sealed)
				into.Value = string(text)
			}
		}
	}
	return settings, err
}

func (b Bookmarks) unseal(binding string, sealed []byte) ([]byte, error) {
	// Only making a key can wait.
	return seal.Keys{Home: b.Home, Binding: binding}.Open(context.Background(), "it", sealed)
}
