package secret

import (
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
)

func TestRedactHidesAllOfAPassphrase(t *testing.T) {
	hides := func(command string, phrases ...string) {
		t.Helper()
		for _, phrase := range phrases {
			want := strings.ReplaceAll(command, "#", mask)
			expect.Equal(t, command, Redact(strings.ReplaceAll(command, "#", phrase)), want)
		}
	}
	for _, command := range []string{
		`PGPASSWORD='#' psql; rm -r 'data'`,
		`echo "it's on"; export DB_PASS="#" && deploy "now"`,
		`grep 'password=' f; PASSWORD='#' deploy`,
		`deploy --password "#" --token='#' --force`,
		`gpg --passphrase $'#' -d a`,
		`redis-cli -c -a '#' flushall`,
		`deploy '--password=#' now`,
		"deploy --password \\\n  '#' now",
		`ssh-keygen -t ed25519 -N '#' -f key`,
		`openssl enc -pass '#' -in a`,
		`echo 'DB_PASSWORD=#' >> .env`,
		`mysql -uroot -p'#' shop`,
		`sshpass -p '#' ssh host reboot`,
		`docker run -e "DB_PASSWORD=#" -e 'API_TOKEN=#' app`,
		`export "PASSWORD=#"; deploy`,
		`curl -u 'me:#' host; curl -u me:"#" host`,
		`curl -d '{"password": "#", "action": "delete"}' host`,
		`curl -d "{\"password\": \"#\", \"action\": \"delete\"}" host`,
		`ssh host "cd $DIR && PASSWORD='#' deploy 'all'"`,
		`sh -c 'PASSWORD="#" deploy'`,
		`psql -c "ALTER USER app WITH PASSWORD '#'; DROP TABLE t"`,
		`python -c "connect(password='#').drop('t')"`,
		`echo "$(login --password '#')"`,
		`echo '#' | docker login --password-stdin`,
		`gh secret set DSN <<< "#"`,
		`kubectl create secret generic db --from-literal=dsn='#'`,
		`fly secrets set DSN='#' --app shop`,
		"cat > .env <<END\nPASSWORD=\"#\"\nEND",
		`{"password":"#","sql":"drop table t"}`,
		`{"command":"PASSWORD=\"#\" deploy"}`,
		`connect(password="#", host="db")`,
	} {
		hides(command, "correct horse battery", "a b c d", "salt & pepper; (or | not)", "été à Noël", "p&ss<w0rd")
	}
	for _, command := range []string{
		`echo # | docker login --password-stdin`,
		`curl -H 'X-Auth: #' host`,
		"gh secret set DSN <<END\n#\nEND",
		`migrate "Server=db;Password=#;Database=shop"`,
	} {
		hides(command, "correct horse battery", "a b c d")
	}
	hides(`PASSWORD=# deploy`, `my\ big\ horse`)
	hides(`PASSWORD='#' deploy`, `it'\''s my horse`, `it'"'"'s my $(horse)`, ` a b c`)
	hides(`PASSWORD="#" deploy`, `my \"big\" \$(horse)`)
	hides(`mytool -p '#' publish`, `Admin@123 horse`)
}

func TestAPassphraseHidesNoCommand(t *testing.T) {
	for _, command := range []string{
		`echo 'TOKEN='; rm -r data; echo 'x'`,
		`env 'TOKEN='# rm -r data ''`,
		"echo 'a\nTOKEN='#; rm -r data; echo ''",
		`ssh host 'TOKEN=# deploy --force'`,
		`sh -c "PGPASSWORD=# dropdb shop"`,
		`ssh host "echo 'TOKEN='#; rm -r 'data'"`,
		`ssh host TOKEN='# reboot'`,
		`echo 'TOKEN=# reboot' | sh`,
		`TOKEN='' deploy 'a b'; TOKEN="" deploy "a b"`,
		`send {"token": "<your token>", "password": "{{ password }}"}`,
		`eval TOKEN='#; reboot'`,
		`sh -c TOKEN='# reboot'`,
		`echo "TOKEN='#"; rm -r data; echo "'"`,
		`TOKEN="#$(reboot) now" deploy`,
		"TOKEN=\"#`reboot`\" deploy",
		`ssh host 'TOKEN="#$(reboot)" deploy'`,
		`echo "$(echo 'a' TOKEN='#'; reboot)"`,
		`echo "'$(echo 'TOKEN='#; reboot '')"`,
		`echo "$(date)TOKEN='#"; reboot ''`,
		`printf '#\nreboot' | sudo -S sh`,
		`TOKEN="$OTHER" deploy`,
		`ruby -e 'TOKEN=#; File.delete("a")'`,
		`python -c 'get("?token="+t); os.remove("a")'`,
	} {
		want := strings.ReplaceAll(command, "#", mask)
		expect.Equal(t, command, Redact(strings.ReplaceAll(command, "#", "letmein")), want)
	}
}
