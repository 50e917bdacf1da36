# Writes /opt/guest/initrd, and /opt/guest/disk.qcow2 with the image's files. It needs no privilege.
set -euo pipefail
export PATH=$PATH:/usr/sbin:/sbin
work=$(mktemp -d) kernel=$(ls /usr/lib/modules)
root=$work/root initrd=$work/initrd

mkdir -p "$initrd"/{bin,dev,modules,root,run}
cp /bin/busybox "$initrd/bin"
# What is no module is built in, or else the boot will show.
{ modprobe -q -S "$kernel" -a --show-depends virtio_pci virtio_blk virtio_net ext4 || true; } |
    awk '$1 == "insmod" && !seen[$2]++ { print ++count + 10, $2 }' |
    while read -r place file; do xzcat -f "$file" > "$initrd/modules/$place.ko"; done
# The image has folders in /run that its daemons need, and systemd would hide them.
install -m 755 /dev/stdin "$initrd/init" << 'END'
#!/bin/busybox sh
busybox mount -t devtmpfs dev /dev
for module in /modules/*; do busybox insmod $module; done
until [ -e /dev/vda ]; do busybox sleep 0.1; done
busybox mount -t ext4 -o noatime,noinit_itable /dev/vda /root
busybox mount -t tmpfs -o mode=755,nosuid,nodev run /run
busybox cp -a /root/run/. /run
busybox mount -o move /run /root/run
busybox mount -o move /dev /root/dev
exec busybox switch_root /root /lib/systemd/systemd
END
(cd "$initrd" && find . | busybox cpio -o -H newc) > /opt/guest/initrd

mkdir "$root"
# tar's status is 1 if a folder has changed meanwhile, as those above the copy do.
{ tar -C / -c --one-file-system --anchored --exclude=./{.dockerenv,opt/guest,'tmp/*','etc/batchlab/host*'} \
    --exclude=./{'etc/apt/apt.conf.d/99batchlab-host*',etc/{hosts,hostname,resolv.conf},'root/.ansible'} \
    --exclude=./usr/{'bin/qemu*',sbin/policy-rc.d,share/{qemu,seabios,doc,man,info,locale}} . || [ $? = 1 ]; } |
    tar -C "$root" -xp

# Under emulation every program costs, so only what the lab asks for is started. The packages' units stay as they are.
units=$root/etc/systemd/system
rm -rf "$units"/*.wants "$root"/usr/lib/systemd/system-generators/* "$root/var/log/journal"
for name in {getty,timers}.target {ldconfig,kmod-static-nodes,modprobe@}.service \
    systemd-{logind,firstboot,sysusers,journal-catalog-update,update-done,update-utmp,random-seed,binfmt}.service \
    systemd-{machine-id-commit,modules-load,remount-fs,journal-flush,tmpfiles-setup-dev,tmpfiles-setup-dev-early}.service \
    {dev-hugepages,sys-kernel-debug,sys-kernel-tracing,sys-kernel-config,sys-fs-fuse-connections}.mount; do
    ln -sf /dev/null "$units/$name"
done
systemd-id128 new > "$root/etc/machine-id"
cat > "$units/batchlab-agent.service" << 'END'
[Unit]
Description=batchlab's way into this machine
DefaultDependencies=no
After=dbus.service
Wants=dbus.service

[Service]
ExecStart=/usr/bin/python3 -IS /usr/local/lib/batchlab/lab/node/guest/agent.py
LimitNOFILE=16384
OOMPolicy=continue
TasksMax=infinity
END
cat > "$units/batchlab-syslog.service" << 'END'
[Unit]
Description=batchlab's copy of the journal

[Service]
ExecStart=journalctl --follow --lines=0 --no-hostname --output=short-iso
StandardOutput=append:/var/log/batchlab/syslog
END
mkdir "$units/multi-user.target.wants"
ln -s ../batchlab-{agent,syslog}.service "$units/multi-user.target.wants"
ln -sf /usr/lib/systemd/system/multi-user.target "$units/default.target"

mke2fs -q -t ext4 -E nodiscard,lazy_itable_init=1,lazy_journal_init=1 -d "$root" "$work/disk" 16G
qemu-img convert -O qcow2 "$work/disk" /opt/guest/disk.qcow2
rm -rf "$work"
