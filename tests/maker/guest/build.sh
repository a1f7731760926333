#!/bin/bash
# Makes the Debian system that stands in for a Pi's card in systemd.sh and wifi.sh. Nothing outside FOLDER changes.
#
#   sudo tests/maker/guest/build.sh FOLDER [trixie|bookworm]
#
# It needs mmdebstrap.
set -euo pipefail

folder=$(realpath -m "${1:?Name a folder for the system}")
packages=(
    systemd-sysv udev dbus kmod sudo procps python3-venv python3-pip mosquitto i2c-tools
    network-manager polkitd wpasupplicant dnsmasq-base hostapd iw iproute2 linux-image-amd64 initramfs-tools
)

mkdir -p "$folder"
mmdebstrap --variant=apt --include="${packages[*]}" \
    --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
    --essential-hook='mkdir -p "$1/etc/initramfs-tools/conf.d"' \
    --essential-hook='printf "MODULES=list\nCOMPRESSLEVEL=1\n" > "$1/etc/initramfs-tools/conf.d/small"' \
    --essential-hook='printf "virtio_pci\nvirtio_blk\next4\ncrc32c\n" > "$1/etc/initramfs-tools/modules"' \
    "${2:-trixie}" "$folder/base"
printf '[all]\n' | install -D /dev/stdin "$folder/base/boot/firmware/config.txt"
echo robot > "$folder/base/etc/hostname"
printf '127.0.0.1 localhost robot\n' > "$folder/base/etc/hosts"

printf '[global]\nno-index = true\nfind-links = /wheels\n' > "$folder/base/etc/pip.conf"
