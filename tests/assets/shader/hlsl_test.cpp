#include "assets/shader/graph_point.hpp"
#include "base/error.hpp"

#include <gmock/gmock.h>

namespace unprefab::test {
namespace {

using testing::HasSubstr;

auto is_near(const std::vector<float>& wanted) {
    return testing::Pointwise(testing::FloatNear(1e-4F), wanted);
}

float number_of(std::string_view body, std::string_view before = {}, const hlsl::Keywords& keywords = {}) {
    return color_of(fragment_of(body, before, keywords))[0];
}

/// Of the nodes that it uses, and its omissions.
std::string notes_of(const shading::Surface& surface) {
    std::string notes;
    const std::vector<bool> is_used = surface.used_nodes();
    for (shading::NodeId id = 0; id < is_used.size(); ++id)
        if (const shading::Node& node = surface.graph[id];
            is_used[id] && (node.op == shading::Op::unknown || node.op == shading::Op::flawed))
            notes += surface.graph.notes[node.index].text() + ';';
    for (const shading::Note& note : surface.omissions) notes += note.text() + ';';
    return notes;
}

std::string refusal_of(std::string_view body, std::string_view before = {}) {
    try {
        fragment_of(body, before);
    } catch (const Error& error) {
        return error.code() == Code::limit_exceeded ? error.what() : "another error";
    }
    return "none";
}

TEST(Hlsl, OperatorsFollowTheirTypesAndPrecedence) {
    EXPECT_EQ(number_of("return 1 + 2 * _N - 8 / 4 / 2;"), 6);
    EXPECT_EQ(number_of("int n = _N; return 7 / 2 + n / 2 + 7.0 / 2 + -7 % 4;"), 4.5F);
    EXPECT_EQ(number_of("int n = _N; return (n << 2) + (n >> 1) + (n & 1) + (6 ^ 3) + 0x10;"), 35);
    EXPECT_EQ(number_of("float a = 1; a += _N; a *= 2; float b = a++; return 10 * b + --a + (bool)_N;"), 89);
    EXPECT_THAT(color_of(fragment_of("return float4(1, 2, 3, 4) >= _N ? 1e1 : .5f;")), is_near({0.5F, 0.5F, 10, 10}));
}

TEST(Hlsl, SwizzlesAreReadAndWritten) {
    EXPECT_THAT(color_of(fragment_of("half4 c = 1.0.xxxx; c.zx = uv; c[3] = _N; c.gb *= 2; return c.abgr;")),
                is_near({3, 0.5F, 2, 0.75F}));
    EXPECT_THAT(color_of(fragment_of("float4 c = {uv, 5, 6}; c[_N - 1] = 9; return c + c[_N];")),
                is_near({6.25F, 6.75F, 15, 12}));
}

TEST(Hlsl, MatricesMultiplyFromEitherSide) {
    const std::string matrix = "float2x2 m = float2x2(1, 2, _N, 4);";
    EXPECT_THAT(color_of(fragment_of(matrix + "return float4(mul(m, float2(1, 10)), mul(float2(1, 10), m));")),
                is_near({21, 43, 31, 42}));
    EXPECT_THAT(color_of(fragment_of(matrix + "m._m01 = 5; m = mul(m, transpose(m)); return float4(m[0], m._21_22);")),
                is_near({26, 23, 23, 25}));
    EXPECT_THAT(color_of(fragment_of("return mul(UNITY_MATRIX_MV, float4(1, 1, 1, 1)) + unity_ObjectToWorld._m03;")),
                is_near({10, 8, 2, 11}));
}

TEST(Hlsl, FunctionsHaveOverloadsDefaultsAndOutParameters) {
    const std::string functions = R"(
        struct Pair { float a; float2 b[2]; float sum() { return a + b[1].y; } };
        float pick(float x) { return 1; }  float pick(float2 x, float more = 10) { return 2 + more; }
        void fill(in out Pair pair, out float twice) { pair.b[1] = pair.a; twice = 2 * pair.a; }
        static const float weights[] = {1, 2, 4};  static float total = 100;
        void count() { total += weights[2]; })";
    EXPECT_THAT(
        color_of(fragment_of(R"(Pair pair = (Pair)0; pair.a = _N; float twice; fill(pair, twice); if (_N > 0) count();
                                        return float4(pick(_N) + pick(uv), pair.sum(), twice, total);)",
                             functions)),
        is_near({13, 6, 6, 104}));
}

TEST(Hlsl, BranchesOnPropertiesAreKept) {
    const std::string functions = R"(float first(float x, out float mark) {
        mark = 1; if (x < 2) return 10; mark = 2; if (x < 4) { return 20; } mark = 3; return 30; })";
    EXPECT_THAT(color_of(fragment_of(
                    "float a, b; float x = first(_N, a), y = first(_N + 2, b); return float4(x, a, y, b);", functions)),
                is_near({20, 2, 30, 3}));
    EXPECT_EQ(number_of("float x = 0; switch (_N) { case 2: x = 1; break; case 3: x = 2; case 4: x += 5; break; "
                        "default: x = 9; } return x;"),
              7);
    EXPECT_EQ(number_of("float x = 1; if (_N < 0) x = 2; else if (_N < 5) { float x = 7; } else x = 3; return x;"), 1);
}

TEST(Hlsl, LoopsAreUnrolled) {
    EXPECT_EQ(
        number_of("float x = 0; [unroll] for (int i = 0; i < 40; i++) { if (i == _N) continue; x += i; } return x;"),
        777);
    EXPECT_EQ(number_of("float x = 0; for (int i = 0; i < 8; ++i) { if (i > _N) break; x += i; } return x;"), 6);
    EXPECT_EQ(number_of("int i = 0; float x = 1; while (i < _N) { x *= 2; i++; } do x += 1; while (false); return x;"),
              9);
    EXPECT_THAT(notes_of(fragment_of("float x = 1; for (int i = 0; i < _N; ++i) x *= 2; return x;")),
                HasSubstr("only 16 rounds (a.shader:6)"));
    EXPECT_THAT(notes_of(fragment_of("float x = _N; for (int i = 0; i < 999; ++i) x = sin(x); return x;")),
                HasSubstr("only 320 rounds"));
}

TEST(Hlsl, DiscardsAreGathered) {
    const auto kept = [](std::string_view body) {
        const shading::Surface surface = fragment_of(body);
        return value_at_point(surface.graph, surface.clip)[0] >= 0;
    };
    EXPECT_TRUE(kept("clip(uv - 0.2); if (_N > 4) discard; return 1;"));
    EXPECT_FALSE(kept("clip(uv - 0.3); return 1;"));
    EXPECT_TRUE(kept("if (_N > 2) return 1; discard; return 0;"));
}

TEST(Hlsl, ThePreprocessorFollowsMacrosAndKeywords) {
    const std::string macros =
        "#define TWICE(x) (2 * (x))\n#define JOIN(a, b) a##b\n#define ALIAS TWICE\n#define _N _N \\\r\n + 1\n";
    EXPECT_EQ(number_of("return ALIAS(TWICE(JOIN(1, 0))) + _N; // TWICE(", macros), 44);
    const std::string choice =
        "#if defined(_B) && UNITY_VERSION >= 560\nreturn 2;\n#elif _A\nreturn 1;\n#else\nreturn 0;\n#endif";
    EXPECT_EQ(number_of(choice, "#pragma multi_compile _A _B"), 1);
    EXPECT_EQ(number_of(choice, "#pragma multi_compile _A _B", {"_B"}), 2);
    EXPECT_EQ(number_of(choice, "#pragma shader_feature_local _A"), 0);
    EXPECT_EQ(number_of(choice, "#pragma multi_compile __ _A", {"_B"}), 0);
    EXPECT_EQ(
        number_of("#if HAS_A\nreturn 1;\n#endif\nreturn 0;", "#define _A 0\n#define HAS_A defined(_A) && !defined _B"),
        1);
}

TEST(Hlsl, WhatIsNotUnderstoodCostsOnlyItsOwnPart) {
    const shading::Surface surface = fragment_of("float4 c = tex2D(_T, uv) * Mystery(uv);\nc = @ 1;\nreturn c * 2;",
                                                 "MYSTERY_MACRO(1)\nfloat3 ) nonsense;");
    EXPECT_THAT(color_of(surface), is_near({0.5F, 1.5F, 0.5F, 1}));
    EXPECT_EQ(notes_of(surface),
              "the function Mystery is not known (a.shader:7);a statement could not be read (a.shader:8);");
}

TEST(Hlsl, CodePastALimitIsRefused) {
    EXPECT_THAT(refusal_of("return f(1);", "float f(float x) { return f(x); }"), HasSubstr("nest deeper"));
    EXPECT_THAT(refusal_of("while (true) {} return 1;"), HasSubstr("steps"));
    std::string chain = "float x = _N;";
    for (int i = 0; i < 999; ++i) chain += "x = sin(x);";
    EXPECT_THAT(refusal_of(chain + "return x;"), HasSubstr("chains"));
    std::string macros = "#define M0 1 1 1 1 1 1 1 1\n";
    for (int i = 1; i < 30; ++i) macros += fmt::format("#define M{0} M{1} M{1} M{1} M{1}\n", i, i - 1);
    EXPECT_THAT(refusal_of("return M29;", macros), HasSubstr("tokens"));
    EXPECT_THAT(notes_of(fragment_of("return " + std::string(9999, '(') + ';')), HasSubstr("could not be read"));
}

TEST(ShaderPasses, OwnLightingGivesTheSurfaceUnderNeutralLight) {
    const shading::Surface surface = surface_of(R"(Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        struct v2f { float4 at : SV_POSITION; float2 uv : TEXCOORD0; float3 normal : TEXCOORD1; float3 view : TEXCOORD2; };
        v2f vert(appdata_full v) { v2f o; o.at = UnityObjectToClipPos(v.vertex); o.uv = v.texcoord;
                                   o.normal = UnityObjectToWorldNormal(v.normal); o.view = WorldSpaceViewDir(v.vertex); return o; }
        fixed4 frag(v2f i) : COLOR {
            float3 light = normalize(_WorldSpaceLightPos0.xyz);
            float3 diffuse = _LightColor0 * (dot(i.normal, light) * 0.5 + 0.5) + ShadeSH9(float4(i.normal, 1));
            float highlight = pow(max(0, dot(i.normal, normalize(light + i.view))), _N);
            return fixed4(tex2D(_T, i.uv).rgb * diffuse + highlight * _LightColor0 + float3(_N, 0, 0), 1);
        } ENDCG })");
    EXPECT_TRUE(surface.is_lit);
    EXPECT_THAT(color_of(surface), is_near({0.25F, 0.75F, 0.25F, 1}));
    EXPECT_THAT(value_at_point(surface.graph, surface.emission), is_near({3, 0, 0}));
    EXPECT_EQ(surface.position, 0);
    EXPECT_THAT(notes_of(surface), HasSubstr("its own lighting"));
}

TEST(ShaderPasses, ASurfaceShaderGetsItsInputsAndMovesItsVertices) {
    const shading::Surface surface = surface_of(R"(CGPROGRAM
        #pragma surface surf Standard vertex:vert alphatest:_N
        struct Input { float2 uv2_T; float3 worldPos; float own; float4 tint : COLOR; };
        void vert(inout appdata_full v, out Input o) { UNITY_INITIALIZE_OUTPUT(Input, o); v.vertex.y += _Time.y; o.own = 7; }
        void surf(Input IN, inout SurfaceOutputStandard o) {
            o.Albedo = IN.worldPos; o.Metallic = IN.own; o.Smoothness = IN.tint.g; o.Alpha = 5;
            o.Normal = UnpackNormal(tex2D(_T, IN.uv2_T)); o.Emission = 0.5;
        } ENDCG)");
    EXPECT_THAT(color_of(surface), is_near({12, 8, 6, 1}));
    const auto value = [&](shading::NodeId id) { return value_at_point(surface.graph, id); };
    EXPECT_THAT(value(surface.position), is_near({1, 4, 3}));
    EXPECT_THAT(value(surface.normal), is_near({0, -0.75F, 0.66144F}));
    EXPECT_THAT(value(surface.emission), is_near({0.5F, 0.5F, 0.5F}));
    EXPECT_THAT((std::vector{value(surface.metallic)[0], value(surface.smoothness)[0], value(surface.clip)[0]}),
                is_near({7, 0.2F, 2}));
    EXPECT_EQ(notes_of(surface), "");
}

TEST(ShaderPasses, WhatUrpsLightingIsGivenIsKept) {
    const shading::Surface surface =
        fragment_of(R"(SurfaceData s = (SurfaceData)0; s.albedo = float3(uv, 1); s.metallic = _N;
        s.alpha = 0.5; s.occlusion = 1; half4 c = UniversalFragmentPBR((InputData)0, s); c.rgb = MixFog(c.rgb, 1); return c;)");
    EXPECT_THAT(color_of(surface), is_near({0.25F, 0.75F, 1, 0.5F}));
    EXPECT_THAT(value_at_point(surface.graph, surface.metallic), is_near({3}));
    EXPECT_EQ(notes_of(surface), "");
}

} // namespace
} // namespace unprefab::test
