package look

import (
	"context"
	"fmt"
	"image"
	"os"
	"strconv"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/outfile"
	"tabwire/internal/quote"
	"tabwire/internal/textfile"
	"tabwire/refs"
	"tabwire/refs/picture"
)

const maxBaseBytes = 512 * textfile.Megabyte

type comparisonData struct {
	Base     string            `json:"base"`
	Same     bool              `json:"same"`
	Pixels   int               `json:"pixels"`
	Share    float64           `json:"share"`
	Width    int               `json:"width"`
	Height   int               `json:"height"`
	Cut      bool              `json:"cut"`
	Path     string            `json:"path,omitempty"`
	Parts    []string          `json:"parts,omitempty"`
	Elements []picture.Changed `json:"elements,omitempty"`
}

// allowedShare reads --threshold.
func (c *screenshotCommand) allowedShare() (float64, error) {
	if c.Threshold == "" {
		return 0, nil
	}
	digits, isPercent := strings.CutSuffix(strings.TrimSpace(c.Threshold), "%")
	share, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(digits), ",", ".", 1), 64)
	if isPercent {
		share /= 100
	}
	if inRange := share >= 0 && share < 1; err != nil || !inRange {
		return 0, fault.New("bad_usage", "--threshold %s is not a share of the pixels below all of them", quote.Text(c.Threshold)).WithHint("write it as 0.5%% or 0.005")
	}
	return share, nil
}

// readBase reads the picture to compare with, and any further parts of it.
func (c *screenshotCommand) readBase() (*image.RGBA, error) {
	const remedy = "make it with the same command, and --out in place of --compare"
	var files [][]byte
	for part := 1; part == 1 || exists(partPath(c.Compare, part)); part++ {
		file, err := textfile.ReadBytes(partPath(c.Compare, part), maxBaseBytes)
		if err != nil {
			return nil, fault.From(err).WithHint(remedy)
		}
		files = append(files, file)
	}
	base, err := picture.Join(files)
	if err != nil {
		return nil, fault.New("unreadable_file", "cannot compare with %s, which must be a PNG screenshot: %w", quote.Text(c.Compare), err).WithHint(remedy)
	}
	baseInfo, _ := os.Stat(c.Compare)
	if outInfo, err := os.Stat(c.Out); err == nil && os.SameFile(baseInfo, outInfo) {
		return nil, fault.New("bad_usage", "the picture of the differences would replace the base").WithHint("give --out another name; without --compare it renews the base")
	}
	return base, nil
}

func (c *screenshotCommand) compare(ctx context.Context, env *verb.Env, request picture.Request, base *image.RGBA, destination *outfile.Destination) (verb.Result, error) {
	allowed, _ := c.allowedShare() // request has checked it
	var found *picture.Comparison
	err := env.Draw(ctx, func(page *refs.Page) (err error) {
		found, err = picture.Compare(ctx, page, request, base, allowed)
		return err
	})
	if err != nil {
		return verb.Result{}, err
	}
	data := comparisonData{
		Base: c.Compare, Same: found.Passed, Pixels: found.Pixels, Share: found.Share(),
		Width: found.Is.X, Height: found.Is.Y, Cut: len(found.Picture.Cut) > 0, Elements: found.Elements,
	}
	amount := fmt.Sprintf("%s (%.2g%%)", verb.Counted(found.Pixels, "pixel"), 100*found.Share())
	if found.Share() >= 0.1 {
		amount = fmt.Sprintf("%d pixels (%.0f%%)", found.Pixels, 100*found.Share())
	}
	if found.Passed {
		text := "matches " + quote.Line(c.Compare)
		if found.Pixels > 0 {
			text += " but for " + amount + ", within the threshold"
		}
		return verb.Result{Text: text + pictureNotes(found.Picture), Data: data, Value: data}, nil
	}
	files, err := found.Pictures()
	if err != nil {
		return verb.Result{}, err
	}
	// Sizes can differ in masked pixels alone, which leaves nothing to show.
	text := changesText(found)
	if len(files) > 0 {
		paths, err := saveParts(destination, timeName("diff.png"), files)
		if err != nil {
			return verb.Result{}, err
		}
		if data.Path = paths[0]; len(paths) > 1 {
			data.Parts = paths
		}
		text += "saved the differences, in red: " + quote.Line(strings.Join(paths, ", "))
	}
	failure := c.differs(found, amount)
	// A playbook's report shows the error alone.
	if env.Step != nil {
		failure = fault.Reworded(failure, "", "; "+strings.ReplaceAll(strings.ReplaceAll(text, "differs: ", ""), "\n", "; "))
	}
	return verb.Result{Text: text + pictureNotes(found.Picture), Data: data, Value: data}, failure
}

func (c *screenshotCommand) differs(found *picture.Comparison, amount string) error {
	how, hint := " in "+amount, "--mask TARGET or --threshold allows for what varies; --out in place of --compare renews the base"
	if found.Was != found.Is {
		how = fmt.Sprintf(": it is %dx%d, and the base is %dx%d", found.Is.X, found.Is.Y, found.Was.X, found.Was.Y)
		hint = "if the page has not changed its size, use the base's viewport and flags"
	}
	if found.Restless {
		how += ", and keeps changing"
	}
	return fault.New("picture_differs", "the picture differs from %s%s", quote.Line(c.Compare), how).WithHint("%s", hint)
}

func changesText(found *picture.Comparison) string {
	var text strings.Builder
	for _, each := range found.Elements {
		label := "only in the base"
		if each.Ref != 0 {
			label = each.Label()
		}
		fmt.Fprintf(&text, "differs: %s, %.0fx%.0f px at %.0f,%.0f\n", label, each.Box.Width, each.Box.Height, each.Box.X, each.Box.Y)
	}
	if found.MoreAreas > 0 {
		fmt.Fprintf(&text, "and %s further down\n", verb.Counted(found.MoreAreas, "area"))
	}
	return text.String()
}
