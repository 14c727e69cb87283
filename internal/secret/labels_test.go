package secret

import (
	"strings"
	"testing"
)

// Each row has a password at §, and a twin that must stay readable.
func TestRedactKnowsWhereElseAPasswordStands(t *testing.T) {
	for _, row := range [][2]string{
		{`aws ssm put-parameter --name /dsn --value '§' --type SecureString`, `aws ssm put-parameter --name /mode --value fast --type String`},
		{`aws ssm put-parameter --name /db/password --value §`, `aws ssm get-parameter --name /db/password --query Value`},
		{`az keyvault secret set --name db --value §`, `az keyvault secret set --name shop --file value.txt`},
		{`netlify env:set DB_PASSWORD §`, `netlify env:set NODE_ENV production`},
		{`pulumi config set --secret dbPassword §`, `pulumi config set region europe`},
		{`dotnet user-secrets set "Db:Login" "§"`, `dotnet user-secrets remove Db:Password --project shop`},

		{"- name: DB_PASSWORD\n  value: \"§\"", "- name: DB_PASSWORD\n  valueFrom: vault\n- name: MODE\n  value: fast"},
		{`[{"name": "API_TOKEN", "value": "§"}]`, `[{"name": "TOKEN_TTL", "value": "3600"}]`},
		{`ParameterKey=DBPassword,ParameterValue=§ now`, `ParameterKey=DBName,ParameterValue=shop`},

		{`SSHPASS=§ sshpass -e ssh host`, `BYPASS=everything GIT_ASKPASS=/bin/false deploy`},
		{`export DBPASS='§'`, `COMPASS=north deploy`},
		{`docker run -e NEO4J_AUTH=neo4j/§ neo4j`, `docker run -e NEO4J_AUTH=none neo4j`},
		{`redis-server --requirepass §`, `redis-cli config get requirepass timeout`},
		{`redis-cli CONFIG SET requirepass §`, `redis-cli CONFIG SET maxmemory 100mb`},
		{`db.createUser({user:"app",pwd:"§"})`, `echo "pwd: $PWD"; echo "token: "; rm -r 'data'`},
		{`{"password_confirmation":"§"}`, `{"password_policy":"strict"}`},
		{"db:\n  POSTGRES_PASSWORD: §\n  image: db", "type User = {\n  password: string\n}"},
		{`CREDS=me:§ deploy`, `CREDS=keys/shop.json deploy`},

		{`ALTER USER app IDENTIFIED WITH sha2 BY '§'`, `ALTER USER app IDENTIFIED WITH auth_socket`},
		{`SET PASSWORD FOR 'app'@'%' = '§'`, `echo users are identified by email`},
		{`u.set_password('§'); u.save()`, `u.set_password(chosen); getpass("Password: ")`},
		{`requests.delete(url, auth=("admin", "§"))`, `requests.delete(url, auth=(user, given))`},
		{`db.auth("admin","§")`, `db.auth(user, given)`},
		{`goose mysql 'root:§@tcp(db:3306)/shop' reset`, `goose mysql "root:$PW@tcp(db:3306)/shop" reset`},
		{`migrate mysql://root:§@tcp(db)/shop`, `migrate mysql://root@tcp(db)/shop`},
		{`A=$(echo -n 'me:§' | base64)`, `echo -n 'some text' | base64`},
		{`curl -H 'Cookie: ui=dark; sid=§' host`, `echo cookie: a=b; DIR=/srv/data; rm -r $DIR`},
		{`curl -b "sid=§; id=§" -b id=§ host`, `curl -b cookies.txt host?mode=everything`},
		{`echo 'db:5432:*:app:§' >> ~/.pgpass`, `chmod 600 ~/.pgpass`},
		{"cat > ~/.netrc <<END\nlogin me\n  password §\nEND", `git commit -m 'Fix login with password reset'`},
		{`http -a me:§ DELETE host`, `curl http://host; rsync -a host:/srv/data .`},
		{`lftp -u me,§ host; smbclient //nas -U 'me%§'`, `lftp -u me host`},
		{`htpasswd -bc users admin §`, `htpasswd -D users admin`},
		{`htpasswd -nb admin § | tee users`, `htpasswd -b users admin $PW`},
		{`htpasswd -nbBC 10 "" '§' > users`, `htpasswd -c users admin`},
		{`rabbitmqctl add_user app §`, `rabbitmqctl delete_user shop`},
		{`mc alias set prod https://host admin §`, `mc alias set prod https://host; rm -r data`},
		{`nmcli dev wifi connect Home password §`, `nmcli dev wifi connect Home`},
		{`sqlplus scott/§@db @drop.sql`, `sqlplus scott @scripts/drop.sql`},
		{`security unlock-keychain -p § build`, `security unlock-keychain build`},
	} {
		expectHidden(t, row[0], "wintersun", "Zq7horse9x")
		expectHidden(t, row[1], "")
	}
}

func TestAValueThatIsHiddenOnceIsHiddenEverywhere(t *testing.T) {
	expectHidden(t, `PGPASSWORD=§ psql; ./seed.sh admin §`, "Zq7horse9x", "Admin@123", fill("<h32>"))
	expectHidden(t, `printf "§\n§" | sudo passwd deploy`, "Zq7horse9x")
	for command, want := range map[string]string{
		`PGPASSWORD=postgres dropdb postgres`:    `PGPASSWORD=[redacted] dropdb postgres`,
		`PGPASSWORD=shop2031 dropdb shop2031`:    `PGPASSWORD=[redacted] dropdb shop2031`,
		`TOKEN=/srv/Data1 rm -r /srv/Data1`:      `TOKEN=[redacted] rm -r /srv/Data1`,
		`TOKEN=Winter2031; rm -r Winter20311`:    `TOKEN=[redacted]; rm -r Winter20311`,
		`TOKEN='True1;reboot'; True1;reboot`:     `TOKEN='[redacted]'; True1;reboot`,
		`TOKEN=wipeAll2 node -e 'wipeAll2("/")'`: `TOKEN=[redacted] node -e 'wipeAll2("/")'`,
	} {
		if got := Redact(command); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// The hook redacts every call, and must not compile an expression for an ordinary one.
func TestAnOrdinaryCommandNeedsNoLabel(t *testing.T) {
	for _, command := range []string{
		"git commit -a -m 'Fix the parser' && git push https://host/shop main",
		"MODE=fast go test \\\n  -run Parser ./... | tail -n 5",
	} {
		for i := range labels {
			if labels[i].mayBeIn(strings.ToLower(command)) {
				t.Errorf("%q is searched for %s", command, labels[i].words)
			}
		}
	}
}
