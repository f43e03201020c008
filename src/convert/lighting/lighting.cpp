#include "convert/lighting/lighting.hpp"

#include "convert/lighting/environment.hpp"
#include "convert/lighting/images.hpp"
#include "convert/lighting/probes.hpp"
#include "convert/lighting/volumes.hpp"
#include "convert/mesh/draw.hpp"
#include "convert/mesh/static_batch.hpp"
#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"
#include "scene/lod_group.hpp"

namespace unprefab {
namespace {

/// From here up, a lightmap index says that there is none.
constexpr uint64_t first_reserved_index = 0xFFFE;

/// In a project the results of a bake lie in a LightingData asset, which names the objects that they belong to. A
/// build has moved them into the scene's settings and components.
class LightingConverter {
public:
    explicit LightingConverter(SceneBuilder& builder)
        : builder_(builder), context_(builder.context), hierarchy_(builder.hierarchy) {}

    void convert() {
        if (const Component* settings = hierarchy_.settings(ClassId::lightmap_settings)) {
            attempt([&] { open_bake(*settings); });
            add_lightmaps();
            attempt([&] {
                if (const auto probes = in_bake(bake_.fields["m_LightProbes"]))
                    environment_.light_probes = attach_light_probes(context_, *probes, builder_.root.name);
            });
        }
        if (const Component* settings = hierarchy_.settings(ClassId::render_settings)) {
            read_render_settings(builder_, *settings, bake_.fields["m_BakedAmbientProbeInLinear"], environment_);
            attempt([&] { add_default_reflection(*settings); });
        }
        for (const GameObject& object : hierarchy_.objects()) {
            for (const Component& component : object.components) {
                if (!component.fields || !builder_.is_converted(component.owner)) continue;
                if (component.class_id == ClassId::reflection_probe) add_reflection_probe(component);
                if (component.fields["sharedProfile"]) convert_volume(builder_, component);
            }
        }
        if (environment_.ambient || environment_.light_probes || !builder_.scene.lightmaps.empty())
            builder_.scene.environments.push_back(std::move(environment_));
    }

private:
    void attempt(const std::function<void()>& work) const { builder_.attempt(no_object, work); }

    void open_bake(const Component& settings) {
        const Value reference = settings.fields["m_LightingDataAsset"].or_else(settings.fields["m_LightmapSnapshot"]);
        if (!reference) {
            bake_ = {.key = hierarchy_.origin(settings.entry), .fields = settings.fields};
        } else if (const auto key = hierarchy_.asset_at(settings, reference);
                   key && key->asset->built_in == BuiltIn::no) {
            bake_ = context_.library.read(*key);
        }
    }

    std::optional<ObjectKey> in_bake(Value reference) const {
        return reference ? context_.library.resolve(*bake_.key.asset, reference) : std::nullopt;
    }

    const Component* component_named(Value id) const {
        return hierarchy_.component_by_id(id["targetObject"].integer(), id["targetPrefab"].integer());
    }

    void add_lightmaps() {
        constexpr int64_t directional_specular = 2;
        const Value lightmaps = bake_.fields["m_Lightmaps"];
        if (lightmaps.size() == 0) return;
        std::vector<Lightmap>& entries = builder_.scene.lightmaps;
        entries.resize(lightmaps.size());
        context_.pool.for_each(entries.size(), [&](size_t i) {
            const auto image = [&](Value reference, LightingImage kind) {
                AttachmentPtr file;
                attempt([&] {
                    if (const auto key = in_bake(reference)) file = attach_lighting_image(context_, *key, kind);
                });
                return file;
            };
            const Value maps = lightmaps.at(i);
            entries[i].color = image(maps["m_Lightmap"], LightingImage::lightmap);
            context_.report.count("lightmaps", entries[i].color != nullptr);
            if (!entries[i].color) return;
            entries[i].directions =
                image(maps["m_DirLightmap"].or_else(maps["m_IndirectLightmap"]), LightingImage::directions);
            entries[i].shadow_mask = image(maps["m_ShadowMask"], LightingImage::shadow_mask);
        });
        if (bake_.fields["m_LightmapsMode"].integer() == directional_specular && lightmaps.at(0)["m_IndirectLightmap"])
            builder_.warn(
                Code::approximated, no_object,
                "these Directional Specular lightmaps hold indirect light half an image to the right of direct light");
        assign_lightmaps();
    }

    void find_drawn_meshes() {
        const Scene& scene = builder_.scene;
        const auto add = [&](NodeIndex node, uint32_t mesh) {
            without_lightmap_.try_emplace(scene.nodes[node].is_helper ? scene.nodes[node].parent : node, node, mesh);
        };
        for (NodeIndex node = 0; node < scene.nodes.size(); ++node)
            if (const std::optional<uint32_t> mesh = scene.nodes[node].mesh) add(node, *mesh);
        for (const LodGroup& group : scene.lod_groups)
            for (const LodGroup::Level& level : group.levels)
                for (const PlacedMesh& placed : level.renderers) add(placed.node, placed.mesh);
    }

    void assign_lightmaps() {
        find_drawn_meshes();
        const Value ids = bake_.fields["m_LightmappedRendererDataIDs"];
        for (size_t i = 0; i < ids.size(); ++i) {
            const Value data = bake_.fields["m_LightmappedRendererData"].at(i);
            if (const Component* renderer = component_named(ids.at(i)))
                assign_lightmap(*renderer, data["lightmapIndex"], data["lightmapST"]);
            else
                builder_.inform(Code::unresolved_object, no_object,
                                "the bake names a renderer that the scene no longer has");
        }
        if (ids) return;
        for (const GameObject& object : hierarchy_.objects())
            for (const Component& component : object.components)
                if (component.class_id == ClassId::mesh_renderer || component.class_id == ClassId::terrain ||
                    component.class_id == ClassId::skinned_mesh_renderer)
                    assign_lightmap(component, component.fields["m_LightmapIndex"],
                                    component.fields["m_LightmapTilingOffset"]);
    }

    /// Throws Error unless the output has the UVs that the bake used.
    void require_baked_uvs(const Component& renderer) const {
        if (renderer.class_id == ClassId::terrain || is_batched(renderer)) return;
        const std::optional<ObjectKey> mesh = mesh_key(hierarchy_, renderer);
        if (!mesh || convert_mesh(context_, *mesh)->lacks_generated_lightmap_uvs)
            fail(Code::not_converted,
                 "Unity generated this mesh's lightmap UVs, and the source does not hold them, so it "
                 "got no lightmap; convert a build of the project to get it");
    }

    void assign_lightmap(const Component& renderer, Value index_field, Value tiling) {
        const auto index = static_cast<uint64_t>(index_field.integer(-1));
        const auto drawn = without_lightmap_.find(renderer.owner);
        if (index >= first_reserved_index || drawn == without_lightmap_.end()) return;
        const NodeIndex node = drawn->second.first;
        const std::vector<Lightmap>& lightmaps = builder_.scene.lightmaps;
        const Mesh& mesh = builder_.scene.meshes[drawn->second.second];
        without_lightmap_.erase(drawn);
        // A static batch has the scale and offset worked into its UVs.
        const Vec4 st = is_batched(renderer) ? Vec4(1, 1, 0, 0) : vec4_of(tiling, {1, 1, 0, 0});
        const bool fits = builder_.attempt(renderer.owner, [&] {
            if (index >= lightmaps.size() || !is_finite(st))
                fail(Code::damaged, "its place in lightmap {} of {} cannot be right", index, lightmaps.size());
            require_baked_uvs(renderer);
        });
        const bool is_placed = fits && lightmaps[index].color;
        context_.report.count("lightmapped_renderers", is_placed);
        if (!is_placed) return;
        const bool has_second_set = !mesh.geometry->uvs[1].empty();
        builder_.scene.lightmap_uses.push_back(
            {node, static_cast<uint32_t>(index), has_second_set ? 1 : 0, Vec2(st), {st.z, 1 - st.y - st.w}});
    }

    void add_default_reflection(const Component& settings) {
        const Value fields = settings.fields;
        const bool is_custom = fields["m_DefaultReflectionMode"].flag();
        std::optional<ObjectKey> key =
            hierarchy_.asset_at(settings, fields[is_custom ? "m_CustomReflection" : "m_GeneratedSkyboxReflection"]);
        // The sky's cubemap follows those of the probes.
        if (!key && !is_custom)
            key = in_bake(
                bake_.fields["m_BakedReflectionProbeCubemaps"].at(bake_.fields["m_BakedReflectionProbes"].size()));
        if (!key || key->asset->built_in != BuiltIn::no) return;
        environment_.reflection = attach_lighting_image(context_, *key, LightingImage::cubemap);
        environment_.reflection_intensity = bounded(fields["m_ReflectionIntensity"], 1, 0, largest);
    }

    std::optional<ObjectKey> baked_cubemap(const Component& probe) const {
        const Value ids = bake_.fields["m_BakedReflectionProbes"];
        for (size_t i = 0; i < ids.size(); ++i)
            if (component_named(ids.at(i)) == &probe)
                return in_bake(bake_.fields["m_BakedReflectionProbeCubemaps"].at(i));
        return hierarchy_.asset_at(probe, probe.fields["m_BakedTexture"]);
    }

    void add_reflection_probe(const Component& component) {
        using Mode = ReflectionProbe::Mode;
        const Value fields = component.fields;
        if (!component.is_enabled())
            return builder_.inform(Code::not_drawn, component.owner, "a disabled ReflectionProbe was left out");
        ReflectionProbe probe{.node = component.owner,
                              .mode = static_cast<Mode>(bounded(fields["m_Mode"], 0, 0, 2)),
                              .size = finite_or_zero(vec3_of(fields["m_BoxSize"])),
                              .offset = builder_.mirror(finite_or_zero(vec3_of(fields["m_BoxOffset"]))),
                              .has_box_projection = fields["m_BoxProjection"].flag(),
                              .blend_distance = bounded(fields["m_BlendDistance"], 0, 0, largest),
                              .importance = fields["m_Importance"].integer(1),
                              .intensity = bounded(fields["m_IntensityMultiplier"], 1, 0, largest)};
        builder_.attempt(component.owner, [&] {
            if (probe.mode == Mode::realtime) return;
            const auto key = probe.mode == Mode::custom ? hierarchy_.asset_at(component, fields["m_CustomBakedTexture"])
                                                        : baked_cubemap(component);
            if (key) probe.cubemap = attach_lighting_image(context_, *key, LightingImage::cubemap);
        });
        builder_.scene.reflection_probes.push_back(std::move(probe));
    }

    static constexpr float largest = 1e9F;

    SceneBuilder& builder_;
    Context& context_;
    const Hierarchy& hierarchy_;
    /// The LightingData, or a built scene's LightmapSettings. Its fields are absent if there is no bake.
    Object bake_;

    /// The node and mesh of each drawn object that has no lightmap yet.
    std::map<ObjectIndex, std::pair<NodeIndex, uint32_t>> without_lightmap_;
    Environment environment_;
};

} // namespace

void convert_lighting(SceneBuilder& builder) {
    LightingConverter(builder).convert();
}

} // namespace unprefab
