#pragma once

#include "base/geometry.hpp"
#include "formats/value.hpp"

#include <bit>

namespace unprefab {

class SkinBuilder;

/// Unity renumbered its vertex formats in 2019.1.
enum class VertexFormats { before_2019, since_2019 };

/// The m_VertexData of a mesh or sprite: interleaved channels in one or more streams.
class VertexData {
public:
    /// `streamed` holds the vertices if the fields do not. Throws Error unless every channel lies within the bytes.
    VertexData(Value fields, const Bytes& streamed, VertexFormats formats, std::endian order);

    bool has_skin() const { return channels_[joints].dimension != 0; }

    /// Positions, normals, tangents, colours and UVs.
    void read_attributes(Geometry& geometry) const;
    void read_skin(SkinBuilder& builder) const;

private:
    enum Role : uint8_t { position, normal, tangent, color, first_uv, weights = first_uv + Geometry::uv_sets, joints };

    struct Channel {
        size_t offset = 0;
        size_t stride = 0;
        uint8_t stream = 0;
        uint8_t format = 0;
        uint8_t dimension = 0;
    };

    void describe_channels(Value fields, VertexFormats formats);
    void describe_old_streams(Value fields);
    void lay_out_streams();
    /// From the component `first` on; `fill` stands for those that the channel lacks.
    template <class Vector>
    std::vector<Vector> read(size_t role, Vector fill, int first = 0) const;

    Bytes bytes_;
    std::endian order_;
    size_t count_;
    std::array<Channel, joints + 1> channels_{};
};

} // namespace unprefab
