#pragma once

#include "assets/asset.hpp"

#include <functional>

namespace unprefab {

class Library;

/// A whole file of an everyday format: a sound, a font, a video or a text.
struct MediaFile {
    std::string name;
    /// In lower case, with its dot.
    std::string extension;
    Bytes data;
};

/// A project's file as it is, or what `of_object` makes of an object. Throws Error.
MediaFile load_media(const Library& library, ObjectKey key, const std::function<MediaFile(const Object&)>& of_object);

/// The file extension of a sound, font or video, by its signature; else `fallback`.
std::string_view media_extension(ByteSpan content, std::string_view fallback);

// These take an object, or a project's file with any id. They throw Error, with Code::not_converted for an object
// that holds no file.

/// A Font.
MediaFile load_font(const Library& library, ObjectKey key);
/// A VideoClip or MovieTexture.
MediaFile load_video(const Library& library, ObjectKey key);
/// A TextAsset.
MediaFile load_text(const Library& library, ObjectKey key);

} // namespace unprefab
