package suite

import (
	"git-uap/gate/internal/source"
)

// A body is what a unit does when it runs.
type body struct {
	assertions []assertion // those that can be reached, and whose failure counts
	muted      []assertion // the others
	marks      []mark
	rows       []source.Span
	work       []source.Span // the statements that are reached and do something
	last       step          // of those that do something, reached or not
}

// A step is a statement, and whether it runs.
type step struct {
	source.Span
	reach
}

type assertion struct {
	source.Span
	text       string
	shape      string
	conditions int  // how many things must hold for it to be reached
	cause      mark // what mutes it, or else its innermost condition
	eitherWay  bool // that condition only chooses among branches that all assert
}

// A bodyReader follows a unit's statements in order, and fills in its body.
type bodyReader struct {
	*testFile
	body
	unit         *unit
	alternatives map[int]bool // by offset, the branches of each if and else that all assert
}

func (u *unit) readPreamble() *body {
	f, statements := u.file, u.node.Body()
	if u.kind == setup {
		return u.body()
	}
	for i, n := range statements {
		head := f.Head(n)
		role := f.roleOf(head)
		pretends := role.is(asserts) && f.Tests.Tautology.Match(head)
		if !role.is(inert) && role.mark == "" && !pretends {
			n.Blocks, n.End = nil, n.Opening().End
			return u.read(append(statements[:i:i], n))
		}
	}
	return u.body()
}

// read takes the unit's declaration, and these statements as its body.
func (u *unit) read(statements []source.Node) *body {
	r := bodyReader{testFile: u.file, unit: u, alternatives: map[int]bool{}}
	n := u.node
	for _, note := range n.Notes {
		if shape := r.Shape(note); r.Tests.Row.Match(shape) {
			r.rows = append(r.rows, note)
		} else if r.roleOf(shape).is(table) {
			r.rows = append(r.rows, r.rowsIn(note)...)
		}
	}
	own := role{} // a function's declaration is no statement, but a call that declares a test is
	if !u.isFunction {
		own = r.roleOf(r.Head(n))
	}
	if len(n.Blocks) == 0 || own.is(asserts) { // its body is an expression
		r.statement(n, reach{})
	} else {
		if own.is(table) {
			r.rows = append(r.rows, r.rowsIn(r.tableSpan(n, u.kind == test))...)
		}
		r.block(statements, reach{})
	}
	r.readComments()
	if u.kind == setup {
		r.readMain()
	}
	return &r.body
}

func (r *bodyReader) readComments() {
	isOutput := false // it runs to the end of the function
	for _, comment := range r.CommentsIn(r.unit.node.Span) {
		if isOutput = isOutput || r.Tests.Expectation.Match(r.Raw(comment)); isOutput {
			r.assertions = append(r.assertions, assertion{Span: comment, text: r.Raw(comment)})
		}
	}
}

func (r *bodyReader) readMain() {
	n := r.unit.node
	runner, isMain := r.Tests.Main.Find(r.Shape(n.Opening()))
	if isMain && source.CountWord(r.Masked(n.Span), runner, 2) < 2 {
		r.marks = append(r.marks, r.markAt(silenced, n.Opening()))
	}
}

func (r *bodyReader) block(nodes []source.Node, c reach) {
	swallower, from, to := r.findSwallower(nodes)
	for i, n := range nodes {
		r.noteAlternatives(nodes[i:])
		here := c
		if from <= i && i < to {
			here = c.mute(swallower)
		}
		switch role := r.statement(n, here); {
		case role.is(exits) && !role.is(branch):
			c = c.mute(r.markAt(earlyExit, n.Span))
		case c.inClosure || !role.is(branch):
		case role.is(exits) || r.onlyExits(n.Body()):
			c = c.condition(r.markAt(earlyExit, n.Opening()))
		}
	}
}

func (r *bodyReader) statement(n source.Node, c reach) role {
	head := r.Head(n)
	role := r.roleOf(head)
	if role.is(never) {
		c = c.mute(r.markAt(deadBranch, n.Opening()))
	}
	if !role.is(inert | exits) {
		if !role.is(handles) {
			r.last = step{n.Opening(), c}
		}
		if !c.muted {
			r.work = append(r.work, n.Opening())
		}
	}
	if len(n.Blocks) > 0 {
		c = r.opened(n, role, c)
	}
	if role.mark == "" && len(n.Blocks) > 1 { // options in braces, before a subtest's body
		role.mark = r.roleOf(r.Shape(n.Opening())).mark
	}
	if r.unit.kind == test && len(n.Blocks) == 0 && r.skipsByHelper(head) {
		role.mark = skipped
	}
	switch {
	case role.mark == skipped && (c.inBranch || role.is(branch) || c.inClosure):
		r.marks = append(r.marks, r.markAt(maybeSkipped, n.Opening()))
	case role.mark != "":
		r.marks = append(r.marks, r.markAt(role.mark, n.Opening()))
	case role.is(fails) && c.guard != nil:
		if !c.muted { // the branch is the assertion, not a condition on it
			c.cause, c.conditions = c.outerCause, c.conditions-1
		}
		r.assert(c.guard.Opening(), r.Head(*c.guard), c)
	case !role.is(asserts|fails) || role.is(handles):
	case len(n.Blocks) == 0 || r.FunctionName(n) == "":
		if role.is(branch) && len(n.Blocks) == 0 {
			c = c.condition(r.markAt(guarded, n.Span))
		}
		if r.reports(n.Body()) { // the assertions within it stand for themselves
			r.assert(n.Opening(), head, c)
		} else {
			r.assert(n.Span, head, c)
		}
	}
	if role.is(table) {
		r.rows = append(r.rows, r.rowsIn(r.tableSpan(n, false))...)
	}
	if len(n.Blocks) > 0 {
		r.descend(n, role, c)
	}
	return role
}

// opened accounts for a statement that drops the failures within it or after it, or whose body is
// never called.
func (r *bodyReader) opened(n source.Node, role role, c reach) reach {
	if !r.Tests.Suppressor.Empty() && r.Tests.Suppressor.Match(r.Shape(n.Span)) {
		return c.mute(r.markAt(swallowed, n.Opening()))
	}
	if !role.is(closure) {
		return c
	}
	if r.Tests.Recover.Match(r.Shape(n.Span)) && !r.reports(n.Body()) {
		r.marks = append(r.marks, r.markAt(swallowed, n.Opening()))
	}
	name := r.FunctionName(n)
	isLocal := name != "" && len(n.Notes) == 0 && !c.inClosure
	if isLocal && source.CountWord(r.unit.text(), name, 2) < 2 { // and never called
		return c.mute(r.markAt(deadBranch, n.Opening()))
	}
	return c
}

func (r *bodyReader) descend(n source.Node, role role, c reach) {
	c.guard = nil
	if role.is(branch) {
		c.outerCause = c.cause
		c = c.condition(r.markAt(guarded, n.Opening()))
		c.guard, c.inBranch = &n, true
	}
	if role.is(closure) && !role.is(branch) {
		c.inClosure = !role.is(subtest)
	}
	for _, block := range n.Blocks {
		r.block(block.Nodes(), c)
	}
}

func (r *bodyReader) assert(at source.Span, shape string, c reach) {
	list := &r.assertions
	if c.muted {
		list = &r.muted
	}
	if last := len(*list) - 1; last < 0 || (*list)[last].Span != at {
		*list = append(*list, assertion{at, r.Plain(at), shape, c.conditions, c.cause,
			r.alternatives[c.cause.offset]})
	}
}
