"""A small avatar, and what the tests read of its VRM."""

import json
import struct
import subprocess

from humanoid_model import character, model, skeleton
from program import ROOT
from pytest import approx
from unity_project import DEFAULT_MATERIAL, ref, vector

HEAD, LEFT_HAND = "Doll/Hips/Spine/Spine1/Neck/Head", "Doll/Hips/Spine/Spine1/LeftArm/LeftForeArm/LeftHand"


def add_skin(project, prefab, top, name, bones, shapes=(), weights=(), material=DEFAULT_MATERIAL):
    """A triangle on the last of the bones. Each blend shape moves its first corner up by 1."""
    asset = project.asset(f"Assets/{name}.asset")
    channels = [{"stream": 0, "offset": 0, "format": 0, "dimension": 3 * (index == 0)} for index in range(8)]
    points = struct.pack("<9f", 0, 0, 0, 0.1, 0, 0, 0, 0.1, 0).hex()
    fields = {
        "m_Name": name,
        "serializedVersion": 8,
        "m_SubMeshes": [{"firstByte": 0, "indexCount": 3, "topology": 0}],
        "m_IndexBuffer": "000001000200",
        "m_VertexData": {"m_VertexCount": 3, "m_Channels": channels, "_typelessdata": points},
        "m_BindPose": [{f"e{row}{column}": int(row == column) for row in range(4) for column in range(4)}] * len(bones),
        "m_Skin": [{"weight[0]": 1, "boneIndex[0]": len(bones) - 1}] * 3,
        "m_Shapes": {
            "vertices": [{"vertex": vector(0, 1, 0), "index": 0}] * len(shapes),
            "shapes": [{"firstVertex": index, "vertexCount": 1} for index in range(len(shapes))],
            "channels": [{"name": shape, "frameIndex": index, "frameCount": 1} for index, shape in enumerate(shapes)],
            "fullWeights": [100] * len(shapes),
        },
    }
    return prefab.component(
        prefab.thing(name, top),
        "SkinnedMeshRenderer",
        m_Mesh=ref(asset.add("Mesh", fields), asset.guid),
        m_Bones=[ref(bone.transform) for bone in bones],
        m_Materials=[material],
        m_BlendShapeWeights=list(weights),
    )


def corners(gltf, path):
    """Of a skinned triangle, in Unity's axes."""
    skin, attributes = gltf.json["skins"][gltf.node(path)["skin"]], gltf.primitives(path)[0]["attributes"]
    joint = gltf.accessor(attributes["JOINTS_0"])[0, 0]
    matrix = gltf.world(skin["joints"][joint]) @ gltf.accessor(skin["inverseBindMatrices"])[joint].reshape(4, 4).T
    return (gltf.accessor(attributes["POSITION"]) @ matrix[:3, :3].T + matrix[:3, 3]) * [-1, 1, 1]


def in_three_vrm(gltf):
    command = ["node", ROOT / "tests/e2e/load_vrm.mjs", ROOT / "build/node", gltf.path]
    return json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def springs_of(gltf):
    springs = gltf.json["extensions"]["VRMC_springBone"]["springs"]
    return {tuple(gltf.nodes[joint["node"]]["name"] for joint in spring["joints"]): spring for spring in springs}


def mtoon(project, name, queue=-1, floats=None, **more):
    material = project.material(name, floats={"_MToonVersion": 38, **(floats or {})}, **more)
    fields = project.asset(f"Assets/Materials/{name}.mat").fields(material["fileID"])
    fields |= {"m_Shader": ref(4800000, "1a97144e4ad27a04aafd70f7b915cedb"), "m_CustomRenderQueue": queue}
    return material


def script_asset(project, name, **fields):
    asset = project.asset(f"Assets/{name}.asset")
    return ref(asset.add("MonoBehaviour", {"m_Name": name, **fields}), asset.guid)


def expressions_of(gltf):
    groups = gltf.json["extensions"]["VRMC_vrm"]["expressions"]
    return groups["preset"] | groups["custom"]


def shapes_of(gltf):
    """For each expression, the weights of its blend shapes by their names."""

    def name_of(bind):
        return gltf.json["meshes"][gltf.nodes[bind["node"]]["mesh"]]["extras"]["targetNames"][bind["index"]]

    return {
        name: {name_of(bind): approx(bind["weight"]) for bind in expression.get("morphTargetBinds", [])}
        for name, expression in expressions_of(gltf).items()
    }


class Doll:
    """A humanoid whose arms droop, with a face."""

    def __init__(self, project, shapes=("Smile", "Open", "Shut"), weights=(50, 25), **top_fields):
        self.project, self.skeleton = project, skeleton(droop=0.75)
        avatar = model(project, "Model", self.skeleton)
        self.prefab, self.bones = character(project, "Doll", avatar, self.skeleton, **top_fields)
        self.top, self.skin = self.bones[None], mtoon(project, "Skin")
        self.face = add_skin(project, self.prefab, self.top, "Face", [self.bones["Head"]], shapes, weights, self.skin)

    def script(self, owner, **fields):
        return ref(self.prefab.component(owner, "MonoBehaviour", m_Enabled=1, **fields))

    def chain(self, parent, *names):
        things = [parent]
        for name in names:
            things.append(self.prefab.thing(name, things[-1], position=(0, -0.1, 0)))
        return things[1:]

    def convert(self, unprefab, *options, version="vrm"):
        self.output = unprefab.convert(self.project, "--format", version, *options).validate()
        return self.output.gltf("Doll")

    def says(self, words):
        """Whether the last conversion's report has them."""
        return any(words in entry["message"] for entry in self.output.report["entries"])
