#pragma once

#include "base/math.hpp"
#include "scene/node_index.hpp"

namespace unprefab {

/// A NavMeshAgent, a NavMeshObstacle or a link between two places. Points and sizes are in its node's space.
struct NavigationAid {
    enum class Kind { agent, obstacle, link };

    NodeIndex node = no_node;
    Kind kind = Kind::agent;
    bool is_enabled = true;
    /// Of an upright cylinder, or of a box if `is_box`.
    Vec3 size{1};
    bool is_box = false;
    bool carves = false;
    float speed = 0;
    float stopping_distance = 0;
    Vec3 start{0};
    Vec3 end{0};
    bool is_two_way = true;
};

} // namespace unprefab
