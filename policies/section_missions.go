package policies

import (
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Missions is the policy's missions section.
type Missions struct {
	// Workers are a preset, such as claude, or a command that sh runs in the attempt's checkout. In
	// a list of them, the next takes over while one is limited.
	Workers List `yaml:"worker"`
	// Reviewer is a preset or a command that judges finished work, best another model than the
	// worker.
	Reviewer string `yaml:"reviewer"`
	// Merge says who queues a mission that is ready: a person, or the tick (auto) if it has no
	// doubt.
	Merge Merge `yaml:"merge"`
	// Attempts is how many attempts may fail before the mission does.
	Attempts Positive `yaml:"attempts"`
	// Continuations is how often unfinished work may be taken up again: after a timeout with
	// progress, an ejection from the queue, or a review that asks for changes.
	Continuations Count `yaml:"continuations"`
	// Timeout is how long one attempt may take.
	Timeout Duration `yaml:"timeout"`
	// Backoff is the wait after a worker crashes or changes nothing. It doubles each time.
	Backoff Duration `yaml:"backoff"`
	// Parallel is the most workers that run at once, on all machines together.
	Parallel Positive `yaml:"parallel"`
	// MinutesPerDay caps the time that workers run in one UTC day. 0 lifts the cap.
	MinutesPerDay Count `yaml:"minutes_per_day"`
	// CostPerDay caps the US dollars that workers report in one UTC day. 0 is no cap.
	CostPerDay Dollars `yaml:"cost_per_day"`
	// Setup are the shell commands that prepare a fresh clone, for workers and for checks.
	Setup List `yaml:"setup"`
	// Secrets are the environment variables that reach a worker.
	Secrets List `yaml:"secrets"`
	// Writable are the folders outside its clone that a job may write to.
	Writable List `yaml:"writable"`
	// Network lists the only hosts that a job may reach, which takes srt. With no list, it may
	// reach any.
	Network Hosts `yaml:"network"`
}

// Merge says who queues a ready mission.
type Merge string

// The values of missions.merge.
const (
	MergeByPerson Merge = "person"
	MergeAuto     Merge = "auto"
)

// UnmarshalYAML reads one of the values.
func (m *Merge) UnmarshalYAML(node *yaml.Node) error {
	return decodeChoice(node, m, MergeByPerson, MergeAuto)
}

// Dollars is an amount of US dollars, such as 20 or $2.50.
type Dollars float64

// UnmarshalYAML reads the amount.
func (d *Dollars) UnmarshalYAML(node *yaml.Node) error {
	amount, err := strconv.ParseFloat(strings.TrimPrefix(node.Value, "$"), 64)
	if err != nil || !(amount >= 0 && amount <= 1e9) {
		return faultAt(node.Line, "%q is not an amount of US dollars, such as 20 or 2.50",
			node.Value)
	}
	*d = Dollars(amount)
	return nil
}
