#include "convert/avatar/wardrobe/fx_layer.hpp"

#include "base/once.hpp"
#include "convert/safe_numbers.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

struct FxControllers {
    OnceMap<ObjectKey, std::shared_ptr<const Controller>> loaded;
};

float parameter_value(const Parameters& parameters, std::string_view name) {
    const auto found = parameters.find(name);
    return found == parameters.end() ? 0 : found->second;
}

bool condition_holds(const Controller::Condition& condition, const Parameters& parameters) {
    enum Mode { is_true = 1, is_false, greater, less, equals = 6, differs };
    const float value = parameter_value(parameters, condition.parameter);
    switch (condition.mode) {
    case is_true: return value != 0;
    case is_false: return value == 0;
    case greater: return value > condition.threshold;
    case less: return value < condition.threshold;
    case equals: return value == condition.threshold;
    case differs: return value != condition.threshold;
    default: return false;
    }
}

/// Of a machine's entry or exit. Those of states and of Any State need a condition or an exit time.
bool is_junction(std::string_view name) {
    return name == "Entry" || name == "Exit" || name.ends_with(".Entry") || name.ends_with(".Exit");
}

const Controller::Transition* first_open(const Controller::Layer& layer, std::string_view from,
                                         const Parameters& parameters) {
    for (const Controller::Transition& transition : layer.transitions)
        if (transition.from == from && (is_junction(from) || transition.exit_time || !transition.conditions.empty()) &&
            std::ranges::all_of(transition.conditions, [&](const auto& it) { return condition_holds(it, parameters); }))
            return &transition;
    return nullptr;
}

/// The state that an end of a transition leads to, through any entries and exits.
std::optional<size_t> state_beyond(const Controller::Layer& layer, std::string_view end, const Parameters& parameters) {
    constexpr int most_junctions = 32;
    for (int step = 0; step < most_junctions && is_junction(end); ++step) {
        const Controller::Transition* next = first_open(layer, end, parameters);
        end = next ? std::string_view(next->to) : end == "Entry" ? std::string_view(layer.default_state) : "Entry";
    }
    const auto found = std::ranges::find(layer.states, end, &Controller::State::name);
    return found == layer.states.end() ? std::nullopt : std::optional<size_t>(found - layer.states.begin());
}

std::optional<size_t> next_state(const Controller::Layer& layer, std::optional<size_t> state,
                                 const Parameters& parameters) {
    if (!state) return state_beyond(layer, "Entry", parameters);
    const Controller::Transition* transition = first_open(layer, "Any State", parameters);
    if (!transition) transition = first_open(layer, layer.states[*state].name, parameters);
    return transition ? state_beyond(layer, transition->to, parameters) : state;
}

/// Of a tree that blends in two dimensions, the nearest child alone counts.
std::vector<float> weights_of_children(const Controller::Motion& tree, const Parameters& parameters) {
    enum BlendType { one_dimension, direct = 4 };
    const std::vector<Controller::Motion>& children = tree.children;
    const Vec2 point(parameter_value(parameters, tree.parameters[0]), parameter_value(parameters, tree.parameters[1]));
    std::vector<float> weights(children.size());
    if (tree.blend_type == direct) {
        for (size_t i = 0; i < children.size(); ++i)
            weights[i] = parameter_value(parameters, children[i].weight_parameter);
    } else if (tree.blend_type == one_dimension) {
        size_t above = 0;
        while (above + 1 < children.size() && children[above].threshold < point.x) ++above;
        const size_t below = above == 0 ? 0 : above - 1;
        const float span = children[above].threshold - children[below].threshold;
        const float share = span > 0 ? std::min((point.x - children[below].threshold) / span, 1.F) : 1;
        weights[below] = 1 - share;
        weights[above] = share;
    } else {
        const auto distance = [&](const Controller::Motion& child) { return glm::distance(child.position, point); };
        weights[std::ranges::min_element(children, {}, distance) - children.begin()] = 1;
    }
    return weights;
}

void add_weighted_clips(const Controller& controller, const Controller::Motion& motion, const Parameters& parameters,
                        float weight, std::vector<WeightedClip>& clips) {
    if (!(weight > 0)) return;
    if (motion.clip) clips.push_back({controller.clips[*motion.clip], weight});
    if (motion.children.empty()) return;
    const std::vector<float> weights = weights_of_children(motion, parameters);
    for (size_t i = 0; i < weights.size(); ++i)
        add_weighted_clips(controller, motion.children[i], parameters, weight * weights[i], clips);
}

} // namespace

FxLayer::FxLayer(const Stage& stage, ObjectKey controller, Spot base)
    : stage_(&stage),
      controller_(stage.context.cache<FxControllers>().loaded.get(
          controller,
          [&] { return std::make_shared<const Controller>(load_controller(stage.context.library, controller)); })),
      base_(base), states_(controller_->layers.size()) {}

Object FxLayer::state_object(size_t layer, size_t state) const {
    if (layer >= controller_->state_objects.size()) return {};
    return stage_->context.library.read(controller_->state_objects[layer][state]);
}

void FxLayer::drive_parameters(size_t layer, size_t state, Parameters& parameters, const Parameters& fixed) const {
    enum Change { set, copy = 3 };
    const Library& library = stage_->context.library;
    const Object object = state_object(layer, state);
    for (const Value reference : object.fields["m_StateMachineBehaviours"])
        stage_->context.report.attempt(Level::info, {stage_->source}, [&] {
            const std::optional<ObjectKey> key = library.resolve(*object.key.asset, reference);
            const Object driver = key ? library.read(*key) : Object();
            for (const Value row : driver.fields["parameters"]) {
                const int64_t change = row["type"].integer();
                if (fixed.contains(row["name"].text()) || (change != set && change != copy)) continue;
                parameters[std::string(row["name"].text())] = change == set
                                                                  ? finite_or_zero(row["value"].real())
                                                                  : parameter_value(parameters, row["source"].text());
            }
        });
}

void FxLayer::settle(Parameters& parameters, const Parameters& fixed) {
    constexpr int most_rounds = 8;
    for (int round = 0; round < most_rounds; ++round) {
        const Parameters before = parameters;
        for (size_t layer = 0; layer < states_.size(); ++layer) {
            // A layer that runs in a circle, as one that blinks does, stops where the circle began.
            std::set<std::optional<size_t>> seen;
            while (seen.insert(states_[layer]).second) {
                const std::optional<size_t> next = next_state(controller_->layers[layer], states_[layer], parameters);
                if (!next || next == states_[layer]) break;
                states_[layer] = next;
                drive_parameters(layer, *next, parameters, fixed);
            }
        }
        if (parameters == before) return;
    }
}

void FxLayer::play(const Parameters& parameters, Look& look) const {
    for (size_t index = 0; index < states_.size(); ++index) {
        const Controller::Layer& layer = controller_->layers[index];
        // An additive clip adds how it differs from its first frame, which for a pose is nothing.
        if (!states_[index] || layer.is_additive || !(layer.weight > 0)) continue;
        const Controller::State& state = layer.states[*states_[index]];
        std::vector<WeightedClip> clips;
        add_weighted_clips(*controller_, state.motion, parameters, 1, clips);
        const Object object = state_object(index, *states_[index]);
        for (WeightedClip& clip : clips) {
            if (state.speed <= 0) clip.progress = 0;
            if (object.fields["m_TimeParameterActive"].flag())
                clip.progress =
                    std::clamp(parameter_value(parameters, object.fields["m_TimeParameter"].text()), 0.F, 1.F);
        }
        look.play(*stage_, base_, clips, std::min(layer.weight, 1.F));
    }
}

} // namespace unprefab
