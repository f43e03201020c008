// The common names of the Universal Render Pipeline's shader library, and of the core library below it.
// language.hlsl explains the hooks.

// Textures
#define TEXTURE2D(name) sampler2D name
#define TEXTURE2D_X(name) sampler2D name
#define TEXTURE2D_HALF(name) sampler2D name
#define TEXTURE2D_FLOAT(name) sampler2D name
#define TEXTURE2D_X_FLOAT(name) sampler2D name
#define TEXTURE2D_ARRAY(name) sampler2D name
#define TEXTURE3D(name) sampler2D name
#define TEXTURECUBE(name) sampler2D name
#define SAMPLER(name) SamplerState name
#define TEXTURE2D_PARAM(name, state) sampler2D name, SamplerState state
#define TEXTURE2D_ARGS(name, state) name, state
#define SAMPLE_TEXTURE2D(name, state, uv) (name).Sample(state, uv)
#define SAMPLE_TEXTURE2D_X(name, state, uv) (name).Sample(state, uv)
#define SAMPLE_TEXTURE2D_BIAS(name, state, uv, bias) (name).Sample(state, uv)
#define SAMPLE_TEXTURE2D_GRAD(name, state, uv, dx, dy) (name).Sample(state, uv)
#define SAMPLE_TEXTURE2D_LOD(name, state, uv, level) (name).SampleLevel(state, uv, level)
#define SAMPLE_TEXTURE2D_X_LOD(name, state, uv, level) (name).SampleLevel(state, uv, level)
#define SAMPLE_TEXTURE2D_ARRAY(name, state, uv, layer) __sample(name, uv)
#define SAMPLE_TEXTURE3D(name, state, at) __sample(name, at)
#define SAMPLE_TEXTURECUBE(name, state, direction) __sample(name, direction)
#define SAMPLE_TEXTURECUBE_LOD(name, state, direction, level) __sample(name, direction)
generic UnityBuildTexture2DStructNoScale(generic map) { return map; }
float3 UnpackNormalScale(float4 texel, float scale) { return __scaled_normal(texel, scale); }
float3 UnpackNormalRGB(float4 texel, float scale = 1) { return (texel.rgb * 2 - 1) * float3(scale, scale, 1); }
float3 DecodeHDREnvironment(float4 texel, generic instructions) { return texel.rgb; }
float3 BlendNormal(float3 a, float3 b) { return BlendNormals(a, b); }
float3 BlendNormalRNM(float3 base, float3 detail) {
    float3 up = base + float3(0, 0, 1);
    float3 turned = detail * float3(-1, -1, 1);
    return up * dot(up, turned) / up.z - turned;
}
float3 SampleSceneColor(float2 uv) { return __sample(_CameraOpaqueTexture, uv).rgb; }
float SampleSceneDepth(float2 uv) { return __sample(_CameraDepthTexture, uv).r; }
#define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) SampleSceneColor(uv)
#define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) SampleSceneDepth(uv)
#define SHADERGRAPH_OBJECT_POSITION __world_point(0)

// Arithmetic and colours
generic SafeNormalize(generic v) { return normalize(v); }
generic PositivePow(generic base, generic exponent) { return pow(abs(base), exponent); }
generic Sq(generic x) { return x * x; }
generic Max3(generic a, generic b, generic c) { return max(max(a, b), c); }
generic Min3(generic a, generic b, generic c) { return min(min(a, b), c); }
generic DegToRad(generic x) { return radians(x); }
generic SRGBToLinear(generic c) { return __srgb_to_linear(c); }
float3 LinearToSRGB(float3 c) { return __linear_to_srgb(c); }
float3 HsvToRgb(float3 hsv) {
    float3 pure = saturate(abs(frac(hsv.x + float3(3, 2, 1) / 3) * 6 - 3) - 1);
    return hsv.z * lerp(1, pure, hsv.y);
}
float3 RgbToHsv(float3 c) {
    float high = Max3(c.r, c.g, c.b);
    float range = high - Min3(c.r, c.g, c.b);
    float3 sixths = (c.gbr - c.brg) / (range + 1e-10) + float3(0, 2, 4);
    return float3(frac((high == c.r ? sixths.x : high == c.g ? sixths.y : sixths.z) / 6), range / (high + 1e-10), high);
}

// Spaces
float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_M; }
float4x4 GetWorldToObjectMatrix() { return UNITY_MATRIX_I_M; }
float4x4 GetWorldToViewMatrix() { return UNITY_MATRIX_V; }
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_VP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float GetOddNegativeScale() { return 1; }
float3 GetAbsolutePositionWS(float3 p) { return p; }
float3 GetCameraRelativePositionWS(float3 p) { return p; }
float3 __unit_if(bool is_wanted, float3 v) { return is_wanted ? normalize(v) : v; }
float3 TransformObjectToWorld(float3 p) { return __world_point(p); }
float3 TransformWorldToObject(float3 p) { return __object_point(p); }
float3 TransformWorldToView(float3 p) { return __view_point(p); }
float4 TransformObjectToHClip(float3 p) { return __clip_point(__world_point(p)); }
float4 TransformWorldToHClip(float3 p) { return __clip_point(p); }
float4 TransformWViewToHClip(float3 p) { return mul(UNITY_MATRIX_P, float4(p, 1)); }
float3 TransformObjectToWorldDir(float3 d, bool unit = true) { return __unit_if(unit, __world_direction(d)); }
float3 TransformWorldToObjectDir(float3 d, bool unit = true) { return __unit_if(unit, __object_direction(d)); }
float3 TransformObjectToWorldNormal(float3 n, bool unit = true) { return __unit_if(unit, __world_normal(n)); }
float3 TransformWorldToObjectNormal(float3 n, bool unit = true) { return __unit_if(unit, mul(n, (float3x3)UNITY_MATRIX_M)); }
float3 TransformWorldToViewDir(float3 d, bool unit = false) { return __unit_if(unit, mul((float3x3)UNITY_MATRIX_V, d)); }
float3 TransformWorldToHClipDir(float3 d, bool unit = false) { return __unit_if(unit, mul((float3x3)UNITY_MATRIX_VP, d)); }
float3 TransformTangentToWorld(float3 d, float3x3 frame, bool unit = false) { return __unit_if(unit, mul(d, frame)); }
float3 TransformWorldToTangent(float3 d, float3x3 frame) { return mul(frame, d); }
float3x3 CreateTangentToWorld(float3 n, float3 t, float sign) { return float3x3(t, cross(n, t) * sign, n); }
float3 NormalizeNormalPerVertex(float3 n) { return normalize(n); }
float3 NormalizeNormalPerPixel(float3 n) { return normalize(n); }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetViewForwardDir() { return mul((float3x3)UNITY_MATRIX_I_V, float3(0, 0, -1)); }
float3 GetWorldSpaceViewDir(float3 p) { return _WorldSpaceCameraPos - p; }
float3 GetWorldSpaceNormalizeViewDir(float3 p) { return normalize(_WorldSpaceCameraPos - p); }
bool IsPerspectiveProjection() { return true; }
float4 GetScaledScreenParams() { return _ScreenParams; }
float2 GetNormalizedScreenSpaceUV(generic pixel) { return __input("screen_position"); }
struct VertexPositionInputs { float3 positionWS; float3 positionVS; float4 positionCS; float4 positionNDC; };
struct VertexNormalInputs { float3 tangentWS; float3 bitangentWS; float3 normalWS; };
VertexPositionInputs GetVertexPositionInputs(float3 p) {
    float3 world = __world_point(p);
    return (VertexPositionInputs){world, __view_point(world), __clip_point(world), __screen_point};
}
VertexNormalInputs GetVertexNormalInputs(float3 normal, float4 tangent = float4(1, 0, 0, 1)) {
    return (VertexNormalInputs)__tangent_frame(normal, tangent);
}

// Fog, shadows, decals and further lights are the destination's.
float ComputeFogFactor(ignored all) { return 0; }
float InitializeInputDataFog(ignored all) { return 0; }
float4 TransformWorldToShadowCoord(ignored all) { return 0; }
float4 GetShadowCoord(ignored all) { return 0; }
float MainLightRealtimeShadow(ignored all) { return __shadow; }
float MainLightShadow(ignored all) { return __shadow; }
int GetAdditionalLightsCount(ignored all) { return 0; }
float3 VertexLighting(ignored all) { return 0; }
#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0; lightIndex < 0; ++lightIndex) {
#define LIGHT_LOOP_END }
#define DECLARE_LIGHTMAP_OR_SH(lightmap, harmonics, index) float3 harmonics
#define OUTPUT_LIGHTMAP_UV(uv, tiling, result)
#define OUTPUT_SH(normal, result)
#define OUTPUT_SH4(...)
#define SAMPLE_GI(...) __ambient.xxx
#define SAMPLE_SHADOWMASK(uv) float4(1, 1, 1, 1)
#define SETUP_DEBUG_TEXTURE_DATA(...)
void MixRealtimeAndBakedGI(ignored all) {}
void ApplyDecalToSurfaceData(ignored all) {}
void LODFadeCrossFade(ignored all) {}
float3 GlossyEnvironmentReflection(ignored all) { return __reflection(); }
float3 MixFog(float3 color, float factor) { return color; }
float3 MixFogColor(float3 color, float3 fog, float factor) { return color; }

// Light
struct Light { float3 direction; float3 color; float distanceAttenuation; float shadowAttenuation; uint layerMask; };
static const float4 _MainLightPosition = float4(__light_direction, 0), _MainLightColor = float4(__light.xxx, 1);
Light GetMainLight(generic shadow = 0, generic position = 0, generic mask = 0) {
    return (Light){__light_direction, __light.xxx, 1, __shadow, 1};
}
Light GetAdditionalLight(generic index, generic position, generic mask = 0) { return (Light)0; }
float3 SampleSH(generic normal) { return __ambient; }
float3 SampleSHVertex(generic normal) { return 0; }
float3 SampleSHPixel(generic from_vertex, generic normal) { return __ambient; }
float3 LightingLambert(float3 color, float3 toward, float3 normal) { return color * saturate(dot(normal, toward)); }
float3 LightingSpecular(ignored all) { return 0; }

generic F_Schlick(generic head_on, float facing) { return lerp(head_on, 1, Pow5(1 - facing)); }

struct InputData {
    float3 positionWS; float4 positionCS; float3 normalWS; float3 viewDirectionWS; float4 shadowCoord; float fogCoord;
    float3 vertexLighting; float3 bakedGI; float2 normalizedScreenSpaceUV; float4 shadowMask; float3x3 tangentToWorld;
};
struct SurfaceData {
    float3 albedo; float3 specular; float metallic; float smoothness; float3 normalTS; float3 emission;
    float occlusion; float alpha; float clearCoatMask; float clearCoatSmoothness;
};
float4 UniversalFragmentPBR(InputData input, float3 albedo, float metallic, float3 specular, float smoothness,
                            float occlusion, float3 emission, float alpha) {
    bool by_specular = __defined("_SPECULAR_SETUP");
    __lit_surface(input.normalWS, by_specular ? 0 : metallic, by_specular ? specular : 0, smoothness, occlusion);
    return float4(albedo * __light + emission, alpha);
}
float4 UniversalFragmentPBR(InputData input, SurfaceData s) {
    return UniversalFragmentPBR(input, s.albedo, s.metallic, s.specular, s.smoothness, s.occlusion, s.emission, s.alpha);
}
#define LightweightFragmentPBR UniversalFragmentPBR
float4 UniversalFragmentBlinnPhong(InputData input, float3 albedo, float4 specular, float smoothness, float3 emission,
                                   float alpha, float3 normal = 0) {
    return UniversalFragmentPBR(input, albedo, 0, 0, 0, 1, emission, alpha);
}
float4 UniversalFragmentBlinnPhong(InputData input, SurfaceData s) {
    return UniversalFragmentPBR(input, s.albedo, 0, 0, s.smoothness, 1, s.emission, s.alpha);
}
float4 UniversalFragmentUnlit(InputData input, float3 color, float alpha) { return float4(color, alpha); }
struct BRDFData { float3 albedo; float3 diffuse; float3 specular; float perceptualRoughness; float roughness; };
void InitializeBRDFData(float3 albedo, float metallic, float3 specular, float smoothness, float alpha, out BRDFData data) {
    UniversalFragmentPBR((InputData)0, albedo, metallic, specular, smoothness, 1, 0, alpha);
    data = (BRDFData){albedo, albedo, lerp(0.04, albedo, metallic), 1 - smoothness, Sq(1 - smoothness)};
}
void InitializeBRDFData(SurfaceData s, out BRDFData data) {
    InitializeBRDFData(s.albedo, s.metallic, s.specular, s.smoothness, s.alpha, data);
}
float3 GlobalIllumination(BRDFData data, generic a, generic b, generic c, generic d, generic e = 0) {
    return data.diffuse * __ambient;
}
float3 LightingPhysicallyBased(BRDFData data, Light light, float3 normal, float3 view) {
    return data.diffuse * light.color * dot(normal, light.direction);
}

// What URP's own shaders read their properties with
void AlphaDiscard(float alpha, float cutoff, float offset = 0) {
    if (__defined("_ALPHATEST_ON")) clip(alpha - cutoff + offset);
}
float OutputAlpha(float alpha, float surface_type = 0) { return alpha; }
float3 AlphaModulate(float3 albedo, float alpha) { return albedo; }
float Alpha(float texel_alpha, float4 color, float cutoff) {
    float alpha = __defined("_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A") ? color.a : texel_alpha * color.a;
    AlphaDiscard(alpha, cutoff);
    return alpha;
}
float4 SampleAlbedoAlpha(float2 uv, sampler2D map, generic state) { return __sample(map, uv); }
float3 SampleNormal(float2 uv, sampler2D map, generic state, float scale = 1) {
    return __defined("_NORMALMAP") ? __scaled_normal(__sample(map, uv), scale) : float3(0, 0, 1);
}
float3 SampleEmission(float2 uv, float3 color, sampler2D map, generic state) {
    return __defined("_EMISSION") ? __sample(map, uv).rgb * color : 0;
}
void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData s) {
    float4 base = __sample(_BaseMap, uv);
    float4 gloss = __defined("_METALLICSPECGLOSSMAP") ? __sample(_MetallicGlossMap, uv) : float4(_Metallic, 0, 0, 1);
    s.albedo = base.rgb * _BaseColor.rgb;
    s.alpha = Alpha(base.a, _BaseColor, _Cutoff);
    s.metallic = gloss.r;
    s.specular = _SpecColor.rgb;
    s.smoothness = gloss.a * _Smoothness;
    s.normalTS = SampleNormal(uv, _BumpMap, 0, _BumpScale);
    s.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, 0);
    s.occlusion = __defined("_OCCLUSIONMAP") ? lerp(1, __sample(_OcclusionMap, uv).g, _OcclusionStrength) : 1;
}
__Varyings LitPassVertex(appdata_base v) {
    return (__Varyings){TransformObjectToHClip(v.vertex), TRANSFORM_TEX(v.texcoord, _BaseMap)};
}
float4 LitPassFragment(__Varyings i) : SV_Target {
    SurfaceData s;
    InitializeStandardLitSurfaceData(i.uv, s);
    InputData input = (InputData)0;
    input.normalWS = s.normalTS;
    return UniversalFragmentPBR(input, s);
}
