#include "destinations/godot/nodes/sounds.hpp"

#include "destinations/godot/resources/imports.hpp"
#include "scene/node_tree.hpp"

namespace unprefab::godot {
namespace {

float decibels_of(const AudioSource& source) {
    constexpr float silence = -80;
    return source.is_muted || !(source.volume > 0) ? silence
                                                   : std::max(rounded(20 * std::log10(source.volume)), silence);
}

void set_player(Builder& builder, const AudioSource& source, TreeIndex player) {
    ResourcePtr stream = imported_sound(builder.project, source.clip);
    // Godot loops a file for all its players or for none, but a list of one file loops for its own.
    if (stream && source.loops)
        stream = embedded_resource("AudioStreamPlaylist",
                                   Properties().set("fade_time", 0.0F).set("stream_count", 1).set("stream_0", stream));
    if (!(source.pitch > 0))
        builder.warn(Code::approximated, source.node, "a sound that plays backwards or stands still plays forwards");
    builder.properties(player)
        .set("stream", stream)
        .set("volume_db", decibels_of(source), 0.0F)
        .set("pitch_scale", source.pitch > 0 ? source.pitch : 1, 1.0F)
        .set("autoplay", source.plays_on_awake && source.is_enabled, false);
}

void set_rolloff(Builder& builder, const AudioSource& source, TreeIndex player) {
    constexpr int only_by_max_distance = 3;
    constexpr float unfiltered = 20500;
    const bool is_logarithmic = source.rolloff == AudioSource::Rolloff::logarithmic;
    builder.properties(player)
        .set("attenuation_model", is_logarithmic ? 0 : only_by_max_distance, 0)
        .set("unit_size", std::max(source.min_distance, 0.1F), 10.0F)
        .set("max_db", decibels_of(source), 3.0F)
        .set("max_distance", is_logarithmic ? 0 : std::max(source.max_distance, 0.0F), 0.0F)
        .set("attenuation_filter_cutoff_hz", unfiltered);
    if (source.rolloff == AudioSource::Rolloff::custom)
        builder.warn(Code::approximated, source.node, "a sound fades evenly with distance, not by its own curve");
}

} // namespace

void add_sounds(Builder& builder) {
    for (const AudioSource& source : builder.scene.audio_sources) {
        if (!builder.scene.nodes[source.node].is_written) continue;
        if (source.spatial_blend > 0 && source.spatial_blend < 1)
            builder.inform(Code::approximated, source.node,
                           "a sound that is partly spatial became the kind that it is nearer to");
        const TreeIndex player = is_spatial(source)
                                     ? builder.part_at(source.node, Part::Kind::sound).tree_node
                                     : builder.add(builder.node_of(owner_of(builder.scene, source.node)),
                                                   {.object = builder.scene.nodes[source.node].object,
                                                    .type = "AudioStreamPlayer",
                                                    .wanted_name = "AudioStreamPlayer",
                                                    .switched_off = Properties().set("autoplay", false)});
        set_player(builder, source, player);
        if (is_spatial(source) && builder.scene.is_flat)
            builder.properties(player).set("max_distance", std::max(source.max_distance * pixels_per_metre, 1.0F));
        else if (is_spatial(source))
            set_rolloff(builder, source, player);
    }
}

} // namespace unprefab::godot
