// Code generated from policies/rules by go generate; DO NOT EDIT.

package builtin

import "git-uap/policies/guard/rule"

func builderOf(name string) func() *rule.Program {
	switch name {
	case "claude", "claude-code":
		return agentsEntry0
	case "codex":
		return agentsEntry1
	case "gemini", "gemini-cli", "qwen", "copilot", "cursor-agent", "opencode", "aider", "amp":
		return agentsEntry2
	case "pi":
		return agentsEntry3
	case "workmux", "agent-deck", "ntm":
		return agentsEntry4
	case "restic", "rustic", "borg", "borgmatic", "kopia", "duplicity":
		return backupsEntry0
	case "pgbackrest", "wal-g", "barman", "timeshift", "snapper", "tmutil", "velero":
		return backupsEntry1
	case "make", "gmake":
		return buildEntry0
	case "just", "task", "mage", "invoke", "inv", "poe", "sbt", "lein", "ant", "earthly":
		return buildEntry1
	case "bazel", "bazelisk", "buck2", "pants":
		return buildEntry2
	case "cmake", "meson", "ninja", "scons", "autoreconf", "xcodebuild", "msbuild":
		return buildEntry3
	case "cc", "gcc", "g++", "c++", "clang", "clang++", "gfortran", "rustc", "javac", "kotlinc", "ghc", "nasm", "ld", "protoc", "pandoc", "pdflatex", "latexmk":
		return buildEntry4
	case "mkdocs", "hugo", "jekyll", "sphinx-build", "mdbook", "docusaurus", "mike":
		return buildEntry5
	case "buf":
		return buildEntry6
	case "aws", "awscli":
		return cloudsEntry0
	case "aws-vault", "granted", "chamber":
		return cloudsEntry1
	case "gcloud":
		return cloudsEntry2
	case "gsutil":
		return cloudsEntry3
	case "bq":
		return cloudsEntry4
	case "az":
		return cloudsEntry5
	case "doctl", "hcloud", "linode-cli", "vultr-cli", "scw", "oci", "ibmcloud", "openstack", "civo", "exo", "aliyun", "yc", "databricks", "flarectl", "fastly", "akamai", "govc", "auth0", "okta", "pd", "runpodctl", "vastai":
		return cloudsEntry6
	case "aws-nuke", "cloud-nuke":
		return cloudsEntry7
	case "sky", "ray":
		return cloudsEntry8
	case "sbatch", "srun", "scancel", "qsub", "qdel":
		return cloudsEntry9
	case "docker", "podman", "podman-remote", "nerdctl", "finch":
		return containersEntry0
	case "docker-compose", "podman-compose":
		return containersEntry1
	case "skopeo", "crane", "gcrane", "regctl", "oras", "cosign", "ko":
		return containersEntry2
	case "buildah", "crictl", "ctr":
		return containersEntry3
	case "dropuser", "pg_dropcluster", "pg_resetwal", "mongorestore":
		return databasesEntry0
	case "createdb", "createuser", "vacuumdb", "reindexdb", "pgbench", "mongoimport", "mysqlimport":
		return databasesEntry1
	case "pg_dump", "pg_dumpall", "mysqldump", "mariadb-dump", "mongodump", "mongoexport", "pg_isready", "mysqlshow":
		return databasesEntry2
	case "pg_restore":
		return databasesEntry3
	case "pg_ctl", "pg_ctlcluster", "mysqladmin", "mariadb-admin", "nodetool", "patronictl":
		return databasesEntry4
	case "kafka-topics", "kafka-topics.sh", "kafka-configs", "kafka-configs.sh", "kafka-consumer-groups", "kafka-consumer-groups.sh", "kafka-acls", "kafka-acls.sh", "kafka-delete-records", "kafka-delete-records.sh", "kafka-reassign-partitions", "kafka-reassign-partitions.sh", "kafka-console-producer", "kafka-console-producer.sh":
		return databasesEntry5
	case "kcat", "kafkacat":
		return databasesEntry6
	case "rabbitmqctl", "rabbitmqadmin", "rpk", "nats", "pulsar-admin", "confluent", "influx", "temporal", "algolia":
		return databasesEntry7
	case "celery", "rq", "airflow":
		return databasesEntry8
	case "elasticdump", "curator", "curator_cli", "solr":
		return databasesEntry9
	case "pscale", "neon", "neonctl", "turso", "cockroach", "snow", "cbt":
		return databasesEntry10
	case "usql", "snowsql", "trino", "presto", "beeline", "spark-sql", "hive", "impala-shell":
		return databasesEntry11
	case "sqlplus":
		return databasesEntry12
	case "cypher-shell", "neo4j-admin":
		return databasesEntry13
	case "pt-online-schema-change", "pt-table-sync", "gh-ost":
		return databasesEntry14
	case "mkfs", "mkfs.*", "mke2fs", "mkswap", "mkdosfs", "mkntfs", "newfs":
		return disksEntry0
	case "fdisk", "sfdisk", "cfdisk", "gdisk", "sgdisk", "parted":
		return disksEntry1
	case "wipefs":
		return disksEntry2
	case "blkdiscard", "lvremove", "vgremove", "pvremove", "lvreduce", "lvresize", "vgreduce", "pvcreate", "resize2fs", "grub-install", "flashrom", "nwipe", "fastboot":
		return disksEntry3
	case "fsck", "fsck.*", "e2fsck", "xfs_repair", "tune2fs", "lvcreate", "lvextend", "vgcreate", "vgextend", "vgchange", "lvchange", "swapoff", "umount", "fstrim", "growpart", "xfs_growfs", "partprobe":
		return disksEntry4
	case "mount", "swapon", "efibootmgr":
		return disksEntry5
	case "losetup":
		return disksEntry6
	case "ddrescue", "ditto":
		return disksEntry7
	case "tmpwatch", "tmpreaper":
		return disksEntry8
	case "gio", "trash-empty":
		return disksEntry9
	case "hdparm", "badblocks", "mdadm", "smartctl":
		return disksEntry10
	case "zfs", "zpool", "btrfs", "cryptsetup", "nvme", "dmsetup":
		return disksEntry11
	case "head", "tail", "more", "less", "bat", "batcat", "tac", "nl", "uniq":
		return filesEntry0
	case "wc", "stat", "file", "du", "df", "tree", "whereis", "whoami", "id", "groups", "arch", "nproc", "uptime", "tty", "locale", "sleep", "seq", "yes", "expr", "bc", "cal", "clear", "tput", "sync", "getconf", "man", "help", "md5sum", "sha1sum", "sha256sum", "sha512sum", "shasum", "md5", "cksum", "b2sum", "cmp", "namei", "getfacl", "lsattr", "locate", "eza", "exa", "cloc", "tokei", "numfmt", "factor", "logname", "tldr", "perldoc", "pydoc", "hoogle", "apropos", "whatis", "logger":
		return filesEntry1
	case "cut", "paste", "join", "comm", "column", "fold", "fmt", "pr", "expand", "unexpand", "diff", "diff3", "sdiff", "colordiff", "od", "hexdump", "strings", "shuf", "iconv", "envsubst":
		return filesEntry2
	case "tr":
		return filesEntry3
	case "sort":
		return filesEntry4
	case "jq", "gojq":
		return filesEntry5
	case "yq":
		return filesEntry6
	case "base64", "base32", "basenc":
		return filesEntry7
	case "rev", "xxd", "zcat", "bzcat", "xzcat", "zstdcat", "uudecode":
		return filesEntry8
	case "mkdir", "mkfifo":
		return filesEntry9
	case "touch":
		return filesEntry10
	case "fallocate":
		return filesEntry11
	case "sponge", "dos2unix", "unix2dos", "vi", "vim", "nvim", "nano", "emacs", "ed", "ex":
		return filesEntry12
	case "trash", "trash-put", "srm", "wipe", "rimraf", "del-cli":
		return filesEntry13
	case "split", "csplit":
		return filesEntry14
	case "gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz", "zstd", "unzstd", "pigz":
		return filesEntry15
	case "zip":
		return filesEntry16
	case "unzip":
		return filesEntry17
	case "7z", "7za", "7zz":
		return filesEntry18
	case "cpio":
		return filesEntry19
	case "rename", "sd":
		return filesEntry20
	case "mogrify":
		return filesEntry21
	case "fdupes", "jdupes":
		return filesEntry22
	case "stow", "chezmoi":
		return filesEntry23
	case "clush", "parallel-ssh", "ncftpput", "sftp", "ftp", "lftp", "tftp", "rsh", "rlogin", "rcp", "ssh-copy-id", "pssh", "pdsh", "smbclient":
		return filesEntry24
	case "gh":
		return forgesEntry0
	case "glab":
		return forgesEntry1
	case "tea", "hub":
		return forgesEntry2
	case "jira", "circleci", "bk", "woodpecker-cli", "drone", "sentry-cli", "sentry", "gitlab-runner":
		return forgesEntry3
	case "gt", "jj", "sl", "hg", "p4":
		return forgesEntry4
	case "arc", "git-review", "spr":
		return forgesEntry5
	case "svn":
		return forgesEntry6
	case "bfg", "git-filter-repo":
		return forgesEntry7
	case "vercel", "vc":
		return hostingEntry0
	case "netlify", "netlify-cli", "ntl":
		return hostingEntry1
	case "fly", "flyctl":
		return hostingEntry2
	case "heroku", "dokku":
		return hostingEntry3
	case "wrangler":
		return hostingEntry4
	case "firebase", "firebase-tools":
		return hostingEntry5
	case "supabase":
		return hostingEntry6
	case "railway":
		return hostingEntry7
	case "serverless", "sls":
		return hostingEntry8
	case "kamal", "mina", "eb", "amplify", "koyeb", "surge", "gh-pages", "eas", "eas-cli", "convex", "shopify", "hasura":
		return hostingEntry9
	case "render", "modal", "dep", "cf", "cap", "swa", "func", "expo":
		return hostingEntry10
	case "stripe":
		return hostingEntry11
	case "cast", "solana", "bitcoin-cli":
		return hostingEntry12
	case "twilio", "slack":
		return hostingEntry13
	case "terraform", "tofu", "terragrunt":
		return infrastructureEntry0
	case "pulumi":
		return infrastructureEntry1
	case "cdk", "aws-cdk", "cdktf", "sam", "azd", "sst", "chalice", "zappa":
		return infrastructureEntry2
	case "packer":
		return infrastructureEntry3
	case "ansible-playbook", "ansible-pull":
		return infrastructureEntry4
	case "ansible":
		return infrastructureEntry5
	case "ansible-galaxy", "ansible-inventory", "ansible-doc", "ansible-config":
		return infrastructureEntry6
	case "salt", "salt-ssh", "salt-call", "salt-key", "knife", "chef-client", "puppet", "bolt", "fab", "pyinfra", "colmena":
		return infrastructureEntry7
	case "npm":
		return javascriptEntry0
	case "npx", "pnpx", "bunx":
		return javascriptEntry1
	case "pnpm":
		return javascriptEntry2
	case "yarn", "yarnpkg":
		return javascriptEntry3
	case "bun":
		return javascriptEntry4
	case "deno":
		return javascriptEntry5
	case "turbo", "nx", "lerna", "rush", "moon", "gulp", "grunt", "npm-run-all", "run-s", "run-p":
		return javascriptEntry6
	case "semantic-release", "release-it", "np", "goreleaser", "cargo-release", "release-plz", "jreleaser":
		return javascriptEntry7
	case "bumpp":
		return javascriptEntry8
	case "changelogen":
		return javascriptEntry9
	case "changelogithub":
		return javascriptEntry10
	case "electron-builder":
		return javascriptEntry11
	case "changeset", "vsce", "ovsx", "jsr", "web-ext", "clasp":
		return javascriptEntry12
	case "jest", "vitest", "mocha", "ava", "tap", "karma", "jasmine", "c8", "nyc", "knip", "depcheck", "madge":
		return javascriptEntry13
	case "tsc", "vue-tsc", "vite", "next", "nuxt", "nuxi", "astro", "ng", "webpack", "rollup", "esbuild", "tsup", "parcel", "swc", "babel", "sass", "tailwindcss", "playwright", "cypress":
		return javascriptEntry14
	case "pm2", "forever":
		return javascriptEntry15
	case "kubectl", "oc", "kubecolor":
		return kubernetesEntry0
	case "helm":
		return kubernetesEntry1
	case "helmfile", "skaffold", "tilt", "devspace", "kapp", "tk", "kustomize":
		return kubernetesEntry2
	case "flux":
		return kubernetesEntry3
	case "argocd":
		return kubernetesEntry4
	case "argo", "tkn", "kn", "istioctl", "linkerd", "cilium", "calicoctl", "cmctl", "eksctl", "kops", "kubeadm", "talosctl", "rancher", "clusterctl", "vcluster", "virtctl", "kubectl-argo-rollouts", "telepresence", "crossplane", "juju", "ecs-cli":
		return kubernetesEntry5
	case "kind", "minikube", "k3d", "microk8s", "k3s":
		return kubernetesEntry6
	case "stern", "kubetail", "kubeseal":
		return kubernetesEntry7
	case "nomad", "consul", "etcdctl":
		return kubernetesEntry8
	case "k":
		return kubernetesEntry9
	case "go":
		return languagesEntry0
	case "cargo", "cross":
		return languagesEntry1
	case "rustup", "nvm", "fnm", "volta", "pyenv", "rbenv", "rvm", "asdf", "sdk", "ghcup", "corepack":
		return languagesEntry2
	case "mise":
		return languagesEntry3
	case "gem":
		return languagesEntry4
	case "bundle", "bundler":
		return languagesEntry5
	case "composer":
		return languagesEntry6
	case "mvn", "mvnw", "mvnd":
		return languagesEntry7
	case "gradle", "gradlew":
		return languagesEntry8
	case "dotnet", "nuget":
		return languagesEntry9
	case "mix", "rebar3":
		return languagesEntry10
	case "dart", "flutter", "swift", "pod", "cabal", "stack", "zig", "nimble", "luarocks", "conan", "dune", "shards", "gleam":
		return languagesEntry11
	case "fastlane":
		return languagesEntry12
	case "ruff":
		return lintersEntry0
	case "eslint", "prettier", "biome", "oxlint", "stylelint", "markdownlint", "markdownlint-cli2", "standard", "rubocop", "standardrb", "golangci-lint", "gofmt", "goimports", "gofumpt", "shfmt", "clang-format", "clang-tidy", "swiftlint", "ktlint", "yapf", "autopep8", "codespell", "typos", "sqlfluff":
		return lintersEntry1
	case "black", "isort", "rustfmt", "swiftformat", "stylua", "pint", "php-cs-fixer", "scalafmt", "dprint", "taplo":
		return lintersEntry2
	case "mypy", "pyright", "ty", "pylint", "flake8", "pycodestyle", "pyflakes", "bandit", "pip-audit", "staticcheck", "govulncheck", "gosec", "gotestsum", "shellcheck", "hadolint", "yamllint", "actionlint", "cppcheck", "phpstan", "psalm", "phpcs", "phpunit", "pest", "rspec", "cucumber", "brakeman", "ctest", "bats", "tflint", "tfsec", "checkov", "cfn-lint", "ansible-lint", "kubeconform", "kube-linter", "conftest", "semgrep", "trivy", "grype", "syft", "gitleaks":
		return lintersEntry3
	case "pre-commit", "pre_commit", "prek", "lefthook", "husky":
		return lintersEntry4
	case "diskutil":
		return macosEntry0
	case "launchctl", "defaults", "csrutil", "fdesetup":
		return macosEntry1
	case "networksetup", "systemsetup", "scutil", "pmset", "spctl", "pfctl", "nvram", "dscl", "sysadminctl", "tccutil", "mdutil":
		return macosEntry2
	case "security":
		return macosEntry3
	case "xcrun":
		return macosEntry4
	case "xattr":
		return macosEntry5
	case "prisma":
		return migrationsEntry0
	case "rails", "rake":
		return migrationsEntry1
	case "manage.py", "django-admin", "django":
		return migrationsEntry2
	case "artisan", "console":
		return migrationsEntry3
	case "alembic", "flask":
		return migrationsEntry4
	case "flyway", "liquibase", "goose", "dbmate", "migrate", "sqitch", "sqlx", "diesel", "atlas":
		return migrationsEntry5
	case "knex", "sequelize", "sequelize-cli", "typeorm", "drizzle-kit", "mikro-orm":
		return migrationsEntry6
	case "dbt":
		return migrationsEntry7
	case "wp", "drush":
		return migrationsEntry8
	case "ping", "traceroute", "tracepath", "mtr", "dig", "nslookup", "host", "whois", "ss", "netstat":
		return networkEntry0
	case "iptables", "ip6tables", "iptables-legacy", "iptables-nft", "ebtables", "arptables":
		return networkEntry1
	case "nft", "ufw", "ipset", "iptables-restore", "fail2ban-client":
		return networkEntry2
	case "firewall-cmd":
		return networkEntry3
	case "ip", "tc", "bridge", "route", "nmcli", "brctl", "wg":
		return networkEntry4
	case "ifconfig", "iwconfig":
		return networkEntry5
	case "ifup", "ifdown", "wg-quick", "netplan", "dhclient", "openvpn":
		return networkEntry6
	case "ngrok", "cloudflared", "localtunnel", "lt", "bore", "tmate", "ttyd", "gotty", "upterm", "chisel", "frpc":
		return networkEntry7
	case "tailscale":
		return networkEntry8
	case "nmap", "masscan", "hydra", "sqlmap", "nikto", "hping3":
		return networkEntry9
	case "certbot", "acme.sh", "nsupdate", "dnscontrol", "octodns-sync":
		return networkEntry10
	case "mail", "mailx", "s-nail", "sendmail", "msmtp", "ssmtp", "mutt", "neomutt", "swaks", "apprise", "ntfy", "wall":
		return networkEntry11
	case "postsuper", "postfix":
		return networkEntry12
	case "croc", "wormhole", "ffsend", "pastebinit":
		return networkEntry13
	case "ipmitool", "racadm":
		return networkEntry14
	case "ldapadd", "ldapmodify", "ldapdelete", "ldappasswd", "ldapmodrdn", "kadmin", "kadmin.local":
		return networkEntry15
	case "grpcurl":
		return networkEntry16
	case "mosquitto_pub":
		return networkEntry17
	case "ab", "wrk", "hey", "siege", "oha":
		return networkEntry18
	case "aria2c":
		return networkEntry19
	case "apt", "apt-get", "aptitude", "nala", "apt-mark":
		return packagesEntry0
	case "apt-cache", "dpkg-query", "apt-file", "repoquery":
		return packagesEntry1
	case "dpkg":
		return packagesEntry2
	case "rpm":
		return packagesEntry3
	case "dnf", "yum", "microdnf", "zypper", "apk", "snap", "flatpak", "port", "opkg", "winget", "choco", "scoop", "mas":
		return packagesEntry4
	case "pacman", "yay", "paru":
		return packagesEntry5
	case "brew":
		return packagesEntry6
	case "nix":
		return packagesEntry7
	case "nix-shell":
		return packagesEntry8
	case "nix-env", "nix-collect-garbage", "nixos-rebuild", "darwin-rebuild", "home-manager", "add-apt-repository", "apt-key", "dpkg-reconfigure", "do-release-upgrade", "emerge", "update-alternatives", "softwareupdate", "msiexec":
		return packagesEntry9
	case "pkg", "installer":
		return packagesEntry10
	case "pytest", "py.test", "unittest", "nose2", "doctest", "py_compile", "compileall", "behave":
		return pythonEntry0
	case "pip":
		return pythonEntry1
	case "uv":
		return pythonEntry2
	case "uvx":
		return pythonEntry3
	case "pipx":
		return pythonEntry4
	case "poetry", "pdm", "pipenv", "hatch", "flit", "rye", "pixi", "maturin":
		return pythonEntry5
	case "twine":
		return pythonEntry6
	case "setup.py":
		return pythonEntry7
	case "conda", "mamba", "micromamba":
		return pythonEntry8
	case "venv", "virtualenv":
		return pythonEntry9
	case "tox", "nox":
		return pythonEntry10
	case "coverage":
		return pythonEntry11
	case "jfrog", "jf":
		return registriesEntry0
	case "devpi", "anaconda", "snapcraft", "charmcraft", "cloudsmith", "package_cloud", "cachix":
		return registriesEntry1
	case "dput", "cpan-upload":
		return registriesEntry2
	case "pack":
		return registriesEntry3
	case "ollama":
		return registriesEntry4
	case "huggingface-cli", "hf", "kaggle", "wandb":
		return registriesEntry5
	case "dvc":
		return registriesEntry6
	case "vault", "bao":
		return secretsEntry0
	case "op", "bw", "bws", "doppler", "infisical", "lpass":
		return secretsEntry1
	case "pass", "gopass", "secret-tool", "keyring", "keepassxc-cli", "rbw", "credstash", "berglas":
		return secretsEntry2
	case "sops", "age", "ansible-vault", "git-crypt":
		return secretsEntry3
	case "gpg":
		return secretsEntry4
	case "ssh-keygen":
		return secretsEntry5
	case "ssh-add":
		return secretsEntry6
	case "openssl":
		return secretsEntry7
	case "keytool":
		return secretsEntry8
	case "docker-credential-osxkeychain", "docker-credential-desktop", "docker-credential-pass", "docker-credential-secretservice", "docker-credential-ecr-login", "git-credential-manager", "git-credential-osxkeychain", "cmdkey":
		return secretsEntry9
	case "rclone":
		return storageEntry0
	case "s3cmd", "s5cmd", "s4cmd", "b2", "azcopy":
		return storageEntry1
	case "mc", "mcli":
		return storageEntry2
	case "hdfs", "hadoop", "ceph", "rbd", "rados":
		return storageEntry3
	case "pstree", "top", "htop", "free", "vmstat", "iostat", "mpstat", "lsof", "lscpu", "lsblk", "lsusb", "lspci", "lsmod", "lshw", "modinfo", "blkid", "findmnt", "w", "who", "last", "lsb_release", "ldd", "nm", "objdump", "readelf", "sw_vers", "system_profiler", "getenforce", "sestatus", "systemd-analyze", "atq":
		return systemEntry0
	case "getent":
		return systemEntry1
	case "reboot", "shutdown", "halt", "poweroff", "telinit", "kexec", "killall5":
		return systemEntry2
	case "init":
		return systemEntry3
	case "systemctl":
		return systemEntry4
	case "service", "rc-service", "invoke-rc.d":
		return systemEntry5
	case "sv", "supervisorctl", "rc-update", "update-rc.d", "chkconfig", "monit":
		return systemEntry6
	case "nginx", "apachectl", "apache2ctl", "httpd", "caddy", "haproxy", "sshd":
		return systemEntry7
	case "journalctl":
		return systemEntry8
	case "dmesg":
		return systemEntry9
	case "hostnamectl", "timedatectl", "localectl", "loginctl", "resolvectl", "networkctl", "machinectl":
		return systemEntry10
	case "hostname":
		return systemEntry11
	case "sysctl":
		return systemEntry12
	case "useradd", "adduser", "usermod", "groupadd", "addgroup", "groupmod", "gpasswd", "chfn", "vipw", "newusers":
		return systemEntry13
	case "chage", "chsh", "visudo":
		return systemEntry14
	case "userdel", "deluser", "groupdel", "delgroup", "passwd", "chpasswd":
		return systemEntry15
	case "crontab":
		return systemEntry16
	case "at", "atrm", "systemd-run":
		return systemEntry17
	case "modprobe", "insmod", "rmmod", "setenforce", "setsebool", "setcap", "auditctl", "aa-disable", "aa-teardown", "ldconfig", "update-ca-certificates", "update-ca-trust", "update-initramfs", "update-grub", "locale-gen", "hwclock", "ntpdate", "logrotate", "a2ensite", "a2dissite", "a2enmod", "a2dismod", "semanage", "chcon", "restorecon", "update-crypto-policies", "mknod", "k3s-uninstall.sh":
		return systemEntry18
	case "history":
		return systemEntry19
	case "fuser":
		return systemEntry20
	case "virsh", "vboxmanage", "vagrant", "multipass", "lxc", "incus", "limactl", "colima", "qm", "pct":
		return systemEntry21
	case "gsettings", "dconf", "xdg-settings", "rfkill":
		return systemEntry22
	case "mkcert":
		return systemEntry23
	case "adb":
		return systemEntry24
	case "diskpart", "format.com", "bcdboot", "bootrec":
		return windowsEntry0
	case "format", "cipher":
		return windowsEntry1
	case "vssadmin", "wbadmin":
		return windowsEntry2
	case "reg", "sc", "schtasks", "bcdedit", "netsh", "wevtutil", "dism", "manage-bde", "setx", "takeown":
		return windowsEntry3
	case "net", "wmic", "icacls", "taskkill":
		return windowsEntry4
	case "wsl":
		return windowsEntry5
	case "robocopy":
		return windowsEntry6
	case "nohup", "setsid", "exec", "builtin", "busybox", "toybox", "unbuffer", "chronic", "caffeinate", "noglob", "nocorrect", "winpty", "fakeroot", "proxychains", "torsocks", "tsocks":
		return wrappersEntry0
	case "timeout", "gtimeout":
		return wrappersEntry1
	case "nice", "ionice", "stdbuf":
		return wrappersEntry2
	case "time", "gtime":
		return wrappersEntry3
	case "taskset", "chrt", "setarch":
		return wrappersEntry4
	case "flock":
		return wrappersEntry5
	case "watch":
		return wrappersEntry6
	case "script":
		return wrappersEntry7
	case "strace", "ltrace", "valgrind", "xvfb-run", "numactl", "prlimit", "unshare", "firejail", "setpriv", "systemd-inhibit":
		return wrappersEntry8
	case "chroot", "nsenter":
		return wrappersEntry9
	case "rtk":
		return wrappersEntry10
	case "direnv":
		return wrappersEntry11
	case "dotenv", "dotenvx", "env-cmd":
		return wrappersEntry12
	case "concurrently":
		return wrappersEntry13
	case "hyperfine":
		return wrappersEntry14
	case "tmux":
		return wrappersEntry15
	case "screen":
		return wrappersEntry16
	case "sshpass":
		return wrappersEntry17
	}
	return nil
}

func agentsEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--settings", "--setting-sources", "--permission-mode", "--model", "-s|--scope"}}, Rules: []rule.Case{{Flag: rule.Words{"--bare", "--safe-mode", "--settings=*disableAllHooks*"}, Is: "self-protection"}, {Flag: rule.Words{"--setting-sources"}, Without: rule.Words{"--setting-sources=*local*"}, Is: "self-protection"}, {Env: rule.Words{"CLAUDE_CODE_{SIMPLE,SAFE_MODE}=*"}, Is: "self-protection"}, {Flag: rule.Words{"--{,allow-}dangerously-skip-permissions", "--permission-mode=bypassPermissions"}, Is: "unguarded-agent"}, {Verb: rule.Words{"doctor", "* {list,get,status,validate}"}, Is: "reads"}, {Verb: rule.Words{"setup-token", "auth"}, Is: "secrets"}, {Verb: rule.Words{"{mcp,plugin,config} {add*,remove,set,install,uninstall,enable,disable}", "update", "install"}, Is: "host-change"}}}
}

func agentsEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-c|--config", "--disable", "-s|--sandbox", "-m|--model"}}, Rules: []rule.Case{{Flag: rule.Words{"--disable=*hooks", "-c=*hooks*=*false"}, Is: "self-protection"}, {Flag: rule.Words{"--yolo", "--dangerously-*", "-s=danger-full-access"}, Is: "unguarded-agent"}, {Verb: rule.Words{"* {list,get,status}"}, Is: "reads"}, {Verb: rule.Words{"login", "logout"}, Is: "secrets"}, {Verb: rule.Words{"mcp {add,remove}"}, Is: "host-change"}}}
}

func agentsEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--approval-mode"}}, Rules: []rule.Case{{Verb: rule.Words{"hooks {disable*,uninstall}"}, Is: "self-protection"}, {Flag: rule.Words{"--pure"}, Is: "self-protection"}, {Flag: rule.Words{"-y", "--yolo", "--approval-mode=yolo", "--allow-all{,-tools}", "--yes-always", "--dangerously-*", "--force"}, Is: "unguarded-agent"}, {Verb: rule.Words{"deploy", "{app,env,svc,job,pipeline} {deploy,delete}"}, Is: "cloud-change"}}}
}

func agentsEntry3() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Switches: rule.Words{"-ne|--no-extensions"}}, Rules: []rule.Case{{Flag: rule.Words{"-ne"}, Is: "self-protection"}}}
}

func agentsEntry4() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"send", "session send", "capture", "status", "list", "ls"}, Is: "local-service"}}}
}

func backupsEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-r|--repo", "-p|--password-file", "-t|--target", "-o|--option", "--tag"}}, Rules: []rule.Case{{Verb: rule.Words{"snapshots", "list", "ls", "find", "stats", "check", "diff", "info", "repo-list", "version", "verify", "collection-status", "list-current-files", "* {list,ls,status,show}"}, Without: rule.Words{"--repair"}, Is: "reads"}, {Flag: rule.Words{"-n", "--dry-run"}, Is: "checks"}, {Verb: rule.Words{"restore"}, Flag: rule.Words{"-t"}, Roles: rule.Roles{Writes: rule.Selectors{"-t"}}}, {Verb: rule.Words{"extract", "mount"}, Is: "edits"}, {Verb: rule.Words{"backup", "create", "init", "snapshot create"}, Is: "upload"}}, Default: "deletes-backups"}
}

func backupsEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-n|--namespace", "-c|--config"}}, Rules: []rule.Case{{Verb: rule.Words{"info", "check", "status", "version", "get", "describe", "*list*", "latestbackup", "destinationinfo", "* {get,describe,logs}"}, Is: "reads"}, {Flag: rule.Words{"--list", "--dry-run"}, Is: "reads"}, {Verb: rule.Words{"*delete*", "expire", "thin*", "* delete"}, Is: "deletes-backups"}, {Flag: rule.Words{"--delete*"}, Is: "deletes-backups"}}, Default: "data-change"}
}

func buildEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-C|--directory", "-f|--file", "-o", "-W", "-I"}, Switches: rule.Words{"-n|--dry-run|--just-print", "-q|--question"}}, Rules: []rule.Case{{Flag: rule.Words{"-n", "-q"}, Is: "checks"}, {Verb: rule.Words{"install", "uninstall"}, Arg: rule.Words{"{PREFIX,prefix}=/{usr,opt}*"}, Without: rule.Words{"DESTDIR=*"}, Is: "host-change"}, {Verb: rule.Words{"release"}, Bare: true, Is: "unknown"}, {Roles: rule.Roles{Tasks: rule.Selectors{"args"}}}}}
}

func buildEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-f|--justfile", "-d|--dir|--working-directory", "-t|--taskfile"}}, Rules: []rule.Case{{Flag: rule.Words{"-l", "--list", "--list-all", "--summary", "--show", "-n", "--dry", "--dry-run"}, Is: "reads"}, {Arg: rule.Words{"*+*"}, Flag: rule.Words{"--push"}, Is: "publish"}, {Roles: rule.Roles{Tasks: rule.Selectors{"args"}}}}}
}

func buildEntry2() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"test", "coverage", "lint", "check"}, Is: "checks"}, {Verb: rule.Words{"query", "cquery", "aquery", "info", "version"}, Is: "reads"}, {Verb: rule.Words{"build", "clean", "fetch", "fmt"}, Is: "builds"}, {Verb: rule.Words{"run"}, Arg: rule.Words{"*[:._]{push,publish,deploy,apply}"}, Is: "deploy"}}}
}

func buildEntry3() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-B", "-C", "-S", "-G", "--prefix", "--build", "--install", "--target"}}, Rules: []rule.Case{{Flag: rule.Words{"--prefix"}, With: rule.Words{"--install"}, Roles: rule.Roles{Writes: rule.Selectors{"--prefix"}}}, {Flag: rule.Words{"--install", "-E", "-P", "--target=install"}, Is: "unknown"}, {Arg: rule.Words{"install"}, Is: "unknown"}, {Is: "builds", Roles: rule.Roles{Writes: rule.Selectors{"-B"}}}}}
}

func buildEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-o|--output"}}, Rules: []rule.Case{{Is: "builds", Roles: rule.Roles{Writes: rule.Selectors{"-o"}}}}}
}

func buildEntry5() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"gh-deploy", "deploy"}, Is: "deploy"}}, Default: "builds"}
}

func buildEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"push"}, Is: "publish"}, {Verb: rule.Words{"lint", "breaking"}, Is: "checks"}, {Verb: rule.Words{"generate", "build", "format"}, Is: "builds"}}}
}

func cloudsEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Switches: rule.Words{"--debug", "--recursive", "--dryrun", "--dry-run", "--force", "--delete", "--quiet", "--only-show-errors", "--with-decryption", "--human-readable", "--summarize", "--follow", "--follow-symlinks", "--exact-timestamps", "--size-only"}, Style: "greedy"}, Rules: []rule.Case{{Verb: rule.Words{"secretsmanager {,batch-}get-secret-value", "sts {assume-*,get-*-token}", "* get-{login,login-password,authorization-token,access-token,token,*credentials*,password-data,*-password}", "* generate-*-auth-token", "kms decrypt", "configure export-credentials"}, Is: "secrets"}, {Flag: rule.Words{"--with-decryption", "--include-value", "--include-values"}, Is: "secrets"}, {Verb: rule.Words{"configure {get,set}"}, Arg: rule.Words{"*{secret,token,access_key}*"}, Is: "secrets"}, {Verb: rule.Words{"** help", ""}, Bare: true, Is: "reads"}, {Verb: rule.Words{"s3api get-object"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"last"}}}, {Verb: rule.Words{"* {,batch-,admin-,transact-}{get,list,describe,check}{,-*}", "* {search,lookup,head,filter,validate,simulate,estimate,preview,detect}{,-*}", "* {wait,query,scan,tail,ls,presign,select-*,download-*}", "iam generate-*-{report,details}", "route53 test-dns-answer", "logs {start,stop}-query", "logs start-live-tail", "logs test-*", "sts decode-authorization-message"}, Is: "reads"}, {Flag: rule.Words{"--dryrun", "--dry-run", "--generate-cli-skeleton", "--no-execute-changeset"}, Is: "checks"}, {Verb: rule.Words{"s3 {cp,sync} s3://*"}, Without: rule.Words{"s3://*"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"last"}}}, {Flag: rule.Words{"--endpoint-url=http://{localhost,127.0.0.1}{,:*,/*}"}, Is: "local-service"}, {Verb: rule.Words{"sso", "login", "logout"}, Is: "secrets"}, {Verb: rule.Words{"configure"}, Is: "host-change"}, {Verb: rule.Words{"eks update-kubeconfig"}, Is: "unknown"}, {Verb: rule.Words{"athena start-query-execution", "{rds-data,redshift-data,dynamodb} execute-statement"}, Flag: rule.Words{"--query-string", "--sql", "--statement"}, Roles: rule.Roles{SQL: rule.Selectors{"--query-string", "--sql", "--statement"}}}, {Verb: rule.Words{"{ses,sesv2,sns} {send-*,publish}"}, Is: "sends-message"}}, Default: "cloud-change"}
}

func cloudsEntry1() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"exec"}, Roles: rule.Roles{Runs: "dashes"}}, {Verb: rule.Words{"list", "ls"}, Is: "reads"}}, Default: "secrets"}
}

func cloudsEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Switches: rule.Words{"-q|--quiet", "--async", "--recursive", "--dry-run", "--log-http", "--all", "--force"}, Style: "greedy"}, Rules: []rule.Case{{Verb: rule.Words{"** print-*-token", "** secrets versions access", "** kms decrypt", "** get-{key-string,auth-string,authorization}", "** fetch-*-token"}, Is: "secrets"}, {Flag: rule.Words{"--dry-run", "--validate-only"}, Is: "checks"}, {Verb: rule.Words{"** emulators"}, Is: "local-service"}, {Verb: rule.Words{"* ** {delete,create,update,deploy,patch,start,stop,reset,restart,resize,enable,disable,execute,call,publish,snapshot,rm,ssh,scp}", "* ** {pause,resume,cancel,import,restore,rollback,undelete}", "** {jobs,triggers,workflows} run", "** {add,remove,set}-*"}, Is: "cloud-change"}, {Verb: rule.Words{"config {set,unset}", "config configurations activate", "** get-credentials"}, Is: "unknown"}, {Verb: rule.Words{"info", "version", "help", "topic", "** {list,describe,read,tail,log,ls,cat,du,get,search,wait}", "** {list,describe,search,get,query,check,validate}-*", "** {show,lookup,validate,test-iam-permissions,stream-logs}"}, Is: "reads"}, {Verb: rule.Words{"storage {cp,rsync} gs://*"}, Without: rule.Words{"gs://*"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"last"}}}, {Verb: rule.Words{"auth"}, Is: "secrets"}, {Verb: rule.Words{"config", "components", "init"}, Is: "host-change"}, {Bare: true, Is: "reads"}}, Default: "cloud-change"}
}

func cloudsEntry3() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-o", "-h", "-u", "-i", "-x"}}, Rules: []rule.Case{{Verb: rule.Words{"ls", "cat", "du", "stat", "hash", "version", "help", "* {get,list}"}, Is: "reads"}, {Verb: rule.Words{"rsync"}, Flag: rule.Words{"-n"}, Is: "checks"}, {Verb: rule.Words{"{cp,rsync} gs://*"}, Without: rule.Words{"gs://*"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"last"}}}, {Bare: true, Is: "reads"}}, Default: "cloud-change"}
}

func cloudsEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--project_id", "--location", "--format", "--dataset_id", "-n|--max_rows", "--destination_table"}}, Rules: []rule.Case{{Verb: rule.Words{"ls", "show", "head", "version", "help", "wait", "get-iam-policy"}, Is: "reads"}, {Flag: rule.Words{"--dry_run"}, Is: "checks"}, {Verb: rule.Words{"query"}, Without: rule.Words{"--destination_table"}, Roles: rule.Roles{SQL: rule.Selectors{"args", "stdin"}}}, {Bare: true, Is: "reads"}}, Default: "database-change"}
}

func cloudsEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-g", "-n", "-o", "-l", "-s", "-f", "-c", "-p", "-u", "-q", "-m|--method"}, Switches: rule.Words{"--debug", "--verbose", "--only-show-errors", "--yes", "--what-if", "--dryrun"}, Style: "greedy"}, Rules: []rule.Case{{Verb: rule.Words{"keyvault {secret,key} {download,backup}", "keyvault secret show", "account get-access-token", "** {keys,credential,credentials} {list,show}", "** {list-keys,show-connection-string,list-publishing-*,generate-sas}", "login", "logout", "acr login", "** get-*{key,keys,token,sas-urls,kubeconfig,kube-config,connection-info}"}, Is: "secrets"}, {Flag: rule.Words{"--what-if", "--dryrun", "--dry-run"}, Is: "checks"}, {Verb: rule.Words{"account set", "aks get-credentials"}, Is: "unknown"}, {Verb: rule.Words{"** get-*credential*"}, Is: "secrets"}, {Verb: rule.Words{"** query{,-*} {create,delete,update,run,publish,vote}"}, Is: "cloud-change"}, {Verb: rule.Words{"version", "** {list,show,exists,wait,tail,query,what-if,validate}", "** {list,show,check,get,validate,query}-*", "group export"}, Is: "reads"}, {Verb: rule.Words{"** {get,logs,status,stats,history,test-ip-flow,test-connectivity}"}, Bare: true, Is: "reads"}, {Verb: rule.Words{"find", "bicep"}, Without: rule.Words{"publish"}, Is: "reads"}, {Verb: rule.Words{"rest"}, Without: rule.Words{"-m={[pP]*,[dD]*}"}, Is: "reads"}, {Verb: rule.Words{"** download{,-batch}"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"--file", "-f", "--destination"}}}, {Verb: rule.Words{"config", "configure", "extension", "upgrade"}, Is: "host-change"}, {Bare: true, Is: "reads"}}, Default: "cloud-change"}
}

func cloudsEntry6() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Style: "greedy"}, Rules: []rule.Case{{Verb: rule.Words{"** {delete,destroy,rm,create,update,terminate,stop,reboot,poweroff}"}, Is: "cloud-change"}, {Verb: rule.Words{"version", "help", "** {list,ls,get,show,describe,view,info,logs,validate,summary}", "** {list,get}-*", "** *-list", "*.{info,ls}", "* {Describe,List,Get}*"}, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"auth", "login"}, Is: "secrets"}, {Bare: true, Is: "reads"}}, Default: "cloud-change"}
}

func cloudsEntry7() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"inspect*"}, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}}, Default: "cloud-change"}
}

func cloudsEntry8() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"launch", "up", "down", "exec", "{job,jobs,serve} {launch,submit,up,down,cancel}"}, Without: rule.Words{"--dryrun"}, Is: "cloud-change"}, {Verb: rule.Words{"status", "queue", "logs", "check"}, Is: "reads"}}}
}

func cloudsEntry9() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--test-only"}, Is: "checks"}}, Default: "cluster-change"}
}

func containersEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-H|--host|--url", "-c|--context|--connection", "-f|--file|--filter", "-p|--publish|--project-name", "-e|--env", "-v|--volume", "-w|--workdir", "-u|--user", "-l|--label", "-m|--memory", "-o|--output", "--name", "--mount", "--network|--net", "--entrypoint", "--env-file", "--platform", "--profile", "--project-directory", "--config", "--log-level", "--restart", "--pid", "--cap-add", "--gpus", "--cpus", "--add-host", "--hostname", "--device", "--shm-size", "--security-opt", "--pull", "--tmpfs", "--ulimit", "--format", "--dns", "--expose", "--group-add", "--health-cmd", "--ipc", "--link", "--log-driver", "--log-opt", "--network-alias", "--runtime", "--userns", "--volumes-from", "--cap-drop", "-n|--namespace", "--annotation", "--attach", "--cgroup-parent", "--cgroupns", "--cidfile", "--cpu-period", "--cpu-quota", "--cpu-shares", "--cpuset-cpus", "--cpuset-mems", "--detach-keys", "--dns-option", "--dns-search", "--domainname", "--health-interval", "--health-retries", "--health-start-period", "--health-timeout", "--ip", "--ip6", "--isolation", "--label-file", "--mac-address", "--memory-reservation", "--memory-swap", "--oom-score-adj", "--pids-limit", "--stop-signal", "--stop-timeout", "--storage-opt", "--sysctl", "--tlscacert", "--tlscert", "--tlskey", "--uts", "--volume-driver"}}, Rules: []rule.Case{{Verb: rule.Words{"secret inspect"}, Flag: rule.Words{"--showsecret"}, Is: "secrets"}, {Verb: rule.Words{"ps", "images", "logs", "inspect", "info", "version", "stats", "top", "port", "diff", "history", "events", "search", "wait", "help", "scout", "buildx imagetools inspect"}, Is: "reads"}, {Verb: rule.Words{"{container,image,volume,network,system,context,buildx,builder,pod,machine} {ls,list,ps,inspect,logs,df,du,info,show,history}", "{container,system,pod,compose} {top,port,stats,events}", "{compose,manifest,service,stack,node,secret,config,plugin} {ls,ps,inspect,logs,config,images,services}", "{compose,buildx} version", "{container,image,volume,network,pod,secret,manifest} exists", "image {tree,diff}", "kube generate", "system connection list", "{artifact,quadlet,farm} {ls,list,inspect,print}"}, Is: "reads"}, {Verb: rule.Words{"compose"}, Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"push", "{image,compose,manifest,plugin,artifact} {push,publish}", "buildx imagetools create", "farm build", "trust"}, Is: "publish"}, {Verb: rule.Words{"image scp"}, Is: "other-host"}, {Verb: rule.Words{"kube apply"}, Is: "cluster-change"}, {Verb: rule.Words{"build", "buildx", "image build", "compose build"}, Flag: rule.Words{"--push", "-o=*{type=registry,push=true}*"}, Is: "publish"}, {Verb: rule.Words{"login", "logout"}, Is: "secrets"}, {Verb: rule.Words{"swarm", "service", "stack", "node", "secret", "config"}, Is: "cluster-change"}, {Remote: rule.Selectors{"-H", "$DOCKER_HOST", "$CONTAINER_HOST"}, Is: "other-host"}, {Flag: rule.Words{"--context=*{prod,staging,remote}*"}, Is: "other-host"}, {Verb: rule.Words{"build", "bake", "{image,compose,builder} build", "buildx {build,bake}", "tag", "image tag", "commit"}, Is: "builds"}, {Verb: rule.Words{"pull", "{image,compose} pull", "save", "load", "export", "image {save,load}", "container export"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"-o"}}}, {Verb: rule.Words{"rm", "rmi", "{container,image} {rm,remove}", "image prune", "compose rm"}, Flag: rule.Words{"-v", "--volumes", "-a", "--all", "-n", "-f={,[ils]}[av]{,[afilsv]}", "-f=-{[a-z]*,-all*,-vol*}"}, Is: "deletes-data"}, {Verb: rule.Words{"image prune", "compose rm"}, Remote: rule.Selectors{"daemon"}, Is: "other-host"}, {Verb: rule.Words{"image prune", "compose rm"}, Is: "local-service"}, {Verb: rule.Words{"rm", "rmi", "{container,image} {rm,remove}", "image prune", "compose rm"}, Flag: rule.Words{"-f={[!A-Za-z0-9]*,*=*}"}, Is: "deletes-data"}, {Verb: rule.Words{"rm", "rmi", "{container,image} {rm,remove}", "image prune", "compose rm"}, Arg: rule.Words{"[!A-Za-z0-9]*"}, Is: "deletes-data"}, {Verb: rule.Words{"rm", "rmi", "{container,image} {rm,remove}", "image prune", "compose rm"}, Remote: rule.Selectors{"daemon"}, Is: "other-host"}, {Verb: rule.Words{"rm", "rmi", "{container,image} {rm,remove}", "image prune", "compose rm"}, Is: "local-service"}, {Verb: rule.Words{"{container,image,volume,network,system,builder,buildx,compose,pod,machine,artifact} {rm,remove,prune,reset}"}, Is: "deletes-data"}, {Verb: rule.Words{"compose down"}, Flag: rule.Words{"-v", "--volumes", "--rmi"}, Is: "deletes-data"}, {Verb: rule.Words{"kube down", "kube play", "play kube"}, Flag: rule.Words{"--force"}, Is: "deletes-data"}, {Verb: rule.Words{"compose down", "kube down"}, Remote: rule.Selectors{"daemon"}, Is: "other-host"}, {Verb: rule.Words{"unshare"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"run", "create", "container {run,create}"}, Flag: rule.Words{"--privileged", "--pid=host", "--cap-add={ALL,SYS_ADMIN}", "-v={/,/etc,/root,/home,/Users,/usr,/var,/dev,~}{,/}:*", "-v=*{docker.sock,/.ssh,/.aws}*", "--mount=*{source,src}=/,*"}, Is: "host-change"}, {Verb: rule.Words{"run", "container run"}, Flag: rule.Words{"-v=/{home,Users}/*:*"}, Without: rule.Words{"-v=/{home,Users}/*/*:*"}, Is: "host-change"}, {Verb: rule.Words{"run", "exec", "{container,compose} {run,exec}"}, Is: "local-service", Roles: rule.Roles{Runs: "rest", Container: true}}, {Verb: rule.Words{"cp", "{container,compose} cp"}, Arg: rule.Words{"*"}, Is: "local-service", Roles: rule.Roles{Writes: rule.Selectors{"last"}}}, {Verb: rule.Words{"stop", "container stop"}, Arg: rule.Words{"[!A-Za-z0-9]*"}, Is: "host-change"}, {Verb: rule.Words{"kill", "{container,compose,pod} kill", "context {use,create,rm,update}", "plugin", "quadlet", "auto-update"}, Is: "host-change"}, {Verb: rule.Words{"system connection {default,add,remove,rm,rename}"}, Is: "host-change"}, {Verb: rule.Words{"compose", "container", "network", "volume", "pod", "machine", "buildx", "create", "start", "stop", "restart", "pause", "unpause", "rename", "update", "attach"}, Is: "local-service"}}}
}

func containersEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-f|--file", "-p|--project-name", "-H|--host", "-e|--env", "-w|--workdir", "-u|--user", "-v|--volume", "--env-file", "--profile", "--project-directory", "--context", "--entrypoint"}}, Rules: []rule.Case{{Verb: rule.Words{"ps", "ls", "logs", "config", "images", "top", "port", "events", "version"}, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"push"}, Is: "publish"}, {Remote: rule.Selectors{"-H", "$DOCKER_HOST", "$CONTAINER_HOST"}, Is: "other-host"}, {Verb: rule.Words{"down"}, Flag: rule.Words{"-v", "--volumes", "--rmi"}, Is: "deletes-data"}, {Verb: rule.Words{"rm"}, Flag: rule.Words{"-v", "--volumes", "-f={,s}v{,s}", "-f=-*v*"}, Is: "deletes-data"}, {Verb: rule.Words{"rm", "down"}, Remote: rule.Selectors{"daemon"}, Is: "other-host"}, {Verb: rule.Words{"kill"}, Is: "host-change"}, {Verb: rule.Words{"run", "exec"}, Is: "local-service", Roles: rule.Roles{Runs: "rest", Container: true}}, {Verb: rule.Words{"build"}, Is: "builds"}}, Default: "local-service"}
}

func containersEntry2() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"inspect", "list-tags", "ls", "catalog", "digest", "config", "validate", "discover", "tree", "version", "verify*", "* {ls,get,fetch,inspect,digest,tags}"}, Is: "reads"}, {Verb: rule.Words{"manifest"}, Without: rule.Words{"delete", "rm", "put", "push"}, Is: "reads"}, {Verb: rule.Words{"pull", "export", "download"}, Is: "downloads"}, {Verb: rule.Words{"copy * {dir,oci,oci-archive,docker-archive,docker-daemon,containers-storage}:*"}, Is: "downloads"}, {Flag: rule.Words{"--local", "--push=false"}, Is: "builds"}, {Verb: rule.Words{"login", "logout", "auth"}, Is: "secrets"}}, Default: "publish"}
}

func containersEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"ps", "pods", "images", "logs", "inspect*", "info", "stats", "version", "containers", "* {ls,list}"}, Without: rule.Words{"rm", "delete"}, Is: "reads"}, {Verb: rule.Words{"push", "* push"}, Is: "publish"}, {Verb: rule.Words{"rm", "rmi", "rmp", "prune", "* {rm,delete}"}, Is: "deletes-data"}, {Verb: rule.Words{"build", "bud"}, Is: "builds"}}}
}

func databasesEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Switches: rule.Words{"-h"}}, Rules: []rule.Case{{Flag: rule.Words{"--dryRun"}, Is: "checks"}}, Default: "database-change"}
}

func databasesEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-h|--host", "--uri"}}, Rules: []rule.Case{{Remote: rule.Selectors{"-h", "--uri", "$PGHOST"}, Is: "database-change"}, {Flag: rule.Words{"--drop", "--delete"}, Is: "database-change"}}, Default: "local-service"}
}

func databasesEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-h|--host", "--file", "-f", "--out", "--result-file"}}, Roles: rule.Roles{Writes: rule.Selectors{"--file", "-f", "--out", "--result-file"}}, Default: "reads"}
}

func databasesEntry3() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-d|--dbname", "-h|--host"}}, Rules: []rule.Case{{Flag: rule.Words{"-d"}, Without: rule.Words{"-l", "--list"}, Is: "database-change"}}, Default: "reads"}
}

func databasesEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-h|--host", "-u|--user", "-D|--pgdata", "-l|--log", "-c"}}, Rules: []rule.Case{{Verb: rule.Words{"status", "ping", "version", "processlist", "variables", "extended-status", "info", "ring", "list", "*stats", "describe*", "* * status"}, Is: "reads"}, {Verb: rule.Words{"start", "create", "init", "initdb", "* * start"}, Without: rule.Words{"-h"}, Is: "local-service"}}, Default: "database-change"}
}

func databasesEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--bootstrap-server"}}, Rules: []rule.Case{{Flag: rule.Words{"--list", "--describe", "--verify", "--generate", "--dry-run"}, Is: "reads"}, {Flag: rule.Words{"--reset-offsets"}, Without: rule.Words{"--execute"}, Is: "checks"}, {Flag: rule.Words{"--create"}, With: rule.Words{"--bootstrap-server={localhost,127.0.0.1}:*"}, Is: "local-service"}}, Default: "data-change"}
}

func databasesEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-L", "-C", "-Q"}, Is: "reads"}, {Flag: rule.Words{"-P"}, Is: "data-change"}}}
}

func databasesEntry7() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-p", "-n", "-s", "-H", "-u", "-V"}, Style: "greedy"}, Rules: []rule.Case{{Verb: rule.Words{"** {delete,rm,purge}"}, Is: "data-change"}, {Verb: rule.Words{"status", "cluster_status", "list_*", "report", "ping", "version", "help", "query", "sub", "export", "** {list,ls,info,show,describe,view,report,stats,health,consume}"}, Is: "reads"}, {Verb: rule.Words{"server start-dev"}, Is: "local-service"}}, Default: "data-change"}
}

func databasesEntry8() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-A|--app", "-b|--broker"}}, Rules: []rule.Case{{Verb: rule.Words{"purge", "empty", "control", "* {delete,reset,clean,clear,downgrade}"}, Is: "data-change"}, {Verb: rule.Words{"status", "inspect", "info", "* list*"}, Is: "reads"}}}
}

func databasesEntry9() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--output"}}, Rules: []rule.Case{{Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"show*", "status", "healthcheck"}, Is: "reads"}, {Flag: rule.Words{"--output"}, Without: rule.Words{"--output=http*", "--delete"}, Roles: rule.Roles{Writes: rule.Selectors{"--output"}}}, {Verb: rule.Words{"start", "stop"}, Is: "local-service"}}, Default: "data-change"}
}

func databasesEntry10() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-e|--execute", "-q|--query"}, Style: "greedy"}, Rules: []rule.Case{{Verb: rule.Words{"sql"}, Roles: rule.Roles{SQL: rule.Selectors{"-e", "-q", "stdin"}}}, {Verb: rule.Words{"db shell *"}, Roles: rule.Roles{SQL: rule.Selectors{"args", "stdin"}}}, {Verb: rule.Words{"** {delete,destroy}"}, Is: "database-change"}, {Verb: rule.Words{"version", "me", "read", "count", "** {list,ls,show,get,diff,status,whoami}"}, Is: "reads"}, {Verb: rule.Words{"start-single-node", "demo", "dev"}, Is: "local-service"}}, Default: "database-change"}
}

func databasesEntry11() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-c|--command", "-q|--query", "-e|--execute"}}, Roles: rule.Roles{SQL: rule.Selectors{"-c", "-q", "-e", "stdin"}}}
}

func databasesEntry12() *rule.Program {
	return &rule.Program{Roles: rule.Roles{SQL: rule.Selectors{"stdin"}}}
}

func databasesEntry13() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"*{DELETE,delete,DROP,drop} *", "load", "restore"}, Is: "database-change"}}}
}

func databasesEntry14() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--execute"}, Is: "database-change"}}, Default: "checks"}
}

func disksEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-t|--type", "-L", "-n", "-b", "-O", "-E", "-U", "-d"}}, Rules: []rule.Case{{Arg: rule.Words{"*.{img,raw,iso}"}, Without: rule.Words{"/dev/*"}, Roles: rule.Roles{Writes: rule.Selectors{"first"}}}}, Default: "wrecks-host"}
}

func disksEntry1() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-l", "--list", "--dump", "-p", "--print"}, Without: rule.Words{"-Z", "-z", "--zap*", "-d", "-o"}, Is: "reads"}, {Verb: rule.Words{"* print", "* unit * print"}, Bare: true, Is: "reads"}, {Verb: rule.Words{"*.{img,raw}"}, Is: "edits"}}, Default: "wrecks-host"}
}

func disksEntry2() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-a", "--all", "-o", "--offset"}, Without: rule.Words{"-n", "--no-act"}, Is: "wrecks-host"}}, Default: "reads"}
}

func disksEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"devices", "getvar"}, Is: "reads"}}, Default: "wrecks-host"}
}

func disksEntry4() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-n", "-N"}, Is: "checks"}}, Default: "host-change"}
}

func disksEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-t|--types"}}, Rules: []rule.Case{{Bare: true, Without: rule.Words{"-a", "--all", "-B", "-o"}, Is: "reads"}}, Default: "host-change"}
}

func disksEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Bare: true, Without: rule.Words{"-D", "--detach-all"}, Is: "reads"}}, Default: "host-change"}
}

func disksEntry7() *rule.Program {
	return &rule.Program{Roles: rule.Roles{Writes: rule.Selectors{"second"}}}
}

func disksEntry8() *rule.Program {
	return &rule.Program{Roles: rule.Roles{Deletes: rule.Selectors{"rest"}}}
}

func disksEntry9() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"trash", "remove"}, Without: rule.Words{"--empty"}, Roles: rule.Roles{Deletes: rule.Selectors{"args"}}}, {Verb: rule.Words{"trash"}, Is: "deletes-data"}, {Bare: true, Is: "deletes-data"}}}
}

func disksEntry10() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--security-*", "--trim-*", "--write-sector", "-w", "--zero-superblock", "--create", "-C", "--stop", "--fail", "--remove", "--grow"}, Is: "wrecks-host"}}, Default: "reads"}
}

func disksEntry11() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"list", "ls", "status", "get", "iostat", "history", "diff", "info", "table", "luksDump", "isLuks", "*-log", "id-*", "* {list,show,df,du,usage,status,stats}"}, Is: "reads"}, {Verb: rule.Words{"destroy"}, Flag: rule.Words{"-n"}, Is: "checks"}, {Verb: rule.Words{"destroy", "rollback", "labelclear", "format", "sanitize", "erase", "luks{Format,Erase,KillSlot,RemoveKey}", "remove*", "* {delete,remove}"}, Is: "wrecks-host"}}, Default: "host-change"}
}

func filesEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-n|--lines", "-c|--bytes"}}, Roles: rule.Roles{Reads: rule.Selectors{"args"}, Prints: "input"}, Default: "reads"}
}

func filesEntry1() *rule.Program {
	return &rule.Program{Default: "reads"}
}

func filesEntry2() *rule.Program {
	return &rule.Program{Roles: rule.Roles{Reads: rule.Selectors{"args"}}, Default: "reads"}
}

func filesEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-d", "-s"}, Is: "reads"}, {Is: "reads", Roles: rule.Roles{Prints: "decoded"}}}}
}

func filesEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-o|--output", "-k|--key", "-t|--field-separator", "-T", "-S"}}, Roles: rule.Roles{Reads: rule.Selectors{"args"}, Writes: rule.Selectors{"-o"}, Prints: "input"}, Default: "reads"}
}

func filesEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--arg", "--argjson", "-f|--from-file", "--indent"}}, Roles: rule.Roles{Reads: rule.Selectors{"rest"}}, Default: "reads"}
}

func filesEntry6() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Switches: rule.Words{"-i|--inplace|--in-place"}}, Rules: []rule.Case{{Flag: rule.Words{"-i"}, Roles: rule.Roles{Writes: rule.Selectors{"last"}}}, {Roles: rule.Roles{Reads: rule.Selectors{"rest"}}}}}
}

func filesEntry7() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Switches: rule.Words{"-d|-D|--decode"}}, Roles: rule.Roles{Reads: rule.Selectors{"args"}}, Rules: []rule.Case{{Flag: rule.Words{"-d"}, Is: "reads", Roles: rule.Roles{Prints: "decoded"}}}, Default: "reads"}
}

func filesEntry8() *rule.Program {
	return &rule.Program{Roles: rule.Roles{Reads: rule.Selectors{"args"}, Prints: "decoded"}, Default: "reads"}
}

func filesEntry9() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-m|--mode"}}, Roles: rule.Roles{Writes: rule.Selectors{"args"}}}
}

func filesEntry10() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-d|--date", "-r|--reference", "-t"}}, Roles: rule.Roles{Writes: rule.Selectors{"args"}}}
}

func filesEntry11() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-l|--length", "-o|--offset"}}, Roles: rule.Roles{Writes: rule.Selectors{"args"}}}
}

func filesEntry12() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-c|--cmd"}}, Roles: rule.Roles{Writes: rule.Selectors{"args"}}, Rules: []rule.Case{{Flag: rule.Words{"-c={,:}!*", "-c={,:}{sh,shell,term,terminal}"}, Is: "open-shell"}}}
}

func filesEntry13() *rule.Program {
	return &rule.Program{Roles: rule.Roles{Deletes: rule.Selectors{"args"}}}
}

func filesEntry14() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-l|--lines", "-b|--bytes", "-n|--number"}}, Roles: rule.Roles{Reads: rule.Selectors{"first"}, Writes: rule.Selectors{"."}}}
}

func filesEntry15() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Switches: rule.Words{"-c|--stdout", "-l|--list", "-t|--test"}}, Rules: []rule.Case{{Flag: rule.Words{"-l", "-t"}, Is: "reads"}, {Flag: rule.Words{"-c"}, Roles: rule.Roles{Reads: rule.Selectors{"args"}, Prints: "decoded"}}, {Roles: rule.Roles{Writes: rule.Selectors{"args"}, Prints: "decoded"}}}}
}

func filesEntry16() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-x", "-i", "-P"}}, Rules: []rule.Case{{Flag: rule.Words{"-m", "--move"}, Roles: rule.Roles{Writes: rule.Selectors{"first"}, Deletes: rule.Selectors{"rest"}}}, {Roles: rule.Roles{Reads: rule.Selectors{"rest"}, Writes: rule.Selectors{"first"}}}}}
}

func filesEntry17() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-d", "-P"}}, Rules: []rule.Case{{Flag: rule.Words{"-l", "-t", "-p", "-Z", "-v"}, Is: "reads"}, {Flag: rule.Words{"-d"}, Roles: rule.Roles{Writes: rule.Selectors{"-d"}}}, {Roles: rule.Roles{Writes: rule.Selectors{"."}}}}}
}

func filesEntry18() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-o", "-p"}}, Rules: []rule.Case{{Verb: rule.Words{"l", "t", "i"}, Is: "reads"}, {Verb: rule.Words{"x", "e"}, Flag: rule.Words{"-o"}, Roles: rule.Roles{Writes: rule.Selectors{"-o"}}}, {Verb: rule.Words{"x", "e"}, Roles: rule.Roles{Writes: rule.Selectors{"."}}}, {Verb: rule.Words{"a", "u", "d"}, Roles: rule.Roles{Reads: rule.Selectors{"rest"}, Writes: rule.Selectors{"first"}}}}}
}

func filesEntry19() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-D|--directory", "-F|--file", "-H|--format"}, Switches: rule.Words{"-i|--extract", "-t|--list"}}, Roles: rule.Roles{Chdir: rule.Selectors{"-D"}}, Rules: []rule.Case{{Flag: rule.Words{"-i"}, Without: rule.Words{"-t"}, Roles: rule.Roles{Writes: rule.Selectors{"."}}}}}
}

func filesEntry20() *rule.Program {
	return &rule.Program{Roles: rule.Roles{Writes: rule.Selectors{"rest"}}}
}

func filesEntry21() *rule.Program {
	return &rule.Program{Roles: rule.Roles{Writes: rule.Selectors{"last"}}}
}

func filesEntry22() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-d", "--delete"}, Roles: rule.Roles{Writes: rule.Selectors{"args"}}}}, Default: "reads"}
}

func filesEntry23() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-t|--target"}}, Rules: []rule.Case{{Flag: rule.Words{"-n", "--dry-run", "--simulate"}, Is: "checks"}, {Flag: rule.Words{"-t"}, Roles: rule.Roles{Writes: rule.Selectors{"-t"}}}, {Verb: rule.Words{"diff", "status", "verify", "doctor", "managed", "source-path"}, Is: "reads"}}, Default: "outside-workspace"}
}

func filesEntry24() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Remote: rule.Selectors{"last"}, Is: "other-host"}}, Default: "unknown"}
}

func forgesEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-R|--repo", "-X|--method", "-f|--raw-field", "-F|--field", "-H|--header", "-q|--jq", "-D|--dir", "--input", "--hostname"}}, Rules: []rule.Case{{Verb: rule.Words{"auth status"}, Without: rule.Words{"-t", "--show-token"}, Is: "reads"}, {Verb: rule.Words{"auth"}, Is: "secrets"}, {Verb: rule.Words{"api"}, Flag: rule.Words{"-X={DELETE,delete}"}, Is: "forge-admin"}, {Verb: rule.Words{"api"}, Flag: rule.Words{"-X={GET,get,HEAD}"}, Is: "reads"}, {Verb: rule.Words{"api graphql"}, Without: rule.Words{"-f=query=*mutation*", "-F=query=*mutation*", "-F=query=@*", "--input"}, Is: "reads"}, {Verb: rule.Words{"api"}, Without: rule.Words{"-X", "-f", "-F", "--input"}, Is: "reads"}, {Verb: rule.Words{"search", "status", "browse", "version", "help", "completion", "* {list,ls,view,status,diff,checks,check,watch,get,logs,verify,verify-asset,item-list,field-list}", "repo {deploy-key,autolink,gitignore,license} {list,view}", "repo read-{dir,file}", "{extension,ext,skill} {search,preview}", "licenses"}, Is: "reads"}, {Bare: true, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"{repo,gist} clone *"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"first"}}}, {Verb: rule.Words{"* download"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"-D"}}}, {Verb: rule.Words{"pr checkout", "co"}, Is: "branches"}, {Verb: rule.Words{"repo set-default"}, Is: "edits"}, {Verb: rule.Words{"alias", "config", "extension", "ext"}, Is: "host-change"}, {Verb: rule.Words{"* delete*", "repo {edit,archive,rename,deploy-key}", "issue transfer", "secret", "variable", "ssh-key", "gpg-key", "workflow {disable,enable}"}, Is: "forge-admin"}, {Verb: rule.Words{"pr merge"}, Flag: rule.Words{"--admin"}, Is: "forge-admin"}, {Verb: rule.Words{"release {create,new,upload,edit}", "skill publish"}, Is: "publish"}, {Verb: rule.Words{"api"}, Arg: rule.Words{"{,*/}repos/*/releases{,/[!g]*,\\?*}"}, Is: "publish"}}, Default: "forge-tool"}
}

func forgesEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-R|--repo", "-X|--method", "-f|--raw-field", "-F|--field", "-H|--header", "--input"}}, Rules: []rule.Case{{Verb: rule.Words{"auth status"}, Without: rule.Words{"-t", "--show-token"}, Is: "reads"}, {Verb: rule.Words{"auth", "variable {get,export}", "config get token"}, Is: "secrets"}, {Verb: rule.Words{"api"}, Flag: rule.Words{"-X={GET,get}"}, Is: "reads"}, {Verb: rule.Words{"api graphql"}, Without: rule.Words{"-f=query=*mutation*", "-F=query=*mutation*", "--input"}, Is: "reads"}, {Verb: rule.Words{"api"}, Without: rule.Words{"-X", "-f", "-F", "--input"}, Is: "reads"}, {Verb: rule.Words{"securefile download"}, Is: "secrets"}, {Verb: rule.Words{"version", "help", "completion", "check-update", "search", "* {list,ls,view,status,diff,get,trace,lint,search,approvers,contributors}", "ci config", "mr issues", "user events", "changelog generate", "issue board view", "{cluster,opentofu} ** list"}, Is: "reads"}, {Verb: rule.Words{"* {clone,download,artifact}"}, Is: "downloads"}, {Verb: rule.Words{"mr checkout", "stack {create,first,last,move,next,prev,switch,save,amend}"}, Is: "branches"}, {Verb: rule.Words{"* delete", "repo {transfer,update}", "variable", "token", "ssh-key", "deploy-key"}, Is: "forge-admin"}, {Verb: rule.Words{"release", "api {,*/}projects/*/releases{,/*}"}, Is: "publish"}, {Bare: true, Is: "reads"}}, Default: "forge-tool"}
}

func forgesEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-r|--repo", "-l|--login", "-o|--output", "--state", "-R|--remote"}}, Rules: []rule.Case{{Verb: rule.Words{"whoami", "help", "open", "ci-status", "* {list,ls,show,search,view}", "actions * {list,ls,view,logs}"}, Is: "reads"}, {Verb: rule.Words{"{issues,issue,i,pulls,pull,pr} [0-9]*", "{issues,issue,i,pulls,pull,pr,label{,s},milestone{,s},ms,release{,s},repo{,s},branches,notification{,s},time{,s},org{,s}}", "organizations"}, Bare: true, Is: "reads"}, {Verb: rule.Words{"clone"}, Is: "downloads"}, {Verb: rule.Words{"{pulls,pull,pr} {checkout,co}"}, Is: "branches"}, {Verb: rule.Words{"login", "logins", "logout"}, Is: "secrets"}, {Verb: rule.Words{"* {delete,rm}", "delete", "admin"}, Is: "forge-admin"}, {Verb: rule.Words{"{release,releases,r} ** {create,c,edit,e}"}, Is: "publish"}, {Bare: true, Is: "reads"}}, Default: "forge-tool"}
}

func forgesEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"me", "info", "version", "help", "validate", "lint", "* {list,ls,view,info,show,validate,process,logs}"}, Is: "reads"}, {Verb: rule.Words{"orb publish"}, Is: "publish"}, {Bare: true, Is: "reads"}}, Default: "forge-tool"}
}

func forgesEntry4() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"push", "submit", "ss", "git push", "stack submit"}, Without: rule.Words{"--dry-run"}, Is: "git-push"}, {Verb: rule.Words{"purge", "clean", "revert", "update", "up"}, Flag: rule.Words{"--all", "-C", "--clean"}, Is: "discards-work"}, {Verb: rule.Words{"status", "st", "log", "diff", "show", "info", "blame"}, Is: "reads"}}}
}

func forgesEntry5() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-n", "--dry-run", "-l", "--list", "-d", "--download"}, Is: "unknown"}, {Verb: rule.Words{"land", "diff", "update", "merge"}, Is: "git-push"}, {Bare: true, Is: "git-push"}}}
}

func forgesEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"status", "st", "log", "diff", "info", "blame", "list", "ls", "cat"}, Is: "reads"}, {Verb: rule.Words{"commit", "ci", "import"}, Is: "git-push"}, {Verb: rule.Words{"delete", "del", "rm", "move", "mv"}, Arg: rule.Words{"*://*"}, Is: "force-push"}, {Verb: rule.Words{"revert"}, Is: "discards-work"}}}
}

func forgesEntry7() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--analyze", "--dry-run"}, Is: "checks"}}, Default: "discards-history"}
}

func hostingEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-t|--token", "-S|--scope", "--cwd", "-e|--env"}}, Rules: []rule.Case{{Verb: rule.Words{"rm", "remove"}, Is: "deploy"}, {Verb: rule.Words{"ls", "list", "inspect", "logs", "whoami", "open", "usage", "help", "* {ls,list,inspect,status,get}", "domains {check,price,search}"}, Is: "reads"}, {Verb: rule.Words{"dev", "build", "link", "init"}, Is: "builds"}, {Verb: rule.Words{"env pull", "pull", "login", "logout"}, Is: "secrets"}}, Default: "deploy"}
}

func hostingEntry1() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"env:{get,list}", "login", "logout"}, Is: "secrets"}, {Verb: rule.Words{"status*", "logs*", "*:{list,get,show,search}", "open*", "watch", "help", "completion", "api {get,list}*"}, Is: "reads"}, {Verb: rule.Words{"dev:exec"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"dev", "serve", "build", "link", "unlink", "functions:{serve,build,create,invoke}"}, Is: "builds"}, {Bare: true, Is: "reads"}}, Default: "deploy"}
}

func hostingEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-a|--app", "-c|--config", "-o|--org"}}, Rules: []rule.Case{{Verb: rule.Words{"version upgrade"}, Is: "host-change"}, {Verb: rule.Words{"status", "logs", "version", "doctor", "help", "docs", "dig", "ping", "platform", "* {list,ls,show,status,validate,whoami}", "* * list", "apps {errors,releases}", "certs check", "ips private", "machine wait", "{postgres,pg} config show", "extensions * status"}, Is: "reads"}, {Verb: rule.Words{"releases"}, Bare: true, Is: "reads"}, {Verb: rule.Words{"auth", "tokens"}, Is: "secrets"}, {Verb: rule.Words{"deploy"}, Flag: rule.Words{"--build-only"}, Without: rule.Words{"--push"}, Is: "builds"}, {Verb: rule.Words{"proxy"}, Is: "local-service"}, {Bare: true, Is: "reads"}}, Default: "deploy"}
}

func hostingEntry3() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-a|--app", "-r|--remote", "-c|--command"}}, Rules: []rule.Case{{Verb: rule.Words{"config", "config:{get,show}", "auth:{token,login}", "login", "*:credentials{,:url}"}, Is: "secrets"}, {Verb: rule.Words{"pg:backups {restore,delete,capture,cancel,schedule,unschedule}"}, Is: "database-change"}, {Verb: rule.Words{"logs", "ps", "apps", "releases", "addons", "domains", "status", "info", "pg", "pipelines", "buildpacks", "access", "whoami", "version", "help", "*:{info,list,report,whoami,output,diagnose,wait,diff,errors,search,versions,history,plans,services,stacks,schedules}", "pg:{ps,backups,bloat,blocking,locks,outliers,calls,cache-hit,extensions,settings,links,seq-scans,vacuum-stats}", "pg:{*-size,index-usage,unused-indexes,long-running-queries}", "certs", "ci", "ci:last", "drains", "features", "labs", "maintenance", "members", "orgs", "teams", "redis", "regions", "spaces", "webhooks", "plugins"}, Is: "reads"}, {Verb: rule.Words{"local*"}, Is: "local-service"}, {Verb: rule.Words{"pg:psql"}, Flag: rule.Words{"-c"}, Roles: rule.Roles{SQL: rule.Selectors{"-c"}}}, {Verb: rule.Words{"{pg,redis}:*"}, Is: "database-change"}, {Bare: true, Is: "reads"}}, Default: "deploy"}
}

func hostingEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-e|--env", "-c|--config", "--command", "--file"}}, Rules: []rule.Case{{Verb: rule.Words{"delete", "rollback", "{secret,d1,queues,workflows} {put,delete,create}"}, Without: rule.Words{"--dry-run"}, Is: "deploy"}, {Verb: rule.Words{"whoami", "tail", "docs", "* {list,info,get,view,status,describe,insights}", "* * {list,info,get,tail,describe}", "r2 bucket {cors,domain,dev-url,lifecycle,lock,notification,catalog,sippy} {list,get}"}, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"dev", "pages dev", "pages functions build", "init", "types", "build", "check", "d1 export", "d1 migrations create"}, Is: "builds"}, {Flag: rule.Words{"--local"}, Is: "local-service"}, {Verb: rule.Words{"d1 execute", "d1 migrations apply"}, Without: rule.Words{"--remote"}, Is: "local-service"}, {Verb: rule.Words{"d1 execute"}, Flag: rule.Words{"--command"}, Roles: rule.Roles{SQL: rule.Selectors{"--command"}}}, {Verb: rule.Words{"login", "logout", "auth"}, Is: "secrets"}, {Bare: true, Is: "reads"}}, Default: "deploy"}
}

func hostingEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-P|--project", "--only", "--token"}}, Rules: []rule.Case{{Verb: rule.Words{"*:secrets:access", "functions:config:get", "auth:export", "login", "login:{ci,add}", "logout"}, Is: "secrets"}, {Verb: rule.Words{"*:{list,get,log,describe,info,diff,sdkconfig}", "firestore:{indexes,locations}", "help"}, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"emulators:exec"}, Is: "local-service", Roles: rule.Roles{Shell: rule.Selectors{"first"}}}, {Verb: rule.Words{"emulators:*", "serve", "init", "use"}, Is: "local-service"}, {Bare: true, Is: "reads"}}, Default: "deploy"}
}

func hostingEntry6() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--workdir", "--project-ref", "--db-url"}}, Rules: []rule.Case{{Verb: rule.Words{"projects api-keys"}, Is: "secrets"}, {Verb: rule.Words{"status", "inspect", "services", "help", "* {list,ls,get,diff,lint,dump}"}, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"init", "gen", "link", "unlink", "* {new,pull,download}"}, Is: "edits"}, {Verb: rule.Words{"db", "migration"}, Flag: rule.Words{"--linked"}, Is: "database-change"}, {Remote: rule.Selectors{"--db-url"}, Is: "database-change"}, {Verb: rule.Words{"db push"}, Without: rule.Words{"--local"}, Is: "database-change"}, {Verb: rule.Words{"db reset"}, Is: "deletes-data"}, {Verb: rule.Words{"stop"}, Flag: rule.Words{"--no-backup"}, Is: "deletes-data"}, {Verb: rule.Words{"start", "stop", "test", "db {start,push}", "migration up", "functions serve"}, Is: "local-service"}, {Verb: rule.Words{"login", "logout"}, Is: "secrets"}, {Bare: true, Is: "reads"}}, Default: "deploy"}
}

func hostingEntry7() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-s|--service", "-e|--environment"}}, Rules: []rule.Case{{Verb: rule.Words{"status", "logs", "list", "whoami", "docs", "open", "metrics", "help", "completion", "* {list,status,logs}"}, Without: rule.Words{"variables", "variable"}, Is: "reads"}, {Verb: rule.Words{"run"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"variables", "variable", "login"}, Without: rule.Words{"--set", "set", "delete"}, Is: "secrets"}, {Verb: rule.Words{"link", "unlink"}, Is: "edits"}, {Bare: true, Is: "reads"}}, Default: "deploy"}
}

func hostingEntry8() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-s|--stage", "-r|--region", "-f|--function", "-c|--config"}}, Rules: []rule.Case{{Verb: rule.Words{"info", "logs", "print", "metrics", "doctor", "help", "deploy list"}, Is: "reads"}, {Verb: rule.Words{"package", "offline", "invoke local", "create", "plugin"}, Is: "builds"}}, Default: "deploy"}
}

func hostingEntry9() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"** {delete,destroy,remove}"}, Is: "deploy"}, {Verb: rule.Words{"version", "help", "doctor", "config", "apps", "services", "** {list,ls,status,info,show,view,logs,details,health,events,whoami,check,lint}", "*:{list,view}"}, Is: "reads"}, {Flag: rule.Words{"--dry-run", "-T", "--tasks"}, Is: "checks"}, {Verb: rule.Words{"init", "dev", "codegen", "mock", "* dev"}, Is: "local-service"}}, Default: "deploy"}
}

func hostingEntry10() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"deploy", "push", "publish", "rollback", "restart", "restage", "scale", "delete*", "* {create,delete,stop,cancel,rm}", "* deploy{,:*}", "azure * publish"}, Is: "deploy"}}}
}

func hostingEntry11() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"config"}, Is: "secrets"}, {Verb: rule.Words{"get", "logs", "status", "version", "resources", "help", "* {list,retrieve,search}", "* * {list,retrieve}"}, Is: "reads"}, {Verb: rule.Words{"listen", "trigger", "fixtures", "samples"}, Without: rule.Words{"--live"}, Is: "local-service"}, {Verb: rule.Words{"login", "logout"}, Is: "secrets"}, {Bare: true, Is: "reads"}}, Default: "payment"}
}

func hostingEntry12() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"send", "publish", "transfer", "send{toaddress,many,rawtransaction}"}, Is: "payment"}}}
}

func hostingEntry13() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"*:{list,fetch}", "** {list,info}", "version", "help"}, Is: "reads"}}, Default: "sends-message"}
}

func infrastructureEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-chdir", "-var", "-var-file", "-target", "-out", "-state", "--working-dir", "--terragrunt-working-dir"}, Style: "go"}, Rules: []rule.Case{{Verb: rule.Words{"init"}, Flag: rule.Words{"-migrate-state", "-force-copy"}, Is: "cloud-change"}, {Verb: rule.Words{"output"}, Arg: rule.Words{"*{password,secret,token,private_key}"}, Is: "secrets"}, {Verb: rule.Words{"output", "show"}, Bare: true, Flag: rule.Words{"-json"}, Is: "secrets"}, {Verb: rule.Words{"plan", "query", "validate{,-inputs}", "{run-all,run,stack,stacks} {plan,validate,init,output}", "hcl{,fmt,validate}"}, Is: "checks"}, {Verb: rule.Words{"show", "output", "graph{,-dependencies}", "version", "providers", "console", "metadata", "modules", "help", "render{,-json}", "state {list,show,pull}", "state identities", "{workspace,env} {list,show}", "stacks list", "stacks * {list,show,watch}"}, Is: "reads"}, {Bare: true, Is: "reads"}, {Verb: rule.Words{"state"}, Flag: rule.Words{"-dry-run"}, Is: "checks"}, {Verb: rule.Words{"fmt", "init", "get", "workspace {select,new}"}, Is: "edits"}, {Verb: rule.Words{"test"}, Is: "unknown"}, {Verb: rule.Words{"login", "logout"}, Is: "secrets"}}, Default: "cloud-change"}
}

func infrastructureEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-s|--stack", "-C|--cwd"}}, Rules: []rule.Case{{Flag: rule.Words{"--show-secrets"}, Is: "secrets"}, {Verb: rule.Words{"preview", "pre"}, Is: "checks"}, {Flag: rule.Words{"--preview-only"}, Is: "checks"}, {Verb: rule.Words{"logs {remove,rm,share}"}, Is: "cloud-change"}, {Verb: rule.Words{"whoami", "about", "version", "logs", "help", "console", "* {ls,list,get,get-*,output,history,export,graph,info,diff,log,search,describe}", "{stack,env,org,policy,deployment,insights} {tag,schedule,webhook,settings,drift,member,role,group,issue,account} {ls,list,get,status}"}, Is: "reads"}, {Verb: rule.Words{"stack", "config"}, Bare: true, Is: "reads"}, {Verb: rule.Words{"new", "install", "config", "plugin", "convert", "package {add,gen-sdk}", "stack {select,unselect,init,new}"}, Is: "edits"}, {Verb: rule.Words{"login", "logout", "env {open,run}"}, Is: "secrets"}, {Bare: true, Is: "reads"}}, Default: "cloud-change"}
}

func infrastructureEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--profile", "-a|--app", "-c|--context", "--region", "--stage", "-e"}}, Rules: []rule.Case{{Verb: rule.Words{"ls", "list", "diff", "doctor", "context", "metadata", "notices", "output", "logs", "traces", "inspect", "status", "show", "version", "help", "* list"}, Is: "reads"}, {Verb: rule.Words{"synth", "synthesize", "validate", "lint"}, Is: "checks"}, {Flag: rule.Words{"--no-execute-changeset", "--preview", "--show-template"}, Is: "checks"}, {Verb: rule.Words{"init", "get", "install", "build", "local"}, Is: "edits"}, {Bare: true, Is: "reads"}}, Default: "cloud-change"}
}

func infrastructureEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"validate", "inspect", "version", "console"}, Is: "checks"}, {Verb: rule.Words{"init", "fmt", "fix", "plugins"}, Is: "edits"}, {Bare: true, Is: "reads"}}, Default: "cloud-change"}
}

func infrastructureEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-i|--inventory", "-e|--extra-vars", "-l|--limit", "-t|--tags", "-u|--user", "-c|--connection"}}, Rules: []rule.Case{{Flag: rule.Words{"-C", "--check", "--syntax-check", "--list-*"}, Is: "checks"}}, Default: "other-host"}
}

func infrastructureEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-m|--module-name", "-a|--args", "-i|--inventory", "-e|--extra-vars", "-l|--limit", "-u|--user"}}, Rules: []rule.Case{{Flag: rule.Words{"-C", "--check", "--list-hosts", "-m={,ansible.builtin.}{ping,setup,*_facts,debug,stat}"}, Is: "reads"}}, Default: "other-host"}
}

func infrastructureEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"* {publish,import,delete}"}, Is: "publish"}, {Verb: rule.Words{"install", "* {install,init,build}", "init"}, Is: "installs"}}, Default: "reads"}
}

func infrastructureEntry7() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"test=True", "test.ping", "grains.{get,item,items}", "state.show_*"}, Is: "checks"}, {Flag: rule.Words{"--noop", "--why-run", "--dry"}, Is: "checks"}, {Bare: true, Flag: rule.Words{"--list", "-L"}, Is: "reads"}, {Verb: rule.Words{"search", "status", "parser validate", "* {list,show}"}, Is: "reads"}}, Default: "other-host"}
}

func javascriptEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-w|--workspace", "--prefix", "--registry", "--tag", "--loglevel", "-p|--package", "-c|--call", "--location", "--otp", "--access", "--scope", "--cache", "--userconfig"}, Switches: rule.Words{"-g|--global"}}, Rules: []rule.Case{{Verb: rule.Words{"test", "t", "tst"}, Is: "checks"}, {Verb: rule.Words{"run", "run-script"}, Arg: rule.Words{"--dry-run"}, Is: "unknown"}, {Verb: rule.Words{"run", "run-script"}, Roles: rule.Roles{Tasks: rule.Selectors{"first"}}}, {Verb: rule.Words{"exec", "x"}, Roles: rule.Roles{Runs: "args", Shell: rule.Selectors{"-c"}}}, {Verb: rule.Words{"token", "login", "adduser", "logout"}, Is: "secrets"}, {Verb: rule.Words{"config {set,get}", "set", "get"}, Arg: rule.Words{"*{_auth,_password}*"}, Is: "secrets"}, {Verb: rule.Words{"ls", "list", "ll", "view", "v", "info", "show", "outdated", "search", "explain", "why", "root", "prefix", "whoami", "ping", "doctor", "help", "fund", "query", "diff", "sbom", "get", "* {ls,list,get,verify}", "access ls-*"}, Is: "reads"}, {Verb: rule.Words{"publish", "unpublish", "pack", "install", "i", "uninstall", "update", "audit fix"}, Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"publish", "unpublish", "deprecate", "undeprecate", "dist-tag", "dist-tags", "owner", "access", "team", "org", "profile", "hook", "star", "unstar", "trust"}, Is: "publish"}, {Verb: rule.Words{"config", "c", "set"}, Without: rule.Words{"--location=project"}, Is: "host-change"}, {Flag: rule.Words{"-g", "--location=global"}, Is: "host-change"}, {Verb: rule.Words{"install", "i", "add", "ci", "uninstall", "remove", "rm", "un", "update", "up", "upgrade", "dedupe", "prune", "rebuild", "audit fix"}, Is: "installs", Roles: rule.Roles{Writes: rule.Selectors{"--prefix"}}}, {Verb: rule.Words{"audit"}, Is: "checks"}, {Verb: rule.Words{"pack", "pkg", "version", "cache", "shrinkwrap"}, Is: "edits"}}}
}

func javascriptEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-p|--package", "-c|--call", "-w|--workspace"}}, Roles: rule.Roles{Runs: "args", Shell: rule.Selectors{"-c"}}}
}

func javascriptEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-F|--filter", "-C|--dir", "--registry", "--tag", "--reporter", "--package"}, Switches: rule.Words{"-g|--global"}}, Rules: []rule.Case{{Verb: rule.Words{"run", "run-script"}, Roles: rule.Roles{Tasks: rule.Selectors{"first"}}}, {Verb: rule.Words{"exec", "dlx"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"ls", "list", "view", "info", "outdated", "why", "root", "bin", "licenses", "whoami", "help", "config {get,list}", "store {path,status}", "* ls"}, Is: "reads"}, {Verb: rule.Words{"publish", "release"}, Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"publish", "unpublish", "deprecate", "dist-tag", "owner", "access"}, Is: "publish"}, {Verb: rule.Words{"token", "login", "adduser", "logout"}, Is: "secrets"}, {Verb: rule.Words{"config", "setup", "self-update"}, Without: rule.Words{"--location=project"}, Is: "host-change"}, {Flag: rule.Words{"-g"}, Is: "host-change"}, {Verb: rule.Words{"install", "i", "add", "remove", "rm", "uninstall", "update", "up", "dedupe", "prune", "rebuild", "fetch", "import", "store"}, Is: "installs"}, {Verb: rule.Words{"deploy"}, Arg: rule.Words{"*"}, Roles: rule.Roles{Writes: rule.Selectors{"first"}}}, {Verb: rule.Words{"{test,lint,build,format,typecheck,check,audit,release,deploy,publish,db}{,:*,-*}"}, Roles: rule.Roles{Tasks: rule.Selectors{"verb"}}}, {Roles: rule.Roles{Runs: "args"}}}}
}

func javascriptEntry3() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--cwd", "--registry", "--tag", "-p|--package", "--from", "--include", "--exclude"}}, Rules: []rule.Case{{Verb: rule.Words{"exec", "dlx"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"list", "info", "why", "outdated", "licenses", "bin", "help", "versions", "npm {info,whoami,audit}", "config {get,list}", "* {ls,list,dir}", "npm tag list"}, Is: "reads"}, {Verb: rule.Words{"npm publish", "release"}, Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"publish", "unpublish", "tag", "owner", "team", "{workspace,workspaces} * publish", "** npm {publish,tag}"}, Is: "publish"}, {Verb: rule.Words{"login", "logout", "npm {login,logout}"}, Is: "secrets"}, {Verb: rule.Words{"global"}, Is: "host-change"}, {Verb: rule.Words{"config"}, Flag: rule.Words{"-g", "--global", "-H", "--home"}, Is: "host-change"}, {Bare: true, Is: "installs"}, {Verb: rule.Words{"install", "add", "remove", "upgrade", "up", "dedupe", "cache", "workspace * {add,remove}"}, Is: "installs"}, {Verb: rule.Words{"run", "workspace * run", "workspace *", "workspaces foreach run", "workspaces run"}, Roles: rule.Roles{Tasks: rule.Selectors{"first"}}}, {Verb: rule.Words{"{test,lint,build,format,typecheck,check,audit,release,deploy,publish,db}{,:*,-*}"}, Roles: rule.Roles{Tasks: rule.Selectors{"verb"}}}, {Roles: rule.Roles{Runs: "args"}}}}
}

func javascriptEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--cwd", "-F|--filter", "-e|--eval"}, Switches: rule.Words{"-g|--global"}}, Rules: []rule.Case{{Verb: rule.Words{"test"}, Is: "checks"}, {Flag: rule.Words{"-e"}, Roles: rule.Roles{Code: rule.Selectors{"-e"}}}, {Verb: rule.Words{"x"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"outdated", "info", "why", "pm {ls,bin,whoami,view}"}, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"publish"}, Is: "publish"}, {Verb: rule.Words{"upgrade"}, Is: "host-change"}, {Verb: rule.Words{"install", "i", "add", "a", "remove", "rm", "update"}, Flag: rule.Words{"-g"}, Is: "host-change"}, {Verb: rule.Words{"install", "i", "add", "a", "remove", "rm", "update"}, Is: "installs"}, {Verb: rule.Words{"build"}, Is: "builds"}, {Verb: rule.Words{"run *.{js,ts,mjs,tsx}", "*.{js,ts,mjs,tsx}"}, Is: "unknown"}, {Verb: rule.Words{"run"}, Roles: rule.Roles{Tasks: rule.Selectors{"first"}}}}}
}

func javascriptEntry5() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"test", "check", "lint", "bench"}, Is: "checks"}, {Verb: rule.Words{"fmt"}, Is: "edits"}, {Verb: rule.Words{"task"}, Roles: rule.Roles{Tasks: rule.Selectors{"first"}}}, {Verb: rule.Words{"eval"}, Roles: rule.Roles{Code: rule.Selectors{"first"}}}, {Verb: rule.Words{"publish"}, Without: rule.Words{"--dry-run"}, Is: "publish"}, {Verb: rule.Words{"deploy"}, Is: "deploy"}, {Verb: rule.Words{"install", "uninstall"}, Flag: rule.Words{"-g", "--global"}, Is: "host-change"}, {Verb: rule.Words{"upgrade"}, Is: "host-change"}, {Verb: rule.Words{"install", "add", "remove", "cache"}, Is: "installs"}, {Verb: rule.Words{"run"}, Arg: rule.Words{"https://*"}, Flag: rule.Words{"-A", "--allow-all"}, Is: "remote-code"}}}
}

func javascriptEntry6() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-F|--filter", "-t|--target|--targets", "-p|--projects", "--scope", "-c|--configuration", "--base"}}, Rules: []rule.Case{{Flag: rule.Words{"--dry-run", "--dry"}, Is: "checks"}, {Verb: rule.Words{"exec"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"version"}, Without: rule.Words{"--no-push"}, Is: "git-push"}, {Verb: rule.Words{"run-many", "affected"}, Roles: rule.Roles{Tasks: rule.Selectors{"-t"}}}, {Verb: rule.Words{"run"}, Roles: rule.Roles{Tasks: rule.Selectors{"args"}}}, {Verb: rule.Words{"*"}, Roles: rule.Roles{Tasks: rule.Selectors{"verb"}}}}}
}

func javascriptEntry7() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-d", "--dry-run", "--preview", "--snapshot", "--skip=*publish*", "--skip-publish", "--noop", "--print"}, Is: "checks"}, {Verb: rule.Words{"check", "build", "init", "healthcheck", "update", "config"}, Is: "builds"}}, Default: "publish"}
}

func javascriptEntry8() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--no-push"}, Is: "edits"}}, Default: "git-push"}
}

func javascriptEntry9() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--publish"}, Is: "publish"}, {Verb: rule.Words{"{gh,github} release"}, Is: "publish"}, {Flag: rule.Words{"--release"}, With: rule.Words{"--push"}, Is: "git-push"}}, Default: "edits"}
}

func javascriptEntry10() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--dry"}, Is: "checks"}}, Default: "publish"}
}

func javascriptEntry11() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-p|--publish"}}, Rules: []rule.Case{{Flag: rule.Words{"-p={always,onTag*}"}, Is: "publish"}, {Verb: rule.Words{"publish"}, Is: "publish"}}, Default: "builds"}
}

func javascriptEntry12() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"publish", "unpublish", "sign", "push", "deploy"}, Without: rule.Words{"--dry-run"}, Is: "publish"}, {Verb: rule.Words{"status", "ls", "show", "lint"}, Is: "reads"}, {Verb: rule.Words{"package", "build", "version", "add"}, Is: "edits"}}}
}

func javascriptEntry13() *rule.Program {
	return &rule.Program{Default: "checks"}
}

func javascriptEntry14() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--outDir", "--outdir", "--outfile"}}, Rules: []rule.Case{{Flag: rule.Words{"--noEmit"}, Is: "checks"}, {Verb: rule.Words{"test", "lint", "check", "typecheck", "run"}, Is: "checks"}, {Verb: rule.Words{"dev", "serve", "start", "preview"}, Is: "local-service"}, {Verb: rule.Words{"deploy"}, Is: "deploy"}, {Is: "builds", Roles: rule.Roles{Writes: rule.Selectors{"--outDir", "--outdir", "--outfile"}}}}}
}

func javascriptEntry15() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"startup", "unstartup", "kill", "{delete,del,stop,restart} all", "stopall"}, Is: "host-change"}, {Verb: rule.Words{"deploy"}, Is: "deploy"}, {Verb: rule.Words{"list", "ls", "status", "logs", "show", "describe", "jlist"}, Is: "reads"}}, Default: "local-service"}
}

func kubernetesEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-n|--namespace", "--context", "--kubeconfig", "--cluster", "--user", "-s|--server", "--token", "--as", "--as-group", "--cache-dir", "--certificate-authority", "--client-certificate", "--client-key", "--tls-server-name", "--request-timeout", "-v", "-o|--output", "-l|--selector", "-c|--container", "-f|--filename", "-k|--kustomize", "--as-uid", "--username", "--password", "--v", "--vmodule", "--profile", "--profile-output"}}, Rules: []rule.Case{{Verb: rule.Words{"get"}, Arg: rule.Words{"secret{,s}", "secret{,s}{/,.}*", "secret{,s},*", "*,secret{,s}*"}, Flag: rule.Words{"-o={yaml,json,go-template,template,custom-columns}*", "--template"}, Is: "secrets"}, {Verb: rule.Words{"config view"}, Flag: rule.Words{"--raw", "--flatten"}, Is: "secrets"}, {Verb: rule.Words{"create token", "view-secret", "config set-credentials", "login", "extract"}, Is: "secrets"}, {Verb: rule.Words{"whoami"}, Flag: rule.Words{"-t", "--show-token"}, Is: "secrets"}, {Verb: rule.Words{"get", "describe", "logs", "top", "explain", "events", "diff", "wait", "kustomize", "version", "cluster-info", "api-*", "completion", "options", "help", "whoami", "status", "projects", "tree", "neat", "rollout {status,history}", "auth {can-i,whoami}", "config {view,current-context,get-*}", "apply view-last-applied", "{plugin,krew} list", "argo rollouts {get,list,status}"}, Is: "reads"}, {Bare: true, Is: "reads"}, {Flag: rule.Words{"--dry-run", "--local"}, Is: "checks"}, {Verb: rule.Words{"port-forward", "proxy"}, Without: rule.Words{"--address"}, Is: "local-service"}, {Verb: rule.Words{"config {use-context,set-context}", "project", "ctx", "ns"}, Is: "unknown"}, {Verb: rule.Words{"config", "krew"}, Is: "host-change"}, {Verb: rule.Words{"cp *:* *"}, Without: rule.Words{"*:*"}, Is: "downloads"}, {Verb: rule.Words{"exec * {ls,ps,df,du,pwd,id,whoami,hostname,date,uptime,free,uname,nslookup,stat}"}, Is: "reads"}, {Verb: rule.Words{"exec * {cat,head,tail,grep,wc}"}, Without: rule.Words{"*{secret,token,.env,.key,.pem,shadow,environ,credential}*"}, Is: "reads"}, {Verb: rule.Words{"exec * curl"}, Without: rule.Words{"-{X,d,F,T,o}*", "--{request,data,json,form,upload-file,output}*", "-[a-zA-Z]*[XdFTo]*"}, Is: "reads"}}, Default: "cluster-change"}
}

func kubernetesEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-n|--namespace", "--kube-context", "--kubeconfig", "--kube-apiserver", "--kube-token", "--repository-config", "-f|--values", "--set"}}, Rules: []rule.Case{{Verb: rule.Words{"list", "ls", "status", "history", "hist", "get", "show", "inspect", "search", "env", "version", "help", "completion", "diff", "{repo,plugin} {list,ls}"}, Is: "reads"}, {Verb: rule.Words{"template", "lint", "verify", "plugin verify", "unittest"}, Is: "checks"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"repo", "dependency", "dep", "pull", "fetch", "package", "create"}, Is: "downloads"}, {Verb: rule.Words{"push", "cm-push"}, Is: "publish"}, {Verb: rule.Words{"registry"}, Is: "secrets"}, {Verb: rule.Words{"plugin"}, Is: "host-change"}, {Bare: true, Is: "reads"}}, Default: "cluster-change"}
}

func kubernetesEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-e|--environment", "-f|--file", "-n|--namespace", "-l|--selector", "-p|--profile"}}, Rules: []rule.Case{{Verb: rule.Words{"diff", "template", "lint", "list", "status", "render", "diagnose", "inspect", "show", "print", "eval", "get", "version", "help"}, Is: "reads"}, {Verb: rule.Words{"build", "deps", "repos", "init", "edit", "create", "fmt"}, Without: rule.Words{"--push"}, Is: "builds"}, {Bare: true, Is: "reads"}}, Default: "cluster-change"}
}

func kubernetesEntry3() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-n|--namespace", "--context", "--kubeconfig", "--timeout", "-o|--output"}}, Rules: []rule.Case{{Verb: rule.Words{"debug"}, Flag: rule.Words{"--show-values", "--show-vars"}, Is: "secrets"}, {Verb: rule.Words{"get", "logs", "events", "check", "diff", "build", "export", "tree", "trace", "stats", "list", "debug", "envsubst", "version", "help", "completion", "plugin {list,search}"}, Is: "reads"}, {Verb: rule.Words{"pull"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"-o"}}}, {Verb: rule.Words{"push", "tag"}, Is: "publish"}, {Flag: rule.Words{"--export", "--dry-run"}, Is: "checks"}, {Bare: true, Is: "reads"}}, Default: "cluster-change"}
}

func kubernetesEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--server", "--argocd-context", "--kube-context", "--auth-token", "--config", "--grpc-web-root-path", "--port-forward-namespace", "-H|--header", "-n|--namespace"}}, Rules: []rule.Case{{Verb: rule.Words{"login", "relogin", "logout", "account {generate,session}-token", "admin {,redis-}initial-password", "admin export", "admin cluster kubeconfig"}, Is: "secrets"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"version", "help", "completion", "context", "* {get,list}", "app {diff,history,logs,manifests,resources,get-resource,wait}", "account {can-i,get-user-info,bcrypt}", "appset generate", "app actions list", "proj {role,windows} {get,list,list-tokens}", "admin settings", "admin * {generate-*,*-reconcile-results,stats,shards}", "admin notifications * get"}, Is: "reads"}, {Bare: true, Is: "reads"}}, Default: "cluster-change"}
}

func kubernetesEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-n|--namespace", "--server", "--context", "--region", "--profile", "--nodes", "--name"}}, Rules: []rule.Case{{Verb: rule.Words{"login"}, Is: "secrets"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"delete", "create", "terminate"}, Is: "cluster-change"}, {Verb: rule.Words{"get", "list", "describe", "ps", "render", "logs", "watch", "lint", "status", "version", "help", "check", "context", "analyze", "validate", "health", "info", "proxy-{status,config}", "manifest generate", "upgrade plan"}, Is: "reads"}, {Verb: rule.Words{"* {get,list,ls,describe,diff,history,logs,wait,status,stat}"}, Is: "reads"}, {Bare: true, Is: "reads"}}, Default: "cluster-change"}
}

func kubernetesEntry6() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-p|--profile"}}, Rules: []rule.Case{{Verb: rule.Words{"kubectl"}, Arg: rule.Words{"get", "describe", "logs"}, Is: "reads"}, {Verb: rule.Words{"kubectl"}, Is: "cluster-change"}, {Verb: rule.Words{"delete", "reset", "* delete"}, Is: "deletes-data"}, {Verb: rule.Words{"get", "status", "version", "logs", "ip", "* list"}, Is: "reads"}}, Default: "local-service"}
}

func kubernetesEntry7() *rule.Program {
	return &rule.Program{Default: "reads"}
}

func kubernetesEntry8() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--endpoints", "--cacert", "--cert", "--key", "--user", "-address", "-namespace"}, Style: "go"}, Rules: []rule.Case{{Verb: rule.Words{"put", "del"}, Is: "cluster-change"}, {Verb: rule.Words{"status", "plan", "validate", "inspect", "logs", "members", "info", "catalog", "get", "watch", "version", "fmt", "* {status,plan,validate,inspect,history,logs,list,get,read,export,members,health,info}", "operator raft list-peers"}, Is: "reads"}, {Verb: rule.Words{"snapshot save"}, Roles: rule.Roles{Writes: rule.Selectors{"first"}}}, {Verb: rule.Words{"agent"}, Flag: rule.Words{"-dev"}, Is: "local-service"}, {Bare: true, Is: "reads"}}, Default: "cluster-change"}
}

func kubernetesEntry9() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-n|--namespace", "--context"}}, Rules: []rule.Case{{Verb: rule.Words{"delete", "apply", "drain", "scale", "patch", "replace"}, Without: rule.Words{"--dry-run"}, Is: "cluster-change"}}}
}

func languagesEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-o", "-C", "-run", "-tags", "-ldflags", "-p"}, Style: "go"}, Rules: []rule.Case{{Verb: rule.Words{"test", "vet"}, Is: "checks"}, {Verb: rule.Words{"env"}, Flag: rule.Words{"-w", "-u"}, Is: "host-change"}, {Verb: rule.Words{"version", "env", "list", "doc", "help", "mod {graph,why,verify}"}, Is: "reads"}, {Verb: rule.Words{"install"}, Env: rule.Words{"GOBIN=?*"}, Is: "builds", Roles: rule.Roles{Writes: rule.Selectors{"$GOBIN"}}}, {Verb: rule.Words{"install"}, Arg: rule.Words{"*@*"}, Is: "host-change"}, {Verb: rule.Words{"build", "install"}, Is: "builds", Roles: rule.Roles{Writes: rule.Selectors{"-o"}}}, {Verb: rule.Words{"get", "mod", "work"}, Is: "installs"}, {Verb: rule.Words{"fmt", "fix", "clean"}, Is: "edits"}, {Verb: rule.Words{"tool"}, Roles: rule.Roles{Runs: "args"}}}}
}

func languagesEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-p|--package", "--manifest-path", "--target", "--features", "--config", "-Z", "--registry", "--root", "--color", "-C"}}, Rules: []rule.Case{{Verb: rule.Words{"{test,t,check,c,clippy,bench,nextest,audit,deny}", "+* {test,check,clippy,bench,miri}"}, Without: rule.Words{"--fix"}, Is: "checks"}, {Verb: rule.Words{"build", "b", "doc", "package", "+* {build,doc}"}, Is: "builds"}, {Verb: rule.Words{"tree", "metadata", "search", "info", "version", "help", "outdated"}, Is: "reads"}, {Flag: rule.Words{"-n", "--dry-run", "--check", "--list"}, Is: "checks"}, {Verb: rule.Words{"publish", "yank", "owner", "+* {publish,yank,owner}", "{workspaces,ws} publish"}, Is: "publish"}, {Verb: rule.Words{"release"}, Flag: rule.Words{"-x", "--execute"}, Is: "publish"}, {Verb: rule.Words{"login", "logout"}, Is: "secrets"}, {Verb: rule.Words{"install"}, Flag: rule.Words{"--root"}, Roles: rule.Roles{Writes: rule.Selectors{"--root"}}}, {Verb: rule.Words{"install", "uninstall", "binstall", "+* install"}, Is: "host-change"}, {Verb: rule.Words{"add", "remove", "rm", "update", "fetch", "vendor", "generate-lockfile"}, Is: "installs"}, {Verb: rule.Words{"fmt", "fix", "clippy", "clean", "new", "init"}, Is: "edits"}, {Verb: rule.Words{"sqlx {database,db} {drop,reset}"}, Is: "database-change"}}}
}

func languagesEntry2() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"global", "default", "alias default"}, Arg: rule.Words{"*"}, Is: "host-change"}, {Verb: rule.Words{"self", "uninstall", "implode", "toolchain uninstall"}, Is: "host-change"}, {Verb: rule.Words{"exec"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"show", "list", "ls", "ls-remote", "current", "which", "version", "versions", "* list"}, Is: "reads"}, {Verb: rule.Words{"install", "use", "local", "component add", "target add", "toolchain install"}, Is: "installs"}}}
}

func languagesEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"exec", "x"}, Roles: rule.Roles{Runs: "dashes"}}, {Verb: rule.Words{"run", "r"}, Roles: rule.Roles{Tasks: rule.Selectors{"first"}}}, {Verb: rule.Words{"ls", "list", "current", "which", "doctor", "tasks"}, Is: "reads"}, {Flag: rule.Words{"-g", "--global"}, Is: "host-change"}, {Verb: rule.Words{"implode", "self-update", "uninstall"}, Is: "host-change"}, {Verb: rule.Words{"install", "use"}, Is: "installs"}}}
}

func languagesEntry4() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"list", "search", "info", "env", "environment", "which", "contents", "outdated", "dependency", "specification", "help"}, Is: "reads"}, {Verb: rule.Words{"push", "yank"}, Is: "publish"}, {Verb: rule.Words{"owner"}, Flag: rule.Words{"-a", "--add", "-r", "--remove"}, Is: "publish"}, {Verb: rule.Words{"signin", "signout"}, Is: "secrets"}, {Verb: rule.Words{"build"}, Is: "builds"}, {Verb: rule.Words{"uninstall", "update", "cleanup"}, Is: "host-change"}, {Verb: rule.Words{"install"}, Is: "installs"}}}
}

func languagesEntry5() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"exec"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"list", "show", "info", "outdated", "check"}, Is: "reads"}, {Verb: rule.Words{"config"}, Flag: rule.Words{"--global"}, Is: "host-change"}, {Verb: rule.Words{"install", "update", "add", "remove", "lock"}, Is: "installs"}, {Bare: true, Is: "installs"}}}
}

func languagesEntry6() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-d|--working-dir"}}, Rules: []rule.Case{{Verb: rule.Words{"show", "outdated", "why", "validate", "audit", "diagnose", "licenses", "global show"}, Is: "reads"}, {Verb: rule.Words{"global", "self-update"}, Is: "host-change"}, {Verb: rule.Words{"install", "update", "require", "remove", "dump-autoload"}, Is: "installs"}, {Verb: rule.Words{"exec"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"run", "run-script"}, Roles: rule.Roles{Tasks: rule.Selectors{"first"}}}, {Verb: rule.Words{"*"}, Roles: rule.Roles{Tasks: rule.Selectors{"verb"}}}}}
}

func languagesEntry7() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-f|--file", "-pl|--projects", "-P|--activate-profiles", "-s|--settings", "-T|--threads", "-D|--define"}}, Rules: []rule.Case{{Flag: rule.Words{"-D=dryRun=true"}, Is: "checks"}, {Arg: rule.Words{"deploy", "deploy:*", "release:{prepare,perform}", "*:{deploy,release,publish,push}", "site-deploy", "jib:build"}, Is: "publish"}, {Arg: rule.Words{"flyway:clean", "liquibase:dropAll"}, Is: "database-change"}, {Arg: rule.Words{"package", "install", "compile"}, Is: "builds"}, {Arg: rule.Words{"test", "verify", "validate", "dependency:*", "help:*", "*:check"}, Is: "checks"}}}
}

func languagesEntry8() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-x|--exclude-task", "-p|--project-dir", "--tests", "-P", "-D", "--configuration", "--args"}}, Rules: []rule.Case{{Flag: rule.Words{"-m", "--dry-run"}, Is: "checks"}, {Arg: rule.Words{"*flywayClean", "*dropAll"}, Is: "database-change"}, {Arg: rule.Words{"jib", "*:jib", "closeAndRelease*"}, Is: "publish"}, {Roles: rule.Roles{Tasks: rule.Selectors{"args"}}}}}
}

func languagesEntry9() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--connection"}}, Rules: []rule.Case{{Verb: rule.Words{"test", "format"}, Is: "checks"}, {Verb: rule.Words{"build", "publish", "pack", "clean", "new"}, Is: "builds"}, {Verb: rule.Words{"nuget {push,delete}", "push", "delete"}, Is: "publish"}, {Verb: rule.Words{"ef database drop", "ef database update 0"}, Without: rule.Words{"--dry-run"}, Is: "database-change"}, {Verb: rule.Words{"ef database update"}, Flag: rule.Words{"--connection=*[Pp]rod*"}, Is: "database-change"}, {Verb: rule.Words{"user-secrets list", "setapikey"}, Is: "secrets"}, {Verb: rule.Words{"tool {install,update,uninstall}"}, Flag: rule.Words{"-g", "--global"}, Is: "host-change"}, {Verb: rule.Words{"restore", "add", "remove", "tool"}, Is: "installs"}}}
}

func languagesEntry10() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"hex.{publish,retire,owner}", "hex publish"}, Without: rule.Words{"--dry-run"}, Is: "publish"}, {Verb: rule.Words{"ecto.{drop,reset}"}, Without: rule.Words{"*test*"}, Is: "database-change"}, {Verb: rule.Words{"ecto.{migrate,rollback}"}, Env: rule.Words{"MIX_ENV=prod*"}, Is: "database-change"}, {Verb: rule.Words{"test", "credo", "dialyzer", "eunit"}, Is: "checks"}, {Verb: rule.Words{"compile", "format", "release", "deps.*"}, Is: "builds"}}}
}

func languagesEntry11() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"publish", "upload", "pub publish", "package-registry publish", "trunk {push,delete,deprecate}", "repo push"}, Is: "publish"}, {Verb: rule.Words{"pub global {activate,deactivate}"}, Is: "host-change"}, {Verb: rule.Words{"test", "analyze", "runtest", "check"}, Is: "checks"}, {Verb: rule.Words{"build", "format", "fmt", "clean"}, Is: "builds"}, {Verb: rule.Words{"pub", "package", "install", "update"}, Is: "installs"}}}
}

func languagesEntry12() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"nuke", "match_nuke*"}, Is: "cloud-change"}, {Arg: rule.Words{"deliver", "pilot", "supply", "beta", "release", "upload_*", "deploy*"}, Is: "publish"}}}
}

func lintersEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--config", "--cache-dir"}}, Rules: []rule.Case{{Flag: rule.Words{"--check", "--diff"}, Is: "checks"}, {Flag: rule.Words{"--fix", "--fix-only"}, Is: "edits", Roles: rule.Roles{Writes: rule.Selectors{"rest"}}}, {Verb: rule.Words{"format"}, Is: "edits", Roles: rule.Roles{Writes: rule.Selectors{"args"}}}}, Default: "checks"}
}

func lintersEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-c|--config", "--ignore-path", "--cache-location"}}, Rules: []rule.Case{{Flag: rule.Words{"--fix", "--write", "-w", "-i", "--in-place", "-a", "-A", "--autocorrect"}, Is: "edits", Roles: rule.Roles{Writes: rule.Selectors{"args"}}}, {Verb: rule.Words{"fix", "fmt"}, Is: "edits"}}, Default: "checks"}
}

func lintersEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--config", "--config-path", "--settings-path"}}, Rules: []rule.Case{{Flag: rule.Words{"--check", "--check-only", "--diff", "--dry-run", "--lint", "--test"}, Is: "checks"}, {Is: "edits", Roles: rule.Roles{Writes: rule.Selectors{"args"}}}}}
}

func lintersEntry3() *rule.Program {
	return &rule.Program{Default: "checks"}
}

func lintersEntry4() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"uninstall"}, Is: "self-protection"}, {Verb: rule.Words{"run", "validate", "validate-config", "dump"}, Is: "checks"}, {Verb: rule.Words{"autoupdate", "clean", "gc"}, Is: "edits"}}}
}

func macosEntry0() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"list", "info", "activity", "verify*", "* list*"}, Is: "reads"}, {Verb: rule.Words{"{erase,zero,random,secureErase,partition,reformat}*", "* {delete,erase}*"}, Is: "wrecks-host"}}, Default: "host-change"}
}

func macosEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-host"}, Style: "go"}, Rules: []rule.Case{{Verb: rule.Words{"list", "print*", "blame", "getenv", "read*", "domains", "find", "status", "version", "help"}, Is: "reads"}}, Default: "host-change"}
}

func macosEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Style: "go"}, Rules: []rule.Case{{Flag: rule.Words{"-{list,get,show,read,search}*", "--get", "--dns", "--proxy", "--status", "--assess", "-g", "-p", "-s{,r,i,a,n}"}, Is: "reads"}, {Arg: rule.Words{"list", "read"}, Is: "reads"}}, Default: "host-change"}
}

func macosEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"find-*-password"}, Flag: rule.Words{"-w", "-g"}, Is: "secrets"}, {Verb: rule.Words{"find-*", "list-*", "show-*", "verify-cert", "cms", "help"}, Is: "reads"}}, Default: "secrets"}
}

func macosEntry4() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"simctl {erase,delete}"}, Is: "deletes-data"}, {Verb: rule.Words{"altool"}, Flag: rule.Words{"--upload-*"}, Is: "publish"}, {Verb: rule.Words{"simctl"}, Is: "local-service"}}}
}

func macosEntry5() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-c"}, Roles: rule.Roles{Writes: rule.Selectors{"args"}}}, {Flag: rule.Words{"-d", "-w"}, Roles: rule.Roles{Writes: rule.Selectors{"last"}}}}, Default: "reads"}
}

func migrationsEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--schema", "--url", "--file", "--shadow-database-url"}}, Dotenv: rule.Words{".env", "prisma/.env"}, Rules: []rule.Case{{Remote: rule.Selectors{"--shadow-database-url"}, Is: "database-change"}, {Verb: rule.Words{"generate", "format", "init", "db pull"}, Is: "edits"}, {Verb: rule.Words{"validate", "version", "migrate {status,diff}"}, Is: "checks"}, {Verb: rule.Words{"migrate {reset,deploy,resolve}"}, Is: "database-change"}, {Flag: rule.Words{"--force-reset", "--accept-data-loss"}, Is: "database-change"}, {Verb: rule.Words{"db", "migrate"}, Remote: rule.Selectors{"--url", "database"}, Is: "database-change"}, {Verb: rule.Words{"db execute"}, Roles: rule.Roles{SQL: rule.Selectors{"stdin"}}}}}
}

func migrationsEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-e|--environment"}}, Dotenv: rule.Words{".env.development.local", ".env.local", ".env.development", ".env"}, Rules: []rule.Case{{Flag: rule.Words{"-T", "--tasks", "-n", "--dry-run"}, Is: "reads"}, {Verb: rule.Words{"routes", "about", "stats", "db:{version,migrate:status}"}, Is: "reads"}, {Verb: rule.Words{"test", "test:*", "spec"}, Is: "checks"}, {Verb: rule.Words{"generate", "g", "destroy", "d", "new"}, Is: "edits"}, {Verb: rule.Words{"credentials:{show,edit}"}, Is: "secrets"}, {Env: rule.Words{"RAILS_ENV=test"}, Is: "local-service"}, {Arg: rule.Words{"RAILS_ENV=test"}, Is: "local-service"}, {Arg: rule.Words{"db:{schema:load,structure:load,setup,truncate_all,seed:replant}"}, Is: "database-change"}, {Verb: rule.Words{"db:*", "runner", "r", "console", "c", "dbconsole"}, Remote: rule.Selectors{"database"}, Is: "database-change"}, {Verb: rule.Words{"runner", "r", "console", "c", "dbconsole", "db:*"}, Flag: rule.Words{"-e={prod,staging}*"}, Is: "database-change"}, {Verb: rule.Words{"runner", "r", "console", "c", "dbconsole"}, Env: rule.Words{"RAILS_ENV={prod,staging}*"}, Is: "database-change"}, {Verb: rule.Words{"runner", "r"}, Arg: rule.Words{"*{delete_all,destroy_all,drop_table,truncate,TRUNCATE,DROP ,DELETE FROM,db:drop,db:reset}*"}, Is: "database-change"}, {Verb: rule.Words{"runner", "r"}, Is: "unknown"}, {Verb: rule.Words{"console", "c"}, Is: "unknown", Roles: rule.Roles{Code: rule.Selectors{"stdin"}}}, {Roles: rule.Roles{Tasks: rule.Selectors{"args"}}}}}
}

func migrationsEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--settings", "--database", "-c|--command"}}, Dotenv: rule.Words{".env"}, Rules: []rule.Case{{Verb: rule.Words{"test", "check"}, Is: "checks"}, {Verb: rule.Words{"showmigrations", "sqlmigrate", "sqlflush", "diffsettings", "inspectdb", "dumpdata", "help"}, Is: "reads"}, {Flag: rule.Words{"--plan", "--check", "--dry-run"}, Is: "checks"}, {Verb: rule.Words{"makemigrations", "makemessages", "startapp"}, Is: "edits"}, {Verb: rule.Words{"flush", "reset_db", "reset_schema", "migrate * zero"}, Is: "database-change"}, {Verb: rule.Words{"migrate", "loaddata"}, Flag: rule.Words{"--{settings,database}=*prod*"}, Is: "database-change"}, {Verb: rule.Words{"migrate", "loaddata"}, Env: rule.Words{"DJANGO_SETTINGS_MODULE=*prod*"}, Is: "database-change"}, {Verb: rule.Words{"migrate", "loaddata"}, Remote: rule.Selectors{"database"}, Is: "database-change"}, {Verb: rule.Words{"shell*"}, Flag: rule.Words{"-c=*{.delete(),flush,DROP ,TRUNCATE,DELETE FROM}*"}, Is: "database-change"}, {Verb: rule.Words{"shell*"}, Is: "unknown", Roles: rule.Roles{Code: rule.Selectors{"-c", "stdin"}}}, {Verb: rule.Words{"dbshell"}, Roles: rule.Roles{SQL: rule.Selectors{"stdin"}}}}}
}

func migrationsEntry3() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--execute", "--env"}}, Dotenv: rule.Words{".env.local", ".env"}, Rules: []rule.Case{{Verb: rule.Words{"test", "*:{list,status,show}", "list", "about"}, Is: "checks"}, {Flag: rule.Words{"--pretend", "--dry-run", "--dump-sql"}, Is: "checks"}, {Flag: rule.Words{"--env=test*"}, Is: "local-service"}, {Verb: rule.Words{"migrate:{fresh,reset,refresh,rollback}", "db:wipe", "doctrine:{database,schema}:drop", "doctrine:fixtures:load", "queue:{clear,flush}"}, Is: "database-change"}, {Verb: rule.Words{"migrate", "db:seed", "doctrine:*"}, Flag: rule.Words{"--force", "--env=prod*"}, Is: "database-change"}, {Verb: rule.Words{"migrate*", "db:seed", "doctrine:{migrations:migrate,schema:update}"}, Remote: rule.Selectors{"database"}, Is: "database-change"}, {Verb: rule.Words{"tinker"}, Flag: rule.Words{"--execute=*{migrate:fresh,migrate:re,migrate:rollback,db:wipe,truncate,::drop,>delete(,::destroy,DROP ,drop table}*"}, Is: "database-change"}, {Verb: rule.Words{"tinker"}, Is: "unknown", Roles: rule.Roles{Code: rule.Selectors{"--execute", "stdin"}}}, {Verb: rule.Words{"make:*"}, Is: "edits"}}}
}

func migrationsEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-c|--config", "-x", "-n|--name", "-A|--app"}}, Dotenv: rule.Words{".env"}, Rules: []rule.Case{{Verb: rule.Words{"current", "history", "heads", "show", "check", "routes", "db {current,history,heads}"}, Is: "reads"}, {Flag: rule.Words{"--sql"}, Is: "reads"}, {Verb: rule.Words{"shell"}, Is: "unknown", Roles: rule.Roles{Code: rule.Selectors{"stdin"}}}, {Verb: rule.Words{"revision", "init", "merge", "db {migrate,revision,init}"}, Is: "edits"}, {Verb: rule.Words{"downgrade", "db downgrade"}, Is: "database-change"}, {Verb: rule.Words{"upgrade", "stamp", "db"}, Remote: rule.Selectors{"database"}, Is: "database-change"}}}
}

func migrationsEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-url|-u|-database|--database-url", "-path", "-dir", "-source", "--env"}, Style: "go"}, Dotenv: rule.Words{".env"}, Rules: []rule.Case{{Verb: rule.Words{"** {info,status,validate,version,history,diff,inspect,lint,list,describe,*SQL,*-sql}"}, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"** {clean,drop,dropAll,drop-all,reset,down,down-to,undo,revert,redo,rollback*,force,delete}"}, Is: "database-change"}, {Verb: rule.Words{"** {new,add,generate,prepare,hash}"}, Is: "edits"}, {Remote: rule.Selectors{"-url"}, Is: "database-change"}, {Without: rule.Words{"-url"}, Remote: rule.Selectors{"database"}, Is: "database-change"}, {Flag: rule.Words{"--env=prod*"}, Is: "database-change"}}}
}

func migrationsEntry6() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--env", "-d"}}, Dotenv: rule.Words{".env.local", ".env"}, Rules: []rule.Case{{Verb: rule.Words{"*:{status,list,show,log,currentVersion}", "check", "studio"}, Is: "reads"}, {Verb: rule.Words{"*:{make,generate}", "migration:create", "generate", "generate:*", "pull", "introspect", "up", "init"}, Is: "edits"}, {Verb: rule.Words{"{db,schema}:drop", "*:{undo:all,fresh}"}, Is: "database-change"}, {Flag: rule.Words{"--all", "--force", "--env=prod*"}, Is: "database-change"}, {Env: rule.Words{"NODE_ENV=prod*"}, Is: "database-change"}, {Remote: rule.Selectors{"database"}, Is: "database-change"}}}
}

func migrationsEntry7() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-t|--target"}}, Rules: []rule.Case{{Verb: rule.Words{"compile", "parse", "ls", "list", "test", "debug", "deps", "docs", "show"}, Is: "checks"}, {Flag: rule.Words{"-t=prod*", "--full-refresh"}, Is: "database-change"}}}
}

func migrationsEntry8() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"db {drop,reset,clean,import}", "sql{-,:}{drop,sync}", "site empty", "search-replace", "* delete"}, Without: rule.Words{"--dry-run"}, Is: "database-change"}, {Verb: rule.Words{"db query"}, Roles: rule.Roles{SQL: rule.Selectors{"args", "stdin"}}}, {Verb: rule.Words{"* {list,get,status,version}"}, Is: "reads"}}}
}

func networkEntry0() *rule.Program {
	return &rule.Program{Default: "reads"}
}

func networkEntry1() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-L", "--list", "-S", "--list-rules", "-C", "--check"}, Without: rule.Words{"-F", "-Z"}, Is: "reads"}}, Default: "wrecks-host"}
}

func networkEntry2() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"list", "status", "show", "version", "monitor", "app {list,info}"}, Is: "reads"}, {Flag: rule.Words{"--dry-run", "-c", "--check", "--test"}, Is: "checks"}, {Verb: rule.Words{"flush", "disable", "reset"}, Is: "wrecks-host"}}, Default: "host-change"}
}

func networkEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--{list,get,query,info}-*", "--state"}, Without: rule.Words{"--{add,remove,set}-*"}, Is: "reads"}}, Default: "host-change"}
}

func networkEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Style: "go"}, Rules: []rule.Case{{Verb: rule.Words{"netns exec *"}, Roles: rule.Roles{Runs: "args"}}, {Arg: rule.Words{"add", "del", "delete", "set", "change", "replace", "flush", "append", "modify", "up", "down", "on", "off", "connect", "disconnect", "{add,del}{br,if}", "setconf"}, Without: rule.Words{"show"}, Is: "host-change"}}, Default: "reads"}
}

func networkEntry5() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"* *"}, Is: "host-change"}}, Default: "reads"}
}

func networkEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"get", "status", "info"}, Is: "reads"}}, Default: "host-change"}
}

func networkEntry7() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"version", "help", "config check", "tunnel {list,info}"}, Is: "reads"}, {Verb: rule.Words{"tunnel {create,delete,route,cleanup}"}, Is: "cloud-change"}}, Default: "opens-access"}
}

func networkEntry8() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"status", "ip", "ping", "netcheck", "version", "whois", "* status"}, Is: "reads"}, {Verb: rule.Words{"funnel", "serve"}, Is: "opens-access"}, {Verb: rule.Words{"ssh", "file"}, Is: "other-host"}}, Default: "host-change"}
}

func networkEntry9() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-p", "-u|--url", "-oN", "-oX", "-oG", "-oA", "--script", "--top-ports"}}, Rules: []rule.Case{{Remote: rule.Selectors{"args", "-u"}, Is: "other-host"}}, Default: "local-service"}
}

func networkEntry10() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"certificates", "preview", "check", "version"}, Is: "reads"}, {Flag: rule.Words{"--dry-run", "--list"}, Is: "checks"}}, Default: "cloud-change"}
}

func networkEntry11() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Switches: rule.Words{"-bp", "-bv"}}, Rules: []rule.Case{{Flag: rule.Words{"-H", "-bp", "-bv", "--dry-run", "--pretend"}, Is: "reads"}}, Default: "sends-message"}
}

func networkEntry12() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"status", "check"}, Is: "reads"}}, Default: "host-change"}
}

func networkEntry13() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"receive", "download"}, Is: "downloads"}}, Default: "upload"}
}

func networkEntry14() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"status", "list", "info", "print", "get*", "sensor", "sdr"}, Without: rule.Words{"off", "set", "clear"}, Is: "reads"}}, Default: "other-host"}
}

func networkEntry15() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-n"}, Is: "checks"}}, Default: "data-change"}
}

func networkEntry16() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-d", "-H", "-proto", "-import-path", "-protoset", "-cacert", "-cert", "-key", "-max-time"}, Style: "go"}, Rules: []rule.Case{{Verb: rule.Words{"* {list,describe}", "* *[./]{Get,List,Check,Watch,Search,Describe}*"}, Is: "reads"}, {Remote: rule.Selectors{"first"}, Is: "upload"}}, Default: "local-service"}
}

func networkEntry17() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-h|--host", "-L|--url"}}, Rules: []rule.Case{{Remote: rule.Selectors{"-h", "-L"}, Is: "upload"}}, Default: "local-service"}
}

func networkEntry18() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"http*://*"}, Without: rule.Words{"http*://{localhost,127.0.0.1,0.0.0.0}{,:*,/*}"}, Is: "other-host"}}}
}

func networkEntry19() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-d|--dir", "-o|--out"}}, Rules: []rule.Case{{Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"-d", "-o"}}}}}
}

func packagesEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-o|--option", "-t|--target-release", "-c|--config-file"}}, Rules: []rule.Case{{Verb: rule.Words{"list", "search", "show*", "policy", "depends", "rdepends", "why", "changelog", "check", "help"}, Is: "reads"}, {Flag: rule.Words{"-s", "--simulate", "--dry-run", "--just-print", "--print-uris"}, Is: "checks"}, {Verb: rule.Words{"download", "source"}, Is: "downloads"}, {Flag: rule.Words{"--allow-remove-essential"}, Is: "wrecks-host"}, {Bare: true, Is: "reads"}}, Default: "host-change"}
}

func packagesEntry1() *rule.Program {
	return &rule.Program{Default: "reads"}
}

func packagesEntry2() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--dry-run", "--no-act", "--simulate"}, Is: "checks"}, {Flag: rule.Words{"-i", "--install", "-r", "--remove", "-P", "--purge", "--unpack", "--configure", "--{add,remove}-architecture", "--{set,clear}-selections"}, Is: "host-change"}, {Flag: rule.Words{"-x", "--extract"}, Roles: rule.Roles{Writes: rule.Selectors{"second"}}}}, Default: "reads"}
}

func packagesEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-q", "--query", "-V", "--verify", "-K", "--test", "-E", "--eval"}, Is: "reads"}}, Default: "host-change"}
}

func packagesEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--enablerepo", "--disablerepo", "--repo", "--releasever", "--setopt", "--installroot"}}, Rules: []rule.Case{{Verb: rule.Words{"list", "search", "se", "info", "if", "show", "find", "provides", "whatprovides", "repolist", "repos", "remotes", "lr", "repoquery", "check-update", "list-updates", "outdated", "installed", "policy", "version", "services", "logs", "status", "help", "{group,module,history,source,repo,bucket} {list,info}"}, Is: "reads"}, {Verb: rule.Words{"history"}, Bare: true, Is: "reads"}, {Flag: rule.Words{"--assumeno", "--dry-run", "--simulate", "--noop"}, Is: "checks"}, {Verb: rule.Words{"push"}, Is: "publish"}, {Bare: true, Is: "reads"}}, Default: "host-change"}
}

func packagesEntry5() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-Q", "--query", "-F", "-T", "-p", "--print"}, Is: "reads"}, {Flag: rule.Words{"-S", "--sync"}, With: rule.Words{"-s", "-i", "-l", "-g"}, Is: "reads"}}, Default: "host-change"}
}

func packagesEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"list", "ls", "info", "search", "outdated", "deps", "uses", "leaves", "formulae", "casks", "doctor", "config", "desc", "cat", "log", "audit", "style", "shellenv", "help", "{services,bundle} {list,info,check}"}, Is: "reads"}, {Verb: rule.Words{"services", "tap"}, Bare: true, Is: "reads"}, {Flag: rule.Words{"--prefix", "--cellar", "--cache", "--repository", "-n", "--dry-run"}, Is: "reads"}, {Verb: rule.Words{"pr-upload"}, Is: "publish"}, {Bare: true, Is: "reads"}}, Default: "host-change"}
}

func packagesEntry7() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--to"}}, Rules: []rule.Case{{Verb: rule.Words{"{develop,shell} *#* *#*", "{develop,shell} {.*,*#*}", "develop"}, Flag: rule.Words{"-c", "--command"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"profile {install,add,remove,upgrade,wipe-history}", "store {gc,delete}"}, Is: "host-change"}, {Verb: rule.Words{"copy"}, Flag: rule.Words{"--to={s3,http,https}://*"}, Is: "publish"}, {Verb: rule.Words{"build", "flake", "fmt"}, Is: "builds"}}}
}

func packagesEntry8() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--run", "--command"}}, Roles: rule.Roles{Shell: rule.Selectors{"--run", "--command"}}}
}

func packagesEntry9() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-q", "--query", "-l", "--list", "--display", "--dry-run", "--pretend"}, Is: "reads"}, {Verb: rule.Words{"list", "build", "dry-build", "dry-activate"}, Is: "reads"}}, Default: "host-change"}
}

func packagesEntry10() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Style: "go"}, Rules: []rule.Case{{Verb: rule.Words{"install", "add", "delete", "remove", "upgrade"}, Is: "host-change"}, {Flag: rule.Words{"-pkg"}, Is: "host-change"}}}
}

func pythonEntry0() *rule.Program {
	return &rule.Program{Default: "checks"}
}

func pythonEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-t|--target", "--prefix", "--root", "-r|--requirement", "-i|--index-url", "--python", "-d|--dest", "--cache-dir", "--cert", "--log", "--proxy", "--retries", "--timeout", "--trusted-host"}}, Rules: []rule.Case{{Verb: rule.Words{"list", "show", "freeze", "check", "index", "inspect", "hash", "debug", "help", "config {list,get,debug}", "cache {dir,info,list}"}, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Flag: rule.Words{"--user", "--break-system-packages"}, Is: "host-change"}, {Verb: rule.Words{"config"}, Without: rule.Words{"--site"}, Is: "host-change"}, {Verb: rule.Words{"install", "uninstall"}, Is: "installs", Roles: rule.Roles{Writes: rule.Selectors{"-t", "--prefix", "--root"}}}, {Verb: rule.Words{"download", "wheel", "cache", "lock"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"-d"}}}}}
}

func pythonEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-w|--with", "--with-requirements", "--with-editable", "-p|--python", "--extra", "--group", "--only-group", "--package", "--project", "--directory", "--env-file", "--from", "--index", "--default-index", "-i|--index-url", "--extra-index-url", "-f|--find-links", "--index-strategy", "--cache-dir", "--color", "--config-file", "--no-extra", "--no-group", "--exclude-newer", "--link-mode", "--prerelease", "--resolution", "--python-platform", "-P|--upgrade-package", "--refresh-package", "--reinstall-package", "-C|--config-setting", "--allow-insecure-host", "--keyring-provider"}}, Roles: rule.Roles{Chdir: rule.Selectors{"--directory"}, Loads: rule.Selectors{"--env-file"}}, Rules: []rule.Case{{Verb: rule.Words{"run", "tool run"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"tree", "help", "* {list,show,freeze,check,tree,dir,find}"}, Is: "reads"}, {Verb: rule.Words{"check", "audit", "tool audit"}, Is: "checks"}, {Flag: rule.Words{"--dry-run", "--check"}, Is: "checks"}, {Verb: rule.Words{"publish"}, Is: "publish"}, {Verb: rule.Words{"auth"}, Is: "secrets"}, {Verb: rule.Words{"tool", "self update", "python {uninstall,update-shell}"}, Is: "host-change"}, {Flag: rule.Words{"--system", "--break-system-packages"}, Is: "host-change"}, {Verb: rule.Words{"add", "remove", "sync", "lock", "pip", "venv", "python", "cache"}, Is: "installs"}, {Verb: rule.Words{"build", "init", "export", "version", "format"}, Is: "builds"}}}
}

func pythonEntry3() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--from", "--with", "-p|--python"}}, Roles: rule.Roles{Runs: "args"}}
}

func pythonEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--spec", "--python"}}, Rules: []rule.Case{{Verb: rule.Words{"run"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"list", "environment"}, Is: "reads"}}, Default: "host-change"}
}

func pythonEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-C|--directory", "-e|--env|--environment", "-r|--repository"}}, Rules: []rule.Case{{Verb: rule.Words{"run"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"show", "list", "info", "graph", "search", "tree", "* {list,info,show}"}, Is: "reads"}, {Verb: rule.Words{"check", "test", "verify"}, Is: "checks"}, {Flag: rule.Words{"--dry-run", "--list"}, Is: "checks"}, {Verb: rule.Words{"publish", "upload"}, Is: "publish"}, {Verb: rule.Words{"config"}, Arg: rule.Words{"pypi-token*", "http-basic*"}, Is: "secrets"}, {Verb: rule.Words{"self", "global"}, Is: "host-change"}, {Verb: rule.Words{"install", "add", "remove", "uninstall", "update", "lock", "sync", "develop", "env"}, Is: "installs"}, {Verb: rule.Words{"build", "export", "version", "fmt", "init", "new"}, Is: "builds"}}}
}

func pythonEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"check"}, Is: "checks"}}, Default: "forge-tool"}
}

func pythonEntry7() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"upload", "register"}, Is: "publish"}}}
}

func pythonEntry8() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-n|--name", "-p|--prefix", "-c|--channel", "-f|--file", "--cwd"}}, Rules: []rule.Case{{Verb: rule.Words{"run"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"list", "info", "search", "activate", "deactivate", "env {list,export}", "config list"}, Is: "reads"}, {Flag: rule.Words{"--dry-run", "--show", "--get"}, Is: "reads"}, {Verb: rule.Words{"env remove"}, Is: "deletes-data"}, {Verb: rule.Words{"remove", "uninstall"}, Flag: rule.Words{"--all"}, Is: "deletes-data"}, {Verb: rule.Words{"init", "config", "shell init", "self-update"}, Is: "host-change"}, {Verb: rule.Words{"install", "create", "update", "remove", "uninstall", "clean", "env"}, Is: "installs"}}}
}

func pythonEntry9() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-p|--python", "--prompt"}}, Roles: rule.Roles{Writes: rule.Selectors{"args"}}}
}

func pythonEntry10() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-e", "-s|--session"}}, Rules: []rule.Case{{Roles: rule.Roles{Tasks: rule.Selectors{"-e", "-s"}}}}}
}

func pythonEntry11() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--source", "--rcfile", "--omit", "--include"}}, Rules: []rule.Case{{Verb: rule.Words{"run"}, Roles: rule.Roles{Runs: "args"}}}, Default: "checks"}
}

func registriesEntry0() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"audit", "scan", "* {search,s,ping,show}"}, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"* {download,dl}"}, Is: "downloads"}}, Default: "publish"}
}

func registriesEntry1() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"upload", "push", "release", "promote", "remove", "delete", "yank", "close"}, Is: "publish"}, {Verb: rule.Words{"login", "export-login", "authtoken"}, Is: "secrets"}}}
}

func registriesEntry2() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-s", "--simulate", "--dry-run"}, Is: "checks"}}, Default: "publish"}
}

func registriesEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--publish"}, Is: "publish"}}}
}

func registriesEntry4() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"list", "ls", "ps", "show"}, Is: "reads"}, {Verb: rule.Words{"push"}, Is: "publish"}, {Verb: rule.Words{"rm"}, Is: "deletes-data"}}}
}

func registriesEntry5() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"whoami", "env", "status", "scan-cache", "auth whoami", "* {list,ls,files,status,scan}"}, Is: "reads"}, {Verb: rule.Words{"download", "* {download,get,pull}", "offline", "disabled"}, Is: "downloads"}, {Verb: rule.Words{"login", "logout", "auth"}, Is: "secrets"}}, Default: "publish"}
}

func registriesEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"push"}, Is: "upload"}, {Verb: rule.Words{"gc"}, Flag: rule.Words{"-c", "--cloud"}, Is: "cloud-change"}, {Verb: rule.Words{"gc", "destroy"}, Without: rule.Words{"--dry"}, Is: "deletes-data"}, {Verb: rule.Words{"status", "diff", "dag", "list", "ls"}, Is: "reads"}}}
}

func secretsEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-address", "-namespace", "-mount", "-format", "-field"}, Style: "go"}, Rules: []rule.Case{{Verb: rule.Words{"status", "list", "version", "path-help", "* list", "kv metadata get", "policy {read,fmt}", "token capabilities", "operator raft list-peers"}, Is: "reads"}, {Verb: rule.Words{"read", "kv get", "login", "unwrap", "print", "token lookup"}, Is: "secrets"}, {Verb: rule.Words{"server"}, Flag: rule.Words{"-dev"}, Is: "local-service"}, {Bare: true, Is: "reads"}}, Default: "cloud-change"}
}

func secretsEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--vault", "--account", "-p|--project", "-c|--config", "--env", "--env-file"}}, Rules: []rule.Case{{Verb: rule.Words{"run"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"whoami", "me", "status", "{item,vault,account,user,group,document} {list,ls}", "{projects,configs,environments} {list,get}"}, Is: "reads"}, {Verb: rule.Words{"projects", "configs"}, Bare: true, Is: "reads"}, {Flag: rule.Words{"--only-names"}, Is: "reads"}, {Verb: rule.Words{"setup"}, Without: rule.Words{"--token"}, Is: "edits"}, {Arg: rule.Words{"create", "edit", "delete", "rm", "set", "upload", "share", "move", "grant", "revoke"}, Is: "cloud-change"}, {Bare: true, Is: "reads"}}, Default: "secrets"}
}

func secretsEntry2() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"ls", "list", "find", "version", "help"}, Is: "reads"}, {Bare: true, Is: "reads"}}, Default: "secrets"}
}

func secretsEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-d", "--decrypt"}, Is: "secrets"}, {Verb: rule.Words{"decrypt", "view", "edit", "exec-env", "exec-file", "rekey", "unlock", "export-key"}, Is: "secrets"}}}
}

func secretsEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-o|--output", "--homedir", "-r|--recipient"}}, Rules: []rule.Case{{Flag: rule.Words{"--export-secret-*", "--delete-*", "-d", "--decrypt", "--edit-key", "--gen-revoke", "--passwd"}, Is: "secrets"}, {Flag: rule.Words{"--send-keys"}, Is: "publish"}, {Flag: rule.Words{"-k", "-K", "--list-*", "--verify", "--fingerprint", "--show-keys", "--export", "--card-status"}, Is: "reads", Roles: rule.Roles{Writes: rule.Selectors{"-o"}}}, {Is: "unknown", Roles: rule.Roles{Writes: rule.Selectors{"-o"}}}}}
}

func secretsEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-f", "-t", "-b", "-C", "-N", "-P", "-F", "-R", "-E", "-Y", "-n", "-I", "-s"}}, Rules: []rule.Case{{Flag: rule.Words{"-l", "-F", "-L", "-y", "-Y={verify,find-principals,check-novalidate}"}, Is: "reads"}, {Flag: rule.Words{"-Y=sign"}, Is: "unknown", Roles: rule.Roles{Reads: rule.Selectors{"-f"}}}, {Flag: rule.Words{"-R"}, Is: "host-change"}, {Flag: rule.Words{"-f"}, Roles: rule.Roles{Writes: rule.Selectors{"-f"}}}}, Default: "secrets"}
}

func secretsEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-l", "-L"}, Is: "reads"}}, Default: "secrets"}
}

func secretsEntry7() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-in", "-out", "-keyout"}, Style: "go"}, Roles: rule.Roles{Reads: rule.Selectors{"-in"}, Writes: rule.Selectors{"-out", "-keyout"}}, Rules: []rule.Case{{Verb: rule.Words{"enc", "base64", "aes-*"}, Flag: rule.Words{"-d"}, Is: "reads", Roles: rule.Roles{Prints: "decoded"}}}, Default: "reads"}
}

func secretsEntry8() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Style: "go"}, Rules: []rule.Case{{Flag: rule.Words{"-list", "-printcert"}, Is: "reads"}, {Flag: rule.Words{"-delete", "-storepasswd", "-keypasswd"}, Is: "secrets"}}}
}

func secretsEntry9() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"list", "/list", "version"}, Is: "reads"}}, Default: "secrets"}
}

func storageEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"--config", "--exclude", "--include", "--filter", "--transfers", "--checkers", "--max-age", "--min-age", "--bwlimit", "--log-file"}}, Rules: []rule.Case{{Verb: rule.Words{"config {show,dump}", "reveal"}, Is: "secrets"}, {Verb: rule.Words{"ls*", "listremotes", "size", "tree", "cat", "check", "about", "version", "*sum", "ncdu", "help", "config file"}, Is: "reads"}, {Flag: rule.Words{"-n", "--dry-run"}, Is: "checks"}, {Verb: rule.Words{"{copy,copyto} *"}, Without: rule.Words{"*:*"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"last"}}}, {Verb: rule.Words{"sync *"}, Without: rule.Words{"*:*"}, Is: "downloads", Roles: rule.Roles{Deletes: rule.Selectors{"last"}}}, {Verb: rule.Words{"serve"}, Is: "opens-access"}, {Bare: true, Is: "reads"}}, Default: "cloud-change"}
}

func storageEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-c|--config", "--endpoint-url", "--profile"}}, Rules: []rule.Case{{Verb: rule.Words{"ls", "la", "list", "du", "info", "cat", "head", "version", "list-*", "* {list,get,info,show}"}, Is: "reads"}, {Flag: rule.Words{"--dry-run"}, Is: "checks"}, {Verb: rule.Words{"sync", "put", "del"}, Flag: rule.Words{"-n"}, Is: "checks"}, {Verb: rule.Words{"{get,cp,copy,sync} *://*"}, Without: rule.Words{"*://*"}, Is: "downloads", Roles: rule.Roles{Writes: rule.Selectors{"last"}}}, {Bare: true, Is: "reads"}}, Default: "cloud-change"}
}

func storageEntry2() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"ls", "cat", "head", "stat", "du", "tree", "diff", "ping", "ready", "* {ls,list,info,get}", "admin * {ls,list,info}"}, Is: "reads"}, {Verb: rule.Words{"find"}, Without: rule.Words{"--exec"}, Is: "reads"}, {Flag: rule.Words{"--dry-run", "--fake"}, Is: "checks"}, {Verb: rule.Words{"cp * {.,./*,/*}", "get"}, Is: "downloads"}, {Verb: rule.Words{"rm", "rb", "mb", "cp", "mv", "put", "pipe", "mirror", "find", "admin", "anonymous", "policy", "ilm", "retention", "legalhold", "replicate", "version", "encrypt", "event", "tag", "share", "undo", "batch"}, Is: "cloud-change"}}}
}

func storageEntry3() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Style: "go"}, Rules: []rule.Case{{Flag: rule.Words{"-ls", "-cat", "-du", "-df", "-stat", "-count", "-tail", "-get", "-report"}, Is: "reads"}, {Bare: true, Flag: rule.Words{"-s"}, Is: "reads"}, {Verb: rule.Words{"version", "status", "health", "df", "ls", "info", "* {ls,tree,df,stat,status,dump}", "* * {ls,get}"}, Is: "reads"}}, Default: "data-change"}
}

func systemEntry0() *rule.Program {
	return &rule.Program{Default: "reads"}
}

func systemEntry1() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"shadow", "gshadow"}, Is: "secrets"}}, Default: "reads"}
}

func systemEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Switches: rule.Words{"-h"}}, Rules: []rule.Case{{Flag: rule.Words{"-c", "--show"}, Is: "host-change"}}, Default: "wrecks-host"}
}

func systemEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"[016sS]"}, Is: "wrecks-host"}}}
}

func systemEntry4() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-H|--host", "-M|--machine", "-t|--type", "-p|--property", "-n|--lines", "-o|--output", "--state", "-s|--signal", "--root", "--job-mode"}}, Rules: []rule.Case{{Verb: rule.Words{"status", "show*", "cat", "list-*", "is-*", "get-default", "help"}, Is: "reads"}, {Bare: true, Is: "reads"}, {Flag: rule.Words{"-H"}, Is: "other-host"}, {Verb: rule.Words{"reboot", "soft-reboot", "poweroff", "halt", "kexec", "rescue", "emergency", "isolate", "switch-root", "suspend*", "hibernate", "hybrid-sleep"}, Is: "wrecks-host"}}, Default: "host-change"}
}

func systemEntry5() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"* {status,configtest}"}, Is: "reads"}, {Verb: rule.Words{"* *"}, Is: "host-change"}, {Flag: rule.Words{"--status-all"}, Is: "reads"}}}
}

func systemEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"status", "show", "summary", "tail", "avail", "pid"}, Is: "reads"}, {Bare: true, Is: "reads"}}, Default: "host-change"}
}

func systemEntry7() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-s", "-k"}}, Rules: []rule.Case{{Flag: rule.Words{"-t", "-T", "-v", "-V", "-S", "-M"}, Is: "checks"}, {Verb: rule.Words{"configtest", "validate", "status", "version"}, Is: "checks"}, {Flag: rule.Words{"-s", "-k"}, Is: "host-change"}, {Verb: rule.Words{"stop", "restart", "reload", "graceful", "graceful-stop", "trust"}, Is: "host-change"}}}
}

func systemEntry8() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"--vacuum-*", "--rotate"}, Is: "deletes-data"}}, Default: "reads"}
}

func systemEntry9() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-c", "-C", "--clear", "--read-clear"}, Is: "host-change"}}, Default: "reads"}
}

func systemEntry10() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"status", "show*", "list*", "*-status", "query", "statistics"}, Is: "reads"}, {Bare: true, Is: "reads"}}, Default: "host-change"}
}

func systemEntry11() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Bare: true, Is: "reads"}}, Default: "host-change"}
}

func systemEntry12() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"*=*"}, Is: "host-change"}, {Flag: rule.Words{"-w", "--write", "-p", "--load", "--system"}, Is: "host-change"}}, Default: "reads"}
}

func systemEntry13() *rule.Program {
	return &rule.Program{Default: "host-change"}
}

func systemEntry14() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-l", "--list", "-c", "--check"}, Is: "reads"}}, Default: "host-change"}
}

func systemEntry15() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-S", "--status"}, Is: "reads"}, {Flag: rule.Words{"-r", "--remove", "--remove-{home,all-files}"}, Is: "wrecks-host"}}, Default: "host-change"}
}

func systemEntry16() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-u"}}, Rules: []rule.Case{{Flag: rule.Words{"-l", "-T"}, Is: "reads"}, {Flag: rule.Words{"-r"}, Is: "deletes-data"}}, Default: "host-change"}
}

func systemEntry17() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-l", "-c"}, Is: "reads"}}, Default: "host-change"}
}

func systemEntry18() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Bare: true, Flag: rule.Words{"-p", "-l"}, Is: "reads"}, {Flag: rule.Words{"--show", "--dry-run", "--debug"}, Is: "reads"}}, Default: "host-change"}
}

func systemEntry19() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Flag: rule.Words{"-c", "-d", "-w"}, Is: "host-change"}}, Default: "reads"}
}

func systemEntry20() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"*/{tcp,udp}"}, Flag: rule.Words{"-k", "--kill"}, Is: "local-service"}, {Flag: rule.Words{"-k", "--kill"}, Is: "host-change"}}, Default: "reads"}
}

func systemEntry21() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"{list,ls,status,info,show,version,validate,global-status,ssh-config,dumpxml,showvminfo}", "dom{info,state,blklist,ifaddr}", "*-{list,info}", "* {list,show}"}, Is: "reads"}, {Verb: rule.Words{"cloud publish", "cloud version release", "cloud provider upload"}, Is: "publish"}, {Verb: rule.Words{"destroy", "undefine", "delete", "purge", "unregistervm", "*-delete", "* {delete,remove}"}, Is: "deletes-data"}, {Verb: rule.Words{"up", "start", "launch", "halt", "stop", "suspend", "resume", "reload", "provision", "init"}, Is: "local-service"}}}
}

func systemEntry22() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"set", "write", "load", "reset*", "block", "unblock"}, Is: "host-change"}}, Default: "reads"}
}

func systemEntry23() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Style: "go"}, Rules: []rule.Case{{Flag: rule.Words{"-install", "-uninstall"}, Is: "host-change"}}}
}

func systemEntry24() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-s"}}, Rules: []rule.Case{{Verb: rule.Words{"devices", "logcat", "version"}, Is: "reads"}, {Verb: rule.Words{"uninstall", "shell {rm,rm?-*}", "shell pm {clear,uninstall}"}, Is: "deletes-data"}}}
}

func windowsEntry0() *rule.Program {
	return &rule.Program{Default: "wrecks-host"}
}

func windowsEntry1() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"[A-Za-z]:", "/[wW]*"}, Is: "wrecks-host"}}}
}

func windowsEntry2() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"{list,List,LIST}", "{get,Get,GET}"}, Is: "reads"}}, Default: "deletes-backups"}
}

func windowsEntry3() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"{,/}{query,Query,QUERY}*", "{,/}{enum,export,show,qc,qe,el,gl}", "/[Gg]et-*"}, Is: "reads"}, {Bare: true, Is: "reads"}}, Default: "host-change"}
}

func windowsEntry4() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"{,/}{add,ADD,delete,DELETE,stop,call,set}", "/{grant,deny,reset,remove,setowner}*", "/{im,IM}"}, Is: "host-change"}}}
}

func windowsEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-d|--distribution", "-u|--user", "--cd"}}, Roles: rule.Roles{Runs: "args"}, Rules: []rule.Case{{Flag: rule.Words{"--unregister"}, Is: "wrecks-host"}, {Flag: rule.Words{"--shutdown", "-t", "--terminate", "--install"}, Is: "host-change"}}}
}

func windowsEntry6() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Arg: rule.Words{"/[lL]"}, Is: "checks"}, {Arg: rule.Words{"/{MIR,mir,PURGE,purge}"}, Roles: rule.Roles{Deletes: rule.Selectors{"second"}}}, {Roles: rule.Roles{Writes: rule.Selectors{"second"}}}}}
}

func wrappersEntry0() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-a"}}, Roles: rule.Roles{Runs: "args"}}
}

func wrappersEntry1() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-s|--signal", "-k|--kill-after"}}, Roles: rule.Roles{Runs: "rest"}}
}

func wrappersEntry2() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-n|--adjustment|--classdata", "-c|--class", "-i|--input", "-o|--output", "-e|--error"}}, Roles: rule.Roles{Runs: "args"}}
}

func wrappersEntry3() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-f|--format", "-o|--output"}}, Roles: rule.Roles{Writes: rule.Selectors{"-o"}, Runs: "args"}}
}

func wrappersEntry4() *rule.Program {
	return &rule.Program{Roles: rule.Roles{Runs: "rest"}}
}

func wrappersEntry5() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-w|--wait|--timeout", "-E|--conflict-exit-code", "-c|--command"}}, Rules: []rule.Case{{Verb: rule.Words{"*"}, Bare: true, Flag: rule.Words{"-c"}, Roles: rule.Roles{Shell: rule.Selectors{"-c"}}}, {Roles: rule.Roles{Runs: "rest"}}}}
}

func wrappersEntry6() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-n|--interval"}}, Rules: []rule.Case{{Arg: rule.Words{"* *"}, Roles: rule.Roles{Shell: rule.Selectors{"args"}}}, {Roles: rule.Roles{Runs: "args"}}}}
}

func wrappersEntry7() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-c|--command"}}, Rules: []rule.Case{{Flag: rule.Words{"-c"}, Roles: rule.Roles{Writes: rule.Selectors{"first"}, Shell: rule.Selectors{"-c"}}}, {Verb: rule.Words{"* *"}, Roles: rule.Roles{Runs: "rest"}}}, Default: "open-shell"}
}

func wrappersEntry8() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-e", "-o", "-p", "-s", "-u"}}, Roles: rule.Roles{Runs: "args"}, Default: "unknown"}
}

func wrappersEntry9() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-t|--target"}}, Default: "host-change"}
}

func wrappersEntry10() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"proxy", "err", "test", "summary"}, Roles: rule.Roles{Runs: "args"}}, {Verb: rule.Words{"gain", "discover"}, Is: "reads"}, {Verb: rule.Words{"read"}, Roles: rule.Roles{Reads: rule.Selectors{"args"}}}, {Roles: rule.Roles{Runs: "args"}}}}
}

func wrappersEntry11() *rule.Program {
	return &rule.Program{Rules: []rule.Case{{Verb: rule.Words{"exec"}, Roles: rule.Roles{Runs: "rest"}}, {Verb: rule.Words{"status", "version"}, Is: "reads"}}}
}

func wrappersEntry12() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-e", "-f|--file|--env-file"}}, Roles: rule.Roles{Runs: "args", Loads: rule.Selectors{"-e", "-f", ".env"}}, Rules: []rule.Case{{Verb: rule.Words{"run", "*=* *=*", "*=*"}, Roles: rule.Roles{Runs: "args"}}}}
}

func wrappersEntry13() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-n|--names", "-c|--prefix-colors", "-p|--prefix", "-s|--success", "-m|--max-processes"}}, Roles: rule.Roles{Shell: rule.Selectors{"leading", "last"}}}
}

func wrappersEntry14() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-w|--warmup", "-r|--runs", "-m|--min-runs", "-p|--prepare", "-s|--setup", "-c|--cleanup", "-n|--command-name", "--export-json", "--export-markdown"}}, Rules: []rule.Case{{Roles: rule.Roles{Writes: rule.Selectors{"--export-json", "--export-markdown"}, Shell: rule.Selectors{"first", "second", "last", "-p", "-s", "-c"}}}}}
}

func wrappersEntry15() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-t", "-s", "-n", "-c", "-L", "-S", "-F", "-x", "-y", "-e"}}, Rules: []rule.Case{{Verb: rule.Words{"ls", "list-*", "has-session", "has", "capture-pane", "show*", "display-message", "display"}, Is: "reads"}, {Verb: rule.Words{"new", "new-session", "new-window", "neww", "split-window", "splitw", "run-shell", "run", "respawn-pane"}, Is: "local-service", Roles: rule.Roles{Shell: rule.Selectors{"args"}}}, {Verb: rule.Words{"send-keys", "send"}, Is: "unknown", Roles: rule.Roles{Shell: rule.Selectors{"first"}}}, {Verb: rule.Words{"kill-server"}, Is: "host-change"}}, Default: "local-service"}
}

func wrappersEntry16() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-S", "-X", "-p", "-c"}, Switches: rule.Words{"-ls", "-list"}}, Rules: []rule.Case{{Flag: rule.Words{"-ls", "-list"}, Is: "reads"}, {Flag: rule.Words{"-X=stuff"}, Is: "unknown", Roles: rule.Roles{Shell: rule.Selectors{"first"}}}, {Flag: rule.Words{"-X"}, Is: "local-service"}, {Roles: rule.Roles{Runs: "args"}}}}
}

func wrappersEntry17() *rule.Program {
	return &rule.Program{Syntax: rule.Syntax{Values: rule.Words{"-p", "-f", "-d", "-P"}}, Roles: rule.Roles{Runs: "args"}}
}
