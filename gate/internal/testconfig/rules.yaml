# How test runners, coverage tools and builds are configured. The keys are described in rules.go.
runners:
  - '(?:\bgo|\$[({]GO\w*[)}]) test\b|\bgotestsum(?: |$)|\bginkgo (?:-|run|\.)'
  - '(?:^|[ "''/(@-])(?:py\.?test|unittest|tox|nox)(?:$|[ "''])'
  - '(?:^|[ "''/])(?:jest|vitest|mocha|ava|tap|borp|jasmine|karma start|playwright test|cypress run|node .*--test|(?:deno|bun) test)(?:$|[ "''])'
  - '\b(?:npm|pnpm|yarn|bun|turbo|lerna)(?: -\S+)*(?: run)? (?:test|unit|coverage)\b'
  - '\bcargo (?:\+\S+ )?(?:test|nextest run|tarpaulin|llvm-cov)\b'
  - '\bmvnw? .*\b(?:test|verify|install|package)\b'
  - '\bgradlew? .*(?:\b(?:test|check|build)|Test)\b'
  - '(?:^|[ /@-])rspec(?:$| )|\b(?:rake|rails) (?:test|spec)\b'
  - '(?:\bmake|\bjust|\btask|\$\(MAKE\)) (?:\S+ )?(?:test|check)\b'
  - '\bcoverage report\b'
  - '(?:^|[ /])(?:run[_-]?)?tests?\.(?:sh|py|js)\b'
  - '\bscripts?/test\b|\bmanage\.py test\b'
  - '^"test": "'
not_runners:
  - '^"test": "(?:tsc|eslint|node -e|npm run (?:lint|build))\b[^&;|]*$'
  - '^"test": "(?:echo [^&;]*(?:(?:&&|;) exit \d)?|true|exit 0|:|)",?$'
  - '\b(?:install|add) .*(?:pytest|tox|nox|jest|vitest|mocha|rspec)'
  - '^(?:run: )?[@-]?(?:echo|printf) [^&;|]*$'
  - '^(?:import|from|require|gem|name:|description:?) '
  - '^"?[\w.-]+"?(?:: "[\^~>\d]|,?$| ?(?:[<>~=]=|= ?["{\[]))'
  - '^\[|^[\w. -]+:(?: [{\[])?$|^"[\w-]+": [{\[]'
idle:
  - '^(?:(?:run|script): |"[\w:-]+": ")?[@-]?(?:echo\b|true\b|exit 0|:(?:$|")|"(?:,|$)|node -e)'
  - '^(?:(?:run|script): |commands ?= ?)?@?(?:go (?:build|vet|fmt)|cargo (?:check|build|clippy|fmt)|(?:npx )?(?:tsc|eslint)|ruff|flake8|mypy|(?:bundle exec )?rubocop)\b[^&;|]*$'
  - '^(?:(?:run|script): |commands ?= ?)?@?(?:python3? -(?:c|m compileall|m py_compile)|\S*(?:mvnw?|gradlew?) (?:-\S+ )*(?:compile|assemble)|(?:make|npm run|pnpm|yarn) (?:lint|build))\b[^&;|]*$'
  - '^"test": "(?:tsc|eslint|npm run (?:lint|build))\b[^&;|]*$'

weakenings:
  - says: the test command's failure is now ignored
    always: true
    line:
      - '\|\| *(?:true\b|:(?:$|[ "'';])|exit 0|/bin/true|echo\b[^;&]*$)'
      - '; *(?:true|exit 0)\b'
      - '^@?-@?[\w$.]|^(?:commands ?= ?)?- '
  - says: the tests' failure no longer fails the run
    beside:
      - '^(?:continue-on-error|continueOnError|allow_failure|ignore_error|soft_fail): *["'']?(?:true|\$\{\{ *true)'
      - '^(?:ignore_(?:errors|outcome) ?= ?[Tt]rue|\.IGNORE:)'
  - says: the test command's failure no longer stops the script
    beside: '^set \+e$'
    unless: '\$\?'
  - says: the test command's failure no longer stops the script
    midway: '\.(?:sh|bash)$|(?:^|/)(?:scripts?|bin|\.?ci)/[\w-]+$'
    unless: ['\bset (?:-\w+ )*-\w*e', 'sh (?:-\w+ )*-\w*e', errexit, '\$\?', '\|\| *(?:exit|die|fail|\{)', '\btrap ', '\bexec ']
  - says: the test command's failure is now lost in a pipe
    line: '[^|]\| *(?:tee|cat|tail|head|true)\b'
    unless: [pipefail, PIPESTATUS, 'shell: *bash']
  - says: the script now ends before the test command
    above: '^exit(?: 0)?$'
  - says: the step that runs the tests is switched off
    beside:
      - '^(?:if|condition): *["'']?(?:\$\{\{ *)?(?:false\b|0\b|.*&& *false\b)'
      - '^when: *(?:never|manual)'
  - says: the test command now runs no tests
    line:
      - ' (?:--no-run|--collect-only|--co|--listTests|--dry-run|--list|-list|-count[= ]0|--version|--help)\b'
      - '-D(?:skipTests|maven\.test\.skip)(?:=true|$|[ "''])| (?:-x|--exclude-task) :?(?:test|check)\b'
      - '(?:\btrue|\bexit 0) *(?:\|\||;) *\w'
  - says: the test command now passes although tests fail or are missing
    line: '--passWithNoTests|--pass-with-no-tests|-Dmaven\.test\.failure\.ignore|-DtestFailureIgnore|--fail-never|--(?:failure|error)-exit-code[ =]0|--no-cov\b| -Djacoco\.skip'
  - says: the test command now rewrites the snapshots that it should check
    line: '(?:jest|vitest).* (?:-u|--update\w*)\b|--snapshot-update'
  - says: the test command now leaves tests out
    line:
      - ' --?(?:skip|deselect|ignore|ignore-glob|ignore-pattern|exclude|exclude-pattern|testPathIgnorePatterns|test-skip-pattern|grep-invert|invert|short)\b'
      - '\bgrep -\w*v'
  - says: the test command now runs only some of the tests
    line:
      - ' --?(?:run[= ]+["''^\w]|test\.run|testNamePattern|testPathPatterns?|test-name-pattern|grep|tests|onlyChanged|only-failures|lf|last-failed)'
      - '(?:pytest|py\.test|unittest)\b.* (?:-k|-m [\\"'']*not)\b'
      - '(?:jest|vitest|mocha)\b.* -[tg] '
      - '\brspec\b.* (?:--tag|-t|-e|--example) '
      - ' -Dtest=|\bcargo test (?:(?:\S+ )*--(?:lib|doc|bins?|test)(?:$| )|[a-z_]+(?:$|::| ))'
      - ' [\w./-]*(?:test_\w+\.py|_test\.py|\.(?:test|spec)\.[cm]?[jt]sx?|_spec\.rb)\b'
      - '\bgo test (?:-\S+ )*\./\w'

ignore_lists:
  - says: is now left out of the test run
    path:
      - '\b(?:testPathIgnorePatterns|modulePathIgnorePatterns|testIgnore|excludeSpecPattern|norecursedirs|collect_ignore\w*|exclude_pattern|excludeTestsMatching|excludeTags|excludedGroups|excludeCategories)(?:\.\w+)?$'
      - '(?:\btest|\bTest\b.*|\bmocha|\.mocharc[\w.]*|karma[\w.]*|surefire.*|failsafe.*) > (?:\S+ > )?(?:exclude|excludes|ignore)$'
      - '^pom\.xml.* > configuration > excludes > exclude$'
      - '\btest_files\.exclude$'
  - says: is now left out of coverage
    coverage: true
    path:
      - '\b(?:coveragePathIgnorePatterns|add_filter|exclude[_-]files)$'
      - '(?:\bcoverage|\.coveragerc|\bnyc|\.nycrc|\bc8|\.c8rc|codecov|jacoco|\bkover).* (?:omit|exclude|excludes|ignore)$'
  - says: now leaves tests out of the run
    negated: true
    path: '\b(?:testMatch|specPattern)$|\btest > include$|\bava\b.* files$'
  - says: now leaves code out of coverage
    coverage: true
    negated: true
    path: '\bcollectCoverageFrom$|\bcoverage > include$'
harmless:
  - '(?:^|\W)(?:node_modules|dist|build|out|target|vendor|venv|tmp|coverage|docs?|examples?|bench\w*|perf[\w-]*|scripts?|fixtures?|__fixtures__|testdata|mocks?|__mocks__|migrations|generated|e2e|playwright|cypress|types|stories|config|git|tox|next|cache|worktrees|__pycache__|site-packages)(?:\W|$)'
  - '\.d\.ts|\.pb\.|_pb2|\.json$|\.md$|^\.\.\.|[dD]efault|^\$'
harmless_to_coverage: '(?:^|\W)(?:tests?|specs?|__tests__|conftest|setup|__main__)(?:\W|$)|_test\b'

selections: '\b(?:testpaths|python_files|python_functions|python_classes|testMatch|testRegex|roots|testDir|specPattern|test_files|\w\.pattern)$|(?:\btest|mocha[\w.]*) > (?:include|spec)$|^pom\.xml.* > configuration > includes > include$'
any_name: '(?i)^[*_-]*(?:tests?|specs?|it|e2e|testcase)?[*_-]*$'

thresholds:
  path:
    - '\b(?:fail[_-]under[\w-]*|minimum_coverage\w*|minimumCoverage|minBound|minValue)(?: > \w+)?$'
    - '(?:[tT]hresholds?|coverage|nyc(?:rc)?|\bc8(?:rc)?|taprc|\btap|\bcheck)\b.* (?:lines|branches|functions|statements|total|package|file)$'
    - 'codecov.* target$'
    - '\b(?:limit|rule)\b.* minimum$'
    - '\b(?:MIN_COV\w*|COV\w*_(?:MIN\w*|THRESHOLD))$|^[\w-]*cov.*\b(?:THRESHOLD|MIN\w*)$'
  line: '--(?:cov-)?fail-under[\w-]*[= ](\d[\d.]*)|--(?:coverage\.thresholds\.)?(?:lines|branches|functions|statements)[= ](\d[\d.]*)|--(100)\b'

essentials:
  - says: Gradle no longer finds the JUnit 5 tests
    line: '\buseJUnit(?:Platform|Jupiter)\b'
  - says: the default task no longer runs the tests
    line: '^task[ (]:?default\b.*(?:spec|test)'
  - says: coverage is no longer enforced
    line: '--check-coverage\b|\bdependsOn\b.*(?:CoverageVerification|koverVerify)'
  - says: the tests no longer measure coverage, so a threshold has no effect
    warns: true
    line: ' --cov(?:erage)?(?:$|[ ="''])|\bSimpleCov\.start\b'

switches:
  - says: the build now skips the tests
    setting:
      - '\b(?:skipTests|skipITs|maven\.test\.skip)=true$'
      - '(?:surefire|failsafe).* skip=true$'
      - '(?:\btest|\bTest)\b.*\b(?:enabled|isEnabled|onlyIf)=false$'
      - '^Cargo\.toml > (?:package > autotests|(?:lib|test) > test)=false$'
  - says: the build now passes although tests fail or are missing
    setting:
      - '\b(?:testFailureIgnore|maven\.test\.failure\.ignore|ignoreFailures|passWithNoTests|dangerouslyIgnoreUnhandledErrors)=true$'
      - '\b(?:fail_on_error=false|failure_exit_code=0|exitstatus=(?:0|[\w.]*OK))$'
      - '^conftest\.py.*\.outcome=(?:passed|skipped)$'
  - says: coverage is no longer enforced
    setting:
      - 'codecov.* (?:informational=true|(?:project|patch)=(?:off|false))$'
      - '\b(?:check-coverage|checkCoverage|haltOnFailure|collectCoverage)=false$|\bjacoco\.skip=true$'
  - says: the runner now leaves tests out
    setting: '\b(?:testNamePattern|default-filter|mocha[\w.]* > f?grep|grepInvert)=.*'
    line:
      - '\b(?:addopts|PYTEST_ADDOPTS)\b.*?((?:--deselect|--ignore(?:-glob)?|-k|-m ?["'']not|--collect-only|--co\b|--no-cov)[ =",]*[^ ",]*)'
      - '^\.rspec.*?((?:--exclude-pattern|--tag|--example|--dry-run|--failure-exit-code|-t ) ?\S*)'
      - '^maven\.config.*(-DskipTests|-Dmaven\.test\.\w+)'
      - '\bGOFLAGS\b.*(-(?:run|skip|short)\S*)'
      - '\bfilter_run_excluding .*'
      - '^conftest\.py.*(\.add_marker\(.*(?:skip|xfail).*|\bitems\[:\] = (?:$|[^sr]|s[^o]|r[^e]|.*\b(?:if|filter)\b).*|\bitems\.(?:remove|clear|pop)\(.*|def pytest_ignore_collect\b)'
      - '_helper\.rb.*(\bat_exit ?\{ ?exit!?[ (]*(?:0|true))'
