"""Fixtures that put a campaign on a server, and a browser in front of it."""

import threading
import time
from contextlib import ExitStack, contextmanager

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from powerpatch.web.app import create_app
from powerpatch.web.server import TableServer, listen
from powerpatch.web.session import Session
from scripts.chromium import find_chromium

GM_KEY = "the-gm-key-for-tests"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_THRIFTY = [
    "--disable-gpu",  # with none to be had, imitating one costs more than drawing without
    "--js-flags=--no-turbofan",  # no page lives long enough to repay the optimizing compiler
]


@pytest.fixture
def client(campaign):
    """Calls the `campaign` fixture's application as the GM, with no socket."""
    app = create_app(Session(campaign, GM_KEY))
    headers = {"Authorization": f"Bearer {GM_KEY}"}
    with TestClient(app, base_url="http://127.0.0.1", headers=headers) as opened:
        yield opened


@contextmanager
def serving(session, port=0):
    """A real server on loopback; gives its address."""
    server = TableServer(session, log_level="critical", timeout_graceful_shutdown=0)
    with listen(port) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def server(campaign):
    with serving(Session(campaign, GM_KEY)) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=find_chromium(), args=QUIET + _THRIFTY
        )
        yield launched
        launched.close()


@pytest.fixture
def page(browser, server):
    """The GM's browser on the `campaign` fixture, signed in. Go anywhere by its path."""
    context = browser.new_context(base_url=server, viewport={"width": 1366, "height": 850})
    context.request.get(f"/?key={GM_KEY}", max_redirects=0)
    opened = context.new_page()
    errors = []
    opened.on("pageerror", lambda error: errors.append(error))
    yield opened
    context.close()
    assert not errors


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own."""
    errors = []
    with ExitStack() as stack:

        def opened(link, **options):
            page = stack.enter_context(browser.new_context(**options)).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(link)
            return page

        yield opened
    assert not errors
