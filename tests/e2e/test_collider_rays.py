"""A ray dropped on each collider of the corpus meets it where Unity's rules put it."""

import json
import math
from collections import Counter, defaultdict

import numpy as np
from gltf import Gltf, matrix_of
from pytest import approx
from unity_project import derived_id

PRIMITIVES = ("BoxCollider", "SphereCollider", "CapsuleCollider")
MIRROR = np.diag([-1, 1, 1, 1])


def top_of(kind, size, matrix):
    """The height at which a ray dropped on a shape's centre meets it. `matrix` has no scale."""
    up = np.abs(matrix[1, :3]).clip(1e-9)
    if kind == "box":
        return matrix[1, 3] + (np.array(size) / 2 / up).min()
    radius, half = size[0], size[1] / 2 - size[0]
    across = math.sqrt(max(1e-18, 1 - up[1] ** 2))
    if radius / across * up[1] <= half:
        return matrix[1, 3] + radius / across
    return matrix[1, 3] + half * up[1] + math.sqrt(radius**2 - (half * across) ** 2)


def turn_of(gltf, index):
    """The node's rotation in the world, with the mirroring but not the size of each scale above it."""
    node = gltf.nodes[index]
    own = matrix_of(rotation=node.get("rotation", (0, 0, 0, 1)), scale=np.sign(node.get("scale", (1, 1, 1))))
    return turn_of(gltf, gltf.parents[index]) @ own if index in gltf.parents else own


def unitys_top(class_name, fields, gltf, index):
    """The same from the saved fields and the object's node."""
    world, matrix = (MIRROR @ each @ MIRROR for each in (gltf.world(index), turn_of(gltf, index)))
    scale = np.abs(np.diag(matrix.T @ world)[:3])
    matrix[:, 3] = world @ [*fields["m_Center"].values(), 1]
    if class_name == "BoxCollider":
        return top_of("box", np.abs(list(fields["m_Size"].values())) * scale, matrix)
    if class_name == "SphereCollider":
        return matrix[1, 3] + fields["m_Radius"] * scale.max()
    axis = fields["m_Direction"]
    radius = fields["m_Radius"] * np.delete(scale, axis).max()
    matrix[:, [1, axis]] = matrix[:, [axis, 1]]
    return top_of("capsule", (radius, max(2 * radius, fields["m_Height"] * scale[axis])), matrix)


def faces_of(gltf, mesh, matrix):
    """The mesh's triangles, moved by the matrix."""
    faces = [
        gltf.accessor(part["attributes"]["POSITION"])[gltf.accessor(part["indices"]).reshape(-1, 3)]
        for part in gltf.json["meshes"][mesh]["primitives"]
    ]
    return np.concatenate(faces) @ matrix[:3, :3].T + matrix[:3, 3]


def hit(faces, point):
    """The height at which a ray dropped through the point first meets a face."""
    corners = faces[..., ::2] - point[::2]
    after, last = np.roll(corners, -1, 1), np.roll(corners, -2, 1)
    weights = after[..., 0] * last[..., 1] - after[..., 1] * last[..., 0]
    seen = np.abs(weights.sum(1)) > 1e-12
    weights = weights[seen] / weights[seen].sum(1, keepdims=True)
    return (weights * faces[seen, :, 1]).sum(1)[(weights > -1e-6).all(1)].max(initial=-math.inf)


class Saved:
    """The objects that an input saves. A collider that comes from a prefab is tried in that prefab's own output."""

    def __init__(self, unprefab, folder):
        listed = json.loads(unprefab.run("list", folder, "--json").stdout)["objects"]
        guids = {row["source"]: row["guid"] for row in listed if "guid" in row}
        classes = [word for name in (*PRIMITIVES, "MeshCollider", "MeshFilter", "Mesh") for word in ("--class", name)]
        self.components, self.bounds = defaultdict(list), {}
        for row in map(json.loads, unprefab.run("dump", folder, *classes).stdout.splitlines()):
            row["file"], fields = row.get("serialized_file", "").lower() or guids.get(row["source"]), row["fields"]
            if row["class"] == "Mesh":
                self.bounds[row["file"], str(row.get("path_id") or row["file_id"])] = fields.get("m_LocalAABB")
            elif "m_GameObject" in fields and fields.get("m_Enabled", 1):
                self.components[derived_id("/".join(self.target(row, "m_GameObject")))].append(row)

    @staticmethod
    def target(row, field):
        """The file and the id that a reference names."""
        reference = row["fields"][field]
        file = reference.get("guid") or reference.get("m_FileID") or row["file"]
        return file, str(reference.get("fileID", reference.get("m_PathID")))

    def of(self, node, *classes):
        return [row for row in self.components[node["extras"]["unity"]["id"]] if row["class"] in classes]


def shapes_by_object(gltf):
    found = defaultdict(list)
    for index, node in enumerate(gltf.nodes):
        body = node.get("extensions", {}).get("OMI_physics_body", {})
        if part := body.get("collider") or body.get("trigger"):
            shape = gltf.json["extensions"]["OMI_physics_shape"]["shapes"][part["shape"]]
            found[object_of(gltf, index)].append((shape["type"], shape[shape["type"]], gltf.world(index)))
    return found


def object_of(gltf, index):
    extras = gltf.nodes[index]["extras"]["unity"]
    if "object" in extras:
        return [node["extras"]["unity"].get("id") for node in gltf.nodes].index(extras["object"])
    return index if "id" in extras else object_of(gltf, gltf.parents[index])


def check_primitives(gltf, owner, shapes, saved):
    rows = saved.of(gltf.nodes[owner], *PRIMITIVES)
    if not rows:
        return []
    tops = [
        top_of(kind, sizes.get("size") or (sizes["radius"], sizes.get("height", 2 * sizes["radius"])), matrix)
        for kind, sizes, matrix in shapes
        if "mesh" not in sizes
    ]
    wanted = [unitys_top(row["class"], row["fields"], gltf, owner) for row in rows]
    assert sorted(tops) == approx(sorted(wanted), abs=1e-3), gltf.path_of(owner)
    return ["primitive"] * len(rows)


def check_meshes(gltf, owner, shapes, saved):
    """Against the bounds that Unity saved with the mesh, and against what the object draws if that is the same mesh."""
    node, world, checked = gltf.nodes[owner], gltf.world(owner), []
    rows, meshes = saved.of(node, "MeshCollider"), [shape for shape in shapes if "mesh" in shape[1]]
    drawn = [saved.target(row, "m_Mesh") for row in saved.of(node, "MeshFilter") if "mesh" in node]
    for row, (kind, shape, matrix) in zip(rows, meshes, strict=True) if len(rows) == len(meshes) else ():
        assert kind == ("convex" if row["fields"]["m_Convex"] else "trimesh")
        faces = faces_of(gltf, shape["mesh"], matrix)
        if bounds := saved.bounds.get(saved.target(row, "m_Mesh")):
            local = faces_of(gltf, shape["mesh"], MIRROR @ np.linalg.inv(world) @ matrix).reshape(-1, 3)
            centre, extent = (np.array(list(bounds[key].values())) for key in ("m_Center", "m_Extent"))
            assert [*local.min(0), *local.max(0)] == approx([*centre - extent, *centre + extent], abs=1e-3)
            checked.append("mesh bounds")
        if saved.target(row, "m_Mesh") in drawn:
            surface = faces_of(gltf, node["mesh"], world)
            flattest = np.abs(np.cross(surface[:, 1] - surface[:, 0], surface[:, 2] - surface[:, 0])[:, 1]).argmax()
            point = surface[flattest].mean(0)
            assert hit(faces, point) == approx(hit(surface, point), abs=1e-3), gltf.path_of(owner)
            checked += ["mesh ray"] * math.isfinite(hit(faces, point))
    return checked


def checks_passed(unprefab, inputs):
    passed = Counter()
    for folder in sorted(inputs):
        saved, output = Saved(unprefab, folder), unprefab.convert(folder, "--max-texture-size", 4, "--no-animations")
        for gltf in (Gltf(output.folder / row["file"]) for row in output.manifest["outputs"]):
            for owner, shapes in shapes_by_object(gltf).items():
                passed.update(check_primitives(gltf, owner, shapes, saved) + check_meshes(gltf, owner, shapes, saved))
    return passed


def test_built_colliders(corpus, unprefab):
    inputs = [*corpus.glob("pairs/*/built"), *corpus.glob("built/player-*"), corpus / "built/addressables-json"]
    passed = checks_passed(unprefab, inputs)
    assert passed >= Counter({"primitive": 231, "mesh bounds": 16, "mesh ray": 1}), passed


def test_source_colliders(corpus, unprefab):
    inputs = [*corpus.glob("projects/*"), *corpus.glob("pairs/*/source"), *corpus.glob("packages/[Br]*.unitypackage")]
    passed = checks_passed(unprefab, inputs)
    assert passed >= Counter({"primitive": 284, "mesh bounds": 6, "mesh ray": 45}), passed
