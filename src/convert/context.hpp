#pragma once

#include "assets/container_names.hpp"
#include "assets/library.hpp"
#include "convert/settings.hpp"
#include "scene/attachment.hpp"

namespace unprefab {

class EarlierImages;
class IdRegistry;
class Prefabs;

/// What a file was made from, for ConvertSettings::files_follow_sources.
struct AttachmentOrigin {
    /// Its asset is null for a file that has no one source.
    ObjectKey key;
    /// Tells apart the files that are made of one object.
    std::string_view variant;
};

/// What the converters of one run share, on any thread.
class Context {
    struct State;
    /// First, since members below refer into it.
    std::unique_ptr<State> state_;

public:
    /// It changes `path` if that one is taken.
    using WriteFile = std::function<void(std::string& path, ByteSpan content)>;

    Context(const Library& library, const ConvertSettings& settings, WriteFile write_file);
    ~Context();

    const Library& library;
    const ConvertSettings& settings;
    Report& report;
    TaskPool& pool;
    Prefabs& prefabs;
    IdRegistry& ids;
    /// Null if no run keeps its images for the next.
    EarlierImages* earlier_images = nullptr;

    /// Puts a file in the output as `folder/name-HASH.extension`, once however often it is given.
    /// Throws OutputFailure if it cannot.
    std::shared_ptr<const Attachment> attach(std::string_view folder, std::string_view name, std::string_view extension,
                                             const Bytes& content, AttachmentOrigin origin = {});
    /// The same for a ".png" or ".jpg" that a material samples: it goes in textures/, or is kept to be embedded.
    std::shared_ptr<const Attachment> attach_image(std::string_view name, std::string_view extension,
                                                   const Bytes& content, AttachmentOrigin origin = {});

    /// Notes that `path` is to hold this content, and returns it; or, if the run has other content for that path in any
    /// letter case, returns it with a hash of the content.
    std::string claim_path(const std::string& path, ByteSpan content);

    const ContainerNames& container_names();

    /// The run's one object of a converter's own type, made on first use: its caches, which it must lock itself.
    template <class Cache>
    Cache& cache() {
        return *static_cast<Cache*>(cache([] { return std::shared_ptr<void>(new Cache()); }));
    }

private:
    /// `make` is the key too. A typeid would not do: Clang equates local types of one name in two files.
    void* cache(std::shared_ptr<void> (*make)());
};

} // namespace unprefab
