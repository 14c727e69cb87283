package source

import (
	"regexp/syntax"
	"slices"
)

// neededLiterals returns lists of which every match holds one literal each. It joins neighbours, so
// that te(?:st|mp)\( needs "test(" or "temp(", which says more than its parts do.
func neededLiterals(re *syntax.Regexp) [][]string {
	if all := spellings(re); all != nil {
		return asNeed(all)
	}
	switch re.Op {
	case syntax.OpCapture, syntax.OpPlus:
		return neededLiterals(re.Sub[0])
	case syntax.OpConcat:
		var needs [][]string
		run := []string{""}
		for _, sub := range re.Sub {
			next := spellings(sub)
			if longer := joined(run, next); longer != nil {
				run = longer
				continue
			}
			needs, run = append(needs, asNeed(run)...), next
			if next == nil {
				needs, run = append(needs, neededLiterals(sub)...), []string{""}
			}
		}
		return append(needs, asNeed(run)...)
	case syntax.OpAlternate:
		var union []string
		for _, sub := range re.Sub {
			lists := neededLiterals(sub)
			if lists == nil {
				return nil
			}
			union = append(union, slices.MaxFunc(lists, func(a, b []string) int {
				return shortest(a) - shortest(b)
			})...)
		}
		return [][]string{union}
	}
	return nil
}

// asNeed returns no need if the empty text would meet it.
func asNeed(literals []string) [][]string {
	if shortest(literals) == 0 {
		return nil
	}
	return [][]string{literals}
}

// mostSpellings bounds what is searched for in place of one stretch of an expression.
const mostSpellings = 8

// spellings returns all the texts that re can match, or nil if they are not few.
func spellings(re *syntax.Regexp) []string {
	var all []string
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary:
		return []string{""}
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase == 0 {
			return []string{string(re.Rune)}
		}
	case syntax.OpCapture, syntax.OpConcat:
		all = []string{""}
		for _, sub := range re.Sub {
			if all = joined(all, spellings(sub)); all == nil {
				break
			}
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			more := spellings(sub)
			if all = append(all, more...); more == nil || len(all) > mostSpellings {
				return nil
			}
		}
	}
	return all
}

// joined returns each start with each end, or nil if those are not few.
func joined(starts, ends []string) []string {
	if len(starts)*len(ends) > mostSpellings {
		return nil
	}
	if len(starts) == 1 && starts[0] == "" {
		return ends
	}
	var all []string
	for _, start := range starts {
		for _, end := range ends {
			all = append(all, start+end)
		}
	}
	return all
}

func shortest(literals []string) int {
	return len(slices.MinFunc(literals, func(a, b string) int { return len(a) - len(b) }))
}
