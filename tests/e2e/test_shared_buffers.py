"""`--format gltf --share` writes each mesh and each clip once."""

import numpy as np
import pytest
from test_animation import clip, line, rig
from test_reruns import png
from unity_project import CUBE

SHARE = ("--format", "gltf", "--share")


@pytest.fixture
def rigs(project):
    """Both draw a cube and play Wave. Only One plays Nod too, and only Bumpy's material needs the cube's tangents."""
    wave = clip(project, "Wave", m_PositionCurves=[line("Arm", (0, 0, 0), (1, 0, 0))])
    nod = clip(project, "Nod", m_PositionCurves=[line("Arm", (0, 0, 0), (0, 2, 0))])
    rig(project, nod, wave, path="Assets/One.prefab", name="One")
    rig(project, wave, path="Assets/Deep/Two.prefab", name="Two")
    bumps = project.material("Bumps", textures={"_BumpMap": project.file("Assets/N.png", png("#8080ff"))})
    project.asset("Assets/Bumpy.prefab").thing("Bumpy", mesh=CUBE, materials=[bumps])
    return project


def buffers(output):
    return sorted(path.name.split("-")[0] for path in output.folder.rglob("*.bin"))


def numbers(gltf):
    """All that its meshes and clips hold."""
    primitives = [primitive for mesh in gltf.json["meshes"] for primitive in mesh["primitives"]]
    samplers = [sampler for animation in gltf.json.get("animations", []) for sampler in animation["samplers"]]
    accessors = [index for each in primitives for index in (*each["attributes"].values(), each["indices"])]
    accessors += [sampler[part] for sampler in samplers for part in ("input", "output")]
    return np.concatenate([gltf.accessor(index).ravel() for index in accessors])


def test_each_mesh_and_clip_is_written_once_and_holds_the_same(rigs, unprefab):
    shared, plain = unprefab.convert(rigs, *SHARE).validate(), unprefab.convert(rigs)
    assert buffers(shared) == ["Cube", "Nod", "Wave"]
    assert len(list((shared.folder / "buffers").iterdir())) == 3
    for name in ("One", "Two", "Bumpy"):
        assert np.array_equal(numbers(shared.gltf(name)), numbers(plain.gltf(name)))


def test_pruning_deletes_only_the_buffers_that_nothing_uses(rigs, unprefab):
    out = unprefab.convert(rigs, *SHARE).folder
    (rigs.folder / "Assets/One.prefab").unlink()
    assert buffers(unprefab.convert(rigs.folder, *SHARE, "--prune", into=out).validate()) == ["Cube", "Wave"]


def test_other_formats_refuse_it(rigs, unprefab):
    assert "--share needs --format gltf" in unprefab.convert(rigs, "--share", status=2).stderr
