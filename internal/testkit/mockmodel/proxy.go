package mockmodel

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
)

// StandIn serves the model as host, for a client that cannot be given another address. It returns
// the URL of a proxy that leads only here, and the file of the certificate to trust.
func (m *Model) StandIn(tb testing.TB, host string) (proxyURL, certificateFile string) {
	tb.Helper()
	certificate, err := selfSigned(host)
	expect.OK(tb, err)
	certificateFile = filepath.Join(tb.TempDir(), "certificate.pem")
	block := &pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}
	encoded := pem.EncodeToMemory(block)
	expect.OK(tb, os.WriteFile(certificateFile, encoded, 0o600))
	server := httptest.NewUnstartedServer(http.HandlerFunc(m.serve))
	server.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	server.StartTLS()
	tb.Cleanup(server.Close)

	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.URL.Hostname() != host {
			http.NotFound(w, r)
			return
		}
		if err := tunnel(w, server.Listener.Addr()); err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
		}
	}))
	tb.Cleanup(proxy.Close)
	return proxy.URL, certificateFile
}

func tunnel(w http.ResponseWriter, to net.Addr) error {
	server, err := net.Dial(to.Network(), to.String())
	if err != nil {
		return err
	}
	defer server.Close()
	client, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return err
	}
	defer client.Close()
	fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
	go func() { _, _ = io.Copy(client, server) }()
	_, _ = io.Copy(server, client) // it ends when the client hangs up
	return nil
}

func selfSigned(host string) (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: host}, DNSNames: []string{host},
		NotAfter: time.Now().Add(time.Hour), NotBefore: time.Now().Add(-time.Hour),
		IsCA: true, BasicConstraintsValid: true,
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key}, err
}
