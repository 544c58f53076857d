"""Compiles the kernels when waystone is built or installed, so that no command has to."""

import os
import subprocess
import sys
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileKernels(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """An editable install only fills the cache, since its code will change."""
        self.folder = tempfile.TemporaryDirectory()
        # Not by PYTHONPATH, which pip's isolation uses for itself.
        start = "import runpy, sys; sys.path.insert(0, 'toolkit'); runpy.run_module(sys.argv.pop(1), None, '__main__')"
        command = [sys.executable, "-B", "-c", start, "waystone.games.precompiling", self.folder.name]
        settings = {"NUMBA_BOUNDSCHECK": "0", "WAYSTONE_GAMES": ""}
        if subprocess.run(command, cwd=self.root, env=os.environ | settings).returncode:
            self.app.display_warning("The kernels could not be compiled now. Each command will try when it first runs.")
        elif version != "editable":
            build_data["force_include"][self.folder.name] = "waystone/jit/machine-code"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.folder.cleanup()
