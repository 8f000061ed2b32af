package lexicon

// An Intent is a meaning that a text can have. Its value is the key of its line in each file, or several keys with spaces
// between. Those marked as names are for Text.Is, since "Cancel subscription" is no "Cancel". The others are for Text.Has.
type Intent string

// Ways out of a dialog. All are names.
const (
	Close Intent = "close"
	// Popup may stand beside Close, where "account" or "issue" may not.
	Popup  Intent = "popup"
	NotNow Intent = "not-now"
	Cancel Intent = "cancel"
	No     Intent = "no"
	OK     Intent = "ok"
	GoOn   Intent = "go-on"
)

// The words of a cookie banner.
const (
	Cookies Intent = "cookies"
	// Consent may as well be to a contract, or to an app's access.
	Consent   Intent = "consent"
	Reject    Intent = "reject"
	Accept    Intent = "accept"
	Necessary Intent = "necessary"
	Only      Intent = "only"
	All       Intent = "all"
	And       Intent = "and"
	Not       Intent = "not"
	Without   Intent = "without"
	Settings  Intent = "settings"
	Selection Intent = "selection"
	// ClosingConsents says that closing the banner counts as a yes.
	ClosingConsents Intent = "closing-consents"
)

// Ways through a list. All but Page, LastPage and NoResults are names, with their numbers left out.
const (
	Page     Intent = "page"
	NextPage Intent = "next-page"
	// Next is as often the next step of a form.
	Next         Intent = "next"
	PreviousPage Intent = "previous-page"
	LastPage     Intent = "last-page"
	LoadMore     Intent = "load-more"
	// More is as often a menu.
	More      Intent = "more"
	NoResults Intent = "no-results"
)

// What a button does.
const (
	Save   Intent = "save"
	Send   Intent = "send"
	Pay    Intent = "pay"
	Delete Intent = "delete"
	// Command may send or destroy something, and so is never pressed on a guess.
	Command = Save + " " + Send + " " + Pay + " " + Delete + " " + Cancel + " " + LogOut
	// Submit sends a form, or goes on to its next step.
	Submit = Save + " " + Send + " " + GoOn + " " + Next + " " + LogIn + " " + SignUp + " " + Verify + " create"
	// BackOut does something other than submit its form.
	BackOut = Cancel + " " + Close + " " + Delete + " " + LogOut + " back"
	// OpenMenu is the name of a button that can only be there to offer a choice.
	OpenMenu        = More + " menu"
	Upload   Intent = "upload"
	// Choose is what people do with a File, which is a kind of thing that they upload.
	Choose Intent = "choose"
	File   Intent = "file"
)

// The controls of a calendar. With Year, the first two turn by a year.
const (
	NextMonth     Intent = "next-month"
	PreviousMonth Intent = "previous-month"
	Year          Intent = "year"
	ChooseDate    Intent = "choose-date"
)

// Logins.
const (
	LogIn      Intent = "log-in"
	LogOut     Intent = "log-out"
	LoggedInAs Intent = "logged-in-as"
	// LoggedOut says that nobody is logged in.
	LoggedOut Intent = "logged-out"
	// LoginDemand says that there is nothing to see without a login.
	LoginDemand  Intent = "login-demand"
	SingleSignOn Intent = "single-sign-on"
	SignUp       Intent = "sign-up"
	SecondFactor Intent = "second-factor"
	Verify       Intent = "verify"
)

// What a page says of itself.
const (
	Success Intent = "success"
	Failure Intent = "failure"
	// Doubt is what no confirmation says.
	Doubt = Failure + " " + Busy + " " + Not + " request"
	// OneMoment is the whole title of a bot challenge.
	OneMoment  Intent = "one-moment"
	HumanCheck Intent = "human-check"
	// Forbidden is the whole of a notice of refusal, Blocked its start, and Banned any part of it.
	Forbidden Intent = "forbidden"
	Blocked   Intent = "blocked"
	Banned    Intent = "banned"
)

// Each document is sent these words, so keep them few.
const (
	// Busy stands before an ellipsis.
	Busy Intent = "busy"
	// Ago stands beside a number in a time that ticks, and Lately is the whole of such a time.
	Ago    Intent = "ago"
	Lately Intent = "lately"
)

// The words of ids, class names, field names and URLs. They belong to no language, and are in markup.txt.
const (
	CloseIcon        Intent = "close-icon"
	UploadMarkup     Intent = "upload-markup"
	LoginPath        Intent = "login-path"
	SecondFactorPath Intent = "second-factor-path"
	// LoginStepPath is that of any page on the way to a login.
	LoginStepPath        = LoginPath + " " + SecondFactorPath + " login-step-path"
	LogoutPath    Intent = "logout-path"
	// MailingList tells leaving one from logging out, for which some languages have one word.
	MailingList Intent = "mailing-list"
	UserField   Intent = "user-field"
	SearchField Intent = "search-field"
	CodeField   Intent = "code-field"
	// AnyCodeField may as well be for a voucher or a postcode.
	AnyCodeField Intent = "any-code-field"
	// PageParameter holds a page's number, and CursorParameter another mark of a place in a list.
	PageParameter   Intent = "page-parameter"
	CursorParameter Intent = "cursor-parameter"
	// ActingPath is that of a request which may send or destroy something.
	ActingPath = Pay + " " + Delete + " " + Cancel + " " + LogoutPath + " acting-path"
	// StepPath is that of one step in a process.
	StepPath Intent = "step-path"
	// ColumnName says what a value is, where most of a class's words say how it looks.
	ColumnName  Intent = "column-name"
	TitleColumn Intent = "title-column"
	TagsColumn  Intent = "tags-column"
)
