package guard

import (
	"slices"
	"testing"
)

func TestFootprint(t *testing.T) {
	at := func(name string, touch Touch) Target {
		return Target{Path: testRoot + "/" + name, Touch: touch}
	}
	for line, want := range map[string][]Target{
		"cp .env.example .env":         {at(".env", Written)},
		"cd src && echo x > a.py":      {at("src/a.py", Written)},
		"rm -rf build /tmp/old":        {at("build", Deleted)},
		"mv build/out.o docs":          {at("docs/out.o", Written), at("build/out.o", Named)},
		"acme --db=build/out.o absent": {at("build/out.o", Named)},
		"echo x > links/to-src/b.py":   {at("src/b.py", Written)},
		"rm src/*.tmp": {{Path: testRoot + "/src/*.tmp", Glob: true,
			Touch: Deleted}},
		"go test ./...": nil,
		`python3 -c "for p in Path('build').glob('*.o'): p.unlink()"`:    {at("build", Named)},
		`python3 -c "for f in glob.glob('build/*.o'): os.remove(f)"`:     {at("build/out.o", Named)},
		`python3 -c "for p in Path('build').glob('*.o'): print(p.name)"`: nil,
	} {
		got := testGuard().Judge(Action{Command: line}).Footprint
		got.Targets = slices.DeleteFunc(got.Targets, func(t Target) bool {
			return t.Touch == RunsIn
		})
		if !got.MayChange || got.Bounded || !slices.Equal(got.Targets, want) {
			t.Errorf("%s: got %+v, want the targets %+v", line, got, want)
		}
	}
	inSrc := testGuard().Judge(Action{Command: "ls; cd src && acme >> a.py"}).Footprint.Targets
	if want := []Target{at("src/a.py", Named), at("src", RunsIn)}; !slices.Equal(inSrc, want) {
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
