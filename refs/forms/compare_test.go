package forms

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var english = notation{Decimal: ".", Stated: true}

func TestJudgeGoesByThePagesLanguage(t *testing.T) {
	german, unstated := notation{Decimal: ",", Stated: true, First: "day"}, notation{Decimal: "."}
	for _, each := range []struct {
		notation
		wanted, got string
		want        match
	}{
		{english, "1234", "1,234", reformatted}, {english, "1234", "1.234", lost}, {german, "1234", "1.234", reformatted}, {german, "1234", "1,234", lost},
		{unstated, "1234", "1,234", reformatted}, {unstated, "1234", "1.234", doubtful}, {unstated, "1234", "1.234,00", reformatted},
		{german, "1.234", "1,234", reformatted}, {german, "1.234", "1.234,00", lost}, {german, "1,234", "1234", lost}, {german, "12,50", "12,50 €", reformatted},
		{german, "2031-03-09", "09.03.2031", reformatted}, {german, "2031-03-09", "03.09.2031", lost}, {german, "", "TT.MM.JJJJ", reformatted}, {german, "", "a/b", lost},
		{notation{First: "month"}, "2031-03-09", "03/09/2031", reformatted}, {german, "Straße", "STRASSE", reformatted},
	} {
		if got := each.judge(each.wanted, each.got); got != each.want {
			t.Errorf("%+v: got %d", each, got)
		}
	}
}

func TestJudgeTellsAMaskFromALoss(t *testing.T) {
	for kind, outcomes := range map[string]map[match][][2]string{
		"text": {
			reformatted: {{" ada ", "ada"}, {"Zoe\u0308", "ZOË"}, {"ａｂｃ", "abc"}, {"שלום", "\u200fשלום"}, {"", "(___) ___-____"}, {"", "+1 (___)"}, {"", "dd/mm/yyyy"}},
			lost: {
				{"QRSTUVWX", "QRST"}, {"a@b.c", "abc"}, {"Jean-Luc", "JeanLuc"}, {"Zoë", "Zo"}, {"hi 👍", "hi"}, {"👍", ""},
				{"new", "oldnew"}, {"Lis", "Lisbon"}, {"x", ""}, {"", "old"}, {"", "0"}, {"", "/home/ada"}, {"", "user_name"},
				{"ab", "ba"}, {"Ada King", "AdaKing"}, {"one\ntwo", "onetwo"}, {"abc", "abc!"}, {"किताब", "कतब"}, {"Meet on 9 March 2031", "9 March 2031"},
			},
		},
		"number": {
			reformatted: {
				{"1234.5", "$1,234.50"}, {"1234.5", "1.234,50 €"}, {"-5", "-5.00"}, {"-5", "−5,00 €"}, {"-5", "-$5"}, {"-5", "$-5"}, {"12", "12 kg"}, {"1,234", "1234"},
				{"12,50", "12.50"}, {".5", "0.50"}, {"5", "05"}, {"5", "+5"}, {"1234567", "12,34,567"}, {"1234.5", "CHF 1’234.50"}, {"12", "Fr. 12.–"}, {"5", "R$5,00"},
				{"180", "180 m"}, {"12", "12px"}, {"100", "100円"}, {"3", "3 Stück"}, {"50", "50 km/h"}, {"$1234", "$1,234.00"}, {"1234.5", "١٬٢٣٤٫٥٠"}, {"४२", "42"},
				{"1.234", "$1.234"}, {"1.234", "1,2340"}, {"12345678901234567890", "12,345,678,901,234,567,890"},
			},
			lost: {
				{"12.50", "1250"}, {"12,50", "1250"}, {"-5", "5"}, {"5", "-5"}, {"5", "5-"}, {"12", "0.12"}, {"5", "15"}, {"007", "7"}, {"1.239", "1.23"}, {"1.234", "1234"},
				{"1.234", "1,234"}, {"1250", "12.50"}, {"0123", "01.23"}, {".5", "5"}, {"5", ".5"}, {"$5", "€5"}, {"5%", "5"}, {"5", "5e3"}, {"5", "5²x!"}, {"5", "old5"},
				{"5", "5M"}, {"5", "5k"}, {"5", "5m"}, {"5", "5 Mio. €"}, {"5", "5万円"}, {"5", "5 млн"}, {"5", "$5bn"}, {"5", "5 PM"}, {"5", "5 Main Street"}, {"12", "12a"},
				{"5", "<5"}, {"1234567.89", "1234567 89"}, {"12345678901234567891", "12345678901234567890"}, {"12.50", "12:50"},
			},
		},
		"date and time": {
			reformatted: {
				{"01022031", "01.02.2031"}, {"1/2/2031", "01/02/2031"}, {"01/02/2031", "1.2.2031"}, {"01/02/2031", "01022031"}, {"2031-03-09", "2031/03/09"},
				{"2031-03-09", "Mar 9, 2031"}, {"2031-03-09", "9 mars 2031"}, {"2031-03-25", "25.03.2031"}, {"2031-03-09", "2031年3月9日"}, {"2031-03-09", "٢٠٣١/٠٣/٠٩"},
				{"1230", "12/30"}, {"12-30", "12/30"}, {"12/31", "12 / 31"}, {"9:30", "09:30"}, {"9:30", "09:30 AM"}, {"930", "9:30"}, {"1/2/2031 9:30", "01/02/2031 09:30"},
			},
			lost: {
				{"1/12/2031", "11/2/2031"}, {"1/12/2031", "12/1/2031"}, {"1-12-2031", "11-2-2031"}, {"1/12/2031", "1122031"}, {"1/12/2031", "11/22/031_"}, {"2031-03-09", "20/31/0309"},
				{"2031-03-09", "2031-09-03"}, {"2031-03-09", "09/03/2031"}, {"2031-03-09", "9 avril 2031"}, {"2031-03-09", "9 Quux 2031"}, {"2031-03-09", "Mar 9"}, {"1/12/31", "01/12/2031"},
				{"9:30", "930"}, {"9:30", "93:0"}, {"9:30", "09:30 PM"}, {"12:30", "12:30 AM"}, {"11:22:33", "112:2:33"}, {"1/12/2031 9:30", "11/2/2031 9:30"}, {"1/2", "1:2"},
			},
		},
		"grouped digits": {
			reformatted: {
				{"5550142", "555-0142"}, {"555-0142", "5550142"}, {"2025550100", "+1 (202) 555-0100"}, {"4930123456", "+49 30 123456"}, {"de44 5001", "DE445001"},
				{"4242424242424242", "4242 4242 4242 4242"}, {"12345678901", "123.456.789-01"}, {"123.456.789-01", "12345678901"}, {"555.014.2233", "5550142233"},
				{"555.014.2233", "(555) 014-2233"}, {"978-3-16-148410-0", "9783161484100"}, {"123-456", "123456"}, {"030/1234567", "030 123 4567"}, {"sw1a1aa", "SW1A 1AA"},
				{"555", "(555) ___-____"}, {"0a:1b:2c:3d:4e:5f", "0A-1B-2C-3D-4E-5F"}, {"５５５０１４２", "555-0142"}, {"20 7946 0000", "(207) 946-0000"},
			},
			lost: {
				{"192.168.1.10", "19.216.81.10"}, {"192.168.0.1", "19216801"}, {"192.168.100.200", "192168100200"}, {"10.0.0.8", "10.0.0.08"}, {"v1.2.3", "v123"}, {"1.2.10", "1.21.0"}, {"1.1.11", "11.1.1"},
				{"1/2", "12"}, {"100-2000", "1002-000"}, {"+49 30 123456", "4930123456"}, {"123456", "123456!"}, {"0123456", "-0123456"}, {"12, 345, 6", "123, 45, 6"},
				{"48.137, 11.575", "48.13711.575"}, {"a1@b2.c3", "a1b2.c3"}, {"0123456", "0123456 Mio"},
			},
		},
	} {
		for outcome, pairs := range outcomes {
			for _, pair := range pairs {
				if got := english.judge(pair[0], pair[1]); got != outcome {
					t.Errorf("%s: english.judge(%q, %q) = %d, want %d", kind, pair[0], pair[1], got, outcome)
				}
			}
		}
	}
}

func TestJudgeNoticesAnyDroppedLetterOrDigit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := rapid.StringMatching(`[a-c1-9 .,-]{0,8}`).Draw(t, "before"), rapid.StringMatching(`[a-c1-9 .,-]{0,8}`).Draw(t, "after")
		wanted := before + rapid.StringMatching(`[a-c1-9]`).Draw(t, "dropped") + after
		if english.judge(wanted, before+after) != lost {
			t.Fatalf("%q passes for %q", before+after, wanted)
		}
	})
}

func TestJudgeNoticesASeparatorThatMoved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		digits := rapid.StringMatching(`[1-9]{4,12}`).Draw(t, "digits")
		mark := rapid.SampledFrom([]string{".", "/", "-", ":", ", "}).Draw(t, "mark")
		count := rapid.IntRange(1, min(3, len(digits)-2)).Draw(t, "count")
		split := func(name string) string {
			places := rapid.SliceOfNDistinct(rapid.IntRange(1, len(digits)-1), count, count, rapid.ID).Draw(t, name)
			parts := strings.Split(digits, "")
			for _, place := range places {
				parts[place] = mark + parts[place]
			}
			return strings.Join(parts, "")
		}
		if wanted, got := split("wanted"), split("got"); wanted != got && english.judge(wanted, got) != lost {
			t.Fatalf("%q passes for %q", got, wanted)
		}
	})
}

func TestJudgeAllowsAnyGroupingOfALongNumberInAnyScript(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		groups := rapid.SliceOfN(rapid.StringMatching(`[0-9]{2,4}`), 3, 5).Draw(t, "groups")
		zero := rapid.SampledFrom([]rune("0٠۰०০๐０𝟘")).Draw(t, "zero")
		got := strings.Map(func(r rune) rune {
			if r >= '0' && r <= '9' {
				return zero + r - '0'
			}
			return r
		}, strings.Join(groups, rapid.SampledFrom([]string{" ", "-", "\u00a0", " / "}).Draw(t, "mark")))
		if wanted := strings.Join(groups, ""); english.judge(wanted, got) != reformatted {
			t.Fatalf("%q does not pass for %q", got, wanted)
		}
	})
}

func TestJudgeTakesNoAmountForAnother(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cents := rapid.IntRange(1, 99_999_999).Draw(t, "cents")
		shown := cents * rapid.SampledFrom([]int{1, 10, 100, 1000, -1}).Draw(t, "factor")
		format := rapid.SampledFrom([]string{"$%s.%02d", "%s,%02d €", "%s.%02d kg"}).Draw(t, "format")
		got := fmt.Sprintf(format, strconv.Itoa(max(shown, -shown)/100), max(shown, -shown)%100)
		if shown < 0 {
			got = "-" + got
		}
		if wanted := fmt.Sprintf("%d.%02d", cents/100, cents%100); (english.judge(wanted, got) == reformatted) != (shown == cents) {
			t.Fatalf("judge(%q, %q) = %d", wanted, got, english.judge(wanted, got))
		}
	})
}

func TestJudgeTakesAnyText(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[-+0-2٠-٢ .,:/()_a€令和]{0,12}`))
	rapid.Check(t, func(t *rapid.T) {
		wanted, got := text.Draw(t, "wanted"), text.Draw(t, "got")
		if (english.judge(wanted, got) == exact) != (wanted == got) || english.judge(wanted, " "+wanted) != reformatted {
			t.Fatalf("%q and %q", wanted, got)
		}
	})
}
