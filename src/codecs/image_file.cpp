#include "codecs/image_file.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "codecs/image_files/png_format.hpp"
#include "codecs/image_files/readers.hpp"
#include "codecs/image_operations.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using namespace std::string_view_literals;
using Format = ImageFileFormat;

struct Signature {
    std::string_view bytes;
    Format format;
};

constexpr Signature signatures[] = {
    {png::signature, Format::png}, {"\xFF\xD8\xFF", Format::jpeg}, {"8BPS", Format::psd},
    {"II*\0"sv, Format::tiff},     {"MM\0*"sv, Format::tiff},      {"II+\0"sv, Format::tiff},
    {"MM\0+"sv, Format::tiff},     {"GIF87a", Format::gif},        {"GIF89a", Format::gif},
    {"v/1\x01", Format::exr},      {"#?RADIANCE", Format::hdr},    {"#?RGBE", Format::hdr},
};

Image decode_png(ByteSpan file) {
    std::optional<Image> image = decode_common_png(file);
    return image ? std::move(*image) : decode_with_stb<uint8_t>(file);
}

struct Reader {
    Format format;
    /// The most that the format's compression can reach, so that a small file cannot claim a large allocation.
    uint64_t pixels_per_byte;
    ImageFileInfo (*inspect)(ByteSpan);
    Image (*decode)(ByteSpan); ///< null where every file is HDR
    FloatImage (*decode_float)(ByteSpan);
};

constexpr Reader readers[] = {
    {Format::png, 8256, inspect_png, decode_png, decode_with_stb<float>},
    {Format::jpeg, 1024, inspect_jpeg, decode_with_stb<uint8_t>, decode_with_stb<float>},
    {Format::tga, 64, inspect_with_stb, decode_tga<uint8_t>, decode_tga<float>},
    {Format::bmp, 1024, inspect_bmp, decode_bmp<uint8_t>, decode_bmp<float>},
    {Format::gif, 4096, inspect_with_stb, decode_with_stb<uint8_t>, decode_with_stb<float>},
    {Format::hdr, 16, inspect_with_stb, nullptr, decode_with_stb<float>},
    {Format::psd, 64, inspect_psd, decode_psd<uint8_t>, decode_psd<float>},
    {Format::tiff, 16384, inspect_tiff, decode_tiff<uint8_t>, decode_tiff<float>},
    {Format::exr, 1024, inspect_exr, nullptr, decode_exr},
};

const Reader& reader_of(Format format) {
    const Reader* reader = std::ranges::find(readers, format, &Reader::format);
    if (reader == std::end(readers))
        fail(Code::unrecognised,
             "not a PNG, JPEG, TGA, PSD, TIFF, BMP, GIF, EXR, HDR or DDS image; save it as one of them");
    return *reader;
}

/// Text can start with "BM" too, but has no zeros where the size of the second header is.
bool is_bmp(std::string_view head) {
    return head.starts_with("BM") && head.size() >= 18 && head.substr(15, 3) == "\0\0\0"sv;
}

bool could_be_tga(ByteSpan head) {
    constexpr size_t header_size = 18;
    constexpr int run_length_flag = 8;
    if (head.size() < header_size) return false;
    const int image_type = head[2] & ~run_length_flag;
    return head[1] <= 1 && image_type >= 1 && image_type <= 3;
}

} // namespace

ImageFileFormat image_format_of(ByteSpan head, std::string_view file_name) {
    for (const Signature& signature : signatures)
        if (as_text(head).starts_with(signature.bytes)) return signature.format;
    if (is_bmp(as_text(head))) return Format::bmp;
    return could_be_tga(head) && extension_of(file_name) == ".tga" ? Format::tga : Format::none;
}

bool is_image_name(std::string_view path) {
    constexpr std::string_view extensions[] = {".bmp", ".dds", ".exr", ".gif", ".hdr", ".jpeg",
                                               ".jpg", ".png", ".psd", ".tga", ".tif", ".tiff"};
    return std::ranges::find(extensions, extension_of(path)) != std::end(extensions);
}

ImageFileInfo inspect_image(ByteSpan file, std::string_view file_name) {
    const Reader& reader = reader_of(image_format_of(file, file_name));
    ImageFileInfo info = reader.inspect(file);
    info.format = reader.format;
    require_image_size(info.width, info.height);
    if (static_cast<uint64_t>(info.width) * info.height > reader.pixels_per_byte * file.size())
        fail(Code::damaged, "{} bytes cannot hold an image of {} x {} pixels; the file may be cut short", file.size(),
             info.width, info.height);
    return info;
}

Image decode_image(ByteSpan file, std::string_view file_name) {
    const ImageFileInfo info = inspect_image(file, file_name);
    const Reader& reader = reader_of(info.format);
    return info.is_hdr || !reader.decode ? to_srgb8(reader.decode_float(file)) : reader.decode(file);
}

FloatImage decode_image_float(ByteSpan file, std::string_view file_name) {
    return reader_of(inspect_image(file, file_name).format).decode_float(file);
}

} // namespace unprefab
