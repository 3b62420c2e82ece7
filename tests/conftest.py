import gc
import json
import shutil
from typing import NamedTuple

import pytest
from hypothesis import settings

from powerpatch.campaign.archive import library
from powerpatch.campaign.campaign import Campaign
from powerpatch.cli.main import main
from powerpatch.simulation import running

pytest_plugins = ["tests.serving"]

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

gc.set_threshold(50_000)  # as the server does, or collections keep walking every loaded module


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser test often waits for a frame or a timer."""
    return (yield) + 1


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    """No test touches the campaigns of whoever runs it."""
    monkeypatch.setenv("POWERPATCH_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("POWERPATCH_GM_KEY", raising=False)


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """The others are running tests, so more workers would only add the cost of starting them."""
    monkeypatch.setattr(running, "_cores", lambda: 1)


@pytest.fixture
def campaign(tmp_path):
    """An empty campaign."""
    with Campaign(tmp_path / "test.powerpatch", create=True) as opened:
        yield opened


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status in (0, 1), self.err
        return json.loads(self.out)


@pytest.fixture(scope="session")
def fill_or_copy(tmp_path_factory):
    """Stands in for `library._fill`: a first command's demo is built once, and then copied."""
    fill, demo = library._fill, tmp_path_factory.mktemp("demo") / "demo.powerpatch"

    def fill_or_copy(draft, contents):
        if contents is not library._fill_with_demo:
            return fill(draft, contents)
        if not demo.exists():
            fill(demo, contents)
        return shutil.copyfile(demo, draft)

    return fill_or_copy


@pytest.fixture
def cli(capsys, monkeypatch, fill_or_copy):
    """Runs `powerpatch` in this process."""
    monkeypatch.setattr(library, "_fill", fill_or_copy)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Ran(stop.value.code, *capsys.readouterr())

    return run
