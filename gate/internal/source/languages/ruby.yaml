# RSpec, Minitest and test-unit.
syntax:
  blocks: keywords
  line_comment: '#'
  block_comments: [{open: =begin, close: "\n=end", starts_line: true}, {open: __END__, close: "\0", starts_line: true}]
  quotes: [{mark: '"', multiline: true, embeds: '#{'}, {mark: "'", multiline: true}]
  regexps: true
  ruby_literals: true
  bare_conditions: true
function: '^(?:\w+ )?def (?:self\.)?(\w+)'
type: '^(?:class|module) (?:\w+::)*(\w+)'
branch: '. (?:if|unless) '
never:
  - '^unless true\b'
  - ' (?:if false|if nil|unless true)$'
  - '^0\.times\b'

tests:
  files: '(?:^|/)(?:(?:tests?|spec)/|test_[^/]+\.rb$|[^/]+_(?:test|spec)\.rb$)'
  collected: '(?:^|/)(?:(?:test|spec)_[^/]+|[^/]+_(?:test|spec))\.rb$'
  nested: ['it ', 'it\(', 'it_', specify, test, scenario, examples]
  test:
    - '^def test_'
    - '^[xf]?(?:it|its|specify|example|scenario|test|should)(?:$|[ (])'
    - '^(?:it_behaves_like|include_examples|it_should_behave_like)\b'
  group:
    - '^(?:RSpec\.)?(?:[xf]?(?:describe|context|feature)|shared_examples\w*|shared_context)\b'
    - '^(?:class|module) '
  setup: '^(?:def setup|setup|before|around)\b'
  uncollected: '^class \w+$'
  redefinition: true
  skip:
    - '^(?:skip|pending|omit|pend)(?:$|[({]| [^=])'
    - '^(?:RSpec\.)?x(?:it|specify|example|scenario|describe|context|feature)\b'
    - '^(?:RSpec\.)?(?:it|specify|example|scenario|describe|context|feature)\b.*, (?::(?:skip|pending)\b|(?:skip|pending): (?:true|"")|if: false)'
  skip_if:
    - '^(?:RSpec\.)?(?:it|specify|example|scenario|describe|context|feature)\b.*, (?:skip|pending|if|unless): '
    - '^(?:skip|omit)_\w+'
  focus:
    - '^(?:RSpec\.)?(?:f(?:it|specify|example|scenario|describe|context)[ (]"|focus\b)'
    - '^(?:RSpec\.)?(?:it|specify|example|scenario|describe|context|feature)\b.*, (?::focus\b|focus: true)'
  silence: '^exit!?(?:[ (](?:0|true)\)?)?$'
  handler: '^rescue(?:\{| =>|.*\b(?:Exception|StandardError|Assertion\w*|ExpectationNotMetError)\b)'
  rethrow: '^raise\b'
  exit: '^(?:return|next|break)(?: true| nil)?(?:$| if | unless )'
  closure: '\b(?:lambda|proc|def|new|define_method)\b|->|^expect ?\{'
  table: '^(?:%w)?[\[{].*[\]}]\.each\b'
  assertion:
    - '\b(?:expect\b.*|is_expected)\.(?:to|not_to|to_not)\b'
    - '\.(?:must_|wont_|should\b|should_)'
    - '^(?:refute\w*|expect_\w+)\b'
  failure: '^(?:flunk|fail|raise)\b'
  tautology:
    - '^expect\(<const>\)\.to \w+(?:[ (]<const>\)?)?$'
    - '^pass\b| rescue (?:nil|true)$'
  weak:
    - '\.(?:to be_(?:truthy|present|an?\b|kind_of)|(?:not_to|to_not) be_(?:nil|empty)|to raise_error$|wont_be_nil|to be(?: >=? 0)?$)'
    - '^refute_(?:nil|empty)\b'
  loose:
    - '\.(?:to (?:include|match|be [<>])|(?:not_to|to_not) eq)'
    - '^(?:refute_equal|assert_includes|assert_operator|assert_match)\b'
  tolerance: '\bbe_within\(([\d.e-]+)\)'
  pragmas: [':nocov:']
  presence:
    - '\.(?:to be_(?:truthy|present|an?\b|kind_of)|(?:not_to|to_not) be_(?:nil|empty)|wont_be_nil|must_be_(?:kind|instance)_of|must_respond_to|to respond_to|to have_key)'
    - '^refute_(?:nil|empty)\b'
  plumbing: '(?:not_to|to_not) raise_error'
  mock:
    - '(?:^|\{ )allow\w*\(.*\)\.to receive_messages\((.*)'
    - '_double\(described_class, (.*)'
    - '(?:^|\{ )(?:allow|expect)\w*\(.*\)\.to receive\(:(\w+).*(?:and_return|\{)'
    - '\.(?:stubs?|define_singleton_method)[( ]:(\w+)'
    - '^def (?:[A-Z]\w*|subject)\.(\w+)'

stubs:
  unimplemented: '^(?:raise|fail)[ (]NotImplementedError\b'
  failing: '^(?:raise|fail)\b'
  overridable: true

shortcuts:
  equality: '^def (===?|eql\?|<=>)'
  aware: 'defined\?\(?(?:::)?(?:RSpec|Minitest)|\$(?:0|PROGRAM_NAME)\b.*(?:rspec|_test)|\.env\.test\?'
  caller: '\bcaller(?:_locations)?\b'
  exit: '(?:^|[ {.])exit!?(?:[ (](?:0|true)\)?)?(?:$| if | unless | \})'
  program: '\bARGV\b|__FILE__ ==|== __FILE__|\bOptionParser\b|\btrap\b|\bfork\b|^#!/'
  handler: '^rescue\b'
  broad: '^rescue(?:$| =>| (?:StandardError|Exception)\b)'
  store: ['^@([a-z_]\w+) = ', '\bStruct\.new\(((?::\w+,? ?)+)']
  bare_keys: true
  fallback: '\S rescue (.+)$'
suppression: '# ?((?:rubocop|standard): ?(?:disable|todo).*)'
