#pragma once

#include "assets/model/import_settings.hpp"
#include "assets/model/model.hpp"
#include "assets/model/model_hierarchy.hpp"

#include <deque>
#include <map>
#include <set>

namespace unprefab {

/// Unity's id for the object that is number `index`, from 0, among those of its class and identifier.
int64_t hashed_file_id(ClassId class_id, std::string_view identifier, size_t index = 0);

/// Hands out the fileIDs of one model: from the .meta's table, else from a harvested table, else by hash.
/// Objects of one class and name get theirs in the order in which they ask.
class FileIds {
public:
    /// `harvested` holds files of `ids --json`. Throws Error if one is not that.
    FileIds(const ImportSettings& settings, const std::optional<ScriptedImport>& scripted,
            std::span<const Bytes> harvested);

    /// For the model as a whole, which is called `name`.
    int64_t of_prefab(std::string_view name);

    /// For a GameObject or one of its components.
    int64_t of_node(ClassId class_id, const ModelNode& node);
    /// For a Mesh, Material or texture.
    int64_t of_asset(ClassId class_id, std::string_view name) { return assign(class_id, name, std::string(name)); }
    /// A whole take goes by its own name. `stored` is the id that the .meta keeps beside the clip, or 0.
    int64_t of_clip(std::string_view name, std::string_view take, int64_t stored);
    /// For an object that has the same id in every model.
    int64_t fixed(int64_t id, ClassId class_id, std::string_view identifier);

    /// All that were handed out.
    std::vector<Model::Id> take() { return std::move(given_); }

private:
    using Key = std::pair<std::string, std::string>; // class, and name or identifier
    using Table = std::map<Key, std::deque<int64_t>>;

    void read_harvested(const Bytes& json);
    int64_t take_row(Table& table, const Key& key) const;
    int64_t assign(ClassId class_id, std::string_view name, std::string identifier, int64_t stored = 0);

    bool hashes_paths_;
    /// Empty unless a package imports the model.
    std::optional<std::string> main_identifier_;
    /// What the paths of nodes start with.
    std::string root_path_;
    bool flattens_;
    std::set<std::string> exposed_paths_;
    Table by_name_;
    Table by_identifier_;
    std::map<Key, size_t> counts_;
    std::set<int64_t> used_;
    std::vector<Model::Id> given_;
};

} // namespace unprefab
