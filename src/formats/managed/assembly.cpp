#include "formats/managed/assembly.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <ranges>

namespace unprefab::managed {
namespace {

// Flags of types (II.23.1.15) and of fields (II.23.1.5).
constexpr uint32_t abstract_or_interface = 0x80 | 0x20;
constexpr uint32_t serializable = 0x2000;
constexpr uint32_t access_mask = 0x7;
constexpr uint32_t public_access = 0x6;
constexpr uint32_t static_or_constant = 0x10 | 0x40;
constexpr uint32_t read_only_or_not_serialized = 0x20 | 0x80;

/// What a signature is made of (II.23.1.16), beside primitives.
enum Element : uint8_t {
    pointer = 0x0f,
    by_reference = 0x10,
    value_type = 0x11,
    class_type = 0x12,
    type_parameter = 0x13,
    grid = 0x14,
    generic_instance = 0x15,
    object = 0x1c,
    array = 0x1d,
    required_modifier = 0x1f,
    optional_modifier = 0x20,
};

constexpr uint8_t first_primitive = 0x02;
constexpr std::array<std::string_view, 13> primitives{"Boolean", "Char",   "SByte",  "Byte",  "Int16",
                                                      "UInt16",  "Int32",  "UInt32", "Int64", "UInt64",
                                                      "Single",  "Double", "String"};

TypeUse system_type(std::string_view name) {
    return {TypeUse::Kind::named, {"mscorlib", "System", std::string(name)}};
}

size_t size_of(const TypeUse& use) {
    size_t size = 1;
    for (const TypeUse& argument : use.arguments) size += size_of(argument);
    return size;
}

} // namespace

std::string_view assembly_name(std::string_view name) {
    return extension_of(name) == ".dll" ? stem_of(name) : name;
}

/// Reads one type (II.23.2.12).
class Assembly::SignatureReader {
public:
    SignatureReader(const Assembly& assembly, std::span<const TypeUse> arguments)
        : assembly_(assembly), arguments_(arguments) {}

    TypeUse of_token(Token token) {
        if (token.row == 0) return {};
        if (token.table != Table::type_spec) return {TypeUse::Kind::named, assembly_.name_of(token)};
        ByteReader signature = assembly_.metadata_.blob(column::type_spec_signature, token.row);
        return read(signature);
    }

    TypeUse read(ByteReader& signature) {
        spend(1);
        const auto element = signature.read<uint8_t>();
        switch (element) {
        case object: return system_type("Object");
        case value_type:
        case class_type: return of_token(read_type_token(signature));
        case array: return {TypeUse::Kind::array, {}, {read(signature)}};
        case type_parameter: return argument(read_compressed(signature));
        case required_modifier:
        case optional_modifier: read_compressed(signature); return read(signature);
        case generic_instance: {
            TypeUse instance = read(signature);
            for (uint32_t count = read_compressed(signature); count > 0; --count)
                instance.arguments.push_back(read(signature));
            return instance;
        }
        case grid: skip_grid(signature); return {};
        case pointer:
        case by_reference: read(signature); return {};
        default: break;
        }
        const size_t primitive = element - first_primitive;
        return primitive < primitives.size() ? system_type(primitives[primitive]) : TypeUse();
    }

private:
    /// Bounds a type that refers to itself, or that grows each time its class is instantiated.
    void spend(size_t parts) {
        parts_ += parts;
        if (parts_ > limits::nesting)
            fail(Code::limit_exceeded, "a type in the assembly has more than {} parts", limits::nesting);
    }

    TypeUse argument(uint32_t index) {
        if (index >= arguments_.size()) return {};
        spend(size_of(arguments_[index]));
        return arguments_[index];
    }

    void skip_grid(ByteReader& signature) {
        read(signature);
        read_compressed(signature); // the rank; sizes and lower bounds follow
        for (int list = 0; list < 2; ++list)
            for (uint32_t count = read_compressed(signature); count > 0; --count) read_compressed(signature);
    }

    const Assembly& assembly_;
    std::span<const TypeUse> arguments_;
    size_t parts_ = 0;
};

Assembly::Assembly(std::string name, Bytes file) : name_(std::move(name)), metadata_(std::move(file)) {
    for (uint32_t row = 1; row <= metadata_.row_count(Table::nested_class); ++row)
        enclosing_[metadata_.number(column::nested_type, row)] = metadata_.number(column::nested_enclosing, row);
    for (uint32_t row = 1; row <= metadata_.row_count(Table::type_def); ++row)
        types_.emplace(name_of({Table::type_def, row}).full(), row);
    for (uint32_t row = 1; row <= metadata_.row_count(Table::exported_type); ++row) {
        const Token target = metadata_.token(column::exported_implementation, row);
        if (target.table != Table::assembly_ref) continue;
        const TypeName type{{},
                            std::string(metadata_.text(column::exported_namespace, row)),
                            std::string(metadata_.text(column::exported_name, row))};
        forwards_.emplace(type.full(), metadata_.text(column::assembly_ref_name, target.row));
    }
    for (uint32_t row = 1; row <= metadata_.row_count(Table::custom_attribute); ++row)
        if (const Token parent = metadata_.token(column::attribute_parent, row); parent.table == Table::field)
            field_attributes_.emplace(parent.row, row);
}

TypeName Assembly::name_of(Token type) const {
    std::string name;
    for (int depth = 0; depth < limits::nesting; ++depth) {
        const bool is_own = type.table == Table::type_def;
        if (depth > 0) name.insert(0, "/");
        name.insert(0, metadata_.text(is_own ? column::type_name : column::type_ref_name, type.row));
        Token scope;
        if (!is_own)
            scope = metadata_.token(column::type_ref_scope, type.row);
        else if (const auto outer = enclosing_.find(type.row); outer != enclosing_.end())
            scope = {Table::type_def, outer->second};
        if (scope.table != Table::type_def && scope.table != Table::type_ref)
            return {scope.table == Table::assembly_ref
                        ? std::string(metadata_.text(column::assembly_ref_name, scope.row))
                        : name_,
                    std::string(metadata_.text(is_own ? column::type_namespace : column::type_ref_namespace, type.row)),
                    std::move(name)};
        type = scope;
    }
    fail(Code::damaged, "a type in the assembly is nested in itself");
}

std::string_view Assembly::attribute_name(uint32_t attribute) const {
    const Token constructor = metadata_.token(column::attribute_constructor, attribute);
    if (constructor.table == Table::member_ref) {
        const Token owner = metadata_.token(column::member_ref_class, constructor.row);
        return owner.table == Table::type_ref ? metadata_.text(column::type_ref_name, owner.row) : "";
    }
    // The attribute is this assembly's own. Types hold runs of methods, in order.
    const auto types = std::views::iota(1U, metadata_.row_count(Table::type_def) + 1);
    const auto after = std::ranges::partition_point(
        types, [&](uint32_t type) { return metadata_.number(column::type_first_method, type) <= constructor.row; });
    return metadata_.text(column::type_name, after - types.begin());
}

std::vector<FieldDefinition> Assembly::fields_of(uint32_t type, std::span<const TypeUse> arguments) const {
    const bool is_indirect = metadata_.row_count(Table::field_pointer) > 0;
    const uint32_t end = type < metadata_.row_count(Table::type_def)
                             ? metadata_.number(column::type_first_field, type + 1)
                             : metadata_.row_count(is_indirect ? Table::field_pointer : Table::field) + 1;
    std::vector<FieldDefinition> fields;
    for (uint32_t index = metadata_.number(column::type_first_field, type); index < end; ++index) {
        const uint32_t row = is_indirect ? metadata_.number(column::field_pointer_target, index) : index;
        const uint32_t flags = metadata_.number(column::field_flags, row);
        if ((flags & static_or_constant) != 0) continue;
        FieldDefinition field{metadata_.text(column::field_name, row)};
        bool is_marked = false;
        for (auto [entry, last] = field_attributes_.equal_range(row); entry != last; ++entry) {
            const std::string_view attribute = attribute_name(entry->second);
            is_marked |= attribute == "SerializeField";
            field.is_by_reference |= attribute == "SerializeReference";
            field.is_fixed_buffer |= attribute == "FixedBufferAttribute";
        }
        field.is_offered = (flags & read_only_or_not_serialized) == 0 &&
                           (is_marked || field.is_by_reference || (flags & access_mask) == public_access);
        ByteReader signature = metadata_.blob(column::field_signature, row);
        signature.skip(1); // says that it is a field's
        field.type = SignatureReader(*this, arguments).read(signature);
        fields.push_back(std::move(field));
    }
    return fields;
}

std::optional<TypeDefinition> Assembly::find(const TypeName& type, std::span<const TypeUse> arguments) const {
    const auto found = types_.find(type.full());
    if (found == types_.end()) return {};
    const uint32_t row = found->second;
    const uint32_t flags = metadata_.number(column::type_flags, row);
    return TypeDefinition{{name_, type.name_space, type.name},
                          (flags & serializable) != 0,
                          (flags & abstract_or_interface) != 0,
                          SignatureReader(*this, arguments).of_token(metadata_.token(column::type_base, row)),
                          fields_of(row, arguments)};
}

std::string_view Assembly::forwarded_to(const TypeName& type) const {
    const std::string name = type.full();
    const auto found = forwards_.find(name.substr(0, name.find('/')));
    return found == forwards_.end() ? "" : found->second;
}

std::vector<TypeName> Assembly::top_level_types() const {
    std::vector<TypeName> names;
    for (uint32_t row = 1; row <= metadata_.row_count(Table::type_def); ++row)
        if (!enclosing_.contains(row)) names.push_back(name_of({Table::type_def, row}));
    return names;
}

void AssemblySet::add(std::string_view file_name, Source source) {
    files_.emplace(lower_case(assembly_name(file_name)), std::move(source));
}

const Assembly& AssemblySet::open(std::string_view name) const {
    const auto file = files_.find(lower_case(name));
    if (file == files_.end())
        fail(Code::missing_asset, "no input holds the assembly {}.dll; name its folder with --assemblies", name);
    return opened_.get(file->first, [&] {
        return in_file(fmt::format("{}.dll", name),
                       [&] { return Assembly(std::string(name), file->second->read_all()); });
    });
}

TypeDefinition AssemblySet::define(const TypeUse& use) const {
    std::string_view home = assembly_name(use.type.assembly);
    for (size_t step = 0; step <= files_.size(); ++step) {
        const Assembly& assembly = open(home);
        auto found = in_file(fmt::format("{}.dll", home), [&] { return assembly.find(use.type, use.arguments); });
        if (found) return std::move(*found);
        const std::string_view next = assembly.forwarded_to(use.type);
        if (next.empty()) break;
        home = next;
    }
    fail(Code::unresolved_object, "the assembly {}.dll has no type {}", home, use.type.full());
}

} // namespace unprefab::managed
