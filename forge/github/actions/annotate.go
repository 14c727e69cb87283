package actions

import (
	"fmt"
	"slices"
	"strings"

	"git-uap/forge/markdown"
	"git-uap/gate"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

const (
	maxAnnotations = 10 // of one level in one step
	maxSummary     = 1 << 20
)

func (j Judgement) worstFirst() []gate.Finding {
	warnings := list.Filter(j.Findings, func(f gate.Finding) bool { return f.Severity != gate.Block })
	return slices.Concat(j.Blocking(), warnings)
}

// Annotations returns the workflow commands that mark findings in a diff, as many as GitHub shows.
func (j Judgement) Annotations() string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out strings.Builder
	shown := map[gate.Severity]int{}
	for _, f := range j.worstFirst() {
		shown[f.Severity]++
		if shown[f.Severity] > maxAnnotations {
			continue
		}
		level, message := "warning", text.Line(f.Message)
		if f.Severity == gate.Block {
			level, message = "error", message+"\n"+j.remedy(f, text.Line)
		}
		place := ""
		if f.Path != "" {
			place = ",file=" + property.Replace(f.Path)
		}
		if f.Line > 0 && !f.Removed && f.Commit == "" { // otherwise the line is not the head's
			place += fmt.Sprintf(",line=%d", f.Line)
		}
		title := property.Replace("git uap: " + string(f.Check))
		fmt.Fprintf(&out, "::%s title=%s%s::%s\n", level, title, place, data.Replace(message))
	}
	return out.String()
}

// remedy says how a person gets past a finding that blocks, with any command in the given style.
func (j Judgement) remedy(f gate.Finding, style func(string) string) string {
	if !f.Waivable() {
		return "No waiver clears this, so mend it."
	}
	if j.unpinned {
		return "No waiver counts until the base pins a ledger. " +
			"If this change sets git uap up, merge it by hand before you require this check."
	}
	const waive = "git uap waive %s --base %s --head %s -m REASON"
	return "A person can waive it: " + style(fmt.Sprintf(waive, f.ID, j.Base.Short(), j.Head.Short()))
}

// StepSummary returns the report as Markdown, worst first.
func (j Judgement) StepSummary() string {
	var out strings.Builder
	result := "passed"
	if blocking := len(j.Blocking()); blocking > 0 {
		result = "blocked by " + text.Count(blocking, "finding")
	}
	files := text.Count(j.Files, "changed file")
	fmt.Fprintf(&out, "## git uap gate: %s\n\n%s at %s.\n\n", result, files, j.Head.Short())
	for _, f := range j.worstFirst() {
		place := "the whole change"
		if f.Path != "" {
			place = markdown.Code(text.Place(f.Path, f.Line))
		}
		fmt.Fprintf(&out, "- **%s** %s, %s: %s\n", f.Severity, f.Check, place, markdown.Plain(f.Message))
		if excerpt := text.Flat(f.Excerpt); excerpt != "" {
			fmt.Fprintf(&out, "  - %s\n", markdown.Code(excerpt))
		}
		switch {
		case f.Waiver != nil:
			by, reason := markdown.Plain(f.Waiver.By), markdown.Plain(f.Waiver.Reason)
			fmt.Fprintf(&out, "  - Waived by %s: %s\n", by, reason)
		case f.Severity == gate.Block:
			fmt.Fprintf(&out, "  - %s\n", j.remedy(f, markdown.Code))
		}
	}
	ofProtected := func(f gate.Finding) bool { return f.Check == gate.Protected }
	if slices.ContainsFunc(j.Blocking(), ofProtected) {
		out.WriteString("\nA writer's approving review of this head also clears protected paths " +
			"outside `.uap/`.\n")
	}
	return markdown.Fit(out.String(), maxSummary)
}
