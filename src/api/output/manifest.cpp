#include "api/output/manifest.hpp"

#include "base/error.hpp"
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "formats/json_copy.hpp"
#include "formats/json_reader.hpp"

namespace unprefab {
namespace {

constexpr std::string_view file_name = "manifest.json";
constexpr int format = 1;

std::string json_of(Value row) {
    JsonWriter json;
    copy_json(json, row);
    return json.take();
}

} // namespace

void write_members(JsonWriter& json, const ManifestRow& row) {
    json.member("kind", row.kind).member("source", row.source).member("name", row.name);
    if (!row.file.empty()) json.member("file", row.file);
    if (!row.serialized_file.empty())
        json.member("serialized_file", row.serialized_file).member("path_id", std::to_string(row.path_id));
    if (!row.metadata.empty()) json.key("metadata").raw(row.metadata);
}

ManifestRow read_manifest_row(Value row) {
    const auto text = [&](std::string_view key) { return std::string(row[key].text()); };
    return {text("kind"),
            text("source"),
            text("name"),
            text("file"),
            text("serialized_file"),
            parse_integer(row["path_id"].text()).value_or(0),
            row["metadata"] ? json_of(row["metadata"]) : ""};
}

Manifest::Manifest(const OutputFolder& output) : output_(output) {
    const std::optional<Bytes> earlier = output.read(file_name);
    if (!earlier) return;
    has_earlier_runs_ = true;
    in_file(file_name, [&] {
        Arena arena;
        const Value manifest = read_json(earlier->text(), arena);
        if (manifest["format"].integer() != format || !manifest["outputs"])
            fail(Code::write_failed,
                 "the output folder holds a file of this name that is not a manifest of format {}; "
                 "choose another folder",
                 format);
        set_recipe(std::string(manifest["recipe"].text()), std::string(manifest["shared_id"].text()),
                   manifest["metadata"] ? json_of(manifest["metadata"]) : "");
        for (const Value source : manifest["sources"]) {
            sources_.insert(json_of(source));
            earlier_source_names_.emplace(source["name"].text());
        }
        for (const Value row : manifest["outputs"]) outputs_[std::string(row["file"].text())] = json_of(row);
    });
}

void Manifest::add_source(std::string_view name, std::string_view sha256) {
    JsonWriter json;
    json.begin_object().member("name", name);
    if (!sha256.empty()) json.member("sha256", sha256);
    sources_.insert(json.end_object().take());
}

void Manifest::set_recipe(std::string name, std::string shared_id, std::string metadata) {
    recipe_ = std::move(name);
    shared_id_ = std::move(shared_id);
    metadata_ = std::move(metadata);
}

std::vector<ManifestRow> Manifest::rows_where(const std::function<bool(const std::string&)>& is_wanted) const {
    std::vector<ManifestRow> rows;
    for (const auto& [file, row] : outputs_) {
        Arena arena;
        if (is_wanted(file)) rows.push_back(read_manifest_row(read_json(row, arena)));
    }
    return rows;
}

void Manifest::add_output(const ManifestRow& row) {
    JsonWriter json;
    write_members(json.begin_object(), row);
    outputs_[row.file] = json.end_object().take();
}

void Manifest::remove_rows_where(const std::function<bool(const std::string&)>& is_unwanted) {
    std::erase_if(outputs_, [&](const auto& row) { return is_unwanted(row.first); });
}

void Manifest::write() const {
    JsonWriter json;
    json.begin_object().member("format", format).key("sources").begin_array();
    for (const std::string& source : sources_) json.raw("\n" + source);
    json.end_array();
    for (const auto& [key, text] : {std::pair("recipe", recipe_), std::pair("shared_id", shared_id_)})
        text.empty() ? json.key(key).null() : json.member(key, text);
    if (!metadata_.empty()) json.key("metadata").raw(metadata_);
    json.key("outputs").begin_array();
    for (const auto& [file, row] : outputs_) json.raw("\n" + row);
    output_.write(file_name, as_bytes(json.end_array().end_object().take() + "\n"));
}

} // namespace unprefab
