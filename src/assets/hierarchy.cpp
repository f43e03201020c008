#include "assets/hierarchy.hpp"

#include "assets/field_watcher.hpp"
#include "assets/prefab/expansion.hpp"
#include "base/limits.hpp"
#include "formats/value_math.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using Entry = Expansion::Entry;

/// The entries that pass a test, grouped by one of their links and in their order.
class Groups {
public:
    template <class Test>
    Groups(std::span<const Entry> entries, uint32_t Entry::* link, Test test) : starts_(entries.size() + 2) {
        const auto group = [&](uint32_t index) { return std::min<size_t>(entries[index].*link, entries.size()); };
        for (uint32_t index = 0; index < entries.size(); ++index) {
            if (entries[index].is_removed || !test(entries[index])) continue;
            members_.push_back(index);
            ++starts_[group(index) + 1];
        }
        for (size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
        std::ranges::stable_sort(members_, {},
                                 [&](uint32_t index) { return std::pair(group(index), entries[index].order); });
    }

    /// Those linked to an entry, or to no_entry.
    std::span<const uint32_t> of(uint32_t entry) const {
        const size_t group = std::min<size_t>(entry, starts_.size() - 2);
        return std::span(members_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
    }

    size_t size() const { return members_.size(); }

private:
    std::vector<uint32_t> members_;
    std::vector<uint32_t> starts_;
};

Transform local_transform(Value fields) {
    return {vec3_of(fields["m_LocalPosition"]), quat_of(fields["m_LocalRotation"]),
            vec3_of(fields["m_LocalScale"], Vec3(1))};
}

/// A RectTransform's rectangle in its own space. Any other object's is a point at the origin.
struct Rect {
    Vec2 corner{0};
    Vec2 size{0};
};

/// Unity works out a RectTransform's x and y from its anchors, and saves zeros in their place.
Rect lay_out(Value fields, const Rect& parent, Transform& local) {
    const Value anchored = fields["m_AnchoredPosition"];
    if (!anchored) return {};
    const Vec2 pivot = vec2_of(fields["m_Pivot"]);
    const Vec2 low = parent.corner + parent.size * vec2_of(fields["m_AnchorMin"]);
    const Vec2 high = parent.corner + parent.size * vec2_of(fields["m_AnchorMax"]);
    local.position = Vec3(glm::mix(low, high, pivot) + vec2_of(anchored), local.position.z);
    const Vec2 size = high - low + vec2_of(fields["m_SizeDelta"]);
    return {-pivot * size, size};
}

/// Objects that are their own ancestors hang from no top, so the walk never meets them.
void report_parent_loops(const Expansion& expansion, std::span<const uint32_t> indices, Report& report) {
    const std::span<const Entry> entries = expansion.entries;
    std::vector<uint32_t> met_from(entries.size(), no_entry);
    for (uint32_t start = 0; start < entries.size(); ++start) {
        if (entries[start].parent == no_entry || indices[start] != no_entry) continue;
        uint32_t entry = start;
        for (; entry != no_entry && met_from[entry] == no_entry; entry = entries[entry].parent) met_from[entry] = start;
        if (entry != no_entry && met_from[entry] == start)
            report.warn(Code::damaged, {expansion.asset().source, fmt::format("fileID {}", entries[entry].id)},
                        "a Transform is its own ancestor, so it was left out with all below it");
    }
}

} // namespace

const Component* GameObject::find(ClassId class_id) const {
    const auto found = std::ranges::find(components, class_id, &Component::class_id);
    return found == components.end() ? nullptr : &*found;
}

Hierarchy::Hierarchy(const Library& library, std::shared_ptr<const Expansion> expansion)
    : library_(&library), expansion_(std::move(expansion)), indices_(expansion_->entries.size(), no_entry) {
    in_file(asset().source, [&] { add_subtrees(); });
    report_parent_loops(*expansion_, indices_, library.report());
    if (FieldWatcher* watcher = library.field_watcher()) {
        for (const GameObject& object : objects_) watcher->count_placed("GameObject", object.fields);
        for (const Component& component : components_)
            if (component.owner != no_object) watcher->count_placed(class_name(component.class_id), component.fields);
    }
}

void Hierarchy::add_subtrees() {
    const std::span<const Entry> entries = expansion_->entries;
    const Groups children(entries, &Entry::parent, [&](const Entry& entry) {
        return is_transform(entry.class_id) && entry.game_object != no_entry && !entries[entry.game_object].is_removed;
    });
    const Groups components(entries, &Entry::game_object, [](const Entry& entry) {
        return entry.class_id != ClassId::game_object && entry.class_id != ClassId::prefab_instance;
    });
    objects_.reserve(children.size());
    components_.reserve(components.size()); // the objects hold spans of it
    const auto add_components = [&](uint32_t game_object, ObjectIndex owner) {
        const size_t first = components_.size();
        for (const uint32_t entry : components.of(game_object)) {
            indices_[entry] = static_cast<uint32_t>(components_.size());
            components_.push_back({entries[entry].class_id, entries[entry].fields, owner, entry});
        }
        return std::span(components_).subspan(first);
    };
    add_components(no_entry, no_object);

    struct Level {
        std::span<const uint32_t> waiting;
        ObjectIndex parent;
        Rect rect;
    };
    std::vector<Level> open{{children.of(no_entry), no_object}};
    while (!open.empty()) {
        Level& level = open.back();
        if (level.waiting.empty()) {
            if (level.parent != no_object)
                objects_[level.parent].subtree_end = static_cast<ObjectIndex>(objects_.size());
            open.pop_back();
            continue;
        }
        if (open.size() > limits::hierarchy_depth)
            fail(Code::limit_exceeded, "its hierarchy is deeper than the limit of {} levels", limits::hierarchy_depth);
        const uint32_t transform = level.waiting.front();
        level.waiting = level.waiting.subspan(1);
        const uint32_t entry = entries[transform].game_object;
        if (indices_[entry] != no_entry) continue;
        const auto index = indices_[entry] = static_cast<ObjectIndex>(objects_.size());
        const Value fields = entries[entry].fields;
        objects_.push_back({.name = fields["m_Name"].text(),
                            .fields = fields,
                            .local = local_transform(entries[transform].fields),
                            .parent = level.parent,
                            .is_active_self = fields["m_IsActive"].flag(true),
                            .components = add_components(entry, index),
                            .prefab = entries[entry].prefab,
                            .entry = entry});
        const Rect rect = lay_out(entries[transform].fields, level.rect, objects_.back().local);
        open.push_back({children.of(transform), index, rect});
    }
}

const Asset& Hierarchy::asset() const {
    return expansion_->asset();
}

const Component* Hierarchy::settings(ClassId class_id) const {
    for (const Component& component : components_) {
        if (component.owner != no_object || !has_settings_) break;
        if (component.class_id == class_id) return &component;
    }
    return nullptr;
}

void Hierarchy::keep_only(ObjectIndex object, const Component* player) {
    has_settings_ = false;
    for (ObjectIndex index = 0; index < objects_.size(); ++index) {
        if (index >= object && index < objects_[object].subtree_end) continue;
        objects_[index].components =
            player && player->owner == index ? std::span(player, 1) : std::span<const Component>();
        objects_[index].is_active_self = true;
    }
    objects_[object].is_active_self = true;
}

std::string Hierarchy::path(ObjectIndex index) const {
    std::vector<std::string_view> names;
    for (; index != no_object; index = objects_[index].parent) names.push_back(objects_[index].name);
    std::string result;
    for (size_t i = names.size(); i-- > 0;) result.append(names[i]).append(i > 0 ? "/" : "");
    return result;
}

std::optional<uint32_t> Hierarchy::entry_at(const Component& from, Value field) const {
    const Reference reference = Reference::of(field);
    if (reference.is_null() || !reference.is_local()) return std::nullopt;
    const Expansion::Scope scope = expansion_->scope_of(from.entry, field);
    const uint32_t inner = scope.expansion->find(reference.id);
    if (inner == no_entry || indices_[scope.first + inner] == no_entry) return std::nullopt;
    return scope.first + inner;
}

const Component* Hierarchy::component_of_entry(std::optional<uint32_t> entry) const {
    if (!entry || *entry == no_entry || indices_[*entry] == no_entry) return nullptr;
    return expansion_->entries[*entry].class_id == ClassId::game_object ? nullptr : &components_[indices_[*entry]];
}

const Component* Hierarchy::component_at(const Component& from, Value reference) const {
    return component_of_entry(entry_at(from, reference));
}

ObjectIndex Hierarchy::object_at(const Component& from, Value reference) const {
    const std::optional<uint32_t> entry = entry_at(from, reference);
    if (!entry) return no_object;
    const Component* component = component_of_entry(entry);
    return component ? component->owner : indices_[*entry];
}

std::optional<ObjectKey> Hierarchy::asset_at(const Component& from, Value reference) const {
    return library_->resolve(expansion_->scope_of(from.entry, reference).expansion->asset(), reference);
}

Guid Hierarchy::guid_at(const Component& from, Value reference) const {
    return library_->guid_of(expansion_->scope_of(from.entry, reference).expansion->asset(), reference);
}

const Component* Hierarchy::component_by_id(int64_t id, int64_t instance) const {
    if (instance == 0) return component_of_entry(expansion_->find(id));
    const uint32_t instance_entry = expansion_->find(instance);
    if (instance_entry == no_entry) return nullptr;
    // Instances are placed in the order of their own entries.
    const auto placement =
        std::ranges::lower_bound(expansion_->placements, instance_entry, {}, [&](const Expansion::Placement& other) {
            return expansion_->find(other.instance_id);
        });
    if (placement == expansion_->placements.end() || placement->instance_id != instance) return nullptr;
    const uint32_t inner = placement->source->find(id);
    return inner == no_entry ? nullptr : component_of_entry(placement->first + inner);
}

std::vector<int64_t> Hierarchy::id_chain(uint32_t entry) const {
    std::vector<int64_t> chain;
    const Expansion* expansion = expansion_.get();
    while (const Expansion::Placement* placement = expansion->placement_of(entry)) {
        chain.push_back(placement->instance_id);
        entry -= placement->first;
        expansion = placement->source.get();
    }
    chain.push_back(expansion->entries[entry].id);
    return chain;
}

ObjectKey Hierarchy::origin(uint32_t entry) const {
    const Expansion::Scope scope = expansion_->scope_of(entry);
    return {&scope.expansion->asset(), scope.expansion->entries[entry - scope.first].id};
}

void Hierarchy::add_instances(const Expansion& expansion, uint32_t first, std::vector<PlacedPrefab>& instances) const {
    for (size_t i = 0; i < expansion.placements.size(); ++i) {
        const Expansion::Placement& placement = expansion.placements[i];
        const ParsedFile::Instance& saved = expansion.parsed->instances[i];
        const Expansion& source = *placement.source;
        const uint32_t start = first + placement.first;
        const ObjectIndex root = indices_[start + source.entries[source.root].game_object];
        if (!saved.source || root == no_entry) continue;
        instances.push_back({saved.source, root, start,
                             placement.is_placeholder ? 0 : static_cast<uint32_t>(source.entries.size()),
                             &expansion == expansion_.get() ? saved.modification : Value()});
        add_instances(source, start, instances);
    }
}

std::vector<PlacedPrefab> Hierarchy::prefab_instances() const {
    std::vector<PlacedPrefab> instances;
    add_instances(*expansion_, 0, instances);
    return instances;
}

std::optional<uint32_t> Hierarchy::entry_in(const PlacedPrefab& instance, Value target) const {
    const uint32_t entry = expansion_->placement_of(instance.first_entry)->source->find(Reference::of(target).id);
    return entry == no_entry ? std::nullopt : std::optional(entry);
}

} // namespace unprefab
