package forms

import (
	"testing"

	"pgregory.net/rapid"
)

func TestJudgeTellsAMaskFromALoss(t *testing.T) {
	for outcome, pairs := range map[verdict][][2]string{
		reformatted: {
			{"5550142", "555-0142"}, {"555-0142", "5550142"}, {"2025550100", "+1 (202) 555-0100"}, {"de44 5001", "DE445001"},
			{"1234.5", "$1,234.50"}, {"1234.5", "1.234,50 €"}, {"-5", "-5.00"}, {"12", "12 kg"}, {"01022031", "01.02.2031"},
			{"1230", "12/30"}, {"1,234", "1234"}, {" ada ", "ada"}, {"", "(___) ___-____"}, {"", "+1 (___)"}, {"", "dd/mm/yyyy"},
			{"4242424242424242", "4242 4242 4242 4242"}, {"12345678901", "123.456.789-01"},
			{"555.014.2233", "5550142233"}, {"978-3-16-148410-0", "9783161484100"}, {"123-456", "123456"}, {"12-30", "12/30"},
		},
		lost: {
			{"12.50", "1250"}, {"12,50", "1250"}, {"-5", "5"}, {"12", "0.12"}, {"5", "15"}, {"007", "7"}, {"1.239", "1.23"},
			{"QRSTUVWX", "QRST"}, {"a@b.c", "abc"}, {"Jean-Luc", "JeanLuc"}, {"Zoë", "Zo"}, {"hi 👍", "hi"}, {"👍", ""},
			{"new", "oldnew"}, {"Lis", "Lisbon"}, {"x", ""}, {"", "old"}, {"", "0"}, {"", "/home/ada"}, {"", "user_name"},
			{"ab", "ba"}, {"Ada King", "AdaKing"}, {"one\ntwo", "onetwo"}, {"abc", "abc!"}, {"1.234", "1234"}, {"5", "-5"},
			{"v1.2.3", "v123"}, {"192.168.0.1", "19216801"}, {"1/2", "12"}, {"9:30", "930"},
		},
	} {
		for _, pair := range pairs {
			if got := judge(pair[0], pair[1]); got != outcome {
				t.Errorf("judge(%q, %q) = %d, want %d", pair[0], pair[1], got, outcome)
			}
		}
	}
}

func TestJudgeNoticesAnyDroppedLetterOrDigit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := rapid.StringMatching(`[a-c1-9 .,-]{0,8}`).Draw(t, "before"), rapid.StringMatching(`[a-c1-9 .,-]{0,8}`).Draw(t, "after")
		wanted := before + rapid.StringMatching(`[a-c1-9]`).Draw(t, "dropped") + after
		if judge(wanted, before+after) != lost {
			t.Fatalf("%q passes for %q", before+after, wanted)
		}
	})
}
