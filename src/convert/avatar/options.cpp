#include "convert/avatar/options.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "convert/avatar/meta.hpp"

#include <cmath>

namespace unprefab {

std::vector<ExpressionOption> parse_expressions(const AvatarOptions& options) {
    std::vector<ExpressionOption> expressions;
    for (const std::string_view text : options.expressions) {
        const size_t equals = text.find('=');
        ExpressionOption expression{std::string(trim(text.substr(0, equals)))};
        if (equals == std::string_view::npos || expression.name.empty())
            fail(Code::wrong_option, "--expression {}: write NAME=SHAPE[*WEIGHT][,SHAPE[*WEIGHT]]...", text);
        for (const std::string_view shape : split(text.substr(equals + 1), ',')) {
            if (trim(shape).empty()) continue;
            const size_t star = shape.rfind('*');
            const double weight =
                star == std::string_view::npos ? 1 : parse_real(trim(shape.substr(star + 1))).value_or(-1);
            if (!(weight >= 0 && weight <= 1))
                fail(Code::wrong_option, "--expression {}: a weight is a number from 0 to 1", text);
            expression.shapes.emplace_back(trim(shape.substr(0, star)), weight);
        }
        expressions.push_back(std::move(expression));
    }
    return expressions;
}

Parameters parse_parameters(const AvatarOptions& options) {
    Parameters parameters;
    for (const std::string_view text : options.parameters) {
        const size_t equals = text.rfind('=');
        const std::string word = lower_case(trim(text.substr(equals + 1)));
        const float value = word == "true" || word == "on"     ? 1
                            : word == "false" || word == "off" ? 0
                                                               : parse_real(word).value_or(NAN);
        if (equals == std::string_view::npos || equals == 0 || !std::isfinite(value))
            fail(Code::wrong_option, "--parameter {}: write NAME=VALUE, with a number, on or off", text);
        parameters[std::string(trim(text.substr(0, equals)))] = value;
    }
    return parameters;
}

void check_avatar_options(const AvatarOptions& options, bool writes_avatars) {
    const std::pair<std::string_view, bool> absent[] = {
        {"expression", options.expressions.empty()}, {"parameter", options.parameters.empty()},
        {"avatar-name", options.name.empty()},       {"author", options.authors.empty()},
        {"license", options.license.empty()},        {"thumbnail", options.thumbnail.empty()}};
    for (const auto& [name, is_absent] : absent)
        if (!is_absent && !writes_avatars) fail(Code::wrong_option, "--{} is for a VRM; add --format vrm", name);
    parse_expressions(options);
    parse_parameters(options);
    check_meta_options(options);
}

} // namespace unprefab
