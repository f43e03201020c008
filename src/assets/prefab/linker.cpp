#include "assets/prefab/linker.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// After every listed sibling, and small enough for a float to count on from it.
constexpr float last = 1 << 22;

class Linker {
public:
    Linker(Expansion& expansion, const StandInParents& stand_ins)
        : expansion_(expansion), entries_(expansion.entries), stand_ins_(stand_ins),
          own_count_(expansion.placements.empty() ? entries_.size() : expansion.placements.front().first) {}

    void link_parents() {
        for (Expansion::Entry& entry : own()) {
            entry.game_object = find(entry.fields["m_GameObject"], ClassId::game_object);
            entry.order = last;
            if (is_transform(entry.class_id)) adopt(entry, entry.fields["m_Father"]);
        }
        for (size_t i = 0; i < expansion_.placements.size(); ++i)
            adopt(root_of(expansion_.placements[i]), modification(i)["m_TransformParent"]);
    }

    void order_siblings() {
        for (size_t i = 0; i < expansion_.placements.size(); ++i) order_added_objects(modification(i));
        for (uint32_t index = 0; index < own_count_; ++index) {
            const Expansion::Entry& entry = entries_[index];
            if (is_transform(entry.class_id)) order_as_listed(entry.fields["m_Children"]);
            if (entry.class_id == ClassId::scene_roots) order_as_listed(entry.fields["m_Roots"]);
            if (entry.class_id == ClassId::game_object) claim_components(index);
        }
        if (!expansion_.placements.empty()) rank_siblings();
    }

    void find_root(Report& report) {
        std::vector<uint32_t> tops;
        for (uint32_t index = 0; index < entries_.size(); ++index)
            if (is_placed_transform(entries_[index]) && entries_[index].parent == no_entry) tops.push_back(index);
        if (tops.empty()) fail(Code::damaged, "it holds no GameObject that could be its root");
        const auto is_orphan = [&](uint32_t index) {
            return index < own_count_ && !Reference::of(entries_[index].fields["m_Father"]).is_null();
        };
        expansion_.root = *std::ranges::min_element(tops, {}, is_orphan);
        for (const uint32_t stray : tops) {
            if (stray == expansion_.root) continue;
            entries_[stray].parent = expansion_.root;
            report.warn(Code::repaired,
                        {expansion_.asset().source, entries_[entries_[stray].game_object].fields["m_Name"].text()},
                        "an object whose parent is not in the file was put under the root");
        }
    }

private:
    std::span<Expansion::Entry> own() { return std::span(entries_).first(own_count_); }
    Value modification(size_t instance) const { return expansion_.parsed->instances[instance].modification; }
    Expansion::Entry& root_of(const Expansion::Placement& placement) {
        return entries_[placement.first + placement.source->root];
    }

    static bool is_placed_transform(const Expansion::Entry& entry) {
        return is_transform(entry.class_id) && entry.game_object != no_entry && !entry.is_removed;
    }

    uint32_t find(Value field) const {
        const Reference reference = Reference::of(field);
        return reference.is_local() ? expansion_.find(reference.id) : no_entry;
    }

    uint32_t find(Value field, ClassId wanted) const {
        const uint32_t found = find(field);
        if (found == no_entry) return no_entry;
        const ClassId actual = entries_[found].class_id;
        return actual == wanted || (is_transform(actual) && is_transform(wanted)) ? found : no_entry;
    }

    /// Also through the instance itself, as a scene's list of roots has it.
    uint32_t find_transform(Value field) {
        const int64_t id = Reference::of(field).id;
        if (const auto stand_in = stand_ins_.find(id); stand_in != stand_ins_.end()) return stand_in->second;
        if (find(field, ClassId::prefab_instance) == no_entry) return find(field, ClassId::transform);
        if (instance_roots_.empty())
            for (const Expansion::Placement& placement : expansion_.placements)
                instance_roots_.emplace(placement.instance_id, placement.first + placement.source->root);
        const auto root = instance_roots_.find(id);
        return root == instance_roots_.end() ? no_entry : root->second;
    }

    void adopt(Expansion::Entry& child, Value parent) {
        child.parent = find_transform(parent);
        // Half a step earlier, so that an added child goes before the inherited one whose place it takes.
        child.order = child.fields["m_RootOrder"].real(last) - 0.5F;
        if (!(child.order >= -1)) child.order = last;
    }

    void order_as_listed(Value references) {
        float order = 0;
        for (const Value reference : references)
            if (const uint32_t child = find_transform(reference); child != no_entry) entries_[child].order = order++;
    }

    void order_added_objects(Value modification) {
        float appended = last;
        for (const Value added : modification["m_AddedGameObjects"]) {
            const uint32_t child = find_transform(added["addedObject"]);
            const int64_t position = added["insertIndex"].integer(-1);
            if (child != no_entry)
                entries_[child].order = position < 0 ? ++appended : static_cast<float>(position) - 0.5F;
        }
    }

    /// The list also names the owner of a component whose fields could not be read.
    void claim_components(uint32_t game_object) {
        float order = 0;
        for (const Value item : entries_[game_object].fields["m_Component"]) {
            const uint32_t component = find(component_reference(item));
            if (component >= own_count_ || entries_[component].class_id == ClassId::game_object) continue;
            entries_[component].game_object = game_object;
            if (!is_transform(entries_[component].class_id)) entries_[component].order = order++;
        }
    }

    /// Makes the order 0, 1, 2... again, which is what the indices in an outer file count.
    void rank_siblings() {
        std::vector<uint32_t> transforms;
        for (uint32_t index = 0; index < entries_.size(); ++index)
            if (is_transform(entries_[index].class_id)) transforms.push_back(index);
        std::ranges::stable_sort(transforms, {},
                                 [&](uint32_t i) { return std::pair(entries_[i].parent, entries_[i].order); });
        for (size_t i = 0; i < transforms.size(); ++i) {
            Expansion::Entry& entry = entries_[transforms[i]];
            const bool follows = i > 0 && entries_[transforms[i - 1]].parent == entry.parent;
            entry.order = follows ? entries_[transforms[i - 1]].order + 1 : 0;
        }
    }

    Expansion& expansion_;
    std::vector<Expansion::Entry>& entries_;
    const StandInParents& stand_ins_;
    size_t own_count_;
    std::unordered_map<int64_t, uint32_t> instance_roots_;
};

} // namespace

void link_hierarchy(Expansion& expansion, const StandInParents& stand_ins, FileRole role, Report& report) {
    Linker linker(expansion, stand_ins);
    linker.link_parents();
    linker.order_siblings();
    if (role == FileRole::prefab) linker.find_root(report);
}

} // namespace unprefab
