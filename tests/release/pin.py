"""Writes a release's pins. Put its typed files in FOLDER/stored, and run, with that release's code:

PYTHONPATH=RELEASE/toolkit:tests:tests/web python -m release.pin FOLDER
"""

import contextlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

from release import observe, observe_second

OBSERVATIONS = observe.OBSERVATIONS | observe_second.OBSERVATIONS


def main(release):
    with contextlib.chdir(release / "stored"):
        observe.store_files()
        observe_second.store_files()
    for name, observed in OBSERVATIONS.items():
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            shutil.copytree(release / "stored", folder, dirs_exist_ok=True)
            lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in observed().items()]
        (release / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
