#include "assets/model/clips.hpp"

#include <algorithm>
#include <optional>

namespace unprefab {
namespace {

constexpr double default_frame_rate = 30;

std::optional<double> last_key_time(const ufbx_anim_stack& stack) {
    std::optional<double> last;
    for (const ufbx_anim_layer* layer : stack.layers)
        for (const ufbx_anim_value* value : layer->anim_values)
            for (const ufbx_anim_curve* curve : value->curves)
                if (curve && curve->keyframes.count != 0)
                    last = std::max(last, std::optional(curve->keyframes[curve->keyframes.count - 1].time));
    return last;
}

bool has_keys(const ufbx_anim_stack& stack) {
    return last_key_time(stack).has_value();
}

std::vector<ModelClip> takes_of(const ufbx_scene& scene) {
    std::vector<ModelClip> takes;
    for (const ufbx_anim_stack* stack : scene.anim_stacks) {
        const std::string name(text_of(stack->name));
        if (!has_keys(*stack)) continue;
        ModelClip& take =
            takes.emplace_back(ModelClip{name, name, stack->typed_id, stack->time_begin, stack->time_end});
        if (!(take.end > take.begin)) take.end = std::max(take.begin, last_key_time(*stack).value_or(0));
    }
    return takes;
}

} // namespace

const ufbx_anim_stack* first_take(const ufbx_scene& scene) {
    for (const ufbx_anim_stack* stack : scene.anim_stacks)
        if (has_keys(*stack)) return stack;
    return nullptr;
}

std::vector<ModelClip> clips_of(const ufbx_scene& scene, const ImportSettings& settings, std::string_view stem) {
    if (!settings.import_animation) return {};
    std::vector<ModelClip> takes = takes_of(scene);
    const Value cuts = settings.importer["animations"]["clipAnimations"];
    if (cuts.size() == 0 || takes.empty()) {
        // The one take of Knight@Run.fbx is the clip Run.
        const size_t at = stem.find('@');
        if (takes.size() == 1 && at != std::string_view::npos) takes[0].name = stem.substr(at + 1);
        return takes;
    }

    const double rate = scene.settings.frames_per_second > 0 ? scene.settings.frames_per_second : default_frame_rate;
    std::vector<ModelClip> clips;
    for (const Value cut : cuts) {
        const std::string_view take_name = cut["takeName"].text();
        // The name does not count when there is one take: those of Unity's own Standard Assets are out of date.
        const auto take = take_name.empty() || takes.size() == 1
                              ? takes.begin()
                              : std::ranges::find(takes, take_name, &ModelClip::take);
        if (take == takes.end()) continue;
        clips.push_back({std::string(cut["name"].text()), take->take, take->stack, cut["firstFrame"].number() / rate,
                         cut["lastFrame"].number() / rate, cut});
    }
    return clips;
}

} // namespace unprefab
