syntax:
  line_comment: //
  block_comments: [{open: /*, close: '*/'}]
  quotes: [{mark: '"'}, {mark: "'"}, {mark: '`', raw: true, multiline: true}]
  bare_conditions: true
  header_semicolon: true
function: '^func (?:\([^)]*\) )?(\w+)'
type: '^type (\w+)'
never:
  - '^for\b.*(?:range 0|; \w+ < 0;.*) ?\{'
  - '^_ = func\('
  - '^if\b.*\blen\([^()]*\) < 0 ?\{'

tests:
  files: '_test\.go$'
  collected: '(?:^|/)[^_./][^/]*_test\.go$'
  platform: '_(?:windows|linux|darwin|[a-z]+bsd|plan9|js|wasm|solaris|aix|android|ios|386|amd64|arm|arm64|s390x|mips|riscv64)_test\.go$'
  nested: 'It\('
  test:
    - '^func (?:Test|Fuzz)(?:[^a-z(]\w*)?\(\w+ \*testing\.[TF]\)'
    - '^func \([^)]*\) Test\w*\('
    - '^func Example\w*\(\)'
    - '^(?:ginkgo\.)?[FPX]?(?:It|Specify|DescribeTable)\('
  group: '^(?:var _ = )?(?:ginkgo\.)?[FPX]?(?:Describe|Context|When)\('
  setup:
    - '^func (?:TestMain|init|\([^)]*\) Setup(?:Test|Suite))\('
    - '^(?:ginkgo\.)?Before(?:Each|All)\('
  main: '^func TestMain\((\w+) '
  constraint: '^//(?:go:build| \+build) (.*)'
  skip:
    - '^(?:\w+(?:\.T\(\))?\.|ginkgo\.)?Skip(?:f\(|Now\(|\((?:\)|""|fmt\.|err|msg|reason))'
    - '^(?:var _ = )?(?:ginkgo\.)?[PX](?:It|Specify|Describe|DescribeTable|Context|When|Entry)\('
    - '^skip: true,?$'
  skip_if: '^(?:\w+\.)?(?:[sS]kip(?:If|Unless|On|When|In|Without)\w*|skip\.If)\('
  focus: '^(?:var _ = )?(?:ginkgo\.)?F(?:It|Specify|Describe|DescribeTable|Context|When|Entry)\('
  silence:
    - '^os\.Exit\(0\)$'
    - '^\w+ :?= (?:&testing\.T\{\}|new\(testing\.T\))$'
  recover: '^defer func\(\) ?\{.*\brecover\(\)'
  rethrow: '^panic\('
  exit: '^(?:return|continue|break|runtime\.Goexit\(\))$'
  closure: '\bfunc\('
  subtest: '\.(?:Run|Fuzz|Test)\(.*func\('
  table:
    - '\]struct ?\{\}\{'
    - '\brange (?:\[\]|map\[)'
    - '^(?:\w+ := )?\w*(?:[cC]ases|[tT]ests|[tT]estList|[tT]able)\{'
    - '(?:\[\]|\])\*?\w*(?:[cC]ase|[tT]est)\w*\{'
  assertion:
    - '\b(?:require|assert|is|qt|testutil)\.[A-Z]\w*\('
    - '\.(?:Require|Assert)\(\)\.'
    - '^(?:s|suite|c)\.(?:Equal|NotEqual|True|False|Nil|NotNil|NoError|Error|Len|Contains|Empty|Check)\w*\('
    - '(?:^|\.)(?:Expect|Eventually|Consistently)\('
    - '^[\w.]+\(tb?[,)]'
    - '^[\w.]+(?:\{\}|\(.*\))\.\w+\(tb?[,)]'
    - '^[\w.]+\(.*, tb?\)$'
  failure: '^(?:t|tb|tt|b|f|st|\w+\.t|\w+\.T\(\))\.(?:Errorf?|Fatalf?|Fail|FailNow)\('
  expectation: '^// ?(?:Unordered output|Output):'
  tautology:
    - '^Expect\(<const>\)\.To\(\w+\((?:<const>)?\)\)$'
    - '^if (?:<const> [!=]= <const>|!true) ?\{'
  weak:
    - '^if (?:.*; )?(?:[^e&|][^&|]* == nil|[^&|]* (?:== 0|<=? 0|== "")) ?\{'
    - '^(?:require|assert)\.(?:Error|NotPanics)\('
    - '\.(?:NotTo|ToNot|ShouldNot)\(Be(?:Nil|Empty)\('
    - '\.NotEqual\(t, (?:""|nil|0),'
  loose:
    - '\.Equal\(t, (?:\d+, len\(|len\(.*\), \d+\))'
    - '^(?:require|assert)\.(?:Not(?:Equal|Contains)|Contains|Subset|Greater\w*|Less\w*|Len)\('
    - '^if (?:.*; )?(?:!(?:strings|slices|bytes)\.(?:Contains|Has)|[^&|=]* [<>]=? [^&|]*$|[^&|]* != .* && .* != )'
  tolerance: '\.In(?:Delta|Epsilon)\(.*, ([\d.e-]+)\)$'
  pragmas: [coverage-ignore]
  presence:
    - '^if (?:.*; )?(?:[^e&|][^&|]* == nil|len\([^&|]*\) (?:== 0|< [01])|[^&|]* == "") ?\{'
    - '\.(?:NotTo|ToNot|ShouldNot)\(Be(?:Nil|Empty)\('
    - '\.NotEqual\(t, (?:""|nil),|\.NotPanics\('
  plumbing: '\berr != nil ?\{|\.NoError\(|\bHaveOccurred\('
  shadow: '^(\w+) := func\('
  mock: '^(?:\w+\.)?(\w+) = func\(.*\{ ?return\b'

stubs:
  failing: '^(?:panic\(|log\.(?:Fatal|Panic)\w*\(|return .*(?:errors\.New|Errorf?)\()'
  unimplemented:
    - '^(?:return .*|panic\(.*)\b[eE]rr(?:NotImplemented|Unimplemented)\b'
    - '^(?:http\.Error|\w+\.(?:WriteHeader|JSON|String|Status))\(.*\bhttp\.StatusNotImplemented\b'

shortcuts:
  private: '^func [a-z]'
  equality: '^func \(.*\) (Equals?|Compare)\('
  aware: '\btesting\.Testing\(\)|"-?test\.(?:v|run)"|Args\[0\].*"\.test"'
  caller: '\bruntime\.(?:Callers?|Stack)\('
  exit: '\.Exit\(0\)'
  program: '^func main\(|"os/signal"|\bcobra\.|"flag"'
  handler: ['rr != nil \{$', '\brecover\(\).* != nil \{$', '^if (?:os\.Is\w+|errors\.Is)\(err[^&|]*\{$']
  broad: ['rr != nil \{$', '\brecover\(\)']
  muffle: '(?:^|\{ |_ = )recover\(\)(?:$| \})'
  on_success: '^if (?:\w+, )*err := ([\w.]+\().*; err == nil \{$'
  store: '(?:^|\{ )\w+\.([a-z]\w+) = '
  discard: '^(?:\w+, )*_ :?= ([\w.]+\(.*\))$'
suppression: ['// ?(nolint\b.*)', '// ?(lint:(?:file-)?ignore .*)', '(#nosec\b.*)']
