#include "assets/model/model_formats.hpp"

#include "assets/model/ufbx/readers.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

#include "assets/model/assimp/assimp.hpp"
#include "assets/model/blender/blender.hpp"
#include "assets/model/gltf/gltf.hpp"

#include <algorithm>

namespace unprefab {
namespace {

struct ModelFormat {
    std::string_view extension;
    std::string_view name;
    /// As is_model. Both functions are null for a format that has no reader.
    bool (*recognises)(ByteSpan head, std::string_view file_name) = nullptr;
    ImportedScene (*read)(const ModelRequest&) = nullptr;
    /// For a reader that needs other software: what is missing, and the way out. Empty if nothing is.
    std::string (*lack)(const Library&) = nullptr;
};

/// The first row that recognises a file reads it.
constexpr ModelFormat model_formats[] = {
    {".fbx", "FBX", is_fbx, read_fbx},
    {".obj", "OBJ", is_obj, read_obj},
    {".glb", "glTF", is_gltf, read_gltf},
    {".gltf", "glTF", is_gltf, read_gltf},
    {".vrm", "VRM", is_gltf, read_gltf},
    {".blend", "Blender", is_blend, read_blend, lack_of_blender},
    {".3ds", "3D Studio", is_3ds, read_with_assimp, lack_of_assimp},
    {".dae", "COLLADA", is_collada, read_with_assimp, lack_of_assimp},
    {".dxf", "DXF", is_dxf, read_with_assimp, lack_of_assimp},
    {".c4d", "Cinema 4D"},
    {".jas", "Cheetah3D"},
    {".lxo", "Modo"},
    {".ma", "Maya"},
    {".max", "3ds Max"},
    {".mb", "Maya"},
    {".skp", "SketchUp"},
    {".spm", "SpeedTree"},
    {".st", "SpeedTree"},
    {".st9", "SpeedTree"},
};

const ModelFormat* format_by_content(ByteSpan head, std::string_view file_name) {
    for (const ModelFormat& format : model_formats)
        if (format.recognises && format.recognises(head, file_name)) return &format;
    return nullptr;
}

const ModelFormat* format_by_name(std::string_view file_name) {
    const ModelFormat* format = std::ranges::find(model_formats, extension_of(file_name), &ModelFormat::extension);
    return format == std::end(model_formats) ? nullptr : format;
}

} // namespace

bool is_model(ByteSpan head, std::string_view file_name) {
    return format_by_content(head, file_name) != nullptr;
}

bool is_model_name(std::string_view file_name) {
    return format_by_name(file_name) != nullptr;
}

bool needs_other_software(std::string_view file_name) {
    const ModelFormat* format = format_by_name(file_name);
    return format && (!format->read || format->lack);
}

std::string why_model_is_unread(const Library& library, const Asset& asset) {
    const ModelFormat* format = format_by_name(asset.source);
    if (!format) return {};
    if (!format->read) return fmt::format("{} models are not read; export it as FBX", format->name);
    // Otherwise an output folder inside the input would be converted again.
    if (format->read == read_gltf && !asset.meta)
        return fmt::format("{} models are read only in a project, with their .meta; open this file beside the output",
                           format->name);
    const std::string lack = format->lack ? format->lack(library) : "";
    return lack.empty() ? lack : fmt::format("{} models {}, or export it as FBX", format->name, lack);
}

bool is_readable_model(const Library& library, const Asset& asset) {
    return is_model_name(asset.source) && why_model_is_unread(library, asset).empty();
}

ImportedScene read_model_file(const ModelRequest& request) {
    constexpr size_t head_size = 1024;
    const ModelFormat* format =
        format_by_content(request.asset.data->read_head(head_size), file_name_of(request.asset.source));
    if (!format) fail(Code::unrecognised, "it is not a model of a format that is read");
    return format->read(request);
}

} // namespace unprefab
