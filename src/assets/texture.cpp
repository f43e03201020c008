#include "assets/texture.hpp"

#include "assets/fields.hpp"
#include "assets/library.hpp"
#include "base/byte_reader.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "codecs/dds.hpp"
#include "codecs/image_file.hpp"
#include "codecs/texture_format.hpp"

#include <algorithm>

namespace unprefab {
namespace {

// TextureImporterType
constexpr int normal_map_type = 1;
constexpr int gui_type = 2;
constexpr int sprite_type = 8;

/// The values of m_LightmapFormat that mark a normal map: DXT5nm, plain and ASTC.
constexpr std::array normal_map_usages{3, 4, 10};

constexpr int rgba32_format = 4;
constexpr int cube_faces = 6;

int non_negative(Value field) {
    return static_cast<int>(std::clamp<int64_t>(field.integer(), 0, INT32_MAX));
}

/// A setting is saved as -1 when the user chose none.
void read_sampler(Value filter, Value wrap_u, Value wrap_v, TextureWrap usual_wrap, Texture& texture) {
    texture.filter = enum_of(filter, TextureFilter::trilinear, TextureFilter::bilinear);
    texture.wrap_u = enum_of(wrap_u, TextureWrap::mirror_once, usual_wrap);
    texture.wrap_v = enum_of(wrap_v, TextureWrap::mirror_once, usual_wrap);
}

/// The limit that holds on a desktop; 0 for none.
int maximum_size(Value importer) {
    Value size = importer["maxTextureSize"];
    for (const Value platform : importer["platformSettings"].or_else(importer["buildTargetSettings"])) {
        const std::string_view target = platform["buildTarget"].text();
        if (target == "DefaultTexturePlatform") size = platform["maxTextureSize"].or_else(size);
        if (target == "Standalone" && platform["overridden"].flag(true)) {
            size = platform["maxTextureSize"].or_else(size);
            break;
        }
    }
    return non_negative(size);
}

void apply_importer(Value importer, Texture& texture) {
    const Value bump = importer["bumpmap"];
    const int64_t type = importer["textureType"].integer();
    // Until Unity 5.5 the "Advanced" type could be a normal map too.
    const bool has_advanced_type = !importer["alphaUsage"];
    texture.is_normal_map = type == normal_map_type || (has_advanced_type && bump["externalNormalMap"].flag());
    const Value mipmaps = importer["mipmaps"];
    texture.is_srgb &= !texture.is_normal_map && mipmaps["sRGBTexture"].flag(!mipmaps["linearTexture"].flag());

    texture.has_mipmaps = mipmaps["enableMipMap"].flag(true);

    TextureImport& import = texture.import;
    if (texture.is_normal_map) {
        import.normals_from_height = bump["convertToNormalMap"].flag();
        import.bumpiness = bump["heightScale"].real(import.bumpiness);
        import.sobel = bump["normalMapFilter"].flag();
        import.flip_green = bump["flipGreenChannel"].flag();
    } else {
        const AlphaSource of_old = importer["grayScaleToAlpha"].flag() ? AlphaSource::grey : AlphaSource::input;
        import.alpha_source = enum_of(importer["alphaUsage"], AlphaSource::grey, of_old);
        import.alpha_is_transparency = importer["alphaIsTransparency"].flag();
    }
    if (const int64_t swizzle = importer["swizzle"].integer(-1); swizzle >= 0)
        for (int channel = 0; channel < 4; ++channel) import.swizzle[channel] = swizzle >> (8 * channel) & 0xFF;
    if (import.alpha_source == AlphaSource::none && !texture.has_alpha) import.alpha_source = AlphaSource::input;
    if (import.alpha_source != AlphaSource::input) texture.has_alpha = import.alpha_source == AlphaSource::grey;
    texture.has_alpha |= import.swizzle[3] != TextureImport{}.swizzle[3];

    const Value settings = importer["textureSettings"];
    const Value wrap = settings["wrapMode"];
    read_sampler(settings["filterMode"], settings["wrapU"].or_else(wrap), settings["wrapV"].or_else(wrap),
                 type == gui_type || type == sprite_type ? TextureWrap::clamp : TextureWrap::repeat, texture);
    std::tie(texture.width, texture.height) = size_within(texture.width, texture.height, maximum_size(importer));
}

/// Unity hands a DDS file's rows to the GPU as they lie, so the first is the bottom one.
void describe_dds(ByteSpan file, std::string file_name, Texture& texture) {
    const DdsInfo dds = inspect_dds(file);
    const TextureFormatInfo format = texture_format_info(dds.format);
    texture.file_name = std::move(file_name);
    texture.format = dds.format;
    texture.width = texture.stored_width = dds.width;
    texture.height = texture.stored_height = dds.height;
    texture.has_alpha = format.has_alpha && !dds.has_unused_alpha;
    if (format.has_alpha && dds.has_unused_alpha) texture.import.alpha_source = AlphaSource::none;
    texture.is_hdr = format.is_hdr;
    texture.is_srgb &= !format.is_hdr;
    if (dds.is_cube) {
        texture.shape = TextureShape::cube;
        texture.layers = cube_faces;
    }
    texture.read_bytes = [read_file = std::move(texture.read_bytes), offset = dds.data_offset] {
        const Bytes whole = read_file();
        return whole.slice(offset, whole.size() - offset);
    };
}

void describe_file(ByteSpan file, std::string file_name, Texture& texture) {
    if (is_dds(file)) return describe_dds(file, std::move(file_name), texture);
    const ImageFileInfo info = inspect_image(file, file_name);
    texture.file_name = std::move(file_name);
    texture.width = texture.stored_width = info.width;
    texture.height = texture.stored_height = info.height;
    texture.has_alpha = info.has_alpha;
    texture.is_hdr = info.is_hdr;
    texture.is_srgb &= !info.is_hdr;
    if (info.is_web_ready) texture.web_extension = info.format == ImageFileFormat::png ? ".png" : ".jpg";
}

/// The IHVImageFormatImporter of a DDS file changes no pixels.
void apply_dds_importer(Value importer, Texture& texture) {
    texture.is_srgb &= importer["sRGBTexture"].flag(true);
    const Value settings = importer["textureSettings"];
    const Value wrap = settings["wrapMode"];
    read_sampler(settings["filterMode"], settings["wrapU"].or_else(wrap), settings["wrapV"].or_else(wrap),
                 TextureWrap::repeat, texture);
}

Texture texture_of_file(const Library& library, const Asset& asset) {
    Texture texture;
    texture.name = stem_of(asset.source);
    texture.read_bytes = [&library, &asset] { return library.contents(asset); };
    const Bytes file = texture.read_bytes();
    describe_file(file, std::string(file_name_of(asset.source)), texture);
    (is_dds(file) ? apply_dds_importer : apply_importer)(library.importer(asset), texture);
    return texture;
}

/// The bytes of an object's image, with a share in whatever holds them.
Bytes stored_bytes(const Library& library, const Object& object) {
    const Value fields = object.fields;
    const Bytes data = fields["m_EncodedImage"].or_else(fields["_typelessdata"]).or_else(fields["image data"]).bytes();
    if (data.empty()) return library.read_stream(*object.key.asset, fields["m_StreamData"]);
    return object.shared(data);
}

void read_shape(const Object& object, Texture& texture) {
    const Value fields = object.fields;
    switch (object.class_id) {
    case ClassId::texture_2d: break;
    case ClassId::cubemap:
        texture.shape = TextureShape::cube;
        texture.layers = cube_faces;
        break;
    case ClassId::cubemap_array:
        texture.shape = TextureShape::cube_array;
        texture.layers = cube_faces * std::min(non_negative(fields["m_CubemapCount"]), INT32_MAX / cube_faces);
        break;
    case ClassId::texture_2d_array:
    case ClassId::texture_3d:
        texture.shape = object.class_id == ClassId::texture_3d ? TextureShape::volume : TextureShape::array;
        texture.layers = non_negative(fields["m_Depth"]);
        break;
    default: fail(Code::not_converted, "a {} has no saved pixels", class_name(object.class_id));
    }
}

void read_format(const Object& object, UnityVersion version, Texture& texture) {
    const Value fields = object.fields;
    texture.width = texture.stored_width = non_negative(fields["m_Width"]);
    texture.height = texture.stored_height = non_negative(fields["m_Height"].or_else(fields["m_Width"]));
    if (texture.width == 0 || texture.height == 0 || texture.layers == 0)
        fail(Code::not_converted, "the texture is empty: the game fills it as it runs");
    require_image_size(texture.width, texture.height);

    texture.format = non_negative(fields["m_TextureFormat"].or_else(fields["m_Format"]));
    if (!fields["m_TextureFormat"] && (!version || version >= UnityVersion{2019}))
        texture.format = texture_format_of_graphics_format(texture.format);
    const TextureFormatInfo info = texture_format_info(texture.format);
    texture.has_alpha = info.has_alpha;
    texture.is_hdr = info.is_hdr;
}

/// A build for a console may store a texture in the order of that GPU, which its m_PlatformBlob then describes.
void read_tiling(const Library& library, const Object& object, Texture& texture) {
    constexpr int switch_platform = 38;
    constexpr size_t tile_height_offset = 8;
    constexpr uint32_t highest_tile = 5;
    constexpr int rgb24_format = 3, bgr24_format = 8, bgra32_format = 14;
    const Bytes blob = object.fields["m_PlatformBlob"].bytes();
    if (blob.empty() || texture_format_info(texture.format).is_crunched) return;
    if (library.objects(*object.key.asset).target_platform() != switch_platform ||
        blob.size() < tile_height_offset + sizeof(uint32_t)) {
        library.report().warn(
            Code::unsupported, {object.key.asset->source, texture.name},
            "the texture is stored in a console's own order, which is not read, so its pixels may be scrambled");
        return;
    }
    const auto log2_gobs = load<uint32_t>(blob.data() + tile_height_offset);
    if (log2_gobs > highest_tile)
        fail(Code::damaged, "the texture's m_PlatformBlob gives tiles that the Switch does not have");
    if (log2_gobs == 0 && !object.fields["m_IsPreProcessed"].flag()) return;
    texture.switch_gobs_per_tile = 1 << log2_gobs;
    // That GPU has no pixels of three bytes.
    if (texture.format == rgb24_format) texture.format = rgba32_format;
    if (texture.format == bgr24_format) texture.format = bgra32_format;
}

Texture texture_of_object(const Library& library, ObjectKey key) {
    const Object object = library.read(key);
    const Value fields = object.fields;
    Texture texture;
    texture.name = object.name();
    // Read again when it is wanted, so that no unpacked block stays alive meanwhile.
    texture.read_bytes = [&library, key] { return stored_bytes(library, library.read(key)); };
    read_shape(object, texture);
    texture.is_srgb = fields["m_ColorSpace"].flag(true);
    texture.has_mipmaps = fields["m_MipCount"] ? fields["m_MipCount"].integer() > 1 : fields["m_MipMap"].flag(true);
    texture.usage = non_negative(fields["m_LightmapFormat"].or_else(fields["m_UsageMode"]));
    texture.is_normal_map = std::ranges::count(normal_map_usages, texture.usage) > 0;
    const Value settings = fields["m_TextureSettings"];
    const Value wrap = settings["m_WrapMode"];
    read_sampler(settings["m_FilterMode"], settings["m_WrapU"].or_else(wrap), settings["m_WrapV"].or_else(wrap),
                 TextureWrap::repeat, texture);
    if (fields["m_EncodedImage"]) {
        // Every other format is told by its signature, whatever the name says.
        describe_file(stored_bytes(library, object), texture.name + ".tga", texture);
    } else {
        read_format(object, library.objects(*key.asset).version(), texture);
        read_tiling(library, object, texture);
    }
    return texture;
}

/// A white spot that fades towards its rim.
Bytes soft_spot(int side) {
    std::vector<uint8_t> pixels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float radius = glm::length((Vec2(x, y) + 0.5F) * (2.0F / side) - 1.0F);
            const auto alpha = static_cast<uint8_t>(255 * (1 - glm::smoothstep(0.0F, 1.0F, radius)));
            pixels.insert(pixels.end(), {255, 255, 255, alpha});
        }
    }
    return Bytes(std::move(pixels));
}

Texture built_in_texture(ObjectKey key) {
    constexpr int64_t default_particle = 10300;
    constexpr int64_t default_particle_system = 10307;
    constexpr int side = 64;
    if (key.id != default_particle && key.id != default_particle_system)
        fail(Code::not_converted, "the built-in texture {} is part of Unity, not of the input", key.id);
    Texture texture;
    texture.name = key.id == default_particle ? "Default-Particle" : "Default-ParticleSystem";
    texture.width = texture.height = texture.stored_width = texture.stored_height = side;
    texture.has_alpha = true;
    texture.wrap_u = texture.wrap_v = TextureWrap::clamp;
    texture.format = rgba32_format;
    texture.read_bytes = [] { return soft_spot(side); };
    return texture;
}

} // namespace

std::pair<int, int> size_within(int width, int height, int max_size) {
    const int64_t longer = std::max(width, height);
    if (max_size <= 0 || longer <= max_size) return {width, height};
    const auto scaled = [&](int64_t side) { return std::max<int>(1, (side * max_size + longer / 2) / longer); };
    return {scaled(width), scaled(height)};
}

Texture load_texture(const Library& library, ObjectKey key) {
    const Asset& asset = *key.asset;
    // A game's copy of Unity's own assets holds only those that the game uses.
    if (!asset.data || (asset.built_in != BuiltIn::no && !library.objects(asset).find(key.id)))
        return built_in_texture(key);
    return in_file(asset.source, [&] {
        if (library.format(asset) == AssetFormat::other) return texture_of_file(library, asset);
        return texture_of_object(library, key);
    });
}

} // namespace unprefab
