#!/usr/bin/env bash
# Usage: build-image.sh DIR bookworm|trixie, as root.
# Makes DIR/disk.img, vmlinuz and initrd.img: Debian as an Imager would leave it, with all that the install script
# fetches in local folders, the last release in /srv/old, and this tree in /srv/new.
set -euo pipefail

project=$(cd "$(dirname "$0")/../.." && pwd)
out=$1 root=$1/root released=3c74ee5 suite=$2
case $suite in
bookworm) python=3.11 numpy=1.24.2 ;;
trixie) python=3.13 numpy=2.2.4 ;;
esac

# Only Raspberry Pi OS has these two, so empty ones stand in.
stand_in() {
    mkdir -p "$out/$1/DEBIAN"
    printf 'Package: %s\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: empty\n' "$1" >"$out/$1/DEBIAN/control"
    dpkg-deb --build "$out/$1" "$root/srv/debs"
}

system=linux-image-amd64,systemd-sysv,systemd-timesyncd,udev,dbus,sudo,network-manager,wpasupplicant,wireless-regdb,iproute2,curl,procps
asked=python3-venv,python3-numpy,python3-gpiozero,avahi-daemon,polkitd,espeak-ng,iw,dnsmasq-base
mmdebstrap --variant=apt --include="$system,$asked" "$suite" "$root"

mkdir -p "$root"/srv/{debs,wheels,old,new}
stand_in python3-picamera2
stand_in python3-lgpio
(cd "$root/srv/debs" && apt-ftparchive packages . >Packages)
echo "deb [trusted=yes] file:/srv/debs ./" >"$root/etc/apt/sources.list"
git -C "$project" archive $released | tar -x -C "$root/srv/old"
git -C "$project" ls-files -z | tar -c -C "$project" --null -T - | tar -x -C "$root/srv/new"
"$project/.venv/bin/pip" download --quiet --only-binary :all: --python-version "$python" --dest "$root/srv/wheels" \
    hatchling "numpy==$numpy" "$root/srv/new"
printf '[global]\nno-index = true\nfind-links = /srv/wheels\n[install]\ncompile = false\n' >"$root/etc/pip.conf"

echo raspberrypi >"$root/etc/hostname"
printf '127.0.0.1\tlocalhost\n127.0.1.1\traspberrypi\n' >"$root/etc/hosts"
echo "/dev/vda / ext4 defaults 0 1" >"$root/etc/fstab"
printf 'mac80211_hwsim\nvivid\n' >"$root/etc/modules"
printf 'options mac80211_hwsim radios=3\noptions cfg80211 ieee80211_regdom=GB\n' >"$root/etc/modprobe.d/test.conf"
printf '[keyfile]\nunmanaged-devices=interface-name:wlan1;interface-name:wlan2\n' >"$root/etc/NetworkManager/conf.d/test.conf"
# The test's way in: a connection sends a script, and gets its output.
printf '[Socket]\nListenStream=2323\nAccept=yes\n[Install]\nWantedBy=sockets.target\n' >"$root/etc/systemd/system/shell.socket"
printf '[Service]\nExecStart=-/bin/bash\nStandardInput=socket\nStandardError=socket\nKillMode=process\n' \
    >"$root/etc/systemd/system/shell@.service"
systemctl --root="$root" enable shell.socket

cp -L "$root/vmlinuz" "$root/initrd.img" "$out"
mke2fs -q -t ext4 -d "$root" "$out/disk.img" 4G
rm -rf "$root"
