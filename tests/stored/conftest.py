import shutil

import pytest

from helpers import RELEASES, STORED


@pytest.fixture(params=RELEASES)
def release(request, tmp_path, monkeypatch):
    """The test runs among a copy of that release's stored files."""
    shutil.copytree(STORED / request.param, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return request.param
