#include "codecs/texture_format.hpp"

#include "base/error.hpp"
#include "codecs/gpu/codecs.hpp"
#include "codecs/gpu/crunch/crunch.hpp"
#include "codecs/gpu/pvrtc.hpp"
#include "codecs/gpu/switch_tiles.hpp"

#include <algorithm>
#include <array>

namespace unprefab {
namespace {

enum Trait : uint8_t { alpha = 1, hdr = 2, crunched = 4, pvrtc = 8 };

// These blocks have no decoder of their own, since they do not stand alone.
constexpr gpu::BlockCodec pvrtc_2{8, 4, 8};
constexpr gpu::BlockCodec pvrtc_4{4, 4, 8};

struct FormatRow {
    int number;
    std::string_view name;
    const gpu::BlockCodec* codec;
    int traits;
    /// The GraphicsFormats with the same bytes.
    std::array<uint8_t, 2> graphics_formats{};

    bool has(Trait trait) const { return (traits & trait) != 0; }
};

/// Plus a GraphicsFormat that has no TextureFormat, this stands in for one.
constexpr int graphics_only = 1000;

constexpr FormatRow formats[] = {
    {1, "Alpha8", &gpu::a8, alpha, {54}},
    {2, "ARGB4444", &gpu::packed_argb4, alpha, {67}},
    {3, "RGB24", &gpu::rgb8, 0, {3, 7}},
    {4, "RGBA32", &gpu::rgba8, alpha, {4, 8}},
    {5, "ARGB32", &gpu::argb8, alpha, {87, 88}},
    {6, "ARGBFloat", &gpu::argb_float, alpha | hdr, {89}},
    {7, "RGB565", &gpu::packed_r5g6b5, 0, {68, 69}},
    {8, "BGR24", &gpu::bgr8, 0, {56, 58}},
    {9, "R16", &gpu::r16, 0, {21}},
    {10, "DXT1", &gpu::bc1, 0, {96, 97}},
    {11, "DXT3", &gpu::bc2, alpha, {98, 99}},
    {12, "DXT5", &gpu::bc3, alpha, {100, 101}},
    {13, "RGBA4444", &gpu::packed_rgba4, alpha, {66}},
    {14, "BGRA32", &gpu::bgra8, alpha, {57, 59}},
    {15, "RHalf", &gpu::r_half, hdr, {45}},
    {16, "RGHalf", &gpu::rg_half, hdr, {46}},
    {17, "RGBAHalf", &gpu::rgba_half, alpha | hdr, {48}},
    {18, "RFloat", &gpu::r_float, hdr, {49}},
    {19, "RGFloat", &gpu::rg_float, hdr, {50}},
    {20, "RGBAFloat", &gpu::rgba_float, alpha | hdr, {52}},
    {21, "YUY2", &gpu::yuy2, 0, {141}},
    {22, "RGB9e5Float", &gpu::packed_e5b9g9r9, hdr, {73}},
    {23, "RGBFloat", &gpu::rgb_float, hdr, {51}},
    {24, "BC6H", &gpu::bc6h, hdr, {106}},
    {25, "BC7", &gpu::bc7, alpha, {108, 109}},
    {26, "BC4", &gpu::bc4, 0, {102}},
    {27, "BC5", &gpu::bc5, 0, {104}},
    {28, "DXT1Crunched", &gpu::bc1, crunched},
    {29, "DXT5Crunched", &gpu::bc3, alpha | crunched},
    {30, "PVRTC_RGB2", &pvrtc_2, pvrtc, {110, 111}},
    {31, "PVRTC_RGBA2", &pvrtc_2, alpha | pvrtc, {114, 115}},
    {32, "PVRTC_RGB4", &pvrtc_4, pvrtc, {112, 113}},
    {33, "PVRTC_RGBA4", &pvrtc_4, alpha | pvrtc, {116, 117}},
    {34, "ETC_RGB4", &gpu::etc2, 0, {118}},
    {35, "ATC_RGB4", &gpu::atc_rgb, 0},
    {36, "ATC_RGBA8", &gpu::atc_rgba, alpha},
    {41, "EAC_R", &gpu::eac_r, 0, {125}},
    {42, "EAC_R_SIGNED", &gpu::eac_r_signed, 0, {126}},
    {43, "EAC_RG", &gpu::eac_rg, 0, {127}},
    {44, "EAC_RG_SIGNED", &gpu::eac_rg_signed, 0, {128}},
    {45, "ETC2_RGB", &gpu::etc2, 0, {119, 120}},
    {46, "ETC2_RGBA1", &gpu::etc2_a1, alpha, {121, 122}},
    {47, "ETC2_RGBA8", &gpu::etc2_a8, alpha, {123, 124}},
    {48, "ASTC_4x4", &gpu::astc::ldr_4, alpha, {129, 130}},
    {49, "ASTC_5x5", &gpu::astc::ldr_5, alpha, {131, 132}},
    {50, "ASTC_6x6", &gpu::astc::ldr_6, alpha, {133, 134}},
    {51, "ASTC_8x8", &gpu::astc::ldr_8, alpha, {135, 136}},
    {52, "ASTC_10x10", &gpu::astc::ldr_10, alpha, {137, 138}},
    {53, "ASTC_12x12", &gpu::astc::ldr_12, alpha, {139, 140}},
    {54, "ASTC_RGBA_4x4", &gpu::astc::ldr_4, alpha},
    {55, "ASTC_RGBA_5x5", &gpu::astc::ldr_5, alpha},
    {56, "ASTC_RGBA_6x6", &gpu::astc::ldr_6, alpha},
    {57, "ASTC_RGBA_8x8", &gpu::astc::ldr_8, alpha},
    {58, "ASTC_RGBA_10x10", &gpu::astc::ldr_10, alpha},
    {59, "ASTC_RGBA_12x12", &gpu::astc::ldr_12, alpha},
    {62, "RG16", &gpu::rg8, 0, {2, 6}},
    {63, "R8", &gpu::r8, 0, {1, 5}},
    {64, "ETC_RGB4Crunched", &gpu::etc2, crunched},
    {65, "ETC2_RGBA8Crunched", &gpu::etc2_a8, alpha | crunched},
    {66, "ASTC_HDR_4x4", &gpu::astc::hdr_4, alpha | hdr, {145}},
    {67, "ASTC_HDR_5x5", &gpu::astc::hdr_5, alpha | hdr, {146}},
    {68, "ASTC_HDR_6x6", &gpu::astc::hdr_6, alpha | hdr, {147}},
    {69, "ASTC_HDR_8x8", &gpu::astc::hdr_8, alpha | hdr, {148}},
    {70, "ASTC_HDR_10x10", &gpu::astc::hdr_10, alpha | hdr, {149}},
    {71, "ASTC_HDR_12x12", &gpu::astc::hdr_12, alpha | hdr, {150}},
    {72, "RG32", &gpu::rg16, 0, {22}},
    {73, "RGB48", &gpu::rgb16, 0, {23}},
    {74, "RGBA64", &gpu::rgba16, alpha, {24}},
    {75, "R8_SIGNED", &gpu::r8_signed, 0, {9}},
    {76, "RG16_SIGNED", &gpu::rg8_signed, 0, {10}},
    {77, "RGB24_SIGNED", &gpu::rgb8_signed, 0, {11}},
    {78, "RGBA32_SIGNED", &gpu::rgba8_signed, alpha, {12}},
    {79, "R16_SIGNED", &gpu::r16_signed, 0, {25}},
    {80, "RG32_SIGNED", &gpu::rg16_signed, 0, {26}},
    {81, "RGB48_SIGNED", &gpu::rgb16_signed, 0, {27}},
    {82, "RGBA64_SIGNED", &gpu::rgba16_signed, alpha, {28}},
    {graphics_only + 47, "R16G16B16_SFloat", &gpu::rgb_half, hdr, {47}},
    {graphics_only + 74, "B10G11R11_UFloatPack32", &gpu::packed_b10g11r11, hdr, {74}},
    {graphics_only + 75, "A2B10G10R10_UNormPack32", &gpu::packed_a2b10g10r10, alpha, {75}},
    {graphics_only + 103, "R_BC4_SNorm", &gpu::bc4_signed, 0, {103}},
    {graphics_only + 105, "RG_BC5_SNorm", &gpu::bc5_signed, 0, {105}},
    {graphics_only + 107, "RGB_BC6H_SFloat", &gpu::bc6h_signed, hdr, {107}},
};

const FormatRow& find_format(int number) {
    const FormatRow* found = std::ranges::find(formats, number, &FormatRow::number);
    if (found == std::end(formats)) fail(Code::unsupported, "texture format {} is not supported", number);
    return *found;
}

template <class Channel>
Pixels<Channel> decode(const StoredTexture& texture, TaskPool& pool) {
    const FormatRow& format = find_format(texture.format);
    const uint64_t size = texture_level_size(texture.format, texture.width, texture.height);
    Bytes blocks(texture.data, nullptr);
    if (format.has(crunched))
        blocks = gpu::crunch::unpack(texture.data, *format.codec, texture.width, texture.height, texture.crunch_face);
    else if (texture.switch_gobs_per_tile != 0)
        blocks = gpu::untile_switch(texture.data, *format.codec, texture.width, texture.height,
                                    texture.switch_gobs_per_tile);
    if (blocks.size() < size)
        fail(Code::damaged, "{} x {} pixels of {} take {} bytes, but there are {}", texture.width, texture.height,
             format.name, size, blocks.size());
    Pixels<Channel> image(texture.width, texture.height);
    if (format.has(pvrtc))
        gpu::pvrtc::decode(format.codec->width, blocks.data(), image, pool);
    else
        gpu::decode_blocks(gpu::fastest_twin(*format.codec), blocks.data(), image, pool);
    return image;
}

} // namespace

TextureFormatInfo texture_format_info(int format) {
    const FormatRow& row = find_format(format);
    return {row.name, row.has(alpha), row.has(hdr), row.has(crunched)};
}

uint64_t texture_level_size(int format, int width, int height) {
    require_image_size(width, height);
    const FormatRow& row = find_format(format);
    return row.has(pvrtc) ? gpu::pvrtc::level_size(row.codec->width, width, height)
                          : row.codec->level_size(width, height);
}

int texture_format_of_graphics_format(int graphics_format) {
    for (const FormatRow& format : formats)
        if (graphics_format != 0 && std::ranges::count(format.graphics_formats, graphics_format) != 0)
            return format.number;
    fail(Code::unsupported, "graphics format {} is not supported", graphics_format);
}

Image decode_texture(const StoredTexture& texture, TaskPool& pool) {
    return decode<uint8_t>(texture, pool);
}

FloatImage decode_texture_float(const StoredTexture& texture, TaskPool& pool) {
    return decode<float>(texture, pool);
}

} // namespace unprefab
