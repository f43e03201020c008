#pragma once

#include "convert/avatar/figure.hpp"

namespace unprefab {

/// The asset in that field of a script on the avatar's root. Throws Error.
std::optional<Object> univrm_asset(const Figure& figure, const Part& body, std::string_view field);

/// The expressions, look-at and first-person settings of UniVRM's components, of either version. The figure must stand
/// in its T-pose.
void read_univrm_face(Figure& figure, const Part& body);

/// UniVRM 1's roll, aim and rotation constraints.
void read_univrm_constraints(Figure& figure, const Part& part);

} // namespace unprefab
