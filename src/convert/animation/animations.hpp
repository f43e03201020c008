#pragma once

#include "assets/animation/clip.hpp"
#include "assets/animation/controller.hpp"
#include "convert/scene_builder.hpp"

#include <unordered_map>

namespace unprefab {

/// An object with the clips that it plays: those of its Animator or Animation, a model's own, and those of --clip.
struct Player {
    struct Bound {
        ObjectIndex object = no_object;
        /// Others have the same path, and stay still as in Unity.
        bool is_ambiguous = false;
    };

    ObjectIndex object = no_object;
    /// Null if it has none.
    std::shared_ptr<const Controller> controller;
    /// All different. The one that plays at the start comes first.
    std::vector<const Clip*> clips;
    /// From this index on they are of --clip.
    size_t first_further = 0;
    /// An Animation component's wrap mode repeats the clips.
    bool loops_all = false;
    bool applies_root_motion = false;
    bool is_enabled = true;
    ObjectKey controller_key;
    /// The clip that an Animation component plays at the start, if any.
    ObjectKey starting_clip;
    /// It and the objects below it, by the hash of their path.
    std::unordered_map<uint32_t, Bound> paths;

    /// Else no_object.
    ObjectIndex find(const CurveName& path) const;
};

/// Fills the builder's `players`, reading their clips, and keeps what those switch on.
void find_players(SceneBuilder& builder);

/// The report's line for each clip that `--animations once` leaves out.
constexpr std::string_view repeated_clip_message =
    "a clip that an earlier object plays too was left out, as --animations once asks";

/// Adds an Animation for each clip of each player.
void convert_animations(SceneBuilder& builder);

} // namespace unprefab
