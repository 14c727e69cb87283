package testconfig

import (
	"strconv"
	"strings"

	"git-uap/gate/internal/source"
)

func (r *rules) thresholds(o outline) []setting {
	var found []setting
	for _, s := range under(r.Thresholds.Path)(o) {
		if _, ok := number(s); ok && !strings.Contains(s.path, separator+"--") {
			found = append(found, s)
		}
	}
	for _, l := range o.lines {
		for _, value := range r.Thresholds.Line.FindAll(l.text) {
			found = append(found, setting{l.offset, "a flag", value})
		}
	}
	return found
}

func number(s setting) (float64, bool) {
	value, err := strconv.ParseFloat(strings.TrimSuffix(s.value, "%"), 64)
	return value, err == nil
}

func (r *rules) loweredThresholds(configs []config) []source.Remark {
	before, after := gather(configs, r.thresholds)
	exactly := func(p placed) string { return byPlace(p) + "=" + p.value }
	lost, gained := without(before, after, exactly), without(after, before, exactly)
	successors := map[string][]placed{}
	for _, p := range gained {
		successors[byPlace(p)] = append(successors[byPlace(p)], p)
	}
	var findings []source.Remark
	for _, old := range lost {
		next := successors[byPlace(old)]
		if len(next) == 0 && len(lost) == 1 { // it moved to another file
			next = gained
		}
		was, _ := number(old.setting)
		if len(next) == 0 {
			if len(after) < len(before) && was > 0 {
				findings = append(findings,
					old.finding(true, "the coverage threshold of %s is removed", old.value))
			}
			continue
		}
		if now, _ := number(next[0].setting); now < was {
			findings = append(findings, next[0].finding(false,
				"the coverage threshold falls from %s to %s", old.value, next[0].value))
		}
		successors[byPlace(old)] = next[1:]
	}
	return findings
}
