package secret

import (
	"strings"
	"testing"
)

func TestAContinuedLineIsRedactedAsOne(t *testing.T) {
	breaks := []string{" \\\n  ", " \\\n", "\\\n\t", "  \\\r\n  ", " \\\n \\\n ", ` \\\n  `, ` \\\r\n\t`}
	for _, command := range []string{
		`curl -X DELETE -u admin:§ host`,
		`mysql -h db -u root -p§ shop`,
		`docker login registry -u dana -p §`,
		`redis-cli -h cache -a § flushall`,
		`gh secret set DSN --body §`,
		`echo § | docker login --password-stdin`,
		`fly secrets set DSN=§ --app shop`,
		`deploy --password § now`,
		`mytool -u admin -p § publish`,
		`P=§; sshpass -p $P ssh host`,
		`mysql -u root -P 3306 shop; mkdir -pv out`,
	} {
		for _, lineBreak := range breaks {
			continued := strings.ReplaceAll(command, " ", lineBreak)
			if strings.Contains(lineBreak, `\n`) {
				continued = `{"command":"cd a\n` + continued + `"}`
			}
			expectHidden(t, continued, "Winter2031")
		}
	}
	expectHidden(t, "mysql -p§\\\n§ shop", "winter")
	expectHidden(t, "curl -d 'issue #1' \\\n -u me:§ host", "winter")
}

func TestALineThatDoesNotGoOnHidesNoCommand(t *testing.T) {
	for _, command := range []string{
		"echo --token \\\\\nreboot",
		"true # --token \\\nreboot",
		"mysql shop\nmkdir -pvvvv out",
		"echo § \\\r\nrm -r data | sudo -S true",
	} {
		expectHidden(t, command, "winter")
	}
}

func TestRedactFindsCurlsUserAmongOtherFlags(t *testing.T) {
	for _, command := range []string{
		`curl -su me:§ host`,
		`curl -sSu me:§ host`,
		`curl -kume:§ host`,
		`curl -fsSLu 'me+ci@acme.io:§' host`,
		`curl --proxy-user me:§ host`,
		`curl 'host?a=1&b=2' -H "Accept: a; q=1" -u me:§`,
		`curl -ou:latest host`,
		`echo "with curl now"; docker run -e "A=b" -u 1000:1000 app`,
		`curl -s 'host'; docker run -u 1000:1000 'app'`,
	} {
		expectHidden(t, command, "winter")
	}
}
