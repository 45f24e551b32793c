#!/usr/bin/env bash
# Leaves the hotspot for a known Wi-Fi that is back in reach, once no phone is on the hotspot.
# NetworkManager never does: it keeps any connection that works.
set -euo pipefail

hotspot=table-companion
radio=$(nmcli -g GENERAL.DEVICES connection show id $hotspot)
[ -n "$radio" ] && [ -z "$(iw dev "$radio" station dump)" ] || exit 0
in_reach=$(printf '%b' "$(iw dev "$radio" scan ap-force | sed -n 's/^\tSSID: //p')") # iw escapes all but ASCII

for known in $(nmcli -g UUID,TYPE connection show | sed -n 's/:802-11-wireless$//p'); do
    [ "$(nmcli -g 802-11-wireless.mode connection show uuid "$known")" != ap ] || continue
    if grep -qxF -- "$(nmcli -e no -g 802-11-wireless.ssid connection show uuid "$known")" <<<"$in_reach"; then
        ! nmcli connection up uuid "$known" || exit 0
        nmcli connection up id $hotspot
    fi
done
