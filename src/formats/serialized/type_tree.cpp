#include "formats/serialized/type_tree.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"

#include <optional>

namespace unprefab {
namespace {

using namespace std::string_view_literals;

/// Names that Unity keeps in the engine. A tree refers to one by its offset, and releases only append.
constexpr std::string_view common_names =
    "AABB\0AnimationClip\0AnimationCurve\0AnimationState\0Array\0Base\0BitField\0bitset\0bool\0char\0ColorRGBA\0"
    "Component\0data\0deque\0double\0dynamic_array\0FastPropertyName\0first\0float\0Font\0GameObject\0Generic Mono\0"
    "GradientNEW\0GUID\0GUIStyle\0int\0list\0long long\0map\0Matrix4x4f\0MdFour\0MonoBehaviour\0MonoScript\0"
    "m_ByteSize\0m_Curve\0m_EditorClassIdentifier\0m_EditorHideFlags\0m_Enabled\0m_ExtensionPtr\0m_GameObject\0"
    "m_Index\0m_IsArray\0m_IsStatic\0m_MetaFlag\0m_Name\0m_ObjectHideFlags\0m_PrefabInternal\0m_PrefabParentObject\0"
    "m_Script\0m_StaticEditorFlags\0m_Type\0m_Version\0Object\0pair\0PPtr<Component>\0PPtr<GameObject>\0"
    "PPtr<Material>\0PPtr<MonoBehaviour>\0PPtr<MonoScript>\0PPtr<Object>\0PPtr<Prefab>\0PPtr<Sprite>\0"
    "PPtr<TextAsset>\0PPtr<Texture>\0PPtr<Texture2D>\0PPtr<Transform>\0Prefab\0Quaternionf\0Rectf\0RectInt\0"
    "RectOffset\0second\0set\0short\0size\0SInt16\0SInt32\0SInt64\0SInt8\0staticvector\0string\0TextAsset\0TextMesh\0"
    "Texture\0Texture2D\0Transform\0TypelessData\0UInt16\0UInt32\0UInt64\0UInt8\0unsigned int\0unsigned long long\0"
    "unsigned short\0vector\0Vector2f\0Vector3f\0Vector4f\0m_ScriptingClassIdentifier\0Gradient\0Type*\0"
    "int2_storage\0int3_storage\0BoundsInt\0m_CorrespondingSourceObject\0m_PrefabInstance\0m_PrefabAsset\0FileSize\0"
    "Hash128\0RenderingLayerMask\0fixed_array\0EntityId\0LoadableObjectId\0LoadableSceneId\0"sv;

constexpr uint32_t common_name_bit = 0x8000'0000;
constexpr uint32_t aligned_flag = 0x4000;

constexpr uint32_t hashed_node_format = 19;
constexpr uint32_t sized_tree_format = 23;

constexpr std::pair<std::string_view, Scalar> scalar_names[] = {
    {"float", Scalar::f32},        {"int", Scalar::i32},    {"bool", Scalar::boolean},
    {"unsigned int", Scalar::u32}, {"SInt64", Scalar::i64}, {"UInt8", Scalar::u8},
    {"char", Scalar::u8},          {"SInt8", Scalar::i8},   {"SInt16", Scalar::i16},
    {"short", Scalar::i16},        {"UInt16", Scalar::u16}, {"unsigned short", Scalar::u16},
    {"SInt32", Scalar::i32},       {"UInt32", Scalar::u32}, {"Type*", Scalar::u32},
    {"long long", Scalar::i64},    {"UInt64", Scalar::u64}, {"unsigned long long", Scalar::u64},
    {"FileSize", Scalar::u64},     {"double", Scalar::f64},
};

std::optional<Scalar> scalar_of(const TreeNode& leaf) {
    // A script's `char` has two bytes.
    if (leaf.type == "char" && leaf.byte_size == 2) return Scalar::u16;
    for (const auto& [name, scalar] : scalar_names)
        if (name == leaf.type) return scalar;
    for (const Scalar scalar : {Scalar::u8, Scalar::u16, Scalar::u32, Scalar::u64})
        if (static_cast<int32_t>(size_of(scalar)) == leaf.byte_size) return scalar;
    return std::nullopt;
}

[[noreturn]] void fail_nesting() {
    fail(Code::limit_exceeded, "a type tree nests deeper than the limit of {} levels", limits::nesting);
}

/// `following` are the nodes after `parent`.
size_t child_count(const TreeNode& parent, std::span<const TreeNode> following) {
    size_t count = 0;
    for (size_t i = 0; i < following.size() && following[i].depth > parent.depth; ++i)
        count += following[i].depth == parent.depth + 1;
    return count;
}

/// Takes a node and all below it from the front of `nodes`.
Field take_field(std::span<const TreeNode>& nodes, int depth) {
    if (depth > limits::nesting) fail_nesting();
    const TreeNode& node = nodes.front();
    nodes = nodes.subspan(1);
    const bool wraps_array = !nodes.empty() && nodes.front().is_array && nodes.front().name == "Array";
    Field field{.name = std::string(node.name), .aligned = (node.meta_flags & aligned_flag) != 0};
    field.children.reserve(child_count(node, nodes));
    while (!nodes.empty() && nodes.front().depth > node.depth) field.children.push_back(take_field(nodes, depth + 1));

    if (node.is_array) {
        if (field.children.size() != 2) fail(Code::damaged, "the type tree's array {} has no item", node.name);
        field.kind = Field::Kind::list;
        field.children.erase(field.children.begin());
    } else if (wraps_array && field.children.size() == 1) {
        Field array = std::move(field.children.front());
        field.kind = node.type == "string" ? Field::Kind::string : Field::Kind::list;
        field.aligned |= array.aligned;
        field.children = node.type == "string" ? std::vector<Field>() : std::move(array.children);
    } else if (node.type == "ReferencedObjectData") {
        field.kind = Field::Kind::referenced_data;
        field.children.clear();
    } else if (node.type == "ManagedReferencesRegistry" && field.children.size() == 2 &&
               field.children.back().type == "ReferencedObject") {
        field.kind = Field::Kind::first_registry;
        field.children.clear();
    } else if (const auto scalar = field.children.empty() ? scalar_of(node) : std::nullopt) {
        field.kind = Field::Kind::number;
        field.scalar = *scalar;
    } else {
        field.type = node.type;
    }
    return field;
}

/// Format 10 tried a flat table, and 12 kept it.
bool nests_nodes(uint32_t format) {
    return format < 10 || format == 11;
}

size_t node_size(uint32_t format) {
    return format >= hashed_node_format ? 32 : 24;
}

std::string_view name_at(uint32_t offset, std::string_view own_names) {
    constexpr size_t longest_name = 1024;
    const std::string_view names = offset & common_name_bit ? common_names : own_names;
    const size_t start = offset & ~common_name_bit;
    // A later Unity's additions are type names so far, and a field can be read without knowing its type's name.
    if (start >= names.size() && (offset & common_name_bit)) return "Unknown";
    if (start >= names.size()) fail(Code::damaged, "a name of the type tree lies outside it");
    const std::string_view rest = names.substr(start, longest_name);
    return rest.substr(0, rest.find('\0'));
}

std::vector<TreeNode> read_flat_nodes(ByteReader& reader, uint32_t format) {
    constexpr size_t signature_and_format = 8;
    if (format >= sized_tree_format) reader.skip(signature_and_format);
    const uint32_t count = reader.read_count(node_size(format));
    const auto names_size = reader.read<uint32_t>();
    const ByteSpan table = reader.take(count * node_size(format));
    const std::string_view names = as_text(reader.take(names_size));
    std::vector<TreeNode> nodes(count);
    for (size_t i = 0; i < count; ++i) {
        ByteReader row(table.subspan(i * node_size(format)), reader.order());
        row.skip(sizeof(uint16_t)); // the type's version
        nodes[i].depth = row.read<uint8_t>();
        nodes[i].is_array = row.read<uint8_t>() & 1;
        nodes[i].type = name_at(row.read<uint32_t>(), names);
        nodes[i].name = name_at(row.read<uint32_t>(), names);
        nodes[i].byte_size = row.read<int32_t>();
        row.skip(sizeof(int32_t)); // the node's index
        nodes[i].meta_flags = row.read<uint32_t>();
    }
    return nodes;
}

void read_nested_nodes(ByteReader& reader, int depth, std::vector<TreeNode>& nodes) {
    if (depth > limits::nesting) fail_nesting();
    TreeNode node{.type = reader.read_terminated(), .name = reader.read_terminated(), .depth = depth};
    node.byte_size = reader.read<int32_t>();
    reader.skip(sizeof(int32_t)); // the node's index
    node.is_array = reader.read<uint32_t>() & 1;
    reader.skip(sizeof(int32_t)); // the type's version
    node.meta_flags = reader.read<uint32_t>();
    nodes.push_back(node);
    for (uint32_t left = reader.read_count(1); left > 0; --left) read_nested_nodes(reader, depth + 1, nodes);
}

} // namespace

Field field_of(std::span<const TreeNode> nodes) {
    if (nodes.empty()) fail(Code::damaged, "a type tree is empty");
    if (nodes.size() > most_layout_fields)
        fail(Code::limit_exceeded, "a type tree has more than the limit of {} fields", most_layout_fields);
    Field root = take_field(nodes, 0);
    if (!nodes.empty() || root.kind != Field::Kind::structure) fail(Code::damaged, "a type tree is not one structure");
    return root;
}

ByteSpan take_type_tree(ByteReader& reader, uint32_t format) {
    if (format >= sized_tree_format) {
        constexpr size_t content_hash_size = 16;
        reader.skip(content_hash_size);
        return reader.take(reader.read_count(1));
    }
    ByteReader ahead = reader;
    if (nests_nodes(format)) {
        std::vector<TreeNode> nodes;
        read_nested_nodes(ahead, 0, nodes);
    } else {
        const uint64_t table_size = uint64_t{ahead.read_count(node_size(format))} * node_size(format);
        const uint32_t names_size = ahead.read_count(1);
        ahead.skip(table_size + names_size);
    }
    return reader.take(ahead.position() - reader.position());
}

Field parse_type_tree(ByteSpan tree, uint32_t format, std::endian order, bool referenced) {
    ByteReader reader(tree, order);
    std::vector<TreeNode> nodes;
    if (nests_nodes(format))
        read_nested_nodes(reader, 0, nodes);
    else
        nodes = read_flat_nodes(reader, format);
    Field root = field_of(nodes);
    if (referenced)
        std::erase_if(root.children, [](const Field& member) {
            return member.kind == Field::Kind::first_registry || member.type == "ManagedReferencesRegistry";
        });
    return root;
}

} // namespace unprefab
