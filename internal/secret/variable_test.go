package secret

import (
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
)

// expectHidden puts each password in place of the § of a command.
func expectHidden(t *testing.T, command string, passwords ...string) {
	t.Helper()
	want := strings.ReplaceAll(command, "§", mask)
	for _, password := range passwords {
		expect.Equal(t, command, Redact(strings.ReplaceAll(command, "§", password)), want)
	}
	expect.Equal(t, "a second time", Redact(want), want)
}

func TestRedactFollowsAPasswordThroughAVariable(t *testing.T) {
	for _, command := range []string{
		`P=§; mysql -p"$P" -e 'drop table t'`,
		`PW=§ ./deploy.sh`,
		`export X=§; curl -u me:$X -d a host`,
		"local x=§\ncurl -H \"Authorization: Bearer ${x}\" host",
		`A=§; B=$A; C="$B"; redis-cli -a $C flushall`,
		`P=§; P=${P:-§}; sshpass -p "$P" ssh host`,
		`mysql -p"${P:-§}" shop`,
		`if test -f a; then P=§; else P=§; fi; docker login -p $P`,
		`login() { echo "$P" | docker login --password-stdin; }; P=§; login`,
		`U=me; P=§; H=db.acme.io; psql postgres://$U:$P@$H/shop`,
		`LOGIN=me:§; curl -u "$LOGIN" host`,
		`FLAGS="-u root -p§ shop"; mysql $FLAGS`,
		`V=§; PGPASSWORD=$V dropdb shop`,
		`V=§; gh secret set DSN <<< "$V"`,
		`read -r P <<< §; mysql -p$P`,
		`P=$(echo §); mysql -p$P`,
		`curl -u $USER:§ host`,
		`ssh host 'P=§; mysql -p"$P" shop; reboot'`,
		`{"command":"cd a\nP=\"§\"; mysql -p\"$P\" shop"}`,
	} {
		expectHidden(t, command, "hunter2hunter", "ab*cd?ef")
	}
	for _, command := range []string{
		`X='§'; curl -u me:$X host; rm -r 'data'`,
		`export X="§" && git push "https://me:$X@git.acme.io/a" main`,
	} {
		expectHidden(t, command, "a b c d", "salt & pepper; (or | not)", "été à Noël")
	}
	expectHidden(t, `X='§'; mysql -p"$X"`, `Pa$$w0rd`, `$ecret{1}`)
	expectHidden(t, `X=§; mysql -p"$X"`, `my\ big\&horse`)
	expectHidden(t, `X=§; mytool -p $X publish`, "Tr0ub4dor-3x")
}

func TestRedactShowsTheOtherVariables(t *testing.T) {
	for _, command := range []string{
		`DIR=build/out; mkdir -p $DIR; rm -rf "$DIR"`,
		`PORT=8443; DB=shop; mysql -P$PORT -p $DB`,
		`NAME=deploy; curl -u $NAME:$TOKEN host`,
		`P=$(cat ~/.password); mysql -p"$P"`,
		`P=$DB_PASSWORD; mysql -p"$P"`,
		`P=; mysql -p"$P" shop; PATH=$PATH:/opt/bin`,
		`A=$B; B=$A; mysql -p$A`,
		`echo 'P='; rm -r data; echo 'x'; mysql -p$P`,
		`H=db.acme.io; PORT=5432; psql postgres://$H:$PORT/shop`,
	} {
		expect.Equal(t, "the command", Redact(command), command)
	}
}

func TestRedactHidesAllOfThePasswordInAQuotedURL(t *testing.T) {
	for _, command := range []string{
		`git push "https://me:§@git.acme.io/a" main; mail me@acme.io`,
		`DB='jdbc:mysql://me:§@db/shop' migrate`,
		`docker run -e "DB=postgres://me:§@db/shop" app`,
		`git push https://me:'§'@git.acme.io/a main`,
		`ssh host "psql 'postgres://me:§@db' -c 'drop table t'"`,
		`{"url":"redis://:§@cache:6379","to":"me@acme.io"}`,
	} {
		expectHidden(t, command, "correct horse battery", "salt & pepper; (or | not)", "me@home 2")
	}
	for _, command := range []string{
		`ssh host 'curl http://a:80 ; rm -r data; mail me@host'`,
		`echo 'http://a:80'; rm -r data; mail 'me@host'`,
		`eval 'http://a:80 ; rm -r data; me@host'`,
		`curl "http://localhost:3000/users/me@acme.io"`,
		`git push "https://me:$(cat token)@git.acme.io/a"`,
	} {
		expect.Equal(t, "the command", Redact(command), command)
	}
}

func FuzzRedact(f *testing.F) {
	f.Add(`A='b c'; B=${A:-d}$A; curl -u "me:$B" "a://b:c d@e"`)
	f.Fuzz(func(t *testing.T, text string) {
		if got := Redact(text); got != text && !strings.Contains(got, mask) {
			t.Errorf("%q became %q, with no mark", text, got)
		}
	})
}
