"""The figures as Markdown tables, for the terminal and for docs/speed.md."""

import os
import platform
import re
import textwrap
from pathlib import Path

from tests.bench import peer
from tests.bench.figures import LIMITS
from tests.bench.ground import ROOT

PAGE = ROOT / "docs" / "speed.md"
OPENING, CLOSING = "<!-- The benchmark writes from here -->", "<!-- to here -->"


def _table(*rows):
    head, *body = ("| " + " | ".join(row) + " |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *body])


def _number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _verdict(holds):
    return {True: "yes", False: "**no**", None: ""}[holds]


def _ratio(name, found, limit, with_p99):
    def side(figures):
        tail = f" (p99 {_number(figures['p99'])})" if with_p99 and figures["samples"] > 1 else ""
        return f"{_number(figures['median'])} {found['unit']}{tail}"

    ours, ratio = found["ours"], found["ratio"]
    sides = side(ours), side(found["peer"]), str(ours["samples"])
    return name, *sides, f"{ratio:.2f}", str(limit), _verdict(ratio <= limit)


def _idle(idle):
    yield "Memory when idle", f"{idle['memory_mb']} MB", "under 75 MB", idle["memory_mb"] < 75
    yield "Processor when idle", f"{idle['cpu_percent']}% of a core", "under 1%", idle["cpu_percent"] < 1
    writes = idle["bytes_written"], idle["files_changed"]
    yield "Disk when idle", "{} bytes, {} files changed".format(*writes), "nothing", not any(writes)


def _evenings(found):
    memory = found["memory_mb"]
    grown = f"{memory[0]}, {memory[4]} and {memory[9]} MB"
    yield "Memory after 1, 5 and 10 evenings", grown, "flat: under 1 MB in the last five", memory[9] - memory[4] < 1


def _times(times):
    return f"{_number(times['median'])} ms (p99 {_number(times['p99'])})"


def _resume(found):
    yield "Opening a save of 100,000 commands, by itself", _times(found["long_save_ms"]), "none", None
    yield "Beginning a new game, by itself", _times(found["new_game_ms"]), "none", None


def _gesture(found):
    for key, words, limit in (("first_byte_ms", "first changed byte", 30), ("panel_complete_ms", "last byte", 45)):
        yield f"Gesture to its panel's {words}", _times(found[key]), f"{limit} ms at p99", found[key]["p99"] <= limit


def _countdown(found):
    for key, where in (("robot_error_ms", "on the robot"), ("worst_phone_error_ms", "on the worst phone")):
        yield f"Error in 30 seconds, {where}", f"{found[key]:+.1f} ms", "20 ms", abs(found[key]) <= 20


def _hall(hall):
    faults = hall["lost"], hall["repeated_or_out_of_order"], hall["crosstalk"]
    measured = "{:,} states: {} lost, {} out of order, {} astray".format(hall["delivered"], *faults)
    yield "Ten tables of six displays on one Mosquitto", measured, "no fault", not any(faults)


def _largest(found):
    for job, mb in found["peak_mb"].items():
        yield (
            f"Peak memory, with exports of {found['import_mb']} MB: {job.replace('_', ' ')}",
            f"{mb} MB",
            "under 200 MB",
            mb < 200,
        )


def _slow(found):
    def press(name, times, more=""):
        measured = f"{_number(times['median'])} ms (worst of {times['samples']}: {_number(times['worst'])}){more}"
        return name, measured, "500 ms, every press", times["worst"] <= 500

    yield "First screen, and ready", f"{found['lit_seconds']} and {found['ready_seconds']} s", "none", None
    yield press("A press, idle", found["idle_press_ms"])
    for job in ("import", "export"):
        more = ", over {seconds} s at {cpu_percent}% of a core".format(**found[job])
        yield press(f"A press during the {job} of {found['import_mb']} MB", found[job]["press_ms"], more)
    yield "Peak memory meanwhile", f"{found['memory_mb']} MB", "under 200 MB", found["memory_mb"] < 200


_ROWS = {
    "resume": _resume,
    "idle": _idle,
    "ten_evenings": _evenings,
    "largest": _largest,
    "gesture": _gesture,
    "countdown": _countdown,
    "hall": _hall,
}


def _scaling(found):
    for job, cost in found.items():
        time = "{:,} to {:,} ms, {} times".format(*cost["ms"], cost["time_ratio"])
        memory = "{:,} to {:,} KB, {} times".format(*cost["kb"], cost["memory_ratio"])
        yield job.replace("_", " ").capitalize(), time, memory


def tables(found, with_p99=True):
    """Of whichever figures were taken."""
    ratios = [_ratio(f"`{key}`", found[key], limit, with_p99) for key, limit in LIMITS.items() if key in found]
    if outside := found.get("mqtt_through_mosquitto"):
        ratios.append(_ratio("The MQTT ratio through Mosquitto", outside, LIMITS["mqtt_vs_bare_paho"], with_p99))

    def judged(rows):
        return [(*cells, _verdict(holds)) for key in rows if key in found for *cells, holds in rows[key](found[key])]

    each = {
        ("Figure", "Ours", "Peer", "Samples", "Ratio", "At most", "Holds"): ratios,
        ("Figure", "Measured", "Limit", "Holds"): judged(_ROWS),
        ("On a tenth of a core", "Measured", "Limit", "Holds"): judged({"slow": _slow}),
        ("At ten times the usual size", "Processor time", "Peak memory"): list(_scaling(found.get("scaling", {}))),
    }
    return "\n\n".join(_table(head, *rows) for head, rows in each.items() if rows)


def _processor():
    listing = Path("/proc/cpuinfo")
    named = listing.exists() and re.search(r"^(?:model name|Model)\s*: (.+)", listing.read_text(), re.MULTILINE)
    return named[1] if named else platform.processor() or platform.machine()


def write(found):
    if missing := [key for key in (*LIMITS, *_ROWS, "mqtt_through_mosquitto", "slow", "scaling") if key not in found]:
        raise SystemExit(f"The page was not written, since these are still to be measured: {', '.join(missing)}.")
    text = tables(found)
    processor = _processor()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    method = (
        f"Measured by `make bench ARGS=--write` on {cores} cores ({processor}), under {platform.system()} and "
        f"Python {platform.python_version()}, beside MPF {peer.VERSION}. The pins and the bus were emulated."
    )
    if "Raspberry" not in processor:
        method += " **No figure came from a Raspberry Pi**, which is many times slower."
    before, rest = PAGE.read_text(encoding="utf-8").split(OPENING)
    method = textwrap.fill(method, 140)
    PAGE.write_text(f"{before}{OPENING}\n\n{method}\n\n{text}\n\n{CLOSING}{rest.split(CLOSING)[1]}", encoding="utf-8")
