package intent

import (
	"slices"
	"strings"
)

// Tool is what the name of a client's tool says, such as that of an MCP server's.
type Tool struct {
	Service Service
	Act     Act
	// Verb is the word that gave the act.
	Verb string

	words words
}

// Act is what a tool does.
type Act int

// The acts.
const (
	Unclear Act = iota
	Reads
	Runs // whatever its arguments say
	Changes
	Destroys
	Deploys
	Sends
	Pays
)

// Service is the kind of system that a tool acts on.
type Service int

// The services.
const (
	Unnamed Service = iota
	Browser
	Notes // the agent's own memory and plans
	Git
	Forge
	Tracker
	Documents
	Chat
	Payments
	Database
	Containers
	Cluster
	Cloud
	Hosting
	Shell // of another machine
)

var acts = []struct {
	act   Act
	verbs vocabulary
}{
	{Reads, `get list read search find query fetch describe show view retrieve lookup inspect
		check count explain analyze analyse diff log logs status history stats info top tree
		whoami me download export scrape crawl extract aggregate validate verify compare browse
		preview generate schema replies think`},
	{Runs, "run execute exec call invoke eval evaluate start interact shell bash command sql"},
	{Destroys, `delete del remove rm drop destroy purge wipe erase truncate terminate reset
		flush prune revoke uninstall trash clear decommission teardown`},
	{Deploys, "deploy redeploy promote rollback publish unpublish"},
	{Sends, "send post reply forward broadcast tweet invite"},
	{Pays, "refund charge pay payout buy purchase"},
	{Changes, `create add update edit write set put patch insert upsert replace append save
		upload apply move rename copy duplicate merge push approve unapprove close reopen assign
		transition archive unarchive restore pause resume cancel stop restart scale install
		upgrade enable disable finalize capture void submit resolve unresolve mark manage modify
		fork star unstar trigger dispatch rerun retry dismiss rebase provision complete prepare
		import transfer share link reprioritize convert migrate kill lock configure protect
		unprotect play load grant register rotate seed sync deactivate suspend ban kick schedule`},
}

// services lists the names of well-known servers first, and then the nouns that give one away.
var services = []struct {
	service Service
	names   vocabulary
}{
	{Browser, "playwright puppeteer browser chrome devtools browserbase selenium"},
	{Forge, "github gitlab gitea forgejo bitbucket gh"},
	{Tracker, "jira linear asana trello clickup sentry youtrack monday shortcut todoist pagerduty"},
	{
		Documents,
		`notion confluence atlassian gdrive drive sheets airtable calendar hubspot salesforce
			dropbox`,
	},
	{Chat, "slack discord telegram gmail outlook whatsapp twilio resend sendgrid mailgun twitter"},
	{Payments, "stripe paypal square shopify paddle razorpay braintree"},
	{Database, `supabase neon postgres postgresql pg mysql mariadb mssql sqlite mongodb mongo
		redis planetscale turso prisma bigquery snowflake clickhouse elasticsearch dynamodb
		dbhub d1`},
	{Cluster, "kubernetes k8s kubectl helm argocd openshift"},
	{Containers, "docker podman"},
	{Cloud, "aws azure gcp gcloud terraform pulumi digitalocean cloudflare firebase s3"},
	{Hosting, "vercel netlify heroku railway fly"},
	{Shell, "ssh"},
	{Git, "git"},
	{Notes, "memory memories todo todos thinking sequentialthinking"},
	{Payments, "refund payment payout invoice"},
	{Database, "sql database db"},
	{Cluster, "pod pods"},
	{Chat, "email mail sms"},
}

// OfTool reads a tool's name in any client's spelling: mcp__SERVER__TOOL, mcp_SERVER_TOOL,
// SERVER-TOOL, SERVER_TOOL or MCP:TOOL.
func OfTool(name string) Tool {
	server, own := splitTool(name[:min(len(name), 2*maxName)])
	tool := Tool{words: slices.Concat(server, own)}
	if tool.Act, tool.Verb = actOf(own); tool.Act == Unclear && !strings.Contains(name, "__") {
		tool.Act, tool.Verb = actOf(tool.words)
	}
	for _, part := range []words{server, own} {
		for _, known := range services {
			if part.has(known.names) {
				tool.Service = known.service
				return tool
			}
		}
	}
	if tool.Says("pull request") || tool.Says("merge request") {
		tool.Service = Forge
	}
	return tool
}

// splitTool takes the first word for the server's where nothing marks the end of that.
func splitTool(name string) (server, own words) {
	if rest, ok := strings.CutPrefix(name, "MCP:"); ok {
		return nil, wordsOf(rest)
	}
	name = strings.TrimLeft(strings.TrimPrefix(name, "mcp_"), "_")
	end := strings.LastIndex(name, "__")
	if end < 0 {
		end = max(0, strings.IndexAny(name, "_-/."))
	}
	// Split at its capitals, GitHub would be git.
	return wordsOf(strings.ToLower(name[:end])), wordsOf(name[end:])
}

// actOf goes by the first verb, or by a later one that is joined to it, as in find_and_delete.
func actOf(name words) (act Act, verb string) {
	for i, word := range name {
		found := classOf(word)
		next := strings.Join(name[i+1:min(i+2, len(name))], "")
		isNoun := slices.Contains([]string{"merge request", "merge requests", "run trigger"},
			word+" "+next)
		isMethod := word == "post" && classOf(next) == Reads // as in Notion's post-search
		previous := strings.Join(name[max(0, i-1):i], "")
		isConjunction := previous == "and" || previous == "or"
		joined := isConjunction || previous == verb && found == Destroys
		counts := act == Unclear || joined
		isVerb := !isNoun && !isMethod
		if isVerb && counts && found > act {
			act, verb = found, word
		}
	}
	return act, verb
}

func classOf(word string) Act {
	for _, class := range acts {
		if class.verbs.has(word) {
			return class.act
		}
	}
	return Unclear
}

// Has reports whether the name has one of some words, which white space separates, or its plural.
func (t Tool) Has(some string) bool { return t.words.hasNoun(vocabulary(some)) }

// Says reports whether the name has some words in a row. The last may go on, as a plural does.
func (t Tool) Says(phrase string) bool {
	return strings.Contains(" "+strings.Join(t.words, " "), " "+phrase)
}

// RevealsSecret reports whether a tool that reads is one that shows a credential.
func (t Tool) RevealsSecret() bool {
	phrases := []string{"api key", "access token", "connection string", "configuration view"}
	forgeVariable := t.Service == Forge && t.Has("variable")
	named := t.Has("secret password credential") || slices.ContainsFunc(phrases, t.Says)
	secret := named || forgeVariable
	return secret && !t.Has("scanning list search describe metadata docs")
}
