#include "convert/avatar/wardrobe/look.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

std::optional<Dial> dial_of(const PropertyCurve& property, Spot spot) {
    using enum PropertyCurve::Kind;
    if (property.kind == blend_shape) return Dial{spot, Dial::Kind::blend_shape, property.name.hash};
    if (property.kind == material) return Dial::of_material(spot, property.name.hash, property.component);
    if (property.name.hash == name_hash("m_IsActive")) return Dial{spot};
    if (property.name.hash == name_hash("m_Enabled"))
        return Dial{spot, Dial::Kind::enabled, static_cast<uint32_t>(property.class_id)};
    return std::nullopt;
}

void swap_material(Look& look, const Library& library, const PropertyCurve& property, Spot spot, float time) {
    constexpr std::string_view start = "m_Materials.Array.data[";
    const std::string_view name = property.name.text;
    if (!name.starts_with(start) || property.references.empty()) return;
    const std::optional<int64_t> slot = parse_integer(name.substr(start.size(), name.size() - start.size() - 1));
    Reference material = property.references.front().second;
    for (const auto& [key_time, reference] : property.references)
        if (key_time <= time) material = reference;
    if (const Asset* asset = library.find(material.guid); asset && slot)
        look.materials[{spot, *slot}] = {asset, material.id};
    else if (!material.is_null())
        library.report().warn(Code::missing_asset, {material.guid.text()},
                              "no input holds a material that a clip puts on the avatar");
}

} // namespace

Dial Dial::of_material(Spot spot, uint32_t property_hash, int component) {
    constexpr uint32_t bits_in_a_build = 0x0FFF'FFFF;
    return {spot, Kind::material, property_hash & bits_in_a_build, component};
}

float Look::value(const Dial& dial, float saved) const {
    const auto found = dials.find(dial);
    const float result = found == dials.end() ? saved : found->second.value + (found->second.saved_share * saved);
    return std::isfinite(result) ? result : saved;
}

bool Look::is_active(const Stage& stage, Spot spot) const {
    for (; spot && spot != stage.root; spot = stage.parent_of(spot))
        if (value({spot}, stage[spot].is_active_self || stage[spot].parent == no_object) < 0.5F) return false;
    return true;
}

void Look::play(const Stage& stage, Spot base, std::span<const WeightedClip> layer, float layer_weight) {
    struct Sum {
        float value = 0;
        float weight = 0;
    };
    const Library& library = stage.context.library;
    std::map<Dial, Sum> sums;
    for (const WeightedClip& playing : layer) {
        const Clip* clip = nullptr;
        stage.context.report.attempt(Level::warning, {stage.source},
                                     [&] { clip = &stage.context.cache<ClipCache>().load_clip(library, playing.key); });
        if (!clip) continue;
        const float time = playing.progress.value_or(clip->loops ? 0 : 1) * clip->duration;
        const float weight = std::min(playing.weight * layer_weight, 1.F);
        for (const PropertyCurve& property : clip->properties) {
            const Spot spot = stage.find(base, property.path.hash);
            if (spot && weight >= 0.5F) swap_material(*this, library, property, spot, time);
            const std::optional<Dial> dial = spot && !property.curve.empty() ? dial_of(property, spot) : std::nullopt;
            if (!dial) continue;
            sums[*dial].value += playing.weight * property.curve.evaluate(time);
            sums[*dial].weight += playing.weight;
            if (dial->kind >= Dial::Kind::blend_shape && (clips.empty() || clips.back() != clip)) clips.push_back(clip);
        }
        for (const TransformCurves& curves : clip->transforms) {
            const Spot spot = stage.find(base, curves.path.hash);
            if (!spot || spot == stage.root) continue;
            Transform& local = transforms.try_emplace(spot, stage[spot].local).first->second;
            const Transform wanted = curves.evaluate(time, local);
            local = {glm::mix(local.position, wanted.position, weight),
                     glm::slerp(local.rotation, wanted.rotation, weight), glm::mix(local.scale, wanted.scale, weight)};
        }
    }
    for (const auto& [dial, sum] : sums) {
        Setting& setting = dials.try_emplace(dial, Setting{.saved_share = 1}).first->second;
        const float kept = 1 - (layer_weight * std::min(sum.weight, 1.F));
        setting = {(setting.value * kept) + (sum.value * layer_weight), setting.saved_share * kept};
    }
}

} // namespace unprefab
