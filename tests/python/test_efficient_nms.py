"""EfficientNMS_TRT, which ONNX Runtime lacks, against a plain greedy search."""

from itertools import product

import numpy as np
from onnx import helper

from harness import check_cases, make_model, write_case

MOST, THRESHOLD, OVERLAP = 12, 0.7, 0.3


def overlap(a, b):
    shared = np.prod(np.maximum(np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2]), 0))
    return shared / (np.prod(a[2:] - a[:2]) + np.prod(b[2:] - b[:2]) - shared)


def detect(corners, scores, agnostic, background):
    """For one image, with corners (n, classes, 4) and scores (n, classes)."""
    kept = []
    for box, label in sorted(
        np.argwhere(scores >= THRESHOLD).tolist(), key=lambda at: -scores[tuple(at)]
    ):
        rivals = [corners[at] for at in kept if agnostic or at[1] == label]
        if label != background and all(overlap(corners[box, label], r) <= OVERLAP for r in rivals):
            kept.append((box, label))
    outputs = np.zeros((MOST, 4), np.float32), np.zeros(MOST, np.float32), np.zeros(MOST, np.int32)
    for place, at in enumerate(kept[:MOST]):
        outputs[0][place], outputs[1][place], outputs[2][place] = corners[at], scores[at], at[1]
    return np.int32([min(len(kept), MOST)]), *outputs


def data_set(random, batch, by_class, coding, agnostic, background):
    centres, sizes = random.uniform(0.2, 0.8, (2, batch, 20, 3 if by_class else 1, 2)).astype("f")
    corners = np.concatenate([centres - sizes / 2, centres + sizes / 2], -1)
    scores = random.uniform(0, 1, (batch, 20, 3)).astype(np.float32)
    scores[0] *= 0.75 if batch > 1 else 0  # few detections, or none
    every = np.broadcast_to(corners, (batch, 20, 3, 4))
    found = [detect(*image, agnostic, background) for image in zip(every, scores, strict=True)]
    boxes, anchors = corners, []
    if coding == "centres":
        boxes = np.concatenate([centres, sizes], -1)
    if coding == "anchors":
        anchors = [np.tile(np.float32([0.5, 0.25, 2, 2]), (1, 20, 1))]
        boxes = np.concatenate([(centres - anchors[0][0, 0, :2]) / 2, np.log(sizes / 2)], -1)
    return [boxes if by_class else boxes[:, :, 0], scores, *anchors], map(
        np.stack, zip(*found, strict=True)
    )


def test_matches_a_greedy_search(backend, tmp_path):
    random, outputs = np.random.default_rng(0), ["count", "boxes", "scores", "classes"]
    for number, kind in enumerate(product([0, 1], ["corners", "centres", "anchors"], [0, 1])):
        background = number % 3 - 1
        data = [data_set(random, batch, *kind, background) for batch in (3, 1, 2)]
        inputs = {f"x{i}": (np.float32, [None, *x.shape[1:]]) for i, x in enumerate(data[0][0])}
        node = helper.make_node(
            "EfficientNMS_TRT",
            list(inputs),
            outputs,
            domain="TRT" if number % 2 else "",
            max_output_boxes=MOST,
            score_threshold=THRESHOLD,
            iou_threshold=OVERLAP,
            background_class=background,
            box_coding=int(kind[1] != "corners"),
            class_agnostic=kind[2],
        )
        model = make_model([node], inputs, {})
        model.graph.output.extend(map(helper.make_empty_tensor_value_info, outputs))
        write_case(tmp_path / str(number), model, *data)
    check_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--level", 0)
