#include "convert/extract/references.hpp"

#include "assets/texture.hpp"
#include "base/text.hpp"
#include "convert/context.hpp"

namespace unprefab {
namespace {

struct ExtractedTarget {
    std::string name;
    /// Empty if `extract` writes no one file of it.
    std::string file;
};

ExtractedTarget target_at(const ExtractTask& task, ObjectKey key) {
    const Library& library = task.context.library;
    if (const std::string stem = task.stem_of("sprite", key); !stem.empty())
        return {load_sprite(library, key, task.context.cache<SpriteAtlases>()).name, stem + ".png"};
    const bool is_whole_file = library.format(*key.asset) == AssetFormat::other;
    if (const std::string stem = task.stem_of("texture", is_whole_file ? ObjectKey{key.asset} : key); !stem.empty()) {
        const Texture texture = load_texture(library, key);
        const bool is_flat = texture.shape == TextureShape::flat;
        return {texture.name, is_flat ? stem + (texture.is_hdr ? ".exr" : ".png") : ""};
    }
    if (is_whole_file) return {std::string(stem_of(key.asset->source))};
    const std::string stem = task.stem_of("material", key);
    return {std::string(library.read(key).name()), stem.empty() ? "" : stem + ".json"};
}

} // namespace

void write_target(JsonWriter& json, const ExtractTask& task, const ExtractItem& item, const Asset& from,
                  const Reference& reference) {
    const Subject subject{item.key.asset->source, item.name};
    const std::optional<ObjectKey> key = task.context.library.follow(from, reference, subject);
    if (!key) return;
    // As text, since JavaScript's numbers are too short for it.
    json.member("source", key->asset->source).member("file_id", std::to_string(key->id));
    if (!key->asset->data) return;
    ExtractedTarget target;
    task.context.report.attempt(Level::warning, subject, [&] { target = target_at(task, *key); });
    if (!target.name.empty()) json.member("name", target.name);
    if (!target.file.empty()) json.member("file", target.file);
}

} // namespace unprefab
