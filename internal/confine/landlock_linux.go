package confine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

func landlockVersion() int {
	version, err := ll.LandlockGetABIVersion()
	if err != nil {
		return 0
	}
	if limit, err := strconv.Atoi(os.Getenv(VersionVariable)); err == nil {
		return min(version, limit)
	}
	return version
}

// landlock hands the rules to the kernel.
func (r Rules) landlock(ctx context.Context) (*Ruleset, error) {
	if covers, rest := r.covered(); len(covers) > 0 {
		ruleset, err := rest.grants().compile()
		if err != nil {
			return nil, err
		}
		ruleset.covers = covers
		if canCover(ctx, ruleset) {
			return ruleset, nil
		}
		ruleset.Close()
	}
	return r.resolved().grants().compile()
}

// hasCovered is set once a script has run under covers.
var hasCovered atomic.Bool

// canCover tries a ruleset, since many containers, and some distributions, allow no namespaces.
// One success counts for all. If a later cover fails even so, its script does not start.
func canCover(ctx context.Context, ruleset *Ruleset) bool {
	if hasCovered.Load() {
		return true
	}
	status, err := Script{Text: ":", Dir: "/", Ruleset: ruleset}.Run(ctx)
	if status != 0 || err != nil {
		return false
	}
	hasCovered.Store(true)
	return true
}

func (g grants) compile() (*Ruleset, error) {
	writeDirs, writeFiles := splitByKind(g.write)
	config := landlock.Config{
		HandledAccessFS: landlock.V11.HandledAccessFS, Scoped: landlock.V11.Scoped,
	}
	connect := landlock.PathAccess(ll.AccessFSResolveUnix, slices.Concat(splitByKind(g.connect))...)
	var sockets *socketRules
	if !Probe().Sockets {
		sockets = &socketRules{Open: g.connect}
		config.HandledAccessFS &^= ll.AccessFSResolveUnix
		connect = landlock.RODirs()
	}
	fd, _, err := config.BestEffort().NewRulesetFD(
		landlock.PathAccess(ll.AccessFSReadDir, "/"),
		landlock.ROFiles(slices.Concat(splitByKind(g.read))...).IgnoreIfMissing(),
		landlock.RWDirs(writeDirs...).WithRefer().WithIoctlDev().IgnoreIfMissing(),
		landlock.RWFiles(writeFiles...).WithIoctlDev().IgnoreIfMissing(),
		connect.IgnoreIfMissing(),
	)
	if err != nil {
		return nil, fmt.Errorf("setting up Landlock: %w", err)
	}
	if fd < 0 {
		return nil, errors.New("setting up Landlock: the kernel made no ruleset")
	}
	return &Ruleset{file: os.NewFile(uintptr(fd), "ruleset"), sockets: sockets}, nil
}

// splitByKind leaves out what is missing or cannot be reached anyway.
func splitByKind(paths []string) (dirs, files []string) {
	for _, path := range paths {
		switch info, err := os.Lstat(path); {
		case err != nil:
		case info.IsDir():
			dirs = append(dirs, path)
		default:
			files = append(files, path)
		}
	}
	return dirs, files
}

// restrictThread binds the calling thread, and so whatever it goes on to execute.
func restrictThread(covers []cover) error {
	if len(covers) > 0 {
		if err := mountCovers(covers); err != nil {
			return err
		}
	}
	unix.CloseOnExec(rulesetFD)
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	return ll.LandlockRestrictSelf(rulesetFD, 0)
}
