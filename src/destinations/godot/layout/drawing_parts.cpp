#include "destinations/godot/layout/drawing_parts.hpp"

#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

std::string_view class_of_image(const UiImage& image) {
    // In the order of UiImage::Mode.
    constexpr std::string_view classes[] = {"TextureRect", "NinePatchRect", "NinePatchRect", "TextureProgressBar"};
    return image.sprite ? classes[static_cast<int>(image.mode)] : "ColorRect";
}

std::string_view class_of_widget(const UiWidget& widget) {
    using enum UiWidget::Kind;
    if (widget.kind == slider || widget.kind == scrollbar) return widget.axes.x ? "HSlider" : "VSlider";
    return widget.kind == input ? "LineEdit" : "Button";
}

/// A container has no padding, and would lay out its object's own graphics too. Others keep their children's places.
bool can_be_container(const Scene& scene, const Plan& plan, const UiElement& element, const UiGroup& group,
                      std::span<const NodeIndex> children) {
    const auto is_plain_member = [&](NodeIndex child) {
        const Node& node = scene.nodes[child];
        const UiElement* member = plan[child].element;
        return node.is_helper || node.is_hidden ||
               (member && member->is_laid_out && node.local.scale == Vec3(1) && std::abs(node.local.rotation.w) == 1);
    };
    return plan[element.node].parts.empty() && group.padding == Vec4(0) && !group.is_reordered &&
           (group.kind != UiGroup::Kind::grid || group.alignment == glm::ivec2(0)) &&
           std::ranges::all_of(children, is_plain_member);
}

void add_containers(const Scene& scene, Plan& plan) {
    // In the order of UiGroup::Kind.
    constexpr std::string_view classes[] = {"HBoxContainer", "VBoxContainer", "GridContainer"};
    const std::vector<std::vector<NodeIndex>> children = children_of_nodes(scene);
    for (const UiElement& element : scene.ui_elements) {
        if (!element.is_on_screen) continue;
        if (element.group && !element.canvas &&
            can_be_container(scene, plan, element, *element.group, children[element.node]))
            plan.add_part({.kind = Part::Kind::container,
                           .node = element.node,
                           .type = classes[static_cast<int>(element.group->kind)]});
        if (!element.widget || element.widget->kind != UiWidget::Kind::scroll_view ||
            !plan[element.widget->content].element)
            continue;
        const NodeIndex viewport = scene.nodes[element.widget->content].parent;
        if (!plan[viewport].element || plan[viewport].find(Part::Kind::container)) continue;
        // Its image becomes its panel.
        std::erase_if(plan[viewport].parts, [](const Part& part) { return part.kind == Part::Kind::image; });
        plan.add_part({.kind = Part::Kind::container,
                       .node = viewport,
                       .index = static_cast<uint32_t>(&element - scene.ui_elements.data()),
                       .type = "ScrollContainer"});
    }
}

} // namespace

float patch_scale(const UiImage& image, Vec2 size) {
    if (!image.sprite || class_of_image(image) != "NinePatchRect") return 1;
    const SpriteImage& sprite = *image.sprite;
    // Unity shrinks borders that do not fit.
    const Vec2 fitting =
        size / glm::max(Vec2(sprite.border.x + sprite.border.z, sprite.border.y + sprite.border.w), 1e-6F);
    const float pixel =
        std::min({image.pixel_size, fitting.x > 0 ? fitting.x : INFINITY, fitting.y > 0 ? fitting.y : INFINITY});
    return std::max(rounded(pixel * sprite.size.x / sprite.resolution.x), 1e-4F);
}

float text_scale(const Text& text) {
    constexpr float least_whole_size = 8;
    constexpr float most_whole_size = 512;
    constexpr float drawn_size = 64;
    return text.size >= least_whole_size && text.size <= most_whole_size
               ? 1
               : std::max(rounded(text.size / drawn_size), 1e-6F);
}

void find_drawing_parts(const Scene& scene, Plan& plan) {
    using enum Part::Kind;
    for (uint32_t i = 0; i < scene.sprites.size(); ++i) {
        const SpriteRenderer& renderer = scene.sprites[i];
        const bool is_simple = renderer.mode == SpriteRenderer::Mode::simple || !renderer.sprite;
        if (scene.is_flat) {
            plan.add_part(
                {.kind = sprite, .node = renderer.node, .index = i, .type = is_simple ? "Sprite2D" : "NinePatchRect"});
        } else if (is_simple && !renderer.material) {
            std::erase_if(plan[owner_of(scene, renderer.node)].parts,
                          [&](const Part& part) { return part.node == renderer.node; });
            plan.add_part({.kind = sprite, .node = renderer.node, .index = i, .type = "Sprite3D"});
        }
    }
    for (uint32_t i = 0; i < scene.tilemaps.size() && scene.is_flat; ++i)
        plan.add_part({.kind = tilemap, .node = scene.tilemaps[i].node, .index = i, .type = "TileMapLayer"});
    for (uint32_t i = 0; i < scene.lines.size(); ++i)
        plan.add_part({.kind = line,
                       .node = scene.lines[i].node,
                       .index = i,
                       .type = scene.is_flat ? "Line2D" : "MeshInstance3D"});
}

void find_ui_parts(const Scene& scene, Plan& plan) {
    using enum Part::Kind;
    bool has_controls = false;
    for (const UiElement& element : scene.ui_elements) {
        if (!element.is_on_screen) continue;
        has_controls = true;
        plan[element.node].element = &element;
        if (element.widget && element.widget->kind != UiWidget::Kind::scroll_view)
            plan.add_part({.kind = widget,
                           .node = element.node,
                           .object = element.widget->object,
                           .type = class_of_widget(*element.widget)});
        if (element.image)
            plan.add_part({.kind = image,
                           .node = element.node,
                           .object = element.image->object,
                           .stands_apart = patch_scale(*element.image, element.rect.size) != 1,
                           .type = class_of_image(*element.image)});
    }
    for (uint32_t i = 0; i < scene.texts.size(); ++i) {
        const Text& words = scene.texts[i];
        const UiElement* element = plan[owner_of(scene, words.node)].element;
        plan.add_part({.kind = text,
                       .node = words.node,
                       .index = i,
                       .stands_apart = element && (text_scale(words) != 1 || words.box.size != element->rect.size),
                       .type = element || scene.is_flat ? "Label" : "Label3D"});
    }
    if (has_controls) add_containers(scene, plan);
}

} // namespace unprefab::godot
