#include "convert/avatar/wardrobe/menu.hpp"

#include "convert/safe_numbers.hpp"

#include <fmt/ranges.h>

namespace unprefab {

Menu::Menu(const Stage& stage)
    : chosen(parse_parameters(stage.context.settings.avatar)), values(chosen), stage_(stage) {}

float Menu::declare(std::string_view name, float initial) {
    if (name.empty()) return initial;
    declared_.emplace(name);
    return values.emplace(name, finite_or_zero(initial)).first->second;
}

void Menu::declare_all(std::optional<ObjectKey> asset) {
    if (!asset) return;
    stage_.context.report.attempt(Level::warning, {stage_.source}, [&] {
        const Object list = stage_.context.library.read(*asset);
        for (const Value row : list.fields["parameters"]) declare(row["name"].text(), row["defaultValue"].real());
    });
}

void Menu::report(const Parameters& others) const {
    Report& report = stage_.context.report;
    std::vector<std::string> settings;
    settings.reserve(declared_.size());
    for (const std::string& name : declared_) settings.push_back(fmt::format("{}={}", name, values.at(name)));
    if (!settings.empty())
        report.inform(Code::not_converted, {stage_.source},
                      fmt::format("a VRM has no menus, so they stay as --parameter sets them or as they start: {}",
                                  fmt::join(settings, ", ")));
    for (const auto& [name, value] : chosen)
        if (!declared_.contains(name) && !others.contains(name))
            report.warn(Code::no_match, {stage_.source},
                        fmt::format("--parameter {}: the avatar has no parameter or toggle of that name", name));
}

} // namespace unprefab
