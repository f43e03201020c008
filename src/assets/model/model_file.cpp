#include "assets/model/model_file.hpp"

#include "assets/library.hpp"
#include "assets/model/model.hpp"
#include "assets/model/obj_text.hpp"
#include "assets/model/texture_finder.hpp"
#include "base/limits.hpp"
#include "base/name_encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <deque>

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

/// Replaces strings of a scene with what they mean in UTF-8, and owns those.
struct NameDecoder {
    const NameEncoding& encoding;
    bool has_escaped = false;
    std::deque<std::string> texts;

    void decode(ufbx_string& name, bool is_obj) {
        const std::string_view bytes = text_of(name);
        if (is_obj ? !is_masked(bytes) : is_utf8(bytes)) return;
        NameEncoding::Decoded decoded = is_obj ? NameEncoding::Decoded{unmasked(bytes)} : encoding.decode(bytes);
        has_escaped |= decoded.is_escaped;
        const std::string& text = texts.emplace_back(std::move(decoded.text));
        name = {text.data(), text.size()};
    }
};

/// An artist's folders and a file's comments are often not Unicode, at no loss.
void report_escaped_names(const ufbx_scene& scene, const Library& library, const Asset& asset) {
    const auto check = [&](std::string_view name) {
        if (name.find('%') != std::string_view::npos)
            library.name_encoding().warn_of_escaped_name(library.report(), {asset.source, name});
    };
    for (const ufbx_node* node : scene.nodes) check(text_of(node->name));
    for (const ufbx_material* material : scene.materials) check(text_of(material->name));
    for (const ufbx_anim_stack* take : scene.anim_stacks) check(text_of(take->name));
    for (const ufbx_blend_channel* channel : scene.blend_channels) check(text_of(channel->name));
    for (const ufbx_texture* texture : scene.textures) check(texture_file_name(texture));
    for (const ufbx_mesh* mesh : scene.meshes)
        for (const ufbx_face_group& group : mesh->face_groups) check(text_of(group.name));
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
    // ufbx would replace the bytes of names that are not UTF-8, and so make different names equal.
    options.unicode_error_handling = UFBX_UNICODE_ERROR_HANDLING_UNSAFE_IGNORE;
    options.allow_unsafe = true;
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
    case UFBX_ERROR_OUT_OF_MEMORY: throw std::bad_alloc();
    case UFBX_ERROR_MEMORY_LIMIT:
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
    const auto names = std::make_shared<NameDecoder>(NameDecoder{library.name_encoding()});
    Report repeated;
    const Bytes file = library.contents(asset);
    const bool fbx = is_fbx(without_bom(file.text()).substr(0, head_size));
    const ObjText obj =
        fbx ? ObjText() : read_obj_text(library, asset, file, content.is_first_load ? library.report() : repeated);
    names->has_escaped = obj.has_escaped_names;
    const std::string_view data = without_bom(fbx ? file.text() : obj.geometry.text());
    const std::string& mtl = obj.materials;

    ufbx_load_opts options = options_for(data.size() + mtl.size(), content);
    options.file_format = fbx ? UFBX_FILE_FORMAT_FBX : UFBX_FILE_FORMAT_OBJ;
    options.obj_mtl_data = {mtl.data(), mtl.size()};
    ufbx_error error;
    ufbx_scene* scene = ufbx_load_memory(data.data(), data.size(), &options, &error);
    if (!scene && !fbx) {
        const std::string padded = with_whole_texture_coordinates(data);
        scene = ufbx_load_memory(padded.data(), padded.size(), &options, &error);
    }
    if (!scene) fail_to_load(error, fbx ? "FBX" : "OBJ");
    ModelScene result(scene, [names](ufbx_scene* loaded) { ufbx_free_scene(loaded); });
    for (ufbx_element* element : scene->elements) names->decode(element->name, !fbx);
    for (ufbx_texture* texture : scene->textures) {
        names->decode(texture->relative_filename, !fbx);
        names->decode(texture->absolute_filename, !fbx);
    }
    if (names->has_escaped && content.is_first_load) report_escaped_names(*scene, library, asset);
    return result;
}

} // namespace unprefab
