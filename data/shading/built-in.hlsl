// The common names of the built-in render pipeline's includes: UnityCG, Lighting, AutoLight, UnityPBSLighting, UnityUI
// and UnitySprites. language.hlsl explains the hooks.

#define UNITY_PASS_FORWARDBASE 1
#define UNITY_SHOULD_SAMPLE_SH 1

struct appdata_base { float4 vertex : POSITION; float3 normal : NORMAL; float4 texcoord : TEXCOORD0; };
struct appdata_tan : appdata_base { float4 tangent : TANGENT; };
struct appdata_full : appdata_tan {
    float4 texcoord1 : TEXCOORD1; float4 texcoord2 : TEXCOORD2; float4 texcoord3 : TEXCOORD3; float4 color : COLOR;
};
struct appdata_img { float4 vertex : POSITION; float2 texcoord : TEXCOORD0; };
struct v2f_img { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };
v2f_img vert_img(appdata_img v) { return (v2f_img){UnityObjectToClipPos(v.vertex), v.texcoord}; }

// Textures
#define UNITY_DECLARE_TEX2D(name) sampler2D name
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) sampler2D name
#define UNITY_DECLARE_TEX2DARRAY(name) sampler2D name
#define UNITY_DECLARE_TEXCUBE(name) sampler2D name
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name;
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_PASS_TEXCUBE(name) name
#define UNITY_PASS_TEXCUBE_SAMPLER(name, other) name
#define UNITY_SAMPLE_TEX2D(name, uv) __sample(name, uv)
#define UNITY_SAMPLE_TEX2D_LOD(name, uv, level) __sample(name, uv, level)
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, other, uv) __sample(name, uv)
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(name, other, uv, level) __sample(name, uv, level)
#define UNITY_SAMPLE_TEX2DARRAY(name, uv) __sample(name, uv)
#define UNITY_SAMPLE_TEXCUBE(name, direction) __sample(name, direction)
#define UNITY_SAMPLE_TEXCUBE_LOD(name, direction, level) __sample(name, direction)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD(name, other, direction, level) __sample(name, direction)
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) __sample(name, uv)
#define SAMPLE_DEPTH_TEXTURE(name, ...) __sample(name, (0, __VA_ARGS__)).r
#define SAMPLE_RAW_DEPTH_TEXTURE(name, uv) __sample(name, uv)
#define SAMPLE_DEPTH_TEXTURE_PROJ(name, uv) tex2Dproj(name, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(name, uv) __sample(name, uv).r
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
#define UNITY_PROJ_COORD(uv) (uv)
#define UNITY_SPECCUBE_LOD_STEPS 6
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
float3 DecodeHDR(float4 texel, generic instructions) { return texel.rgb; }
float3 DecodeLightmap(float4 texel) { return texel.rgb; }
float3 UnpackScaleNormal(float4 texel, float scale) { return __scaled_normal(texel, scale); }
float3 UnpackNormalWithScale(float4 texel, float scale) { return __scaled_normal(texel, scale); }
float3 UnpackNormalDXT5nm(float4 texel) { return __unpack_normal(texel); }
float3 BlendNormals(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
float2 ParallaxOffset(float height, float depth, float3 view) {
    float3 toward = normalize(view);
    return (height - 0.5) * depth * toward.xy / (toward.z + 0.42);
}

// Colours
bool IsGammaSpace() { return __is_gamma(); }
float3 GammaToLinearSpace(float3 c) { return __srgb_to_linear(c); }
float GammaToLinearSpaceExact(float c) { return __srgb_to_linear(c); }
float3 LinearToGammaSpace(float3 c) { return __linear_to_srgb(c); }
float LinearToGammaSpaceExact(float c) { return __linear_to_srgb(c).r; }
float LinearRgbToLuminance(float3 c) { return dot(c, float3(0.2127, 0.7152, 0.0722)); }
static const float4 unity_ColorSpaceDouble = __is_gamma() ? 2 : float4(4.5948, 4.5948, 4.5948, 2);
static const float4 unity_ColorSpaceGrey = __is_gamma() ? 0.5 : float4(0.214, 0.214, 0.214, 0.5);
static const float4 unity_ColorSpaceLuminance =
    __is_gamma() ? float4(0.22, 0.707, 0.071, 0) : float4(0.0397, 0.458, 0.0061, 1);
static const float4 unity_ColorSpaceDielectricSpec = __is_gamma() ? float4(0.221.xxx, 0.779) : float4(0.04.xxx, 0.96);

// Spaces
float4 UnityObjectToClipPos(float3 p) { return __clip_point(__world_point(p)); }
float4 UnityWorldToClipPos(float3 p) { return __clip_point(p); }
float4 UnityViewToClipPos(float3 p) { return mul(UNITY_MATRIX_P, float4(p, 1)); }
float3 UnityObjectToViewPos(float3 p) { return __view_point(__world_point(p)); }
float3 UnityWorldToViewPos(float3 p) { return __view_point(p); }
float3 UnityObjectToWorldNormal(float3 n) { return normalize(__world_normal(n)); }
float3 UnityObjectToWorldDir(float3 d) { return normalize(__world_direction(d)); }
float3 UnityWorldToObjectDir(float3 d) { return normalize(__object_direction(d)); }
float3 UnityWorldSpaceViewDir(float3 world) { return _WorldSpaceCameraPos - world; }
float3 WorldSpaceViewDir(float3 p) { return _WorldSpaceCameraPos - __world_point(p); }
float3 ObjSpaceViewDir(float3 p) { return __object_direction(WorldSpaceViewDir(p)); }
float3 Unity_SafeNormalize(float3 v) { return normalize(v); }
float2 TransformViewToProjection(float2 v) { return mul(UNITY_MATRIX_P, float4(v, 0, 0)).xy; }
float3 TransformViewToProjection(float3 v) { return mul(UNITY_MATRIX_P, float4(v, 0)).xyz; }
float4 ComputeGrabScreenPos(generic clip_position) { return __screen_point; }
float4 ComputeNonStereoScreenPos(generic clip_position) { return __screen_point; }
float2 TransformStereoScreenSpaceTex(float2 uv, float w) { return uv; }
float4 UnityPixelSnap(float4 clip_position) { return clip_position; }
#define SCALED_NORMAL v.normal
#define COMPUTE_EYEDEPTH(result) result = __input("eye_depth")
#define DECODE_EYEDEPTH(depth) LinearEyeDepth(depth)
#define COMPUTE_DEPTH_01 (__input("eye_depth") * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_V, __world_normal(v.normal)))
#define TANGENT_SPACE_ROTATION \
    float3 binormal = cross(normalize(v.normal), normalize(v.tangent.xyz)) * v.tangent.w; \
    float3x3 rotation = float3x3(v.tangent.xyz, binormal, v.normal)

// Fog, shadows and fading between levels of detail are the destination's.
#define UNITY_FOG_COORDS(index) float fogCoord;
#define UNITY_TRANSFER_FOG(output, position)
#define UNITY_APPLY_FOG(coordinate, color)
#define UNITY_APPLY_FOG_COLOR(coordinate, color, fog)
#define UNITY_APPLY_DITHER_CROSSFADE(position)
#define SHADOW_COORDS(index)
#define UNITY_SHADOW_COORDS(index)
#define LIGHTING_COORDS(first, second)
#define UNITY_LIGHTING_COORDS(first, second)
#define TRANSFER_SHADOW(output)
#define UNITY_TRANSFER_SHADOW(output, uv)
#define UNITY_TRANSFER_LIGHTING(output, uv)
#define TRANSFER_VERTEX_TO_FRAGMENT(output)
#define SHADOW_ATTENUATION(input) __shadow
#define UNITY_SHADOW_ATTENUATION(input, position) __shadow
#define LIGHT_ATTENUATION(input) __shadow
#define UNITY_LIGHT_ATTENUATION(result, input, position) float result = __shadow;

// Light
static const float4 _LightColor0 = float4(__light.xxx, 1);
static const float4 _WorldSpaceLightPos0 = float4(__light_direction, 0);
static const float4 _LightShadowData = 0;
static const float4 unity_4LightPosX0 = 0, unity_4LightPosY0 = 0, unity_4LightPosZ0 = 0, unity_4LightAtten0 = 1;
static const float4 unity_LightColor[8] = 0, unity_LightPosition[8] = 0, unity_LightAtten[8] = 1;
float3 UnityWorldSpaceLightDir(generic position) { return __light_direction; }
float3 WorldSpaceLightDir(generic position) { return __light_direction; }
float3 ObjSpaceLightDir(generic position) { return __light_direction; }
float3 ShadeSH9(generic normal) { return __ambient; }
float3 ShadeSHPerPixel(generic normal, generic ambient, generic position) { return __ambient; }
float3 ShadeVertexLights(generic position, generic normal) { return __light; }
float3 ShadeVertexLightsFull(generic position, generic normal, int count, bool has_spots) { return __light; }
float3 Shade4PointLights(ignored all) { return 0; }

struct UnityLight { float3 color; float3 dir; float ndotl; };
struct UnityIndirect { float3 diffuse; float3 specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };
struct UnityGIInput {
    UnityLight light; float3 worldPos; float3 worldViewDir; float atten; float3 ambient; float4 lightmapUV;
    float4 boxMin[2]; float4 boxMax[2]; float4 probePosition[2]; float4 probeHDR[2];
};
struct Unity_GlossyEnvironmentData { float roughness; float3 reflUVW; };
static const UnityLight __main_light = {__light.xxx, __light_direction, __light};
static const UnityGI __illumination = {__main_light, __ambient.xxx, 0, 0, 0};
UnityGIInput __illumination_input(float3 position, float3 view) {
    UnityGIInput data = (UnityGIInput)0;
    data.light = __main_light;
    data.worldPos = position;
    data.worldViewDir = view;
    data.atten = __shadow;
    return data;
}
UnityGI UnityGlobalIllumination(ignored all) { return __illumination; }
UnityGI UnityGI_Base(ignored all) { return __illumination; }
float3 UnityGI_IndirectSpecular(ignored all) { return __reflection(); }
float3 Unity_GlossyEnvironment(ignored all) { return __reflection(); }
Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(ignored all) { return 0; }
#define UNITY_GI(result, surface, data) result = __illumination;
float3 BoxProjectedCubemapDirection(float3 ray, generic at, generic centre, generic low, generic high) { return ray; }

// Neutral light makes no highlights.
generic Pow4(generic x) { return x * x * x * x; }
generic Pow5(generic x) { return x * x * x * x * x; }
float DotClamped(float3 a, float3 b) { return saturate(dot(a, b)); }
float LambertTerm(float3 normal, float3 light) { return saturate(dot(normal, light)); }
float GGXTerm(float highlight, float roughness) { return 0; }
float NDFBlinnPhongNormalizedTerm(float highlight, float sharpness) { return 0; }
float SmithJointGGXVisibilityTerm(float facing, float view, float roughness) { return 0; }
float SmithBeckmannVisibilityTerm(float facing, float view, float roughness) { return 0; }
float DisneyDiffuse(float view, float facing, float halfway, float roughness) { return 1; }
float3 FresnelTerm(float3 head_on, float facing) { return lerp(head_on, 1, Pow5(1 - facing)); }
float3 FresnelLerp(float3 head_on, float3 grazing, float facing) { return lerp(head_on, grazing, Pow5(1 - facing)); }
float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToRoughness(float roughness) { return roughness * roughness; }
float SpecularStrength(float3 specular) { return max(max(specular.r, specular.g), specular.b); }
float LerpOneTo(float b, float t) { return lerp(1, b, t); }
// These leave the albedo whole, since it is the base colour that is looked for.
float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 specular, out float diffuse_share) {
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    diffuse_share = unity_ColorSpaceDielectricSpec.a * (1 - metallic);
    __lit_surface(0, metallic, 0, 0, 1);
    return albedo;
}
float3 EnergyConservationBetweenDiffuseAndSpecular(float3 albedo, float3 specular, out float diffuse_share) {
    diffuse_share = 1 - SpecularStrength(specular);
    return albedo;
}
float4 UNITY_BRDF_PBS(float3 albedo, float3 specular, float diffuse_share, float smoothness, float3 normal, float3 view,
                      generic light, generic indirect) {
    __lit_surface(normal, 0, specular, smoothness, 1);
    return float4(albedo * __light, 1);
}
#define BRDF1_Unity_PBS UNITY_BRDF_PBS

// Surface shaders
struct __Surface { float3 Albedo; float3 Normal; float3 Emission; float Alpha; };
struct SurfaceOutput : __Surface { float Specular; float Gloss; };
struct SurfaceOutputStandard : __Surface { float Metallic; float Smoothness; float Occlusion; };
struct SurfaceOutputStandardSpecular : __Surface { float3 Specular; float Smoothness; float Occlusion; };
float4 LightingLambert(SurfaceOutput s, UnityGI gi) {
    __lit_surface(s.Normal, 0, 0, 0, 1);
    return float4(s.Albedo * __light, s.Alpha);
}
float4 LightingBlinnPhong(SurfaceOutput s, float3 view, UnityGI gi) {
    // The smoothness whose highlight is as wide.
    __lit_surface(s.Normal, 0, 0, saturate(s.Gloss * 4) * (1 - pow(2 / (128 * s.Specular + 2), 0.25)), 1);
    return float4(s.Albedo * __light, s.Alpha);
}
float4 LightingStandard(SurfaceOutputStandard s, float3 view, UnityGI gi) {
    __lit_surface(s.Normal, s.Metallic, 0, s.Smoothness, s.Occlusion);
    return float4(s.Albedo * __light, s.Alpha);
}
float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 view, UnityGI gi) {
    __lit_surface(s.Normal, 0, s.Specular, s.Smoothness, s.Occlusion);
    return float4(s.Albedo * __light, s.Alpha);
}
void LightingStandard_GI(ignored all) {}
void LightingStandardSpecular_GI(ignored all) {}
void LightingLambert_GI(ignored all) {}
#define INTERNAL_DATA
#define WorldNormalVector(input, normal) mul(normal, __frame_of_mesh)
#define WorldReflectionVector(input, normal) reflect(input.worldRefl, mul(normal, __frame_of_mesh))

// The pass that copies of the Standard shader include
struct __Varyings { float4 at : SV_POSITION; float2 uv : TEXCOORD0; };
__Varyings vertBase(appdata_base v) {
    return (__Varyings){UnityObjectToClipPos(v.vertex), TRANSFORM_TEX(v.texcoord, _MainTex)};
}
float4 fragBase(__Varyings i) : SV_Target {
    float4 base = __sample(_MainTex, i.uv) * _Color;
    if (__defined("_ALPHATEST_ON")) clip(base.a - _Cutoff);
    float2 gloss = __defined("_METALLICGLOSSMAP") ? __sample(_MetallicGlossMap, i.uv).ra * float2(1, _GlossMapScale)
                                                  : float2(_Metallic, _Glossiness);
    bool by_specular = !__has_property("_Metallic");
    float4 specular = __defined("_SPECGLOSSMAP") ? __sample(_SpecGlossMap, i.uv) : float4(_SpecColor.rgb, _Glossiness);
    __lit_surface(__defined("_NORMALMAP") ? __scaled_normal(__sample(_BumpMap, i.uv), _BumpScale) : 0,
                  by_specular ? 0 : gloss.x, by_specular ? specular.rgb : 0, by_specular ? specular.a : gloss.y,
                  lerp(1, __sample(_OcclusionMap, i.uv).g, _OcclusionStrength));
    float3 emission = __defined("_EMISSION") ? __sample(_EmissionMap, i.uv).rgb * _EmissionColor.rgb : 0;
    return float4(base.rgb * (__defined("_ALPHAPREMULTIPLY_ON") ? base.a : 1) * __light + emission, base.a);
}
__Varyings vertForwardBase(appdata_base v) { return vertBase(v); }
float4 fragForwardBase(__Varyings i) : SV_Target { return fragBase(i); }

// Sprites and UI
static const float4 _TextureSampleAdd = 0, _RendererColor = 1, _Flip = 1;
static const float4 _ClipRect = float4(-32767, -32767, 32767, 32767);
static const float _EnableExternalAlpha = 0, _AlphaSplitEnabled = 0;
float UnityGet2DClipping(float2 position, float4 rectangle) { return 1; }
float4 UnityFlipSprite(float3 position, float2 flip) { return float4(position, 1); }
struct appdata_t { float4 vertex : POSITION; float4 color : COLOR; float2 texcoord : TEXCOORD0; };
struct v2f { float4 vertex : SV_POSITION; float4 color : COLOR; float2 texcoord : TEXCOORD0; };
v2f SpriteVert(appdata_t v) { return (v2f){UnityObjectToClipPos(v.vertex), v.color * _Color, v.texcoord}; }
float4 SampleSpriteTexture(float2 uv) { return __sample(_MainTex, uv); }
float4 SpriteFrag(v2f i) : SV_Target {
    float4 color = SampleSpriteTexture(i.texcoord) * i.color;
    return float4(color.rgb * color.a, color.a);
}
