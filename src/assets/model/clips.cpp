#include "assets/model/clips.hpp"

#include <algorithm>
#include <optional>

namespace unprefab {
namespace {

constexpr double usual_frames_per_second = 30;

std::vector<ModelClip> takes_of(const ImportedScene& scene) {
    std::vector<ModelClip> clips;
    clips.reserve(scene.takes.size());
    for (const ImportedTake& take : scene.takes)
        clips.push_back({take.name, take.name, static_cast<uint32_t>(clips.size()), take.begin, take.end});
    return clips;
}

} // namespace

std::vector<ModelClip> clips_of(const ImportedScene& scene, const ImportSettings& settings, std::string_view stem) {
    if (!settings.import_animation) return {};
    std::vector<ModelClip> takes = takes_of(scene);
    const Value cuts = settings.importer["animations"]["clipAnimations"];
    if (cuts.size() == 0 || takes.empty()) {
        // The one take of Knight@Run.fbx is the clip Run.
        const size_t at = stem.find('@');
        if (takes.size() == 1 && at != std::string_view::npos) takes[0].name = stem.substr(at + 1);
        return takes;
    }

    const double rate = scene.frames_per_second > 0 ? scene.frames_per_second : usual_frames_per_second;
    std::vector<ModelClip> clips;
    for (const Value cut : cuts) {
        const std::string_view take_name = cut["takeName"].text();
        // The name does not count when there is one take: those of Unity's own Standard Assets are out of date.
        const auto take = take_name.empty() || takes.size() == 1
                              ? takes.begin()
                              : std::ranges::find(takes, take_name, &ModelClip::take);
        if (take == takes.end()) continue;
        clips.push_back({std::string(cut["name"].text()), take->take, take->take_index,
                         cut["firstFrame"].number() / rate, cut["lastFrame"].number() / rate, cut});
    }
    return clips;
}

} // namespace unprefab
