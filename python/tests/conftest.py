"""What the tests share. They run against the installed package."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def command():
    """Runs the `warmath` command that came with the package."""

    def run(*args):
        program = Path(sys.executable).with_name("warmath")
        return subprocess.run([program, *map(str, args)], capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def command_json(command):
    def run(*args):
        done = command(*args, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
