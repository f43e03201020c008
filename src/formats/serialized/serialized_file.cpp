#include "formats/serialized/serialized_file.hpp"

#include "base/once.hpp"
#include "base/report.hpp"
#include "formats/serialized/file_tables.hpp"
#include "formats/serialized/layout_table.hpp"

#include <algorithm>
#include <map>

namespace unprefab {
namespace {

using Candidates = std::vector<Layouts::Candidate>;

} // namespace

struct SerializedFile::State {
    std::string name;
    Source source;
    Layouts& layouts;
    Report& report;
    FileTables tables;
    UnityVersion stated_version;
    ManagedLayouts managed;
    Once<UnityVersion> inferred_version;
    OnceMap<uint32_t, Candidates> ranked; ///< by type, for those without a tree

    UnityVersion version() {
        if (stated_version) return stated_version;
        return inferred_version.get([&] {
            std::vector<TypeKey> keys(tables.types.size());
            std::ranges::transform(tables.types, keys.begin(), &FileTables::Type::key);
            const auto [oldest, newest] = versions_of_format(tables.format);
            return layouts.likely_version(keys, oldest, newest);
        });
    }

    const Layout* referenced_layout(const ManagedType& wanted) const {
        for (const FileTables::ReferencedType& type : tables.referenced_types)
            if (type.tree && type.name == wanted.name && type.name_space == wanted.name_space &&
                type.assembly == wanted.assembly)
                return &type.tree->get();
        return nullptr;
    }

    bool lies_inside(size_t index) const {
        const uint64_t offset = tables.locations[index].offset;
        return offset <= source->size() && tables.objects[index].size <= source->size() - offset;
    }

    /// The object's first bytes, which stay valid while `owner` holds them.
    ObjectBytes bytes_of(size_t index, Bytes& owner, uint64_t most = UINT64_MAX) const {
        const uint64_t offset = tables.locations[index].offset;
        const uint64_t size = tables.objects[index].size;
        if (!lies_inside(index))
            fail(Code::damaged, "offset {}: an object of {} bytes reaches past the file's end, {}", offset, size,
                 source->size());
        owner = source->read(offset, std::min(size, most));
        return {owner, tables.order, offset};
    }

    const LazyLayout* tree_of(size_t index) const {
        const FileTables::Location& location = tables.locations[index];
        if (location.type >= tables.types.size())
            fail(Code::damaged, "offset {}: the object's type, {}, is not in the file's table", location.offset,
                 location.type);
        return tables.types[location.type].tree;
    }

    /// Guesses are ordered by how many of the type's objects they fit, since a wrong one can fit a few by chance.
    Candidates rank(uint32_t type) {
        constexpr size_t most_samples = 16;
        Candidates candidates = layouts.candidates(tables.types[type].key, version());
        // Another file's damaged tree must not cost this one its objects.
        std::erase_if(candidates, [](const Layouts::Candidate& candidate) { return !candidate.layout->is_sound(); });
        if (candidates.size() < 2 || candidates.front().certain) return candidates;
        std::map<const LazyLayout*, int> misses;
        for (size_t index = 0, samples = 0; index < tables.locations.size() && samples < most_samples; ++index) {
            if (tables.locations[index].type != type || !lies_inside(index)) continue;
            ++samples;
            Bytes owner;
            const ObjectBytes object = bytes_of(index, owner);
            for (const Layouts::Candidate& candidate : candidates)
                misses[candidate.layout] += !candidate.layout->get().fits(object);
        }
        std::ranges::stable_sort(candidates, {}, [&](const auto& candidate) { return misses[candidate.layout]; });
        return candidates;
    }

    const Candidates& candidates_of(size_t index) {
        const uint32_t type = tables.locations[index].type;
        return ranked.get(type, [&] { return rank(type); });
    }

    Value read_without_tree(size_t index, const ObjectBytes& object, Arena& arena) {
        const ClassId class_id = tables.objects[index].class_id;
        std::exception_ptr damage;
        for (const Layouts::Candidate& candidate : candidates_of(index)) {
            if (candidate.certain) {
                try {
                    return candidate.layout->get().read(object, arena);
                } catch (const Error&) {
                    if (!damage) damage = std::current_exception();
                }
            } else if (candidate.layout->get().fits(object)) {
                report_guess(index, candidate);
                return candidate.layout->get().read(object, arena);
            }
        }
        if (damage) std::rethrow_exception(damage);
        fail(
            Code::unsupported,
            "offset {}: the file has no type trees, and no known layout fits this {} of Unity {}; add a bundle made by "
            "that version to the inputs, or give a table or a .tpk class database with --layouts",
            object.origin, class_name(class_id), text_of(version()));
    }

    void report_guess(size_t index, const Layouts::Candidate& candidate) {
        reported_guesses.get({tables.locations[index].type, candidate.layout}, [&] {
            const std::string type = class_name(tables.objects[index].class_id);
            report.warn(
                Code::guessed_layout, {name, type},
                fmt::format("no layout is known for the {} of Unity {}, so that of {} was used, which fits its bytes "
                            "exactly; --layouts gives the right one",
                            type, text_of(version()), text_of(candidate.version)));
            return true;
        });
    }

    std::string read_name(size_t index) {
        const LazyLayout* known = tree_of(index);
        if (!known && !candidates_of(index).empty()) known = candidates_of(index).front().layout;
        if (!known || !known->get().has_name()) return {};
        constexpr uint64_t first_try = 512;
        constexpr uint64_t growth = 16;
        for (uint64_t most = first_try;; most *= growth) {
            Bytes owner;
            const ObjectBytes head = bytes_of(index, owner, most);
            if (const auto found = known->get().name(head)) return std::string(*found);
            if (most < tables.objects[index].size) continue;
            if (!tree_of(index) && !candidates_of(index).front().certain) return {};
            fail(Code::damaged, "offset {}: the object ends before its name does", head.origin);
        }
    }

    OnceMap<std::pair<uint32_t, const LazyLayout*>, bool> reported_guesses;
};

SerializedFile::SerializedFile(std::string name, Source source, Layouts& layouts, Report& report,
                               UnityVersion assumed_version)
    : state_(new State{.name = std::move(name), .source = std::move(source), .layouts = layouts, .report = report}) {
    State& state = *state_;
    state.tables = in_file(state.name, [&] { return read_file_tables(*state.source, layouts); });
    const UnityVersion own = UnityVersion::parse(state.tables.version_text);
    state.stated_version = own ? own : assumed_version;
    if (!state.tables.referenced_types.empty())
        state.managed = [&state](const ManagedType& type) { return state.referenced_layout(type); };
    index_objects();

    if (state.tables.declared_size > state.source->size())
        report.add(Level::error, Code::damaged, {state.name},
                   fmt::format("offset {}: the file is cut short; it should have {} bytes", state.source->size(),
                               state.tables.declared_size));
    // The editor's trees have fields that no build has.
    if (state.tables.platform == editor_platform) return;
    for (const FileTables::Type& type : state.tables.types)
        if (type.tree) layouts.offer(type.key, state.stated_version, *type.tree);
}

SerializedFile::~SerializedFile() = default;

std::span<const ObjectInfo> SerializedFile::objects() const {
    return state_->tables.objects;
}

Value SerializedFile::read(size_t index, Arena& arena) const {
    return in_file(state_->name, [&] {
        const LazyLayout* tree = state_->tree_of(index);
        Bytes owner;
        const ObjectBytes object = state_->bytes_of(index, owner);
        arena.keep(owner.owner());
        return tree ? tree->get().read(object, arena, state_->managed)
                    : state_->read_without_tree(index, object, arena);
    });
}

Value SerializedFile::read_as(size_t index, const Layout& layout, Arena& arena, const ManagedLayouts& managed) const {
    return in_file(state_->name, [&] {
        Bytes owner;
        const ObjectBytes object = state_->bytes_of(index, owner);
        arena.keep(owner.owner());
        return layout.read(object, arena, managed);
    });
}

std::string SerializedFile::name(size_t index) const {
    return in_file(state_->name, [&] { return state_->read_name(index); });
}

std::span<const External> SerializedFile::externals() const {
    return state_->tables.externals;
}

std::string_view SerializedFile::version_text() const {
    return state_->tables.version_text;
}

UnityVersion SerializedFile::version() const {
    return state_->version();
}

std::endian SerializedFile::byte_order() const {
    return state_->tables.order;
}

int SerializedFile::target_platform() const {
    return state_->tables.platform;
}

} // namespace unprefab
