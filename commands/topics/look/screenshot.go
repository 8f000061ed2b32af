package look

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/outfile"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/refs/picture"
	"tabwire/refs/view"
)

const defaultImageQuality = 80

type screenshotCommand struct {
	verb.OptionalTarget
	Full      bool     `help:"Take the whole page, not just the viewport."`
	Out       string   `short:"o" placeholder:"PATH" help:"The file or folder to write to (default: screenshots in the home folder)."`
	Annotate  bool     `help:"Draw each control's ref beside it, and list them."`
	Format    string   `enum:",png,jpeg,jpg,webp" default:"" placeholder:"FORMAT" help:"png, jpeg or webp (default: by the file's name, else png)."`
	Quality   *int     `placeholder:"1-100" help:"The quality of a jpeg or webp (default: 80)."`
	All       bool     `help:"Lift the size bound, and keep the screen's own pixel density."`
	Compare   string   `step:"source" placeholder:"BASE" help:"Fail if it looks different from this PNG, which was taken with the same flags. --out then gets the differences."`
	Mask      []string `sep:"none" step:"selector" placeholder:"TARGET" help:"Paint over all that this matches, and leave it out of a comparison. Repeatable."`
	Threshold string   `placeholder:"SHARE" help:"The share of the pixels that may differ, as in 0.5% or 0.005 (default: none)."`
}

type screenshotData struct {
	Path     string         `json:"path"`
	Parts    []string       `json:"parts,omitempty"` // all the files, if there are several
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
	var base *image.RGBA
	if c.Compare != "" {
		if base, err = c.readBase(); err != nil {
			return verb.Result{}, err
		}
	}
	destination, err := outfile.Prepare(cmp.Or(c.Out, env.Home.Path("screenshots")+"/"))
	if err != nil {
		return verb.Result{}, err
	}
	defer destination.Close()
	if base != nil {
		return c.compare(ctx, env, request, base, destination)
	}
	var taken *picture.Picture
	err = env.Draw(ctx, func(page *refs.Page) (err error) {
		taken, err = picture.Take(ctx, page, request)
		return err
	})
	if err != nil {
		return verb.Result{}, err
	}
	var files [][]byte
	for _, part := range taken.Parts {
		files = append(files, part.Image)
	}
	paths, err := saveParts(destination, timeName(request.Format), files)
	if err != nil {
		return verb.Result{}, err
	}
	first := taken.Parts[0]
	data := screenshotData{
		Path: paths[0], Format: request.Format, Bytes: len(first.Image),
		Width: first.Width, Height: first.Height, Scale: taken.Scale, Cut: len(taken.Cut) > 0,
	}
	if len(paths) > 1 {
		data.Parts = paths
	}
	if c.Annotate {
		data.Elements = append([]view.Control{}, taken.Controls...)
	}
	return verb.Result{Text: pictureText(paths, taken, env.Options.Quiet), Data: data, Value: verb.FilePath(paths[0])}, nil
}

func (c *screenshotCommand) Precheck() error {
	_, err := c.request()
	return err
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
	case c.Compare != "" && (c.Annotate || request.Format != "png"):
		return request, fault.New("bad_usage", "--compare works on plain PNG pictures").WithHint("leave out --annotate, --format and --quality, and end --out in .png")
	case c.Compare == "" && c.Threshold != "":
		return request, fault.New("bad_usage", "--threshold is for a comparison").WithHint("add --compare BASE")
	}
	for _, text := range c.Mask {
		mask, err := locator.Parse(text)
		if err != nil {
			return request, err
		}
		request.Masks = append(request.Masks, mask)
	}
	_, err := c.allowedShare()
	if err != nil {
		return request, err
	}
	request.Target, err = c.Locator()
	return request, err
}

func imageFormat(extension string) string {
	return map[string]string{".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}[strings.ToLower(extension)]
}

// pictureNotes are lines, each after a line break, on what the picture does not show as it is.
func pictureNotes(taken *picture.Picture) string {
	var text strings.Builder
	if taken.Scale < 1 {
		fmt.Fprintf(&text, "\nscaled to %.0f%% to stay within what models accept; --all lifts that bound", 100*taken.Scale)
	}
	for _, reason := range taken.Cut {
		text.WriteString("\ncut: " + reason)
	}
	for _, mask := range taken.IdleMasks {
		text.WriteString("\nthe mask " + quote.Text(mask.Source) + " matches nothing visible")
	}
	return text.String()
}

func pictureText(paths []string, taken *picture.Picture, quiet bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "saved %s (%dx%d)", quote.Line(paths[0]), taken.Parts[0].Width, taken.Parts[0].Height)
	if last := len(paths) - 1; last > 0 {
		fmt.Fprintf(&text, "\nit is the top of %d parts, which end with %s; --all makes one picture", len(paths), quote.Line(filepath.Base(paths[last])))
	}
	text.WriteString(pictureNotes(taken))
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
