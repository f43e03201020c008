#include "assets/media.hpp"

#include "assets/library.hpp"
#include "base/text.hpp"

namespace unprefab {
namespace {

using namespace std::string_view_literals;

struct Signature {
    size_t offset;
    std::string_view bytes;
    std::string_view extension;
};

constexpr Signature signatures[] = {
    {0, "OTTO", ".otf"},    {0, "ttcf", ".ttc"},           {0, "\0\1\0\0"sv, ".ttf"}, {8, "WAVE", ".wav"},
    {8, "AIFF", ".aiff"},   {0, "fLaC", ".flac"},          {0, "ID3", ".mp3"},        {28, "\1vorbis", ".ogg"},
    {0, "IMPM", ".it"},     {0, "Extended Module", ".xm"}, {44, "SCRM", ".s3m"},      {1080, "M.K.", ".mod"},
    {4, "ftypM4A", ".m4a"}, {4, "ftypqt", ".mov"},         {4, "ftyp", ".mp4"},       {0, "\x1A\x45\xDF\xA3", ".webm"},
    {8, "AVI ", ".avi"},
};

MediaFile font_of(const Object& object) {
    const Bytes data = object.shared(object.fields["m_FontData"].bytes());
    if (data.empty())
        fail(Code::not_converted, "the font holds no font file: it is a bitmap font, or one of the system");
    return {std::string(object.name()), std::string(media_extension(data, ".ttf")), data};
}

MediaFile video_of(const Library& library, const Object& object) {
    const std::string name(object.name());
    if (const Value movie = object.fields["m_MovieData"]) return {name, ".ogv", object.shared(movie.bytes())};
    const Bytes data = library.read_stream(*object.key.asset, object.fields["m_ExternalResources"]);
    if (data.empty()) fail(Code::not_converted, "the clip holds no video");
    // The importer may have transcoded it, so its bytes count for more than its first name.
    const std::string original = extension_of(object.fields["m_OriginalPath"].text());
    return {name, std::string(media_extension(data, original.empty() ? ".bytes"sv : original)), data};
}

MediaFile text_asset_of(const Object& object) {
    const Value script = object.fields["m_Script"];
    const Bytes data = object.shared(script.size() != 0 ? script.bytes() : Bytes(as_bytes(script.text()), nullptr));
    const bool is_binary = data.text().find('\0') != std::string_view::npos;
    return {std::string(object.name()), is_binary ? ".bytes" : ".txt", data};
}

} // namespace

MediaFile load_media(const Library& library, ObjectKey key, const std::function<MediaFile(const Object&)>& of_object) {
    const Asset& asset = *key.asset;
    return in_file(asset.source, [&]() -> MediaFile {
        if (library.format(asset) != AssetFormat::other) return of_object(library.read(key));
        return {std::string(stem_of(asset.source)), extension_of(asset.source), library.contents(asset)};
    });
}

std::string_view media_extension(ByteSpan content, std::string_view fallback) {
    for (const auto& [offset, bytes, extension] : signatures)
        if (content.size() > offset && as_text(content).substr(offset).starts_with(bytes)) return extension;
    return fallback;
}

MediaFile load_font(const Library& library, ObjectKey key) {
    return load_media(library, key, font_of);
}

MediaFile load_video(const Library& library, ObjectKey key) {
    return load_media(library, key, [&](const Object& object) { return video_of(library, object); });
}

MediaFile load_text(const Library& library, ObjectKey key) {
    return load_media(library, key, text_asset_of);
}

} // namespace unprefab
