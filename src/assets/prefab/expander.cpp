#include "assets/prefab/expander.hpp"

#include "assets/prefab/linker.hpp"
#include "assets/prefab/overlay.hpp"
#include "assets/prefab/placeholder.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <unordered_map>

namespace unprefab {
namespace {

/// The id by which a file names an object inside one of its instances.
int64_t nested_id(int64_t instance_id, int64_t source_id) {
    return (instance_id ^ source_id) & INT64_MAX;
}

class Expander {
public:
    Expander(Expansion& result, const ExpandedSources& sources, FileRole role, Report& report)
        : result_(result), parsed_(*result.parsed), sources_(sources), role_(role), report_(report),
          overlay_(result.arena) {}

    void run() {
        for (size_t i = 0; i < parsed_.instances.size(); ++i) instance_indices_.emplace(parsed_.instances[i].id, i);
        add_own_entries();
        for (const ParsedFile::Instance& instance : parsed_.instances) place(instance);
        index_ids();
        link_hierarchy(result_, stand_in_parents_, role_, report_);
        name_root();
    }

private:
    const Expansion* source_of(const ParsedFile::Instance& instance) const {
        return instance.source ? sources_.at(instance.source).get() : nullptr;
    }

    /// The instance that an object belongs to. Old scenes hold such objects in full, where later ones strip them.
    std::optional<size_t> instance_of(const ParsedFile::Item& item) const {
        const int64_t id = Reference::of(item.fields["m_PrefabInstance"].or_else(item.fields["m_PrefabInternal"])).id;
        const auto found = instance_indices_.find(id);
        if (found == instance_indices_.end() || source_id_of(item) == 0) return std::nullopt;
        return found->second;
    }

    static int64_t source_id_of(const ParsedFile::Item& item) {
        return Reference::of(item.fields["m_CorrespondingSourceObject"].or_else(item.fields["m_PrefabParentObject"]))
            .id;
    }

    void add_own_entries() {
        for (const ParsedFile::Item& item : parsed_.items) {
            const std::optional<size_t> instance = parsed_.instances.empty() ? std::nullopt : instance_of(item);
            if (instance && (item.info.stripped || source_of(parsed_.instances[*instance]))) {
                members_.emplace_back(&item, *instance);
                continue;
            }
            if (item.info.stripped) continue;
            // The saved copy stands in for a missing prefab.
            if (instance) saved_in_full_.insert(parsed_.instances[*instance].id);
            result_.ids.emplace_back(item.info.id, static_cast<uint32_t>(result_.entries.size()));
            result_.entries.push_back({.fields = item.fields, .id = item.info.id, .class_id = item.info.class_id});
        }
        size_t total = result_.entries.size();
        for (const ParsedFile::Instance& instance : parsed_.instances)
            if (const Expansion* source = source_of(instance)) total += source->entries.size();
        result_.entries.reserve(total);
    }

    void place(const ParsedFile::Instance& instance) {
        const auto first = static_cast<uint32_t>(result_.entries.size());
        const bool is_missing = !source_of(instance);
        const std::shared_ptr<const Expansion> source =
            is_missing ? placeholder_for(instance, result_.asset()) : sources_.at(instance.source);
        result_.placements.push_back({instance.id, first, source, is_missing});
        for (Expansion::Entry entry : source->entries) {
            entry.id = nested_id(instance.id, entry.id);
            if (entry.game_object != no_entry) entry.game_object += first;
            if (entry.parent != no_entry) entry.parent += first;
            entry.is_removed |= saved_in_full_.contains(instance.id);
            result_.entries.push_back(entry);
        }
        result_.entries[first + source->entries[source->root].game_object].prefab = instance.source;

        for (const bool sizes : {true, false})
            for (const Value change : instance.modification["m_Modifications"])
                if (Overlay::is_array_size(change["propertyPath"].text()) == sizes) apply(change, is_missing);
        overlay_.seal();
        for (const std::string_view list : {"m_RemovedComponents", "m_RemovedGameObjects"})
            for (const Value removed : instance.modification[list])
                if (const uint32_t entry = source->find(Reference::of(removed).id); entry != no_entry)
                    result_.entries[first + entry].is_removed = true;
    }

    /// To the instance that was placed last.
    void apply(Value change, bool is_source_missing) {
        const Expansion::Placement& placement = result_.placements.back();
        const int64_t target = Reference::of(change["target"]).id;
        const std::string_view path = change["propertyPath"].text();
        const uint32_t inner = placement.source->find(target);
        if (inner == no_entry) {
            if (target != 0 && !is_source_missing) report_stale(*placement.source, target, "an override");
            return;
        }
        const uint32_t entry = placement.first + inner;
        report_.attempt(Level::warning, {result_.asset().source, path}, [&] {
            overlay_.set(result_.entries[entry].fields, path, change["value"].text(),
                         marked(change["objectReference"], entry));
        });
    }

    Value marked(Value reference, uint32_t entry) {
        if (Reference::of(reference).is_null()) return reference;
        const std::span<Value> members = result_.arena.allocate(reference.size() + 1);
        std::ranges::copy(reference.children(), members.begin());
        members.back() = Value::of_integer(entry, Scalar::u32).named(Expansion::override_mark);
        return Value::of_map(members);
    }

    void report_stale(const Expansion& source, int64_t id, std::string_view what) {
        report_.inform(Code::unresolved_object, {result_.asset().source, fmt::format("fileID {}", id)},
                       fmt::format("{} names an object that {} does not have; Unity keeps such leftovers after an edit",
                                   what, source.asset().source));
    }

    void index_ids() {
        for (const auto& [item, instance] : members_) {
            const Expansion::Placement& placement = result_.placements[instance];
            if (const uint32_t inner = placement.source->find(source_id_of(*item)); inner != no_entry) {
                result_.ids.emplace_back(item->info.id, placement.first + inner);
            } else if (is_transform(item->info.class_id)) {
                stand_in_parents_.emplace(item->info.id, placement.first + placement.source->root);
                if (source_of(parsed_.instances[instance]))
                    report_stale(*placement.source, source_id_of(*item), "a reference");
            }
        }
        // Only a file that is placed in turn has its nested objects named by overrides.
        if (role_ == FileRole::prefab)
            for (const Expansion::Placement& placement : result_.placements)
                for (const auto& [id, inner] : placement.source->ids)
                    result_.ids.emplace_back(nested_id(placement.instance_id, id), placement.first + inner);
        std::ranges::stable_sort(result_.ids, {}, &std::pair<int64_t, uint32_t>::first);
    }

    /// Unity names a prefab's root after its file, whatever the file says.
    void name_root() {
        const Asset& asset = result_.asset();
        if (role_ == FileRole::scene || asset.is_built) return;
        Expansion::Entry& root = result_.entries[result_.entries[result_.root].game_object];
        if (extension_of(asset.source) == ".prefab") overlay_.set(root.fields, "m_Name", stem_of(asset.source), {});
    }

    Expansion& result_;
    const ParsedFile& parsed_;
    const ExpandedSources& sources_;
    FileRole role_;
    Report& report_;
    Overlay overlay_;
    std::unordered_map<int64_t, size_t> instance_indices_;
    /// Objects that stand for one inside an instance, with that instance's index.
    std::vector<std::pair<const ParsedFile::Item*, size_t>> members_;
    std::unordered_set<int64_t> saved_in_full_;
    StandInParents stand_in_parents_;
};

} // namespace

std::shared_ptr<const Expansion> expand(std::shared_ptr<const ParsedFile> parsed, const ExpandedSources& sources,
                                        FileRole role, Report& report) {
    auto result = std::make_shared<Expansion>();
    result->parsed = std::move(parsed);
    in_file(result->asset().source, [&] { Expander(*result, sources, role, report).run(); });
    return result;
}

} // namespace unprefab
