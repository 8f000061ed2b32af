package forms

import (
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	fieldOp      script.ElementOp[fieldArgs, facts]         = "forms.field"
	readFieldOp  script.ElementOp[script.None, reading]     = "forms.readField"
	beginEditOp  script.ElementOp[editArgs, start]          = "forms.beginEdit"
	keepsFocusOp script.ElementOp[script.None, script.None] = "forms.keepsFocus"
	guardKeysOp  script.ElementOp[script.None, script.None] = "forms.guardKeys"
	leaveFieldOp script.ElementOp[script.None, script.None] = "forms.leaveField"
	tryValueOp   script.ElementOp[textArgs, trial]          = "forms.tryValue"
	setValueOp   script.ElementOp[textArgs, script.None]    = "forms.setValue"
	pasteCodeOp  script.ElementOp[textArgs, bool]           = "forms.pasteCode"
	copyCodeOp   script.ElementOp[script.None, string]      = "forms.copyCode"

	beforeOpeningOp script.ElementOp[script.None, script.None] = "forms.beforeOpening"
	optionsOp       script.ElementOp[script.None, listing]     = "forms.options"
	optionOp        script.ElementOp[optionArgs, view.Control] = "forms.option"
	scrollOptionsOp script.ElementOp[scrollArgs, bool]         = "forms.scrollOptions"
	chooseNativeOp  script.ElementOp[chooseArgs, script.None]  = "forms.chooseNative"
	calendarOp      script.ElementOp[dayArgs, sheet]           = "forms.calendar"

	submittersOp   script.ElementOp[script.None, []submitter]  = "forms.submitters"
	watchEnterOp   script.ElementOp[script.None, script.None]  = "forms.watchEnter"
	enterOutcomeOp script.ElementOp[script.None, enterOutcome] = "forms.enterOutcome"
)

type fieldArgs struct {
	// FillLength is that of one line of text that is to be filled in. A plain field that can hold it begins the edit.
	FillLength *int `json:"fillLength,omitempty"`
}

type editArgs struct {
	Caret string `json:"caret"` // "all", "end" for a field that had no focus, or ""
}

type textArgs struct {
	Text string `json:"text"`
}

// trial is what the browser makes of a value, and the bounds that it goes by.
type trial struct {
	Value string `json:"value"`
	Min   string `json:"min"`
	Max   string `json:"max"`
	Step  string `json:"step"`
}

type optionArgs struct {
	Index int `json:"index"` // among the options last listed
}

type chooseArgs struct {
	Indexes []int `json:"indexes"`
}

type scrollArgs struct {
	ToStart bool `json:"toStart"`
}

type dayArgs struct {
	Month month `json:"month"`
	Day   int   `json:"day"`
}
