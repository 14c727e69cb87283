package policies

import (
	"gopkg.in/yaml.v3"
)

// GitHub is the policy's github section.
type GitHub struct {
	// Label makes an issue a proposed mission.
	Label string `yaml:"label"`
	// Checks name the check runs and commit statuses that must succeed on a pull request's head,
	// besides those that the base's rules on GitHub require.
	Checks List `yaml:"checks"`
	// CheckTimeout is how long a queued pull request may wait for those checks. With 0 it waits
	// without end.
	CheckTimeout Duration `yaml:"check_timeout"`
	// Reviews is how many writers must approve a pull request's head, if the base's rules ask for
	// fewer.
	Reviews Count `yaml:"reviews"`
	// Land is how a pull request lands: by push, or through the API as merge, squash or rebase.
	// With auto it is a push, unless the base is protected or takes no merge commits.
	Land Land `yaml:"land"`
	// Dispatch names the workflow files to start after a landing, which the default token's pushes
	// do not start.
	Dispatch List `yaml:"dispatch"`
	// Poll is how often a scheduled tick makes up for lost events. Run setup after you change it.
	Poll Duration `yaml:"poll"`
	// Mention lists the logins and teams to tell when a person is needed. The default is every
	// linked login.
	Mention List `yaml:"mention"`
}

// Land is how a pull request reaches its base.
type Land string

// The values of github.land. The last three are the API's merge methods.
const (
	LandAuto   Land = "auto"
	LandPush   Land = "push"
	LandMerge  Land = "merge"
	LandSquash Land = "squash"
	LandRebase Land = "rebase"
)

// UnmarshalYAML reads one of the values.
func (l *Land) UnmarshalYAML(node *yaml.Node) error {
	return decodeChoice(node, l, LandAuto, LandPush, LandMerge, LandSquash, LandRebase)
}
