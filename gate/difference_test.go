package gate

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestThePartsToSearchHoldEveryEditWithItsSurroundings(t *testing.T) {
	const around = 100
	random := rand.New(rand.NewPCG(1, 2))
	other := []byte(generateCode(3000, 1))
	for i := range 100 {
		version := slices.Clone(other)
		for range 3 {
			at := random.IntN(len(version) - 500)
			version = slices.Replace(version, at, at+random.IntN(500), []byte("an edit")...)
		}
		at := around + random.IntN(len(version)-3*around)
		if i%2 == 0 {
			version = slices.Insert(version, at, []byte(token)...)
		} else { // what is left may join into a credential
			version = slices.Delete(version, at, at+1+random.IntN(around))
		}
		isHeld, size := false, 0
		for _, part := range partsToSearch(string(other), string(version)) {
			isHeld = isHeld || part.Holds(at-around) && part.Holds(at+around)
			size += part.End - part.Start
		}
		if !isHeld {
			t.Fatalf("the edit at %d is left out", at)
		}
		if size > len(version)/10 {
			t.Fatalf("%d of %d bytes are searched for four edits", size, len(version))
		}
	}
}
