# C#: xUnit, NUnit and MSTest, with FluentAssertions or Shouldly.
syntax:
  line_comment: //
  block_comments: [{open: /*, close: '*/'}, {open: '#if false', close: '#endif'}]
  quotes:
    - {mark: '"', after: ['@', '@$'], raw: true, multiline: true}
    - {mark: '"""', raw: true, multiline: true}
    - {mark: '"'}
    - {mark: "'"}
  annotation: '['
function: '^(?:\w+ )*?(?:void|bool|int|long|double|float|decimal|char|byte|string|object|[A-Z][\w.]*(?:<.*>)?)\??(?:\[\])* (\w+)(?:<[\w, ]+>)? ?\('
type: '^(?:\w+ )*(?:class|struct|interface|enum|record) (\w+)'
inert: '^(?:Console|Debug|_?[lL]ogger|_?[oO]utput)\.\w+\('

tests:
  files: '(?:^|/)(?:[tT]ests?/|[\w.]*(?:\.|[a-z])(?:Tests?|Specs?)/|\w+(?:Tests?|Specs?)\.cs$)'
  collected: '\.cs$'
  nested: ['Fact', 'Theory', '\[Test']
  test: '(?m)^\[(?:.*[\[ ,.])?(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(?:Data)?TestMethod)[\](,]'
  group: '(?m)^(?:\w+ )*(?:class|namespace) \w'
  setup: '(?m)^\[(?:SetUp|OneTimeSetUp|TestInitialize|ClassInitialize)\b'
  uncollected: '(?m)^private (?:async )?(?:void|Task) '
  skip:
    - '^\[.*\bSkip ?= ?'
    - '^\[(?:.*[\[ ,])?(?:Ignore|Explicit)\b'
    - '^Assert\.(?:Ignore|Inconclusive|Skip)\('
  skip_if: '^(?:Skip\.If\w*|Assume\.That|Assert\.Skip(?:When|Unless))\('
  expect_fail: '^\[ExpectedException\b'
  silence: '^(?:Environment\.Exit\(0\)|Assert\.Pass\(.*\))$'
  handler: '^catch(?: ?\{| ?\((?:System\.)?(?:Exception|\w*(?:Assert|Xunit)\w*Exception)\b)'
  rethrow: '^throw\b'
  exit: '^(?:return|continue|break)$'
  closure: '=> ?\{|\bdelegate\b'
  row: '^\[(?:InlineData|TestCase|DataRow)\('
  assertion:
    - '\b\w*Assert\.\w'
    - '\.Should(?:\(\)\.|[A-Z])|\.(?:Did)?(?:Not)?Received?\('
  failure: '^(?:Assert\.Fail\(|throw new \w*Exception\()'
  tautology:
    - '^Assert\.(?:Is|Are)?(?:Not)?(?:True|False|Equal|Null|That)\(<const>(?:, <const>)*\)$'
    - '^<const>\.Should'
  weak:
    - '^Assert\.(?:Is)?(?:NotNull|NotEmpty|InstanceOf\w*)\b|\bIs\.Not\.(?:Null|Empty)\b'
    - '\.Should(?:\(\)\.)?NotBe(?:Null|Empty)\w*\(\)$'
  loose:
    - '^Assert\.(?:(?:Are)?NotEqual|Contains|InRange|Greater\w*|Less\w*)\('
    - '^Assert\.(?:Is)?True\(.*(?: [<>]=? | != |\|\|)'
  pragmas: [ExcludeFromCodeCoverage]
  presence: '\bIs\.Not\.(?:Null|Empty)\b|\.Should(?:\(\)\.)?NotBe(?:Null|Empty)\w*\(\)$'
  mock: '\.Setup\(\w+ => \w+\.(\w+)\(.*\)\.Returns'

stubs:
  unimplemented: '\bthrow new (?:System\.)?NotImplementedException\b'
  failing: '^throw\b'
  abstract: '\b(?:abstract class|interface|virtual) \w'

shortcuts:
  equality: '\bbool (Equals|operator ?[=!]=) ?\('
  aware: '"(?:xunit|nunit\.framework|testhost)'
  caller: '\bnew StackTrace\(|\bEnvironment\.StackTrace\b'
  exit: '\bEnvironment\.Exit\(0\)'
  program: ' Main\(|\bargs\b'
  handler: '\bcatch\b'
  broad: '\bcatch(?:$| ?\{| ?\((?:System\.)?Exception\b)'
suppression: ['^(#(?:pragma warning|nullable) disable.*)', '^(\[SuppressMessage\(.*)']
