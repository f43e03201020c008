"""Rigid bodies in glTF, as Godot 4 needs them."""

import numpy as np
import pytest
from playback import Playback
from pytest import approx
from test_animation import ANIMATION, clip, line
from unity_project import CUBE, vector

BOX, BODY = ("BoxCollider", 65), ("Rigidbody", 54)
TURN = (0, 0.6, 0, 0.8)


def with_role(gltf, role):
    return [i for i, node in enumerate(gltf.nodes) if role in node.get("extensions", {}).get("OMI_physics_body", {})]


def world_of(gltf, name):
    (index,) = [i for i, node in enumerate(gltf.nodes) if node["name"] == name and "id" in node["extras"]["unity"]]
    return gltf.world(index)


@pytest.mark.parametrize("above", [(1, 1, 1), (2, 2, 2), (3, 1, 0.5), (-1, 1, 1)])
@pytest.mark.parametrize("scale", [(1, 1, 1), (0.1, 0.2, 0.1)])
def test_a_body_has_no_scale_or_mesh_and_holds_its_colliders(project, unprefab, above, scale):
    scene = project.asset("Assets/Yard.unity")
    shelf = scene.thing("Shelf", scale=above)
    crate = scene.thing("Crate", shelf, position=(1, 2, 3), rotation=TURN, scale=scale, mesh=CUBE)
    scene.thing("After", shelf)
    scene.component(crate, *BODY)
    lid = scene.thing("Lid", crate, position=(0, 1, 0), rotation=TURN, scale=(1, 1, 2), mesh=CUBE)
    scene.component(lid, *BOX)
    scene.component(lid, "MeshCollider", 64, m_Mesh=CUBE, m_Convex=1)
    gltf = unprefab.convert(project).validate().gltf("Yard")
    plain = unprefab.convert(project, "--no-colliders").gltf("Yard")
    (body,) = with_role(gltf, "motion")
    axes = gltf.world(body)[:3, :3]
    assert axes.T @ axes == approx(np.eye(3), abs=1e-4) and np.linalg.det(axes) > 0
    assert "mesh" not in gltf.nodes[body] and len(gltf.drawn()) == 2
    box, hull = with_role(gltf, "collider")
    assert gltf.parents[box] == gltf.parents[hull] == body
    for name in ("Crate", "Lid"):
        assert world_of(gltf, name) == approx(world_of(plain, name), abs=1e-4)
    assert gltf.world(box)[:, 3] == approx(world_of(plain, "Lid")[:, 3], abs=1e-4)
    assert gltf.nodes[gltf.node("Shelf")["children"][-1]]["name"] == "After"

    def farthest_corner(document, mesh, world):
        points = document.accessor(document.json["meshes"][mesh]["primitives"][0]["attributes"]["POSITION"])
        return (points @ world[:3, :3].T + world[:3, 3]).max(axis=0)

    shape = gltf.json["extensions"]["OMI_physics_shape"]["shapes"][1]["convex"]["mesh"]
    assert farthest_corner(gltf, shape, gltf.world(hull)) == approx(
        farthest_corner(plain, 0, world_of(plain, "Lid")), abs=1e-4
    )


def test_the_centre_of_mass_is_that_of_the_colliders(project, unprefab):
    prefab = project.asset("Assets/Hammer.prefab")
    top = prefab.thing("Hammer", rotation=TURN, scale=(2, 2, 2))
    prefab.component(top, *BODY)
    prefab.component(top, *BOX)
    prefab.component(top, *BOX, m_Center=vector(0, 9, 0), m_IsTrigger=1)
    prefab.component(
        prefab.thing("Head", top, position=(2, 0, 0), scale=(3, 1, 1)), "MeshCollider", 64, m_Mesh=CUBE, m_Convex=1
    )
    gltf = unprefab.convert(project).gltf("Hammer")
    (body,) = with_role(gltf, "motion")
    assert gltf.nodes[body]["extensions"]["OMI_physics_body"]["motion"]["centerOfMass"] == approx([-3, 0, 0], abs=1e-5)


def test_a_clip_moves_a_scaled_body_with_its_collider(project, unprefab):
    prefab = project.asset("Assets/Lift.prefab")
    top = prefab.thing("Lift", scale=(2, 2, 2))
    platform = prefab.thing("Platform", top, scale=(4, 1, 4), mesh=CUBE)
    prefab.component(platform, *BODY, m_IsKinematic=1)
    prefab.component(platform, *BOX)
    rise = clip(project, "Rise", m_PositionCurves=[line("Platform", (0, 0, 0), (0, 3, 0))])
    prefab.component(top, "Animation", ANIMATION, m_Animations=[rise])
    gltf = unprefab.convert(project).validate().gltf("Lift")
    for node in (*with_role(gltf, "collider"), gltf.index(gltf.drawn()[0])):
        assert list(Playback(gltf, "Rise").world(node, 1)[:3, 3]) == approx([0, 6, 0])


def test_no_transform_is_singular(project, unprefab):
    scene, parent = project.asset("Assets/Menu.unity"), 0
    for depth in range(5):
        parent = scene.thing(f"Panel {depth}", parent, scale=(0, 0, 0), mesh=CUBE)
    gltf = unprefab.convert(project).validate().gltf("Menu")
    for node in range(5):
        assert 1e-30 < np.linalg.det(gltf.world(node)) < 1e-14
