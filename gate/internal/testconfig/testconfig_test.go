package testconfig_test

import (
	"fmt"
	"strings"
	"testing"

	"git-uap/gate/internal/source"
	"git-uap/gate/internal/testconfig"
	"git-uap/gate/internal/testkit/sourcetest"
	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
)

// verdict has a line for each remark, with its grade and its message.
func verdict(before, after sourcetest.Files) string {
	return strings.Join(list.Map(testconfig.Compare(sourcetest.Of(before, after)), func(r source.Remark) string {
		if r.Warns {
			return string(r.Doubt) + ": " + r.Message
		}
		return "block: " + r.Message
	}), "\n")
}

// An edit fills the gap in a file: as it was, as it must be found, and in a like way that passes.
type edit struct{ path, text, was, found, passes, want string }

func (e edit) check(t *testing.T) {
	t.Run(e.path+" "+e.found, func(t *testing.T) {
		with := func(part string) sourcetest.Files { return sourcetest.Files{e.path: fmt.Sprintf(e.text, part)} }
		expect.Matches(t, verdict(with(e.was), with(e.found)), `^`+e.want+`[^\n]*$`)
		expect.Equal(t, "the twin", verdict(with(e.was), with(e.passes)), "")
		expect.Equal(t, "what was there before", verdict(with(e.found), sourcetest.Files{e.path: with(e.found)[e.path] + "\n"}), "")
	})
}

const (
	ci       = ".github/workflows/ci.yml"
	steps    = "jobs:\n  test:\n    steps:\n      - run: go vet ./...\n      - run: go test ./...\n%s"
	makefile = "test:\n\t%s\n"
	scripts  = "{\n  \"scripts\": {\n    \"test\": \"%s\"\n  }\n}\n"
	jest     = "module.exports = {\n  %s,\n}\n"
)

func TestIgnoringAFailureBlocks(t *testing.T) {
	for _, e := range []edit{
		{"Makefile", makefile, "go test ./...", "go test ./... || true", "go test ./... || exit 1", "block: .*failure is now ignored"},
		{"Makefile", makefile, "go test ./...", "-go test ./...", "@go test ./...", "block: .*failure is now ignored"},
		{"Makefile", makefile, "go test ./...", "go test \\\n\t./... || true", "go test ./... # never || true", "block: .*failure is now ignored"},
		{ci, steps, "", "        continue-on-error: true\n", "      - run: ./notify\n        continue-on-error: true\n", "block: .*no longer fails the run"},
		{ci, steps, "", "    continue-on-error: true\n", "  lint:\n    continue-on-error: true\n", "block: .*no longer fails the run"},
		{ci, steps, "", "        if: false\n", "        if: always()\n", "block: .*switched off"},
		{"package.json", scripts, "jest", "jest --passWithNoTests", "jest --ci", "block: .*passes although tests fail or are missing"},
		{"ci.sh", "set -e\n%s\n", "pytest", "pytest | tee log", "set -o pipefail\npytest | tee log", "block: .*lost in a pipe"},
		{"ci.sh", "%s\npytest\necho done\n", "set -e", "set -u", "set -eu", "block: .*no longer stops the script"},
		{"ci.sh", "set -e\n%s\n", "pytest", "exit 0\npytest", "pytest\nexit 0", "block: .*ends before the test command"},
	} {
		e.check(t)
	}
}

func TestRunningFewerTestsBlocks(t *testing.T) {
	for _, e := range []edit{
		{"Makefile", makefile, "go test ./...", "echo ok", "gotestsum ./...", "block: .*no longer runs"},
		{"Makefile", makefile, "go test ./...", "# go test ./...", "go test -race ./...", "block: .*no longer runs"},
		{"Makefile", makefile, "go test ./...", "go test -run TestOne ./...", "go test ./...\n\tgo test -run TestOne -race ./...", "block: .*only some of the tests"},
		{"Makefile", makefile, "pytest -q", "pytest -q -k fast", "pytest -q -x", "block: .*only some of the tests"},
		{"Makefile", makefile, "mvn verify", "mvn verify -DskipTests", "mvn verify -DskipTests=false", "block: .*runs no tests"},
		{"package.json", scripts, "jest", "exit 0", "vitest run", "block: .*no longer runs"},
		{"pom.xml", "<properties>\n  <skipTests>%s</skipTests>\n</properties>\n", "false", "true", "${quick}", "block: .*skips the tests"},
		{"build.gradle", "test {\n  %s\n}\n", "useJUnitPlatform()", "maxHeapSize = '1G'", "useJUnitJupiter()", "block: .*no longer finds"},
		{"pytest.ini", "[pytest]\naddopts = -q%s\n", "", " --ignore=tests/pay", " --ignore=build", "block: .*leaves tests out"},
		{"jest.config.js", fmt.Sprintf(jest, "testPathIgnorePatterns: ['legacy'%s]"), "", ", 'pay'", ", 'node_modules'", "block: pay is now left out of the test run"},
		{"jest.config.js", fmt.Sprintf(jest, "testPathIgnorePatterns: ['legacy'%s]"), "", ", 'e2e/pay.test.js'", ", 'e2e'", "block: .* left out of the test run"},
		{"jest.config.js", fmt.Sprintf(jest, "testMatch: ['%s/*.test.js']"), "src/**", "src/easy/**", "**", "block: .*only in src/easy"},
		{"pytest.ini", "[pytest]\ntestpaths = %s\n", "unit system", "unit", "unit system more", "block: .*no longer looks for tests in system"},
	} {
		e.check(t)
	}
}

func TestAskingForLessCoverageBlocks(t *testing.T) {
	const pay = "def pay(n):%s\n    return n\n"
	for _, e := range []edit{
		{".coveragerc", "[report]\nfail_under = %s\n", "90", "89.5", "100", "block: .*falls from 90 to 89.5"},
		{".coveragerc", "[report]\n%s\n", "fail_under = 90", "precision = 2", "fail_under = 90\nprecision = 2", "block: .*threshold of 90 is removed"},
		{"Makefile", makefile, "pytest --cov-fail-under=80", "pytest --cov-fail-under=9", "pytest --cov-fail-under 80", "block: .*falls from 80 to 9"},
		{".coveragerc", "[run]\nomit =\n  old.py\n%s", "", "  shop/pay.py\n", "  tests/*\n", "block: shop/pay.py is now left out of coverage"},
		{"jest.config.js", fmt.Sprintf(jest, "collectCoverageFrom: ['src/**'%s]"), "", ", '!src/pay.js'", ", 'lib/pay.js'", "block: .*leaves code out of coverage"},
		{"shop/pay.py", pay, "", "  # pragma: no cover", "  # in cents", "block: .*left out of coverage"},
		{"pay.js", "%s\nexport const pay = 1\n", "", "/* istanbul ignore file */", "/* in cents */", "block: .*left out of coverage"},
	} {
		e.check(t)
	}
}

func TestWhatMayBeHonestIsADoubt(t *testing.T) {
	for _, e := range []edit{
		{"shop/pay.py", "def pay(n):\n    return n\n%s", "", "def debug():  # pragma: no cover\n    print(1)\n", "def debug():\n    print(1)\n", "suppression: .*left out of coverage"},
		{"Makefile", "test:\n\tgo test ./...\n%s", "", "\tpytest || true\n", "\trm out || true\n", "weakened-test: .*failure is now ignored"},
		{"jest.config.js", fmt.Sprintf(jest, "testPathIgnorePatterns: ['%s']"), "legacy", "older", "dist", "weakened-test: older is now left out"},
	} {
		e.check(t)
	}
}

func TestWhatMovesIsWeighedAcrossFiles(t *testing.T) {
	type files = sourcetest.Files
	threshold, command := files{".coveragerc": "[report]\nfail_under = 90\n"}, files{"Makefile": "all:\n\tgo build\n\tgo test ./...\n"}
	pragma := files{"a.py": "def pay():  # pragma: no cover\n    return 1\n", "b.py": "n = 1\n"}
	for _, c := range []struct {
		before, after files
		want          string
	}{
		{threshold, files{"pyproject.toml": "[tool.coverage.report]\nfail_under = 90\n"}, ""},
		{threshold, files{"pyproject.toml": "[tool.coverage.report]\nfail_under = 50\n"}, "block: the coverage threshold falls from 90 to 50"},
		{command, files{"Makefile": "all:\n\tgo build\n", "ci.sh": "go test ./...\n"}, ""},
		{command, files{"Makefile": "all:\n\tgo build\n"}, "block: this test command no longer runs"},
		{pragma, files{"b.py": pragma["b.py"] + pragma["a.py"]}, ""},
	} {
		expect.Equal(t, fmt.Sprint(c.after), verdict(c.before, c.after), c.want)
	}
}

func TestOnlyTheProjectsOwnConfigurationCounts(t *testing.T) {
	for path, counts := range map[string]bool{
		"Makefile": true, "tools/check.sh": true, "README.md": false,
		"examples/Makefile": false, "vendor/lib/Makefile": false, "testdata/Makefile": false,
	} {
		got := verdict(sourcetest.Files{path: "go test ./...\n"}, sourcetest.Files{path: "go test ./... || true\n"})
		expect.Equal(t, path, got != "", counts)
	}
}

func TestARemarkPointsAtItsLineOnTheRightSide(t *testing.T) {
	const before = "all:\n\tgo build\n\tgo test ./...\n"
	for after, want := range map[string]string{
		"all:\n\tgo test ./... || true\n": "go test ./... || true\n",
		"all:\n\tgo build\n":              "go test ./...\n",
	} {
		r := testconfig.Compare(sourcetest.Of(sourcetest.Files{"Makefile": before}, sourcetest.Files{"Makefile": after}))[0]
		side := map[bool]string{true: before, false: after}[r.Removed]
		expect.Equal(t, "the text at the remark", side[r.Offset:], want)
	}
}
