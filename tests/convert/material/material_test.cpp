#include "base/json_writer.hpp"
#include "convert/material/project.hpp"
#include "convert/material/shader_table.hpp"
#include "formats/json_reader.hpp"

#include <gmock/gmock.h>

namespace unprefab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr float close = 1e-3F;
const std::string urp_lit = "{fileID: 4800000, guid: 933532a4fcc9baf4fa0491de14d08ed7, type: 3}";
const std::string hdrp_lit = "{fileID: 4800000, guid: 6e4ae4064600d784cac1e41a9e6f2e59, type: 3}";

constexpr std::string_view not_srgb = "mipmaps: {sRGBTexture: 0}";

std::string built_in(int id) {
    return fmt::format("{{fileID: {}, guid: 0000000000000000f000000000000000, type: 0}}", id);
}

bool is_copy(const TextureUse& map) {
    return map && map.image->embedded.text().ends_with("original");
}

class Materials : public testing::Test, public MaterialProject {
protected:
    std::string png(std::string_view property, const std::vector<Rgba>& row, std::string_view importer = {}) {
        return slot(property, add_png(property, row, importer));
    }
};

TEST_F(Materials, StandardCopiesItsMapsAndTilesAllByTheMainOne) {
    const auto material =
        convert({.keywords = "_NORMALMAP",
                 .numbers = "_Metallic: 0.25, _Glossiness: 0.75, _BumpScale: 2",
                 .colors = "_Color: {r: 0.5, g: 1, b: 0, a: 0.5}, _EmissionColor: {r: 1, g: 1, b: 1, a: 1}",
                 .textures = slot("_MainTex", add_png("a", {{1, 2, 3, 4}}),
                                  "m_Scale: {x: 2, y: 3}, m_Offset: {x: 0.25, y: 0.5}") +
                             png("_BumpMap", {{128, 128, 255, 255}}, "textureType: 1") +
                             png("_OcclusionMap", {{90, 90, 90, 255}}, not_srgb)});
    EXPECT_NEAR(material->base_color.r, 0.214F, close);
    EXPECT_EQ(material->alpha_mode, AlphaMode::opaque);
    EXPECT_NEAR(material->metallic, 0.0509F, close);
    EXPECT_EQ(material->roughness, 0.25F);
    EXPECT_EQ(material->normal_scale, 2);
    EXPECT_EQ(material->emission, Vec3(0));
    ASSERT_EQ(material->maps().size(), 3);
    for (const TextureUse* map : material->maps()) {
        EXPECT_TRUE(is_copy(*map));
        EXPECT_EQ(map->scale, Vec2(2, 3));
        EXPECT_EQ(map->offset, Vec2(0.25F, -2.5F));
    }
    EXPECT_EQ(material->source.path, "Assets/Test.mat");
    EXPECT_EQ(material->shader, "Standard");
    EXPECT_THAT(findings(), IsEmpty());
    EXPECT_EQ(report.contents().totals["textures"].converted, 3);
}

TEST_F(Materials, PacksDataWithoutGammaAndOncePerRecipe) {
    const Saved saved{.keywords = "_METALLICGLOSSMAP",
                      .numbers = "_Metallic: 0, _GlossMapScale: 0.5",
                      .textures = png("_MetallicGlossMap", {{128, 0, 0, 200}, {10, 0, 0, 0}}, not_srgb) +
                                  png("_OcclusionMap", {{0, 77, 0, 255}}, not_srgb)};
    add_material("Twin", saved);
    const auto material = convert(saved);
    EXPECT_THAT(pixels_of(material->metallic_roughness_map),
                ElementsAre(Rgba{255, 155, 128, 255}, Rgba{255, 255, 10, 255}));
    EXPECT_EQ(material->metallic, 1);
    EXPECT_EQ(material->roughness, 1);
    EXPECT_EQ(pixels_of(material->occlusion_map).at(0)[0], 77);
    EXPECT_EQ(convert("Twin")->metallic_roughness_map.image, material->metallic_roughness_map.image);
}

TEST_F(Materials, TheSrgbFlagCountsInALinearProject) {
    const auto material =
        convert({.textures = png("_MainTex", {{128, 0, 0, 255}}, not_srgb) + png("_OcclusionMap", {{0, 128, 0, 255}})});
    EXPECT_EQ(pixels_of(material->base_color_map).at(0)[0], 188);
    EXPECT_EQ(pixels_of(material->occlusion_map).at(0)[0], 55);
}

TEST_F(Materials, AGammaProjectConvertsNoData) {
    folder.write(
        "ProjectSettings/ProjectSettings.asset",
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!129 &1\nPlayerSettings:\n  m_ActiveColorSpace: 0\n");
    const auto material =
        convert({.numbers = "_Metallic: 0.5",
                 .textures = png("_MainTex", {{128, 0, 0, 255}}, not_srgb) + png("_OcclusionMap", {{0, 128, 0, 255}})});
    EXPECT_TRUE(is_copy(material->base_color_map));
    EXPECT_EQ(pixels_of(material->occlusion_map).at(0)[0], 128);
    EXPECT_EQ(material->metallic, 0.5F);
}

TEST_F(Materials, ColourSpreadsIntoClearTexels) {
    const auto material = convert({.keywords = "_ALPHATEST_ON",
                                   .textures = png("_MainTex", {{9, 200, 9, 255}, {0, 0, 0, 0}, {0, 0, 0, 0}},
                                                   "alphaIsTransparency: 1\n  mipmaps: {enableMipMap: 0}")});
    EXPECT_THAT(pixels_of(material->base_color_map),
                ElementsAre(Rgba{9, 200, 9, 255}, Rgba{9, 200, 9, 0}, Rgba{9, 200, 9, 0}));
    EXPECT_FALSE(material->base_color_map.has_mipmaps);
}

TEST_F(Materials, BlendingAndClippingTogether) {
    const auto material = convert({.shader = urp_lit,
                                   .numbers = "_Surface: 1, _AlphaClip: 1, _Cutoff: 0.5, _Cull: 1",
                                   .textures = png("_BaseMap", {{1, 1, 1, 100}, {1, 1, 1, 200}}),
                                   .more = "m_CustomRenderQueue: 3100"});
    EXPECT_THAT(pixels_of(material->base_color_map), ElementsAre(Rgba{1, 1, 1, 0}, Rgba{1, 1, 1, 200}));
    const RenderState state = material->render_state();
    EXPECT_EQ(std::tuple(state.blend, state.cull, state.clips, state.writes_depth, state.queue),
              std::tuple(BlendMode::alpha, CullMode::front, true, false, 3100));
}

TEST_F(Materials, NativeShadingImitatesNoBlending) {
    settings.native_shading = true;
    const auto material = convert({.shader = built_in(200), .textures = png("_MainTex", {{0, 0, 0, 255}})});
    EXPECT_TRUE(is_copy(material->base_color_map));
    EXPECT_EQ(material->render_state().blend, BlendMode::additive);
    EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(Materials, AMaskDrawsNoColour) {
    const auto material = convert(
        {.shader = add(
             "Mask.shader",
             R"(Shader "Mask" { SubShader { Tags { "Queue" = "Geometry-10" } ColorMask 0 ZTest Always Pass { } } })")});
    const RenderState state = material->render_state();
    EXPECT_EQ(std::tuple(state.draws_color, state.queue, state.depth_test), std::tuple(false, 1990, DepthTest::always));
    EXPECT_EQ(material->base_color.a, 0);
}

TEST_F(Materials, AlphaThatHoldsSmoothnessIsNoOpacity) {
    const auto material = convert({.keywords = "_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A _ALPHABLEND_ON",
                                   .textures = png("_MainTex", {{1, 100, 254, 55}})});
    EXPECT_EQ(material->alpha_mode, AlphaMode::blend);
    EXPECT_THAT(pixels_of(material->base_color_map), ElementsAre(Rgba{1, 100, 254, 255}));
    EXPECT_EQ(pixels_of(material->metallic_roughness_map).at(0)[1], 200);
}

TEST_F(Materials, EmissionAboveOneBecomesStrength) {
    const auto material = convert({.keywords = "_EMISSION", .colors = "_EmissionColor: {r: 2, g: 1, b: 0, a: 1}"});
    EXPECT_NEAR(material->emission_strength, 4.595F, close);
    EXPECT_NEAR(material->emission.g, 1 / 4.595F, close);
}

TEST_F(Materials, UrpIgnoresWhatStandardLeftBehind) {
    const auto material =
        convert({.shader = urp_lit,
                 .keywords = "_NORMALMAP",
                 .numbers = "_Smoothness: 0.25, _Glossiness: 1, _AlphaClip: 1, _Cutoff: 0.3, _Cull: 0",
                 .colors = "_BaseColor: {r: 1, g: 0, b: 0, a: 1}, _Color: {r: 0, g: 1, b: 0, a: 1}, "
                           "_EmissionColor: {r: 0.5, g: 0, b: 0, a: 1}",
                 .textures = png("_MainTex", {{1, 2, 3, 4}}) + png("_BumpMap", {{1, 2, 3, 4}}),
                 .more = "m_ValidKeywords: [_EMISSION]"});
    EXPECT_EQ(material->base_color, Vec4(1, 0, 0, 1));
    EXPECT_THAT(material->maps(), IsEmpty());
    EXPECT_EQ(material->roughness, 0.75F);
    EXPECT_EQ(material->emission.r, 0.5F);
    EXPECT_EQ(material->alpha_mode, AlphaMode::mask);
    EXPECT_EQ(material->alpha_cutoff, 0.3F);
    EXPECT_TRUE(material->is_double_sided);
}

TEST_F(Materials, HdrpMaskMapIsRemappedIntoOneImage) {
    const auto material =
        convert({.shader = hdrp_lit,
                 .keywords = "_MASKMAP",
                 .numbers = "_SmoothnessRemapMin: 0.2, _SmoothnessRemapMax: 0.6, _MetallicRemapMax: 0.5",
                 .textures = png("_MaskMap", {{200, 30, 0, 255}, {0, 255, 0, 0}}, not_srgb)});
    EXPECT_THAT(pixels_of(material->metallic_roughness_map),
                ElementsAre(Rgba{30, 102, 200, 255}, Rgba{255, 204, 0, 255}));
    EXPECT_EQ(material->metallic, 0.5F);
    EXPECT_EQ(material->occlusion_map.image, material->metallic_roughness_map.image);
}

TEST_F(Materials, SpecularWorkflowTellsMetalFromPaint) {
    add_material("Paint", {.shader = built_in(45), .colors = "_SpecColor: {r: 0.2, g: 0.2, b: 0.2, a: 1}"});
    const auto material = convert({.shader = built_in(45),
                                   .keywords = "_SPECGLOSSMAP",
                                   .textures = png("_MainTex", {{0, 0, 0, 255}, {200, 50, 20, 255}}) +
                                               png("_SpecGlossMap", {{255, 200, 100, 255}, {56, 56, 56, 0}})});
    EXPECT_THAT(pixels_of(material->base_color_map), ElementsAre(Rgba{255, 200, 100, 255}, Rgba{200, 50, 20, 255}));
    EXPECT_THAT(pixels_of(material->metallic_roughness_map),
                ElementsAre(Rgba{255, 0, 255, 255}, Rgba{255, 255, 0, 255}));
    EXPECT_EQ(convert("Paint")->metallic, 0);
    EXPECT_NEAR(convert("Paint")->specular_color.r, 0.0331F / 0.04F, close);
}

TEST_F(Materials, LegacyShadersGoByTheirNames) {
    const Saved saved{.colors = "_Color: {r: 1, g: 0, b: 0, a: 1}", .textures = png("_MainTex", {{1, 2, 3, 4}})};
    for (const int id : {51, 10703, 10755}) {
        Saved with_shader = saved;
        with_shader.shader = built_in(id);
        add_material(std::to_string(id), with_shader);
    }
    EXPECT_EQ(convert("51")->alpha_mode, AlphaMode::mask);
    EXPECT_EQ(convert("10703")->base_color, Vec4(1));
    EXPECT_EQ(convert("10703")->specular, 0);
    EXPECT_TRUE(convert("10755")->is_unlit);
    EXPECT_FALSE(convert("10755")->base_color_map);
}

TEST_F(Materials, AdditiveBlackIsTransparent) {
    const auto material = convert({.shader = built_in(200),
                                   .colors = "_TintColor: {r: 0.5, g: 0.5, b: 0.5, a: 0.5}",
                                   .textures = png("_MainTex", {{0, 0, 0, 255}, {188, 0, 0, 255}})});
    EXPECT_THAT(pixels_of(material->base_color_map), ElementsAre(Rgba{0, 0, 0, 0}, Rgba{255, 0, 0, 128}));
    EXPECT_NEAR(material->base_color.a, 1, 0.02F);
    EXPECT_TRUE(material->uses_vertex_colors);
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("additive blending")));
}

TEST_F(Materials, DetailMapsKeepTheirOwnTiling) {
    const auto material =
        convert({.keywords = "_DETAIL_MULX2",
                 .numbers = "_UVSec: 1",
                 .textures = slot("_DetailAlbedoMap", add_png("d", {{1, 2, 3, 4}}), "m_Scale: {x: 8, y: 8}")});
    ASSERT_EQ(material->extra_maps.size(), 1);
    EXPECT_EQ(material->extra_maps[0].first, "detail_albedo_map");
    EXPECT_EQ(material->extra_maps[0].second.scale, Vec2(8));
    EXPECT_EQ(material->extra_maps[0].second.uv_set, 1);
}

TEST_F(Materials, VariantsInheritAndACircleEnds) {
    add_material("Root", {.numbers = "_Metallic: 1, _Glossiness: 1", .textures = png("_MainTex", {{1, 2, 3, 4}})});
    add_material("Variant", {.numbers = "_Glossiness: 0.25", .more = "m_Parent: " + reference_to("Root.mat")});
    add_material("A", {.more = "m_Parent: " + reference_to("B.mat")});
    add_material("B", {.numbers = "_Metallic: 0.5", .more = "m_Parent: " + reference_to("A.mat")});
    EXPECT_EQ(convert("Variant")->metallic, 1);
    EXPECT_EQ(convert("Variant")->roughness, 0.75F);
    EXPECT_TRUE(convert("Variant")->base_color_map);
    EXPECT_NEAR(convert("A")->metallic, 0.214F, close);
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("its own ancestor")));
}

TEST_F(Materials, AMissingOrDamagedTextureCostsItsMapOnly) {
    add_png("good", {{9, 9, 9, 9}});
    std::string file(read_file(folder.path() / "Assets/good.png").text());
    file.replace(file.find("IDAT") + 4, 4, "\xff\xff\xff\xff");
    const auto material = convert({.keywords = "_METALLICGLOSSMAP _EMISSION",
                                   .numbers = "_Metallic: 0.25",
                                   .colors = "_EmissionColor: {r: 1, g: 1, b: 1, a: 1}",
                                   .textures = slot("_MainTex", reference_to("good.png")) +
                                               slot("_MetallicGlossMap", add("bad.png", file)) +
                                               slot("_EmissionMap", reference_to("absent.png"))});
    EXPECT_THAT(material->maps(), ElementsAre(&material->base_color_map));
    EXPECT_NEAR(material->metallic, 0.0509F, close);
    EXPECT_EQ(material->emission, Vec3(0));
    EXPECT_THAT(findings(), ElementsAre(StartsWith("damaged"), StartsWith("missing-asset")));
    EXPECT_EQ(report.contents().totals["textures"].left_out, 2);
}

TEST_F(Materials, FactorsAreAlwaysValid) {
    const auto material = convert(
        {.keywords = "_EMISSION _ALPHATEST_ON _NORMALMAP",
         .numbers = "_Metallic: 7, _Glossiness: NaN, _Cutoff: -1, _BumpScale: Infinity",
         .colors = "_Color: {r: NaN, g: -1, b: 9, a: 2}, _EmissionColor: {r: Infinity, g: 0, b: 0}",
         .textures = png("_BumpMap", {{1, 2, 3, 4}}) + slot("_MainTex", "{fileID: 0}", "m_Scale: {x: NaN, y: 1}")});
    EXPECT_EQ(material->base_color, Vec4(0, 0, 1, 1));
    EXPECT_EQ(Vec4(material->metallic, material->roughness, material->alpha_cutoff, material->normal_scale),
              Vec4(1, 0, 0, 1));
    EXPECT_EQ(Vec4(material->emission, material->emission_strength), Vec4(0, 0, 0, 1));
    EXPECT_EQ(material->normal_map.scale, Vec2(1));
}

TEST_F(Materials, DefaultMaterialsNeedNoFile) {
    add_material("Any", {});
    const Library& library = context().library;
    const Asset& any = *library.find("Assets/Any.mat");
    const Asset* extra = library.resolve(any, library.read({&any, 2100000}).fields["m_Shader"])->asset;
    EXPECT_EQ(convert_material(context(), {extra, 10303})->name, "Default-Material");
    EXPECT_EQ(convert_material(context(), {extra, 10303})->roughness, 0.5F);
    EXPECT_TRUE(convert_material(context(), {extra, 10301})->base_color_map);
    EXPECT_EQ(convert_material(context(), {extra, 1}), stand_in_material(context()));
    EXPECT_NEAR(known_material(context(), *Guid::parse("31321ba15b8f8eb4c954353edc038b1d"))->base_color.r, 0.214F,
                close);
    EXPECT_EQ(known_material(context(), *Guid::parse("00000000000000000000000000000001")), nullptr);
}

TEST_F(Materials, OldMToonIsMigrated) {
    const auto material =
        convert({.shader = "{fileID: 4800000, guid: 1a97144e4ad27a04aafd70f7b915cedb, type: 3}",
                 .numbers = "_ShadeShift: 0, _ShadeToony: 0.9, _OutlineWidthMode: 1, _OutlineWidth: 2",
                 .colors = "_ShadeColor: {r: 0.5, g: 0, b: 0, a: 1}",
                 .textures = png("_SphereAdd", {{1, 2, 3, 255}})});
    ASSERT_TRUE(material->toon);
    EXPECT_NEAR(material->toon->shading_shift, -0.05F, close);
    EXPECT_NEAR(material->toon->shading_toony, 0.95F, close);
    EXPECT_NEAR(material->toon->shade_color.r, 0.214F, close);
    EXPECT_NEAR(material->toon->outline_width, 0.02F, close);
    EXPECT_TRUE(is_copy(material->toon->matcap_map));
}

TEST_F(Materials, LockedPoiyomiGoesByItsTag) {
    const auto material = convert({.shader = reference_to("generated.shader"),
                                   .numbers = "_ShaderOptimizerEnabled: 1, _Mode: 1, _Cutoff: 0.25, _Cull: 0",
                                   .more = "stringTagMap: {OriginalShader: .poiyomi/Poiyomi Toon}"});
    EXPECT_TRUE(material->toon);
    EXPECT_EQ(material->alpha_cutoff, 0.25F);
    EXPECT_TRUE(report.contents().shaders.contains(".poiyomi/Poiyomi Toon"));
}

TEST_F(Materials, AProjectsShaderHidesStalePropertiesAndGivesItsState) {
    const std::string shader = add("Wall.shader", R"(Shader "Custom/Wall" { Properties {
        _Tint ("Tint", Color) = (0, 1, 0, 0.5)  _Bricks ("Albedo", 2D) = "white" {} }
        SubShader { Cull Off Blend SrcAlpha OneMinusSrcAlpha Pass { } } })");
    const auto material = convert({.shader = shader,
                                   .colors = "_Color: {r: 1, g: 0, b: 0, a: 1}",
                                   .textures = png("_MainTex", {{1, 1, 1, 1}}) + png("_Bricks", {{2, 2, 2, 2}})});
    EXPECT_EQ(material->base_color, Vec4(0, 1, 0, 0.5F));
    EXPECT_THAT(pixels_of(material->base_color_map), ElementsAre(Rgba{2, 2, 2, 2}));
    EXPECT_EQ(material->alpha_mode, AlphaMode::blend);
    EXPECT_TRUE(material->is_double_sided && material->is_unlit);
    EXPECT_THAT(findings(), ElementsAre(StartsWith("guessed-shader: Custom/Wall")));
    EXPECT_EQ(report.contents().shaders["Custom/Wall"].mapping, ShaderMapping::guessed);
}

TEST_F(Materials, AShadersOwnIncludesAreRead) {
    add("Code/Inputs.cginc", "#include \"Assets/Curved.cginc\"\nstruct In { float4 tint : COLOR; };");
    add("Curved.cginc", "\xEF\xBB\xBF#include \"Code/Inputs.cginc\"\r\nfloat4 paint(In v) { return v.tint; }");
    const std::string shader = add("Curved.shader", R"(Shader "Curved" { SubShader { Pass { CGPROGRAM
        #include "UnityCG.cginc"
        #include "Curved.cginc"
        ENDCG } } })");
    EXPECT_TRUE(convert({.shader = shader})->uses_vertex_colors);
}

TEST_F(Materials, AGuessPassesOverSlotsWhoseTextureIsGone) {
    const std::string gone = reference_to("gone.png");
    const auto material =
        convert({.shader = reference_to("absent.shadergraph"),
                 .textures = slot("_BaseColorMap", gone) + slot("_NormalMap", gone) + slot("_Albedo", gone) +
                             png("_Base_Color", {{1, 2, 3, 255}}) + png("_Normal", {{128, 128, 255, 255}})});
    ASSERT_TRUE(material->base_color_map && material->normal_map);
    EXPECT_THAT(pixels_of(material->base_color_map), ElementsAre(Rgba{1, 2, 3, 255}));
}

/// Base colour is the sample of a tiled texture, blended to a colour by its own green; smoothness feeds itself.
constexpr std::string_view graph = R"({"m_Properties": [{"m_Id": "tex"}, {"m_Id": "col"}],
 "m_Nodes": [{"m_Id": "T"}, {"m_Id": "C"}, {"m_Id": "U"}, {"m_Id": "S"}, {"m_Id": "L"}, {"m_Id": "B"}, {"m_Id": "O"}, {"m_Id": "G"}],
 "m_Edges": [@T0S1, @U3S2, @S0L0, @C0L1, @S5L2, @L3B0, @O3O0, @O3G0]}
{"m_ObjectId": "tex", "m_Type": "Texture2DShaderProperty", "m_DefaultReferenceName": "Texture2D_1"}
{"m_ObjectId": "col", "m_Type": "ColorShaderProperty", "m_DefaultReferenceName": "Color_2", "m_Value": {"r": 0, "g": 0, "b": 1, "a": 1}}
{"m_ObjectId": "T", "m_Type": "PropertyNode", "m_Property": {"m_Id": "tex"}}
{"m_ObjectId": "C", "m_Type": "PropertyNode", "m_Property": {"m_Id": "col"}}
{"m_ObjectId": "U", "m_Type": "TilingAndOffsetNode", "m_Slots": [{"m_Id": "uv"}, {"m_Id": "1"}, {"m_Id": "2"}]}
{"m_ObjectId": "S", "m_Type": "SampleTexture2DNode", "m_Slots": [{"m_Id": "1"}, {"m_Id": "2"}, {"m_Id": "green"}]}
{"m_ObjectId": "L", "m_Type": "LerpNode", "m_Slots": [{"m_Id": "0"}, {"m_Id": "1"}, {"m_Id": "2"}]}
{"m_ObjectId": "O", "m_Type": "OneMinusNode", "m_Slots": [{"m_Id": "0"}]}
{"m_ObjectId": "B", "m_Type": "BlockNode", "m_SerializedDescriptor": "SurfaceDescription.BaseColor", "m_Slots": [{"m_Id": "base"}]}
{"m_ObjectId": "G", "m_Type": "BlockNode", "m_SerializedDescriptor": "SurfaceDescription.Smoothness", "m_Slots": [{"m_Id": "gloss"}]}
{"m_ObjectId": "0", "m_Id": 0}
{"m_ObjectId": "uv", "m_Type": "UVMaterialSlot", "m_Id": 0}
{"m_ObjectId": "1", "m_Id": 1, "m_Value": {"x": 4, "y": 2}}
{"m_ObjectId": "2", "m_Id": 2, "m_Value": {"x": 0, "y": 0}}
{"m_ObjectId": "green", "m_Type": "Vector1MaterialSlot", "m_Id": 5, "m_SlotType": 1, "m_ShaderOutputName": "G"}
{"m_ObjectId": "base", "m_Id": 0, "m_ShaderOutputName": "BaseColor"}
{"m_ObjectId": "gloss", "m_Id": 0, "m_ShaderOutputName": "Smoothness"}
{"m_ObjectId": "urp", "m_Type": "UniversalTarget", "m_SurfaceType": 0, "m_RenderFace": 0, "m_AllowMaterialOverride": false}
)";

/// Spells out each `@T0S1`: an edge from slot 0 of node T to slot 1 of node S.
std::string with_edges(std::string text) {
    for (size_t at = text.find('@'); at != std::string::npos; at = text.find('@'))
        text.replace(at, 5,
                     fmt::format(R"({{"m_OutputSlot": {{"m_Node": {{"m_Id": "{}"}}, "m_SlotId": {}}}, )"
                                 R"("m_InputSlot": {{"m_Node": {{"m_Id": "{}"}}, "m_SlotId": {}}}}})",
                                 text[at + 1], text[at + 2], text[at + 3], text[at + 4]));
    return text;
}

TEST_F(Materials, AShaderGraphIsFollowedAndBaked) {
    const auto material = convert({.shader = add("Moss.shadergraph", with_edges(std::string(graph))),
                                   .numbers = "_Surface: 1, _Cull: 2",
                                   .textures = png("Texture2D_1", {{200, 0, 0, 255}, {200, 255, 0, 255}})});
    EXPECT_THAT(pixels_of(material->base_color_map), ElementsAre(Rgba{200, 0, 0, 255}, Rgba{0, 0, 255, 255}));
    EXPECT_EQ(material->base_color_map.scale, Vec2(4, 2));
    EXPECT_EQ(material->alpha_mode, AlphaMode::opaque);
    EXPECT_TRUE(material->is_double_sided);
    EXPECT_THAT(findings(), ElementsAre("approximated: Shader Graphs/Moss: glTF does not show a part of the smoothness",
                                        HasSubstr("nodes feed each other in a circle")));
}

TEST_F(Materials, AChainOfNodesThatManyOutputsLengthenEnds) {
    constexpr int length = 9900;
    std::string nodes;
    std::string edges;
    std::string objects = R"(
{"m_ObjectId": "in", "m_Id": 0}
{"m_ObjectId": "base", "m_Id": 0, "m_ShaderOutputName": "BaseColor"})";
    const auto add_node = [&](int id, int source, std::string_view members, std::string_view input) {
        const std::string_view comma = nodes.empty() ? "" : ",";
        nodes += fmt::format(R"({}{{"m_Id": "{:05}"}})", comma, id);
        edges += fmt::format(R"({}{{"m_OutputSlot": {{"m_Node": {{"m_Id": "{:05}"}}}}, )"
                             R"("m_InputSlot": {{"m_Node": {{"m_Id": "{:05}"}}}}}})",
                             comma, source, id);
        objects +=
            '\n' + fmt::format(R"({{"m_ObjectId": "{:05}", {}, "m_Slots": [{{"m_Id": "{}"}}]}})", id, members, input);
    };
    for (int id = 1; id <= length; ++id) {
        add_node(id, id - 1, R"("m_Type": "SaturateNode")", "in");
        if (id % 50 == 0)
            add_node(length + id, id, R"("m_SerializedDescriptor": "SurfaceDescription")",
                     id == length ? "base" : "in");
    }
    const std::string text = fmt::format(R"({{"m_Nodes": [{}], "m_Edges": [{}]}}{})", nodes, edges, objects);
    convert({.shader = add("Long.shadergraph", text)});
    EXPECT_THAT(findings(), testing::Contains(StartsWith("guessed-shader: Shader Graphs/Long")));
}

TEST_F(Materials, SuppliedRowsWin) {
    Arena arena;
    auto table = std::make_shared<ShaderTable>(ShaderTable::built_in());
    table->add(read_json(R"([{"name": "Mine", "extends": "Standard", "shaders": ["stand*"],
                              "metallic": "_A > 1 && !#OFF ? -_A / 8 + 0.5 * 2 : 0"}])",
                         arena));
    settings.shader_table = table;
    EXPECT_EQ(convert({.numbers = "_A: 2"})->metallic, 0.75F);
}

TEST(ShaderTable, ErrorsNameTheField) {
    const auto error_of = [](std::string_view rows) -> std::string {
        try {
            Arena arena;
            ShaderTable().add(read_json(rows, arena));
        } catch (const Error& error) {
            return error.what();
        }
        return {};
    };
    EXPECT_EQ(error_of(R"([{"name": "A", "colour": "_C"}])"),
              "shader family 1: colour: a shader family has no such field");
    EXPECT_EQ(error_of(R"([{"name": "A"}, {"name": "B", "alpha": "(_C"}])"),
              "shader family 2: alpha: column 4: expected )");
    EXPECT_EQ(error_of(R"([{"name": "A", "shaders": "B"}])"), "shader family 1: shaders: expected a list");
    EXPECT_THAT(error_of(R"([{"name": "A", "extends": "B"}])"), HasSubstr("extends: no earlier family"));
    EXPECT_THAT(error_of(R"([{"name": "A", "alpha": ")" + std::string(9999, '(') + "\"}]"), HasSubstr("at most 256"));
    EXPECT_THAT(error_of("[\n{]"), StartsWith("line 2"));
}

TEST_F(Materials, ACustomShaderKeepsEveryValue) {
    settings.custom_shaders = {"custom/water", "Absent"};
    const std::string shader = add("Water.shader", R"(Shader "Custom/Water" { Properties { _Speed ("", Float) = 3
        _Flow ("", Vector) = (0, 0, 0, 0) _Foam ("", 2D) = "" {} } })");
    const auto material = convert({.shader = shader,
                                   .numbers = "_Stale: 1",
                                   .colors = "_Flow: {r: 1, g: 2, b: 3, a: 4}",
                                   .textures = png("_Foam", {{1, 2, 3, 4}})});
    EXPECT_TRUE(material->uses_vertex_colors && material->uses_all_uv_sets);
    JsonWriter values;
    write_json(values, material->custom->values.root());
    const std::string json = values.take();
    EXPECT_THAT(json, HasSubstr(R"("numbers":{"_Speed":3},"colors":{"_Flow":[1,2,3,4]})"));
    ASSERT_EQ(written.size(), 1);
    EXPECT_THAT(json, HasSubstr(R"("file":")" + written.begin()->first));
    EXPECT_THAT(material->custom->chosen_by, testing::ElementsAre("custom/water"));
}

TEST_F(Materials, ImportSettingsChangeThePixels) {
    add_material("Small", {.textures = slot("_MainTex",
                                            add_png("small", {{255, 0, 0, 255}, {0, 0, 0, 255}},
                                                    "maxTextureSize: 2048\n  platformSettings:\n  - {buildTarget: "
                                                    "DefaultTexturePlatform, maxTextureSize: 1}\n"
                                                    "  - {buildTarget: Standalone, maxTextureSize: 64, overridden: 0}\n"
                                                    "  textureSettings: {filterMode: 0, wrapU: 1, wrapV: 2}"))});
    const auto cutout = [&](std::string_view name, std::string_view importer) {
        add_material(name, {.keywords = "_ALPHATEST_ON",
                            .textures = slot("_MainTex", add_png(name, {{30, 30, 30, 9}}, importer))});
    };
    cutout("None", "alphaUsage: 0");
    cutout("Grey", "grayScaleToAlpha: 1\n  textureSettings: {filterMode: -1, wrapMode: 1}");
    add_material("Flip", {.keywords = "_NORMALMAP",
                          .textures = png("_BumpMap", {{128, 100, 250, 255}},
                                          "textureType: 1\n  bumpmap: {flipGreenChannel: 1}")});

    const TextureUse small = convert("Small")->base_color_map;
    EXPECT_THAT(pixels_of(small), ElementsAre(Rgba{188, 0, 0, 255}));
    EXPECT_EQ(std::tuple(small.filter, small.wrap_u, small.wrap_v),
              std::tuple(Filter::point, Wrap::clamp, Wrap::mirror));
    EXPECT_THAT(pixels_of(convert("None")->base_color_map), ElementsAre(Rgba{30, 30, 30, 255}));
    EXPECT_THAT(pixels_of(convert("Grey")->base_color_map), ElementsAre(Rgba{30, 30, 30, 30}));
    EXPECT_EQ(convert("Grey")->base_color_map.wrap_v, Wrap::clamp);
    EXPECT_THAT(pixels_of(convert("Flip")->normal_map), ElementsAre(Rgba{128, 155, 250, 255}));
}

TEST_F(Materials, ATextureObjectsNormalsAreRebuilt) {
    const std::string texture =
        add("n.asset", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!28 &2800000\nTexture2D:\n"
                       "  m_Name: n\n  m_Width: 1\n  m_Height: 2\n  m_TextureFormat: 4\n  image data: 8\n  "
                       "_typelessdata: ff000000ff808080\n");
    const auto material = convert({.keywords = "_NORMALMAP", .textures = slot("_BumpMap", texture)});
    EXPECT_THAT(pixels_of(material->normal_map), ElementsAre(Rgba{128, 128, 255, 255}));
}

} // namespace
} // namespace unprefab::test
