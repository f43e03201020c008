#include "api/output/adoption.hpp"

#include "api/output/stored_json.hpp"
#include "api/read_back/written_files.hpp"
#include "base/text.hpp"
#include "formats/json_reader.hpp"
#include "storage/platform.hpp"
#include "storage/portable_path.hpp"

#include <algorithm>
#include <utility>

namespace unprefab {
namespace {

/// Shared files are named NAME-HASH.extension, with this many digits of the hash of their content.
constexpr size_t digits_in_name = 10;

class Adoption {
public:
    Adoption(const OutputFolder& folder, Ledger& ledger)
        : folder_(folder), ledger_(ledger), manifest_time_(folder.status("manifest.json").written) {}

    /// Their names prove that they are ours, and unedited.
    void adopt_shared_files() {
        for (const std::string_view name : {"audio", "lighting", "meshes", "terrain", "textures"})
            ignored_.attempt(Level::info, {}, [&] {
                for (const FolderEntry& entry : list_folder(fmt::format("{}/{}", folder_.path(), name)))
                    adopt_if_named_by_content(fmt::format("{}/{}", name, entry.name));
            });
    }

    void adopt_file_of(Ledger::Output& output, const std::string& file) {
        output.files.insert(file);
        adopt_by_time(file);
        if (!is_root_kind(output.row.kind)) return;
        if (const std::string buffer = gltf_buffer_of(file); !buffer.empty() && folder_.has(buffer)) {
            adopt_by_time(buffer);
            output.uses.insert(buffer);
        }
        add_uses(file, output.uses);
    }

    /// Adds the shared files that this one names, and those that they name.
    void add_uses(const std::string& file, std::set<std::string>& uses) {
        std::vector<std::string> found;
        ignored_.attempt(Level::info, {}, [&] {
            const Bytes json = json_text_of(*File::open(folder_.path() + '/' + file));
            const std::string_view text = json.text();
            for (size_t dash = text.find('-'); dash != std::string_view::npos; dash = text.find('-', dash + 1))
                for (auto [named, end] = shared_.equal_range(text.substr(dash + 1, digits_in_name)); named != end;
                     ++named)
                    if (uses.insert(named->second).second) found.push_back(named->second);
        });
        for (const std::string& path : found)
            if (path.ends_with(".glb")) add_uses(path, uses);
    }

private:
    void adopt_if_named_by_content(const std::string& path) {
        const std::string_view stem = stem_of(path);
        const std::string_view digits = stem.substr(stem.rfind('-') + 1);
        if (digits.size() != digits_in_name) return;
        const std::optional<FileDigest> digest = folder_.digest(path);
        if (!digest || fmt::format("{:016x}", digest->hash).substr(0, digits_in_name) != digits) return;
        ledger_.files.add(path, *digest);
        shared_.emplace(digits, path);
    }

    /// The manifest is written after the outputs. One that is only a little newer may have been copied along with it.
    void adopt_by_time(const std::string& path) {
        constexpr int64_t longest_copying = 60'000'000'000;
        const int64_t later = folder_.status(path).written - manifest_time_;
        ledger_.files.add(path, later > longest_copying ? OwnedFiles::known_to_be_edited : OwnedFiles::unverified);
        if (later > 0) return;
        ignored_.attempt(Level::info, {}, [&] {
            if (const std::optional<FileDigest> digest = folder_.digest(path)) ledger_.files.add(path, *digest);
        });
    }

    const OutputFolder& folder_;
    Ledger& ledger_;
    int64_t manifest_time_;
    /// By the digits in their names.
    std::multimap<std::string, std::string, std::less<>> shared_;
    Report ignored_;
};

/// An entry goes to the output whose source it is about. The rest cannot be divided.
Report::Contents divide_report(const OutputFolder& folder, std::list<Ledger::Output>& outputs) {
    Report::Contents rest;
    Report().attempt(Level::info, {}, [&] {
        Arena arena;
        rest = read_findings(read_json(folder.read("report.json").value_or(Bytes()).text(), arena));
    });
    std::map<std::string_view, Ledger::Output*> by_source;
    for (Ledger::Output& output : outputs) by_source.emplace(output.row.source, &output);
    std::erase_if(rest.entries, [&](const auto& entry) {
        const auto output = by_source.find(entry.first.asset);
        if (output != by_source.end()) output->second->findings.entries.insert(entry);
        return output != by_source.end() || entry.first.level == Level::error;
    });
    rest.entries[{Level::info, Code::stale_output, "",
                  "some outputs are from an earlier release, so the report may lack their entries and miscount them; "
                  "convert them again"}] = {.count = 1};
    return rest;
}

} // namespace

void adopt_manifest_rows(const OutputFolder& folder, const Manifest& manifest, Ledger& ledger) {
    const std::set<std::string> known = Ledger::files_of(ledger.outputs);
    const std::vector<ManifestRow> rows = manifest.rows_where([&](const std::string& file) {
        return !known.contains(file) && !ledger.files.contains(file) && portable_path(file) == file && folder.has(file);
    });
    if (rows.empty()) return;

    const std::string key = ledger.new_input_key("?");
    Adoption adoption(folder, ledger);
    adoption.adopt_shared_files();
    std::set<std::string> named_by_materials;
    adoption.add_uses("materials.json", named_by_materials);
    std::list<Ledger::Output> outputs;
    std::map<std::string, Ledger::Output*> by_identity;
    for (ManifestRow row : rows) {
        const std::string file = std::exchange(row.file, {});
        const std::string format = is_root_kind(row.kind) ? extension_of(file) : "";
        Ledger::Output*& output = by_identity[identity_of(row) + format];
        if (!output) {
            output = &outputs.emplace_back(Ledger::Output{.input = key, .row = row, .format = format});
            const bool is_combined = is_root_kind(row.kind) && row.source == row.name;
            if (!is_combined) output->holder = "";
            output->uses = named_by_materials;
        }
        adoption.adopt_file_of(*output, file);
    }
    const uint64_t findings = ledger.add_shared_findings(divide_report(folder, outputs));
    ledger.inputs[key] = {manifest.earlier_source_names(), true, {{"", findings}}};
    ledger.outputs.splice(ledger.outputs.end(), outputs);
}

} // namespace unprefab
