#pragma once

#include "destinations/gltf/document.hpp"
#include "scene/material.hpp"

namespace unprefab {

/// Adds materials, textures, samplers and images to a document, each once.
class GltfMaterials {
public:
    explicit GltfMaterials(GltfDocument& document) : document_(document) {}

    uint32_t add(const Material& material);
    uint32_t add_image(const Attachment& image);
    uint32_t add_texture(const TextureUse& map);

private:
    uint32_t add_sampler(const TextureUse& map);
    /// Writes `key` and a textureInfo object, with `members` in it too; nothing for an empty slot.
    void write_map(JsonWriter& json, std::string_view key, const TextureUse& map, std::string_view members = {});
    void write_toon(JsonWriter& json, const Toon& toon);
    void write_extensions(JsonWriter& json, const Material& material);

    GltfDocument& document_;
    std::map<const Material*, uint32_t> materials_;
    std::map<std::string_view, uint32_t> images_;
    std::map<std::tuple<Wrap, Wrap, Filter, bool>, uint32_t> samplers_;
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> textures_;
};

} // namespace unprefab
