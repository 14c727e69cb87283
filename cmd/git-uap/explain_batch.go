package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/policies"
)

// explainBatch answers each line as it comes. A line that it cannot read is refused, so that the answers stay in step.
func explainBatch(e *env, guard policies.Guard, dir string) error {
	input, output := bufio.NewReader(e.stdin), text.JSONEncoder(e.stdout)
	var firstFault error
	for number := 1; ; number++ {
		line, err := input.ReadBytes('\n')
		if err != nil && err != io.EOF {
			return err
		}
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) > 0 {
			verdict, fault := judgeJSON(guard, dir, line)
			if fault != nil && firstFault == nil {
				firstFault = problem.Newf("line %d: %w", number, fault).Hint(`write each line as {"command": "ls -la"}`)
			}
			if err := output.Encode(verdict); err != nil {
				return err
			}
		}
		if err == io.EOF {
			return firstFault
		}
	}
}

func judgeJSON(guard policies.Guard, dir string, line []byte) (policies.Verdict, error) {
	var row struct{ Command *string }
	err := json.Unmarshal(line, &row)
	if err == nil && row.Command == nil {
		err = errors.New(`it has no "command"`)
	}
	if err != nil {
		return policies.Verdict{
			Effect: policies.Refused, Rule: "unreadable", Reason: err.Error(), Decision: policies.Refuse, Parts: []policies.Part{},
		}, err
	}
	return guard.Judge(policies.Action{Command: *row.Command, Dir: dir}), nil
}
