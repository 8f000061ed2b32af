package audit

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"tabwire/cdp/perf"
	"tabwire/cdp/stack"
	"tabwire/internal/quote"
	"tabwire/refs/script"
)

const vitalsOp script.Op[script.None, measured] = "audit.vitals"

// Past these, a measure is not "good" by the thresholds of Core Web Vitals. A script is held to that of INP.
const (
	goodTTFB = 800
	goodLCP  = 2500
	goodCLS  = 0.1
	goodTask = 200
)

// tasksListed bounds the long tasks whose scripts are looked up.
const tasksListed = 5

// measured is the top document's performance entries. Times are in milliseconds, and nil if there is no entry.
type measured struct {
	TTFB       *float64 `json:"ttfb"`
	LCP        *float64 `json:"lcp"`
	LCPElement *Element `json:"lcpElement"`
	CLS        *float64 `json:"cls"`
	Shifted    *Element `json:"shifted"`
	ShiftedBy  int      `json:"shiftedBy"`
	Pusher     *Element `json:"pusher"`
	Tasks      []task   `json:"tasks"` // the longest first
	WasHidden  bool     `json:"wasHidden"`
	Full       bool     `json:"full"`
}

type task struct {
	Duration int      `json:"ms"`
	Age      float64  `json:"age"`
	URL      string   `json:"url"`
	Function string   `json:"function"`
	Offset   int      `json:"offset"`
	Event    string   `json:"event"`
	Target   *Element `json:"target"`
}

// Profiled is what the page's scripts were seen to do since some moment.
type Profiled struct {
	perf.Hotspot
	Since time.Time
}

// Vitals are the top document's. A measure is nil if the browser has not taken it.
type Vitals struct {
	TTFB       *int     `json:"ttfb_ms"`
	LCP        *int     `json:"lcp_ms"`
	LCPElement *Element `json:"lcp_element,omitempty"`
	CLS        *float64 `json:"cls"`
	CLSElement *Element `json:"cls_element,omitempty"`
	// LongTaskCount is of the scripts that ran for over 50 ms, and LongTasks are the longest.
	LongTaskCount int    `json:"long_task_count"`
	LongTasks     []Task `json:"long_tasks"`
}

// Task is a script that held up the page.
type Task struct {
	Duration int          `json:"ms"`
	Script   *stack.Frame `json:"script,omitempty"`
	// Target is the element whose event started it.
	Target *Element `json:"target,omitempty"`
}

func (a *auditor) checkVitals(ctx context.Context) error {
	if !a.wants(LongTask, LayoutShift, SlowLoad) {
		return nil
	}
	asked := time.Now()
	m, err := vitalsOp.Call(ctx, a.page.Main(), nil)
	if err != nil {
		return err
	}
	v := &Vitals{TTFB: rounded(m.TTFB), LCP: rounded(m.LCP), LCPElement: m.LCPElement, CLSElement: m.Shifted, LongTaskCount: len(m.Tasks), LongTasks: []Task{}}
	if a.Vitals = v; m.CLS != nil {
		v.CLS = new(math.Round(*m.CLS*1e4) / 1e4)
	}
	a.checkTasks(ctx, m.Tasks, asked)
	if v.CLS != nil && *v.CLS > goodCLS {
		a.add(m.shiftFinding())
	}
	if v.TTFB != nil && *v.TTFB > goodTTFB {
		a.add(Finding{Kind: SlowLoad, Message: fmt.Sprintf("the first byte came after %dms", *v.TTFB), Fix: "have the server answer sooner, with fewer redirects"})
	}
	if v.LCP != nil && *v.LCP > goodLCP {
		finding := Finding{Kind: SlowLoad, Message: fmt.Sprintf("the largest content was drawn after %dms", *v.LCP), Fix: "load what it needs sooner; --trace shows what it waited for"}
		if v.LCPElement != nil {
			finding.Ref, finding.Message = v.LCPElement.Ref, finding.Message+": "+v.LCPElement.String()
		}
		a.add(finding)
	}
	switch {
	case m.WasHidden:
		a.skip("paints, layout shifts and long tasks while the tab was hidden; use --reload")
	case m.CLS == nil:
		a.skip("paints and layout shifts, as nothing has been drawn yet")
	case m.Full:
		a.skip("later layout shifts and long tasks, for which the browser had no room; use --reload")
	}
	return nil
}

func rounded(value *float64) *int {
	if value == nil {
		return nil
	}
	return new(int(math.Round(*value)))
}

func (m measured) shiftFinding() Finding {
	finding := Finding{Kind: LayoutShift, Message: fmt.Sprintf("CLS %.2f", *m.CLS), Fix: "reserve the room for what comes late"}
	if m.Shifted != nil {
		finding.Ref, finding.Message = m.Shifted.Ref, finding.Message+": "+m.Shifted.String()+" moved"
	}
	if m.ShiftedBy != 0 {
		finding.Message += fmt.Sprintf(" %dpx", max(m.ShiftedBy, -m.ShiftedBy))
	}
	if m.Pusher != nil {
		finding.Message += ", about the height of " + m.Pusher.String() + " above it"
	}
	return finding
}

func (a *auditor) checkTasks(ctx context.Context, tasks []task, asked time.Time) {
	mapper, session, profiled := stack.NewMapper(a.page.Tab), a.page.Tab.Session, a.Profiled
	for i, each := range tasks {
		script := stack.At(each.URL, 0, 0)
		script.Function = each.Function
		finding := Finding{Kind: LongTask, Message: fmt.Sprintf("a script ran for %dms", each.Duration), Fix: "do less there, split it up, or move it to a worker"}
		started := asked.Add(-time.Duration(each.Age) * time.Millisecond)
		switch {
		case profiled != nil && started.After(profiled.Since.Add(-time.Second/10)) && profiled.Took.Milliseconds() > int64(each.Duration/2):
			script, profiled = mapper.Map(ctx, session, stack.Stack{profiled.Function})[0], nil
		case i < tasksListed && !script.Library && each.URL != "":
			script = mapper.AtOffset(ctx, session, script, each.Offset)
		}
		if each.Target != nil {
			finding.Ref = each.Target.Ref
			finding.Message += fmt.Sprintf(" at a %s on %s", quote.Line(each.Event), each.Target)
		}
		listed := Task{Duration: each.Duration, Target: each.Target}
		if script.URL != "" {
			listed.Script, finding.Stack = &script, stack.Stack{script}
		}
		if script.Library && a.Profiled == nil {
			finding.Fix = "find the app's own function with audit --click TARGET or --reload"
		}
		if i < tasksListed {
			a.Vitals.LongTasks = append(a.Vitals.LongTasks, listed)
		}
		if each.Duration > goodTask {
			a.add(finding)
		}
	}
}

// String leaves the blame for a bad measure to its finding.
func (v *Vitals) String() string {
	timed := func(ms *int) string {
		if ms == nil {
			return "unknown"
		}
		return fmt.Sprint(*ms, "ms")
	}
	lcp, cls, tasks := "LCP "+timed(v.LCP), "CLS unknown", fmt.Sprint("long tasks ", v.LongTaskCount)
	if v.LCPElement != nil {
		lcp += " (" + v.LCPElement.String() + ")"
	}
	if v.CLS != nil {
		if cls = fmt.Sprintf("CLS %.2f", *v.CLS); v.CLSElement != nil && *v.CLS >= 0.005 && *v.CLS <= goodCLS {
			cls += " (" + v.CLSElement.String() + ")"
		}
	}
	if len(v.LongTasks) > 0 && v.LongTasks[0].Duration <= goodTask && v.LongTasks[0].Script != nil {
		tasks += fmt.Sprintf(" (%dms in %s)", v.LongTasks[0].Duration, v.LongTasks[0].Script)
	}
	return strings.Join([]string{"TTFB " + timed(v.TTFB), lcp, cls, tasks}, ", ")
}
