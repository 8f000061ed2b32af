// Package transfer is the verbs that move files into and out of a page.
package transfer

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the table's rows under "Files".
var Verbs = []verb.Verb{
	{Name: "upload", Aliases: []string{"setfiles"}, Summary: "Give files to an input, a button that asks for them, or a drop zone", Example: "upload e5 cv.pdf", New: verb.Of[uploadCommand], Acts: true, Enters: true},
	{Name: "download", Summary: "Save a link, a picture, a URL, or what a click downloads", Example: "download --click text=Export --out orders.csv", New: verb.Of[downloadCommand], Acts: true, Traits: playbooks.SavesFile | playbooks.TakesSitePath | playbooks.Repeatable},
	{Name: "pdf", Summary: "Print the page to a PDF", Example: "pdf --out invoice.pdf", New: verb.Of[pdfCommand], Clock: verb.LongClock, Traits: playbooks.SavesFile},
}
