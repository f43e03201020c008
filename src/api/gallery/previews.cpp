#include "api/gallery/previews.hpp"

#include "assets/texture.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/context.hpp"
#include "convert/convert_root.hpp"
#include "convert/extract/types.hpp"
#include "destinations/destination.hpp"
#include "destinations/gltf/gltf.hpp"
#include "storage/volume.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr int thumbnail_side = 192;
constexpr int preview_side = 2048;
constexpr const char* picture_file = "preview.png";
constexpr const char* scene_file = "preview.glb";

/// Each preview has caches of its own, so that browsing a whole game keeps little in memory.
class Previewer final : public ExtractSink {
public:
    explicit Previewer(const PreviewRequest& request)
        : request_(request), context_(request.inputs.library, settings_, [this](std::string& path, ByteSpan content) {
              request_.folder.write(path, content);
          }) {}

    /// Returns false unless it is a thumbnail, and the asset's package has one.
    bool copy_package_thumbnail(ObjectKey key) const {
        const Volume* volume = key.asset->volume;
        if (!request_.is_thumbnail || key.id != 0 || !volume || !volume->previews.contains(key.asset->stored_path))
            return false;
        request_.folder.write(picture_file, volume->previews.find(key.asset->stored_path)->second->read_all());
        return true;
    }

    /// With a `clip`, only that one is written, and nothing if the root does not play it.
    bool write_root(const Root& root, std::optional<ObjectKey> clip = std::nullopt) {
        Scene scene = convert_root(context_, root);
        if (clip) {
            const auto is_wanted = [&](const Animation& animation) {
                return ObjectKey{animation.source.asset, animation.source.file_id} == clip;
            };
            const auto found = std::ranges::find_if(scene.animations, is_wanted);
            if (found == scene.animations.end()) return false;
            scene.animations = {*found};
            scene.animators.clear();
        }
        const Destination& destination = destination_of(ConvertOptions::Format::glb);
        for (const auto pass : destination.passes) pass({context_, root.source, scene, root.key.asset});
        destination.write({context_, root.source, scene}, request_.folder, scene_file);
        return true;
    }

    std::string write_item(const ExtractItem& item) {
        if (item.type->name == "texture") {
            const Texture texture = load_texture(context_.library, item.key);
            const TextureRequest wanted{.max_size = settings_.max_texture_size};
            request_.folder.write(picture_file,
                                  encode_png(decode_pixels(texture, wanted, context_.pool), context_.pool));
            return picture_file;
        }
        ExtractTask task{
            .context = context_, .sink = *this, .stem_of = [](std::string_view, ObjectKey) { return std::string(); }};
        ExtractItem renamed = item;
        renamed.stem = "preview";
        item.type->write(task, renamed);
        return written_;
    }

    void write_file(const std::string& path, ByteSpan content) override {
        request_.folder.write(written_ = path, content);
    }
    void write_glb(const std::string& path, const Scene& scene) override {
        write_gltf(scene, request_.folder, written_ = path);
    }

private:
    static ConvertSettings settings_for(const PreviewRequest& request) {
        ConvertSettings settings;
        settings.colliders = false;
        settings.animations = !request.is_thumbnail;
        settings.max_texture_size = request.is_thumbnail ? thumbnail_side : preview_side;
        request.inputs.recipe.adjust(settings);
        return settings;
    }

    const PreviewRequest& request_;
    ConvertSettings settings_ = settings_for(request_);
    Context context_;
    std::string written_;
};

} // namespace

std::string write_preview(const PreviewRequest& request, const Root& root) {
    Previewer previewer(request);
    if (previewer.copy_package_thumbnail(root.key)) return picture_file;
    previewer.write_root(root);
    return scene_file;
}

std::string write_preview(const PreviewRequest& request, const ExtractItem& item, std::span<const Root> roots) {
    constexpr int most_roots_tried = 8;
    Previewer previewer(request);
    if (previewer.copy_package_thumbnail(item.key)) return picture_file;
    const bool is_clip_to_play = item.type->name == "animation" && !request.is_thumbnail;
    for (int tried = 0; const Root& root : is_clip_to_play ? roots : std::span<const Root>())
        if (root.key.asset == item.key.asset && !root.is_mesh && tried++ < most_roots_tried &&
            previewer.write_root(root, item.key))
            return scene_file;
    return previewer.write_item(item);
}

} // namespace unprefab
