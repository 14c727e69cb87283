# Java and Kotlin: JUnit 3 to 5, TestNG, kotlin.test, Kotest.
syntax:
  line_comment: //
  block_comments: [{open: /*, close: '*/'}]
  quotes: [{mark: '"""', raw: true, multiline: true}, {mark: '"'}, {mark: "'"}, {mark: '`', raw: true}]
  annotation: '@'
function:
  - '^(?:\w+ )*fun (?:<.*?> )?(?:[\w.<>?]+\.)?(\w+|"[^"]*")\('
  - '^(?:(?:public|protected|private|static|final|abstract|synchronized|default) )*(?:<.*?> )?(?:void|boolean|int|long|double|float|char|byte|short|[A-Z][\w.]*(?:<.*>)?)(?:\[\])* (\w+) ?\('
type: '^(?:\w+ )*(?:class|interface|enum|object|record) (\w+)'
branch: '^(?:is .*|else) ->'

tests:
  files:
    - '(?:^|/)(?:tests?|\w+Test|it|testFixtures)/'
    - '(?:Tests?|TestCase|IT|Spec)\.\w+$'
  collected: '(?:^|/)(?:Test\w*|\w*(?:Tests?|TestCase|IT|Spec))\.\w+$'
  misplaced: '(?:^|/)src/main/'
  nested: ['@Test', '(?:it|test)\("']
  test:
    - '(?m)^@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Property|Theory)\b'
    - '^public void test\w*\(\)'
    - '^x?(?:test|it|should|scenario)\(""\)'
    - '^""(?:\.config\(.*\))?$'
  group:
    - '(?m)^(?:\w+ )*(?:class|interface|object) \w'
    - '^(?:init$|x?(?:describe|context|given|feature)\(""\))'
  inner_group: '@Nested|\bstatic '
  setup: '(?m)^@Before\w*|\bvoid setUp\('
  uncollected:
    - '(?m)^private (?:void|fun) '
    - '(?m)^(?:public )?static void '
    - '(?m)^(?:public )?abstract class '
  skip:
    - '^@(?:[\w.]+\.)?(?:Disabled|Ignore|Ignored)\b'
    - '\benabled ?= ?false\b'
    - '^(?:\w+\.)*(?:assumeTrue\((?:"", )?false|assumeFalse\((?:"", )?true|abort\()'
    - '^throw (?:new )?(?:SkipException|TestAbortedException|AssumptionViolatedException)'
    - '^x(?:test|it|should|describe|context)\('
  skip_if:
    - '^@(?:[\w.]+\.)?(?:Disabled|Enabled)[A-Z]'
    - '^(?:\w+\.)*assum(?:e[A-Z]\w*|ingThat)\('
  expect_fail: '^@Test ?\(.*\bexpected\w* ?='
  silence: '^(?:System\.exit|exitProcess)\(0\)$'
  handler: '^catch ?\(.*\b(?:Assertion\w*Error|Throwable|Error|Exception)\b'
  suppressor: '^runCatching ?\{.*\}(?:\.getOrNull\(\))?$'
  rethrow: '^throw\b'
  exit: '^(?:return(?:@\w+)?|continue|break)$'
  closure: '->|\bnew \w|\bobject ?:|\bfun |\bvoid '
  table:
    - '^@(?:CsvSource|ValueSource)\('
    - '^return (?:Stream|List)\.of\((?:Arguments\.|arguments\()'
  assertion:
    - '\b(?:should[A-Z]\w*|then\(.*\)\.should)\b'
    - '^(?:assertFails\w*|assertThrows)\b'
    - '\.andExpect\w*\('
  failure: '^throw (?:new )?AssertionError'
  tautology:
    - '^assertThat\(<const>\)\.\w+\((?:<const>)?\)$'
    - '^assertThat\((?:[^(),]|\((?:[^()]|\([^()]*\))*\))*\)$'
  weak:
    - ' instanceof |\.getClass\(\)'
    - '^assertThat\(.*\)\.(?:isNotNull|isNotEmpty|isInstanceOf)\([\w.]*\)$'
    - '\bassertThrows\((?:Exception|Throwable)\.class'
    - '\bassertDoesNotThrow\b| shouldNotBe null$'
  loose:
    - '^assert(?:NotEquals\(|True\(.*(?: [<>]=? | != |\|\||\.contains\())'
    - '^assertThat\(.*\)\.(?:isNotEqualTo|isGreaterThan\w*|isLessThan\w*|isPositive|contains)\('
  tolerance: '^assertEquals\(.*, .*, ([\d.e-]+)[fd]?\)$'
  presence: '^assertThat\(.*\)\.(?:isNotNull|isNotEmpty|isInstanceOf)\([\w.]*\)$| shouldNotBe null$'
  plumbing: '\bassertDoesNotThrow\b'
  mock:
    - '\b(?:when|whenever|given)\(\w+\.(\w+)\(.*\)\.(?:then|will)Return'
    - '^doReturn\(.*\)\.when\(\w+\)\.(\w+)\('
    - '^(?:coE|e)very \{ ?\w+\.(\w+)\('

stubs:
  unfinished: '(?:^|[=>:] |return )TODO\('
  unimplemented: '(?:^|= )throw (?:new )?NotImplemented(?:Error|Exception)\b'
  unsupported: '^throw (?:new )?UnsupportedOperationException\(\)'
  failing: '(?:^|= )(?:throw\b|error\()'
  abstract: '\b(?:abstract class|interface) \w'

shortcuts:
  equality: '\b(?:boolean|int|fun) (equals|compareTo)\('
  aware: '"org\.junit|"surefire\.|"org\.gradle\.test'
  caller: '\bgetStackTrace\(\)|\bStackWalker\b'
  exit: '(?:\.exit|\.halt|\bexitProcess)\(0\)'
  program: ' main\(|\bpicocli\b'
  handler: '\bcatch ?\('
  broad: '\bcatch ?\((?:\w+: |final )?(?:Exception|Throwable|RuntimeException)\b'
  fallback: '\}\.getOrDefault\((.*)\)'
suppression: ['^(@(?:file:)?Suppress\w*\(.*)', '// ?((?:NOPMD|NOSONAR|CHECKSTYLE:OFF).*)']
