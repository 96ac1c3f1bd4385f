"""Fixtures that open our pages in real Chromium."""

import shutil
from pathlib import Path

import pytest

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
PHONE = {
    "viewport": {"width": 390, "height": 760},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}


# One for each module: while Playwright runs, it holds the thread's event loop, which Dask needs.
@pytest.fixture(scope="module")
def chromium(need):
    path = shutil.which("chromium")
    need(path, "needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """Open an HTML file, offline. The test fails on any console error, dialog or request."""
    contexts, faults = [], []

    def open_file(path, *, phone=False):
        address = Path(path).resolve().as_uri()
        screen = PHONE if phone else {"viewport": {"width": 1280, "height": 800}}
        contexts.append(chromium.new_context(offline=True, **screen))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda asked: asked.url != address and faults.append(asked.url))
        page.goto(address)
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert not faults
