"""What is committed must work once installed, away from the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.photos import letter
from tests.support.process import environment, json_lines

ROOT = Path(__file__).parent.parent


def run(*arguments, **options):
    finished = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, **options)
    assert finished.returncode == 0, finished.stderr[-2000:]
    return finished


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_chats_suggests_and_identifies(tmp_path, source):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", package)
        (package,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "environment")
    run("environment/bin/pip", "install", "--constraint", ROOT / "constraints.txt", package)
    settings = environment(tmp_path / "home", vision="resnet50") | {"PYTHONPATH": os.devnull}
    larder = "environment/bin/larder"

    chat = run(larder, "chat", input="eggs, rice, onion\n/cook\n1\n/menu\n/cuisine\n", env=settings)
    assert "Method" in chat.stdout
    assert len(json_lines(run(larder, "suggest", "rice, eggs", "--json", env=settings))) == 5
    letter().save("letter.png")
    (seen,) = json_lines(run(larder, "identify", "letter.png", "--json", env=settings))
    assert seen["is_food"] is False
