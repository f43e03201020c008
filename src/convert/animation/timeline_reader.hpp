#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// What a PlayableDirector plays. Times are in seconds.
struct Timeline {
    struct Stretch {
        double start = 0;
        double duration = 0;
        /// Where in its clip it starts, and how fast that runs.
        double offset = 0;
        double speed = 1;
        /// An AnimationClip or an AudioClip; none on an activation track.
        ObjectKey clip;
        /// In Unity's axes: what the motion of the track's own object is relative to.
        Transform origin;
    };
    struct Lane {
        enum class Kind { animation, activation, audio };

        Kind kind = Kind::animation;
        /// no_object for sounds that are heard everywhere.
        ObjectIndex object = no_object;
        /// By their starts.
        std::vector<Stretch> stretches;
    };

    ObjectIndex director = no_object;
    ObjectKey key;
    std::string name;
    bool loops = false;
    bool plays_at_start = false;
    std::vector<Lane> lanes;
};

/// Fills the builder's `timelines`, and keeps the objects that they switch on.
void read_timelines(SceneBuilder& builder);

/// The clips that timelines play on an object.
std::vector<ObjectKey> timeline_clips(const SceneBuilder& builder, ObjectIndex object);

} // namespace unprefab
