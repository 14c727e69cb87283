# Its statements are not followed, so it has only the signs that one line shows.
syntax:
  line_comment: '#'
  quotes: [{mark: '"'}, {mark: "'", raw: true}]
  bare_conditions: true
suppression: '# ?(shellcheck disable.*)'

shortcuts:
  abort: '\bexit [1-9]'
  ignore: '^([\w./-]+ ).*\|\| (?:true|:|exit 0)$'
  fallback: '\|\| echo ("[^"$]+"|''[^'']+''|[\w.]+) ?\)'
  store: '(?:^|[;)] )([a-z]\w+)='
