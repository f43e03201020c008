#include "assets/shader/graph/graph_file.hpp"

#include "formats/json_reader.hpp"

namespace unprefab {
namespace {

std::string_view class_of(Value full_name) {
    return full_name.text().substr(full_name.text().rfind('.') + 1);
}

void add_slot(const GraphFile::Item& slot, GraphFile::Node& node) {
    (slot.fields["m_SlotType"].flag() ? node.outputs : node.inputs).push_back(slot);
}

GraphFile::Socket socket_of(Value end) {
    return {end["m_Node"]["m_Id"].or_else(end["m_NodeGUIDSerialized"]).text(), end["m_SlotId"].integer()};
}

} // namespace

GraphFile::GraphFile(std::string_view text) {
    // Each object is a JSON document of its own, and only its first brace starts a line.
    std::vector<Value> documents;
    do {
        const std::string_view document = text.substr(0, text.find("\n{", 1));
        text.remove_prefix(document.size());
        documents.push_back(read_json(document, arena_));
    } while (!text.empty());

    menu_path = documents.front()["m_Path"].text();
    if (documents.front()["m_SerializableNodes"])
        read_legacy(documents.front());
    else
        read_objects(documents);
}

void GraphFile::read_objects(std::span<const Value> documents) {
    std::map<std::string_view, Item> objects;
    for (const Value document : documents) {
        const Item item{class_of(document["m_Type"]), document};
        objects.emplace(document["m_ObjectId"].text(), item);
        if (item.type.ends_with("Target")) targets.push_back(item);
    }
    const Value graph = documents.front();
    for (const std::string_view list : {"m_Properties", "m_Keywords"})
        for (const Value reference : graph[list])
            variables[reference["m_Id"].text()] = objects[reference["m_Id"].text()];
    for (const Value reference : graph["m_Nodes"]) {
        Node node{objects[reference["m_Id"].text()]};
        node.variable = node.fields["m_Property"].or_else(node.fields["m_Keyword"])["m_Id"].text();
        for (const Value slot : node.fields["m_Slots"]) add_slot(objects[slot["m_Id"].text()], node);
        nodes.emplace(reference["m_Id"].text(), std::move(node));
    }
    for (const Value edge : graph["m_Edges"]) edges[socket_of(edge["m_InputSlot"])] = socket_of(edge["m_OutputSlot"]);
}

GraphFile::Item GraphFile::unpack(Value packed) {
    return {class_of(packed["typeInfo"]["fullName"]), read_json(packed["JSONnodeData"].text(), arena_)};
}

void GraphFile::read_legacy(Value graph) {
    for (const std::string_view list : {"m_SerializedProperties", "m_SerializedKeywords"}) {
        for (const Value packed : graph[list]) {
            const Item variable = unpack(packed);
            variables[variable.fields["m_Guid"]["m_GuidSerialized"].text()] = variable;
        }
    }
    for (const Value packed : graph["m_SerializableNodes"]) {
        Node node{unpack(packed)};
        const Value fields = node.fields;
        node.variable = fields["m_PropertyGuidSerialized"].or_else(fields["m_KeywordGuidSerialized"]).text();
        for (const Value slot : fields["m_SerializableSlots"]) add_slot(unpack(slot), node);
        if (node.type.ends_with("MasterNode")) targets.push_back({node.type, fields});
        nodes.emplace(fields["m_GuidSerialized"].text(), std::move(node));
    }
    for (const Value packed : graph["m_SerializableEdges"]) {
        const Value edge = unpack(packed).fields;
        edges[socket_of(edge["m_InputSlot"])] = socket_of(edge["m_OutputSlot"]);
    }
}

} // namespace unprefab
