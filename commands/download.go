package commands

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tabwire/cdp/download"
	"tabwire/cdp/request"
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
	Narrowing
	Out string `short:"o" placeholder:"PATH" help:"The file or folder to write to (default: the server's name, in the current folder)."`
}

func (c *downloadCommand) precheck() error {
	switch {
	case len(slices.DeleteFunc([]string{c.Selector, c.Click, c.URL}, func(given string) bool { return given == "" })) != 1:
		return fault.Usage("bad_usage", "download takes one of TARGET, --click and --url").WithHint("tabwire download --click text=Export --out export.csv")
	case request.IsWeb(c.Selector):
		return fault.Usage("bad_usage", "%s would be read as an element", quote.Text(c.Selector)).WithHint("tabwire download --url %s", quote.Shell(c.Selector))
	}
	return nil
}

func (c *downloadCommand) Run(ctx context.Context, env *Env) (Result, error) {
	err := c.precheck()
	var target locator.Locator
	if err == nil && c.URL == "" {
		target, err = c.Locate(c.Selector + c.Click)
	}
	if err != nil {
		return Result{}, err
	}
	destination, err := outfile.Prepare(c.Out)
	if err != nil {
		return Result{}, err
	}
	defer destination.Close()
	job := &downloading{env: env, destination: destination, meter: newMeter(env.Err)}
	defer job.meter.clear()
	switch {
	case c.URL != "":
		return job.fromURL(ctx, c.URL)
	case c.Click != "":
		return job.fromClick(ctx, target)
	}
	return job.fromElement(ctx, target)
}

// downloading is one download on its way to the disk.
type downloading struct {
	env         *Env
	destination *outfile.Destination
	meter       *meter
}

func (s *downloading) fromURL(ctx context.Context, typed string) (Result, error) {
	client, address, err := s.env.client(ctx, typed)
	if err != nil {
		return Result{}, err
	}
	return s.get(ctx, client, address, "")
}

func (s *downloading) fromElement(ctx context.Context, target locator.Locator) (Result, error) {
	element, err := s.env.Element(ctx, target)
	if err != nil {
		return Result{}, err
	}
	address, name, err := files.Source(ctx, element)
	if err != nil {
		return Result{}, err
	}
	if address == "" {
		return Result{}, fault.Failed("no_source", "%s has no file's address", element.Label()).WithHint("tabwire download --click %s", element.Ref)
	}
	return s.get(ctx, request.New(s.env.page.Tab, element.Frame.Session, element.Frame.ID), address, name)
}

func (s *downloading) get(ctx context.Context, client *request.Client, address, name string) (Result, error) {
	defer client.Close()
	file, err := download.Get(ctx, client, address, name, s.meter.show)
	if err != nil {
		return Result{}, err
	}
	return s.save(file)
}

func (s *downloading) fromClick(ctx context.Context, target locator.Locator) (Result, error) {
	env := s.env
	page, err := env.Page(ctx)
	if err == nil {
		// This also tells a stuck tab, within an element's time.
		_, err = page.Scope().Facts(ctx)
	}
	if err != nil {
		return Result{}, err
	}
	catcher, err := download.Expect(ctx, page.Tab, env.Home.Path("downloads"))
	if err != nil {
		return Result{}, err
	}
	defer catcher.Close()
	clicked, err := env.clickQuietly(ctx, target)
	if err != nil {
		return clicked, err
	}
	file, err := catcher.Wait(ctx, s.meter.show)
	if held, ok := errors.AsType[*download.Insecure](err); ok {
		return s.get(ctx, request.New(page.Tab, page.Tab.Session, page.Tab.ID), held.URL, held.Name)
	}
	if fault.Is(err, "no_download") {
		page.Tab.Send("Page.stopLoading", nil)
		return clicked, err
	}
	if err != nil {
		return Result{}, err
	}
	result, err := s.save(file)
	if others := catcher.Others(); err == nil && len(others) > 0 {
		result.Text += "\nalso started, and left in the browser's folder: " + quote.Line(strings.Join(others, ", "))
		result.Data["downloads"] = others
	}
	return result, err
}

func (s *downloading) save(file *download.File) (Result, error) {
	defer file.Body.Close()
	address := quote.Clip(secret.MaskURL(file.URL), 300)
	var saved outfile.Saved
	var err error
	switch {
	case file.Status >= 300 || file.Status == 204 || file.Status == 206:
		err = fault.Failed("http_status", "%s answered with status %d", quote.Line(address), file.Status).WithHint("check the URL, and that the tab is logged in")
	case file.IsPage && !download.NamesPage(s.destination.Name):
		err = fault.Failed("not_a_file", "%s is a web page, as when a login is needed, and not a file", quote.Line(address)).
			WithHint("tabwire goto %s    # shows it; --out page.html saves it all the same", quote.Shell(address))
	default:
		saved, err = s.destination.Save(file.Name, file.Body)
	}
	if err != nil {
		return Result{}, err
	}
	result := savedResult(saved)
	result.Data["url"] = address
	return result, nil
}

func savedResult(saved outfile.Saved) Result {
	return Result{
		Text: fmt.Sprintf("saved %s (%d bytes)", quote.Line(saved.Path), saved.Size),
		Data: Data{"path": saved.Path, "size": saved.Size}, Value: saved.Path,
	}
}
