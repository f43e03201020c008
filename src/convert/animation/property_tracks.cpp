#include "assets/saved_material.hpp"
#include "convert/animation/tracks.hpp"
#include "convert/light.hpp"
#include "convert/mesh/mesh.hpp"
#include "convert/project_settings.hpp"
#include "scene/material.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace unprefab {
namespace {

using Property = Track::Property;
using Kind = PropertyCurve::Kind;
using Names = std::span<const std::string_view>;
/// Red, green, blue and alpha; null where the clip has none.
using ColorCurves = std::array<const Curve*, 4>;

constexpr std::string_view base_color_names[] = {"_BaseColor", "_UnlitColor", "_MainColor", "_Color", "_TintColor"};
constexpr std::string_view emission_names[] = {"_EmissiveColor", "_EmissionColor"};

bool is_renderer(ClassId id) {
    constexpr auto any_renderer = static_cast<ClassId>(25);
    return id == ClassId::mesh_renderer || id == ClassId::skinned_mesh_renderer || id == any_renderer;
}

bool is_material_property(const PropertyCurve& property, std::string_view name) {
    constexpr uint32_t known_bits = 0x0FFF'FFFF;
    return property.kind == Kind::material && property.component != PropertyCurve::whole &&
           is_renderer(property.class_id) && ((property.name.hash ^ name_hash(name)) & known_bits) == 0;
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
        if (const Component* renderer = renderer_of(object); renderer && mesh != no_node) {
            add_morph_weights(mesh, *renderer);
            add_base_color(mesh);
            add_emission(mesh, *renderer);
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
            return property.kind == Kind::field && property.class_id == class_id && property.name.hash == hash;
        });
    }

    /// The curves of the first of the names that has any.
    std::optional<ColorCurves> take_color(Names names) {
        for (const std::string_view name : names) {
            ColorCurves curves{};
            for (int i = 0; i < 4; ++i)
                curves[i] =
                    take([&](const PropertyCurve& p) { return p.component == i && is_material_property(p, name); });
            if (curves != ColorCurves{}) return curves;
        }
        return std::nullopt;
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

    /// `rest` is linear, and so is the result, which is divided by `unit`.
    void add_color(NodeIndex node, Property property, const ColorCurves& curves, Vec4 rest, bool is_srgb,
                   float unit = 1, std::shared_ptr<const Material> material = {}) {
        const int size = property == Property::base_color ? 4 : 3;
        const Sampling sampling{property,
                                {curves.begin(), curves.begin() + size},
                                {rest.r, rest.g, rest.b, rest.a, unit, is_srgb ? 1.0F : 0.0F}};
        const auto evaluate = [&](float time, std::vector<float>& values) {
            for (int i = 0; i < size; ++i) {
                const float saved = curves[i] ? std::max(curves[i]->evaluate(time), 0.0F) : rest[i];
                values.push_back(
                    std::min((curves[i] && is_srgb && i < 3 ? srgb_to_linear(saved) : saved) / unit, 1.0F));
            }
        };
        add(node, sampling, evaluate, std::move(material));
    }

    void add_visibility(NodeIndex mesh, NodeIndex light) {
        std::map<NodeIndex, std::vector<const Curve*>> switches;
        const auto add_switch = [&](NodeIndex node, auto is_class) {
            if (node == no_node) return;
            if (const Curve* curve = take([&](const PropertyCurve& p) { return is_switch(p) && is_class(p.class_id); }))
                switches[node].push_back(curve);
        };
        add_switch(object_, [](ClassId id) { return id == ClassId::game_object; });
        add_switch(mesh, is_renderer);
        add_switch(light, [](ClassId id) { return id == ClassId::light; });
        for (const auto& entry : switches)
            add(entry.first, {Property::visibility, entry.second}, [&](float time, auto& values) {
                values.push_back(
                    std::ranges::all_of(entry.second, [&](auto* curve) { return is_on(curve->evaluate(time)); }));
            });
    }

    void add_morph_weights(NodeIndex node, const Component& renderer) {
        const std::vector<float>& rest = builder_.scene.nodes[node].morph_weights;
        if (rest.empty() || std::ranges::count(left_, Kind::blend_shape, &PropertyCurve::kind) == 0) return;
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
                return property.kind == Kind::blend_shape && property.name.hash == hash;
            }));
        sampling.curves.resize(rest.size());
        add(node, sampling, [&](float time, auto& values) {
            for (size_t i = 0; i < rest.size(); ++i) {
                const float weight = sampling.curves[i] ? sampling.curves[i]->evaluate(time) / full[i] : rest[i];
                values.push_back(clamps ? std::clamp(weight, 0.0F, 1.0F) : weight);
            }
        });
    }

    void add_base_color(NodeIndex node) {
        if (const std::optional<ColorCurves> curves = take_color(base_color_names))
            for (const std::shared_ptr<Material>& material : all_.own_materials(node))
                add_color(node, Property::base_color, *curves, material->base_color, true, 1, material);
    }

    /// Standard saves its emission as sRGB, and the shaders of the scriptable pipelines save theirs linear.
    bool has_srgb_emission(const Component& renderer) const {
        bool is_srgb = true;
        Report().attempt(Level::info, {}, [&] {
            if (const auto key = builder_.hierarchy.asset_at(renderer, renderer.fields["m_Materials"].at(0)))
                is_srgb = !load_material(builder_.context.library, *key).colors.contains("_BaseColor");
        });
        return is_srgb;
    }

    /// The highest that any of the player's clips makes it, as saved.
    float brightest_emission() const {
        float brightest = 1;
        for (const Clip* clip : player_.clips)
            for (const PropertyCurve& property : clip->properties)
                if (property.component < 3 && player_.find(property.path) == object_ &&
                    std::ranges::any_of(
                        emission_names, [&](auto name) { return is_material_property(property, name); }))
                    for (const float value : property.curve.values) brightest = std::max(brightest, value);
        constexpr float limit = 1e6F;
        return std::min(brightest, limit);
    }

    void add_emission(NodeIndex node, const Component& renderer) {
        const std::optional<ColorCurves> curves = take_color(emission_names);
        if (!curves) return;
        const bool is_srgb = has_srgb_emission(renderer);
        const float brightest = is_srgb ? srgb_to_linear(brightest_emission()) : brightest_emission();
        for (const std::shared_ptr<Material>& material : all_.own_materials(node)) {
            // A factor ends at 1, so the strength rises to what the clips need.
            const Vec3 rest = material->emission * material->emission_strength;
            material->emission_strength = std::max(material->emission_strength, brightest);
            material->emission = glm::min(rest / material->emission_strength, 1.0F);
            if (!material->is_unlit)
                add_color(node, Property::emission, *curves, Vec4(rest, 1), is_srgb, material->emission_strength,
                          material);
        }
    }

    void add_light(NodeIndex node, const Component& component) {
        constexpr float shortest = 1e-4F;
        constexpr float largest = 1e12F;
        const Light& light = builder_.scene.lights[builder_.scene.nodes[node].light.value_or(0)];
        const auto field = [&](std::string_view name) { return take_field(ClassId::light, name); };
        add_color(node, Property::light_color,
                  {field("m_Color.r"), field("m_Color.g"), field("m_Color.b"), field("m_Color.a")},
                  Vec4(light.color, 1), true);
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
        if (property.kind == Kind::blend_shape && has_mesh) {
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
    return property.kind == Kind::field &&
           property.name.hash == name_hash(property.class_id == ClassId::game_object ? "m_IsActive" : "m_Enabled");
}

const Component* switched_component(const GameObject& object, const PropertyCurve& property) {
    if (property.class_id == ClassId::light) return object.find(ClassId::light);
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
