#include "formats/yaml/yaml_file.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/yaml/yaml_parser.hpp"

namespace unprefab {
namespace {

constexpr std::string_view header_start = "--- !u!";

/// The next header that starts a line. The search goes by `!`, which is rare in Unity's text.
size_t find_header(std::string_view text, size_t from) {
    constexpr size_t dashes = header_start.find('!');
    for (size_t at = text.find("!u!", from + dashes); at != std::string_view::npos; at = text.find("!u!", at + 1)) {
        const size_t start = at - dashes;
        if ((start == 0 || text[start - 1] == '\n') && text.substr(start).starts_with(header_start)) return start;
    }
    return text.size();
}

std::string_view take_word(std::string_view& rest) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest = trim(rest.substr(word.size()));
    return word;
}

} // namespace

bool is_unity_yaml(ByteSpan head) {
    const std::string_view text = without_bom(as_text(head));
    return text.starts_with(header_start) ||
           (text.starts_with("%YAML") && text.find("unity3d") != std::string_view::npos);
}

YamlFile::YamlFile(Bytes contents) : contents_(std::move(contents)) {
    const std::string_view text = without_bom(contents_.text());
    require_no_conflict(text);
    for (size_t start = find_header(text, 0); start < text.size();) {
        const size_t next = find_header(text, start + 1);
        add_document(text.substr(start, next - start));
        start = next;
    }
    index_objects();
}

void YamlFile::add_document(std::string_view document) {
    const std::string_view header = document.substr(0, document.find('\n'));
    std::string_view rest = trim(header.substr(header_start.size()));
    const auto class_number = parse_integer(take_word(rest));
    const std::string_view anchor = take_word(rest);
    const auto id = anchor.starts_with('&') ? parse_integer(anchor.substr(1)) : std::nullopt;
    if (!class_number || !id)
        fail(Code::damaged, "line {}: an object's header should give its class and fileID, as in `--- !u!1 &100`",
             line_number(contents_.text(), &document.front()));
    objects_.push_back({*id, static_cast<ClassId>(*class_number), rest == "stripped", document.size() - header.size()});
    bodies_.push_back(document.data() + header.size());
}

Value YamlFile::read(size_t index, Arena& arena) const {
    // The document is one key, the class's name, above the fields.
    const std::string_view body(bodies_[index], objects_[index].size);
    return parse_yaml(body, contents_.text(), arena).at(0).named({});
}

} // namespace unprefab
