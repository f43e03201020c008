#include "api/output/summary_files.hpp"

#include "api/output/file_names.hpp"
#include "api/output/folder_report.hpp"
#include "api/output/known_guids.hpp"
#include "api/output/report_files.hpp"
#include "formats/json_copy.hpp"
#include "formats/json_reader.hpp"
#include "storage/platform.hpp"

#include <algorithm>

namespace unprefab {
namespace {

std::string name_for_summary(const OutputFolder& folder, const std::string& wanted, Report& report) {
    std::string name = first_free_name(
        wanted, [&](const std::string& tried) { return !folder.has(tried) || is_summary_file(folder, tried); });
    if (name != wanted)
        report.warn(Code::name_taken, {wanted},
                    fmt::format("this name belongs to a file that unprefab did not write, so {} is written", name));
    return name;
}

std::string with_earlier_materials(std::string_view json, std::string_view earlier) {
    std::map<std::string_view, Value> by_id;
    Arena arena;
    for (const std::string_view text : {json, earlier})
        for (const Value material : read_json(text, arena)["materials"]) by_id.emplace(material["id"].text(), material);
    JsonWriter merged;
    merged.begin_object().member("format", 1).key("materials").begin_array();
    for (const auto& [id, material] : by_id) copy_json(merged, material);
    return merged.end_array().end_object().take();
}

} // namespace

bool is_summary_file(const OutputFolder& folder, const std::string& name) {
    // These stand near the start, in every release.
    constexpr std::pair<std::string_view, std::string_view> signatures[] = {
        {"manifest.json", ""},
        {"materials.json", R"({"format":1,"materials":[)"},
        {"report.html", "<title>unprefab report</title>"},
        {"report.json", R"({"format":1,"entries":[)"}};
    constexpr size_t start_size = 512;
    const auto* found =
        std::ranges::find(signatures, without_suffixes(name), [](const auto& row) { return row.first; });
    bool is_signed = false;
    if (found != std::end(signatures))
        Report().attempt(Level::info, {}, [&] {
            const Bytes start = File::open(folder.path() + '/' + name)->read_head(start_size);
            is_signed = start.text().find(found->second) != std::string_view::npos;
        });
    return is_signed;
}

void write_report_files(const OutputFolder& folder, const Ledger& ledger, Report& report) {
    const std::string json_name = name_for_summary(folder, "report.json", report);
    const std::string html_name = name_for_summary(folder, "report.html", report);
    const Report::Contents contents = with_known_guids_named(report_of_folder(ledger, report.contents()));
    report.attempt(Level::error, {}, [&] {
        folder.write(json_name, as_bytes(report_json(contents)));
        folder.write(html_name, as_bytes(report_html(contents)));
    });
}

void write_materials_file(const OutputFolder& folder, std::string json, bool keeps_earlier, Report& report) {
    const std::string name = name_for_summary(folder, "materials.json", report);
    if (const std::optional<Bytes> earlier = keeps_earlier ? folder.read(name) : std::nullopt)
        report.attempt(Level::warning, {name}, [&] { json = with_earlier_materials(json, earlier->text()); });
    folder.write(name, as_bytes(json));
}

} // namespace unprefab
