#include "storage/container_format.hpp"

#include "base/text.hpp"
#include "storage/bundle.hpp"
#include "storage/decoder.hpp"
#include "storage/package.hpp"
#include "storage/tar.hpp"
#include "storage/web_data.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// Enough of a tar archive to get past the extended headers and resource forks that may lead it.
constexpr size_t tar_glance = 32 * tar_block;
constexpr size_t signature_size = 32;

bool may_be_brotli(std::string_view head, std::string_view extension) {
    constexpr std::string_view extensions[] = {".br", ".unityweb", ".data", ".databr"};
    return std::ranges::count(extensions, extension) != 0 ||
           head.find("UnityWeb Compressed Content (brotli)") != std::string_view::npos;
}

ContainerFormat built_format(ByteSpan head) {
    if (starts_like_bundle(head)) return ContainerFormat::bundle;
    return starts_like_web_data(head) ? ContainerFormat::web_data : ContainerFormat::none;
}

} // namespace

ContainerFormat container_format_of(const ByteSource& source, std::string_view file_name) {
    using enum ContainerFormat;
    const Bytes head = source.read_head(tar_block);
    const std::string_view text = head.text();
    if (const auto format = built_format(head); format != none) return format;
    if (text.starts_with("PK\3\4") || text.starts_with("PK\5\6")) return zip;

    const std::string extension = extension_of(file_name);
    // With that name, an archive whose start is damaged is better reported as a package than as unknown.
    const auto tar_format = [&](Bytes start) {
        return extension == ".unitypackage" || starts_like_package(std::move(start)) ? package : none;
    };
    if (starts_with_tar_header(head)) return tar_format(source.read_head(tar_glance));

    const Source borrowed(Source(), &source);
    if (text.starts_with(gzip_signature)) {
        Bytes start = gzip_decoder(borrowed)->take(tar_glance);
        const auto format = built_format(start);
        return format != none ? format : tar_format(std::move(start));
    }
    return may_be_brotli(text, extension) ? built_format(brotli_decoder(borrowed)->take(signature_size)) : none;
}

std::string_view foreign_archive_format(const ByteSource& source) {
    constexpr std::pair<std::string_view, std::string_view> signatures[] = {{"7z\xBC\xAF\x27\x1C", "7z"},
                                                                            {"Rar!\x1A\x07", "RAR"},
                                                                            {"\xFD"
                                                                             "7zXZ",
                                                                             "xz"},
                                                                            {"BZh", "bzip2"},
                                                                            {"\x28\xB5\x2F\xFD", "Zstandard"}};
    const Bytes head = source.read_head(tar_block);
    for (const auto& [signature, name] : signatures)
        if (head.text().starts_with(signature)) return name;
    if (starts_with_tar_header(head)) return "tar";
    if (!head.text().starts_with(gzip_signature)) return {};
    return starts_with_tar_header(gzip_decoder(Source(Source(), &source))->take(tar_block)) ? "tar.gz" : "gzip";
}

} // namespace unprefab
