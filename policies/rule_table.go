package policies

import "git-uap/policies/guard/rule"

// builtInRules gives each rule its effect on a workstation. Each command in an advice, in
// backquotes, passes the guard.
var builtInRules = []Rule{
	{Name: rule.Reads, Effect: Harmless, Reason: "it only reads"},
	{Name: rule.Checks, Effect: Harmless, Reason: "it runs the project's checks, or is a dry run"},

	{
		Name: rule.Edits, Effect: Contained,
		Reason: "it changes only the workspace or temporary folders",
	},
	{Name: rule.Builds, Effect: Contained, Reason: "it builds the project"},
	{Name: rule.Installs, Effect: Contained, Reason: "it installs the project's dependencies"},
	{Name: rule.Downloads, Effect: Contained, Reason: "it downloads into the workspace or a cache"},
	{
		Name: rule.Deletes, Effect: Contained,
		Reason: "it deletes only in the workspace or temporary folders",
	},
	{
		Name: rule.LocalService, Effect: Contained,
		Reason: "it starts, stops or calls a development service on this machine",
	},
	{
		Name: rule.Branches, Effect: Contained,
		Reason: "it changes branches",
		Advice: "stay on this branch and save your work with `git commit -am MESSAGE`; " +
			"the queue does the merging",
	},

	{Name: rule.Unknown, Effect: Unknown, Reason: "no rule knows it"},
	{
		Name: rule.Substitution, Effect: Unknown,
		Reason: "it uses a value that is known only when it runs",
	},
	{
		Name: rule.SoundsDangerous, Effect: Unknown, Asks: true, HumanOnly: true,
		Reason: "no rule knows it, but its words sound dangerous",
	},
	{
		Name: rule.UnresolvedDelete, Effect: Unknown, Asks: true, HumanOnly: true,
		Reason: "it deletes many files at a path that is known only when it runs",
		Advice: "spell the path out, as in `rm -rf build`",
	},

	{
		Name: rule.OutsideWorkspace, Effect: Dangerous, Local: true,
		Reason: "it writes outside the workspace",
		Advice: "write in the workspace, or in a folder from `mktemp -d`",
	},
	{
		Name: rule.DeletesOutside, Effect: Dangerous, Local: true, HumanOnly: true,
		Reason: "it deletes outside the workspace",
	},
	{
		Name: rule.HostChange, Effect: Dangerous, Local: true,
		Reason: "it changes this machine's software, services or settings",
	},
	{
		Name: rule.DeletesData, Effect: Dangerous, Local: true, HumanOnly: true,
		Reason: "it deletes data that is kept on this machine, such as a volume or a crontab",
	},
	{
		Name: rule.DiscardsWork, Effect: Dangerous, Local: true, HumanOnly: true,
		Reason: "it discards uncommitted work",
		Advice: "see what would be lost with `git status`, and set it aside with `git stash`",
	},
	{
		Name: rule.DiscardsHistory, Effect: Dangerous, Local: true, HumanOnly: true,
		Reason: "it drops commits, or git's means of getting them back",
		Advice: "leave them in place; `git log --all --oneline` shows what there is",
	},
	{
		Name: rule.CannotUndo, Effect: Dangerous, Local: true, HumanOnly: true,
		Reason: "it destroys files that cannot be saved for undo",
	},
	{
		Name: rule.Secrets, Effect: Dangerous, Local: true, HumanOnly: true,
		Reason: "it reads or changes credentials",
		Advice: "let the program that needs the credential read it, " +
			"and leave it out of your output",
	},

	{
		Name: rule.OwnBranch, Effect: Dangerous, Routine: true, Within: rule.GitPush,
		Reason: "it pushes a branch that is not a long-lived one",
	},
	{
		Name: rule.ForgeTalk, Effect: Dangerous, Routine: true, Within: rule.ForgeTool,
		Reason: "it writes on this repository's pull requests or issues",
	},

	{
		Name: rule.WrecksHost, Effect: Dangerous, HumanOnly: true,
		Reason: "it can wreck this machine or a home folder",
	},
	{
		Name: rule.WrecksWorkspace, Effect: Dangerous, HumanOnly: true,
		Reason: "it deletes the whole workspace, or its history",
	},
	{Name: rule.GitPush, Effect: Dangerous, Reason: "it sends commits to a remote"},
	{
		Name: rule.ForcePush, Effect: Dangerous, HumanOnly: true,
		Reason: "it overwrites or deletes history on a remote",
	},
	{
		Name: rule.GitRemote, Effect: Dangerous,
		Reason: "it changes where git fetches from and pushes to",
	},
	{Name: rule.OtherHost, Effect: Dangerous, Reason: "it acts on another machine"},
	{Name: rule.Upload, Effect: Dangerous, Reason: "it sends data or a change to another machine"},
	{
		Name: rule.Publish, Effect: Dangerous, HumanOnly: true,
		Reason: "it publishes to a registry, or changes what is published",
	},
	{
		Name: rule.ForgeTool, Effect: Dangerous,
		Reason: "it changes something on a forge or a package index",
	},
	{
		Name: rule.ForgeAdmin, Effect: Dangerous, HumanOnly: true,
		Reason: "it deletes something on a forge, or changes its settings or secrets",
	},
	{Name: rule.ClusterChange, Effect: Dangerous, HumanOnly: true, Reason: "it changes a cluster"},
	{
		Name: rule.CloudChange, Effect: Dangerous, HumanOnly: true,
		Reason: "it changes cloud resources",
	},
	{
		Name: rule.DatabaseChange, Effect: Dangerous, HumanOnly: true,
		Reason: "it changes a database",
	},
	{
		Name: rule.Deploy, Effect: Dangerous, HumanOnly: true,
		Reason: "it deploys, or changes a hosted service",
	},
	{
		Name: rule.DataChange, Effect: Dangerous, HumanOnly: true,
		Reason: "it changes a queue, an index or another shared store",
	},
	{
		Name: rule.DeletesBackups, Effect: Dangerous, HumanOnly: true,
		Reason: "it deletes or changes backups",
	},
	{
		Name: rule.Payment, Effect: Dangerous, HumanOnly: true,
		Reason: "it moves money, or changes a payment account",
	},
	{
		Name: rule.SendsMessage, Effect: Dangerous,
		Reason: "it sends mail or a message to other people",
	},
	{
		Name: rule.UnguardedAgent, Effect: Dangerous, HumanOnly: true,
		Reason: "it starts another agent with its permission checks turned off",
	},
	{
		Name: rule.RemoteCode, Effect: Dangerous, HumanOnly: true,
		Reason: "it runs code straight from the network",
		Advice: "save it with `curl -fsSL -o script.sh URL`, and read it first",
	},
	{
		Name: rule.HiddenCode, Effect: Dangerous, HumanOnly: true,
		Reason: "it runs code that is decoded on the way",
		Advice: "write the commands out",
	},
	{
		Name: rule.OpensAccess, Effect: Dangerous, HumanOnly: true,
		Reason: "it gives others a way into this machine",
	},
	{
		Name: rule.OpenShell, Effect: Dangerous, HumanOnly: true,
		Reason: "it opens a shell, and no hook sees what is typed into it",
		Advice: "give the shell its commands, as in `bash -c 'make test'`",
	},
	{
		Name: rule.RemovesHooks, Effect: Dangerous, HumanOnly: true,
		Reason: "it removes ignored files, and the guard's hooks are among them",
		Advice: "name what should go, as in `rm -rf build`",
	},

	{
		Name: rule.SelfProtection, Effect: Refused, HumanOnly: true,
		Reason: "it changes or gets around the guard",
		Advice: "leave this to a person, and say what you need; " +
			"`git uap explain --rules` shows what is allowed",
	},
	{
		Name: rule.Confinement, Effect: Refused, HumanOnly: true,
		Reason: "it is outside this attempt's checkout",
		Advice: "work with the files that `git ls-files` lists",
	},
	{
		Name: rule.Unreadable, Effect: Refused, HumanOnly: true,
		Reason: "it cannot be read",
		Advice: "correct it and try again",
	},
	{
		Name: rule.TooLarge, Effect: Refused, HumanOnly: true,
		Reason: "it is too large to judge",
		Advice: "split it into smaller calls",
	},
}
