"""Files past a limit are refused at once. The command runs with less memory than a Pi Zero has, and little time."""

import json
import resource
import subprocess
import sys

from bodyparts.cli.replay import LARGEST_REPLAY
from bodyparts.table.importing import LARGEST_IMPORT
from bodyparts.table.json_input import MOST_JSON_VALUES, load_json
from bodyparts.table.text_input import DEEPEST
from bodyparts.table.toml_input import LARGEST_TOML, load_toml

MEMORY, CPU_SECONDS = 400 * 2**20, 20
ROOM = LARGEST_TOML - 100
ACCENTS = "\u0301\u0316" * (ROOM // 4)
TABLE = 'game = "aliens"\n'

# The command, what the file holds, and what the refusal says. Each would take minutes or gigabytes if it were not met.
CASES = {
    "a large table": ("check", lambda: "#" * (LARGEST_TOML + 1), "limit of 256 KB"),
    "a dotted key": ("check", lambda: "a." * (ROOM // 2) + "a = 1", "line 1: this is nested deeper"),
    "a dotted key in quotes": ("check", lambda: '"a".' * (ROOM // 4) + "a = 1", "nested deeper"),
    "a dotted section": ("check", lambda: "\n[" + "a." * (ROOM // 2) + "a]", "line 2: this is nested deeper"),
    "brackets": ("check", lambda: "a = " + "[" * ROOM, "nested deeper than the limit of 32"),
    "inline tables": ("check", lambda: "a = " + "{a=" * (ROOM // 3), "nested deeper"),
    "many deep keys": ("check", lambda: "".join(f"k{n}{'.a' * 32}=1\n" for n in range(ROOM // 75)), "Unknown key"),
    "quotes never closed": ("check", lambda: 'a = "' + '\\"' * (ROOM // 2), "line 1"),
    "long quotes never closed": ("check", lambda: 'a = """' + '""\\"' * (ROOM // 4), "line 1"),
    "a long number": ("check", lambda: "a = " + "9" * ROOM, "too long"),
    "accents in a name": (
        "check",
        lambda: f'{TABLE}[[players]]\nname = "a{ACCENTS}"\n[[players]]',
        "too many emoji or accents",
    ),
    "accents in a key": ("check", lambda: f'{TABLE}"a{ACCENTS}" = 1', "Unknown key"),
    "many players": ("check", lambda: TABLE + "[[players]]\n" * (ROOM // 12), "at most 6"),
    "a large replay": ("replay", lambda: "\n" * (LARGEST_REPLAY + 1), "limit of 8,192 KB"),
    "a deep command": ("replay", lambda: '{"a":' * 10**6, "nested deeper"),
    "a wide command": ("replay", lambda: '{"a":[' + "[]," * 2 * 10**6 + "1]}", "1,500,000 values"),
    "a large export": ("import", lambda: " " * (LARGEST_IMPORT + 1), "limit of 64 MB"),
    "an export of empty objects": ("import", lambda: '{"steps":[[' + "{}," * 10**7 + "1]]}", "too long"),
    "an export of one long text": ("import", lambda: '{"head":"' + "a" * 10**7, "too long"),
    "as many objects as may be": ("import", lambda: "[" + '{"a":1},' * (MOST_JSON_VALUES // 2 - 1) + "1]", "not an"),
    "a deep export": ("import", lambda: '{"format":1,"head":' + "[" * 500 + "]" * 500 + "}", "nested deeper"),
}

# One process for them all, since starting it costs more than any of them.
RUNNER = """
import gc, json, sys
from click.testing import CliRunner
from bodyparts.cli.main import main
for words in json.loads(sys.argv[1]):
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    print(json.dumps([result.exit_code, result.output]), flush=True)
    del result
    gc.collect()
"""


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def test_past_a_limit_the_refusal_is_quick_and_clear(tmp_path):
    commands = []
    for name, (command, content, _) in CASES.items():
        (tmp_path / name).write_text(content(), encoding="utf-8")
        words = ["saves", "import", "--data", str(tmp_path)] if command == "import" else [command]
        commands.append([*words, str(tmp_path / name)])
    commands.append(["check", "/dev/zero"])
    ran = subprocess.run(
        [sys.executable, "-c", RUNNER, json.dumps(commands)], capture_output=True, text=True, preexec_fn=capped
    )
    for name in CASES:
        (tmp_path / name).unlink()
    answers = list(map(json.loads, ran.stdout.splitlines()))
    assert ran.returncode == 0, f"{commands[len(answers)]}: {ran.stderr}"
    causes = [*(cause for _, _, cause in CASES.values()), "limit of 256 KB"]
    for (code, said), cause in zip(answers, causes, strict=True):
        assert (code, cause in said, said.count("\n"), len(said) < 400) == (1, True, 1, True), said[:400]


def test_up_to_a_limit_nothing_is_refused():
    assert load_json("[" * DEEPEST + "]" * (DEEPEST - 1) + ", []]")
    assert load_toml("a = " + "[" * DEEPEST + "]" * DEEPEST, "")
    text = "[.{" * 100
    read = load_toml(f'a = \'{text}\' # {text}\nb = [{"1.5, " * 100}]\nc = """\n"{text}"""', "")
    assert (read["a"], len(read["b"]), read["c"]) == (text, 100, f'"{text}')
