package commands

var fileVerbs = []Verb{
	{Name: "upload", Aliases: []string{"setfiles"}, Summary: "Give files to an input, a button that asks for them, or a drop zone", Example: "upload e5 cv.pdf", New: of[uploadCommand], Acts: true},
	{Name: "download", Summary: "Save a link, a picture, a URL, or what a click downloads", Example: "download --click text=Export --out orders.csv", New: of[downloadCommand], Acts: true},
	{Name: "pdf", Summary: "Print the page to a PDF", Example: "pdf --out invoice.pdf", New: of[pdfCommand], Clock: LongClock},
}
