#include "convert/avatar/expressions.hpp"

#include "base/unicode.hpp"

#include <algorithm>

namespace unprefab {

std::span<const MorphTarget> targets_of(const Figure& figure, NodeIndex node) {
    if (node == no_node || !figure.scene.nodes[node].mesh || !figure.scene.nodes[node].is_written) return {};
    return figure.scene.meshes[*figure.scene.nodes[node].mesh].geometry->morph_targets;
}

size_t target_named(std::span<const MorphTarget> targets, std::string_view name) {
    auto found = std::ranges::find(targets, name, &MorphTarget::name);
    if (found == targets.end())
        found =
            std::ranges::find_if(targets, [&](const MorphTarget& target) { return names_match(target.name, name); });
    return found - targets.begin();
}

Expression::Bind bind_of(const Figure& figure, NodeIndex node, size_t target, float weight) {
    const std::vector<float>& weights = figure.scene.nodes[node].morph_weights;
    return {node, static_cast<uint32_t>(target), weight - (weights.empty() ? 0 : weights[target])};
}

const Expression* find_expression(const Avatar& avatar, std::string_view name) {
    for (const Expression& expression : avatar.expressions)
        if (names_match(expression.name, name)) return &expression;
    return nullptr;
}

void add_expression(Avatar& avatar, Expression expression) {
    if (!expression.empty() && !find_expression(avatar, expression.name))
        avatar.expressions.push_back(std::move(expression));
}

void add_custom_expression(Avatar& avatar, Expression expression) {
    const std::string wanted = expression.name.empty() ? "Expression" : expression.name;
    expression.name = wanted;
    for (int number = 2; preset_named(expression.name) || find_expression(avatar, expression.name); ++number)
        expression.name = fmt::format("{} {}", wanted, number);
    add_expression(avatar, std::move(expression));
}

} // namespace unprefab
