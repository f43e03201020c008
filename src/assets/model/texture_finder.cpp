#include "assets/model/texture_finder.hpp"

#include "assets/library.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codecs/image_file.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr int64_t texture_file_id = 2'800'000;

} // namespace

Value find_remap(const ImportContext& context, std::string_view type, std::string_view name) {
    for (const Value row : context.settings.importer["externalObjects"])
        if (row["first"]["name"].text() == name && row["first"]["type"].text() == type)
            return context.library.follow(context.asset, row["second"], {context.asset.source, name}) ? row["second"]
                                                                                                      : Value();
    return {};
}

size_t steps_up_to(const Asset& model, const Asset& asset, std::string_view subfolder) {
    const std::string_view holder = folder_of(asset.source);
    if (!names_match(file_name_of(holder), subfolder)) return SIZE_MAX;
    std::string_view folder = folder_of(model.source);
    for (size_t steps = 0;; ++steps, folder = folder_of(folder)) {
        if (names_match(folder, folder_of(holder))) return steps;
        if (folder.empty()) return SIZE_MAX;
    }
}

Value TextureFinder::find(const ImportedTexture& texture) {
    if (texture.file_name().empty()) return {};
    const auto [found, is_new] = found_.try_emplace(texture.path);
    if (is_new) found->second = locate(texture);
    return found->second;
}

Value TextureFinder::locate(const ImportedTexture& texture) {
    const std::string_view file_name = texture.file_name();
    ObjectList& objects = context_.objects;
    const std::string_view stem = stem_of(file_name);
    if (const Value remapped = find_remap(context_, "UnityEngine:Texture2D", stem)) return remapped;
    const Asset* image = context_.library.find_beside(context_.asset, texture.path);
    if (!image || !is_image_name(image->source)) image = search(file_name);
    // In an encoding of single bytes, a backslash that was escaped with the letter before it did end a folder's name.
    constexpr std::string_view escaped_backslash = "%5C";
    if (const size_t at = file_name.rfind(escaped_backslash); !image && at != std::string::npos)
        image = search(file_name.substr(at + escaped_backslash.size()));
    if (image) return objects.reference(texture_file_id, image->guid);

    if (texture.embedded.empty()) {
        context_.library.report().inform(
            Code::missing_asset, {context_.asset.source, {}},
            fmt::format("no input holds the image \"{}\" that the model's own material names", file_name));
        return {};
    }
    const std::span<uint8_t> bytes = objects.arena.allocate_bytes(texture.embedded.size());
    std::ranges::copy(texture.embedded, bytes.begin());
    const int64_t id = context_.ids.of_asset(ClassId::texture_2d, stem);
    objects.add(id, ClassId::texture_2d,
                objects.arena.map(
                    {{"m_Name", objects.arena.string(stem)}, {"m_EncodedImage", Value::of_packed(Scalar::u8, bytes)}}));
    return objects.reference(id);
}

/// The model's own folder wins, then the nearest Textures folder above it, then the nearest of any name.
const Asset* TextureFinder::search(std::string_view file_name) const {
    const Asset& model = context_.asset;
    const auto distance = [&](const Asset& image) {
        const auto shared = std::ranges::mismatch(model.source, image.source).in1;
        return std::tuple(folder_of(image.source) != folder_of(model.source), steps_up_to(model, image, "Textures"),
                          std::count(shared, model.source.end(), '/'),
                          !names_match(file_name_of(image.source), file_name));
    };
    const Asset* best = nullptr;
    for (const Asset* image : context_.library.find_by_stem(stem_of(file_name)))
        if (is_image_name(image->source) && (!best || distance(*image) < distance(*best))) best = image;
    return best;
}

} // namespace unprefab
