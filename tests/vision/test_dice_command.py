import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageOps

from bodyparts.cli.dice import dice
from bodyparts.vision.emulated import shop_make
from bodyparts.vision.photos import load
from tests.vision.scenes import photo_of, tray_of


@pytest.fixture
def photo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    image = Image.fromarray(photo_of(5, 2)[..., ::-1])
    image.save("roll.jpg")
    return image


def run(*arguments):
    return CliRunner().invoke(dice, arguments, catch_exceptions=False)


def lines(result):
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_photos_are_read_as_cameras_save_them(photo):
    photo.resize((4000, 3000)).save("large.JPG")
    photo.convert("L").save("grey.jpg")
    photo.convert("CMYK").save("print.jpg")
    photo.convert("RGBA").save("alpha.png")
    photo.convert("P").save("palette.png")
    Image.fromarray(np.asarray(photo.convert("L")).astype(np.uint16) * 257).save("deep é.png")
    names = ["large.JPG", "grey.jpg", "print.jpg", "alpha.png", "palette.png", "deep é.png"]
    assert lines(run("read", *names, "--json")) == [{"file": name, "faces": [2, 5], "reason": None} for name in names]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_phones_rotation_is_applied(photo, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    photo.save("turned.jpg", exif=exif)
    with Image.open("turned.jpg") as saved:
        assert np.array_equal(load(Path("turned.jpg"))[..., ::-1], ImageOps.exif_transpose(saved))


def test_a_large_photo_is_decoded_at_a_reduced_size(photo):
    grey = photo.convert("L").resize((4800, 3600), Image.Resampling.NEAREST)
    grey.save("large.jpg")
    grey.save("large.png", compress_level=1)
    assert load(Path("large.jpg")).shape == load(Path("large.png")).shape == (1800, 2400, 3)
    assert [line["faces"] for line in lines(run("read", "large.jpg", "large.png", "--json"))] == [[2, 5]] * 2


@pytest.mark.parametrize(
    ("name", "size", "options", "limit"),
    [
        ("a.png", (5000, 4001), {}, "a PNG of at most 20 megapixels"),
        ("a.jpg", (4000, 3300), {"progressive": True}, "a progressive JPEG of at most 13 megapixels"),
        ("a.png", (30_001, 1), {}, "30,000 pixels or fewer"),
    ],
)
def test_a_picture_that_would_not_fit_in_memory_is_refused_with_the_limit(photo, name, size, options, limit):
    Image.new("1", size).save(name, **options)
    assert limit in lines(run("read", name, "--json"))[0]["reason"]


def test_each_file_that_is_no_picture_gets_its_own_line(photo):
    Path("notes.jpg").write_text("not a picture")
    Path("half.jpg").write_bytes(Path("roll.jpg").read_bytes()[:4000])
    found = lines(run("read", "notes.jpg", "gone.jpg", "half.jpg", ".", "roll.jpg", "--json"))
    assert [line["faces"] for line in found] == [None, None, None, None, [2, 5]]
    assert found[0]["reason"] == "not a JPEG or PNG picture"
    assert found[1]["reason"].startswith("cannot open it")
    assert found[2]["reason"] == "the picture is damaged"


def test_a_refusal_is_no_error(photo):
    result = run("read", "roll.jpg", "--expect", "3")
    assert (result.exit_code, result.stdout) == (0, "roll.jpg: refused, found 2 dice, not 3\n")


def test_marked_copies_are_saved_only_on_request_and_replace_nothing(photo):
    run("read", "roll.jpg")
    assert [path.name for path in Path().iterdir()] == ["roll.jpg"]
    run("read", "roll.jpg", "roll.jpg", "--save-marked", "out")
    assert sorted(path.name for path in Path("out").iterdir()) == ["roll-marked-2.jpg", "roll-marked.jpg"]
    assert abs(load(Path("out/roll-marked.jpg")).astype(int) - load(Path("roll.jpg"))).max() > 100


def test_numbered_dice_are_read_only_when_their_sides_are_given(photo):
    Image.fromarray(tray_of(shop_make(20), 17, at=(330, 250)).picture(0)[300:700, 400:900, ::-1]).save("d20.jpg")
    assert run("read", "d20.jpg", "roll.jpg", "--sides", "20").stdout.splitlines() == [
        "d20.jpg: 17",
        "roll.jpg: refused, a d6, not a d20",
    ]
    assert lines(run("read", "d20.jpg", "--json"))[0]["faces"] is None
    assert "'4', '6', '8', '10', '12', '20'" in run("read", "d20.jpg", "--sides", "7").stderr

    Path("labels.csv").write_text("file,faces,die\nd20.jpg,17,D20\nroll.jpg,2 5,\nd20.jpg,10,d100\nd20.jpg,7,d20")
    scores = [lines(run("evaluate", ".", "--json", *flags))[0] for flags in (["--numbered"], [])]
    assert [(score["right"], score["refused"], score["wrong"]) for score in scores] == [(2, 1, 1), (1, 3, 0)]


def test_evaluate_counts_right_refused_and_wrong_apart(photo):
    rows = ["File, Faces ,die", "roll.jpg , 5  2,", "roll.jpg,2 6,", "roll.jpg,,", "roll.jpg,2 5,d8", ",,"]
    Path("labels.csv").write_bytes("\r\n".join(rows).encode("utf-8-sig"))
    (score,) = lines(run("evaluate", ".", "--json"))
    assert (score["photos"], score["right"], score["refused"], score["wrong"]) == (4, 1, 1, 2)
    assert "roll.jpg: wrong, read 2 5, labelled 2 6" in run("evaluate", ".").stdout


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (None, "Cannot open labels.csv"),
        (b"", "must start with the line: file,faces"),
        (b"file,faces\n", "lists no photos"),
        (b"file,faces\nroll.jpg,two", "line 2: write the faces as numbers"),
        (b"file,faces\nroll.jpg,2,5", "line 2: write the faces as numbers"),
        (b"file,faces\ngone.jpg,2", "there is no photo 'gone.jpg'"),
        (b"file,faces\n\xe9.jpg,2", "not CSV in UTF-8"),
    ],
)
def test_bad_labels_name_the_cause(photo, labels, message):
    if labels is not None:
        Path("labels.csv").write_bytes(labels)
    result = run("evaluate", ".")
    assert result.exit_code == 1
    assert message in result.stderr


def test_without_the_extra_the_message_says_what_to_install():
    program = (
        "import sys; sys.modules['cv2'] = sys.modules['numpy'] = None;"
        "import bodyparts.vision.settings; from bodyparts.cli.dice import dice; dice(['read', 'roll.jpg'])"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: Reading dice needs OpenCV")
    assert "bodyparts[camera]" in result.stderr
