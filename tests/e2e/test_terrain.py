"""Terrains: the mesh against the heights, layers, side files and plants."""

import io

import numpy as np
import pytest
from PIL import Image
from program import checked
from unity_project import CUBE, color, ref, vector

TOP = 32766
TERRAIN, TERRAIN_DATA, TERRAIN_LAYER, TEXTURE = 218, 156, 1953259897, 28


def hills(side=65, seed=0):
    """Rows run along X, from Z = 0."""
    z, x = np.mgrid[:side, :side] / (side - 1)
    return (TOP * (0.3 + 0.2 * np.sin(5 * x + seed) * np.cos(3 * z) + 0.2 * x)).astype("<i2")


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(file, "PNG")
    return file.getvalue()


def add_terrain(
    project, heights, name="Ground", height=4.0, splats=None, plants=None, heightmap=None, collider=None, **place
):
    """Cells are one metre wide. Returns the TerrainData's file."""
    data = project.asset(f"Assets/{name}.asset")
    fields = {
        "m_Name": name,
        "m_SplatDatabase": splats or {"m_TerrainLayers": []},
        "m_DetailDatabase": plants or {"m_Patches": []},
        "m_Heightmap": {
            "m_Heights": heights.tobytes().hex(),
            "m_Resolution": len(heights),
            "m_Scale": vector(1, height, 1),
            **(heightmap or {}),
        },
    }
    scene = project.asset("Assets/Level.unity")
    reference = ref(data.add("TerrainData", fields, TERRAIN_DATA), data.guid)
    thing = scene.thing(name, **place)
    scene.component(thing, "Terrain", TERRAIN, m_Enabled=1, m_TerrainData=reference)
    if collider:
        scene.component(thing, "TerrainCollider", 154, m_TerrainData=reference, **collider)
    return data


def triangles(gltf, path):
    """In Unity's world space."""
    (primitive,) = gltf.primitives(path)
    world = gltf.world(gltf.index(path))
    points = gltf.accessor(primitive["attributes"]["POSITION"]) @ world[:3, :3].T + world[:3, 3]
    return (points * [-1, 1, 1])[gltf.accessor(primitive["indices"]).reshape(-1, 3)]


def rasterised(faces, side):
    """The mesh's height over each sample, or NaN."""
    heights = np.full((side, side), np.nan)
    for face in faces:
        (x0, z0), (x1, z1) = np.rint([face[:, ::2].min(0), face[:, ::2].max(0)]).astype(int)
        z, x = (grid.ravel() for grid in np.mgrid[z0 : z1 + 1, x0 : x1 + 1])
        weights = np.linalg.solve([face[:, 0], face[:, 2], [1, 1, 1]], [x, z, np.ones(len(x))])
        inside = (weights > -1e-4).all(0)
        heights[z[inside], x[inside]] = (face[:, 1] @ weights)[inside]
    return heights


def areas(faces):
    """Seen from above; positive for a face that looks up."""
    return -np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])[:, 1] / 2


def extras(gltf, path):
    return checked(gltf.node(path)["extras"]["unity"]["terrain"], "terrain")


def test_the_mesh_keeps_its_stated_error_and_has_no_cracks(project, unprefab):
    heights = hills()
    add_terrain(project, heights)
    gltf = unprefab.convert(project).validate().gltf("Level")
    faces = triangles(gltf, "Ground")
    error = np.abs(rasterised(faces, 65) - heights / TOP * 4).max()
    assert 0 < error <= extras(gltf, "Ground")["max_error"] <= 0.05
    assert len(faces) < 64 * 64 and areas(faces).min() > 0 and areas(faces).sum() == pytest.approx(64 * 64)
    edges = {(*face[i, ::2], *face[i - 1, ::2]) for face in faces for i in range(3)}
    open_edges = [edge for edge in edges if edge[2:] + edge[:2] not in edges]
    assert len(open_edges) == 4 * 64


def test_tiles_share_the_vertices_of_their_border(project, unprefab):
    left, right = hills(33), hills(33, seed=2)
    right[:, 0] = left[:, -1]
    add_terrain(project, left, "Left")
    add_terrain(project, right, "Right", position=(32, 0, 0))
    gltf = unprefab.convert(project).gltf("Level")
    seams = [{tuple(p) for p in triangles(gltf, name).reshape(-1, 3) if p[0] == 32} for name in ("Left", "Right")]
    assert seams[0] == seams[1] and len(seams[0]) == 33


def test_holes_are_cut_cell_by_cell(project, unprefab):
    solid = np.full((32, 32), 255, np.uint8)
    solid[3:20, 5:14] = solid[30, 1] = 0
    add_terrain(project, np.zeros((33, 33), "<i2"), heightmap={"m_Holes": solid.tobytes().hex()})
    output = unprefab.convert(project).validate()
    faces = triangles(output.gltf("Level"), "Ground")
    assert areas(faces).sum() == np.count_nonzero(solid)
    x, _, z = faces.mean(1).astype(int).T
    assert solid[z, x].all()
    assert (np.array(Image.open(output.folder / extras(output.gltf("Level"), "Ground")["holes"])) == solid[::-1]).all()


@pytest.mark.parametrize("axis", ["x", "z"])
def test_the_heights_image_lies_where_the_extras_say(project, unprefab, axis):
    add_terrain(project, hills(33))
    output = unprefab.convert(project, "--mirror", axis)
    gltf = output.gltf("Level")
    terrain, attributes = extras(gltf, "Ground"), gltf.primitives("Ground")[0]["attributes"]
    image = np.array(Image.open(output.folder / terrain["heights"]))
    column, row = np.rint(gltf.accessor(attributes["TEXCOORD_0"]) * 32).astype(int).T
    points = terrain["origin"] + np.outer(column, terrain["column_step"]) + np.outer(row, terrain["row_step"])
    points = points + np.outer(image[row, column], [0, terrain["height_step"], 0])
    assert points == pytest.approx(gltf.accessor(attributes["POSITION"]), abs=1e-4)


def test_rows_ran_the_other_way_before_terrain_layers(project, unprefab):
    add_terrain(project, hills(33).T.copy(), splats={"m_Splats": []})
    faces = triangles(unprefab.convert(project).gltf("Level"), "Ground")
    assert rasterised(faces, 33) == pytest.approx(hills(33) / TOP * 4, abs=0.05)


def test_a_terrain_is_neither_turned_nor_scaled(project, unprefab):
    add_terrain(project, hills(33), position=(5, 0, 0), rotation=(0, 0.6, 0, 0.8), scale=(2, 2, 2))
    points = triangles(unprefab.convert(project).validate().gltf("Level"), "Ground/Ground").reshape(-1, 3)
    assert [*points.min(0)[::2], *points.max(0)[::2]] == pytest.approx([5, 0, 37, 32], abs=1e-3)


def add_layers(project, pictures, weights):
    """`weights` has its first row at Z = 0."""
    layers = []
    for number, picture in enumerate(pictures):
        layer = project.asset(f"Assets/{number}.terrainlayer")
        texture = ref(2800000, project.file(f"Assets/{number}.png", png(picture)))
        fields = {"m_Name": f"Layer {number}", "m_DiffuseTexture": texture, "m_TileSize": vector(16, 16)}
        layers.append(ref(layer.add("TerrainLayer", fields, TERRAIN_LAYER), layer.guid))
    file = project.asset("Assets/Weights.asset")
    size = {"m_Width": weights.shape[1], "m_Height": weights.shape[0], "m_TextureFormat": 4}
    alpha = file.add("Texture2D", {**size, "_typelessdata": weights.tobytes().hex()}, TEXTURE)
    return {"m_TerrainLayers": layers, "m_AlphaTextures": [ref(alpha, file.guid)]}


def test_layers_are_baked_by_their_weights(project, unprefab):
    weights = np.zeros((32, 32, 4), np.uint8)
    weights[..., 0] = 255
    weights[16:, :16] = 0, 255, 0, 0
    stripes = np.repeat([[[0, 255, 0]] * 8, [[0, 0, 255]] * 8], 4, axis=0)
    add_terrain(project, hills(33), splats=add_layers(project, [[[[255, 0, 0]]], stripes], weights))
    output = unprefab.convert(project).validate()
    gltf = output.gltf("Level")
    baked = Image.open(io.BytesIO(gltf.beside(gltf.json["images"][0]["uri"])))

    def color_at(x, z):
        return baked.getpixel((baked.width * x // 32, baked.height * (32 - z) // 32))

    assert [color_at(24, 28), color_at(8, 4)] == [(255, 0, 0)] * 2
    assert [color_at(8, 28), color_at(8, 20)] == [(0, 255, 0), (0, 0, 255)]
    terrain = extras(gltf, "Ground")
    assert (np.array(Image.open(output.folder / terrain["weight_maps"][0])) == weights[::-1]).all()
    assert (output.folder / terrain["layers"][1]["color_map"]).read_bytes() == png(stripes)


def test_one_layer_is_tiled_rather_than_baked(project, unprefab):
    add_terrain(project, hills(33), splats=add_layers(project, [[[[9, 9, 9]]]], np.full((2, 2, 4), 255, np.uint8)))
    (material,) = unprefab.convert(project).validate().gltf("Level").materials("Ground")
    texture = material["pbrMetallicRoughness"]["baseColorTexture"]
    assert texture["extensions"]["KHR_texture_transform"]["scale"] == [2, 2]


def add_plant(project):
    """A prefab whose root is displaced and twice the size, with two levels of detail."""
    prefab = project.asset("Assets/Oak.prefab")
    root = prefab.thing("Oak", position=(9, 9, 9), scale=(2, 2, 2))
    levels = [prefab.thing(name, root, position=(0, 1, 0), mesh=CUBE) for name in ("Near", "Far")]
    lods = [{"screenRelativeHeight": 0.1, "renderers": [{"renderer": ref(level.renderer)}]} for level in levels]
    prefab.component(root, "LODGroup", m_Enabled=1, m_LODs=lods)
    return ref(root.id, prefab.guid)


def test_trees_share_their_first_level_of_detail(project, unprefab):
    trees = [
        {"position": vector(x, 0.5, 0.75), "widthScale": 1, "heightScale": 3, "rotation": 0, "index": index}
        for x, index in [(0.25, 0), (0.5, 0), (0.5, 7)]
    ]
    add_terrain(
        project, hills(33), plants={"m_TreeInstances": trees, "m_TreePrototypes": [{"prefab": add_plant(project)}]}
    )
    output = unprefab.convert(project, "--select", "Level").validate()
    gltf = output.gltf("Level")
    assert gltf.drawn() == ["Ground", *["Ground/Trees/Oak/Near"] * 2] and len(gltf.json["meshes"]) == 2
    assert gltf.unity_position("Ground/Trees/Oak/Near") == pytest.approx([8, 2 + 6, 24])
    assert output.report["totals"]["trees"] == {"seen": 3, "converted": 2, "left_out": 1}


@pytest.mark.parametrize("enabled", [0, 1])
def test_trees_collide_by_their_primitive_colliders(project, unprefab, enabled):
    oak, prefab = add_plant(project), project.asset("Assets/Oak.prefab")
    top = prefab.fields(oak["fileID"])["m_Component"][0]["component"]["fileID"]
    trunk = prefab.thing("Trunk", top, position=(1, 0, 0))
    prefab.component(trunk, "CapsuleCollider", 136, m_Radius=0.25, m_Height=2, m_Center=vector(0, 1, 0))
    prefab.component(trunk, "MeshCollider", 64, m_Mesh=CUBE)
    tree = {"position": vector(0.25, 0.5, 0.75), "widthScale": 1, "heightScale": 3, "rotation": np.pi / 2, "index": 0}
    plants = {"m_TreeInstances": [tree], "m_TreePrototypes": [{"prefab": oak}]}
    collider = {"m_EnableTreeColliders": enabled}
    add_terrain(project, hills(33), plants=plants, collider=collider, position=(100, 0, 0), scale=(5, 5, 5))
    gltf = unprefab.convert(project, "--select", "Level").validate().gltf("Level")
    shapes = gltf.json["extensions"]["OMI_physics_shape"]["shapes"]
    assert [shape["type"] for shape in shapes] == ["trimesh", "capsule"][: 1 + enabled]
    if enabled:
        path = "Ground/Ground collider/Oak collider"
        assert shapes[1]["capsule"] == pytest.approx({"radius": 0.5, "height": 12})
        assert gltf.unity_position(path) == pytest.approx([108, 2 + 6, 24 - 2], abs=1e-4)
        assert np.linalg.det(gltf.world(gltf.index(path))) == pytest.approx(1, abs=1e-4)


def add_details(project, prototype=None):
    """Three plants in the cell from X = 16 to 24 and Z = 8 to 16."""
    patches = [{"layerIndices": "", "numberOfObjects": ""} for _ in range(4)]
    patches[1] = {"layerIndices": "00", "numberOfObjects": "00000300"}
    prototypes = [prototype or {"prototype": add_plant(project), "usePrototypeMesh": 1}]
    plants = {"m_Patches": patches, "m_DetailPrototypes": prototypes, "m_PatchCount": 2, "m_PatchSamples": 2}
    add_terrain(project, np.full((33, 33), TOP, "<i2"), plants=plants)


def test_details_are_reported_without_instancing(project, unprefab):
    add_details(project)
    output = unprefab.convert(project, "--select", "Level")
    assert output.gltf("Level").drawn() == ["Ground"]
    assert any("--instancing" in entry["message"] for entry in output.entries("not-converted"))


def test_details_stand_where_they_are_painted(project, unprefab):
    add_details(project)
    gltf = unprefab.convert(project, "--select", "Level", "--instancing").validate().gltf("Level")
    instancing = gltf.node("Ground/Details/Near")["extensions"]["EXT_mesh_gpu_instancing"]
    places = gltf.accessor(instancing["attributes"]["TRANSLATION"]) * [-1, 1, 1]
    assert places == pytest.approx(np.tile([20, 6, 12], (3, 1)), abs=4) and places[:, 1] == pytest.approx(6)


def test_grass_from_a_texture_is_crossed_quads_in_its_colour(project, unprefab):
    blade = ref(2800000, project.file("Assets/Blade.png", png([[[255, 255, 255, 0], [255, 255, 255, 255]]])))
    colors = {"healthyColor": color(0, 1, 0), "dryColor": color(1, 1, 0)}
    add_details(project, {"prototypeTexture": blade, "minHeight": 2, "maxHeight": 2, **colors})
    gltf = unprefab.convert(project, "--instancing").validate().gltf("Level")
    (material,) = gltf.materials("Ground/Details/Blade")
    assert material["alphaMode"] == "MASK"
    assert material["pbrMetallicRoughness"]["baseColorFactor"] == pytest.approx([0.214, 1, 0, 1], abs=1e-3)
    attributes = gltf.primitives("Ground/Details/Blade")[0]["attributes"]
    points = gltf.accessor(attributes["POSITION"])
    assert [*points.min(0), *points.max(0)] == [-0.5, 0, -0.5, 0.5, 1, 0.5]
    assert (gltf.accessor(attributes["TEXCOORD_0"])[:, 1] == 1 - points[:, 1]).all()
    instances = gltf.node("Ground/Details/Blade")["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]
    assert gltf.accessor(instances["SCALE"]) == pytest.approx(np.tile([1, 2, 1], (3, 1)))


@pytest.mark.parametrize(
    "damage", [{"m_Resolution": 65}, {"m_Resolution": 2**40 + 1}, {"m_Holes": "00"}, {"m_Scale": vector("NaN", 1, 1)}]
)
def test_damaged_heights_cost_that_terrain_alone(project, unprefab, damage):
    add_terrain(project, hills(33), "Broken", heightmap=damage)
    add_terrain(project, hills(33))
    output = unprefab.convert(project).validate()
    assert output.gltf("Level").drawn() == ["Ground"]
    assert "Broken" in {entry["object"] for entry in output.entries("damaged")}


def test_missing_layers_and_plants_leave_the_ground(project, unprefab):
    gone = ref(1, "f" * 32)
    plants = {"m_TreeInstances": [{"index": 0}], "m_TreePrototypes": [{"prefab": gone}]}
    add_terrain(project, hills(33), splats={"m_TerrainLayers": [gone, gone]}, plants=plants)
    output = unprefab.convert(project).validate()
    assert output.gltf("Level").drawn() == ["Ground"] and output.entries("missing-asset")


def test_a_real_terrain_keeps_its_error(corpus, unprefab):
    output = unprefab.convert(corpus / "projects/terrain-layers-u6")
    gltf = output.gltf("SampleScene")
    (path,) = [path for path in gltf.drawn() if "terrain" in gltf.node(path).get("extras", {}).get("unity", {})]
    terrain = extras(gltf, path)
    assert [layer["name"] for layer in terrain["layers"]] == ["Grass", "Rock", "Sand", "Snow"]
    heights = np.array(Image.open(output.folder / terrain["heights"]))
    assert (heights.shape, heights.max(), terrain["size"]) == ((513, 513), 2 * 1863, [100, 600, 100])
    assert terrain["max_error"] <= 0.05
