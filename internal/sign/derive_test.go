package sign

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"testing"

	"golang.org/x/crypto/ssh"

	"git-uap/internal/testkit/expect"
)

func TestADerivedSecretGoesByKeyAndPurpose(t *testing.T) {
	_, edwards, _ := ed25519.GenerateKey(nil)
	nist, _ := ecdsa.GenerateKey(elliptic.P256(), nil)
	seen := map[[32]byte]bool{}
	for _, private := range []any{edwards, nist} {
		key, err := ssh.NewSignerFromKey(private)
		expect.OK(t, err)
		for _, purpose := range []string{"one", "one", "another"} {
			secret, err := Derive(inProcess{key}, purpose)
			expect.OK(t, err)
			seen[secret] = true
		}
	}
	if len(seen) != 4 {
		t.Errorf("two keys and two purposes gave %d secrets", len(seen))
	}
}
