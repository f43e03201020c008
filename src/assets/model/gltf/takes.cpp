#include "assets/model/gltf/parts.hpp"
#include "assets/model/keyed_animation.hpp"

namespace unprefab::gltf_import {
namespace {

using Track = KeyedAnimation::Track;

Track times_of(File& file, Value sampler) {
    using enum Track::Interpolation;
    const std::string_view name = sampler["interpolation"].text();
    return {name == "STEP" ? step : name == "CUBICSPLINE" ? cubic : linear, file.numbers(sampler["input"], 1)};
}

/// Returns false if the channel cannot be played.
bool add_weights(Reading& reading, uint32_t node, Value sampler, KeyedAnimation::Take& take) {
    const auto shapes = reading.shapes_of_node.find(node);
    if (shapes == reading.shapes_of_node.end()) return false;
    const auto [first, count] = shapes->second;
    const std::vector<double> weights = reading.file.numbers(sampler["output"], 1);
    const double full_weight = reading.importer.full_weight();
    for (uint32_t shape = 0; shape < count; ++shape) {
        Track track = times_of(reading.file, sampler);
        for (size_t i = shape; i < weights.size(); i += count) track.values.emplace_back(weights[i] * full_weight);
        if (!track.is_sound()) return false;
        take.blend_shapes[first + shape] = std::move(track);
    }
    return true;
}

bool add_channel(Reading& reading, Value target, Value sampler, KeyedAnimation::Take& take) {
    if (!target["node"] || !sampler) return false;
    const uint32_t node = reading.file.index_in("nodes", target["node"]);
    const std::string_view path = target["path"].text();
    if (path == "weights") return add_weights(reading, node, sampler, take);
    Track track = times_of(reading.file, sampler);
    track.values = reading.file.vectors<glm::dvec4>(sampler["output"]);
    if (!track.is_sound() || (path != "translation" && path != "rotation" && path != "scale")) return false;
    KeyedAnimation::NodeTracks& tracks = take.nodes[node];
    (path == "translation" ? tracks.translation
     : path == "rotation"  ? tracks.rotation
                           : tracks.scale) = std::move(track);
    return true;
}

} // namespace

void name_takes(Reading& reading) {
    Importer& importer = reading.importer;
    for (uint32_t index = 0; index < reading.file["animations"].size(); ++index) {
        const std::string name = importer.name_of("animations", index);
        reading.scene.takes.push_back({.name = name,
                                       .identifier = importer.identify("animations", name),
                                       .loops = importer.settings["_animationLoopTime"].flag(true)});
    }
}

void read_takes(Reading& reading) {
    ImportedScene& scene = reading.scene;
    std::vector<KeyedAnimation::Take> takes;
    for (const Value animation : reading.file["animations"]) {
        ImportedTake& described = scene.takes[takes.size()];
        KeyedAnimation::Take& take = takes.emplace_back();
        for (const Value channel : animation["channels"])
            if (!add_channel(reading, channel["target"], animation["samplers"].at(channel["sampler"].integer()), take))
                reading.file.warn(
                    Code::not_converted, described.name,
                    "a channel is left out: its keys are damaged, or it plays no transform or blend shape");
        described.end = take.end();
    }
    scene.animation = std::make_shared<KeyedAnimation>(scene.nodes, std::move(takes));
}

} // namespace unprefab::gltf_import
