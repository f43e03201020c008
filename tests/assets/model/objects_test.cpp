#include "imported.hpp"

#include "assets/model/clips.hpp"
#include "assets/model/file_ids.hpp"
#include "base/text.hpp"

#include <glm/gtc/quaternion.hpp>

namespace unprefab::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr int64_t root_object_id = 919132149155446097;
const std::string z_up = property("UpAxis", "2") + property("UpAxisSign", "1") + property("FrontAxis", "1") +
                         property("FrontAxisSign", "-1") + property("CoordAxis", "0") + property("CoordAxisSign", "1");

Fbx nodes(std::initializer_list<std::string_view> names) {
    Fbx fbx;
    for (const std::string_view name : names) fbx.node(name);
    return fbx;
}

/// A take from second 1 to 2, in which `node` moves from x = 300 to 500.
void add_take(Fbx& fbx, std::string_view name, int node) {
    const int stack = fbx.add(fmt::format("AnimationStack::{}", name), "",
                              properties("P: \"LocalStart\", \"KTime\", \"Time\", \"\",46186158000\n"
                                         "P: \"LocalStop\", \"KTime\", \"Time\", \"\",92372316000\n"),
                              -1);
    const int curves = fbx.add("AnimationCurveNode::T", "", "", fbx.add("AnimationLayer::Base", "", "", stack));
    fbx.connect(curves, node, "Lcl Translation");
    fbx.add("AnimationCurve::", "",
            array("KeyTime", "46186158000,92372316000") + array("KeyValueFloat", "300,500") +
                array("KeyAttrFlags", "4") + array("KeyAttrDataFloat", "0,0,0,0") + array("KeyAttrRefCount", "2"),
            curves, "d|X");
}

TEST(Model, IsToldByContent) {
    EXPECT_TRUE(is_model(as_bytes("Kaydara FBX Binary  "), "a.bin"));
    EXPECT_TRUE(is_model(as_bytes("\xEF\xBB\xBF; made by hand\r\n\r\nFBXHeaderExtension:  {"), "a"));
    EXPECT_TRUE(is_model(as_bytes("mtllib a.mtl\nv 0 0 0"), "a.OBJ"));
    EXPECT_FALSE(is_model(as_bytes("v 0 0 0"), "a.txt"));
    EXPECT_FALSE(is_model(as_bytes(std::string_view("d\x86\0\0\n# ", 7)), "compiled.obj"));
    EXPECT_FALSE(is_model(as_bytes("%YAML 1.1\nFBXHeaderExtension: 1"), "a.fbx"));
    EXPECT_TRUE(needs_other_software("Hut.BLEND"));
    EXPECT_FALSE(needs_other_software("Hut.fbx"));
}

TEST(Model, MergesALoneTopNodeIntoTheRoot) {
    Fbx fbx;
    fbx.node("Door", fbx.node("Top", 0, property("Lcl Translation", "100,200,300")));
    fbx.node("Viewport", -1);
    const Imported merged(fbx);
    EXPECT_EQ(merged.tree(), "Hut(Door)");
    EXPECT_THAT(merged.local("Hut").position, is_near({-1, 2, 3}));
    EXPECT_EQ(merged.id("Hut"), root_object_id);
    EXPECT_EQ(merged.id("Hut", ClassId::transform), -8679921383154817045);
    EXPECT_EQ(merged.id("Door"), hashed_file_id(ClassId::game_object, "//RootNode/root/Door"));
    EXPECT_EQ(Imported(fbx, model_meta({"meshes: {preserveHierarchy: 1}"})).tree(), "Hut(Top(Door))");
}

TEST(Model, SortsSiblingsByTheValueOfTheirNumbers) {
    const Fbx fbx = nodes({"p10", "Stair", "p9", "group"});
    EXPECT_EQ(Imported(fbx, model_meta({})).tree(), "Hut(group,p9,p10,Stair)");
    EXPECT_EQ(Imported(fbx, model_meta({"meshes: {sortHierarchyByName: 0}"})).tree(), "Hut(p10,Stair,p9,group)");
}

TEST(Model, NumbersEqualNamesAsEachEraDid) {
    Fbx fbx;
    fbx.node("Tip", fbx.node("Right"));
    const int left = fbx.node("Left");
    fbx.node("Tip", left);
    fbx.node("Gun", left);
    fbx.square(fbx.node("Gun", fbx.node("Meshes")));
    EXPECT_EQ(Imported(fbx, model_meta({})).tree(), "Hut(Left(Gun 1,Tip),Meshes(Gun),Right(Tip 1))");
    EXPECT_EQ(Imported(fbx, model_meta({"meshes: {fileIdsGeneration: 2}"})).tree(),
              "Hut(Left(Gun,Tip),Meshes(Gun),Right(Tip))");
    EXPECT_EQ(
        Imported(nodes({"a", "a", "a"}), model_meta({"meshes: {nodeNameCollisionStrategy: 1, sortHierarchyByName: 0}"}))
            .tree(),
        "Hut(a,a 2,a 1)");
}

TEST(Model, TakesIdsFromTablesBeforeHashing) {
    const Fbx fbx = nodes({"Door", "Roof"});
    const Imported old(fbx, model_meta({"fileIDToRecycleName: {100000: Door, 100002: Gone, 400004: //RootNode}"}));
    EXPECT_EQ(old.id("Door"), 100000);
    EXPECT_EQ(old.id("Hut", ClassId::transform), 400004);
    EXPECT_EQ(old.id("Hut"), -927199367670048503);
    EXPECT_EQ(old.id("HutAvatar", ClassId::avatar), 9000000);
    EXPECT_EQ(old.name(old.fields("Hut", ClassId::animator)["m_Avatar"]), "HutAvatar");
    EXPECT_EQ(old.model().ids().front().file_id, Model::prefab_id);
    EXPECT_EQ(old.model().ids().size(), old.model().objects().size() + 1);

    EXPECT_EQ(Imported(fbx, model_meta({"internalIDToNameTable: [{first: {1: -77}, second: Roof}]"})).id("Roof"), -77);
    const Imported::Files files{{"Assets/Hut.fbx", fbx.text()}};
    const auto table =
        R"({"objects": [{"file_id": "-5", "class": "GameObject", "identifier": "//RootNode/root/Roof"}]})";
    EXPECT_EQ(Imported(files, table).id("Roof"), -5);
    EXPECT_THAT([&] { Imported(files, "[]").model(); }, ThrowsMessage<Error>(HasSubstr("ids --json")));
}

TEST(Model, ScalesLengthsAndNoTransform) {
    Fbx fbx(property("UnitScaleFactor", "10"));
    fbx.square(fbx.node("Top", 0, property("Lcl Translation", "0,10,0") + property("Lcl Scaling", "1,2,3")));
    const Imported doubled(fbx, model_meta({"meshes: {globalScale: 2, useFileScale: 1}"}));
    EXPECT_THAT(doubled.local("Hut").position, is_near({0, 2, 0}));
    EXPECT_THAT(doubled.local("Hut").scale, is_near({1, 2, 3}));
    EXPECT_THAT(doubled.mesh("Top").geometry.positions[1], is_near({-20, 20, 0}));
    EXPECT_THAT(Imported(fbx, model_meta({"meshes: {globalScale: 2}"})).local("Hut").position, is_near({0, 20, 0}));
}

TEST(Model, TurnsZUpInTheTopNodeOrBakesIt) {
    Fbx fbx(z_up);
    fbx.node("Flag", fbx.node("Top"), property("Lcl Translation", "100,200,300"));
    const Imported turned(fbx);
    EXPECT_THAT(turned.local("Flag").position, is_near({-1, 2, 3}));
    EXPECT_THAT(turned.local("Hut").rotation * Vec3(0, 0, 1), is_near({0, 1, 0}));
    const Imported baked(fbx, model_meta({"meshes: {bakeAxisConversion: 1}"}));
    EXPECT_THAT(baked.local("Flag").position, is_near({1, 3, 2}));
    EXPECT_EQ(baked.local("Hut").rotation.w, 1);
}

TEST(Model, StandsAtPivotsAndBakesGeometricTransforms) {
    Fbx fbx;
    const int door = fbx.node("Door", 0,
                              property("RotationPivot", "100,0,0") + property("GeometricTranslation", "0,0,50") +
                                  property("RotationActive", "1") + property("PreRotation", "0,90,0"));
    fbx.square(door);
    fbx.node("Knob", door, property("Lcl Translation", "0,100,0"));
    const Imported hut(fbx);
    EXPECT_THAT(hut.local("Hut").position, is_near({-1, 0, 0}));
    EXPECT_THAT(hut.local("Hut").rotation * Vec3(1, 0, 0), is_near({0, 0, 1}));
    EXPECT_THAT(hut.local("Knob").position, is_near({1, 1, 0}));
    EXPECT_THAT(hut.mesh("Door").geometry.positions[0], is_near({1, 0, 0.5F}));
}

TEST(Model, FindsThePivotOfAScaledNode) {
    Fbx fbx;
    fbx.square(fbx.node("Ball", 0,
                        property("Lcl Scaling", "0.1,0.1,0.1") + property("RotationPivot", "0,10,0") +
                            property("ScalingPivot", "0,100,0") + property("ScalingOffset", "0,-90,0")));
    const Imported hut(fbx);
    EXPECT_THAT(hut.local("Hut").position, is_near({0, 0.1F, 0}));
    EXPECT_THAT(hut.mesh("Ball").geometry.positions[0], is_near({0, -1, 0}));
}

TEST(Model, UndoesAParentsScaleThatIsNotInherited) {
    Fbx fbx;
    fbx.node("Hand", fbx.node("Arm", 0, property("Lcl Scaling", "2,2,2")), property("InheritType", "2"));
    EXPECT_THAT(Imported(fbx).local("Hand").scale, is_near(Vec3(0.5F)));
}

TEST(Model, StandsInTheFirstFrameOfItsFirstTake) {
    Fbx fbx(property("TimeMode", "6"));
    add_take(fbx, "Take 001", fbx.node("Top", 0, property("Lcl Translation", "100,0,0")));
    EXPECT_THAT(Imported(fbx).local("Hut").position, is_near({-3, 0, 0}));
    EXPECT_THAT(Imported(fbx, model_meta({"importAnimation: 0"})).local("Hut").position, is_near({-1, 0, 0}));

    const Imported named(
        {{"Assets/Hut@Slide.fbx", fbx.text()},
         {"Assets/Hut@Slide.fbx.meta", model_meta({"fileIDToRecycleName: {7400000: Take 001}", "animationType: 1"})}});
    EXPECT_EQ(named.id("Slide", ClassId::animation_clip), 7400000);
    EXPECT_EQ(named.name(named.fields("Hut@Slide", ClassId::animation)["m_Animation"]), "Slide");

    const Imported cut(fbx,
                       model_meta({"meshes: {fileIdsGeneration: 2}",
                                   "animations: {clipAnimations: [{name: In, takeName: Take 001, firstFrame: 30, "
                                   "lastFrame: 45}, {name: Out, takeName: Take 001}, {name: Kept, internalID: 7}]}"}));
    EXPECT_EQ(cut.id("In", ClassId::animation_clip), 1827226128182048838);
    EXPECT_EQ(cut.id("Out", ClassId::animation_clip), hashed_file_id(ClassId::animation_clip, "Take 001", 1));
    EXPECT_EQ(cut.id("Kept", ClassId::animation_clip), 7);
    EXPECT_EQ(cut.model().clips()[0].end, 1.5);
}

TEST(Model, AddsTheComponentsThatTheMetaAsksFor) {
    Fbx fbx;
    const int shape = fbx.square(fbx.node("Rock_LOD1", 0, property("Visibility", "0")));
    fbx.connect(shape, fbx.node("Rock_LOD0"));
    fbx.square(fbx.node("Moss_lod2"));
    fbx.add("NodeAttribute::", "Light", properties(property("LightType", "1") + property("Intensity", "50")),
            fbx.node("Sun"));
    fbx.add("NodeAttribute::", "Camera", "", fbx.node("Eye"));
    const Imported hut(
        fbx, model_meta({"meshes: {addColliders: 1, importVisibility: 1, importLights: 1, importCameras: 1}"}));
    const Value levels = hut.fields("Hut", ClassId::lod_group)["m_LODs"];
    ASSERT_EQ(levels.size(), 2);
    EXPECT_EQ(hut.name(levels.at(0)["renderers"].at(0)["renderer"]), "Rock_LOD0");
    EXPECT_FALSE(hut.fields("Rock_LOD1", ClassId::mesh_renderer)["m_Enabled"].flag());
    EXPECT_EQ(hut.name(hut.fields("Rock_LOD0", ClassId::mesh_collider)["m_Mesh"]), "Rock_LOD1");
    EXPECT_EQ(hut.fields("Sun", ClassId::light)["m_Intensity"].real(), 0.5F);
    EXPECT_THAT(hut.local("Sun").rotation * Vec3(0, 0, 1), is_near({0, -1, 0}));
    EXPECT_THAT(hut.local("Eye").rotation * Vec3(0, 0, 1), is_near({-1, 0, 0}));

    const Imported old(fbx, model_meta({}));
    EXPECT_TRUE(old.fields("Rock_LOD1", ClassId::mesh_renderer)["m_Enabled"].flag());
    EXPECT_EQ(old.id("Sun", ClassId::light), 0);
    EXPECT_EQ(old.id("Rock_LOD0", ClassId::mesh_collider), 0);
}

TEST(Model, TakesTheLevelsOfALodGroupInTheFilesOrder) {
    Fbx fbx;
    const int group = fbx.node("Rock");
    fbx.add("NodeAttribute::", "LodGroup", "", group);
    for (const std::string_view name : {"Near", "Far"}) fbx.square(fbx.node(name, group));
    const Imported hut(fbx);
    const Value levels = hut.fields("Hut", ClassId::lod_group)["m_LODs"];
    ASSERT_EQ(levels.size(), 2);
    EXPECT_EQ(hut.name(levels.at(0)["renderers"].at(0)["renderer"]), "Near");
    EXPECT_EQ(hut.name(levels.at(1)["renderers"].at(0)["renderer"]), "Far");
}

TEST(Model, RefusesDamagedAndEndlessFiles) {
    const std::string whole = nodes({"Door"}).text();
    const auto import = [](const std::string& text) { Imported({{"Assets/Hut.fbx", text}}).model(); };
    EXPECT_THAT([&] { import(whole.substr(0, whole.find("Properties70: {\n}\n}\n}"))); },
                ThrowsMessage<Error>(HasSubstr("export it again")));
    Fbx deep;
    for (int depth = 0, parent = 0; depth < 5000; ++depth) parent = deep.node("n", parent);
    EXPECT_THAT([&] { import(deep.text()); }, ThrowsMessage<Error>(HasSubstr("4096 levels")));
    EXPECT_THAT([&] { Imported(nodes({"Door"})).model().mesh(1); }, ThrowsMessage<Error>(HasSubstr("fileID 1")));
}

TEST(Model, FacesWithoutAMaterialGetTheDefaultOneUnlessTheImporterIsTheLegacyOne) {
    Fbx fbx;
    fbx.square(fbx.node("Wall"));
    const Imported described(fbx, model_meta({"materials: {materialImportMode: 2, materialLocation: 1}"}));
    EXPECT_EQ(described.materials("Hut").at(0)["fileID"].integer(), 10303);
    const Imported legacy(fbx, model_meta({"materials: {materialImportMode: 1, materialLocation: 1}"}));
    EXPECT_EQ(legacy.name(legacy.materials("Hut").at(0)), "No Name");
}

TEST(Model, GivesTheIdsThatUnityWroteIntoScenes) {
    const auto table = corpus("expected/fbx-ids.tsv");
    if (!table) GTEST_SKIP();
    Report report;
    TaskPool pool;
    const Library library({.inputs = {corpus("projects/max-animals")->string()}}, report, pool);
    const Bytes text = read_file(*table);
    constexpr std::string_view project = "projects/max-animals/";
    size_t checked = 0;
    for (const std::string_view row : split(text.text(), '\n')) {
        if (!row.starts_with(project)) continue;
        const std::vector<std::string_view> cells = split(row.substr(project.size()), '\t');
        const Model& model = *library.model(*library.find(cells[0]));
        EXPECT_THAT(model.ids(), testing::Contains(testing::Field(&Model::Id::file_id, parse_integer(cells[1]))))
            << row;
        ++checked;
    }
    EXPECT_GT(checked, 10);
}

} // namespace
} // namespace unprefab::test
