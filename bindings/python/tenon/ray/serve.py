"""Ray Serve deployments: `serve.run(VisionDeployment.bind("yolov8n.onnx"))`.

A replica runs its requests on threads, so that its event loop stays free for health checks.
"""

import asyncio
import json
from collections.abc import Callable, Mapping

from ray import serve
from starlette.requests import Request
from starlette.responses import Response

from .._arrays import Array
from .._ports import Value
from ..config import Config
from ..engine import Engine, Model
from ..errors import InvalidArgumentError, LimitExceededError
from ..vision import Frame, Result, Vision
from ..vision._frames import Pixels
from ..vision.model import Labels, Option
from ._worker import worker_config

MOST_REQUEST_BYTES = 64 << 20


class ModelReplica:
    """Over HTTP, takes and gives a JSON object that maps tensors' names to nested lists."""

    def __init__(self, model: Model, config: Config | None = None) -> None:
        self.engine = Engine(model, worker_config(config))

    async def run(self, inputs: Mapping[str, Value]) -> dict[str, Array]:
        return await asyncio.to_thread(self.engine.run, inputs)

    async def __call__(self, request: Request) -> Response:
        return await _respond(request, self._answer)

    def _answer(self, body: bytes) -> object:
        try:
            inputs = json.loads(body)
        except (ValueError, RecursionError) as error:
            raise InvalidArgumentError(f"the request is not JSON: {error}") from None
        if not isinstance(inputs, dict):
            raise InvalidArgumentError("the request must map the inputs' names to their values")
        return {name: output.tolist() for name, output in self.engine.run(inputs).items()}


class VisionReplica:
    """Over HTTP, takes an image file as the body, and gives the JSON of `tenon vision`."""

    def __init__(
        self,
        model: Model,
        config: Config | None = None,
        *,
        labels: Labels | None = None,
        **options: Option,
    ) -> None:
        self.vision = Vision(model, worker_config(config), labels=labels, **options)

    async def run(self, image: "Frame | Pixels") -> Result:
        return await asyncio.to_thread(self.vision.run, image)

    async def __call__(self, request: Request) -> Response:
        return await _respond(request, lambda body: self.vision.run(body).to_dict())


ModelDeployment = serve.deployment(ModelReplica, name="TenonModel")
VisionDeployment = serve.deployment(VisionReplica, name="TenonVision")


async def _respond(request: Request, answer: Callable[[bytes], object]) -> Response:
    if request.method != "POST":
        return _json({"error": "use POST"}, 405, {"Allow": "POST"})
    body = bytearray()
    async for part in request.stream():
        body += part
        if len(body) > MOST_REQUEST_BYTES:
            return _json({"error": f"a request may have {MOST_REQUEST_BYTES >> 20} MiB"}, 413)
    try:
        return await asyncio.to_thread(lambda: _json(answer(bytes(body))))
    except (InvalidArgumentError, LimitExceededError) as error:
        return _json({"error": str(error)}, 400)


def _json(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """Starlette's own JSONResponse fails on the NaN and infinities that a model may give."""
    return Response(json.dumps(content), status, headers, "application/json")
