#include "destinations/godot/resources/imports.hpp"

#include "base/text.hpp"

namespace unprefab::godot {
namespace {

struct Imports : OnceMap<std::string, ResourcePtr> {};

/// Godot adds the parameters that are left out, and keeps the uid.
ResourcePtr offer_import(const Project& project, const std::string& path, std::string_view importer, std::string type,
                         std::string_view parameters) {
    const std::string uid = project.uid_of(path);
    project.offer(path + ".import",
                  fmt::format("[remap]\n\nimporter=\"{}\"\nuid=\"{}\"\n\n[params]\n\n{}", importer, uid, parameters));
    return external_resource(std::move(type), path, uid);
}

ResourcePtr import_image(const Project& project, const std::string& path, ImageUse use, bool has_mipmaps) {
    constexpr int lossless = 0;
    constexpr int for_graphics_card = 2;
    constexpr int uncompressed = 3;
    if (use == ImageUse::cubemap)
        return offer_import(
            project, path, "cubemap_texture", "CompressedCubemap",
            fmt::format("compress/mode={}\nmipmaps/generate=false\nslices/arrangement=3\n", uncompressed));
    if (use == ImageUse::lightmap)
        return offer_import(
            project, path, "2d_array_texture", "CompressedTexture2DArray",
            fmt::format("compress/mode={}\nmipmaps/generate=false\nslices/horizontal=1\nslices/vertical=1\n",
                        uncompressed));
    return offer_import(project, path, "texture", "Texture2D",
                        fmt::format("compress/mode={}\ncompress/normal_map={}\nmipmaps/generate={}\nprocess/"
                                    "fix_alpha_border=false\ndetect_3d/compress_to=0\n",
                                    use == ImageUse::color || use == ImageUse::normals ? for_graphics_card : lossless,
                                    use == ImageUse::normals ? 1 : 2, has_mipmaps));
}

} // namespace

ResourcePtr imported_image(Project& project, const AttachmentPtr& image, ImageUse use, bool has_mipmaps) {
    if (!image) return nullptr;
    return project.context.cache<Imports>().get(image->path,
                                                [&] { return import_image(project, image->path, use, has_mipmaps); });
}

ResourcePtr imported_image(Project& project, const TextureUse& map, bool is_normal_map) {
    const ImageUse use = is_normal_map                 ? ImageUse::normals
                         : map.filter == Filter::point ? ImageUse::exact_color
                                                       : ImageUse::color;
    return imported_image(project, map.image, use, map.has_mipmaps);
}

ResourcePtr imported_font(Project& project, const AttachmentPtr& font) {
    return project.context.cache<Imports>().get(font->path, [&] {
        const bool is_bitmap = extension_of(font->path) == ".fnt";
        // Canvases and labels in the world are drawn at any scale.
        return offer_import(project, font->path, is_bitmap ? "font_data_bmfont" : "font_data_dynamic", "FontFile",
                            is_bitmap ? "" : "generate_mipmaps=true\nhinting=0\n");
    });
}

ResourcePtr imported_sound(Project& project, const AttachmentPtr& sound) {
    if (!sound) return nullptr;
    return project.context.cache<Imports>().get(sound->path, [&]() -> ResourcePtr {
        const std::string extension = extension_of(sound->path);
        if (extension == ".wav" || extension == ".mp3" || extension == ".ogg")
            return offer_import(project, sound->path, extension == ".ogg" ? "oggvorbisstr" : extension.substr(1),
                                "AudioStream", "");
        project.context.report.warn(
            Code::not_converted, {sound->path},
            fmt::format("Godot imports no {} files, so its players have no stream; save it as .wav or .ogg",
                        extension));
        return nullptr;
    });
}

} // namespace unprefab::godot
