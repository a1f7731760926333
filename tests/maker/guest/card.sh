# Shared by systemd.sh and wifi.sh: makes FOLDER/card from the system that build.sh left in FOLDER.

folder=$(realpath "${1:?Name the folder that build.sh filled}")
checkout=$(realpath "$(dirname "$0")/../../..")
card=$folder/card

# Runs a command in the card's system, or boots it, with no network.
contained() {
    # With a /run of its own, where nspawn keeps its locks.
    unshare --mount sh -c 'mount -t tmpfs tmpfs /run && exec "$@"' - \
        systemd-nspawn --quiet --directory "$card" --private-network --register=no --keep-unit --console=pipe \
        --link-journal=no --resolv-conf=off "$@"
}

# The named module runs at the next boot, and its output goes to the console. A failure powers the guest off.
run_at_boot() {
    cat > "$card/etc/systemd/system/checks.service" <<END
[Unit]
$2
FailureAction=poweroff
[Service]
WorkingDirectory=/root/bodyparts
ExecStart=/usr/bin/python3 -u -m tests.maker.guest.$1
StandardOutput=append:$3
StandardError=inherit
END
    ln -s ../checks.service "$card/etc/systemd/system/multi-user.target.wants/"
}

# The guests have no network, so our dependencies are fetched for them.
version=$(chroot "$folder/base" python3 -c 'import sys; print("%d.%d" % sys.version_info[:2])')
python3 -c 'import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))
print(*project["project"]["dependencies"], *project["build-system"]["requires"], sep="\n")' \
    "$checkout/pyproject.toml" > "$folder/requirements.txt"
python3 -m pip download --quiet --only-binary :all: --python-version "$version" \
    --requirement "$folder/requirements.txt" --dest "$folder/base/wheels"

rm -rf "$card"
cp -a "$folder/base" "$card"
mkdir "$card/root/bodyparts"
git -C "$checkout" ls-files -z | tar -c -C "$checkout" --null -T - | tar -x -C "$card/root/bodyparts"
# A guest has no pins, so the robot is emulated. Nothing else of the unit changes.
install -D /dev/stdin "$card/etc/systemd/system/bodyparts.service.d/emulated.conf" -m 644 <<'END'
[Service]
ExecStart=
ExecStart=/opt/bodyparts/bin/python -m bodyparts.cli emulate --host 0.0.0.0 --no-browser \
    --config /etc/bodyparts/settings.toml --data /var/lib/bodyparts --ready-file /run/bodyparts/ready.json
END
contained /root/bodyparts/hardware/install.sh --no-reboot > "$folder/install.log" 2>&1 || {
    cat "$folder/install.log"
    exit 1
}
