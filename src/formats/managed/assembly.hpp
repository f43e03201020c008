#pragma once

#include "base/once.hpp"
#include "formats/managed/metadata.hpp"

#include <unordered_map>

namespace unprefab::managed {

/// Without the `.dll` that some files add to it.
std::string_view assembly_name(std::string_view name);

/// A class, struct or enum by name. A nested one is `Outer/Inner`, in the namespace of `Outer`.
struct TypeName {
    std::string assembly;
    std::string name_space;
    std::string name;

    std::string full() const { return name_space.empty() ? name : name_space + '.' + name; }
    friend auto operator<=>(const TypeName&, const TypeName&) = default;
};

/// A type as a field or a base class uses it. Primitives are their types in `System`.
struct TypeUse {
    enum class Kind {
        named,
        array, ///< of one dimension, of the one argument
        other, ///< a pointer, a grid or the like, which Unity never stores
    };

    Kind kind = Kind::other;
    TypeName type;
    std::vector<TypeUse> arguments;
};

struct FieldDefinition {
    std::string_view name;
    /// The field is public or marked to be serialized, and is not static, constant, read-only or [NonSerialized].
    bool is_offered = false;
    bool is_by_reference = false; ///< [SerializeReference]
    bool is_fixed_buffer = false;
    TypeUse type;
};

struct TypeDefinition {
    TypeName name;
    bool is_serializable = false;
    bool is_abstract = false; ///< also an interface
    TypeUse base;
    std::vector<FieldDefinition> fields; ///< those that are not static
};

/// The types of one assembly.
class Assembly {
public:
    /// Throws Error.
    Assembly(std::string name, Bytes file);

    /// The type with its generic parameters replaced by `arguments`. Throws Error.
    std::optional<TypeDefinition> find(const TypeName& type, std::span<const TypeUse> arguments) const;
    /// The assembly that the type has moved to, or empty.
    std::string_view forwarded_to(const TypeName& type) const;
    /// The types that are not nested.
    std::vector<TypeName> top_level_types() const;

private:
    class SignatureReader;

    TypeName name_of(Token type) const;
    std::string_view attribute_name(uint32_t attribute) const;
    std::vector<FieldDefinition> fields_of(uint32_t type, std::span<const TypeUse> arguments) const;

    std::string name_;
    Metadata metadata_;
    std::unordered_map<uint32_t, uint32_t> enclosing_;
    std::unordered_map<std::string, uint32_t> types_;
    std::unordered_map<std::string, std::string_view> forwards_;
    std::unordered_multimap<uint32_t, uint32_t> field_attributes_;
};

/// The assemblies of one game, each opened when a type in it is first needed, from any thread.
class AssemblySet {
public:
    /// Of two files with one name, the first counts. To be called before any look-up.
    void add(std::string_view file_name, Source source);
    bool empty() const { return files_.empty(); }

    /// Follows forwarders. Throws Error when the assembly is absent or damaged, or lacks the type.
    TypeDefinition define(const TypeUse& use) const;

private:
    const Assembly& open(std::string_view name) const;

    std::map<std::string, Source> files_;
    mutable OnceMap<std::string, Assembly> opened_;
};

} // namespace unprefab::managed
