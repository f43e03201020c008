#include "convert/humanoid/humanoid.hpp"
#include "convert/humanoid/rig.hpp"

namespace unprefab {

void describe_humanoid(SceneBuilder& builder, const Component& animator) {
    const std::optional<HumanRig> rig = rig_of(builder.context, builder.hierarchy, animator.owner);
    if (!rig) return;
    Humanoid humanoid{animator.owner, rig->avatar.scale};
    const size_t prefix = builder.hierarchy.path(animator.owner).size() + 1;
    for (const HumanBone bone : human_bones()) {
        if ((*rig)[bone] == no_object) continue;
        builder.keep_node((*rig)[bone]);
        humanoid.bones.push_back({name_of(bone), builder.hierarchy.path((*rig)[bone]).substr(prefix), (*rig)[bone]});
    }
    builder.scene.humanoids.push_back(std::move(humanoid));
}

} // namespace unprefab
