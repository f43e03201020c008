#include "destinations/godot/animation/routes.hpp"

#include "base/limits.hpp"
#include "destinations/godot/text/variant.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace unprefab::godot {
namespace {

using Transition = StateMachines::Transition;

/// Godot compares each transition with all others as it loads them.
constexpr size_t most_routes = 10'000;
/// With no fade at all, Godot would pass through a state before the script has seen it and reset its trigger.
constexpr float shortest_fade = 0.001F;

std::string both(const std::string& a, const std::string& b) {
    return a.empty() || b.empty() ? a + b : fmt::format("{} and {}", a, b);
}

class RouteFinder {
public:
    RouteFinder(const StateMachines& controller, size_t layer, std::span<const StateTiming> timings,
                std::set<std::string>& losses)
        : controller_(controller), layer_(controller.layers[layer]), layer_index_(layer), timings_(timings),
          losses_(losses) {
        for (size_t state = 0; state < layer_.states.size(); ++state) states_.emplace(layer_.states[state].name, state);
        for (const Transition& transition : layer_.transitions) leaving_[transition.from].push_back(&transition);
    }

    std::vector<Route> find() {
        for (const End& end : ends_of("Entry")) add({std::nullopt, end.state, end.condition});
        if (const auto first = states_.find(layer_.default_state); first != states_.end() && routes_.empty())
            add({std::nullopt, first->second});
        for (size_t state = 0; state < layer_.states.size(); ++state) {
            first_of_state_ = routes_.size();
            for (const std::string_view from :
                 {std::string_view("Any State"), std::string_view(layer_.states[state].name)})
                for (const Transition* transition : leaving_[from]) add_transition(state, *transition);
        }
        return std::move(routes_);
    }

private:
    struct End {
        size_t state = 0;
        std::string condition;
    };

    /// Nothing if it names a parameter that is not there.
    std::optional<std::string> condition_of(const Transition& transition) const {
        enum Mode { is_set = 1, is_clear, greater, less, equal = 6, unequal };
        std::string all;
        for (const StateMachines::Condition& condition : transition.conditions) {
            if (std::ranges::count(controller_.parameters, condition.parameter, &StateMachines::Parameter::name) == 0)
                return std::nullopt;
            const std::string value = fmt::format("values[{}]", in_quotes(condition.parameter));
            const std::string_view relation = condition.mode == greater ? ">"
                                              : condition.mode == less  ? "<"
                                              : condition.mode == equal ? "=="
                                                                        : "!=";
            if (condition.mode == is_set)
                all = both(all, value);
            else if (condition.mode == is_clear)
                all = both(all, fmt::format("not {}", value));
            else
                all = both(all, fmt::format("{} {} {}", value, relation, Variant(condition.threshold).text()));
        }
        return all;
    }

    /// The states that an end of a transition leads to, through Entry and Exit nodes, in Unity's order.
    const std::vector<End>& ends_of(std::string_view name) {
        constexpr size_t most_ends = 1000;
        // In a circle, the node that is being worked out has no ends yet.
        const auto [entry, is_new] = ends_.try_emplace(name);
        if (!is_new || depth_ > limits::nesting) return entry->second;
        if (const auto state = states_.find(name); state != states_.end()) return entry->second = {{state->second}};
        ++depth_;
        std::vector<End> ends;
        bool is_certain = false;
        for (const Transition* transition : leaving_[name]) {
            const std::optional<std::string> condition = is_certain ? std::nullopt : condition_of(*transition);
            if (!condition) continue;
            for (const End& end : ends_of(transition->to))
                if (ends.size() < most_ends) ends.push_back({end.state, both(*condition, end.condition)});
            is_certain = condition->empty();
        }
        if (!is_certain && name.ends_with("Exit")) std::ranges::copy(ends_of("Entry"), std::back_inserter(ends));
        --depth_;
        return entry->second = std::move(ends);
    }

    std::string exit_condition(const Transition& transition, const StateTiming& timing) const {
        if (!transition.exit_time) return "";
        const Variant seconds = rounded(*transition.exit_time * timing.seconds);
        // A looping state that misses its exit time waits for the next one.
        if (timing.loops && *transition.exit_time < 1 && !transition.conditions.empty())
            return fmt::format("passes({}, {}, {})", layer_index_, seconds.text(),
                               Variant(rounded(timing.seconds)).text());
        return fmt::format("has_played({}, {})", layer_index_, seconds.text());
    }

    void add_transition(size_t state, const Transition& transition) {
        const std::optional<std::string> condition = condition_of(transition);
        // Unity ignores these too.
        if (!condition || (condition->empty() && !transition.exit_time)) return;
        const float fade = transition.duration * (transition.is_duration_in_seconds ? 1 : timings_[state].seconds);
        const std::string when = both(*condition, exit_condition(transition, timings_[state]));
        if (transition.offset > 0.05F)
            losses_.insert("a transition starts its state from the beginning, not at its offset");
        for (const End& end : ends_of(transition.to))
            if (end.state != state || restarts_once(transition))
                add({state, end.state, both(when, end.condition), std::max(rounded(fade), shortest_fade)});
    }

    /// Without a trigger or an exit time, a state would start again in every frame.
    bool restarts_once(const Transition& transition) const {
        const auto is_trigger = [&](const StateMachines::Condition& condition) {
            return std::ranges::find(controller_.parameters, condition.parameter, &StateMachines::Parameter::name)
                       ->type == StateMachines::ParameterType::trigger;
        };
        if (transition.from == "Any State" && !transition.may_restart) return false;
        if (transition.exit_time || std::ranges::any_of(transition.conditions, is_trigger)) return true;
        losses_.insert("a state plays on while a condition holds, where Unity starts it again and again");
        return false;
    }

    void add(Route route) {
        const auto earlier = std::ranges::find(routes_.begin() + static_cast<ptrdiff_t>(first_of_state_), routes_.end(),
                                               route.to, &Route::to);
        if (earlier != routes_.end()) {
            earlier->expression = earlier->expression.empty() || route.expression.empty()
                                      ? ""
                                      : fmt::format("{} or {}", earlier->expression, route.expression);
        } else if (routes_.size() < most_routes) {
            route.priority = routes_.size() - first_of_state_ + 1;
            routes_.push_back(std::move(route));
        } else {
            losses_.insert(fmt::format("a layer keeps only {} transitions, counting one from Any State for each state",
                                       most_routes));
        }
    }

    const StateMachines& controller_;
    const StateMachines::Layer& layer_;
    size_t layer_index_;
    std::span<const StateTiming> timings_;
    std::set<std::string>& losses_;
    std::map<std::string_view, size_t> states_;
    std::map<std::string_view, std::vector<const Transition*>> leaving_;
    std::map<std::string_view, std::vector<End>> ends_;
    int depth_ = 0;
    std::vector<Route> routes_;
    /// Where the routes from the current state begin.
    size_t first_of_state_ = 0;
};

} // namespace

std::vector<Route> routes_of(const StateMachines& controller, size_t layer, std::span<const StateTiming> timings,
                             std::set<std::string>& losses) {
    return RouteFinder(controller, layer, timings, losses).find();
}

} // namespace unprefab::godot
