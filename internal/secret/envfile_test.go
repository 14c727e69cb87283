package secret

import (
	"strings"
	"testing"
)

func TestAnEnvFileGivesItsCredentialsAwayByName(t *testing.T) {
	const nothing Confidence = -1
	for line, want := range map[string]Confidence{
		"DB_PASSWORD=Winter2031!":               Likely,
		"export SMTP_PASS='tr0ub4dor & 3' # ok": Likely,
		`JWT_SECRET = "k#9vLq$2"`:               Likely,
		"PGPASSWORD=hunter2hunter2\r":           Likely,
		"STRIPE_KEY=<a24>":                      Likely,
		"APP_KEY=base64:<a43>=":                 Likely,
		"API_KEY=<a32>":                         Likely,
		"GITHUB_TOKEN=ghp_<a36>":                Certain,
		"DB_PASSWORD=sunshine":                  Possible,
		"DB_PASSWORD=password123":               Possible,

		"DB_PASSWORD=purple-otter-saddle-cloud":  Likely,
		"SMTP_PASS=correct_horse_battery_staple": Likely,
		"DB_PASSWORD=purple-otter":               Possible,
		"TLS_SECRET=wildcard-acme-ingress":       Possible,

		"DB_PASSWORD=your-password-here":             nothing,
		"DB_PASSWORD=change-me-in-production":        nothing,
		"DB_PASSWORD=ask-the-team-lead-for-it":       nothing,
		"DB_PASSWORD=some-long-random-string":        nothing,
		"DB_PASSWORD=generate-with-openssl-rand":     nothing,
		"DB_PASSWORD=super-secret-database-password": nothing,
		"DB_PASSWORD=SHOP_CLUSTER_LOGIN_PHRASE":      nothing,

		"NEXTAUTH_SECRET=<a32>":              Likely,
		"ELASTICSEARCH_PASSWORD=Winter2031!": Likely,
		"PAGERDUTY_TOKEN=<a20>":              Likely,
		"NEXT_PAGE_TOKEN=<a32>":              nothing,

		"DB_PASSWORD=":                    nothing,
		"DB_PASSWORD=null":                nothing,
		"DB_PASSWORD=postgres":            nothing,
		"DB_PASSWORD=password":            nothing,
		"DB_PASSWORD=!ChangeMe!":          nothing,
		"DB_PASSWORD=${OTHER_2031}":       nothing,
		"DB_PASSWORD=op://work/db/field1": nothing,
		"DB_PASSWORD=encrypted:<a200>":    nothing,
		"DB_PASSWORD= # see wiki page 12": nothing,
		"API_KEY=your-key-here":           nothing,
		"API_KEY=<paste it here>":         nothing,
		"TLS_PRIVATE_KEY=./certs/1.pem":   nothing,
		"CACHE_KEY=release2031":           nothing,
		"VITE_MAPS_KEY=<a24>":             nothing,
		"TOKEN_LIFETIME=3600seconds":      nothing,
		"# DB_PASSWORD is set by 1 tool":  nothing,
	} {
		text := fill("PORT=3000\n" + line + "\n")
		found, got := FindInFile("api/.env", text), nothing
		if len(found) > 0 {
			got = found[0].Confidence
		}
		if got != want || len(found) > 1 {
			t.Errorf("%s: found %+v, want %d", line, found, want)
		}
	}
}

func TestWhichFilesAreEnvFiles(t *testing.T) {
	for want, files := range map[bool]string{
		true:  ".env a/.env.local .env.production .env.development.local prod.env .dev.vars",
		false: ".env.example .env.test .env.development .env.dist .env.ci example.env .envrc env.go .env/x.py",
	} {
		for file := range strings.FieldsSeq(files) {
			if got := len(FindInFile(file, "DB_PASSWORD=Winter2031!")) > 0; got != want {
				t.Errorf("%s: got %t", file, got)
			}
		}
	}
}

func FuzzFindInFile(f *testing.F) {
	f.Add("A=1\nexport DB_PASS = 'Winter2031' # note\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range FindInFile(".env", text) {
			if strings.HasPrefix(m.Kind, "value of ") && text[m.Start:m.End] != m.Value {
				t.Errorf("%+v is at %q", m, text[m.Start:m.End])
			}
		}
	})
}
