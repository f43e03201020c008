#include "assets/audio.hpp"

#include "assets/library.hpp"
#include "codecs/audio/fsb5.hpp"

namespace unprefab {
namespace {

MediaFile audio_of(const Library& library, const Object& clip, VorbisSetups* setups) {
    clip.require_class(ClassId::audio_clip, "an AudioClip");
    const std::string name(clip.name());
    const Bytes data = library.read_stream(*clip.key.asset, clip.fields["m_Resource"]);
    if (data.empty()) fail(Code::not_converted, "the clip holds no sound");
    if (is_fsb5(data)) {
        const AudioFile file = decode_fsb5(data, static_cast<int>(clip.fields["m_SubsoundIndex"].integer()), setups);
        return {name, std::string(file.extension), file.data};
    }
    // Tracker modules, and the AAC of WebGL builds, are kept as whole files.
    const std::string_view extension = media_extension(data, clip.fields["m_IsTrackerFormat"].flag() ? ".mod" : "");
    if (extension.empty()) fail(Code::unsupported, "the clip is neither an FSB5 bank nor a known sound file");
    return {name, std::string(extension == ".mp4" ? ".m4a" : extension), data};
}

} // namespace

MediaFile load_audio(const Library& library, ObjectKey key, VorbisSetups* setups) {
    return load_media(library, key, [&](const Object& clip) { return audio_of(library, clip, setups); });
}

} // namespace unprefab
