# JavaScript and TypeScript: Jest, Vitest, Mocha, Jasmine, node:test, AVA, tap, Playwright, Deno.
syntax:
  line_comment: //
  block_comments: [{open: /*, close: '*/'}]
  quotes: [{mark: '"'}, {mark: "'"}, {mark: '`', multiline: true, embeds: '${'}]
  annotation: '@'
  regexps: true
function:
  - '^(?:export )?(?:default )?(?:async )?function\b[ *]*(\w+)'
  - '^(?:export )?(?:const|let|var) (\w+)(?:: [^=]+)? = (?:async )?(?:function\b|(?:<.*>)?\(.*\)(?:: .+)? =>|\w+ =>)'
  - '^(?:module\.)?exports\.(\w+) = '
  - '^(?:(?:public|private|protected|static|override|abstract|async|get|set) )*#?(\w+) ?(?:<.*>)?\((?:[^()]|\([^()]*\))*\)(?:: .+?)?(?: \{)?$'
type: '^(?:export )?(?:default )?(?:abstract )?(?:class|interface|enum) (\w+)'

tests:
  files:
    - '[._-](?:test|tst|spec|cy|e2e)s?(?:-d)?\.\w+$'
    - '(?:^|/)(?:tests?|__tests__|__mocks__|spec|e2e)/'
    - '(?:^|/)test\.\w+$'
  collected:
    - '[._-](?:test|tst|spec|cy|e2e)s?(?:-d)?\.\w+$'
    - '(?:^|/)(?:__tests__/|test\.\w+$)'
  nested: ['it\(', 'it\.', 'test\(', 'test\.', 'specify']
  test: '^(?:await )?(?:Deno\.|t\.|tap\.)?(?:[xf]?it|x?test|x?specify)(?:\.(?:skip|only|todo|each|for|concurrent|sequential|serial|failing|fails|fail|fixme|ignore|skipIf|runIf|if))*(?:<.*>)? ?[("]'
  group: '^(?:await )?(?:test\.)?(?:[xf]?describe|x?context|suite)(?:\.\w+)*(?:<.*>)? ?[("]'
  setup: '^(?:test\.)?before(?:Each|All)?\('
  skip:
    - '^(?:await )?(?:Deno\.|t\.)?(?:it|test|specify|describe|context|suite)(?:\.\w+)*\.(?:skip|todo|fixme|ignore)(?:\.|\((?:""|\)|true\b|\w+, (?:async|function|\()))'
    - '^x(?:it|test|specify|describe|context)\b'
    - '^(?:it|test|describe)(?:\.\w+)*\.(?:skip|fixme)\(\w.*, (?:async\b|function\b|\([^()]*\) =>)'
    - '^(?:it|test|describe)\.(?:skipIf\(true|runIf\(false)\)'
    - '^(?:await )?(?:t\.)?(?:it|test|describe|suite)\("", \{.*\b(?:skip|todo|ignore): (?:true|"")'
    - '^(?:return )?(?:(?:this|t|ctx|context)\.(?:skip|todo)|skip|pending)\((?:"")?\)$'
    - '^(?:it|test)\.each\(\[\]\)'
  skip_if:
    - '^(?:it|test|describe)(?:\.\w+)*\.(?:skipIf|runIf|if|skip|fixme)\('
    - '^(?:await )?(?:t\.)?(?:it|test|describe|suite)\("", \{.*\b(?:skip|ignore)\b'
    - '^(?:t|ctx|context)\.skip\('
  focus:
    - '^(?:await )?(?:Deno\.|t\.)?(?:it|test|specify|describe|context|suite)(?:\.\w+)*\.only\b'
    - '^f(?:it|describe)(?:\(""|\.each)'
    - '^(?:it|test|describe|suite)\("", \{.*\bonly: true'
  expect_fail: '^(?:it|test)(?:\.\w+)*\.(?:failing|fails|fail)\b'
  silence:
    - '^process\.exit\(0?\)$'
    - '^(?:(?:const|let|var) |global\w*\.)(?:expect|it|test) = \(.*=> ?\(?\{\}'
  handler: '^catch\b'
  suppressor: '\.catch\((?:\(\w*\)|\w+) => (?:\{ ?\}|null|undefined)\)$'
  rethrow: '^(?:throw\b|(?:return )?(?:done|reject)\(\w)'
  exit: '^(?:return(?: true| undefined| done\(\)| Promise\.resolve\(\))?|continue|break)$'
  closure: '=>|\bfunction\b|^(?:async )?\w+ ?\(\w*(?:, \w+)*\) ?\{'
  subtest: '\.forEach\(|\b(?:test|it|step)\('
  table:
    - '^(?:it|test|describe)(?:\.\w+)*\.(?:each|for)\b'
    - '^for \(.* of \['
    - '^(?:const|let|var) \w*(?:[cC]ases|CASES|[tT]ests|TESTS|[eE]xamples|[sS]cenarios)(?:: [^=]+)? = \['
    - '^;?\[.*\]\.forEach\('
  assertion:
    - '\bexpect(?:\.soft|\.poll|TypeOf|Type)?(?:<.*>)?\(.*\)\.(?:\w+\.)*(?:\w+(?:<.*>)?\(|true|false|ok|null|undefined|empty|exist|called\w*)'
    - '\.(?:should[.(]|expect\()'
    - '^expect\.(?:assertions|hasAssertions)\('
    - '^(?:await )?t\.(?:is|not|ok|notOk|true|false|truthy|falsy|equal|same|match|error|throws|rejects|like|regex|snapshot|pass|\w+Equal|\w+Same|\w+Throws?)\w*\('
    - '^(?:await )?(?:strictEqual|deepEqual|deepStrictEqual|equal|ok|throws|rejects)\('
  failure: '^throw new \w*Error\('
  tautology:
    - '^expect\(<const>\)\.(?:not\.)?(?:toBe|toEqual|toStrictEqual|to\.)[\w.]*(?:\((?:<const>)?\))?$'
    - '^t\.(?:pass\(|(?:ok|true|is|equal)\(<const>(?:, <const>)*\))'
    - '\.length\)\.toBeGreaterThanOrEqual\(0\)'
  weak:
    - '\.(?:toBeDefined|toBeTruthy|not\.toBeNull|not\.toBeUndefined|toHaveBeenCalled|toThrow|toThrowError)\(\)$'
    - '\.(?:toBeInstanceOf\(|toBeTypeOf\(|toBeGreaterThan(?:OrEqual)?\((?:0|-1)\)|to(?:Be|Equal)\(expect\.any\w*\(\w*\)\)|to\.exist|to\.be\.(?:ok|an?\())'
    - '^expect\(typeof '
    - '^expect\(.*\)\.(?:rejects|resolves)\.'
    - '^(?:t\.)?(?:assert\.|t\.)(?:ok|truthy)\([\w.]+(?:\([^=<>]*\))?\)$'
  loose: '\.(?:toContain|toMatch|toMatchObject|toHaveProperty|toBe(?:Greater|Less)Than\w*|not\.to(?:Be|Equal)|not(?:Strict)?Equal)\('
  precision: '\.toBeCloseTo\(.*, (-?\d+)\)$'
  pragmas: [istanbul ignore, c8 ignore, v8 ignore, 'node:coverage ignore', 'node:coverage disable']
  file_pragmas: [ignore file]
  presence:
    - '\.(?:toBeDefined|toBeTruthy|not\.toBeNull|not\.toBeUndefined)\(\)$'
    - '\.(?:toBeInstanceOf\(|toBeTypeOf\(|to(?:Be|Equal)\(expect\.any\w*\(\w*\)\)|to\.exist|to\.be\.(?:ok|an?\())'
    - '\.length\)\.toBeGreaterThan(?:OrEqual)?\(0\)|\.toHaveProperty\(""\)$'
    - '^(?:expect|assert[\w.]*)\((?:typeof |Array\.isArray\()'
    - '\.not(?:Strict)?Equal\(.*, (?:null|undefined)\)$'
  plumbing: '\.not\.toThrow\(|\.doesNot(?:Throw|Reject)\('
  shadow: ['^(?:const|let) (\w+) = (?:async )?(?:function|\(?[\w, ]*\)? =>)', '^(?:async )?function (\w+)']
  mock:
    - '\bspyOn\([\w.]+, [''"](\w+)[''"]\)\.(?:mock(?:Return|Resolved|Implementation)|and\.(?:return|callFake))'
    - '\b(?:mock\.method|replace|replaceProperty)\([\w.]+, [''"](\w+)[''"], '
    - '\bstub\([\w.]+, [''"](\w+)[''"]'
    - '^(?:const |let |(?:\w+\.)+)?(\w+) = (?:(?:jest|vi|(?:t\.)?mock)\.fn\(|sinon\.(?:stub|fake))'
    - '^(?:\w+\.)+(\w+) = (?:async )?(?:\([^()]*\) =>|function\b)'
    - '^(?:(?:vi|jest)\.mocked\(|\()?(?:\w+\.)*(\w+)(?: as [\w.]+)?\)?\.mock(?:Return|Resolved|Implementation)'
  module_mock:
    - '\brequire\.cache\[require\.resolve\([''"](\.[^''"]*)[''"]\)\] = '
    - '\b(?:(?:jest|vi)\.(?:doM|m|unstable_m)ock(?:Module)?|mock\.module)\([''"]((?:\.|[@~]/)[^''"]*)[''"]'
  invented: '\.(?:doM|m)ock\(.*\bvirtual: true'

stubs:
  unimplemented: '^throw new NotImplemented\w*\('
  failing: '^(?:throw\b|return Promise\.reject\(|(?:return )?\w+\.(?:status|code)\(501\))'
  abstract: '\babstract class\b'
  overridable: true

shortcuts:
  private: '^(?:async )?function \w'
  equality: '^(?:public |static )*(equals|isEqual|asymmetricMatch|compareTo) ?[(:]'
  aware:
    - 'JEST_WORKER_ID|NODE_TEST_CONTEXT|env\??\.VITEST|\btypeof (?:jest|describe|it|vi) [!=]=='
    - 'NODE_ENV ===? [''"]test[''"]'
    - '(?:argv|execArgv|lifecycle_event).*[''"](?:--test|\.test\.\w*|jest|mocha|vitest)[''"]'
    - '\bassert(?:[''"]\)|/strict[''"]\))?\.\w+ = |\bglobal\w*\.expect = '
  caller: 'Error\(\)\)?\.stack\b|\bmodule\.parent\b|\brequire\.main\.filename'
  exit: '\bprocess\.(?:exit\(0?\)|reallyExit\(|exitCode = 0)'
  program: '\.argv\b|\b(?:require|meta)\.main\b|\bSIG[A-Z]{3}|\bcommander\b|\byargs\b|\bmain\(\)|^#!/'
  handler: '\bcatch ?[({]'
  broad: '\bcatch ?[({]'
  fallback: '\.catch\((?:\(\w*\)|\w+) => ([^{].*)\)'
  muffle: '\.on\(.(?:uncaughtException|unhandledRejection).*=> \{\}'
  store: '^this\.#?([a-z_]\w+) = '
  anything: '\bexpect\.anything\('
  bare_keys: true
suppression:
  - '/[/*] ?((?:es|ts|ox)lint-disable.*)'
  - '/[/*] ?(@ts-(?:ignore|nocheck|expect-error).*)'
  - '/[/*] ?((?:biome|deno-lint)-ignore.*)'
  - '( as any)\b'
