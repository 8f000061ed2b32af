package state

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/fileurl"
	"tabwire/internal/home"
	"tabwire/internal/program"
	"tabwire/internal/quote"
)

// place is where an export is kept. Its content reaches other programs by a pipe, never by an argument or a file.
type place interface {
	open(ctx context.Context) (io.ReadCloser, error)
	write(ctx context.Context, content []byte) error
}

func placeOf(address string) (place, error) {
	scheme, rest, hasScheme := strings.Cut(address, "://")
	first, second, _ := strings.Cut(rest, "/")
	named := first != "" && second != "" && !strings.HasSuffix(second, "/")
	switch scheme = strings.ToLower(scheme); {
	case !hasScheme:
		return localFile(address), nil
	case scheme == "file":
		return localFile(fileurl.Path(rest)), nil
	case scheme == "s3" && named:
		return s3Object("s3://" + rest), nil
	case scheme == "op" && named && !strings.Contains(second, "/") && first[0] != '-' && second[0] != '-':
		return opDocument{vault: first, title: second}, nil
	}
	return nil, fault.New("bad_usage", "%s is not a place for a saved login", quote.Text(address)).
		WithHint("use a path, s3://bucket/key or op://vault/title")
}

type localFile string

func (f localFile) open(context.Context) (io.ReadCloser, error) {
	file, err := os.Open(string(f))
	if err != nil {
		return nil, unreadable(err)
	}
	return file, nil
}

func (f localFile) write(_ context.Context, content []byte) error {
	// A replaced file would pass on its own, wider, permissions.
	if old, err := os.Stat(string(f)); err == nil {
		if !old.Mode().IsRegular() {
			return fault.New("bad_usage", "%s is not a file", quote.Line(string(f))).WithHint("name the file to write")
		}
		if err := os.Chmod(string(f), home.FileMode); err != nil {
			return home.WriteFailure(string(f), err)
		}
	}
	return home.Write(string(f), content)
}

type s3Object string

func (o s3Object) open(ctx context.Context) (io.ReadCloser, error) {
	return outputOf(ctx, "aws", "s3", "cp", string(o), "-")
}

func (o s3Object) write(ctx context.Context, content []byte) error {
	_, err := program.Run(ctx, content, "aws", "s3", "cp", "-", string(o))
	return err
}

type opDocument struct{ vault, title string }

func (d opDocument) open(ctx context.Context) (io.ReadCloser, error) {
	return outputOf(ctx, "op", "document", "get", d.title, "--vault", d.vault)
}

// write edits the document if there is one: 1Password would accept a second with the same title, and then find neither.
func (d opDocument) write(ctx context.Context, content []byte) error {
	listing, err := program.Run(ctx, nil, "op", "document", "list", "--vault", d.vault, "--format", "json")
	if err != nil {
		return err
	}
	var documents []struct{ ID, Title string }
	if err := json.Unmarshal(listing, &documents); err != nil && len(bytes.TrimSpace(listing)) > 0 {
		return fmt.Errorf("cannot read op's list of documents: %w", err)
	}
	args := []string{"document", "create", "-", "--title", d.title}
	for _, document := range documents {
		if strings.EqualFold(document.Title, d.title) || document.ID == d.title {
			args = []string{"document", "edit", d.title, "-"}
		}
	}
	_, err = program.Run(ctx, content, "op", append(args, "--vault", d.vault, "--file-name", d.title)...)
	return err
}

func outputOf(ctx context.Context, name string, args ...string) (io.ReadCloser, error) {
	output, err := program.Run(ctx, nil, name, args...)
	return io.NopCloser(bytes.NewReader(output)), err
}

func unreadable(err error) error {
	return fault.New("unreadable_file", "cannot read the file: %w", err).WithHint("check the path")
}
