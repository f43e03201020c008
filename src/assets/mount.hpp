#pragma once

#include "assets/library.hpp"
#include "storage/storage.hpp"
#include "storage/surroundings.hpp"

namespace unprefab {

class VolumeLayout;

/// As surroundings_of, but a catalog's bundles lie anywhere below its folder.
Surroundings surroundings_of_input(Storage& storage, const std::string& path);

/// Turns paths on disk into assets, opening the containers on the way.
class Mount {
public:
    Mount(Storage& storage, Report& report, TaskPool& pool) : storage_(storage), report_(report), pool_(pool) {}

    /// An input that cannot be opened becomes an error in the report.
    void add_inputs(std::span<const std::string> paths);
    /// Adds the built content around an input, which it may refer to.
    void add_neighbours(const Surroundings& around);

    /// Takes the catalogs that are found, unless it is null.
    Addressables* addressables = nullptr;
    /// As in LibrarySettings.
    std::function<VolumePlan(const Volume&)> plan_volume;
    std::vector<Asset> assets;
    std::vector<Library::Input> inputs;
    /// Assets of which only the .meta is there.
    std::map<Guid, std::string> absent;
    /// Inputs that are one built file. Their neighbours are opened only if a reference needs them.
    std::vector<Surroundings> lone_built_files;
    /// Indices in `assets` of the files that the user named, other than containers.
    std::vector<size_t> named_files;

private:
    /// What the user asked for in a volume: paths of files or folders. The empty path is all of it.
    using Request = std::vector<std::string>;
    struct Member;

    Volume open_surroundings(const Surroundings& around);
    void add_requested(const Surroundings& around, const Request& request);
    void add_volume(Volume opened, const Request& request, int depth);
    void add_members(std::vector<Member> members, int depth);
    std::vector<Member> examined_members(const Volume& volume, const Request& request, int depth);
    std::vector<Member> members_of(const Volume& volume, const VolumeLayout& layout, const Request& request);
    void follow_catalogs(const Volume& volume, std::span<Member> members, std::span<const std::string> select);
    void examine(Member& member, int depth);
    void note_absent_assets(const Volume& volume, const VolumeLayout& layout, std::span<const Member> members);

    Storage& storage_;
    Report& report_;
    TaskPool& pool_;
    std::vector<std::unique_ptr<Volume>> volumes_;
};

} // namespace unprefab
