#include "api/reuse/record.hpp"

#include "api/output/stored_json.hpp"
#include "base/hash.hpp"
#include "storage/platform.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using Numbers = std::map<std::string, uint64_t>;

constexpr std::string_view record_name = ".unprefab-record";
constexpr std::string_view journal_name = ".unprefab-journal";

void write_numbers(JsonWriter& json, std::string_view key, const Numbers& numbers) {
    if (numbers.empty()) return;
    json.key(key).begin_object();
    for (const auto& [name, number] : numbers) json.member(name, as_stored(number));
    json.end_object();
}

Numbers read_numbers(Value members) {
    Numbers numbers;
    for (const Value member : members) numbers.emplace(member.key(), unsigned_of(member));
    return numbers;
}

/// A file that is newer than its record has been changed by someone else.
bool are_as_recorded(const Numbers& file_sizes, const OutputFolder& folder, int64_t recorded) {
    return std::ranges::all_of(file_sizes, [&](const auto& file) {
        const FileStatus status = folder.status(file.first);
        return status.kind == FileStatus::Kind::file && status.size == file.second && status.written <= recorded;
    });
}

Record::Step read_step(Value line, std::string_view text) {
    Record::Step step{read_numbers(line["assets"]),
                      read_numbers(line["searches"]),
                      read_numbers(line["files"]),
                      {},
                      std::string(text)};
    for (const Value part : line["parts"]) step.parts.insert(unsigned_of(part));
    return step;
}

void read_record_lines(const OutputFolder& folder, std::string_view name, size_t most,
                       const std::function<void(Value line, std::string_view text, int64_t recorded)>& use) {
    const int64_t recorded = folder.status(name).written;
    Report().attempt(Level::info, {}, [&] {
        read_json_lines(folder, name, [&](Value line, std::string_view text) { use(line, text, recorded); }, most);
    });
}

} // namespace

std::optional<Record::Run> Record::read_run(const OutputFolder& folder) {
    if (folder.has(journal_name)) return std::nullopt;
    std::vector<Run> runs;
    read_record_lines(folder, record_name, 1, [&](Value line, std::string_view, int64_t recorded) {
        Run run{unsigned_of(line["run"]),
                unsigned_of(line["read"]),
                {},
                read_numbers(line["files"]),
                read_findings(line["warnings"])};
        for (const Value file : line["outputs"]) run.outputs.emplace_back(file.text());
        if (line["run"] && are_as_recorded(run.file_sizes, folder, recorded)) runs.push_back(std::move(run));
    });
    return runs.empty() ? std::nullopt : std::optional(std::move(runs.front()));
}

Record Record::read(const OutputFolder& folder) {
    Record record;
    for (const std::string_view name : {record_name, journal_name})
        read_record_lines(folder, name, SIZE_MAX, [&](Value line, std::string_view text, int64_t recorded) {
            if (line["output"]) {
                Output output{unsigned_of(line["stamp"]), unsigned_of(line["step"])};
                for (const Value kind : line["products"])
                    for (const Value row : kind) output.side_products[std::string(kind.key())].emplace(row.text());
                record.outputs[std::string(line["output"].text())] = std::move(output);
            } else if (line["step"]) {
                Step step = read_step(line, text);
                if (are_as_recorded(step.file_sizes, folder, recorded))
                    record.steps[unsigned_of(line["step"])] = std::move(step);
            } else if (line["image"]) {
                record.images[unsigned_of(line["image"])] = {std::string(line["file"].text()),
                                                             unsigned_of(line["hash"])};
            } else if (line["locations"]) {
                record.locations = read_numbers(line["locations"]);
            }
        });
    return record;
}

uint64_t Record::seal(Step& step, uint64_t objects) {
    JsonWriter json;
    json.key("parts").begin_array();
    for (const uint64_t part : step.parts) json.value(as_stored(part));
    write_numbers(json.end_array(), "assets", step.assets);
    write_numbers(json, "searches", step.searches);
    write_numbers(json, "files", step.file_sizes);
    const uint64_t key = Stamp().add(json.text()).add(objects).value;
    step.line = fmt::format("{{\"step\":{},{}}}\n", as_stored(key), json.text());
    return key;
}

std::string Record::line_of(const std::string& file, const Output& output) {
    JsonWriter json;
    json.begin_object().member("output", file).member("stamp", as_stored(output.stamp));
    json.member("step", as_stored(output.step)).key("products").begin_object();
    for (const auto& [kind, rows] : output.side_products) json.key(kind).array(rows);
    return json.end_object().end_object().take() + '\n';
}

std::shared_ptr<File> Record::open_journal(const OutputFolder& folder) {
    return folder.open_to_append(journal_name);
}

void Record::write(const OutputFolder& folder, const std::optional<Run>& run) const {
    std::string text;
    if (run) {
        JsonWriter json;
        json.begin_object().member("run", as_stored(run->stamp)).member("read", as_stored(run->files_stamp));
        write_numbers(json.key("outputs").array(run->outputs), "files", run->file_sizes);
        write_findings(json, "warnings", run->warnings);
        text = json.end_object().take() + '\n';
    }
    JsonWriter json;
    write_numbers(json.begin_object(), "locations", locations);
    text += json.end_object().take() + '\n';
    std::set<uint64_t> needed;
    std::set<std::string_view> needed_files;
    std::vector<uint64_t> pending;
    for (const auto& [file, output] : outputs) {
        if (!steps.contains(output.step)) continue;
        text += line_of(file, output);
        pending.push_back(output.step);
    }
    while (!pending.empty()) {
        const auto step = steps.find(pending.back());
        pending.pop_back();
        if (step == steps.end() || !needed.insert(step->first).second) continue;
        text += step->second.line;
        for (const auto& [file, size] : step->second.file_sizes) needed_files.insert(file);
        pending.insert(pending.end(), step->second.parts.begin(), step->second.parts.end());
    }
    for (const auto& [key, image] : images) {
        if (!needed_files.contains(image.path)) continue;
        JsonWriter line;
        line.begin_object().member("image", as_stored(key)).member("file", image.path);
        text += line.member("hash", as_stored(image.hash)).end_object().take() + '\n';
    }
    folder.write(record_name, as_bytes(text));
    folder.remove(journal_name);
}

} // namespace unprefab
