# Task runners, build systems and compilers.
program: [make, gmake]
values: [-C|--directory, -f|--file, -o, -W, -I]
switches: [-n|--dry-run|--just-print, -q|--question]
rules:
  - {flag: [-n, -q], is: checks}
  - {verb: [install, uninstall], arg: "{PREFIX,prefix}=/{usr,opt}*", without: "DESTDIR=*", is: host-change}
  # In a makefile this word alone often names a kind of build.
  - {verb: release, bare: true, is: unknown}
  - {tasks: args}
examples:
  make: checks
  make -j 8 test lint: checks
  make -C docs build: builds
  make deploy: deploy
  make release: unknown
  make deploy ENV=prod: deploy
  make test deploy-staging: deploy
  make -n deploy-prod: checks
  make docker-push: publish
  make install PREFIX=/usr/local: host-change
---
program: [just, task, mage, invoke, inv, poe, sbt, lein, ant, earthly]
values: [-f|--justfile, -d|--dir|--working-directory, -t|--taskfile]
rules:
  - {flag: [-l, --list, --list-all, --summary, --show, -n, --dry, --dry-run], is: reads}
  - {flag: --push, arg: "*+*", is: publish} # Earthly's targets
  - {tasks: args}
examples:
  just --list: reads
  just test: checks
  task deploy:prod: deploy
  earthly --push +all: publish
  earthly +all: builds
  sbt publishLocal: unknown
  sbt clean publishSigned: publish
---
program: [bazel, bazelisk, buck2, pants]
rules:
  - {verb: [test, coverage, lint, check], is: checks}
  - {verb: [query, cquery, aquery, info, version], is: reads}
  - {verb: [build, clean, fetch, fmt], is: builds}
  - {verb: run, arg: "*[:._]{push,publish,deploy,apply}", is: deploy}
examples:
  bazel test //...: checks
  bazel run //app:image.push: deploy
---
program: [cmake, meson, ninja, scons, autoreconf, xcodebuild, msbuild]
values: [-B, -C, -S, -G, --prefix, --build, --install, --target]
rules:
  - {flag: --prefix, with: --install, writes: --prefix}
  - {flag: [--install, -E, -P, --target=install], is: unknown}
  - {arg: install, is: unknown}
  - {is: builds, writes: -B}
examples:
  cmake -S . -B build: builds
  cmake --install build --prefix /usr/local: outside-workspace
  sudo ninja -C build install: host-change
---
program: [cc, gcc, g++, c++, clang, clang++, gfortran, rustc, javac, kotlinc, ghc, nasm, ld, protoc, pandoc, pdflatex, latexmk]
values: [-o|--output]
rules:
  - {is: builds, writes: -o}
examples:
  gcc-13 -O2 -o app main.c: builds
  gcc -o /usr/local/bin/app main.c: outside-workspace
---
program: [mkdocs, hugo, jekyll, sphinx-build, mdbook, docusaurus, mike]
rules:
  - {verb: [gh-deploy, deploy], is: deploy}
default: builds
examples:
  mkdocs build --strict: builds
  mkdocs gh-deploy: deploy
---
program: buf
rules:
  - {verb: push, is: publish}
  - {verb: [lint, breaking], is: checks}
  - {verb: [generate, build, format], is: builds}
examples:
  buf lint: checks
  buf push: publish
