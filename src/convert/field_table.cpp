#include "convert/field_table.hpp"

#include "assets/asset.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace unprefab {
namespace embedded {
std::string_view unused_fields_tsv();
}
namespace {

std::vector<UnusedField> read_field_table() {
    std::vector<UnusedField> rows;
    for (const std::string_view line : split(embedded::unused_fields_tsv(), '\n')) {
        if (line.empty() || line.starts_with('#')) continue;
        const std::vector<std::string_view> cells = split(line, '\t');
        const std::string_view verdict = cells.at(3);
        const std::optional<Level> level =
            verdict == "harmless" ? std::nullopt : std::optional(verdict == "info" ? Level::info : Level::warning);
        for (const std::string_view owner : split(cells[0], ' '))
            for (const std::string_view path : split(cells[1], '|'))
                rows.push_back({owner, path, cells[2], level, cells.at(4)});
    }
    return rows;
}

bool is_small_struct(Value field) {
    return field.kind() == Value::Kind::map && field.size() <= 4 &&
           std::ranges::all_of(field.children(), [](const Value& member) { return member.key().size() == 1; });
}

/// Whether the field at that path, in any item of the lists on the way, differs from `usual`.
bool is_unusual(Value fields, std::string_view path, std::string_view usual) {
    if (path.empty()) return fields && summary_of(fields) != usual;
    if (fields.kind() == Value::Kind::list)
        return std::ranges::any_of(fields.children(), [&](Value item) { return is_unusual(item, path, usual); });
    const size_t dot = path.find('.');
    return is_unusual(fields[path.substr(0, dot)], dot == std::string_view::npos ? "" : path.substr(dot + 1), usual);
}

} // namespace

std::span<const UnusedField> unused_fields() {
    static const std::vector<UnusedField> rows = read_field_table();
    return rows;
}

std::string summary_of(Value field) {
    const std::span<const Value> members = field.children();
    if (is_small_struct(field) && !members.empty()) {
        std::string text;
        for (const Value& member : members) text.append(text.empty() ? "" : ",").append(summary_of(member));
        return text.find_first_not_of("0,") == std::string::npos ? "0" : text;
    }
    if (field["fileID"] || field["m_PathID"]) return Reference::of(field).is_null() ? "0" : "set";
    if (field.kind() >= Value::Kind::map) return field.size() == 0 ? "0" : "set";
    if (field.kind() != Value::Kind::number && field.text().empty()) return "0";
    const double number = field.number(NAN);
    return std::isnan(number) ? "set" : fmt::format("{:.4g}", number + 0.0);
}

void check_unused_fields(std::string_view owner, Value fields, const std::function<void(Level, std::string)>& report) {
    static const auto reported = [] {
        std::multimap<std::string_view, const UnusedField*> rows;
        for (const UnusedField& row : unused_fields())
            if (row.level) rows.emplace(row.owner, &row);
        return rows;
    }();
    for (auto [entry, end] = reported.equal_range(owner); entry != end; ++entry)
        if (const UnusedField& row = *entry->second; is_unusual(fields, row.path, row.usual_value))
            report(*row.level, fmt::format("{} ({} of {})", row.reason, row.path, owner));
}

} // namespace unprefab
