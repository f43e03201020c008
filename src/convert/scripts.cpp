#include "convert/scripts.hpp"

#include "assets/script.hpp"
#include "convert/script_targets.hpp"
#include "formats/value_json.hpp"
#include "scene/permanent_id.hpp"

#include "convert/families.hpp"

#include <algorithm>

namespace unprefab {
namespace {

// Scripts hold whole meshes and font atlases, and one ScriptableObject can lead to all of a game's data.
constexpr size_t most_bytes_in_a_script = 64 << 10;
constexpr size_t most_bytes_on_nodes = 64 << 20;
constexpr size_t most_bytes_on_the_scene = 1 << 20;

/// What Unity itself keeps in every script.
bool is_bookkeeping(std::string_view key) {
    constexpr std::string_view keys[] = {"m_ObjectHideFlags", "m_CorrespondingSourceObject",
                                         "m_PrefabInstance",  "m_PrefabAsset",
                                         "m_PrefabInternal",  "m_PrefabParentObject",
                                         "m_GameObject",      "m_Enabled",
                                         "m_EditorHideFlags", "m_EditorClassIdentifier",
                                         "m_Script",          "m_Name",
                                         "m_UnreadBytes",     "serializedVersion"};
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

class ScriptConverter {
public:
    explicit ScriptConverter(SceneBuilder& builder)
        : builder_(builder), hierarchy_(builder.hierarchy), library_(builder.context.library),
          targets_(builder.context.cache<ScriptTargets>()) {}

    void add_components(ObjectIndex object) {
        for (const Component& component : hierarchy_[object].components) {
            const bool is_script = component.class_id == ClassId::mono_behaviour;
            if (!component.fields || !(is_script || comes_as_fields(component.class_id))) continue;
            builder_.attempt(object, [&] {
                add_script(is_script ? library_.scripts().class_of(hierarchy_, component)
                                     : ScriptClass{class_name(component.class_id), "UnityEngine"},
                           component.fields, object,
                           [&](FieldTree& tree, Value reference) { add_reference(tree, component, reference); });
            });
        }
    }

    /// Nearest first, so those that are cut are the farthest.
    void add_scriptable_objects() {
        room_ = most_bytes_on_the_scene;
        for (size_t done = 0; done < waiting_.size(); ++done) { // NOLINT(modernize-loop-convert): it grows
            const Object object = library_.read(waiting_[done]);
            const auto add = [&](FieldTree& tree, Value reference) {
                add_asset(tree, [&] { return library_.resolve(*object.key.asset, reference); }, reference);
            };
            add_script(library_.scripts().class_of(object), object.fields, no_object, add).asset =
                targets_.of(builder_.context, object.key).members;
        }
    }

private:
    using AddReference = std::function<void(FieldTree&, Value)>;

    Script& add_script(const ScriptClass& type, Value fields, ObjectIndex owner, const AddReference& add) {
        Script script{owner,
                      type.name,
                      type.name_space,
                      type.assembly,
                      type.guid ? type.guid.text() : "",
                      type.file_id,
                      fields["m_Enabled"].flag(true),
                      fields["m_UnreadBytes"].size()};
        const std::vector<Value> kept = fitting_fields(fields, script.cut_fields);
        add_fields(script.fields, Value::of_map(kept), [&](FieldTree& tree, Value reference) {
            add(tree, reference);
            return true;
        });
        if (!script.cut_fields.empty())
            builder_.warn(Code::limit_exceeded, owner,
                          fmt::format("some fields of the script {} were left out for their size; `unprefab extract "
                                      "--type script-data` writes them all",
                                      type.name.empty() ? type.guid.text() : type.full_name()));
        if (type.name_space != "UnityEngine") builder_.context.report.count("scripts", script.unread_bytes == 0);
        return builder_.scene.scripts.emplace_back(std::move(script));
    }

    std::vector<Value> fitting_fields(Value fields, std::vector<std::string>& cut) {
        std::vector<Value> kept;
        size_t room = std::min(room_, most_bytes_in_a_script);
        for (const Value& field : fields.children()) {
            if (is_bookkeeping(field.key())) continue;
            const size_t weight = weight_of(field, room);
            if (weight > room) {
                cut.emplace_back(field.key());
                continue;
            }
            kept.push_back(field);
            room -= weight;
            room_ -= weight;
        }
        return kept;
    }

    void add_reference(FieldTree& tree, const Component& from, Value reference) {
        const ObjectIndex object = hierarchy_.object_at(from, reference);
        if (object == no_object)
            return add_asset(tree, [&] { return hierarchy_.asset_at(from, reference); }, reference);
        const Node& node = builder_.scene.nodes[object];
        tree.begin_reference().member("id", text_of(node.id)).member("name", node.name);
        const Component* component = hierarchy_.component_at(from, reference);
        tree.member("type", class_name(component ? component->class_id : ClassId::game_object));
        if (component && component->class_id == ClassId::mono_behaviour)
            if (const ScriptClass script = library_.scripts().class_of(hierarchy_, *component); !script.name.empty())
                tree.member("class", script.name);
        tree.end_object();
    }

    void add_asset(FieldTree& tree, const std::function<std::optional<ObjectKey>()>& resolve, Value reference) {
        std::optional<ObjectKey> key;
        // The picture does not depend on it, so it is no warning.
        if (!builder_.context.report.attempt(Level::info, {builder_.root.source}, [&] { key = resolve(); })) {
            add_fields(tree.begin_object().key("missing"), reference);
            tree.end_object();
        } else if (!key) {
            tree.null();
        } else {
            const ScriptTarget& target = targets_.of(builder_.context, *key);
            tree.begin_reference();
            for (const FieldView member : target.members.root()) tree.member(member.key(), member);
            if (target.is_scriptable_object) tree.member("index", index_of(*key));
            tree.end_object();
        }
    }

    size_t index_of(ObjectKey scriptable_object) {
        const auto [entry, is_new] = indices_.emplace(scriptable_object, waiting_.size());
        if (is_new) waiting_.push_back(scriptable_object);
        return entry->second;
    }

    SceneBuilder& builder_;
    const Hierarchy& hierarchy_;
    const Library& library_;
    ScriptTargets& targets_;
    size_t room_ = most_bytes_on_nodes;
    std::map<ObjectKey, size_t> indices_;
    std::vector<ObjectKey> waiting_;
};

} // namespace

void convert_scripts(SceneBuilder& builder) {
    ScriptConverter converter(builder);
    for (ObjectIndex object = 0; object < builder.hierarchy.objects().size(); ++object)
        if (builder.is_converted(object)) converter.add_components(object);
    builder.attempt(no_object, [&] { converter.add_scriptable_objects(); });
}

} // namespace unprefab
