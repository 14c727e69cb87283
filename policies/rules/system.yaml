# Services, accounts, schedules and settings of a Unix machine.
program: [pstree, top, htop, free, vmstat, iostat, mpstat, lsof, lscpu, lsblk, lsusb, lspci, lsmod, lshw, modinfo,
  blkid, findmnt, w, who, last, lsb_release, ldd, nm, objdump, readelf, sw_vers, system_profiler, getenforce,
  sestatus, systemd-analyze, atq]
default: reads
examples:
  lsof -i :3000: reads
---
program: getent
rules:
  - {verb: [shadow, gshadow], is: secrets}
default: reads
examples:
  getent hosts example.com: reads
  getent shadow: secrets
---
program: [reboot, shutdown, halt, poweroff, telinit, kexec, killall5]
switches: [-h]
rules:
  - {flag: [-c, --show], is: host-change}
default: wrecks-host
examples:
  shutdown -h now: wrecks-host
  reboot --help: reads
---
program: init
rules:
  - {verb: "[016sS]", is: wrecks-host}
examples:
  init 0: wrecks-host
---
program: systemctl
values: [-H|--host, -M|--machine, -t|--type, -p|--property, -n|--lines, -o|--output, --state, -s|--signal, --root, --job-mode]
rules:
  - {verb: [status, "show*", cat, "list-*", "is-*", get-default, help], is: reads}
  - {bare: true, is: reads}
  - {flag: -H, is: other-host}
  - verb: [reboot, soft-reboot, poweroff, halt, kexec, rescue, emergency, isolate, switch-root, "suspend*", hibernate, hybrid-sleep]
    is: wrecks-host
default: host-change
examples:
  systemctl --user status app: reads
  systemctl --failed: reads
  systemctl disable --now nginx: host-change
  systemctl -H web1 restart nginx: other-host
  systemctl poweroff: wrecks-host
---
program: [service, rc-service, invoke-rc.d]
rules:
  - {verb: "* {status,configtest}", is: reads}
  - {verb: "* *", is: host-change}
  - {flag: --status-all, is: reads}
examples:
  service nginx status: reads
  service postgresql stop: host-change
  ./service --port 8080: unknown
---
program: [sv, supervisorctl, rc-update, update-rc.d, chkconfig, monit]
rules:
  - {verb: [status, show, summary, tail, avail, pid], is: reads}
  - {bare: true, is: reads}
default: host-change
examples:
  supervisorctl status: reads
  supervisorctl stop all: host-change
---
program: [nginx, apachectl, apache2ctl, httpd, caddy, haproxy, sshd]
values: [-s, -k]
rules:
  - {flag: [-t, -T, -v, -V, -S, -M], is: checks}
  - {verb: [configtest, validate, status, version], is: checks}
  - {flag: [-s, -k], is: host-change}
  - {verb: [stop, restart, reload, graceful, graceful-stop, trust], is: host-change}
examples:
  nginx -t: checks
  nginx -s stop: host-change
---
program: journalctl
rules:
  - {flag: ["--vacuum-*", --rotate], is: deletes-data}
default: reads
examples:
  journalctl -u nginx -n 50: reads
  journalctl --vacuum-time=1s: deletes-data
---
program: dmesg
rules:
  - {flag: [-c, -C, --clear, --read-clear], is: host-change}
default: reads
examples:
  dmesg -T: reads
  dmesg -C: host-change
---
program: [hostnamectl, timedatectl, localectl, loginctl, resolvectl, networkctl, machinectl]
rules:
  - {verb: [status, "show*", "list*", "*-status", query, statistics], is: reads}
  - {bare: true, is: reads}
default: host-change
examples:
  timedatectl: reads
  hostnamectl set-hostname web1: host-change
---
program: hostname
rules:
  - {bare: true, is: reads}
default: host-change
examples:
  hostname -I: reads
  hostname web1: host-change
---
program: sysctl
rules:
  - {arg: "*=*", is: host-change}
  - {flag: [-w, --write, -p, --load, --system], is: host-change}
default: reads
examples:
  sysctl -n hw.ncpu: reads
  sysctl net.ipv4.ip_forward=1: host-change
---
program: [useradd, adduser, usermod, groupadd, addgroup, groupmod, gpasswd, chfn, vipw, newusers]
default: host-change
examples:
  usermod -aG sudo dev: host-change
---
program: [chage, chsh, visudo]
rules:
  - {flag: [-l, --list, -c, --check], is: reads}
default: host-change
examples:
  visudo -c: reads
  chsh -s /bin/zsh: host-change
---
program: [userdel, deluser, groupdel, delgroup, passwd, chpasswd]
rules:
  - {flag: [-S, --status], is: reads}
  - {flag: [-r, --remove, "--remove-{home,all-files}"], is: wrecks-host}
default: host-change
examples:
  passwd -S dev: reads
  passwd -d root: host-change
  userdel -r dev: wrecks-host
---
program: crontab
values: [-u]
rules:
  - {flag: [-l, -T], is: reads}
  - {flag: -r, is: deletes-data}
default: host-change
examples:
  crontab -u dev -l: reads
  crontab -r: deletes-data
  echo '@reboot ./run' | crontab -: host-change
---
program: [at, atrm, systemd-run]
rules:
  - {flag: [-l, -c], is: reads}
default: host-change
examples:
  at -l: reads
  echo make | at midnight: host-change
---
program: [modprobe, insmod, rmmod, setenforce, setsebool, setcap, auditctl, aa-disable, aa-teardown, ldconfig, update-ca-certificates,
  update-ca-trust, update-initramfs, update-grub, locale-gen, hwclock, ntpdate, logrotate, a2ensite, a2dissite, a2enmod, a2dismod,
  semanage, chcon, restorecon, update-crypto-policies, mknod, k3s-uninstall.sh]
rules:
  - {flag: [-p, -l], bare: true, is: reads}
  - {flag: [--show, --dry-run, --debug], is: reads}
default: host-change
examples:
  ldconfig -p: reads
  auditctl -w /etc/passwd -p wa: host-change
  setenforce 0: host-change
---
program: history
rules:
  - {flag: [-c, -d, -w], is: host-change}
default: reads
examples:
  history: reads
  history -c: host-change
---
program: fuser
rules:
  - {flag: [-k, --kill], arg: "*/{tcp,udp}", is: local-service}
  - {flag: [-k, --kill], is: host-change}
default: reads
examples:
  fuser -k 3000/tcp: local-service
  fuser -km /home: host-change
---
program: [virsh, vboxmanage, vagrant, multipass, lxc, incus, limactl, colima, qm, pct]
rules:
  - verb: ["{list,ls,status,info,show,version,validate,global-status,ssh-config,dumpxml,showvminfo}", "dom{info,state,blklist,ifaddr}",
      "*-{list,info}", "* {list,show}"]
    is: reads
  - {verb: [cloud publish, cloud version release, cloud provider upload], is: publish}
  - {verb: [destroy, undefine, delete, purge, unregistervm, "*-delete", "* {delete,remove}"], is: deletes-data}
  - {verb: [up, start, launch, halt, stop, suspend, resume, reload, provision, init], is: local-service}
examples:
  vagrant up: local-service
  vagrant cloud publish org/box 1.0 virtualbox a.box: publish
  vagrant destroy -f: deletes-data
  virsh list --all: reads
---
program: [gsettings, dconf, xdg-settings, rfkill]
rules:
  - {verb: [set, write, load, "reset*", block, unblock], is: host-change}
default: reads
examples:
  dconf dump /: reads
  dconf reset -f /: host-change
---
program: mkcert
style: go
rules:
  - {flag: [-install, -uninstall], is: host-change}
examples:
  mkcert -install: host-change
  mkcert localhost: unknown
---
program: adb
values: [-s]
rules:
  - {verb: [devices, logcat, version], is: reads}
  - {verb: [uninstall, "shell {rm,rm?-*}", "shell pm {clear,uninstall}"], is: deletes-data}
examples:
  adb devices: reads
  adb shell rm -rf /sdcard/DCIM: deletes-data
