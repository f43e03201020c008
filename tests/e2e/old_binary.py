"""Writes a SerializedFile of format 5 to 9 from plain values, with type trees that follow from their Python types."""

import struct

EDITOR = -2
NUMBERS = {bool: ("bool", "?"), int: ("int", "i"), float: ("float", "f")}


def pointer(path_id=0, external=0):
    return {"m_FileID": external, "m_PathID": path_id}


def node(type_name, name, children=(), size=-1):
    numbers = struct.pack("<6i", size, 0, type_name == "Array", 1, 0, len(children))
    return f"{type_name}\0{name}\0".encode() + numbers + b"".join(children)


def tree(name, value):
    if isinstance(value, dict):
        return node("Struct", name, [tree(*member) for member in value.items()])
    if type(value) in NUMBERS:
        return node(NUMBERS[type(value)][0], name, size=len(content(value)))
    item = tree("data", value[0] if value else 0) if isinstance(value, list) else node("UInt8", "data", size=1)
    array = node("Array", "Array", [tree("size", 0), item])
    return node("string" if isinstance(value, str) else "vector", name, [array])


def content(value):
    if isinstance(value, dict):
        return b"".join(map(content, value.values()))
    if type(value) in NUMBERS:
        return struct.pack("<" + NUMBERS[type(value)][1], value)
    if isinstance(value, list):
        return content(len(value)) + b"".join(map(content, value))
    data = value.encode() if isinstance(value, str) else value
    return content(len(data)) + data


def serialized_file(objects, externals=(), format=9, version="4.7.2f1", platform=EDITOR):
    """`objects` gives (class, fields) for each path id, and `externals` are GUIDs."""
    tables = f"{version}\0".encode() * (format >= 7) + content(platform) * (format >= 8) + content(len(objects))
    rows = data = b""
    for number, (path_id, (class_id, fields)) in enumerate(objects.items(), 1):
        type_id = class_id if class_id not in [other for other, _ in list(objects.values())[: number - 1]] else -number
        tables += content(type_id) + tree("Base", fields)
        rows += struct.pack("<4i2h", path_id, len(data), len(content(fields)), type_id, class_id, 0)
        data += content(fields)
    tables += content(0) * (format >= 7) + content(len(objects)) + rows + content(len(externals))
    for guid in externals:
        tables += b"\0" * (format >= 6) + bytes.fromhex(guid[::-1])[::-1] + content(0) + b"\0"
    if format < 9:
        return struct.pack(">4I", len(tables) + 1, 17 + len(data) + len(tables), format, 16) + data + b"\0" + tables
    return struct.pack(">5I", len(tables), 20 + len(tables) + len(data), format, 20 + len(tables), 0) + tables + data
