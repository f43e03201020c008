"""The keyword options. Each is the program's option of that name; docs/commands.md describes them."""

import os
from collections.abc import Sequence
from typing import Literal, TypedDict

from ._hooks import Hooks

StrPath = str | os.PathLike[str]
Paths = StrPath | Sequence[StrPath]
Texts = str | Sequence[str]


class InputOptions(TypedDict, total=False):
    select: Texts
    jobs: int
    memory: int
    recipe: StrPath
    recipe_folder: StrPath
    id_table: Paths
    layouts: Paths
    assemblies: Paths
    unity_version: str
    name_encoding: str
    blender: StrPath
    hooks: Hooks


class ConvertOptions(InputOptions, total=False):
    format: Literal["glb", "gltf", "entities", "vrm", "vrm0", "godot"]
    embed: bool
    combine: str
    grid: bool
    object: Texts
    mirror: Literal["x", "z"]
    inactive: Literal["drop", "keep"]
    lod: Literal["first", "all"]
    keep_origin: bool
    instancing: bool
    no_colliders: bool
    no_animations: bool
    root_motion: Literal["keep", "drop"]
    clip: Paths
    attach: Paths
    expression: Texts
    parameter: Texts
    avatar_name: str
    author: Texts
    license: Texts
    thumbnail: StrPath
    apply_scale: bool
    blender_extras: bool
    share: bool
    animations: Literal["each", "once"]
    name_id: Texts
    vertex_colors: Texts
    max_texture_size: int
    custom_shader: Texts
    force: bool
    prune: bool
