#include "assets/model/model_formats.hpp"

#include "assets/model/ufbx/readers.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

struct ModelFormat {
    std::string_view extension;
    std::string_view name;
    /// As is_model. Both functions are null for a format that has no reader.
    bool (*recognises)(ByteSpan head, std::string_view file_name) = nullptr;
    ImportedScene (*read)(const ModelRequest&) = nullptr;
};

/// The first row that recognises a file reads it.
constexpr ModelFormat model_formats[] = {
    {".fbx", "FBX", is_fbx, read_fbx},
    {".obj", "OBJ", is_obj, read_obj},
    {".3ds", "3D Studio"},
    {".blend", "Blender"},
    {".c4d", "Cinema 4D"},
    {".dae", "COLLADA"},
    {".dxf", "DXF"},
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
    const ModelFormat* format = format_by_name(file_name);
    return format && format->read;
}

std::string_view foreign_model_format(std::string_view file_name) {
    const ModelFormat* format = format_by_name(file_name);
    return format && !format->read ? format->name : "";
}

ImportedScene read_model_file(const ModelRequest& request) {
    constexpr size_t head_size = 1024;
    const ModelFormat* format =
        format_by_content(request.asset.data->read_head(head_size), file_name_of(request.asset.source));
    if (!format) fail(Code::unrecognised, "it is not a model of a format that is read");
    return format->read(request);
}

} // namespace unprefab
