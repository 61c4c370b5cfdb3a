"""The site's logo. An upload is never served: it is drawn afresh as PNG, in each size needed."""

import hashlib
import io
import struct
from typing import IO, TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from lobby.site.models import Identity, Picture

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_MEGAPIXELS = 25
SIDES = {"192": 192, "512": 512, "maskable": 512}
# A phone cuts a maskable icon to its own shape, and only a circle of 80% is sure to be left.
MASKABLE_PART = 0.56


def check(file: IO[bytes]) -> None:
    """Refuse a file by its header, which is quick."""
    _open(file)


def pictures_from(content: bytes) -> dict[str, bytes]:
    """Return a square PNG for each of `SIDES`. This takes up to a second."""
    from PIL import ImageOps  # noqa: PLC0415

    try:
        upright = ImageOps.exif_transpose(_open(io.BytesIO(content))).convert("RGBA")
    except (OSError, SyntaxError, ValueError, struct.error):
        raise ValidationError(_("This picture is damaged. Save it again, and retry.")) from None
    largest = _fitted(upright, max(SIDES.values()))
    return {name: _square(largest, side, name == "maskable") for name, side in SIDES.items()}


@transaction.atomic
def store(pictures: dict[str, bytes]) -> None:
    """Replace the logo or, given no pictures, go back to Parlour's own."""
    digest = hashlib.sha256(b"".join(pictures.values())).hexdigest()[:16] if pictures else ""
    Identity.objects.update_or_create(defaults={"logo_digest": digest})
    Picture.objects.all().delete()
    Picture.objects.bulk_create(Picture(name=name, png=png) for name, png in pictures.items())


def _open(file: IO[bytes]) -> "Image":
    # Only an upload needs Pillow, which would otherwise slow every start.
    from PIL import Image  # noqa: PLC0415

    too_large = _("This picture is too large. The limit is %(limit)d megapixels.")
    try:
        image = Image.open(file, formats=FORMATS)
    except Image.DecompressionBombError:
        raise ValidationError(too_large % {"limit": MAX_MEGAPIXELS}) from None
    except (OSError, ValueError):
        raise ValidationError(_("This is not a PNG, JPEG, WebP or GIF picture.")) from None
    if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
        raise ValidationError(too_large % {"limit": MAX_MEGAPIXELS})
    return image


def _fitted(image: "Image", side: int) -> "Image":
    scale = side / max(image.size)
    return image.resize((max(1, round(image.width * scale)), max(1, round(image.height * scale))))


def _square(image: "Image", side: int, is_maskable: bool) -> bytes:
    """Centre the picture on a new square, which carries none of the upload's metadata."""
    from PIL import Image  # noqa: PLC0415

    square = Image.new("RGBA", (side, side), "white" if is_maskable else 0)
    fitted = _fitted(image, round(side * MASKABLE_PART) if is_maskable else side)
    square.alpha_composite(fitted, ((side - fitted.width) // 2, (side - fitted.height) // 2))
    png = io.BytesIO()
    square.save(png, "PNG")
    return png.getvalue()
