"""Switches I2C on in the Pi's config.txt, in a block that can be taken out again. Every other byte stays."""

import re
from collections.abc import Iterator

PATH = "boot/firmware/config.txt"

_BEGIN = b"# Added by bodyparts setup"
_END = b"# End of bodyparts setup"
_BLOCK = re.compile(rb"(?:\r?\n)?^%s\r?\n.*?^%s(?:\r?\n)?" % (_BEGIN, _END), re.MULTILINE | re.DOTALL)


def parameters(config: bytes) -> dict[str, str]:
    """The last value of each `dtparam` that applies to every model."""
    lines = (line for line, for_all in _lines(config) if for_all and line.startswith("dtparam="))
    pairs = (each.partition("=") for line in lines for each in line.removeprefix("dtparam=").split(","))
    return {name.strip(): value.strip() or "on" for name, _, value in pairs}


def _lines(config: bytes) -> Iterator[tuple[str, bool]]:
    """Each setting, and whether it applies to every model."""
    for_all = True
    for line in config.decode("utf-8-sig", "replace").lower().splitlines():
        line = line.partition("#")[0].strip()
        if line.startswith("["):
            for_all = line == "[all]"
        else:
            yield line, for_all


def with_i2c(config: bytes) -> bytes:
    """A speed or a core clock that the owner has chosen is kept."""
    given, named = parameters(config), {line.partition("=")[0].strip() for line, _ in _lines(config)}
    lines = [b"dtparam=i2c_arm=on"] * (given.get("i2c_arm") != "on")
    lines += [b"dtparam=i2c_arm_baudrate=400000"] * (not {"i2c_arm_baudrate", "i2c_baudrate"} & given.keys())
    # The bus's clock is divided from the core's, which otherwise drops to 5/8 or 2/5 whenever the Pi is idle.
    lines += [b"core_freq_fixed=1"] * (not {"core_freq_fixed", "core_freq_min"} & named)
    if not lines:
        return config
    newline = b"\r\n" if b"\r\n" in config else b"\n"
    if (block := _BLOCK.search(config)) and not config[block.end() :].strip():
        end = config.rindex(_END)
        return config[:end] + newline.join([*lines, config[end:]])
    return config + newline.join([b"", _BEGIN, b"[all]", *lines, _END, b""])


def without_i2c(config: bytes) -> bytes:
    def rest(block: re.Match[bytes]) -> bytes:
        # Lines that were added after the block rely on its [all].
        return b"\n[all]\n" if config[block.end() :].strip() else b""

    return _BLOCK.sub(rest, config)
