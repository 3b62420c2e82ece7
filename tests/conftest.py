import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    """No test touches the campaigns of whoever runs it."""
    monkeypatch.setenv("POWERPATCH_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("POWERPATCH_GM_KEY", raising=False)
