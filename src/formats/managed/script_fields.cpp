#include "formats/managed/script_fields.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/managed/engine_types.hpp"

#include <algorithm>

namespace unprefab::managed {
namespace {

constexpr UnityVersion first_with_references{2019, 3};
constexpr UnityVersion first_with_generics{2020, 1};
constexpr UnityVersion first_with_wide_reference_ids{2021, 2};

/// A class that holds lists of itself multiplies at each level.
constexpr size_t most_fields = 250'000;

/// A bool is a byte, as in type trees, so that a script reads the same with and without them.
constexpr std::pair<std::string_view, Scalar> system_numbers[] = {
    {"Boolean", Scalar::u8}, {"Char", Scalar::u16},   {"SByte", Scalar::i8},   {"Byte", Scalar::u8},
    {"Int16", Scalar::i16},  {"UInt16", Scalar::u16}, {"Int32", Scalar::i32},  {"UInt32", Scalar::u32},
    {"Int64", Scalar::i64},  {"UInt64", Scalar::u64}, {"Single", Scalar::f32}, {"Double", Scalar::f64},
};

/// How many classes deep Unity goes before it stores only numbers, texts and structs.
int depth_limit(UnityVersion version) {
    const bool is_raised =
        version >= UnityVersion{2020, 1, 4} || (version.major == 2019 && version >= UnityVersion{2019, 4, 9});
    return is_raised ? 10 : 7;
}

bool is(const TypeUse& use, std::string_view name_space, std::string_view name) {
    return use.type.name == name && use.type.name_space == name_space;
}

/// Unity stores no class or struct of .NET's own libraries, whatever they are marked with.
bool is_of_runtime(const TypeUse& use) {
    const std::string& assembly = use.type.assembly;
    return assembly == "mscorlib" || assembly == "netstandard" || assembly == "System" ||
           assembly.starts_with("System.");
}

bool is_engine_base(const TypeUse& use) {
    return is(use, "UnityEngine", "MonoBehaviour") || is(use, "UnityEngine", "ScriptableObject") ||
           is(use, "UnityEngine", "Object");
}

const TypeUse* item_of(const TypeUse& use) {
    const bool is_list = use.kind == TypeUse::Kind::array || is(use, "System.Collections.Generic", "List`1");
    return is_list && use.arguments.size() == 1 ? use.arguments.data() : nullptr;
}

std::string spelling(const TypeUse& use) {
    std::string text = fmt::format("{}{}:{}<", static_cast<int>(use.kind), use.type.assembly, use.type.full());
    for (const TypeUse& argument : use.arguments) text += spelling(argument);
    return text + '>';
}

class FieldBuilder {
public:
    FieldBuilder(const AssemblySet& assemblies, UnityVersion version)
        : assemblies_(assemblies), version_(version), depth_limit_(depth_limit(version)) {}

    /// `depth` counts the classes and structs around these members, with their own.
    std::vector<Field> members(const TypeUse& owner, int depth) {
        if (depth > limits::nesting) fail(Code::damaged, "the struct {} holds itself", owner.type.full());
        std::vector<Field> fields;
        auto classes = ancestry(owner);
        std::ranges::reverse(classes);
        for (const TypeDefinition* type : classes)
            for (const FieldDefinition& definition : type->fields) {
                auto field = definition.is_offered ? member(definition, owner, depth) : std::nullopt;
                if (!field) continue;
                if (++count_ > most_fields)
                    fail(Code::limit_exceeded, "the class {} has more than {} fields", owner.type.full(), most_fields);
                fields.emplace_back(std::move(*field)).name = definition.name;
            }
        return fields;
    }

    std::optional<Field> registry() const {
        if (!has_references_) return {};
        return Field::registry(version_ >= first_with_wide_reference_ids ? 2 : 1);
    }

private:
    const TypeDefinition& define(const TypeUse& use) {
        std::string key = spelling(use);
        const auto known = definitions_.find(key);
        if (known != definitions_.end()) return known->second;
        return definitions_.emplace(std::move(key), assemblies_.define(use)).first->second;
    }

    /// The type and its base classes, up to those of the engine and the runtime, which add no field.
    std::vector<const TypeDefinition*> ancestry(const TypeUse& use) {
        std::vector<const TypeDefinition*> types;
        for (const TypeUse* next = &use;
             next->kind == TypeUse::Kind::named && !is_of_runtime(*next) && !is_engine_base(*next);
             next = &types.back()->base) {
            if (types.size() > limits::nesting) fail(Code::damaged, "the class {} is its own base", use.type.full());
            types.push_back(&define(*next));
        }
        return types;
    }

    std::optional<Field> member(const FieldDefinition& definition, const TypeUse& owner, int depth) {
        const TypeUse* item = item_of(definition.type);
        if (definition.is_fixed_buffer) item = &only_field(define(definition.type));
        const bool by_reference = definition.is_by_reference && version_ >= first_with_references;
        if (item == nullptr) return single(definition.type, by_reference, depth, &owner);
        if (depth > depth_limit_ || item_of(*item) != nullptr) return {};
        auto field = single(*item, by_reference, depth, nullptr);
        if (!field) return {};
        if (field->kind == Field::Kind::number) field->aligned = false;
        return Field::list({}, std::move(*field));
    }

    /// A field or item that is no list. A class cannot hold one of itself, `owner`, though it can hold a list of them.
    std::optional<Field> single(const TypeUse& use, bool by_reference, int depth, const TypeUse* owner) {
        if (use.kind != TypeUse::Kind::named) return {};
        if (auto field = built_in(use)) return field;
        if (is_of_runtime(use)) return of_runtime(use, by_reference);
        const auto classes = ancestry(use);
        if (classes.empty() || is_engine_base(classes.back()->base)) return Field::reference({});
        const TypeDefinition& type = *classes.front();
        if (is(type.base, "System", "Enum")) return enumeration(type);
        if (is(type.base, "System", "MulticastDelegate")) return {};
        const bool is_struct = is(type.base, "System", "ValueType");
        if (by_reference && !is_struct) return reference_id();
        if (!type.is_serializable || type.is_abstract) return {};
        if (!use.arguments.empty() && version_ < first_with_generics) return {};
        if (!is_struct && (depth > depth_limit_ || (owner != nullptr && spelling(*owner) == spelling(use)))) return {};
        return Field::structure({}, type.name.name, members(use, depth + 1));
    }

    std::optional<Field> built_in(const TypeUse& use) const {
        if (is(use, "System", "String")) return Field::string({});
        for (const auto& [name, scalar] : system_numbers)
            if (is(use, "System", name)) return Field::number({}, scalar);
        constexpr std::string_view engine = "UnityEngine.";
        const std::string name = use.type.full();
        return name.starts_with(engine) ? engine_type(name.substr(engine.size()), version_) : std::nullopt;
    }

    /// Of the runtime's types only enums are stored. Stand-in assemblies may come without the runtime's.
    std::optional<Field> of_runtime(const TypeUse& use, bool by_reference) {
        if (by_reference) return reference_id();
        try {
            const TypeDefinition& type = define(use);
            return is(type.base, "System", "Enum") ? enumeration(type) : std::nullopt;
        } catch (const Error&) {
            return {};
        }
    }

    static const TypeUse& only_field(const TypeDefinition& type) {
        if (type.fields.empty()) fail(Code::damaged, "the type {} has no value", type.name.full());
        return type.fields.front().type;
    }

    std::optional<Field> enumeration(const TypeDefinition& type) const {
        auto field = built_in(only_field(type));
        if (field && size_of(field->scalar) > sizeof(int32_t)) return {};
        return field;
    }

    Field reference_id() {
        has_references_ = true;
        Field id = version_ >= first_with_wide_reference_ids ? Field::number("rid", Scalar::i64)
                                                             : Field::number("id", Scalar::i32);
        return Field::structure({}, "managedReference", {std::move(id)});
    }

    const AssemblySet& assemblies_;
    UnityVersion version_;
    int depth_limit_;
    std::map<std::string, TypeDefinition> definitions_;
    size_t count_ = 0;
    bool has_references_ = false;
};

/// Reads `Name`, `Name[]` or ``Name`2[[Type, Assembly],[Type, Assembly]]`` from the front of `text`.
TypeUse parse_type(std::string_view& text, std::string_view name_space, std::string_view assembly, int depth) {
    if (depth > limits::nesting) fail(Code::limit_exceeded, "a type's name nests more than {} levels", limits::nesting);
    const auto take_until = [&](std::string_view marks) {
        const std::string_view word = text.substr(0, text.find_first_of(marks));
        text.remove_prefix(word.size());
        return word;
    };
    const auto accept = [&](std::string_view mark) {
        if (!text.starts_with(mark)) return false;
        text.remove_prefix(mark.size());
        return true;
    };
    std::string name(take_until("[],"));
    std::ranges::replace(name, '+', '/');
    TypeUse use{TypeUse::Kind::named, {std::string(assembly), std::string(name_space), name}};
    if (const size_t dot = name.rfind('.'); depth > 0 && dot != std::string::npos)
        use.type = {{}, name.substr(0, dot), name.substr(dot + 1)};
    for (bool more = accept("[["); more; more = accept("],["))
        use.arguments.push_back(parse_type(text, {}, {}, depth + 1));
    if (!use.arguments.empty()) accept("]]");
    const bool is_array = accept("[]");
    if (depth > 0 && accept(",")) {
        use.type.assembly = trim(take_until(",]"));
        take_until("]"); // its version
    }
    return is_array ? TypeUse{TypeUse::Kind::array, {}, {std::move(use)}} : use;
}

} // namespace

Field script_fields(const AssemblySet& assemblies, const TypeName& script, UnityVersion version) {
    FieldBuilder builder(assemblies, version);
    Field root = Field::mono_behaviour();
    for (Field& field : builder.members({TypeUse::Kind::named, script}, 1)) root.children.push_back(std::move(field));
    if (auto registry = builder.registry()) root.children.push_back(std::move(*registry));
    return root;
}

Field referenced_fields(const AssemblySet& assemblies, const TypeName& type, UnityVersion version) {
    std::string_view name = type.name;
    const TypeUse use = parse_type(name, type.name_space, type.assembly, 0);
    return Field::structure("data", type.name, FieldBuilder(assemblies, version).members(use, 1));
}

} // namespace unprefab::managed
