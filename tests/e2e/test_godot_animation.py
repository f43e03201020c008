"""--format godot: clips, controllers and skeletons, as Godot plays them."""

import godot
import numpy as np
import pytest
from humanoid_model import character, model
from playback import Playback
from pytest import approx
from test_animation import ANIMATOR, BLEND_TREE, CONTROLLER, MACHINE, STATE, TRANSITION, clip, key, line, number, rig
from test_humanoid import T_POSE, muscle_clip
from test_renderers import skinned_renderer
from unity_project import CUBE, ref

GODOT = ("--format", "godot")
IS_SET, GREATER, LESS = 1, 3, 4
REAL, TRIGGER = 1, 9


class Controller:
    def __init__(self, project, **parameters):
        self.asset = project.asset("Assets/Moves.controller")
        rows = [{"m_Name": name, "m_Type": kind} for name, kind in parameters.items()]
        self.fields = {"m_Name": "Moves", "m_AnimatorParameters": rows, "m_AnimatorLayers": []}
        self.reference = ref(self.asset.add("AnimatorController", self.fields, CONTROLLER), self.asset.guid)

    def state(self, name, motion=None, **fields):
        return self.asset.add(
            "AnimatorState", {"m_Name": name, "m_Motion": motion or ref(0), "m_Transitions": [], **fields}, STATE
        )

    def transition(self, start, end, *conditions, exit_time=None):
        """With no start it is only returned, and with no end it leads to Exit."""
        rows = [
            {"m_ConditionEvent": name, "m_ConditionMode": mode, "m_EventTreshold": value}
            for name, mode, value in conditions
        ]
        fields = {
            "m_Conditions": rows,
            "m_DstState": ref(end or 0),
            "m_IsExit": not end,
            "m_HasExitTime": exit_time is not None,
            "m_ExitTime": exit_time or 0,
        }
        transition = ref(self.asset.add("AnimatorStateTransition", fields, TRANSITION))
        if start:
            self.asset.fields(start)["m_Transitions"].append(transition)
        return transition

    def layer(self, name, states, from_any=(), **fields):
        members = {
            "m_ChildStates": [{"m_State": ref(state)} for state in states],
            "m_AnyStateTransitions": list(from_any),
        }
        machine = self.asset.add("AnimatorStateMachine", {**members, "m_DefaultState": ref(states[0])}, MACHINE)
        self.fields["m_AnimatorLayers"].append(
            {"m_Name": name, "m_StateMachine": ref(machine), "m_SyncedLayerIndex": -1, "m_DefaultWeight": 1, **fields}
        )


def hold(project, name, **heights):
    """A looping clip of a second that holds each object at a height."""
    curves = [line(path, (0, height, 0), (0, height, 0)) for path, height in heights.items()]
    return clip(project, name, m_PositionCurves=curves, m_AnimationClipSettings={"m_StopTime": 1, "m_LoopTime": 1})


def robot(project, controller, path="Assets/Robot.prefab", **fields):
    prefab = project.asset(path)
    top = prefab.thing("Robot")
    for name in ("Arm", "Leg"):
        prefab.thing(name, top, position=(0, 7, 0), mesh=CUBE)
    prefab.component(top, "Animator", ANIMATOR, m_Enabled=1, m_Controller=controller.reference, **fields)
    return prefab, top


def after_steps(output, steps):
    """For each (parameters, seconds), the heights of Arm and Leg."""
    return np.array(
        godot.run(
            output,
            f"""
        var robot = open("Assets/Robot.tscn")
        var heights = []
        for step in JSON.parse_string('{steps}'):
            robot.get_node("AnimationTree").values.merge(step[0], true)
            await wait(step[1])
            heights.append([robot.get_node("Arm").position.y, robot.get_node("Leg").position.y])
        return heights
    """,
        )
    )


def test_a_controller_follows_its_parameters_triggers_and_exit_times(project, unprefab):
    moves = Controller(project, Speed=REAL, Jump=TRIGGER)
    gaits = [
        {"m_Motion": hold(project, name, Arm=height), "m_Threshold": height}
        for name, height in (("Walk", 2), ("Run", 4))
    ]
    tree = moves.asset.add("BlendTree", {"m_Childs": gaits, "m_BlendParameter": "Speed", "m_BlendType": 0}, BLEND_TREE)
    idle, go = moves.state("Start", hold(project, "Idle", Arm=1)), moves.state("Go: on", ref(tree))
    jump = moves.state("Jump", hold(project, "Jump", Arm=9, Leg=9), m_Speed=2)
    moves.transition(idle, go, ("Speed", GREATER, 0.5))
    moves.transition(go, idle, ("Speed", LESS, 0.5))
    moves.transition(jump, None, exit_time=0.8)
    moves.layer("Base", [idle, go, jump], [moves.transition(None, jump, ("Jump", IS_SET, 0))])
    robot(project, moves)
    steps = '[[{}, 0.2], [{"Speed": 3}, 0.2], [{"Speed": 0}, 0.2], [{"Jump": true}, 0.3], [{}, 0.25], [{}, 0.3]]'
    found = after_steps(unprefab.convert(project, *GODOT), steps)
    assert found == approx(np.array([[1, 7], [3, 7], [1, 7], [9, 9], [1, 7], [1, 7]]), abs=1e-3)


def test_layers_override_add_and_let_through(project, unprefab):
    moves = Controller(project, Wave=REAL)
    moves.layer("Base", [moves.state("Idle", hold(project, "Idle", Arm=1, Leg=1))])
    rest, wave = moves.state("Rest"), moves.state("Wave", hold(project, "Wave", Arm=5))
    moves.transition(rest, wave, ("Wave", GREATER, 0))
    moves.layer("Arms", [rest, wave], m_DefaultWeight=0.5)
    lift = clip(project, "Lift", m_FloatCurves=[number("Leg", 4, "m_LocalPosition.y", key(0, 20), key(0.1, 22))])
    moves.layer("More", [moves.state("Lift", lift)], m_BlendingMode=1)
    robot(project, moves)
    found = after_steps(unprefab.convert(project, *GODOT), '[[{}, 0.3], [{"Wave": 1}, 0.4]]')
    assert found == approx(np.array([[1, 3], [3, 3]]), abs=1e-3)


def test_a_blend_tree_of_two_dimensions(project, unprefab):
    moves = Controller(project, X=REAL, Y=REAL)
    points = {"A": (0, 0, 0), "B": (1, 0, 4), "C": (0, 1, 8)}
    motions = [
        {"m_Motion": hold(project, name, Arm=height), "m_Position": {"x": x, "y": y}}
        for name, (x, y, height) in points.items()
    ]
    fields = {"m_Childs": motions, "m_BlendParameter": "X", "m_BlendParameterY": "Y", "m_BlendType": 3}
    moves.layer("Base", [moves.state("Move", ref(moves.asset.add("BlendTree", fields, BLEND_TREE)))])
    robot(project, moves)
    assert after_steps(unprefab.convert(project, *GODOT), '[[{"X": 0.5, "Y": 0.25}, 0.2]]')[0, 0] == approx(4, abs=1e-3)


def test_root_motion_carries_each_instance_along_its_own_heading(project, unprefab):
    moves = Controller(project)
    walk = clip(
        project,
        "Walk",
        m_PositionCurves=[line("", (0, 0, 0), (0, 0, 2))],
        m_AnimationClipSettings={"m_StopTime": 1, "m_LoopTime": 1},
    )
    moves.layer("Base", [moves.state("Walk", walk)])
    prefab, top = robot(project, moves, m_ApplyRootMotion=1)
    turn = [(top.transform, f"m_LocalRotation.{axis}", 0.7071068) for axis in "yw"]
    project.asset("Assets/Yard.unity").instance(prefab.guid, [(top.transform, "m_LocalPosition.y", 5), *turn])
    output = unprefab.convert(project, *GODOT)
    assert sorted(godot.nodes(output, "Assets/Yard.tscn")) == [".", "Robot"]
    found = godot.run(
        output,
        """
        var robot = open("Assets/Yard.tscn").get_node("Robot")
        await wait(2.5)
        return robot.position
    """,
    )
    assert found == approx([-5, 5, 0], abs=0.15)


@pytest.mark.parametrize("applies", [0, 1])
def test_a_humanoids_travel_goes_to_its_object_or_nowhere(project, unprefab, applies):
    avatar = model(project, "Knight")
    muscle_clip(project, "Walk", T_POSE | {"RootT.z": (0, 2)}, m_LoopTime=1)
    walk = project.asset("Assets/Walk.anim")
    controller = Controller(project)
    controller.layer("Base", [controller.state("Walk", ref(next(iter(walk.objects)), walk.guid))])
    prefab, _ = character(project, "Hero", avatar)
    (animator,) = [fields for name, _, _, fields in prefab.objects.values() if name == "Animator"]
    animator.update(m_Controller=controller.reference, m_ApplyRootMotion=applies)
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var hero = open("Assets/Hero.tscn")
        await wait(1.5)
        return [hero.position.z, hero.find_child("Hips").position.z]
    """,
    )
    assert found == approx([3.15 * applies, 0], abs=0.2)


def test_prefabs_share_the_clips_library_and_states_of_a_controller(project, unprefab):
    moves = Controller(project)
    moves.layer("Base", [moves.state(f"S{n}", hold(project, f"C{n}", Arm=n)) for n in range(5)])
    for n in range(6):
        robot(project, moves, f"Assets/Robot{n}.prefab")
    names = list(unprefab.convert(project, *GODOT).files())
    assert [sum(name.endswith(f".{kind}.tres") for name in names) for kind in ("clip", "library", "controller")] == [
        5,
        1,
        1,
    ]


def test_property_tracks_and_events(project, unprefab):
    def ramp(path, class_id, name, start, end):
        return number(path, class_id, name, key(0, start, end - start), key(1, end, end - start))

    curves = [
        ramp("Lamp", 108, "m_Intensity", 1, 0),
        ramp("Face", 137, "blendShape.Blink", 0, 100),
        ramp("Arm/Hand", 23, "material._Color.a", 1, 0),
        number("Arm", 1, "m_IsActive", key(0, 1, "Infinity"), key(0.5, 0, "Infinity")),
    ]
    events = [{"time": 0.2, "functionName": "queue_free", "data": 'say "hi"', "intParameter": 3}]
    prefab, top = rig(project, clip(project, "Act: 1", m_FloatCurves=curves, m_Events=events))
    prefab.component(prefab.thing("Lamp", top), "Light", m_Type=1, m_Intensity=1)
    skinned_renderer(project, prefab, prefab.thing("Face", top), m_BlendShapeWeights=[30, 0])
    scene = project.asset("Assets/Yard.unity")
    for _ in range(2):
        scene.instance(prefab.guid)
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var rigs = open("Assets/Yard.tscn").get_children()
        var events = []
        rigs[0].get_node("AnimationPlayer").clip_event.connect(func(a, b, _c, d): events.append([a, b, d]))
        rigs[0].get_node("AnimationPlayer").play("Act_ 1")
        await wait(1.2)
        return [events] + rigs.map(func(rig): return [rig.get_node("Lamp").light_energy, rig.get_node("Arm").visible,
            rig.get_node("Face").get_blend_shape_value(0), rig.get_node("Face").get_blend_shape_value(1),
            rig.get_node("Arm/Hand").get_active_material(0).albedo_color.a])
    """,
    )
    assert found[0] == [["queue_free", 'say "hi"', 3]]
    assert found[1:] == [approx([0, False, 0.3, 1, 0], abs=1e-3), approx([1, True, 0.3, 0, 1], abs=1e-3)]


@pytest.mark.parametrize("scale", [(2, 2, 2), (-1, 1, 1)])
def test_a_clip_moves_what_hangs_below_a_light_as_in_gltf(project, unprefab, scale):
    turn = clip(
        project,
        "Turn",
        m_EulerCurves=[line("Lamp", (0, 0, 0), (20, 70, 0))],
        m_PositionCurves=[line("Lamp/Fly", (0, 0, 0), (1, 2, 3))],
    )
    prefab, top = rig(project, turn)
    lamp = prefab.thing("Lamp", top, scale=scale)
    prefab.component(lamp, "Light", m_Type=0)
    prefab.thing("Fly", lamp, mesh=CUBE)
    wanted = Playback(unprefab.convert(project).gltf("Rig"), "Turn").unity_position("Rig/Lamp/Fly", 1) * np.array(
        [-1, 1, 1]
    )
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var rig = open("Assets/Rig.tscn")
        rig.get_node("AnimationPlayer").play("Turn")
        await wait(1.2)
        return rig.get_node("Lamp/Fly").global_position
    """,
    )
    assert found == approx(wanted, abs=1e-3)
