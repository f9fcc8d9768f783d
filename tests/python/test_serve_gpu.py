"""The server's GPU code, on stand-ins for the driver and NVML. No result here means anything."""

import subprocess

import numpy as np
import onnx

from harness import REPOSITORY, STAND_IN
from serving_support import Server, add_model, batching, inference, plus_model, read_reply
from vision_support import color_model, pattern, save_image


def serve(repository, *options, **environment):
    environment |= STAND_IN | {"TENON_CACHE_DIR": str(repository / ".cache")}
    return Server(repository, "--level=0", *options, backend="auto", environment=environment)


def test_lanes_keep_the_drivers_rules_and_give_everything_back(tmp_path):
    groups = "instance_group [{ count: 2 gpus: 0 }, { kind: KIND_CPU count: 1 }]"
    add_model(tmp_path, "mixed", plus_model(), batching(4, delay=0) + groups)
    add_model(tmp_path, "colors", onnx.load(color_model(tmp_path / "c.onnx", ("n", 3, 32, 32))))
    options = ["--model-control-mode=explicit", "--load-model=*"]
    with serve(tmp_path, *options) as server:
        assert server.get("/v2/models/mixed/config").json()["instance_group"] == [
            {"kind": "KIND_GPU", "count": 2, "gpus": [0]},
            {"kind": "KIND_CPU", "count": 1, "gpus": []},
        ]
        shapes = [(1 + number % 3, 1 + number // 8) for number in range(32)]
        waiting = [server.send(inference("mixed", np.ones(s, np.float32))) for s in shapes]
        assert server.post("/v2/repository/models/mixed/load").status == 200
        for connection, shape in zip(waiting, shapes, strict=True):
            assert read_reply(connection).json()["outputs"][0]["shape"] == list(shape)
        photo = save_image(tmp_path / "a.png", pattern()).read_bytes()
        assert server.post("/v2/models/colors/vision", photo).json()["task"] == "cls"


def test_a_lost_gpu_ends_liveness(tmp_path):
    add_model(tmp_path, "m", plus_model())
    with serve(tmp_path, STAND_IN_FAULT_AFTER="0") as server:
        assert server.get("/v2/health/live").status == 200
        assert server.infer("m", [[1]]).error(500)
        assert "restart" in server.get("/v2/health/live").error(400)
        assert "restart" in server.get("/v2/health/ready").error(400)


def test_gpu_metrics(tmp_path):
    source, library = REPOSITORY / "tests/server/mock_nvml.c", tmp_path / "libnvidia-ml.so.1"
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", library], check=True)
    with Server(tmp_path, environment={"LD_LIBRARY_PATH": str(tmp_path)}) as server:
        lines = server.get("/metrics").body.decode().splitlines()
    assert [line for line in lines if 'gpu_uuid="GPU-1"' in line] == [
        'nv_gpu_utilization{gpu_uuid="GPU-1"} 0.260',
        'nv_gpu_memory_total_bytes{gpu_uuid="GPU-1"} 85899345920',
        'nv_gpu_memory_used_bytes{gpu_uuid="GPU-1"} 11',
        'nv_gpu_power_usage{gpu_uuid="GPU-1"} 70.501',
    ]
    assert 'nv_energy_consumption{gpu_uuid="GPU-0"} 5000000.000' in lines
