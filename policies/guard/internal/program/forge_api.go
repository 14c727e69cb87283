package program

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

var forgeAPISyntax = rule.Syntax{Values: rule.Words{
	"-X|--method", "-f|--raw-field", "-F|--field", "-H|--header", "-q|--jq", "-t|--template",
	"-p|--preview", "--input", "--hostname", "--cache", "-R|--repo",
}}

// talkEndpoints matches the calls of GitHub's and GitLab's APIs that are talk, below a repository's
// path.
var talkEndpoints = []string{
	"POST/{pulls,issues,merge_requests,labels}",
	"{POST,PATCH,PUT}/{pulls,issues,merge_requests,labels}/*",
	"{POST,PATCH}/{pulls,issues}/comments/*{,/reactions,/replies}",
	"POST/{pulls,issues}/*/{comments,comments/*,comments/*/replies}",
	"POST/{pulls,issues}/*/{reactions,sub_issues,reviews,reviews/*/events}",
	"PUT/pulls/*/reviews/*",
	"{POST,PUT,DELETE}/{pulls,issues}/*/{labels,labels/*,assignees,requested_reviewers}",
	"{POST,PUT}/{merge_requests,issues}/*/{notes,discussions,discussions/*/notes}{,/*}",
	"POST/actions/{runs,jobs}/*/{rerun,rerun-failed-jobs}",
	"POST/{check-runs/*/rerequest,check-suites/*/rerequest,jobs/*/retry,pipelines/*/retry}",
}

// talkMutations matches the same in their GraphQL.
const talkMutations = "{{,un}resolveReviewThread,add{,Discussion}Comment," +
	"update{Issue,PullRequestReview}Comment," +
	"{add,submit,update}PullRequestReview,addPullRequestReview{Comment,Thread,ThreadReply}," +
	"{create,update,close,reopen}{Issue,PullRequest}," +
	"{add,remove}{Labels,Assignees}{To,From}*able," +
	"{add,remove}{Reaction,SubIssue},{,un}minimizeComment,markPullRequestReadyForReview," +
	"convertPullRequestToDraft,requestReviews,{create,update}{Label,Note},createDiffNote," +
	"discussionToggleResolve,mergeRequest{Create,Update,SetLabels,SetDraft},{job,pipeline}Retry}"

// forgeAPI judges a call of gh api or glab api that is talk, and reports whether this is one.
func (c *call) forgeAPI() bool {
	a := forgeAPISyntax.Parse(c.args[1:])
	method := strings.ToUpper(a.Value("-X"))
	if !a.Has("-f", "-F", "--input", "-X") || method == "GET" || a.AsksForHelp() {
		return false
	}
	fields := c.apiFields(a)
	t := talk{project: cmp.Or(a.Value("-R"), c.forgeVariable())}
	for name, values := range fields {
		t.texts = append(t.texts, values...)
		mayApprove := func(value string) bool {
			return strings.EqualFold(value, "approve") || !shell.Evident(value)
		}
		isApproval := strings.Contains(name, "event") && slices.ContainsFunc(values, mayApprove)
		t.approves = t.approves || isApproval
	}
	slices.Sort(t.texts)
	if a.Operand(0) == "graphql" {
		return c.graphQL(c.revealed(strings.Join(fields["query"], "\n")), t)
	}
	project, below := splitEndpoint(a.Operand(0))
	call := cmp.Or(method, "POST") + "/" + below
	isCall := func(glob string) bool { return doublestar.MatchUnvalidated(glob, call) }
	if !slices.ContainsFunc(talkEndpoints, isCall) {
		return false
	}
	if host := a.Value("--hostname"); project != impliedProject {
		t.project = strings.TrimPrefix(host+"/"+project, "/")
	}
	c.talks(t)
	return true
}

// apiFields returns the values that a call sends, by their names.
func (c *call) apiFields(a rule.Args) map[string][]string {
	fields := map[string][]string{}
	for _, flag := range []string{"-f", "-F"} {
		for _, field := range a.Values(flag) {
			name, value, _ := strings.Cut(field, "=")
			if file, isFile := strings.CutPrefix(value, "@"); isFile && flag == "-F" {
				value = c.textOf(file)
			}
			fields[name] = append(fields[name], value)
		}
	}
	_, query, _ := strings.Cut(a.Operand(0), "?")
	inQuery, _ := url.ParseQuery(query) // it keeps the pairs that it can read
	for name, values := range inQuery {
		fields[name] = append(fields[name], values...)
	}
	if file := a.Value("--input"); file != "" {
		if body := c.textOf(file); json.Valid([]byte(body)) {
			gatherStrings(fields, "", json.RawMessage(body), 0)
		} else if strings.Contains(a.Operand(0), "/reviews") {
			fields["event"] = []string{shell.Hole}
		} else {
			fields["query"] = []string{body}
		}
	}
	return fields
}

// splitEndpoint parts the path of a call into its repository and the rest.
func splitEndpoint(endpoint string) (project, below string) {
	endpoint, _, _ = strings.Cut(endpoint, "?")
	endpoint = strings.Trim(strings.TrimPrefix(endpoint, "https://api.github.com"), "/")
	switch steps := strings.SplitN(endpoint+"///", "/", 4); steps[0] {
	case "repos":
		project, below = steps[1]+"/"+steps[2], steps[3]
	case "projects":
		project, below = strings.ReplaceAll(strings.ToLower(steps[1]), "%2f", "/"),
			steps[2]+"/"+steps[3]
	}
	if slices.Contains([]string{":owner/:repo", ":id", ":fullpath"}, project) {
		project = impliedProject
	}
	return project, strings.Trim(below, "/")
}

// graphQL judges a document by the mutations in it, and reports whether it has an opinion.
// A mutation names what it changes by an opaque id, which is taken to be of this repository.
func (c *call) graphQL(document string, t talk) bool {
	tokens := tokenize(document, dialect{comment: "#"})
	var mutations []string
	depth, inMutation := 0, false
	for i, token := range tokens {
		depth += token.depth()
		isName := !token.quoted && isNameByte(token.text[0])
		switch {
		case token.quoted:
			t.texts = append(t.texts, token.text)
		case token.is("APPROVE"):
			t.approves = true
		case depth == 0 && isName:
			inMutation = inMutation || token.is("mutation")
		case depth == 1 && inMutation && isName && isField(tokens, i):
			mutations = append(mutations, token.text)
		}
	}
	isOther := func(name string) bool { return !rule.Glob(talkMutations, name) }
	switch {
	case !inMutation && len(tokens) > 0 && !shell.StartsUnknown(document):
		c.is(rule.Reads)
	case !inMutation:
		return false
	case len(mutations) == 0 || slices.ContainsFunc(mutations, isOther):
		c.is(rule.ForgeTool)
	default:
		c.talks(t)
	}
	return true
}

// isField tells a field of a mutation from its alias, and from the variables that the operation
// declares.
func isField(tokens []token, i int) bool {
	next := tokenAt(tokens, i+1)
	isUnseen := !shell.Evident(tokens[i].text) && !next.is(":")
	return next.is("(") || next.is("{") || isUnseen
}
