#include "convert/ui/elements.hpp"

#include "assets/library.hpp"
#include "assets/script.hpp"
#include "convert/material/material.hpp"
#include "convert/safe_numbers.hpp"
#include "convert/ui/widgets.hpp"
#include "formats/value_math.hpp"

#include <unordered_map>

namespace unprefab {
namespace {

constexpr float largest_ui = 1e7F;

Vec2 ui_pair(Value field, Vec2 fallback = Vec2(0)) {
    return glm::clamp(Vec2(finite_or_zero(Vec3(vec2_of(field, fallback), 0))), -largest_ui, largest_ui);
}

void read_scaler(Value fields, PendingElement& pending) {
    enum Mode { constant_pixels, with_screen };
    pending.pixels_per_unit = bounded(fields["m_ReferencePixelsPerUnit"], 100, 1e-3F, largest_ui);
    std::optional<UiCanvas>& canvas = pending.element.canvas;
    if (!canvas) return;
    if (fields["m_UiScaleMode"].integer() == constant_pixels)
        canvas->scale = bounded(fields["m_ScaleFactor"], 1, 0.01F, 100);
    if (fields["m_UiScaleMode"].integer() != with_screen) return;
    const Vec2 reference = glm::max(ui_pair(fields["m_ReferenceResolution"]), 1.0F);
    const Vec2 ratios = layout_screen / reference;
    canvas->reference_size = reference;
    canvas->match = static_cast<UiCanvas::Match>(bounded(fields["m_ScreenMatchMode"], 0, 0, 2));
    canvas->height_share = bounded(fields["m_MatchWidthOrHeight"], 0, 0, 1);
    const float scales[] = {ratios.x * std::pow(ratios.y / ratios.x, canvas->height_share),
                            std::min(ratios.x, ratios.y), std::max(ratios.x, ratios.y)};
    canvas->scale = scales[static_cast<int>(canvas->match)];
}

class ElementReader {
public:
    ElementReader(SceneBuilder& builder, SpriteCutter& cutter) : builder_(builder), cutter_(cutter) {}

    void read(ObjectIndex index, PendingElement& pending) {
        const GameObject& object = builder_.hierarchy[index];
        UiElement& element = pending.element;
        if (const Component* canvas = object.find(ClassId::canvas); canvas && !pending.parent) {
            constexpr int64_t in_world = 2;
            element.is_on_screen = canvas->fields["m_RenderMode"].integer() != in_world;
            element.canvas = {element.is_on_screen, static_cast<int16_t>(canvas->fields["m_SortingOrder"].integer())};
        }
        if (const Component* canvas = object.find(ClassId::canvas); canvas && !canvas->is_enabled())
            element.opacity = 0;
        if (const Component* group = object.find(ClassId::canvas_group); group && group->is_enabled())
            element.opacity *= bounded(group->fields["m_Alpha"], 1, 0, 1);
        for (const Component& script : object.components)
            if (script.class_id == ClassId::mono_behaviour && script.fields)
                builder_.attempt(index, [&] { read_script(script, pending); });
        if (element.canvas && element.is_on_screen)
            element.rect = {
                .anchor_min = Vec2(0), .anchor_max = Vec2(0), .size_delta = layout_screen / element.canvas->scale};
    }

private:
    std::string class_of(const Component& script) const {
        return builder_.context.library.scripts().class_of(builder_.hierarchy, script).name;
    }

    /// By their fields, which also finds the classes that games derive from Unity's.
    void read_script(const Component& script, PendingElement& pending) {
        const Value fields = script.fields;
        UiElement& element = pending.element;
        if (fields["m_FillMethod"] || fields["m_UVRect"]) {
            if (builder_.is_wanted(script)) read_image(script, pending);
        } else if (is_text_script(script)) {
            if (builder_.is_wanted(script)) pending.text = read_text(builder_, script);
        } else if (std::optional<UiWidget> widget = read_widget(builder_, cutter_, script)) {
            if (!element.widget) element.widget = std::move(widget);
        } else if (script.is_enabled()) {
            if (fields["m_UiScaleMode"]) read_scaler(fields, pending);
            if (fields["m_ChildAlignment"] && fields["m_Padding"]) read_group(script, pending);
            if (fields["m_IgnoreLayout"]) pending.wishes = fields;
            if (fields["m_HorizontalFit"]) pending.size_fitter = fields;
            if (fields["m_AspectMode"]) pending.aspect_fitter = fields;
            if (fields["m_ShowMaskGraphic"])
                element.mask =
                    fields["m_ShowMaskGraphic"].flag() ? UiElement::Mask::image : UiElement::Mask::hidden_image;
            if (class_of(script) == "RectMask2D") element.mask = UiElement::Mask::rectangle;
            if (fields["m_EffectColor"])
                builder_.warn(Code::not_converted, script.owner,
                              "the shadow or outline of a text or image was left out");
        }
    }

    void read_image(const Component& script, PendingElement& pending) {
        const Value fields = script.fields;
        const Value region = fields["m_UVRect"];
        UiImage image{.object = script.entry,
                      .is_enabled = script.is_enabled(),
                      .color = linear_tint(fields["m_Color"]),
                      .keeps_aspect = fields["m_PreserveAspect"].flag(),
                      .fills_center = fields["m_FillCenter"].flag(true),
                      .fill = static_cast<UiImage::Fill>(bounded(fields["m_FillMethod"], 0, 0, 4)),
                      .fill_origin = static_cast<int>(bounded(fields["m_FillOrigin"], 0, 0, 3)),
                      .fills_clockwise = fields["m_FillClockwise"].flag(),
                      .fill_amount = bounded(fields["m_FillAmount"], 1, 0, 1),
                      .region = {ui_pair(region),
                                 {bounded(region["width"], 1, -largest_ui, largest_ui),
                                  bounded(region["height"], 1, -largest_ui, largest_ui)}}};
        // One whose sprite is missing is left out, since a white patch would hide what lies behind it.
        const bool is_sound = builder_.attempt(script.owner, [&] {
            image.sprite = region ? cutter_.texture_at(script, fields["m_Texture"])
                                  : cutter_.sprite_at(script, fields["m_Sprite"]);
        });
        builder_.context.report.count("ui_images", is_sound);
        if (!is_sound) return;
        if (image.sprite) {
            image.mode = static_cast<UiImage::Mode>(bounded(fields["m_Type"], 0, 0, 3));
            image.keeps_aspect &= image.mode == UiImage::Mode::simple || image.mode == UiImage::Mode::filled;
            if (image.mode == UiImage::Mode::sliced && image.sprite->border == Vec4(0))
                image.mode = UiImage::Mode::simple;
            image.pixel_size =
                pending.pixels_per_unit /
                (image.sprite->pixels_per_unit * bounded(fields["m_PixelsPerUnitMultiplier"], 1, 0.01F, largest_ui));
        }
        pending.element.image = std::move(image);
        const std::optional<ObjectKey> material = builder_.hierarchy.asset_at(script, fields["m_Material"]);
        if (!material || material->asset->built_in != BuiltIn::no) return;
        if (pending.element.image->sprite || pending.element.is_on_screen)
            builder_.warn(Code::approximated, script.owner, "an image is drawn plain, without its own material");
        else
            pending.material = convert_material(builder_.context, *material);
    }

    void read_group(const Component& script, PendingElement& pending) const {
        using enum UiGroup::Kind;
        const Value fields = script.fields;
        const auto padding = [&](std::string_view side) {
            return bounded(fields["m_Padding"][side], 0, -largest_ui, largest_ui);
        };
        const auto cell = static_cast<int>(bounded(fields["m_ChildAlignment"], 0, 0, 8));
        const UiGroup::Kind kind = fields["m_CellSize"]                                     ? grid
                                   : class_of(script).find("Vertical") == std::string::npos ? horizontal
                                                                                            : vertical;
        pending.group = fields;
        pending.element.group = {kind,
                                 {padding("m_Left"), padding("m_Bottom"), padding("m_Right"), padding("m_Top")},
                                 kind == grid ? ui_pair(fields["m_Spacing"])
                                              : Vec2(bounded(fields["m_Spacing"], 0, -largest_ui, largest_ui)),
                                 {cell % 3, cell / 3},
                                 {fields["m_ChildControlWidth"].flag(true), fields["m_ChildControlHeight"].flag(true)},
                                 {fields["m_ChildForceExpandWidth"].flag(), fields["m_ChildForceExpandHeight"].flag()},
                                 fields["m_ReverseArrangement"].flag() || fields["m_StartCorner"].flag() ||
                                     fields["m_StartAxis"].flag()};
    }

    SceneBuilder& builder_;
    SpriteCutter& cutter_;
};

} // namespace

std::vector<PendingElement> read_elements(SceneBuilder& builder, SpriteCutter& cutter) {
    std::vector<PendingElement> elements;
    std::unordered_map<ObjectIndex, size_t> indices;
    ElementReader reader(builder, cutter);
    for (ObjectIndex index = 0; index < builder.hierarchy.objects().size(); ++index) {
        const GameObject& object = builder.hierarchy[index];
        const Component* transform = object.find(ClassId::rect_transform);
        const auto parent = indices.find(object.parent);
        const bool is_on_screen = parent != indices.end() && elements[parent->second].element.is_on_screen;
        if (!builder.is_converted(index) || (!transform && !is_on_screen)) continue;
        PendingElement pending{.element = {.node = index, .is_on_screen = is_on_screen}, .is_point = !transform};
        if (parent != indices.end()) {
            pending.parent = parent->second;
            pending.pixels_per_unit = elements[parent->second].pixels_per_unit;
            elements[parent->second].children.push_back(elements.size());
        }
        if (const Value fields = transform ? transform->fields : Value()) {
            pending.element.rect = {ui_pair(fields["m_AnchorMin"]), ui_pair(fields["m_AnchorMax"]),
                                    ui_pair(fields["m_Pivot"]), ui_pair(fields["m_AnchoredPosition"]),
                                    ui_pair(fields["m_SizeDelta"])};
        } else {
            const Vec2 pivot = parent == indices.end() ? Vec2(0) : elements[parent->second].element.rect.pivot;
            pending.element.rect = {pivot, pivot, Vec2(0), finite_or_zero(object.local.position)};
        }
        reader.read(index, pending);
        indices.emplace(index, elements.size());
        elements.push_back(std::move(pending));
    }
    return elements;
}

} // namespace unprefab
