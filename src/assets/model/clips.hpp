#pragma once

#include "assets/model/import_settings.hpp"
#include "assets/model/imported_scene.hpp"

namespace unprefab {

/// One AnimationClip of a model: a take, or a part of one.
struct ModelClip {
    std::string name;
    std::string take;
    /// In the ImportedScene's takes.
    uint32_t take_index = 0;
    /// In seconds, on the take's own clock.
    double begin = 0;
    double end = 0;
    /// The clip's entry in the .meta's clipAnimations; absent for a whole take.
    Value settings;
    /// The clip's fileID, once the Model has given it one.
    int64_t id = 0;
};

/// The clips that the .meta cuts, or else one for each take. `stem` is the file's name
/// without its extension.
std::vector<ModelClip> clips_of(const ImportedScene& scene, const ImportSettings& settings, std::string_view stem);

} // namespace unprefab
