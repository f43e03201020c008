#pragma once

#include "convert/avatar/figure.hpp"

namespace unprefab {

/// VRChat's avatar descriptor, of SDK 2 or 3.
bool is_avatar_descriptor(const Component& component);

/// Reads the eyes, the view point and the expressions. Of those of one name the first counts: the option's, UniVRM's,
/// the descriptor's, a gesture's, then that of the blend shapes' names. The figure must stand in its T-pose.
void read_face(Figure& figure, const Part& body, std::vector<Expression> gesture_faces);

} // namespace unprefab
