package runner

import (
	"context"
	"os"
	"slices"

	"git-uap/internal/agentenv"
	"git-uap/internal/fspath"
	"git-uap/orchestrator/runner/preset"
)

// A job's login is its secret variables and its client's folder. A reviewer's setup does not have
// it, since that runs the worker's code, and nor does the git that saves the work.

// keyVariables would let a job sign as the runner or the person, so no policy can pass them on.
var keyVariables = []string{agentenv.RunnerKey, "SSH_AUTH_SOCK"}

// lendLogin returns the variables to add to the job's. No process of the job may be running.
func (j *run) lendLogin(ctx context.Context) (env []string, err error) {
	for _, name := range j.job.Secrets {
		switch value := os.Getenv(name); {
		case slices.Contains(keyVariables, name):
			j.note("missions.secrets names %s, which no job gets", name)
		case value == "": // as Actions passes a secret that does not exist
			j.note("missions.secrets names %s, which is not set here", name)
		default:
			env = append(env, name+"="+value)
		}
	}
	c := j.job.client()
	if c == nil {
		return env, nil
	}
	// The setup may have left settings there, or a link that would lead the login elsewhere.
	if err := fspath.RemoveAll(j.space.client()); err != nil {
		return nil, err
	}
	place := preset.Place{Home: j.space.client(), Clone: j.space.clone(), Temp: j.space.temp()}
	if j.session, err = c.Open(ctx, place); err != nil {
		return nil, err
	}
	return append(env, j.session.Env...), nil
}

func (j *run) closeSession() {
	if j.session != nil {
		j.session.Close()
	}
}

// loginSecrets returns the secret values of the client's login. Until that is lent, and for a job
// whose tick was killed, they are those of the login as it is now.
func (j *run) loginSecrets() []string {
	if j.session != nil {
		return j.session.Secrets()
	}
	if c := j.job.client(); c != nil {
		values, _ := c.Secrets() // an unreadable login must not keep the work from being saved
		return values
	}
	return nil
}
