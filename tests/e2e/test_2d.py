"""Sprites, tilemaps and lines in glTF, and 2D scenes in Godot."""

import godot
import numpy as np
import pytest
from drawings import SPRITE_RENDERER, bounds, corners, flat_scene, sprite, sprite_thing, tilemap
from PIL import Image
from playback import Playback
from pytest import approx
from test_animation import ANIMATION, clip, messages
from unity_project import CUBE, color, guid_of, ref, vector

GODOT = ("--format", "godot")
RIGIDBODY_2D, BOX_COLLIDER_2D, LINE_RENDERER, SORTING_GROUP, TILEMAP_COLLIDER = 50, 61, 120, 210, 19719996
RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]


def front_to_back(gltf, *paths):
    return sorted(paths, key=lambda path: corners(gltf, path)[0, 2])


def test_a_higher_order_is_nearer_whatever_the_depth(project, unprefab):
    scene, red = flat_scene(project), sprite(project, "Red", "red")
    sprite_thing(scene, "Sky", red, position=(0, 0, -3), m_SortingOrder=-1)
    sprite_thing(scene, "Player", red, position=(0, 0, 1))
    sprite_thing(scene, "Fog", red, position=(0, 0, 2), m_SortingLayer=1, m_SortingOrder=-5)
    gltf = unprefab.convert(project).validate().gltf("Level")
    assert front_to_back(gltf, "Sky", "Player", "Fog") == ["Fog", "Player", "Sky"]
    assert gltf.unity_position("Player") == [0, 0, 1]


def test_a_sorting_group_keeps_its_sprites_together(project, unprefab):
    scene, red = flat_scene(project), sprite(project, "Red", "red")
    doll = scene.thing("Doll")
    scene.component(doll, "SortingGroup", SORTING_GROUP, m_SortingOrder=1)
    sprite_thing(scene, "Hat", red, doll, m_SortingOrder=9)
    sprite_thing(scene, "Cape", red, doll, m_SortingOrder=-9)
    sprite_thing(scene, "Wall", red, m_SortingOrder=0)
    sprite_thing(scene, "Bush", red, m_SortingOrder=2)
    order = ["Bush", "Doll/Hat", "Doll/Cape", "Wall"]
    assert front_to_back(unprefab.convert(project).gltf("Level"), *sorted(order)) == order


@pytest.mark.parametrize(("mode", "cuts"), [(1, [-1, -0.8, 0.8, 1]), (2, [-1, -0.8, -0.2, 0.4, 0.8, 1])])
def test_a_sliced_or_tiled_sprite_keeps_its_borders(project, unprefab, mode, cuts):
    frame = sprite(project, "Frame", "red", spriteBorder=vector(2, 2, 2, 2))
    sprite_thing(flat_scene(project), "Frame", frame, m_DrawMode=mode, m_Size=vector(2, 1))
    across = corners(unprefab.convert(project).validate().gltf("Level"), "Frame")[:, 0]
    assert list(np.unique(across.round(4))) == approx(cuts)


def blinking_lamp(project):
    scene, frames = flat_scene(project), [sprite(project, name, name) for name in ("red", "blue")]
    keys = [{"time": 0.5 * index, "value": frame} for index, frame in enumerate(frames)]
    swaps = [{"curve": keys, "attribute": "m_Sprite", "path": "", "classID": SPRITE_RENDERER}]
    blink = clip(project, "Blink", m_PPtrCurves=swaps, m_AnimationClipSettings={"m_StopTime": 1})
    lamp = sprite_thing(scene, "Lamp", frames[0])
    scene.component(lamp, "Animation", ANIMATION, m_Animation=blink, m_PlayAutomatically=1)


def test_frames_are_shown_in_turn(project, unprefab):
    blinking_lamp(project)
    gltf = unprefab.convert(project).validate().gltf("Level")
    blink = Playback(gltf, "Blink")
    pointers = [
        f"/nodes/{gltf.index(f'Lamp/{name}')}/extensions/KHR_node_visibility/visible" for name in ("red", "blue")
    ]
    assert [[blink.sample(pointer, time)[0] for pointer in pointers] for time in (0.2, 0.7)] == [[1, 0], [0, 1]]


def test_frames_play_in_godot(project, unprefab):
    blinking_lamp(project)
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var lamp = open("Assets/Level.tscn").get_node("Lamp")
        await wait(0.2)
        var first = lamp.texture.get_image().get_pixel(0, 0)
        await wait(0.5)
        return [first, lamp.texture.get_image().get_pixel(0, 0)]
    """,
    )
    assert found == [[1, 0, 0, 1], [0, 0, 1, 1]]


# The middle of the cell (1, 1), by Unity's manual for each kind of Grid.
GRIDS = [
    ({}, (1.5, 1.5)),
    ({"m_CellLayout": 1}, (1.5, 0.75)),
    ({"m_CellLayout": 1, "m_CellSwizzle": 2}, (0.75, 1.5)),
    ({"m_CellLayout": 2}, (0, 1.5)),
]


@pytest.mark.parametrize(("grid", "middle"), GRIDS)
def test_a_tile_lies_in_its_cell(project, unprefab, grid, middle):
    tilemap(flat_scene(project), [sprite(project, "Red", "red")], {(1, 1): 0}, **grid)
    gltf = unprefab.convert(project).validate().gltf("Level")
    assert bounds(gltf, "Grid/Ground") == approx([*np.subtract(middle, 0.5), *np.add(middle, 0.5)])
    (drawn,) = gltf.drawn()
    assert gltf.node(drawn)["extras"]["unity"]["tilemap"]["cells"] == 1
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var layer = open("Assets/Level.tscn").find_children("*", "TileMapLayer")[0]
        var place = layer.to_global(layer.map_to_local(layer.get_used_cells()[0]))
        return [place.x / 100, -place.y / 100]
    """,
    )
    assert found == approx(middle, abs=0.03)


@pytest.mark.parametrize(("size", "grid", "mode"), [(10, 0, "MASK"), (15, 0, "BLEND"), (10, 2, "BLEND")])
def test_tiles_that_overlap_write_no_depth(project, unprefab, size, grid, mode):
    red = sprite(project, "Red", "red", (10, size), textureSettings={"filterMode": 0})
    tilemap(flat_scene(project), [red], {(0, 0): 0, (0, 1): 0}, m_CellLayout=grid)
    assert [material["alphaMode"] for material in unprefab.convert(project).gltf("Level").json["materials"]] == [mode]


def test_tiles_that_unity_sorts_one_by_one_stay_behind_sprites(project, unprefab):
    scene, red = flat_scene(project), sprite(project, "Red", "red")
    tilemap(scene, [red], {(0, 0): 0}, mode=1)
    sprite_thing(scene, "Tree", red, position=(0, 0, 4))
    output = unprefab.convert(project)
    assert front_to_back(output.gltf("Level"), "Grid/Ground", "Tree") == ["Tree", "Grid/Ground"]
    assert "no tile of a tilemap hides a sprite" in messages(output, "approximated")


def test_two_tilemaps_both_keep_a_tile_that_they_share(project, unprefab):
    scene, red, blue = flat_scene(project), sprite(project, "Red", "red"), sprite(project, "Blue", "blue")
    tilemap(scene, [red], {(0, 0): 0})
    tilemap(scene, [red, blue], {(1, 0): 0, (2, 0): 1})
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var layers = open("Assets/Level.tscn").find_children("*", "TileMapLayer")
        return layers.map(func(layer): return layer.tile_set.get_source_count())
    """,
    )
    assert found == [1, 2]


def test_a_missing_tile_costs_only_itself(project, unprefab):
    tilemap(
        flat_scene(project), [ref(21300000, guid_of("gone")), sprite(project, "Red", "red")], {(0, 0): 0, (3, 0): 1}
    )
    output = unprefab.convert(project)
    assert bounds(output.gltf("Level"), "Grid/Ground") == approx([3, 0, 4, 1])
    assert guid_of("gone") in messages(output, "missing-asset")


def test_godot_draws_sprites_where_and_in_the_order_that_unity_does(project, unprefab):
    scene = flat_scene(project, m_ClearFlags=1, m_BackGroundColor=color(1, 1, 0))
    scene.add("RenderSettings", {})
    sprite_thing(scene, "Player", sprite(project, "Red", "red"), position=(1, 1, 5), m_SortingOrder=1)
    sprite_thing(scene, "Sky", sprite(project, "Blue", "blue", (50, 50)), m_SortingOrder=-1)
    tilemap(scene, [sprite(project, "Green", "lime")], {(-2, -2): 0})
    (picture,) = godot.pictures(unprefab.convert(project, *GODOT), "Assets/Level.tscn")
    # The square window shows 16/9 of the camera's height.
    seen = [picture[32 - round(9 * y), 32 + round(9 * x)].tolist() for x, y in [(1, 1), (-1.5, -1.5), (-1, 1)]]
    assert seen == [RED, GREEN, BLUE]
    # A camera that clears to the sky shows its own colour where the scene has none.
    assert picture[2, 2].tolist() == [255, 255, 0]


def test_a_2d_body_lands_on_tiles(project, unprefab):
    scene, red = flat_scene(project), sprite(project, "Red", "red")
    scene.component(tilemap(scene, [red], {(0, -1): 0, (1, -1): 0}), "TilemapCollider2D", TILEMAP_COLLIDER)
    crate = sprite_thing(scene, "Crate", red, position=(1, 2, 0))
    scene.component(crate, "Rigidbody2D", RIGIDBODY_2D, m_Mass=3)
    scene.component(crate, "BoxCollider2D", BOX_COLLIDER_2D, m_Size=vector(1, 0.5))
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var crate = open("Assets/Level.tscn").get_node("Crate")
        await wait(3)
        return [crate.position.x, crate.position.y, crate.mass]
    """,
    )
    assert found == approx([100, -25, 3], abs=1.5)
    components = unprefab.convert(project).gltf("Level").node("Crate")["extras"]["unity"]["components"]
    assert {"m_Size": {"x": 1, "y": 0.5}} in [component["fields"] for component in components]


def test_a_sprite_among_meshes_is_a_sprite_3d_of_its_size(project, unprefab):
    scene = project.asset("Assets/Level.unity")
    scene.thing("Floor", mesh=CUBE)
    sprite_thing(scene, "Flag", sprite(project, "Flag", "red", (40, 20), alignment=6))
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var flag = open("Assets/Level.tscn").get_node("Flag")
        await wait(0.1)
        var box = flag.global_transform * flag.get_aabb()
        return [box.position, box.end]
    """,
    )
    assert np.array(found) == approx(np.array([[-4, 0, 0], [0, 2, 0]]), abs=1e-3)


def test_a_line_is_a_ribbon_of_its_width(project, unprefab):
    scene = project.asset("Assets/Level.unity")
    scene.thing("Floor", mesh=CUBE)
    points = [vector(0, 1, 0), vector(4, 1, 0)]
    fields = {"m_Positions": points, "m_UseWorldSpace": 1, "m_Parameters": {"widthMultiplier": 0.5}}
    scene.component(scene.thing("Rope", position=(9, 9, 9)), "LineRenderer", LINE_RENDERER, **fields)
    assert bounds(unprefab.convert(project).validate().gltf("Level"), "Rope") == approx([0, 0.75, 4, 1.25])
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var level = open("Assets/Level.tscn")
        var camera = Camera3D.new()
        camera.position = Vector3(-2, 100, 0)
        level.add_child(camera)
        await wait(0.1)
        return level.get_node("Rope").get_child(0, true).get_aabb().size
    """,
    )
    assert found == approx([4, 0, 0.5], abs=0.01)


def test_godot_draws_tiles_of_another_density_at_their_size(project, unprefab):
    fine = sprite(project, "Fine", "lime", (40, 40), spritePixelsToUnits=20)
    tilemap(flat_scene(project), [sprite(project, "Red", "red"), fine], {(-2, 0): 0, (1, 0): 1})
    (picture,) = godot.pictures(unprefab.convert(project, *GODOT), "Assets/Level.tscn")
    assert [(picture[27] == colour).all(1).sum() for colour in (RED, GREEN)] == approx([9, 18], abs=1)


def test_a_polygon_sprite_keeps_its_outline(project, unprefab):
    diamond = {"outline": [[vector(0, 2), vector(2, 0), vector(0, -2), vector(-2, 0)]]}
    sprite_thing(flat_scene(project), "Gem", sprite(project, "Gem", "white", (4, 4), spriteMode=3, spriteSheet=diamond))
    (file,) = unprefab.convert(project).folder.glob("textures/*")
    alpha = np.array(Image.open(file).convert("RGBA"))[..., 3] / 255
    assert (alpha.mean(), alpha[len(alpha) // 8].mean()) == approx((0.5, 0.25), abs=0.02)
