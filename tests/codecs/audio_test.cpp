#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "codecs/audio/fsb5.hpp"
#include "codecs/audio/vorbis_setups.hpp"

#include <gmock/gmock.h>
#include <libdeflate.h>
#include <vorbis/vorbisenc.h>
#include <vorbis/vorbisfile.h>

#include <cmath>

namespace unprefab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Data = std::vector<uint8_t>;

enum Codec : uint32_t { pcm16 = 2, pcm_float = 5, ima_adpcm = 7, xma = 10, mpeg = 11, vorbis = 15, fadpcm = 16 };

constexpr uint32_t rate = 44100;
constexpr size_t wav_header_size = 44;

struct Clip {
    uint64_t frames = 0;
    Data data;
    uint32_t channels = 1;
    uint32_t setup_crc = 0;
};

void put_little_endian(Data& data, uint64_t value, int size) {
    for (int i = 0; i < size; ++i) data.push_back(static_cast<uint8_t>(value >> 8 * i));
}

Data bank_of(Codec codec, const std::vector<Clip>& clips) {
    Data headers;
    Data sounds;
    for (const Clip& clip : clips) {
        put_little_endian(headers, 1 | (clip.channels - 1) << 5 | sounds.size() / 32 << 7 | clip.frames << 34, 8);
        put_little_endian(headers, 1 | 4 << 1 | 2 << 25, 4);
        put_little_endian(headers, rate, 4);
        put_little_endian(headers, 4 << 1 | 11 << 25, 4);
        put_little_endian(headers, clip.setup_crc, 4);
        sounds.insert(sounds.end(), clip.data.begin(), clip.data.end());
        sounds.resize((sounds.size() + 31) / 32 * 32);
    }
    Data bank{'F', 'S', 'B', '5'};
    for (const size_t field : {size_t{1}, clips.size(), headers.size(), size_t{0}, sounds.size(), size_t{codec}})
        put_little_endian(bank, field, 4);
    bank.resize(60);
    bank.insert(bank.end(), headers.begin(), headers.end());
    bank.insert(bank.end(), sounds.begin(), sounds.end());
    return bank;
}

std::vector<int16_t> samples_of(const AudioFile& wav) {
    std::vector<int16_t> samples((wav.data.size() - wav_header_size) / 2);
    std::memcpy(samples.data(), wav.data.data() + wav_header_size, 2 * samples.size());
    return samples;
}

uint32_t crc_of(ByteSpan bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

float tone(size_t frame) {
    return 0.5F * std::sin(static_cast<float>(frame) / 20);
}

Clip vorbis_tone(int frames) {
    vorbis_info info;
    vorbis_dsp_state state;
    vorbis_block block;
    vorbis_comment comment{};
    ogg_packet headers[3];
    vorbis_info_init(&info);
    vorbis_encode_init_vbr(&info, 1, rate, 1);
    vorbis_analysis_init(&state, &info);
    vorbis_block_init(&state, &block);
    vorbis_analysis_headerout(&state, &comment, &headers[0], &headers[1], &headers[2]);
    Clip clip{.frames = static_cast<uint64_t>(frames),
              .setup_crc = crc_of(ByteSpan(headers[2].packet, headers[2].bytes))};
    float* samples = vorbis_analysis_buffer(&state, frames)[0];
    for (int i = 0; i < frames; ++i) samples[i] = tone(i);
    vorbis_analysis_wrote(&state, frames);
    vorbis_analysis_wrote(&state, 0);
    for (ogg_packet packet; vorbis_analysis_blockout(&state, &block) == 1;) {
        vorbis_analysis(&block, &packet);
        put_little_endian(clip.data, packet.bytes, 2);
        clip.data.insert(clip.data.end(), packet.packet, packet.packet + packet.bytes);
    }
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&state);
    vorbis_info_clear(&info);
    return clip;
}

std::vector<float> play_ogg(ByteSpan file) {
    const ov_callbacks callbacks{.read_func = [](void* to, size_t, size_t wanted, void* source) {
        ByteReader& reader = *static_cast<ByteReader*>(source);
        const ByteSpan bytes = reader.take(std::min(wanted, reader.remaining()));
        std::ranges::copy(bytes, static_cast<uint8_t*>(to));
        return bytes.size();
    }};
    ByteReader reader(file);
    OggVorbis_File player;
    std::vector<float> samples;
    if (ov_open_callbacks(&reader, &player, nullptr, 0, callbacks) != 0) return samples;
    float** channels = nullptr;
    for (long count = 0; (count = ov_read_float(&player, &channels, 4096, nullptr)) > 0;)
        samples.insert(samples.end(), channels[0], channels[0] + count);
    ov_clear(&player);
    return samples;
}

TEST(Fsb5, PcmBecomesWavWithoutItsPadding) {
    const Data bank = bank_of(pcm16, {{1, {9, 0}}, {2, {1, 0, 2, 0, 3, 0, 0xFF, 0xFF}, 2}});
    EXPECT_TRUE(is_fsb5(bank));
    EXPECT_THAT(samples_of(decode_fsb5(bank, 0)), ElementsAre(9));
    const AudioFile wav = decode_fsb5(bank, 1);
    EXPECT_EQ(wav.extension, ".wav");
    EXPECT_THAT(samples_of(wav), ElementsAre(1, 2, 3, -1));
    using namespace std::string_view_literals;
    EXPECT_EQ(wav.data.text().substr(0, wav_header_size),
              "RIFF\x2C\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x44\xAC\0\0\x10\xB1\2\0\4\0\x10\0data\x08\0\0\0"sv);
    EXPECT_EQ(decode_fsb5(bank_of(pcm_float, {{1, Data(4)}}), 0).data.data()[20], 3);
    EXPECT_THROW(decode_fsb5(bank, 2), Error);
}

TEST(Fsb5, DecodesImaAdpcm) {
    Data block{100, 0, 0, 0, 0, 1, 8, 0, 0x87, 0, 0, 0, 0x0C};
    block.resize(72);
    EXPECT_THAT(samples_of(decode_fsb5(bank_of(ima_adpcm, {{3, block, 2}}), 0)),
                ElementsAre(100, 256, 111, 238, 109, 240));
}

TEST(Fsb5, DecodesFadpcm) {
    Data block{2, 0, 0, 0, 3, 0, 0, 0, 128, 0, 64, 0, 0xF1};
    block.resize(140);
    EXPECT_THAT(samples_of(decode_fsb5(bank_of(fadpcm, {{2, block}}), 0)), ElementsAre(192, 238));
}

TEST(Fsb5, MpegLosesThePaddingBetweenFrames) {
    Data frame{0xFF, 0xFB, 0x90, 0xC0}; // 128 kbit/s at 44.1 kHz
    frame.resize(417, 7);
    Data padded = frame;
    padded.resize(420);
    padded.insert(padded.end(), frame.begin(), frame.end());
    const AudioFile mp3 = decode_fsb5(bank_of(mpeg, {{2304, padded}}), 0);
    EXPECT_EQ(mp3.extension, ".mp3");
    EXPECT_EQ(mp3.data.text(), std::string(as_text(frame)).append(as_text(frame)));
}

TEST(Fsb5, VorbisPlaysAtItsExactLength) {
    VorbisSetups setups;
    for (const int frames : {700, 20001}) {
        const std::vector<float> played =
            play_ogg(decode_fsb5(bank_of(vorbis, {vorbis_tone(frames)}), 0, &setups).data);
        ASSERT_EQ(played.size(), frames);
        for (size_t i = 0; i < played.size(); ++i) ASSERT_NEAR(played[i], tone(i), 0.02) << i;
    }
}

TEST(Fsb5, NamesWhatItCannotDecode) {
    EXPECT_THAT([] { decode_fsb5(bank_of(xma, {{1, Data(4)}}), 0); }, ThrowsMessage<Error>(HasSubstr("XMA")));
    EXPECT_THAT([] { decode_fsb5(bank_of(vorbis, {{1, Data(4), 1, 0xBADC0DE}}), 0); },
                ThrowsMessage<Error>(HasSubstr("0badc0de")));
}

TEST(Fsb5, RefusesBanksThatHoldLessThanTheyClaim) {
    Clip clip = vorbis_tone(3000);
    clip.frames = 1'000'000'000;
    for (const Codec codec : {pcm16, ima_adpcm, fadpcm, vorbis})
        EXPECT_THROW(decode_fsb5(bank_of(codec, {clip}), 0), Error);
    const Data bank = bank_of(pcm16, {{16, Data(32)}});
    for (size_t size = 0; size < bank.size(); ++size) EXPECT_THROW(decode_fsb5(ByteSpan(bank).first(size), 0), Error);
}

TEST(VorbisSetups, EachKnownSettingGivesItsCrc) {
    for (const KnownVorbisSetup& known : known_vorbis_setups())
        EXPECT_EQ(crc_of(fmod_vorbis_setup(known.settings)), known.crc);
}

TEST(VorbisSetups, MakesTheHeadersOfRealClipsThatStockLibvorbisLacks) {
    VorbisSetups setups;
    EXPECT_EQ(setups.find(2674058717, 1, 8000).size(), 2182);
    EXPECT_EQ(setups.find(2365614477, 1, 22050).size(), 4020);
    EXPECT_EQ(setups.find(3439891506, 1, 44100).size(), 3364);
    EXPECT_EQ(setups.find(2956930512, 2, 44100).size(), 3763);
}

} // namespace
} // namespace unprefab
