# The paths of the files that rules.yaml is tried on.
- '(?:^|/)\.(?:github|gitea|forgejo)/(?:workflows|actions)/.*\.ya?ml$'
- '(?:^|/)(?:\.gitlab-ci|\.travis|\.circleci/config|\.buildkite/\w+|azure-pipelines|bitbucket-pipelines|[tT]askfile(?:\.dist)?|\.?codecov|\.testcoverage)\.ya?ml$'
- '(?:^|/)(?:(?:GNU)?[mM]akefile[\w.]*|\w+\.mk|[jJ]ustfile|Jenkinsfile|Dockerfile|[^/]+\.(?:sh|bash)|(?:scripts?|bin|\.?ci)/[\w-]+)$'
- '(?:^|/)(?:\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|\.coveragerc|conftest\.py|noxfile\.py)$'
- '(?:^|/)(?:package\.json|deno\.jsonc?|\.(?:mocharc|nycrc|c8rc|taprc|borp)[\w.]*|jasmine\.json|(?:jest|vitest|vite|playwright|cypress|karma|ava|nyc|c8)[\w.]*\.conf(?:ig)?[\w.]*)$'
- '(?:^|/)(?:Cargo\.toml|nextest\.toml|\.?tarpaulin\.toml)$'
- '(?:^|/)(?:pom\.xml|[^/]+\.gradle(?:\.kts)?|gradle\.properties|maven\.config)$'
- '(?:^|/)(?:\.rspec|\.simplecov|Rakefile|\w+\.rake|(?:spec|test|rails)_helper\.rb)$'
