package secret

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"time"

	"tabwire/internal/home"
	"tabwire/internal/seal"
)

const (
	askedScheme  = "asked"
	askedKeptFor = 15 * time.Minute
)

// Keep holds a person's answer for the commands that follow, and returns a reference to it. The file is sealed with
// the random name in the reference, which is not stored.
func Keep(ctx context.Context, dir home.Dir, value string) (ref string, err error) {
	if value == "" {
		return "", unavailable("the answer is empty").WithHint("ask again")
	}
	DropOldAnswers(dir)
	name := rand.Text()
	sealed, err := seal.Keys{Home: dir, Binding: name}.Seal(ctx, seal.ByKey, []byte(value))
	if err != nil {
		return "", err
	}
	return askedScheme + "://" + name, home.Write(answerPath(dir, name), sealed)
}

func fromAnswer(ctx context.Context, name string) (string, error) {
	dir, err := home.Find()
	if err != nil {
		return "", err
	}
	DropOldAnswers(dir)
	value, err := os.ReadFile(answerPath(dir, name))
	if err == nil {
		value, err = seal.Keys{Home: dir, Binding: name}.Open(ctx, "the answer", value)
	}
	if err != nil {
		return "", unavailable("that answer is gone: one is kept for %.0f minutes", askedKeptFor.Minutes()).
			WithHint("tabwire ask PROMPT --secret")
	}
	return string(value), nil
}

func answerPath(dir home.Dir, name string) string {
	return dir.Path(askedScheme, fmt.Sprintf("%x", sha256.Sum256([]byte(name))))
}

// DropOldAnswers deletes those that have had their time.
func DropOldAnswers(dir home.Dir) {
	files, _ := os.ReadDir(dir.Path(askedScheme))
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > askedKeptFor {
			_ = os.Remove(dir.Path(askedScheme, file.Name()))
		}
	}
}
