#include "assets/saved_material.hpp"
#include "convert/animation/tracks.hpp"
#include "convert/light.hpp"
#include "convert/mesh/mesh.hpp"
#include "convert/project_settings.hpp"
#include "scene/material.hpp"

#include <glm/trigonometric.hpp>

#include "convert/animation/material_curves.hpp"
#include "convert/animation/sprite_frames.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using Property = Track::Property;
using CurveKind = PropertyCurve::Kind;
/// Red, green, blue and alpha; null where the clip has none.
using ColorCurves = std::array<const Curve*, 4>;

bool is_renderer(ClassId id) {
    constexpr auto any_renderer = static_cast<ClassId>(25);
    return id == ClassId::mesh_renderer || id == ClassId::skinned_mesh_renderer || id == any_renderer;
}

bool is_of_material(const PropertyCurve& property) {
    return property.kind == CurveKind::material && is_renderer(property.class_id);
}

const Component* renderer_of(const GameObject& object) {
    const Component* skinned = object.find(ClassId::skinned_mesh_renderer);
    return skinned ? skinned : object.find(ClassId::mesh_renderer);
}

std::string spelling(const CurveName& name) {
    return name.text.empty() ? fmt::format("with the hash {:08x}", name.hash) : name.text;
}

} // namespace

/// The curves of one clip on one object. Each kind of track takes those it uses, and the rest are reported.
class PropertyTracks::OfObject {
public:
    OfObject(PropertyTracks& all, const Player& player, const Clip& clip, ObjectIndex object,
             std::vector<const PropertyCurve*> curves, std::vector<Track>& tracks)
        : all_(all), builder_(all.builder_), player_(player), clip_(clip), object_(object), left_(std::move(curves)),
          tracks_(tracks) {}

    void make() {
        const GameObject& object = builder_.hierarchy[object_];
        const NodeIndex mesh = all_.node_with(object_, &Node::mesh);
        const NodeIndex light = all_.node_with(object_, &Node::light);
        add_visibility(mesh, light);
        if (object.find(ClassId::sprite_renderer)) add_sprite_frames();
        if (const Component* renderer = renderer_of(object); renderer && mesh != no_node) {
            add_morph_weights(mesh, *renderer);
            add_material_factors(mesh);
        }
        if (light != no_node) add_light(light, *object.find(ClassId::light));
        if (const NodeIndex camera = all_.node_with(object_, &Node::camera); camera != no_node) add_camera(camera);
        for (const PropertyCurve* property : left_) report(*property, mesh != no_node, light != no_node);
    }

private:
    /// The first curve that passes the test. All that do count as used.
    template <class Test>
    const Curve* take(Test test) {
        const Curve* found = nullptr;
        std::erase_if(left_, [&](const PropertyCurve* property) {
            if (!test(*property)) return false;
            if (!found && !property->curve.empty()) found = &property->curve;
            return true;
        });
        return found;
    }

    const Curve* take_field(ClassId class_id, std::string_view name) {
        return take([&, hash = name_hash(name)](const PropertyCurve& property) {
            return property.kind == CurveKind::field && property.class_id == class_id && property.name.hash == hash;
        });
    }

    void add(NodeIndex node, const Sampling& sampling, const Evaluate& evaluate,
             std::shared_ptr<const Material> material = {}) {
        if (std::ranges::count(sampling.curves, nullptr) == std::ssize(sampling.curves)) return;
        tracks_.push_back(
            {node, sampling.property, sample_keys(builder_.context, clip_, sampling, evaluate), std::move(material)});
    }

    void add_number(NodeIndex node, Property property, const Curve* curve, float factor, float lowest, float highest) {
        add(node, {property, {curve}, {factor}}, [&](float time, auto& values) {
            values.push_back(std::clamp(curve->evaluate(time) * factor, lowest, highest));
        });
    }

    /// The curves are sRGB. `rest` is linear, and so is the result.
    void add_light_color(NodeIndex node, const ColorCurves& curves, Vec3 rest) {
        add(node, {Property::light_color, {curves.begin(), curves.begin() + 3}, {rest.r, rest.g, rest.b}},
            [&](float time, auto& values) {
                for (int i = 0; i < 3; ++i)
                    values.push_back(std::min(
                        curves[i] ? srgb_to_linear(std::max(curves[i]->evaluate(time), 0.0F)) : rest[i], 1.0F));
            });
    }

    void add_visibility(NodeIndex mesh, NodeIndex light) {
        std::map<NodeIndex, std::vector<const Curve*>> switches;
        const auto add_switch = [&](NodeIndex node, auto is_class) {
            if (node == no_node) return;
            if (const Curve* curve = take([&](const PropertyCurve& p) { return is_switch(p) && is_class(p.class_id); }))
                switches[node].push_back(curve);
        };
        add_switch(object_, [](ClassId id) { return id == ClassId::game_object; });
        add_switch(mesh, [](ClassId id) { return is_renderer(id) || id == ClassId::sprite_renderer; });
        add_switch(light, [](ClassId id) { return id == ClassId::light; });
        for (const auto& entry : switches)
            add(entry.first, {Property::visibility, entry.second}, [&](float time, auto& values) {
                values.push_back(
                    std::ranges::all_of(entry.second, [&](auto* curve) { return is_on(curve->evaluate(time)); }));
            });
    }

    void add_sprite_frames() {
        const auto curve =
            std::ranges::find_if(left_, [](const PropertyCurve* property) { return is_sprite_curve(*property); });
        if (curve == left_.end()) return;
        Scene& scene = builder_.scene;
        const auto renderer = std::ranges::find(
            scene.sprites, object_, [&](const SpriteRenderer& sprite) { return owner_of(scene, sprite.node); });
        if (renderer == scene.sprites.end()) return;
        if (std::optional<Track> track = sprite_track(builder_, *renderer, clip_, **curve))
            tracks_.push_back(std::move(*track));
        left_.erase(curve);
    }

    void add_morph_weights(NodeIndex node, const Component& renderer) {
        const std::vector<float>& rest = builder_.scene.nodes[node].morph_weights;
        if (rest.empty() || std::ranges::count(left_, CurveKind::blend_shape, &PropertyCurve::kind) == 0) return;
        const std::optional<ObjectKey> key = builder_.hierarchy.asset_at(renderer, renderer.fields["m_Mesh"]);
        if (!key) return;
        const ConvertedMesh mesh = convert_mesh(builder_.context, *key);
        std::vector<float> full = mesh->morph_full_weights;
        full.resize(rest.size(), 100);
        Sampling sampling{Property::morph_weights, {}, rest};
        sampling.constants.insert(sampling.constants.end(), full.begin(), full.end());
        const bool clamps = project_settings(builder_.context, builder_.hierarchy.asset()).clamps_blend_shapes;
        sampling.constants.push_back(clamps ? 1 : 0);
        for (const MorphTarget& target : mesh->geometry.morph_targets)
            sampling.curves.push_back(take([hash = name_hash(target.name)](const PropertyCurve& property) {
                return property.kind == CurveKind::blend_shape && property.name.hash == hash;
            }));
        sampling.curves.resize(rest.size());
        add(node, sampling, [&](float time, auto& values) {
            for (size_t i = 0; i < rest.size(); ++i) {
                const float weight = sampling.curves[i] ? sampling.curves[i]->evaluate(time) / full[i] : rest[i];
                values.push_back(clamps ? std::clamp(weight, 0.0F, 1.0F) : weight);
            }
        });
    }

    std::vector<const PropertyCurve*> material_curves_of(const Clip& clip) const {
        std::vector<const PropertyCurve*> curves;
        for (const PropertyCurve& property : clip.properties)
            if (is_of_material(property) && player_.find(property.path) == object_) curves.push_back(&property);
        std::ranges::stable_sort(curves, {}, &PropertyCurve::component);
        return curves;
    }

    /// A factor ends at 1, so the strength rises to what any of the player's clips needs.
    void make_room_for_emission(Material& material) const {
        constexpr float limit = 1e6F;
        const Vec3 rest = material.emission * material.emission_strength;
        for (const Clip* clip : player_.clips)
            material.emission_strength =
                std::max(material.emission_strength,
                         std::min(MaterialCurves(material, material_curves_of(*clip)).brightest_emission(), limit));
        material.emission = glm::min(rest / material.emission_strength, 1.0F);
    }

    void add_factor(NodeIndex node, Property property, const MaterialCurves& curves,
                    const std::shared_ptr<Material>& material) {
        const bool is_emission = property == Property::emission;
        const std::vector<const PropertyCurve*>& used = is_emission ? curves.of_emission : curves.of_base_color;
        if (used.empty()) return;
        if (is_emission) make_room_for_emission(*material);
        Sampling sampling{.property = property,
                          .constants = {is_emission ? material->emission_strength : 1},
                          .owner = material->origin.get()};
        for (const PropertyCurve* curve : used) sampling.curves.push_back(&curve->curve);
        const auto evaluate = [&](float time, std::vector<float>& values) {
            const MaterialCurves::Factors factors = curves.at(time);
            for (int i = 0; i < (is_emission ? 3 : 4); ++i)
                values.push_back(is_emission ? std::min(factors.emission[i] / material->emission_strength, 1.0F)
                                             : factors.base_color[i]);
        };
        add(node, sampling, evaluate, material);
        std::erase_if(left_, [&](const PropertyCurve* curve) { return std::ranges::count(used, curve) != 0; });
    }

    void add_parameter(NodeIndex node, const ParameterCurve& driver, const std::shared_ptr<Material>& material) {
        const Curve& curve = driver.curve->curve;
        const auto evaluate = [&](float time, std::vector<float>& values) {
            values.push_back(driver.is_srgb ? srgb_to_linear(curve.evaluate(time)) : curve.evaluate(time));
        };
        add(node, {Property::shader_parameter, {&curve}, {driver.is_srgb ? 1.0F : 0.0F}}, evaluate, material);
        tracks_.back().parameter = driver.parameter;
        std::erase(left_, driver.curve);
    }

    void add_material_factors(NodeIndex node) {
        if (std::ranges::none_of(left_, [](const PropertyCurve* curve) { return is_of_material(*curve); })) return;
        const std::vector<const PropertyCurve*> all = material_curves_of(clip_);
        const auto is_changed = [&](const Primitive& primitive) {
            if (!primitive.material) return false;
            if (primitive.material->shading) return !parameter_curves(*primitive.material, all).empty();
            const MaterialCurves curves(*primitive.material, all);
            return !curves.of_base_color.empty() || !curves.of_emission.empty();
        };
        if (std::ranges::none_of(builder_.scene.meshes[*builder_.scene.nodes[node].mesh].primitives, is_changed))
            return;
        for (const std::shared_ptr<Material>& material : all_.own_materials(node)) {
            if (material->shading) {
                for (const ParameterCurve& curve : parameter_curves(*material, all))
                    add_parameter(node, curve, material);
                continue;
            }
            const MaterialCurves curves(*material, all);
            add_factor(node, Property::base_color, curves, material);
            add_factor(node, Property::emission, curves, material);
        }
    }

    void add_light(NodeIndex node, const Component& component) {
        constexpr float shortest = 1e-4F;
        constexpr float largest = 1e12F;
        const Light& light = builder_.scene.lights[builder_.scene.nodes[node].light.value_or(0)];
        const auto field = [&](std::string_view name) { return take_field(ClassId::light, name); };
        add_light_color(node, {field("m_Color.r"), field("m_Color.g"), field("m_Color.b"), field("m_Color.a")},
                        light.color);
        const Curve* intensity = field("m_Intensity");
        const std::function<float(float)> mapped = intensity_mapping(builder_, component, light);
        // Three points tell one mapping from another.
        add(node, {Property::light_intensity, {intensity}, {mapped(0.5F), mapped(1), mapped(2)}},
            [&](float time, auto& values) { values.push_back(mapped(intensity->evaluate(time))); });
        if (const Curve* range = field("m_Range"); light.range > 0)
            add_number(node, Property::light_range, range, 1, shortest, largest);
    }

    void add_camera(NodeIndex node) {
        constexpr float narrowest = 1e-5F;
        if (!builder_.scene.cameras[builder_.scene.nodes[node].camera.value_or(0)].is_orthographic)
            add_number(node, Property::vertical_fov, take_field(ClassId::camera, "field of view"), glm::radians(1.0F),
                       narrowest, glm::radians(179.0F));
    }

    void report(const PropertyCurve& property, bool has_mesh, bool has_light) const {
        constexpr std::string_view kinds[] = {"field", "blend shape", "material property", "reference"};
        // A curve on a renderer or light that is not written has nothing to change.
        const bool has_target =
            is_renderer(property.class_id) ? has_mesh : property.class_id != ClassId::light || has_light;
        if (property.kind == CurveKind::blend_shape && has_mesh) {
            builder_.inform(
                Code::not_converted, object_,
                fmt::format("a curve is left out, since the mesh has no blend shape {}", spelling(property.name)));
            return;
        }
        builder_.report(has_target ? Level::warning : Level::info, Code::not_converted, object_,
                        fmt::format("a curve on the {} {} of a {} is not converted",
                                    kinds[static_cast<size_t>(property.kind)], spelling(property.name),
                                    class_name(property.class_id)));
    }

    PropertyTracks& all_;
    SceneBuilder& builder_;
    const Player& player_;
    const Clip& clip_;
    ObjectIndex object_;
    std::vector<const PropertyCurve*> left_;
    std::vector<Track>& tracks_;
};

bool is_switch(const PropertyCurve& property) {
    return property.kind == CurveKind::field &&
           property.name.hash == name_hash(property.class_id == ClassId::game_object ? "m_IsActive" : "m_Enabled");
}

const Component* switched_component(const GameObject& object, const PropertyCurve& property) {
    if (property.class_id == ClassId::light || property.class_id == ClassId::sprite_renderer)
        return object.find(property.class_id);
    return is_renderer(property.class_id) ? renderer_of(object) : nullptr;
}

std::vector<Track> PropertyTracks::of(const Player& player, const Clip& clip) {
    std::map<ObjectIndex, std::vector<const PropertyCurve*>> by_object;
    for (const PropertyCurve& property : clip.properties)
        if (const ObjectIndex object = player.find(property.path);
            object != no_object && builder_.scene.nodes[object].is_written)
            by_object[object].push_back(&property);
    std::vector<Track> tracks;
    for (auto& [object, curves] : by_object) OfObject(*this, player, clip, object, std::move(curves), tracks).make();
    return tracks;
}

NodeIndex PropertyTracks::node_with(ObjectIndex object, std::optional<uint32_t> Node::* part) {
    const std::vector<Node>& nodes = builder_.scene.nodes;
    if (nodes[object].*part) return object;
    if (!helpers_) {
        helpers_.emplace();
        for (NodeIndex node = 0; node < nodes.size(); ++node)
            if (nodes[node].is_helper) helpers_->emplace(nodes[node].parent, node);
    }
    for (auto [helper, end] = helpers_->equal_range(object); helper != end; ++helper)
        if (nodes[helper->second].*part) return helper->second;
    return no_node;
}

std::span<const std::shared_ptr<Material>> PropertyTracks::own_materials(NodeIndex node) {
    const auto [entry, is_new] = own_materials_.try_emplace(node);
    if (!is_new) return entry->second;
    Scene& scene = builder_.scene;
    if (mesh_users_.empty())
        for (const Node& user : scene.nodes)
            if (user.mesh) ++mesh_users_[*user.mesh];
    uint32_t mesh = scene.nodes[node].mesh.value_or(0);
    if (--mesh_users_[mesh] > 0) {
        scene.meshes.push_back(Mesh(scene.meshes[mesh]));
        scene.nodes[node].mesh = mesh = static_cast<uint32_t>(scene.meshes.size() - 1);
    }
    for (Primitive& primitive : scene.meshes[mesh].primitives)
        if (primitive.material)
            primitive.material = entry->second.emplace_back(std::make_shared<Material>(*primitive.material));
    return entry->second;
}

} // namespace unprefab
