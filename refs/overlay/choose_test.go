package overlay

import (
	"strings"
	"testing"

	"tabwire/internal/lexicon"
	"tabwire/refs/view"
)

func TestWhatIsPressed(t *testing.T) {
	for _, row := range []struct{ kind, prose, names, want string }{
		{"banner", "We use cookies", "I accept all|I accept only necessary cookies", "I accept only necessary cookies"},
		{"banner", "We use cookies", "Accept non-essential cookies|Accept essential & analytics", "error"},
		{"banner", "We use cookies", "Accept|Continue without ads|Reject and delete my account", "error"},
		{"banner", "Wir nutzen Cookies", "Zustimmen|Weiter ohne Werbecookies", "Weiter ohne Werbecookies"},
		{"banner", "Usamos cookies", "Aceitar cookies no site|Recusar", "Recusar"},
		{"banner", "Vi använder kakor", "Godkänn och fortsätt|Fortsätt utan att godkänna", "Fortsätt utan att godkänna"},
		{"banner", "Käytämme evästeitä", "Hyväksy|Jatka hyväksymättä", "Jatka hyväksymättä"},
		{"banner", "Sütiket használunk", "Elfogadom|Nem fogadom el", "Nem fogadom el"},
		{"banner", "Χρησιμοποιούμε cookies", "ΑΠΟΔΟΧΗ|ΑΠΟΡΡΙΨΗ ΟΛΩΝ", "ΑΠΟΡΡΙΨΗ ΟΛΩΝ"},
		{"banner", "Ми використовуємо кукі", "Прийняти всі|Лише необхідні", "Лише необхідні"},
		{"banner", "نستخدم ملفات تعريف الارتباط", "أوافق|لا أوافق", "لا أوافق"},
		{"banner", "אנו משתמשים בעוגיות", "קבל הכל|דחה הכל", "דחה הכל"},
		{"banner", "हम कुकीज़ का उपयोग करते हैं", "स्वीकार करें|अस्वीकार करें", "अस्वीकार करें"},
		{"banner", "เว็บไซต์นี้ใช้คุกกี้", "ยอมรับ|ไม่ยอมรับ", "ไม่ยอมรับ"},
		{"banner", "クッキーを使用します", "同意する|同意しない", "同意しない"},
		{"banner", "쿠키를 사용합니다", "모두 허용|필수 쿠키만 허용", "필수 쿠키만 허용"},
		{"banner", "本站使用Cookie", "同意|不同意", "不同意"},
		{"banner", "By closing this banner you accept cookies", "×", "error"},

		{"banner", "Við notum cookies", "Samþykkja|Hafna", "error"},
		{"banner", "Tunatumia vidakuzi", "Kubali|Kataa", "error"},
		{"banner", "Ada invites you to her team", "Accept|Decline", "error"},
		{"banner", "Blue mug, glazed, 12 kr", "Add to basket|Buy now", "part of the page"},
		{"banner", "", "Cancel|Close issue|Cookie policy", "part of the page"},

		{"modal", "Our newsletter", "Subscribe|ダイアログを閉じる", "ダイアログを閉じる"},
		{"modal", "Delete this file?", "Yes|No", "No"},
		{"modal", "Save your changes?", "Yes|No", "Escape"},
		{"modal", "Close this ticket?", "Close|Cancel", "Cancel"},
		{"modal", "주문을 취소하시겠습니까?", "취소|유지", "Escape"},
		{"modal", "Chocolate cookies", "Save|×", "×"},
		{"modal", "Your basket", "×|×", "Escape"},
	} {
		seen := &overlay{Kind: row.kind, prose: lexicon.Of(row.prose)}
		for name := range strings.SplitSeq(row.names, "|") {
			seen.buttons = append(seen.buttons, button{Control: view.Control{Role: "button", Name: name}, name: lexicon.Of(name)})
		}
		counts := seen.classify()
		chosen, err := seen.choose(false)
		got := "Escape"
		switch {
		case !counts:
			got = "part of the page"
		case err != nil:
			got = "error"
		case chosen.control != nil:
			got = chosen.control.Name
		}
		if got != row.want {
			t.Errorf("%q with %s gives %q, want %q", row.prose, row.names, got, row.want)
		}
	}
}
