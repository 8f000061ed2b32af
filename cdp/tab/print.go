package tab

import (
	"context"
	"io"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

// Paper is what to print on. With no Size, the page's own @page rule decides.
type Paper struct {
	Size      string
	Landscape bool
}

// Print returns the page as a PDF, with its backgrounds and an outline of its headings.
func (t *Tab) Print(ctx context.Context, paper Paper) (io.ReadCloser, error) {
	params := cdp.Params{
		"transferMode": "ReturnAsStream", "printBackground": true, "generateTaggedPDF": true, "generateDocumentOutline": true,
		"landscape": paper.Landscape, "preferCSSPageSize": paper == Paper{},
	}
	inches := map[string][2]float64{"a3": {11.69, 16.54}, "a4": {8.27, 11.69}, "a5": {5.83, 8.27}, "letter": {8.5, 11}, "legal": {8.5, 14}}
	if size, known := inches[paper.Size]; known {
		params["paperWidth"], params["paperHeight"] = size[0], size[1]
	}
	printed, err := t.Call(ctx, "Page.printToPDF", params)
	if cdp.Refused(err) {
		return nil, fault.New("capture_failed", "%w", err).WithHint("tabwire screenshot --full    # if the tab shows a PDF, download --url saves it")
	}
	if err != nil {
		return nil, err
	}
	return t.Stream(ctx, printed.Get("stream").Str), nil
}
