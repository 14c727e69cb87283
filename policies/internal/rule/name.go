// Package rule names the built-in rules, and defines the YAML entry that maps a program's arguments to them.
//
// A [Syntax] tells flags from operands. A [Program] is an entry: its first [Case] that fits names a rule,
// or gives some arguments a role, such as a file that is written. Matching looks at nothing but the call.
package rule

// Name names a rule.
type Name string

// The names of the built-in rules. Package policies holds what each one means.
const (
	Reads        = "reads"
	Checks       = "checks"
	Edits        = "edits"
	Builds       = "builds"
	Installs     = "installs"
	Downloads    = "downloads"
	Deletes      = "deletes"
	LocalService = "local-service"
	Branches     = "branches"

	Unknown          = "unknown"
	Substitution     = "substitution"
	UnresolvedDelete = "unresolved-delete"

	OutsideWorkspace = "outside-workspace"
	DeletesOutside   = "deletes-outside"
	HostChange       = "host-change"
	DeletesData      = "deletes-data"
	DiscardsWork     = "discards-work"
	DiscardsHistory  = "discards-history"
	Secrets          = "secrets"

	WrecksHost      = "wrecks-host"
	WrecksWorkspace = "wrecks-workspace"
	GitPush         = "git-push"
	ForcePush       = "force-push"
	GitRemote       = "git-remote"
	OtherHost       = "other-host"
	Upload          = "upload"
	Publish         = "publish"
	ForgeTool       = "forge-tool"
	ForgeAdmin      = "forge-admin"
	ClusterChange   = "cluster-change"
	CloudChange     = "cloud-change"
	DatabaseChange  = "database-change"
	DataChange      = "data-change"
	DeletesBackups  = "deletes-backups"
	Deploy          = "deploy"
	Destroys        = "destroys"
	Payment         = "payment"
	SendsMessage    = "sends-message"
	UnguardedAgent  = "unguarded-agent"
	RemoteCode      = "remote-code"
	HiddenCode      = "hidden-code"
	OpensAccess     = "opens-access"
	OpenShell       = "open-shell"
	RemovesHooks    = "removes-hooks"

	SelfProtection = "self-protection"
	Confinement    = "confinement"
	Unreadable     = "unreadable"
	TooLarge       = "too-large"
)
