#!/bin/sh
# Makes a new Raspberry Pi OS card into the robot's, from the repository that this file is in, and reboots.
set -eu

if [ "$(id -u)" != 0 ]; then
    echo "Installing needs root. Run it with sudo." >&2
    exit 1
fi
if [ ! -f /boot/firmware/config.txt ] || [ "$(getconf LONG_BIT)" != 64 ]; then
    echo "This is not the 64-bit Raspberry Pi OS, Bookworm or later. Write that to the card, and start again." >&2
    exit 1
fi
source=$(realpath "$(dirname "$0")/..")
if [ -L /opt/bodyparts ]; then
    exec bodyparts update "$source"
fi

umask 022
if ! python3 -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    apt-get install --yes python3-venv
fi
# lgpio, picamera2 and OpenCV come from apt.
python3 -m venv --system-site-packages /opt/bodyparts
/opt/bodyparts/bin/pip install "$source"
/opt/bodyparts/bin/bodyparts setup
if [ "${1:-}" != --no-reboot ]; then
    reboot
fi
