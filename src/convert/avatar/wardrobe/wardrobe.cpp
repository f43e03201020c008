#include "convert/avatar/wardrobe/wardrobe.hpp"

#include "convert/avatar/face.hpp"
#include "convert/avatar/wardrobe/fx_layer.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// In the order of VRChat's numbers, from 1.
constexpr std::string_view hand_signs[] = {"Fist", "Open", "Point", "Victory", "RockNRoll", "Gun", "ThumbsUp"};

/// The FX layers with their parameters, at one moment.
struct Playing {
    std::vector<FxLayer> layers;
    Parameters parameters;

    Look settle(const Stage& stage, const Parameters& fixed) {
        Look look;
        stage.context.report.attempt(Level::warning, {stage.source}, [&] {
            for (FxLayer& layer : layers) layer.settle(parameters, fixed);
            for (const FxLayer& layer : layers) layer.play(parameters, look);
        });
        apply_vrcfury(stage, parameters, look);
        apply_modular_avatar(stage, parameters, look);
        return look;
    }
};

const StagedScript* descriptor_on(const Stage& stage) {
    for (const StagedScript& script : stage.scripts())
        if (script.owner == stage.root && is_avatar_descriptor(*script.component)) return &script;
    return nullptr;
}

std::optional<ObjectKey> fx_controller_of(const Stage& stage, const StagedScript& descriptor) {
    if (!descriptor["customizeAnimationLayers"].flag(true)) return std::nullopt;
    for (const Value layer : descriptor["baseAnimationLayers"])
        if (layer["type"].integer() == fx_layer && !layer["isDefault"].flag())
            return stage.asset_at(descriptor, layer["animatorController"]);
    return std::nullopt;
}

/// Each is named after the clip that it brings in.
void add_hand_gestures(const Stage& stage, const Playing& at_rest, const Parameters& fixed, Wardrobe& wardrobe) {
    for (const std::string hand : {"GestureRight", "GestureLeft"}) {
        for (size_t sign = 0; sign < std::size(hand_signs) && at_rest.parameters.contains(hand); ++sign) {
            Playing playing = at_rest;
            playing.parameters[hand] = sign + 1;
            playing.parameters[hand + "Weight"] = 1;
            Gesture gesture{std::string(hand_signs[sign]), playing.settle(stage, fixed)};
            for (const Clip* clip : gesture.look.clips)
                if (std::ranges::count(wardrobe.worn.clips, clip) == 0 && !clip->name.empty())
                    gesture.name = clip->name;
            wardrobe.gestures.push_back(std::move(gesture));
        }
    }
}

/// SDK 2 has no FX layer: an override controller holds a clip for each sign.
void add_overridden_gestures(const Stage& stage, const StagedScript& descriptor, Wardrobe& wardrobe) {
    const std::optional<ObjectKey> key = stage.asset_at(descriptor, descriptor["CustomStandingAnims"]);
    if (!key) return;
    stage.context.report.attempt(Level::warning, {stage.source}, [&] {
        const Object overrides = stage.context.library.read(*key);
        for (const Value pair : overrides.fields["m_Clips"]) {
            const auto clip = stage.context.library.follow(*key->asset, pair["m_OverrideClip"], {stage.source});
            if (!clip) continue;
            Look look = wardrobe.worn;
            look.play(stage, stage.root, std::array{WeightedClip{*clip}});
            if (look.clips.size() > wardrobe.worn.clips.size())
                wardrobe.gestures.push_back({look.clips.back()->name, std::move(look)});
        }
    });
}

} // namespace

Wardrobe read_wardrobe(const Stage& stage) {
    const StagedScript* descriptor = descriptor_on(stage);
    Menu menu(stage);
    AddOns add_ons;
    if (descriptor) {
        menu.declare_all(stage.asset_at(*descriptor, (*descriptor)["expressionParameters"]));
        if (const std::optional<ObjectKey> fx = fx_controller_of(stage, *descriptor))
            add_ons.controllers.emplace_back(*fx, stage.root);
    }
    gather_modular_avatar(stage, menu, add_ons);
    gather_vrcfury(stage, menu, add_ons);

    Playing playing{.parameters = menu.values};
    // VRChat's own, for someone who stands still.
    playing.parameters.insert({{"Grounded", 1}, {"Upright", 1}, {"TrackingType", 3}, {"ScaleFactor", 1}});
    Parameters of_controllers;
    for (const std::pair<ObjectKey, Spot>& controller : add_ons.controllers)
        stage.context.report.attempt(Level::warning, {stage.source}, [&] {
            const FxLayer& layer = playing.layers.emplace_back(stage, controller.first, controller.second);
            for (const Controller::Parameter& parameter : layer.controller().parameters)
                of_controllers.emplace(parameter.name, parameter.initial);
        });
    menu.report(of_controllers);
    playing.parameters.merge(of_controllers);

    Wardrobe wardrobe{.worn = playing.settle(stage, menu.chosen), .shape_links = std::move(add_ons.shape_links)};
    wardrobe.gestures = gestures_of_vrcfury(stage, wardrobe.worn);
    add_hand_gestures(stage, playing, menu.chosen, wardrobe);
    if (descriptor) add_overridden_gestures(stage, *descriptor, wardrobe);
    return wardrobe;
}

void switch_objects(const Stage& stage, const Look& look) {
    for (const auto& [spot, local] : look.transforms) stage.hierarchy(spot).set_local(spot.object, local);
    for (const auto& [dial, setting] : look.dials) {
        Hierarchy& hierarchy = stage.hierarchy(dial.spot);
        const GameObject& object = stage[dial.spot];
        if (dial.kind == Dial::Kind::active && dial.spot != stage.root) {
            const bool is_active = look.value(dial, object.is_active_self) >= 0.5F;
            hierarchy.set_active(dial.spot.object, is_active);
            // An outfit's root is converted whatever its own switch says.
            for (ObjectIndex below = 1; !is_active && object.parent == no_object && below < object.subtree_end; ++below)
                hierarchy.set_active(below, false);
        }
        // A clip tells scripts apart by a field that is not kept.
        const auto class_id = static_cast<ClassId>(dial.name);
        if (dial.kind == Dial::Kind::enabled &&
            std::ranges::count(object.components, class_id, &Component::class_id) == 1)
            hierarchy.set_enabled(*object.find(class_id),
                                  look.value(dial, object.find(class_id)->is_enabled()) >= 0.5F);
    }
}

} // namespace unprefab
