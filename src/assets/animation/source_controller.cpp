#include "assets/animation/clip.hpp"
#include "assets/animation/controller_readers.hpp"
#include "assets/field_table.hpp"
#include "assets/library.hpp"
#include "formats/value_math.hpp"

namespace unprefab {
namespace {

constexpr auto blend_tree_class = static_cast<ClassId>(206);

/// A project keeps each machine, state, transition and blend tree as an object of its own.
class SourceReader : ControllerReader {
public:
    using ControllerReader::ControllerReader;

    Controller read() {
        for (const Value fields : object_.fields["m_AnimatorParameters"]) {
            using enum Controller::ParameterType;
            const auto type = static_cast<Controller::ParameterType>(fields["m_Type"].integer());
            const Value initial = fields[type == real      ? "m_DefaultFloat"
                                         : type == integer ? "m_DefaultInt"
                                                           : "m_DefaultBool"];
            controller_.parameters.push_back({std::string(fields["m_Name"].text()), type, initial.number()});
        }
        for (const Value fields : object_.fields["m_AnimatorLayers"]) read_layer(fields);
        return std::move(controller_);
    }

private:
    struct Named {
        Object object;
        std::string name;
    };

    std::optional<Object> part(Value reference) {
        spend(0);
        std::optional<Object> found;
        if (const auto key = follow(*object_.key.asset, reference))
            library_.report().attempt(Level::warning, {object_.key.asset->source, controller_.name},
                                      [&] { found = library_.read(*key); });
        if (found) report_unused_fields(library_.report(), *found);
        return found;
    }

    void read_layer(Value fields) {
        const int64_t synced = fields["m_SyncedLayerIndex"].integer(-1);
        const Value owner = synced < 0 ? fields : object_.fields["m_AnimatorLayers"].at(static_cast<size_t>(synced));
        names_.clear();
        states_.clear();
        machines_.clear();
        const std::optional<Object> top = part(owner["m_StateMachine"]);
        if (top) collect(*top, "", 0);

        Controller::Layer layer{std::string(fields["m_Name"].text()), fields["m_DefaultWeight"].real(),
                                fields["m_BlendingMode"].flag(), top ? name_at(top->fields["m_DefaultState"]) : ""};
        std::map<int64_t, Value> own_motions;
        for (const Value entry : fields["m_Motions"])
            own_motions[Reference::of(entry["m_State"]).id] = entry["m_Motion"];
        controller_.state_objects.emplace_back();
        for (const auto& [state, name] : states_) {
            controller_.state_objects.back().push_back(state.key);
            const Value motion = synced < 0 ? state.fields["m_Motion"] : own_motions[state.key.id];
            layer.states.push_back({name, state.fields["m_Speed"].real(1), motion_at(*state.key.asset, motion, 0)});
            if (state.fields["m_SpeedParameterActive"].flag())
                layer.states.back().speed_parameter = state.fields["m_SpeedParameter"].text();
            add_transitions(layer, state.fields["m_Transitions"], name, machine_of(name));
        }
        for (const auto& [machine, name] : machines_) add_machine_transitions(layer, machine.fields, name);
        if (const std::optional<Object> mask = part(fields["m_Mask"])) layer.masked = masked_by(mask->fields);
        controller_.layers.push_back(std::move(layer));
    }

    static Controller::Mask masked_by(Value avatar_mask) {
        Controller::Mask masked;
        const std::vector<uint32_t> parts = avatar_mask["m_Mask"].numbers<uint32_t>();
        for (size_t i = 0; i < std::min(parts.size(), masked.body_parts.size()); ++i)
            masked.body_parts[i] = parts[i] == 0;
        for (const Value element : avatar_mask["m_Elements"])
            if (element["m_Weight"].real(1) == 0) masked.paths.push_back(name_hash(element["m_Path"].text()));
        return masked;
    }

    /// Unity allows no dot in a name.
    static std::string_view machine_of(std::string_view state) {
        const size_t dot = state.rfind('.');
        return state.substr(0, dot == std::string_view::npos ? 0 : dot);
    }

    void collect(const Object& machine, const std::string& name, int depth) {
        spend(depth);
        if (!names_.emplace(machine.key.id, name).second) return;
        machines_.push_back({machine, name});
        for (const Value child : machine.fields["m_ChildStates"])
            if (const std::optional<Object> state = part(child["m_State"])) {
                states_.push_back({*state, inside(name, state->name())});
                names_.emplace(state->key.id, states_.back().name);
            }
        for (const Value child : machine.fields["m_ChildStateMachines"])
            if (const std::optional<Object> inner = part(child["m_StateMachine"]))
                collect(*inner, inside(name, inner->name()), depth + 1);
    }

    std::string name_at(Value reference) const {
        const auto found = names_.find(Reference::of(reference).id);
        return found == names_.end() ? std::string() : found->second;
    }

    void add_machine_transitions(Controller::Layer& layer, Value machine, const std::string& name) {
        add_transitions(layer, machine["m_AnyStateTransitions"], "Any State", name);
        add_transitions(layer, machine["m_EntryTransitions"], inside(name, "Entry"), name);
        if (std::string first = name_at(machine["m_DefaultState"]); !first.empty())
            layer.transitions.push_back({inside(name, "Entry"), std::move(first)});
        for (const auto& [inner, transitions] : machine["m_StateMachineTransitions"].entries())
            add_transitions(layer, transitions, inside(name_at(inner), "Exit"), name);
    }

    void add_transitions(Controller::Layer& layer, Value references, const std::string& from,
                         std::string_view machine) {
        for (const Value reference : references) {
            const std::optional<Object> object = part(reference);
            if (!object || object->fields["m_Mute"].flag()) continue;
            const Value fields = object->fields;
            std::string to = name_at(fields["m_DstState"]);
            if (to.empty())
                to = fields["m_IsExit"].flag() ? inside(machine, "Exit")
                                               : inside(name_at(fields["m_DstStateMachine"]), "Entry");
            Controller::Transition& transition = layer.transitions.emplace_back(transition_of(fields, from, to));
            for (const Value condition : fields["m_Conditions"])
                transition.conditions.push_back({std::string(condition["m_ConditionEvent"].text()),
                                                 condition["m_ConditionMode"].integer(),
                                                 condition["m_EventTreshold"].real()});
        }
    }

    Controller::Motion motion_at(const Asset& from, Value reference, int depth) {
        spend(depth);
        const std::optional<ObjectKey> key = follow(from, reference);
        if (!key) return {};
        // What is wrong with a clip's file is reported when the clip is read.
        std::optional<ClassId> class_id;
        Report().attempt(Level::info, {}, [&] {
            if (library_.format(*key->asset) != AssetFormat::model) class_id = library_.class_of(*key);
        });
        if (class_id != blend_tree_class) return {.clip = add_clip(*key)};

        const Object tree = library_.read(*key);
        report_unused_fields(library_.report(), tree);
        Controller::Motion motion{.blend_type = tree.fields["m_BlendType"].integer(),
                                  .parameters = {std::string(tree.fields["m_BlendParameter"].text()),
                                                 std::string(tree.fields["m_BlendParameterY"].text())}};
        for (const Value fields : tree.fields["m_Childs"]) {
            Controller::Motion& child =
                motion.children.emplace_back(motion_at(*key->asset, fields["m_Motion"], depth + 1));
            child.threshold = fields["m_Threshold"].real();
            child.position = vec2_of(fields["m_Position"]);
            child.weight_parameter = fields["m_DirectBlendParameter"].text();
            child.speed = fields["m_TimeScale"].real(1);
        }
        return motion;
    }

    // Of the layer being read.
    std::map<int64_t, std::string> names_;
    std::vector<Named> states_;
    std::vector<Named> machines_;
};

} // namespace

Controller read_source_controller(const Library& library, const Object& object) {
    return SourceReader(library, object).read();
}

} // namespace unprefab
