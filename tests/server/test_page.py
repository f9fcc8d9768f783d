"""The server's page, in Chromium. $TENON_SCREENSHOT names a file for a picture of it."""

import os
import re
import shutil

import numpy as np
import onnx
import pytest
from playwright.sync_api import expect, sync_playwright

from serving_support import PATIENCE, Server, add_model, plus_model
from vision_support import color_map_model, disc_model, pattern, save_image

HOSTILE = "<img src=x onerror=alert(1)>"
DROP = """([bytes, name]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const event = new DragEvent("drop", {dataTransfer, bubbles: true});
    document.getElementById("drop").dispatchEvent(event);
}"""
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def page():
    """It must meet no error of script or policy. A refused request is the server's to explain."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        opened, errors = browser.new_page(viewport={"width": 1200, "height": 900}), []
        opened.on("pageerror", errors.append)
        opened.on("dialog", errors.append)
        opened.on("console", lambda m: "status of 4" in m.text or errors.append(m.text))
        yield opened
        browser.close()
        assert not errors


def test_the_page(page, tmp_path):
    repository = tmp_path / "repository"
    add_model(repository, "disc", onnx.load(disc_model(tmp_path / "a.onnx", (HOSTILE, "block"))))
    add_model(repository, "map", onnx.load(color_map_model(tmp_path / "b.onnx")))
    add_model(repository, HOSTILE, plus_model())
    add_model(repository, "plus", plus_model())
    add_model(repository, "corrupt", plus_model()).write_text("no model")
    (tmp_path / "token").write_text("sesame")
    photo = save_image(tmp_path / "photo.png", pattern(320, 320))
    with Server(repository, "--token-file", tmp_path / "token") as server:
        page.goto(f"http://{server.url}/")
        page.get_by_label("This server needs a token").fill("sesame")
        page.get_by_role("button").click()
        expect(page.locator("#status")).to_have_text("Serving 4 models")
        rows = page.locator("#models tr")
        expect(rows.filter(has_text=HOSTILE)).to_contain_text("x: FP32 N×?")  # noqa: RUF001
        expect(rows.filter(has_text="corrupt")).to_contain_text("1/model.onnx")

        headers = {"Authorization": "Bearer sesame", "Inference_Header_Content_Length": 0}
        for _ in range(25):
            server.post("/v2/models/plus/infer", np.float32([1]).tobytes(), **headers)
        cells = rows.filter(has_text="plus").locator("td")
        expect(cells.nth(7)).to_have_text("25")
        expect(cells.locator("polyline")).to_have_attribute("points", re.compile(r",0( |$)"))

        page.evaluate(DROP, [list(photo.read_bytes()), HOSTILE])
        expect(page.locator("#outcome")).to_contain_text(f"{HOSTILE}, 320")
        expect(page.locator("#results td")).to_have_text([HOSTILE, "0.9", "block", "0.6"])
        expect(page.locator("#overlay")).to_have_js_property("naturalWidth", 320)
        assert page.locator("img").count() == 1
        if path := os.environ.get("TENON_SCREENSHOT"):
            page.screenshot(path=path)

        page.locator("#model").select_option(label="map v1 (sem)")
        expect(page.locator("#results tr")).to_contain_text(["px"] * 3)
        page.locator("#photo").set_input_files(tmp_path / "token")
        expect(page.locator("#outcome")).to_contain_text("must be an image")
        expect(page.locator("#answer")).to_be_hidden()
        page.close()
