import shutil
from contextlib import ExitStack

import pytest

from tests.web.served import serving

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")  # `world` empties PATH.


@pytest.fixture
def web(world):
    with serving(world) as served:
        yield served


@pytest.fixture(scope="module")
def window(tmp_path_factory):
    """The tests share it, since a new window costs Chromium more than most of them do."""
    api = pytest.importorskip("playwright.sync_api")
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with ExitStack() as stack:
        playwright = stack.enter_context(api.sync_playwright())
        # Debian's `chromium` is a shell script that needs the usual tools.
        env = {"HOME": str(tmp_path_factory.mktemp("home")), "PATH": "/usr/bin:/bin"}
        lean = ["--disable-gpu", "--disable-software-rasterizer"]
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, env=env, args=lean)
        window = stack.enter_context(chromium).new_context()
        window.new_page()  # This tab keeps it open.
        yield window


@pytest.fixture
def browser(window):
    yield window
    for tab in window.pages[1:]:
        tab.close()
    window.clear_cookies()


@pytest.fixture
def page(browser, web):
    """Signed in. No script error, breach of the policy or outside request may occur in it."""
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    page.on("request", lambda asked: asked.url.startswith(web.origin) or faults.append(asked.url))
    page.goto(web.url)
    yield page
    assert faults == []
