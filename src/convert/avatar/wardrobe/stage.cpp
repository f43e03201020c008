#include "convert/avatar/wardrobe/stage.hpp"

#include "assets/animation/clip.hpp"

namespace unprefab {

Stage::Stage(Context& context, std::string_view source, std::vector<Hierarchy*> hierarchies, ObjectIndex top)
    : context(context), source(source), root{0, top}, hierarchies_(std::move(hierarchies)) {
    for (size_t part = 0; part < hierarchies_.size(); ++part) {
        const Hierarchy& objects = *hierarchies_[part];
        const ObjectIndex first = part == 0 ? top : 0;
        for (ObjectIndex object = first; !objects.objects().empty() && object < objects[first].subtree_end; ++object) {
            if (object != first && is_editor_only(objects[object])) {
                object = objects[object].subtree_end - 1;
                continue;
            }
            for (const Component& component : objects[object].components)
                if (component.class_id == ClassId::mono_behaviour) scripts_.push_back({{part, object}, &component});
        }
    }
}

Spot Stage::parent_of(Spot spot) const {
    if (spot == root) return {};
    const Spot parent{spot.part, (*this)[spot].parent};
    return !parent && spot.part != 0 ? root : parent;
}

void Stage::add_paths(Paths& paths, Spot top, bool starts_with_top) const {
    const Hierarchy& objects = hierarchy(top);
    std::vector<uint32_t> hashes{starts_with_top ? name_hash(objects[top.object].name) : 0};
    paths.emplace(hashes.front(), top);
    for (ObjectIndex object = top.object + 1; object < objects[top.object].subtree_end; ++object) {
        const size_t parent = objects[object].parent - top.object;
        const uint32_t before = parent == 0 && !starts_with_top ? 0 : name_hash("/", hashes[parent]);
        paths.emplace(hashes.emplace_back(name_hash(objects[object].name, before)), Spot{top.part, object});
    }
}

Spot Stage::find(Spot base, uint32_t path_hash) const {
    Paths& paths = paths_[base];
    if (paths.empty()) {
        add_paths(paths, base, false);
        for (size_t part = 1; base == root && part < hierarchies_.size(); ++part)
            if (!hierarchies_[part]->objects().empty()) add_paths(paths, {part, 0}, true);
    }
    const auto found = paths.find(path_hash);
    return found == paths.end() ? Spot() : found->second;
}

Spot Stage::object_at(const StagedScript& from, Value reference) const {
    return {from.owner.part, hierarchy(from.owner).object_at(*from.component, reference)};
}

Spot Stage::referenced(const StagedScript& from, Value reference) const {
    const std::string_view path = reference["referencePath"].text();
    if (const Spot target = object_at(from, reference["targetObject"]); target || path.empty()) return target;
    return path.starts_with("$$") ? root : find(root, name_hash(path));
}

std::optional<ObjectKey> Stage::asset_at(const StagedScript& from, Value reference) const {
    std::optional<ObjectKey> key;
    context.report.attempt(Level::warning, {source},
                           [&] { key = hierarchy(from.owner).asset_at(*from.component, reference); });
    return key;
}

bool is_editor_only(const GameObject& object) {
    constexpr int64_t tag_number = 3;
    return object.fields["m_TagString"].text() == "EditorOnly" || object.fields["m_Tag"].integer() == tag_number;
}

} // namespace unprefab
