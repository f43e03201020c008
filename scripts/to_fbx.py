"""blender --background --python scripts/to_fbx.py -- IN.glb OUT.fbx

Turns an output into FBX, for programs that do not read glTF.
"""

import sys

import bpy

source, target = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
# Otherwise the importer adds a sphere with which to draw bones, and that would be exported too.
bpy.ops.import_scene.gltf(filepath=source, disable_bone_shape=True)
bpy.ops.export_scene.fbx(filepath=target, add_leaf_bones=False, path_mode="COPY", embed_textures=True)
