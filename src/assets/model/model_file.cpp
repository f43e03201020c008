#include "assets/model/model_file.hpp"

#include "assets/library.hpp"
#include "assets/model/model.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr std::string_view binary_fbx_magic = "Kaydara FBX Binary";
constexpr size_t head_size = 1024;
// Deflate packs a thousand to one at best, and real files stay far below that.
constexpr size_t memory_per_file_byte = 1024;
constexpr size_t memory_for_any_file = size_t{64} << 20;

std::string_view first_word(std::string_view line) {
    return line.substr(0, line.find_first_of(" \t"));
}

bool is_fbx(std::string_view head) {
    if (head.starts_with(binary_fbx_magic)) return true;
    for (std::string_view line : split(head, '\n')) {
        line = trim(line);
        if (line.starts_with("; FBX ") || line.starts_with("FBXHeaderExtension:")) return true;
        if (!line.empty() && line.front() != ';') break;
    }
    return false;
}

/// Compilers write .obj files too, and Git LFS leaves a pointer under the name.
bool starts_like_obj(std::string_view head) {
    constexpr std::string_view keywords[] = {"v", "vt", "vn", "f", "g", "o", "s", "mtllib", "usemtl"};
    if (head.find('\0') != std::string_view::npos) return false;
    return std::ranges::any_of(split(head, '\n'), [&](std::string_view line) {
        line = trim(line);
        return line.starts_with('#') || std::ranges::find(keywords, first_word(line)) != std::end(keywords);
    });
}

/// The MTL file that an OBJ names, or else the one of the model's own name.
Bytes material_library(const Library& library, const Asset& asset, std::string_view obj) {
    constexpr std::string_view keyword = "mtllib";
    size_t at = obj.find(keyword);
    while (at != std::string_view::npos && at != 0 && obj[at - 1] != '\n') at = obj.find(keyword, at + 1);
    if (at == std::string_view::npos) return {};
    const std::string_view rest = obj.substr(at + keyword.size());
    const Asset* found = library.find_beside(asset, trim(rest.substr(0, rest.find('\n'))));
    if (!found) found = library.find_beside(asset, std::string(stem_of(asset.source)) + ".mtl");
    Bytes contents;
    if (found)
        library.report().attempt(Level::warning, {found->source, {}}, [&] { contents = library.contents(*found); });
    return contents;
}

/// OBJ allows a texture coordinate of one number, which ufbx refuses.
std::string with_whole_texture_coordinates(std::string_view obj) {
    std::string padded;
    for (std::string_view line : split(obj, '\n')) {
        line = trim(line);
        const bool is_short =
            first_word(line) == "vt" && trim(line.substr(2)).find_first_of(" \t") == std::string_view::npos;
        padded.append(line).append(is_short ? " 0\n" : "\n");
    }
    return padded;
}

ufbx_load_opts options_for(size_t file_size, ModelContent content) {
    ufbx_load_opts options{};
    options.ignore_animation = !content.animation;
    options.ignore_geometry = options.ignore_embedded = !content.geometry;
    options.skip_mesh_parts = true;
    // Unity leaves out nodes that hang nowhere, such as the viewport cameras of old files.
    options.allow_nodes_out_of_root = true;
    options.node_depth_limit = limits::hierarchy_depth;
    const uint64_t memory = memory_for_any_file + uint64_t{file_size} * memory_per_file_byte;
    options.temp_allocator.memory_limit = options.result_allocator.memory_limit = std::min<uint64_t>(memory, SIZE_MAX);
    // Unity makes one mesh of each group name, whatever objects it spans.
    options.obj_merge_objects = options.obj_merge_groups = true;
    return options;
}

[[noreturn]] void fail_to_load(const ufbx_error& error, std::string_view format) {
    // ufbx has no type of error for this; it only quotes the check that failed.
    if (error.stack_size > 0 && text_of(error.stack[0].description).starts_with("depth < 32"))
        fail(Code::limit_exceeded, "the file's records are nested deeper than the limit of 32 levels");
    switch (error.type) {
    case UFBX_ERROR_NODE_DEPTH_LIMIT:
        fail(Code::limit_exceeded, "the model's hierarchy is deeper than {} levels", limits::hierarchy_depth);
    case UFBX_ERROR_MEMORY_LIMIT:
    case UFBX_ERROR_OUT_OF_MEMORY:
        fail(Code::limit_exceeded, "the model needs more memory than its size can justify; export it again");
    case UFBX_ERROR_UNSUPPORTED_VERSION:
        fail(Code::unsupported, "this version of FBX cannot be read; export the model as FBX 2020 or earlier");
    case UFBX_ERROR_TRUNCATED_FILE: fail(Code::damaged, "the {} file is cut short; copy or export it again", format);
    default:
        fail(Code::damaged, "the {} file is damaged or cut short ({}); copy or export it again", format,
             lower_case(text_of(error.description)));
    }
}

} // namespace

bool is_model(ByteSpan head, std::string_view file_name) {
    const std::string_view text = without_bom(as_text(head));
    return is_fbx(text) || (extension_of(file_name) == ".obj" && starts_like_obj(text));
}

std::string_view foreign_model_format(std::string_view file_name) {
    constexpr std::pair<std::string_view, std::string_view> formats[] = {
        {".3ds", "3D Studio"}, {".blend", "Blender"}, {".c4d", "Cinema 4D"}, {".dae", "COLLADA"},  {".dxf", "DXF"},
        {".jas", "Cheetah3D"}, {".lxo", "Modo"},      {".ma", "Maya"},       {".max", "3ds Max"},  {".mb", "Maya"},
        {".skp", "SketchUp"},  {".spm", "SpeedTree"}, {".st", "SpeedTree"},  {".st9", "SpeedTree"}};
    const std::string extension = extension_of(file_name);
    for (const auto& [known, name] : formats)
        if (known == extension) return name;
    return {};
}

ModelScene load_model_scene(const Library& library, const Asset& asset, ModelContent content) {
    const Bytes file = library.contents(asset);
    const std::string_view data = without_bom(file.text());
    const bool fbx = is_fbx(data.substr(0, head_size));
    const Bytes mtl = fbx ? Bytes() : material_library(library, asset, data);
    const std::string_view mtl_text = without_bom(mtl.text());

    ufbx_load_opts options = options_for(data.size() + mtl.size(), content);
    options.file_format = fbx ? UFBX_FILE_FORMAT_FBX : UFBX_FILE_FORMAT_OBJ;
    options.obj_mtl_data = {mtl_text.data(), mtl_text.size()};
    ufbx_error error;
    ufbx_scene* scene = ufbx_load_memory(data.data(), data.size(), &options, &error);
    if (!scene && !fbx) {
        const std::string padded = with_whole_texture_coordinates(data);
        scene = ufbx_load_memory(padded.data(), padded.size(), &options, &error);
    }
    if (!scene) fail_to_load(error, fbx ? "FBX" : "OBJ");
    return {scene, ufbx_free_scene};
}

} // namespace unprefab
