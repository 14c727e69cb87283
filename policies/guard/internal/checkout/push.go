package checkout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/list"
)

// Push is a git push, with all that decides where it goes.
type Push struct {
	// Remote and Refspecs are as the command gives them, and may be empty.
	Remote   string
	Refspecs []string
	// Branch is the one that is checked out, or "" if there is none or it is not known.
	Branch string
	Config Config
	Refs   Refs
}

// Update is a ref that a push changes on the remote.
type Update struct {
	// Source is the local revision, and Ref the full name of what it replaces.
	Source, Ref string
	// Forced is set by a + in the refspec, and for a delete.
	Forced bool
}

var errNoBranch = errors.New("the branch that it pushes is not known")

// Destination returns the remote that the push goes to, which need not be a configured one.
func (p Push) Destination() string {
	usual := "origin"
	if remotes := p.Config.Remotes(); len(remotes) == 1 {
		usual = remotes[0]
	}
	branch := "branch." + p.Branch
	return cmp.Or(p.Remote, p.Config.Get(branch+".pushRemote"), p.Config.Get("remote.pushDefault"),
		p.Config.Get(branch+".remote"), usual)
}

// Updates resolves the push as git does. An error says why its refs cannot be listed.
func (p Push) Updates() ([]Update, error) {
	configured := p.Config.all("remote." + p.Destination() + ".push")
	refspecs := configured
	if len(p.Refspecs) > 0 {
		refspecs = list.Map(p.Refspecs, func(given string) string {
			return p.mapped(given, configured)
		})
	}
	if len(refspecs) == 0 {
		return p.byDefault()
	}
	var updates []Update
	for _, refspec := range refspecs {
		update, err := p.resolve(refspec)
		if err != nil {
			return nil, err
		}
		updates = append(updates, update)
	}
	return updates, nil
}

func (p Push) byDefault() ([]Update, error) {
	mode := cmp.Or(p.Config.Get("push.default"), "simple")
	switch {
	case !slices.Contains([]string{"simple", "current", "upstream", "tracking"}, mode):
		return nil, fmt.Errorf("push.default is %s", mode)
	case p.Branch == "":
		return nil, errNoBranch
	}
	// Under simple, git refuses an upstream of another name.
	return []Update{
		{Source: Heads + p.Branch, Ref: cmp.Or(p.upstream(p.Branch), Heads+p.Branch)},
	}, nil
}

// upstream returns the ref that push.default sends a branch to in place of its own name, or "".
func (p Push) upstream(branch string) string {
	merge := p.Config.Get("branch." + branch + ".merge")
	mode := p.Config.Get("push.default")
	if follows := mode == "upstream" || mode == "tracking"; merge == "" || !follows {
		return ""
	}
	return qualified(merge)
}

// mapped gives a branch that is named alone the destination that the configuration has for it.
func (p Push) mapped(refspec string, configured []string) string {
	name, forced := strings.CutPrefix(refspec, "+")
	isHead := name == "HEAD" || name == "@"
	if isHead || strings.Contains(name, ":") || p.Refs.Has(Tags+name) {
		return refspec
	}
	ref := qualified(name)
	for _, candidate := range configured {
		source, destination, _ := strings.Cut(strings.TrimPrefix(candidate, "+"), ":")
		prefix, suffix, wild := strings.Cut(source, "*")
		rest, begins := strings.CutPrefix(ref, prefix)
		stem, ends := strings.CutSuffix(rest, suffix)
		fitsPattern := wild && begins && ends
		if (fitsPattern || source == ref) && destination != "" {
			if forced || candidate[0] == '+' {
				ref = "+" + ref
			}
			return ref + ":" + strings.Replace(destination, "*", stem, 1)
		}
	}
	if upstream := p.upstream(strings.TrimPrefix(ref, Heads)); upstream != "" {
		return refspec + ":" + upstream
	}
	return refspec
}

func (p Push) resolve(refspec string) (Update, error) {
	refspec, forced := strings.CutPrefix(refspec, "+")
	source, destination, _ := strings.Cut(refspec, ":")
	sendsATag := p.Refs.Has(Tags+source) && !strings.HasPrefix(destination, Heads)
	isTag := sendsATag || p.Refs.Has(Tags+destination)
	switch {
	case refspec == ":", strings.Contains(refspec, "*"):
		return Update{}, fmt.Errorf("%s stands for many branches", refspec)
	case isTag:
		destination = Tags + cmp.Or(destination, source)
	case destination != "":
	case source != "HEAD" && source != "@":
		destination = cmp.Or(p.Refs[qualified(source)], source)
	case p.Branch == "":
		return Update{}, errNoBranch
	default:
		destination = Heads + p.Branch
	}
	return Update{Source: source, Ref: qualified(destination), Forced: forced || source == ""}, nil
}

// qualified takes a short name for a branch's, as git does where no tag has it.
func qualified(name string) string {
	switch kind, _, _ := strings.Cut(name, "/"); {
	case strings.HasPrefix(name, "refs/"):
		return name
	case kind != name && slices.Contains([]string{"heads", "tags", "remotes"}, kind):
		return "refs/" + name
	}
	return Heads + name
}
