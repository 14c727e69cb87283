package secret

import "testing"

// Each row has what must be seen, and a twin whose § is a password.
func TestRedactShowsWhatIsBeingApproved(t *testing.T) {
	for _, row := range [][2]string{
		{`dropdb --no-password shop`, `dropdb --no-owner --password § shop`},
		{`mysql --skip-password 'shop'`, `mysql --skip-ssl -p§ shop`},
		{`adduser --disabled-password deploy`, `deploy --notary-password §`},
		{`ansible-playbook --ask-vault-password site.yml`, `deploy --no-password=§`},

		{`gcloud secrets versions destroy 3 --secret=shop-db`, `gcloud secrets list; deploy --secret=§`},
		{`gcloud beta secrets versions add --secret "shop-db"`, `gcloud auth login --client-secret §`},
		{`docker build --secret id=npmrc,src=.npmrc .`, `docker run app --secret §`},
		{`helm install db --set auth.existingSecret=shop-db`, `helm install db --set auth.clientSecret=§`},
		{`SECRET=shop-db; kubectl delete secret $SECRET`, `SECRET=§; kubectl delete secret $NAME`},
		{`SECRET="shop-db"; gh secret delete "${SECRET}"`, `SECRET=§; gh secret set DSN --body $SECRET`},
		{`SECRET=shop-db; gcloud secrets versions destroy 3 --secret=$SECRET`, `SECRET=§; deploy --secret=$SECRET`},

		{`token = shutil.rmtree("/srv/data")`, `token = "§"`},
		{`token=b64decode(data)`, `token=§ deploy (now)`},
		{"secret = loadV2(\n  name,\n)", "secret = §\n(a)"},
		{`token = 1+os.system(line)`, `TOKEN=§$(reboot)`},
		{`token = os.remove ("a")`, `password = § (old)`},
		{`get("?token="+os.remove("a"))`, `get(token="§")`},
		{`print("token:",token.upper())`, `print({token:"§"})`},
		{`{"token":read(file)}`, `{"token":"§"}`},
		{`token = parts[1]`, `token = §`},
		{`password = getpass()`, `password = §`},
		{`token = os.environ["TOKEN"]`, `[client] password = § [mysqld]`},
		{`const token = process.env.GH_TOKEN;`, `const token = '§';`},
		{`connect(password=settings.DB_PASSWORD)`, `connect(password=§)`},
		{`const password = await prompt()`, `PASSWORD=§ prompt`},
	} {
		expectHidden(t, row[0], "")
		expectHidden(t, row[1], "winter", "shop-db", "my.secret", "Winter2031")
	}
}

func TestAValueThatCouldBeEitherIsHidden(t *testing.T) {
	expectHidden(t, `PASSWORD='§' deploy`, "getpass()", "process.env.A", "await")
	expectHidden(t, `docker run -e "PASSWORD=§" app`, "horse(staple)")
	expectHidden(t, "PASSWORD=§(9x)", "Zq7horse", "k8#x!q")
	expectHidden(t, "PASSWORD=§[1]", "winter")
	expectHidden(t, "PASSWORD=§", "user.2031")
	expectHidden(t, `connect(host="db", password="§")`, "+winter", ".winter")
	expectHidden(t, `gcloud secrets versions add --secret=§`, fill("<h32>"))
	expectHidden(t, `SECRET=§; kubectl get secret $SECRET; mysql -p$SECRET`, "shop-db")
}
