#pragma once

#include "scene/prefab_instance.hpp"
#include "scene/sprites.hpp"

#include <array>

namespace unprefab {

/// A RectTransform, with what layout groups, sliders and fitters do to it worked in.
struct UiRect {
    Vec2 anchor_min{0.5F};
    Vec2 anchor_max{0.5F};
    Vec2 pivot{0.5F};
    /// Of the pivot, from its place between the anchors.
    Vec2 position{0};
    /// What it is larger than the space between its anchors.
    Vec2 size_delta{0};
    /// On a screen of `layout_screen`.
    Vec2 size{0};

    /// In its own space.
    Rectangle rectangle() const { return {-pivot * size, size}; }
};

/// In pixels.
constexpr Vec2 layout_screen(1920, 1080);

/// An Image or a RawImage.
struct UiImage {
    /// These two in the order of Unity's numbers.
    enum class Mode { simple, sliced, tiled, filled };
    enum class Fill { horizontal, vertical, quarter_turn, half_turn, whole_turn };

    ObjectNumber object = no_object_number;
    bool is_enabled = true;
    /// Null for a plain colour.
    SpritePtr sprite;
    Vec4 color{1};
    Mode mode = Mode::simple;
    bool keeps_aspect = false;
    bool fills_center = true;
    /// The size of one of the sprite's pixels in a border or a tile, in the canvas's units.
    float pixel_size = 1;
    Fill fill = Fill::whole_turn;
    /// The side or corner that it fills from, by Unity's number for that kind of fill.
    int fill_origin = 0;
    bool fills_clockwise = true;
    float fill_amount = 1;
    /// The part of the image that it shows, from 0 to 1.
    Rectangle region{Vec2(0), Vec2(1)};
};

/// What answers to the pointer or the keys.
struct UiWidget {
    enum class Kind { button, toggle, slider, scrollbar, input, scroll_view };
    enum State { normal, hovered, pressed, disabled, state_count };

    Kind kind = Kind::button;
    ObjectNumber object = no_object_number;
    bool is_interactive = true;
    /// The graphic that shows the state, by a tint or a sprite.
    NodeIndex target = no_node;
    std::array<Vec4, state_count> tints{Vec4(1), Vec4(1), Vec4(1), Vec4(1)};
    std::array<SpritePtr, state_count> sprites;
    /// A toggle's check mark, a slider's fill, an input field's text, or a scroll view's content.
    NodeIndex content = no_node;
    /// A slider's or scrollbar's handle, or an input field's placeholder.
    NodeIndex handle = no_node;
    /// A toggle's group, or a scrollbar's scroll view.
    NodeIndex group = no_node;
    /// 1 for a toggle that is on.
    float value = 0;
    Vec2 range{0, 1};
    bool has_whole_numbers = false;
    /// The share of its bar that a scrollbar's handle takes.
    float handle_size = 0;
    /// For a slider or scrollbar one, and for a scroll view any.
    glm::bvec2 axes{false};
    /// It grows to the left, or downwards.
    bool is_reversed = false;
    std::string text;
    bool is_secret = false;
};

/// A layout group.
struct UiGroup {
    enum class Kind { horizontal, vertical, grid };

    Kind kind = Kind::horizontal;
    /// Left, bottom, right and top.
    Vec4 padding{0};
    Vec2 spacing{0};
    /// As Text::alignment.
    glm::ivec2 alignment{0};
    glm::bvec2 sizes_children{false};
    glm::bvec2 expands_children{false};
    /// It starts at the right or the bottom, or a grid fills its columns first.
    bool is_reordered = false;
    /// Of a grid.
    int columns = 1;
};

/// The top of a UI.
struct UiCanvas {
    enum class Match { width_or_height, expand, shrink };

    bool is_on_screen = false;
    int32_t sorting_order = 0;
    /// Set if it scales with the screen.
    std::optional<Vec2> reference_size;
    Match match = Match::width_or_height;
    /// From 0 to follow the screen's width to 1 to follow its height.
    float height_share = 0;
    /// On a screen of `layout_screen`.
    float scale = 1;
};

/// A GameObject that has a RectTransform, or lies in a canvas.
struct UiElement {
    enum class Mask { none, rectangle, image, hidden_image };

    NodeIndex node = no_node;
    UiRect rect;
    /// Its canvas is drawn over the screen, and not in the world.
    bool is_on_screen = false;
    /// The group above it places it.
    bool is_laid_out = false;
    Mask mask = Mask::none;
    /// Of its CanvasGroup.
    float opacity = 1;
    std::optional<UiCanvas> canvas;
    std::optional<UiImage> image;
    std::optional<UiWidget> widget;
    std::optional<UiGroup> group;
};

} // namespace unprefab
