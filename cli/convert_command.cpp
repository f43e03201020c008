#include "commands.hpp"

namespace unprefab::cli {

void add_convert(Command& program) {

    using Axis = ConvertOptions::Axis;
    using Lod = ConvertOptions::Lod;
    Command command = program.subcommand("convert", "Write every scene, prefab and unused model");
    ConvertOptions& options = with_output_folder(command, convert);
    std::map<std::string, ConvertOptions::Format> format_names;
    for (const FormatInfo& format : formats()) format_names.emplace(format.name, format.format);
    command.choice("--format", options.format, format_names, "Default: glb");
    command.flag("--embed", options.embed, "Put the images inside each file, not in textures/");
    command.flag("--share", options.share, "With --format gltf, write each mesh and clip once, in buffers/");
    command.choice("--mirror", options.mirror, {{"x", Axis::x}, {"z", Axis::z}},
                   "The axis that is negated (default: x)");
    command.choice("--inactive", options.keep_inactive, {{"drop", false}, {"keep", true}},
                   "keep writes inactive objects as hidden nodes (default: drop)");
    command.flag("--keep-origin", options.keep_origin, "A prefab or model keeps the position saved in its root");
    command.option("--attach", options.outfits, "An outfit prefab for a VRM to wear");
    command.option("--expression", options.expressions,
                   "NAME=SHAPE[*WEIGHT][,...]: the blend shapes of a VRM's expression (repeatable)");
    command.option("--parameter", options.parameters, "NAME=VALUE: a parameter of a VRM's menus (repeatable)");
    command.option("--avatar-name", options.avatar_name, "The name that a VRM gives itself");
    command.option("--author", options.authors, "An author of a VRM (repeatable)");
    command.option("--license", options.license,
                   "A VRM's licence, such as CC-BY, or one term as FIELD=VALUE (repeatable; default: the strictest)");
    command.option("--thumbnail", options.thumbnail, "A VRM's picture: an image file, or none");
    command.option("--combine", options.combine, "Put all selected roots in one scene of this name");
    command.flag("--grid", options.grid, "With --combine, lay the roots out side by side");
    command.option("--object", options.objects,
                   "Take out each object of this name, path or id as a prefab (repeatable)");
    command.choice("--lod", options.lod, {{"first", Lod::first}, {"all", Lod::all}},
                   "Levels of detail (default: first; all for entities)");
    command.flag("--instancing", options.instancing, "Write repeated meshes as EXT_mesh_gpu_instancing");
    command.flag("--no-colliders", options.no_colliders, "Leave out colliders and rigid bodies");
    command.option("--name-id", options.named_ids,
                   "PATH=NAME: the object gets an id that spells the name (repeatable)");
    command.option("--vertex-colors", options.vertex_colors,
                   "SHADER=CHANNEL[*SCALE][,...]: fill its meshes' colour sets from color or uv0 to uv7 (repeatable)");
    command.option("--clip", options.clips, "A further clip: a file, or a pattern for a path or name in the inputs");
    command.choice("--root-motion", options.keep_root_motion, {{"keep", true}, {"drop", false}},
                   "drop makes clips play on the spot (default: keep)");
    command.flag("--no-animations", options.no_animations, "Write no clips");
    command.choice("--animations", options.animations_once, {{"each", false}, {"once", true}},
                   "once writes a clip only for the first object that plays it (default: each)");
    command.flag("--apply-scale", options.apply_scale,
                 "Give rigs and their clips unit scale; nothing moves in the world");
    command.flag("--blender-extras", options.blender_extras,
                 "Write extras.unity so that Blender keeps it a dictionary");
    command.positive("--max-texture-size", options.max_texture_size,
                     "Scale larger images down to this many pixels a side");
    command.option("--custom-shader", options.custom_shaders,
                   "Keep vertex colours and UV sets for this shader, and list its materials in materials.json");
    command.flag("--force", options.force, "Write again even what is up to date");
    command.flag("--prune", options.prune, "Delete the outputs whose source is gone, and unused textures");
}

} // namespace unprefab::cli
