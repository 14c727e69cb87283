# PHP: PHPUnit and Pest.
syntax:
  line_comment: //
  block_comments: [{open: /*, close: '*/'}, {open: '# ', close: "\n"}]
  quotes: [{mark: '"', multiline: true}, {mark: "'", multiline: true}]
  annotation: '#['
  php_heredocs: true
function: '^(?:\w+ )*function &?(\w+)'
type: '^(?:\w+ )*(?:class|interface|trait|enum) (\w+)'
branch: '^elseif\b'
inert: '^(?:echo |error_log\(|var_dump\()'

tests:
  files: '(?:^|/)(?:[tT]ests?/|\w+(?:Test|TestCase|Cest)\.php$)'
  collected: '(?:Test|Cest)\.php$'
  nested: ['function test', '\bit\(', '\btest\(']
  test:
    - '(?m)^(?:\w+ )*function test'
    - '(?m)^#\[(?:[\w\\]*\\)?Test\b'
    - '^(?:it|test)\(""'
  test_comment: '@test\b'
  group: ['(?m)^(?:\w+ )*(?:class|trait) \w', '^describe\(""']
  setup: ['\bfunction setUp\w*\(', '^beforeEach\(']
  uncollected: ['(?m)^(?:private|protected) function ', '(?m)^abstract class ']
  skip:
    - '^(?:\$this->|self::|static::)markTest(?:Skipped|Incomplete)\('
    - '\)->(?:skip|todo)\((?:"")?\)$'
  skip_if: ['^#\[Requires', '\)->skip\w*\(']
  focus: '\)->only\(\)$'
  silence: '^(?:exit|die)(?:\(0?\))?$'
  handler: '^catch ?\(\\?(?:[\w\\]*\\)?(?:Throwable|Exception|AssertionFailedError|ExpectationFailedException)\b'
  rethrow: '^throw\b'
  exit: '^(?:return|continue|break)$'
  closure: '\bfunction ?\('
  table: '^return \['
  assertion:
    - '(?:->|::)(?:assert\w*|expect(?:Exception|Output)\w*|expects|shouldReceive)\('
    - '^expect\(.*\) ?->'
  failure: '^(?:\$this->|self::|static::)fail\('
  tautology:
    - '^(?:\$this->|self::|static::)assert\w+\(<const>(?:, <const>)*\)$'
    - '^expect\(<const>\)->\w+\((?:<const>)?\)$'
  weak: '(?:->|::)(?:assert(?:NotNull|NotEmpty|InstanceOf|Is[A-Z]\w+)|not->toBeNull|toBeTruthy)\('
  loose: '(?:->|::)assert(?:Not(?:Equals|Same)|(?:String)?Contains\w*|Greater\w*|Less\w*)\('
  equality: 'assertSame'
  comparisons: [' == ', ' === ', ')->toBe(', ')->toEqual(']
  pragmas: ['@codeCoverageIgnore']
  presence: '(?:->|::)(?:assertIs[A-Z]\w+|not->toBeNull|toBeTruthy|toBeInstanceOf)\('
  mock: '(?:->method|shouldReceive)\([''"](\w+)[''"]\).*(?:will|and)Return'

stubs:
  unimplemented: '\bthrow new \\?NotImplementedException\b'
  failing: '^throw\b'
  abstract: '\b(?:abstract class|interface) \w'

shortcuts:
  equality: '\bfunction (equals|isEqual\w*)\('
  aware: 'PHPUNIT_|\brunningUnitTests\(|class_exists\(.*PHPUnit'
  caller: '\bdebug_backtrace\('
  exit: '\bexit\(0\)'
  program: '\$argv\b|^#!/'
  handler: '\bcatch ?\('
  broad: '\bcatch ?\(\\?(?:Exception|Throwable)\b'
suppression: ['(@phpstan-ignore.*)', '(@psalm-suppress.*)', '(phpcs:(?:ignore|disable).*)']
