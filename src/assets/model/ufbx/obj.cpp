#include "assets/model/ufbx/elements.hpp"
#include "assets/model/ufbx/obj_text.hpp"
#include "assets/model/ufbx/readers.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

std::string_view first_word(std::string_view line) {
    return line.substr(0, line.find_first_of(" \t"));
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

UfbxScene load_obj(const ModelRequest& request, const ObjText& text) {
    const std::string_view geometry = without_bom(text.geometry.text());
    try {
        return load_with_ufbx(request, UFBX_FILE_FORMAT_OBJ, geometry, text.materials);
    } catch (const Error&) {
        return load_with_ufbx(request, UFBX_FILE_FORMAT_OBJ, with_whole_texture_coordinates(geometry), text.materials);
    }
}

/// A material that only `usemtl` speaks of, and no MTL file, counts as none.
std::vector<uint32_t> materials_of(const ufbx_node& node) {
    std::vector<uint32_t> materials;
    for (const ufbx_material* material : node.materials) {
        const bool is_defined = material && (material->props.props.count != 0 || material->textures.count != 0);
        materials.push_back(is_defined ? material->typed_id : no_index);
    }
    return materials;
}

/// Adds a child of the root for each `g` group, in the order in which faces first use them.
void add_groups(const ufbx_node& node, const NameDecoder& decode, ImportedScene& scene) {
    const ufbx_mesh& mesh = *node.mesh;
    scene.meshes[mesh.typed_id].materials = materials_of(node);
    std::vector<uint32_t> node_of_group(std::max<size_t>(mesh.face_groups.count, 1), no_index);
    for (uint32_t face = 0; face < mesh.faces.count; ++face) {
        const uint32_t group = face < mesh.face_group.count ? mesh.face_group[face] : 0;
        if (node_of_group[group] == no_index) {
            std::string name = mesh.face_groups.count != 0 ? decode(text_of(mesh.face_groups[group].name), false) : "";
            std::ranges::replace(name, ' ', '_');
            node_of_group[group] = static_cast<uint32_t>(scene.nodes.size());
            scene.nodes[scene.root].children.push_back(node_of_group[group]);
            scene.nodes.push_back(
                {.name = name.empty() ? "default" : name, .parent = scene.root, .mesh = mesh.typed_id});
        }
        scene.nodes[node_of_group[group]].faces.push_back(face);
    }
}

} // namespace

bool is_obj(ByteSpan head, std::string_view file_name) {
    // Compilers write .obj files too, and Git LFS leaves a pointer under the name.
    constexpr std::string_view keywords[] = {"v", "vt", "vn", "f", "g", "o", "s", "mtllib", "usemtl"};
    const std::string_view text = without_bom(as_text(head));
    if (extension_of(file_name) != ".obj" || text.find('\0') != std::string_view::npos) return false;
    return std::ranges::any_of(split(text, '\n'), [&](std::string_view line) {
        line = trim(line);
        return line.starts_with('#') || std::ranges::find(keywords, first_word(line)) != std::end(keywords);
    });
}

ImportedScene read_obj(const ModelRequest& request) {
    const ObjText text =
        read_obj_text(request.library, request.asset, request.library.contents(request.asset), request.report);
    const UfbxScene file = load_obj(request, text);
    const NameDecoder decode = [&](std::string_view masked, bool is_path) {
        std::string name = unmasked(masked);
        if (text.has_escaped_names) report_escapes(request, name, is_path);
        return name;
    };

    ImportedScene scene{.has_only_groups = true, .nodes = {ImportedNode()}, .owner = file};

    for (const ufbx_mesh* mesh : file->meshes) {
        scene.meshes.push_back(mesh_of(*mesh, decode));
        // Unity ignores an OBJ's smoothing groups.
        scene.meshes.back().smooth_corner_pairs = nullptr;
    }
    for (const ufbx_node* node : file->nodes)
        if (node->mesh) add_groups(*node, decode, scene);
    for (const ufbx_material* material : file->materials) scene.materials.push_back(material_of(*material, decode));
    return scene;
}

} // namespace unprefab
