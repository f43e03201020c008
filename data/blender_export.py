"""Runs inside Blender, and writes the open file as FBX into its own folder, with the settings that Unity uses."""

import sys
from pathlib import Path
from typing import Any

import bpy

folder = Path(__file__).parent
was_saved_before_2_80 = tuple(bpy.data.version) < (2, 80, 0)
# Until 2.80, Unity used another exporter, whose nodes and bone axes the project's prefabs and clips still expect.
imitates_old_exporter = was_saved_before_2_80 and sys.argv[-1] == "old-meta"

settings: dict[str, Any] = {
    "object_types": {"ARMATURE", "CAMERA", "EMPTY", "LIGHT", "MESH", "OTHER"},
    "apply_scale_options": "FBX_SCALE_ALL",
    "bake_anim_use_nla_strips": False,
    "path_mode": "RELATIVE",
}
if imitates_old_exporter:
    settings.update(
        object_types={"ARMATURE", "EMPTY", "MESH"},
        apply_unit_scale=False,
        add_leaf_bones=False,
        use_armature_deform_only=True,
        primary_bone_axis="X",
        secondary_bone_axis="-Y",
    )

bpy.ops.export_scene.fbx(filepath=str(folder / "scene.fbx"), bake_anim_use_all_actions=False, **settings)
if imitates_old_exporter and bpy.data.actions:
    bpy.ops.export_scene.fbx(filepath=str(folder / "actions.fbx"), bake_anim_use_all_actions=True, **settings)

notes = ["old-exporter"] if imitates_old_exporter else []
if was_saved_before_2_80 and any(image.source == "FILE" for image in bpy.data.images):
    notes.append("old-textures")
for library in bpy.data.libraries:
    if not Path(bpy.path.abspath(library.filepath)).exists():
        notes.append("missing-library " + library.name)
(folder / "notes.txt").write_bytes("\n".join(notes).encode(errors="replace"))
