"""Gathers the trained models, photos and texts that bench/precision.py reads.

usage: trained.py FOLDER

ResNet-50 (timm) and MiniLM (sentence-transformers, in Xenova's export) are Apache-2.0. The photos
are scikit-image's, and the texts are sentences of Python's own manual. A `shared` folder beside the
repository adds two models and more photos.
"""

import re
import shutil
import sys
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
import onnx
from tokenizers import Tokenizer

import fetch
import resnet

SHARED = Path(__file__).resolve().parents[2] / "shared/data"
RESNET = "timm/resnet50.a1_in1k/resolve/767268603ca0cb0bfe326fa87277f19c419566ef"
MINILM = "Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9"
SHA256 = {
    "resnet50.safetensors": "773525d5821de224f8f30c33377b7a795d7863e08522698200d3217d3f2a41bb",
    "minilm.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
TOKENS = 64


def from_hub(path: Path, name: str) -> bytes:
    return fetch.from_hub(path, name, SHA256[path.name])


def tokenised_sentences(tokenizer: Tokenizer) -> np.typing.NDArray[np.int64]:
    """One distinct sentence a row, padded with zeros."""
    manual = " ".join(" ".join(topics.values()).split())
    sentences = re.findall(r"(?<=\. )[A-Z][^.*>|=]{40,}\.(?= )", manual)
    tokenizer.enable_truncation(TOKENS)
    tokenizer.enable_padding(length=TOKENS)
    return np.unique([encoding.ids for encoding in tokenizer.encode_batch(sentences)], axis=0)


def main() -> None:
    folder = Path(sys.argv[1])
    sources, photos = folder / "sources", folder / "photos"
    for subfolder in (sources, photos):
        subfolder.mkdir(parents=True, exist_ok=True)
    weights = from_hub(sources / "resnet50.safetensors", f"{RESNET}/model.safetensors")
    model = resnet.make_model(resnet.read_safetensors(weights), softmax=False)
    onnx.save(model, folder / "resnet50.onnx")
    from_hub(folder / "minilm.onnx", f"{MINILM}/onnx/model.onnx")
    vocabulary = from_hub(sources / "tokenizer.json", f"{MINILM}/tokenizer.json")
    np.save(folder / "texts.npy", tokenised_sentences(Tokenizer.from_buffer(vocabulary)))
    for name in fetch.PHOTOS:
        fetch.from_scikit_image(photos / name, name)
    if SHARED.exists():
        for name in ("yolox_nano.onnx", "deeplabv3_voc_257.onnx"):
            shutil.copyfile(SHARED / "models" / name, folder / name)
        for photo in (SHARED / "photos").iterdir():
            shutil.copyfile(photo, photos / photo.name)


if __name__ == "__main__":
    main()
