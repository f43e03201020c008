"""Writes small Unity projects as text."""

import hashlib
import io
import json
import os
import tarfile
import uuid
from dataclasses import dataclass

import xxhash

CLASS_IDS = {
    "GameObject": 1,
    "Transform": 4,
    "Camera": 20,
    "Material": 21,
    "MeshRenderer": 23,
    "MeshFilter": 33,
    "Mesh": 43,
    "RenderSettings": 104,
    "Light": 108,
    "MonoBehaviour": 114,
    "SkinnedMeshRenderer": 137,
    "LODGroup": 205,
    "Prefab": 1001,
    "PrefabInstance": 1001,
    "SceneRoots": 1660057539,
}


def ref(file_id, guid=None):
    return {"fileID": file_id, "guid": guid, "type": 3} if guid else {"fileID": file_id}


def vector(*numbers):
    return dict(zip("xyzw", numbers, strict=False))


def color(*numbers):
    return dict(zip("rgba", (*numbers, 1), strict=False))


def guid_of(path):
    return hashlib.md5(path.encode()).hexdigest()


def derived_id(identity):
    """As docs/ids.md defines it."""
    return str(uuid.UUID(int=xxhash.xxh3_128_intdigest(identity.encode()) & ~1))


def nested_id(instance, file_id):
    return (instance ^ file_id) & (2**63 - 1)


CUBE, CYLINDER, SPHERE, QUAD = (ref(mesh, "0000000000000000e000000000000000") for mesh in (10202, 10206, 10207, 10210))
DEFAULT_MATERIAL, STANDARD_SHADER = (ref(file_id, "0000000000000000f000000000000000") for file_id in (10303, 46))


def yaml_lines(fields, indent="  "):
    """Block style, with small structs and references in braces, as Unity writes them."""
    for key, value in fields.items():
        if isinstance(value, list) and value:
            yield f"{indent}{key}:"
            for item in value:
                first, *rest = yaml_lines(item, indent + "  ") if is_block(item) else [inline(item)]
                yield from (f"{indent}- {first.lstrip()}", *rest)
        elif is_block(value):
            yield f"{indent}{key}:"
            yield from yaml_lines(value, indent + "  ")
        else:
            yield f"{indent}{key}: {inline(value)}".rstrip()


def is_block(value):
    return isinstance(value, dict) and not value.keys() <= {*"xyzwrgba", "fileID", "guid", "type"}


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {inline(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    if isinstance(value, str) and (not value.isascii() or set(value) & set(":#'\"{[\n")):
        return json.dumps(value)
    return f"{value:.7g}" if isinstance(value, float) else str(int(value) if isinstance(value, bool) else value)


@dataclass
class Thing:
    """The fileIDs of a GameObject and its first components."""

    id: int
    transform: int
    filter: int = 0
    renderer: int = 0


class AssetFile:
    """The objects of one scene, prefab or other asset, written when its project is used as a path."""

    def __init__(self, path):
        self.guid = guid_of(path)
        self.objects = {}

    def add(self, class_name, fields, class_id=None, stripped=False):
        """Returns the new object's fileID."""
        # Far apart and different in each file, as Unity's are, so that nested ids do not collide.
        file_id = int(guid_of(f"{self.guid}{len(self.objects)}")[:15], 16)
        self.objects[file_id] = (class_name, class_id or CLASS_IDS[class_name], stripped, fields)
        return file_id

    def fields(self, file_id):
        return self.objects[file_id][3]

    def component(self, owner, class_name, class_id=None, **fields):
        owner = getattr(owner, "id", owner)
        file_id = self.add(class_name, {"m_GameObject": ref(owner), **fields}, class_id)
        self.fields(owner).get("m_Component", []).append({"component": ref(file_id)})
        return file_id

    def thing(
        self,
        name,
        parent=0,
        position=(0, 0, 0),
        rotation=(0, 0, 0, 1),
        scale=(1, 1, 1),
        active=True,
        mesh=None,
        materials=(DEFAULT_MATERIAL,),
    ):
        """`parent` is a Thing, or the fileID of a Transform."""
        parent = getattr(parent, "transform", parent)
        owner = self.add("GameObject", {"m_Component": [], "m_Layer": 0, "m_Name": name, "m_IsActive": active})
        transform = self.component(
            owner,
            "Transform",
            m_LocalRotation=vector(*rotation),
            m_LocalPosition=vector(*position),
            m_LocalScale=vector(*scale),
            m_Children=[],
            m_Father=ref(parent),
        )
        if parent:
            self.fields(parent).get("m_Children", []).append(ref(transform))
        thing = Thing(owner, transform)
        if mesh:
            thing.filter = self.component(owner, "MeshFilter", m_Mesh=mesh)
            thing.renderer = self.component(
                owner, "MeshRenderer", m_Enabled=1, m_CastShadows=1, m_Materials=list(materials)
            )
        return thing

    def instance(self, guid, overrides=(), parent=0, **lists):
        """Each override is (target's fileID, property path, value or reference). `lists` join m_Modification."""
        changes = [
            {
                "target": ref(target, guid),
                "propertyPath": path,
                "value": "" if isinstance(value, dict) else value,
                "objectReference": value if isinstance(value, dict) else ref(0),
            }
            for target, path, value in overrides
        ]
        modification = {
            "m_TransformParent": ref(getattr(parent, "transform", parent)),
            "m_Modifications": changes,
            **lists,
        }
        return self.add("PrefabInstance", {"m_Modification": modification, "m_SourcePrefab": ref(100100000, guid)})

    def stripped(self, class_name, instance, file_id):
        guid = self.fields(instance)["m_SourcePrefab"]["guid"]
        fields = {"m_CorrespondingSourceObject": ref(file_id, guid), "m_PrefabInstance": ref(instance)}
        return self.add(class_name, fields, stripped=True)

    def text(self):
        lines = ["%YAML 1.1", "%TAG !u! tag:unity3d.com,2011:"]
        for file_id, (class_name, class_id, stripped, fields) in self.objects.items():
            lines += [f"--- !u!{class_id} &{file_id}{' stripped' * stripped}", f"{class_name}:", *yaml_lines(fields)]
        return "\n".join(lines) + "\n"


class Project:
    """`str(project)` saves its assets and gives its folder."""

    def __init__(self, folder):
        self.folder, self.assets = folder, {}

    def file(self, path, content, importer=None):
        """Writes a file with its .meta, and returns its GUID. `importer` is such as {"ModelImporter": {...}}."""
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        meta = yaml_lines({"fileFormatVersion": 2, "guid": guid_of(path), **(importer or {})}, "")
        file.with_name(file.name + ".meta").write_text("\n".join(meta) + "\n")
        return guid_of(path)

    def asset(self, path):
        return self.assets.setdefault(path, AssetFile(path))

    def material(self, name, rgb=(1, 1, 1), floats=None, colors=None, textures=None, keywords=""):
        """A reference to a new Standard material. `textures` gives each slot a GUID."""
        asset = self.asset(f"Assets/Materials/{name}.mat")
        slots = {
            slot: {"m_Texture": ref(2800000, guid), "m_Scale": vector(1, 1), "m_Offset": vector(0, 0)}
            for slot, guid in (textures or {}).items()
        }
        tables = {"m_TexEnvs": slots, "m_Floats": floats or {}, "m_Colors": {"_Color": color(*rgb), **(colors or {})}}
        saved = {table: [{key: value} for key, value in rows.items()] for table, rows in tables.items()}
        fields = {"m_Name": name, "m_Shader": STANDARD_SHADER, "m_ShaderKeywords": keywords, "m_SavedProperties": saved}
        return ref(asset.add("Material", fields), asset.guid)

    def save(self):
        for path, asset in self.assets.items():
            self.file(path, asset.text())
        return self.folder

    def __str__(self):
        return os.fspath(self.save())

    def package(self, file, renamed=None):
        """Packs it as a .unitypackage. `renamed` gives some assets another `pathname`."""
        with tarfile.open(file, "w:gz") as archive:
            for meta in sorted(self.save().rglob("*.meta")):
                path = meta.with_suffix("").relative_to(self.folder).as_posix()
                members = {
                    "asset": meta.with_suffix("").read_bytes(),
                    "asset.meta": meta.read_bytes(),
                    "pathname": (renamed or {}).get(path, path).encode(),
                }
                for name, content in members.items():
                    member = tarfile.TarInfo(f"{guid_of(path)}/{name}")
                    member.size = len(content)
                    archive.addfile(member, io.BytesIO(content))
        return file
