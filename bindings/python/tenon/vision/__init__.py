"""Classification, detection, instance and semantic segmentation, pose and oriented boxes."""

from ._frames import Frame
from .images import read_image
from .model import Vision
from .results import Box, Item, Keypoint, Mask, Result

__all__ = ["Box", "Frame", "Item", "Keypoint", "Mask", "Result", "Vision", "read_image"]
