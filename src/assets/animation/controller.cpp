#include "assets/animation/controller_readers.hpp"
#include "assets/library.hpp"
#include "base/limits.hpp"

#include "assets/field_table.hpp"

#include <algorithm>

namespace unprefab {
namespace {

void apply_overrides(const Library& library, const Object& overrides, Controller& controller) {
    const Asset& asset = *overrides.key.asset;
    std::map<ObjectKey, ObjectKey> replacements;
    for (const Value pair : overrides.fields["m_Clips"]) {
        const auto original = library.follow(asset, pair["m_OriginalClip"], {asset.source, overrides.name()});
        const auto other = library.follow(asset, pair["m_OverrideClip"], {asset.source, overrides.name()});
        if (original && other) replacements.emplace(*original, *other);
        // The state that it is for cannot be told without the original, but the clip is the character's.
        if (!original && other) controller.clips.push_back(*other);
    }
    for (ObjectKey& clip : controller.clips)
        if (const auto found = replacements.find(clip); found != replacements.end()) clip = found->second;
    controller.name = overrides.name();
}

Controller load_at_depth(const Library& library, ObjectKey key, int depth) {
    const Object object = library.read(key);
    if (object.class_id == ClassId::animator_override_controller) {
        if (depth > limits::prefab_depth)
            fail(Code::damaged, "override controllers lead in a circle; repair them in Unity");
        const std::optional<ObjectKey> base =
            library.follow(*key.asset, object.fields["m_Controller"], {key.asset->source});
        Controller controller = base ? load_at_depth(library, *base, depth + 1) : Controller();
        apply_overrides(library, object, controller);
        return controller;
    }
    object.require_class(ClassId::animator_controller, "an AnimatorController");
    Controller controller =
        (object.fields["m_AnimatorLayers"] ? read_source_controller : read_built_controller)(library, object);
    report_unused_fields(library.report(), object);
    // Unity ignores the weight that is saved for the first layer.
    if (!controller.layers.empty()) controller.layers.front().weight = 1;
    return controller;
}

} // namespace

size_t ControllerReader::add_clip(ObjectKey key) {
    const auto [entry, is_new] = clip_indices_.try_emplace(key, controller_.clips.size());
    if (is_new) controller_.clips.push_back(key);
    return entry->second;
}

std::optional<ObjectKey> ControllerReader::follow(const Asset& from, Value reference) const {
    return library_.follow(from, reference, {object_.key.asset->source, controller_.name});
}

void ControllerReader::spend(int depth) {
    constexpr size_t most_parts = 500'000;
    if (depth > limits::nesting || ++parts_ > most_parts)
        fail(Code::limit_exceeded, "the controller {} nests deeper than {} levels or has more than {} parts",
             controller_.name, limits::nesting, most_parts);
}

Controller::Transition ControllerReader::transition_of(Value fields, std::string from, std::string to) {
    return {.from = std::move(from),
            .to = std::move(to),
            .duration = fields["m_TransitionDuration"].real(),
            .is_duration_in_seconds = fields["m_HasFixedDuration"].flag(),
            .offset = fields["m_TransitionOffset"].real(),
            .exit_time = fields["m_HasExitTime"].flag() ? std::optional(fields["m_ExitTime"].real()) : std::nullopt,
            .may_restart = fields["m_CanTransitionToSelf"].flag()};
}

std::string ControllerReader::inside(std::string_view machine, std::string_view name) {
    return machine.empty() ? std::string(name) : fmt::format("{}.{}", machine, name);
}

std::optional<size_t> Controller::first_clip() const {
    if (layers.empty()) return std::nullopt;
    const auto state = std::ranges::find(layers[0].states, layers[0].default_state, &State::name);
    if (state == layers[0].states.end()) return std::nullopt;
    const Motion* motion = &state->motion;
    while (!motion->children.empty()) motion = &motion->children.front();
    return motion->clip;
}

Controller load_controller(const Library& library, ObjectKey key) {
    return in_file(key.asset->source, [&] { return load_at_depth(library, key, 0); });
}

} // namespace unprefab
