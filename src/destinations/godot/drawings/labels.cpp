#include "destinations/godot/drawings/labels.hpp"

#include "destinations/godot/layout/drawing_parts.hpp"
#include "destinations/godot/resources/imports.hpp"
#include "destinations/godot/ui/placement.hpp"

namespace unprefab::godot {
namespace {

constexpr int wraps_at_words = 3;

float extra_line_spacing(const Text& text) {
    return (text.line_spacing - 1) * text.font.line_height * text.size;
}

} // namespace

ResourcePtr font_resource(Project& project, const Text& text) {
    ResourcePtr font = imported_font(project, text.font.file);
    if (!text.is_bold && !text.is_italic) return font;
    return embedded_resource(
        "FontVariation", Properties()
                             .set("base_font", font)
                             .set("variation_embolden", text.is_bold ? 0.6F : 0.0F, 0.0F)
                             .set("variation_transform",
                                  text.is_italic ? Variant::numbers("Transform2D", {1, 0.2F, 0, 1, 0, 0}) : Variant()));
}

void set_label(Project& project, Properties& properties, const Text& text, float scale) {
    // For each alignment: a label that is too small for its text grows to the end, both ways, or to the beginning.
    constexpr int growths[] = {1, 2, 0};
    properties.set("grow_horizontal", growths[text.alignment.x], 1)
        .set("grow_vertical", growths[text.alignment.y], 1)
        .set("theme_override_constants/line_spacing", std::lround(extra_line_spacing(text) / scale))
        .set("theme_override_fonts/font", font_resource(project, text))
        .set("theme_override_font_sizes/font_size", std::max(std::lround(text.size / scale), 1L))
        .set("text", Variant::string(text.content), Variant::string(""))
        .set("horizontal_alignment", text.alignment.x, 0)
        .set("vertical_alignment", text.alignment.y, 0)
        .set("autowrap_mode", text.wraps ? wraps_at_words : 0, 0);
}

void set_free_label(Builder& builder, NodeIndex object, const Part& part) {
    constexpr int font_size = 64;
    const Text& text = builder.scene.texts[part.index];
    const float pixel = std::max(rounded(text.size / font_size), 1e-9F);
    const Variant color = Variant::color(text.color, text.color.a);
    Properties& properties = builder.properties(part.tree_node);
    if (builder.scene.is_flat) {
        place_in_plane(builder, part.tree_node, object, text.box, pixel);
        return set_label(builder.project, properties.set("self_modulate", color, Variant::color(Vec3(1))), text, pixel);
    }
    const Vec2 anchor = text.box.corner + text.box.size * Vec2(text.alignment.x, 2 - text.alignment.y) / 2.0F;
    properties.set("pixel_size", pixel, 0.005F)
        .set("offset", Vec2(rounded(Vec3(anchor / pixel, 0))), Vec2(0))
        .set("modulate", color, Variant::color(Vec3(1)))
        .set("text", Variant::string(text.content), Variant::string(""))
        .set("font", font_resource(builder.project, text))
        .set("font_size", font_size)
        .set("outline_size", 0)
        .set("horizontal_alignment", text.alignment.x, 1)
        .set("vertical_alignment", text.alignment.y, 1)
        .set("line_spacing", rounded(extra_line_spacing(text) / pixel), 0.0F)
        .set("autowrap_mode", text.wraps ? wraps_at_words : 0, 0)
        .set("width", text.wraps ? rounded(text.box.size.x / pixel) : 500.0F, 500.0F);
}

} // namespace unprefab::godot
