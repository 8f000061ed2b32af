package verdict

import (
	"bytes"
	"os"
	"path/filepath"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/quote"
	"tabwire/playbooks"
)

// Promotion is where a playbook was copied to, and where the one that it replaced now is.
type Promotion struct{ Path, Previous string }

// CheckProven refuses a playbook with fewer clean checks in a row than the threshold.
func CheckProven(dir home.Dir, book *playbooks.Playbook, threshold int) error {
	last, err := Read(dir, book)
	if err == nil && last.CleanInARow < threshold {
		return fault.New("not_promoted", "%s has %d of %d clean checks in a row of its present content", book.Name, last.CleanInARow, threshold).
			WithHint("tabwire replay %s --check    # or promote it with --force", quote.Shell(book.Path))
	}
	return err
}

// CheckPortable refuses a playbook that would not find the same playbooks from the user's folder.
func CheckPortable(library playbooks.Library, book *playbooks.Playbook) error {
	for _, linked := range book.Linked() {
		if linked.Place != playbooks.InProject && linked.Place != playbooks.ByPath {
			continue
		}
		promoted, err := os.ReadFile(destination(library, linked))
		if err != nil || !bytes.Equal(promoted, linked.Text()) {
			return fault.New("not_promoted", "%s invokes %s, which the user's folder lacks or has another version of", book.Name, linked.Path).
				WithHint("tabwire playbook promote %s", quote.Shell(linked.Path))
		}
	}
	return nil
}

// Promote copies a playbook to the user's folder. A different one of the same name is kept beside it.
func Promote(library playbooks.Library, book *playbooks.Playbook) (Promotion, error) {
	promotion := Promotion{Path: destination(library, book)}
	if old, err := os.ReadFile(promotion.Path); err == nil && !bytes.Equal(old, book.Text()) {
		promotion.Previous = promotion.Path + ".previous"
		if err := home.Write(promotion.Previous, old); err != nil {
			return Promotion{}, err
		}
	}
	return promotion, home.Write(promotion.Path, book.Text())
}

// destination is the user's playbook of this name if there is one, whatever its extension, since that is what lookup finds.
func destination(library playbooks.Library, book *playbooks.Playbook) string {
	for _, source := range library.Sources() {
		if source.Place == playbooks.InUser && source.Stem() == book.Stem() {
			return source.Path
		}
	}
	extension := ".yaml"
	if filepath.Ext(book.Path) == ".yml" {
		extension = ".yml"
	}
	return filepath.Join(library.User, book.Stem()+extension)
}
