package secret

import (
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
)

// fill replaces each <a20>, <h20>, <u20> or <d20> with that many random letters and digits, hexadecimal digits,
// capitals or decimal digits, so that this file holds no credential.
func fill(template string) string {
	const digits, capitals = "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	alphabets := map[byte]string{'a': digits + capitals + strings.ToLower(capitals), 'h': digits + "abcdef", 'u': capitals + "234567", 'd': digits}
	random := rand.New(rand.NewPCG(1, 2))
	return regexp.MustCompile(`<[ahud]\d+>`).ReplaceAllStringFunc(template, func(field string) string {
		length, _ := strconv.Atoi(field[2 : len(field)-1])
		out := make([]byte, length)
		for i := range out {
			out[i] = alphabets[field[1]][random.IntN(len(alphabets[field[1]]))]
		}
		return string(out)
	})
}

var credentials = map[string][]string{
	"age secret key":        {"AGE-SECRET-KEY-1<u58>", "AGE-SECRET-KEY-PQ-1<u58>"},
	"Anthropic API key":     {"sk-ant-api03-<a40>_<a50>-AA", "sk-ant-oat01-<a90>", "sk-ant-admin01-<a90>"},
	"Atlassian API token":   {"ATATT3<a170>=<u8>", "ATCTT3<a170>=<u8>"},
	"AWS access key":        {"AKIA<u16>", `"id":"ASIA<u16>"`, `first\nAKIA<u16>`},
	"AWS Bedrock key":       {"ABSK<a60>+<a66>=", "bedrock-api-key-<a900>/<a900>+<a90>=="},
	"AWS secret key":        {"aws_secret_access_key = <a20>/<a19>", `secretAccessKey: "<a40>"`},
	"Azure access key":      {"AccountName=a;AccountKey=<a86>==;"},
	"Cloudflare token":      {"cfk_<a48>", "cfut_<a48>", "cfat_<a48>"},
	"crates.io token":       {`token = "cio<a32>"`},
	"Databricks token":      {"dapi<h32>"},
	"DigitalOcean token":    {"dop_v1_<h64>"},
	"Discord webhook":       {"https://discord.com/api/webhooks/<d19>/<a68>"},
	"Docker Hub token":      {"dckr_pat_<a27>"},
	"Doppler token":         {"dp.st.prod.<a43>", "dp.said.<a43>", "dp.scim.<a40>", "dp.audit.<a44>"},
	"GitHub token":          {"ghp_<a36>", "https://ghs_<a36>@github.com/a/b", "github_pat_<a22>_<a59>", "ghs_<d7>_eyJ<a33>.eyJ<a300>.<a40>-<a45>"},
	"GitLab token":          {"glpat-<a20>", "glpat-<a40>.01.<a9>", "glrtr-<a20>", "glft-<a20>", "glimt-<a25>", "glwt-<a20>", "glffct-<a20>"},
	"Google API key":        {"https://maps.googleapis.com/js?key=AIza<a35>&v=3", "AQ.Ab<a20>_<a27>"},
	"Google OAuth secret":   {"GOCSPX-<a28>"},
	"Google OAuth token":    {"ya29.<a120>"},
	"Grafana token":         {"glsa_<a32>_<h8>"},
	"Groq API key":          {"gsk_<a52>"},
	"Heroku token":          {"HRKU-<h8>-<h4>-<h4>-<h4>-<h12>", "HRKU-<a15>_<a44>"},
	"Hugging Face token":    {"hf_<a34>", "hf_oauth_<a34>", "hf_oauth_eyJ<a17>.eyJ<a200>.<a86>"},
	"Linear API key":        {"lin_api_<a40>"},
	"Netlify token":         {"nfp_<a36>", "nfc_<a36>", "nfo_<a36>", "nfu_<a36>", "nfb_<a36>"},
	"Notion token":          {"ntn_<a46>"},
	"npm token":             {"//host/:_authToken=npm_<a36>", "npm_<a48>", "npms_<a36>"},
	"OpenAI API key":        {"sk-proj-<a70>_<a70>", "sk-<a48>"},
	"OpenRouter API key":    {"sk-or-v1-<h64>"},
	"Postman API key":       {"PMAK-<h24>-<h34>"},
	"Pulumi token":          {"pul-<h40>"},
	"PyPI token":            {"pypi-AgE<a150>", "pypi-<a85>", "pypi-AgE<a1500>_<a99>"},
	"Replicate token":       {"r8_<a37>"},
	"RubyGems API key":      {"rubygems_<h48>"},
	"SendGrid API key":      {"SG.<a22>.<a43>"},
	"Sentry token":          {"sntryu_<h64>", "sntrya_<h64>", "sntryi_<h64>", "sntrym_<h64>", "sntrys_eyJ<a120>=_<a20>/<a22>"},
	"Shopify token":         {"shpat_<h32>", "shpua_<h32>"},
	"Slack token":           {"xoxb-<d12>-<d13>-<a24>", "xapp-1-<u11>-<d13>-<h64>", "xwfp-<d13>-<d13>-<h32>", "xoxe.xoxp-1-<a160>"},
	"Slack webhook":         {"https://hooks.slack.com/services/T<u8>/B<u10>/<a24>"},
	"Square token":          {"sq0atp-<a22>"},
	"Stripe key":            {"sk_live_<a24>", "rk_live_<a99>", "sk_org_<a99>", "sk_org_live_<a99>"},
	"Stripe webhook secret": {"whsec_<a32>"},
	"Supabase key":          {"sbp_<h40>", "sbp_oauth_<h40>", "sb_secret_<a22>_<a8>"},
	"Tailscale key":         {"tskey-auth-<a16>-<a32>", "tskey-api-<a12>-<a18>"},
	"Terraform token":       {"<a14>.atlasv1.<a67>"},
	"Twilio API key":        {"SK<h32>", "SKF<d15>AB<d14>"},
	"Vault token":           {"hvs.<a90>", "hvr.<a24>"},
	"xAI API key":           {"xai-<a80>"},
	"password in a URL":     {"postgres://app:<a16>@db.example.com/app", "redis://:hunter<d2>@cache.corp.net:6379", "amqp://app:<a9>%40<a9>@mq.corp.net", "jdbc:mysql://db/app?user=app&password=<a20>", "Server=db;Password=<a20>;"},
	"private key": {
		"-----BEGIN OPENSSH PRIVATE KEY-----\r\n<a70>\r\n<a70>\r\n<a12>==\r\n-----END OPENSSH PRIVATE KEY-----",
		`{"private_key": "-----BEGIN PRIVATE KEY-----\n<a64>\n<a64>\n-----END PRIVATE KEY-----\n"}`,
		"\"-----BEGIN EC PRIVATE KEY-----\\n\" +\n\t\"<a64>\\n\" +\n\t\"<a64>\\n\"",
		"-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0F\n\n<a64>\n",
		"-----BEGIN PGP PRIVATE KEY BLOCK-----\n\n<a64>\n",
	},
}

func TestFindsAndRedactsEachForm(t *testing.T) {
	for _, f := range forms {
		if credentials[f.kind] == nil {
			t.Errorf("no example of a %s", f.kind)
		}
	}
	for kind, templates := range credentials {
		for _, template := range templates {
			text := fill("value: " + template + "\nnext line")
			found := Find(text)
			if len(found) != 1 || found[0].Kind != kind {
				t.Errorf("%s: found %+v, want a %s", template, found, kind)
				continue
			}
			redacted := Redact(text)
			if strings.Contains(redacted, text[found[0].End-8:found[0].End]) || !strings.HasSuffix(redacted, " line") {
				t.Errorf("%s: redacted to %s", template, redacted)
			}
		}
	}
}

func TestACredentialIsFoundAtEveryOffset(t *testing.T) {
	token := fill("ghp_<a36>")
	for offset := range 20 {
		if found := Find(strings.Repeat(" ", offset) + token); len(found) != 1 || found[0].Start != offset {
			t.Errorf("at %d: got %v", offset, found)
		}
	}
}

func TestEscapesHideNothing(t *testing.T) {
	escapes := []string{
		"\x1b[32m", "\x1b[1;38;5;208m", "\x1b[m\x1b[K", "\x1b(B\x1b[m", "\x1b[m\x0f", "\x1b[?25l",
		"\x1b7", "\u009b1m", "\x1b]0;title\a", "\x1b]8;;file:///a\x1b\\", `\u001b[32m`, `\\u001B[0m`,
		`\033[1m`, `\e[31m`, `\E[0m`, `\x1b[0m`, `\u{1b}[0m`, `\e]0;t\a`, "^[[32m", "&#27;[1m", "#x1B[1m",
	}
	for _, template := range []string{"ghp_<a36>", "AKIA<u16>", "sk-ant-api03-<a90>"} {
		token := fill(template)
		for _, e := range escapes {
			for _, text := range []string{
				"is" + e + token + e + "ok",
				"is" + e + token[:2] + e + token[2:17] + e + e + token[17:] + " ok",
			} {
				if found := Find(text); len(found) != 1 || !strings.HasPrefix(found[0].Value, token) {
					t.Errorf("%q: found %+v", text, found)
				}
				shown := Redact(text)
				if strings.Contains(shown, token[13:17]) || strings.Contains(shown, token[17:]) {
					t.Errorf("%q: redacted to %q", text, shown)
				}
			}
		}
	}
	for text, want := range map[string]string{
		"\x1b[1mTOKEN\x1b[0m=\x1b[32mletmein\x1b[0m": "\x1b[1mTOKEN\x1b[0m=\x1b[32m[redacted]\x1b[0m",
		"\x1b]8;;https://h/?t=ghp_<a36>\alink":       "\x1b]8;;https://h/?t=ghp_[redacted]\alink",
		`echo ghp_<a20>\e];reboot;\a<a16>`:           `echo ghp_[redacted]\e];reboot;\a[redacted]`,
		"\x1b[32mok\x1b[0m C:\\example \x1b[ \x1b":   "\x1b[32mok\x1b[0m C:\\example \x1b[ \x1b",
	} {
		if got := Redact(fill(text)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLookalikesPass(t *testing.T) {
	for _, template := range []string{
		"AKIAIOSFODNN7EXAMPLE", "ghp_" + strings.Repeat("x", 36), "ghp_" + strings.Repeat("0", 36), "ghp_<a20>",
		"sk-ant-api03-your-key-here-<a30>", "glpat-put-the-real-token-in-here", "task-<a48>", "AKIA<u20>",
		"AccountKey=Eby8vdM02xNOcqFl<a70>==", "AIzaSyDaGmWKa4JsXZ<a21>", "pypi-<a84>", "npm_<a49>", "cio<a33>", "ghs_APPID_JWT", "TASK<h32>",
		"<a30>/ABSK<a200>", "<a30>+cio<a32>/<a30>", "ATCT" + strings.Repeat("GATTACA", 20), "pypi-" + strings.Repeat("long-name-", 9),
		`"integrity": "sha512-<a20>/AKIA<u16>+<a44>=="`, "h1:<a43>=", `checksum = "<h64>"`,
		"postgres://user:password@localhost/app", "postgres://app:${PASSWORD}@db.corp.net", "mysql://root:root@db.corp.net",
		"https://user:%s@git.corp.net", "redis://:s3cret1@redis:6379", "https://corp.net:8080/a@b", "ssh://git@corp.net/a",
		"/login?user=me&password=letmein", "?password=${DB_1_PassWord}", "http://Aladdin:open%20sesame@corp.net", "https://user:<password>@corp.net", "https://me:p%40ssw0rd@example.org",
		`if strings.HasPrefix(key, "-----BEGIN RSA PRIVATE KEY-----") {`, "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
		"-----BEGIN PUBLIC KEY-----\n<a64>\n", "-----BEGIN CERTIFICATE-----\n<a64>\n",
	} {
		if found := Find(fill(template)); len(found) > 0 {
			t.Errorf("%s: found a %s", template, found[0].Kind)
		}
	}
}

func TestValuesWithNoKnownForm(t *testing.T) {
	const jwt, none = "eyJ<a33>.eyJ<a200>.<a20>-<a22>", Confidence(-1)
	for want, templates := range map[Confidence][]string{
		Certain: {`API_KEY = "ghp_<a36>"`, `token: x<a8>-AKIA<u16>`},
		Likely: {
			`API_KEY = "<a32>"`, "DB_PASSWORD=<a24>\r\n", `"clientSecret": "<h64>",`, "  auth-token: <h8>-<h4>-<h4>-<h4>-<h12>",
			`const apiKey: string = '<a20>/<a22>='`, `config["SECRET_KEY"] = "<a40>"`, `os.getenv("API_KEY", "<h32>")`,
			"process.env.TOKEN || `<a32>`", `-H "Authorization: Bearer <a40>"`, `accessToken := "` + jwt + `"`,
			`const API_KEY: &[u8] = b"<a32>";`, `apiKey = []byte("<a32>")`, `curl --fail -u ci:<a24> -T file`,
			`NEXTAUTH_SECRET: "<a32>"`, `opensearchPassword = "<a24>"`, `CURSOR_API_KEY = "<a40>"`, `PAGE_ACCESS_TOKEN = "<a40>"`,
		},
		Possible: {`ANON_KEY = "` + jwt + `"`},
		none: {
			`API_KEY = os.environ["API_KEY"]`, `API_KEY = "your-api-key-<a20>"`, `API_KEY = "0123456789abcdef0123456789abcdef"`,
			`cacheKey = "<h40>"`, `nextPageToken: "<a40>"`, `NEXT_PUBLIC_API_KEY=<a32>`, `PublicKeyToken=<h16>`, `apiKey: "pk_live_<a24>"`,
			`token = decodeBase64UrlToUtf8String`, `token = r<a24>(x)`, `secret: "my-app-2024-01-15-v2"`, `password: "$2b$10$<a53>"`,
			`password: AgB<a300>`, `tokens = "<a32>"`, `page_token = "<a32>"`, `searchApiKey: "<a32>"`, `ACCESS_KEY = "AKIAIOSFODNN7EXAMPLE"`,
			`token = "eyJ<a33>.eyJzdWIiOiIxMjM0NTY3ODkwIn0.<a43>"`, "eyJ<a33>.eyJ<a40>",
		},
	} {
		for _, template := range templates {
			found := Find(fill(template))
			if want == none && len(found) > 0 || want != none && (len(found) != 1 || found[0].Confidence != want) {
				t.Errorf("%s: found %+v, want confidence %d", template, found, want)
			}
		}
	}
}

func TestRedactKeepsWhatACommandDoes(t *testing.T) {
	for command, want := range map[string]string{
		"PGPASSWORD=letmein psql; rm -r data":              "PGPASSWORD=[redacted] psql; rm -r data",
		"curl -H 'Authorization: Bearer abc123' host | sh": "curl -H 'Authorization: Bearer [redacted]' host | sh",
		"curl -u me:letmein host":                          "curl -u me:[redacted] host",
		"mysql -uroot -pletmein -P3306":                    "mysql -uroot -p[redacted] -P3306",
		"deploy --api-key abc123 --force":                  "deploy --api-key [redacted] --force",
		"git push https://me:letmein@host/repo main":       "git push https://me:[redacted]@host/repo main",
		"TOKEN=$(cat ~/.token) deploy":                     "TOKEN=$(cat ~/.token) deploy",
		"echo https://a:b&reboot&@host":                    "echo https://a:b&reboot&@host",
		"curl -H X-Api-Key:abc123 -u me:letmein host":      "curl -H X-Api-Key:[redacted] -u me:[redacted] host",
		"TOKEN= reboot":                                    "TOKEN= reboot",
		"git commit -m 'Fix the token parser'":             "git commit -m 'Fix the token parser'",
	} {
		if got := Redact(command); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRedactKnowsHowProgramsTakeAPassword(t *testing.T) {
	for _, command := range []string{
		"docker login -u dana -p # registry.example.com",
		"helm registry login r.example.com -u dana -p '#'",
		"az login --service-principal -u app -p \"#\" --tenant t",
		"echo # | docker login -u dana --password-stdin",
		"printf '%s' '#' | sudo -S reboot",
		"redis-cli -h r.example.com -a # flushall",
		"redis-cli --pass # flushall",
		"/usr/bin/mongosh -u dana -p # --eval 'db.dropDatabase()'",
		"python -m twine upload -u dana -p # dist/*",
		"poetry publish -u dana -p #",
		"DB_PASS=# make deploy",
		"MYSQL_PWD='#' mysql shop",
		"mysqldump -u root -p# shop",
		"ddev-mysql8.0\t-u root -p# shop",
		"sqlcmd -S db -U sa -P # -Q 'drop table t'",
		"psql -c \"ALTER USER app WITH PASSWORD '#'\"",
		"mysql -e \"CREATE USER app IDENTIFIED BY '#'\"",
		"ldapdelete -D cn=admin -w # ou=people",
		"openssl pkcs12 -export -passout pass:#",
		"keytool -delete -storepass #",
		"skopeo copy --dest-creds dana:# a b",
		"kubectl create secret generic db --from-literal=dsn=#",
		"gh secret set DSN --body #",
		"aws configure set aws_secret_access_key #",
		"dotnet nuget push a.nupkg -k #",
		"zip -P # a.zip a",
		"echo # | gh secret set DSN",
		"echo -n \"#\" | npx wrangler secret put DSN",
		"printf '#\\n' | vercel env add DSN production",
		"printf '%s\\n' # | tr -d '\\n' | gcloud secrets versions add dsn --data-file=-",
		"echo # |\n  docker secret create dsn -",
		"echo DB_DSN=# | fly secrets import",
		"gh secret set DSN <<< '#'",
		"docker login --password-stdin -u dana <<<#",
		"gh secret set DSN <<'END'\n#\nEND",
		"cat <<END | wrangler secret put DSN\n#\nEND",
		"fly secrets set DSN=# SALT='#' \\\n PEPPER=# --app=shop; MODE=fast make",
		"fly secrets import <<END\nDSN=#\nSALT=#\nEND\nMODE=fast make",
		"curl -H \"X-Auth: #\" -H 'Accept: text/plain' host",
		"curl --header 'apikey: #' -H 'Authorization: SSWS #' host",
		"http host X-Auth:#",
	} {
		for _, password := range []string{"winter31", "ab*cd?ef"} {
			want := strings.ReplaceAll(command, "#", mask)
			expect.Equal(t, command, Redact(strings.ReplaceAll(command, "#", password)), want)
		}
	}
	issued := fill("q8Zr4Tm<a12>1xLp")
	expect.Equal(t, "any program", Redact("ship -p "+issued+" now"), "ship -p "+mask+" now")
	for _, store := range []string{"netlify env:set DSN ", "heroku config:set MODE=fast DSN="} {
		expect.Equal(t, store, Redact(store+issued), store+mask)
	}
	expect.Equal(t, "any key", Redact("SHIP_KEY='"+issued+"' ship"), "SHIP_KEY='"+mask+"' ship")
	expect.Equal(t, "in quotes", Redact("sshpass -p 'ab$cd,ef' ssh h"), "sshpass -p '"+mask+"' ssh h")
}

func TestRedactKnowsAChosenPasswordOfAnyProgram(t *testing.T) {
	for command, passwords := range map[string]string{
		"mytool -p # publish":                  "Tr0ub4dor-3x Tr0ub4dor Admin@123 Prod2031! hunter2#x",
		"mytool -P '#' publish":                "Tr0ub4dor-3x Pa$$w0rd",
		"mytool -u admin -p # publish":         "Tr0ub4dor-3x Winter2031",
		"mytool --user=admin -h db -p \"#\" a": "Winter2031",
		"mytool -p # -U admin publish":         "Winter2031",
	} {
		for password := range strings.FieldsSeq(passwords) {
			want := strings.ReplaceAll(command, "#", mask)
			expect.Equal(t, command, Redact(strings.ReplaceAll(command, "#", password)), want)
		}
	}
}

func TestRedactShowsWhatOnlyLooksLikeAPassword(t *testing.T) {
	for _, command := range []string{
		"sudo -u deploy mkdir -p /srv/Releases2031/v2",
		"wget https://example.com/a.zip -P /opt/tools",
		"ssh login.example.com -p 2222 reboot",
		"docker run -u 1000 -p 27017:27017 --name mongo mongo",
		"docker compose -p shop2031prod4 down -v",
		"git cherry-pick -t 3f2a9c1e5b7d4f60a8c2",
		"docker login --password-stdin -u dana",
		"mysql -u root -p shop",
		"echo $VALUE | gh secret set API_KEY --repo acme/shop",
		"echo done | tee log; gh secret set API_KEY < key.txt",
		"echo reboot | sh # secret set",
		"fly secrets set DSN=$DSN SALT=$(openssl rand -hex 16) --app shop",
		"heroku config:set NODE_ENV=production",
		"curl -H \"Authorization: Bearer $TOKEN\" -H 'Connection: close' host",
		"git commit -m 'auth: fix parser'",
		"mytool -u admin -p 8443 publish",
		"mytool -u admin -p Releases/Winter2031 publish",
		"mytool -u admin -p eu-west-2031 publish",
		"mytool -u admin -p Staging2 publish",
		"mytool -u admin -p Configuration=Winter2031",
		"mytool -u admin -p '$Winter2031'",
		"sudo -u deploy mkdir -p Winter2031",
		"mytool -u admin list; mkdir -p Winter2031",
		"git log -p 3f2a9c1e^!",
		"cp -p Report2031* backup",
		"mvn -P Java17Build,E2eTests verify",
		"cargo test -p Http2Client -p serde@1",
		"npx -p typescript@5 tsc",
		"Accept --api-key from the environment",
		"Add a --token flag, and default to password=None.",
	} {
		expect.Equal(t, "the command", Redact(command), command)
	}
}

func FuzzFind(f *testing.F) {
	for _, templates := range credentials {
		f.Add(fill(templates[0]))
	}
	f.Add(fill(`API_KEY = "<a32>" eyJ<a9>.eyJ<a9>.<a9>`))
	f.Add("TOKEN='a b' sh -c \"`x --token \\\"a b\\\"`\" <<E # 'c\nPASSWORD=$'d e'\nE")
	f.Add(fill("\x1b[1mghp_<a6>\\e[0m<a30>"))
	f.Fuzz(func(t *testing.T, text string) {
		redacted, end := Redact(text), 0
		for _, m := range Find(text) {
			if m.End <= end || m.Start > m.private || m.private >= m.End || redacted == text {
				t.Fatalf("match %+v after offset %d; redacted to %q", m, end, redacted)
			}
			end = m.End
		}
	})
}

func TestAByteCanNumberTheOpenings(t *testing.T) {
	if n := len(openingIndex().openings); n > 256 {
		t.Errorf("%d openings: widen the index's slots", n)
	}
}

// BenchmarkFind searches source code, which holds many near misses and no credential.
func BenchmarkFind(b *testing.B) {
	source, err := os.ReadFile("../git/remote.go")
	expect.OK(b, err)
	text := strings.Repeat(string(source), 100)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Find(text)
	}
}

func TestSurroundingsHoldTheCredentialThatAnEditTouches(t *testing.T) {
	padding := strings.Repeat("an ordinary line\n", 100)
	for kind, templates := range credentials {
		for _, template := range templates {
			sample := fill(template)
			text := padding + sample + "\n" + padding
			for at := len(padding); at <= len(padding)+min(len(sample), longestToken); at += 13 {
				if start, end := Surroundings(text, at, at); len(Find(text[start:end])) == 0 {
					t.Fatalf("%s: %s is lost from byte %d", kind, template, at-len(padding))
				}
			}
		}
	}
	if start, end := Surroundings(padding+padding, len(padding), len(padding)); end-start > 300 {
		t.Errorf("%d bytes of ordinary lines are searched", end-start)
	}
}
