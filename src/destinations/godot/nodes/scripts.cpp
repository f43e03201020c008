#include "destinations/godot/nodes/scripts.hpp"

#include "destinations/godot/resources/references.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>
#include <unordered_map>

namespace unprefab::godot {
namespace {

/// The GameObjects, by the text of their permanent ids.
using ObjectsById = std::unordered_map<std::string, NodeIndex>;

ObjectsById objects_by_id(const Scene& scene) {
    ObjectsById objects;
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node)
        if (!scene.nodes[node].is_helper && scene.nodes[node].is_written)
            objects.emplace(text_of(scene.nodes[node].id), node);
    return objects;
}

std::optional<NodeIndex> object_named_by(const ObjectsById& objects, FieldView reference) {
    const auto found = objects.find(std::string(reference["id"].text()));
    return found == objects.end() ? std::nullopt : std::optional(found->second);
}

void add_targets(Builder& builder, const ObjectsById& objects, FieldView field) {
    if (field.kind() != FieldView::Kind::reference)
        for (const FieldView inner : field) add_targets(builder, objects, inner);
    else if (const std::optional<NodeIndex> object = object_named_by(objects, field))
        builder.node_of(*object);
}

/// Godot takes only identifiers as names of metadata.
std::string identifier_of(std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return !(c >= '0' && c <= '9') && !(c >= 'a' && c <= 'z') && !(c >= 'A' && c <= 'Z'); },
        '_');
    // The editor hides a name that starts with an underscore.
    return name.empty() || name.front() == '_' || name.front() <= '9' ? "Script" + name : name;
}

/// Unity's vectors and colours as Godot's, with the numbers that Unity saved.
std::optional<Variant> vector_of(FieldView map) {
    constexpr std::pair<std::string_view, std::string_view> types[] = {
        {"xy", "Vector2"}, {"xyz", "Vector3"}, {"xyzw", "Vector4"}, {"rgba", "Color"}};
    std::string keys;
    std::vector<float> numbers;
    for (const FieldView member : map) {
        if (member.key().size() != 1 || member.kind() != FieldView::Kind::number) return std::nullopt;
        keys += member.key();
        numbers.push_back(static_cast<float>(member.number()));
    }
    for (const auto& [members, type] : types)
        if (keys == members) return Variant::numbers(type, numbers);
    return std::nullopt;
}

/// Gives a reference its value, or leaves it to stay a dictionary.
using Resolve = std::function<std::optional<Variant>(FieldView)>;

Variant field_value(FieldView field, const Resolve& resolve) {
    using enum FieldView::Kind;
    if (field.kind() == boolean || field.kind() == number) return Variant::literal(std::string(field.text()));
    if (field.kind() == text) return Variant::string(field.text());
    if (field.kind() == list) {
        std::vector<Variant> items;
        for (const FieldView item : field) items.push_back(field_value(item, resolve));
        return Variant::array(items);
    }
    if (!field.has_members()) return {};
    if (std::optional<Variant> value = field.kind() == reference ? resolve(field) : vector_of(field))
        return std::move(*value);
    std::vector<std::pair<std::string, Variant>> members;
    for (const FieldView member : field)
        // An index into a list of this scene alone.
        if (field.kind() != reference || member.key() != "index")
            members.emplace_back(member.key(), field_value(member, resolve));
    return Variant::dictionary(members);
}

Variant script_value(const Script& script, const Resolve& resolve) {
    std::vector<std::pair<std::string, Variant>> members{{"class", Variant::string(script.full_name())}};
    if (script.class_name.empty()) members.emplace_back("guid", Variant::string(script.guid));
    if (!script.is_enabled) members.emplace_back("enabled", false);
    members.emplace_back("fields", field_value(script.fields.root(), resolve));
    return Variant::dictionary(members);
}

class ScriptSetter {
public:
    explicit ScriptSetter(Builder& builder) : builder_(builder), objects_(objects_by_id(builder.scene)) {}

    void set_all() {
        for (const Script& script : builder_.scene.scripts)
            if (script.asset.root()) save_scriptable_object(script);
        for (const Script& script : builder_.scene.scripts)
            if (!script.asset.root())
                set(script.node, identifier_of(script.class_name),
                    [&](const Resolve& resolve) { return script_value(script, resolve); });
        for (const Entity& entity : builder_.scene.entities)
            set(entity.node, "entity", [&](const Resolve& resolve) {
                return Variant::dictionary(
                    {{"type", Variant::string(entity.type)}, {"data", field_value(entity.data.root(), resolve)}});
            });
    }

private:
    std::optional<ObjectKey> key_of(FieldView reference) const {
        return key_of_reference(builder_.context.library, reference, *builder_.root.key.asset);
    }

    /// ScriptableObjects and prefabs often refer to each other in circles, which Godot cannot load. So these get paths.
    void save_scriptable_object(const Script& script) {
        Project& project = builder_.project;
        const std::optional<ObjectKey> own = key_of(script.asset.root());
        if (!own) return;
        const Variant value = script_value(script, [&](FieldView reference) -> std::optional<Variant> {
            const std::optional<ObjectKey> key = key_of(reference);
            if (!key) return std::nullopt;
            if (reference["index"])
                return Variant::string(project.resource_path(scriptable_object_path(project, *key, reference)));
            return asset_value(project, *key, reference, PrefabsAs::paths);
        });
        saved_[*own] = project.save(scriptable_object_path(project, *own, script.asset.root()), "Resource",
                                    Properties()
                                        .set("resource_name", Variant::string(script.asset.root()["name"].text()))
                                        .set("metadata/" + identifier_of(script.class_name), value));
    }

    std::optional<Variant> resolve_from(TreeIndex holder, FieldView reference) const {
        if (const std::optional<NodeIndex> object = object_named_by(objects_, reference);
            object && builder_.plan[*object].outer != no_tree_node)
            return Variant::node_path(builder_.tree.path(holder, builder_.plan[*object].node));
        const std::optional<ObjectKey> key = key_of(reference);
        if (!key) return std::nullopt;
        if (const auto saved = saved_.find(*key); saved != saved_.end()) return saved->second;
        return asset_value(builder_.project, *key, reference, PrefabsAs::scenes);
    }

    void set(NodeIndex node, const std::string& name, const std::function<Variant(const Resolve&)>& make) {
        const TreeIndex holder = node == no_node ? 0 : builder_.plan[owner_of(builder_.scene, node)].node;
        if (holder == no_tree_node) return;
        std::string property = "metadata/" + name;
        for (int number = 2; builder_.properties(holder).find(property) || property == "metadata/unity_id"; ++number)
            property = fmt::format("metadata/{}_{}", name, number);
        builder_.properties(holder).set(property,
                                        make([&](FieldView reference) { return resolve_from(holder, reference); }));
    }

    Builder& builder_;
    const ObjectsById objects_;
    std::map<ObjectKey, ResourcePtr> saved_;
};

} // namespace

void add_script_holders(Builder& builder) {
    const Scene& scene = builder.scene;
    if (builder.plan.skeletons.empty() || scene.scripts.empty()) return;
    const ObjectsById objects = objects_by_id(scene);
    for (const Script& script : scene.scripts) {
        if (script.node == no_node || !scene.nodes[script.node].is_written) continue;
        builder.node_of(script.node);
        add_targets(builder, objects, script.fields.root());
    }
}

void set_scripts(Builder& builder) {
    if (!builder.scene.scripts.empty() || !builder.scene.entities.empty()) ScriptSetter(builder).set_all();
}

} // namespace unprefab::godot
