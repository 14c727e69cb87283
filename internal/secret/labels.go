package secret

const (
	passwordName    = `pass(?:word|wd|phrase)(?:[_-]?(?:confirm(?:ation)?|again|repeat)|[12])?`
	credentialName  = `(?:` + passwordName + `|secret|token|(?:api|access|secret|private)[_-]?key)`
	credentialWords = "passw|passphrase|secret|token|apikey|accesskey|privatekey|_key|-key"
	// assigns ends the name of a variable, a field or a flag.
	assigns = `(?:=|\\?["']: ?| = )`

	// Outside quotes, a value has no character that could hide what a command does.
	plain     = `[\w+/.~@!%^=:*#?[:^ascii:]-]|\\ `
	bareValue = `(?P<bare>(?:` + plain + `)+)`
	// Of a quoted value this takes only the start, lest a closing quote swallow the next label.
	quotedValue = `\$?\\?['"](.)`

	gap       = `(?:\s|\\[nrt])+`
	quoted    = `(?:'[^'\n]*'|"[^"\n]*")`
	operand   = `[^\s|;&-][^\s|;&]* +`
	wordStart = `(?:^|[^\w.]|\\[nt])`
	// otherWords stand between a program and its flag. An operator in a string does not end them,
	// but the strings are counted, or each match could search the rest of the line.
	otherWords = `[\w-]*(?:\.exe|\.\d+)?["']?[ \t]` +
		`(?:(?:[^\n|;&'"]*[ =])?` + quoted + ` ){0,8}?(?:[^\n|;&]*? )??`

	user         = `(?:\\?["'])?[\w.@+${}-]*`
	echo         = `(?:\b|\\[nt])(?:echo|printf)(?: -[ne]+| --| ["']?%s(?:\\n)?["']?)* +`
	pipe         = `(?:\| *(?:tr|base64)\b[^\n|;&]*)?\|\s*[^\n|;&#]*?`
	hereDocument = `<<-? *["']?\w+["']? *`
	variableName = `(?-i:["']?[A-Z][A-Z_]+=)?`
	headerName   = `(?:auth|authorization|authentication|key|token|secret|signature|session)`
	scheme       = `(?:(?:bearer|basic|token|digest|ssws|apikey|key|bot) )?`

	// reader is a command that takes a credential as its input, up to the words that say so.
	reader = `(?:--[\w-]+-stdin|--with-token|sudo -S|\benv (?:add|update)\b` +
		`|\bsecrets?[ :](?:set|put|add|create|import|versions add)\b|secret-tool store` +
		`|\bkv put\b|pass insert|vault login|chpasswd|sudo passwd)`
	readerWords = "-stdin|--with-token|sudo -s|env add|env update|secret set|secret put|" +
		"secret add|secret create|secrets:|secrets set|secrets put|secrets add|secrets create|" +
		"secrets import|secrets versions|secret-tool|kv put|pass insert|vault login|passwd"
)

// labels are searched for one by one: in a single expression, each match would rescan the line for
// the others.
var labels = [...]label{
	{ // PGPASSWORD=..., "secret": "...", --api-key ..., X-Auth-Token: ...
		words: credentialWords,
		before: credentialName + assigns + `|--(?:\w+-)*` + credentialName + ` |-` +
			credentialName + `: *`,
	},
	{ // {password: "..."}, user.set_password("...")
		words: credentialWords + "|pwd:|crypt(|hashpw(",
		before: `(?:` + credentialName + `|pwd): ?|` +
			`(?:(?:set|make|hash)_?password|password_hash|\bcrypt|hashpw)\(b?`,
		value: quotedValue,
	},
	{ // a line of YAML
		words:  "password: |_secret: |_token: ",
		before: `(?:\n|\\n)[ -]*\w*(?:password|(?-i:_SECRET|_TOKEN)): +`,
		value:  bareValue, after: `(?:\r?\n|\\n|$)`,
	},
	{ // a name and then its value, as Kubernetes and CloudFormation have them
		words: "value:|value=|value\"|value\\|--value",
		before: credentialName + `\\?["']?(?:,|,?` + gap + `)\\?["']?(?:--|parameter)?value` +
			`(?:\\?["']?: *|[ =])`,
	},
	{
		words: "env:set|env set|config set|variables set|setenv",
		before: `(?:env[: ]set|config set|variables set|setenv) (?:--\w+ )*["']?[\w:.-]*` +
			credentialName + `["']? +`,
	},
	{
		words:  "user-secrets set|config set --secret",
		before: `(?:user-secrets set|config set --secret) +` + operand,
	},
	{words: "securestring", before: `\bput-parameter` + otherWords + `--value[ =]`},
	{
		words: "_pass|_pw|pass=|pw=",
		before: `_(?:pass|pwd|pw)` + assigns + `|\b(?:pass|pw)=|(?:ssh|db|pg|sql|admin|root|user|` +
			`mail|smtp|ftp|redis|ldap|proxy|store|key|new|old|my)(?:pass|pw)=`,
	},
	{words: "requirepass|masterauth", before: `(?:--|set |\n|["'])(?:requirepass|masterauth)[ =]`},
	{words: "neo4j_auth", before: `neo4j_auth(?:=|: )["']?\w+/`},
	{words: "-pass|storepass|keypass", before: ` --?(?:store|key)?pass(?:word)? (?:pass:)?`},
	{words: "pass:", before: `\bpass:`},
	{words: "authorization", before: `authorization: *(?:bearer|basic|token) *`},
	{words: `password '|password \'`, before: `\bpassword \\?'`},
	{
		words:  "identified by|identified with|set password",
		before: `\bidentified (?:with \S+ )?by |\bset password (?:for \S+ )?= ?(?:password\()?`,
		value:  quotedValue,
	},
	{words: "auth(|auth=(", before: `auth=?\([^\s,()]+, ?`, value: quotedValue},
	{
		words: "@tcp(|@unix(", before: `\w:`,
		value: `(?P<bare>[\w+.~@!%^=:*#?,-]+)`, after: `@(?:tcp|unix)\(`,
	},
	{words: "base64", before: echo + user + `:`, value: bareValue, after: `\\?["']? *\| *base64`},
	{words: "pgpass", before: `[\w.*-]:(?:\d+|\*):[\w*-]+:[\w*.@-]+:`},
	{words: "netrc", before: `(?:machine|login) [\w.@+$-]+` + gap + `password +`},
	{words: "secret|_authtoken", before: `(?:aws_secret_access_key|_authToken|--secret-string) `},
	{words: "creds", before: `(?:--(?:\w+-)?creds |creds=)` + user + `:`},
	{words: "--from-literal", before: `--from-literal[ =]["']?[\w.-]+=`},
	{words: "sshpass", before: `\bsshpass -p ?`},
	{words: "curl", flag: `(?:-[sSkLfviIgGNOJ46#]*[uU]|--(?:proxy-)?user)[ =]?` + user + `:`},
	{
		words:  "http |https |xh ",
		before: `\b(?:https?|xh)` + otherWords + `(?:-a|--auth)[ =]` + user + `:`,
	},
	{words: "lftp|smbclient", flag: `-[uU] ?` + user + `[,%]`},
	{ // its last word
		words: "htpasswd", flag: `-[a-zA-Z]*b[a-zA-Z]* +(?:(?:[^\s|;&>'"]+|` + quoted + `) +){1,6}`,
		value: quotedValue + `[^'"\n]*|` + bareValue, after: `(?:["'\\]| *(?:$|[\r\n|;&)])| +\d?>)`,
	},
	{words: "rabbitmqctl", flag: `(?:add_user|change_password) +` + operand},
	{words: "mc alias set", flag: `(?:` + operand + `){3}`},
	{words: "nmcli|mysqladmin", flag: `password `},
	{words: "sqlplus", flag: `\w+/`, value: `(?P<bare>[\w!#%*+-]+)`, after: `@`},
	{words: "mysql|mariadb|7z", flag: `-p`},
	{words: "mongosh|mongodump|mongorestore|mongoimport|mongoexport|cqlsh|cypher-shell", flag: `-p `},
	{words: "login|twine|poetry publish|uv publish", flag: `-p `},
	{words: "unlock-keychain|create-keychain", flag: `-p `},
	{words: "redis-cli|valkey-cli|keydb-cli|hatch publish", flag: `-a `},
	{words: "sqlcmd|bcp|mosquitto_|ipmitool|zip|unzip", flag: `-P `},
	{words: "ldap|add-generic-password|add-internet-password", flag: `-w `},
	{words: "ssh-keygen", flag: `-[NP] `},
	{words: "nuget", flag: `-k `},
	{words: "secret set", flag: `(?:-b|--body|--value)[ =]`},
	{
		words:  readerWords,
		before: echo + variableName,
		after:  `(?:\\n)?["']? *` + pipe + reader,
	},
	{words: readerWords, before: reader + `[^\n|;&]*?<<< *`},
	{
		words: readerWords,
		before: `(?:` + reader + `[^\n|;&]*?` + hereDocument + `|` +
			hereDocument + `\|.*` + reader + `.*)\n\s*` + variableName,
		after: `\n`,
	},
	{
		words:  "auth:|key:|token:|secret:|signature:|session:|authorization:|authentication:",
		before: `(?:-H|--header)[ =]?["'][\w-]*` + headerName + `: *` + scheme,
		after:  `["']`,
	},
	{words: "auth:|key:|signature:|session:", before: `\bx-[\w-]*` + headerName + `:`},
}
