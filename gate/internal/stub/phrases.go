package stub

import (
	_ "embed"
	"encoding/binary"
	"sync"

	"git-uap/gate/internal/source"
)

// phrases is phrases.yaml, which describes each.
type phrases struct {
	Signs         []string       `yaml:"signs"`
	SureSigns     []string       `yaml:"sure_signs"`
	Elision       source.Pattern `yaml:"elision"`
	Admission     source.Pattern `yaml:"admission"`
	Reminder      source.Pattern `yaml:"reminder"`
	Stopgap       source.Pattern `yaml:"stopgap"`
	Unimplemented source.Pattern `yaml:"unimplemented"`
	Unfinished    source.Pattern `yaml:"unfinished"`
	ByDesign      source.Pattern `yaml:"by_design"`
	BaseType      source.Pattern `yaml:"base_type"`

	signs [1 << 16]bool // by the hash of their first four letters
}

//go:embed phrases.yaml
var phrasesFile []byte

var loadPhrases = sync.OnceValue(func() *phrases {
	var p phrases
	source.MustDecode(phrasesFile, &p)
	for _, sign := range p.Signs {
		p.signs[hash(binary.BigEndian.Uint32([]byte(sign)))] = true
	}
	return &p
})

// Prepare loads the phrases ahead of [Compare].
func Prepare() {
	p := loadPhrases()
	source.Prepare(p.Elision, p.Admission, p.Reminder, p.Unimplemented)
}

// hasSign runs on every changed line. Searching for each sign in turn would add a sixth to the
// gate's time.
func (p *phrases) hasSign(text string) bool {
	var window uint32
	for i := range len(text) {
		window = window<<8 | uint32(text[i])
		if p.signs[hash(window)] {
			return true
		}
	}
	return false
}

// hash folds four bytes, whatever their case, into two.
func hash(window uint32) uint16 { return uint16((window | 0x20202020) * 2654435761 >> 16) }
