"""Ray Data and Ray Serve on a cluster of two nodes on this machine: run `make test-ray`."""

import json
import os
import signal
import socket
import sys
import tempfile
import urllib.error
import urllib.request
from pathlib import Path
from unittest import mock

# Ray reads these as it is imported. The first keeps it on the loopback interface.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

import numpy as np
import pytest
import ray
from numpy.testing import assert_allclose, assert_array_equal
from onnx.helper import make_node
from PIL import Image
from ray import serve
from ray.cluster_utils import Cluster

import tenon
from harness import make_model
from small_models import arithmetic, convolutions, features
from tenon.ray import Predictor, VisionPredictor
from tenon.ray.serve import ModelDeployment, VisionDeployment

IMAGE_COUNT = 1000
CPU = tenon.Config(backend="cpu")
# No TPU, so that Ray does not ask a cloud's metadata service about one.
NODE = {"num_cpus": 2, "num_gpus": 0, "resources": {"TPU": 0}, "node_ip_address": "127.0.0.1"}


@pytest.fixture(scope="module")
def cluster():
    # Even with the dashboard and the statistics off, the API server probes for a cloud, and may
    # report that the statistics are off. Nothing here needs that server.
    with (
        mock.patch("ray._private.node.Node.start_api_server"),
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, RAY_TMPDIR=folder, PYTHONPATH=os.pathsep.join(sys.path)),
    ):
        head = NODE | {"include_dashboard": False, "no_monitor": True}
        cluster = Cluster(initialize_head=True, head_node_args=head)
        try:
            cluster.add_node(**NODE)
            ray.init(cluster.address, log_to_driver=False, _node_ip_address="127.0.0.1")
            ray.data.DataContext.get_current().enable_progress_bars = False
            yield cluster
        finally:
            ray.shutdown()
            cluster.shutdown()


def made_detector():
    """Its boxes and scores come from the image, through seeded weights."""
    weights = {
        "w": np.random.default_rng(0).normal(0, 0.2, (7, 3, 8, 8)).astype(np.float32),
        "scale": np.float32([64, 64, 20, 20, 1, 1, 1]).reshape(7, 1),
        "shape": np.int64([1, 7, 64]),
    }
    nodes = [
        make_node("Conv", ["images", "w"], ["cells"], strides=[8, 8]),
        make_node("Reshape", ["cells", "shape"], ["rows"]),
        make_node("Sigmoid", ["rows"], ["shares"]),
        make_node("Mul", ["shares", "scale"], ["output"]),
    ]
    ports = {"images": (np.float32, [1, 3, 64, 64])}, {"output": (np.float32, [1, 7, 64])}
    options = {"labels": ["a", "b", "c"], "task": "det", "confidence": 0.8}
    return {"model": make_model(nodes, *ports, weights).SerializeToString(), **options}


def write_crops(folder, photos):
    random = np.random.default_rng(0)
    for number in range(IMAGE_COUNT):
        photo = photos[number % len(photos)]
        left, top = random.integers(np.array(photo.size) // 2)
        crop = photo.crop((left, top, left + photo.width // 2, top + photo.height // 2))
        crop.save(folder / f"{number:04}.jpg")


@pytest.fixture(scope="module", params=["made", "trained"])
def job(request, tmp_path_factory):
    """A folder of images, a predictor's arguments, and what one process finds in each image."""
    if request.param == "made":
        noise = np.random.default_rng(0).integers(256, size=(40, 12, 16, 3), dtype=np.uint8)
        photos, arguments = [Image.fromarray(n).resize((320, 240)) for n in noise], made_detector()
    else:
        data = request.getfixturevalue("data")
        photos = [Image.open(path).reduce(2) for path in sorted((data / "photos").iterdir())]
        arguments = {"model": (data / "models/yolox_nano.onnx").read_bytes(), "family": "yolox"}
    folder = tmp_path_factory.mktemp("images")
    write_crops(folder, photos)
    vision = tenon.Vision(config=CPU, **arguments)
    alone = {path.name: vision.run(path).to_dict()["results"] for path in folder.iterdir()}
    assert len(set(map(repr, alone.values()))) > IMAGE_COUNT / 2
    return folder, arguments | {"config": CPU, "column": "bytes"}, alone


class Witness(VisionPredictor):
    """Says where each image ran. The first worker to meet the middle image dies, if asked to."""

    def __init__(self, grave=None, **arguments):
        super().__init__(**arguments)
        self.grave = grave

    def __call__(self, batch):
        columns = super().__call__(batch)
        is_midway = any(path.endswith(f"{IMAGE_COUNT // 2:04}.jpg") for path in batch["path"])
        if is_midway and self.grave and not self.grave.exists():
            self.grave.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        node = ray.get_runtime_context().get_node_id()
        return columns | {"node": np.full(len(batch["path"]), node)}


def predictions(job, **more):
    folder, arguments, _ = job
    files = ray.data.read_binary_files(str(folder), include_paths=True, override_num_blocks=50)
    return files.map_batches(
        Witness,
        fn_constructor_kwargs=arguments | more,
        batch_size=20,
        num_cpus=1,
        compute=ray.data.ActorPoolStrategy(size=2),
    )


def assert_as_one_process(rows, job):
    assert len(rows) == IMAGE_COUNT
    assert {Path(row["path"]).name: row["results"] for row in rows} == job[2]
    assert len({row["node"] for row in rows}) >= 2


@pytest.fixture(autouse=True)
def both_workers_start_together(cluster):
    """Or else, on a loaded machine, one of them could finish the job alone."""
    ray.data.DataContext.get_current().wait_for_min_actors_s = 600


def test_two_nodes_give_what_one_process_does(job):
    assert_as_one_process(predictions(job).take_all(), job)


def test_a_worker_may_be_killed_midway(job, tmp_path):
    rows = predictions(job, grave=tmp_path / "grave").take_all()
    assert int((tmp_path / "grave").read_text()) != os.getpid()
    assert_as_one_process(rows, job)


def test_arrays_keep_their_rows_and_bad_files_their_errors(tmp_path):
    pixels = np.random.default_rng(1).integers(256, size=(3, 30, 40, 3), dtype=np.uint8)
    for number, image in enumerate([*pixels, pixels[0, :20]]):
        Image.fromarray(image).save(tmp_path / f"{number}.png")
    arguments = made_detector()
    vision = tenon.Vision(config=CPU, **arguments)

    def predict(dataset, **more):
        keywords = arguments | more
        return dataset.map_batches(VisionPredictor, fn_constructor_kwargs=keywords, batch_size=4)

    rows = predict(ray.data.read_images(str(tmp_path), include_paths=True)).take_all()
    assert len(rows) == 4
    for row in rows:
        expected = vision.run(row["path"]).to_dict()
        assert (row["height"], row["results"]) == (expected["height"], expected["results"])

    files = ray.data.from_items([{"image": b"junk"}, {"image": (tmp_path / "0.png").read_bytes()}])
    rows = predict(files, keep_errors=True).take_all()
    assert sorted((row["width"], row["error"][:21]) for row in rows) == [
        (0, "the image is not JPEG"),
        (40, ""),
    ]


@pytest.mark.parametrize("batch", ["any", 4])
def test_a_predictor_fits_rows_to_the_models_batch(batch):
    x = features(batch=23)
    dataset = ray.data.from_items([{"id": index, "pixels": row} for index, row in enumerate(x)])
    arguments = {"model": tenon.build(convolutions(batch=batch), CPU), "columns": {"x": "pixels"}}
    rows = dataset.map_batches(Predictor, fn_constructor_kwargs=arguments, batch_size=10).take_all()
    assert rows[0].keys() == {"id", "y"}
    found = [row["y"] for row in sorted(rows, key=lambda row: row["id"])]
    assert_allclose(found, tenon.Engine(convolutions(), CPU).run(x)["y"], atol=1e-4)


@pytest.fixture(scope="module")
def post(cluster):
    """Starts Serve, and gives a function that returns a request's status and JSON."""
    if not os.environ.get("ONLY_LOOPBACK"):
        pytest.skip("Serve's replicas listen on every interface, so this needs on_loopback.sh")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    serve.start(proxy_location="HeadOnly", http_options={"host": "127.0.0.1", "port": port})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(route, body):
        try:
            response = direct.open(f"http://127.0.0.1:{port}{route}", body, timeout=300)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return response.status, json.load(response)

    yield send
    serve.shutdown()


def test_a_vision_deployment_answers_handles_and_http(post, tmp_path):
    image = tmp_path / "image.png"
    Image.fromarray(np.random.default_rng(2).integers(256, size=(64, 64, 3), dtype=np.uint8)).save(
        image
    )
    expected = tenon.Vision(config=CPU, **made_detector()).run(image)
    assert expected.items
    application = VisionDeployment.options(num_replicas=2).bind(config=CPU, **made_detector())
    handle = serve.run(application, name="vision", route_prefix="/vision")
    replies = [handle.run.remote(image.read_bytes()) for _ in range(20)]
    assert all(reply.result().items == expected.items for reply in replies)
    assert post("/vision", image.read_bytes()) == (200, expected.to_dict())
    assert post("/vision", bytes(image))[0] == 400  # a body is never taken for a path
    assert post("/vision", None)[0] == 405


def test_a_model_deployment_answers_handles_and_http(post):
    application = ModelDeployment.bind(arithmetic().SerializeToString(), CPU)
    handle = serve.run(application, name="model", route_prefix="/model")
    a = np.float32([[1, 2, 3]])
    assert_array_equal(handle.run.remote({"a": a, "b": a}).result()["sum"], 2 * a)
    answer = post("/model", b'{"a": [[1, 2, 3]], "b": [[2, 2, 2]]}')
    assert answer == (200, {"sum": [[3, 4, 5]], "product": [[2, 4, 6]]})
    assert post("/model", b'{"a": [[1, 2, 3]]}') == (400, {"error": "input 'b' is missing"})
    for body in (b"{", b"[]", b"\xff", b'{"a": [[1], 2], "b": "text"}'):
        assert post("/model", body)[0] == 400
