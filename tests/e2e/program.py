"""Runs the program and reads its output folder."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import jsonschema
from gltf import Gltf

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT.parent / "shared/corpus"
PROGRAM = Path(os.environ.get("UNPREFAB", ROOT / "build/release/unprefab")).resolve()
RECORD = ".unprefab-record"
LEDGER = ".unprefab-ledger"


def checked(data, schema):
    """`data`, once it has passed schemas/SCHEMA.schema.json."""
    jsonschema.validate(data, json.loads((ROOT / f"schemas/{schema}.schema.json").read_text()))
    return data


def interrupted(arguments, out, number, **options):
    """Converts, and sends the signal once a few outputs are there. Returns the exit status and standard error."""
    command = [PROGRAM, "convert", *arguments, "-o", out, "-j1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as process:
        # It runs only in short turns, so that it cannot finish before the signal however slow this test is.
        while True:
            process.send_signal(signal.SIGSTOP)
            if len(list(out.glob("Assets/*.glb"))) >= 3:
                break
            assert process.poll() is None
            process.send_signal(signal.SIGCONT)
            time.sleep(0.001)
        process.send_signal(number)
        process.send_signal(signal.SIGCONT)
        return process.wait(60), process.stderr.read()


@dataclass
class Output:
    folder: Path
    stderr: str

    def json(self, name, schema):
        return checked(json.loads((self.folder / name).read_text(encoding="utf-8")), schema)

    @property
    def manifest(self):
        return self.json("manifest.json", "manifest")

    @property
    def report(self):
        return self.json("report.json", "report")

    def entries(self, code):
        return [entry for entry in self.report["entries"] if entry["code"] == code]

    def gltf(self, name):
        """The output whose name or source this is."""
        (row,) = [row for row in self.manifest["outputs"] if name in (row["name"], row["source"])]
        return Gltf(self.folder / row["file"])

    def files(self):
        """All but the record, which depends on the times of the input's files, and the ledger of what they held."""
        paths = (path for path in self.folder.rglob("*") if path.is_file() and path.name not in (RECORD, LEDGER))
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def validate(self):
        """Asserts that the Khronos validator finds no error in any file."""
        files = [path for path in self.folder.rglob("*") if path.suffix in (".glb", ".gltf", ".vrm")]
        assert files
        environment = {**os.environ, "NODE_PATH": str(ROOT / "build/node/node_modules")}
        command = ["node", ROOT / "tests/e2e/validate.cjs", *files]
        result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        assert (result.returncode, result.stdout) == (0, ""), result.stdout + result.stderr
        return self


@dataclass
class Program:
    scratch: Path

    def run(self, *arguments, status=0, **options):
        command = [PROGRAM, *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False, **options)
        assert result.returncode == status, result.stderr
        assert "Sanitizer" not in result.stderr and "runtime error:" not in result.stderr, result.stderr
        return result

    def formats(self):
        """The names in the table of destinations, sorted."""
        return sorted(re.search(r"--format:value:\((.*?)\)", self.run("generate", "zsh").stdout)[1].split())

    def write(self, command, *arguments, status=0, into=None):
        folder = into or Path(tempfile.mkdtemp(dir=self.scratch)) / "out"
        return Output(folder, self.run(command, *arguments, "-o", folder, status=status).stderr)

    def convert(self, *arguments, **options):
        return self.write("convert", *arguments, **options)
