"""Rules that hold for any scene, tried on seeded random ones."""

import random

import numpy as np
import pytest
from gltf import matrix_of
from unity_project import CUBE, Project, guid_of

pytestmark = pytest.mark.parametrize("seed", range(6))


def random_tree(asset, seed):
    """Returns each object's matrix in Unity's world, by its name. The top one stands at the origin."""
    rng = np.random.default_rng(seed)
    things, worlds = [asset.thing("Tree")], {"Tree": np.eye(4)}
    for number in range(25):
        parent = rng.integers(len(things))
        turn = rng.normal(size=4)
        scale = rng.uniform(0.7, 1.4, 3) * rng.choice([-1, 1], 3, p=[0.2, 0.8])
        pose = [part.tolist() for part in (rng.uniform(-5, 5, 3), turn / np.linalg.norm(turn), scale)]
        things.append(asset.thing(f"Thing{number}", things[parent], *pose, mesh=CUBE if number % 2 else None))
        worlds[f"Thing{number}"] = list(worlds.values())[parent] @ matrix_of(*pose)
    return worlds


def worlds_of(gltf):
    return {node["name"]: gltf.world(index) for index, node in enumerate(gltf.nodes)}


@pytest.mark.parametrize(("axis", "signs"), [("x", [-1, 1, 1, 1]), ("z", [1, 1, -1, 1])])
def test_mirroring_twice_changes_nothing(project, unprefab, seed, axis, signs):
    wanted = random_tree(project.asset("Assets/Tree.prefab"), seed)
    found = worlds_of(unprefab.convert(project, "--mirror", axis).gltf("Tree"))
    for name, world in wanted.items():
        assert np.diag(signs) @ found[name] @ np.diag(signs) == pytest.approx(world, abs=1e-3)


def test_nesting_in_empty_prefabs_moves_nothing(project, unprefab, seed):
    random_tree(project.asset("Assets/Tree.prefab"), seed)
    inner = "Assets/Tree.prefab"
    for level in range(seed + 1):
        wrapper = project.asset(f"Assets/Wrapper{level}.prefab")
        wrapper.instance(guid_of(inner), parent=wrapper.thing(f"Wrapper{level}"))
        inner = f"Assets/Wrapper{level}.prefab"
    output = unprefab.convert(project)
    nested = worlds_of(output.gltf(inner))
    for name, world in worlds_of(output.gltf("Tree")).items():
        assert nested[name] == pytest.approx(world, abs=1e-5)


def test_the_order_of_documents_does_not_matter(project, unprefab, seed):
    prefab = project.asset("Assets/Tree.prefab")
    random_tree(prefab, seed)
    wanted = unprefab.convert(project).files()
    prefab.objects = dict(random.Random(seed).sample(list(prefab.objects.items()), len(prefab.objects)))
    assert unprefab.convert(project).files() == wanted


def test_an_output_does_not_depend_on_what_else_there_is(project, unprefab, tmp_path, seed):
    crowded = Project(tmp_path / "Crowded")
    for each in (project, crowded):
        random_tree(each.asset("Assets/Tree.prefab"), seed)
    for other in range(4):
        random_tree(crowded.asset(f"Assets/{'AZ'[other % 2]}{other}.prefab"), seed + other)
    alone, among = (unprefab.convert(each).files()["Assets/Tree.glb"] for each in (project, crowded))
    assert alone == among
