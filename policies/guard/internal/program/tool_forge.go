package program

import (
	"cmp"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/intent"
	"git-uap/policies/guard/rule"
)

// onForge judges a tool of GitHub's or GitLab's server by the same rules as gh.
func (t toolCall) onForge() {
	method := strings.ToLower(t.value("method"))
	reruns := t.Verb == "rerun" || t.Verb == "retry" || strings.HasPrefix(method, "rerun")
	aboutTalk := t.Has("issue comment review reviewer label thread note discussion reaction") ||
		t.Says("pull request") || t.Says("merge request")
	// To take back a pending review, a label or a link destroys nothing that anyone wrote.
	isLink := t.Has("reaction link") || t.Says("sub issue")
	unlabels := t.Has("label") && t.Verb == "remove"
	isPending := t.Has("pending") || strings.Contains(method, "pending")
	takesBack := isLink || unlabels || isPending
	graverVerbs := []string{"merge", "transfer", "dismiss", "rebase", "lock"}
	goesFurther := slices.Contains(graverVerbs, t.Verb) ||
		t.Has("branch auto") || t.Says("assign copilot")
	switch {
	case t.Has("graphql") && t.graphQL(t.value("query"), talk{texts: t.texts()}):
	case t.Act == intent.Reads, t.Act == intent.Unclear && !t.Has("review reviewer"):
		t.byName()
	case t.Act == intent.Destroys && !takesBack && !t.Has("file"):
		t.is(rule.ForgeAdmin)
	case t.Has("release"):
		t.is(rule.Publish)
	case t.Has("file") || t.Says("create branch"):
		t.commitsOnForge()
	case reruns, aboutTalk && !goesFurther:
		approves := t.Has("approve") || strings.EqualFold(t.value("event"), "approve")
		t.talks(talk{project: t.project(), texts: t.texts(), approves: approves})
	default:
		t.is(rule.ForgeTool)
	}
}

// project returns the repository that the arguments name. One that they give only by number is not
// known.
func (t toolCall) project() string {
	if repo := t.value("repo", "repository"); repo != "" {
		return strings.TrimPrefix(t.value("owner", "workspace")+"/"+repo, "/")
	}
	return strings.ReplaceAll(strings.ToLower(t.value("projectid", "project")), "%2f", "/")
}

func (t toolCall) texts() []string { return t.values(list.Keys(t.fields)...) }

// commitsOnForge judges a tool that changes a branch through the forge's API, which is a push by
// other means.
func (t toolCall) commitsOnForge() {
	branch, here := t.value("branch"), t.ownCourse()
	isHere := here != nil && t.isThisProject(t.project())
	if branch == "" || !isHere || t.Confinement != nil {
		t.is(rule.GitPush)
		return
	}
	config, configErr := here.Config()
	refs, refsErr := here.Refs()
	update := checkout.Update{Ref: checkout.Heads + strings.TrimPrefix(branch, checkout.Heads)}
	switch err := cmp.Or(configErr, refsErr,
		t.isOwnBranch(update, checkout.Push{Config: config, Refs: refs})); {
	case holdsCredential(strings.Join(t.texts(), "\n")):
		t.because(rule.Secrets, "it commits a credential on a forge")
		t.is(rule.GitPush)
	case err != nil:
		t.because(rule.GitPush, "it commits on a forge, and %v", err)
	default:
		t.is(rule.OwnBranch)
	}
}
