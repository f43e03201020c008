#include "convert/ui/layout.hpp"

#include "convert/safe_numbers.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr float largest_length = 1e7F;

/// What an element asks for along one axis.
struct Wish {
    float least = 0;
    float preferred = 0;
    /// Its share of the room that is left over.
    float flexible = 0;
};

/// Lays out along one axis. Places count from the left and from the top.
class AxisLayout {
public:
    AxisLayout(const SceneBuilder& builder, std::span<PendingElement> elements, int axis)
        : builder_(builder), elements_(elements), axis_(axis), wishes_(elements.size()) {}

    void run() {
        for (size_t index = elements_.size(); index-- > 0;) wishes_[index] = wish_of(elements_[index]);
        for (size_t index = 0; index < elements_.size(); ++index) {
            PendingElement& pending = elements_[index];
            settle_size(pending, wishes_[index]);
            if (std::optional<UiGroup>& group = pending.element.group)
                group->kind == UiGroup::Kind::grid ? arrange_grid(pending, *group) : arrange_row(pending, *group);
        }
    }

private:
    std::vector<size_t> members_of(const PendingElement& pending) const {
        std::vector<size_t> members;
        std::ranges::copy_if(pending.children, std::back_inserter(members), [&](size_t index) {
            const PendingElement& child = elements_[index];
            return !child.is_point && !builder_.scene.nodes[child.element.node].is_hidden &&
                   !child.wishes["m_IgnoreLayout"].flag();
        });
        return members;
    }

    float padding_of(const UiGroup& group) const { return group.padding[axis_] + group.padding[axis_ + 2]; }
    bool runs_along(const UiGroup& group) const { return static_cast<int>(group.kind) == axis_; }
    static Vec2 cell_of(const PendingElement& grid) {
        return {bounded(grid.group["m_CellSize"]["x"], 0, 0, largest_length),
                bounded(grid.group["m_CellSize"]["y"], 0, 0, largest_length)};
    }

    Wish wish_in(const UiGroup& group, size_t member) const {
        const float own = elements_[member].element.rect.size_delta[axis_];
        Wish wish = group.sizes_children[axis_] ? wishes_[member] : Wish{own, own};
        if (group.expands_children[axis_]) wish.flexible = std::max(wish.flexible, 1.0F);
        return wish;
    }

    Wish wish_of_row(const PendingElement& pending, const UiGroup& group) const {
        const std::vector<size_t> members = members_of(pending);
        Wish all;
        for (const size_t member : members) {
            const Wish wish = wish_in(group, member);
            const float gap = member == members.front() ? 0 : group.spacing[axis_];
            all = runs_along(group) ? Wish{all.least + gap + wish.least, all.preferred + gap + wish.preferred,
                                           all.flexible + wish.flexible}
                                    : Wish{std::max(all.least, wish.least), std::max(all.preferred, wish.preferred),
                                           std::max(all.flexible, wish.flexible)};
        }
        return {all.least + padding_of(group), all.preferred + padding_of(group), all.flexible};
    }

    /// The columns and rows. While its width is unknown, a flexible grid would like to be square.
    glm::ivec2 cells_across(const PendingElement& pending, const UiGroup& group, bool knows_width) const {
        enum Constraint { flexible, fixed_columns, fixed_rows };
        const auto count = static_cast<float>(std::max<size_t>(members_of(pending).size(), 1));
        const float fixed = bounded(pending.group["m_ConstraintCount"], 1, 1, largest_length);
        const float room = pending.element.rect.size.x - group.padding.x - group.padding.z + group.spacing.x;
        const float fitting = knows_width
                                  ? std::floor((room + 1e-3F) / std::max(cell_of(pending).x + group.spacing.x, 1e-3F))
                                  : std::ceil(std::sqrt(count));
        const int64_t constraint = pending.group["m_Constraint"].integer();
        const float columns = std::clamp(constraint == fixed_columns ? fixed
                                         : constraint == fixed_rows  ? std::ceil(count / fixed)
                                                                     : fitting,
                                         1.0F, count);
        return {columns, std::ceil(count / columns)};
    }

    float length_of_cells(const PendingElement& pending, const UiGroup& group, int count) const {
        return static_cast<float>(count) * (cell_of(pending)[axis_] + group.spacing[axis_]) - group.spacing[axis_];
    }

    Wish wish_of(const PendingElement& pending) const {
        const UiElement& element = pending.element;
        Wish wish;
        if (element.group && element.group->kind == UiGroup::Kind::grid)
            wish.least = wish.preferred =
                padding_of(*element.group) +
                length_of_cells(pending, *element.group, cells_across(pending, *element.group, axis_ == 1)[axis_]);
        else if (element.group)
            wish = wish_of_row(pending, *element.group);
        // Only a group or a fitter asks, and measuring a text takes time.
        if (pending.text && (pending.size_fitter || (pending.parent && elements_[*pending.parent].element.group)))
            wish.preferred = std::max(
                wish.preferred,
                pending.text->preferred_size(axis_ == 0 ? std::nullopt : std::optional(element.rect.size.x))[axis_]);
        if (const std::optional<UiImage>& image = element.image; image && image->sprite) {
            const bool has_patches = image->mode == UiImage::Mode::sliced || image->mode == UiImage::Mode::tiled;
            wish.preferred =
                std::max(wish.preferred, image->pixel_size * (has_patches ? image->sprite->border[axis_] +
                                                                                image->sprite->border[axis_ + 2]
                                                                          : image->sprite->size[axis_]));
        }
        const auto stated = [&](std::string_view kind, float otherwise) {
            const float number =
                pending.wishes ? bounded(pending.wishes[fmt::format("m_{}{}", kind, axis_ == 0 ? "Width" : "Height")],
                                         -1, -1, largest_length)
                               : -1;
            return number < 0 ? otherwise : number;
        };
        return {stated("Min", wish.least), std::max(stated("Min", wish.least), stated("Preferred", wish.preferred)),
                stated("Flexible", wish.flexible)};
    }

    void settle_size(PendingElement& pending, const Wish& wish) const {
        enum Fit { unconstrained, least, preferred };
        enum Aspect { none, height_follows, width_follows, fits_in_parent, covers_parent };
        UiRect& rect = pending.element.rect;
        const Vec2 parent = pending.parent ? elements_[*pending.parent].element.rect.size : Vec2(0);
        const float between_anchors = parent[axis_] * (rect.anchor_max - rect.anchor_min)[axis_];
        const int64_t fit = pending.size_fitter[axis_ == 0 ? "m_HorizontalFit" : "m_VerticalFit"].integer();
        if (fit != unconstrained)
            rect.size_delta[axis_] = (fit == least ? wish.least : wish.preferred) - between_anchors;
        const int64_t aspect = pending.aspect_fitter["m_AspectMode"].integer();
        const float ratio = bounded(pending.aspect_fitter["m_AspectRatio"], 1, 1e-3F, 1e3F);
        if (aspect == height_follows && axis_ == 1) rect.size_delta.y = rect.size.x / ratio - between_anchors;
        if (aspect == width_follows && axis_ == 0)
            rect.size_delta.x =
                ratio * (rect.size_delta.y + parent.y * (rect.anchor_max - rect.anchor_min).y) - between_anchors;
        // The parent's height is known only in the second pass.
        if (aspect >= fits_in_parent) {
            const float width = axis_ == 0                 ? parent.x
                                : aspect == fits_in_parent ? std::min(parent.x, parent.y * ratio)
                                                           : std::max(parent.x, parent.y * ratio);
            rect = {
                Vec2(0), Vec2(1), rect.pivot, Vec2(0), Vec2(width, width / ratio) - parent, Vec2(width, width / ratio)};
            return;
        }
        rect.size[axis_] =
            std::clamp(finite_or_zero(between_anchors + rect.size_delta[axis_]), -largest_length, largest_length);
    }

    void place(size_t member, float start, float length) const {
        UiElement& element = elements_[member].element;
        UiRect& rect = element.rect;
        element.is_laid_out = true;
        rect.anchor_min = rect.anchor_max = {0, 1};
        rect.size_delta[axis_] = length;
        rect.position[axis_] = axis_ == 0 ? start + length * rect.pivot.x : -start - length * (1 - rect.pivot.y);
    }

    /// Where something of that length starts, by the group's alignment and padding.
    float start_for(const PendingElement& pending, const UiGroup& group, float length) const {
        return group.padding[axis_ == 0 ? 0 : 3] + (pending.element.rect.size[axis_] - padding_of(group) - length) *
                                                       static_cast<float>(group.alignment[axis_]) / 2;
    }

    void arrange_row(const PendingElement& pending, const UiGroup& group) const {
        std::vector<size_t> members = members_of(pending);
        if (group.is_reordered) std::ranges::reverse(members);
        const float size = pending.element.rect.size[axis_];
        const Wish all = wish_of_row(pending, group);
        const float spare = size - all.preferred;
        const float growth =
            all.preferred > all.least ? std::clamp((size - all.least) / (all.preferred - all.least), 0.0F, 1.0F) : 0;
        float next = spare > 0 && all.flexible == 0 ? start_for(pending, group, all.preferred - padding_of(group))
                                                    : group.padding[axis_ == 0 ? 0 : 3];
        for (const size_t member : members) {
            const Wish wish = wish_in(group, member);
            const float room =
                runs_along(group)
                    ? glm::mix(wish.least, wish.preferred, growth) +
                          (spare > 0 && all.flexible > 0 ? spare * wish.flexible / all.flexible : 0)
                    : std::max(std::min(size - padding_of(group), wish.flexible > 0 ? size : wish.preferred),
                               wish.least);
            const float length = group.sizes_children[axis_] ? room : wish.least;
            place(member,
                  (runs_along(group) ? next : start_for(pending, group, room)) +
                      (room - length) * static_cast<float>(group.alignment[axis_]) / 2,
                  length);
            next += room + group.spacing[axis_];
        }
    }

    void arrange_grid(const PendingElement& pending, UiGroup& group) const {
        const glm::ivec2 counts = cells_across(pending, group, true);
        const bool fills_columns = pending.group["m_StartAxis"].flag();
        const bool starts_at_end = (pending.group["m_StartCorner"].integer() >> axis_ & 1) != 0;
        const float cell = cell_of(pending)[axis_];
        const float start = start_for(pending, group, length_of_cells(pending, group, counts[axis_]));
        group.columns = counts.x;
        int number = 0;
        for (const size_t member : members_of(pending)) {
            const int index = (fills_columns ? glm::ivec2(number / counts.y, number % counts.y)
                                             : glm::ivec2(number % counts.x, number / counts.x))[axis_];
            place(member,
                  start + static_cast<float>(starts_at_end ? counts[axis_] - 1 - index : index) *
                              (cell + group.spacing[axis_]),
                  cell);
            ++number;
        }
    }

    const SceneBuilder& builder_;
    std::span<PendingElement> elements_;
    int axis_;
    std::vector<Wish> wishes_;
};

} // namespace

void lay_out(const SceneBuilder& builder, std::span<PendingElement> elements) {
    for (const int axis : {0, 1}) AxisLayout(builder, elements, axis).run();
}

} // namespace unprefab
