"""Exports one model of the zoo as a folder for `tenon check`, with ONNX Runtime's outputs.

usage: zoo_export.py FOLDER MODEL FORM [--small]
"""

import shutil
import sys
import warnings
from pathlib import Path

import onnx
import onnxruntime
import torch
from onnx import numpy_helper

import agreement
import zoo_models
from zoo_models import Subject


def export_script(subject: Subject, path: Path) -> None:
    example = subject.feeds[0]
    torch.onnx.export(
        subject.model,
        tuple(example.values()),
        path,
        input_names=list(example),
        dynamic_axes=subject.dynamic,
        opset_version=17,
        dynamo=False,
    )


def export_dynamo(subject: Subject, path: Path) -> None:
    example = subject.feeds[0]
    shapes = tuple(subject.dynamic.get(name) for name in example)
    torch.onnx.export(
        subject.model,
        tuple(example.values()),
        path,
        input_names=list(example),
        dynamic_shapes=(shapes,) if subject.dynamic else None,
        dynamo=True,
        verbose=False,
    )


def export_optimised(subject: Subject, path: Path) -> None:
    """What ONNX Runtime saves after all the rewrites that do not depend on the processor."""
    plain = path.with_name("plain.onnx")
    export_script(subject, plain)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(str(plain), options, ["CPUExecutionProvider"])
    plain.unlink()


def export_fused(subject: Subject, path: Path) -> None:
    """What ONNX Runtime's optimiser for transformers writes."""
    from onnxruntime.transformers import optimizer

    export_script(subject, path)
    optimizer.optimize_model(str(path), opt_level=1).save_model_to_file(str(path))


EXPORTERS = {
    "script": export_script,
    "dynamo": export_dynamo,
    "optimised": export_optimised,
    "fused": export_fused,
}


def write_data_sets(subject: Subject, folder: Path) -> None:
    session = agreement.open_session(folder / "model.onnx", threads=1)
    for number, tensors in enumerate(subject.feeds):
        feed = {port.name: tensors[port.name].numpy() for port in session.get_inputs()}
        outputs = session.run(None, feed)
        if not all(output.any() for output in outputs):
            sys.exit(f"data set {number} has an output that is empty or all zero")
        data = folder / f"test_data_set_{number}"
        data.mkdir()
        for role, arrays in (("input", feed.values()), ("output", outputs)):
            for index, array in enumerate(arrays):
                onnx.save_tensor(numpy_helper.from_array(array), data / f"{role}_{index}.pb")


def main() -> None:
    folder, model, form = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
    unfinished = folder.with_suffix(".part")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    warnings.simplefilter("ignore")  # tracing warns of every Python condition
    torch.manual_seed(0)
    torch.set_num_threads(1)
    subject = getattr(zoo_models, model)("--small" in sys.argv)
    subject.model.eval().requires_grad_(False)
    EXPORTERS[form](subject, unfinished / "model.onnx")
    write_data_sets(subject, unfinished)
    shutil.rmtree(folder, ignore_errors=True)
    unfinished.rename(folder)


if __name__ == "__main__":
    main()
