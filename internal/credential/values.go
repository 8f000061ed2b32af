package credential

import (
	"slices"
	"strconv"
	"strings"
)

// longestKey bounds the search for a private key's end, which keeps the whole linear.
const longestKey = 16 << 10

// ByValue finds the credentials whose own form gives them away, whatever they are called: card and account numbers
// with a right checksum, social security numbers, web tokens, well-known API keys and private keys.
func ByValue(text string) (found []Match) {
	for at := 0; at < len(text); {
		if !isAlphanumeric(text[at]) {
			at++
			continue
		}
		if length, kind := valueAt(text[:at], text[at:]); length > 0 {
			found = append(found, Match{at, at + length, string(kind)})
			at += length
		}
		at += span(text[at:], isAlphanumeric)
	}
	return found
}

// valueAt measures the credential that text starts with.
func valueAt(before, text string) (length int, kind Kind) {
	marked := strings.HasSuffix(before, "-") || strings.HasSuffix(before, ".")
	if isDigit(text[0]) {
		// After a mark it is a fraction, a negative number or the end of a longer one, unless a word comes first.
		if marked && (len(before) < 2 || !isLetter(before[len(before)-2]) || before[len(before)-2]|0x20 == 'e') {
			return 0, ""
		}
		if length = cardAt(text); length > 0 {
			return length, Card
		}
		return socialSecurityAt(text), Identity
	}
	if length = ibanAt(text); length > 0 {
		return length, Account
	}
	if marked || strings.HasSuffix(before, "_") {
		return privateKeyAt(text), Token
	}
	return max(tokenAt(text), privateKeyAt(text)), Token
}

// cardAt needs an issuer's prefix and length too: one number in ten passes Luhn's check by chance.
func cardAt(text string) int {
	const longest = 19
	var digits []byte
	for at := 0; at < len(text) && isDigit(text[at]) && len(digits) < longest; at++ {
		digits = append(digits, text[at])
		if endsValue(text[at+1:]) && isIssued(digits) && passesLuhn(digits) {
			return at + 1
		}
		if at+1 < len(text) && (text[at+1] == ' ' || text[at+1] == '-') && len(digits) >= 4 {
			at++
		}
	}
	return 0
}

func isIssued(digits []byte) bool {
	if len(digits) < 14 {
		return false
	}
	switch issuer := string(digits[:2]); len(digits) {
	case 14:
		return issuer == "30" || issuer == "36" || issuer == "38"
	case 15:
		return issuer == "34" || issuer == "37"
	case 16:
		return (issuer >= "22" && issuer <= "27") || issuer == "35" || (issuer >= "40" && issuer <= "69")
	default:
		return issuer == "62"
	}
}

func passesLuhn(digits []byte) bool {
	sum := 0
	for i, digit := range digits {
		value := int(digit - '0')
		if (len(digits)-i)%2 == 0 {
			value = value*2%10 + value/5
		}
		sum += value
	}
	return sum%10 == 0
}

func socialSecurityAt(text string) int {
	const shape = "000-00-0000"
	if len(text) < len(shape) || !endsValue(text[len(shape):]) {
		return 0
	}
	for i := range shape {
		if (shape[i] == '-' && text[i] != '-') || (shape[i] != '-' && !isDigit(text[i])) {
			return 0
		}
	}
	return len(shape)
}

// ibanLengths has each country's code and the length of its account numbers.
const ibanLengths = "AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BR29 BY28 CH21 CR22 CY28 CZ24 DE22 DK18 DO28 EE20 EG29 ES24 " +
	"FI18 FO18 FR27 GB22 GE22 GI23 GL18 GR27 GT28 HR21 HU28 IE22 IL23 IQ23 IS26 IT27 JO30 KW30 KZ20 LB28 LC32 LI21 LT20 LU20 " +
	"LV21 LY25 MC27 MD24 ME22 MK19 MR27 MT31 MU30 NL18 NO15 PK24 PL28 PS29 PT25 QA29 RO24 RS22 RU33 SA24 SC31 SE24 SI19 SK24 " +
	"SM27 ST25 SV28 TL23 TN24 TR26 UA29 VA22 VG24 XK20"

func ibanAt(text string) int {
	if len(text) < 4 || !isLetter(text[1]) || !isDigit(text[2]) || !isDigit(text[3]) {
		return 0
	}
	country := strings.Index(ibanLengths, strings.ToUpper(text[:2]))
	if country < 0 {
		return 0
	}
	length, _ := strconv.Atoi(ibanLengths[country+2 : country+4])
	var number []byte
	at := 0
	for ; at < len(text) && len(number) < length; at++ {
		if isAlphanumeric(text[at]) {
			number = append(number, text[at])
		} else if text[at] != ' ' || text[at-1] == ' ' {
			return 0
		}
	}
	remainder := 0
	for _, character := range slices.Concat(number[4:], number[:4]) {
		if isDigit(character) {
			remainder = (remainder*10 + int(character-'0')) % 97
		} else {
			remainder = (remainder*100 + int(character|0x20-'a') + 10) % 97
		}
	}
	if len(number) < length || remainder != 1 || !endsValue(text[at:]) {
		return 0
	}
	return at
}

// tokenPrefixes are those that issuers put on their keys so that they can be recognised.
var tokenPrefixes = []string{
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "sk_live_", "sk_test_", "rk_live_", "whsec_", "sk-proj-", "sk-ant-",
	"xoxb-", "xoxp-", "xapp-", "AKIA", "npm_", "pypi-", "shpat_", "ya29.",
}

func tokenAt(text string) int {
	const shortest = 20
	isWebToken := strings.HasPrefix(text, "eyJ")
	if !isWebToken && !slices.ContainsFunc(tokenPrefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) }) {
		return 0
	}
	token := text[:span(text, func(b byte) bool { return isAlphanumeric(b) || b == '_' || b == '-' || b == '.' })]
	if token = strings.TrimRight(token, "."); len(token) < shortest || !strings.ContainsAny(token, "0123456789") || (isWebToken && strings.Count(token, ".") < 2) {
		return 0
	}
	return len(token)
}

// privateKeyAt measures a key in PEM form, from the last word of its first line.
func privateKeyAt(text string) int {
	body, isKey := strings.CutPrefix(text, "PRIVATE KEY-----")
	if !isKey {
		return 0
	}
	if end := strings.Index(body[:min(len(body), longestKey)], "-----END"); end > 0 {
		return len(text) - len(body) + end
	}
	return 0
}

// endsValue is false where more of the same word or number follows.
func endsValue(rest string) bool {
	return rest == "" || (!isAlphanumeric(rest[0]) && (len(rest) == 1 || (rest[0] != '.' && rest[0] != '-') || !isDigit(rest[1])))
}

// span counts the bytes at the start of text that fit.
func span(text string, fits func(byte) bool) (length int) {
	for length < len(text) && fits(text[length]) {
		length++
	}
	return length
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func isAlphanumeric(b byte) bool { return isDigit(b) || isLetter(b) }
