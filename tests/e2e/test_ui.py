"""Texts and canvases: as meshes and extras in glTF, and as Controls in Godot."""

import godot
import pytest
from drawings import bounds, canvas, element, image, label, script, sprite
from pytest import approx
from test_animation import messages
from unity_project import CUBE, color, guid_of, ref, vector

GODOT = ("--format", "godot")
TEXT_MESH = 102
STRETCHED = ((0, 0), (1, 1))


@pytest.fixture
def scene(project):
    level = project.asset("Assets/Level.unity")
    level.thing("Floor", mesh=CUBE)
    return level


def sign(scene, text, **fields):
    """Its em is one metre."""
    thing = scene.thing("Sign")
    scene.component(thing, "MeshRenderer", m_Enabled=1)
    scene.component(thing, "TextMesh", TEXT_MESH, m_Text=text, m_FontSize=10, m_Color=color(1, 0, 0), **fields)


def test_a_text_mesh_has_the_measures_of_its_font(project, scene, unprefab):
    sign(scene, "HH", m_Anchor=1)
    output = unprefab.convert(project).validate()
    gltf = output.gltf("Level")
    # In Arial an H advances 0.722 em, is 0.56 em wide and 0.69 em high, and the baseline is 0.905 em down.
    assert bounds(gltf, "Sign") == approx([-0.64, -0.905, 0.64, -0.217], abs=0.03)
    text = gltf.node(gltf.drawn()[-1])["extras"]["unity"]["text"]
    assert (text["text"], text["color"]) == ("HH", [1, 0, 0, 1])
    assert "Liberation Sans stands in for Unity's own font" in messages(output, "approximated")


def test_a_missing_font_costs_only_its_look(project, scene, unprefab):
    sign(scene, "H", m_Font=ref(12800000, guid_of("gone")))
    output = unprefab.convert(project)
    assert bounds(output.gltf("Level"), "Sign")[2] == approx(0.64, abs=0.03)
    assert guid_of("gone") in messages(output, "missing-asset")


def test_any_text_stays_text_in_a_label(project, scene, unprefab):
    words = 'Größe "1"\n[node name="x"] \\'
    sign(scene, words)
    body = 'return open("Assets/Level.tscn").find_children("*", "Label3D")[0].text'
    assert godot.run(unprefab.convert(project, *GODOT), body) == words


def test_a_text_wraps_in_its_rectangle(project, scene, unprefab):
    label(scene, element(scene, "Note", canvas(scene, in_world=True), (40, 100)), "HH <b>HH</b>", m_RichText=1)
    left, bottom, right, top = bounds(unprefab.convert(project).validate().gltf("Level"), "Canvas/Note")
    assert (right - left, top - bottom) == approx((0.2 * 1.28, 0.2 * (0.69 + 1.15)), abs=0.01)


def test_anchors_place_the_images_of_a_canvas_in_the_world(project, scene, unprefab):
    top = canvas(scene, in_world=True)
    image(scene, element(scene, "Panel", top, (-20, -40), anchors=STRETCHED))
    bar = element(scene, "Bar", top, (100, 20), (-50, -10), ((1, 1), (1, 1)))
    image(scene, bar, m_Sprite=sprite(project, "Red", "red"), m_Type=3, m_FillMethod=0, m_FillAmount=0.25)
    gltf = unprefab.convert(project).validate().gltf("Level")
    assert bounds(gltf, "Canvas/Panel") == approx([-1.9, -0.8, 1.9, 0.8])
    assert bounds(gltf, "Canvas/Bar") == approx([1, 0.8, 1.25, 1])
    assert gltf.node("Canvas/Panel")["extras"]["unity"]["ui"]["size"] == [380, 160]


def row_of_two(scene, top):
    row = element(scene, "Row", top, (310, 50))
    expands = {"m_ChildForceExpandWidth": 1, "m_ChildForceExpandHeight": 1}
    script(scene, row, m_Padding={"m_Left": 0}, m_ChildAlignment=0, m_Spacing=10, **expands)
    for name in ("A", "B"):
        image(scene, element(scene, name, row, (0, 0)))


def test_a_layout_group_shares_out_its_room(project, scene, unprefab):
    row_of_two(scene, canvas(scene, in_world=True))
    gltf = unprefab.convert(project).gltf("Level")
    assert bounds(gltf, "Canvas/Row/B") == approx([0.05, -0.25, 1.55, 0.25])


def test_a_mask_cuts_what_is_below_it(project, scene, unprefab):
    window = element(scene, "Window", canvas(scene, in_world=True), (50, 50))
    script(scene, window, m_ShowMaskGraphic=0)
    image(scene, element(scene, "Page", window, (100, 20), (30, 0)))
    assert bounds(unprefab.convert(project).gltf("Level"), "Canvas/Window") == approx([-0.2, -0.1, 0.25, 0.1])


def test_controls_follow_the_screen_as_the_canvas_scaler_says(project, scene, unprefab):
    top = canvas(scene)
    script(scene, top, m_UiScaleMode=1, m_ReferenceResolution=vector(960, 540))
    image(scene, element(scene, "Badge", top, (100, 20), (-50, -10), ((1, 1), (1, 1))))
    row_of_two(scene, top)
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var level = open("Assets/Level.tscn")
        await wait(0.1)
        var screen = root.get_visible_rect().size
        var badge = level.find_child("Badge").get_global_rect()
        var second = level.find_child("B").get_global_rect()
        var is_box = level.find_child("Row") is HBoxContainer
        return [badge.end.x - screen.x, badge.position.y, badge.size.x, second.position.x - screen.x / 2, is_box]
    """,
    )
    assert found == approx([0, 0, 200, 10, True], abs=0.5)


def test_widgets_show_their_state_through_their_graphics(project, scene, unprefab):
    top = canvas(scene)
    tints = {"m_NormalColor": color(1, 1, 1), "m_DisabledColor": color(0, 0, 1)}
    usual = {"m_Interactable": 1, "m_Transition": 1, "m_Colors": tints}
    play, mute, volume, name = (element(scene, title, top) for title in ("Play", "Mute", "Volume", "Name"))
    script(scene, play, **usual, m_TargetGraphic=ref(image(scene, play)))
    script(scene, mute, **usual, m_IsOn=0, graphic=ref(image(scene, element(scene, "Tick", mute))))
    fill = element(scene, "Fill", volume, (0, 0))
    image(scene, fill)
    script(scene, volume, **usual, m_FillRect=ref(fill.transform), m_HandleRect=ref(0), m_MaxValue=10, m_Value=2)
    words = label(scene, element(scene, "Words", name), "")
    script(scene, name, **usual, m_TextComponent=ref(words), m_Text="Ann")
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var level = open("Assets/Level.tscn")
        var look = func():
            var ground = level.find_child("Play").get_child(0)
            return [ground.self_modulate.r, level.find_child("Tick").modulate.a, level.find_child("Fill").size.x]
        await wait(0.1)
        var before = look.call()
        level.find_child("Play").disabled = true
        level.find_child("Mute").button_pressed = true
        level.find_child("Volume").value = 7
        await wait(0.1)
        return [before, look.call(), level.find_child("Name").text]
    """,
    )
    assert found == [approx([1, 0, 20]), approx([0, 1, 70]), "Ann"]


def test_an_instance_takes_its_own_place(project, scene, unprefab):
    prefab = project.asset("Assets/Card.prefab")
    card = element(prefab, "Card")
    image(prefab, card)
    moves = [(card.transform, f"m_Anchor{end}.{axis}", int(axis == "y")) for end in ("Min", "Max") for axis in "xy"]
    scene.instance(prefab.guid, [*moves, (card.transform, "m_AnchoredPosition.x", 300)], canvas(scene))
    output = unprefab.convert(project, *GODOT)
    assert "instance=" in godot.nodes(output, "Assets/Level.tscn")["Canvas/Screen/Card"]["heading"]
    assert godot.run(output, 'return open("Assets/Level.tscn").find_child("Card").global_position.x') == approx(250)
