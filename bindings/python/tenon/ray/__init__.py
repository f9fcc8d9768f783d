"""Tenon on a Ray cluster: predictors for Ray Data here, and deployments in `tenon.ray.serve`."""

from .data import Predictor, VisionPredictor

__all__ = ["Predictor", "VisionPredictor"]
