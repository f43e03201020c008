#pragma once

#include "storage/output_folder.hpp"

#include <functional>
#include <map>
#include <set>

namespace unprefab {

class JsonWriter;
class Value;

struct ManifestRow {
    std::string kind;
    std::string source;
    std::string name;
    std::string file;
    /// Both are for an output made from one built object.
    std::string serialized_file;
    int64_t path_id = 0;
    /// From the recipe: a JSON object, or empty.
    std::string metadata;
};

/// The members of a row, without the braces around them.
void write_members(JsonWriter& json, const ManifestRow& row);
ManifestRow read_manifest_row(Value row);

/// The list of what an output folder holds, from this run and earlier ones.
class Manifest {
public:
    /// Takes up the folder's manifest. Throws Error for one that cannot be added to, rather than lose it.
    explicit Manifest(const OutputFolder& output);

    bool has_earlier_runs() const { return has_earlier_runs_; }

    const std::set<std::string>& earlier_source_names() const { return earlier_source_names_; }
    std::vector<ManifestRow> rows_where(const std::function<bool(const std::string& file)>& is_wanted) const;
    bool has_row(const std::string& file) const { return outputs_.contains(file); }

    /// `sha256` is empty unless it is a package.
    void add_source(std::string_view name, std::string_view sha256);
    /// Replaces an earlier run's. `shared_id` and `metadata`, a JSON object, may be empty.
    void set_recipe(std::string name, std::string shared_id, std::string metadata);
    /// Replaces an earlier row for the same file.
    void add_output(const ManifestRow& row);
    void remove_rows_where(const std::function<bool(const std::string& file)>& is_unwanted);
    void write() const;

private:
    const OutputFolder& output_;
    bool has_earlier_runs_ = false;
    std::set<std::string> earlier_source_names_;
    std::string recipe_;
    std::string shared_id_;
    std::string metadata_;
    // Rows as JSON, so that members which this version does not know survive.
    std::set<std::string> sources_;
    std::map<std::string, std::string> outputs_;
};

} // namespace unprefab
