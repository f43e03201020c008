#include "assets/shader/graph_point.hpp"
#include "assets/shader/hlsl/library.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <gmock/gmock.h>

namespace unprefab::test {
namespace {

struct RuleCase {
    /// Up to four numbers in all. a to d, v, m2 and m3 take further outputs.
    std::string_view calls;
    std::vector<float> values;
};

const RuleCase rule_cases[] = {
    {"Vector1Node(_N)", {3}},
    {"Vector2Node(1, _N)", {1, 3}},
    {"Vector3Node(1, 2, _N)", {1, 2, 3}},
    {"Vector4Node(1, 2, _N, 4)", {1, 2, 3, 4}},
    {"BooleanNode(1)", {1}},
    {"IntegerNode(16)", {16}},
    {"SliderNode(0.5)", {0.5F}},
    {"ConstantNode(1)", {6.28319F}},
    {"TimeNode(a, b, c, d), a, b", {2, 0.9093F, -0.41615F}},
    {"UVNode(1)", {0.5F, 0.125F, 0, 1}},
    {"VertexColorNode(0)", {0.1F, 0.2F, 0.3F, 0.4F}},
    {"IsFrontFaceNode()", {1}},
    {"PositionNode(0)", {1, 2, 3}},
    {"PositionNode(2)", {12, 4, 6}},
    {"PositionNode(1)", {0, 0, -4}},
    {"NormalVectorNode(2)", {0, 0, 1}},
    {"TangentVectorNode(2)", {1, 0, 0}},
    {"BitangentVectorNode(2)", {0, 1, 0}},
    {"ViewVectorNode(2)", {0, 0, 4}},
    {"ViewDirectionNode(3)", {0, 0, 1}},
    {"TransformNode(float3(14, 2, 0), 2, 0, 0)", {2, 1, 0}},
    {"TransformNode(float3(0, 5, 0), 0, 2, 1)", {0, 1, 0}},
    {"mul(TransformationMatrixNode(0), float4(1, 0, 0, 1))", {12, 0, 0, 1}},
    {"ObjectNode(v), v.y", {10, 0, 0, 2}},
    {"ScreenPositionNode(0)", {0.75F, 0.5F, 0, 0}},
    {"ScreenPositionNode(1).xyw", {3, 2, 4}},
    {"ScreenPositionNode(2)", {0.5F, 0, 0, 0}},
    {"ScreenNode(a), a", {200, 100}},
    {"CameraNode(v, a, b, c, d, d, d), v.z", {12, 4, 10, -1}},
    {"SceneColorNode(uv)", {0.4F, 0.4F, 0.4F}},
    {"HDSceneColorNode(uv)", {0.4F, 0.4F, 0.4F}},
    {"SceneDepthNode(uv, 2), SceneDepthNode(uv, 0)", {8, 0.008F}},
    {"AmbientNode(v, v)", {1, 1, 1}},
    {"BakedGINode()", {1, 1, 1}},
    {"MainLightDirectionNode()", {0, -1, 0}},
    {"ReflectionProbeNode()", {0.25F, 0.25F, 0.25F}},
    {"FogNode(a).x, a", {0.5F, 0}},
    {"ExposureNode()", {1}},
    {"EmissionNode(float3(1, 2, 0), _N)", {3, 6, 0}},
    {"SamplerStateNode()", {0}},
    {"SampleTexture2DNode(_T, uv, 0)", {0.25F, 0.75F, 0.25F, 0.5F}},
    {"SampleTexture2DNode(_T, uv, 1)", {-0.5F, 0.5F, 0.70711F, 0.5F}},
    {"SampleTexture2DLODNode(_T, uv.yx, 0, 1, 0)", {0.75F, 0.25F, 0.25F, 0.5F}},
    {"SampleCubemapNode()", {0.25F, 0.25F, 0.25F, 1}},
    {"SampleRawCubemapNode()", {0.25F, 0.25F, 0.25F, 1}},
    {"Texture2DPropertiesNode(_T, a, b, c), a", {3, 3}},
    {"TriplanarNode(_T, 0, float3(1, 2, 3), float3(0.6, -0.8, 0), 0.1, 2, 0).xy", {0.172F, 0.264F}},
    {"AddNode(uv, 1)", {1.25F, 1.75F}},
    {"SubtractNode(1, _N)", {-2}},
    {"MultiplyNode(uv, _N)", {0.75F, 2.25F}},
    {"DivideNode(_N, 2)", {1.5F}},
    {"PowerNode(2, _N)", {8}},
    {"SquareRootNode(uv.x)", {0.5F}},
    {"AbsoluteNode(-_N)", {3}},
    {"ExponentialNode(_N, 0), ExponentialNode(_N, 1)", {20.08554F, 8}},
    {"LogNode(_N, 0), LogNode(8, 1), LogNode(100, 2)", {1.09861F, 3, 2}},
    {"ModuloNode(-7, _N)", {-1}},
    {"NegateNode(_N)", {-3}},
    {"PosterizeNode(uv, _N)", {0, 0.66667F}},
    {"ReciprocalNode(uv.x)", {4}},
    {"ReciprocalSquareRootNode(uv.x)", {2}},
    {"DDXNode(_N)", {0.3F}},
    {"DDYNode(_N)", {0.6F}},
    {"DDXYNode(-_N)", {0.9F}},
    {"InverseLerpNode(1, 9, _N)", {0.25F}},
    {"LerpNode(1, 9, uv)", {3, 7}},
    {"SmoothstepNode(0, 1, uv.x)", {0.15625F}},
    {"ClampNode(uv, 0.3, 0.6)", {0.3F, 0.6F}},
    {"FractionNode(-uv.x)", {0.75F}},
    {"MaximumNode(uv, 0.5)", {0.5F, 0.75F}},
    {"MinimumNode(uv, 0.5)", {0.25F, 0.5F}},
    {"OneMinusNode(_N)", {-2}},
    {"RemapNode(_N, float2(1, 5), float2(10, 20))", {15}},
    {"SaturateNode(uv * 4 - 1.5)", {0, 1}},
    {"CeilingNode(uv.x)", {1}},
    {"FloorNode(-uv.x)", {-1}},
    {"RoundNode(uv)", {0, 1}},
    {"SignNode(uv - 0.5)", {-1, 1}},
    {"StepNode(0.75, uv)", {0, 1}},
    {"TruncateNode(-uv * 2)", {0, -1}},
    {"SineNode(_N)", {0.14112F}},
    {"CosineNode(_N)", {-0.98999F}},
    {"TangentNode(_N)", {-0.14255F}},
    {"ArcsineNode(uv.x)", {0.25268F}},
    {"ArccosineNode(uv.x)", {1.31812F}},
    {"ArctangentNode(_N)", {1.24905F}},
    {"Arctangent2Node(_N, -1)", {1.89255F}},
    {"HyperbolicSineNode(uv.y)", {0.82232F}},
    {"HyperbolicCosineNode(uv.y)", {1.29468F}},
    {"HyperbolicTangentNode(uv.y)", {0.63515F}},
    {"DegreesToRadiansNode(90)", {1.5708F}},
    {"RadiansToDegreesNode(uv.x)", {14.32394F}},
    {"SawtoothWaveNode(uv)", {0.5F, -0.5F}},
    {"SquareWaveNode(uv)", {1, -1}},
    {"TriangleWaveNode(0.1)", {-0.6F}},
    {"NoiseSineWaveNode(_N, 0.5)", {0.64112F}},
    {"LengthNode(float2(_N, 4))", {5}},
    {"NormalizeNode(float2(_N, 4))", {0.6F, 0.8F}},
    {"DistanceNode(float2(4, 5), 1)", {5}},
    {"DotProductNode(uv, float2(4, 8))", {7}},
    {"CrossProductNode(float3(_N, 0, 0), float3(0, 1, 0))", {0, 0, 3}},
    {"ProjectionNode(uv, float2(0, 2))", {0, 0.75F}},
    {"RejectionNode(uv, float2(0, 2))", {0.25F, 0}},
    {"ReflectionNode(uv, float2(0, 1))", {0.25F, -0.75F}},
    {"FresnelNode(float3(0, 0, 2), float3(0, 4, _N), 2)", {0.16F}},
    {"SphereMaskNode(float2(_N, 4), 0, 4.8, 0.6)", {0.5F}},
    {"RotateAboutAxisNode(float3(1, 0, _N), float3(0, 0, 2), 90, 1)", {0, 1, 3}},
    {"MatrixTransposeNode(float2x2(1, 2, _N, 4))[0]", {1, 3}},
    {"MatrixConstructionNode(1, 2, _N, 4, 1, m3, m2)[0].zw, m2[1]", {3, 4, 1, 2}},
    {"MatrixSplitNode(float2x2(1, 2, _N, 4), 1, v.xy, c, d), v.xy", {1, 3, 2, 4}},
    {"SplitNode(uv)", {0.25F, 0.75F}},
    {"PreviewNode(_N)", {3}},
    {"RedirectNodeData(_N)", {3}},
    {"CombineNode(4, _N, 2, 1)", {4, 3, 2, 1}},
    {"FlipNode(uv, 0, 1, 0, 0)", {0.25F, -0.75F}},
    {"InvertColorsNode(uv, 1, 0, 0, 0)", {0.75F, 0.75F}},
    {"ChannelMaskNode(uv, -2)", {0, 0.75F}},
    {"BranchNode(_N, 1, 2)", {1}},
    {"AndNode(_N, 0), AndNode(_N, 1)", {0, 1}},
    {"OrNode(_N, 0), OrNode(0, 0)", {1, 0}},
    {"NotNode(_N)", {0}},
    {"NandNode(_N, 0), NandNode(0, 0)", {0, 1}},
    {"AllNode(uv - 0.25), AllNode(uv)", {0, 1}},
    {"AnyNode(uv - 0.25), AnyNode(0)", {1, 0}},
    {"ComparisonNode(_N, 3, 0), ComparisonNode(_N, 3, 1), ComparisonNode(_N, 3, 2), ComparisonNode(_N, 3, 3)",
     {1, 0, 0, 1}},
    {"ComparisonNode(_N, 3, 4), ComparisonNode(_N, 3, 5)", {0, 1}},
    {"ContrastNode(0.5, 2).r", {0.7824F}},
    {"SaturationNode(float3(0, 1, 0), 0.5)", {0.3576F, 0.8576F, 0.3576F}},
    {"HueNode(float3(1, 0, 0), 120, 0)", {0, 1, 0}},
    {"HueNode(float3(0, 0.5, 1), 0.5, 1)", {1, 0.5F, 0}},
    {"ChannelMixerNode(float3(1, 2, _N), float3(0, 0, 1), 1, float3(1, 0, 0))", {3, 6, 1}},
    {"ColorMaskNode(float3(0.3, 0.4, 0), 0, 0.4, 0.2)", {0.5F}},
    {"ReplaceColorNode(float3(0.3, 0.4, 0), 0, 1, 0.4, 0.2)", {0.65F, 0.7F, 0.5F}},
    {"ColorspaceConversionNode(float3(0.25, 0.5, 0.25), 0, 2)", {0.33333F, 0.5F, 0.5F}},
    {"ColorspaceConversionNode(0.5, 0, 1).r", {0.21404F}},
    {"DitherNode(uv.y)", {0.25F}},
    {"NormalUnpackNode(float4(0.8, 0.5, 0, 0))", {0.6F, 0, 0.8F}},
    {"NormalStrengthNode(float3(0.6, 0, 0.8), 0.5)", {0.3F, 0, 0.9F}},
    {"NormalBlendNode(float3(0.6, 0, 0.8), float3(0, 0, 1), 0)", {0.6F, 0, 0.8F}},
    {"NormalBlendNode(float3(0.6, 0, 0.8), float3(0.6, 0, 0.8), 1)", {0.96F, 0, 0.28F}},
    {"NormalReconstructZNode(float2(0, 0.6))", {0, 0.6F, 0.8F}},
    {"NormalFromTextureNode(_T, uv, 0, 1, 7.5)", {-0.6F, 0, 0.8F}},
    {"NormalFromHeightNode(0, 1, 0)", {0, 0, 1}},
    {"TilingAndOffsetNode(uv, 2, float2(1, 0))", {1.5F, 1.5F}},
    {"RotateNode(float2(1, 0.5), 0.5, 90, 1)", {0.5F, 0}},
    {"TwirlNode(float2(1, 0.5), 0.5, UNITY_PI, 0)", {0.5F, 1}},
    {"SpherizeNode(float2(1, 0.5), 0.5, 8, 0)", {1.25F, 0.5F}},
    {"RadialShearNode(float2(1, 0.5), 0.5, 8, 0)", {1, -0.5F}},
    {"PolarCoordinatesNode(float2(1, 0.5), 0.5, 1, 1)", {1, 0.25013F}},
    {"FlipbookNode(uv, 4, 2, 5, 0, 1)", {0.3125F, 0.375F}},
    {"ParallaxMappingNode(_T, 0, 1, uv)", {0.25F, 0.75F}},
    {"ParallaxOcclusionMappingNode(_T, 0, 1, 5, uv, v.xy), v.xy", {0, 0.25F, 0.75F}},
    {"CheckerboardNode(uv, 1, 2, 1).r, CheckerboardNode(uv.x, 1, 2, 1).r", {1, 2}},
    {"EllipseNode(uv, 1, 1), EllipseNode(uv, 0.6, 0.6)", {1, 0}},
    {"RectangleNode(uv, 0.6, 0.6), RectangleNode(uv, 0.6, 0.4)", {1, 0}},
    {"RoundedRectangleNode(uv, 0.55, 0.55, 0.01), RoundedRectangleNode(uv, 0.55, 0.55, 0.2)", {1, 0}},
    {"PolygonNode(uv, 4, 0.75, 0.75), PolygonNode(uv, 4, 0.65, 0.65)", {1, 0}},
    {"RandomRangeNode(0, 2, 5)", {2}},
    {"NoiseNode(uv, 3)", {0.20537F}},
    {"GradientNoiseNode(uv, 3)", {0.48812F}},
    {"VoronoiNode(uv, 0, 3, 1, a), a", {0.35355F, 0.5F}},
    {"BlendNode(uv.x, 0.6, 1, 0), BlendNode(uv.x, 0.6, 1, 1), BlendNode(uv.x, 0.6, 1, 2), BlendNode(uv.x, 0.6, 1, 3)",
     {-0.6F, 0.25F, 0.35F, 0.625F}},
    {"BlendNode(uv.x, 0.6, 1, 4), BlendNode(uv.x, 0.6, 1, 5), BlendNode(uv.x, 0.6, 1, 6), BlendNode(uv.x, 0.6, 1, 7)",
     {0.41667F, 0.55F, 0.4F, 0.0F}},
    {"BlendNode(uv.x, 0.6, 1, 8), BlendNode(uv.x, 0.6, 1, 9), BlendNode(uv.x, 0.6, 1, 10), BlendNode(uv.x, 0.6, 1, 11)",
     {0.6F, -0.15F, 0.85F, 0.45F}},
    {"BlendNode(uv.x, 0.6, 1, 12), BlendNode(uv.x, 0.6, 1, 13), BlendNode(uv.x, 0.6, 1, 14), BlendNode(uv.x, 0.6, 1, "
     "15)",
     {0.1F, 0.15F, 0.85F, 0.3F}},
    {"BlendNode(uv.x, 0.6, 1, 16), BlendNode(uv.x, 0.6, 1, 17), BlendNode(uv.x, 0.6, 1, 18), BlendNode(uv.x, 0.6, 1, "
     "19)",
     {0.6F, 0.7F, 0.3F, -0.35F}},
    {"BlendNode(uv.x, 0.6, 1, 20), BlendNode(uv.x, 0.6, 1, 21)", {0.2F, 0.6F}},
    {"BlendNode(uv.x, 0.75, 0.5, 21)", {0.5F}},
};

TEST(NodeRules, GiveTheirValues) {
    for (const auto& [calls, wanted] : rule_cases) {
        const shading::Surface surface = fragment_of(
            fmt::format("float a, b, c, d; float3 v; float2x2 m2; float3x3 m3; return float4({}, 0, 0, 0);", calls));
        std::vector<float> values = color_of(surface);
        values.resize(wanted.size());
        EXPECT_THAT(values, testing::Pointwise(testing::FloatNear(2e-3F), wanted)) << calls;
    }
}

TEST(NodeRules, AllHaveACase) {
    for (const auto& rule : hlsl::UnityLibrary::get().program().functions) {
        if (!rule.first.ends_with("Node")) continue;
        const auto calls_it = [&](const RuleCase& row) {
            const size_t at = row.calls.find(std::string(rule.first) + '(');
            return at == 0 || (at != std::string_view::npos && row.calls[at - 1] == '(');
        };
        EXPECT_TRUE(std::ranges::any_of(rule_cases, calls_it)) << rule.first;
    }
}

bool has_broken(const hlsl::Statement& statement) {
    return statement.kind == hlsl::Statement::Kind::broken || std::ranges::any_of(statement.body, has_broken);
}

TEST(NodeRules, TheWholeLibraryParses) {
    for (const auto& [name, overloads] : hlsl::UnityLibrary::get().program().functions)
        for (const hlsl::Function& function : overloads) EXPECT_FALSE(has_broken(function.body)) << name;
}

} // namespace
} // namespace unprefab::test
