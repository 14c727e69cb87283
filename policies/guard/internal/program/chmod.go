package program

import (
	"slices"
	"strconv"
	"strings"

	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/rule"
)

// changeMode is chmod, chown and their kin, whose first operand may look like a flag: chmod -x.
func (c *call) changeMode() {
	var operands []string
	recursive := false
	for _, arg := range c.args {
		isSwitches := strings.HasPrefix(arg, "-") && strings.Trim(arg[1:], "RfvchHLP") == ""
		switch {
		case arg == "--help", arg == "--version":
			c.is(rule.Reads)
			return
		case arg == "--recursive", isSwitches && strings.Contains(arg, "R"):
			recursive = true
		case isSwitches, strings.HasPrefix(arg, "--") && !strings.HasPrefix(arg, "--reference"):
		case c.name == "setfacl" && (arg == "-m" || arg == "-x"): // the entry stands for the mode
		default:
			operands = append(operands, arg)
		}
	}
	c.is(rule.Edits)
	if len(operands) < 2 {
		return
	}
	c.each(operands[1:], true, func(target place.Path) {
		all := target.Everything()
		shared := target.Zone == place.System || target.Zone == place.Home
		wholeFolder := shared && strings.Count(all, "/") < 3 || c.Places.IsHome(all)
		if all == "/" || recursive && wholeFolder {
			c.because(rule.WrecksHost, "it changes the owner or mode of all of %s",
				c.describe(target))
		}
		c.amendAt(target)
		if c.name == "chmod" {
			c.givesMode(target, operands[0], recursive)
		}
	})
}

var worldWritable = []string{"777", "0777", "666", "a+rwx", "a+w", "o+w", "ugo+rwx"}

func (c *call) givesMode(target place.Path, mode string, recursive bool) {
	ownTree := recursive && target.Zone == place.Workspace
	mayDisable := !strings.Contains(mode, "+")
	if target.Abs == c.Places.RealRoot() {
		mayDisable = ownerLoses(mode, 'r') || ownerLoses(mode, 'x')
	}
	switch {
	case ownTree && mayDisable && c.Places.HoldsGuarded(target):
		c.changesGuard(target) // git skips a hook that it may not run
	case ownTree && ownerLoses(mode, 'r'):
		c.because(rule.HostChange, "it locks its owner out of all of %s", c.describe(target))
	case setsUserID(mode):
		c.because(rule.HostChange, "it lets a program run with its owner's rights")
	case ownTree && slices.Contains(worldWritable, mode):
		c.because(rule.HostChange, "it lets every user of this machine change %s",
			c.describe(target))
	}
}

// ownerLoses reports whether a mode takes the right r or x from a file's owner.
func ownerLoses(mode string, right rune) bool {
	if bits, err := strconv.ParseUint(mode, 8, 16); err == nil {
		return bits&map[rune]uint64{'r': 0o400, 'x': 0o100}[right] == 0
	}
	loses := false
	for clause := range strings.SplitSeq(strings.ToLower(mode), ",") {
		at := strings.IndexAny(clause, "+-=")
		if at < 0 || at > 0 && !strings.ContainsAny(clause[:at], "ua") {
			continue
		}
		if named := strings.ContainsRune(clause[at:], right); named || clause[at] == '=' {
			loses = named == (clause[at] == '-')
		}
	}
	return loses
}

func setsUserID(mode string) bool {
	const setUID = 0o4000
	if bits, err := strconv.ParseUint(mode, 8, 16); err == nil {
		return bits&setUID != 0
	}
	who, rights, adds := strings.Cut(mode, "+")
	return adds && who != "g" && strings.Contains(rights, "s")
}
