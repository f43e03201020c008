#include "convert/ui/ui.hpp"

#include "convert/safe_numbers.hpp"
#include "convert/ui/layout.hpp"
#include "convert/ui/widgets.hpp"

#include <numbers>

namespace unprefab {
namespace {

void add_filled(Quads& quads, Rectangle place, const UiImage& image) {
    constexpr float quarter = std::numbers::pi_v<float> / 2;
    if (image.fill <= UiImage::Fill::vertical) {
        const int axis = static_cast<int>(image.fill);
        Rectangle part{Vec2(0), Vec2(1)};
        part.size[axis] = image.fill_amount;
        part.corner[axis] = image.fill_origin == 0 ? 0 : 1 - image.fill_amount;
        return quads.add({place.corner + part.corner * place.size, part.size * place.size}, part);
    }
    // Origins run clockwise from the bottom or the bottom left, but those of a whole turn the other way.
    constexpr Vec2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    constexpr Vec2 sides[] = {{0.5F, 0}, {0, 0.5F}, {0.5F, 1}, {1, 0.5F}};
    const bool is_whole = image.fill == UiImage::Fill::whole_turn;
    const bool is_half = image.fill == UiImage::Fill::half_turn;
    const float span = is_whole ? 4 * quarter : is_half ? 2 * quarter : quarter;
    const float start = quarter * static_cast<float>(is_whole ? image.fill_origin - 1 : -image.fill_origin);
    quads.add_sector(place, is_whole ? Vec2(0.5F) : (is_half ? sides : corners)[image.fill_origin],
                     image.fills_clockwise ? start + span * (1 - image.fill_amount) : start, span * image.fill_amount);
}

Geometry image_geometry(const UiImage& image, Rectangle place, Vec2 pivot, const std::optional<Rectangle>& clip) {
    if (image.keeps_aspect && image.sprite) {
        const Vec2 ratios = place.size / image.sprite->size;
        const Vec2 size = image.sprite->size * std::min(ratios.x, ratios.y);
        place = {place.corner + (place.size - size) * pivot, size};
    }
    Quads quads(clip);
    if (image.mode == UiImage::Mode::simple)
        quads.add(place, image.region);
    else if (image.mode == UiImage::Mode::filled)
        add_filled(quads, place, image);
    else
        quads.add_patches(place, *image.sprite, image.pixel_size, image.mode == UiImage::Mode::tiled,
                          image.fills_center);
    return std::move(quads.geometry);
}

/// The bounds of a parent's rectangle, in its child's space.
Rectangle in_child_space(const Rectangle& rectangle, const Transform& child) {
    const Mat4 inverse = glm::inverse(child.matrix());
    const Vec2 a(inverse * Vec4(rectangle.corner, 0, 1));
    const Vec2 b(inverse * Vec4(rectangle.corner + rectangle.size, 0, 1));
    return {glm::min(a, b), glm::abs(b - a)};
}

class UiDrawer {
public:
    UiDrawer(SceneBuilder& builder, std::span<PendingElement> elements)
        : builder_(builder), elements_(elements), inherited_(elements.size()), counts_(elements.size()),
          tops_(elements.size()) {}

    void draw(size_t index) {
        PendingElement& pending = elements_[index];
        const UiElement& element = pending.element;
        const Rectangle place = element.rect.rectangle();
        InheritedLook& look = inherited_[index] = pending.parent ? inherited_[*pending.parent] : InheritedLook();
        tops_[index] = pending.parent ? tops_[*pending.parent] : index;
        look.tint.a *= element.opacity;
        if (look.clip)
            look.clip = in_child_space(*look.clip, builder_.mirror(builder_.scene.nodes[element.node].local));
        const InheritedLook own{look.tint * pending.tint, look.clip};
        if (element.image && !element.is_on_screen && element.mask != UiElement::Mask::hidden_image)
            stack(index, draw_image(pending, *element.image, own));
        if (pending.text)
            builder_.attempt(element.node, [&] {
                stack(index, add_text(builder_, *pending.text, place, element.is_on_screen, own));
            });
        if (element.mask == UiElement::Mask::none) return;
        const Rectangle outer = look.clip.value_or(place);
        const Vec2 low = glm::max(place.corner, outer.corner);
        look.clip = {low, glm::min(place.corner + place.size, outer.corner + outer.size) - low};
    }

private:
    NodeIndex draw_image(const PendingElement& pending, const UiImage& image, const InheritedLook& look) {
        const UiElement& element = pending.element;
        const NodeIndex node = builder_.add_helper(element.node, builder_.scene.nodes[element.node].name + " image");
        builder_.scene.nodes[node].object = image.object;
        builder_.scene.nodes[node].is_hidden = !image.is_enabled;
        builder_.scene.nodes[node].shadows = ShadowMode::off;
        const Vec4 color = image.color * look.tint;
        std::shared_ptr<const Material>& material =
            materials_[{image.sprite.get(), {color.r, color.g, color.b, color.a}}];
        if (!material)
            material = std::make_shared<const Material>(
                image.sprite ? flat_material(image.sprite->name, image.sprite->map, color)
                             : flat_material("Colour", {}, color));
        hang_drawing(builder_, node, image_geometry(image, element.rect.rectangle(), element.rect.pivot, look.clip),
                     pending.material ? pending.material : material);
        return node;
    }

    /// Later elements of a canvas are drawn over earlier ones. Readers go by distance, so each comes a little nearer.
    void stack(size_t index, NodeIndex node) {
        constexpr float share_of_canvas = 1e-4F;
        constexpr int32_t most_steps = 200;
        if (elements_[index].element.is_on_screen) return;
        const int32_t order = counts_[tops_[index]]++;
        builder_.scene.nodes[node].sorting_order = order;
        if (builder_.context.settings.native_drawings) return;
        const UiElement& top = elements_[tops_[index]].element;
        const float step = share_of_canvas * glm::length(top.rect.size) *
                           glm::length(Vec3(builder_.world(top.node)[0])) /
                           glm::length(Vec3(builder_.world(elements_[index].element.node)[2]));
        // Ever smaller steps keep a canvas of thousands thin.
        builder_.scene.nodes[node].local.position = builder_.mirror(Vec3(
            0, 0,
            -finite_or_zero(step * most_steps * static_cast<float>(order) / static_cast<float>(most_steps + order))));
    }

    SceneBuilder& builder_;
    std::span<PendingElement> elements_;
    std::vector<InheritedLook> inherited_;
    /// For a top element, how many graphics lie below it so far; and for each element, its top.
    std::vector<int32_t> counts_;
    std::vector<size_t> tops_;
    std::map<std::pair<const SpriteImage*, std::array<float, 4>>, std::shared_ptr<const Material>> materials_;
};

} // namespace

void convert_ui(SceneBuilder& builder) {
    SpriteCutter cutter(builder);
    std::vector<PendingElement> elements = read_elements(builder, cutter);
    if (elements.empty()) return;
    drive_widget_parts(builder, elements);
    lay_out(builder, elements);
    for (const PendingElement& pending : elements) {
        if (!pending.parent) continue;
        const UiRect& rect = pending.element.rect;
        const Rectangle parent = elements[*pending.parent].element.rect.rectangle();
        Vec3& position = builder.scene.nodes[pending.element.node].local.position;
        position = builder.mirror(finite_or_zero(
            Vec3(parent.corner + parent.size * glm::mix(rect.anchor_min, rect.anchor_max, rect.pivot) + rect.position,
                 builder.mirror(position).z)));
    }
    builder.update_worlds();
    UiDrawer drawer(builder, elements);
    for (size_t index = 0; index < elements.size(); ++index) drawer.draw(index);
    for (PendingElement& pending : elements) builder.scene.ui_elements.push_back(std::move(pending.element));
}

} // namespace unprefab
