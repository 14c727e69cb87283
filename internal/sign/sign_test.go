package sign

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"git-uap/internal/testkit/expect"
)

var message = []byte("an entry\n")

func run(t *testing.T, stdin []byte, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stdin = []string{"HOME=" + t.TempDir()}, bytes.NewReader(stdin)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v", program, args, err)
	}
	return string(out)
}

func keygen(t *testing.T, options ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "key")
	run(t, nil, "ssh-keygen", append([]string{"-q", "-N", "", "-f", file}, options...)...)
	return file
}

func wantVerified(t *testing.T, signer Signer) {
	t.Helper()
	armored, err := signer.Sign(message)
	expect.OK(t, err)
	if key, err := Verify(message, armored); err != nil || key != signer.PublicKey() {
		t.Errorf("Verify gave %q, %v; want %q", key, err, signer.PublicKey())
	}
	if _, err := Verify([]byte("another entry\n"), armored); err == nil {
		t.Error("the signature fits another message")
	}
	file := filepath.Join(t.TempDir(), "signature")
	expect.OK(t, os.WriteFile(file, []byte(armored), 0o600))
	run(t, message, "ssh-keygen", "-Y", "check-novalidate", "-n", "git", "-s", file)
}

func TestEveryKindOfKeySignsAndVerifies(t *testing.T) {
	for _, options := range []string{"-t ed25519", "-t ecdsa -b 256", "-t ecdsa -b 521", "-t rsa -b 2048"} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			signer, err := NewProgram("", keygen(t, strings.Fields(options)...))
			expect.OK(t, err)
			wantVerified(t, signer)
		})
	}
}

// securityKey signs as a FIDO token does, following OpenSSH's PROTOCOL.u2f. ssh-keygen confirms the result.
type securityKey struct {
	private ed25519.PrivateKey
	public  ssh.PublicKey
}

func (k securityKey) PublicKey() ssh.PublicKey { return k.public }

func (k securityKey) Sign(_ io.Reader, data []byte) (*ssh.Signature, error) {
	application, digest := sha256.Sum256([]byte("ssh:")), sha256.Sum256(data)
	flagsAndCounter := []byte{1, 0, 0, 0, 7}
	signed := bytes.Join([][]byte{application[:], flagsAndCounter, digest[:]}, nil)
	return &ssh.Signature{Format: ssh.KeyAlgoSKED25519, Blob: ed25519.Sign(k.private, signed), Rest: flagsAndCounter}, nil
}

func TestASecurityKeysSignatureVerifies(t *testing.T) {
	public, private, err := ed25519.GenerateKey(nil)
	expect.OK(t, err)
	key, err := ssh.ParsePublicKey(ssh.Marshal(struct{ Type, Key, Application string }{ssh.KeyAlgoSKED25519, string(public), "ssh:"}))
	expect.OK(t, err)
	wantVerified(t, inProcess{securityKey{private, key}})
}

func TestASignatureForAnotherPurposeIsRefused(t *testing.T) {
	armored := run(t, message, "ssh-keygen", "-Y", "sign", "-n", "file", "-f", keygen(t, "-t", "ed25519"))
	if _, err := sshsig.Unarmor([]byte(armored)); err != nil {
		t.Fatal(err)
	}
	if _, err := Verify(message, armored); err == nil {
		t.Error("a signature in the namespace \"file\" verified")
	}
}

func TestAProgramThatSignsWithAnotherKeyIsCaught(t *testing.T) {
	program := filepath.Join(t.TempDir(), "program")
	script := "#!/bin/sh\nexec ssh-keygen -Y sign -n git -f " + keygen(t, "-t", "ed25519") + " \"$7\"\n"
	expect.OK(t, os.WriteFile(program, []byte(script), 0o755))
	signer, err := NewProgram(program, keygen(t, "-t", "ed25519"))
	expect.OK(t, err)
	if _, err := signer.Sign(message); err == nil || !strings.Contains(err.Error(), "instead") {
		t.Errorf("got %v", err)
	}
}

func TestAPublicKeyReadsTheSameHoweverItWasSaved(t *testing.T) {
	file := keygen(t, "-t", "ed25519") + ".pub"
	want, err := ReadPublicKey(file)
	expect.OK(t, err)
	for name, saved := range map[string]encoding.Encoding{
		"a byte-order mark": unicode.UTF8BOM, "UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	} {
		data, err := saved.NewEncoder().Bytes([]byte(want + " a comment\r\n"))
		expect.OK(t, errors.Join(err, os.WriteFile(file, data, 0o600)))
		if got, err := ReadPublicKey(file); got != want {
			t.Errorf("with %s: got %q, %v", name, got, err)
		}
	}
}
