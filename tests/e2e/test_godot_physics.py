"""--format godot: bodies, areas and terrain, as Godot's physics runs them."""

import godot
import numpy as np
from pytest import approx
from test_animation import ANIMATION, clip, line
from test_terrain import TOP, add_terrain, hills
from unity_project import CUBE, SPHERE, vector

GODOT = ("--format", "godot")
RIGIDBODY, MESH_COLLIDER, BOX_COLLIDER, SPHERE_COLLIDER, CHARACTER = 54, 64, 65, 135, 143


def box(asset, name, parent=0, trigger=0, **place):
    thing = asset.thing(name, parent, mesh=CUBE, **place)
    asset.component(thing, "BoxCollider", BOX_COLLIDER, m_Size=vector(1, 1, 1), m_IsTrigger=trigger)
    return thing


def test_bodies_come_to_rest_at_their_size(project, unprefab):
    crate = project.asset("Assets/Crate.prefab")
    top = box(crate, "Crate")
    crate.component(top, "Rigidbody", RIGIDBODY)
    scene = project.asset("Assets/Yard.unity")
    box(scene, "Floor", position=(0, -0.5, 0), scale=(40, 1, 40))
    box(scene, "Switched off", position=(0, 1, 0), scale=(40, 0.2, 40), active=False)
    box(scene, "Trigger", trigger=1, position=(0, 1, 0), scale=(40, 0.2, 40))
    scene.instance(crate.guid, [(top.transform, "m_LocalPosition.y", 3), (top.transform, "m_LocalScale.y", 0.5)])
    table = scene.thing("Table", position=(4, 3, 0), scale=(2, 2, 2))
    box(scene, "Top", scene.thing("Group", table), position=(0, 1, 0))
    ball = scene.thing("Ball", position=(-4, 3, 0), mesh=SPHERE)
    scene.component(ball, "SphereCollider", SPHERE_COLLIDER, m_Radius=0.5)
    hull = scene.thing("Hull", position=(8, 3, 0), mesh=CUBE)
    scene.component(hull, "MeshCollider", MESH_COLLIDER, m_Mesh=CUBE, m_Convex=1)
    for thing in (table, ball, hull):
        scene.component(thing, "Rigidbody", RIGIDBODY)
    scene.component(box(scene, "Frozen", position=(-8, 3, 0)), "Rigidbody", RIGIDBODY, m_Constraints=4)
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var yard = open("Assets/Yard.tscn")
        await wait(4)
        var extents = []
        for name in ["Crate", "Table", "Ball", "Hull", "Frozen"]:
            var mesh = yard.get_node(name).find_children("*", "MeshInstance3D")[0]
            var bounds = mesh.global_transform * mesh.get_aabb()
            extents.append([bounds.position.y, bounds.size.y, yard.get_node(name).linear_velocity.length()])
        return extents
    """,
    )
    assert np.array(found) == approx(np.array([[0, 0.5, 0], [0, 2, 0], [0, 1, 0], [0, 1, 0], [2.5, 1, 0]]), abs=0.03)


def test_a_character_walks_into_a_trigger(project, unprefab):
    scene = project.asset("Assets/Yard.unity")
    box(scene, "Gate", trigger=1, position=(0, 0, 3))
    hero = scene.thing("Hero", scale=(2, 2, 2))
    scene.component(hero, "CharacterController", CHARACTER, m_Radius=0.25, m_Height=1, m_SlopeLimit=30)
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var yard = open("Assets/Yard.tscn")
        var hero = yard.get_node("Hero")
        hero.move_and_collide(Vector3(0, 0, 2.1))
        await wait(0.2)
        var inside = yard.get_node("Gate/Area3D").get_overlapping_bodies()
        return [inside == [hero], rad_to_deg(hero.floor_max_angle), hero.get_node("CollisionShape3D").shape.height]
    """,
    )
    assert found == approx([True, 30, 2])


def test_a_shape_follows_the_object_that_a_clip_moves(project, unprefab):
    scene = project.asset("Assets/Yard.unity")
    lift = scene.thing("Lift")
    box(scene, "Floor", lift)
    scene.component(lift, "Rigidbody", RIGIDBODY, m_IsKinematic=1)
    rise = clip(project, "Rise", m_PositionCurves=[line("Floor", (0, 0, 0), (0, 4, 0))])
    scene.component(lift, "Animation", ANIMATION, m_Animation=rise, m_PlayAutomatically=1)
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var space = open("Assets/Yard.tscn").get_world_3d().direct_space_state
        await wait(1.5)
        return space.intersect_ray(PhysicsRayQueryParameters3D.create(Vector3.UP * 9, Vector3.DOWN)).position
    """,
    )
    assert found == approx([0, 4.5, 0], abs=1e-3)


def test_rays_meet_a_terrain_at_its_heights(project, unprefab):
    heights = hills(33)
    add_terrain(project, heights, collider={"m_Enabled": 1}, position=(5, 1, 0))
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var level = open("Assets/Level.tscn")
        await wait(0.1)
        var found = [level.find_children("*", "CollisionShape3D")[0].shape.get_class()]
        for top in [Vector3(-8.001, 9, 20.001), Vector3(-35.001, 9, 4.001)]:
            var ray = PhysicsRayQueryParameters3D.create(top, top + Vector3.DOWN * 20)
            found.append(level.get_world_3d().direct_space_state.intersect_ray(ray).position.y)
        return found
    """,
    )
    assert found == approx(
        ["HeightMapShape3D", 1 + 4 * (heights[20, 3] / TOP), 1 + 4 * (heights[4, 30] / TOP)], abs=0.01
    )
