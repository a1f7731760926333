"""The `bodyparts` command, telling when its first panel lights and when its ready file is in place.

It imports nothing that the command would not, since every import here is on the clock.
"""

import os
import time

from bodyparts.cli.main import main

BUS_HERTZ = 400_000
stamps = {}
replace = os.replace


def watch_panels():
    # As the command itself would import it, a moment later.
    from bodyparts.emulator.chips import EmulatedBus, OledChip

    build, write = EmulatedBus.__init__, OledChip.write

    def wired(bus, *arguments, **options):
        build(bus, *arguments, **options)
        bus.hertz = BUS_HERTZ

    def watched(chip, control, data):
        write(chip, control, data)
        if chip.lit and any(chip.memory):
            stamps["lit"], OledChip.write = time.perf_counter(), write

    EmulatedBus.__init__, OledChip.write = wired, watched


def replacing(draft, path):
    replace(draft, path)
    if str(path).endswith("ready.json"):
        print(f'bench {{"lit": {stamps["lit"]}, "ready": {time.perf_counter()}}}', flush=True)


os.replace = replacing
watch_panels()
main()
