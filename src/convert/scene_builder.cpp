#include "convert/scene_builder.hpp"

#include "convert/animation/animations.hpp"
#include "convert/animation/timeline_reader.hpp"
#include "convert/permanent_ids.hpp"
#include "scene/node_tree.hpp"
#include "scene/permanent_id.hpp"
#include "scene/repair.hpp"

namespace unprefab {
namespace {

/// Built content has only the tag's number, and these are the same in every project.
std::string tag_of(Value fields) {
    constexpr std::string_view built_in[] = {"", "Respawn",    "Finish", "EditorOnly",
                                             "", "MainCamera", "Player", "GameController"};
    if (const Value number = fields["m_Tag"]) {
        const auto tag = static_cast<size_t>(number.integer());
        return tag < std::size(built_in) ? std::string(built_in[tag]) : std::to_string(tag);
    }
    const std::string_view tag = fields["m_TagString"].text();
    return std::string(tag == "Untagged" ? "" : tag);
}

} // namespace

SceneBuilder::SceneBuilder(Context& context, const Root& root, const Hierarchy& hierarchy, Ids ids)
    : context(context), root(root), hierarchy(hierarchy), mirror(context.settings.mirror),
      states_(hierarchy.objects().size()) {
    scene.name = root.name;
    scene.nodes.reserve(states_.size());
    for (ObjectIndex index = 0; index < states_.size(); ++index) add_node(index);
    if (ids == Ids::assigned) assign_permanent_ids(*this);
    for (ObjectIndex index = 0; index < states_.size(); ++index)
        if (states_[index].is_repaired)
            warn(Code::repaired, index, "a position or scale that is not a finite number was reset");
}

SceneBuilder::~SceneBuilder() = default;

void SceneBuilder::add_node(ObjectIndex index) {
    const GameObject& object = hierarchy[index];
    const bool is_top = object.parent == no_object;
    const bool is_prefab_root = is_top && root.kind != RootKind::scene && !root.part;
    Transform local = object.local;
    State& state = states_[index];
    state.is_repaired = repair(local);
    if (is_prefab_root && !context.settings.keep_origin) local.position = Vec3(0);

    state.world = is_top ? local.matrix() : world(object.parent) * local.matrix();
    state.is_active = is_prefab_root || (object.is_active_self && (is_top || is_active(object.parent)));

    scene.nodes.push_back({.name = std::string(object.name),
                           .parent = object.parent,
                           .local = mirror(local),
                           .is_written = false,
                           .object = object.entry,
                           .layer = static_cast<uint32_t>(object.fields["m_Layer"].integer())});
    if (std::string tag = tag_of(object.fields); !tag.empty()) scene.tags.push_back({index, std::move(tag)});
    if (state.is_active || context.settings.keep_inactive) mark_converted(index);
}

void SceneBuilder::mark_converted(ObjectIndex object) {
    states_[object].is_converted = true;
    scene.nodes[object].is_hidden = !is_active(object) && !hierarchy[object].is_active_self;
    keep_node(object);
}

bool SceneBuilder::is_wanted(const Component& component) const {
    if (component.is_enabled() || context.settings.keep_inactive || switched.contains(&component)) return true;
    inform(Code::not_drawn, component.owner,
           fmt::format("a disabled {} was left out; --inactive keep writes it", class_name(component.class_id)));
    return false;
}

void SceneBuilder::keep_hidden(ObjectIndex object) {
    if (is_converted(object)) return;
    mark_converted(object);
    for (ObjectIndex above = hierarchy[object].parent; above != no_object && !is_active(above);
         above = hierarchy[above].parent)
        scene.nodes[above].is_hidden = !hierarchy[above].is_active_self;
    for (ObjectIndex below = object + 1; below < hierarchy[object].subtree_end; ++below)
        if (hierarchy[below].is_active_self && is_converted(hierarchy[below].parent)) mark_converted(below);
}

void SceneBuilder::keep_node(ObjectIndex object) {
    for (; object != no_object && !scene.nodes[object].is_written; object = hierarchy[object].parent)
        scene.nodes[object].is_written = true;
}

void SceneBuilder::update_worlds() {
    for (ObjectIndex index = 0; index < states_.size(); ++index) {
        const Node& node = scene.nodes[index];
        const Mat4 local = mirror(node.local).matrix();
        states_[index].world = node.parent == no_node ? local : world(node.parent) * local;
    }
}

NodeIndex SceneBuilder::add_helper(NodeIndex parent, std::string_view name) {
    return unprefab::add_helper(scene, parent, std::string(name));
}

NodeIndex SceneBuilder::add_helper(const Component& component, std::string_view suffix) {
    const NodeIndex node = add_helper(component.owner, fmt::format("{} {}", hierarchy[component.owner].name, suffix));
    scene.nodes[node].object = component.entry;
    return node;
}

std::string SceneBuilder::id_text(ObjectIndex object) const {
    return object == no_object || scene.nodes[object].id == PermanentId{} ? "" : text_of(scene.nodes[object].id);
}

void SceneBuilder::report(Level level, Code code, ObjectIndex object, std::string message) const {
    context.report.add(level, code, {root.source, hierarchy.path(object), id_text(object)}, std::move(message));
}

void SceneBuilder::warn(Code code, ObjectIndex object, std::string message) const {
    report(Level::warning, code, object, std::move(message));
}

void SceneBuilder::inform(Code code, ObjectIndex object, std::string message) const {
    report(Level::info, code, object, std::move(message));
}

} // namespace unprefab
