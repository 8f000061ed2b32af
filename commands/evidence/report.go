package evidence

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"tabwire/cdp/monitor"
	"tabwire/internal/home"
	"tabwire/internal/outfile"
	"tabwire/playbooks/htmlreport"
	"tabwire/playbooks/junit"
)

const junitName = "junit.xml"

// htmlPath spares a page of the user's own, as when the folder is a site's.
func (c *Collector) htmlPath() string {
	path := filepath.Join(c.folder, "index.html")
	if page, err := os.ReadFile(path); err == nil && !bytes.Contains(page, []byte(htmlreport.Mark)) {
		return filepath.Join(c.folder, "tabwire-report.html")
	}
	return path
}

// clearReport removes an earlier run's files, which would pass for this one's if it were killed.
func (c *Collector) clearReport() error {
	for _, path := range []string{filepath.Join(c.folder, junitName), c.htmlPath()} {
		writable, err := outfile.Prepare(path)
		if err != nil {
			return err
		}
		writable.Close()
		_ = os.Remove(path) // There may be none.
	}
	return nil
}

// WriteReport writes both files, if they were asked for. The cases get the attempts that have their numbers, from 0.
func (c *Collector) WriteReport(report htmlreport.Report, suite *junit.Suite) (files Files, err error) {
	if c == nil || c.folder == "" {
		return Files{}, nil
	}
	report.Started, report.Took = c.started, time.Since(c.started)
	for number := range report.Cases {
		for _, run := range c.runs[number] {
			report.Cases[number].Attempts = append(report.Cases[number].Attempts, run.attempt())
		}
	}
	files = Files{Report: filepath.Join(c.folder, junitName), HTML: c.htmlPath()}
	document, err := suite.XML(c.env.Secrets.Redact)
	if err == nil {
		err = home.Write(files.Report, document)
	}
	if err == nil {
		document, err = report.HTML(c.env.Secrets.Redact)
	}
	if err == nil {
		err = home.Write(files.HTML, document)
	}
	if err != nil {
		return Files{}, err
	}
	return files, nil
}

func (r *Run) attempt() htmlreport.Attempt {
	attempt := htmlreport.Attempt{Took: r.took, Error: r.failure, Drift: r.drift, Dropped: r.dropped}
	for _, done := range r.steps {
		shown := htmlreport.Step{StepResult: done.StepResult, Requests: requests(done.Requests), Unanswered: requests(done.Unanswered)}
		for _, message := range append(done.Activity.Exceptions, done.Console...) {
			shown.Console = append(shown.Console, htmlreport.Message{Level: message.Level, Text: message.Text, Source: message.Source})
		}
		if seen := done.seen; seen != nil {
			seen.withholdIfSecret(r.collector.env.Secrets)
			shown.JPEG, shown.NoPicture, shown.Changes, shown.URL, shown.Title = seen.jpeg, seen.missing, seen.changes, seen.location.URL, seen.location.Title
		}
		attempt.Steps = append(attempt.Steps, shown)
	}
	return attempt
}

func requests(all []monitor.Request) (shown []htmlreport.Request) {
	for _, request := range all {
		shown = append(shown, htmlreport.Request{
			Method: request.Method, URL: request.URL, Type: request.Type, Took: request.Took,
			Outcome: cmp.Or(request.Error, strconv.Itoa(request.Status)), Failed: request.Error != "" || request.Status >= 400,
		})
	}
	return shown
}
