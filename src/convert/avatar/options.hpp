#pragma once

#include "convert/settings.hpp"

#include <map>

namespace unprefab {

/// The values of an avatar's menus and controllers, by name.
using Parameters = std::map<std::string, float, std::less<>>;

/// One `--expression NAME=SHAPE[*WEIGHT][,...]`. With no shapes, the avatar is not to have that expression.
struct ExpressionOption {
    std::string name;
    std::vector<std::pair<std::string, float>> shapes;
};

// These throw Error for a value that is not well formed.
std::vector<ExpressionOption> parse_expressions(const AvatarOptions& options);
Parameters parse_parameters(const AvatarOptions& options);
/// Also if any option is given although no avatar is written.
void check_avatar_options(const AvatarOptions& options, bool writes_avatars);

} // namespace unprefab
