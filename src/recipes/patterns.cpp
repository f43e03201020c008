#include "recipes/patterns.hpp"

#include "base/glob.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// What each `*` stands for, taking as little as it can.
std::optional<std::vector<std::string_view>> captures_of(std::string_view pattern, std::string_view text) {
    const std::string folded_pattern = lower_case(pattern);
    const std::string folded = lower_case(text);
    const std::vector<std::string_view> literals = split(folded_pattern, '*');
    if (!folded.starts_with(literals.front()) || !folded.ends_with(literals.back())) return std::nullopt;
    std::vector<std::string_view> captures;
    size_t start = literals.front().size();
    for (size_t i = 1; i < literals.size(); ++i) {
        const size_t end =
            i + 1 == literals.size() ? folded.size() - literals[i].size() : folded.find(literals[i], start);
        if (end == std::string::npos || end < start) return std::nullopt;
        captures.push_back(text.substr(start, end - start));
        start = end + literals[i].size();
    }
    return start == text.size() ? std::optional(captures) : std::nullopt;
}

} // namespace

bool matches_path(std::span<const std::string> patterns, std::string_view path) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        if (pattern.find('/') == std::string::npos) return matches_glob(pattern, file_name_of(path));
        return matches_glob(pattern, path) || matches_glob("*/" + pattern, path);
    });
}

bool matches_class(std::string_view pattern, std::string_view full_name) {
    return matches_glob(pattern, full_name) || matches_glob(pattern, full_name.substr(full_name.rfind('.') + 1));
}

std::string rewritten(std::span<const Recipe::Rewrite> rules, std::string_view id) {
    for (const auto& [from, to] : rules) {
        const auto captures = captures_of(from, id);
        if (!captures) continue;
        std::string result;
        for (size_t i = 0; i < to.size(); ++i)
            result += to[i] == '$' ? (*captures)[to[++i] - '1'] : std::string_view(to).substr(i, 1);
        return result;
    }
    return std::string(id);
}

std::vector<FieldView> fields_at(FieldView top, std::string_view path) {
    std::vector<FieldView> fields{top};
    for (const std::string_view step : split(path, '.')) {
        std::vector<FieldView> next;
        const auto index = static_cast<size_t>(parse_integer(step).value_or(-1));
        for (const FieldView field : fields) {
            if (step == "*") {
                for (const FieldView child : field) next.push_back(child);
            } else if (const FieldView child = field.kind() == FieldView::Kind::list ? field.at(index) : field[step];
                       child.kind() > FieldView::Kind::null) {
                next.push_back(child);
            }
        }
        fields = std::move(next);
    }
    return fields;
}

std::string_view text_at(FieldView top, std::string_view path) {
    const std::vector<FieldView> fields = fields_at(top, path);
    return !fields.empty() && fields.front().kind() == FieldView::Kind::text ? fields.front().text()
                                                                             : std::string_view();
}

void copy_members(FieldTree& tree, FieldView top, const Recipe::Table& paths) {
    for (const auto& [name, path] : paths)
        if (const std::vector<FieldView> fields = fields_at(top, path); !fields.empty())
            tree.member(name, fields.front());
}

} // namespace unprefab
