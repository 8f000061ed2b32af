package transfer

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"tabwire/cdp/download"
	"tabwire/cdp/request"
	"tabwire/commands/act"
	"tabwire/commands/topics/network"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/outfile"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/refs/files"
	"tabwire/refs/locator"
)

type downloadCommand struct {
	Selector string `arg:"" optional:"" name:"target" step:"selector" help:"A link or picture to save, without clicking it."`
	Click    string `placeholder:"TARGET" step:"selector" help:"Click this, and save the download that it starts."`
	URL      string `name:"url" placeholder:"URL" step:"url" help:"Save this URL, with the tab's login."`
	verb.Narrowing
	Out string `short:"o" placeholder:"PATH" help:"The file or folder to write to (default: the server's name, in the current folder)."`
}

func (c *downloadCommand) Precheck() error {
	switch {
	case len(slices.DeleteFunc([]string{c.Selector, c.Click, c.URL}, func(given string) bool { return given == "" })) != 1:
		return fault.New("bad_usage", "download takes one of TARGET, --click and --url").WithHint("tabwire download --click text=Export --out export.csv")
	case request.IsWeb(c.Selector):
		return fault.New("bad_usage", "%s would be read as an element", quote.Text(c.Selector)).WithHint("tabwire download --url %s", quote.Shell(c.Selector))
	}
	return nil
}

func (c *downloadCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	err := c.Precheck()
	var target locator.Locator
	if err == nil && c.URL == "" {
		target, err = c.Locate(c.Selector + c.Click)
	}
	if err != nil {
		return verb.Result{}, err
	}
	destination, err := outfile.Prepare(c.Out)
	if err != nil {
		return verb.Result{}, err
	}
	defer destination.Close()
	job := &downloading{env: env, destination: destination, meter: newMeter(env.Err)}
	defer job.meter.Clear()
	switch {
	case c.URL != "":
		return job.fromURL(ctx, c.URL)
	case c.Click != "":
		return job.fromClick(ctx, target)
	}
	return job.fromElement(ctx, target)
}

// downloadData names in Downloads the others that the click started.
type downloadData struct {
	verb.SavedFile
	URL       string   `json:"url"`
	Downloads []string `json:"downloads,omitempty"`
}

// downloading is one download on its way to the disk.
type downloading struct {
	env         *verb.Env
	destination *outfile.Destination
	meter       *meter
	data        downloadData
}

func (s *downloading) fromURL(ctx context.Context, typed string) (verb.Result, error) {
	client, address, err := network.ClientFor(ctx, s.env, typed)
	if err != nil {
		return verb.Result{}, err
	}
	return s.get(ctx, client, address, "")
}

func (s *downloading) fromElement(ctx context.Context, target locator.Locator) (verb.Result, error) {
	element, err := s.env.Element(ctx, target)
	if err != nil {
		return verb.Result{}, err
	}
	address, name, err := files.Source(ctx, element)
	if err != nil {
		return verb.Result{}, err
	}
	if address == "" {
		return verb.Result{}, fault.New("no_source", "%s has no file's address", element.Label()).WithHint("tabwire download --click %s", element.Ref)
	}
	return s.get(ctx, request.New(s.env.Handle.Tab, element.Frame.Session, element.Frame.ID), address, name)
}

func (s *downloading) get(ctx context.Context, client *request.Client, address, name string) (verb.Result, error) {
	defer client.Close()
	file, err := download.Get(ctx, client, address, name, s.meter.show)
	if err != nil {
		return verb.Result{}, err
	}
	return s.save(file)
}

func (s *downloading) fromClick(ctx context.Context, target locator.Locator) (verb.Result, error) {
	env := s.env
	page, err := env.Page(ctx)
	if err == nil {
		// This also tells a stuck tab, within an element's time.
		_, err = page.Scope().Facts(ctx)
	}
	if err != nil {
		return verb.Result{}, err
	}
	catcher, err := download.Expect(ctx, page.Tab, env.Pool.StagingDir(*env.Handle))
	if err != nil {
		return verb.Result{}, err
	}
	defer catcher.Close()
	clicked, err := act.ClickQuietly(ctx, env, target)
	if err != nil {
		return clicked, err
	}
	file, err := catcher.Wait(ctx, s.meter.show)
	var result verb.Result
	switch again, refetch := errors.AsType[*download.Refetch](err); {
	case refetch:
		result, err = s.get(ctx, again.Client, again.URL, again.Name)
	case fault.Is(err, "no_download"):
		page.Tab.Send("Page.stopLoading", nil)
		return clicked, err
	case err == nil:
		result, err = s.save(file)
	}
	if others := catcher.Others(); err == nil && len(others) > 0 {
		result.Text += "\nalso started, and left in the browser's folder: " + quote.Line(strings.Join(others, ", "))
		s.data.Downloads = others
	}
	return result, err
}

func (s *downloading) save(file *download.File) (verb.Result, error) {
	defer file.Body.Close()
	const sniffedBytes = 512
	address := quote.Clip(secret.MaskURL(file.URL), 300)
	var saved outfile.Saved
	start, err := io.ReadAll(io.LimitReader(file.Body, sniffedBytes))
	switch {
	case file.Status >= 300 || file.Status == 204 || file.Status == 206:
		err = fault.New("http_status", "%s answered with status %d", quote.Line(address), file.Status).WithHint("check the URL, and that the tab is logged in")
	case err != nil:
	case (file.IsPage || download.IsPageInDisguise(file.Name, start)) && !download.NamesPage(s.destination.Name):
		err = fault.New("not_a_file", "%s is a web page, as when a login is needed, and not a file", quote.Line(address)).
			WithHint("tabwire goto %s    # shows it; --out page.html saves it all the same", quote.Shell(address))
	case len(start) < sniffedBytes:
		saved, err = s.destination.Save(file.Name, bytes.NewReader(start))
	default:
		saved, err = s.destination.Save(file.Name, io.MultiReader(bytes.NewReader(start), file.Body))
	}
	if err != nil {
		return verb.Result{}, err
	}
	result := verb.Saved(saved)
	s.data = downloadData{SavedFile: verb.SavedFile{Path: saved.Path, Size: saved.Size}, URL: address}
	result.Data = &s.data
	return result, nil
}
