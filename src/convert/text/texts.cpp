#include "convert/text/texts.hpp"

#include "assets/library.hpp"
#include "convert/safe_numbers.hpp"
#include "convert/text/glyph_atlas.hpp"
#include "convert/text/line_breaking.hpp"
#include "formats/value_math.hpp"

#include <algorithm>
#include <utf8cpp/utf8.h>
#include <utf8proc.h>

namespace unprefab {
namespace {

constexpr float largest_text_size = 1e6F;
constexpr size_t longest_text = 64 << 10;
/// Outside a canvas, Unity draws a point as this many metres.
constexpr float metres_per_point = 0.1F;

const Typeface& typeface_of(SceneBuilder& builder, const Component& component, Value reference) {
    const Typeface* typeface = nullptr;
    const bool is_sound = builder.attempt(component.owner, [&] {
        const std::optional<ObjectKey> key = builder.hierarchy.asset_at(component, reference);
        if (key && key->asset->built_in == BuiltIn::no) typeface = &load_typeface(builder.context, *key);
    });
    if (typeface) return *typeface;
    builder.report(is_sound ? Level::info : Level::warning, Code::approximated, component.owner,
                   fmt::format("Liberation Sans stands in for {}",
                               is_sound ? "Unity's own font" : "a font that could not be read"));
    return stand_in_typeface(builder.context);
}

void set_content(const SceneBuilder& builder, PendingText& pending, std::string_view saved, bool is_rich) {
    const ObjectIndex object = pending.component->owner;
    if (saved.size() > longest_text)
        builder.warn(Code::limit_exceeded, object, fmt::format("a text was cut to {} bytes", longest_text));
    std::string text = utf8::replace_invalid(std::string(saved.substr(0, longest_text)) + ' ');
    text.pop_back();
    std::erase(text, '\r');
    // TextMesh Pro ends an input field's text with a space of no width.
    if (constexpr std::string_view no_width = "\u200B"; text.ends_with(no_width))
        text.resize(text.size() - no_width.size());
    pending.text.content = is_rich ? without_tags(text) : text;
    if (pending.text.content != text)
        builder.warn(Code::approximated, object, "a text has one style throughout, without its rich-text tags");
}

/// Unity's TextAnchor and FontStyle.
void set_style(Text& text, Value anchor, Value style) {
    const auto cell = static_cast<int>(std::clamp<int64_t>(anchor.integer(), 0, 8));
    text.alignment = {cell % 3, cell / 3};
    text.is_bold = (style.integer() & 1) != 0;
    text.is_italic = (style.integer() & 2) != 0;
}

void read_text_mesh(SceneBuilder& builder, Value fields, PendingText& pending) {
    constexpr float usual_points = 13;
    const float points = bounded(fields["m_FontSize"], 0, 0, largest_text_size);
    pending.typeface = &typeface_of(builder, *pending.component, fields["m_Font"]);
    set_content(builder, pending, fields["m_Text"].text(), fields["m_RichText"].flag());
    set_style(pending.text, fields["m_Anchor"], fields["m_FontStyle"]);
    pending.text.size = (points > 0 ? points : usual_points) *
                        bounded(fields["m_CharacterSize"], 1, 0, largest_text_size) * metres_per_point;
    pending.text.color = linear_tint(fields["m_Color"]);
    pending.text.line_spacing = bounded(fields["m_LineSpacing"], 1, 0, largest_text_size);
}

void read_ui_text(SceneBuilder& builder, Value fields, PendingText& pending) {
    const Value font = fields["m_FontData"];
    pending.typeface = &typeface_of(builder, *pending.component, font["m_Font"]);
    set_content(builder, pending, fields["m_Text"].text(), font["m_RichText"].flag());
    set_style(pending.text, font["m_Alignment"], font["m_FontStyle"]);
    pending.text.size = bounded(font["m_FontSize"], 14, 0, largest_text_size);
    pending.text.color = linear_tint(fields["m_Color"]);
    pending.text.wraps = !font["m_HorizontalOverflow"].flag();
    pending.text.line_spacing = bounded(font["m_LineSpacing"], 1, 0, largest_text_size);
    if (font["m_BestFit"].flag())
        pending.fitting_sizes = Vec2(bounded(font["m_MinSize"], 1, 1, 300), bounded(font["m_MaxSize"], 1, 1, 300));
}

void read_mesh_pro_text(SceneBuilder& builder, Value fields, PendingText& pending) {
    enum Flags {
        bold = 1,
        italic = 2,
        upper_case = 16,
        small_capitals = 32,
        centered = 2 | 32,
        right = 4,
        top = 256,
        bottom = 1024,
        split_in_two = 65535
    };
    Text& text = pending.text;
    pending.typeface = &typeface_of(builder, *pending.component, fields["m_fontAsset"]);
    set_content(builder, pending, fields["m_text"].text(), fields["m_isRichText"].flag());
    const int64_t whole = fields["m_textAlignment"].integer(split_in_two);
    const int64_t alignment =
        whole == split_in_two ? fields["m_HorizontalAlignment"].integer() | fields["m_VerticalAlignment"].integer(top)
                              : whole;
    text.alignment = {(alignment & centered) != 0 ? 1
                      : (alignment & right) != 0  ? 2
                                                  : 0,
                      (alignment & top) != 0      ? 0
                      : (alignment & bottom) != 0 ? 2
                                                  : 1};
    const int64_t style = fields["m_fontStyle"].integer();
    text.is_bold = (style & bold) != 0;
    text.is_italic = (style & italic) != 0;
    if ((style & (upper_case | small_capitals)) != 0) {
        std::u32string capitals = utf8::utf8to32(text.content);
        for (char32_t& character : capitals) character = utf8proc_toupper(static_cast<int32_t>(character));
        text.content = utf8::utf32to8(capitals);
    }
    // It saves the size that its auto sizing found.
    text.size = bounded(fields["m_fontSize"], 36, 0, largest_text_size) *
                (fields["m_isOrthographic"].flag() ? 1 : metres_per_point);
    text.color = linear_tint(fields["m_fontColor"]);
    if (const Value corners = fields["m_fontColorGradient"]; fields["m_enableVertexGradient"].flag()) {
        text.color *= (linear_tint(corners["topLeft"]) + linear_tint(corners["bottomRight"])) / 2.0F;
        builder.warn(Code::approximated, pending.component->owner, "a text has the mean colour of its gradient");
    }
    text.wraps = fields["m_TextWrappingMode"] ? fields["m_TextWrappingMode"].integer() % 3 != 0
                                              : fields["m_enableWordWrapping"].flag();
    text.line_spacing = std::max(1 + bounded(fields["m_lineSpacing"], 0, -100, largest_text_size) /
                                         (100 * pending.typeface->metrics.line_height),
                                 0.0F);
    const Vec4 margin = vec4_of(fields["m_margin"]);
    if (is_finite(margin)) pending.margin = {margin.x, margin.w, margin.z, margin.y};
}

std::vector<TextLine> lines_of(const Typeface& typeface, const Text& text, std::optional<float> width) {
    return break_lines(typeface, text.content,
                       text.wraps && width && text.size > 0 ? std::optional(*width / text.size) : std::nullopt);
}

void fit_size(const Typeface& typeface, Text& text, Vec2 sizes) {
    for (text.size = sizes.y; text.size > sizes.x; text.size -= 1) {
        const Vec2 extent =
            text.size * extent_of(typeface, lines_of(typeface, text, text.box.size.x), text.line_spacing);
        if (extent.x <= text.box.size.x && extent.y <= text.box.size.y) return;
    }
}

void draw_text(SceneBuilder& builder, const Typeface& typeface, const Text& text, const InheritedLook& look) {
    constexpr float italic_slant = 0.2F;
    constexpr float bold_shift = 0.03F;
    const std::vector<TextLine> lines = lines_of(typeface, text, text.box.size.x);
    const GlyphAtlas& atlas = glyph_atlas(builder.context, typeface, utf8::utf8to32(text.content));
    const Vec2 share = Vec2(text.alignment) / 2.0F;
    const float height = text.size * extent_of(typeface, lines, text.line_spacing).y;
    Vec2 pen(0, text.box.corner.y + text.box.size.y - share.y * (text.box.size.y - height) -
                    text.size * typeface.metrics.ascent);
    Quads quads(look.clip);
    for (const TextLine& line : lines) {
        pen.x = text.box.corner.x + share.x * (text.box.size.x - text.size * line.width);
        for (const char32_t character : line.characters) {
            const Glyph* glyph = character > ' ' ? typeface.glyph(character) : nullptr;
            if (!glyph && character > ' ')
                builder.warn(Code::not_drawn, builder.scene.nodes[text.node].parent,
                             fmt::format("the font {} lacks some characters of a text", typeface.name));
            const size_t first = quads.geometry.positions.size();
            for (int stroke = 0; glyph && stroke < (text.is_bold ? 2 : 1); ++stroke)
                quads.add({pen + text.size * (glyph->corner + Vec2(stroke == 0 ? 0 : bold_shift, 0)),
                           text.size * glyph->size},
                          atlas.regions.at(character));
            if (text.is_italic)
                for (Vec3& corner : std::span(quads.geometry.positions).subspan(first))
                    corner.x += italic_slant * (corner.y - pen.y);
            pen.x += text.size * advance_of(typeface, character);
        }
        pen.y -= text.size * typeface.metrics.line_height * text.line_spacing;
    }
    hang_drawing(builder, text.node, std::move(quads.geometry),
                 flat_material(typeface.name, {atlas.image, Wrap::clamp, Wrap::clamp, Filter::trilinear},
                               text.color * look.tint));
}

} // namespace

Vec2 PendingText::preferred_size(std::optional<float> width) const {
    const Vec2 margins(margin.x + margin.z, margin.y + margin.w);
    if (text.content.empty()) return margins;
    return margins +
           text.size * extent_of(*typeface,
                                 lines_of(*typeface, text, width ? std::optional(*width - margins.x) : std::nullopt),
                                 text.line_spacing);
}

bool is_text_script(const Component& component) {
    return component.class_id == ClassId::mono_behaviour &&
           (component.fields["m_FontData"] || (component.fields["m_fontAsset"] && component.fields["m_text"]));
}

bool renders_text(const GameObject& object) {
    return object.find(ClassId::text_mesh) || std::ranges::any_of(object.components, is_text_script);
}

PendingText read_text(SceneBuilder& builder, const Component& component) {
    PendingText pending{&component};
    const auto read = component.class_id == ClassId::text_mesh ? read_text_mesh
                      : component.fields["m_FontData"]         ? read_ui_text
                                                               : read_mesh_pro_text;
    read(builder, component.fields, pending);
    return pending;
}

NodeIndex add_text(SceneBuilder& builder, PendingText pending, Rectangle box, bool is_on_screen,
                   const InheritedLook& look) {
    const Component& component = *pending.component;
    const Typeface& typeface = *pending.typeface;
    const Vec4 margin = pending.margin;
    Text& text = pending.text;
    text.box = {box.corner + Vec2(margin), box.size - Vec2(margin.x + margin.z, margin.y + margin.w)};
    if (pending.fitting_sizes) fit_size(typeface, text, *pending.fitting_sizes);
    const bool needs_mesh = !is_on_screen && !builder.context.settings.native_drawings;
    text.font = {typeface.name, needs_mesh ? nullptr : attach_font(builder.context, typeface),
                 typeface.metrics.line_height};
    const Component* renderer = builder.hierarchy[component.owner].find(ClassId::mesh_renderer);
    text.node = builder.add_helper(component, "text");
    builder.scene.nodes[text.node].is_hidden = !component.is_enabled() || (renderer && !renderer->is_enabled());
    if (needs_mesh) draw_text(builder, typeface, text, look);
    builder.context.report.count("texts", true);
    return builder.scene.texts.emplace_back(std::move(text)).node;
}

void convert_text_mesh(SceneBuilder& builder, const Component& component) {
    const Component* renderer = builder.hierarchy[component.owner].find(ClassId::mesh_renderer);
    if (!renderer || !builder.is_wanted(*renderer)) return;
    PendingText pending = read_text(builder, component);
    // Its anchor places the block, and its alignment only the lines within that.
    const Vec2 size = pending.preferred_size(std::nullopt);
    const Vec2 corner = -size * Vec2(pending.text.alignment.x, 2 - pending.text.alignment.y) / 2.0F;
    pending.text.alignment.x = static_cast<int>(std::clamp<int64_t>(component.fields["m_Alignment"].integer(), 0, 2));
    add_text(builder, std::move(pending), {corner, size}, false);
}

} // namespace unprefab
