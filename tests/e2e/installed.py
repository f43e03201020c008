"""What the tests of the packages and of the downloads share."""

import subprocess

from program import ROOT

DIST = ROOT / "build/dist"
SCENE = "Assets/Scenes/Hamlet.glb"


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
