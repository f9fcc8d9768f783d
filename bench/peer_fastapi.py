"""FastAPI with ONNX Runtime, answering the same KServe requests as `tenon serve`.

It is set up for speed: orjson, no validation, the model on the event loop's own thread, and under
uvicorn with uvloop and httptools. $MODEL names the ONNX file, which has FP32 inputs and outputs.
"""

import os

import numpy as np
import onnxruntime
import orjson
from fastapi import FastAPI, Request, Response

LENGTH = "Inference-Header-Content-Length"

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
options.log_severity_level = 3
session = onnxruntime.InferenceSession(os.environ["MODEL"], options, ["CPUExecutionProvider"])
names = [output.name for output in session.get_outputs()]
app = FastAPI(openapi_url=None)


async def infer(request: Request) -> Response:
    body = await request.body()
    offset = int(request.headers.get(LENGTH, len(body)))
    is_binary = offset < len(body)
    feed = {}
    for tensor in orjson.loads(body[:offset])["inputs"]:
        if is_binary:
            size = tensor["parameters"]["binary_data_size"]
            array = np.frombuffer(body, np.float32, size // 4, offset)
            offset += size
        else:
            array = np.array(tensor["data"], np.float32)
        feed[tensor["name"]] = array.reshape(tensor["shape"])
    arrays = session.run(names, feed)
    outputs = [
        {"name": name, "datatype": "FP32", "shape": array.shape}
        | (
            {"parameters": {"binary_data_size": array.nbytes}}
            if is_binary
            else {"data": array.ravel()}
        )
        for name, array in zip(names, arrays, strict=True)
    ]
    answer = {"model_name": "model", "model_version": "1", "outputs": outputs}
    text = orjson.dumps(answer, option=orjson.OPT_SERIALIZE_NUMPY)
    if not is_binary:
        return Response(text, media_type="application/json")
    content = b"".join([text, *(array.tobytes() for array in arrays)])
    return Response(
        content, headers={LENGTH: str(len(text))}, media_type="application/octet-stream"
    )


app.post("/v2/models/model/infer")(infer)
