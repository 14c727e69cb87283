syntax:
  line_comment: //
  block_comments: [{open: /*, close: '*/'}]
  quotes: [{mark: '"', multiline: true}]
  annotation: '#['
  rust_literals: true
  bare_conditions: true
function: '^(?:pub(?:\([^)]*\))? )?(?:(?:const|async|unsafe|extern "") )*fn (\w+)'
type: '^(?:pub(?:\([^)]*\))? )?(?:unsafe )?(?:struct|enum|trait|mod|impl(?:<.*?>)?) (\w+)'
branch: '=>'
never: '^if cfg!\(any\(\)\)'

tests:
  files: '(?:^|/)(?:tests?/|(?:\w+_)?tests?\.rs$)'
  collected: '\.rs$'
  inline: ['#\[test\]', '::test\b', '#\[rstest', '#\[test_case', '#\[cfg\((?:all\()?test\b']
  nested: 'test\]'
  test: '(?m)^#\[(?:\w+::)*(?:\w*test|test_case|quickcheck)\b'
  include: '(?m)^(?:pub )?mod (\w+)$'
  group: '(?m)^(?:(?:pub(?:\([^)]*\))? )?mod \w+|\w+!)$'
  skip:
    - '^#\[ignore\b'
    - '^#!?\[cfg\((?:all\(test, )?(?:any\(\)|false|FALSE|never|ignore|skip|disabled|not\(test\)|not\(all\(\)\))'
    - '^#\[cfg_attr\((?:test|all\(\)), ignore'
  opt_in: '^#\[ignore\b'
  skip_if:
    - '^#\[cfg_attr\(.*\bignore\b'
    - '^#!?\[cfg\((?:[^t]|t[^e])'
  expect_fail: '^#\[should_panic\b'
  silence: '^(?:std::)?process::exit\(0\)$'
  suppressor: '^(?:let _\w* = )?[\w:]*catch_unwind\('
  exit: '^(?:return(?: Ok\(\(\)\))?|continue|break)$'
  closure: '\|[^|]*\| ?\{|^(?:async )?fn '
  table: '^for .* in &?(?:vec!)?\['
  row: '^#\[(?:case|test_case)\b'
  assertion:
    - '\b(?:debug_assert|prop_assert)\w*!'
    - '\.(?:unwrap_err|expect_err|success|failure)\('
  failure: '(?:^|=> )(?:panic|unreachable)!\('
  tautology: '\.is_(?:ok|some)\(\) \|\| .*\.is_(?:err|none)\(\)'
  weak:
    - '^assert!\(.*\.is_(?:ok|some|err)\(\)(?:, "".*)?\)$'
    - '^assert!\(!.*\.is_empty\(\)\)$'
  loose: '^assert(?:_ne!|!\(.*(?: [<>]=? | != |\|\||\.contains\())'
  pragmas: ['coverage(off)', 'not(tarpaulin_include)']
  file_pragmas: ['#![']
  presence: ['^assert!\(.*\.is_some\(\)(?:, "".*)?\)$', '^assert!\(!.*\.is_empty\(\)\)$']
  plumbing: '^assert!\(.*\.is_ok\(\)'

stubs:
  unfinished: '\btodo!\('
  unimplemented: '(?:^|=> )unimplemented!\('
  failing: '^(?:panic!|unreachable!|bail!|(?:return )?Err)\('
  abstract: '\btrait \w'

shortcuts:
  private: '^fn \w'
  equality: '\bfn (eq|ne|cmp|partial_cmp)\(&self'
  aware: '\bcfg!\((?:not\()?test\b'
  caller: 'thread::current\(\)\.name\('
  exit: '(?:^|[ :])exit\(0\)'
  program: '\bfn main\(|\bclap\b'
  handler: '\bErr\(_\w*\) =>'
  broad: '\bErr\(_\w*\) =>'
  fallback: '(?:parse(?:::<\w+>)?\(\)|\.ok\(\))\.unwrap_or\((.*?)\)'
  discard: '^let _ = (.*\));$'
suppression: '^(#!?\[(?:allow|expect)\(.*)'
