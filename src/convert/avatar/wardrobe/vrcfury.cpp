#include "convert/avatar/wardrobe/add_ons.hpp"

#include <algorithm>
#include <functional>

namespace unprefab {
namespace {

/// A feature or an action. Both are managed references of a VRCFury component.
struct FuryItem {
    const StagedScript* script = nullptr;
    std::string_view type;
    Value data;
};

Value managed_references(const StagedScript& script) {
    return script["references"]["RefIds"].or_else(script["references"]);
}

std::vector<FuryItem> features_of(const Stage& stage, std::string_view type) {
    std::vector<FuryItem> features;
    for (const StagedScript& script : stage.scripts())
        for (const Value row : managed_references(script))
            if (row["type"]["class"].text() == type) features.push_back({&script, type, row["data"]});
    return features;
}

/// The first version of managed references numbers them in their keys.
std::vector<FuryItem> actions_of(const FuryItem& feature, Value state) {
    std::vector<FuryItem> actions;
    for (const Value action : state["actions"])
        for (const Value row : managed_references(*feature.script))
            if (action["rid"] ? row["rid"].integer() == action["rid"].integer()
                              : row.key() == fmt::format("{:08X}", action["id"].integer()))
                actions.push_back({feature.script, row["type"]["class"].text(), row["data"]});
    return actions;
}

void for_each_below(const Stage& stage, Spot top, const std::function<void(Spot)>& visit) {
    for (Spot spot = top; spot.object < stage[top].subtree_end; ++spot.object) visit(spot);
}

void set_shape(const Stage& stage, const FuryItem& action, float weight, Look& look) {
    const auto set = [&](Spot spot) {
        if (!spot || !stage[spot].find(ClassId::skinned_mesh_renderer)) return;
        const Dial dial = Dial::of_shape(spot, action.data["blendShape"].text());
        Look::Setting& setting = look.dials.try_emplace(dial, Look::Setting{.saved_share = 1}).first->second;
        setting = {glm::mix(setting.value, action.data["blendShapeValue"].real(100), weight),
                   setting.saved_share * (1 - weight)};
    };
    if (!action.data["allRenderers"].flag(true)) return set(stage.object_at(*action.script, action.data["renderer"]));
    for_each_below(stage, stage.root, set);
    if (action.script->owner.part != 0) for_each_below(stage, {action.script->owner.part, 0}, set);
}

/// With no weight, an object that the state would switch on is off, however it was saved, and the other way round.
void apply_state(const Stage& stage, const FuryItem& feature, Value state, float weight, Look& look) {
    enum Mode { turn_on, turn_off, flip };
    for (const FuryItem& action : actions_of(feature, state)) {
        const Value data = action.data;
        const Spot spot = stage.object_at(*action.script, data["obj"]);
        if (action.type == "ObjectToggleAction") {
            if (!spot) continue;
            const int64_t mode = data["mode"].integer(flip);
            const bool turns_on = mode == flip ? !stage[spot].is_active_self : mode == turn_on;
            if (weight > 0 || !look.dials.contains({spot})) look.dials[{spot}] = {float(turns_on == (weight > 0))};
        } else if (!(weight > 0)) {
            continue;
        } else if (action.type == "BlendShapeAction") {
            set_shape(stage, action, weight, look);
        } else if (action.type == "MaterialAction") {
            const Spot renderer = spot ? spot : stage.object_at(*action.script, data["renderer"]);
            if (const auto material = stage.asset_at(*action.script, data["mat"]["objRef"]); material && renderer)
                look.materials[{renderer, data["materialIndex"].integer()}] = *material;
        } else if (action.type == "AnimationClipAction") {
            // A path may start at the avatar's root, or at the component's object.
            if (const std::optional<ObjectKey> clip = stage.asset_at(*action.script, data["clip"]["objRef"]))
                for (const Spot base : std::set{stage.root, action.script->owner})
                    look.play(stage, base, std::array{WeightedClip{*clip}}, weight);
        } else {
            stage.context.report.warn(Code::not_converted, {stage.source, stage[action.script->owner].name},
                                      fmt::format("VRCFury's {} is not applied", action.type));
        }
    }
}

/// Its parameter if that has a name of its own, or else its path in the menu.
std::string_view name_of_toggle(Value toggle) {
    const std::string_view global = toggle["useGlobalParam"].flag() ? toggle["globalParam"].text() : "";
    return global.empty() ? toggle["name"].text() : global;
}

float initial_value(Value toggle) {
    return toggle["slider"].flag() ? toggle["defaultSliderValue"].real() : toggle["defaultOn"].real();
}

void add_blend_shape_link(const Stage& stage, const FuryItem& feature, AddOns& add_ons) {
    const Value data = feature.data;
    Spot base;
    for_each_below(stage, stage.root, [&](Spot spot) {
        if (!base && stage[spot].name == data["baseObj"].text() && stage[spot].find(ClassId::skinned_mesh_renderer))
            base = spot;
    });
    for (const Value skin : data["linkSkins"].size() != 0 ? data["linkSkins"] : data["objs"]) {
        ShapeLink all{base, stage.object_at(*feature.script, skin["renderer"].or_else(skin))};
        if (!all.from || !all.to) continue;
        for (const Value row : data["excludes"]) all.excluded.emplace_back(row["name"].text());
        if (data["includeAll"].flag(true)) add_ons.shape_links.push_back(all);
        for (const Value row : data["includes"]) {
            const std::string from(row["nameOnBase"].text());
            const std::string to(row["nameOnLinked"].text());
            if (!from.empty() || !to.empty())
                add_ons.shape_links.push_back({all.from, all.to, from.empty() ? to : from, to.empty() ? from : to});
        }
    }
}

} // namespace

void gather_vrcfury(const Stage& stage, Menu& menu, AddOns& add_ons) {
    for (const FuryItem& toggle : features_of(stage, "Toggle"))
        menu.declare(name_of_toggle(toggle.data), initial_value(toggle.data));
    for (const FuryItem& link : features_of(stage, "BlendShapeLink")) add_blend_shape_link(stage, link, add_ons);
    for (const FuryItem& feature : features_of(stage, "FullController")) {
        const StagedScript& script = *feature.script;
        for (const Value row : feature.data["prms"])
            menu.declare_all(stage.asset_at(script, row["parameters"]["objRef"]));
        const Spot base = stage.object_at(script, feature.data["rootObjOverride"]);
        for (const Value row : feature.data["controllers"])
            if (row["type"].integer(fx_layer) == fx_layer)
                if (const std::optional<ObjectKey> controller = stage.asset_at(script, row["controller"]["objRef"]))
                    add_ons.controllers.emplace_back(*controller, base ? base : script.owner);
    }
}

void apply_vrcfury(const Stage& stage, const Parameters& parameters, Look& look) {
    for (const FuryItem& feature : features_of(stage, "ApplyDuringUpload"))
        apply_state(stage, feature, feature.data["action"], 1, look);
    for (const FuryItem& toggle : features_of(stage, "Toggle")) {
        const auto found = parameters.find(name_of_toggle(toggle.data));
        const float value = found == parameters.end() ? initial_value(toggle.data) : found->second;
        apply_state(stage, toggle, toggle.data["state"], std::clamp(value, 0.F, 1.F), look);
    }
    for (const FuryItem& feature : features_of(stage, "DeleteDuringUpload")) look.dials[{feature.script->owner}] = {0};
}

std::vector<Gesture> gestures_of_vrcfury(const Stage& stage, const Look& worn) {
    std::vector<Gesture> gestures;
    for (const FuryItem& feature : features_of(stage, "Blinking"))
        apply_state(stage, feature, feature.data["state"], 1, gestures.emplace_back(Gesture{"blink", worn}).look);
    for (const FuryItem& feature : features_of(stage, "GestureDriver")) {
        for (const Value row : feature.data["gestures"]) {
            Gesture& gesture = gestures.emplace_back(Gesture{std::string(row["lockMenuItem"].text()), worn});
            apply_state(stage, feature, row["state"], 1, gesture.look);
            if (gesture.look.clips.size() > worn.clips.size()) gesture.name = gesture.look.clips.back()->name;
            for (const FuryItem& action : actions_of(feature, row["state"]))
                if (gesture.name.empty()) gesture.name = action.data["blendShape"].text();
        }
    }
    return gestures;
}

} // namespace unprefab
