#include "destinations/gltf/controller_json.hpp"

#include <span>

namespace unprefab {
namespace {

enum class BlendType { one_dimension = 0, direct = 4 };

std::string_view name_at(std::span<const std::string_view> names, int64_t number) {
    return number >= 0 && number < std::ssize(names) && !names[number].empty() ? names[number] : "unknown";
}

void write_motion(JsonWriter& json, const StateMachines::Motion& motion) {
    constexpr std::string_view types[] = {"1d", "simple-directional", "freeform-directional", "freeform-cartesian",
                                          "direct"};
    if (motion.clip) json.member("clip", *motion.clip);
    if (motion.children.empty()) return;
    const auto type = static_cast<BlendType>(motion.blend_type);
    const size_t dimensions = type == BlendType::direct ? 0 : type == BlendType::one_dimension ? 1 : 2;
    json.key("blend_tree").begin_object().member("type", name_at(types, motion.blend_type));
    json.key("parameters").array(std::span(motion.parameters).first(dimensions)).key("children").begin_array();
    for (const StateMachines::Motion& child : motion.children) {
        json.begin_object();
        if (dimensions == 0) json.member("parameter", child.weight_parameter);
        if (dimensions == 1) json.member("threshold", child.threshold);
        if (dimensions == 2) json.member("position", child.position);
        write_motion(json, child);
        json.end_object();
    }
    json.end_array().end_object();
}

void write_transition(JsonWriter& json, const StateMachines::Transition& transition) {
    constexpr std::string_view modes[] = {"", "if", "if-not", "greater", "less", "", "equals", "not-equal"};
    json.begin_object().member("from", transition.from).member("to", transition.to);
    if (transition.duration != 0)
        json.member(transition.is_duration_in_seconds ? "seconds" : "duration", transition.duration);
    if (transition.offset != 0) json.member("offset", transition.offset);
    if (transition.exit_time) json.member("exit_time", *transition.exit_time);
    json.key("conditions").begin_array();
    for (const StateMachines::Condition& condition : transition.conditions)
        json.begin_object()
            .member("parameter", condition.parameter)
            .member("mode", name_at(modes, condition.mode))
            .member("threshold", condition.threshold)
            .end_object();
    json.end_array().end_object();
}

void write_layer(JsonWriter& json, const StateMachines::Layer& layer) {
    json.begin_object().member("name", layer.name).member("weight", layer.weight).member("additive", layer.is_additive);
    json.member("default_state", layer.default_state).key("states").begin_array();
    for (const StateMachines::State& state : layer.states) {
        write_motion(json.begin_object().member("name", state.name).member("speed", state.speed), state.motion);
        json.end_object();
    }
    json.end_array().key("transitions").begin_array();
    for (const StateMachines::Transition& transition : layer.transitions) write_transition(json, transition);
    json.end_array().end_object();
}

} // namespace

void write_controller(JsonWriter& json, const StateMachines& controller) {
    constexpr std::string_view types[] = {"", "float", "", "int", "bool", "", "", "", "", "trigger"};
    json.key("parameters").begin_array();
    for (const StateMachines::Parameter& parameter : controller.parameters)
        json.begin_object()
            .member("name", parameter.name)
            .member("type", name_at(types, static_cast<int64_t>(parameter.type)))
            .member("default", static_cast<float>(parameter.initial))
            .end_object();
    json.end_array().key("layers").begin_array();
    for (const StateMachines::Layer& layer : controller.layers) write_layer(json, layer);
    json.end_array();
}

} // namespace unprefab
