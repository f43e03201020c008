// The codecs that end as WAV: PCM, and two kinds of ADPCM.
#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "codecs/audio/sound.hpp"

#include <algorithm>
#include <array>

namespace unprefab {
namespace {

struct WavHeader {
    std::array<char, 4> riff{'R', 'I', 'F', 'F'};
    uint32_t riff_size = 0;
    std::array<char, 8> wave_format{'W', 'A', 'V', 'E', 'f', 'm', 't', ' '};
    uint32_t format_size = 16;
    uint16_t encoding = 0;
    uint16_t channels = 0;
    uint32_t rate = 0;
    uint32_t bytes_per_second = 0;
    uint16_t frame_size = 0;
    uint16_t bits = 0;
    std::array<char, 4> data{'d', 'a', 't', 'a'};
    uint32_t data_size = 0;
};
static_assert(sizeof(WavHeader) == 44);

uint32_t sample_size(PcmFormat format) {
    return format == PcmFormat::float32 ? 4 : static_cast<uint32_t>(format) + 1;
}

/// A whole file, silent so far.
std::vector<uint8_t> blank_wav(const Sound& sound, PcmFormat format) {
    constexpr uint16_t integer_encoding = 1;
    constexpr uint16_t float_encoding = 3;
    const uint32_t frame_size = sound.channels * sample_size(format);
    const uint64_t size = uint64_t{frame_size} * sound.frames;
    const uint64_t file_size = sizeof(WavHeader) + size + size % 2;
    if (file_size > UINT32_MAX) fail(Code::limit_exceeded, "{} bytes of sound do not fit a WAV file", size);
    const WavHeader header{.riff_size = static_cast<uint32_t>(file_size - 8),
                           .encoding = format == PcmFormat::float32 ? float_encoding : integer_encoding,
                           .channels = static_cast<uint16_t>(sound.channels),
                           .rate = sound.rate,
                           .bytes_per_second = frame_size * sound.rate,
                           .frame_size = static_cast<uint16_t>(frame_size),
                           .bits = static_cast<uint16_t>(8 * sample_size(format)),
                           .data_size = static_cast<uint32_t>(size)};
    std::vector<uint8_t> file(file_size);
    std::memcpy(file.data(), &header, sizeof header);
    return file;
}

ByteSpan take_data(const Sound& sound, uint64_t size) {
    return ByteReader(sound.data, std::endian::little, sound.data_offset).take(size);
}

int clamp_to_16_bits(int sample) {
    return std::clamp<int>(sample, INT16_MIN, INT16_MAX);
}

/// Decodes one channel from a block that holds all channels.
using BlockDecoder = void (*)(const uint8_t* block, size_t channel, size_t channels, std::span<int16_t> samples);

Bytes adpcm_to_wav(const Sound& sound, size_t bytes_per_channel, size_t block_frames, BlockDecoder decode) {
    const size_t block_size = bytes_per_channel * sound.channels;
    const size_t blocks = (sound.frames + block_frames - 1) / block_frames;
    const ByteSpan data = take_data(sound, uint64_t{blocks} * block_size);
    std::vector<uint8_t> file = blank_wav(sound, PcmFormat::int16);
    std::vector<int16_t> samples(block_frames);
    for (size_t block = 0; block < blocks; ++block) {
        const size_t first = block * block_frames;
        for (size_t channel = 0; channel < sound.channels; ++channel) {
            decode(&data[block * block_size], channel, sound.channels, samples);
            for (size_t i = 0; i < std::min(block_frames, sound.frames - first); ++i)
                std::memcpy(&file[sizeof(WavHeader) + 2 * ((first + i) * sound.channels + channel)], &samples[i], 2);
        }
    }
    return Bytes(std::move(file));
}

constexpr std::array<int16_t, 89> ima_steps{
    7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
    31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
    130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
    544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
    2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
    9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};

/// A channel has a first sample, a step index and 63 codes. Up to two channels alternate every four bytes, and more
/// every two.
void decode_ima_block(const uint8_t* block, size_t channel, size_t channels, std::span<int16_t> samples) {
    constexpr std::array<int, 8> index_changes{-1, -1, -1, -1, 2, 4, 6, 8};
    constexpr int last_index = ima_steps.size() - 1;
    const size_t run = channels <= 2 ? 4 : 2;
    const auto byte_at = [&](size_t i) { return block + (i / run * channels + channel) * run + i % run; };
    int sample = samples[0] = load<int16_t>(byte_at(0));
    int index = std::min<int>(*byte_at(2), last_index);
    for (size_t i = 0; i + 1 < samples.size(); ++i) {
        const int code = *byte_at(4 + i / 2) >> (i % 2 * 4) & 0xF;
        const int step = ima_steps[index];
        const int change = step / 8 + (code & 1 ? step / 4 : 0) + (code & 2 ? step / 2 : 0) + (code & 4 ? step : 0);
        sample = clamp_to_16_bits(code & 8 ? sample - change : sample + change);
        index = std::clamp(index + index_changes[code & 7], 0, last_index);
        samples[i + 1] = static_cast<int16_t>(sample);
    }
}

constexpr size_t fadpcm_block_size = 140;

/// A channel has eight predictor numbers, eight shifts, the two samples before, and then eight groups of 32 codes.
void decode_fadpcm_block(const uint8_t* block, size_t channel, size_t /*channels*/, std::span<int16_t> samples) {
    // In 64ths of the last sample and of the one before.
    constexpr int predictors[7][2] = {{0, 0}, {60, 0}, {122, -60}, {115, -52}, {98, -55}};
    constexpr size_t group_size = 32;
    const auto nibble = [](const uint8_t* bytes, size_t i) { return bytes[i / 2] >> (i % 2 * 4) & 0xF; };
    block += fadpcm_block_size * channel;
    int last = load<int16_t>(block + 8);
    int before = load<int16_t>(block + 10);
    for (size_t i = 0; i < samples.size(); ++i) {
        const auto& weights = predictors[nibble(block, i / group_size) % std::size(predictors)];
        const int residual = ((nibble(block + 12, i) ^ 8) - 8) * (1 << nibble(block + 4, i / group_size));
        const int sample = clamp_to_16_bits(residual + ((last * weights[0] + before * weights[1]) >> 6));
        before = last;
        last = samples[i] = static_cast<int16_t>(sample);
    }
}

} // namespace

Bytes pcm_to_wav(const Sound& sound, PcmFormat format) {
    const ByteSpan data = take_data(sound, uint64_t{sound.frames} * sound.channels * sample_size(format));
    std::vector<uint8_t> file = blank_wav(sound, format);
    std::copy(data.begin(), data.end(), file.begin() + sizeof(WavHeader));
    return Bytes(std::move(file));
}

Bytes ima_adpcm_to_wav(const Sound& sound) {
    return adpcm_to_wav(sound, 36, 64, decode_ima_block);
}

Bytes fadpcm_to_wav(const Sound& sound) {
    return adpcm_to_wav(sound, fadpcm_block_size, 256, decode_fadpcm_block);
}

} // namespace unprefab
