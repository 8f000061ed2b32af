package look

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/outfile"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/picture"
	"tabwire/refs/view"
)

const defaultImageQuality = 80

type screenshotCommand struct {
	verb.OptionalTarget
	Full     bool   `help:"Take the whole page, not just the viewport."`
	Out      string `short:"o" placeholder:"PATH" help:"The file or folder to write to (default: screenshots in the home folder)."`
	Annotate bool   `help:"Draw each control's ref beside it, and list them."`
	Format   string `enum:",png,jpeg,jpg,webp" default:"" placeholder:"FORMAT" help:"png, jpeg or webp (default: by the file's name, else png)."`
	Quality  *int   `placeholder:"1-100" help:"The quality of a jpeg or webp (default: 80)."`
	All      bool   `help:"Lift the size bound, and keep the screen's own pixel density."`
}

type screenshotData struct {
	Path     string         `json:"path"`
	Format   string         `json:"format"`
	Bytes    int            `json:"bytes"`
	Width    int            `json:"width"`
	Height   int            `json:"height"`
	Scale    float64        `json:"scale"`
	Cut      bool           `json:"cut"`
	Elements []view.Control `json:"elements,omitzero"`
}

func (c *screenshotCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	request, err := c.request()
	if err != nil {
		return verb.Result{}, err
	}
	destination, err := outfile.Prepare(cmp.Or(c.Out, env.Home.Path("screenshots")+"/"))
	if err != nil {
		return verb.Result{}, err
	}
	defer destination.Close()
	page, unmask, err := env.PageToDraw(ctx)
	defer unmask()
	if err != nil {
		return verb.Result{}, err
	}
	taken, err := picture.Take(ctx, page, request)
	if err != nil {
		return verb.Result{}, err
	}
	saved, err := destination.Save(time.Now().Format("20060102-150405.000.")+request.Format, bytes.NewReader(taken.Image))
	if err != nil {
		return verb.Result{}, err
	}
	data := screenshotData{
		Path: saved.Path, Format: request.Format, Bytes: len(taken.Image),
		Width: taken.Width, Height: taken.Height, Scale: taken.Scale, Cut: len(taken.Cut) > 0,
	}
	if c.Annotate {
		data.Elements = taken.Controls
	}
	return verb.Result{Text: pictureText(saved.Path, taken, env.Options.Quiet), Data: data, Value: verb.FilePath(saved.Path)}, nil
}

func (c *screenshotCommand) request() (picture.Request, error) {
	named := imageFormat(filepath.Ext(c.Out))
	request := picture.Request{Full: c.Full, Annotate: c.Annotate, Unbounded: c.All, Quality: *cmp.Or(c.Quality, new(defaultImageQuality))}
	request.Format = cmp.Or(imageFormat("."+c.Format), named)
	if request.Format == "" && c.Quality != nil {
		request.Format = "jpeg"
	}
	request.Format = cmp.Or(request.Format, "png")
	switch {
	case imageFormat(filepath.Ext(c.Selector)) != "" && !strings.Contains(c.Selector, "="):
		return request, fault.New("bad_usage", "%s would be read as the element to take", quote.Text(c.Selector)).
			WithHint("tabwire screenshot --out %s", quote.Shell(c.Selector))
	case named != "" && named != request.Format:
		return request, fault.New("bad_usage", "--format %s does not fit the name %s", c.Format, quote.Text(c.Out)).WithHint("leave out --format")
	case c.Quality != nil && (request.Format == "png" || request.Quality < 1 || request.Quality > 100):
		return request, fault.New("bad_usage", "--quality is from 1 to 100, and only for jpeg and webp").WithHint("tabwire screenshot --format jpeg --quality 60")
	case c.Full && c.Selector != "":
		return request, fault.New("bad_usage", "--full is for the page; an element is always taken whole").WithHint("leave out --full")
	}
	var err error
	request.Target, err = c.Locator()
	return request, err
}

func imageFormat(extension string) string {
	return map[string]string{".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}[strings.ToLower(extension)]
}

func pictureText(path string, taken *picture.Picture, quiet bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "saved %s (%dx%d)", quote.Line(path), taken.Width, taken.Height)
	if taken.Scale < 1 {
		fmt.Fprintf(&text, "\nscaled to %.0f%% to stay within what models accept; --all lifts that bound", 100*taken.Scale)
	}
	for _, reason := range taken.Cut {
		text.WriteString("\ncut: " + reason)
	}
	for i, control := range taken.Controls {
		if quiet {
			break
		}
		if text.Len() > refs.DefaultBudget {
			fmt.Fprintf(&text, "\nand %d more: tabwire snapshot --all -i", len(taken.Controls)-i)
			break
		}
		text.WriteString("\n" + control.Label())
	}
	return text.String()
}
