package secret

import (
	"net/url"
	"slices"
	"strings"
)

// SensitiveHeader reports whether a header of this name carries credentials.
func SensitiveHeader(name string) bool {
	name = letters(name)
	if strings.HasPrefix(name, "accesscontrol") || strings.HasSuffix(name, "authenticate") {
		return false
	}
	return strings.HasSuffix(name, "cookie") || namesCredential(name)
}

// SensitiveParam reports whether a URL parameter, form field or JSON key of this name carries credentials.
func SensitiveParam(name string) bool {
	name = letters(name)
	return namesCredential(name) || slices.Contains([]string{
		"code", "key", "sig", "sid", "pw", "pass", "pin", "ticket", "cvv", "cvc",
		"samlresponse", "assertion", "clientassertion", "codeverifier", "oauthverifier",
	}, name)
}

// namesCredential goes by a name's last word: access_token is one, token_type is not.
func namesCredential(name string) bool {
	return strings.Contains(name, "password") || slices.ContainsFunc([]string{
		"authorization", "authentication", "auth", "token", "secret", "passwd", "pwd", "passphrase", "passcode", "otp",
		"apikey", "accesskey", "secretkey", "privatekey", "authkey", "subscriptionkey", "credential", "credentials",
		"signature", "session", "sessionid", "sessid", "jwt", "csrf", "xsrf",
	}, func(word string) bool { return strings.HasSuffix(name, word) })
}

// letters makes X-Api-Key, api_key and user[apiKey] comparable.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// MaskURL masks a URL's credentials and the sensitive parameters of its query and fragment. The rest keeps its spelling.
func MaskURL(address string) string {
	address, fragment, hasFragment := strings.Cut(address, "#")
	address = maskUser(maskQuery(address))
	switch {
	case !hasFragment:
		return address
	case strings.Contains(fragment, "?"):
		return address + "#" + maskQuery(fragment)
	}
	return address + "#" + MaskForm(fragment)
}

// MaskForm masks the sensitive values of a query string or a URL-encoded body.
func MaskForm(form string) string {
	pairs := strings.Split(form, "&")
	for i, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		decoded, err := url.QueryUnescape(name)
		if err != nil {
			decoded = name
		}
		if value != "" && SensitiveParam(decoded) {
			pairs[i] = name + "=" + Mask
		}
	}
	return strings.Join(pairs, "&")
}

func maskQuery(address string) string {
	if path, query, found := strings.Cut(address, "?"); found {
		return path + "?" + MaskForm(query)
	}
	return address
}

// maskUser keeps the user's name only beside a password: alone, it is a token.
func maskUser(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	at := strings.LastIndexByte(rest[:strings.IndexAny(rest+"/", "/?")], '@')
	if at < 0 {
		return address
	}
	if user, password, _ := strings.Cut(rest[:at], ":"); password != "" {
		return scheme + "://" + user + ":" + Mask + rest[at:]
	}
	return scheme + "://" + Mask + rest[at:]
}
