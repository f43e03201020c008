#include "codecs/dds.hpp"

#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "codecs/image.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace unprefab {
namespace {

using namespace std::string_view_literals;

// Unity's TextureFormats.
namespace texture_formats {
constexpr int alpha8 = 1, argb4444 = 2, rgb24 = 3, rgba32 = 4, rgb565 = 7, bgr24 = 8, r16 = 9, dxt1 = 10, dxt3 = 11,
              dxt5 = 12, bgra32 = 14, r_half = 15, rg_half = 16, rgba_half = 17, r_float = 18, rg_float = 19,
              rgba_float = 20, bc6h = 24, bc7 = 25, bc4 = 26, bc5 = 27, rg16 = 62, r8 = 63, rgba64 = 74;
}

/// From the header's FourCC, which for floats is the number of a Direct3D 9 format.
int format_of_four_cc(std::string_view four_cc) {
    using namespace texture_formats;
    constexpr std::pair<std::string_view, int> rows[] = {{"DXT1", dxt1},
                                                         {"DXT2", dxt3},
                                                         {"DXT3", dxt3},
                                                         {"DXT4", dxt5},
                                                         {"DXT5", dxt5},
                                                         {"ATI1", bc4},
                                                         {"BC4U", bc4},
                                                         {"ATI2", bc5},
                                                         {"BC5U", bc5},
                                                         {"\x24\0\0\0"sv, rgba64},
                                                         {"\x6F\0\0\0"sv, r_half},
                                                         {"\x70\0\0\0"sv, rg_half},
                                                         {"\x71\0\0\0"sv, rgba_half},
                                                         {"\x72\0\0\0"sv, r_float},
                                                         {"\x73\0\0\0"sv, rg_float},
                                                         {"\x74\0\0\0"sv, rgba_float}};
    for (const auto& [code, format] : rows)
        if (code == four_cc) return format;
    return 0;
}

int format_of_dxgi(uint32_t dxgi_format) {
    using namespace texture_formats;
    struct Row {
        uint32_t first;
        uint32_t last;
        int format;
    };
    constexpr Row rows[] = {{2, 2, rgba_float}, {10, 10, rgba_half}, {11, 11, rgba64},  {16, 16, rg_float},
                            {27, 29, rgba32},   {34, 34, rg_half},   {41, 41, r_float}, {49, 49, rg16},
                            {54, 54, r_half},   {56, 56, r16},       {61, 61, r8},      {65, 65, alpha8},
                            {70, 72, dxt1},     {73, 75, dxt3},      {76, 78, dxt5},    {79, 80, bc4},
                            {82, 83, bc5},      {85, 85, rgb565},    {87, 88, bgra32},  {90, 93, bgra32},
                            {94, 95, bc6h},     {97, 99, bc7}};
    for (const Row& row : rows)
        if (dxgi_format >= row.first && dxgi_format <= row.last) return row.format;
    return 0;
}

int format_of_masks(uint32_t bits, uint32_t red_mask, uint32_t green_mask) {
    using namespace texture_formats;
    struct Row {
        std::array<uint32_t, 3> bits_red_green;
        int format;
    };
    constexpr Row rows[] = {{{32, 0xFF0000, 0xFF00}, bgra32},
                            {{32, 0xFF, 0xFF00}, rgba32},
                            {{24, 0xFF0000, 0xFF00}, bgr24},
                            {{24, 0xFF, 0xFF00}, rgb24},
                            {{16, 0xF800, 0x7E0}, rgb565},
                            {{16, 0xF00, 0xF0}, argb4444},
                            {{8, 0, 0}, alpha8},
                            {{8, 0xFF, 0}, r8}};
    const Row* row = std::ranges::find(rows, std::array{bits, red_mask, green_mask}, &Row::bits_red_green);
    return row == std::end(rows) ? 0 : row->format;
}

} // namespace

bool is_dds(ByteSpan head) {
    return as_text(head).starts_with("DDS \x7C\0\0\0"sv);
}

DdsInfo inspect_dds(ByteSpan file) {
    constexpr uint32_t alpha_flags = 0x3, four_cc_flag = 0x4, cube_flag = 0x200, dx10_cube_flag = 0x4;
    constexpr uint32_t opaque_dxgi_formats[] = {88, 92, 93};
    ByteReader reader(file);
    reader.skip(12); // signature, size, flags
    const auto height = reader.read<uint32_t>();
    const auto width = reader.read<uint32_t>();
    require_image_size(width, height);
    DdsInfo info{.width = static_cast<int>(width), .height = static_cast<int>(height)};
    reader.skip(60); // pitch, depth, mip levels, reserved words, the pixel format's size
    const auto flags = reader.read<uint32_t>();
    const std::string_view four_cc = as_text(reader.take(4));
    const auto bits = reader.read<uint32_t>();
    const auto red_mask = reader.read<uint32_t>();
    const auto green_mask = reader.read<uint32_t>();
    reader.skip(12); // the other masks, the first capabilities
    info.is_cube = (reader.read<uint32_t>() & cube_flag) != 0;
    reader.skip(12);
    if ((flags & four_cc_flag) == 0) {
        info.format = format_of_masks(bits, red_mask, green_mask);
        info.has_unused_alpha = (flags & alpha_flags) == 0;
    } else if (four_cc == "DX10") {
        const auto dxgi_format = reader.read<uint32_t>();
        info.format = format_of_dxgi(dxgi_format);
        info.has_unused_alpha = std::ranges::count(opaque_dxgi_formats, dxgi_format) != 0;
        reader.skip(4); // dimension
        info.is_cube |= (reader.read<uint32_t>() & dx10_cube_flag) != 0;
        reader.skip(8);
    } else {
        info.format = format_of_four_cc(four_cc);
    }
    if (info.format == 0)
        fail(Code::unsupported, "this DDS file's pixel format is not read; save it as DXT5, BC7 or PNG");
    info.data_offset = reader.position();
    return info;
}

} // namespace unprefab
