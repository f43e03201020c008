#include "storage/folder.hpp"

#include "storage/file_list.hpp"
#include "storage/platform.hpp"
#include "storage/sources.hpp"
#include "storage/storage_state.hpp"
#include "storage/web_loader.hpp"

#include <deque>
#include <set>

namespace unprefab {
namespace {

class FolderWalk {
public:
    FolderWalk(StorageState& state, const std::string& root) : state_(state), root_(root + '/') {}

    Volume run() {
        // A link to a folder above would lead back here, through everything beside the input.
        for (std::string above = root_; seen_.insert(status_of(above).identity).second;) above += "../";
        add_entries("");
        while (!pending_.empty()) {
            const Pending folder = std::move(pending_.front());
            pending_.pop_front();
            if (seen_.insert(folder.identity).second)
                state_.report.attempt(Level::warning, {folder.path}, [&] { add_entries(folder.path + '/'); });
            else
                state_.report.inform(Code::not_converted, {folder.path},
                                     "this link leads back, or to a folder that is read under another name");
        }
        join_split_files(volume_, state_.report);
        open_loaded_web_data(state_, volume_);
        return std::move(volume_);
    }

private:
    struct Pending {
        std::string path;
        FileIdentity identity;
    };

    void add_entries(const std::string& prefix) {
        using enum FileStatus::Kind;
        const std::function exists = [&](const std::string& path) { return status_of(root_ + path).kind != missing; };
        for (const FolderEntry& entry : list_folder(root_ + prefix)) {
            std::string path = prefix + entry.name;
            const FileStatus& status = entry.status;
            if (is_ignored(path, status.kind == folder, exists)) continue;
            if (status.kind == file) {
                Source source = file_source(state_, root_ + path, status);
                volume_.files.push_back({std::move(path), std::move(source)});
            } else if (status.kind == folder) {
                // Links come last, so that a folder with two names is read under its own.
                pending_.insert(entry.is_link ? pending_.end() : pending_.begin(), {std::move(path), status.identity});
            } else if (status.kind == special) {
                state_.report.inform(Code::not_converted, {path}, "this is a pipe, a socket or a device, not a file");
            } else {
                state_.report.warn(Code::read_failed, {path},
                                   entry.is_link ? "this link leads nowhere" : "the file cannot be examined");
            }
        }
    }

    StorageState& state_;
    std::string root_;
    std::set<FileIdentity> seen_;
    std::deque<Pending> pending_;
    Volume volume_;
};

} // namespace

Volume read_folder(StorageState& state, const std::string& path) {
    return FolderWalk(state, path.empty() ? "." : path).run();
}

} // namespace unprefab
