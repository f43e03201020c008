#include "convert/convert_root.hpp"
#include "convert/material/project.hpp"

#include <algorithm>
#include <gmock/gmock.h>

namespace unprefab::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::UnorderedElementsAre;

constexpr std::string_view lamp_prefab = R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1 &1
GameObject:
  m_Component: [{component: {fileID: 2}}, {component: {fileID: 3}}]
  m_Name: Lamp
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_Children: [{fileID: 5}, {fileID: 7}]
--- !u!65 &3
BoxCollider:
  m_GameObject: {fileID: 1}
--- !u!1 &4
GameObject:
  m_Component: [{component: {fileID: 5}}]
  m_Name: Bulb
--- !u!4 &5
Transform:
  m_GameObject: {fileID: 4}
  m_Father: {fileID: 2}
--- !u!1 &6
GameObject:
  m_Component: [{component: {fileID: 7}}]
  m_Name: Cord
--- !u!4 &7
Transform:
  m_GameObject: {fileID: 6}
  m_Father: {fileID: 2}
)";

/// It renames the bulb, removes the collider and the cord, and adds a body and a shade with a tassel.
constexpr std::string_view room_scene = R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1001 &100
PrefabInstance:
  m_Modification:
    m_TransformParent: {{fileID: 0}}
    m_Modifications:
    - target: {{fileID: 4, guid: {0}}}
      propertyPath: m_Name
      value: Red bulb
    - target: {{fileID: 999, guid: {0}}}
      propertyPath: m_Layer
      value: 3
    m_RemovedComponents: [{{fileID: 3, guid: {0}}}]
    m_RemovedGameObjects: [{{fileID: 6, guid: {0}}}]
  m_SourcePrefab: {{fileID: 100100000, guid: {0}}}
--- !u!1 &101 stripped
GameObject:
  m_CorrespondingSourceObject: {{fileID: 1, guid: {0}}}
  m_PrefabInstance: {{fileID: 100}}
--- !u!4 &102 stripped
Transform:
  m_CorrespondingSourceObject: {{fileID: 2, guid: {0}}}
  m_PrefabInstance: {{fileID: 100}}
--- !u!54 &103
Rigidbody:
  m_GameObject: {{fileID: 101}}
--- !u!1 &104
GameObject:
  m_Component: [{{component: {{fileID: 105}}}}]
  m_Name: Shade
--- !u!4 &105
Transform:
  m_GameObject: {{fileID: 104}}
  m_Children: [{{fileID: 107}}]
  m_Father: {{fileID: 102}}
--- !u!1 &106
GameObject:
  m_Component: [{{component: {{fileID: 107}}}}]
  m_Name: Tassel
--- !u!4 &107
Transform:
  m_GameObject: {{fileID: 106}}
  m_Father: {{fileID: 105}}
)";

struct PrefabInstances : testing::Test {
    PrefabInstances() {
        const std::string reference = project.add("Lamp.prefab", lamp_prefab);
        project.add("Room.unity", fmt::format(room_scene, reference.substr(reference.find("guid: ") + 6, 32)));
    }

    Scene scene_of(std::string_view name) {
        const std::vector<Root> roots = find_roots(project.context().library);
        return convert_root(project.context(), roots.at(std::ranges::find(roots, name, &Root::name) - roots.begin()));
    }

    static ObjectNumber number_of(const Scene& scene, std::string_view name) {
        return scene.nodes.at(std::ranges::find(scene.nodes, name, &Node::name) - scene.nodes.begin()).object;
    }

    MaterialProject project;
};

TEST_F(PrefabInstances, HoldTheirOverridesRemovalsAndAdditions) {
    project.settings.prefab_edits = true;
    const Scene lamp = scene_of("Lamp");
    const Scene room = scene_of("Room");
    ASSERT_EQ(room.prefab_instances.size(), 1);
    const PrefabInstance& instance = room.prefab_instances[0];
    ASSERT_TRUE(instance.edits);
    EXPECT_EQ(number_of(room, "Red bulb"), instance.first_object + number_of(lamp, "Bulb"));
    EXPECT_FALSE(instance.holds(number_of(room, "Shade")));

    EXPECT_THAT(instance.edits->overrides, ElementsAre(FieldsAre(number_of(lamp, "Bulb"), "m_Name")));
    EXPECT_THAT(instance.edits->removed,
                UnorderedElementsAre(lamp.nodes[lamp.colliders.at(0).node].object, number_of(lamp, "Cord")));
    EXPECT_THAT(instance.edits->added, UnorderedElementsAre(room.bodies.at(0).object, number_of(room, "Shade")));
}

TEST_F(PrefabInstances, HaveNoEditsUnlessTheDestinationAsks) {
    EXPECT_FALSE(scene_of("Room").prefab_instances.at(0).edits);
}

} // namespace
} // namespace unprefab::test
