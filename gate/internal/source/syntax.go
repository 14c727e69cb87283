package source

// Syntax is what must be known of a language to find its statements.
type Syntax struct {
	Blocks        blockStyle     `yaml:"blocks"`
	LineComment   string         `yaml:"line_comment"`
	BlockComments []BlockComment `yaml:"block_comments"`
	Quotes        []Quote        `yaml:"quotes"` // longest mark first
	Annotation    string         `yaml:"annotation"`

	Regexps bool `yaml:"regexps"` // /like this/
	// RustLiterals are r#"raw strings"#, and characters beside 'lifetimes.
	RustLiterals    bool `yaml:"rust_literals"`
	RubyLiterals    bool `yaml:"ruby_literals"`    // here-documents, and %w[these]
	PHPHeredocs     bool `yaml:"php_heredocs"`     // <<<NAME
	BareConditions  bool `yaml:"bare_conditions"`  // `if` takes no parentheses, and always a block
	HeaderSemicolon bool `yaml:"header_semicolon"` // if x := f(); x {
}

type blockStyle string

const (
	byIndentation blockStyle = "indentation"
	byKeywords    blockStyle = "keywords" // as well as by braces, which is the default
)

// HasKeywordBlocks reports whether blocks run up to the word end.
func (s *Syntax) HasKeywordBlocks() bool { return s.Blocks == byKeywords }

// BlockComment is one way to delimit a comment of many lines.
type BlockComment struct {
	Open       string `yaml:"open"`
	Close      string `yaml:"close"`
	StartsLine bool   `yaml:"starts_line"` // it opens only at the start of a line
}

// Quote is one way to delimit a string.
type Quote struct {
	Mark string `yaml:"mark"` // at both ends
	// After is what must stand before the mark, if anything. Such a string doubles a mark within
	// it.
	After     []string `yaml:"after"`
	Raw       bool     `yaml:"raw"` // a backslash escapes nothing
	Multiline bool     `yaml:"multiline"`
	Embeds    string   `yaml:"embeds"` // opens code within the string, up to its closing brace
}
