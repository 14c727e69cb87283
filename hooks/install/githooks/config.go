package githooks

import (
	"fmt"

	"git-uap/hooks/internal/contract"
	"git-uap/internal/git"
)

// Gemini's shell sets core.hooksPath to nothing, which turns every hook file off. A git that also
// takes hooks from its config then still calls this one. An older git ignores the section.

func configHookSection(name Name) string { return "hook.git-uap-" + string(name) }

// installConfigHooks adds hooks that act only while the hook files are off, so the gate never runs
// twice.
func installConfigHooks(repo *git.Repo) error {
	var settings []git.Setting
	for _, name := range names() {
		command := fmt.Sprintf(`test -n "$(git config core.hooksPath || echo default)" || `+
			`PATH="$PATH:$(git config %s)" git-uap hook %s`, contract.BinKey, name)
		settings = append(settings,
			git.Setting{Key: configHookSection(name) + ".command", Value: command},
			git.Setting{Key: configHookSection(name) + ".event", Value: string(name)})
	}
	return repo.SetConfigs(settings...)
}

func uninstallConfigHook(repo *git.Repo, name Name) error {
	command, err := repo.Config(configHookSection(name)+".command", "--local")
	if command != "" {
		_, err = repo.Run("config", "--local", "--remove-section", configHookSection(name))
	}
	return err
}
