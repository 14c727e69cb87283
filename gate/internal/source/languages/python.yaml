syntax:
  blocks: indentation
  line_comment: '#'
  quotes: [{mark: '"""', multiline: true}, {mark: "'''", multiline: true}, {mark: '"'}, {mark: "'"}]
function: '^(?:async )?def (\w+)'
type: '^class (\w+)'
never: '^if (?:typing\.)?TYPE_CHECKING\{'

tests:
  files: '(?:^|/)(?:(?:tests?|testing|\w+_tests)/.*|test\w*|test_[^/]*|[^/]+_tests?|conftest)\.py$'
  collected: '(?:^|/)(?:test_[^/]*|tests|[^/]+_test)\.py$'
  nested: 'def test'
  test: '(?m)^(?:async )?def test'
  group: '(?m)^class '
  setup:
    - '(?m)^(?:async )?def (?:setUp|asyncSetUp|setUpClass|setUpModule|setup(?:_method|_class|_module|_function)?|pytest_runtest_setup)\('
    - '\bautouse=True'
  uncollected:
    - '(?m)^class (?:[^T]|T[^e])\w*(?:\((?:object)?\))?$'
    - '(?m)^@(?:pytest\.)?fixture\b'
  redefinition: true
  skip:
    - '^(?:@|pytestmark = .*?)(?:pytest\.)?(?:mark\.|unittest\.)?skip\b'
    - '^(?:@|pytestmark = .*?)[\w.]*skip(?:[iI]f\((?:True|1)|Unless\((?:False|0))[,)]'
    - '^(?:return )?(?:pytest\.(?:skip|xfail|exit)|self\.skipTest|raise [\w.]*SkipTest)\b'
    - '^(?:skip|xfail)\((?:reason=)?f?""\)$'
    - '^(?:\w+\.)?__test__ = False'
    - '^@.*parametrize\("", \[\]'
  skip_if:
    - '^(?:@|pytestmark = .*?)[\w.]*(?:skip|requires?_|needs_)'
    - '^(?:\w+ = )?pytest\.importorskip\('
    - '\bmarks=.*\b(?:skip|xfail)'
  mark_alias: '^(\w+) = (?:pytest\.mark|unittest)\.'
  expect_fail: '^(?:@|pytestmark = .*?)[\w.]*(?:xfail|expectedFailure)\b'
  silence:
    - '^(?:sys\.exit|os\._exit)\(0?\)$'
    - '^self\.assert\w+ = '
  handler: '^except(?:\{|.*\b(?:AssertionError|Exception|BaseException)\b)'
  suppressor: '^with [\w.]*suppress\([^)]*\b(?:AssertionError|Exception|BaseException)\b'
  rethrow: '^raise\b'
  exit: '^(?:return(?: None| True)?|continue|break)$'
  closure: '^(?:async )?(?:def|class) '
  table:
    - '^@.*\b(?:parametrize|parameterized|expand|parameters)\('
    - '^for .* in [\[(]'
    - '^\w*(?:cases|CASES|tests|TESTS|examples|EXAMPLES|scenarios|SCENARIOS) = [\[(]'
  assertion:
    - '\b(?:raises|warns|deprecated_call|fnmatch_lines|re_match_lines)\('
  failure: '^(?:raise AssertionError|assert (?:False|0)\b)'
  tautology: '^assert \([^()]*(?:\([^()]*\)[^()]*)*, f?""\)$'
  weak:
    - '^assert (?:isinstance|callable|hasattr)\([^()]*(?:\(.*\))?[^()]*\)(?:, \(?f?""\)?)?$'
    - '^assert [\w.]+\([^=<>]*\)(?:, f?"")?$'
    - '^assert type\(.*\) (?:is|==) [\w.]+$'
    - '(?:raises|assertRaises)\((?:Base)?Exception[,)]'
    - '\.assert_called\(\)|== (?:mock\.)?ANY$'
  loose:
    - '^assert (?:[^=]* (?:in|[<>]=?|!=) |.* or )'
    - '\.assert(?:True|In|NotEqual|Greater\w*|Less\w*)\('
  tolerance: '\b(?:rel|abs|delta|[ar]tol|rel_tol|abs_tol)=([\d.e-]+)'
  precision: '\b(?:places|decimal)=(\d+)'
  pragmas: ['pragma: no cover', 'pragma: nocover', 'pragma:no cover']
  presence:
    - '^assert \w+ is None or isinstance\('
    - '^(?:assert |self\.assertTrue\()(?:isinstance|callable|hasattr)\([^=]*$'
    - '^assert type\(.*\) (?:is|==|in) [\w.(), ]+$'
    - '^self\.assertGreater(?:Equal)?\(len\(.*\), 0\)$'
  shadow: '^(?:async )?def (\w+)\((?:$|[^s]|s[^e])'
  mock:
    - '\b(?:patch|setattr)\([''"][\w.]*\.(\w+)[''"]'
    - '\b(?:patch\.object|setattr)\([\w.]+, [''"](\w+)[''"]'
    - '^(?:\w+\.)*(\w+) = (?:lambda\b|[\w.]*Mock\()'
    - '^(?:\w+\.)+(\w+)\.(?:return_value|side_effect) = '

stubs:
  unimplemented: '^raise NotImplemented(?:Error)?\b'
  failing: '^(?:raise|assert False)\b'
  empty: '^(?:pass|\.\.\.)$'
  abstract:
    - '(?m)^@[\w.]*(?:abstract\w+|overload|singledispatch\w*|hookspec)\b'
    - '\b(?:ABC|ABCMeta|Protocol|Interface|Generic)\b'
  overridable: true

shortcuts:
  private: '^def _[a-z]'
  equality: '^(?:def )?(__(?:eq|ne|contains)__)\b'
  aware:
    - 'PYTEST_CURRENT_TEST|PYTEST_VERSION'
    - '\braise (?:\w+\.)*SkipTest\b|\bpytest\.(?:skip|xfail|exit)\('
    - '(?:pytest|unittest)[''"].* in .*\bsys\.(?:modules|argv)'
    - '\bsys\.modules\.get\([''"](?:pytest|unittest)'
    - '\bTestCase\.\w+ = |setattr\([\w.]*TestCase\b|\bTestResult\.\w+ = '
  caller: '\binspect\.(?:stack|currentframe)\(|\b_getframe\(|\btraceback\.(?:extract|format)_stack\('
  exit: '(?:^|[ .(])_?exit(?:\(0?\)|, 0\))|raise SystemExit(?:\(0?\))?$'
  program: '__main__|\bsys\.argv\b|\bargparse\b|\bclick\b|\btyper\b|\bsignal\.|\bos\.fork\(|^#!/'
  muffle: ['\bsuppress\((?:Base)?Exception\)', '\b(?:errors=.ignore.|ignore_errors=True)']
  anything: '\bmock\.ANY\b|^from (?:unittest\.)?mock import .*\bANY\b'
  store: ['^self\.([a-z_]\w+) = ', '^([a-z_]\w+): [\w\[\]|. ]+ = ']
  handler: '^except\b'
  broad: '^except(?::| \(?(?:Base)?Exception\b)'
suppression:
  - '# ?((?:flake8: |ruff: )?noqa\b.*)'
  - '# ?((?:type|pyright|ty): ?ignore\b.*)'
  - '# ?((?:pylint: ?disable|mypy: (?:ignore-errors|disable)|nosec\b|pyre-ignore).*)'
