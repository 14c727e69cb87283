package dependency

import (
	"strings"
	"testing"
)

var manifests = []struct{ file, text, want string }{
	{"go.mod", "require (\n\ta.io/x v1.0.0\n\tb.io/y v1.0.0 // indirect\n\tc.io/z v0.0.0\n)\nreplace c.io/z => ./z", "a.io/x"},
	{"go.mod", "require a.io/x v1.0.0 // for its parser\n", "a.io/x"},
	{"package.json", `{"name": "a", "dependencies": {"b": "1", "c": "file:c"}, "devDependencies": {"d": "2"}}`, "b d"},
	{"composer.json", `{"require": {"php": "^8", "ext-json": "*", "a/b": "1"}}`, "a/b"},
	{"requirements/dev.txt", "# note\n-r base.txt\na[x]>=1\r\nb\n", "a b"},
	{"pyproject.toml", "[project]\nname = \"x\"\ndependencies = [\"a>=1\"]\n[dependency-groups]\ndev = [\n  'b[x]',\n]", "a b"},
	{"pyproject.toml", "[tool.poetry.dependencies]\npython = \"^3\"\na = \"1\"\n[tool.other]\nb = \"1\"", "a"},
	{"Cargo.toml", "[dependencies]\na = \"1\"\nb = { path = \"b\" }\n[dev-dependencies.c]\nversion = \"1\"", "a c"},
	{"setup.py", "setup(name='x', install_requires=['a>=1', \"b[x]\"])", "a b"},
	{"setup.cfg", "[options]\ninstall_requires =\n    a>=1\n    b\nzip_safe = no", "a b"},
	{"x.gemspec", "s.add_dependency 'a', '~> 1'\ns.name = 'x'", "a"},
	{"pom.xml", "<artifactId>x</artifactId><dependency>\n<groupId>g</groupId>\n<artifactId>a</artifactId>", "a"},
	{"build.gradle.kts", "implementation(\"g:a:1\")\nimplementation(project(\":b\"))", "g:a"},
	{"x.csproj", `<PackageReference Include="A.B" Version="1" />`, "A.B"},
	{"Package.swift", `.package(url: "https://example.com/a/b.git", from: "1.0.0")`,
		"example.com/a/b"},
}

func TestManifests(t *testing.T) {
	for _, m := range manifests {
		if got := strings.Join(readerOf(m.file)(m.text), " "); got != m.want {
			t.Errorf("%s: got %q, want %q", m.file, got, m.want)
		}
	}
}

func FuzzManifests(f *testing.F) {
	for _, m := range manifests {
		f.Add(m.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name := range readLock(text) {
			if !strings.Contains(text, name) {
				t.Errorf("%q is not from %q", name, text)
			}
		}
		for _, r := range readers {
			for _, name := range r.read(text) {
				if len(name) > 3*len(text) { // JSON mends each bad byte with three
					t.Errorf("%q is not from %q", name, text)
				}
			}
		}
	})
}
