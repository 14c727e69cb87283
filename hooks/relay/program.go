package relay

import (
	"context"
	"fmt"
	"os"

	"git-uap/hooks/agent"
	"git-uap/hooks/internal/contract"
	"git-uap/internal/atomicfile"
)

// mainProgram returns the path of git-uap, once it is known to be of this version. Asking takes a
// process, so a clone remembers the answer for as long as the file stays the same.
func mainProgram(ctx context.Context, version string, site agent.Site) (string, error) {
	path, err := contract.FindMain()
	if err != nil {
		return "", err
	}
	if !site.Guarded() || site.Home == nil {
		return path, contract.CheckVersion(ctx, path, version)
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	memory := site.Home.Private("cache", "program")
	seen := fmt.Sprintln(version, path, info.Size(), info.ModTime().UnixNano())
	if last, _ := os.ReadFile(memory); string(last) == seen {
		return path, nil
	}
	if err := contract.CheckVersion(ctx, path, version); err != nil {
		return "", err
	}
	_ = atomicfile.Write(memory, []byte(seen), 0o600) // if not, the next call asks again
	return path, nil
}
