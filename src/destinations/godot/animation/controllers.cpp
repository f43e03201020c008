#include "destinations/godot/animation/controllers.hpp"

#include "base/hash.hpp"
#include "convert/source_asset.hpp"
#include "convert/source_paths.hpp"
#include "destinations/godot/resources/helpers.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

/// By the controller, and a hash of its use.
struct ControllerFiles : OnceMap<std::pair<ObjectKey, uint64_t>, Properties> {};

ResourcePtr transition_resource(const Route& route) {
    constexpr int automatic = 2;
    return embedded_resource("AnimationNodeStateMachineTransition",
                             Properties()
                                 .set("xfade_time", route.fade_seconds, 0.0F)
                                 .set("priority", route.priority, 1)
                                 .set("advance_mode", automatic)
                                 .set("advance_expression", Variant::string(route.expression), Variant::string("")));
}

class ControllerWriter {
public:
    ControllerWriter(const StateMachines& controller, const ControllerUse& use)
        : motions(controller, use.clips), controller_(controller), use_(use) {}

    Motions motions;
    /// As `layers` of data/godot/animator.gd.
    std::vector<Variant> layers;

    /// One layer is a state machine, and more are a blend tree of those.
    ResourcePtr root() {
        if (controller_.layers.size() == 1 && !use_.filters.front()) return layer_node(0, "", "");
        NamePool names(path_separators);
        names.add("output");
        BlendTree tree;
        std::string below;
        if (use_.filters.front())
            tree.add(below = names.add("Rest"),
                     animation_node("AnimationNodeAnimation", "Rest",
                                    Properties().set("animation", Variant::name(empty_clip_name))));
        for (size_t index = 0; index < controller_.layers.size(); ++index) {
            const StateMachines::Layer& layer = controller_.layers[index];
            const std::string name = names.add(layer.name);
            const std::string mixer = below.empty() ? "" : names.add(layer.name + " mix");
            const std::string amount =
                below.empty() ? "" : fmt::format("parameters/{}/{}_amount", mixer, layer.is_additive ? "add" : "blend");
            tree.add(name, layer_node(index, name, amount));
            if (!below.empty()) tree.add(mixer, mixer_node(index, mixer), {below, name});
            below = below.empty() ? name : mixer;
        }
        return tree.finish(controller_.name);
    }

private:
    ResourcePtr mixer_node(size_t layer, std::string_view name) const {
        std::vector<Variant> paths;
        if (const auto& filter = use_.filters[layer])
            for (const std::string& path : *filter) paths.push_back(Variant::string(path));
        // In step, so that a layer at weight 0 still changes its state.
        return animation_node(
            controller_.layers[layer].is_additive ? "AnimationNodeAdd2" : "AnimationNodeBlend2", name,
            Properties().set("sync", true).set("filter_enabled", true).set("filters", Variant::array(paths)));
    }

    ResourcePtr layer_node(size_t index, const std::string& name, const std::string& amount) {
        constexpr size_t states_in_a_column = 8;
        const StateMachines::Layer& layer = controller_.layers[index];
        NamePool pool(path_separators);
        for (const std::string_view reserved : {"Start", "End", "playback", "conditions"}) pool.add(reserved);
        Properties properties;
        std::vector<std::string> names;
        std::vector<StateTiming> timings;
        std::vector<Variant> empty_states;
        std::vector<std::pair<std::string, Variant>> speeds;
        for (const StateMachines::State& state : layer.states) {
            const size_t column = names.size() / states_in_a_column;
            const Vec2 position(450 + 300 * column, 100 + 90 * (names.size() % states_in_a_column));
            const std::string& own = names.emplace_back(pool.add(state.name));
            properties
                .set(fmt::format("states/{}/node", own),
                     motions.state_node(state, name.empty() ? own : fmt::format("{}/{}", name, own),
                                        layer.is_additive && index != 0))
                .set(fmt::format("states/{}/position", own), position);
            timings.push_back(motions.timing_of(state.motion, state.speed));
            if (motions.has_parameter(state.speed_parameter))
                speeds.emplace_back(own, Variant::string(state.speed_parameter));
            const bool is_empty = state.motion.children.empty() &&
                                  (!state.motion.clip || use_.clips[*state.motion.clip].name == empty_clip_name);
            if (is_empty) empty_states.push_back(Variant::string(own));
            if (!amount.empty() && !is_empty && state.name == layer.default_state)
                motions.parameters.set(amount, layer.weight, 0.0F);
        }
        std::vector<Variant> transitions;
        std::vector<std::pair<std::string, Variant>> restarts;
        for (const Route& route : routes_of(controller_, index, timings, motions.losses)) {
            if (route.from == route.to)
                restarts.emplace_back(names[route.to], Variant::string(route.expression));
            else
                transitions.insert(transitions.end(), {Variant::string(route.from ? names[*route.from] : "Start"),
                                                       Variant::string(names[route.to]), transition_resource(route)});
        }
        properties.set("states/End/position", Vec2(200, 250)).set("transitions", Variant::array(transitions));
        layers.push_back(Variant::dictionary({{"name", Variant::string(name)},
                                              {"weight", layer.weight},
                                              {"amount", Variant::string(amount)},
                                              {"empty", Variant::array(empty_states)},
                                              {"speeds", Variant::dictionary(speeds)},
                                              {"restarts", Variant::dictionary(restarts)}}));
        return animation_node("AnimationNodeStateMachine", layer.name, std::move(properties));
    }

    const StateMachines& controller_;
    const ControllerUse& use_;
};

void set_parameters(const StateMachines& controller, Properties& properties) {
    using enum StateMachines::ParameterType;
    std::vector<std::pair<std::string, Variant>> values;
    std::vector<Variant> triggers;
    for (const StateMachines::Parameter& parameter : controller.parameters) {
        const double initial = std::isfinite(parameter.initial) ? std::clamp(parameter.initial, -2e9, 2e9) : 0;
        values.emplace_back(parameter.name, parameter.type == real      ? Variant(static_cast<float>(initial))
                                            : parameter.type == integer ? Variant(static_cast<int>(initial))
                                                                        : Variant(initial != 0));
        if (parameter.type == trigger) triggers.push_back(Variant::string(parameter.name));
    }
    properties.set("values", Variant::dictionary(values), Variant::dictionary({}))
        .set("triggers", Variant::array(triggers), Variant::array({}));
}

} // namespace

const Properties& controller_properties(Project& project, const Animator& animator, const ControllerUse& use) {
    const StateMachines& controller = *animator.controller;
    // Only what depends on the rig goes into the file's name.
    Stamp form;
    Stamp content;
    for (size_t i = 0; i < use.clips.size(); ++i) {
        if (use.clips[i].name == empty_clip_name) form.add(i);
        content.add(use.clips[i].name).add(use.clips[i].timing.loops ? 1 : 0);
    }
    for (const auto& filter : use.filters)
        for (const std::string& path : filter.value_or(std::set<std::string>())) form.add(path);

    const ObjectKey key = key_of(animator.source);
    return project.context.cache<ControllerFiles>().get({key, content.add(form.value).value}, [&] {
        ControllerWriter writer(controller, use);
        const ResourcePtr root = writer.root();
        const std::string suffix = form.value == Stamp().value ? "" : fmt::format("-{:06x}", form.value >> 40);
        Properties properties;
        properties.set("tree_root",
                       project.save(path_after_source(project.context, key, controller.name, "controllers") + suffix +
                                        ".controller.tres",
                                    root->type, root->properties));
        for (const Property& parameter : writer.motions.parameters)
            properties.set(parameter.name, parameter.value, 0.0F);
        properties.set("script", helper_file(project, Helper::animator));
        set_parameters(controller, properties);
        properties.set("bindings", Variant::dictionary(writer.motions.bindings), Variant::dictionary({}))
            .set("layers", Variant::array(writer.layers));
        for (const std::string& loss : writer.motions.losses)
            project.context.report.warn(Code::approximated, {animator.source.path, controller.name}, loss);
        return properties;
    });
}

} // namespace unprefab::godot
