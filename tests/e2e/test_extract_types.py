"""What `extract` writes of sprites, materials, clips and shaders."""

import json

from drawings import sprite
from pytest import approx
from test_2d import blinking_lamp
from test_animation import clip, line
from unity_project import guid_of, vector


def extracted(unprefab, project, types, file):
    folder = unprefab.write("extract", project, "--type", types).folder
    return folder, json.loads((folder / file).read_text("utf-8"))


def test_a_sprite_has_its_pivot_and_border(project, unprefab):
    sprite(project, "Frame", "red", (40, 20), alignment=6, spriteBorder=vector(1, 2, 3, 4))
    folder, found = extracted(unprefab, project, "sprite,sprite-data", "sprite-data/Assets/Frame.json")
    assert (folder / found["file"]).is_file() and found["size"] == [40, 20]
    assert (found["pivot"], found["pixels_per_unit"]) == ([0, 0], 10)
    assert found["border"] == {"left": 1, "bottom": 2, "right": 3, "top": 4}


def test_a_clips_frames_name_the_files_of_their_sprites(project, unprefab):
    blinking_lamp(project)
    folder, found = extracted(unprefab, project, "sprite,animation", "animation/Assets/Blink.json")
    frames = found["swaps"][0]["frames"]
    assert [(frame["time"], frame["duration"], frame["name"]) for frame in frames] == [
        (0, 0.5, "red"),
        (0.5, 0.5, "blue"),
    ]
    assert all((folder / frame["file"]).is_file() for frame in frames)


def test_a_clip_keeps_unitys_curves(project, unprefab):
    clip(project, "Move", m_PositionCurves=[line("Arm", (0, 0, 0), (4, 0, 0))])
    curve = extracted(unprefab, project, "animation", "animation/Assets/Move.json")[1]["curves"][0]
    assert (curve["path"], curve["property"], curve["values"]) == ("Arm", "m_LocalPosition.x", [0, 4])


def test_a_material_names_the_files_of_its_textures(project, unprefab):
    sprite(project, "Rust", "red")
    project.material("Iron", (0.5, 0, 0), {"_Metallic": 0.75}, textures={"_MainTex": guid_of("Assets/Rust.png")})
    folder, found = extracted(unprefab, project, "material,texture", "material/Assets/Materials/Iron.json")
    assert (found["shader"], found["numbers"]) == ("Standard", {"_Metallic": 0.75})
    assert found["colors"]["_Color"] == approx([0.5, 0, 0, 1])
    assert (folder / found["textures"]["_MainTex"]["file"]).is_file()


def test_a_projects_shader_is_copied(project, unprefab):
    project.file("Assets/Water.shader", 'Shader "Water" {}')
    folder = unprefab.write("extract", project, "--type", "shader").folder
    assert (folder / "shader/Assets/Water.shader").read_text() == 'Shader "Water" {}'


def test_a_built_shader_keeps_its_properties(corpus, unprefab):
    folder = unprefab.write("extract", corpus / "built/jotunn-cube-2019", "--type", "shader").folder
    (text,) = [file.read_text() for file in folder.rglob("Standard.shader")]
    assert '_Glossiness ("Smoothness", Range(0, 1)) = 0.5' in text
