"""`doctor`: check the machine and the wiring, and say which wire is wrong."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click
from msgspec import json

from bodyparts.cli.settings import Settings, config_option, load_settings
from bodyparts.gamekit import Refusal
from bodyparts.maker import machine_checks, plan
from bodyparts.maker.corrections import corrected
from bodyparts.maker.findings import Finding, ok, skipped
from bodyparts.maker.header import Header
from bodyparts.maker.person import AtTerminal, Person
from bodyparts.maker.rehearsal import FAULTS, StandIn, plant
from bodyparts.maker.wiring_checks import WiringChecks
from bodyparts.mqtt.settings import MqttSettings
from bodyparts.prop.settings import PropSettings
from bodyparts.table.text_input import read_text
from bodyparts.table.toml_input import LARGEST_TOML, load_toml
from bodyparts.table.validate import parse

BOUNCE_SECONDS = 0.3
BROKER_SECONDS = 5
_COLOURS = {"ok": "green", "warning": "yellow", "fault": "red", "skipped": None}


@click.command()
@config_option
@click.option("--usb", is_flag=False, flag_value="", metavar="[PORT]", help="Check the USB board's robot.")
@click.option("--emulated", is_flag=True, help="Rehearse on an emulated robot, with no input.")
@click.option(
    "--fault", "faults", type=click.Choice(list(FAULTS)), multiple=True, help="Plant this in the emulated robot."
)
@click.option("--fix", is_flag=True, help="Write any corrected settings into the settings file, without asking.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def doctor(
    config: Path | None, usb: str | None, emulated: bool, faults: tuple[str, ...], fix: bool, as_json: bool
) -> None:
    """Check the machine, and walk through the wiring. It exits with 1 if it finds a fault."""
    if (emulated and usb is not None) or (faults and not emulated):
        raise click.UsageError("--fault needs --emulated, and --emulated cannot go with --usb.")
    installed = Path("/", plan.SETTINGS)
    config = config or (installed if not emulated and installed.exists() else None)
    if fix and not config:
        raise click.UsageError("--fix needs --config FILE. Make one with `bodyparts settings`.")
    settings = load_settings(config)
    person = AtTerminal() if sys.stdin and sys.stdin.isatty() and not emulated else None
    if emulated:
        robot = _emulated(settings.prop, faults)
    else:
        robot = _on_pi(settings.prop, person) if usb is None else _on_usb(settings.prop, usb or None, person)

    findings = []
    for finding in _everything(robot, settings):
        findings.append(finding)
        if not as_json:
            _show(finding)
    corrections = {key: value for finding in findings for key, value in finding.settings.items()}
    count = sum(finding.status == "fault" for finding in findings)
    if as_json:
        click.echo(json.encode({"ok": not count, "findings": findings, "settings": corrected("", corrections)}))
    else:
        click.echo(f"\n{count or 'No'} fault{'s' * (count != 1)} found.")
        if corrections:
            click.echo(f"\nThese settings would do in place of rewiring:\n\n{corrected('', corrections).strip()}\n")
    if config and corrections and (fix or (person and click.confirm(f"Write them into {config}?", err=True))):
        _write(config, corrections)
    sys.exit(1 if count else 0)


def _everything(robot: Iterator[Finding], settings: Settings) -> Iterator[Finding]:
    yield from robot
    yield _broker(settings.mqtt)
    yield machine_checks.camera(settings.camera)


def _show(finding: Finding) -> None:
    status = click.style(f"{finding.status:<8}", fg=_COLOURS[finding.status], bold=finding.status == "fault")
    click.echo(f"{status}{finding.check:<18}{finding.message}")
    if finding.cure:
        click.echo(click.wrap_text(finding.cure, 110, " " * 26, " " * 26))


def _write(config: Path, corrections: dict[str, int | str]) -> None:
    text = corrected(read_text(config, LARGEST_TOML), corrections)
    parse(load_toml(text, config), Settings)
    # In place, so that the file keeps its owner and its mode.
    config.write_bytes(text.encode())
    click.echo(f"Corrected {config}. Run the doctor again to be sure.", err=True)


def _refused(check: str, refusal: Refusal, more: str = "") -> Finding:
    message, _, cure = str(refusal).partition(". ")
    return Finding(check, "fault", f"{message.rstrip('.')}.", f"{cure} {more}".strip())


def _emulated(settings: PropSettings, faults: tuple[str, ...]) -> Iterator[Finding]:
    from bodyparts.emulator.rig import Rig

    rig = Rig(settings)
    # Mock pins are looked up once, so wires must change places before any is cut or shorted.
    for fault in sorted(set(faults), key=lambda fault: (not fault.startswith(("swapped", "reversed")), fault)):
        plant(rig, fault)
    yield skipped("system", "The robot is emulated, so no Pi is checked.")
    with closing(rig.board):
        yield from WiringChecks(rig.board, settings, Header.of_pi(settings), StandIn(rig), lambda: None).findings()


def _on_pi(settings: PropSettings, person: Person | None) -> Iterator[Finding]:
    from bodyparts.prop.gpio import pi_board

    for finding in machine_checks.Pi(settings).findings():
        yield finding
        if finding.status == "fault" and finding.check == "system":
            return
    try:
        with closing(pi_board(settings)) as board:
            yield from WiringChecks(
                board, settings, Header.of_pi(settings), person, lambda: time.sleep(BOUNCE_SECONDS)
            ).findings()
    except Refusal as refusal:
        yield _refused("board", refusal, "If the service is running, stop it with `sudo systemctl stop bodyparts`.")


def _on_usb(settings: PropSettings, port: str | None, person: Person | None) -> Iterator[Finding]:
    from bodyparts.prop.usb.board import UsbBoard
    from bodyparts.prop.usb.session import Pace

    def pause() -> None:
        time.sleep(BOUNCE_SECONDS)
        board.flush()

    try:
        # A game gives a slow board up quickly, lest it invent a hold. Here a faulty bus may take its time.
        with closing(UsbBoard(settings, port, Pace(tries=50))) as board:
            yield ok("board", f"The firmware answers on {board.port}.")
            yield from WiringChecks(board, settings, Header.of_pico(settings), person, pause).findings()
    except Refusal as refusal:
        yield _refused("board", refusal)


def _broker(settings: MqttSettings) -> Finding:
    if not settings.broker.strip():
        return skipped("broker", "The settings name no outside broker, so the daemon starts its own.")
    from paho.mqtt.client import Client
    from paho.mqtt.enums import CallbackAPIVersion
    from paho.mqtt.reasoncodes import ReasonCode

    from bodyparts.mqtt.address import parse_address

    try:
        address = parse_address(settings.broker, settings.password_file, settings.ca_file)
    except Refusal as refusal:
        return _refused("broker", refusal, "On a Pi, run the doctor with sudo." * bool(settings.password_file))
    answers: list[ReasonCode] = []
    client = Client(CallbackAPIVersion.VERSION2)
    client.on_connect = lambda _client, _data, _flags, reason, _properties: answers.append(reason)
    client.username_pw_set(address.user, address.password)
    if address.tls:
        client.tls_set_context(address.tls)
    deadline, why = time.monotonic() + BROKER_SECONDS, "no MQTT answer"
    try:
        client.connect(address.host, address.port)
        while not answers and time.monotonic() < deadline and not client.loop(0.2):
            pass
        client.disconnect()
    except OSError as error:
        why = error.strerror or str(error)
    if not answers:
        cure = "Check mqtt.broker, and start the broker. On a Pi: `sudo systemctl restart mosquitto`."
        return Finding("broker", "fault", f"{address.url} cannot be reached: {why}.", cure)
    if answers[0].is_failure:
        cure = "Check the user in mqtt.broker, and the password file."
        return Finding("broker", "fault", f"{address.url} turns the robot away: {answers[0]}.", cure)
    return ok("broker", f"{address.url} lets the robot in.")
