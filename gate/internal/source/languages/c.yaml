# Other languages with C's comments and braces. They are checked for stubs only.
syntax:
  line_comment: //
  block_comments: [{open: /*, close: '*/'}]
  quotes: [{mark: '"'}, {mark: "'"}]
function: '^(?:[\w<>\[\]*&:?,]+ )+[*&]*(?:\w+::)?(\w+)\('
type: '^(?:\w+ )*(?:class|struct|interface|protocol|trait) (\w+)'

tests:
  files: '(?:^|/)(?:[\w.]*[tT]ests?/|\w+(?:_test|Tests?|Spec)\.\w+$)'

stubs:
  unimplemented: '\bthrow (?:new )?(?:NotImplementedException|UnimplementedError)\b'
  failing: '^(?:throw\b|fatalError\(|assert\()'
  abstract: '\b(?:abstract class|interface|virtual) \w'
suppression: ['// ?(NOLINT.*)', '^(#pragma .*(?:diagnostic ignored|warning ?\(disable).*)', '// (ignore(?:_for_file)?: .*)']
