#include "assets/field_table.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cmath>

namespace unprefab {
namespace embedded {
std::string_view unused_fields_tsv();
}
namespace {

std::vector<UnusedField> read_field_table(bool wants_harmless) {
    std::vector<UnusedField> rows;
    for (const std::string_view line : split(embedded::unused_fields_tsv(), '\n')) {
        if (line.empty() || line.starts_with('#')) continue;
        const std::vector<std::string_view> cells = split(line, '\t');
        const std::string_view verdict = cells.at(3);
        if ((verdict == "harmless") != wants_harmless) continue;
        const std::optional<Level> level =
            wants_harmless ? std::nullopt : std::optional(verdict == "info" ? Level::info : Level::warning);
        for (const std::string_view owner : split(cells[0], ' '))
            for (const std::string_view path : split(cells[1], '|'))
                rows.push_back({owner, path, split(cells[2], '|'), level, cells.at(4)});
    }
    std::ranges::stable_sort(rows, {}, &UnusedField::owner);
    return rows;
}

bool is_usual_value(Value field, std::span<const std::string_view> usual) {
    // Most fields of a text file are spelt just so, which saves parsing and printing the number.
    if (!field.text().empty() && std::ranges::count(usual, field.text()) != 0) return true;
    return std::ranges::count(usual, summary_of(field)) != 0;
}

bool is_unusual_at(Value fields, std::string_view path, std::span<const std::string_view> usual) {
    if (!fields) return false;
    if (path.empty()) return !is_usual_value(fields, usual);
    if (fields.kind() == Value::Kind::list)
        return std::ranges::any_of(fields.children(), [&](Value item) { return is_unusual_at(item, path, usual); });
    const size_t dot = path.find('.');
    const std::string_view rest = dot == std::string_view::npos ? "" : path.substr(dot + 1);
    return is_unusual_at(peek(fields, path.substr(0, dot)), rest, usual);
}

} // namespace

std::vector<UnusedField> harmless_fields() {
    return read_field_table(true);
}

std::span<const UnusedField> reported_fields(std::string_view owner) {
    static const std::vector<UnusedField> rows = read_field_table(false);
    const auto found = std::ranges::equal_range(rows, owner, {}, &UnusedField::owner);
    return {found.begin(), found.end()};
}

Value peek(Value fields, std::string_view key) {
    const std::span<const Value> members = fields.children();
    const auto found = std::ranges::find(members, key, &Value::key);
    return found == members.end() ? Value() : *found;
}

bool is_small_struct(Value field) {
    return field.kind() == Value::Kind::map && field.size() <= 4 &&
           std::ranges::all_of(field.children(), [](const Value& member) { return member.key().size() == 1; });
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
    if (std::isnan(number)) return "set";
    // Whole numbers stay whole, since they may be masks.
    constexpr double largest_mask = UINT32_MAX;
    if (std::abs(number) <= largest_mask && number == std::trunc(number))
        return std::to_string(static_cast<int64_t>(number));
    return fmt::format("{:.4g}", number);
}

std::vector<const UnusedField*> unusual_fields(std::span<const UnusedField> rows, Value fields) {
    std::vector<const UnusedField*> found;
    for (const UnusedField& unused : rows)
        if ((found.empty() || found.back()->reason != unused.reason) &&
            is_unusual_at(fields, unused.path, unused.usual_values))
            found.push_back(&unused);
    return found;
}

std::string message_of(const UnusedField& unused) {
    return fmt::format("{} ({} of {})", unused.reason, unused.path, unused.owner);
}

void report_unused_fields(Report& report, Subject subject, std::string_view owner, Value fields) {
    for (const UnusedField* unused : unusual_fields(reported_fields(owner), fields))
        report.add(*unused->level, Code::not_converted, subject, message_of(*unused));
}

void report_unused_fields(Report& report, const Object& object) {
    report_unused_fields(report, {object.key.asset->source, object.name()}, class_name(object.class_id), object.fields);
}

} // namespace unprefab
