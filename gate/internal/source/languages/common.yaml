# What the languages share. The keys are described in ../language.go and ../conventions.go.
constant:
  - '^(?:export |pub(?:\(\w+\))? |public |private |internal |protected )*(?:(?:const|static|final|readonly|val|let) )+(?:[\w<>\[\]]+ )?([A-Z]\w+)(?:: [^=]+)? ='
  - '^(?:public )?static (?:let|var) (\w+)'
  - '^([A-Z][A-Z\d_]+)(?:: [^=]+)? = '
global: '^(?:export )?(?:(?:const|var|let|val|type) )?(\w+)(?::? [^=(]+)? = '
member: '^(?:case |pub )?(\w{2,})(?:$|[ \t,;:(=])'
members: '^(?:const|var) \($|\b(?:enum|struct)\b|\(\w*Enum\)'
branch: '^(?:if|else|elif|elsif|unless|switch|case|when|match|select|catch|except|rescue)\b'
never:
  - '^(?:else if|if|elif|elsif|while) ?\(?(?:false|False|0|None|nil|null|!true|not True|1 ===? [02]|0 ===? 1|1 > 2|1 !==? 1)\)? ?(?:\{|&&|and\b)'
  - '^(?:else if|if|elif|elsif|while)\b[^|]*(?:&&| and|;) (?:false|False)(?:\)? ?\{| &&)'
  - '^for\b.* (?:in|of) (?:\[\]|\(\)|range\(0\)|0\.\.0)\)? ?\{'
  - '^for\b.*\[0?:0\] ?\{'
  - '^\[\]\.(?:forEach|each)\b'
  - '^(?:false|0) && |^true \|\| '
inert:
  - '^(?:pass|return|nil|true|Ok\(\(\)\)|done\(\))$'
  - '^(?:\.\.\.|[rf]?"")$'
  - '^(?:_ =|let _ =|void) \w+$'
  - '^(?:print|println!?|eprintln!|dbg!|puts|warn|console\.\w+|System\.\w+\.print\w*|fmt\.Print\w*|log\w*\.\w+|warnings\.warn|\w+\.(?:Logf?|Parallel|Helper))[( ]'
suppression: '(?:#|//) ?(lint[-: ]+(?:disable|ignore|off|skip|allow)\b.*)'

tests:
  assertion:
    - '^(?:require|assert)\.'
    - '(?:^|[ .(:!])_?(?:assert|Assert|verify|Verify)\w*[(!.< ]'
    - '^(?:await |return |self\.|this\.)?_?(?:(?:check|ensure|validate|should|run_test)(?:[A-Z_]\w*)?|(?:expect|test)[A-Z_]\w*)!?\('
  failure: '^(?:self\.|pytest\.|Assert(?:ions)?\.|assert\.|expect\.)?fail\('
  silence: '^(?:(?:let|const|var|val) )?(?:\w+\.)?(?:want|expected)\w* :?= (?:got|actual|result)\w*$'
  tautology:
    - '^(?:\w+\.)*(?:assert[._]?|require\.)(?:Is|Not|IsNot|strict|deep)?(?:[Tt]rue|False|[Ee]quals?|eq|ne|Same|[Nn]il|Null|None|NoError|ok)!?[( ](?:t, )?<const>(?:, <const>)*\)?$'
    - '^assert!?[( ](?:[Tt]rue|1|not False|!false|""|<const> (?:===?|is|!=|<|>) <const>)\)?(?:,|$)'
    - '(?:\|\| true| or True| or 1)\b'
    - '^assert\w*!?[( ](?:true \|\||True or)'
    - '(?:\blen\([^()]*\)|\.(?:length|size|len|count)(?:\(\))?) >= 0\b'
  equality: '[eE]qual|_eq|[sS]ame\('
  comparisons: [' == ', ' != ', ' === ', ' !== ', ' is ', ' shouldBe ', ').toBe(', ').toEqual(', ').toStrictEqual(', ').isEqualTo(',
                ').to eq(', ').to eq ', ').to.equal(']
  results: [got, result, actual, err]
  weak:
    - '(?:assert|Assert|require|refute)[\w.]*(?:Not(?:Nil|Null|None|Empty|Zero)|IsInstance|InstanceOf|IsType|_not_nil|_kind_of|_instance_of|_respond_to)\b'
    - '^(?:self\.)?assert(?:True)?!?[( ](?:.* (?:is not None|!==? (?:null|nil|None|undefined)|>=? 0|!==? 0)|[\w.]+)\)?(?:, f?""\)?)?$'
  table:
    - '^(?:\w+ ){0,2}\w*(?:[cC]ase|CASES|[tT]ests|[sS]cenarios|[eE]xamples|[vV]ectors)s?(?:: [^=]+)? :?= '
    - '^(?:\w+ ){0,2}(?:table|rows|inputs)(?:: [^=]+)? :?= '
  presence:
    - '(?:[aA]ssert|require|refute)[\w.]*(?:Not(?:Nil|Null|None|Empty|Zero)|Is(?:Instance|Type)|InstanceOf|_not_nil|_kind_of|_instance_of|_respond_to)\w*\b'
    - '^(?:self\.)?assert(?:True|\.ok)?!?[( ][^&|]* (?:is not None|!==? (?:null|nil|None|undefined|"")|>=? 0|instanceof \w+)\)?(?:, f?""\)?)?$'
    - '^(?:self\.)?assert(?:True|\.ok)?!?[( ](?:res(?:ult|ponse)?|out(?:put)?|got|value|actual|data|r|text|html|content|report|items|rows|obj)\)?(?:, f?""\)?)?$'

stubs:
  trivial:
    - '^(?:return ?)?(?:(?:<const>|\{\}|\(\)|Ok\(\(\)\)|(?:Vec|String|Default)::\w+\(\)|vec!\[\]|empty(?:List|Map)\(\)|[\w.\[\]*&]+\{\})(?:, )?)*$'
    - '^return \w+$'
    - '^(?:pass|\.\.\.)$'

shortcuts:
  aware: ['(?:env|Env|ENV).{0,12}\b(?:TESTING|UNDER_TEST|TEST_MODE|IS_TEST|RUNNING_TESTS)\b', '== (?:\w+\.)?TestMode\b']
