#!/usr/bin/env bash
# Runs `companion doctor` with the user, groups and folder of the service. Run it with sudo.
data=/var/lib/table-companion
exec systemd-run --quiet --wait --pipe --collect --uid=table-companion --working-directory=$data \
    --property="SupplementaryGroups=video gpio audio" /opt/table-companion/current/bin/companion doctor --data $data "$@"
