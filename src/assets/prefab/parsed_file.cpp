#include "assets/prefab/parsed_file.hpp"

#include "assets/animation/optimized_rigs.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace unprefab {
namespace {

/// Large objects that a scene or prefab may hold, and that are read only when something refers to them.
bool is_payload(ClassId id) {
    using enum ClassId;
    constexpr ClassId payloads[] = {mesh,   material, texture_2d, cubemap,      shader,       animation_clip, avatar,
                                    sprite, font,     audio_clip, light_probes, terrain_data, text_asset};
    return std::ranges::count(payloads, id) != 0;
}

bool shapes_the_picture(ClassId id) {
    using enum ClassId;
    constexpr ClassId core[] = {game_object,           transform, rect_transform, mesh_filter,    mesh_renderer,
                                skinned_mesh_renderer, light,     lod_group,      prefab_instance};
    return std::ranges::count(core, id) != 0;
}

Value add_item(ParsedFile& parsed, const ObjectFile& file, size_t index, const Library& library) {
    const ObjectInfo& info = file.objects()[index];
    Value fields;
    try {
        fields = library.read_fields(*parsed.asset, index, parsed.arena);
    } catch (const Error& error) {
        const bool matters = shapes_the_picture(info.class_id) || error.code() != Code::unsupported;
        library.report().add(matters ? Level::warning : Level::info, error,
                             {parsed.asset->source, fmt::format("{} {}", class_name(info.class_id), info.id)});
    }
    parsed.items.push_back({info, fields});
    return fields;
}

void add_instance(ParsedFile& parsed, const Library& library, int64_t id, Value fields) {
    const Value source = fields["m_SourcePrefab"].or_else(fields["m_ParentPrefab"]);
    // Before 2018.3 a prefab file holds an object of this class too, for itself.
    if (Reference::of(source).is_null() || fields["m_IsPrefabParent"].or_else(fields["m_IsPrefabAsset"]).flag()) return;
    const std::optional<ObjectKey> key = library.follow(*parsed.asset, source, {parsed.asset->source});
    parsed.instances.push_back({id, fields["m_Modification"], key ? key->asset : nullptr});
}

/// Before Unity 4 every GameObject of a prefab or model is saved as inactive, and its instances are active.
void activate_old_prefab(ParsedFile& parsed, const ObjectFile& file) {
    constexpr int64_t last_version_in_text = 3;
    const bool is_text = !file.version();
    if (!is_text && file.version() >= UnityVersion{4}) return;
    for (ParsedFile::Item& item : parsed.items) {
        if (item.info.class_id != ClassId::game_object || item.fields["m_IsActive"].flag(true)) continue;
        if (is_text && item.fields["serializedVersion"].integer(INT64_MAX) > last_version_in_text) continue;
        const std::span<Value> members = parsed.arena.allocate(item.fields.size());
        std::ranges::transform(item.fields.children(), members.begin(), [](const Value& member) {
            return member.key() == "m_IsActive" ? Value::of_integer(1).named(member.key()) : member;
        });
        item.fields = Value::of_map(members);
    }
}

} // namespace

Value component_reference(Value item) {
    return item["second"].or_else(item.at(0));
}

ParsedFile parse_file(const Library& library, const Asset& asset) {
    const ObjectFile& file = library.objects(asset);
    ParsedFile parsed{&asset};
    parsed.items.reserve(file.objects().size());
    for (size_t index = 0; index < file.objects().size(); ++index) {
        const ObjectInfo& info = file.objects()[index];
        if (is_payload(info.class_id)) continue;
        const Value fields = add_item(parsed, file, index, library);
        if (info.class_id == ClassId::prefab_instance) add_instance(parsed, library, info.id, fields);
    }
    std::set<ObjectKey> sources;
    for (const ParsedFile::Instance& instance : parsed.instances)
        if (instance.source) sources.insert({instance.source});
    for (const ObjectKey& source : sources) parsed.sources.push_back(source.asset);
    if (!asset.is_built && extension_of(asset.source) != ".unity") activate_old_prefab(parsed, file);
    restore_optimized_rigs(library, parsed);
    return parsed;
}

ParsedFile parse_file(const Library& library, ObjectKey game_object) {
    const ObjectFile& file = library.objects(*game_object.asset);
    ParsedFile parsed{game_object.asset};
    std::unordered_set<int64_t> seen{game_object.id};
    std::vector<int64_t> waiting{game_object.id};
    const auto visit = [&](Value field) {
        const Reference reference = Reference::of(field);
        if (reference.is_local() && seen.insert(reference.id).second) waiting.push_back(reference.id);
    };
    while (!waiting.empty()) {
        const std::optional<size_t> index = file.find(waiting.back());
        waiting.pop_back();
        if (!index) continue;
        const Value fields = add_item(parsed, file, *index, library);
        const ClassId class_id = file.objects()[*index].class_id;
        if (class_id == ClassId::game_object)
            for (const Value item : fields["m_Component"]) visit(component_reference(item));
        if (!is_transform(class_id)) continue;
        visit(fields["m_GameObject"]);
        for (const Value child : fields["m_Children"]) visit(child);
    }
    activate_old_prefab(parsed, file);
    restore_optimized_rigs(library, parsed);
    return parsed;
}

} // namespace unprefab
