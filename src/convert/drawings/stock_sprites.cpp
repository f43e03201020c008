#include "convert/drawings/stock_sprites.hpp"

#include <algorithm>

namespace unprefab {
namespace {

float from_square(Vec2 point) {
    return std::max(std::abs(point.x), std::abs(point.y)) - 2;
}

float from_circle(Vec2 point) {
    return glm::length(point) - 0.995F;
}

float from_knob(Vec2 point) {
    return glm::length(point) - 0.85F;
}

float from_triangle(Vec2 point) {
    return std::max(0.866F * std::abs(point.x) + 0.5F * point.y - 0.433F, -0.866F - point.y);
}

float from_rounded_square(Vec2 point) {
    constexpr float radius = 0.4F;
    return glm::length(glm::max(glm::abs(point) - (0.9F - radius), 0.0F)) - radius;
}

/// From two strokes that meet at `middle`.
float from_strokes(Vec2 point, Vec2 start, Vec2 middle, Vec2 end) {
    const auto from_stroke = [&](Vec2 tip) {
        const Vec2 way = tip - middle;
        return glm::distance(point,
                             middle + way * std::clamp(glm::dot(point - middle, way) / glm::dot(way, way), 0.0F, 1.0F));
    };
    return std::min(from_stroke(start), from_stroke(end)) - 0.09F;
}

float from_check_mark(Vec2 point) {
    return from_strokes(point, {-0.45F, 0}, {-0.15F, -0.35F}, {0.45F, 0.4F});
}

float from_arrow(Vec2 point) {
    return from_strokes(point, {-0.4F, 0.2F}, {0, -0.2F}, {0.4F, 0.2F});
}

SpriteImage described(const char* name, float side, float pixels_per_unit, float border = 0) {
    return {.name = name,
            .resolution = Vec2(side),
            .size = Vec2(side),
            .pixels_per_unit = pixels_per_unit,
            .border = Vec4(border)};
}

} // namespace

Image StockSprite::draw() const {
    const auto side = static_cast<int>(description.size.x);
    const float half = description.size.x / 2;
    Image image(side, side);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            const float pixels_inside = -half * distance((Vec2(x, side - 1 - y) + 0.5F) / half - 1.0F);
            std::fill_n(image.at(x, y), 3,
                        static_cast<uint8_t>(UINT8_MAX * glm::mix(rim_brightness, brightness,
                                                                  std::clamp(pixels_inside - 1, 0.0F, 1.0F))));
            image.at(x, y)[3] = static_cast<uint8_t>(UINT8_MAX * std::clamp(pixels_inside + 0.5F, 0.0F, 1.0F));
        }
    return image;
}

const StockSprite* find_stock_sprite(std::string_view guid, int64_t file_id) {
    constexpr std::string_view of_unity = "0000000000000000f000000000000000";
    struct Row {
        std::string_view guid;
        /// 0 for the one sprite of a file.
        int64_t file_id;
        StockSprite sprite;
    };
    static const Row rows[] = {
        {of_unity, 10901, {described("Checkmark", 40, 200), from_check_mark, 0.2F, 0.2F}},
        {of_unity, 10905, {described("UISprite", 32, 200, 10), from_rounded_square, 1, 0.6F}},
        {of_unity, 10907, {described("Background", 32, 200, 10), from_rounded_square, 0.87F, 0.8F}},
        {of_unity, 10911, {described("InputFieldBackground", 32, 200, 10), from_rounded_square, 1, 0.5F}},
        {of_unity, 10913, {described("Knob", 40, 200), from_knob, 1, 0.6F}},
        {of_unity, 10915, {described("DropdownArrow", 40, 200), from_arrow, 0.2F, 0.2F}},
        {of_unity, 10917, {described("UIMask", 32, 200, 10), from_rounded_square}},
        {"311925a002f4447b3a28927169b83ea6", 0, {described("Square", 4, 4), from_square}},
        {"48e93eef0688c4a259cb0eddcd8661f7", 0, {described("Square", 4, 4), from_square}},
        {"a86470a33a6bf42c4b3595704624658b", 0, {described("Circle", 256, 256), from_circle}},
        {"ebe73ca9363db456bacf42c025bb4847", 0, {described("Circle", 256, 256), from_circle}},
        {"75f5f34dc1b5347e0b8351032682f224", 0, {described("Triangle", 256, 256), from_triangle}},
    };
    const auto* found = std::ranges::find_if(
        rows, [&](const Row& row) { return row.guid == guid && (row.file_id == 0 || row.file_id == file_id); });
    return found == std::end(rows) ? nullptr : &found->sprite;
}

} // namespace unprefab
