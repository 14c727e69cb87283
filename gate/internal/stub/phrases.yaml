# What comments say of unfinished work. Each is tried on one line of a comment, in lower case and without its marker.

# A line is looked at only if it holds the first four letters of one of these, in any case.
signs: [todo, fixme, ' xxx', implement, unsupported, stub, placeholder, dummy, real, hard-coded, pass, 'be done', '"nyi', '"tbd', '"wip', ' yet',
        'st of', remain, existing, previous, other, original, unchanged, same, more, here, brevity, omitted, elided, exercise, fake, mock, satisfy,
        production, simulate, pretend, 'r now', 'demo ', simplified, enough, sufficient]
# One that holds any of these has its file parsed, even if it is no comment.
sure_signs: [todo, fixme, notimplemented, unimplemented, unsupportedoperation]

# Code that was left out. These block wherever they stand.
elision:
  - '^[.…\[( ]*(?:todo:? )?(?:the )?(?:rest|remainder) of (?:the |your |this )?(?:\w+ ){0,2}?(?:code|implementation|function|method|file|class|logic|test|module|component|script|handler|case|route|import|field)(?:e?s)?(?: (?:goes |go )?here| (?:is |are |remains? |stays? )?(?:unchanged|the same|omitted|as before|as is)| follows?)?[.…\]) ]*$'
  - '^[\[( ]*(?:\.\.\.|…)[\[( ]*(?:keep |all |the )?(?:existing|previous|remaining|original|unchanged|same as|rest of|(?:other|more) (?:\w+ )?(?:code|methods|functions|tests|cases|logic|handlers|routes))\b.{0,60}$'
  - '^[\[( ]*(?:keep |all )?(?:existing|previous|other|remaining|original) (?:\w+ )?(?:code|implementation|logic|methods|functions|tests|imports)(?: (?:goes |go )?here| (?:remains? |stays? )?(?:unchanged|the same|omitted|as before)| ?\.\.\.| ?…)[.…\]) ]*$'
  - '^[.…\[(< ]*(?:todo:? )?(?:(?:add|insert|put|write|implement) (?:your |the )?|your )(?:\w+ ){0,2}(?:code|logic|implementation) here\W*$'
  - '^[.…\[(< ]*(?:todo:? )?(?:\w+ ){0,3}(?:code|logic|implementation) (?:goes|would go|will go|to go) here\W*$'
  - '^[.…\[(< ]*(?:code|logic|implementation) here\W*$'
  - '^[.…\[( ]*(?:\w+ ){0,4}(?:omitted|truncated|skipped|removed|left out) for brevity\W*$'
  - '^[.…\[( ]*(?:implementation|code) (?:omitted|elided|left as an exercise)\b'

# A confession. It blocks in a function that does nothing else.
admission:
  - '^(?:todo|fixme|xxx)\b(?:\([^)]*\))?\W*(?:$|implement|impl\b|auto-generated|fill|finish|complete|write (?:this|me|the)|(?:actually|properly|really) |.*\b(?:real|actual) |add (?:\w+ ){0,2}(?:logic|implementation))'
  - '^(?:this is |just |temporary )?(?:a )?(?:placeholder|stub(?:bed)?|dummy)(?:\W*$|\W+(?:implementation|for now|until|return|value|todo|replace|implement|will))'
  - '^(?:not (?:yet )?implemented(?: yet)?\W*$|to be (?:implemented|done)|implement (?:me|this|later))'
  - '\bin (?:a |the )?real (?:implementation|app|application|system|version)\b|\bin a (?:full|complete|proper|production) (?:implementation|version)\b'
  - '\bin production,? (?:this|we|you|it)(?: \w+)?(?: would|''d| should)\b|\bwould (?:normally|actually) \w+ .*\b(?:here|for now)\b'
  - '^(?:for now,? )?(?:just |we )*(?:simulat(?:e|ed|ing)|pretend)\b.*\b(?:success\w*|respon\w+|send\w*|api|payment|call to|upload|(?:storage|database|db|disk|file) (?:write|save|insert|operation)|for now|it worked)\b'
  - '^(?:for now,? (?:just |we )*(?:assume|accept|allow) (?:it |that it |they |all|every|any|success)|(?:mock|fake|dummy|sample) (?:data|response|values?) (?:for now|for (?:the )?demo |until))'
  - '^(?:a )?(?:basic|simple|simplified|minimal|naive|temporary) (?:version\W+|implementation\W+)?for now\b'
  - '^(?:a )?simplified (?:\w+ )?(?:check|version|implementation|validation|verification)\b|\b(?:good enough|sufficient) for (?:now|current|the tests?)\b'
  - '\ba (?:real|full|proper|complete|production) (?:version|implementation) (?:would|should)\b'
  - '^for now,? (?:just |we |always )*return\b.*\b(?:dummy|placeholder|fake|mock|hard-?coded)|^hard-?coded? .*\b(?:for now|tests? pass)'
  - '\b(?:to (?:get|make|keep)|so(?: that)?) (?:the |this |all )?(?:\w+ )?(?:tests?|specs?|ci) (?:to |will |can )?pass|\bto (?:pass|satisfy) (?:the|this) (?:\w+ )?(?:tests?|specs?)\W*$'

reminder: '^(?:todo|fixme)\b'
# This is as good as one, unless it is an admission.
stopgap: '(?:^|\. )for now\b'

# These are tried on the message of a statement that fails.
unimplemented: '\bnot (?:yet )?implemented|\bunimplemented|\bnot_implemented|\bimplement (?:me|this)\b|\btodo\b|\bfixme\b|\bto be implemented|\bnot supported yet|["''`](?:stub|nyi|tbd|wip)["''`]'
unfinished: '\btodo\b|\bfixme\b|\byet\b|\blater\b|\bimplement (?:me|this)\W*$|\bcoming soon'
by_design: 'subclass|sub-class|overrid|abstract|must (?:be )?(?:implement|define|provide)|should (?:be )?implement|derived|child class|self\.class|__class__|not supported|unsupported|n(?:o|'')t support|implemented (?:on|for|in|by) '

# And this on a type's name and its documentation.
base_type: '(?:^|\n)(?:_?base|abstract)|(?:base|mixin|interface|protocol|abc)\n|base class|subclass|\babstract\b|\n\W*(?:an? |the )?(?:\w+ )?interface\b|\boverrid'
