"""Describes an image, wherever it lies, as a tn_frame."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

import numpy as np

from .. import _abi as abi
from .._arrays import Array, dense_strides
from .._device import Device
from .._dlpack import SupportsDLPack
from .._native import StrPath, choose, core, whole_number
from .._ports import is_foreign
from ..errors import InvalidArgumentError
from ..network import Bytes
from ..tensor import Tensor, borrow
from .images import read_image, rgb_pixels

if TYPE_CHECKING:
    from PIL.Image import Image

PixelFormat = Literal["rgb", "bgr", "rgba", "bgra", "mono8", "mono16", "nv12"]
Pixels: TypeAlias = "Array | SupportsDLPack | Image | StrPath | Bytes"

_LAYOUTS: dict[PixelFormat, tuple[int, str]] = {
    "rgb": (3, "uint8"),
    "bgr": (3, "uint8"),
    "rgba": (4, "uint8"),
    "bgra": (4, "uint8"),
    "mono8": (1, "uint8"),
    "mono16": (1, "uint16"),
    "nv12": (1, "uint8"),
}


@dataclass(frozen=True)
class Frame:
    """An image, with what its pixels do not show."""

    pixels: Pixels
    format: PixelFormat | None = None
    """By default RGB, RGBA or grey, as the shape and the type suggest. OpenCV's is "bgr"."""
    region: tuple[int, int, int, int] | None = None
    """The x, y, width and height of the part to look at."""
    bit_depth: int = 16
    """The significant bits of "mono16"."""


def native_frame(image: "Frame | Pixels", device: Device) -> tuple[abi.tn_frame, Tensor]:
    """The frame, and the tensor that keeps its pixels alive."""
    frame = image if isinstance(image, Frame) else Frame(image)
    tensor = _tensor(frame, device)
    pixel_format = _format(tensor, frame.format)
    height, width = tensor.shape[:2]
    if pixel_format == "nv12":
        if height % 3 or width % 2:
            raise InvalidArgumentError(
                f"NV12 has an even width and 3/2 of the rows: {tensor.shape}"
            )
        height = height // 3 * 2
    if not _has_packed_rows(tensor):
        if tensor._device.is_gpu:
            raise InvalidArgumentError("the rows of an image on a GPU must be contiguous")
        tensor = borrow(np.array(tensor.numpy(), order="C"))
    region = [whole_number("a region's bound", bound) for bound in frame.region or ()]
    if frame.region and not any(region):  # which C takes for the whole frame
        raise InvalidArgumentError("the region is empty")
    native = abi.tn_frame(
        format=get_args(PixelFormat).index(pixel_format),
        pixels=tensor.address,
        width=whole_number("the width", width),
        height=whole_number("the height", height),
        row_stride=tensor.strides[0] * tensor.dtype.itemsize if tensor.shape[0] > 1 else 0,
        region=abi.tn_region(*region),
        bit_depth=whole_number("the bit depth", frame.bit_depth),
        on_device=tensor._device.is_gpu,
    )
    return native, tensor


def _tensor(frame: Frame, device: Device) -> Tensor:
    pixels: Any = frame.pixels
    if isinstance(pixels, np.ndarray):
        return borrow(pixels)
    if is_foreign(pixels):
        tensor = borrow(pixels)
        if tensor._device.is_gpu:
            if tensor._device != device:
                raise InvalidArgumentError(f"the image is on {tensor.device}, not on {device}")
            core.tn_device_synchronize(device.handle, None)  # the library takes it as complete
        return tensor
    if frame.format not in (None, "rgb"):
        raise InvalidArgumentError(f"only an array can have the format {frame.format!r}")
    if isinstance(pixels, str | os.PathLike | Bytes):
        return borrow(read_image(pixels))
    if not hasattr(pixels, "getbands"):
        raise TypeError(f"expected an array, a Pillow image or a file, not {type(pixels).__name__}")
    return borrow(rgb_pixels(pixels))


def _format(tensor: Tensor, asked: PixelFormat | None) -> PixelFormat:
    if asked is not None:
        choose("the pixel format", asked, get_args(PixelFormat))
    channels = {2: 1, 3: tensor.shape[-1]}.get(len(tensor.shape)) if tensor.shape else None
    for name, layout in _LAYOUTS.items():
        if asked in (None, name) and layout == (channels, str(tensor.dtype)):
            return name
    channels, dtype = _LAYOUTS[asked or "rgb"]
    raise InvalidArgumentError(
        f"an image in {asked or 'rgb'} is height x width x {channels} of {dtype}, "
        f"not {tensor.shape} of {tensor.dtype}"
    )


def _has_packed_rows(tensor: Tensor) -> bool:
    """There may be gaps between the rows, as in a crop, but none within one."""
    packed = dense_strides(tensor.shape)
    within = zip(tensor.shape[1:], tensor.strides[1:], packed[1:], strict=True)
    return tensor.strides[0] >= packed[0] and all(n == 1 or a == b for n, a, b in within)
