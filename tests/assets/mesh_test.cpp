#include "assets/mesh.hpp"

#include "assets/library.hpp"
#include "assets/mesh/mesh_object.hpp"
#include "assets/mesh/probuilder.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace unprefab {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

template <class T>
std::string hex(std::initializer_list<T> numbers) {
    std::string digits;
    for (const uint8_t byte : ByteSpan(reinterpret_cast<const uint8_t*>(numbers.begin()), numbers.size() * sizeof(T)))
        digits += fmt::format("{:02x}", byte);
    return digits;
}

std::string channel(int stream, int offset, int format, int dimension) {
    return fmt::format("{{stream: {}, offset: {}, format: {}, dimension: {}}}, ", stream, offset, format, dimension);
}

std::string unused_channels(int count) {
    return count == 0 ? "" : channel(0, 0, 0, 0) + unused_channels(count - 1);
}

std::string vertices(int count, std::string_view era, std::string channels, std::string_view data) {
    channels.resize(channels.size() - 2);
    return fmt::format("  m_VertexData:\n    {}\n    m_VertexCount: {}\n    m_Channels: [{}]\n    m_DataSize: {}\n"
                       "    _typelessdata: {}\n",
                       era, count, channels, data.size() / 2, data);
}

const std::string four_points =
    vertices(4, "serializedVersion: 3", channel(0, 0, 0, 3), hex<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}));
const std::string six_bones = "  m_BindPose: [{e03: 7}, {e00: 1}, {e00: 1}, {e00: 1}, {e00: 1}, {e00: 1}]\n";

class MeshTest : public testing::Test {
protected:
    Object object(std::string_view fields) {
        folder.write("a.asset",
                     fmt::format("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!43 &1\nMesh:\n  m_Name: Sample\n{}",
                                 fields));
        library.emplace(LibrarySettings{.inputs = {folder.path().string()}}, report, pool);
        return library->read({library->find("a.asset"), 1});
    }

    MeshData read(std::string_view fields) {
        const ObjectKey key = object(fields).key;
        return *load_mesh(*library, key, report);
    }

    std::string refusal(std::string_view fields) {
        try {
            read(fields);
        } catch (const Error& error) {
            return error.what();
        }
        return "it was read";
    }

    std::string findings() const {
        std::string text;
        for (const auto& [finding, occurrences] : report.contents().entries) text += finding.message;
        return text;
    }

    test::TemporaryFolder folder;
    Report report;
    TaskPool pool;
    std::optional<Library> library;
};

TEST_F(MeshTest, Unity5HasItsTangentLastAndAPackedColour) {
    const std::string channels = channel(0, 0, 0, 3) + unused_channels(1) + channel(0, 12, 2, 1) +
                                 channel(0, 16, 1, 2) + unused_channels(3) + channel(0, 20, 0, 4);
    const std::string data = hex<float>({1, 2, 3}) + "ff0000ff" + "0038003c" + hex<float>({1, 0, 0, -1});
    const Geometry mesh = read(vertices(1, "m_CurrentChannels: 141", channels, data)).geometry;
    EXPECT_EQ(mesh.positions.at(0), Vec3(1, 2, 3));
    EXPECT_EQ(mesh.colors.at(0), Vec4(1, 0, 0, 1));
    EXPECT_EQ(mesh.uvs[0].at(0), Vec2(0.5, 1));
    EXPECT_EQ(mesh.tangents.at(0), Vec4(1, 0, 0, -1));
    EXPECT_TRUE(mesh.normals.empty());
}

TEST_F(MeshTest, FormatNumbersChangedIn2019AndStreamsAreAligned) {
    const std::string channels = channel(0, 0, 0, 3) + unused_channels(10) + channel(1, 0, 3, 0x34);
    const std::string data = hex<float>({1, 2, 3, 0}) + "ff00ff00";
    EXPECT_EQ(read(vertices(1, "serializedVersion: 2", channels, data)).geometry.uvs[7].at(0), Vec2(1, 0));
    const Geometry mesh = read(vertices(1, "serializedVersion: 3", channels, data)).geometry;
    EXPECT_EQ(mesh.uvs[7].at(0), Vec2(-1 / 127.0F, 0));
    EXPECT_EQ(mesh.uvs_zw[7].at(0), Vec2(-1 / 127.0F, 0));
}

TEST_F(MeshTest, BigEndianBytesAreSwapped) {
    const Object source = object(vertices(2, "m_CurrentChannels: 1", channel(0, 0, 0, 1), "3f80000040000000") +
                                 "  m_IndexBuffer: 00010000\n  m_SubMeshes: [{indexCount: 2, topology: 3}]\n");
    const Geometry mesh = read_mesh_object(source.fields, {.order = std::endian::big}, report).geometry;
    EXPECT_EQ(mesh.positions.at(1), Vec3(2, 0, 0));
    EXPECT_THAT(mesh.submeshes.at(0).indices, ElementsAre(1, 0));
}

TEST_F(MeshTest, StripsAndQuadsBecomeTriangles) {
    const auto parts = read(four_points + "  m_IndexFormat: 1\n  m_IndexBuffer: " + hex<uint32_t>({0, 1, 2, 3, 3}) + R"(
  m_SubMeshes:
  - {firstByte: 0, indexCount: 5, topology: 1}
  - {firstByte: 0, indexCount: 4, topology: 2}
  - {firstByte: 4, indexCount: 2, topology: 5, baseVertex: 1}
)")
                           .geometry.submeshes;
    EXPECT_THAT(parts.at(0).indices, ElementsAre(0, 1, 2, 2, 1, 3));
    EXPECT_THAT(parts.at(1).indices, ElementsAre(0, 1, 2, 0, 2, 3));
    EXPECT_THAT(parts.at(2).indices, ElementsAre(2, 3));
    EXPECT_EQ(parts.at(2).topology, Topology::points);
}

TEST_F(MeshTest, OnlyTheFinestLevelOfDetailIsKept) {
    const MeshData mesh = read(four_points + "  m_IndexBuffer: " + hex<uint16_t>({0, 1, 2, 0, 2, 3, 0, 1, 3}) + R"(
  m_SubMeshes: [{firstByte: 0, indexCount: 9}]
  m_MeshLodInfo:
    m_NumLevels: 2
    m_SubMeshes:
    - m_Levels: [{m_IndexStart: 0, m_IndexCount: 6}, {m_IndexStart: 6, m_IndexCount: 3}]
)");
    EXPECT_THAT(mesh.geometry.submeshes.at(0).indices, ElementsAre(0, 1, 2, 0, 2, 3));
}

TEST_F(MeshTest, ASingleBoneNeedsNoWeight) {
    const std::string channels = channel(0, 0, 0, 3) + unused_channels(12) + channel(0, 12, 10, 1);
    const Geometry mesh =
        read(six_bones + vertices(1, "serializedVersion: 3", channels, hex<uint32_t>({0, 0, 0, 5}))).geometry;
    EXPECT_THAT(mesh.skin.at(0).joints, ElementsAre(5, 0, 0, 0));
    EXPECT_THAT(mesh.skin.at(0).weights, ElementsAre(1, 0, 0, 0));
    EXPECT_EQ(mesh.bind_poses.at(0)[3].x, 7);
}

TEST_F(MeshTest, TheFourStrongestOfManyBonesAreKept) {
    const std::string words = hex<uint32_t>({2, 7}) + hex<uint16_t>({0, 500, 1, 10000, 2, 20000, 3, 4000, 4, 6000});
    const MeshData mesh = read(six_bones + "  m_VariableBoneCountWeights:\n    m_Data: " + words + "\n" +
                               vertices(1, "serializedVersion: 3", channel(0, 0, 0, 3), hex<float>({0, 0, 0})));
    EXPECT_THAT(mesh.geometry.skin.at(0).joints, ElementsAre(2, 1, 4, 3));
    EXPECT_THAT(mesh.geometry.skin.at(0).weights[0], FloatNear(0.5, 1e-6));
    EXPECT_THAT(findings(), HasSubstr("more than four bones"));
}

TEST_F(MeshTest, LegacyWeightsDropFaintAndAbsentBones) {
    const MeshData mesh = read(six_bones + vertices(1, "m_CurrentChannels: 1", channel(0, 0, 0, 1), "00000000") + R"(
  m_Skin:
  - weight[0]: 0.5
    weight[1]: 0.0005
    weight[2]: 0.25
    weight[3]: 0.25
    boneIndex[0]: 3
    boneIndex[1]: 1
    boneIndex[2]: 3
    boneIndex[3]: 6
)");
    EXPECT_THAT(mesh.geometry.skin.at(0).joints, ElementsAre(3, 0, 0, 0));
    EXPECT_THAT(mesh.geometry.skin.at(0).weights, ElementsAre(1, 0, 0, 0));
    EXPECT_THAT(findings(), HasSubstr("name one that the mesh lacks"));
}

TEST_F(MeshTest, ACompressedMeshIsUnpacked) {
    const Geometry mesh = read(six_bones + R"(  m_SubMeshes: [{indexCount: 2, topology: 3}]
  m_CompressedMesh:
    m_Vertices: {m_NumItems: 6, m_Range: 15, m_Start: -1, m_Data: 1032f4, m_BitSize: 4}
    m_UV: {m_NumItems: 6, m_Range: 15, m_Start: 0, m_Data: 103254, m_BitSize: 4}
    m_UVInfo: 96
    m_Normals: {m_NumItems: 4, m_Range: 0, m_Start: 0, m_Data: 00, m_BitSize: 2}
    m_NormalSigns: {m_NumItems: 2, m_Data: 01, m_BitSize: 1}
    m_Weights: {m_NumItems: 4, m_Data: 1f100804, m_BitSize: 8}
    m_BoneIndices: {m_NumItems: 5, m_Data: 153204, m_BitSize: 4}
    m_Triangles: {m_NumItems: 2, m_Data: 01, m_BitSize: 1}
)")
                              .geometry;
    EXPECT_THAT(mesh.positions, ElementsAre(Vec3(-1, 0, 1), Vec3(2, 3, 14)));
    EXPECT_THAT(mesh.normals, ElementsAre(Vec3(0, 0, 1), Vec3(0, 0, -1)));
    EXPECT_THAT(mesh.uvs[1], ElementsAre(Vec2(0, 1), Vec2(3, 4)));
    EXPECT_THAT(mesh.uvs_zw[1], ElementsAre(Vec2(2, 0), Vec2(5, 0)));
    EXPECT_THAT(mesh.skin.at(0).joints, ElementsAre(5, 0, 0, 0));
    EXPECT_THAT(mesh.skin.at(1).joints, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(mesh.skin.at(1).weights[3], FloatNear(3 / 31.0F, 1e-6));
    EXPECT_THAT(mesh.submeshes.at(0).indices, ElementsAre(1, 0));
}

TEST_F(MeshTest, ABlendShapeIsItsLastFrameWithTheOthersBetween) {
    const MeshData mesh = read(four_points + R"(  m_Shapes:
    vertices: [{vertex: {x: 1}, index: 0}, {vertex: {x: 2}, index: 3}, {vertex: {x: 3}, index: 1}]
    shapes: [{firstVertex: 0, vertexCount: 1}, {firstVertex: 1, vertexCount: 2}]
    channels: [{name: Smile, frameIndex: 0, frameCount: 2}]
    fullWeights: [40, 80]
)");
    const MorphTarget& target = mesh.geometry.morph_targets.at(0);
    EXPECT_EQ(target.name, "Smile");
    EXPECT_THAT(target.vertices, ElementsAre(1, 3));
    EXPECT_THAT(target.positions, ElementsAre(Vec3(3, 0, 0), Vec3(2, 0, 0)));
    EXPECT_THAT(mesh.morph_full_weights, ElementsAre(80));
    ASSERT_EQ(target.in_betweens.size(), 1);
    EXPECT_EQ(target.in_betweens[0].weight, 0.5F);
    EXPECT_THAT(target.in_betweens[0].positions, ElementsAre(Vec3(1, 0, 0)));
}

TEST_F(MeshTest, CountsAndIndicesAreChecked) {
    EXPECT_THAT(refusal(vertices(2'000'000'000, "serializedVersion: 3", channel(0, 0, 0, 3), "00")), HasSubstr("need"));
    EXPECT_THAT(refusal(vertices(1, "serializedVersion: 3", channel(0, 0, 99, 3), "00")), HasSubstr("format 99"));
    EXPECT_THAT(refusal(four_points + "  m_IndexBuffer: 0400\n  m_SubMeshes: [{indexCount: 1}]\n"),
                HasSubstr("vertex 4"));
    EXPECT_THAT(refusal(four_points + "  m_SubMeshes: [{indexCount: 3}]\n"), HasSubstr("needs 3 indices"));
    EXPECT_THAT(refusal("  m_CompressedMesh: {m_Vertices: {m_NumItems: 3000000000}}\n"), HasSubstr("no bits"));
    EXPECT_THAT(refusal("  m_CompressedMesh: {m_Vertices: {m_NumItems: 300, m_BitSize: 9}}\n"), HasSubstr("holds 0"));
}

TEST_F(MeshTest, OldProBuilderFacesAreSmoothedAndGroupedByMaterial) {
    const Object source = object(R"(  _vertices: [{x: 0}, {z: 1}, {x: 1}, {x: 0}, {y: 1}, {z: 1}]
  _sharedIndices: [{array: 0000000003000000}]
  _quads:
  - {_indices: 000000000100000002000000, _smoothingGroup: 1, _mat: {fileID: 7}}
  - {_indices: 030000000400000005000000, _smoothingGroup: 1, _mat: {fileID: 8}}
)");
    ASSERT_TRUE(is_probuilder_mesh(source.fields));
    const Geometry mesh = build_probuilder_mesh(source.fields)->geometry;
    EXPECT_THAT(mesh.submeshes.at(1).indices, ElementsAre(3, 4, 5));
    EXPECT_EQ(mesh.normals.at(2), Vec3(0, 1, 0));
    EXPECT_EQ(mesh.normals.at(3), glm::normalize(Vec3(1, 1, 0)));
    EXPECT_FALSE(is_probuilder_mesh(source.fields["_quads"]));
}

} // namespace
} // namespace unprefab
