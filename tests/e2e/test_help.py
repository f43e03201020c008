"""The man page and the shell completions."""

import re
import shutil
import subprocess

import pytest
from program import ROOT


def output_of(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options)


def test_the_man_page_renders_without_a_warning(unprefab):
    page = output_of("groff", "-man", "-ww", "-Tascii", "-P-cbou", input=unprefab.run("generate", "man").stdout)
    assert page.stderr == ""
    for words in ("layouts learn", "--format entities|glb|gltf|godot|vrm|vrm0", "-o, --output VALUE", "EXIT STATUS"):
        assert words in page.stdout


def test_the_type_hint_of_python_names_every_format(unprefab):
    hint = re.search(r"\bformat: Literal\[(.*?)\]", (ROOT / "python/unprefab/_options.py").read_text(), re.DOTALL)
    assert sorted(re.findall(r'"(.*?)"', hint[1])) == unprefab.formats()


CASES = [
    ("con", ["convert"]),
    ("convert a --forma", ["--format"]),
    ("convert a --format gl", ["glb", "gltf"]),
    ("layouts le", ["learn"]),
    ("generate z", ["zsh"]),
]


@pytest.mark.parametrize(("typed", "offered"), CASES)
def test_bash_completes(unprefab, typed, offered):
    ask = f'COMP_WORDS=(unprefab {typed}); COMP_CWORD={len(typed.split())}; _unprefab; echo "${{COMPREPLY[@]}}"'
    assert output_of("bash", "-c", unprefab.run("generate", "bash").stdout + ask).stdout.split() == offered


@pytest.mark.skipif(not shutil.which("fish"), reason="fish is not installed")
@pytest.mark.parametrize(("typed", "offered"), CASES)
def test_fish_completes(unprefab, tmp_path, typed, offered):
    script = unprefab.run("generate", "fish").stdout + f"complete -C 'unprefab {typed}'"
    lines = output_of("fish", "--no-config", "-c", script, cwd=tmp_path).stdout.splitlines()
    assert [line.split("\t")[0] for line in lines] == offered


@pytest.mark.skipif(not shutil.which("zsh"), reason="zsh is not installed")
def test_zsh_passes_the_options_of_the_command(unprefab):
    stand_in = "_arguments() { print -l -- $@ }; words=(unprefab convert --f); CURRENT=3\n"
    lines = output_of("zsh", "-fc", stand_in + unprefab.run("generate", "zsh").stdout).stdout.splitlines()
    assert {"*--format:value:(entities glb gltf godot vrm vrm0)", "*--embed", "*:file:_files"} <= set(lines)
