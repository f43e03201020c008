#include "destinations/gltf/drawings_json.hpp"

namespace unprefab {
namespace {

void write_sprite(JsonWriter& json, const SpriteImage& sprite) {
    json.begin_object().member("name", sprite.name);
    // An embedded image has no file.
    if (sprite.map.image->embedded.empty()) json.member("image", sprite.map.image->path);
    json.member("size", sprite.size).member("border", sprite.border).end_object();
}

void write_ui_image(JsonWriter& json, const UiImage& image) {
    constexpr std::string_view modes[] = {"simple", "sliced", "tiled", "filled"};
    constexpr std::string_view fills[] = {"horizontal", "vertical", "radial90", "radial180", "radial360"};
    json.begin_object().member("color", image.color).member("mode", modes[static_cast<int>(image.mode)]);
    if (!image.is_enabled) json.member("enabled", false);
    if (image.sprite)
        write_sprite(
            json.member("pixel_size", image.pixel_size).member("keep_aspect", image.keeps_aspect).key("sprite"),
            *image.sprite);
    if (image.mode == UiImage::Mode::filled)
        json.member("fill", fills[static_cast<int>(image.fill)])
            .member("fill_origin", image.fill_origin)
            .member("fill_clockwise", image.fills_clockwise)
            .member("fill_amount", image.fill_amount);
    json.end_object();
}

void write_ui_widget(JsonWriter& json, const Scene& scene, const UiWidget& widget) {
    constexpr std::string_view kinds[] = {"button", "toggle", "slider", "scrollbar", "input", "scroll_view"};
    json.begin_object()
        .member("kind", kinds[static_cast<int>(widget.kind)])
        .member("interactive", widget.is_interactive)
        .member("value", widget.value)
        .key("tints")
        .array(widget.tints);
    for (const auto& [key, node] :
         {std::pair("target", widget.target), {"content", widget.content}, {"handle", widget.handle}})
        if (node != no_node) json.member(key, text_of(scene.nodes[node].id));
    json.end_object();
}

} // namespace

void write_text_settings(JsonWriter& json, const Text& text) {
    constexpr std::string_view across[] = {"left", "center", "right"};
    constexpr std::string_view down[] = {"top", "middle", "bottom"};
    json.begin_object().member("text", text.content).member("font", text.font.name);
    if (text.font.file) json.member("font_file", text.font.file->path);
    json.member("size", text.size).member("color", text.color).member("box", Vec4(text.box.corner, text.box.size));
    json.member("align", across[text.alignment.x])
        .member("vertical_align", down[text.alignment.y])
        .member("wrap", text.wraps);
    json.member("line_height", text.font.line_height * text.line_spacing)
        .member("bold", text.is_bold)
        .member("italic", text.is_italic)
        .end_object();
}

void write_ui(JsonWriter& json, const Scene& scene, const UiElement& element) {
    constexpr std::string_view groups[] = {"horizontal", "vertical", "grid"};
    constexpr std::string_view masks[] = {"none", "rectangle", "image", "hidden_image"};
    const UiRect& rect = element.rect;
    json.begin_object()
        .member("anchor_min", rect.anchor_min)
        .member("anchor_max", rect.anchor_max)
        .member("pivot", rect.pivot);
    json.member("position", rect.position).member("size_delta", rect.size_delta).member("size", rect.size);
    if (element.opacity != 1) json.member("opacity", element.opacity);
    if (element.mask != UiElement::Mask::none) json.member("mask", masks[static_cast<int>(element.mask)]);
    if (const std::optional<UiCanvas>& canvas = element.canvas) {
        json.key("canvas")
            .begin_object()
            .member("on_screen", canvas->is_on_screen)
            .member("sorting_order", canvas->sorting_order)
            .member("scale", canvas->scale);
        if (canvas->reference_size)
            json.member("reference_size", *canvas->reference_size).member("height_share", canvas->height_share);
        json.end_object();
    }
    if (element.image) write_ui_image(json.key("image"), *element.image);
    if (element.widget) write_ui_widget(json.key("widget"), scene, *element.widget);
    if (element.group) json.member("layout", groups[static_cast<int>(element.group->kind)]);
    json.end_object();
}

void write_tilemap(JsonWriter& json, const Tilemap& tilemap) {
    constexpr std::string_view layouts[] = {"rectangle", "hexagon", "isometric", "isometric_z_as_y"};
    json.begin_object()
        .member("layout", layouts[static_cast<int>(tilemap.grid.layout)])
        .member("cell_size", tilemap.grid.size)
        .member("cell_pitch", tilemap.grid.pitch);
    json.member("anchor", tilemap.anchor)
        .member("cells", tilemap.cells.size())
        .member("collides", tilemap.collides)
        .end_object();
}

void write_line(JsonWriter& json, const Line& line) {
    json.begin_object().key("points").array(line.points);
    json.member("loop", line.loops)
        .member("faces_camera", line.faces_camera)
        .member("world_space", line.is_in_world_space)
        .key("widths")
        .array(line.widths);
    json.key("colors").array(line.colors);
    if (line.trail_seconds) json.member("trail_seconds", *line.trail_seconds);
    json.end_object();
}

} // namespace unprefab
