# Kubernetes, and other schedulers.
program: [kubectl, oc, kubecolor]
values: [-n|--namespace, --context, --kubeconfig, --cluster, --user, -s|--server, --token, --as, --as-group, --cache-dir,
  --certificate-authority, --client-certificate, --client-key, --tls-server-name, --request-timeout, -v, -o|--output,
  -l|--selector, -c|--container, -f|--filename, -k|--kustomize, --as-uid, --username, --password, --v, --vmodule, --profile, --profile-output]
rules:
  - verb: get
    arg: ["secret{,s}", "secret{,s}{/,.}*", "secret{,s},*", "*,secret{,s}*"]
    flag: ["-o={yaml,json,go-template,template,custom-columns}*", --template]
    is: secrets
  - {verb: config view, flag: [--raw, --flatten], is: secrets}
  - {verb: [create token, view-secret, config set-credentials, login, extract], is: secrets}
  - {verb: whoami, flag: [-t, --show-token], is: secrets}
  - verb: [get, describe, logs, top, explain, events, diff, wait, kustomize, version, cluster-info, "api-*", completion, options, help,
      whoami, status, projects, tree, neat, "rollout {status,history}", "auth {can-i,whoami}", "config {view,current-context,get-*}",
      apply view-last-applied, "{plugin,krew} list", "argo rollouts {get,list,status}"]
    is: reads
  - {bare: true, is: reads}
  - {flag: [--dry-run, --local], is: checks}
  - {verb: [port-forward, proxy], without: --address, is: local-service}
  - {verb: ["config {use-context,set-context}", project, ctx, ns], is: unknown}
  - {verb: [config, krew], is: host-change}
  - {verb: "cp *:* *", without: "*:*", is: downloads}
  # What a pod is told to run is a change to the cluster, unless it is one of these.
  - {verb: "exec * {ls,ps,df,du,pwd,id,whoami,hostname,date,uptime,free,uname,nslookup,stat}", is: reads}
  - {verb: "exec * {cat,head,tail,grep,wc}", without: "*{secret,token,.env,.key,.pem,shadow,environ,credential}*", is: reads}
  - {verb: "exec * curl", without: ["-{X,d,F,T,o}*", "--{request,data,json,form,upload-file,output}*", "-[a-zA-Z]*[XdFTo]*"], is: reads}
default: cluster-change
examples:
  kubectl -n prod get pods: reads
  kubectl logs -f deploy/api: reads
  kubectl get secrets: reads
  kubectl get secret db -o jsonpath='{.data.password}': secrets
  kubectl apply -f a.yaml --dry-run=server: checks
  kubectl apply -f a.yaml --dry-run=none: cluster-change
  kubectl --context prod delete ns shop: cluster-change
  kubectl rollout restart deploy/api: cluster-change
  kubectl exec api-0 -- ls -la /data: reads
  kubectl exec api-0 -- curl -s localhost/health: reads
  kubectl exec api-0 -- curl -sX POST localhost/reset: cluster-change
  kubectl exec api-0 -- rm -rf /data: cluster-change
  kubectl exec api-0 -- migrate --dry-run=false: cluster-change
  kubectl port-forward svc/api 8080: local-service
  kubectl delete -h: reads
---
program: helm
values: [-n|--namespace, --kube-context, --kubeconfig, --kube-apiserver, --kube-token, --repository-config, -f|--values, --set]
rules:
  - {verb: [list, ls, status, history, hist, get, show, inspect, search, env, version, help, completion, diff, "{repo,plugin} {list,ls}"], is: reads}
  - {verb: [template, lint, verify, plugin verify, unittest], is: checks}
  - {flag: --dry-run, is: checks}
  - {verb: [repo, dependency, dep, pull, fetch, package, create], is: downloads}
  - {verb: [push, cm-push], is: publish}
  - {verb: registry, is: secrets}
  - {verb: plugin, is: host-change}
  - {bare: true, is: reads}
default: cluster-change
examples:
  helm completion bash: reads
  helm template shop ./chart: checks
  helm upgrade --install shop ./chart --dry-run: checks
  helm -n prod uninstall shop: cluster-change
---
program: [helmfile, skaffold, tilt, devspace, kapp, tk, kustomize]
values: [-e|--environment, -f|--file, -n|--namespace, -l|--selector, -p|--profile]
rules:
  - {verb: [diff, template, lint, list, status, render, diagnose, inspect, show, print, eval, get, version, help], is: reads}
  - {verb: [build, deps, repos, init, edit, create, fmt], without: --push, is: builds}
  - {bare: true, is: reads}
default: cluster-change
examples:
  kustomize build overlays/prod: builds
  helmfile -e prod diff: reads
  helmfile -e prod apply: cluster-change
---
program: flux
values: [-n|--namespace, --context, --kubeconfig, --timeout, -o|--output]
rules:
  - {verb: debug, flag: [--show-values, --show-vars], is: secrets}
  - verb: [get, logs, events, check, diff, build, export, tree, trace, stats, list, debug, envsubst, version, help, completion,
      "plugin {list,search}"]
    is: reads
  - {verb: pull, is: downloads, writes: -o}
  - {verb: [push, tag], is: publish}
  - {flag: [--export, --dry-run], is: checks}
  - {bare: true, is: reads}
default: cluster-change
examples:
  flux get kustomizations -A: reads
  flux create source git app --url=https://example.com/a --export: checks
  flux debug hr shop --show-status: reads
  flux pull artifact oci://registry/app:1 -o build: downloads
  flux suspend hr shop: cluster-change
---
program: argocd
values: [--server, --argocd-context, --kube-context, --auth-token, --config, --grpc-web-root-path, --port-forward-namespace, -H|--header,
  -n|--namespace]
rules:
  - verb: [login, relogin, logout, "account {generate,session}-token", "admin {,redis-}initial-password", admin export,
      admin cluster kubeconfig]
    is: secrets
  - {flag: --dry-run, is: checks}
  - verb: [version, help, completion, context, "* {get,list}", "app {diff,history,logs,manifests,resources,get-resource,wait}",
      "account {can-i,get-user-info,bcrypt}", appset generate, app actions list, "proj {role,windows} {get,list,list-tokens}",
      admin settings, "admin * {generate-*,*-reconcile-results,stats,shards}", "admin notifications * get"]
    is: reads
  - {bare: true, is: reads}
default: cluster-change
examples:
  argocd --argocd-context prod app diff shop: reads
  argocd admin settings rbac can dev get applications: reads
  argocd app sync shop --dry-run: checks
  argocd app sync shop --prune: cluster-change
  argocd admin export: secrets
---
program: [argo, tkn, kn, istioctl, linkerd, cilium, calicoctl, cmctl, eksctl, kops, kubeadm, talosctl, rancher, clusterctl,
  vcluster, virtctl, kubectl-argo-rollouts, telepresence, crossplane, juju, ecs-cli]
values: [-n|--namespace, --server, --context, --region, --profile, --nodes, --name]
rules:
  - {verb: login, is: secrets}
  - {flag: --dry-run, is: checks}
  - {verb: [delete, create, terminate], is: cluster-change}
  - verb: [get, list, describe, ps, render, logs, watch, lint, status, version, help, check, context, analyze, validate, health, info,
      "proxy-{status,config}", manifest generate, upgrade plan]
    is: reads
  - {verb: "* {get,list,ls,describe,diff,history,logs,wait,status,stat}", is: reads}
  - {bare: true, is: reads}
default: cluster-change
examples:
  eksctl get cluster: reads
  eksctl delete cluster --name prod: cluster-change
  kubeadm reset -f: cluster-change
---
program: [kind, minikube, k3d, microk8s, k3s]
values: [-p|--profile]
rules:
  - {verb: kubectl, arg: [get, describe, logs], is: reads}
  - {verb: kubectl, is: cluster-change}
  - {verb: [delete, reset, "* delete"], is: deletes-data}
  - {verb: [get, status, version, logs, ip, "* list"], is: reads}
default: local-service
examples:
  kind create cluster: local-service
  minikube delete --all: deletes-data
---
program: [stern, kubetail, kubeseal]
default: reads
examples:
  stern -n prod api: reads
---
program: [nomad, consul, etcdctl]
style: go
values: [--endpoints, --cacert, --cert, --key, --user, -address, -namespace]
rules:
  - {verb: [put, del], is: cluster-change}
  - verb: [status, plan, validate, inspect, logs, members, info, catalog, get, watch, version, fmt,
      "* {status,plan,validate,inspect,history,logs,list,get,read,export,members,health,info}", operator raft list-peers]
    is: reads
  - {verb: snapshot save, writes: first}
  - {verb: agent, flag: -dev, is: local-service}
  - {bare: true, is: reads}
default: cluster-change
examples:
  nomad job plan api.hcl: reads
  consul kv delete -recurse app/: cluster-change
  etcdctl del --prefix /: cluster-change
---
# The usual alias of kubectl. Another program may have the name, so only plain changes count.
program: k
values: [-n|--namespace, --context]
rules:
  - {verb: [delete, apply, drain, scale, patch, replace], without: --dry-run, is: cluster-change}
examples:
  k -n shop delete deploy api: cluster-change
