package guard

import (
	"slices"
	"testing"

	"git-uap/policies/guard/touch"
)

func TestFootprint(t *testing.T) {
	at := func(name string, kind touch.Kind) touch.Target {
		return touch.Target{Path: testRoot + "/" + name, Touch: kind}
	}
	anyCSV := []touch.Target{{Path: testRoot + "/**/*.csv", Glob: true, Touch: touch.Named}}
	all := []touch.Target{{Path: testRoot, Touch: touch.Named}}
	for line, want := range map[string][]touch.Target{
		`python3 -c "[os.remove(p) for p in glob.glob('**/*.csv',recursive=True)]"`:     anyCSV,
		`python3 -c "[os.remove(p) for p in glob.glob(f'{d}/**/*.csv')]"`:               anyCSV,
		`python3 -c "[os.remove(p) for p in glob.glob(os.getcwd() + '/**/*.csv')]"`:     anyCSV,
		`python3 -c "[p.unlink() for p in Path().rglob('*.csv')]"`:                      anyCSV,
		`python3 -c "[p.unlink() for p in Path.cwd().rglob('*.csv')]"`:                  anyCSV,
		`python3 -c "[p.unlink() for p in root.rglob('*.csv')]"`:                        anyCSV,
		`node -e "fs.globSync('**/*.csv').forEach(f => fs.unlinkSync(f))"`:              anyCSV,
		`ruby -e "Dir['**/*.csv'].each { |f| File.delete(f) }"`:                         anyCSV,
		`ruby -e "Pathname.glob('**/*.csv').each(&:delete)"`:                            anyCSV,
		`python3 -c "for d, _, fs in os.walk(os.getcwd()): os.remove(d + fs[0])"`:       all,
		`node -e "fs.readdirSync(process.cwd(), {recursive: true}).map(fs.unlinkSync)"`: all,
		`ruby -e "Find.find(Dir.pwd) { |f| File.delete(f) }"`:                           all,
		`python3 -c "[p.unlink() for p in Path('build').rglob('*.o')]"`:                 {at("build", touch.Named)},
		`python3 -c "print(glob.glob('**/*.csv'), list(Path().rglob('*.csv')))"`:        nil,
		`python3 -c "sys.path.remove(os.getcwd())"`:                                     nil,

		"cp .env.example .env":         {at(".env", touch.Written)},
		"cd src && echo x > a.py":      {at("src/a.py", touch.Written)},
		"rm -rf build /tmp/old":        {at("build", touch.Deleted)},
		"mv build/out.o docs":          {at("docs/out.o", touch.Written), at("build/out.o", touch.Named)},
		"acme --db=build/out.o absent": {at("build/out.o", touch.Named)},
		"echo x > links/to-src/b.py":   {at("src/b.py", touch.Written)},
		"rm src/*.tmp": {{Path: testRoot + "/src/*.tmp", Glob: true,
			Touch: touch.Deleted}},
		"go test ./...": nil,
		`python3 -c "for p in Path('build').glob('*.o'): p.unlink()"`:    {at("build", touch.Named)},
		`python3 -c "for f in glob.glob('build/*.o'): os.remove(f)"`:     {at("build/out.o", touch.Named)},
		`python3 -c "for p in Path('build').glob('*.o'): print(p.name)"`: nil,
	} {
		got := testGuard().Judge(Action{Command: line}).Footprint
		got.Targets = slices.DeleteFunc(got.Targets, func(t touch.Target) bool {
			return t.Touch == touch.RunsIn
		})
		if !got.MayChange || got.Bounded || !slices.Equal(got.Targets, want) {
			t.Errorf("%s: got %+v, want the targets %+v", line, got, want)
		}
	}
	inSrc := testGuard().Judge(Action{Command: "ls; cd src && acme >> a.py"}).Footprint.Targets
	if want := []touch.Target{at("src/a.py", touch.Named), at("src", touch.RunsIn)}; !slices.Equal(inSrc, want) {
		t.Errorf("got the targets %+v, want %+v", inSrc, want)
	}
	for _, action := range []Action{reads("src/a.py"), {Command: "echo $(git status) >/dev/null"}} {
		if got := testGuard().Judge(action).Footprint; got.MayChange {
			t.Errorf("%+v may change files", action)
		}
	}
	if got := testGuard().Judge(writes(".env")).Footprint; !got.MayChange || !got.Bounded {
		t.Errorf("a file tool has the footprint %+v", got)
	}
}
