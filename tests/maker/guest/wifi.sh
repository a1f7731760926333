#!/bin/bash
# Boots the installed robot under qemu, with simulated radios and a USB stick, and runs wifi_checks.py there.
#
#   sudo tests/maker/guest/wifi.sh FOLDER
#
# It needs qemu-system-x86, systemd-nspawn, dosfstools and mtools, and build.sh to have filled FOLDER.
# The guest has no network but its own radios.
set -euo pipefail
. "$(dirname "$0")/card.sh"

# The robot keeps one radio. Before NetworkManager starts, two routers and a phone each take theirs to a namespace.
cat > "$card/usr/local/sbin/radios" <<'END'
#!/bin/sh -e
modprobe mac80211_hwsim radios=4
n=1
for name in friend neighbour phone; do
    ip netns add $name
    iw phy phy$n set netns name $name
    n=$((n + 1))
done
END
chmod +x "$card/usr/local/sbin/radios"
cat > "$card/etc/systemd/system/radios.service" <<'END'
[Unit]
Before=NetworkManager.service
[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/usr/local/sbin/radios
END
ln -s ../radios.service "$card/etc/systemd/system/multi-user.target.wants/"
ln -s /dev/null "$card/etc/systemd/system/serial-getty@ttyS0.service"
# The checks start the robot, once the routers are on the air.
rm "$card/etc/systemd/system/multi-user.target.wants/bodyparts.service"
run_at_boot wifi_checks "After=NetworkManager.service
SuccessAction=poweroff" /dev/ttyS0

rm -f "$folder/card.img" "$folder/stick.img"
mkfs.ext4 -q -d "$card" "$folder/card.img" 2G
mkfs.vfat -C -n HOLIDAY "$folder/stick.img" 65536 > /dev/null
# The guest's clock counts instructions, so it skips its waits, and a busy host cannot make it time out.
timeout 3600 qemu-system-x86_64 -accel tcg -icount shift=0,sleep=off -smp 1 -m 768 \
    -nic none -display none -monitor none -no-reboot \
    -serial "file:$folder/wifi.log" -kernel "$card"/boot/vmlinuz-* -initrd "$card"/boot/initrd.img-* \
    -append "root=/dev/vda rw console=ttyS0 quiet net.ifnames=0 mitigations=off" \
    -drive "file=$folder/card.img,format=raw,if=virtio,cache=unsafe" \
    -device qemu-xhci -drive "file=$folder/stick.img,format=raw,if=none,id=stick" -device usb-storage,drive=stick
grep -a '^ok: \|^FAILED' "$folder/wifi.log"
grep -aq '^All checks passed' "$folder/wifi.log"
mdir -b -i "$folder/stick.img" ::bodyparts-saves-1.zip
