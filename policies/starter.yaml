# The policy of git uap. Commit it: the gate and the queue read it from the base branch.
# Every key is optional, and `git uap doctor` checks the file.

ledger: 0

# profile: workstation          # or disposable, for a throw-away machine
# unknown: pass                 # or ask, about commands that no rule knows
# gate:
#   protected: ["deploy/**"]    # changing these needs a person's waiver
#   checks: {stubs: warn}       # block, warn or off
# queue:
#   base: main
#   checks: ["go test ./..."]   # must pass on the merged tree before it lands; or none
#   batch: 8
# missions:
#   worker: claude              # codex, gemini, or any shell command
#   secrets: [ANTHROPIC_API_KEY]
#   merge: person               # or auto, best with a reviewer
#   reviewer: codex
#   attempts: 3
