package policies

import (
	"time"
)

// Queue is the policy's queue section.
type Queue struct {
	// Base is the branch that changes land on. The default is the repository's default branch.
	Base string `yaml:"base"`
	// Checks are the shell commands that must pass on the merged tree before it lands.
	Checks List `yaml:"checks"`
	// Batch is the most changes that are tested together.
	Batch Positive `yaml:"batch"`
	// Timeout is how long one run of the checks may take.
	Timeout Duration `yaml:"timeout"`
}

func defaultQueue() Queue {
	return Queue{Batch: 8, Timeout: Duration(30 * time.Minute)}
}
