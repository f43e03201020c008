#include "convert/animation/sprite_frames.hpp"

#include "assets/library.hpp"
#include "convert/drawings/sprite_images.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab {

bool is_sprite_curve(const PropertyCurve& property) {
    // A built clip keeps no name for it.
    return property.kind == PropertyCurve::Kind::reference && property.class_id == ClassId::sprite_renderer &&
           (property.name.hash == 0 || property.name.hash == name_hash("m_Sprite"));
}

std::optional<Track> sprite_track(SceneBuilder& builder, SpriteRenderer& renderer, const Clip& clip,
                                  const PropertyCurve& property) {
    SpriteCutter cutter(builder);
    std::map<float, float> frames;
    for (const auto& key : property.references) {
        if (!std::isfinite(key.first)) continue;
        builder.attempt(owner_of(builder.scene, renderer.node), [&] {
            const std::optional<ObjectKey> found = builder.context.library.resolve(*clip.key.asset, key.second);
            const SpritePtr sprite = found ? cutter.sprite_of(*found) : nullptr;
            const auto index = std::ranges::find(renderer.frames, sprite) - renderer.frames.begin();
            if (index == std::ssize(renderer.frames)) renderer.frames.push_back(sprite);
            frames[frames.empty() ? 0 : std::clamp(key.first, 0.0F, clip.duration)] = static_cast<float>(index);
        });
    }
    if (frames.empty()) return std::nullopt;
    // The last frame lasts to the clip's end.
    frames.emplace(clip.duration, frames.rbegin()->second);
    Keys keys{Keys::Interpolation::step};
    for (const auto& [time, index] : frames) {
        keys.times.push_back(time);
        keys.values.push_back(index);
    }
    return Track{renderer.node, Track::Property::sprite, std::make_shared<const Keys>(std::move(keys))};
}

} // namespace unprefab
