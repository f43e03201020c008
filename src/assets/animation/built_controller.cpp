#include "assets/animation/clip.hpp"
#include "assets/animation/controller_readers.hpp"
#include "assets/library.hpp"
#include "formats/value_math.hpp"

namespace unprefab {
namespace {

/// A destination from this number on is an entry or exit, not a state.
constexpr uint32_t first_selector = 30'000;

/// An item of an array of pointers.
Value item(Value array, Value index) {
    return array.at(static_cast<uint32_t>(index.integer(-1)))["data"];
}

Controller::Mask masked_by_layer(Value layer) {
    // The body mask has a bit for each muscle. These lie in their parts both before and after Unity added the upper
    // chest.
    constexpr int bits[] = {0, 2, 14, 25, 33, 41, 50, 65, 85};
    Controller::Mask masked;
    for (size_t part = 0; part < masked.body_parts.size(); ++part)
        masked.body_parts[part] = (layer["m_BodyMask"].at(bits[part] / 32).integer(-1) >> bits[part] % 32 & 1) == 0;
    for (const Value element : layer["m_SkeletonMask"]["data"]["m_Data"])
        if (element["m_Weight"].real(1) == 0)
            masked.paths.push_back(static_cast<uint32_t>(element["m_PathHash"].integer()));
    return masked;
}

/// A build keeps a controller as flat tables, with hashes for names and a table that spells them.
class BuiltReader : ControllerReader {
public:
    using ControllerReader::ControllerReader;

    Controller read() {
        for (const auto& [hash, text] : object_.fields["m_TOS"].entries()) add_name(hash.integer(), text.text());
        const Value tables = object_.fields["m_Controller"];
        for (const Value parameter : tables["m_Values"]["data"]["m_ValueArray"]) {
            using enum Controller::ParameterType;
            const auto type = static_cast<Controller::ParameterType>(parameter["m_Type"].integer());
            const Value initials = tables["m_DefaultValues"]["data"][type == real      ? "m_FloatValues"
                                                                     : type == integer ? "m_IntValues"
                                                                                       : "m_BoolValues"];
            controller_.parameters.push_back(
                {name_of(parameter["m_ID"]), type,
                 initials.at(static_cast<uint32_t>(parameter["m_Index"].integer())).number()});
        }
        for (const Value layer : tables["m_LayerArray"])
            read_layer(layer["data"], item(tables["m_StateMachineArray"], layer["data"]["m_StateMachineIndex"]));
        for (const Value reference : object_.fields["m_AnimationClips"])
            if (const auto key = follow(*object_.key.asset, reference)) add_clip(*key);
        return std::move(controller_);
    }

private:
    /// The table can lack the path of a machine, which leads the paths of its states.
    void add_name(int64_t hash, std::string_view text) {
        names_.emplace(hash, text);
        uint32_t lead = 0;
        for (size_t from = 0, dot = 0; (dot = text.find('.', from + 1)) != std::string_view::npos; from = dot) {
            lead = name_hash(text.substr(from, dot - from), lead);
            names_.emplace(lead, text.substr(0, dot));
        }
    }

    std::string name_of(Value hash) const {
        const auto found = names_.find(hash.integer());
        return found != names_.end() ? std::string(found->second) : std::to_string(hash.integer());
    }

    /// Without the layer's name, which leads it.
    std::string path_of(Value part) const {
        const std::string path = name_of(part["m_FullPathID"]);
        const size_t dot = path.find('.');
        return dot == std::string::npos ? std::string() : path.substr(dot + 1);
    }

    std::string state_name(Value state) const {
        const std::string path = path_of(state);
        return path.empty() && state ? name_of(state["m_NameID"]) : path;
    }

    std::string selector_name(Value selector) const {
        return inside(path_of(selector), selector["m_IsEntry"].flag() ? "Entry" : "Exit");
    }

    void read_layer(Value fields, Value machine) {
        Controller::Layer layer{name_of(fields["m_Binding"]), fields["m_DefaultWeight"].real(),
                                fields["(int&)m_LayerBlendingMode"].or_else(fields["m_LayerBlendingMode"]).flag(),
                                state_name(item(machine["m_StateConstantArray"], machine["m_DefaultState"]))};
        const auto motion_set = static_cast<uint32_t>(
            fields["m_StateMachineSynchronizedLayerIndex"].or_else(fields["m_StateMachineMotionSetIndex"]).integer());
        for (const Value pointer : machine["m_StateConstantArray"]) {
            const Value state = pointer["data"];
            const Value tree =
                item(state["m_BlendTreeConstantArray"], state["m_BlendTreeConstantIndexArray"].at(motion_set));
            layer.states.push_back(
                {state_name(state), state["m_Speed"].real(1), motion_of(tree["m_NodeArray"], Value::of_integer(0), 0)});
            if (state["m_SpeedParamID"].flag()) layer.states.back().speed_parameter = name_of(state["m_SpeedParamID"]);
            add_transitions(layer, machine, state["m_TransitionConstantArray"], state_name(state));
        }
        add_transitions(layer, machine, machine["m_AnyStateTransitionConstantArray"], "Any State");
        for (const Value pointer : machine["m_SelectorStateConstantArray"])
            if (const std::string name = selector_name(pointer["data"]); name != "Exit")
                add_transitions(layer, machine, pointer["data"]["m_TransitionConstantArray"], name);
        layer.masked = masked_by_layer(fields);
        controller_.layers.push_back(std::move(layer));
    }

    void add_transitions(Controller::Layer& layer, Value machine, Value pointers, const std::string& from) {
        for (const Value pointer : pointers) {
            spend(0);
            const Value fields = pointer["data"];
            const auto target =
                static_cast<uint32_t>(fields["m_DestinationState"].or_else(fields["m_Destination"]).integer());
            const bool is_state = target < first_selector;
            const Value to = is_state ? machine["m_StateConstantArray"].at(target)
                                      : machine["m_SelectorStateConstantArray"].at(target - first_selector);
            if (!to) continue;
            Controller::Transition& transition = layer.transitions.emplace_back(
                transition_of(fields, from, is_state ? state_name(to["data"]) : selector_name(to["data"])));
            for (const Value condition : fields["m_ConditionConstantArray"])
                transition.conditions.push_back({name_of(condition["data"]["m_EventID"]),
                                                 condition["data"]["m_ConditionMode"].integer(),
                                                 condition["data"]["m_EventThreshold"].real()});
        }
    }

    Controller::Motion motion_of(Value nodes, Value index, int depth) {
        spend(depth);
        const Value node = item(nodes, index);
        const Value children = node["m_ChildIndices"];
        if (children.size() == 0) {
            const Value clip =
                object_.fields["m_AnimationClips"].at(static_cast<uint32_t>(node["m_ClipID"].integer(-1)));
            const std::optional<ObjectKey> key = follow(*object_.key.asset, clip);
            // The duration is a multiple of the clip's own.
            const float duration = node["m_Duration"].real(1);
            return {.clip = key ? std::optional(add_clip(*key)) : std::nullopt,
                    .speed = duration == 0 ? 1 : 1 / duration};
        }
        Controller::Motion motion{.blend_type = node["m_BlendType"].integer(),
                                  .parameters = {name_of(node["m_BlendEventID"]), name_of(node["m_BlendEventYID"])}};
        for (size_t i = 0; i < children.size(); ++i) {
            Controller::Motion& child = motion.children.emplace_back(motion_of(nodes, children.at(i), depth + 1));
            child.threshold = node["m_Blend1dData"]["data"]["m_ChildThresholdArray"].at(i).real();
            child.position = vec2_of(node["m_Blend2dData"]["data"]["m_ChildPositionArray"].at(i));
            child.weight_parameter = name_of(node["m_BlendDirectData"]["data"]["m_ChildBlendEventIDArray"].at(i));
        }
        return motion;
    }

    std::map<int64_t, std::string_view> names_;
};

} // namespace

Controller read_built_controller(const Library& library, const Object& object) {
    return BuiltReader(library, object).read();
}

} // namespace unprefab
