package actions

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"filippo.io/age"
	"filippo.io/age/agessh"

	"git-uap/internal/atomicfile"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/orchestrator/runner"
	"git-uap/orchestrator/status"
)

// Exchange is the folder through which a job on Actions gets plans and results, and sends its own:
//
//	in/plan/plan.tar    the planned jobs' folders
//	in/SLOT/result.age  what the job in that slot sent
//	jobs/ID/            a job's folder
//	out/                what is to be uploaded
//
// Any job of a run can replace any artifact, but only a job itself can set its outputs. So a file
// counts only if it has the digest that its sender put there. Anyone who can read the repository
// can download artifacts, and work may hold a credential, so a result is encrypted for the runner
// and the owners.
type Exchange string

const (
	planFile    = "plan.tar"
	resultFile  = "result.age"
	readersFile = "readers"
	// digestOutput is the output in which a job vouches for what it sent.
	digestOutput = "digest"
)

// GitHub drops a job's output if a line of one of its secrets occurs in it, and a worker's secret
// may be a flag such as 1. So a result's digest is spelled with other characters than digits.
const hexDigits, veiledDigits = "0123456789abcdef", "!#%&*+;<>?@^_|~$"

// respell replaces each character of one alphabet by its counterpart in another.
func respell(digest, from, to string) string {
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(from, r); i >= 0 {
			return rune(to[i])
		}
		return r
	}, digest)
}

// Outputs are a job's or a step's. A plan's also give each slot's job.
type Outputs map[string]string

// ParseOutputs reads them as a workflow's toJSON gives them.
func ParseOutputs(encoded string) (outputs Outputs, err error) {
	if err := json.Unmarshal([]byte(encoded), &outputs); err != nil {
		return nil, fmt.Errorf("the plan's outputs: %w", err)
	}
	return outputs, nil
}

func (x Exchange) path(names ...string) string {
	return filepath.Join(string(x), filepath.Join(names...))
}

// Jobs returns the folder that has one for each job.
func (x Exchange) Jobs() string { return x.path("jobs") }

// SendPlan packs the jobs and gives each a slot. With no job there are no outputs.
func (x Exchange) SendPlan(
	jobs []status.Job, free Slots, runner sign.PublicKey, state ledger.State,
) (Outputs, error) {
	if len(jobs) == 0 {
		return nil, nil
	}
	outputs, names := Outputs{}, []string{readersFile}
	for _, job := range jobs {
		slots := &free.Test
		if job.Kind.RunsAgent() {
			slots = &free.Work
		}
		if len(*slots) == 0 {
			return nil, fmt.Errorf("there is no slot for job %s", job.ID)
		}
		outputs[(*slots)[0]], *slots = string(job.ID), (*slots)[1:]
		names = append(names, string(job.ID))
	}
	readers := []sign.PublicKey{runner}
	for _, p := range state.Principals {
		if p.Role == ledger.Owner {
			readers = append(readers, p.Key)
		}
	}
	err := atomicfile.Write(x.path("jobs", readersFile), []byte(text.Join(readers, "\n")), 0o600)
	if err == nil {
		outputs[digestOutput], err = pack(x.path("out", planFile), x.Jobs(), names)
	}
	return outputs, err
}

// ReceivePlan unpacks the plan that has these outputs.
func (x Exchange) ReceivePlan(plan Outputs) error {
	if err := unpack(x.path("in", "plan", planFile), plan[digestOutput], x.Jobs()); err != nil {
		return problem.Newf("the plan is unusable: %w", err).Hint("a later tick claims its jobs again")
	}
	return nil
}

// SendResult packs a job's folder. Only its log, which is redacted, is sent as it is.
func (x Exchange) SendResult(job string) (Outputs, error) {
	keys, err := os.ReadFile(x.path("jobs", readersFile))
	if err != nil {
		return nil, err
	}
	var readers []age.Recipient
	for key := range strings.Lines(string(keys)) {
		//nolint:staticcheck // age prefers keys of its own, but SSH keys are the ones that we have
		if reader, err := agessh.ParseRecipient(key); err == nil { // a security key cannot decrypt
			readers = append(readers, reader)
		}
	}
	if len(readers) == 0 {
		return nil, errors.New("the plan names no key that can read a result")
	}
	dir := x.path("jobs", job)
	digest, err := pack(x.path("out", resultFile), dir, []string{"."}, readers...)
	if err != nil {
		return nil, err
	}
	log, err := os.ReadFile(runner.LogPath(dir))
	if err == nil {
		err = atomicfile.Write(x.path("out", "log"), log, 0o600)
	}
	if errors.Is(err, fs.ErrNotExist) { // it never started
		err = nil
	}
	return Outputs{digestOutput: respell(digest, hexDigits, veiledDigits)}, err
}

// ReceiveResults adds to each job's folder what its own slot sent. The slots' outputs come as a
// workflow's toJSON(needs). A result that is unusable is left out with a warning, and its job is
// lost.
func (x Exchange) ReceiveResults(
	plan Outputs, needs string, runnerKey []byte, warn func(error),
) error {
	var sent map[string]struct{ Outputs Outputs }
	if err := json.Unmarshal([]byte(needs), &sent); err != nil {
		return fmt.Errorf("the jobs' outputs: %w", err)
	}
	reader, err := agessh.ParseIdentity(runnerKey)
	if err != nil {
		return fmt.Errorf("the runner's key cannot decrypt results: %w", err)
	}
	for slot, by := range sent {
		job, digest := plan[slot], respell(by.Outputs[digestOutput], veiledDigits, hexDigits)
		if job == "" || digest == "" {
			continue
		}
		parcel := x.path("in", slot, resultFile)
		if err := unpack(parcel, digest, x.path("jobs", job), reader); err != nil {
			warn(fmt.Errorf("the result of job %s is unusable: %w", job, err))
		}
	}
	return nil
}
