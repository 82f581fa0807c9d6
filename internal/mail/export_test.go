package mail

import "crypto/x509"

// Trust makes the account accept a test server's certificate.
func (a *Account) Trust(roots *x509.CertPool) { a.roots = roots }
