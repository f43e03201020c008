#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "codecs/image_files/readers.hpp"

#include <numeric>

namespace unprefab {
namespace {

enum Marker : uint8_t {
    baseline_frame = 0xC0,
    progressive_frame = 0xC2,
    huffman_tables = 0xC4,
    last_frame = 0xCF,
    first_restart = 0xD0,
    start_of_image = 0xD8,
    end_of_image = 0xD9,
    start_of_scan = 0xDA,
    application_1 = 0xE1,
    prefix = 0xFF,
};

/// Passes over coded pixels to the next marker that opens a segment or ends the image.
uint8_t next_marker(ByteSpan file, ByteReader& reader) {
    for (size_t at = reader.position();;) {
        at = as_text(file).find(static_cast<char>(prefix), at);
        if (at >= file.size() - 1) fail(Code::damaged, "offset {}: the JPEG is cut short", file.size());
        const uint8_t marker = file[++at];
        if (marker < baseline_frame || marker == prefix || (marker >= first_restart && marker <= start_of_image))
            continue;
        reader.seek(at + 1);
        return marker;
    }
}

/// stb writes past its tables when one has more codes than a byte has values.
void check_huffman_tables(ByteReader segment) {
    constexpr size_t code_lengths = 16;
    while (segment.remaining() > 0) {
        segment.skip(1);
        const ByteSpan counts = segment.take(code_lengths);
        const int codes = std::accumulate(counts.begin(), counts.end(), 0);
        if (codes > 256) fail(Code::damaged, "offset {}: a JPEG table has {} codes", segment.file_offset(), codes);
        segment.skip(codes);
    }
}

ImageFileInfo read_frame(uint8_t marker, ByteReader segment) {
    const auto bits = segment.read<uint8_t>();
    if (marker > progressive_frame || bits != 8)
        fail(Code::unsupported, "a lossless, arithmetic-coded or 12-bit JPEG is not read; save it as PNG");
    ImageFileInfo info;
    info.height = segment.read<uint16_t>();
    info.width = segment.read<uint16_t>();
    const auto components = segment.read<uint8_t>();
    info.is_web_ready = components == 1 || components == 3;
    return info;
}

} // namespace

Bytes without_exif(const Bytes& file) {
    if (image_format_of(file, {}) != ImageFileFormat::jpeg) return file;
    ByteReader reader(file, std::endian::big);
    for (uint8_t marker = 0; (marker = next_marker(file, reader)) != start_of_scan && marker != end_of_image;) {
        const size_t start = reader.position() - 2;
        const ByteSpan segment = reader.take(std::max<size_t>(reader.read<uint16_t>(), 2) - 2);
        if (marker == application_1 && as_text(segment).starts_with("Exif"))
            return Bytes(std::string(file.text().substr(0, start)).append(file.text().substr(reader.position())));
    }
    return file;
}

ImageFileInfo inspect_jpeg(ByteSpan file) {
    ByteReader reader(file, std::endian::big);
    std::optional<ImageFileInfo> info;
    bool has_scan = false;
    for (uint8_t marker = 0; (marker = next_marker(file, reader)) != end_of_image;) {
        const size_t size = std::max<size_t>(reader.read<uint16_t>(), 2) - 2;
        const size_t origin = reader.position();
        const ByteReader segment(reader.take(size), std::endian::big, origin);
        if (marker == huffman_tables)
            check_huffman_tables(segment);
        else if (marker <= last_frame && !info)
            info = read_frame(marker, segment);
        has_scan |= marker == start_of_scan;
    }
    if (!info || !has_scan) fail(Code::damaged, "offset {}: the JPEG ends without pixels", reader.position());
    return *info;
}

} // namespace unprefab
