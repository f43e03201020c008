// HLSL's and Cg's functions, and what all of Unity's render pipelines give a shader. The files of this folder stand in
// for Unity's includes when a shader's code is read; docs/shaders.md says how to add to them.
//
// `generic` is a type that takes any value, and a lone parameter of the type `ignored` takes any arguments.
// These are the interpreter's hooks:
//   __input(name), __matrix(name)    an input of the graph; one of its transforms
//   __sample(texture, uv[, level])   __unpack_normal(texel)   __srgb_to_linear(x)
//   __unknown(note), __flawed(note, value)    what cannot be had; a stand-in, with the line for the report
//   __defined(macro), __has_property(name), __is_gamma()
//   __lit_surface(normal, metallic, specular, smoothness, occlusion)    what a lighting function was given

#define UNITY_VERSION 202230
#define SHADER_TARGET 45
#define SHADER_API_D3D11 1
#define SHADER_API_DESKTOP 1
#define SHADER_STAGE_VERTEX 1
#define SHADER_STAGE_FRAGMENT 1
#define UNITY_COMPILER_HLSL 1
#define UNITY_REVERSED_Z 1
#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_RAW_FAR_CLIP_VALUE 0.0
#define UNITY_CAN_COMPILE_TESSELLATION 1
#define DIRECTIONAL 1

// Hints to the compiler, and what serves instancing and stereo rendering.
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_UNROLL
#define UNITY_UNROLLX(count)
#define UNITY_LOOP
#define UNITY_FASTOPT
#define CBUFFER_START(name)
#define CBUFFER_END
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_INSTANCING_CBUFFER_START(name)
#define UNITY_INSTANCING_CBUFFER_END
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
#define UNITY_ACCESS_INSTANCED_PROP(...) (0, __VA_ARGS__)
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(input, output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define ZERO_INITIALIZE(type, name) name = (type)0;
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_VPOS_TYPE float4
#define FRONT_FACE_TYPE bool
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define IS_FRONT_VFACE(face, front, back) ((face) ? (front) : (back))
static const int unity_StereoEyeIndex = 0;

static const float PI = 3.14159265, UNITY_PI = 3.14159265;
static const float TWO_PI = 2 * UNITY_PI, UNITY_TWO_PI = 2 * UNITY_PI;
static const float FOUR_PI = 4 * UNITY_PI, UNITY_FOUR_PI = 4 * UNITY_PI;
static const float HALF_PI = UNITY_PI / 2, UNITY_HALF_PI = UNITY_PI / 2;
static const float INV_PI = 1 / UNITY_PI, UNITY_INV_PI = 1 / UNITY_PI;
static const float INV_TWO_PI = 0.5 / UNITY_PI, UNITY_INV_TWO_PI = 0.5 / UNITY_PI;
static const float FLT_EPS = 5.96e-8, FLT_MIN = 1.18e-38, FLT_MAX = 3e38, HALF_MIN = 6.1e-5, HALF_MAX = 65504;

generic rsqrt(generic x) { return 1.0 / sqrt(x); }
generic rcp(generic x) { return 1.0 / x; }
generic exp2(generic x) { return pow(2, x); }
generic log2(generic x) { return log(x) * 1.442695; }
generic log10(generic x) { return log(x) * 0.4342945; }
generic sinh(generic x) { return (exp(x) - exp(-x)) / 2; }
generic cosh(generic x) { return (exp(x) + exp(-x)) / 2; }
generic tanh(generic x) { return 1 - 2 / (exp(2 * clamp(x, -20, 20)) + 1); }
generic degrees(generic x) { return x * 57.29578; }
generic radians(generic x) { return x * 0.01745329; }
generic mad(generic a, generic b, generic c) { return a * b + c; }
generic ldexp(generic x, generic exponent) { return x * pow(2, exponent); }
generic modf(generic x, out generic whole) { whole = trunc(x); return x - whole; }
void sincos(generic x, out generic sine, out generic cosine) { sine = sin(x); cosine = cos(x); }
generic ddx_fine(generic x) { return ddx(x); }
generic ddy_fine(generic x) { return ddy(x); }
generic ddx_coarse(generic x) { return ddx(x); }
generic ddy_coarse(generic x) { return ddy(x); }
generic fwidth(generic x) { return abs(ddx(x)) + abs(ddy(x)); }
bool isnan(generic x) { return false; }
bool isinf(generic x) { return false; }
bool isfinite(generic x) { return true; }
float distance(generic a, generic b) { return length(a - b); }
generic reflect(generic ray, generic normal) { return ray - 2 * dot(normal, ray) * normal; }
generic faceforward(generic normal, generic ray, generic facing) { return dot(ray, facing) < 0 ? normal : -normal; }
generic refract(generic ray, generic normal, float ratio) {
    float along = dot(normal, ray);
    float square = 1 - ratio * ratio * (1 - along * along);
    return (ratio * ray - (ratio * along + sqrt(max(square, 0))) * normal) * step(0, square);
}
float4 lit(float facing, float highlight, float sharpness) {
    return float4(1, max(facing, 0), min(facing, highlight) > 0 ? pow(highlight, sharpness) : 0, 1);
}
float determinant(float2x2 m) { return m[0].x * m[1].y - m[0].y * m[1].x; }
float determinant(float3x3 m) { return dot(m[0], cross(m[1], m[2])); }

float4 tex1D(sampler2D map, float u) { return __sample(map, float2(u, 0.5)); }
float4 tex2D(sampler2D map, float2 uv, float2 dx = 0, float2 dy = 0) { return __sample(map, uv); }
float4 tex2Dgrad(sampler2D map, float2 uv, float2 dx, float2 dy) { return __sample(map, uv); }
float4 tex2Dbias(sampler2D map, float4 uv) { return __sample(map, uv.xy); }
float4 tex2Dlod(sampler2D map, float4 uv) { return __sample(map, uv.xy, uv.w); }
float4 tex2Dproj(sampler2D map, float3 uv) { return __sample(map, uv.xy / uv.z); }
float4 tex2Dproj(sampler2D map, float4 uv) { return __sample(map, uv.xy / uv.w); }
float4 tex3D(sampler3D map, generic at) { return __sample(map, at); }
float4 tex3Dlod(sampler3D map, generic at) { return __sample(map, at); }
float4 texCUBE(samplerCUBE map, generic direction) { return __sample(map, direction); }
float4 texCUBElod(samplerCUBE map, generic direction) { return __sample(map, direction); }
float4 texCUBEbias(samplerCUBE map, generic direction) { return __sample(map, direction); }

#define TRANSFORM_TEX(uv, name) ((uv).xy * name##_ST.xy + name##_ST.zw)
float2 __tiled(float2 uv, float4 tiling) { return uv * tiling.xy + tiling.zw; }
float2 __transformed_uv(sampler2D map, float2 uv) { return __tiled(uv, map.scaleTranslate); }
float3 __scaled_normal(generic texel, float scale) { return __unpack_normal(texel) * float3(scale, scale, 1); }
float3 UnpackNormal(generic texel) { return __unpack_normal(texel); }
float3 UnpackNormalmapRGorAG(generic texel, float scale = 1) { return __scaled_normal(texel, scale); }
float3 __linear_to_srgb(float3 c) { return max(1.055 * pow(max(c, 0), 1 / 2.4) - 0.055, 0); }
float Luminance(float3 c) { return dot(c, __is_gamma() ? float3(0.22, 0.707, 0.071) : float3(0.2127, 0.7152, 0.0722)); }
float LerpWhiteTo(float b, float t) { return lerp(1, b, t); }
float3 LerpWhiteTo(float3 b, float t) { return lerp(1, b, t); }

static const float __seconds = __input("time");
static const float4 _Time = float4(__seconds / 20, __seconds, __seconds * 2, __seconds * 3);
static const float4 _SinTime = float4(sin(__seconds / 8), sin(__seconds / 4), sin(__seconds / 2), sin(__seconds));
static const float4 _CosTime = float4(cos(__seconds / 8), cos(__seconds / 4), cos(__seconds / 2), cos(__seconds));
static const float4 _TimeParameters = float4(__seconds, sin(__seconds), cos(__seconds), 0);
static const float4 unity_DeltaTime = float4(1 / 60.0, 60, 1 / 60.0, 60);

static const float4x4 unity_ObjectToWorld = __matrix("object_to_world");
static const float4x4 unity_WorldToObject = __matrix("world_to_object");
static const float4x4 UNITY_MATRIX_M = unity_ObjectToWorld, _Object2World = unity_ObjectToWorld;
static const float4x4 UNITY_MATRIX_I_M = unity_WorldToObject, _World2Object = unity_WorldToObject;
static const float4x4 UNITY_MATRIX_V = __matrix("world_to_view"), unity_MatrixV = UNITY_MATRIX_V;
static const float4x4 UNITY_MATRIX_I_V = __matrix("view_to_world"), unity_MatrixInvV = UNITY_MATRIX_I_V;
static const float4x4 UNITY_MATRIX_P = __matrix("view_to_clip"), unity_CameraProjection = UNITY_MATRIX_P;
static const float4x4 UNITY_MATRIX_VP = mul(UNITY_MATRIX_P, UNITY_MATRIX_V), unity_MatrixVP = UNITY_MATRIX_VP;
static const float4x4 UNITY_MATRIX_MV = mul(UNITY_MATRIX_V, UNITY_MATRIX_M);
static const float4x4 UNITY_MATRIX_MVP = mul(UNITY_MATRIX_VP, UNITY_MATRIX_M);
static const float4x4 UNITY_MATRIX_T_MV = transpose(UNITY_MATRIX_MV);
static const float4x4 UNITY_MATRIX_IT_MV = transpose(mul(unity_WorldToObject, UNITY_MATRIX_I_V));
static const float4x4 __looking_along_z = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1);
static const float4x4 unity_CameraToWorld = mul(UNITY_MATRIX_I_V, __looking_along_z);
static const float4x4 unity_WorldToCamera = mul(__looking_along_z, UNITY_MATRIX_V);
static const float4 unity_WorldTransformParams = 1, unity_Scale = 1, unity_LODFade = 1;

float3 __world_point(float3 p) { return mul(unity_ObjectToWorld, float4(p, 1)).xyz; }
float3 __world_direction(float3 d) { return mul((float3x3)unity_ObjectToWorld, d); }
float3 __world_normal(float3 n) { return mul(n, (float3x3)unity_WorldToObject); }
float3 __object_point(float3 p) { return mul(unity_WorldToObject, float4(p, 1)).xyz; }
float3 __object_direction(float3 d) { return mul((float3x3)unity_WorldToObject, d); }
float3 __view_point(float3 world) { return mul(UNITY_MATRIX_V, float4(world, 1)).xyz; }
float4 __clip_point(float3 world) { return mul(UNITY_MATRIX_VP, float4(world, 1)); }
// Its rows are the tangent, the bitangent and the normal, in the world.
float3x3 __tangent_frame(float3 normal, float4 tangent) {
    float3 n = normalize(__world_normal(normal));
    float3 t = normalize(__world_direction(tangent.xyz));
    return float3x3(t, cross(n, t) * tangent.w, n);
}
static const float3x3 __frame_of_mesh = __tangent_frame(__input("normal"), __input("tangent"));

// The camera is Unity's default one. A value of the depth buffer is one over the distance along the view.
static const float3 _WorldSpaceCameraPos = __input("camera_position");
static const float4 _ProjectionParams = float4(1, 0.3, 1000, 0.001);
static const float4 _ZBufferParams = float4(1000, 0, 1, 0);
static const float4 unity_OrthoParams = float4(1, 1, 0, 0);
static const float4 _ScreenParams = float4(__input("screen_size"), 1 + 1 / __input("screen_size"));
static const float4 _ScaledScreenParams = _ScreenParams;
static const float4 __screen_point =
    float4(__input("screen_position") * __input("eye_depth"), 1, __input("eye_depth"));
static const float4 __pixel =
    float4(__input("screen_position") * __input("screen_size"), 1 / __input("eye_depth"), __input("eye_depth"));
sampler2D _CameraDepthTexture, _CameraOpaqueTexture;
float4 ComputeScreenPos(generic clip_position, float sign = 1) { return __screen_point; }
float LinearEyeDepth(float depth, float4 buffer = 0) { return 1 / depth; }
float Linear01Depth(float depth, float4 buffer = 0) { return 1 / depth / _ProjectionParams.z; }
generic UnityStereoTransformScreenSpaceTex(generic uv) { return uv; }
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(z) __input("eye_depth")

// One white light, and no fog: the destination adds its own.
static const float __light = __input("light"), __ambient = __input("ambient"), __shadow = __input("shadow");
static const float3 __light_direction = __input("light_direction");
static const float4 __ambient_color = float4(__ambient.xxx, 1);
static const float4 unity_AmbientSky = __ambient_color, unity_AmbientEquator = __ambient_color;
static const float4 unity_AmbientGround = __ambient_color, UNITY_LIGHTMODEL_AMBIENT = __ambient_color;
static const float4 unity_SHAr = float4(0, 0, 0, __ambient), unity_SHAg = unity_SHAr, unity_SHAb = unity_SHAr;
static const float4 unity_SHBr = 0, unity_SHBg = 0, unity_SHBb = 0, unity_SHC = 0;
static const float4 unity_FogColor = 0.5, unity_FogParams = float4(0, 0, 0, 1);
static const float4 unity_LightmapST = float4(1, 1, 0, 0), unity_DynamicLightmapST = unity_LightmapST;
static const float4 unity_SpecCube0_BoxMin = 1, unity_SpecCube0_BoxMax = 1, unity_SpecCube0_ProbePosition = 0;
static const float4 unity_SpecCube1_BoxMin = 1, unity_SpecCube1_BoxMax = 1, unity_SpecCube1_ProbePosition = 0;
samplerCUBE unity_SpecCube0, unity_SpecCube1;
sampler2D unity_Lightmap;
float3 __reflection() { return __flawed("a reflection probe counts as grey", 0.25) * __ambient; }
