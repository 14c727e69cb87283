package ui

import (
	"sync"
	"time"
)

// Meanwhile says what is going on, and for how long, until stop is called: each second in place on
// a terminal, and more rarely in a log.
func (p *Printer) Meanwhile(doing string) (stop func()) {
	const logStep = 20 * time.Second
	step, again, end := logStep, "%s… %s\n", ""
	if p.IsTerminal() {
		step, again, end = time.Second, "\r%s… %s\x1b[K", "\n"
		p.Printf("%s…", doing)
	} else {
		p.Printf("%s…\n", doing)
	}
	ticker, start, done := time.NewTicker(step), time.Now(), make(chan struct{})
	var counter sync.WaitGroup
	counter.Go(func() {
		for {
			select {
			case <-ticker.C:
				p.Printf(again, doing, time.Since(start).Round(time.Second))
			case <-done:
				return
			}
		}
	})
	return func() {
		ticker.Stop()
		close(done)
		counter.Wait()
		p.Printf("%s", end)
	}
}

// Progress counts the entries of a long fold: in place on a terminal, and more rarely in a log.
func (p *Printer) Progress(done, total int) {
	const step, logStep = 1000, 20_000
	isLong, isDue := total >= 5*step, done%step == 0 || done == total
	switch {
	case !isLong || !isDue:
	case !p.IsTerminal():
		if done%logStep == 0 {
			p.Printf("verified %d of %d entries\n", done, total)
		}
	case done < total:
		p.Printf("\rverified %d of %d entries", done, total)
	default:
		p.Printf("\r\x1b[K")
	}
}
