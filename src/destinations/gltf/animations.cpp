#include "destinations/gltf/animations.hpp"

#include "destinations/gltf/extras.hpp"
#include "scene/animation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace unprefab {
namespace {

using Property = Track::Property;

enum class Holder { node, light, camera, material };

struct Target {
    std::string_view type;
    size_t width;
    /// A channel's `path`, or a pointer with a {} for the holder's index.
    std::string_view path;
    Holder holder = Holder::node;
};

/// In the order of Track::Property.
constexpr Target targets[] = {
    {"VEC3", 3, "translation"},
    {"VEC4", 4, "rotation"},
    {"VEC3", 3, "scale"},
    {"SCALAR", 1, "weights"},
    {"SCALAR", 1, "/nodes/{}/extensions/KHR_node_visibility/visible"},
    {}, // A sprite's frames have become nodes by now.
    {"VEC3", 3, "/extensions/KHR_lights_punctual/lights/{}/color", Holder::light},
    {"SCALAR", 1, "/extensions/KHR_lights_punctual/lights/{}/intensity", Holder::light},
    {"SCALAR", 1, "/extensions/KHR_lights_punctual/lights/{}/range", Holder::light},
    {"SCALAR", 1, "/cameras/{}/perspective/yfov", Holder::camera},
    {"VEC4", 4, "/materials/{}/pbrMetallicRoughness/baseColorFactor", Holder::material},
    {"VEC3", 3, "/materials/{}/emissiveFactor", Holder::material},
};
static_assert(std::size(targets) == static_cast<size_t>(Property::emission) + 1);

const Target& target_of(const Track& track) {
    return targets[static_cast<size_t>(track.property)];
}

/// The keys of all tracks of some animations, in one buffer view.
class KeyStore {
public:
    struct Accessors {
        uint32_t times = 0;
        uint32_t values = 0;
    };

    KeyStore(GltfDocument& document, std::span<const Animation> animations) {
        for (const Animation& animation : animations)
            for (const Track& track : animation.tracks) {
                const auto [entry, is_new] = arrays_of_.try_emplace(track.keys.get());
                if (!is_new) continue;
                const Keys& keys = *track.keys;
                entry->second = {add({keys.times, &targets[static_cast<size_t>(Property::morph_weights)], Role::times}),
                                 add({keys.values, &target_of(track),
                                      track.property == Property::visibility ? Role::flags : Role::values})};
            }
        const uint32_t view = document.add_view(Bytes(std::move(data_)));
        for (Array& array : arrays_) write_accessor(document, view, array);
    }

    Accessors of(const Keys& keys) const {
        const Accessors indices = arrays_of_.at(&keys);
        return {arrays_[indices.times].accessor, arrays_[indices.values].accessor};
    }

private:
    enum class Role { times, values, flags };
    struct Array {
        std::span<const float> numbers;
        const Target* target;
        Role role;
        size_t offset = 0;
        uint32_t accessor = 0;
    };

    uint32_t add(Array array) {
        const ByteSpan bytes(reinterpret_cast<const uint8_t*>(array.numbers.data()), array.numbers.size_bytes());
        const auto [entry, is_new] =
            indices_.try_emplace({array.role, array.target->width, as_text(bytes)}, arrays_.size());
        if (!is_new) return entry->second;
        array.offset = data_.size();
        if (array.role == Role::flags)
            for (const float flag : array.numbers) data_.push_back(flag != 0);
        else
            data_.insert(data_.end(), bytes.begin(), bytes.end());
        data_.resize(data_.size() + -data_.size() % sizeof(float));
        arrays_.push_back(array);
        return entry->second;
    }

    static void write_accessor(GltfDocument& document, uint32_t view, Array& array) {
        const auto [json, index] =
            document.begin_accessor(array.role == Role::flags ? ComponentType::u8 : ComponentType::f32,
                                    array.target->type, array.numbers.size() / array.target->width);
        json.member("bufferView", view).member("byteOffset", array.offset);
        if (array.role == Role::times)
            json.key("min").array(array.numbers.first(1)).key("max").array(array.numbers.last(1));
        json.end_object();
        array.accessor = index;
    }

    std::vector<uint8_t> data_;
    std::vector<Array> arrays_;
    std::map<std::tuple<Role, size_t, std::string_view>, uint32_t> indices_;
    /// Indices into `arrays_`.
    std::unordered_map<const Keys*, Accessors> arrays_of_;
};

uint32_t holder_index(GltfMaterials& materials, const Scene& scene, const NodeNumbers& numbers, const Track& track) {
    switch (target_of(track).holder) {
    case Holder::light: return scene.nodes[track.node].light.value_or(0);
    case Holder::camera: return scene.nodes[track.node].camera.value_or(0);
    case Holder::material: return materials.add(*track.material);
    case Holder::node: break;
    }
    return numbers[track.node];
}

void write_target(GltfDocument& document, JsonWriter& json, std::string_view path, uint32_t index) {
    json.key("target").begin_object();
    if (path.starts_with('/'))
        json.member("path", "pointer")
            .key("extensions")
            .begin_object()
            .key(document.use("KHR_animation_pointer"))
            .begin_object()
            .member("pointer", fmt::format(fmt::runtime(path), index))
            .end_object()
            .end_object();
    else
        json.member("node", index).member("path", path);
    json.end_object();
}

} // namespace

std::set<NodeIndex> switched_nodes(const Scene& scene) {
    std::set<NodeIndex> nodes;
    for (const Animation& animation : scene.animations)
        for (const Track& track : animation.tracks)
            if (track.property == Property::visibility) nodes.insert(track.node);
    return nodes;
}

void write_animations(GltfDocument& document, GltfMaterials& materials, const Scene& scene,
                      const NodeNumbers& numbers) {
    if (scene.animations.empty()) return;
    std::optional<KeyStore> store;
    if (!document.shares_buffers()) store.emplace(document, scene.animations);
    for (const Animation& animation : scene.animations) {
        if (document.shares_buffers())
            document.add_shared_buffer(animation.clip_name, [&] { store.emplace(document, std::span(&animation, 1)); });
        JsonWriter& json =
            document.begin("animations").json.member("name", animation.name).key("channels").begin_array();
        JsonWriter samplers;
        std::map<std::tuple<uint32_t, uint32_t, bool>, size_t> indices;
        for (const Track& track : animation.tracks) {
            const auto [times, values] = store.value().of(*track.keys);
            const bool steps = track.keys->interpolation == Keys::Interpolation::step;
            const auto [entry, is_new] = indices.try_emplace({times, values, steps}, indices.size());
            if (is_new) {
                samplers.begin_object().member("input", times).member("output", values);
                if (steps) samplers.member("interpolation", "STEP");
                samplers.end_object();
            }
            json.begin_object().member("sampler", entry->second);
            write_target(document, json, target_of(track).path, holder_index(materials, scene, numbers, track));
            json.end_object();
        }
        json.end_array().key("samplers").begin_array().raw(samplers.text()).end_array();
        json.key("extras").begin_object().member("loop", animation.loops);
        json.key("unity").begin_object().raw(extras_of(animation)).end_object().end_object().end_object();
    }
}

} // namespace unprefab
