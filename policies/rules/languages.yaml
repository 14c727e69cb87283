# The toolchains of languages other than JavaScript and Python.
program: go
style: go
values: [-o, -C, -run, -tags, -ldflags, -p]
rules:
  - {verb: [test, vet], is: checks}
  - {verb: env, flag: [-w, -u], is: host-change}
  - {verb: [version, env, list, doc, help, "mod {graph,why,verify}"], is: reads}
  - {verb: install, env: "GOBIN=?*", is: builds, writes: $GOBIN}
  - {verb: install, arg: "*@*", is: host-change}
  - {verb: [build, install], is: builds, writes: -o}
  - {verb: [get, mod, work], is: installs}
  - {verb: [fmt, fix, clean], is: edits}
  - {verb: tool, runs: args}
examples:
  go test -run Deploy ./...: checks
  GOBIN=$PWD/bin go install example.com/tool@latest: builds
  go build -o bin/app ./cmd/app: builds
  go build -o /usr/local/bin/app .: outside-workspace
  go install example.com/tool@latest: host-change
  go env -w GOFLAGS=-mod=mod: host-change
---
program: [cargo, cross]
values: [-p|--package, --manifest-path, --target, --features, --config, -Z, --registry, --root, --color, -C]
rules:
  # A toolchain may come first, as in cargo +nightly test.
  - {verb: ["{test,t,check,c,clippy,bench,nextest,audit,deny}", "+* {test,check,clippy,bench,miri}"], without: --fix, is: checks}
  - {verb: [build, b, doc, package, "+* {build,doc}"], is: builds}
  - {verb: [tree, metadata, search, info, version, help, outdated], is: reads}
  - {flag: [-n, --dry-run, --check, --list], is: checks}
  - {verb: [publish, yank, owner, "+* {publish,yank,owner}", "{workspaces,ws} publish"], is: publish}
  - {verb: release, flag: [-x, --execute], is: publish}
  - {verb: [login, logout], is: secrets}
  - {verb: install, flag: --root, writes: --root}
  - {verb: [install, uninstall, binstall, "+* install"], is: host-change}
  - {verb: [add, remove, rm, update, fetch, vendor, generate-lockfile], is: installs}
  - {verb: [fmt, fix, clippy, clean, new, init], is: edits}
  - {verb: "sqlx {database,db} {drop,reset}", is: database-change}
examples:
  cargo +nightly yank --version 1.0.0: publish
  cargo +nightly test --all: checks
  cargo fmt --check: checks
  cargo publish --dry-run: checks
  cargo yank --version 1.0.0: publish
  cargo install ripgrep: host-change
---
program: [rustup, nvm, fnm, volta, pyenv, rbenv, rvm, asdf, sdk, ghcup, corepack]
rules:
  - {verb: [global, default, alias default], arg: "*", is: host-change}
  - {verb: [self, uninstall, implode, toolchain uninstall], is: host-change}
  - {verb: exec, runs: args}
  - {verb: [show, list, ls, ls-remote, current, which, version, versions, "* list"], is: reads}
  - {verb: [install, use, local, component add, target add, toolchain install], is: installs}
examples:
  nvm use 22: installs
  pyenv global 3.12: host-change
  rustup self uninstall: host-change
---
program: mise
rules:
  - {verb: [exec, x], runs: dashes}
  - {verb: [run, r], tasks: first}
  - {verb: [ls, list, current, which, doctor, tasks], is: reads}
  - {flag: [-g, --global], is: host-change}
  - {verb: [implode, self-update, uninstall], is: host-change}
  - {verb: [install, use], is: installs}
examples:
  mise exec node@22 -- npm publish: publish
  mise use -g node@22: host-change
---
program: gem
rules:
  - {verb: [list, search, info, env, environment, which, contents, outdated, dependency, specification, help], is: reads}
  - {verb: [push, yank], is: publish}
  - {verb: owner, flag: [-a, --add, -r, --remove], is: publish}
  - {verb: [signin, signout], is: secrets}
  - {verb: build, is: builds}
  - {verb: [uninstall, update, cleanup], is: host-change}
  - {verb: install, is: installs}
examples:
  gem push pkg/a.gem: publish
  gem build a.gemspec: builds
---
program: [bundle, bundler]
rules:
  - {verb: exec, runs: args}
  - {verb: [list, show, info, outdated, check], is: reads}
  - {verb: config, flag: --global, is: host-change}
  - {verb: [install, update, add, remove, lock], is: installs}
  - {bare: true, is: installs}
examples:
  bundle exec rspec: checks
  bundle exec rake release: publish
---
program: composer
values: [-d|--working-dir]
rules:
  - {verb: [show, outdated, why, validate, audit, diagnose, licenses, global show], is: reads}
  - {verb: [global, self-update], is: host-change}
  - {verb: [install, update, require, remove, dump-autoload], is: installs}
  - {verb: exec, runs: args}
  - {verb: [run, run-script], tasks: first}
  - {verb: "*", tasks: verb}
examples:
  composer test: checks
  composer global require laravel/installer: host-change
---
program: [mvn, mvnw, mvnd]
values: [-f|--file, -pl|--projects, -P|--activate-profiles, -s|--settings, -T|--threads, -D|--define]
rules:
  - {flag: -D=dryRun=true, is: checks}
  - {arg: [deploy, "deploy:*", "release:{prepare,perform}", "*:{deploy,release,publish,push}", site-deploy, "jib:build"], is: publish}
  - {arg: ["flyway:clean", "liquibase:dropAll"], is: database-change}
  - {arg: [package, install, compile], is: builds}
  - {arg: [test, verify, validate, "dependency:*", "help:*", "*:check"], is: checks}
examples:
  ./mvnw -q test: checks
  mvn clean install -DskipTests: builds
  mvn clean deploy -P release: publish
---
program: [gradle, gradlew]
values: [-x|--exclude-task, -p|--project-dir, --tests, -P, -D, --configuration, --args]
rules:
  - {flag: [-m, --dry-run], is: checks}
  - {arg: ["*flywayClean", "*dropAll"], is: database-change}
  - {arg: [jib, "*:jib", "closeAndRelease*"], is: publish}
  - {tasks: args}
examples:
  ./gradlew test --tests DeployTest: checks
  ./gradlew assembleRelease: builds
  ./gradlew :lib:publish: publish
  gradle publishToMavenLocal: unknown
---
program: [dotnet, nuget]
values: [--connection]
rules:
  - {verb: [test, format], is: checks}
  # Its publish only builds into a folder.
  - {verb: [build, publish, pack, clean, new], is: builds}
  - {verb: ["nuget {push,delete}", push, delete], is: publish}
  - {verb: [ef database drop, ef database update 0], without: --dry-run, is: database-change}
  - {verb: ef database update, flag: "--connection=*[Pp]rod*", is: database-change}
  - {verb: [user-secrets list, setapikey], is: secrets}
  - {verb: "tool {install,update,uninstall}", flag: [-g, --global], is: host-change}
  - {verb: [restore, add, remove, tool], is: installs}
examples:
  dotnet publish -c Release: builds
  dotnet nuget push a.nupkg: publish
  dotnet ef database drop -f: database-change
---
program: [mix, rebar3]
rules:
  - {verb: ["hex.{publish,retire,owner}", hex publish], without: --dry-run, is: publish}
  - {verb: "ecto.{drop,reset}", without: "*test*", is: database-change}
  - {verb: "ecto.{migrate,rollback}", env: "MIX_ENV=prod*", is: database-change}
  - {verb: [test, credo, dialyzer, eunit], is: checks}
  - {verb: [compile, format, release, "deps.*"], is: builds}
examples:
  mix test: checks
  mix hex.publish: publish
  mix ecto.drop: database-change
---
program: [dart, flutter, swift, pod, cabal, stack, zig, nimble, luarocks, conan, dune, shards, gleam]
rules:
  - {flag: [--dry-run], is: checks}
  - {verb: [publish, upload, pub publish, package-registry publish, "trunk {push,delete,deprecate}", repo push], is: publish}
  - {verb: "pub global {activate,deactivate}", is: host-change}
  - {verb: [test, analyze, runtest, check], is: checks}
  - {verb: [build, format, fmt, clean], is: builds}
  - {verb: [pub, package, install, update], is: installs}
examples:
  flutter pub get: installs
  dart pub publish: publish
  pod trunk push A.podspec: publish
---
program: fastlane
rules:
  - {arg: [nuke, "match_nuke*"], is: cloud-change}
  - {arg: [deliver, pilot, supply, beta, release, "upload_*", "deploy*"], is: publish}
examples:
  fastlane ios beta: publish
  fastlane scan: unknown
