#include "destinations/gltf/extras.hpp"

#include "assets/asset.hpp"
#include "base/unique_names.hpp"
#include "destinations/gltf/controller_json.hpp"
#include "destinations/gltf/drawings_json.hpp"
#include "destinations/gltf/lighting_json.hpp"
#include "scene/material.hpp"

namespace unprefab {
namespace {

void write_terrain_layer(JsonWriter& json, const TerrainLayer& layer) {
    json.begin_object();
    if (layer.name) json.member("name", *layer.name);
    if (layer.is_known) {
        json.member("tile_size", layer.tile_size).member("tile_offset", layer.tile_offset).member("tint", layer.tint);
        json.member("metallic", layer.metallic)
            .member("smoothness", layer.smoothness)
            .member("normal_scale", layer.normal_scale);
    }
    write_path(json, "color_map", layer.color_map);
    write_path(json, "normal_map", layer.normal_map);
    write_path(json, "mask_map", layer.mask_map);
    if (layer.mask_map) json.member("mask_min", layer.mask_min).member("mask_max", layer.mask_max);
    json.end_object();
}

void write_terrain(JsonWriter& json, const Terrain& terrain) {
    const Heights& heights = *terrain.heights;
    write_path(json.begin_object(), "heights", terrain.height_image);
    json.member("resolution", heights.side).member("size", terrain.size);
    json.member("height_step", heights.height_step).member("origin", heights.origin);
    json.member("column_step", heights.column_step).member("row_step", heights.row_step);
    write_path(json, "holes", terrain.holes);
    if (!terrain.layers.empty()) {
        json.key("layers").begin_array();
        for (const TerrainLayer& layer : terrain.layers) write_terrain_layer(json, layer);
        json.end_array().key("weight_maps").begin_array();
        for (const AttachmentPtr& map : terrain.weight_maps) json.value(map->path);
        json.end_array();
    }
    json.member("max_error", terrain.max_error).end_object();
}

void write_humanoid(JsonWriter& json, const Humanoid& humanoid) {
    json.begin_object().member("scale", humanoid.scale).key("bones").begin_object();
    for (const Humanoid::Bone& bone : humanoid.bones) json.member(bone.name, bone.path);
    json.end_object().end_object();
}

void write_audio(JsonWriter& json, const AudioSource& source) {
    constexpr std::string_view rolloffs[] = {"logarithmic", "linear", "custom"};
    write_path(json.begin_object(), "clip", source.clip);
    json.member("enabled", source.is_enabled).member("play_on_awake", source.plays_on_awake);
    json.member("loop", source.loops).member("mute", source.is_muted);
    json.member("volume", source.volume).member("pitch", source.pitch).member("spatial_blend", source.spatial_blend);
    json.member("min_distance", source.min_distance).member("max_distance", source.max_distance);
    json.member("doppler", source.doppler).member("rolloff", rolloffs[static_cast<int>(source.rolloff)]);
    if (source.rolloff == AudioSource::Rolloff::custom) {
        json.key("rolloff_curve").begin_array();
        for (const CurveKey& key : source.rolloff_curve)
            json.value(Vec4(key.time, key.value, key.in_slope, key.out_slope));
        json.end_array();
    }
    json.end_object();
}

void write_particles(JsonWriter& json, const ParticleSystem& system, BlenderFit fit) {
    constexpr std::string_view modes[] = {"billboard", "stretched", "horizontal", "vertical", "mesh", "none"};
    write_fields(json.begin_object().key("settings"), system.settings.root(), fit);
    if (system.renderer) {
        json.member("render_mode", modes[static_cast<int>(system.renderer->mode)]);
        if (const FieldView mesh = system.renderer->mesh_reference.root()) write_json(json.key("mesh"), mesh);
    }
    json.end_object();
}

void write_script(JsonWriter& json, const Script& script, BlenderFit fit) {
    json.begin_object().key("class");
    script.class_name.empty() ? json.null() : json.value(script.class_name);
    if (!script.name_space.empty()) json.member("namespace", script.name_space);
    if (!script.assembly.empty()) json.member("assembly", script.assembly);
    if (!script.guid.empty())
        json.member("script_guid", script.guid).member("script_id", std::to_string(script.file_id));
    if (!script.is_enabled) json.member("enabled", false);
    if (script.unread_bytes != 0) json.member("unread_bytes", script.unread_bytes);
    for (const FieldView member : script.asset.root()) write_json(json.key(member.key()), member);
    write_fields(json.key("fields"), script.fields.root(), fit);
    if (!script.cut_fields.empty()) json.key("cut").array(script.cut_fields);
    json.end_object();
}

} // namespace

UnityExtras::UnityExtras(const Scene& scene, BlenderFit fit) : scene_(scene), fit_(fit) {
    UniqueNames names;
    for (const Animator& animator : scene.animators)
        if (const auto [use, is_new] = controllers_.try_emplace(animator.controller.get()); is_new)
            use->second = {names.add(animator.controller->name), &animator};
}

void UnityExtras::write_animator(JsonWriter& json, const Animator& animator) const {
    const ControllerUse& use = controllers_.at(animator.controller.get());
    json.begin_object().member("controller", use.name).member("root_motion", animator.applies_root_motion);
    json.key("clips").begin_array();
    for (const std::optional<uint32_t> clip : animator.clips)
        clip ? json.value(scene_.animations[*clip].name) : json.raw(fit_ == BlenderFit::all ? "\"\"" : "null");
    json.end_array();
    if (use.first == &animator) write_controller(json, *animator.controller);
    json.end_object();
}

void UnityExtras::write_object(NodeIndex index, const BeginMember& begin) const {
    constexpr std::string_view shadow_modes[] = {"off", "on", "two-sided", "only"};
    const Node& node = scene_.nodes[index];
    if (const PrefabInstance* instance = instances_.first(index))
        begin("prefab").value(scene_.prefabs[instance->prefab].path);
    if (node.layer != 0) begin("layer").value(node.layer);
    if (const Label* tag = tags_.first(index)) begin("tag").value(tag->text);
    if (const Label* name = id_names_.first(index)) begin("id_name").value(name->text);
    if (const Label* owner = owner_ids_.first(index)) begin("object").value(owner->text);
    if (const Terrain* terrain = terrains_.first(index)) write_terrain(begin("terrain"), *terrain);
    if (node.shadows != ShadowMode::on) begin("shadows").value(shadow_modes[static_cast<int>(node.shadows)]);
    if (const LightmapUse* use = lightmap_uses_.first(index)) write_lightmap_use(begin("lightmap"), *use);
    if (const ReflectionProbe* probe = probes_.first(index)) write_reflection_probe(begin("reflection_probe"), *probe);
    if (node.sorting_order != 0) begin("sorting_order").value(node.sorting_order);
    if (const Humanoid* humanoid = humanoids_.first(index)) write_humanoid(begin("humanoid"), *humanoid);
    if (node.light) begin("light").begin_object().raw(extras_of(scene_.lights[*node.light])).end_object();
    if (const Text* text = texts_.first(index)) write_text_settings(begin("text"), *text);
    // An image's mesh is on a helper, which has its element's settings too.
    const bool is_image = node.is_helper && node.parent != no_node;
    if (const UiElement* element = ui_elements_.first(is_image ? node.parent : index);
        element && (!is_image || (element->image && element->image->object == node.object)))
        write_ui(begin("ui"), scene_, *element);
    if (const Tilemap* tilemap = tilemaps_.first(index)) write_tilemap(begin("tilemap"), *tilemap);
    if (const Line* line = lines_.first(index)) write_line(begin("line"), *line);
    if (const AudioSource* source = audio_sources_.first(index)) write_audio(begin("audio"), *source);
    if (const ParticleSystem* system = particle_systems_.first(index))
        write_particles(begin("particles"), *system, fit_);
}

void UnityExtras::write_members(NodeIndex node, const BeginMember& begin) const {
    if (node != no_node) write_object(node, begin);
    if (const Environment* environment = environments_.first(node))
        write_lighting(begin("lighting"), *environment, scene_.lightmaps);
    if (const auto scripts = scripts_.all(node); !scripts.empty()) {
        JsonWriter& json = begin("components").begin_array();
        for (const Script* script : scripts) write_script(json, *script, fit_);
        json.end_array();
    }
    if (const Animator* animator = animators_.first(node)) write_animator(begin("animator"), *animator);
    if (const Entity* entity = entities_.first(node)) {
        JsonWriter& json = begin("entity").begin_object().member("type", entity->type);
        write_fields(json.key("data"), entity->data.root(), fit_);
        json.end_object();
    }
}

std::string UnityExtras::members_of(NodeIndex node) const {
    JsonWriter json;
    write_members(node, [&](std::string_view key) -> JsonWriter& { return json.key(key); });
    return json.take();
}

std::string extras_of(const Light& light) {
    constexpr std::string_view modes[] = {"realtime", "mixed", "baked"};
    constexpr std::string_view shadows[] = {"off", "hard", "soft"};
    return JsonWriter()
        .member("mode", modes[static_cast<int>(light.mode)])
        .member("shadows", shadows[static_cast<int>(light.shadows)])
        .take();
}

std::string extras_of(const Animation& animation) {
    JsonWriter json;
    json.member("clip", animation.clip_name);
    if (!animation.source.asset->is_built) json.member("source", animation.source.path);
    if (!animation.sounds.empty()) {
        json.key("sounds").begin_array();
        for (const Animation::Sound& sound : animation.sounds)
            json.begin_object()
                .member("clip", sound.clip->path)
                .member("time", sound.time)
                .member("offset", sound.offset)
                .member("duration", sound.duration)
                .end_object();
        json.end_array();
    }
    if (animation.events.empty()) return json.take();
    json.key("events").begin_array();
    for (const Animation::Event& event : animation.events) {
        json.begin_object().member("time", event.time).member("function", event.function).member("string", event.text);
        json.member("float", event.number).member("int", event.integer).end_object();
    }
    return json.end_array().take();
}

std::string extras_of(const Material& material) {
    JsonWriter json;
    for (const auto& [key, factor] : material.extra_factors)
        factor == Vec4(factor.x) ? json.member(key, factor.x) : json.member(key, factor);
    if (!material.source.path.empty()) json.member("source", material.source.path).member("shader", material.shader);
    if (material.custom) json.member("id", material.custom->id);
    return json.take();
}

} // namespace unprefab
