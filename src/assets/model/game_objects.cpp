#include "assets/model/game_objects.hpp"

#include "assets/model/blend_shapes.hpp"
#include "assets/model/lod_levels.hpp"
#include "assets/model/material_slots.hpp"
#include "assets/model/optics.hpp"

#include <algorithm>

namespace unprefab {
namespace {

class GameObjectWriter {
public:
    GameObjectWriter(const ImportContext& context, const ModelAssetIds& assets)
        : context_(context), assets_(assets), nodes_(context.hierarchy.nodes), objects_(context.objects),
          arena_(objects_.arena), materials_(context) {
        for (const ModelNode& node : nodes_) {
            game_objects_.push_back(context.ids.of_node(ClassId::game_object, node));
            transforms_.push_back(context.ids.of_node(ClassId::transform, node));
            renderers_.push_back(node.mesh == no_index ? 0 : context.ids.of_node(renderer_class(node), node));
        }
    }

    void write(uint32_t index) {
        index_ = index;
        components_.clear();
        const ModelNode& node = nodes_[index];
        const size_t slot = objects_.fields.size();
        objects_.add(game_objects_[index], ClassId::game_object, {});
        add_transform(node);
        if (node.mesh != no_index) add_mesh(node);
        if (node.source != no_index) add_optics(context_.scene.nodes[node.source]);
        add_lod_group();
        if (node.parent == no_index) add_player();
        objects_.fields[slot] = arena_.map({{"m_Component", arena_.list(components_)},
                                            {"m_Layer", Value::of_integer(0)},
                                            {"m_Name", arena_.string(node.name)},
                                            {"m_TagString", Value::of_string("Untagged")},
                                            {"m_StaticEditorFlags", Value::of_integer(0)},
                                            {"m_IsActive", Value::of_integer(1)}});
    }

private:
    ClassId renderer_class(const ModelNode& node) const {
        const MeshSource& mesh = context_.hierarchy.meshes[node.mesh];
        return mesh.is_deformed() ? ClassId::skinned_mesh_renderer : ClassId::mesh_renderer;
    }

    /// `fields` is a map of all but m_GameObject. An id of 0 asks for a new one.
    void add_component(ClassId class_id, Value fields, int64_t id = 0) {
        if (id == 0) id = context_.ids.of_node(class_id, nodes_[index_]);
        const Value owner = arena_.map({{"m_GameObject", objects_.reference(game_objects_[index_])}});
        objects_.add(id, class_id, joined(owner, fields));
        components_.push_back(arena_.map({{"component", objects_.reference(id)}}));
    }

    Value joined(Value first, Value second) {
        const std::span<Value> members = arena_.allocate(first.size() + second.size());
        std::ranges::copy(second.children(), std::ranges::copy(first.children(), members.begin()).out);
        return Value::of_map(members);
    }

    Value transform_at(uint32_t index) { return objects_.reference(index == no_index ? 0 : transforms_[index]); }

    Value transforms_at(std::span<const uint32_t> indices) {
        const std::span<Value> items = arena_.allocate(indices.size());
        std::ranges::transform(indices, items.begin(), [&](uint32_t index) { return transform_at(index); });
        return Value::of_list(items);
    }

    void add_transform(const ModelNode& node) {
        add_component(ClassId::transform,
                      arena_.map({{"m_LocalRotation", objects_.rotation(node.local.rotation)},
                                  {"m_LocalPosition", objects_.vector(node.local.position)},
                                  {"m_LocalScale", objects_.vector(node.local.scale)},
                                  {"m_Children", transforms_at(node.children)},
                                  {"m_Father", transform_at(node.parent)}}),
                      transforms_[index_]);
    }

    void add_mesh(const ModelNode& node) {
        const Value mesh = objects_.reference(assets_.meshes[node.mesh]);
        const Value renderer = arena_.map({{"m_Enabled", Value::of_integer(node.is_visible)},
                                           {"m_CastShadows", Value::of_integer(1)},
                                           {"m_ReceiveShadows", Value::of_integer(1)},
                                           {"m_Materials", materials_.of(node)}});
        if (renderer_class(node) == ClassId::skinned_mesh_renderer) {
            add_component(ClassId::skinned_mesh_renderer, joined(renderer, skin_fields(node, mesh)),
                          renderers_[index_]);
            return;
        }
        add_component(ClassId::mesh_filter, arena_.map({{"m_Mesh", mesh}}));
        add_component(ClassId::mesh_renderer, renderer, renderers_[index_]);
        if (context_.settings.add_colliders)
            add_component(ClassId::mesh_collider, arena_.map({{"m_Material", objects_.reference(0)},
                                                              {"m_IsTrigger", Value::of_integer(0)},
                                                              {"m_Enabled", Value::of_integer(1)},
                                                              {"m_Convex", Value::of_integer(0)},
                                                              {"m_Mesh", mesh}}));
    }

    Value skin_fields(const ModelNode& node, Value mesh_reference) {
        const MeshSource& source = context_.hierarchy.meshes[node.mesh];
        const ImportedMesh& mesh = context_.scene.meshes[context_.scene.nodes[node.source].mesh];
        std::vector<uint32_t> bones;
        if (source.is_skinned)
            for (const ImportedSkin::Bone& bone : mesh.skin.bones)
                bones.push_back(context_.hierarchy.node_of_source[bone.node]);
        std::vector<Value> weights;
        if (source.has_blend_shapes)
            for (const ImportedBlendShape& shape : mesh.blend_shapes)
                weights.push_back(
                    Value::of_real(context_.settings.import_blend_shape_weights ? shape.weight * percent : 0));
        return arena_.map({{"m_Mesh", mesh_reference},
                           {"m_Bones", transforms_at(bones)},
                           {"m_BlendShapeWeights", arena_.list(weights)},
                           {"m_RootBone", transform_at(root_bone(bones))}});
    }

    /// The bone with the most of the others below it; of equals, the last.
    uint32_t root_bone(std::span<const uint32_t> bones) const {
        std::map<uint32_t, size_t> counts;
        for (const uint32_t bone : bones)
            for (uint32_t index = bone; index != no_index; index = nodes_[index].parent) ++counts[index];
        uint32_t root = no_index;
        for (const uint32_t bone : bones)
            if (counts[bone] >= counts[root]) root = bone;
        return root;
    }

    void add_optics(const ImportedNode& node) {
        if (node.camera && context_.settings.import_cameras)
            add_component(ClassId::camera, camera_fields(context_, *node.camera));
        if (node.light && context_.settings.import_lights)
            add_component(ClassId::light, light_fields(context_, *node.light));
    }

    void add_lod_group() {
        std::vector<Value> levels;
        for (const LodLevel& level : lod_levels_below(context_, index_)) {
            std::vector<Value> renderers;
            renderers.reserve(level.nodes.size());
            for (const uint32_t node : level.nodes)
                renderers.push_back(arena_.map({{"renderer", objects_.reference(renderers_[node])}}));
            levels.push_back(arena_.map({{"screenRelativeHeight", Value::of_real(level.screen_height)},
                                         {"renderers", arena_.list(renderers)}}));
        }
        if (!levels.empty())
            add_component(ClassId::lod_group,
                          arena_.map({{"m_LODs", arena_.list(levels)}, {"m_Enabled", Value::of_integer(1)}}));
    }

    void add_player() {
        const ImportSettings& settings = context_.settings;
        if (settings.animation_type == AnimationType::legacy) {
            add_component(ClassId::animation,
                          arena_.map({{"m_Enabled", Value::of_integer(1)},
                                      {"m_Animation", objects_.reference(assets_.clips.empty() ? 0 : assets_.clips[0])},
                                      {"m_Animations", objects_.references(assets_.clips)},
                                      {"m_PlayAutomatically", Value::of_integer(1)}}));
        } else if (settings.avatar != AvatarSetup::none || settings.adds_animator) {
            const Value copied = settings.importer["lastHumanDescriptionAvatarSource"];
            const bool copies = settings.avatar == AvatarSetup::copy && copied["guid"];
            add_component(ClassId::animator,
                          arena_.map({{"m_Enabled", Value::of_integer(1)},
                                      {"m_Avatar", copies ? copied : objects_.reference(assets_.avatar)},
                                      {"m_Controller", objects_.reference(0)},
                                      {"m_ApplyRootMotion", Value::of_integer(0)}}));
        }
    }

    const ImportContext& context_;
    const ModelAssetIds& assets_;
    const std::vector<ModelNode>& nodes_;
    ObjectList& objects_;
    Arena& arena_;
    MaterialSlots materials_;
    // The ids for each node.
    std::vector<int64_t> game_objects_;
    std::vector<int64_t> transforms_;
    std::vector<int64_t> renderers_;
    // Of the GameObject being written.
    uint32_t index_ = 0;
    std::vector<Value> components_;
};

} // namespace

void add_game_objects(const ImportContext& context, const ModelAssetIds& assets) {
    GameObjectWriter writer(context, assets);
    for (uint32_t index = 0; index < context.hierarchy.nodes.size(); ++index) writer.write(index);
}

} // namespace unprefab
