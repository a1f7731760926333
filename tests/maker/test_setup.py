"""`bodyparts setup`, on trees that stand in for a Pi's card."""

import os
import subprocess
import sys
import tomllib

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from bodyparts.cli.main import main
from bodyparts.cli.settings import load_settings
from bodyparts.maker import boot_config, plan
from bodyparts.maker.installing import Installer
from tests.mosquitto import Mosquitto, Subscriber
from tests.programs import need

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and modes")

BOOKWORM = b"#dtparam=i2c_arm=on\ndtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n\n[all]\n"
TRIXIE = b"#dtparam=i2c_arm=on\ncamera_auto_detect=1\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n\n[pi5]\ndtparam=nvme"
EDITED_ON_WINDOWS = b"\xef\xbb\xbf# caf\xe9\r\n[pi4]\r\ndtparam=i2c_arm=on\r\n"
UNIT = "etc/systemd/system/bodyparts.service"


def put(root, path, content):
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_bytes(content)


@pytest.fixture
def root(tmp_path):
    put(tmp_path / "card", boot_config.PATH, BOOKWORM)
    return tmp_path / "card"


def setup(root, *flags, exit_code=0):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("--root may run no command"))
        result = CliRunner().invoke(main, ["setup", "--root", str(root), *flags], catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.output


def tree(root):
    found = (path for path in root.rglob("*") if not path.is_dir())
    return {str(path.relative_to(root)): (path.read_bytes(), path.lstat().st_mode) for path in found}


@pytest.mark.parametrize("config", [BOOKWORM, TRIXIE, EDITED_ON_WINDOWS, b""])
def test_twice_is_the_same_as_once_and_undo_keeps_only_what_is_the_owners(root, config):
    put(root, boot_config.PATH, config)
    put(root, f"{plan.SAVES}/aliens.sqlite", b"an evening")
    before = tree(root)
    setup(root)
    once = tree(root)
    written = once[boot_config.PATH][0]
    assert written.startswith(config)
    assert boot_config.parameters(written).items() >= {"i2c_arm": "on", "i2c_arm_baudrate": "400000"}.items()
    assert "Nothing to change" in setup(root)
    assert tree(root) == once
    setup(root, "--undo")
    assert tree(root) == before | {path: once[path] for path in (plan.SETTINGS, *plan.PASSWORDS.values())}
    setup(root)
    assert tree(root) == once


@given(st.lists(st.sampled_from(BOOKWORM.splitlines() + TRIXIE.splitlines() + [b"dtparam=i2c_arm=off,spi=on"])))
def test_any_config_gets_i2c_and_gets_its_own_bytes_back(lines):
    config = b"\n".join(lines)
    changed = boot_config.with_i2c(config)
    assert boot_config.parameters(changed)["i2c_arm"] == "on"
    assert boot_config.with_i2c(changed) == changed
    assert boot_config.without_i2c(changed) == config


def test_lines_added_after_the_block_still_apply_to_every_model_after_an_undo():
    config = boot_config.without_i2c(boot_config.with_i2c(TRIXIE) + b"dtparam=audio=off\n")
    assert boot_config.parameters(config) == {"audio": "off"}


@pytest.mark.parametrize(("own", "added"), [(b"", 1), (b"[pi4]\ncore_freq_min=500\n", 0), (b"core_freq_fixed=0\n", 0)])
def test_the_core_clock_is_held_unless_the_owner_has_chosen(own, added):
    assert boot_config.with_i2c(BOOKWORM + own).count(b"\ncore_freq_fixed=1\n") == added


def test_the_first_releases_block_gains_the_core_clock_and_still_comes_out_whole():
    first = boot_config.with_i2c(TRIXIE).replace(b"core_freq_fixed=1\n", b"")
    assert boot_config.with_i2c(first) == boot_config.with_i2c(TRIXIE)


def test_turning_the_wifi_off_takes_its_rights_away(root):
    setup(root)
    (rule,) = root.glob("etc/polkit-1/rules.d/*")
    put(root, plan.SETTINGS, b"[wifi]\nenabled = false\n")
    assert "polkitd" not in setup(root)
    assert not rule.exists()


@pytest.mark.parametrize("edit", [b"", b"user lamp\n"])
def test_the_first_releases_access_list_is_renewed_unless_the_owner_has_edited_it(root, edit):
    first = (
        b"# Who may do what. It belongs in /etc/mosquitto/.\n\n"
        b"# A robot also reads, to see that its own status arrived.\n"
        b"user robot\ntopic readwrite bodyparts/#\n\nuser display\ntopic read bodyparts/#\n"
    )
    put(root, "etc/mosquitto/bodyparts.acl", first + edit)
    setup(root)
    assert (b"homeassistant/#" in (root / "etc/mosquitto/bodyparts.acl").read_bytes()) == (not edit)


def test_a_dry_run_changes_nothing(root):
    before = tree(root)
    assert f"Would write {root / UNIT}" in setup(root, "--dry-run")
    assert tree(root) == before
    setup(root)
    before = tree(root)
    assert f"Would remove {root / UNIT}" in setup(root, "--undo", "--dry-run")
    assert tree(root) == before


def test_the_owners_settings_speed_and_command_are_kept(root):
    own = {plan.SETTINGS: b"[web]\nport = 9000 # mine\n", "usr/local/bin/bodyparts": b"pip's own"}
    for path, content in (own | {boot_config.PATH: b"dtparam=i2c_arm_baudrate=100000\n"}).items():
        put(root, path, content)
    setup(root)
    assert boot_config.parameters((root / boot_config.PATH).read_bytes())["i2c_arm_baudrate"] == "100000"
    setup(root, "--undo")
    assert {path: (root / path).read_bytes() for path in own} == own


def test_a_mosquitto_that_the_owner_has_set_up_is_left_alone(root):
    put(root, "etc/mosquitto/conf.d/house.conf", b"listener 1883\nallow_anonymous true\n")
    assert "house.conf" in setup(root)
    assert [path.name for path in (root / "etc/mosquitto").rglob("*.*") if path.is_file()] == ["house.conf"]
    assert load_settings(root / plan.SETTINGS).mqtt.broker == ""


def test_passwords_are_private_and_in_no_other_file(root):
    output = setup(root)
    for path in plan.PASSWORDS.values():
        password = (root / path).read_bytes().strip()
        assert (root / path).stat().st_mode & 0o777 == 0o600
        assert [name for name, (content, _) in tree(root).items() if password in content] == [path]
        assert password.decode() not in output


def test_mosquitto_lets_both_accounts_in_with_the_written_passwords(root, tmp_path, monkeypatch):
    setup(root)
    mqtt = tomllib.loads((root / plan.SETTINGS).read_text())["mqtt"]
    assert (mqtt["broker"], mqtt["password_file"]) == ("mqtt://robot@127.0.0.1", f"/{plan.PASSWORDS['robot']}")
    broker = Mosquitto(tmp_path / "broker")
    (broker.folder / "bodyparts.passwords").write_bytes((root / "etc/mosquitto/bodyparts.passwords").read_bytes())
    passwords = {account: (root / path).read_text().strip() for account, path in plan.PASSWORDS.items()}
    monkeypatch.setattr("tests.mosquitto.PASSWORDS", passwords)
    with broker:
        for account in passwords:
            Subscriber(broker.url(account)).close()


def test_systemd_accepts_the_units_and_would_notice_a_bad_one(root):
    setup(root)
    units = sorted((root / UNIT).parent.glob("*bodyparts*"))
    verify = [need("systemd-analyze"), "verify", "--recursive-errors=no", *units]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert (len(units), done.returncode, done.stderr) == (5, 0, "")
    (root / UNIT).write_text((root / UNIT).read_text().replace("WatchdogSec", "WatchdogSecs"))
    assert subprocess.run(verify, capture_output=True).returncode != 0


def test_the_daemons_power_off_file_is_the_one_that_is_watched(root):
    setup(root)
    unit = (root / UNIT).read_text()
    watched = (root / UNIT).with_name("bodyparts-power-off.path").read_text().partition("PathExists=")[2].split()[0]
    assert f"Environment=BODYPARTS_POWER_OFF_FILE={watched}\n" in unit
    assert f"RuntimeDirectory={os.path.dirname(watched).removeprefix('/run/')}\n" in unit  # noqa: PTH120


def test_an_images_own_venv_runs_the_service(root):
    put(root, "opt/bodyparts/bin/python", b"")
    setup(root)
    assert 'ExecStart="/opt/bodyparts/bin/python" -m' in (root / UNIT).read_text()


def test_a_folder_that_is_no_pi_is_refused_untouched(tmp_path):
    assert "not Raspberry Pi OS" in setup(tmp_path, exit_code=1)
    assert tree(tmp_path) == {}


def test_nothing_is_written_through_a_link_that_leaves_the_tree(root, tmp_path):
    (tmp_path / "outside").mkdir()
    (root / "etc").symlink_to(tmp_path / "outside")
    assert "leads out of" in setup(root, exit_code=1)
    assert tree(tmp_path / "outside") == {}
    assert (root / boot_config.PATH).read_bytes() == BOOKWORM


@pytest.mark.parametrize("dry_run", [False, True])
def test_on_the_machine_only_missing_packages_are_installed(root, dry_run):
    (root / "run/systemd/system").mkdir(parents=True)
    answers = {"dpkg-query": "i2c-tools installed\nmosquitto config-files\n", "apt-cache": "mosquitto python3-opencv"}
    ran, said = [], []

    def run(command, capture):
        return answers[command[0]] if capture else ran.append(" ".join(command))

    shipped = {"bodyparts.conf": b"", "bodyparts.acl": b""}
    Installer(root, dry_run, said.append, run).install(plan.Options("python", lambda *_: "", shipped), "webcam")
    assert any("apt has no python3-lgpio" in line for line in said)
    expected = ["apt-get install --yes --no-install-recommends mosquitto python3-opencv", "systemctl daemon-reload"]
    assert ran == [] if dry_run else set(ran) > {*expected, "systemctl restart mosquitto.service"}
