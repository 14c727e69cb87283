// Package backlog turns missions as people write them into terms that the ledger can sign.
//
// Whatever the form, flags or a file, each mission is first a [Spec]. [Drafts] then gives them ids,
// resolves the names that they come after, and refuses terms that no mission may have.
// A file is a [Backlog], in Markdown or YAML, whose [Intake] is what it adds to the ledger.
package backlog

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/policies"
)

// Spec is a mission as a person writes it, in flags or in a file.
type Spec struct {
	// Name lets other specs of the same list come after this one.
	Name     string        `yaml:"name"`
	Goal     string        `yaml:"goal"`
	Accept   policies.List `yaml:"accept"`
	Check    policies.List `yaml:"check"`
	NoCheck  bool          `yaml:"no_check"`
	Scope    policies.List `yaml:"scope"`
	After    policies.List `yaml:"after"`
	Priority int           `yaml:"priority"`

	// id is chosen when a file is read, so that what is signed is what was shown.
	id     mission.ID
	exists bool // a mission has that id already
	// In Markdown, line is where it starts, and under the place, from 1, of the task that it is
	// nested in.
	line, under int
	issue       int // that it was read from, if any
	// afterLines are what Markdown has in place of After, and awaits the missions that they name.
	afterLines []afterLine
	awaits     []mission.ID
}

// FromIssue returns the spec as that of an issue, by whose number its mission is recognised.
func (s Spec) FromIssue(number int) Spec {
	s.id, s.issue = mission.NewID(), number
	return s
}

// Drafts gives each spec an id, and resolves the names and id prefixes that it comes after.
func Drafts(work ledger.Work, specs []Spec) ([]mission.Draft, error) {
	ids := make([]mission.ID, len(specs))
	named := map[string]mission.ID{} // in lower case
	for i, spec := range specs {
		ids[i] = cmp.Or(spec.id, mission.NewID())
		name := strings.ToLower(spec.Name)
		if _, twice := named[name]; twice {
			return nil, problem.Newf("two missions are named %q", spec.Name).
				Hint("rename one of them")
		}
		if name != "" {
			named[name] = ids[i]
		}
	}
	var drafts []mission.Draft
	for i, spec := range specs {
		if spec.exists {
			continue
		}
		terms, err := spec.terms(work, named)
		switch {
		case err != nil && spec.line > 0:
			return nil, fmt.Errorf("line %d: %w", spec.line, err)
		case err != nil && len(specs) > 1:
			return nil, fmt.Errorf("mission %s: %w", cmp.Or(spec.Name, fmt.Sprint(i+1)), err)
		case err != nil:
			return nil, err
		case spec.under > 0:
			terms.After = append(terms.After, ids[spec.under-1])
		}
		terms.After = pastDone(work, append(terms.After, spec.awaits...))
		drafts = append(drafts, mission.Draft{
			ID: ids[i], Terms: terms, Priority: spec.Priority, Issue: spec.issue,
		})
	}
	return drafts, nil
}

// Replan returns the entry that makes a mission what the spec says. A new priority alone voids no
// evidence.
func (s Spec) Replan(work ledger.Work, m *mission.Mission) (mission.Replan, error) {
	entry := mission.Replan{
		Seen: mission.Revision{Mission: m.ID, Number: m.Revision}, Priority: s.Priority,
	}
	switch terms, err := s.terms(work, nil); {
	case err != nil:
		return entry, err
	case !reflect.DeepEqual(terms, m.Terms):
		entry.Terms = &terms
	case s.Priority == m.Priority:
		return entry, problem.Newf("that would change nothing in mission %s", m.ID).
			Hint("see `git uap mission replan -h`")
	}
	return entry, nil
}

// acceptance makes one text of the criteria.
func (s Spec) acceptance() string {
	if len(s.Accept) > 1 {
		return "- " + strings.TrimSpace(strings.Join(s.Accept, "\n- "))
	}
	return strings.TrimSpace(strings.Join(s.Accept, ""))
}

func (s Spec) terms(work ledger.Work, named map[string]mission.ID) (mission.Terms, error) {
	terms := mission.Terms{
		Goal: strings.TrimSpace(s.Goal), Accept: s.acceptance(), Checks: s.Check,
		NoCheck: s.NoCheck,
	}
	for _, glob := range s.Scope {
		if glob != "" {
			terms.Scope = append(terms.Scope, glob)
		}
	}
	awaited := map[mission.ID]bool{} // a search of the list would take quadratic time
	for _, name := range s.After {
		if name == "" { // as in --after '', which clears the list
			continue
		}
		id, err := findDependency(name, work, named)
		if err != nil {
			return terms, err
		}
		if !awaited[id] {
			awaited[id], terms.After = true, append(terms.After, id)
		}
	}
	if err := terms.Check(); err != nil {
		return terms, err
	}
	if err := policies.Globs(terms.Scope).Validate(); err != nil {
		return terms, problem.Newf("its scope: %w", err).Hint("write a glob such as 'src/**'")
	}
	all := strings.Join(append([]string{terms.Goal, terms.Accept}, terms.Checks...), "\n")
	if redacted := secret.RedactReal(all); redacted != all {
		line, _ := list.Find(strings.Split(redacted, "\n"), func(line string) bool {
			return !strings.Contains(all, line)
		})
		return terms, problem.Newf("its terms hold what looks like a credential, and the ledger "+
			"never forgets: %s", text.Clip(text.Line(line), 120)).
			Hint("give a worker a real one through missions.secrets, " +
				"and write an example as test or dummy")
	}
	return terms, nil
}

func findDependency(
	name string, work ledger.Work, named map[string]mission.ID,
) (mission.ID, error) {
	if id, ok := named[strings.ToLower(name)]; ok {
		return id, nil
	}
	earlier, err := work.FindMission(name)
	switch {
	case err == nil:
		return earlier.ID, nil
	case len(named) > 0:
		return "", problem.Newf("%w, and none of this file has that name", err).
			Hint("the names are %s", text.Some(list.Keys(named)))
	}
	return "", err
}
