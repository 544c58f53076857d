import os
import shutil

import pytest
from serving import served


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("games")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    # In CI a missing browser must fail the tests, or they could be skipped for ever unnoticed.
    if not shutil.which("chromium") and not os.environ.get("CI"):
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )


@pytest.fixture(params=["wide", "narrow"])
def visitor(request, browser, server):
    from visiting import AS_SAFARI_16, SCREENS, SHORT_PHONE, Visitor  # the server's own tests need no Playwright

    for path in server.folder.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    context = browser.new_context(**SCREENS.get(request.param, SHORT_PHONE), reduced_motion="reduce")
    context.add_init_script(AS_SAFARI_16)
    found = Visitor(context.new_page(), request.param != "wide")
    found.page.goto(server.url)
    yield found
    notice = "".join(found.page.locator("#alert").all_text_contents())
    context.close()
    assert (found.complaints, notice) == ([], "")
