package actions

import (
	"archive/tar"
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"filippo.io/age/agessh"

	"git-uap/internal/atomicfile"
	"git-uap/internal/sign"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger"
	"git-uap/orchestrator/status"
)

func tarOf(header tar.Header) []byte {
	var data bytes.Buffer
	archive := tar.NewWriter(&data)
	_ = archive.WriteHeader(&header) // a header that is wrong makes the test fail
	_ = archive.Flush()
	return data.Bytes()
}

func TestAParcelHoldsOnlyItsOwnFiles(t *testing.T) {
	for want, header := range map[string]tar.Header{
		"^<nil>$":              {Name: "recheck/log"},
		`"../other/log" is no`: {Name: "../other/log"},
		`"link" is no`:         {Name: "link", Typeflag: tar.TypeSymlink, Linkname: "/"},
		"holds over 2 GiB":     {Name: "huge", Size: maxParcelSize + 1},
	} {
		expect.Matches(t, readTar(bytes.NewReader(tarOf(header)), t.TempDir()), want)
	}
}

func FuzzReadTar(f *testing.F) {
	f.Add(tarOf(tar.Header{Name: "log"}))
	f.Add(tarOf(tar.Header{Name: "../log"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		top := t.TempDir()
		_ = readTar(bytes.NewReader(data), filepath.Join(top, "job"))
		for _, entry := range expect.Must(os.ReadDir(top)) {
			if entry.Name() != "job" {
				t.Errorf("it wrote %s", entry.Name())
			}
		}
	})
}

func TestOnlyTheRunnerAndOwnersReadAResult(t *testing.T) {
	keys, public := map[ledger.Role][]byte{}, map[ledger.Role]sign.PublicKey{}
	var state ledger.State
	for _, role := range []ledger.Role{ledger.Runner, ledger.Owner, ledger.Member} {
		keys[role] = expect.Must(sign.Generate(""))
		public[role] = expect.Must(sign.InProcess(keys[role])).PublicKey()
		state.Principals = append(state.Principals, ledger.Principal{Role: role, Key: public[role]})
	}
	x := Exchange(t.TempDir())
	expect.OK(t, atomicfile.Write(x.path("jobs", "a", workFile), []byte("work"), 0o600))
	jobs := []status.Job{{ID: "a", Kind: ledger.ReviewJob}}
	plan := expect.Must(x.SendPlan(jobs, Slots{Work: []string{"work-1"}, Test: []string{"test-1"}}, public[ledger.Runner], state))
	expect.Matches(t, plan, `^map\[digest:\w{64} work-1:a\]$`)
	digest := respell(expect.Must(x.SendResult("a"))[digestOutput], veiledDigits, hexDigits)
	for role, key := range keys {
		into := t.TempDir()
		err := unpack(x.path("out", resultFile), digest, into, expect.Must(agessh.ParseIdentity(key)))
		if work, _ := os.ReadFile(filepath.Join(into, workFile)); (string(work) == "work") == (role == ledger.Member) {
			t.Errorf("the %s read %q: %v", role, work, err)
		}
	}
}

const workFile = "work.bundle"
