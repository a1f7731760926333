#!/bin/bash
# Runs hardware/install.sh inside an arm64 Debian under qemu, then plays a turn on mock pins.
#
#   sudo tests/maker/pi_install.sh FOLDER [bookworm|trixie]
#
# It needs debootstrap, qemu-user-static and Linux 6.7 or later, whose user namespaces have their own binfmt_misc.
# Nothing outside FOLDER changes. The Debian system in FOLDER is kept for the next run. It installs the last commit.
set -euo pipefail

root=$(realpath -m "${1:?Name a folder for the arm64 system}")
suite=${2:-bookworm}
checkout=$(realpath "$(dirname "$0")/../..")

# Runs the script on standard input in the arm64 system, in namespaces that end with it.
inside() {
    cat > "$root/step.sh"
    unshare --user sleep infinity &
    local holder=$! status=0
    until [ "$(readlink /proc/$holder/ns/user)" != "$(readlink /proc/self/ns/user)" ]; do sleep 0.1; done
    echo "0 0 65536" | tee /proc/$holder/uid_map > /proc/$holder/gid_map
    nsenter --user --target $holder unshare --mount --pid --fork bash -ec '
        mount -t proc proc "$0/proc"
        mount --rbind /dev "$0/dev"
        mount -t binfmt_misc binfmt_misc "$0/proc/sys/fs/binfmt_misc"
        grep "^:" /usr/lib/binfmt.d/qemu-aarch64.conf > "$0/proc/sys/fs/binfmt_misc/register"
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
            PIP_CERT=/host-certificates.crt chroot "$0" /bin/bash -eux /step.sh' "$root" || status=$?
    kill $holder
    return $status
}

if [ ! -e "$root/boot/firmware/config.txt" ]; then
    # Of what Raspberry Pi OS Lite starts with, these are the packages that the install leans on.
    debootstrap --arch=arm64 --foreign --variant=minbase --include=python3,sudo,systemd,udev "$suite" "$root"
    inside <<< "container=lxc /debootstrap/debootstrap --second-stage"
    install -Dm755 <(printf '#!/bin/sh\nexit 101\n') "$root/usr/sbin/policy-rc.d"
    echo 'Defaults env_keep += "PIP_CERT DEBIAN_FRONTEND"' > "$root/etc/sudoers.d/test"
    install -Dm644 <(printf 'dtparam=audio=on\n\n[cm4]\notg_mode=1\n\n[all]\n') "$root/boot/firmware/config.txt"
fi
cp /etc/ssl/certs/ca-certificates.crt "$root/host-certificates.crt"
cp /etc/hosts /etc/resolv.conf "$root/etc/"
# Compiling every module of every dependency would double the time under qemu.
printf '[install]\ncompile = false\n' > "$root/etc/pip.conf"

rm -rf "$root/root/bodyparts"
mkdir -p "$root/root/bodyparts"
git -C "$checkout" archive HEAD | tar -x -C "$root/root/bodyparts"

inside <<END
cd /root/bodyparts
sudo hardware/install.sh --no-reboot
test "\$(uname -m)" = aarch64
test "\$(systemctl is-enabled bodyparts)" = enabled
bodyparts setup --dry-run | grep 'Nothing to change'
rm -rf /tmp/tests && cp -r tests /tmp/ && cd /tmp
sudo -u bodyparts bodyparts check /etc/bodyparts/settings.toml
sudo -u bodyparts test -r /etc/bodyparts/mqtt-robot.password
sudo -u mosquitto test -r /etc/mosquitto/bodyparts.passwords
systemd-analyze verify --recursive-errors=no /etc/systemd/system/*bodyparts*
sudo -u bodyparts /opt/bodyparts/bin/python -m tests.maker.installed_turn
END
echo "Installed on arm64 $suite, and played a turn."
