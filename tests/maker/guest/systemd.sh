#!/bin/bash
# Installs the robot as the manual says, boots it under a real systemd, and runs systemd_checks.py there.
#
#   sudo tests/maker/guest/systemd.sh FOLDER
#
# It needs systemd-nspawn, and build.sh to have filled FOLDER. The guest has no network.
set -euo pipefail
. "$(dirname "$0")/card.sh"

run_at_boot systemd_checks After=bodyparts.service /checks.log
contained --boot > "$folder/boot.log" 2>&1 < /dev/null
cat "$card/checks.log"
grep -q '^asking for the power to go off' "$card/checks.log"
if grep -q Traceback "$card/checks.log"; then
    exit 1
fi
echo "ok: the console's power off halted the system"
