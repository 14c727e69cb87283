package setup

import (
	"fmt"
	"slices"
	"strings"

	"git-uap/hooks/client"
	"git-uap/hooks/install"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/policies/inforce"
	"git-uap/ui"
)

// Print says what was done, and what is left to a person.
func (r Summary) Print(p *ui.Printer) {
	if r.KeyMade {
		p.Printf("Made a key for you, with no passphrase: %s\n", text.Line(r.Key))
	}
	if r.repo == nil {
		r.printGlobal(p)
	} else {
		r.printClone(p)
	}
}

func printToDo(p *ui.Printer, subject, step string) {
	if step != "" {
		p.Printf("%s %s\n", p.Paint(ui.Yellow, "To do for "+subject+":"), text.Line(step))
	}
}

func (r Summary) printClone(p *ui.Printer) {
	switch {
	case r.Started:
		p.Printf("Started the ledger %s; you own it as %s, signing with %s\n",
			r.Ledger.Short(), r.Name, text.Line(r.Key))
	case r.JoinedFrom != "":
		p.Printf("Fetched the ledger %s from %s\n", r.Ledger.Short(), text.Line(r.JoinedFrom))
	case r.Unpublished:
	case !r.Changed():
		p.Printf("Already set up: the ledger is %s, and you sign as %s with %s\n",
			r.Ledger.Short(), r.Name, text.Line(r.Key))
	}
	if r.PolicyWritten {
		p.Printf("Wrote %s; commit it\n", ui.ShortPath(r.repo, inforce.Path(r.repo)))
	}
	r.printInstalled(p)
	if r.Withdrawn > 0 {
		p.Printf("Closed %s from before; an agent that tries again asks here\n",
			text.Count(r.Withdrawn, "open request"))
	}
	r.printStepsLeft(p)
	if r.Unpublished {
		printToDo(p, "the ledger",
			"it is not published yet, so what the hooks stop here cannot be approved. "+
				"Run `git uap sync` in the clone that started it, then `git uap init` here again.")
	}
	if len(r.ToEnrol) > 0 {
		p.Printf("To count beyond this clone, ask an owner to run:\n  %s\n",
			strings.Join(r.ToEnrol, "\n  "))
	}
	if r.Changed() {
		p.Printf("Nothing was pushed. `git uap doctor` says which protections hold here.\n")
	}
}

func (r Summary) printInstalled(p *ui.Printer) {
	const safe = "safe to commit: it acts only where init has run"
	for _, change := range r.Agents {
		if change.Changed {
			p.Printf("Installed the hook for %s in %s", change.Client.Title(),
				ui.ShortPath(r.repo, change.Path))
			if change.Tracked {
				p.Printf(" (tracked, and %s)", safe)
			}
			p.Printf("\n")
		}
	}
	for _, change := range r.Git {
		if change.Changed {
			p.Printf("Installed git's %s hook in %s", change.Hook, ui.ShortPath(r.repo, change.Path))
			if change.Shared {
				p.Printf(" (%s)", safe)
			}
			p.Printf("\n")
		}
	}
}

func (r Summary) printStepsLeft(p *ui.Printer) {
	for _, change := range r.Git {
		printToDo(p, string(change.Hook), change.Pending)
	}
	for _, name := range client.Names() {
		isItsFile := func(file install.File) bool { return file.Client == name }
		if slices.ContainsFunc(r.Agents, isItsFile) {
			printToDo(p, name.Title(), name.Pending(r.repo, client.Project))
		}
	}
}

func (r Summary) printGlobal(p *ui.Printer) {
	for _, file := range r.Agents {
		if file.Changed {
			p.Printf("Installed the hook for %s in %s\n", file.Client.Title(), text.Line(file.Path))
		}
	}
	switch git := r.Git[0]; {
	case git.Changed && git.Manager == "":
		p.Printf("Added hooks to your git config that search commits and pushes for secrets\n")
	case git.Changed:
		p.Printf("Set core.hooksPath in your git config, to search commits and pushes for " +
			"secrets; each repository's own hooks still run\n")
	}
	inUse := install.InUse(nil)
	for _, file := range r.Agents {
		if slices.Contains(inUse, file.Client) {
			printToDo(p, file.Client.Title(), file.Client.Pending(nil, client.Global))
		}
	}
	if !r.Changed() {
		p.Printf("Already set up. ")
	}
	p.Printf("Agents that you start from now on are guarded in every folder.\n"+
		"`git uap approve` decides what is stopped, signing with %s. "+
		"`git uap undo` brings files back.\n", text.Line(r.Key))
}

// Print gives each check a line, and its fix another.
func (e Examination) Print(p *ui.Printer) {
	margin := strings.Repeat(" ", 17)
	colours := map[Health]ui.Style{Sound: ui.Green, Weak: ui.Yellow, Broken: ui.Red}
	for _, found := range e.Checks {
		status := p.Paint(colours[found.Status], fmt.Sprintf("%-4s", found.Status))
		p.Printf("%s %-11s %s\n", status, found.Check,
			strings.ReplaceAll(text.Block(found.Detail), "\n", "\n"+margin+"| "))
		if found.Fix != "" {
			p.Printf("%sfix: %s\n", margin, text.Line(found.Fix))
		}
	}
	p.Printf("\nHooks catch mistakes, and a script can do what they never see. " +
		"The gate and the queue are the authority.\n")
}

// Print lists what would be lost.
func (p Purge) Print(out *ui.Printer) {
	out.Printf("This removes:\n")
	if p.Folder != "" {
		out.Field("state", p.Folder+", with the agents' keys and the verdict log")
	}
	out.Field("config", strings.Join(p.Config, ", "))
	if len(p.Refs) > 0 {
		copies := "The ledger is not published, so this is the only copy of it and of the requests."
		if p.Remote != "" {
			copies = p.Remote + " keeps what `git uap sync` has sent. The rest is only here."
		}
		const shown = 10
		refs := strings.Join(list.First(p.Refs, shown), "\n")
		if len(p.Refs) > shown {
			refs += "\nand " + text.Count(len(p.Refs)-shown, "other")
		}
		out.Field("refs", refs+"\n"+copies)
	}
	if p.Commits > 0 {
		out.Field("work", text.Count(p.Commits, "commit")+" that only those refs hold")
	}
	if p.Points > 0 {
		out.Field("undo", text.Count(p.Points, "point")+" of saved work")
	}
}
