package numfmt

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Digits is how many a spreadsheet keeps of a number. Any further ones are noise, as in 0.1 + 0.2.
const Digits = 15

func significant(value float64) string { return strconv.FormatFloat(value, 'e', Digits-1, 64) }

// general has every digit, where a sheet shortens what does not fit the column.
func general(value float64) string {
	rounded, _ := strconv.ParseFloat(significant(value), 64)
	return strconv.FormatFloat(rounded+0, 'f', -1, 64) // Adding 0 drops the sign of -0.
}

func (t token) isDigit() bool { return t.code == "0" || t.code == "#" || t.code == "?" }

func (s section) number(value float64) string {
	switch {
	case s.has("general"):
		return strings.TrimSpace(s.around("general", general(value)))
	case s.has("e+", "e-") || (s.has("/") && s.has("#", "?")): // No form takes 1.23E+11 or 1 1/3, and both have lost digits.
		return general(value)
	}
	tokens := slices.Clone(s.tokens)
	point := slices.IndexFunc(tokens, func(t token) bool { return t.code == "." })
	if point < 0 {
		point = len(tokens)
	}
	// Decimal arithmetic, since 2.675 is to round up.
	exact, _ := new(big.Rat).SetString(significant(math.Abs(value)))
	grouped, decimals := false, 0
	for i, t := range tokens {
		switch {
		case t.isDigit() && i > point:
			decimals++
		case t.code == "%":
			exact.Mul(exact, big.NewRat(100, 1))
		case t.code == "," && slices.ContainsFunc(tokens[:i], token.isDigit):
			if tokens[i].literal = ""; i+1 < len(tokens) && tokens[i+1].isDigit() {
				grouped = true
			} else {
				exact.Quo(exact, big.NewRat(1000, 1))
			}
		}
	}
	whole, fraction, _ := strings.Cut(exact.FloatString(decimals), ".")
	whole, fraction = strings.TrimLeft(whole, "0"), strings.TrimRight(fraction, "0")
	shown := fillWhole(tokens[:point], whole, grouped)
	if point < len(tokens) && !slices.ContainsFunc(tokens[:point], token.isDigit) {
		shown += whole
	}
	shown = strings.TrimSpace(shown + fillFraction(tokens[point:], fraction))
	if value < 0 && whole+fraction != "" && shown != "" {
		return "-" + shown
	}
	return shown
}

// fillWhole puts digits in from the right. The first placeholder takes all that are left.
func fillWhole(tokens []token, digits string, grouped bool) string {
	var reversed []string
	first, placed := slices.IndexFunc(tokens, token.isDigit), 0
	for i, t := range slices.Backward(tokens) {
		if !t.isDigit() {
			reversed = append(reversed, t.literal)
			continue
		}
		if digits == "" && t.code == "0" {
			digits = "0"
		}
		for more := digits != ""; more; more = digits != "" && i == first {
			if grouped && placed > 0 && placed%3 == 0 {
				reversed = append(reversed, ",")
			}
			last := len(digits) - 1
			reversed, digits, placed = append(reversed, digits[last:]), digits[:last], placed+1
		}
	}
	slices.Reverse(reversed)
	return strings.Join(reversed, "")
}

func fillFraction(tokens []token, digits string) string {
	var out strings.Builder
	for _, t := range tokens {
		switch {
		case t.isDigit() && digits != "":
			out.WriteByte(digits[0])
			digits = digits[1:]
		case t.code != "#" && t.code != "?":
			out.WriteString(t.literal)
		}
	}
	return out.String()
}
