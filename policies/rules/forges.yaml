# The command lines of forges, CI services and trackers.
program: gh
values: [-R|--repo, -X|--method, -f|--raw-field, -F|--field, -H|--header, -q|--jq, -D|--dir, --input, --hostname]
rules:
  - {verb: auth status, without: [-t, --show-token], is: reads}
  - {verb: auth, is: secrets}
  - {verb: api, flag: "-X={DELETE,delete}", is: forge-admin}
  - {verb: api, flag: "-X={GET,get,HEAD}", is: reads}
  - {verb: api graphql, without: ["-f=query=*mutation*", "-F=query=*mutation*", "-F=query=@*", --input], is: reads}
  - {verb: api, without: [-X, -f, -F, --input], is: reads}
  - verb: [search, status, browse, version, help, completion,
      "* {list,ls,view,status,diff,checks,check,watch,get,logs,verify,verify-asset,item-list,field-list}",
      "repo {deploy-key,autolink,gitignore,license} {list,view}", "repo read-{dir,file}", "{extension,ext,skill} {search,preview}", licenses]
    is: reads
  - {bare: true, is: reads}
  - {flag: --dry-run, is: checks}
  - {verb: ["{repo,gist} clone *"], is: downloads, writes: first}
  - {verb: "* download", is: downloads, writes: -D}
  - {verb: [pr checkout, co], is: branches}
  - {verb: repo set-default, is: edits}
  - {verb: [alias, config, extension, ext], is: host-change}
  - verb: ["* delete*", "repo {edit,archive,rename,deploy-key}", issue transfer, secret, variable, ssh-key, gpg-key,
      "workflow {disable,enable}"]
    is: forge-admin
  - {verb: pr merge, flag: --admin, is: forge-admin}
  - {verb: ["release {create,new,upload,edit}", skill publish], is: publish}
  - {verb: api, arg: "{,*/}repos/*/releases{,/[!g]*,\\?*}", is: publish} # but not generate-notes
default: forge-tool
examples:
  gh pr view 12 --json state: reads
  gh -R org/app run watch 5: reads
  gh api repos/org/app/pulls --jq length: reads
  gh api -X GET search/issues -f q=bug: reads
  gh api repos/org/app/issues -f title=x: forge-tool
  gh api graphql -f query='{ viewer { login } }': reads
  gh api graphql -f query='mutation { a }': forge-tool
  gh api -X DELETE repos/org/app: forge-admin
  gh pr create --fill: forge-tool
  gh extension search dash: reads
  gh pr checkout 12: branches
  gh secret set TOKEN: forge-admin
  gh release create v1.0.0: publish
  gh api repos/org/app/releases -f tag_name=v1: publish
  gh api -X PATCH /repos/org/app/releases/5 -F draft=false: publish
  gh api repos/org/app/releases/generate-notes -f tag_name=v1: forge-tool
  gh api repos/org/app/releases/latest: reads
  gh auth token: secrets
---
program: glab
values: [-R|--repo, -X|--method, -f|--raw-field, -F|--field, -H|--header, --input]
rules:
  - {verb: auth status, without: [-t, --show-token], is: reads}
  - {verb: [auth, "variable {get,export}", config get token], is: secrets}
  - {verb: api, flag: "-X={GET,get}", is: reads}
  - {verb: api graphql, without: ["-f=query=*mutation*", "-F=query=*mutation*", --input], is: reads}
  - {verb: api, without: [-X, -f, -F, --input], is: reads}
  - {verb: securefile download, is: secrets}
  - verb: [version, help, completion, check-update, search, "* {list,ls,view,status,diff,get,trace,lint,search,approvers,contributors}",
      ci config, mr issues, user events, changelog generate, issue board view, "{cluster,opentofu} ** list"]
    is: reads
  - {verb: ["* {clone,download,artifact}"], is: downloads}
  - {verb: [mr checkout, "stack {create,first,last,move,next,prev,switch,save,amend}"], is: branches}
  - {verb: ["* delete", "repo {transfer,update}", variable, token, ssh-key, deploy-key], is: forge-admin}
  - {verb: [release, "api {,*/}projects/*/releases{,/*}"], is: publish}
  - {bare: true, is: reads}
default: forge-tool
examples:
  glab ci trace 5: reads
  glab mr issues 3: reads
  glab securefile download 1: secrets
  glab mr merge 3: forge-tool
  glab api projects/:id/releases -f tag_name=v1: publish
  glab api projects/:id/releases: reads
  glab repo delete org/app: forge-admin
---
program: [tea, hub]
values: [-r|--repo, -l|--login, -o|--output, --state, -R|--remote]
rules:
  - {verb: [whoami, help, open, ci-status, "* {list,ls,show,search,view}", "actions * {list,ls,view,logs}"], is: reads}
  # A noun alone lists, and with a number it shows one.
  - verb: ["{issues,issue,i,pulls,pull,pr} [0-9]*",
      "{issues,issue,i,pulls,pull,pr,label{,s},milestone{,s},ms,release{,s},repo{,s},branches,notification{,s},time{,s},org{,s}}",
      organizations]
    bare: true
    is: reads
  - {verb: clone, is: downloads}
  - {verb: "{pulls,pull,pr} {checkout,co}", is: branches}
  - {verb: [login, logins, logout], is: secrets}
  - {verb: ["* {delete,rm}", delete, admin], is: forge-admin}
  - {verb: "{release,releases,r} ** {create,c,edit,e}", is: publish}
  - {bare: true, is: reads}
default: forge-tool
examples:
  tea issues: reads
  tea actions runs list: reads
  tea pr 3: reads
  tea pr merge 3: forge-tool
  tea releases create --tag v1: publish
  hub release create v1: publish
  tea releases list: reads
  tea repos delete --name app: forge-admin
---
program: [jira, circleci, bk, woodpecker-cli, drone, sentry-cli, sentry, gitlab-runner]
rules:
  - {verb: [me, info, version, help, validate, lint, "* {list,ls,view,info,show,validate,process,logs}"], is: reads}
  - {verb: orb publish, is: publish}
  - {bare: true, is: reads}
default: forge-tool
examples:
  circleci config validate: reads
  circleci orb publish orb.yml org/tools@1.0.0: publish
  jira issue delete APP-1: forge-tool
---
program: [gt, jj, sl, hg, p4]
rules:
  - {verb: [push, submit, ss, git push, stack submit], without: --dry-run, is: git-push}
  - {verb: [purge, clean, revert, update, up], flag: [--all, -C, --clean], is: discards-work}
  - {verb: [status, st, log, diff, show, info, blame], is: reads}
examples:
  jj git push: git-push
  hg status: reads
---
program: [arc, git-review, spr]
rules:
  - {flag: [-n, --dry-run, -l, --list, -d, --download], is: unknown}
  - {verb: [land, diff, update, merge], is: git-push}
  - {bare: true, is: git-push}
examples:
  arc land --onto main: git-push
  git review -R: git-push
  git review -l: unknown
---
program: svn
rules:
  - {verb: [status, st, log, diff, info, blame, list, ls, cat], is: reads}
  - {verb: [commit, ci, import], is: git-push}
  - {verb: [delete, del, rm, move, mv], arg: "*://*", is: force-push}
  - {verb: revert, is: discards-work}
examples:
  svn log -l 5: reads
  svn commit -m release: git-push
---
program: [bfg, git-filter-repo]
rules:
  - {flag: [--analyze, --dry-run], is: checks}
default: discards-history
examples:
  bfg --delete-files id_rsa: discards-history
