#include "assets/mesh/vertex_data.hpp"

#include "assets/mesh/skin_weights.hpp"
#include "base/byte_reader.hpp"
#include "base/error.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <limits>

namespace unprefab {
namespace {

constexpr size_t stream_alignment = 16;
/// The bits above these are flags.
constexpr int dimension_mask = 0x0F;
constexpr int most_components = 4;
/// Before 2019 this format came ahead of UNorm8, which it equals, and moved all later ones up by one.
constexpr int old_color_format = 2;

/// Components to copy from interleaved vertices into an array of float vectors.
struct Gather {
    const uint8_t* from;
    size_t from_stride;
    uint8_t* to;
    size_t to_stride;
    size_t count;
    int components;
    bool is_big_endian;
};

template <class T>
float as_is(T stored) {
    return static_cast<float>(stored);
}

template <class T>
float normalised(T stored) {
    return std::max(static_cast<float>(stored) / std::numeric_limits<T>::max(), -1.0F);
}

float from_half(uint16_t stored) {
    return glm::unpackHalf1x16(stored);
}

template <class T, float (*to_float)(T)>
void gather(const Gather job) {
    for (size_t vertex = 0; vertex < job.count; ++vertex) {
        const uint8_t* from = job.from + vertex * job.from_stride;
        uint8_t* to = job.to + vertex * job.to_stride;
        for (int i = 0; i < job.components; ++i, from += sizeof(T), to += sizeof(float)) {
            const float value = to_float(job.is_big_endian ? load_big_endian<T>(from) : load<T>(from));
            std::memcpy(to, &value, sizeof value);
        }
    }
}

template <int components>
void copy_floats(const Gather job) {
    for (size_t vertex = 0; vertex < job.count; ++vertex)
        std::memcpy(job.to + vertex * job.to_stride, job.from + vertex * job.from_stride, components * sizeof(float));
}

void gather_floats(const Gather job) {
    constexpr std::array copiers{copy_floats<1>, copy_floats<2>, copy_floats<3>, copy_floats<4>};
    if (job.is_big_endian) return gather<float, as_is>(job);
    copiers[job.components - 1](job);
}

struct Format {
    size_t size;
    void (*gather)(Gather);
};

/// By Unity's number, as of 2019.
constexpr Format formats_by_number[] = {
    {4, gather_floats},
    {2, gather<uint16_t, from_half>},
    {1, gather<uint8_t, normalised>},
    {1, gather<int8_t, normalised>},
    {2, gather<uint16_t, normalised>},
    {2, gather<int16_t, normalised>},
    {1, gather<uint8_t, as_is>},
    {1, gather<int8_t, as_is>},
    {2, gather<uint16_t, as_is>},
    {2, gather<int16_t, as_is>},
    {4, gather<uint32_t, as_is>},
    {4, gather<int32_t, as_is>},
};

Bytes own_bytes(Value fields) {
    // In text m_DataSize is a number with the bytes beside it; in a binary file it is the bytes.
    if (const Value digits = fields["_typelessdata"]) return digits.bytes();
    const Value data = fields["m_DataSize"];
    return data.kind() == Value::Kind::plain ? Bytes() : data.bytes();
}

} // namespace

VertexData::VertexData(Value fields, const Bytes& streamed, VertexFormats formats, std::endian order)
    : bytes_(streamed.empty() ? own_bytes(fields) : streamed), order_(order),
      count_(static_cast<uint32_t>(fields["m_VertexCount"].integer())) {
    if (count_ == 0) return;
    const bool has_only_streams = static_cast<bool>(fields["m_Streams[0]"]);
    if (has_only_streams)
        describe_old_streams(fields);
    else
        describe_channels(fields, formats);
    if (channels_[position].dimension == 0)
        fail(Code::not_converted, "the mesh has no positions: it only adds channels to another mesh");
    if (!has_only_streams) lay_out_streams();
}

void VertexData::describe_channels(Value fields, VertexFormats formats) {
    const Value list = fields["m_Channels"];
    // Until 2018, which also dropped m_CurrentChannels, the tangent came last.
    const bool tangent_is_last = static_cast<bool>(fields["m_CurrentChannels"]);
    if (list.size() > channels_.size()) fail(Code::unsupported, "its vertices have {} channels", list.size());
    for (size_t index = 0; index < list.size(); ++index) {
        const Value entry = list.at(index);
        size_t role = index;
        if (tangent_is_last && index >= tangent) role = index + 1 == list.size() ? size_t{tangent} : index + 1;
        int64_t dimension = entry["dimension"].integer() & dimension_mask;
        if (dimension == 0) continue;
        int64_t format = entry["format"].integer();
        if (formats == VertexFormats::before_2019) {
            // The oldest files count a packed colour as one component.
            if (format == old_color_format) dimension = most_components;
            if (format > old_color_format) --format;
        }
        if (format < 0 || format >= std::ssize(formats_by_number) || dimension > most_components)
            fail(Code::damaged, "vertex channel {} has the format {} and {} components", index, format, dimension);
        channels_[role] = {.offset = static_cast<uint8_t>(entry["offset"].integer()),
                           .stream = static_cast<uint8_t>(entry["stream"].integer()),
                           .format = static_cast<uint8_t>(format),
                           .dimension = static_cast<uint8_t>(dimension)};
    }
}

/// Unity 3.5 lists no channels: each has a fixed format, and a stream's mask says which it holds.
void VertexData::describe_old_streams(Value fields) {
    struct Fixed {
        size_t role;
        uint8_t format;
        uint8_t dimension;
    };
    constexpr Fixed by_bit[] = {{position, 0, 3}, {normal, 0, 3},       {color, old_color_format, 4},
                                {first_uv, 0, 2}, {first_uv + 1, 0, 2}, {tangent, 0, 4}};
    for (const std::string_view name : {"m_Streams[0]", "m_Streams[1]", "m_Streams[2]", "m_Streams[3]"}) {
        const Value stream = fields[name];
        const auto stride = static_cast<uint8_t>(stream["stride"].integer());
        uint64_t offset = static_cast<uint32_t>(stream["offset"].integer());
        for (size_t bit = 0; bit < std::size(by_bit); ++bit) {
            if ((stream["channelMask"].integer() >> bit & 1) == 0) continue;
            const auto [role, format, dimension] = by_bit[bit];
            const size_t size = dimension * formats_by_number[format].size;
            if (stride < size || offset + uint64_t{stride} * (count_ - 1) + size > bytes_.size())
                fail(Code::damaged, "its {} vertices do not fit their {} bytes", count_, bytes_.size());
            Channel& channel = channels_[role];
            channel.offset = offset;
            channel.stride = stride;
            channel.format = format;
            channel.dimension = dimension;
            offset += size;
        }
    }
}

void VertexData::lay_out_streams() {
    const int last_stream = std::ranges::max(channels_, {}, &Channel::stream).stream;
    uint64_t start = 0;
    for (int stream = 0; stream <= last_stream; ++stream) {
        size_t stride = 0;
        for (const Channel& channel : channels_)
            if (channel.stream == stream)
                stride = std::max(stride, channel.offset + channel.dimension * formats_by_number[channel.format].size);
        const uint64_t end = start + uint64_t{stride} * count_;
        if (end > bytes_.size())
            fail(Code::damaged, "its {} vertices need {} bytes, but there are {}", count_, end, bytes_.size());
        for (Channel& channel : channels_) {
            if (channel.stream != stream) continue;
            channel.offset += start;
            channel.stride = stride;
        }
        start = (end + stream_alignment - 1) / stream_alignment * stream_alignment;
    }
}

template <class Vector>
std::vector<Vector> VertexData::read(size_t role, Vector fill, int first) const {
    const Channel& channel = channels_[role];
    if (channel.dimension <= first) return {};
    const Format& format = formats_by_number[channel.format];
    std::vector<Vector> result(count_, fill);
    format.gather({.from = bytes_.data() + channel.offset + first * format.size,
                   .from_stride = channel.stride,
                   .to = reinterpret_cast<uint8_t*>(result.data()),
                   .to_stride = sizeof(Vector),
                   .count = count_,
                   .components = std::min<int>(channel.dimension - first, Vector::length()),
                   .is_big_endian = order_ == std::endian::big});
    return result;
}

void VertexData::read_attributes(Geometry& geometry) const {
    geometry.positions = read(position, Vec3(0));
    geometry.normals = read(normal, Vec3(0));
    geometry.tangents = read(tangent, Vec4(0, 0, 0, 1));
    geometry.colors = read(color, Vec4(0, 0, 0, 1));
    for (size_t set = 0; set < Geometry::uv_sets; ++set) {
        geometry.uvs[set] = read(first_uv + set, Vec2(0));
        geometry.uvs_zw[set] = read(first_uv + set, Vec2(0), 2);
    }
}

void VertexData::read_skin(SkinBuilder& builder) const {
    const std::vector<Vec4> all_joints = read(joints, Vec4(0));
    const std::vector<Vec4> all_weights = read(weights, Vec4(0));
    const int stored_weights = channels_[weights].dimension;
    for (size_t vertex = 0; vertex < all_joints.size(); ++vertex) {
        // A joint without a weight of its own, such as the only one, takes what is left.
        float rest = 1;
        for (int i = 0; i < channels_[joints].dimension; ++i) {
            const float weight = i < stored_weights ? all_weights[vertex][i] : rest;
            const float joint = all_joints[vertex][i];
            builder.add(joint >= 0 && joint <= UINT16_MAX ? static_cast<uint32_t>(joint) : UINT32_MAX, weight);
            rest -= weight;
        }
        builder.end_vertex();
    }
}

} // namespace unprefab
