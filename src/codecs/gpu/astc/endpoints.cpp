#include "codecs/gpu/astc/endpoints.hpp"

#include "codecs/gpu/texel.hpp"

namespace unprefab::gpu::astc {
namespace {

constexpr int hdr_one = 0x780;
constexpr int hdr_most = 0xFFF;

Colour grey(int value, int alpha) {
    return {value, value, value, alpha};
}

Colour clamped(const Colour& colour, int most) {
    const auto channel = [&](int c) { return std::min(std::max(colour[c], 0), most); };
    return {channel(0), channel(1), channel(2), channel(3)};
}

/// Endpoints that are stored darker last have red and green relative to blue, which gains precision near grey.
Endpoints ordered(const Colour& a, const Colour& b) {
    if (b[0] + b[1] + b[2] >= a[0] + a[1] + a[2]) return {a, b};
    const auto contracted = [](const Colour& c) { return Colour{(c[0] + c[2]) >> 1, (c[1] + c[2]) >> 1, c[2], c[3]}; };
    return {contracted(b), contracted(a)};
}

// A pair of values as a base of eight bits, and that base plus an offset of six.
int base_of(const uint8_t* pair) {
    return pair[0] >> 1 | (pair[1] & 0x80);
}

int sum_of(const uint8_t* pair) {
    return base_of(pair) + sign_extend(pair[1] >> 1, 6);
}

Endpoints luminance(const uint8_t* v) {
    return {grey(v[0], 255), grey(v[1], 255)};
}

Endpoints luminance_offset(const uint8_t* v) {
    const int base = v[0] >> 2 | (v[1] & 0xC0);
    return {grey(base, 255), grey(std::min(base + (v[1] & 0x3F), 255), 255)};
}

Endpoints luminance_alpha(const uint8_t* v) {
    return {grey(v[0], v[2]), grey(v[1], v[3])};
}

Endpoints luminance_alpha_offset(const uint8_t* v) {
    return {grey(base_of(v), base_of(v + 2)), clamped(grey(sum_of(v), sum_of(v + 2)), 255)};
}

template <bool has_alpha>
Endpoints colour_scaled(const uint8_t* v) {
    return {{v[0] * v[3] >> 8, v[1] * v[3] >> 8, v[2] * v[3] >> 8, has_alpha ? v[4] : 255},
            {v[0], v[1], v[2], has_alpha ? v[5] : 255}};
}

template <bool has_alpha>
Endpoints colour(const uint8_t* v) {
    return ordered({v[0], v[2], v[4], has_alpha ? v[6] : 255}, {v[1], v[3], v[5], has_alpha ? v[7] : 255});
}

template <bool has_alpha>
Endpoints colour_offset(const uint8_t* v) {
    const Endpoints wide = ordered({base_of(v), base_of(v + 2), base_of(v + 4), has_alpha ? base_of(v + 6) : 255},
                                   {sum_of(v), sum_of(v + 2), sum_of(v + 4), has_alpha ? sum_of(v + 6) : 255});
    return {clamped(wide.first, 255), clamped(wide.second, 255)};
}

/// The colours come with their largest channel, `major`, first.
Endpoints hdr_endpoints(Colour first, Colour second, int major = 0) {
    std::swap(first[0], first[major]);
    std::swap(second[0], second[major]);
    return {clamped(first, hdr_most), clamped(second, hdr_most), true, true};
}

Endpoints hdr_luminance_wide(const uint8_t* v) {
    if (v[1] >= v[0]) return hdr_endpoints(grey(v[0] << 4, hdr_one), grey(v[1] << 4, hdr_one));
    return hdr_endpoints(grey((v[1] << 4) + 8, hdr_one), grey((v[0] << 4) - 8, hdr_one));
}

Endpoints hdr_luminance_narrow(const uint8_t* v) {
    const int coarse = v[0] >> 7;
    const int offset_bits = 4 + coarse;
    const int base = (v[1] >> offset_bits << 7 | (v[0] & 0x7F)) << (1 + coarse);
    return hdr_endpoints(grey(base, hdr_one), grey(base + (bits_at(v[1], 0, offset_bits) << (1 + coarse)), hdr_one));
}

/// Hands out the bits whose meaning varies. `layout` has a field's letter and a hexadecimal bit number for each.
template <size_t count>
void place_bits(std::string_view layout, std::initializer_list<int> bits, std::array<int, count>& fields) {
    const char* place = layout.data();
    for (const int bit : bits) {
        fields[place[0] - 'a'] |= (bit & 1) << (place[1] <= '9' ? place[1] - '0' : place[1] - 'A' + 10);
        place += 3;
    }
}

Endpoints hdr_colour_scaled(const uint8_t* v) {
    // Fields a to d: the major channel, the other two, and the scale.
    static constexpr std::string_view layouts[] = {"a9 a8 a7 aA a6 d6 d5", "a8 b5 a7 c5 a6 aA a9",
                                                   "a9 a8 a7 a6 d7 d6 d5", "a8 b5 a7 c5 a6 d6 d5",
                                                   "b6 b5 c6 c5 a6 a7 d5", "b6 b5 c6 c5 a6 d6 d5"};
    const int low = v[0] >> 6;
    const int high = v[1] >> 7 | (v[2] >> 7) << 1;
    const int layout = high < 3 ? low : low < 3 ? 4 : 5;
    const int major = high < 3 ? high : low % 3;
    std::array fields{v[0] & 0x3F, v[1] & 0x1F, v[2] & 0x1F, v[3] & 0x1F};
    place_bits(layouts[layout], {v[1] >> 6, v[1] >> 5, v[2] >> 6, v[2] >> 5, v[3] >> 7, v[3] >> 6, v[3] >> 5}, fields);
    for (int& field : fields) field <<= std::max(layout, 1);
    const auto [a, b, c, scale] = fields;
    const Colour top = layout == 5 ? Colour{a, b, c, hdr_one} : Colour{a, a - b, a - c, hdr_one};
    return hdr_endpoints({top[0] - scale, top[1] - scale, top[2] - scale, hdr_one}, top, major);
}

Endpoints hdr_colour(const uint8_t* v) {
    // Fields a to f: the major channel, how far the other two lie below it, how far the first endpoint lies below
    // the second, and signed corrections to that for the other two.
    static constexpr std::string_view layouts[] = {"b6 c6 e6 f6 e5 f5", "b6 c6 b7 c7 e5 f5", "a9 d6 e6 f6 e5 f5",
                                                   "b6 c6 a9 d6 e5 f5", "b6 c6 b7 c7 a9 aA", "a9 aA d7 d6 e5 f5",
                                                   "b6 c6 aB d6 a9 aA", "a9 aA aB d6 e5 f5"};
    static constexpr int correction_bits[] = {7, 6, 7, 6, 5, 6, 5, 6};
    const int major = v[4] >> 7 | (v[5] >> 7) << 1;
    if (major == 3)
        return hdr_endpoints({v[0] << 4, v[2] << 4, (v[4] & 0x7F) << 5, hdr_one},
                             {v[1] << 4, v[3] << 4, (v[5] & 0x7F) << 5, hdr_one});
    const int layout = v[1] >> 7 | (v[2] >> 7) << 1 | (v[3] >> 7) << 2;
    std::array fields{v[0] | (v[1] & 0x40) << 2, v[2] & 0x3F, v[3] & 0x3F, v[1] & 0x3F, v[4] & 0x1F, v[5] & 0x1F};
    place_bits(layouts[layout], {v[2] >> 6, v[3] >> 6, v[4] >> 6, v[5] >> 6, v[4] >> 5, v[5] >> 5}, fields);
    for (const int i : {4, 5}) fields[i] = sign_extend(fields[i], correction_bits[layout]);
    for (int& field : fields) field <<= 3 - layout / 2;
    const auto [a, b, c, d, e, f] = fields;
    return hdr_endpoints({a - d, a - b - d - e, a - c - d - f, hdr_one}, {a, a - b, a - c, hdr_one}, major);
}

Endpoints hdr_colour_ldr_alpha(const uint8_t* v) {
    Endpoints endpoints = hdr_colour(v);
    endpoints.first[3] = v[6];
    endpoints.second[3] = v[7];
    endpoints.has_hdr_alpha = false;
    return endpoints;
}

Endpoints hdr_colour_hdr_alpha(const uint8_t* v) {
    Endpoints endpoints = hdr_colour(v);
    const int layout = v[6] >> 7 | (v[7] >> 7) << 1;
    const int a = v[6] & 0x7F;
    const int b = v[7] & 0x7F;
    const int offset_bits = 6 - layout;
    const int base = b >> offset_bits << 7 | a;
    endpoints.first[3] = layout == 3 ? a << 5 : base << (4 - layout);
    endpoints.second[3] =
        layout == 3 ? b << 5 : std::clamp((base + sign_extend(b, offset_bits)) << (4 - layout), 0, hdr_most);
    return endpoints;
}

} // namespace

Endpoints decode_endpoints(int mode, const uint8_t* values) {
    static constexpr std::array by_mode{
        luminance,       luminance_offset,       hdr_luminance_wide,   hdr_luminance_narrow,
        luminance_alpha, luminance_alpha_offset, colour_scaled<false>, hdr_colour_scaled,
        colour<false>,   colour_offset<false>,   colour_scaled<true>,  hdr_colour,
        colour<true>,    colour_offset<true>,    hdr_colour_ldr_alpha, hdr_colour_hdr_alpha};
    return by_mode[mode](values);
}

} // namespace unprefab::gpu::astc
