"""Reads image files as `tenon vision` does."""

import io
from typing import TYPE_CHECKING

import numpy as np

from .._arrays import Array
from .._native import StrPath
from ..errors import FileError, InvalidArgumentError, LimitExceededError
from ..network import Bytes

if TYPE_CHECKING:
    from PIL.Image import Image

# Pillow knows many more, and starts other programs for some.
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "PPM")


def read_image(source: StrPath | Bytes) -> Array:
    """A JPEG, PNG, WebP, BMP or PNM file, or its bytes, as upright RGB: height x width x 3."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    name = "the image" if isinstance(source, Bytes) else f"'{source}'"
    try:
        file = io.BytesIO(source) if isinstance(source, Bytes) else source
        with Image.open(file, formats=_FORMATS) as image:
            ImageOps.exif_transpose(image, in_place=True)
            return rgb_pixels(image)
    except UnidentifiedImageError:
        raise InvalidArgumentError(f"{name} is not JPEG, PNG, WebP, BMP or PNM") from None
    except Image.DecompressionBombError as error:
        raise LimitExceededError(f"{name}: {error}") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        if isinstance(error, OSError) and error.errno:
            raise FileError(f"cannot read {name}: {error.strerror}") from None
        raise InvalidArgumentError(f"{name} is damaged: {error}") from None


def rgb_pixels(image: "Image") -> Array:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        return np.repeat((np.asarray(image) >> 8).astype(np.uint8)[..., None], 3, axis=2)
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
