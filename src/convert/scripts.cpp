#include "convert/scripts.hpp"

#include "assets/script.hpp"
#include "convert/script_targets.hpp"
#include "formats/value_json.hpp"
#include "scene/permanent_id.hpp"

#include <algorithm>

namespace unprefab {
namespace {

// Scripts hold whole meshes and font atlases, and one ScriptableObject can lead to all of a game's data.
constexpr size_t most_bytes_in_a_bag = 64 << 10;
constexpr size_t most_bytes_on_nodes = 64 << 20;
constexpr size_t most_bytes_on_the_scene = 1 << 20;

/// What Unity itself keeps in every script.
bool is_bookkeeping(std::string_view key) {
    constexpr std::string_view keys[] = {
        "m_ObjectHideFlags", "m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset",
        "m_PrefabInternal",  "m_PrefabParentObject",        "m_GameObject",     "m_Enabled",
        "m_EditorHideFlags", "m_EditorClassIdentifier",     "m_Script",         "m_Name",
        "m_UnreadBytes"};
    return std::ranges::count(keys, key) != 0;
}

/// About how much JSON a value makes. It stops counting past `most`.
size_t weight_of(Value value, size_t most) {
    constexpr size_t number_weight = 4;
    size_t weight = value.key().size() + number_weight + value.text().size();
    if (value.kind() == Value::Kind::packed) weight += value.size() * number_weight;
    for (const Value& child : value.children()) {
        if (weight > most) break;
        weight += weight_of(child, most - weight);
    }
    return weight;
}

class ScriptWriter {
public:
    explicit ScriptWriter(SceneBuilder& builder)
        : builder_(builder), hierarchy_(builder.hierarchy), library_(builder.context.library),
          targets_(builder.context.cache<ScriptTargets>()) {}

    void write_components(ObjectIndex object) {
        JsonWriter json;
        for (const Component& component : hierarchy_[object].components) {
            if (component.class_id != ClassId::mono_behaviour || !component.fields) continue;
            builder_.attempt(object, [&] {
                json.raw(bag(library_.scripts().class_of(hierarchy_, component), component.fields, {}, object,
                             [&](JsonWriter& out, Value reference) { write_reference(out, component, reference); }));
            });
        }
        if (!json.empty())
            builder_.scene.nodes[object].extras.key("components").begin_array().raw(json.text()).end_array();
    }

    /// Nearest first, so those that are cut are the farthest.
    void write_scriptable_objects() {
        room_ = most_bytes_on_the_scene;
        JsonWriter json;
        for (size_t done = 0; done < waiting_.size(); ++done) { // NOLINT(modernize-loop-convert): it grows
            const Object object = library_.read(waiting_[done]);
            json.raw(bag(library_.scripts().class_of(object), object.fields,
                         targets_.of(builder_.context, object.key).members, no_object,
                         [&](JsonWriter& out, Value reference) {
                             const Asset& from = *object.key.asset;
                             write_asset(out, [&] { return library_.resolve(from, reference); }, reference);
                         }));
        }
        if (!json.empty()) builder_.scene.extras.key("components").begin_array().raw(json.text()).end_array();
    }

private:
    using WriteReference = std::function<void(JsonWriter&, Value)>;

    std::string bag(const ScriptClass& script, Value fields, std::string_view identity, ObjectIndex owner,
                    const WriteReference& write) {
        JsonWriter json;
        json.begin_object().key("class");
        script.name.empty() ? json.null() : json.value(script.name);
        if (!script.name_space.empty()) json.member("namespace", script.name_space);
        if (!script.assembly.empty()) json.member("assembly", script.assembly);
        if (script.guid)
            json.member("script_guid", script.guid.text()).member("script_id", std::to_string(script.file_id));
        if (!fields["m_Enabled"].flag(true)) json.member("enabled", false);
        if (const size_t unread = fields["m_UnreadBytes"].size()) json.member("unread_bytes", unread);
        json.raw(identity);

        std::vector<std::string_view> cut;
        const std::vector<Value> kept = fitting_fields(fields, cut);
        write_json(json.key("fields"), Value::of_map(kept), [&](JsonWriter& out, Value reference) {
            write(out, reference);
            return true;
        });
        if (!cut.empty()) {
            json.key("cut").array(cut);
            builder_.inform(Code::limit_exceeded, owner,
                            fmt::format("some fields of the script {} were left out for their size; `unprefab extract "
                                        "--type script-data` writes them all",
                                        script.name.empty() ? script.guid.text() : script.full_name()));
        }
        builder_.context.report.count("scripts", fields["m_UnreadBytes"].size() == 0);
        return json.end_object().take();
    }

    std::vector<Value> fitting_fields(Value fields, std::vector<std::string_view>& cut) {
        std::vector<Value> kept;
        size_t room = std::min(room_, most_bytes_in_a_bag);
        for (const Value& field : fields.children()) {
            if (is_bookkeeping(field.key())) continue;
            const size_t weight = weight_of(field, room);
            if (weight > room) {
                cut.push_back(field.key());
                continue;
            }
            kept.push_back(field);
            room -= weight;
            room_ -= weight;
        }
        return kept;
    }

    void write_reference(JsonWriter& json, const Component& from, Value reference) {
        const ObjectIndex object = hierarchy_.object_at(from, reference);
        if (object == no_object)
            return write_asset(json, [&] { return hierarchy_.asset_at(from, reference); }, reference);
        const Node& node = builder_.scene.nodes[object];
        json.begin_object();
        json.member("id", text_of(node.id));
        json.member("name", node.name);
        const Component* component = hierarchy_.component_at(from, reference);
        json.member("type", class_name(component ? component->class_id : ClassId::game_object));
        if (component && component->class_id == ClassId::mono_behaviour)
            if (const ScriptClass script = library_.scripts().class_of(hierarchy_, *component); !script.name.empty())
                json.member("class", script.name);
        json.end_object();
    }

    void write_asset(JsonWriter& json, const std::function<std::optional<ObjectKey>()>& resolve, Value reference) {
        std::optional<ObjectKey> key;
        // The picture does not depend on it, so it is no warning.
        if (!builder_.context.report.attempt(Level::info, {builder_.root.source}, [&] { key = resolve(); })) {
            write_json(json.begin_object().key("missing"), reference);
            json.end_object();
        } else if (!key) {
            json.null();
        } else {
            const ScriptTarget& target = targets_.of(builder_.context, *key);
            json.begin_object().raw(target.members);
            if (target.is_scriptable_object) json.member("index", place_of(*key));
            json.end_object();
        }
    }

    size_t place_of(ObjectKey scriptable_object) {
        const auto [entry, is_new] = places_.emplace(scriptable_object, waiting_.size());
        if (is_new) waiting_.push_back(scriptable_object);
        return entry->second;
    }

    SceneBuilder& builder_;
    const Hierarchy& hierarchy_;
    const Library& library_;
    ScriptTargets& targets_;
    size_t room_ = most_bytes_on_nodes;
    std::map<ObjectKey, size_t> places_;
    std::vector<ObjectKey> waiting_;
};

} // namespace

void convert_scripts(SceneBuilder& builder) {
    ScriptWriter writer(builder);
    for (ObjectIndex object = 0; object < builder.hierarchy.objects().size(); ++object)
        if (builder.is_converted(object)) writer.write_components(object);
    builder.attempt(no_object, [&] { writer.write_scriptable_objects(); });
}

} // namespace unprefab
