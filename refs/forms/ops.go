package forms

import (
	"tabwire/internal/waits"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	fieldOp       script.ElementOp[fieldArgs, facts]         = "forms.field"
	readFieldOp   script.ElementOp[script.None, reading]     = "forms.readField"
	beginEditOp   script.ElementOp[editArgs, start]          = "forms.beginEdit"
	keepsFocusOp  script.ElementOp[script.None, script.None] = "forms.keepsFocus"
	guardKeysOp   script.ElementOp[script.None, script.None] = "forms.guardKeys"
	leaveFieldOp  script.ElementOp[script.None, script.None] = "forms.leaveField"
	tryValueOp    script.ElementOp[textArgs, trial]          = "forms.tryValue"
	setValueOp    script.ElementOp[textArgs, string]         = "forms.setValue"
	hasOpenListOp script.ElementOp[script.None, bool]        = "forms.hasOpenList"
	pasteCodeOp   script.ElementOp[textArgs, bool]           = "forms.pasteCode"
	expectLinesOp script.ElementOp[script.None, script.None] = "forms.expectLines"
	copyCodeOp    script.ElementOp[script.None, string]      = "forms.copyCode"

	readAndGuardOp           script.ElementOp[script.None, reading] = "forms.readAndGuard"
	lastContentsOfNextEditOp script.Op[script.None, *contents]      = "forms.lastContentsOfNextEdit"

	commitFieldOp    script.ElementOp[commitArgs, reading]        = "forms.commitField"
	leaveAndReturnOp script.ElementOp[timesArgs, bool]            = "forms.leaveAndReturn"
	nextFrameOp      script.ElementOp[script.None, script.None]   = "forms.nextFrame"
	lastContentsOp   script.ElementOp[script.None, *contents]     = "forms.lastContents"
	successorOp      script.Op[traits, *view.Control]             = "forms.successor"
	newTagsOp        script.ElementOp[script.None, []string]      = "forms.newTags"
	notationOp       script.Op[notation, notation]                = "forms.notation"
	selectPassageOp  script.ElementOp[passageArgs, bool]          = "forms.selectPassage"
	captionedOp      script.ElementOp[script.None, *view.Control] = "forms.captioned"
	editorInFrameOp  script.Op[script.None, *view.Control]        = "forms.editorInFrame"

	beforeOpeningOp  script.ElementOp[script.None, script.None]    = "forms.beforeOpening"
	optionsOp        script.ElementOp[script.None, listing]        = "forms.options"
	optionOp         script.ElementOp[optionArgs, view.Control]    = "forms.option"
	isAtRestOp       script.ElementOp[restArgs, bool]              = "forms.isAtRest"
	scrollOptionsOp  script.ElementOp[scrollArgs, bool]            = "forms.scrollOptions"
	chooseNativeOp   script.ElementOp[chooseArgs, script.None]     = "forms.chooseNative"
	calendarOp       script.ElementOp[dayArgs, sheet]              = "forms.calendar"
	buttonsBesideOp  script.ElementOp[script.None, []view.Control] = "forms.buttonsBeside"
	segmentNumbersOp script.ElementOp[textArgs, segmentNumbers]    = "forms.segmentNumbers"

	submittersOp   script.ElementOp[script.None, []submitter]  = "forms.submitters"
	watchEnterOp   script.ElementOp[script.None, script.None]  = "forms.watchEnter"
	enterOutcomeOp script.ElementOp[script.None, enterOutcome] = "forms.enterOutcome"
)

type fieldArgs struct {
	// FillLength is that of one line of text that is to be filled in. A plain field that can hold it begins the edit.
	FillLength *int `json:"fillLength,omitempty"`
	// AtCaret has that edit add to the text, and not replace it.
	AtCaret bool `json:"atCaret,omitempty"`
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

type restArgs struct {
	Within int64 `json:"within"` // milliseconds
}

type scrollArgs struct {
	ToStart bool `json:"toStart"`
}

type dayArgs struct {
	Date string `json:"date"` // YYYY-MM-DD
	// Reversed says that the calendar's buttons have turned out to go the other way.
	Reversed bool `json:"reversed"`
}

type commitArgs struct {
	// Text is what the field must hold for that to be committed.
	Text      string          `json:"text"`
	KeepFocus bool            `json:"keepFocus"`
	Times     waits.PageTimes `json:"times"`
}

type timesArgs struct {
	Times waits.PageTimes `json:"times"`
}

// passageArgs count in UTF-16.
type passageArgs struct {
	Start int `json:"start"`
	End   int `json:"end"`
}
