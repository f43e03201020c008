#include "api/output/ledger.hpp"

#include "api/output/stored_json.hpp"
#include "base/hash.hpp"
#include "storage/platform.hpp"

#include <algorithm>
#include <utility>

namespace unprefab {
namespace {

constexpr std::string_view ledger_name = ".unprefab-ledger";

constexpr std::string_view ledger_journal_name = ".unprefab-ledger-journal";
constexpr int ledger_format = 1;

std::string end_line(JsonWriter& json) {
    return json.end_object().take() + '\n';
}

std::string file_line(const std::string& path, FileDigest digest) {
    JsonWriter json;
    json.begin_object().member("file", path).member("size", digest.size).member("hash", as_stored(digest.hash));
    return end_line(json);
}

std::string findings_line(uint64_t key, const Report::Contents& findings) {
    JsonWriter json;
    write_findings(json.begin_object().member("shared", as_stored(key)), "findings", findings);
    return end_line(json);
}

std::string input_line(const std::string& key, const Ledger::Input& input) {
    JsonWriter json;
    json.begin_object().member("input", key).key("names").array(input.names);
    if (input.is_unknown) json.member("unknown", true);
    json.key("findings").begin_object();
    for (const auto& [request, findings] : input.findings) json.member(request, as_stored(findings));
    return end_line(json.end_object());
}

std::string output_line(std::string_view key, const Ledger::Output& output) {
    JsonWriter json;
    write_members(json.begin_object().key(key).begin_object(), output.row);
    json.end_object().member("from", output.input).member("content", as_stored(output.content));
    if (output.number != 0) json.member("number", output.number);
    if (!output.format.empty()) json.member("format", output.format);
    if (!output.guid.empty()) json.member("guid", output.guid);
    if (output.holder) json.member("holder", *output.holder);
    json.key("files").array(output.files);
    if (!output.uses.empty()) json.key("uses").array(output.uses);
    write_findings(json, "findings", output.findings);
    write_findings(json, "failure", output.failure);
    if (output.shared_findings.empty()) return end_line(json);
    json.key("shares").begin_array();
    for (const uint64_t findings : output.shared_findings) json.value(as_stored(findings));
    return end_line(json.end_array());
}

std::set<std::string> texts_in(Value list) {
    std::set<std::string> texts;
    for (const Value text : list) texts.emplace(text.text());
    return texts;
}

Ledger::Output read_output(Value line) {
    const auto text = [&](std::string_view key) { return std::string(line[key].text()); };
    Ledger::Output output{.input = text("from"),
                          .row = read_manifest_row(line.at(0)),
                          .number = static_cast<size_t>(line["number"].integer()),
                          .format = text("format"),
                          .guid = text("guid"),
                          .content = unsigned_of(line["content"]),
                          .files = texts_in(line["files"]),
                          .uses = texts_in(line["uses"]),
                          .findings = read_findings(line["findings"]),
                          .failure = read_findings(line["failure"])};
    if (line["holder"]) output.holder = text("holder");
    for (const Value findings : line["shares"]) output.shared_findings.insert(unsigned_of(findings));
    return output;
}

std::string sorted_lines(std::string_view key, const std::list<Ledger::Output>& outputs) {
    std::vector<std::string> lines;
    lines.reserve(outputs.size());
    for (const Ledger::Output& output : outputs) lines.push_back(output_line(key, output));
    std::ranges::sort(lines);
    std::string text;
    for (const std::string& line : lines) text += line;
    return text;
}

} // namespace

std::string identity_of(const ManifestRow& row) {
    JsonWriter json;
    write_members(json, {row.kind, row.source, row.name, "", row.serialized_file, row.path_id});
    return json.take();
}

Ledger::Ledger(const OutputFolder& folder) : files(folder), folder_(folder) {
    int64_t format = ledger_format;
    read_json_lines(folder, ledger_name, [&](Value line, std::string_view) {
        if (line["ledger"]) format = line["ledger"].integer();
        read_line(line);
    });
    if (format > ledger_format)
        throw Error(Code::write_failed, "a later unprefab has written into the output folder; choose another folder",
                    std::string(ledger_name));
    if (folder.has(ledger_journal_name)) take_up_journal();
    for (const Output& output : outputs) inputs.try_emplace(output.input);
}

void Ledger::read_line(Value line) {
    const Value first = line.at(0);
    if (first.key() == "file") {
        files.add(std::string(first.text()), {unsigned_of(line["size"]), unsigned_of(line["hash"])});
    } else if (first.key() == "output" || first.key() == "dropped") {
        (first.key() == "output" ? outputs : dropped).push_back(read_output(line));
    } else if (first.key() == "shared") {
        shared_findings[unsigned_of(first)] = read_findings(line["findings"]);
    } else if (first.key() == "input") {
        Input& input = inputs[std::string(first.text())] = {texts_in(line["names"]), line["unknown"].flag()};
        for (const Value findings : line["findings"]) input.findings.emplace(findings.key(), unsigned_of(findings));
    }
}

void Ledger::take_up_journal() {
    folder_.remove_unfinished();
    read_json_lines(folder_, ledger_journal_name, [&](Value line, std::string_view) {
        // A file is noted before it gets its name, and the kill may have come in between.
        const FileDigest noted{unsigned_of(line["size"]), unsigned_of(line["hash"])};
        if (!line["file"] || folder_.digest(line["file"].text()) == noted) read_line(line);
    });
    // Of the outputs that have one file, the last has written it.
    std::set<std::string> seen;
    for (auto output = outputs.end(); output != outputs.begin();) {
        --output;
        const size_t replaced =
            std::erase_if(output->files, [&](const std::string& file) { return !seen.insert(file).second; });
        if (replaced > 0 && output->files.empty()) output = outputs.erase(output);
    }
}

std::string Ledger::new_input_key(const std::string& name) const {
    std::string key = name;
    for (int number = 2; inputs.contains(key); ++number) key = fmt::format("{} ({})", name, number);
    return key;
}

std::set<std::string> Ledger::files_of(const std::list<Output>& some) {
    std::set<std::string> paths;
    for (const Output& output : some) {
        paths.insert(output.files.begin(), output.files.end());
        paths.insert(output.uses.begin(), output.uses.end());
    }
    return paths;
}

void Ledger::journal(std::string_view lines) {
    if (!journal_) {
        journal_ = folder_.open_to_append(ledger_journal_name);
        // An earlier journal may end in half a line.
        unjournaled_.insert(0, 1, '\n');
    }
    journal_->append(as_bytes(std::exchange(unjournaled_, {}).append(lines)));
}

void Ledger::add_file(const std::string& path, FileDigest digest, const std::function<void()>& put_in_place) {
    {
        const std::scoped_lock lock(mutex_);
        journal(file_line(path, digest));
    }
    put_in_place();
    files.add(path, digest);
}

uint64_t Ledger::add_shared_findings(const Report::Contents& findings, uint64_t work) {
    const uint64_t key = hash64(as_bytes(findings_line(work, findings)));
    const std::scoped_lock lock(mutex_);
    if (shared_findings.try_emplace(key, findings).second) unjournaled_ += findings_line(key, findings);
    return key;
}

void Ledger::journal_output(const Output& output) {
    const std::string line = output_line("output", output);
    const std::scoped_lock lock(mutex_);
    if (journaled_inputs_.insert(output.input).second)
        unjournaled_ += input_line(output.input, inputs.at(output.input));
    journal(line);
}

void Ledger::write() {
    std::set<std::string> needed_inputs;
    std::set<uint64_t> needed_findings;
    for (const Output& output : outputs) {
        needed_inputs.insert(output.input);
        needed_findings.insert(output.shared_findings.begin(), output.shared_findings.end());
    }
    std::string text = fmt::format("{{\"ledger\":{}}}\n", ledger_format);
    for (const std::string& key : needed_inputs) {
        text += input_line(key, inputs.at(key));
        for (const auto& [request, findings] : inputs.at(key).findings) needed_findings.insert(findings);
    }
    text += sorted_lines("output", outputs);
    for (const auto& [key, findings] : shared_findings)
        if (needed_findings.contains(key)) text += findings_line(key, findings);
    text += sorted_lines("dropped", dropped);
    for (const auto& [path, digest] : files.all()) text += file_line(path, digest);
    folder_.write(ledger_name, as_bytes(text));
    journal_ = nullptr;
    folder_.remove(ledger_journal_name);
}

} // namespace unprefab
