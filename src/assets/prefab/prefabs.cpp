#include "assets/prefab/prefabs.hpp"

#include "assets/prefab/expander.hpp"
#include "base/limits.hpp"
#include "base/once.hpp"

#include <set>

namespace unprefab {

/// Cycles and limits are judged on the graph of files before anything is expanded. So the result does not depend on
/// where a thread entered, no two threads can wait for each other, and a file past a limit costs no memory.
class Prefabs::Cache {
public:
    explicit Cache(const Library& library) : library_(library) {}

    std::shared_ptr<const Expansion> prefab(const Asset& asset) {
        return expansions_.get(&asset,
                               [&] { return expand_checked(parsed(asset), sound_sources(asset), FileRole::prefab); });
    }

    std::shared_ptr<const Expansion> uncached(ParsedFile own, FileRole role) {
        const auto shared = std::make_shared<const ParsedFile>(std::move(own));
        return expand_checked(shared, readable(shared->sources), role);
    }

private:
    using Assets = std::vector<const Asset*>;

    const std::shared_ptr<const ParsedFile>& parsed(const Asset& asset) {
        return parsed_files_.get(&asset,
                                 [&] { return std::make_shared<const ParsedFile>(parse_file(library_, asset)); });
    }

    Assets readable(const Assets& assets) {
        Assets result;
        for (const Asset* asset : assets) {
            const auto try_reading = [&] {
                return library_.report().attempt(Level::warning, {asset->source}, [&] { parsed(*asset); });
            };
            if (is_readable_.get(asset, try_reading)) result.push_back(asset);
        }
        return result;
    }

    /// Longer cycles than this finds are past the limit on depth.
    bool contains(const Asset& outer, const Asset& inner) {
        std::set<const Asset*> seen{&outer};
        Assets level{&outer};
        for (int depth = 0; depth <= limits::prefab_depth && !level.empty(); ++depth) {
            Assets next;
            for (const Asset* asset : level)
                for (const Asset* source : readable(parsed(*asset)->sources))
                    if (seen.insert(source).second) next.push_back(source);
            level = std::move(next);
        }
        return seen.contains(&inner);
    }

    /// Those that can be read and do not lead back to `asset`.
    const Assets& sound_sources(const Asset& asset) {
        return sound_sources_.get(&asset, [&] {
            Assets sources = readable(parsed(asset)->sources);
            std::erase_if(sources, [&](const Asset* source) {
                if (!contains(*source, asset)) return false;
                library_.report().warn(
                    Code::prefab_cycle, {asset.source},
                    fmt::format("it contains itself through its instance of {}, which is left empty; "
                                "remove that instance in Unity",
                                source->source));
                return true;
            });
            return sources;
        });
    }

    void require_depth(const Assets& sources) {
        std::set<const Asset*> level(sources.begin(), sources.end());
        for (int depth = 1; !level.empty(); ++depth) {
            if (depth > limits::prefab_depth)
                fail(Code::limit_exceeded, "prefabs lie inside each other deeper than the limit of {} levels",
                     limits::prefab_depth);
            std::set<const Asset*> next;
            for (const Asset* asset : level) next.insert(sound_sources(*asset).begin(), sound_sources(*asset).end());
            level = std::move(next);
        }
    }

    /// Stops counting just past the limit.
    size_t object_count(const ParsedFile& own, const Assets& sources) {
        std::map<const Asset*, size_t> sizes;
        for (const Asset* source : sources)
            sizes[source] = counts_.get(source, [&] { return object_count(*parsed(*source), sound_sources(*source)); });
        size_t count = own.items.size();
        for (const ParsedFile::Instance& instance : own.instances)
            count = std::min(count + sizes[instance.source], limits::scene_objects + 1);
        return count;
    }

    std::shared_ptr<const Expansion> expand_checked(const std::shared_ptr<const ParsedFile>& own, const Assets& sources,
                                                    FileRole role) {
        in_file(own->asset->source, [&] {
            require_depth(sources);
            if (object_count(*own, sources) > limits::scene_objects)
                fail(Code::limit_exceeded, "its prefabs add up to more objects than the limit of {}",
                     limits::scene_objects);
        });
        ExpandedSources expanded;
        for (const Asset* source : own->sources) expanded[source] = nullptr;
        for (const Asset* source : sources)
            library_.report().attempt(Level::warning, {own->asset->source},
                                      [&] { expanded[source] = prefab(*source); });
        return expand(own, expanded, role, library_.report());
    }

    const Library& library_;
    OnceMap<const Asset*, std::shared_ptr<const ParsedFile>> parsed_files_;
    OnceMap<const Asset*, bool> is_readable_;
    OnceMap<const Asset*, Assets> sound_sources_;
    OnceMap<const Asset*, size_t> counts_;
    OnceMap<const Asset*, std::shared_ptr<const Expansion>> expansions_;
};

Prefabs::Prefabs(const Library& library) : library_(library), cache_(std::make_unique<Cache>(library)) {}

Prefabs::~Prefabs() = default;

Hierarchy Prefabs::load_scene(const Asset& asset) {
    return {library_, cache_->uncached(parse_file(library_, asset), FileRole::scene)};
}

Hierarchy Prefabs::load_prefab(const Asset& asset) {
    return {library_, cache_->prefab(asset)};
}

Hierarchy Prefabs::load_prefab(ObjectKey game_object) {
    if (!game_object.asset->is_built) return load_prefab(*game_object.asset);
    return {library_, cache_->uncached(parse_file(library_, game_object), FileRole::prefab)};
}

} // namespace unprefab
