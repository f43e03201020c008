#include "api/reuse/record.hpp"

#include "base/json_writer.hpp"
#include "formats/json_reader.hpp"
#include "storage/platform.hpp"

#include <chrono>
#include <functional>

namespace unprefab {
namespace {

constexpr std::string_view record_name = ".unprefab-record";
constexpr std::string_view journal_name = ".unprefab-journal";

/// As signed numbers, which are what the JSON reader keeps exactly.
int64_t stored(uint64_t stamp) {
    return static_cast<int64_t>(stamp);
}

uint64_t unsigned_of(Value number) {
    return static_cast<uint64_t>(number.integer());
}

void write_numbers(JsonWriter& json, std::string_view key, const std::map<std::string, uint64_t>& numbers) {
    if (numbers.empty()) return;
    json.key(key).begin_object();
    for (const auto& [name, number] : numbers) json.member(name, stored(number));
    json.end_object();
}

std::map<std::string, uint64_t> read_numbers(Value members) {
    std::map<std::string, uint64_t> numbers;
    for (const Value member : members) numbers.emplace(member.key(), unsigned_of(member));
    return numbers;
}

void write_findings(JsonWriter& json, const Report::Contents& findings) {
    json.key("entries").begin_array();
    for (const auto& [finding, seen] : findings.entries) {
        json.begin_array().value(static_cast<int>(finding.level)).value(static_cast<int>(finding.code));
        json.value(finding.asset).value(finding.message).value(seen.object).value(seen.count).end_array();
    }
    json.end_array().key("shaders").begin_object();
    for (const auto& [name, use] : findings.shaders)
        json.key(name).begin_array().value(static_cast<int>(use.mapping)).value(use.materials).end_array();
    json.end_object().key("totals").begin_object();
    for (const auto& [kind, total] : findings.totals)
        json.key(kind).begin_array().value(total.converted).value(total.left_out).end_array();
    json.end_object();
}

template <class Enum>
Enum enum_of(Value number, Enum last) {
    if (unsigned_of(number) > static_cast<uint64_t>(last)) fail(Code::damaged, "the record was changed");
    return static_cast<Enum>(number.integer());
}

Report::Contents read_findings(Value line) {
    Report::Contents findings;
    for (const Value entry : line["entries"]) {
        const auto text = [&](size_t i) { return std::string(entry.at(i).text()); };
        findings.entries[{enum_of(entry.at(0), Level::info), enum_of(entry.at(1), Code::not_converted), text(2),
                          text(3)}] = {text(4), unsigned_of(entry.at(5))};
    }
    for (const Value use : line["shaders"])
        findings.shaders[std::string(use.key())] = {enum_of(use.at(0), ShaderMapping::guessed), unsigned_of(use.at(1))};
    for (const Value total : line["totals"])
        findings.totals[std::string(total.key())] = {unsigned_of(total.at(0)), unsigned_of(total.at(1))};
    return findings;
}

/// Ends the object that `json` has begun.
std::string finish_line(JsonWriter& json, const Record::Step& step) {
    write_numbers(json, "assets", step.assets);
    write_numbers(json, "searches", step.searches);
    write_numbers(json, "files", step.file_sizes);
    json.key("parts").begin_array();
    for (const uint64_t part : step.parts) json.value(stored(part));
    write_findings(json.end_array(), step.findings);
    return json.end_object().take() + '\n';
}

Record::Step read_step(Value line, int64_t recorded) {
    Record::Step step{read_numbers(line["assets"]), read_numbers(line["searches"]),
                      read_numbers(line["files"]),  {},
                      read_findings(line),          recorded};
    for (const Value part : line["parts"]) step.parts.insert(unsigned_of(part));
    return step;
}

/// Stops at the first line that is damaged, such as one that a kill cut short.
void read_lines(const OutputFolder& folder, std::string_view name, size_t most,
                const std::function<void(Value line, int64_t recorded)>& use) {
    Report().attempt(Level::info, {}, [&] {
        const int64_t recorded = folder.status(name).written;
        const Bytes contents = folder.read(name).value_or(Bytes());
        std::string_view rest = contents.text();
        for (size_t end = 0; most-- > 0 && (end = rest.find('\n')) != std::string_view::npos;
             rest.remove_prefix(end + 1)) {
            Arena arena;
            use(read_json(rest.substr(0, end), arena), recorded);
        }
    });
}

} // namespace

std::optional<Record::Run> Record::read_run(const OutputFolder& folder) {
    if (folder.status(journal_name).kind != FileStatus::Kind::missing) return std::nullopt;
    std::vector<Run> runs;
    read_lines(folder, record_name, 1, [&](Value line, int64_t recorded) {
        if (!line["run"]) return;
        Run run{unsigned_of(line["run"]), {}, read_step(line, recorded)};
        for (const Value file : line["outputs"]) run.outputs.emplace_back(file.text());
        runs.push_back(std::move(run));
    });
    return runs.empty() ? std::nullopt : std::optional(std::move(runs.front()));
}

Record Record::read(const OutputFolder& folder) {
    Record record;
    for (const std::string_view name : {record_name, journal_name})
        read_lines(folder, name, SIZE_MAX, [&](Value line, int64_t recorded) {
            if (line["output"])
                record.outputs[std::string(line["output"].text())] = {unsigned_of(line["stamp"]),
                                                                      unsigned_of(line["step"])};
            else if (line["step"])
                record.steps[unsigned_of(line["step"])] = read_step(line, recorded);
        });
    if (folder.status(journal_name).kind != FileStatus::Kind::missing)
        folder.remove_unfinished(std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count());
    return record;
}

std::string Record::text_of(const Step& step) {
    JsonWriter json;
    return finish_line(json.begin_object(), step);
}

std::string Record::line_of(uint64_t key, std::string_view text_of_step) {
    return fmt::format(R"({{"step":{},{})", stored(key), text_of_step.substr(1));
}

std::string Record::line_of(const std::string& file, const Output& output) {
    JsonWriter json;
    json.begin_object()
        .member("output", file)
        .member("stamp", stored(output.stamp))
        .member("step", stored(output.step));
    return json.end_object().take() + '\n';
}

void Record::add_to_journal(const OutputFolder& folder, std::string_view lines) {
    folder.append(journal_name, as_bytes(lines));
}

void Record::write(const OutputFolder& folder, const std::optional<Run>& run) const {
    std::string text;
    if (run) {
        JsonWriter json;
        text = finish_line(json.begin_object().member("run", stored(run->stamp)).key("outputs").array(run->outputs),
                           run->whole);
    }
    std::set<uint64_t> needed;
    std::vector<uint64_t> pending;
    for (const auto& [file, output] : outputs) {
        text += line_of(file, output);
        pending.push_back(output.step);
    }
    while (!pending.empty()) {
        const auto step = steps.find(pending.back());
        pending.pop_back();
        if (step != steps.end() && needed.insert(step->first).second)
            pending.insert(pending.end(), step->second.parts.begin(), step->second.parts.end());
    }
    for (const uint64_t key : needed) text += line_of(key, text_of(steps.at(key)));
    folder.write(record_name, as_bytes(text));
    folder.remove(journal_name);
}

} // namespace unprefab
