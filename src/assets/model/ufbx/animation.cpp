#include "assets/model/ufbx/elements.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// Nothing for a stack without keys.
std::optional<double> last_key_time(const ufbx_anim_stack& stack) {
    std::optional<double> last;
    for (const ufbx_anim_layer* layer : stack.layers)
        for (const ufbx_anim_value* value : layer->anim_values)
            for (const ufbx_anim_curve* curve : value->curves)
                if (curve && curve->keyframes.count != 0)
                    last = std::max(last, std::optional(curve->keyframes[curve->keyframes.count - 1].time));
    return last;
}

bool varies(const ufbx_anim_curve& curve) {
    return std::ranges::any_of(curve.keyframes, [&](const ufbx_keyframe& key) {
        return key.value != curve.keyframes[0].value || key.left.dy != 0 || key.right.dy != 0;
    });
}

bool has_steps(const ufbx_anim_curve& curve) {
    return std::ranges::adjacent_find(curve.keyframes, [](const ufbx_keyframe& key, const ufbx_keyframe& next) {
               return key.interpolation <= UFBX_INTERPOLATION_CONSTANT_NEXT && key.value != next.value;
           }) != curve.keyframes.end();
}

void add_curve(std::string_view property, const ufbx_anim_curve& curve, ImportedKeys& keys) {
    keys.has_translation |= property == UFBX_Lcl_Translation;
    keys.has_rotation |= property == UFBX_Lcl_Rotation;
    keys.has_scale |= property == UFBX_Lcl_Scaling;
    keys.has_visibility |= property == "Visibility";
    if (!varies(curve)) return;
    keys.has_steps |= has_steps(curve);
    std::vector<ImportedKeys::Key>& times = keys.curves.emplace_back();
    times.reserve(curve.keyframes.count);
    for (const ufbx_keyframe& key : curve.keyframes)
        times.push_back({key.time, key.interpolation == UFBX_INTERPOLATION_CONSTANT_PREV});
}

class UfbxAnimation final : public ImportedAnimation {
public:
    UfbxAnimation(UfbxScene scene, std::vector<const ufbx_anim_stack*> stacks)
        : scene_(std::move(scene)), stacks_(std::move(stacks)) {}

    Keys keys(uint32_t take) const override {
        Keys keys;
        for (const ufbx_anim_layer* layer : stacks_[take]->layers)
            for (const ufbx_anim_prop& property : layer->anim_props)
                for (const ufbx_anim_curve* curve : property.anim_value->curves) {
                    if (!curve || curve->keyframes.count == 0) continue;
                    const ufbx_element& element = *property.element;
                    const std::string_view name = text_of(property.prop_name);
                    if (element.type == UFBX_ELEMENT_NODE) add_curve(name, *curve, keys.nodes[element.typed_id]);
                    if (element.type == UFBX_ELEMENT_BLEND_CHANNEL)
                        add_curve(name, *curve, keys.blend_shapes[element.typed_id]);
                    if (element.type == UFBX_ELEMENT_CAMERA || element.type == UFBX_ELEMENT_LIGHT)
                        keys.animates_cameras_or_lights |= varies(*curve);
                }
        return keys;
    }

    ImportedTransform transform(uint32_t take, uint32_t node, double seconds) const override {
        return transform_of(ufbx_evaluate_transform(stacks_[take]->anim, scene_->nodes[node], seconds));
    }

    bool is_visible(uint32_t take, uint32_t node, double seconds) const override {
        return ufbx_evaluate_prop(stacks_[take]->anim, &scene_->nodes[node]->element, "Visibility", seconds)
                   .value_real > 0;
    }

    double blend_weight(uint32_t take, uint32_t blend_shape_id, double seconds) const override {
        return ufbx_evaluate_blend_weight(stacks_[take]->anim, scene_->blend_channels[blend_shape_id], seconds);
    }

private:
    UfbxScene scene_;
    std::vector<const ufbx_anim_stack*> stacks_;
};

} // namespace

void add_takes(const UfbxScene& file, const NameDecoder& decode, ImportedScene& scene) {
    std::vector<const ufbx_anim_stack*> stacks;
    for (const ufbx_anim_stack* stack : file->anim_stacks) {
        const std::optional<double> last_key = last_key_time(*stack);
        if (!last_key) continue;
        const double begin = stack->time_begin;
        scene.takes.push_back({decode(text_of(stack->name), false), begin,
                               stack->time_end > begin ? stack->time_end : std::max(begin, *last_key)});
        stacks.push_back(stack);
    }
    scene.animation = std::make_shared<UfbxAnimation>(file, std::move(stacks));
}

} // namespace unprefab
