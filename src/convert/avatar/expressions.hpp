#pragma once

#include "convert/avatar/figure.hpp"

namespace unprefab {

/// None for no_node, or a node that draws no mesh.
std::span<const MorphTarget> targets_of(const Figure& figure, NodeIndex node);

/// In any letter case. The number of targets if there is none of that name.
size_t target_named(std::span<const MorphTarget> targets, std::string_view name);

/// One that takes the target from its default weight to `weight`.
Expression::Bind bind_of(const Figure& figure, NodeIndex node, size_t target, float weight = 1);

/// In any letter case; null if the avatar has none of that name.
const Expression* find_expression(const Avatar& avatar, std::string_view name);

/// Does nothing if it is empty, or if the avatar has one of that name.
void add_expression(Avatar& avatar, Expression expression);

/// For one that is no preset: it gets a number if its name is taken, or is a preset's.
void add_custom_expression(Avatar& avatar, Expression expression);

} // namespace unprefab
