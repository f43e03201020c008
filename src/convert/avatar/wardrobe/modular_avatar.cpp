#include "convert/avatar/script_curve.hpp"
#include "convert/avatar/wardrobe/add_ons.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// A Menu Item that is on or off.
struct MenuItem {
    /// Its parameter, or its label if Modular Avatar is to make one up.
    std::string_view parameter;
    std::string_view label;
    /// The parameter's while it is on.
    float value = 1;
};

std::optional<MenuItem> menu_item_of(const Stage& stage, const StagedScript& script) {
    enum ControlType { button = 101, toggle };
    const Value control = script["Control"];
    const int64_t type = control["type"].integer();
    if (type != button && type != toggle) return std::nullopt;
    const std::string_view label = script["label"].text().empty() ? stage[script.owner].name : script["label"].text();
    const std::string_view parameter = control["parameter"]["name"].text();
    if (parameter.empty()) return MenuItem{label, label};
    MenuItem item{parameter, label, control["value"].real(1)};
    if (!script["automaticValue"].flag()) return item;
    // Those that share a parameter are numbered in their order.
    item.value = 0;
    for (const StagedScript& other : stage.scripts()) {
        item.value += other["Control"]["parameter"]["name"].text() == parameter;
        if (&other == &script) break;
    }
    return item;
}

/// Whether its object is active and the nearest Menu Item at or above it is on, or the opposite if it is inverted.
bool reacts(const Stage& stage, const StagedScript& script, const std::map<Spot, bool>& items, const Look& look) {
    Spot spot = script.owner;
    while (spot && !items.contains(spot)) spot = stage.parent_of(spot);
    return (look.is_active(stage, script.owner) && (!spot || items.at(spot))) != script["m_inverted"].flag();
}

void change_shapes(const Stage& stage, const StagedScript& script, Look& look) {
    constexpr float usual_threshold = 0.01F;
    for (const Value row : script["m_shapes"]) {
        const Spot spot = stage.referenced(script, row["Object"].or_else(script["m_targetRenderer"]));
        const std::string_view shape = row["ShapeName"].text();
        if (!spot) continue;
        std::erase_if(look.cuts, [&](const Look::Cut& cut) { return cut.spot == spot && cut.shape == shape; });
        if (row["ChangeType"].flag())
            look.dials[Dial::of_shape(spot, shape)] = {row["Value"].real()};
        else
            look.cuts.push_back({spot, std::string(shape), script["m_threshold"].real(usual_threshold)});
    }
}

void change_materials(const Stage& stage, const StagedScript& script, Look& look) {
    for (const Value row : script["m_objects"])
        if (const Spot spot = stage.referenced(script, row["Object"]))
            if (const std::optional<ObjectKey> material = stage.asset_at(script, row["Material"]))
                look.materials[{spot, row["MaterialIndex"].integer()}] = *material;
    for (const Value row : script["m_swaps"]) {
        const Spot top = stage.referenced(script, script["m_root"]);
        const std::optional<ObjectKey> from = stage.asset_at(script, row["From"]);
        const std::optional<ObjectKey> to = stage.asset_at(script, row["To"]);
        if (from && to) look.swaps.push_back({top ? top : stage.root, *from, *to});
    }
}

void add_shape_links(const Stage& stage, const StagedScript& script, AddOns& add_ons) {
    for (const Value row : script["Bindings"]) {
        ShapeLink link{stage.referenced(script, row["ReferenceMesh"]), script.owner,
                       std::string(row["Blendshape"].text()), std::string(row["LocalBlendshape"].text())};
        if (link.to_shape.empty()) link.to_shape = link.from_shape;
        if (row["RemapCurveIsValid"].flag()) link.remap = curve_of_script(row["RemapCurve"]);
        link.remap.tangents.clear();
        if (link.from && !link.from_shape.empty()) add_ons.shape_links.push_back(std::move(link));
    }
}

} // namespace

void gather_modular_avatar(const Stage& stage, Menu& menu, AddOns& add_ons) {
    std::vector<MenuItem> items;
    for (const StagedScript& script : stage.scripts()) {
        const std::optional<MenuItem> item = menu_item_of(stage, script);
        if (!item) continue;
        items.push_back(*item);
        // The user may name it by its label, as the menu shows it.
        if (const auto choice = menu.chosen.find(item->label);
            choice != menu.chosen.end() && item->label != item->parameter) {
            menu.declare(item->label, 0);
            const std::string parameter(item->parameter);
            if (choice->second != 0 || !menu.chosen.contains(parameter))
                menu.values[parameter] = menu.chosen[parameter] = choice->second != 0 ? item->value : 0;
        }
        if (script["isDefault"].flag()) menu.declare(item->parameter, item->value);
    }
    for (const StagedScript& script : stage.scripts()) {
        for (const Value row : script["parameters"])
            if (!row["isPrefix"].flag()) menu.declare(row["nameOrPrefix"].text(), row["defaultValue"].real());
        add_shape_links(stage, script, add_ons);
        if (script["m_multiMode"])
            stage.context.report.warn(Code::not_converted, {stage.source, stage[script.owner].name},
                                      "Modular Avatar's Mesh Cutter is not applied");
        if (script["layerType"].integer() != fx_layer) continue;
        const Spot relative = stage.referenced(script, script["relativePathRoot"]);
        if (const std::optional<ObjectKey> controller = stage.asset_at(script, script["animator"]))
            add_ons.controllers.emplace_back(*controller, script["pathMode"].flag() ? stage.root
                                                          : relative                ? relative
                                                                                    : script.owner);
    }
    for (const MenuItem& item : items) menu.declare(item.parameter, 0);
}

void apply_modular_avatar(const Stage& stage, const Parameters& parameters, Look& look) {
    constexpr int most_rounds = 16;
    std::map<Spot, bool> items;
    for (const StagedScript& script : stage.scripts())
        if (const std::optional<MenuItem> item = menu_item_of(stage, script)) {
            const auto found = parameters.find(item->parameter);
            items.emplace(script.owner, found != parameters.end() && found->second == item->value);
        }
    // One toggle can switch the object of another.
    const std::map<Dial, Look::Setting> untoggled = look.dials;
    for (int round = 0; round < most_rounds; ++round) {
        std::map<Dial, Look::Setting> toggled = untoggled;
        for (const StagedScript& script : stage.scripts())
            for (const Value row : script["m_objects"])
                if (const Spot spot = stage.referenced(script, row["Object"]);
                    spot && row["Active"] && reacts(stage, script, items, look))
                    toggled[{spot}] = {row["Active"].real()};
        if (toggled == look.dials) break;
        look.dials = std::move(toggled);
    }
    for (const StagedScript& script : stage.scripts()) {
        if (!reacts(stage, script, items, look)) continue;
        change_shapes(stage, script, look);
        change_materials(stage, script, look);
    }
}

} // namespace unprefab
