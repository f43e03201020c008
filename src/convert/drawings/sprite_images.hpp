#pragma once

#include "codecs/image.hpp"
#include "convert/scene_builder.hpp"

namespace unprefab {

/// Cuts sprites out of their textures, each once for a run. Only one thread may use it.
class SpriteCutter {
public:
    explicit SpriteCutter(SceneBuilder& builder) : builder_(builder), context_(builder.context) {}

    /// Null for a null reference. These throw Error.
    SpritePtr sprite_at(const Component& from, Value reference);
    SpritePtr sprite_of(ObjectKey key);
    /// A whole texture.
    SpritePtr texture_at(const Component& from, Value reference);
    /// The pixels of a sprite that this cutter has given.
    Image pixels_of(const SpritePtr& sprite);

private:
    Image cut(ObjectKey key);

    SceneBuilder& builder_;
    Context& context_;
    /// The textures decoded last, since many sprites share one.
    std::map<ObjectKey, Image> textures_;
    std::map<SpritePtr, std::function<Image()>> sources_;
};

} // namespace unprefab
