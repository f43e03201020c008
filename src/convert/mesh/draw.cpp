#include "convert/mesh/draw.hpp"

#include "convert/material/material.hpp"
#include "convert/mesh/probuilder.hpp"
#include "convert/mesh/static_batch.hpp"
#include "convert/source_asset.hpp"

#include "assets/script.hpp"
#include "convert/unused_settings.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

class DrawPreparer {
public:
    explicit DrawPreparer(SceneBuilder& builder)
        : builder_(builder), context_(builder.context), hierarchy_(builder.hierarchy) {}

    /// Converting them here, side by side, leaves only look-ups to `draw_of`, which also reports what fails.
    void convert_ahead(std::span<const Component* const> renderers) {
        std::set<ObjectKey> meshes;
        std::set<ObjectKey> materials;
        Report unheard;
        for (const Component* renderer : renderers) {
            unheard.attempt(Level::info, {}, [&] {
                const std::optional<ObjectKey> mesh = mesh_key(hierarchy_, *renderer);
                if (!mesh) return;
                meshes.insert(*mesh);
                for (const Value slot : renderer->fields["m_Materials"])
                    if (const auto material = hierarchy_.asset_at(*renderer, slot)) materials.insert(*material);
            });
        }
        std::vector<ObjectKey> keys(materials.begin(), materials.end());
        keys.insert(keys.end(), meshes.begin(), meshes.end());
        held_.resize(keys.size());
        context_.pool.for_each(keys.size(), [&](size_t i) {
            if (i < materials.size()) {
                convert_material(context_, keys[i]);
                report_unused_material_settings(context_, keys[i]);
            } else {
                unheard.attempt(Level::info, {}, [&] { held_[i] = convert_mesh(context_, keys[i]); });
            }
        });
    }

    Draw draw_of(const Component& renderer) {
        Draw draw{&renderer};
        builder_.attempt(renderer.owner, [&] { draw.mesh = mesh_of(renderer, draw.source); });
        if (!draw.mesh) return draw;
        bind_to_root_bone(draw);
        for (const Value slot : renderer.fields["m_Materials"])
            draw.materials.push_back(slot_material(builder_, renderer, slot));
        return draw;
    }

private:
    ConvertedMesh mesh_of(const Component& renderer, SourceAsset& source) {
        const std::optional<ObjectKey> key = mesh_key(hierarchy_, renderer);
        // ProBuilder rebuilds its mesh on loading, so one that is absent or was not saved does not matter.
        if (!key || (key->asset->built_in == BuiltIn::no && !context_.library.class_of(*key)))
            if (ConvertedMesh mesh = probuilder_mesh(renderer.owner)) return mesh;
        if (key && !is_batched(renderer)) source = source_asset(*key);
        if (key) return without_batch(builder_, renderer, convert_mesh(context_, *key));
        if (draws_text(renderer.owner))
            builder_.warn(Code::not_converted, renderer.owner,
                          "TextMesh Pro's text is not drawn, since the fields of its script could not be read");
        else
            builder_.inform(Code::not_drawn, renderer.owner,
                            "a renderer has no mesh; a script may make one when the game runs");
        return nullptr;
    }

    /// A player without type trees may give only the script's name.
    bool draws_text(ObjectIndex object) const {
        return std::ranges::any_of(hierarchy_[object].components, [&](const Component& script) {
            if (script.class_id != ClassId::mono_behaviour || !script.fields || !script.is_enabled()) return false;
            if (const Value text = script.fields["m_text"]; text && text.text().empty()) return false;
            std::string name;
            Report().attempt(Level::info, {},
                             [&] { name = context_.library.scripts().class_of(hierarchy_, script).name; });
            return name == "TextMeshPro";
        });
    }

    /// Unity draws a SkinnedMeshRenderer whose mesh has no bones where its Root Bone is, so that becomes its one bone.
    void bind_to_root_bone(Draw& draw) {
        const Component& renderer = *draw.renderer;
        const ObjectIndex bone = hierarchy_.object_at(renderer, renderer.fields["m_RootBone"]);
        if (bone == no_object || bone == renderer.owner || !draw.mesh->geometry.skin.empty()) return;
        ConvertedMesh& bound = bound_meshes_[draw.mesh];
        if (!bound) {
            MeshData mesh = *draw.mesh;
            mesh.geometry.bind_poses = {Mat4(1)};
            mesh.geometry.skin.assign(mesh.geometry.positions.size(), {.weights = {1}});
            bound = std::make_shared<const MeshData>(std::move(mesh));
        }
        draw = {.renderer = &renderer, .mesh = bound, .only_bone = bone};
    }

    ConvertedMesh probuilder_mesh(ObjectIndex object) {
        const Component* script = probuilder_script(hierarchy_[object]);
        if (!script) return nullptr;
        // Instances that override nothing share their fields.
        ConvertedMesh& mesh = probuilder_meshes_[script->fields.children().data()];
        if (!mesh) mesh = convert_probuilder_mesh(builder_, *script);
        return mesh;
    }

    SceneBuilder& builder_;
    Context& context_;
    const Hierarchy& hierarchy_;
    std::vector<ConvertedMesh> held_;
    std::map<const Value*, ConvertedMesh> probuilder_meshes_;
    std::map<ConvertedMesh, ConvertedMesh> bound_meshes_;
};

} // namespace

std::optional<ObjectKey> mesh_key(const Hierarchy& hierarchy, const Component& renderer) {
    const Component* holder = renderer.class_id == ClassId::skinned_mesh_renderer
                                  ? &renderer
                                  : hierarchy[renderer.owner].find(ClassId::mesh_filter);
    return holder ? hierarchy.asset_at(*holder, holder->fields["m_Mesh"]) : std::nullopt;
}

std::shared_ptr<const Material> slot_material(const SceneBuilder& builder, const Component& renderer, Value slot) {
    std::shared_ptr<const Material> material;
    builder.attempt(renderer.owner, [&] {
        try {
            if (const auto key = builder.hierarchy.asset_at(renderer, slot))
                material = convert_material(builder.context, *key);
            else
                builder.warn(Code::approximated, renderer.owner,
                             "an empty material slot, which Unity draws pink, got a plain material");
        } catch (const Error&) {
            material = known_material(builder.context, builder.hierarchy.guid_at(renderer, slot));
            if (!material) throw;
        }
    });
    return material ? material : stand_in_material(builder.context);
}

std::vector<Draw> prepare_draws(SceneBuilder& builder, std::span<const Component* const> renderers) {
    DrawPreparer preparer(builder);
    preparer.convert_ahead(renderers);
    std::vector<Draw> draws;
    draws.reserve(renderers.size());
    for (const Component* renderer : renderers) draws.push_back(preparer.draw_of(*renderer));
    return draws;
}

} // namespace unprefab
