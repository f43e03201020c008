#include "api/output/stored_json.hpp"

#include "formats/json_reader.hpp"

namespace unprefab {
namespace {

template <class Enum>
Enum required_enum(Value name, Enum last) {
    for (int number = 0; number <= static_cast<int>(last); ++number)
        if (name_of(static_cast<Enum>(number)) == name.text()) return static_cast<Enum>(number);
    fail(Code::damaged, "the name {} is not known", name.text());
}

} // namespace

std::string as_stored(std::string_view text) {
    Arena arena;
    return std::string(read_json(JsonWriter().value(text).take(), arena).text());
}

void read_json_lines(const OutputFolder& folder, std::string_view name,
                     const std::function<void(Value, std::string_view)>& use, size_t most) {
    const Bytes contents = folder.read(name).value_or(Bytes());
    std::string_view rest = contents.text();
    Report ignored;
    for (size_t end = 0; most-- > 0 && (end = rest.find('\n')) != std::string_view::npos; rest.remove_prefix(end + 1)) {
        Arena arena;
        if (end > 0)
            ignored.attempt(Level::info, {},
                            [&] { use(read_json(rest.substr(0, end), arena), rest.substr(0, end + 1)); });
    }
}

void write_findings(JsonWriter& json, std::string_view key, const Report::Contents& findings) {
    if (findings.empty()) return;
    json.key(key).begin_object();
    if (!findings.entries.empty()) {
        json.key("entries").begin_array();
        for (const auto& [finding, seen] : findings.entries) {
            json.begin_object().member("level", name_of(finding.level)).member("code", name_of(finding.code));
            json.member("asset", finding.asset).member("object", seen.object).member("message", finding.message);
            json.member("count", seen.count).key("ids").array(seen.ids).end_object();
        }
        json.end_array();
    }
    if (!findings.shaders.empty()) {
        json.key("shaders").begin_array();
        for (const auto& [name, use] : findings.shaders) {
            json.begin_object().member("name", name).member("materials", use.materials);
            json.member("mapping", name_of(use.mapping)).end_object();
        }
        json.end_array();
    }
    json.key("totals").begin_object();
    for (const auto& [kind, total] : findings.totals)
        json.key(kind)
            .begin_object()
            .member("converted", total.converted)
            .member("left_out", total.left_out)
            .end_object();
    json.end_object().end_object();
}

Report::Contents read_findings(Value findings) {
    Report::Contents result;
    for (const Value entry : findings["entries"]) {
        const auto text = [&](std::string_view key) { return std::string(entry[key].text()); };
        const std::optional<Code> code = code_named(entry["code"].text());
        if (!code) fail(Code::damaged, "the code {} is not known", entry["code"].text());
        Report::Occurrences& seen =
            result.entries[{required_enum(entry["level"], Level::info), *code, text("asset"), text("message")}];
        seen = {text("object"), unsigned_of(entry["count"])};
        for (const Value id : entry["ids"]) seen.ids.emplace(id.text());
    }
    for (const Value use : findings["shaders"])
        result.shaders[std::string(use["name"].text())] = {required_enum(use["mapping"], ShaderMapping::guessed),
                                                           unsigned_of(use["materials"])};
    for (const Value total : findings["totals"])
        result.totals[std::string(total.key())] = {unsigned_of(total["converted"]), unsigned_of(total["left_out"])};
    return result;
}

} // namespace unprefab
