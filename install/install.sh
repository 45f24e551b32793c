#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'TEXT'
Installs Table Companion on Raspberry Pi OS as a service. Run it again to upgrade; all data is kept.

Usage: sudo install/install.sh [--dry-run] [--name NAME] [--hotspot | --no-hotspot]
       sudo install/install.sh [--dry-run] --uninstall

  --dry-run     print what would be done, and change nothing
  --name NAME   rename the Pi, so that the table is at http://NAME.local
  --hotspot     make a Wi-Fi network of its own whenever the Pi starts with no known one in reach
  --no-hotspot  stop doing so
  --uninstall   remove the program, the service and the hotspot; the data stays in /var/lib/table-companion
TEXT
}

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=${DESTDIR:-} # everything is written under this folder, if it is set
name=table-companion
program=$root/opt/$name
data=$root/var/lib/$name
unit=$root/etc/systemd/system/$name.service
rule=$root/etc/polkit-1/rules.d/50-$name.rules
profile=$root/etc/NetworkManager/system-connections/$name.nmconnection
home=$root/etc/systemd/system/$name-home
wifi_settings=$root/etc/NetworkManager/conf.d/$name.conf
doctor=$root/usr/local/sbin/$name-doctor
dry_run='' uninstall='' hotspot='' host_name=''

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

run() {
    echo "+ $*"
    [ -n "$dry_run" ] || "$@"
}

# put MODE FILE writes standard input to the file.
put() {
    echo "+ write $2"
    if [ -n "$dry_run" ]; then cat >/dev/null; else install -D -m "$1" /dev/stdin "$2"; fi
}

install_packages() {
    local packages=(python3-venv python3-numpy python3-picamera2 python3-lgpio python3-gpiozero avahi-daemon polkitd
        espeak-ng iw)
    [ "$hotspot" != on ] || packages+=(network-manager dnsmasq-base)
    run apt-get update -qq
    run env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
}

add_user() {
    run groupadd --system --force gpio
    getent passwd $name >/dev/null ||
        run useradd --system --user-group --home-dir /var/lib/$name --shell /usr/sbin/nologin $name
    run mkdir -p "$data"
    run chmod 700 "$data"
}

# The new release is built beside the one in use, so a failed upgrade leaves a table that works.
build_release() {
    old=$(readlink "$program/current" || true)
    if [ "$old" = a ]; then new=b; else new=a; fi
    run rm -rf "${program:?}/$new"
    run mkdir -p "$program"
    run "$here/make-venv.sh" "$program/$new" "$(dirname "$here")"
    run "$program/$new/bin/companion" serve --help >/dev/null
}

start_release() {
    put 644 "$unit" <"$here/$name.service"
    put 644 "$rule" <"$here/$name.rules"
    put 755 "$doctor" <"$here/doctor.sh"
    put 644 "$wifi_settings" <<<$'# Power saving slows taps, and loses look-ups of the name.\n[connection]\nwifi.powersave=2'
    run chown -R $name: "$data"
    run ln -sfn "$new" "$program/current"
    run systemctl daemon-reload
    run systemctl enable $name avahi-daemon
    [ ! -e "$profile" ] || run systemctl enable --now $name-home.timer
    if ! run systemctl restart $name; then
        if [ -n "$old" ]; then
            run ln -sfn "$old" "$program/current"
            run systemctl restart $name || true
        fi
        fail "the table did not start${old:+, so the release before it is back}. See: journalctl -u $name"
    fi
    [ -z "$old" ] || run rm -rf "${program:?}/$old"
}

rename_host() {
    # cloud-init would put the Imager's name back at each start.
    [ ! -d "$root/etc/cloud" ] || put 644 "$root/etc/cloud/cloud.cfg.d/99-$name.cfg" <<<"preserve_hostname: true"
    run hostnamectl set-hostname "$host_name"
    run sed -i "s/^127\.0\.1\.1[[:space:]].*/127.0.1.1\t$host_name/" "$root/etc/hosts"
    run systemctl restart avahi-daemon
}

# The lowest priority makes it the last resort: NetworkManager takes any known network first.
add_hotspot() {
    local ssid="Table Companion" address=10.42.0.1 password=''
    [ ! -r "$profile" ] || password=$(sed -n 's/^psk=//p' "$profile")
    [ -n "$password" ] || password=$(od -An -N6 -tx1 /dev/urandom | tr -d ' ')
    put 600 "$profile" <<TEXT
[connection]
id=$name
type=wifi
autoconnect=true
autoconnect-priority=-999

[wifi]
mode=ap
band=bg
ssid=$ssid

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
# The Pi's radio may refuse the password unless protected management frames are off.
pmf=1
psk=$password

[ipv4]
method=shared
address1=$address/24

[ipv6]
method=disabled
TEXT
    put 600 "$data/hotspot.json" <<<"{\"format\": 1, \"ssid\": \"$ssid\", \"password\": \"$password\", \"address\": \"$address\"}"
    put 755 "$program/go-home.sh" <"$here/go-home.sh"
    put 644 "$home.service" <"$here/$name-home.service"
    put 644 "$home.timer" <"$here/$name-home.timer"
    run nmcli connection reload
}

remove_hotspot() {
    [ -e "$profile" ] || return 0
    [ ! -e "$home.timer" ] || run systemctl disable --now $name-home.timer
    run rm -f "$profile" "$data/hotspot.json" "$program/go-home.sh" "$home.service" "$home.timer"
    run nmcli connection reload
}

remove_everything() {
    [ ! -e "$unit" ] || run systemctl disable --now $name
    remove_hotspot
    run rm -rf "$unit" "$rule" "$doctor" "$wifi_settings" "$program"
    run systemctl daemon-reload
    if getent passwd $name >/dev/null; then run userdel $name; fi
    [ -n "$dry_run" ] || echo "Removed. Your games and packs are still in $data, and a new install finds them."
}

while [ $# -gt 0 ]; do
    case $1 in
    --dry-run) dry_run=yes ;;
    --uninstall) uninstall=yes ;;
    --hotspot) hotspot=on ;;
    --no-hotspot) hotspot=off ;;
    --name)
        [[ ${2:-} =~ ^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$ ]] || fail "a name is lower-case letters, digits and hyphens."
        host_name=$2
        shift
        ;;
    -h | --help) usage && exit 0 ;;
    *) fail "there is no option $1. Try --help." ;;
    esac
    shift
done

[ -n "$dry_run$root" ] || [ "$(id -u)" = 0 ] || fail "run it with sudo, or add --dry-run."
umask 022

if [ -n "$uninstall" ]; then
    remove_everything
    exit 0
fi

grep -Eqs '^VERSION_CODENAME=(bookworm|trixie)$' "$root/etc/os-release" ||
    fail "this needs Raspberry Pi OS Bookworm or Trixie. Elsewhere, see README.md."
[ "$(getconf LONG_BIT)" = 64 ] || fail "this needs the 64-bit Raspberry Pi OS. Flash that one."

install_packages
if [ "$hotspot" = on ] && [ -z "$dry_run" ] && [[ $(iw reg get | sed -n 2p) == "country 00"* ]]; then
    fail "the hotspot needs the Wi-Fi country. Set it in: sudo raspi-config, Localisation Options, WLAN Country."
fi
add_user
build_release
[ -z "$host_name" ] || rename_host
if [ "$hotspot" = on ] || [ -e "$profile" ]; then add_hotspot; fi
[ "$hotspot" != off ] || remove_hotspot
start_release

if [ -z "$dry_run" ]; then
    echo
    echo "The table is ready, and starts whenever the Pi does. On a phone, open"
    announced=$(busctl call org.freedesktop.Avahi / org.freedesktop.Avahi.Server GetHostNameFqdn | cut -d'"' -f2) ||
        announced=${host_name:-$(hostname -s)}.local
    echo "    http://$announced/join/$(cat "$data/join-code")"
    echo "and print the table card from Settings."
fi
