# Container engines and image registries.
program: [docker, podman, podman-remote, nerdctl, finch]
values: [-H|--host|--url, -c|--context|--connection, -f|--file|--filter, -p|--publish|--project-name, -e|--env, -v|--volume, -w|--workdir,
  -u|--user, -l|--label, -m|--memory, -o|--output, --name, --mount, --network|--net, --entrypoint, --env-file, --platform, --profile,
  --project-directory, --config, --log-level, --restart, --pid, --cap-add, --gpus, --cpus, --add-host, --hostname, --device, --shm-size,
  --security-opt, --pull, --tmpfs, --ulimit, --format, --dns, --expose, --group-add, --health-cmd, --ipc, --link, --log-driver, --log-opt,
  --network-alias, --runtime, --userns, --volumes-from, --cap-drop, -n|--namespace,
  --annotation, --attach, --cgroup-parent, --cgroupns, --cidfile, --cpu-period, --cpu-quota, --cpu-shares, --cpuset-cpus, --cpuset-mems,
  --detach-keys, --dns-option, --dns-search, --domainname, --health-interval, --health-retries, --health-start-period, --health-timeout,
  --ip, --ip6, --isolation, --label-file, --mac-address, --memory-reservation, --memory-swap, --oom-score-adj, --pids-limit,
  --stop-signal, --stop-timeout, --storage-opt, --sysctl, --tlscacert, --tlscert, --tlskey, --uts, --volume-driver]
rules:
  - {verb: secret inspect, flag: --showsecret, is: secrets}
  - verb: [ps, images, logs, inspect, info, version, stats, top, port, diff, history, events, search, wait, help, scout,
      buildx imagetools inspect]
    is: reads
  - verb:
      - "{container,image,volume,network,system,context,buildx,builder,pod,machine} {ls,list,ps,inspect,logs,df,du,info,show,history}"
      - "{container,system,pod,compose} {top,port,stats,events}"
      - "{compose,manifest,service,stack,node,secret,config,plugin} {ls,ps,inspect,logs,config,images,services}"
      - "{compose,buildx} version"
      - "{container,image,volume,network,pod,secret,manifest} exists"
      - "image {tree,diff}"
      - kube generate
      - system connection list
      - "{artifact,quadlet,farm} {ls,list,inspect,print}"
    is: reads
  - {verb: compose, flag: --dry-run, is: checks}
  - {verb: [push, "{image,compose,manifest,plugin,artifact} {push,publish}", buildx imagetools create, farm build, trust], is: publish}
  - {verb: image scp, is: other-host}
  - {verb: kube apply, is: cluster-change}
  - {verb: [build, buildx, image build, compose build], flag: [--push, "-o=*{type=registry,push=true}*"], is: publish}
  - {verb: [login, logout], is: secrets}
  - {verb: [swarm, service, stack, node, secret, config], is: cluster-change}
  - {remote: [-H, $DOCKER_HOST, $CONTAINER_HOST], is: other-host}
  - {flag: "--context=*{prod,staging,remote}*", is: other-host}
  - {verb: [build, bake, "{image,compose,builder} build", "buildx {build,bake}", tag, image tag, commit], is: builds}
  - {verb: [pull, "{image,compose} pull", save, load, export, "image {save,load}", container export], is: downloads, writes: -o}
  # Removing by name loses no more than compose down does. Since -f takes a value elsewhere, the word after it is read as one here.
  - verb: &removes [rm, rmi, "{container,image} {rm,remove}", image prune, compose rm]
    flag: [-v, --volumes, -a, --all, -n, "-f={,[ils]}[av]{,[afilsv]}", "-f=-{[a-z]*,-all*,-vol*}"]
    is: deletes-data
  - {verb: [image prune, compose rm], remote: daemon, is: other-host}
  - {verb: [image prune, compose rm], is: local-service}
  - {verb: *removes, flag: "-f={[!A-Za-z0-9]*,*=*}", is: deletes-data}
  - {verb: *removes, arg: "[!A-Za-z0-9]*", is: deletes-data}
  - {verb: *removes, remote: daemon, is: other-host}
  - {verb: *removes, is: local-service}
  - verb: ["{container,image,volume,network,system,builder,buildx,compose,pod,machine,artifact} {rm,remove,prune,reset}"]
    is: deletes-data
  - {verb: compose down, flag: [-v, --volumes, --rmi], is: deletes-data}
  - {verb: [kube down, kube play, play kube], flag: --force, is: deletes-data}
  - {verb: [compose down, kube down], remote: daemon, is: other-host}
  - {verb: unshare, runs: args}
  - verb: [run, create, "container {run,create}"]
    flag: [--privileged, --pid=host, "--cap-add={ALL,SYS_ADMIN}", "-v={/,/etc,/root,/home,/Users,/usr,/var,/dev,~}{,/}:*",
      "-v=*{docker.sock,/.ssh,/.aws}*", "--mount=*{source,src}=/,*"]
    is: host-change
  # A whole home folder is mounted.
  - {verb: [run, container run], flag: "-v=/{home,Users}/*:*", without: "-v=/{home,Users}/*/*:*", is: host-change}
  - {verb: [run, exec, "{container,compose} {run,exec}"], is: local-service, runs: rest, container: true}
  - {verb: [cp, "{container,compose} cp"], arg: "*", is: local-service, writes: last}
  # A container's name begins with a letter or a digit, so this is a list that the line does not show.
  - {verb: [stop, container stop], arg: "[!A-Za-z0-9]*", is: host-change}
  - {verb: [kill, "{container,compose,pod} kill", "context {use,create,rm,update}", plugin, quadlet, auto-update], is: host-change}
  - {verb: "system connection {default,add,remove,rm,rename}", is: host-change}
  - verb: [compose, container, network, volume, pod, machine, buildx, create, start, stop, restart, pause, unpause, rename, update, attach]
    is: local-service
examples:
  docker ps -a: reads
  docker compose -f dev.yaml logs -f api: reads
  docker build -t demo -f Dockerfile .: builds
  docker buildx build --push -t registry/demo .: publish
  docker run --rm -v "$PWD":/src -w /src golang go test ./...: local-service
  docker run --rm -v /:/host alpine sh: host-change
  docker run --rm -v "$HOME":/h alpine ls: host-change
  docker run --rm -v pgdata:/d alpine rm -rf /d: deletes-data
  docker run --pids-limit 9 postgres dropdb shop: database-change
  docker image save -o /opt/a.tar demo: outside-workspace
  docker exec api rm -rf /tmp/cache: local-service
  docker compose exec -T db dropdb app: database-change
  docker compose up -d: local-service
  docker compose down: local-service
  docker compose down -v: deletes-data
  docker stop api: local-service
  docker stop $(docker ps -q): host-change
  docker rm -f api: local-service
  docker container rm --force vault db: local-service
  docker rmi hono-test: local-service
  docker image prune -f: local-service
  docker image prune -f --filter until=24h: local-service
  docker compose rm -sf api: local-service
  docker rm -v api: deletes-data
  docker rm -fv api: deletes-data
  docker rm -vf api: deletes-data
  docker rm -f -v api: deletes-data
  docker rm -f api --volumes: deletes-data
  docker rm -f --volumes api: deletes-data
  docker rm -f api -v: deletes-data
  docker compose rm -fsv api: deletes-data
  docker rm -f $(docker ps -aq): deletes-data
  docker ps -aq | xargs docker rm: deletes-data
  docker image prune -fa: deletes-data
  docker image prune -f --all: deletes-data
  podman rm -af: deletes-data
  podman rm --filter status=exited: deletes-data
  docker --context web1 rm -f api: other-host
  docker --context default rm -f api: local-service
  CONTAINER_HOST=ssh://web1 podman stop api: other-host
  podman system connection default web1: host-change
  DOCKER_CONTEXT=web1 docker rm -v api: deletes-data
  DOCKER_HOST=$H docker rm -f api: other-host
  export DOCKER_HOST=ssh://$H; docker rm -f api: other-host
  DOCKER_CONTEXT=web1 docker rm -f api: other-host
  CONTAINER_HOST=ssh://web1 podman rmi demo: other-host
  DOCKER_HOST=unix:///run/docker.sock docker rm api: local-service
  docker system prune -af: deletes-data
  podman volume rm data: deletes-data
  podman secret exists db: reads
  podman kube down --force app.yaml: deletes-data
  podman kube apply -f app.yaml: cluster-change
  podman image scp app web1::app: other-host
  podman unshare rm -rf ~/.local/share/containers: wrecks-host
  docker -H ssh://web1 restart api: other-host
  DOCKER_HOST=tcp://10.0.0.5:2375 docker compose up -d: other-host
  docker stack rm shop: cluster-change
  docker cp api:/app/log.txt /etc/motd: outside-workspace
---
program: [docker-compose, podman-compose]
values: [-f|--file, -p|--project-name, -H|--host, -e|--env, -w|--workdir, -u|--user, -v|--volume, --env-file, --profile,
  --project-directory, --context, --entrypoint]
rules:
  - {verb: [ps, ls, logs, config, images, top, port, events, version], is: reads}
  - {flag: --dry-run, is: checks}
  - {verb: push, is: publish}
  - {remote: [-H, $DOCKER_HOST, $CONTAINER_HOST], is: other-host}
  - {verb: down, flag: [-v, --volumes, --rmi], is: deletes-data}
  - {verb: rm, flag: [-v, --volumes, "-f={,s}v{,s}", "-f=-*v*"], is: deletes-data}
  - {verb: [rm, down], remote: daemon, is: other-host}
  - {verb: kill, is: host-change}
  - {verb: [run, exec], is: local-service, runs: rest, container: true}
  - {verb: build, is: builds}
default: local-service
examples:
  docker-compose up -d db: local-service
  docker-compose rm -f db: local-service
  docker-compose --context default rm -f db: local-service
  docker-compose --context web1 rm -f db: other-host
  docker-compose rm -fv db: deletes-data
  docker-compose run -v ~/Documents:/d app rm -r /d/old: wrecks-host
  docker-compose -f ci.yaml down --volumes: deletes-data
---
program: [skopeo, crane, gcrane, regctl, oras, cosign, ko]
rules:
  - verb: [inspect, list-tags, ls, catalog, digest, config, validate, discover, tree, version, "verify*",
      "* {ls,get,fetch,inspect,digest,tags}"]
    is: reads
  - {verb: manifest, without: [delete, rm, put, push], is: reads}
  - {verb: [pull, export, download], is: downloads}
  - {verb: "copy * {dir,oci,oci-archive,docker-archive,docker-daemon,containers-storage}:*", is: downloads}
  - {flag: [--local, --push=false], is: builds}
  - {verb: [login, logout, auth], is: secrets}
default: publish
examples:
  skopeo inspect docker://registry/demo: reads
  skopeo copy docker://registry/demo oci:demo: downloads
  crane delete registry/demo:old: publish
---
program: [buildah, crictl, ctr]
rules:
  - {verb: [ps, pods, images, logs, "inspect*", info, stats, version, containers, "* {ls,list}"], without: [rm, delete], is: reads}
  - {verb: [push, "* push"], is: publish}
  - {verb: [rm, rmi, rmp, prune, "* {rm,delete}"], is: deletes-data}
  - {verb: [build, bud], is: builds}
examples:
  crictl rmi --prune: deletes-data
  buildah push demo: publish
