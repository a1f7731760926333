"""The benchmark: make bench ARGS="--quick --json". docs/speed.md says what each clock starts and stops on."""

import argparse
import json
import signal
import sys
import tempfile
import time
from pathlib import Path

from tests.bench import figures, report
from tests.bench.ground import CACHE, compile_sources, say

# Each figure from its latest full-length run, so that the page can be written from runs of a section at a time.
LATEST = CACHE / "latest.json"


def remember(found):
    latest = (json.loads(LATEST.read_text()) if LATEST.exists() else {}) | found
    LATEST.write_text(json.dumps(latest))
    return latest


def as_json(found, with_sides):
    compared = {key: found[key] for key in figures.LIMITS if key in found}
    ratios = {key: each["ratio"] for key, each in compared.items()}
    others = {key: each for key, each in found.items() if key not in compared}
    return json.dumps(ratios | ({"sides": compared} if with_sides else {}) | others, indent=2)


def main():
    parser = argparse.ArgumentParser("make bench", description="Measure the robot beside its peers.")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"only these of: {', '.join(figures.SECTIONS)}")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--quick", action="store_true", help="small runs; with no section, only the seven ratios")
    length.add_argument("--write", action="store_true", help="put each section's latest figures in docs/speed.md")
    parser.add_argument("--json", action="store_true", help="print one JSON object in place of the tables")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(figures.SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")

    # So that a daemon which is being held to a tenth of a core is not left stopped.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    CACHE.mkdir(exist_ok=True)
    compile_sources()
    found = {}
    for section in options.sections or (figures.RATIOS if options.quick else figures.SECTIONS):
        began = time.monotonic()
        # Not the system's temporary folder, which may be in memory, where a commit costs nothing.
        with tempfile.TemporaryDirectory(prefix="run-", dir=CACHE) as name:
            found |= figures.measure(section, Path(name, section), options.quick)
        say(f"{section}: {time.monotonic() - began:.0f} s")
        if not options.quick:
            remember(found)
    print(as_json(found, not options.quick) if options.json else report.tables(found, with_p99=not options.quick))
    if options.write:
        report.write(remember(found))


main()
