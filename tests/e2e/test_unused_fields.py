"""Each field of Unity's is read, reported when it matters, or named harmless in data/unused-fields.tsv."""

import io
import math
import subprocess

import pytest
from PIL import Image
from program import PROGRAM
from unity_project import CUBE, color, guid_of, ref, vector

AUDIT = PROGRAM.parent / "tests/unread_fields"
CLASSES = {
    "AudioSource": 82,
    "BoxCollider": 65,
    "Camera": 20,
    "CharacterController": 143,
    "Light": 108,
    "Rigidbody": 54,
}
PROJECT_FILES = {
    "AudioManager": ("AudioManager", 11),
    "GraphicsSettings": ("GraphicsSettings", 30),
    "PhysicsManager": ("DynamicsManager", 55),
    "PlayerSettings": ("ProjectSettings", 129),
    "QualitySettings": ("QualitySettings", 47),
    "TimeManager": ("TimeManager", 5),
}


def unexplained(*inputs):
    """The audit's lines, as lists of cells."""
    if not AUDIT.exists():
        pytest.skip("the audit is not beside the program; `make test` builds it")
    result = subprocess.run([AUDIT, *map(str, inputs)], capture_output=True, text=True, check=False)
    assert result.returncode == int(bool(result.stdout)), result.stderr
    return [line.split("\t") for line in result.stdout.splitlines()]


def set_project(project, owner, **fields):
    name, class_id = PROJECT_FILES[owner]
    project.asset(f"ProjectSettings/{name}.asset").add(owner, fields, class_id)


def crate(project, owner, name="Crate", layer=0, **fields):
    """A cube in the project's scene, with one more component."""
    scene = project.asset("Assets/Level.unity")
    thing = scene.thing(name, mesh=CUBE)
    scene.fields(thing.id)["m_Layer"] = layer
    scene.component(thing, owner, CLASSES[owner], **fields)
    return thing


def findings(output):
    return [(entry["level"], entry["message"]) for entry in output.report["entries"]]


def test_no_field_of_the_corpus_is_unexplained(corpus):
    patterns = ("projects/*", "built/*", "humanoid/*", "packages/*.unitypackage", "pairs/*/source", "pairs/*/built")
    inputs = [path for pattern in patterns for path in sorted(corpus.glob(pattern))]
    assert len(inputs) > 40
    assert unexplained(*inputs) == []


def test_the_audit_lists_a_new_field_of_any_converted_class(project):
    scene = project.asset("Assets/Level.unity")
    for owner in CLASSES:
        thing = crate(project, owner, owner, m_IsTrigger=0, m_Mass=1, m_Volume=1, m_Type=1, m_Depth=0)
        for fields in (entry[3] for entry in scene.objects.values()):
            fields.update(m_Novel=7, m_NovelButZero=0, m_ObjectHideFlags=1)
    scene.fields(thing.renderer)["m_Materials"] = [project.material("Wood")]
    next(iter(project.asset("Assets/Materials/Wood.mat").objects.values()))[3]["m_Novel"] = 7
    for owner in PROJECT_FILES:
        set_project(project, owner, m_Novel=7)
    lines = [line for line in unexplained(project) if "Novel" in line[1] or "HideFlags" in line[1]]
    owners = {*CLASSES, *PROJECT_FILES, "GameObject", "Transform", "MeshFilter", "MeshRenderer", "Material"}
    assert [line[:2] for line in lines] == [[owner, "m_Novel"] for owner in sorted(owners)]
    assert ["Transform", "m_Novel", f"7 x{len(CLASSES)}"] in lines


@pytest.mark.parametrize(
    ("owner", "fields", "level", "words"),
    [
        ("Light", {"m_DrawHalo": 1}, "warning", "(m_DrawHalo of Light)"),
        ("Light", {"m_CullingMask": {"m_Bits": 2}}, "warning", "layers that its mask leaves out"),
        ("Light", {"m_Shadows": {"m_Type": 2, "m_Strength": 0.5}}, "info", "strength"),
        ("Camera", {"m_NormalizedViewPortRect": {"width": 0.5, "height": 0.5}}, "warning", "part of the screen"),
        ("Camera", {"m_CullingMask": {"m_Bits": 2}}, "warning", "layers that its mask leaves out"),
        ("Camera", {"m_TargetTexture": ref(8400000, guid_of("Screen"))}, "warning", "render texture"),
        ("Camera", {"m_ClearFlags": 2}, "info", "background"),
        ("BoxCollider", {"m_ExcludeLayers": {"m_Bits": 8}}, "warning", "m_ExcludeLayers"),
        ("CharacterController", {"m_SlopeLimit": 60}, "info", "slope"),
        ("Rigidbody", {"m_CollisionDetection": 1}, "info", "continuous"),
        ("AudioSource", {"Pan2D": -1}, "info", "Pan2D"),
    ],
)
def test_a_setting_that_is_lost_gets_one_line(project, unprefab, owner, fields, level, words):
    crate(project, owner, **fields)
    (entry,) = unprefab.convert(project, "--strict", status=int(level == "warning")).report["entries"]
    assert (entry["level"], entry["object"], entry["files"]) == (level, "Crate", ["Assets/Level.glb"])
    assert words in entry["message"]


def test_usual_values_and_settings_that_act_on_nothing_get_no_line(project, unprefab):
    crate(project, "Light", m_DrawHalo=0, m_RenderingLayerMask=1, m_CullingMask={"m_Bits": 1})
    crate(project, "Camera", m_NormalizedViewPortRect={"width": 1, "height": 1}, m_LensShift=vector(0, 0))
    crate(project, "CharacterController", m_SlopeLimit=45, m_StepOffset=0.300000012)
    set_project(project, "PhysicsManager", m_Gravity=vector(0, -30, 0), m_BounceThreshold=9)
    set_project(project, "AudioManager", m_Volume=0.5)
    assert findings(unprefab.convert(project)) == []


def test_a_projects_physics_is_one_line_for_all_outputs_with_bodies(project, unprefab):
    set_project(project, "PhysicsManager", m_Gravity=vector(0, -30, 0), m_BounceThreshold=9)
    for name in ("Ball", "Barrel", "Wall"):
        prefab = project.asset(f"Assets/{name}.prefab")
        thing = prefab.thing(name, mesh=CUBE)
        if name != "Wall":
            prefab.component(thing, "Rigidbody", 54, m_UseGravity=1)
    entries = unprefab.convert(project).report["entries"]
    bodies = ["Assets/Ball.glb", "Assets/Barrel.glb"]
    assert [(entry["level"], entry["files"]) for entry in entries] == [("warning", bodies), ("info", bodies)]
    assert "gravity" in entries[0]["message"] and "m_BounceThreshold" in entries[1]["message"]


@pytest.mark.parametrize(("layer", "count"), [(1, 1), (2, 0)])
def test_the_collision_matrix_is_reported_if_it_separates_colliders_of_the_scene(project, unprefab, layer, count):
    set_project(project, "PhysicsManager", m_LayerCollisionMatrix="fdffffff" + "feffffff" + "ffffffff" * 30)
    project.asset("Assets/Level.unity").component(crate(project, "BoxCollider"), "Rigidbody", 54)
    crate(project, "BoxCollider", "Ghost", layer)
    lost = ("warning", "layers collide that the project keeps from colliding")
    assert findings(unprefab.convert(project)) == [lost] * count


def test_the_import_settings_of_a_texture_are_reported(project, unprefab):
    picture = io.BytesIO()
    Image.new("RGB", (4, 4), "red").save(picture, "PNG")
    texture = project.file("Assets/Red.png", picture.getvalue(), {"TextureImporter": {"mipmaps": {"fadeOut": 1}}})
    material = project.material("Red", textures={"_MainTex": texture})
    project.asset("Assets/Box.prefab").thing("Box", mesh=CUBE, materials=[material])
    (entry,) = unprefab.convert(project).report["entries"]
    assert entry["asset"] == "Assets/Red.png" and "mipmaps.fadeOut" in entry["message"]


def add_flag(project, material):
    picture = io.BytesIO()
    Image.new("RGBA", (4, 4), "red").save(picture, "PNG")
    importer = {"TextureImporter": {"textureType": 8, "spriteMode": 1}}
    sprite = ref(21300000, project.file("Assets/Flag.png", picture.getvalue(), importer))
    prefab = project.asset("Assets/Flag.prefab")
    prefab.component(
        prefab.thing("Flag"), "SpriteRenderer", 212, m_Sprite=sprite, m_Materials=[project.material(material)]
    )


@pytest.mark.parametrize(("mode", "count"), [(0, 0), (3, 1)])
def test_a_projects_own_sorting_axis_is_reported(project, unprefab, mode, count):
    add_flag(project, "Sprite-Lit-Default")
    set_project(project, "GraphicsSettings", m_TransparencySortMode=mode, m_TransparencySortAxis=vector(0, 1, 0))
    assert ["own axis" in message for _, message in findings(unprefab.convert(project))] == [True] * count


@pytest.mark.parametrize(("name", "count"), [("Glow", 1), ("Sprite-Lit-Default", 0)])
def test_a_sprites_own_material_is_reported(project, unprefab, name, count):
    add_flag(project, name)
    lost = ("warning", "a sprite has only the colour, lighting and blending of its own material")
    assert findings(unprefab.convert(project)) == [lost] * count


def test_a_pipeline_that_only_a_quality_level_names_counts(project, unprefab):
    levels = [{"customRenderPipeline": ref(0)}, {"customRenderPipeline": ref(11400000, guid_of("URP"))}]
    set_project(project, "QualitySettings", m_CurrentQuality=1, m_QualitySettings=levels)
    crate(project, "Light", m_Type=1, m_Intensity=1)
    crate(project, "Light", "Twice", m_Type=1, m_Intensity=2)
    once, twice = unprefab.convert(project).gltf("Level").json["extensions"]["KHR_lights_punctual"]["lights"]
    # The built-in pipeline would scale the colour in gamma space.
    assert math.isclose(twice["intensity"] / once["intensity"], 2, rel_tol=1e-4)


def test_the_ambient_colour_of_unity_4_is_read(project, unprefab):
    scene = project.asset("Assets/Level.unity")
    scene.add("RenderSettings", {"m_AmbientLight": color(1, 0, 0)})
    scene.thing("Floor", mesh=CUBE)
    lighting = unprefab.convert(project).gltf("Level").json["scenes"][0]["extras"]["unity"]["lighting"]
    assert lighting["ambient"] == {"mode": "color", "color": [1, 0, 0]}
