package rows_test

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tabwire/playbooks/rows"
)

// formatted is a workbook whose one zip has a format, given by its code or its number.
func formatted(settings string, format any, value string) string {
	custom, id := "", format
	if code, ok := format.(string); ok {
		custom, id = `<numFmt numFmtId="200" formatCode="`+html.EscapeString(code)+`"/>`, 200
	}
	kind := map[bool]string{true: "inlineStr", false: "n"}[strings.HasPrefix(value, "<is>")]
	return repacked(workbook(settings, headings+row("A", `<c s="1" t="`+kind+`">`+value+"</c>")), "xl/styles.xml",
		fmt.Sprintf(`<styleSheet%s><numFmts>%s</numFmts><cellXfs><xf/><xf numFmtId="%d"/></cellXfs></styleSheet>`, namespace, custom, id), nil)
}

func shown(format, value any) (any, error) {
	stored := fmt.Sprintf("<v>%v</v>", value)
	if text, ok := value.(string); ok {
		stored = "<is><t>" + text + "</t></is>"
	}
	table, err := rows.Read(rows.Source{Path: rows.Stdin, In: strings.NewReader(formatted("", format, stored))}, []string{"zip"})
	if err != nil {
		return nil, err
	}
	return table.Rows[0].Values["zip"], nil
}

func TestNumbersAndDatesAsShown(t *testing.T) {
	const (
		accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`
		phone      = `[<=9999999]###\-####;\(###\)\ ###\-####`
		morning    = 46390.354166666664 // 2027-01-03 08:30
	)
	for _, each := range []struct {
		format, value any
		want          string
	}{
		{"", 0.30000000000000004, "0.3"}, {"General", 123456789012, "123456789012"}, {"@", -7, "-7"}, {`General" pcs"`, 3, "3 pcs"},
		{"00000", 501, "00501"}, {"00000", 1234567, "1234567"}, {`000\-00\-0000`, 1234567, "001-23-4567"}, {`"No. 1; "000`, 7, "No. 1; 007"},
		{`00\.000\/0000`, 1234567, "00.123/4567"}, {phone, 5551234, "555-1234"}, {phone, 2125551234, "(212) 555-1234"},
		{"0.00", 2.675, "2.68"}, {"0.00", -0.004, "0.00"}, {"0.0#", 12.5, "12.5"}, {".00", 12.5, "12.50"}, {"0.0%", 0.0725, "7.3%"},
		{"#,##0.00", -999999.996, "-1,000,000.00"}, {`0.0,"K"`, 1250, "1.3K"}, {`#,##0\ [$€-407]`, 1300, "1,300 €"},
		{accounting, 12.5, "$12.50"}, {accounting, -12.5, "$(12.50)"}, {accounting, 0, "0"},
		{"0.00;[Red]0.00", -12.5, "-12.50"}, {`[=1]"one";0`, -2, "-2"}, {"+0;-0;0", 4, "+4"},
		{"0.00E+00", 123456789012, "123456789012"}, {"# ?/?", 1.25, "1.25"}, {11, 123456789012, "123456789012"}, {0, 123456789012, "123456789012"},
		{"0.00", 1.005, "1.01"}, {4, -1.005, "-1.01"}, {"#,##0.###", 1250, "1,250"}, {"0.000000000000000", 999.996, "999.996"},
		{"0.??", 12.5, "12.5"}, {`#\ ##0.00`, 1234.5, "1234.5"}, {"0.00;(0.0?)", -12.5, "-12.5"}, {`0.00 "kr."`, 2, "2.00 kr."},
		{`"Yes";;"No"`, 0, "No"}, {`[<=99999]00000;00000\-0000`, 5011234, "00501-1234"}, {`"ID-"@`, "007", "ID-007"}, {"0.00", "007", "007"},

		{`yyyy\-mm\-dd`, morning, "2027-01-03"}, {"DD.MM.YY;@", morning, "03.01.27"}, {"m/d/yyyy h:mm", morning, "1/3/2027 8:30"},
		{"[$-409]dddd, mmmm d", morning, "Sunday, January 3"}, {`yyyy"年"m"月"`, morning, "2027年1月"}, {"d-mmm-yyyy", 59, "28-Feb-1900"},
		{"h:mm AM/PM", 0.5, "12:00 PM"}, {"hh:mm:ss", 0.9999999, "00:00:00"}, {"[h]:mm", 1.5208333333333333, "36:30"}, {"mm:ss.0", 0.000712, "01:01.5"},
		{14, morning, "2027-01-03"}, {31, 46390, "2027-01-03"}, {"[$-F400]h:mm:ss AM/PM", 0.75, "18:00:00"},
		{"[$-407]d. mmmm yyyy", 46390, "2027-01-03"}, {"[$-107041E]d/m/yyyy", morning, "2027-01-03 08:30:00"}, {`[$-411]ggge"年"m"月"`, 46390, "2027-01-03"},
		{"[$-de-DE]dddd", 46390, "2027-01-03"}, {"d/m/bbbb", 46390, "2027-01-03"}, {32, 0.75, "18:00:00"}, {15, 46390, "3-Jan-27"},
		{"yyyy-mm-dd hh:mm:ss.000", 46390.75000613426, "2027-01-03 18:00:00.530"}, {"[$-1010000]d/m/yyyy", 46390, "3/1/2027"},
	} {
		if got, err := shown(each.format, each.value); got != each.want {
			t.Errorf("%v as %v: got %q, %v; want %q", each.value, each.format, got, err, each.want)
		}
	}
}

func TestAnyCodeShowsAnyNumber(t *testing.T) {
	pieces := strings.Split(`0 # ? . , % / @ ; " \ _ * [ ] $ - < = y m d h s e E+ a/p AM/PM General [h] [$-407] é`, " ")
	rapid.Check(t, func(t *rapid.T) {
		code := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "code"), "")
		value := rapid.Float64().Draw(t, "value")
		if _, err := shown(code, value); err != nil && value >= 0 && value < 1e6 && !strings.Contains(err.Error(), "has no rows") {
			t.Fatal(err)
		}
	})
}
