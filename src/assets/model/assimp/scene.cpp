#include "assets/model/assimp/assimp.hpp"

#ifdef UNPREFAB_HAS_ASSIMP

#include "assets/model/assimp/elements.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace assimp_import {
namespace {

/// The name of a COLLADA element, or its id if it has none.
aiString label_of(const aiString& name, const aiString& id) {
    const std::string_view text = name.C_Str();
    return text.empty() || text.starts_with("$ColladaAutoName$") ? id : name;
}

/// assimp puts the file's unit and its turn to Y-up into the root.
void read_space(const aiNode& root, std::string_view format, ImportedScene& scene) {
    // Unity's file scales. Only COLLADA states its unit.
    constexpr double metres_per_3ds_unit = 0.1;
    const glm::dmat3 axes(matrix_of(root.mTransformation));
    const double unit = glm::length(axes[0]);
    if (!std::isnormal(unit)) return;
    for (int axis = 0; axis < 3; ++axis) scene.to_y_up[axis] = glm::round(axes[axis] / unit);
    scene.metres_per_unit = format == "dae" ? unit : format == "3ds" ? metres_per_3ds_unit : 1;
}

class SceneReader {
public:
    /// `named` is the same file as `file`, with COLLADA's names in place of its ids.
    SceneReader(const ModelRequest& request, const aiScene& file, const aiScene& named, ArrayOwner& arrays,
                ImportedScene& scene)
        : request_(request), file_(file), named_(named), is_collada_(&file != &named), arrays_(arrays), scene_(scene) {}

    const NodesByLabel& read() {
        if (file_.mNumMeshes != named_.mNumMeshes) fail_for_lack_of_ids();
        for (const aiMaterial* material : span_of(named_.mMaterials, named_.mNumMaterials))
            scene_.materials.push_back(material_of(*material, request_));
        scene_.nodes.emplace_back();
        sources_.push_back(file_.mRootNode);
        add_children(*file_.mRootNode, *named_.mRootNode, 0, 0);
        for (uint32_t node = 0; node < sources_.size(); ++node) add_meshes(*sources_[node], node);
        add_cameras_and_lights(file_, nodes_, scene_);
        return nodes_;
    }

private:
    [[noreturn]] static void fail_for_lack_of_ids() {
        fail(Code::damaged, "the ids of its elements do not agree with their names; export the model again");
    }

    uint32_t add_node(uint32_t parent, const aiString& name) {
        const auto index = static_cast<uint32_t>(scene_.nodes.size());
        scene_.nodes[parent].children.push_back(index);
        scene_.nodes.push_back({.name = name_of(name, request_), .parent = parent});
        return index;
    }

    void add_children(const aiNode& node, const aiNode& named, uint32_t parent, int depth) {
        if (depth > limits::hierarchy_depth)
            fail(Code::limit_exceeded, "the model's hierarchy is deeper than {} levels", limits::hierarchy_depth);
        if (node.mNumChildren != named.mNumChildren) fail_for_lack_of_ids();
        for (unsigned i = 0; i < node.mNumChildren; ++i) {
            const aiNode& child = *node.mChildren[i];
            const uint32_t index = add_node(parent, label_of(named.mChildren[i]->mName, child.mName));
            scene_.nodes[index].local = decomposed(matrix_of(child.mTransformation));
            nodes_.emplace(child.mName.C_Str(), index);
            sources_.push_back(&child);
            add_children(child, *named.mChildren[i], index, depth + 1);
        }
    }

    /// A COLLADA node may have several geometries. Unity gives each but the first a child of its own.
    void add_meshes(const aiNode& source, uint32_t node) {
        std::vector<std::vector<unsigned>> geometries;
        for (const unsigned part : span_of(source.mMeshes, source.mNumMeshes)) {
            if (part >= file_.mNumMeshes) fail(Code::damaged, "a node names mesh {} of {}", part, file_.mNumMeshes);
            if (geometries.empty() ||
                (is_collada_ && file_.mMeshes[part]->mName != file_.mMeshes[geometries.back().front()]->mName))
                geometries.emplace_back();
            geometries.back().push_back(part);
        }
        for (const std::vector<unsigned>& parts : geometries) {
            const bool needs_child = node == scene_.root || scene_.nodes[node].mesh != no_index;
            const aiString name = label_of(named_.mMeshes[parts.front()]->mName, file_.mMeshes[parts.front()]->mName);
            const uint32_t holder = needs_child ? add_node(node, name) : node;
            scene_.nodes[holder].mesh = mesh_of(parts);
        }
    }

    uint32_t mesh_of(const std::vector<unsigned>& parts) {
        const auto [known, is_new] = meshes_.try_emplace(parts, static_cast<uint32_t>(scene_.meshes.size()));
        if (!is_new) return known->second;
        TriangleMesh mesh;
        for (const unsigned part : parts) add_part(*file_.mMeshes[part], material_index(part), nodes_, request_, mesh);
        scene_.meshes.push_back(imported_mesh_of(std::move(mesh), arrays_));
        return known->second;
    }

    /// assimp makes one up for faces that have none.
    uint32_t material_index(unsigned part) const {
        const uint32_t index = file_.mMeshes[part]->mMaterialIndex;
        if (index >= scene_.materials.size()) return no_index;
        const std::string& name = scene_.materials[index].name;
        return name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT" ? no_index : index;
    }

    const ModelRequest& request_;
    const aiScene& file_;
    const aiScene& named_;
    bool is_collada_;
    ArrayOwner& arrays_;
    ImportedScene& scene_;
    /// For the first nodes of the scene.
    std::vector<const aiNode*> sources_;
    NodesByLabel nodes_;
    std::map<std::vector<unsigned>, uint32_t> meshes_;
};

} // namespace
} // namespace assimp_import

ImportedScene read_with_assimp(const ModelRequest& request) {
    const Bytes contents = request.library.contents(request.asset);
    const std::string format = extension_of(request.asset.source).substr(1);
    const AssimpScene file = load_with_assimp(contents, format, ColladaLabels::ids);
    const AssimpScene named = format == "dae" ? load_with_assimp(contents, format, ColladaLabels::names) : file;
    const auto arrays = std::make_shared<ArrayOwner>();
    ImportedScene scene{.owner = arrays};
    assimp_import::read_space(*file->mRootNode, format, scene);
    assimp_import::SceneReader reader(request, *file, *named, *arrays, scene);
    const assimp_import::NodesByLabel& nodes = reader.read();
    const bool has_clips = contents.text().find("<animation_clip ") != std::string_view::npos;
    if (request.wants_animation) assimp_import::add_takes(*file, nodes, !has_clips, request, scene);
    return scene;
}

} // namespace unprefab

#endif
