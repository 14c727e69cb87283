package runner

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/internal/sign"
	"git-uap/internal/testkit/expect"
	"git-uap/orchestrator/runner/conceal"
)

// logged returns the log of output that arrives in pieces of the given size.
func logged(t *testing.T, output string, piece int, value string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "log")
	log, err := createLog(path, newRedactor(func() []conceal.Secret {
		return []conceal.Secret{{Name: "WORD", Value: value}}
	}))
	expect.OK(t, err)
	for ; output != ""; output = output[min(piece, len(output)):] {
		_, _ = log.Write([]byte(output[:min(piece, len(output))]))
	}
	expect.OK(t, log.Close())
	data, err := os.ReadFile(path)
	expect.OK(t, err)
	return string(data)
}

func TestLogRedactsAcrossWrites(t *testing.T) {
	key, err := sign.Generate("test")
	expect.OK(t, err)
	token := "ghp_" + "Zq7Lm2Xv9Rt4Wk8Yb3Nc6Hd1Fj5Gs0Pa2Ue7"
	for _, piece := range []int{1, 7, 1 << 16} {
		got := logged(t, "first "+token+"\n"+string(key)+"last open-sesame", piece, "open-sesame")
		if !strings.HasPrefix(got, "first ghp_[redacted]\n") || !strings.HasSuffix(got, "last [redacted]") || strings.Contains(got, strings.Split(string(key), "\n")[3]) {
			t.Errorf("in pieces of %d: %q", piece, got)
		}
	}
}

func TestLogKeepsBothEndsOfAFlood(t *testing.T) {
	for _, filler := range []string{"say open-sesame\n", "open-sesame-open-sesame "} {
		got := logged(t, "first\n"+strings.Repeat(filler, 400_000)+"\nlast\n", 4099, "open-sesame")
		if len(got) > 3*logPart || !strings.HasSuffix(got, "\nlast\n") || !strings.HasPrefix(got, "first\n") ||
			!strings.Contains(got, "KiB of output left out]") || strings.Contains(got, "sesame") {
			t.Errorf("the log has %d bytes: %.100q", len(got), got)
		}
	}
}
