"""A picture as it is kept: decoded and written afresh, upright, small and with no metadata."""

import logging
import re
import threading
from functools import cache
from io import BytesIO
from pathlib import Path
from types import ModuleType

from PIL import Image
from PIL.BmpImagePlugin import BmpImageFile

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import (
    MAX_AVIF_PIXELS,
    MAX_PICTURE_BYTES,
    MAX_PICTURE_PIXELS,
    MAX_PICTURE_SIDE,
)
from powerpatch.files.problems import located
from powerpatch.files.text import read_bytes

FULL_SIZE, PORTRAIT_SIZE = 2048, 512  # pixels on the longer side

_SIGNATURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8|BM|RIFF....WEBP|....ftyp.{0,60}avi[fs]", re.DOTALL
)
_LOADERS = ("Jpeg", "Png", "Nsgif", "Webp", "Heif")
_ACCEPTED = "a JPEG, PNG, WebP, GIF, AVIF or BMP"
_HEIC_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}
_NO_MEMORY = re.compile("(out of|insufficient) memory|allocat", re.IGNORECASE)
_LARGEST_PNG = 2**20  # bytes, past which it is cut to 256 colours
_ONE_AT_A_TIME = threading.Lock()  # some must be decoded whole


def read_picture(path: Path, size: int = FULL_SIZE) -> bytes:
    with located(str(path)):
        data = read_bytes(path, MAX_PICTURE_BYTES + 1)
    return clean_picture(data, str(path), size)


def clean_picture(data: bytes, name: str, size: int = FULL_SIZE) -> bytes:
    """A JPEG or a PNG. Only the content counts; the `name` is for refusals."""
    if len(data) > MAX_PICTURE_BYTES:
        raise Refusal(f"{name} is too big: the limit is {MAX_PICTURE_BYTES // 2**20} MB.")
    if not _SIGNATURE.match(data):
        raise Refusal(f"{name} {_what_it_is(data)}")
    vips = _vips()
    with _ONE_AT_A_TIME:
        try:
            readable = _as_png(data, name) if data.startswith(b"BM") else data
            _check_header(readable, name)
            return _encoded(_as_shown(readable, size))
        except Refusal:
            raise
        except (vips.Error, MemoryError, OSError, ValueError) as error:
            if isinstance(error, MemoryError) or _NO_MEMORY.search(str(error)):
                raise Refusal(f"{name} needs more memory than is free. Scale it down.") from None
            raise Refusal(f"{name} is damaged or cut short. Save it again.") from None


@cache
def _vips() -> ModuleType:
    """Unlike Pillow, it scales as it decodes, and so seldom holds a whole picture."""
    import pyvips

    logging.getLogger("pyvips").setLevel(logging.ERROR)  # it remarks on all odd metadata
    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)
    pyvips.operation_block_set("VipsForeignLoad", True)
    for loader in _LOADERS:
        pyvips.operation_block_set(f"VipsForeignLoad{loader}", False)
    module: ModuleType = pyvips
    return module


def _what_it_is(data: bytes) -> str:
    if not data:
        return "is empty."
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        return (
            "is a HEIC photo, which cannot be read. Export it as a JPEG, or take a screenshot of "
            "it. An iPhone takes JPEGs under Settings → Camera → Formats → Most Compatible."
        )
    if b"<svg" in data[:4096].lower():
        return "is an SVG drawing, which could hold a script. Export it as a PNG."
    return f"is not a picture that can be read. Use {_ACCEPTED}."


def _as_png(bmp: bytes, name: str) -> bytes:
    """Only Pillow reads them."""
    try:
        with BmpImageFile(BytesIO(bmp)) as image:
            _check_size(*image.size, name)
            return _saved(image, "PNG", compress_level=1)
    except SyntaxError as error:  # Pillow's word for a header that it cannot read
        raise ValueError from error


def _check_header(data: bytes, name: str) -> None:
    header = _vips().Image.new_from_buffer(data, "")
    _check_size(header.width, header.height, name)
    if data[4:8] == b"ftyp" and header.width * header.height > MAX_AVIF_PIXELS:
        limit = f"{MAX_AVIF_PIXELS // 10**6} million"
        raise Refusal(f"{name} has too many pixels: the limit for an AVIF is {limit}.")


def _check_size(width: int, height: int, name: str) -> None:
    if width * height > MAX_PICTURE_PIXELS or max(width, height) > MAX_PICTURE_SIDE:
        limit = f"{MAX_PICTURE_PIXELS // 10**6} million, and {MAX_PICTURE_SIDE:,} on a side"
        raise Refusal(f"{name} has too many pixels: the limit is {limit}.")


def _as_shown(data: bytes, size: int) -> Image.Image:
    """Only its pixels, as a browser would show them. Of an animation, the first frame."""
    small = _vips().Image.thumbnail_buffer(
        data, size, size="down", output_profile="srgb", option_string="fail_on=truncated"
    )
    small = small.colourspace("srgb")
    mode = "RGBA" if small.hasalpha() else "RGB"
    image = Image.frombytes(mode, (small.width, small.height), small.write_to_memory())
    is_clear = mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)
    return image if is_clear else image.convert("RGB")


def _encoded(image: Image.Image) -> bytes:
    """PNG keeps transparency, and is the smaller for flat colours."""
    if image.mode == "RGBA":
        whole = _saved(image, "PNG")
        return whole if len(whole) <= _LARGEST_PNG else _saved(image.quantize(), "PNG")
    photo = _saved(image, "JPEG", quality=85, subsampling=0)
    return min(photo, _saved(image, "PNG"), key=len) if image.getcolors(4096) else photo


def _saved(image: Image.Image, format: str, **options: object) -> bytes:
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()
