"""Joints, wheels, navigation, and components that come over as their fields."""

import godot
from pytest import approx
from test_godot_physics import RIGIDBODY, box
from unity_project import ref, vector

GODOT = ("--format", "godot")
HINGE, FIXED, CHARACTER_JOINT, WHEEL, WIND_ZONE, LINK, AGENT, OBSTACLE = 59, 138, 144, 146, 182, 191, 195, 208


def falling_box(scene, name, **place):
    thing = box(scene, name, **place)
    return thing, scene.component(thing, "Rigidbody", RIGIDBODY, m_Mass=100)


def test_joints_hold_their_bodies_within_their_limits(project, unprefab):
    scene = project.asset("Assets/Level.unity")
    # About Unity's X, a positive angle lowers what lies ahead on Z. A character joint counts the other way.
    on_x = {"m_Anchor": vector(0, 0, -2), "m_Axis": vector(1, 0, 0)}
    flap, _ = falling_box(scene, "Flap", position=(0, 0, 2))
    scene.component(flap, "HingeJoint", HINGE, **on_x, m_UseLimits=1, m_Limits={"min": -80, "max": 30})
    arm, _ = falling_box(scene, "Arm", position=(5, 0, 2))
    twists = {"m_LowTwistLimit": {"limit": -30}, "m_HighTwistLimit": {"limit": 80}}
    scene.component(arm, "CharacterJoint", CHARACTER_JOINT, **on_x, **twists)
    lamp, body = falling_box(scene, "Lamp", position=(10, 0, 0))
    scene.component(lamp, "FixedJoint", FIXED)
    shade, _ = falling_box(scene, "Shade", position=(10, -2, 0))
    scene.component(shade, "FixedJoint", FIXED, m_ConnectedBody=ref(body))
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var level = open("Assets/Level.tscn")
        await wait(5)
        return ["Flap", "Arm", "Shade"].map(func(name): return level.get_node(name).position.y)
    """,
    )
    assert found == approx([-1, -1, -2], abs=0.1)


def test_a_motor_turns_its_hinge_as_in_unity(project, unprefab):
    scene = project.asset("Assets/Level.unity")
    motor = {"m_UseMotor": 1, "m_Motor": {"targetVelocity": 90, "force": 1e4}}
    scene.component(falling_box(scene, "Fan")[0], "HingeJoint", HINGE, m_Axis=vector(0, 1, 0), **motor)
    body = 'var fan = open("Assets/Level.tscn").get_node("Fan")\nawait wait(1)\nreturn fan.basis.z'
    # A quarter turn takes Unity's Z to its X, which is mirrored.
    assert godot.run(unprefab.convert(project, *GODOT), body) == approx([-1, 0, 0], abs=0.1)


def test_a_car_stands_on_its_wheels(project, unprefab):
    scene = project.asset("Assets/Level.unity")
    box(scene, "Road", position=(0, -0.5, 0), scale=(40, 1, 40))
    car, _ = falling_box(scene, "Car", position=(0, 2, 0))
    for x, z in [(-1, -1), (-1, 1), (1, -1), (1, 1)]:
        wheel = scene.thing("Wheel", car, (x, -0.5, z))
        spring = {"m_SuspensionDistance": 0.3, "m_SuspensionSpring": {"spring": 3000, "damper": 400}}
        scene.component(wheel, "WheelCollider", WHEEL, m_Radius=0.4, **spring)
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var car = open("Assets/Level.tscn").get_node("Car")
        await wait(4)
        var wheels = car.find_children("*", "VehicleWheel3D")
        return [car.position.y, wheels.filter(func(w): return w.is_in_contact()).size()]
    """,
    )
    # As in Unity, the wheels rest halfway down their travel.
    assert found == approx([0.5 + 0.15 + 0.4, 4], abs=0.02)


def test_navigation_components_become_nodes(project, unprefab):
    scene = project.asset("Assets/Level.unity")
    guard, rock = scene.thing("Guard", position=(1, 0, 0)), scene.thing("Rock", position=(4, 0, 2))
    scene.component(guard, "NavMeshAgent", AGENT, m_Radius=0.3, m_Height=2, m_Speed=3.5)
    scene.component(rock, "NavMeshObstacle", OBSTACLE, m_Extents=vector(2, 1, 2), m_Carve=1)
    scene.component(guard, "OffMeshLink", LINK, m_Start=ref(guard.transform), m_End=ref(rock.transform))
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var level = open("Assets/Level.tscn")
        var agent = level.get_node("Guard/NavigationAgent3D")
        var end = level.get_node("Guard/NavigationLink3D").get_global_end_position()
        return [agent.radius, agent.max_speed, level.get_node("Rock/NavigationObstacle3D").radius, end.x, end.z]
    """,
    )
    assert found == approx([0.3, 3.5, 2, -4, 2])


def test_any_other_component_keeps_its_fields(project, unprefab):
    scene = project.asset("Assets/Level.unity")
    scene.component(scene.thing("Wind"), "WindZone", WIND_ZONE, m_WindMain=2.5)
    (wind,) = unprefab.convert(project).gltf("Level").node("Wind")["extras"]["unity"]["components"]
    assert wind["fields"] == {"m_WindMain": 2.5}
    body = 'return open("Assets/Level.tscn").get_node("Wind").get_meta("WindZone").fields'
    assert godot.run(unprefab.convert(project, *GODOT), body) == {"m_WindMain": 2.5}
