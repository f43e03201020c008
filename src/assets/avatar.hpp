#pragma once

#include "assets/avatar/human_bones.hpp"
#include "assets/library.hpp"
#include "base/math.hpp"

namespace unprefab {

/// A humanoid Avatar, in Unity's space, whichever form it came in.
struct HumanAvatar {
    static constexpr uint32_t unmapped = UINT32_MAX;

    struct Node {
        std::string name;
        uint32_t parent = unmapped;
        Transform local;
    };

    /// How muscles turn a bone: its local rotation is pre * swing * twist * inverse(post), and x is the twist axis.
    struct Axes {
        Quat pre{1, 0, 0, 0};
        Quat post{1, 0, 0, 0};
        Vec3 sign{1};
        /// The angles of muscle values -1 and 1, in radians.
        Vec3 min{0};
        Vec3 max{0};
        /// The share of its twist that the bone keeps.
        float twist_share = 1;
    };

    /// The T-pose. The root comes first, and a parent before its children.
    std::vector<Node> skeleton;
    /// Indices in `skeleton`. Every required bone is mapped.
    PerBone<uint32_t> nodes{unmapped};
    PerBone<Axes> axes;
    /// The bones' shares of the body's mass, which add up to 1.
    PerBone<float> masses;
    /// The height of the centre of mass in the T-pose: the unit of a clip's root position.
    float scale = 1;
    /// The body's frame in the T-pose.
    Quat body_rotation{1, 0, 0, 0};

    bool has(HumanBone bone) const { return nodes[bone] != unmapped; }
};

/// An Avatar object, or that of a model; null if it is not humanoid. Throws Error. What is guessed goes to the report.
std::shared_ptr<const HumanAvatar> load_avatar(const Library& library, ObjectKey key);

/// The Avatar that a model makes or copies; nothing unless the model is imported as a humanoid. Throws Error.
std::optional<ObjectKey> avatar_of_model(const Library& library, const Asset& model);

} // namespace unprefab
