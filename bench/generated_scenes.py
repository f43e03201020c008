"""Writes the projects that bench/godot_output.py and bench/drawing_sizes.py convert."""

from collections.abc import Iterable
from hashlib import md5
from pathlib import Path

from animation import HEADER, Case, clip_text, object_text
from PIL import Image

BONES = 10


def guid_of(name: str) -> str:
    return md5(name.encode()).hexdigest()


def write_meta(project: Path, name: str, importer: str = "") -> Path:
    """Returns where the asset itself goes."""
    assets = project / "Assets"
    assets.mkdir(parents=True, exist_ok=True)
    (assets / f"{name}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid_of(name)}\n{importer}")
    return assets / name


def write_asset(project: Path, name: str, objects: Iterable[str]) -> None:
    write_meta(project, name).write_text(HEADER + "".join(objects))


def component(kind: str, class_id: int, file_id: int, owner: int, fields: str) -> str:
    return f"--- !u!{class_id} &{file_id}\n{kind}:\n  m_GameObject: {{fileID: {owner}}}\n  m_Enabled: 1\n{fields}"


def write_robots(project: Path, prefabs: int, clips: int) -> None:
    """Prefabs that share one controller, which has a state for each clip."""
    states = "".join(f"  - m_State: {{fileID: {10 + clip}}}\n" for clip in range(clips))
    controller = [
        "--- !u!91 &9100000\nAnimatorController:\n  m_AnimatorLayers:\n  - m_StateMachine: {fileID: 1}\n",
        f"--- !u!1107 &1\nAnimatorStateMachine:\n  m_DefaultState: {{fileID: 10}}\n  m_ChildStates:\n{states}",
    ]
    for clip in range(clips):
        name = f"Move {clip}"
        write_meta(project, f"{name}.anim").write_text(clip_text(Case(BONES, 30 + clip % 30)).replace("Sway", name))
        motion = f"{{fileID: 7400000, guid: {guid_of(f'{name}.anim')}}}"
        controller.append(f"--- !u!1102 &{10 + clip}\nAnimatorState:\n  m_Name: {name}\n  m_Motion: {motion}\n")
    write_asset(project, "Moves.controller", controller)
    uses_it = f"  m_Controller: {{fileID: 9100000, guid: {guid_of('Moves.controller')}}}\n"
    robot = [object_text(1, "Robot", 0), component("Animator", 95, 3, 1, uses_it)]
    robot += [object_text(10 + 2 * bone, f"Bone{bone}", 2) for bone in range(BONES)]
    for prefab in range(prefabs):
        write_asset(project, f"Robot {prefab}.prefab", robot)


def write_levels(project: Path, scenes: int, meshes: int) -> None:
    """Scenes that each draw all the meshes, of 10,000 vertices each."""
    side, level = 100, []
    corners = (y * side + x + 1 for y in range(side - 1) for x in range(side - 1))
    faces = "".join(f"f {c} {c + 1} {c + side + 1} {c + side}\n" for c in corners)
    for mesh in range(meshes):
        name, thing = f"Rock {mesh}.obj", 10 * (mesh + 1)
        points = "".join(f"v {x} {(x * y + mesh) % 7 / 9:.3f} {y}\n" for y in range(side) for x in range(side))
        write_meta(project, name, "ModelImporter:\n  fileIDToRecycleName:\n    4300000: default\n").write_text(
            points + faces
        )
        material = "  m_Materials:\n  - {fileID: 10303, guid: 0000000000000000f000000000000000}\n"
        level += [
            object_text(thing, f"Rock {mesh}", 0),
            component("MeshFilter", 33, thing + 2, thing, f"  m_Mesh: {{fileID: 4300000, guid: {guid_of(name)}}}\n"),
            component("MeshRenderer", 23, thing + 3, thing, material),
        ]
    for scene in range(scenes):
        write_asset(project, f"Level {scene}.unity", level)


def write_sprite(project: Path) -> str:
    """Returns the reference to it."""
    importer = "TextureImporter:\n  textureType: 8\n  spriteMode: 1\n  spritePixelsToUnits: 16\n"
    Image.new("RGBA", (16, 16), "green").save(write_meta(project, "Grass.png", importer))
    return f"{{fileID: 21300000, guid: {guid_of('Grass.png')}}}"


def write_tilemap(project: Path, cells: int) -> None:
    width = round(cells**0.5)
    tiles = "".join(
        f"  - first: {{x: {cell % width}, y: {cell // width}, z: 0}}\n"
        "    second:\n      m_TileIndex: 0\n      m_TileSpriteIndex: 0\n      m_TileMatrixIndex: 0\n"
        for cell in range(cells)
    )
    fields = f"  m_Tiles:\n{tiles}  m_TileSpriteArray:\n  - m_RefCount: 1\n    m_Data: {write_sprite(project)}\n"
    objects = [
        object_text(1, "Grid", 0),
        component("Grid", 156049354, 3, 1, "  m_CellSize: {x: 1, y: 1, z: 0}\n"),
        object_text(4, "Ground", 2),
        component("Tilemap", 1839735485, 6, 4, fields),
        component("TilemapRenderer", 483693784, 7, 4, ""),
    ]
    write_asset(project, "Level.unity", objects)


def write_canvas(project: Path, elements: int) -> None:
    """In the world, so that glTF draws it too. Images and texts take turns."""

    def element(file_id: int, parent: int) -> str:
        text = object_text(file_id, "Element", parent).replace("!u!4 ", "!u!224 ").replace("Trans", "RectTrans")
        place = f"{{x: {file_id % 1000}, y: {file_id // 100}}}"
        return f"{text}  m_SizeDelta: {{x: 80, y: 20}}\n  m_AnchoredPosition: {place}\n"

    color = "  m_Color: {r: 1, g: 1, b: 1, a: 1}\n"
    image = f"{color}  m_FillMethod: 4\n  m_Sprite: {write_sprite(project)}\n"
    objects = [element(1, 0), component("Canvas", 223, 3, 1, "  m_RenderMode: 2\n")]
    for number in range(elements):
        thing = 10 * (number + 1)
        label = f"{color}  m_Text: Item {number}\n  m_FontData: {{m_FontSize: 14}}\n"
        objects += [element(thing, 2), component("MonoBehaviour", 114, thing + 2, thing, (image, label)[number % 2])]
    write_asset(project, "Level.unity", objects)
