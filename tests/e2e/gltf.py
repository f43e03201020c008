"""Reads a .glb, .vrm or .gltf file."""

import json
from urllib.parse import unquote

import numpy as np

NUMBER_TYPES = {5121: np.uint8, 5123: np.uint16, 5125: np.uint32, 5126: np.float32}
COMPONENT_COUNTS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def matrix_of(translation=(0, 0, 0), rotation=(0, 0, 0, 1), scale=(1, 1, 1)):
    axis, w = np.array(rotation[:3], float), rotation[3]
    cross = np.cross(np.eye(3), axis)
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * scale
    matrix[:3, 3] = translation
    return matrix


class Gltf:
    def __init__(self, path):
        self.path, data = path, path.read_bytes()
        if data.startswith(b"glTF"):
            end = 20 + int.from_bytes(data[12:16], "little")
            self.json, self.buffers = json.loads(data[20:end]), [data[end + 8 :]]
        else:
            self.json = json.loads(data)
            self.buffers = [self.beside(buffer["uri"]) for buffer in self.json.get("buffers", [])]
        self.nodes = self.json.get("nodes", [])
        self.parents = {child: i for i, node in enumerate(self.nodes) for child in node.get("children", [])}

    def beside(self, uri):
        return (self.path.parent / unquote(uri)).read_bytes()

    def view(self, index, number_type=np.uint8):
        view = self.json["bufferViews"][index]
        return np.frombuffer(
            self.buffers[view["buffer"]][view.get("byteOffset", 0) :][: view["byteLength"]], number_type
        )

    def accessor(self, index):
        accessor = self.json["accessors"][index]
        number_type, width = NUMBER_TYPES[accessor["componentType"]], COMPONENT_COUNTS[accessor["type"]]
        if "bufferView" in accessor:
            data = self.view(accessor["bufferView"])
            numbers = np.frombuffer(data, number_type, accessor["count"] * width, accessor.get("byteOffset", 0))
            return numbers.reshape(-1, width)
        values, sparse = np.zeros((accessor["count"], width), number_type), accessor["sparse"]
        places = self.view(sparse["indices"]["bufferView"], np.uint32)
        values[places] = self.view(sparse["values"]["bufferView"], number_type).reshape(-1, width)
        return values

    def path_of(self, index):
        above = self.path_of(self.parents[index]) + "/" if index in self.parents else ""
        return above + self.nodes[index]["name"]

    def paths(self):
        return [self.path_of(index) for index in range(len(self.nodes))]

    def index(self, path):
        return self.paths().index(path)

    def node(self, path):
        return self.nodes[self.index(path)]

    def drawn(self):
        """The paths of the nodes that have a mesh."""
        return [path for path, node in zip(self.paths(), self.nodes, strict=True) if "mesh" in node]

    def world(self, index):
        node = self.nodes[index]
        local = matrix_of(**{key: node[key] for key in ("translation", "rotation", "scale") if key in node})
        return self.world(self.parents[index]) @ local if index in self.parents else local

    def unity_position(self, path):
        """Where the node stands, in Unity's axes."""
        return list(self.world(self.index(path))[:3, 3] * [-1, 1, 1])

    def primitives(self, path):
        return self.json["meshes"][self.node(path)["mesh"]]["primitives"]

    def materials(self, path):
        return [self.json["materials"][primitive["material"]] for primitive in self.primitives(path)]
