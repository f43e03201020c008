#include "formats/serialized/layout_table.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/guid.hpp"
#include "formats/serialized/type_tree.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <unordered_map>

namespace unprefab {
namespace {

constexpr std::string_view heading = "unprefab layouts 1";
constexpr std::string_view any_hash = "any";
constexpr std::string_view range_mark = "..";

/// In the order of Scalar.
constexpr std::string_view scalar_words[] = {"bool", "i8",  "u8",  "i16", "u16", "i32",
                                             "u32",  "i64", "u64", "f32", "f64"};
constexpr std::pair<std::string_view, Field::Kind> kind_words[] = {
    {"string", Field::Kind::string},
    {"referenced", Field::Kind::referenced_data},
    {"registry", Field::Kind::first_registry},
    {"unread", Field::Kind::unread},
};

/// The text before the first `separator`, which is removed from `text` with it.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), taken.size() + 1));
    return trim(taken);
}

/// The `struct` lines of a table, which are parsed only for the layouts that are used.
struct Structures {
    struct Line {
        size_t number = 0;
        std::string_view members;
    };
    Bytes text;
    std::unordered_map<std::string_view, Line> lines;
};

/// Appends the members of `source` that its name, `FIRST..LAST`, spans. Either end may be left out.
void append_range(std::vector<Field>& members, const Field& source, size_t line) {
    const auto find_member = [&](const std::string& name) {
        const auto found = std::ranges::find(source.children, name, &Field::name);
        if (found == source.children.end()) fail(Code::damaged, "line {}: {} has no '{}'", line, source.type, name);
        return found;
    };
    const std::string first = source.name.substr(0, source.name.find(range_mark));
    const std::string last = source.name.substr(first.size() + range_mark.size());
    const auto begin = first.empty() ? source.children.begin() : find_member(first);
    const auto end = last.empty() ? source.children.end() : find_member(last) + 1;
    if (end < begin) fail(Code::damaged, "line {}: the range {} runs backwards", line, source.name);
    members.insert(members.end(), begin, end);
}

class FieldParser {
public:
    explicit FieldParser(const Structures& structures) : structures_(structures) {}

    Field parse(std::string_view name, std::string_view type, size_t line, int depth) {
        if (depth > limits::nesting || ++fields_ > most_layout_fields)
            fail(Code::limit_exceeded, "line {}: the layout passes the limit of {} levels or {} fields", line,
                 limits::nesting, most_layout_fields);
        Field field{.name = std::string(name), .aligned = type.ends_with('+')};
        type.remove_suffix(field.aligned);
        if (type.starts_with('[') && type.ends_with(']')) {
            field.kind = Field::Kind::list;
            field.children.push_back(parse("data", type.substr(1, type.size() - 2), line, depth + 1));
        } else if (const auto* scalar = std::ranges::find(scalar_words, type); scalar != std::end(scalar_words)) {
            field.kind = Field::Kind::number;
            field.scalar = static_cast<Scalar>(scalar - scalar_words);
        } else if (const auto* kind = std::ranges::find(kind_words, type, [](const auto& row) { return row.first; });
                   kind != std::end(kind_words)) {
            field.kind = kind->second;
        } else {
            parse_members(field, type, line, depth);
        }
        return field;
    }

private:
    void parse_members(Field& field, std::string_view label, size_t line, int depth) {
        const auto found = structures_.lines.find(label);
        if (found == structures_.lines.end())
            fail(Code::damaged, "line {}: the layout table has no struct '{}'", line, label);
        field.type = label.substr(0, label.find('.'));
        for (std::string_view members = found->second.members; !members.empty();) {
            std::string_view member = take_until(members, ';');
            const std::string_view type = take_until(member, ' ');
            Field parsed = parse(trim(member), type, found->second.number, depth + 1);
            if (parsed.name.find(range_mark) == std::string::npos)
                field.children.push_back(std::move(parsed));
            else
                append_range(field.children, parsed, found->second.number);
        }
    }

    const Structures& structures_;
    size_t fields_ = 0;
};

/// `ID HASH OLDEST NEWEST`
LayoutRow take_row(std::string_view& words, size_t line) {
    const std::optional<int64_t> class_id = parse_integer(take_until(words, ' '));
    const std::string_view digits = take_until(words, ' ');
    const std::optional<Guid> hash = digits == any_hash ? Guid{} : Guid::parse(digits);
    if (!class_id || !hash) fail(Code::damaged, "line {}: 'class' needs a number, then 32 hex digits or 'any'", line);
    return {{static_cast<ClassId>(*class_id), hash->bytes},
            UnityVersion::parse(take_until(words, ' ')),
            UnityVersion::parse(take_until(words, ' '))};
}

class TableWriter {
public:
    /// Its label names a structure by its content, so that a line changes only when the structure does.
    std::string type_of(const Field& field) {
        std::string type;
        if (field.kind == Field::Kind::number) type = scalar_words[static_cast<size_t>(field.scalar)];
        if (field.kind == Field::Kind::list) type = '[' + type_of(field.children.at(0)) + ']';
        if (field.kind == Field::Kind::structure) type = label_of(field);
        for (const auto& [word, kind] : kind_words)
            if (kind == field.kind) type = word;
        return field.aligned ? type + '+' : type;
    }

    void append_structures(std::string& text) const {
        for (const auto& [label, members] : structures_) text += fmt::format("struct {}{}\n", label, members);
    }

private:
    std::string label_of(const Field& structure) {
        std::string members;
        for (const Field& member : structure.children) {
            std::string name = member.name;
            std::ranges::replace_if(name, [](char c) { return c == ';' || c == '.' || c == '\n' || c == '\r'; }, '_');
            members += fmt::format("{} {} {}", members.empty() ? "" : ";", type_of(member), name);
        }
        const auto is_plain = [](unsigned char c) { return std::isalnum(c) || c == '_'; };
        const std::string type(structure.type.begin(), std::ranges::find_if_not(structure.type, is_plain));
        const std::string digits = fmt::format("{:016x}", hash64(as_bytes(members)));
        for (const size_t length : {size_t{6}, digits.size()}) {
            const auto [entry, added] = structures_.emplace(type + '.' + digits.substr(0, length), members);
            if (entry->second == members) return entry->first;
        }
        fail(Code::unsupported, "two structures named {} have the same hash", type);
    }

    std::map<std::string, std::string> structures_;
};

} // namespace

LayoutTable read_layout_table(const Bytes& text) {
    std::string_view rest = without_bom(text.text());
    if (const std::string_view first = take_until(rest, '\n'); first != heading) {
        if (first.starts_with(heading.substr(0, heading.rfind(' '))))
            fail(Code::unsupported, "line 1: this table is '{}'; only '{}' can be read", first, heading);
        fail(Code::unrecognised,
             "line 1: this is neither a table from 'unprefab layouts learn' nor a .tpk class database");
    }
    const auto structures = std::make_shared<Structures>(Structures{.text = text});
    LayoutTable table;
    for (size_t line = 2; !rest.empty(); ++line) {
        std::string_view words = take_until(rest, '\n');
        const std::string_view keyword = take_until(words, ' ');
        if (keyword == "struct") {
            const std::string_view label = take_until(words, ' ');
            structures->lines[label] = {line, words};
        } else if (keyword == "class") {
            LayoutRow& row = table.rows.emplace_back(take_row(words, line));
            row.layout =
                &table.layouts.emplace_back([=] { return FieldParser(*structures).parse("Base", words, line, 0); });
        } else if (!keyword.empty() && !keyword.starts_with('#')) {
            fail(Code::damaged, "line {}: a line of a layout table starts with 'class', 'struct' or '#'", line);
        }
    }
    return table;
}

std::string text_of(UnityVersion version) {
    return fmt::format("{}.{}.{}", version.major, version.minor, version.patch);
}

std::string write_layout_table(std::span<const LayoutRow> rows) {
    TableWriter writer;
    std::map<const LazyLayout*, std::string> types;
    std::map<std::pair<TypeKey, std::string_view>, std::pair<UnityVersion, UnityVersion>> merged;
    for (const LayoutRow& row : rows) {
        std::string& type = types[row.layout];
        if (type.empty()) type = writer.type_of(row.layout->fields());
        auto& [oldest, newest] = merged[{row.key, type}];
        if (row.oldest) oldest = oldest ? std::min(oldest, row.oldest) : row.oldest;
        newest = std::max(newest, row.newest);
    }
    std::set<std::tuple<ClassId, UnityVersion, std::string>> lines;
    for (const auto& [type, versions] : merged) {
        const auto& [oldest, newest] = versions;
        const Guid hash{type.first.hash};
        const std::string line =
            fmt::format("class {} {} {} {} {}\n", static_cast<int32_t>(type.first.class_id),
                        hash ? hash.text() : any_hash, text_of(oldest), text_of(newest), type.second);
        lines.emplace(type.first.class_id, oldest, line);
    }
    std::string text = fmt::format("{}\n", heading);
    for (const auto& line : lines) text += std::get<std::string>(line);
    writer.append_structures(text);
    return text;
}

} // namespace unprefab
