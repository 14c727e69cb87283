# Swift: XCTest, Swift Testing and Quick.
syntax:
  line_comment: //
  block_comments: [{open: /*, close: '*/'}, {open: '#if false', close: '#endif'}]
  quotes: [{mark: '"""', multiline: true}, {mark: '"'}]
  annotation: '@'
  bare_conditions: true
function: '^(?:\w+ )*func `?(\w+)'
type: '^(?:(?:public|open|internal|private|fileprivate|final|indirect) )*(?:class|struct|enum|protocol|actor|extension) (\w+)\b(?:$|[^(]*$)'
branch: '^guard\b'

tests:
  files: '(?:^|/)(?:\w*Tests?/|\w+(?:Tests?|Spec)\.swift$)'
  collected: '\.swift$'
  nested: ['func test', '@Test', '\bit\(']
  test: ['(?m)^(?:\w+ )*func test\w*\(\)', '(?m)^@Test\b', '^[xf]?it\(""']
  group: ['(?m)^(?:\w+ )*(?:class|struct|enum|actor|extension) [A-Z]', '^[xf]?(?:describe|context)\(""']
  setup: '\bfunc setUp\w*\('
  uncollected: ['(?m)^(?:private|fileprivate|static) func test\w*\(\)', '(?m)^(?:\w+ )*class \w+$']
  enrols: '@Test\b'
  skip:
    - '^(?:throw XCTSkip\(|try XCTSkip(?:If\(true|Unless\(false))'
    - '^@(?:Test|Suite)\(.*\.disabled\((?:""|\))'
    - '^x(?:it|describe|context)\('
  skip_if: ['^try XCTSkip(?:If|Unless)\(', '^@(?:Test|Suite)\(.*\.(?:dis|en)abled\b']
  focus: '^f(?:it|describe|context)\('
  expect_fail: '^(?:try |await )*(?:XCTExpectFailure|withKnownIssue)\b'
  silence: '^exit\(0\)$'
  exit: '^(?:return|continue|break)$'
  closure: '^(?:let|var) \w+ = \{|^func '
  table: ['^@Test\(.*\barguments:', '^for .* in \[']
  assertion: ['\bXCT(?:Assert\w*|Unwrap)\(', '#(?:expect|require)\b', '^expect\(.*\)\.to']
  failure: '^(?:XCTFail|Issue\.record)\('
  tautology: '^(?:XCTAssert\w*|#expect)\(<const>(?:(?:, | == )<const>)*\)$'
  weak: ['^XCTAssert(?:NotNil|NoThrow)\(', '^#expect\(.* != nil\)$']
  loose: ['^XCTAssert(?:NotEqual|Greater\w*|Less\w*)\(', '^#expect\(.* (?:[<>]=?|!=) ']
  tolerance: '\baccuracy: ([\d.e-]+)'
  presence: '^#expect\(.* != nil\)$'
  plumbing: '^XCTAssertNoThrow\('

stubs:
  failing: '^(?:throw\b|fatalError\(|preconditionFailure\(|assert\()'
  abstract: '\bprotocol \w'

shortcuts:
  equality: '\bfunc (==|isEqual) ?\('
  aware: 'XCTestConfigurationFilePath|NSClassFromString\("XCTest'
  caller: '\bcallStackSymbols\b'
  exit: '\bexit\((?:0|EXIT_SUCCESS)\)'
  program: '@main\b|\bCommandLine\b'
  handler: '\bcatch\b'
  broad: '\bcatch \{'
  fallback: '\btry\? .* \?\? (.+)$'
suppression: '// ?(swiftlint:disable.*)'
