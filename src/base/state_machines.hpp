#pragma once

#include "base/math.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace unprefab {

/// An AnimatorController's parameters and layers. Enumerations keep Unity's numbers.
///
/// A state's name is its path below the layer, such as "Air.Fall". A transition's ends are states, "Any State", or
/// the "Entry" or "Exit" of the layer or of a machine in it, such as "Air.Entry".
struct StateMachines {
    enum class ParameterType { real = 1, integer = 3, boolean = 4, trigger = 9 };

    struct Parameter {
        std::string name;
        ParameterType type = ParameterType::real;
        double initial = 0;
    };
    /// A clip, a blend tree or nothing.
    struct Motion {
        /// An index into the controller's list of clips.
        std::optional<size_t> clip;
        int64_t blend_type = 0;
        std::array<std::string, 2> parameters;
        std::vector<Motion> children;
        // Where it stands in the blend tree above it.
        float threshold = 0;
        Vec2 position{0};
        std::string weight_parameter;
        float speed = 1;
    };
    struct State {
        std::string name;
        float speed = 1;
        Motion motion;
        /// It multiplies the speed, unless it is empty.
        std::string speed_parameter;
    };
    struct Condition {
        std::string parameter;
        int64_t mode = 0;
        float threshold = 0;
    };
    struct Transition {
        std::string from;
        std::string to;
        std::vector<Condition> conditions;
        float duration = 0;
        bool is_duration_in_seconds = false;
        float offset = 0;
        std::optional<float> exit_time;
        /// From Any State it may also start its own end again.
        bool may_restart = false;
    };
    /// What an AvatarMask keeps a layer from moving.
    struct Mask {
        enum BodyPart {
            root,
            body,
            head,
            left_leg,
            right_leg,
            left_arm,
            right_arm,
            left_fingers,
            right_fingers,
            count
        };

        std::array<bool, BodyPart::count> body_parts{};
        /// The hashes of paths below the Animator.
        std::vector<uint32_t> paths;
    };
    struct Layer {
        std::string name;
        float weight = 1;
        bool is_additive = false;
        std::string default_state;
        std::vector<State> states;
        std::vector<Transition> transitions;
        Mask masked;
    };

    std::string name;
    std::vector<Parameter> parameters;
    std::vector<Layer> layers;
};

} // namespace unprefab
