package chrome

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
)

// The first version that reads authorities from a profile's preferences.
const readsAuthoritiesSince = 132

// trust is the certificates of --ca-cert, in the two forms that the browser takes.
type trust struct {
	// authorities are added to the profile's roots. Names and dates are checked as ever.
	authorities [][]byte
	// keys are of self-signed server certificates, which the browser accepts as no root.
	keys []string
}

func readTrust(paths []string) (all trust, err error) {
	for _, path := range paths {
		certificates, err := readCertificates(path)
		if err != nil {
			return all, err
		}
		usable := slices.DeleteFunc(certificates, func(each *x509.Certificate) bool { return !each.IsCA && !isSelfSigned(each) })
		if len(usable) == 0 {
			return all, fault.New("bad_certificate", "%s holds a server's certificate, and not that of the authority that signed it", path).
				WithHint("name the authority's; with mkcert, that is rootCA.pem in the folder that mkcert -CAROOT prints")
		}
		for _, each := range usable {
			if each.IsCA {
				all.authorities = append(all.authorities, each.Raw)
			} else {
				digest := sha256.Sum256(each.RawSubjectPublicKeyInfo)
				all.keys = append(all.keys, base64.StdEncoding.EncodeToString(digest[:]))
			}
		}
	}
	return all, nil
}

func isSelfSigned(certificate *x509.Certificate) bool {
	return slices.Equal(certificate.RawIssuer, certificate.RawSubject)
}

// readCertificates takes DER, as Windows exports it, or any number of PEM blocks.
func readCertificates(path string) ([]*x509.Certificate, error) {
	der, err := textfile.ReadBytes(path, 4*textfile.Megabyte)
	if err != nil {
		return nil, err
	}
	if text, err := textfile.Text(path, der, nil); err == nil {
		der = nil
		for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
			if block.Type == "CERTIFICATE" {
				der = append(der, block.Bytes...)
			}
		}
	}
	certificates, err := x509.ParseCertificates(der)
	if err != nil || len(certificates) == 0 {
		return nil, fault.New("bad_certificate", "%s holds no certificate that can be read", path).
			WithHint("give a .pem, .crt or .cer file; a .pfx or .p7b must be converted first")
	}
	return certificates, nil
}

func (t trust) flags() []string {
	if len(t.keys) == 0 {
		return nil
	}
	return []string{"--ignore-certificate-errors-spki-list=" + strings.Join(t.keys, ",")}
}
