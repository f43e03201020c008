#include "destinations/godot/ui/controls.hpp"

#include "destinations/godot/drawings/drawings.hpp"
#include "destinations/godot/drawings/labels.hpp"
#include "destinations/godot/layout/drawing_parts.hpp"
#include "destinations/godot/resources/helpers.hpp"
#include "destinations/godot/ui/placement.hpp"

namespace unprefab::godot {
namespace {

void set_fill(const UiImage& image, Properties& properties) {
    // Godot's modes for the two origins of a horizontal fill, and of a vertical one.
    constexpr int straight_modes[2][2] = {{0, 1}, {3, 2}};
    constexpr int clockwise = 4;
    constexpr int counter_clockwise = 5;
    properties.set("max_value", 1.0F)
        .set("step", 0.0F)
        .set("value", image.fill_amount, 0.0F)
        .set("nine_patch_stretch", true);
    if (image.fill <= UiImage::Fill::vertical) {
        properties.set("fill_mode", straight_modes[static_cast<int>(image.fill)][std::min(image.fill_origin, 1)], 0);
        return;
    }
    // Unity's origins are the bottom, right, top and left; Godot's angle runs clockwise from the top.
    properties.set("fill_mode", image.fills_clockwise ? clockwise : counter_clockwise, 0)
        .set("radial_initial_angle", static_cast<float>((540 - 90 * image.fill_origin) % 360), 0.0F);
}

void set_image(Builder& builder, const UiElement& element, const UiImage& image, const Part& part) {
    Properties& properties = builder.properties(part.tree_node);
    const bool is_shown = image.is_enabled && (element.mask != UiElement::Mask::hidden_image || part.is_main);
    properties.set("self_modulate", Variant::color(image.color, is_shown ? image.color.a : 0), Variant::color(Vec3(1)));
    set_filter(properties, image.sprite);
    if (!part.is_main) fill_parent(properties, patch_scale(image, element.rect.size));
    if (!image.sprite) return;
    if (part.type == "NinePatchRect")
        return set_patches(builder.project, properties.set("draw_center", image.fills_center, true), image.sprite,
                           image.mode == UiImage::Mode::tiled);
    if (part.type == "TextureProgressBar") {
        if (image.fill == UiImage::Fill::quarter_turn || image.fill == UiImage::Fill::half_turn)
            builder.warn(Code::approximated, element.node,
                         "an image fills about its middle, not about a corner or side");
        return set_fill(image, properties.set("texture_progress", sprite_texture(builder.project, image.sprite)));
    }
    constexpr int ignores_size = 1;
    constexpr int keeps_aspect = 5;
    ResourcePtr texture = sprite_texture(builder.project, image.sprite);
    if (const Rectangle& region = image.region; region.corner != Vec2(0) || region.size != Vec2(1)) {
        const Vec4 pixels = Vec4(region.corner.x, 1 - region.corner.y - region.size.y, region.size) *
                            Vec4(image.sprite->resolution, image.sprite->resolution);
        texture = embedded_resource(
            "AtlasTexture", Properties()
                                .set("atlas", texture)
                                .set("region", Variant::numbers("Rect2", {pixels.x, pixels.y, pixels.z, pixels.w})));
    }
    properties.set("texture", texture)
        .set("expand_mode", ignores_size)
        .set("stretch_mode", image.keeps_aspect ? keeps_aspect : 0, 0);
}

void set_text(Builder& builder, const UiElement& element, const Part& part) {
    const Text& text = builder.scene.texts[part.index];
    Properties& properties = builder.properties(part.tree_node);
    const Rectangle whole = element.rect.rectangle();
    if (!part.is_main)
        fill_parent(properties, text_scale(text),
                    {text.box.corner - whole.corner, whole.corner + whole.size - text.box.corner - text.box.size});
    properties.set("self_modulate",
                   Variant::color(text.color, builder.scene.nodes[part.node].is_hidden ? 0 : text.color.a),
                   Variant::color(Vec3(1)));
    set_label(builder.project, properties, text, text_scale(text));
}

void set_scroll_container(Builder& builder, const UiElement& element, const UiWidget& view, Properties& properties) {
    constexpr int without_bar = 3;
    properties.set("horizontal_scroll_mode", without_bar).set("vertical_scroll_mode", without_bar);
    const Vec2 excess = builder.plan[view.content].element->rect.size - element.rect.size;
    if ((!view.axes.x && excess.x > 1) || (!view.axes.y && excess.y > 1))
        builder.inform(Code::approximated, element.node, "a scroll view scrolls along both axes");
    if (!element.image || element.mask == UiElement::Mask::hidden_image) return;
    const UiImage& image = *element.image;
    const Variant color = Variant::color(image.color, image.color.a);
    properties.set(
        "theme_override_styles/panel",
        image.sprite && image.mode == UiImage::Mode::simple
            ? embedded_resource("StyleBoxTexture", Properties()
                                                       .set("texture", sprite_texture(builder.project, image.sprite))
                                                       .set("modulate_color", color))
            : embedded_resource("StyleBoxFlat", Properties().set("bg_color", color)));
}

void set_container(Builder& builder, const UiElement& element, const Part& part) {
    Properties& properties = builder.properties(part.tree_node);
    if (const std::optional<UiWidget>& view = builder.scene.ui_elements[part.index].widget;
        view && part.type == "ScrollContainer")
        return set_scroll_container(builder, element, *view, properties);
    const UiGroup group = element.group.value_or(UiGroup());
    if (group.kind == UiGroup::Kind::grid)
        properties.set("theme_override_constants/h_separation", std::lround(group.spacing.x))
            .set("theme_override_constants/v_separation", std::lround(group.spacing.y))
            .set("columns", group.columns, 1);
    else
        properties.set("theme_override_constants/separation", std::lround(group.spacing.x))
            .set("alignment", group.alignment[static_cast<int>(group.kind)], 0);
}

void set_canvas(Builder& builder, NodeIndex object, const UiCanvas& canvas) {
    constexpr int over_sprites = 4096;
    const ObjectPlan& plan = builder.plan[object];
    if (!canvas.is_on_screen) {
        if (builder.scene.is_flat) builder.properties(plan.node).set("z_index", over_sprites);
        return;
    }
    // A CanvasLayer is not hidden with the nodes above it.
    builder.properties(plan.outer)
        .set("layer", std::max(canvas.sorting_order, 0) + 1, 1)
        .replace("visible", !builder.hidden[object], true);
    builder.properties(plan.node)
        .set("script", helper_file(builder.project, Helper::canvas_scaler))
        .set("reference_size", canvas.reference_size.value_or(Vec2(0)), Vec2(0))
        .set("match_mode", static_cast<int>(canvas.match), 0)
        .set("height_share", canvas.height_share, 0.0F);
}

void set_control(Builder& builder, const UiElement& element) {
    enum Clip { to_own_shape = 1, to_own_shape_and_drawn = 2 };
    constexpr int passes_mouse_by = 2;
    const ObjectPlan& plan = builder.plan[element.node];
    place_control(builder, element.node);
    Properties& properties = builder.properties(plan.node);
    const Part* main = plan.main_part();
    const bool takes_mouse = main && (main->kind == Part::Kind::widget || main->type == "ScrollContainer");
    properties.replace("mouse_filter", takes_mouse ? 0 : passes_mouse_by)
        .set("modulate", Variant::color(Vec3(1), element.opacity), Variant::color(Vec3(1)));
    // It has its prefab's class, and nothing to draw.
    if (!main && plan.type == "ColorRect")
        properties.set("self_modulate", Variant::color(Vec3(1), 0), Variant::color(Vec3(1)));
    const bool has_shape = element.mask >= UiElement::Mask::image && main && main->kind == Part::Kind::image;
    properties.set("clip_contents", element.mask != UiElement::Mask::none && !has_shape, false)
        .set("clip_children",
             !has_shape                               ? 0
             : element.mask == UiElement::Mask::image ? to_own_shape_and_drawn
                                                      : to_own_shape,
             0);
    if (element.group && !plan.find(Part::Kind::container))
        builder.inform(Code::approximated, element.node,
                       "a layout group with padding, a graphic or scaled children is no container; its children keep "
                       "their places");
    for (const Part& part : plan.parts) {
        if (part.kind == Part::Kind::image && element.image) set_image(builder, element, *element.image, part);
        if (part.kind == Part::Kind::text) set_text(builder, element, part);
        if (part.kind == Part::Kind::container) set_container(builder, element, part);
        if (part.kind == Part::Kind::widget && !part.is_main) fill_parent(builder.properties(part.tree_node));
    }
    if (element.canvas) set_canvas(builder, element.node, *element.canvas);
}

} // namespace

void add_controls(Builder& builder) {
    for (const UiElement& element : builder.scene.ui_elements) {
        if (builder.plan[element.node].element && builder.plan[element.node].node != no_tree_node)
            set_control(builder, element);
        else if (element.widget)
            builder.warn(Code::approximated, element.node,
                         "a widget of a canvas in the world is drawn, but takes no input");
    }
}

} // namespace unprefab::godot
