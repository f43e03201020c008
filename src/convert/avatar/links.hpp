#pragma once

#include "convert/avatar/figure.hpp"

namespace unprefab {

/// A wish that one node follow another.
struct Link {
    enum class Kind {
        parent,   ///< as its child
        merge,    ///< and each bone below it follows the one of its name
        rotation, ///< in its rotation alone
    };

    Kind kind = Kind::parent;
    NodeIndex node = no_node;
    /// no_node if the avatar does not have it.
    NodeIndex target = no_node;
    /// What the names of the bones to be merged have in addition.
    std::string prefix;
    std::string suffix;
    // Whether it goes to the target first.
    bool takes_position = false;
    bool takes_rotation = false;
    // Of a constraint.
    bool is_constraint = false;
    /// Where it stands from the target, whose scale does not count; nothing if it stays where it is.
    std::optional<Transform> offset;
    float weight = 1;
    std::array<bool, 3> axes{true, true, true};
};

/// Unity's parent and rotation constraints.
bool is_linking_constraint(ClassId class_id);

/// What a Merge Armature, Bone Proxy, VRCFury or constraint component asks for; nothing for any other.
std::vector<Link> links_of(const Figure& figure, const Part& part, const Component& component);

} // namespace unprefab
