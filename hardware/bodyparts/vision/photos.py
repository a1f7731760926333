"""Photos on disk: loading them, and marking what was found."""

import math
import warnings
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from bodyparts.vision.pixels import Array
from bodyparts.vision.things import Sight

GREEN, AMBER = (110, 220, 70), (40, 170, 255)
# In megapixels. A larger photo is read at a half or a quarter of its size.
WORKING = 13
# The largest of each kind. Only a plain JPEG can be decoded at a reduced size, and the others must fit in memory.
JPEG, PNG, PROGRESSIVE = 170, 20, 13
LONGEST_SIDE = 30_000
STRIP = 200_000  # pixels that are converted at a time
# What each of Exif's orientations needs: whether to mirror it, and then the quarter turns anticlockwise.
UPRIGHT = {2: (True, 0), 3: (False, 2), 4: (True, 2), 5: (True, 1), 6: (False, 3), 7: (True, 3), 8: (False, 1)}


class NotAPhotoError(Exception):
    pass


def _too_large(kind: str, megapixels: int) -> NotAPhotoError:
    return NotAPhotoError(f"the picture is too large; save it as a {kind} of at most {megapixels} megapixels")


def _bgr(image: Image.Image, shrink: int) -> Array:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image.convert("RGB").reduce(shrink)), cv2.COLOR_RGB2BGR)


def _decoded(image: Image.Image) -> Array:
    def excess() -> float:
        return math.sqrt(image.width * image.height / (WORKING * 1e6))

    progressive = image.format != "PNG" and image.info.get("progressive")
    kind, limit = ("PNG", PNG) if image.format == "PNG" else ("JPEG", PROGRESSIVE if progressive else JPEG)
    if image.width * image.height > limit * 1e6:
        raise _too_large("progressive JPEG" if progressive else kind, limit)
    if max(image.size) > LONGEST_SIDE:
        raise NotAPhotoError(f"the picture is too long; save it at {LONGEST_SIDE:,} pixels or fewer each way")
    # A progressive JPEG is held whole while it is decoded, at up to 8 bytes a pixel.
    shrink = 2 if progressive and excess() > 0.7 else 2 ** max(0, math.ceil(math.log2(excess())))
    image.draft(None, (max(1, image.width // shrink), max(1, image.height // shrink)))
    shrink = math.ceil(excess())
    picture = np.empty((-(-image.height // shrink), -(-image.width // shrink), 3), np.uint8)
    rows = (STRIP // image.width + 1) * shrink
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        picture[top // shrink : (top + rows) // shrink] = _bgr(strip, shrink)
    return picture


def load(path: Path) -> Array:
    """Upright and in BGR, however the camera saved it."""
    try:
        with warnings.catch_warnings(action="ignore"), closing(Image.open(path, formats=["JPEG", "PNG"])) as saved:
            picture = _decoded(saved)
            mirror, turns = UPRIGHT.get(saved.getexif().get(ExifTags.Base.Orientation, 1), (False, 0))
        return np.ascontiguousarray(np.rot90(picture[:, ::-1] if mirror else picture, turns))
    except UnidentifiedImageError:
        raise NotAPhotoError("not a JPEG or PNG picture") from None
    except Image.DecompressionBombError:
        raise _too_large("JPEG", JPEG) from None
    except (OSError, SyntaxError, ValueError) as error:
        cause = getattr(error, "strerror", None)
        raise NotAPhotoError(f"cannot open it: {cause}" if cause else "the picture is damaged") from None


def mark(picture: Array, sight: Sight) -> None:
    """Draws a green ring and its face on each die that was read, and an amber one on each doubt."""
    for thing in sight.things:
        spot = thing.spot
        colour, text = (AMBER, "?") if thing.doubt else (GREEN, str(thing.face))
        radius, line = spot.width * 0.82, max(1, round(spot.width / 28))
        cv2.circle(picture, (round(spot.x), round(spot.y)), round(radius), colour, line, cv2.LINE_AA)
        badge = max(8, round(spot.width * 0.26))
        x = int(np.clip(spot.x + radius * 0.75, badge, picture.shape[1] - badge))
        y = int(np.clip(spot.y - radius * 0.75, badge, picture.shape[0] - badge))
        cv2.circle(picture, (x, y), badge, colour, -1, cv2.LINE_AA)
        size = badge / (18 if len(text) == 1 else 26)
        (wide, tall), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, line)
        corner = (x - wide // 2, y + round(tall * 0.42))
        cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, size, (20, 20, 20), line, cv2.LINE_AA)


def jpeg(picture: Array) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
