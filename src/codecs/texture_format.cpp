#include "codecs/texture_format.hpp"

#include "base/error.hpp"
#include "codecs/gpu/codecs.hpp"
#include "codecs/gpu/crunch/crunch.hpp"
#include "codecs/gpu/pvrtc.hpp"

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
    int channels;
    int traits;
    /// The GraphicsFormats with the same bytes.
    std::array<uint8_t, 2> graphics_formats{};

    bool has(Trait trait) const { return (traits & trait) != 0; }
};

/// Plus a GraphicsFormat that has no TextureFormat, this stands in for one.
constexpr int graphics_only = 1000;

constexpr FormatRow formats[] = {
    {1, "Alpha8", &gpu::a8, 1, alpha, {54}},
    {2, "ARGB4444", &gpu::packed_argb4, 4, alpha, {67}},
    {3, "RGB24", &gpu::rgb8, 3, 0, {3, 7}},
    {4, "RGBA32", &gpu::rgba8, 4, alpha, {4, 8}},
    {5, "ARGB32", &gpu::argb8, 4, alpha, {87, 88}},
    {6, "ARGBFloat", &gpu::argb_float, 4, alpha | hdr, {89}},
    {7, "RGB565", &gpu::packed_r5g6b5, 3, 0, {68, 69}},
    {8, "BGR24", &gpu::bgr8, 3, 0, {56, 58}},
    {9, "R16", &gpu::r16, 1, 0, {21}},
    {10, "DXT1", &gpu::bc1, 3, 0, {96, 97}},
    {11, "DXT3", &gpu::bc2, 4, alpha, {98, 99}},
    {12, "DXT5", &gpu::bc3, 4, alpha, {100, 101}},
    {13, "RGBA4444", &gpu::packed_rgba4, 4, alpha, {66}},
    {14, "BGRA32", &gpu::bgra8, 4, alpha, {57, 59}},
    {15, "RHalf", &gpu::r_half, 1, hdr, {45}},
    {16, "RGHalf", &gpu::rg_half, 2, hdr, {46}},
    {17, "RGBAHalf", &gpu::rgba_half, 4, alpha | hdr, {48}},
    {18, "RFloat", &gpu::r_float, 1, hdr, {49}},
    {19, "RGFloat", &gpu::rg_float, 2, hdr, {50}},
    {20, "RGBAFloat", &gpu::rgba_float, 4, alpha | hdr, {52}},
    {21, "YUY2", &gpu::yuy2, 3, 0, {141}},
    {22, "RGB9e5Float", &gpu::packed_e5b9g9r9, 3, hdr, {73}},
    {23, "RGBFloat", &gpu::rgb_float, 3, hdr, {51}},
    {24, "BC6H", &gpu::bc6h, 3, hdr, {106}},
    {25, "BC7", &gpu::bc7, 4, alpha, {108, 109}},
    {26, "BC4", &gpu::bc4, 1, 0, {102}},
    {27, "BC5", &gpu::bc5, 2, 0, {104}},
    {28, "DXT1Crunched", &gpu::bc1, 3, crunched},
    {29, "DXT5Crunched", &gpu::bc3, 4, alpha | crunched},
    {30, "PVRTC_RGB2", &pvrtc_2, 3, pvrtc, {110, 111}},
    {31, "PVRTC_RGBA2", &pvrtc_2, 4, alpha | pvrtc, {114, 115}},
    {32, "PVRTC_RGB4", &pvrtc_4, 3, pvrtc, {112, 113}},
    {33, "PVRTC_RGBA4", &pvrtc_4, 4, alpha | pvrtc, {116, 117}},
    {34, "ETC_RGB4", &gpu::etc2, 3, 0, {118}},
    {35, "ATC_RGB4", &gpu::atc_rgb, 3, 0},
    {36, "ATC_RGBA8", &gpu::atc_rgba, 4, alpha},
    {41, "EAC_R", &gpu::eac_r, 1, 0, {125}},
    {42, "EAC_R_SIGNED", &gpu::eac_r_signed, 1, 0, {126}},
    {43, "EAC_RG", &gpu::eac_rg, 2, 0, {127}},
    {44, "EAC_RG_SIGNED", &gpu::eac_rg_signed, 2, 0, {128}},
    {45, "ETC2_RGB", &gpu::etc2, 3, 0, {119, 120}},
    {46, "ETC2_RGBA1", &gpu::etc2_a1, 4, alpha, {121, 122}},
    {47, "ETC2_RGBA8", &gpu::etc2_a8, 4, alpha, {123, 124}},
    {48, "ASTC_4x4", &gpu::astc::ldr_4, 4, alpha, {129, 130}},
    {49, "ASTC_5x5", &gpu::astc::ldr_5, 4, alpha, {131, 132}},
    {50, "ASTC_6x6", &gpu::astc::ldr_6, 4, alpha, {133, 134}},
    {51, "ASTC_8x8", &gpu::astc::ldr_8, 4, alpha, {135, 136}},
    {52, "ASTC_10x10", &gpu::astc::ldr_10, 4, alpha, {137, 138}},
    {53, "ASTC_12x12", &gpu::astc::ldr_12, 4, alpha, {139, 140}},
    {54, "ASTC_RGBA_4x4", &gpu::astc::ldr_4, 4, alpha},
    {55, "ASTC_RGBA_5x5", &gpu::astc::ldr_5, 4, alpha},
    {56, "ASTC_RGBA_6x6", &gpu::astc::ldr_6, 4, alpha},
    {57, "ASTC_RGBA_8x8", &gpu::astc::ldr_8, 4, alpha},
    {58, "ASTC_RGBA_10x10", &gpu::astc::ldr_10, 4, alpha},
    {59, "ASTC_RGBA_12x12", &gpu::astc::ldr_12, 4, alpha},
    {62, "RG16", &gpu::rg8, 2, 0, {2, 6}},
    {63, "R8", &gpu::r8, 1, 0, {1, 5}},
    {64, "ETC_RGB4Crunched", &gpu::etc2, 3, crunched},
    {65, "ETC2_RGBA8Crunched", &gpu::etc2_a8, 4, alpha | crunched},
    {66, "ASTC_HDR_4x4", &gpu::astc::hdr_4, 4, alpha | hdr, {145}},
    {67, "ASTC_HDR_5x5", &gpu::astc::hdr_5, 4, alpha | hdr, {146}},
    {68, "ASTC_HDR_6x6", &gpu::astc::hdr_6, 4, alpha | hdr, {147}},
    {69, "ASTC_HDR_8x8", &gpu::astc::hdr_8, 4, alpha | hdr, {148}},
    {70, "ASTC_HDR_10x10", &gpu::astc::hdr_10, 4, alpha | hdr, {149}},
    {71, "ASTC_HDR_12x12", &gpu::astc::hdr_12, 4, alpha | hdr, {150}},
    {72, "RG32", &gpu::rg16, 2, 0, {22}},
    {73, "RGB48", &gpu::rgb16, 3, 0, {23}},
    {74, "RGBA64", &gpu::rgba16, 4, alpha, {24}},
    {75, "R8_SIGNED", &gpu::r8_signed, 1, 0, {9}},
    {76, "RG16_SIGNED", &gpu::rg8_signed, 2, 0, {10}},
    {77, "RGB24_SIGNED", &gpu::rgb8_signed, 3, 0, {11}},
    {78, "RGBA32_SIGNED", &gpu::rgba8_signed, 4, alpha, {12}},
    {79, "R16_SIGNED", &gpu::r16_signed, 1, 0, {25}},
    {80, "RG32_SIGNED", &gpu::rg16_signed, 2, 0, {26}},
    {81, "RGB48_SIGNED", &gpu::rgb16_signed, 3, 0, {27}},
    {82, "RGBA64_SIGNED", &gpu::rgba16_signed, 4, alpha, {28}},
    {graphics_only + 47, "R16G16B16_SFloat", &gpu::rgb_half, 3, hdr, {47}},
    {graphics_only + 74, "B10G11R11_UFloatPack32", &gpu::packed_b10g11r11, 3, hdr, {74}},
    {graphics_only + 75, "A2B10G10R10_UNormPack32", &gpu::packed_a2b10g10r10, 4, alpha, {75}},
    {graphics_only + 103, "R_BC4_SNorm", &gpu::bc4_signed, 1, 0, {103}},
    {graphics_only + 105, "RG_BC5_SNorm", &gpu::bc5_signed, 2, 0, {105}},
    {graphics_only + 107, "RGB_BC6H_SFloat", &gpu::bc6h_signed, 3, hdr, {107}},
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
    return {row.name, row.channels, row.has(alpha), row.has(hdr), row.has(crunched)};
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
