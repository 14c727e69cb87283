# The package managers of operating systems.
program: [apt, apt-get, aptitude, nala, apt-mark]
values: [-o|--option, -t|--target-release, -c|--config-file]
rules:
  - {verb: [list, search, "show*", policy, depends, rdepends, why, changelog, check, help], is: reads}
  - {flag: [-s, --simulate, --dry-run, --just-print, --print-uris], is: checks}
  - {verb: [download, source], is: downloads}
  - {flag: --allow-remove-essential, is: wrecks-host}
  - {bare: true, is: reads}
default: host-change
examples:
  apt list --installed: reads
  apt-get -s dist-upgrade: checks
  apt-get install -y jq: host-change
---
program: [apt-cache, dpkg-query, apt-file, repoquery]
default: reads
examples:
  apt-cache policy jq: reads
---
program: dpkg
rules:
  - {flag: [--dry-run, --no-act, --simulate], is: checks}
  - flag: [-i, --install, -r, --remove, -P, --purge, --unpack, --configure, "--{add,remove}-architecture", "--{set,clear}-selections"]
    is: host-change
  - {flag: [-x, --extract], writes: second}
default: reads
examples:
  dpkg -l: reads
  dpkg -i a.deb: host-change
---
program: rpm
rules:
  - {flag: [-q, --query, -V, --verify, -K, --test, -E, --eval], is: reads}
default: host-change
examples:
  rpm -qi bash: reads
  rpm -e --nodeps glibc: host-change
---
program: [dnf, yum, microdnf, zypper, apk, snap, flatpak, port, opkg, winget, choco, scoop, mas]
values: [--enablerepo, --disablerepo, --repo, --releasever, --setopt, --installroot]
rules:
  - verb: [list, search, se, info, if, show, find, provides, whatprovides, repolist, repos, remotes, lr, repoquery, check-update,
      list-updates, outdated, installed, policy, version, services, logs, status, help,
      "{group,module,history,source,repo,bucket} {list,info}"]
    is: reads
  - {verb: history, bare: true, is: reads}
  - {flag: [--assumeno, --dry-run, --simulate, --noop], is: checks}
  - {verb: push, is: publish}
  - {bare: true, is: reads}
default: host-change
examples:
  choco push a.nupkg: publish
  dnf search jq: reads
  apk add --no-cache jq: host-change
  winget uninstall Git.Git: host-change
---
program: [pacman, yay, paru]
rules:
  - {flag: [-Q, --query, -F, -T, -p, --print], is: reads}
  - {flag: [-S, --sync], with: [-s, -i, -l, -g], is: reads}
default: host-change
examples:
  pacman -Ss jq: reads
  pacman -Rns jq: host-change
---
program: brew
rules:
  - verb: [list, ls, info, search, outdated, deps, uses, leaves, formulae, casks, doctor, config, desc, cat, log, audit, style, shellenv, help,
      "{services,bundle} {list,info,check}"]
    is: reads
  - {verb: [services, tap], bare: true, is: reads}
  - {flag: [--prefix, --cellar, --cache, --repository, -n, --dry-run], is: reads}
  - {verb: pr-upload, is: publish}
  - {bare: true, is: reads}
default: host-change
examples:
  brew pr-upload: publish
  brew --prefix openssl: reads
  brew services list: reads
  brew install jq: host-change
---
program: nix
values: --to
rules:
  - {verb: ["{develop,shell} *#* *#*", "{develop,shell} {.*,*#*}", develop], flag: [-c, --command], runs: args}
  - {verb: ["profile {install,add,remove,upgrade,wipe-history}", "store {gc,delete}"], is: host-change}
  - {verb: copy, flag: "--to={s3,http,https}://*", is: publish}
  - {verb: [build, flake, fmt], is: builds}
examples:
  nix copy --to s3://cache .: publish
  nix copy --to /tmp/cache .: unknown
  nix develop -c git push: git-push
  nix shell nixpkgs#git -c git push: git-push
  nix flake check: builds
  nix profile install nixpkgs#jq: host-change
---
program: nix-shell
values: [--run, --command]
shell: [--run, --command]
examples:
  nix-shell -p git --run 'git push': git-push
---
program: [nix-env, nix-collect-garbage, nixos-rebuild, darwin-rebuild, home-manager, add-apt-repository, apt-key, dpkg-reconfigure,
  do-release-upgrade, emerge, update-alternatives, softwareupdate, msiexec]
rules:
  - {flag: [-q, --query, -l, --list, --display, --dry-run, --pretend], is: reads}
  - {verb: [list, build, dry-build, dry-activate], is: reads}
default: host-change
examples:
  update-alternatives --list java: reads
  nix-collect-garbage -d: host-change
---
# Other programs have these names too.
program: [pkg, installer]
style: go
rules:
  - {verb: [install, add, delete, remove, upgrade], is: host-change}
  - {flag: -pkg, is: host-change}
examples:
  pkg install jq: host-change
  installer -pkg a.pkg -target /: host-change
  npx pkg .: unknown
