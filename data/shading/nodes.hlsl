// The rules of Shader Graph's nodes, each a function with the name of the node's class. Its parameters are the node's
// inputs in their order. One that starts with m_ is that field of the node instead, and two underscores lead to a
// member. The result is the first output, and `out` parameters are the others. language.hlsl explains the hooks.

// Input
float Vector1Node(float x) { return x; }
float2 Vector2Node(float x, float y) { return float2(x, y); }
float3 Vector3Node(float x, float y, float z) { return float3(x, y, z); }
float4 Vector4Node(float x, float y, float z, float w) { return float4(x, y, z, w); }
float BooleanNode(float m_Value) { return m_Value; }
float IntegerNode(float m_Value) { return m_Value; }
float SliderNode(float m_Value) { return m_Value; }
float ConstantNode(int m_constant) {
    float constants[] = {UNITY_PI, UNITY_TWO_PI, 1.618034, 2.718282, 1.414214};
    return constants[m_constant];
}
float TimeNode(out float sine, out float cosine, out float delta, out float smooth_delta) {
    sincos(__seconds, sine, cosine);
    delta = smooth_delta = unity_DeltaTime.x;
    return __seconds;
}
float4 UVNode(int m_OutputChannel) {
    float2 sets[] = {__input("uv0"), __input("uv1"), __input("uv2"), __input("uv3")};
    return float4(sets[m_OutputChannel], 0, 1);
}
float4 VertexColorNode(ignored all) { return __input("vertex_color"); }
float IsFrontFaceNode() { return __input("is_front_face"); }

// Spaces are numbered 0 object, 1 view, 2 world, 3 tangent and 4 absolute world. `w` is 1 for a point.
static const float3 __world_position = __world_point(__input("position"));
float3 __to_world(float3 v, float w, int space) {
    switch (space) {
    case 0: return mul(UNITY_MATRIX_M, float4(v, w)).xyz;
    case 1: return mul(UNITY_MATRIX_I_V, float4(v, w)).xyz;
    case 3: return mul(v, __frame_of_mesh) + w * __world_position;
    default: return v;
    }
}
float3 __from_world(float3 v, float w, int space) {
    switch (space) {
    case 0: return mul(UNITY_MATRIX_I_M, float4(v, w)).xyz;
    case 1: return mul(UNITY_MATRIX_V, float4(v, w)).xyz;
    case 3: return mul(__frame_of_mesh, v - w * __world_position);
    default: return v;
    }
}
float3 __axis_in(int space, int row, float3 in_object) {
    float3x3 own = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1);
    return space == 0 ? in_object : space == 3 ? own[row] : __from_world(__frame_of_mesh[row], 0, space);
}
float3 PositionNode(int m_Space) { return __from_world(__world_position, 1, m_Space); }
float3 NormalVectorNode(int m_Space) { return __axis_in(m_Space, 2, __input("normal")); }
float3 TangentVectorNode(int m_Space) { return __axis_in(m_Space, 0, __input("tangent").xyz); }
float3 BitangentVectorNode(int m_Space) {
    return __axis_in(m_Space, 1, cross(__input("normal"), __input("tangent").xyz) * __input("tangent").w);
}
float3 ViewVectorNode(int m_Space) { return __from_world(_WorldSpaceCameraPos - __world_position, 0, m_Space); }
float3 ViewDirectionNode(int m_Space) { return normalize(ViewVectorNode(m_Space)); }
float3 TransformNode(float3 v, int m_Conversion__from, int m_Conversion__to, int m_ConversionType, bool m_Normalize = 1) {
    float w = m_ConversionType == 0;
    float3 result = __from_world(__to_world(v, w, m_Conversion__from), w, m_Conversion__to);
    return __unit_if(w == 0 && m_Normalize, result);
}
float4x4 TransformationMatrixNode(int m_MatrixType) {
    switch (m_MatrixType) {
    case 0: return UNITY_MATRIX_M;
    case 1: return UNITY_MATRIX_I_M;
    case 2: return UNITY_MATRIX_V;
    case 3: return UNITY_MATRIX_I_V;
    case 4: return UNITY_MATRIX_P;
    case 6: return UNITY_MATRIX_VP;
    default: return __unknown("the inverse of the projection is not followed");
    }
}
float3 ObjectNode(out float3 scale) {
    scale = float3(length(__world_direction(float3(1, 0, 0))), length(__world_direction(float3(0, 1, 0))),
                   length(__world_direction(float3(0, 0, 1))));
    return __world_point(0);
}

// The camera and the scene
float4 ScreenPositionNode(int m_ScreenSpaceType) {
    float2 uv = __input("screen_position");
    float2 centred = uv * 2 - 1;
    switch (m_ScreenSpaceType) {
    case 1: return __screen_point;
    case 2: return float4(centred, 0, 0);
    case 3: return frac(float4(centred.x * _ScreenParams.x / _ScreenParams.y, centred.y, 0, 0));
    case 4: return float4(__pixel.xy, 0, 0);
    default: return float4(uv, 0, 0);
    }
}
float ScreenNode(out float height) { height = _ScreenParams.y; return _ScreenParams.x; }
float3 CameraNode(out float3 direction, out float is_orthographic, out float near, out float far, out float depth_sign,
                  out float width, out float height) {
    direction = GetViewForwardDir();
    near = _ProjectionParams.y;
    far = _ProjectionParams.z;
    depth_sign = -1;
    width = height = 1;
    return _WorldSpaceCameraPos;
}
float3 SceneColorNode(float2 uv) { return SampleSceneColor(uv); }
float3 HDSceneColorNode(float2 uv) { return SampleSceneColor(uv); }
float SceneDepthNode(float2 uv, int m_DepthSamplingMode) {
    float raw = SampleSceneDepth(uv);
    return m_DepthSamplingMode == 0 ? Linear01Depth(raw) : m_DepthSamplingMode == 1 ? raw : LinearEyeDepth(raw);
}
float3 AmbientNode(out float3 equator, out float3 ground) { return equator = ground = __ambient.xxx; }
float3 BakedGINode() { return __ambient; }
float3 MainLightDirectionNode() { return -__light_direction; }
float3 ReflectionProbeNode() { return __reflection(); }
float4 FogNode(out float density) { return unity_FogColor; }
float ExposureNode() { return 1; }
float3 EmissionNode(float3 color, float intensity) { return color * intensity; }

// Textures. A sampler's own filter and wrap give way to the texture's.
float SamplerStateNode() { return 0; }
float4 __texel(float4 texel, int type) { return type == 1 ? float4(__unpack_normal(texel), texel.a) : texel; }
float4 SampleTexture2DNode(sampler2D map, float2 uv, int m_TextureType) {
    return __texel(__sample(map, __transformed_uv(map, uv)), m_TextureType);
}
float4 SampleTexture2DLODNode(sampler2D map, float2 uv, generic state, float level, int m_TextureType) {
    return __texel(__sample(map, __transformed_uv(map, uv), level), m_TextureType);
}
float4 SampleCubemapNode() { return float4(__flawed("a cubemap counts as grey", 0.25).xxx, 1); }
float4 SampleRawCubemapNode() { return SampleCubemapNode(); }
float Texture2DPropertiesNode(sampler2D map, out float height, out float texel_width, out float texel_height) {
    height = map.texelSize.w;
    texel_width = map.texelSize.x;
    texel_height = map.texelSize.y;
    return map.texelSize.z;
}
float4 TriplanarNode(sampler2D map, generic state, float3 position, float3 normal, float tile, float blend,
                     int m_TextureType) {
    float3 at = position * tile;
    float3 weights = pow(abs(normal), blend);
    weights /= weights.x + weights.y + weights.z;
    float4 x = __sample(map, at.zy), y = __sample(map, at.xz), z = __sample(map, at.xy);
    if (m_TextureType != 1) return x * weights.x + y * weights.y + z * weights.z;
    float3 nx = __unpack_normal(x), ny = __unpack_normal(y), nz = __unpack_normal(z);
    float3 world = float3(abs(nx.z) * normal.x, nx.yx + normal.yz) * weights.x +
                   float3(ny.x + normal.x, abs(ny.z) * normal.y, ny.y + normal.z) * weights.y +
                   float3(nz.xy + normal.xy, abs(nz.z) * normal.z) * weights.z;
    return float4(mul(__frame_of_mesh, normalize(world)), 1);
}
float __between_keys(float time, float from, float to, bool steps) {
    float share = saturate((time - from) / max(to - from, 1e-6));
    return steps ? step(0.01, share) : share;
}
float4 SampleGradient(generic gradient, float time) {
    generic colors = gradient[1], alphas = gradient[2];
    float3 color = colors[0].rgb;
    for (int i = 1; i < gradient[0].y; ++i)
        color = lerp(color, colors[i].rgb, __between_keys(time, colors[i - 1].w, colors[i].w, gradient[0].x));
    float alpha = alphas[0].x;
    for (int k = 1; k < gradient[0].z; ++k)
        alpha = lerp(alpha, alphas[k].x, __between_keys(time, alphas[k - 1].y, alphas[k].y, gradient[0].x));
    return float4(__is_gamma() ? color : __srgb_to_linear(color), alpha);
}

// Arithmetic
generic AddNode(generic a, generic b) { return a + b; }
generic SubtractNode(generic a, generic b) { return a - b; }
generic MultiplyNode(generic a, generic b) { return a * b; }
generic DivideNode(generic a, generic b) { return a / b; }
generic PowerNode(generic a, generic b) { return pow(a, b); }
generic SquareRootNode(generic x) { return sqrt(x); }
generic AbsoluteNode(generic x) { return abs(x); }
generic ExponentialNode(generic x, int m_ExponentialBase) { return m_ExponentialBase == 0 ? exp(x) : exp2(x); }
generic LogNode(generic x, int m_LogBase) { return m_LogBase == 0 ? log(x) : m_LogBase == 1 ? log2(x) : log10(x); }
generic ModuloNode(generic a, generic b) { return fmod(a, b); }
generic NegateNode(generic x) { return -x; }
generic PosterizeNode(generic x, generic steps) { return floor(x * steps) / steps; }
generic ReciprocalNode(generic x) { return rcp(x); }
generic ReciprocalSquareRootNode(generic x) { return rsqrt(x); }
generic DDXNode(generic x) { return ddx(x); }
generic DDYNode(generic x) { return ddy(x); }
generic DDXYNode(generic x) { return fwidth(x); }
generic InverseLerpNode(generic a, generic b, generic x) { return (x - a) / (b - a); }
generic LerpNode(generic a, generic b, generic share) { return lerp(a, b, share); }
generic SmoothstepNode(generic from, generic to, generic x) { return smoothstep(from, to, x); }
generic ClampNode(generic x, generic lowest, generic highest) { return clamp(x, lowest, highest); }
generic FractionNode(generic x) { return frac(x); }
generic MaximumNode(generic a, generic b) { return max(a, b); }
generic MinimumNode(generic a, generic b) { return min(a, b); }
generic OneMinusNode(generic x) { return 1 - x; }
generic RemapNode(generic x, float2 from, float2 to) { return to.x + (x - from.x) * (to.y - to.x) / (from.y - from.x); }
generic SaturateNode(generic x) { return saturate(x); }
generic CeilingNode(generic x) { return ceil(x); }
generic FloorNode(generic x) { return floor(x); }
generic RoundNode(generic x) { return round(x); }
generic SignNode(generic x) { return sign(x); }
generic StepNode(generic edge, generic x) { return step(edge, x); }
generic TruncateNode(generic x) { return trunc(x); }
generic SineNode(generic x) { return sin(x); }
generic CosineNode(generic x) { return cos(x); }
generic TangentNode(generic x) { return tan(x); }
generic ArcsineNode(generic x) { return asin(x); }
generic ArccosineNode(generic x) { return acos(x); }
generic ArctangentNode(generic x) { return atan(x); }
generic Arctangent2Node(generic a, generic b) { return atan2(a, b); }
generic HyperbolicSineNode(generic x) { return sinh(x); }
generic HyperbolicCosineNode(generic x) { return cosh(x); }
generic HyperbolicTangentNode(generic x) { return tanh(x); }
generic DegreesToRadiansNode(generic x) { return radians(x); }
generic RadiansToDegreesNode(generic x) { return degrees(x); }
generic SawtoothWaveNode(generic x) { return 2 * (x - floor(x + 0.5)); }
generic SquareWaveNode(generic x) { return 1 - 2 * round(frac(x)); }
generic TriangleWaveNode(generic x) { return 2 * abs(SawtoothWaveNode(x)) - 1; }
generic NoiseSineWaveNode(generic x, float2 range) {
    return sin(x) + lerp(range.x, range.y, frac(sin((sin(x) - sin(x + 1)) * 91.2228) * 43758.5453));
}

// Vectors, matrices and channels
float LengthNode(generic v) { return length(v); }
generic NormalizeNode(generic v) { return normalize(v); }
float DistanceNode(generic a, generic b) { return distance(a, b); }
float DotProductNode(generic a, generic b) { return dot(a, b); }
float3 CrossProductNode(float3 a, float3 b) { return cross(a, b); }
generic ProjectionNode(generic a, generic b) { return b * dot(a, b) / dot(b, b); }
generic RejectionNode(generic a, generic b) { return a - ProjectionNode(a, b); }
generic ReflectionNode(generic ray, generic normal) { return reflect(ray, normal); }
float FresnelNode(float3 normal, float3 view, float power) {
    return pow(1 - saturate(dot(normalize(normal), normalize(view))), power);
}
float SphereMaskNode(generic at, generic centre, float radius, float hardness) {
    return 1 - saturate((distance(at, centre) - radius) / max(1 - hardness, 1e-6));
}
float3 RotateAboutAxisNode(float3 v, float3 axis, float rotation, bool m_Unit) {
    float angle = m_Unit ? radians(rotation) : rotation;
    float3 unit = normalize(axis);
    return v * cos(angle) + cross(unit, v) * sin(angle) + unit * dot(unit, v) * (1 - cos(angle));
}
generic MatrixTransposeNode(generic m) { return transpose(m); }
float4x4 MatrixConstructionNode(float4 a, float4 b, float4 c, float4 d, bool m_Axis, out float3x3 three, out float2x2 two) {
    float4x4 whole = m_Axis ? transpose(float4x4(a, b, c, d)) : float4x4(a, b, c, d);
    three = whole;
    two = whole;
    return whole;
}
generic MatrixSplitNode(generic m, bool m_Axis, out generic second, out generic third, out generic fourth) {
    generic rows = m_Axis ? transpose(m) : m;
    second = rows[1];
    third = rows[2];
    fourth = rows[3];
    return rows[0];
}
generic SplitNode(generic v) { return v; }
generic PreviewNode(generic x) { return x; }
generic RedirectNodeData(generic x) { return x; }
float4 CombineNode(float r, float g, float b, float a) { return float4(r, g, b, a); }
generic FlipNode(generic v, float m_RedChannel, float m_GreenChannel, float m_BlueChannel, float m_AlphaChannel) {
    return v * (1 - 2 * float4(m_RedChannel, m_GreenChannel, m_BlueChannel, m_AlphaChannel));
}
generic InvertColorsNode(generic c, float m_RedChannel, float m_GreenChannel, float m_BlueChannel, float m_AlphaChannel) {
    return abs(float4(m_RedChannel, m_GreenChannel, m_BlueChannel, m_AlphaChannel) - c);
}
generic ChannelMaskNode(generic v, int m_ChannelMask) {
    return v * float4((m_ChannelMask & 1) != 0, (m_ChannelMask & 2) != 0, (m_ChannelMask & 4) != 0, (m_ChannelMask & 8) != 0);
}

// Logic
generic BranchNode(bool condition, generic if_true, generic if_false) { return condition ? if_true : if_false; }
bool AndNode(bool a, bool b) { return a && b; }
bool OrNode(bool a, bool b) { return a || b; }
bool NotNode(bool x) { return !x; }
// Despite its name, it is true when both are false.
bool NandNode(bool a, bool b) { return !a && !b; }
bool AllNode(generic v) { return all(v); }
bool AnyNode(generic v) { return any(v); }
bool ComparisonNode(float a, float b, int m_ComparisonType) {
    bool results[] = {a == b, a != b, a < b, a <= b, a > b, a >= b};
    return results[m_ComparisonType];
}

// Colours
float3 ContrastNode(float3 c, float contrast) { return (c - 0.2176) * contrast + 0.2176; }
float3 SaturationNode(float3 c, float saturation) { return lerp(LinearRgbToLuminance(c), c, saturation); }
float3 HueNode(float3 c, float offset, bool m_HueMode) {
    return HsvToRgb(RgbToHsv(c) + float3(m_HueMode ? offset : offset / 360, 0, 0));
}
float3 ChannelMixerNode(float3 c, float3 m_ChannelMixer__outRed, float3 m_ChannelMixer__outGreen,
                        float3 m_ChannelMixer__outBlue) {
    return mul(float3x3(m_ChannelMixer__outRed, m_ChannelMixer__outGreen, m_ChannelMixer__outBlue), c);
}
float ColorMaskNode(float3 c, float3 mask, float range, float fuzziness) {
    return saturate(1 - (distance(mask, c) - range) / max(fuzziness, 1e-5));
}
float3 ReplaceColorNode(float3 c, float3 from, float3 to, float range, float fuzziness) {
    return lerp(c, to, ColorMaskNode(c, from, range, fuzziness));
}
// The spaces are numbered 0 RGB, 1 linear and 2 HSV.
float3 ColorspaceConversionNode(float3 c, int m_Conversion__from, int m_Conversion__to) {
    if (m_Conversion__from == m_Conversion__to) return c;
    float3 rgb = m_Conversion__from == 1 ? __linear_to_srgb(c) : m_Conversion__from == 2 ? HsvToRgb(c) : c;
    return m_Conversion__to == 1 ? __srgb_to_linear(rgb) : m_Conversion__to == 2 ? RgbToHsv(rgb) : rgb;
}
generic __overlaid(generic a, generic b, generic by) { return by <= 0.5 ? 2 * a * b : 1 - 2 * (1 - a) * (1 - b); }
generic __blended(generic a, generic b, int mode) {
    switch (mode) {
    case 0: return 1 - (1 - b) / (a + 1e-12); // burn
    case 1: return min(a, b); // darken
    case 2: return abs(b - a); // difference
    case 3: return a / (1 - clamp(b, 1e-6, 0.999999)); // dodge
    case 4: return a / (b + 1e-12); // divide
    case 5: return a + b - 2 * a * b; // exclusion
    case 6: return __overlaid(a, b, b); // hard light
    case 7: return step(1 - a, b); // hard mix
    case 8: return max(a, b); // lighten
    case 9: return a + b - 1; // linear burn
    case 10: return a + b; // linear dodge
    case 11: return b < 0.5 ? max(a + 2 * b - 1, 0) : min(a + 2 * b - 1, 1); // linear light
    case 12: return b + 2 * a - 1; // linear light, adding and subtracting
    case 13: return a * b; // multiply
    case 14: return 1 - abs(1 - a - b); // negation
    case 15: return __overlaid(a, b, a); // overlay
    case 16: return b < 0.5 ? min(2 * a, b) : max(2 * a - 1, b); // pin light
    case 17: return 1 - (1 - a) * (1 - b); // screen
    case 18: return b < 0.5 ? 2 * a * b + a * a * (1 - 2 * b) : sqrt(a) * (2 * b - 1) + 2 * a * (1 - b); // soft light
    case 19: return a - b; // subtract
    case 20: return a < 0.5 ? 1 - (1 - b) / (2 * max(a, 1e-6)) : b / (2 * max(1 - a, 1e-6)); // vivid light
    default: return b; // overwrite
    }
}
generic BlendNode(generic base, generic blend, float opacity = 1, int m_BlendMode) {
    return lerp(base, __blended(base, blend, m_BlendMode), opacity);
}
generic DitherNode(generic x) { return x - __flawed("dithering is left out", 0.5); }

// Normals
float3 NormalUnpackNode(float4 texel) { return __unpack_normal(texel); }
float3 NormalStrengthNode(float3 n, float strength) { return float3(n.xy * strength, lerp(1, n.z, saturate(strength))); }
float3 NormalBlendNode(float3 a, float3 b, bool m_BlendMode) { return m_BlendMode ? BlendNormalRNM(a, b) : BlendNormals(a, b); }
float3 NormalReconstructZNode(float2 n) { return normalize(float3(n, sqrt(1 - saturate(dot(n, n))))); }
float3 NormalFromTextureNode(sampler2D map, float2 uv, generic state, float offset, float strength) {
    float reach = offset * offset * offset * 0.1;
    float2 ahead = float2(__sample(map, uv + float2(reach, 0)).r, __sample(map, uv + float2(0, reach)).r);
    return normalize(float3((__sample(map, uv).r - ahead) * strength, 1));
}
float3 NormalFromHeightNode(float height, float strength = 1, bool m_OutputSpace) {
    float3 normal = __frame_of_mesh[2];
    float3 across_x = cross(normal, ddx(__world_position)), across_y = cross(ddy(__world_position), normal);
    float area = dot(ddx(__world_position), across_y);
    float3 slope = (ddx(height) * across_y + ddy(height) * across_x) * sign(area) / max(abs(area), 1e-15);
    float3 world = normalize(normal - strength * slope);
    return m_OutputSpace ? world : mul(__frame_of_mesh, world);
}

// UVs
float2 TilingAndOffsetNode(float2 uv, float2 tiling, float2 offset) { return uv * tiling + offset; }
float2 __turned(float2 v, float angle) { return v * cos(angle) + float2(-v.y, v.x) * sin(angle); }
float2 RotateNode(float2 uv, float2 centre, float rotation, bool m_Unit) {
    return __turned(uv - centre, m_Unit ? -radians(rotation) : -rotation) + centre;
}
float2 TwirlNode(float2 uv, float2 centre, float strength, float2 offset) {
    return __turned(uv - centre, strength * distance(uv, centre)) + centre + offset;
}
float2 SpherizeNode(float2 uv, float2 centre, float2 strength, float2 offset) {
    float2 away = uv - centre;
    return uv + away * Sq(dot(away, away)) * strength + offset;
}
float2 RadialShearNode(float2 uv, float2 centre, float2 strength, float2 offset) {
    float2 away = uv - centre;
    return uv + float2(away.y, -away.x) * dot(away, away) * strength + offset;
}
float2 PolarCoordinatesNode(float2 uv, float2 centre, float radial_scale, float length_scale) {
    float2 away = uv - centre;
    return float2(length(away) * 2 * radial_scale, atan2(away.x, away.y) / 6.28 * length_scale);
}
float2 FlipbookNode(float2 uv, float width, float height, float tile, bool m_InvertX, bool m_InvertY) {
    float index = floor(fmod(tile + 1e-5, width * height));
    float row = floor((index + 0.5) / width);
    float column = index - row * width;
    return (uv + float2(m_InvertX ? width - 1 - column : column, m_InvertY ? height - 1 - row : row)) / float2(width, height);
}
float2 ParallaxMappingNode(sampler2D heights, generic state, float amplitude, float2 uv) {
    return __flawed("parallax is left out", uv);
}
float ParallaxOcclusionMappingNode(sampler2D heights, generic state, float amplitude, float steps, float2 uv,
                                   out float2 moved) {
    moved = __flawed("parallax is left out", uv);
    return 0;
}

// Shapes. Their edges are sharp, where Unity's fade over one pixel.
float3 CheckerboardNode(float2 uv, float3 first, float3 second, float2 frequency) {
    float2 halves = step(0.5, frac((uv + 0.5) * frequency));
    return lerp(second, first, abs(halves.x - halves.y));
}
float EllipseNode(float2 uv, float width, float height) { return step(length((uv * 2 - 1) / float2(width, height)), 1); }
float RectangleNode(float2 uv, float width, float height) { return all(abs(uv * 2 - 1) <= float2(width, height)); }
float RoundedRectangleNode(float2 uv, float width, float height, float radius) {
    float corner = max(Min3(abs(radius * 2), abs(width), abs(height)), 1e-5);
    return step(length(max(abs(uv * 2 - 1) - float2(width, height) + corner, 0)), corner);
}
float PolygonNode(float2 uv, float sides, float width, float height) {
    float2 at = (uv * 2 - 1) / (float2(width, -height) * cos(UNITY_PI / sides));
    float angle = atan2(at.x, at.y);
    float wedge = UNITY_TWO_PI / sides;
    return step(cos(round(angle / wedge) * wedge - angle) * length(at), 1);
}

// Noise. The hash of type 0 works on the bits of integers, so the older one stands in for it.
float __hashed_as(int type, float value) { return type == 0 ? __flawed("its noise has another pattern", value) : value; }
float __random(float2 seed) { return frac(sin(dot(seed, float2(12.9898, 78.233))) * 43758.5453); }
float RandomRangeNode(float2 seed, float lowest, float highest) { return lerp(lowest, highest, __random(seed)); }
float __bilinear(float4 corners, float2 share) {
    float2 rows = lerp(corners.xz, corners.yw, share.x);
    return lerp(rows.x, rows.y, share.y);
}
float __value_noise(float2 at) {
    float2 cell = floor(at);
    float4 corners = {__random(cell), __random(cell + float2(1, 0)), __random(cell + float2(0, 1)), __random(cell + 1)};
    return __bilinear(corners, smoothstep(0, 1, frac(at)));
}
float NoiseNode(float2 uv, float scale, int m_HashType = 1) {
    float2 at = uv * scale;
    return __hashed_as(m_HashType, __value_noise(at) / 8 + __value_noise(at / 2) / 4 + __value_noise(at / 4) / 2);
}
float __permuted(float x) { return fmod((34 * x + 1) * x, 289); }
float __slope_at(float2 at, float2 corner) {
    float2 cell = fmod(floor(at) + corner, 289);
    float x = frac(__permuted(__permuted(cell.x) + cell.y) / 41) * 2 - 1;
    return dot(normalize(float2(x - floor(x + 0.5), abs(x) - 0.5)), frac(at) - corner);
}
float GradientNoiseNode(float2 uv, float scale, int m_HashType = 1) {
    float2 at = uv * scale;
    float2 f = frac(at);
    float4 corners = {__slope_at(at, 0), __slope_at(at, float2(1, 0)), __slope_at(at, float2(0, 1)), __slope_at(at, 1)};
    return __hashed_as(m_HashType, __bilinear(corners, f * f * f * (f * (f * 6 - 15) + 10)) + 0.5);
}
float VoronoiNode(float2 uv, float angle_offset, float density, int m_HashType = 1, out float cells) {
    float2 at = uv * density;
    float nearest = 8;
    for (int i = 0; i < 9; ++i) {
        float2 neighbour = float2(i % 3, i / 3) - 1;
        float2 seed = frac(sin(mul(floor(at) + neighbour, float2x2(15.27, 47.63, 99.41, 89.98))) * 46839.32);
        float2 site = float2(sin(seed.y * angle_offset), cos(seed.x * angle_offset)) * 0.5 + 0.5;
        float away = distance(neighbour + site, frac(at));
        cells = away < nearest ? site.x : cells;
        nearest = min(nearest, away);
    }
    cells = __hashed_as(m_HashType, cells);
    return __hashed_as(m_HashType, nearest);
}
