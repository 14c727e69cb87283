package ui

import (
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// Scrutiny is all that a person should know of finished work before it lands.
type Scrutiny status.Scrutiny

// Print cuts none of it.
func (s Scrutiny) Print(p *Printer) {
	p.printProof(s.Proof)
	p.printDoubts(s.Doubts)
	for _, doubt := range s.Cleared {
		p.labelled(Yellow, "cleared", "by the reviewer ("+s.ClearedBy+"): "+doubt.String())
	}
	p.printEarlierBlocks(s.EarlierBlocks)
}

func (p *Printer) printProof(proof mission.Proof) {
	if proof.Proven {
		p.labelled(Green, "proof", proof.Summary)
	} else if proof.Summary != "" {
		p.labelled(Faint, "proof", "none: "+proof.Summary)
	}
	for _, note := range proof.Notes {
		p.labelled(Faint, "note", note)
	}
}

func (p *Printer) printDoubts(doubts []mission.Doubt) {
	for _, doubt := range doubts {
		p.labelled(Yellow, "doubt", doubt.String())
	}
}

func (p *Printer) printEarlierBlocks(blocks []string) {
	for _, block := range blocks {
		p.labelled(Yellow, "earlier", "sent back: "+block)
	}
}

// printOpinion leaves a reviewer's objection to the doubt that holds it.
func (p *Printer) printOpinion(e mission.Evidence) {
	if o := e.Opinion; o != nil && o.Stance == mission.Accepts {
		p.labelled(Green, "reviewer", text.Because(o.Reviewer+" accepts it", o.Reasons))
	}
	for _, doubt := range e.Cleared {
		p.labelled(Faint, "cleared", doubt.String())
	}
}

// labelled is a [Printer.Field] of one line, whose name stands out.
func (p *Printer) labelled(style Style, name, value string) {
	p.Printf("  %s %s\n", Pad(p.Paint(style, name), fieldWidth), text.Line(value))
}
