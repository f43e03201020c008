#include "assets/shader/hlsl/syntax.hpp"

#include <algorithm>
#include <cmath>

namespace unprefab::hlsl {

std::optional<Type> built_in_type(std::string_view name) {
    constexpr std::pair<std::string_view, Scalar> scalars[] = {
        {"float", Scalar::real},       {"half", Scalar::real},         {"fixed", Scalar::real},
        {"real", Scalar::real},        {"double", Scalar::real},       {"min16float", Scalar::real},
        {"min10float", Scalar::real},  {"int", Scalar::integer},       {"uint", Scalar::integer},
        {"min16int", Scalar::integer}, {"min16uint", Scalar::integer}, {"bool", Scalar::boolean}};
    constexpr std::string_view textures[] = {"sampler",         "sampler1D",   "sampler2D",      "sampler2D_half",
                                             "sampler2D_float", "sampler3D",   "samplerCUBE",    "samplerCUBE_half",
                                             "SamplerState",    "Texture1D",   "Texture2D",      "Texture2DArray",
                                             "Texture3D",       "TextureCube", "UnityTexture2D", "UnitySamplerState"};
    const auto is_size = [](char c) { return c >= '1' && c <= '4'; };
    for (const auto& [prefix, scalar] : scalars) {
        if (name.empty() || name[0] != prefix[0] || !name.starts_with(prefix)) continue;
        const std::string_view size = name.substr(prefix.size());
        if (size.empty() || (size.size() == 1 && is_size(size[0])))
            return Type{Type::Kind::numbers, scalar, 1, static_cast<uint8_t>(size.empty() ? 1 : size[0] - '0'), name};
        if (size.size() == 3 && is_size(size[0]) && size[1] == 'x' && is_size(size[2]))
            return Type{Type::Kind::matrix, scalar, static_cast<uint8_t>(size[0] - '0'),
                        static_cast<uint8_t>(size[2] - '0'), name};
    }
    if (std::ranges::count(textures, name) != 0) return Type{.kind = Type::Kind::texture, .name = name};
    return std::nullopt;
}

double integer_operation(std::string_view sign, double left, double right) {
    const auto bits = [](double number) {
        constexpr double largest = 1e18;
        return static_cast<uint32_t>(static_cast<int64_t>(std::abs(number) < largest ? number : 0));
    };
    constexpr uint32_t longest_shift = 31;
    if (sign == "+") return left + right;
    if (sign == "-") return left - right;
    if (sign == "*") return left * right;
    if (sign == "/") return right == 0 ? 0 : std::trunc(left / right);
    if (sign == "%") return right == 0 ? 0 : std::fmod(left, right);
    if (sign == "&") return bits(left) & bits(right);
    if (sign == "|") return bits(left) | bits(right);
    if (sign == "^") return bits(left) ^ bits(right);
    if (sign == "<<") return bits(left) << (bits(right) & longest_shift);
    if (sign == ">>") return bits(left) >> (bits(right) & longest_shift);
    if (sign == "&&") return left != 0 && right != 0;
    if (sign == "||") return left != 0 || right != 0;
    if (sign == "!=") return left != right;
    return (sign.starts_with('<') && left < right) || (sign.starts_with('>') && left > right) ||
           (sign.ends_with('=') && left == right);
}

} // namespace unprefab::hlsl
