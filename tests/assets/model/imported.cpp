#include "imported.hpp"

#include <algorithm>

namespace unprefab::test {

int Fbx::add(std::string_view class_and_name, std::string_view type, std::string_view body, int parent,
             std::string_view property) {
    const std::string_view class_name = class_and_name.substr(0, class_and_name.find(':'));
    objects_ += fmt::format("{}: {}, \"{}\", \"{}\" {{\n{}}}\n", class_name, ++last_id_, class_and_name, type, body);
    if (parent >= 0) connect(last_id_, parent, property);
    return last_id_;
}

void Fbx::connect(int child, int parent, std::string_view property) {
    connections_ += property.empty() ? fmt::format("C: \"OO\",{},{}\n", child, parent)
                                     : fmt::format("C: \"OP\",{},{},\"{}\"\n", child, parent, property);
}

int Fbx::node(std::string_view name, int parent, std::string_view lines) {
    return add(fmt::format("Model::{}", name), "Null", properties(lines), parent);
}

int Fbx::square(int node, std::string_view layers) {
    return add("Geometry::Shape", "Mesh",
               array("Vertices", "0,0,0,100,0,0,100,100,0,0,100,0") + array("PolygonVertexIndex", "0,1,-3,0,2,-4") +
                   std::string(layers),
               node);
}

std::string Fbx::text() const {
    return fmt::format("; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\n"
                       "GlobalSettings: {{\n{}}}\nObjects: {{\n{}}}\nConnections: {{\n{}}}\n",
                       properties(settings_), objects_, connections_);
}

std::string property(std::string_view name, std::string_view values) {
    return fmt::format("P: \"{}\", \"{}\", \"\", \"A\",{}\n", name,
                       values.find(',') == std::string_view::npos ? "Number" : "Vector3D", values);
}

std::string properties(std::string_view lines) {
    return fmt::format("Properties70: {{\n{}}}\n", lines);
}

std::string array(std::string_view name, std::string_view values) {
    return fmt::format("{}: *{} {{\na: {}\n}}\n", name, std::ranges::count(values, ',') + 1, values);
}

std::string guid_meta(char digit) {
    return "fileFormatVersion: 2\nguid: " + std::string(32, digit) + "\n";
}

std::string model_meta(std::initializer_list<std::string_view> members) {
    std::string meta = guid_meta('a') + "ModelImporter:\n  serializedVersion: 19\n";
    for (const std::string_view member : members) meta += fmt::format("  {}\n", member);
    return meta;
}

Imported::Imported(const Files& files, std::string_view id_table) : source_(files.front().first) {
    for (const auto& [path, content] : files)
        if (!content.empty()) folder_.write("project/" + path, content);
    LibrarySettings settings{.inputs = {(folder_.path() / "project").string()}};
    if (!id_table.empty()) settings.id_tables = {folder_.write("ids.json", id_table).string()};
    library_ = std::make_unique<Library>(settings, report_, pool_);
}

Imported::Imported(const Fbx& fbx, const std::string& meta)
    : Imported({{"Assets/Hut.fbx", fbx.text()}, {"Assets/Hut.fbx.meta", meta}}) {}

const Model& Imported::model() const {
    return *library_->model(*library_->find(source_));
}

Value Imported::object(int64_t id) const {
    const std::optional<size_t> index = model().find(id);
    return index ? model().read(*index, arena_) : Value();
}

Value Imported::object(Value reference) const {
    return object(reference["fileID"].integer());
}

int64_t Imported::id(std::string_view name, ClassId class_id) const {
    for (const ObjectInfo& info : model().objects()) {
        const Value fields = object(info.id);
        if (info.class_id == class_id && object(fields["m_GameObject"]).or_else(fields)["m_Name"].text() == name)
            return info.id;
    }
    return 0;
}

Value Imported::fields(std::string_view name, ClassId class_id) const {
    return object(id(name, class_id));
}

std::string Imported::name(Value reference) const {
    const Value fields = object(reference);
    return std::string(object(fields["m_GameObject"]).or_else(fields)["m_Name"].text());
}

std::string Imported::tree() const {
    return tree(object(object(model().objects().front().id)["m_Component"].at(0)["component"]));
}

std::string Imported::tree(Value transform) const {
    std::string children;
    for (const Value child : transform["m_Children"]) children += (children.empty() ? "(" : ",") + tree(object(child));
    return name(transform["m_GameObject"]) + children + (children.empty() ? "" : ")");
}

Transform Imported::local(std::string_view name) const {
    const Value transform = fields(name, ClassId::transform);
    EXPECT_TRUE(transform) << name;
    return {vec3_of(transform["m_LocalPosition"]), quat_of(transform["m_LocalRotation"]),
            vec3_of(transform["m_LocalScale"])};
}

MeshData Imported::mesh(std::string_view name) const {
    return *model().mesh(id(name, ClassId::mesh));
}

std::string Imported::messages() const {
    std::string text;
    for (const auto& [finding, occurrences] : report_.contents().entries) text += finding.message + "\n";
    return text;
}

} // namespace unprefab::test
