#include "api/output/owned_files.hpp"

#include "base/text.hpp"
#include "base/trace.hpp"
#include "storage/platform.hpp"

namespace unprefab {
namespace {

/// None for a folder, a link that leads elsewhere, or a file that cannot be read.
std::optional<FileDigest> digest_on_disk(const OutputFolder& folder, const std::string& path) {
    try {
        return folder.digest(path);
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

bool are_one_file(const OutputFolder& folder, const std::string& first, const std::string& second) {
    if (!equal_ignoring_case(first, second)) return false;
    const FileStatus one = folder.status(first);
    const FileStatus other = folder.status(second);
    return one.kind == FileStatus::Kind::file && other.kind == one.kind && other.identity == one.identity;
}

void OwnedFiles::add(const std::string& path, FileDigest digest) {
    const std::scoped_lock lock(mutex_);
    if (digests_.insert_or_assign(path, digest).second) spellings_.emplace(lower_case(path), path);
}

void OwnedFiles::forget(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    digests_.erase(path);
}

bool OwnedFiles::contains(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    return digests_.contains(path);
}

std::map<std::string, FileDigest> OwnedFiles::all() const {
    const std::scoped_lock lock(mutex_);
    return digests_;
}

std::optional<FileDigest> OwnedFiles::digest_as_written(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    if (const auto found = digests_.find(path); found != digests_.end()) return found->second;
    for (auto [other, end] = spellings_.equal_range(lower_case(path)); other != end; ++other)
        if (digests_.contains(other->second) && are_one_file(folder_, path, other->second))
            return digests_.at(other->second);
    return std::nullopt;
}

FileState OwnedFiles::state_of(const std::string& path) const {
    if (!folder_.has(path)) return FileState::absent;
    const std::optional<FileDigest> written = digest_as_written(path);
    if (!written) return FileState::foreign;
    if (written == unverified) return FileState::unverified;
    return digest_on_disk(folder_, path) == written ? FileState::unedited : FileState::edited;
}

void OwnedFiles::make_way(const std::string& path, FileDigest coming, Report& report) const {
    const FileState state = state_of(path);
    if (state == FileState::foreign)
        fail(Code::write_failed, "a file that unprefab did not write has this name; move it away");
    if (state != FileState::edited || digest_on_disk(folder_, path) == coming) return;
    std::string copy = path + ".edited";
    for (int number = 2; folder_.has(copy); ++number) copy = fmt::format("{}.edited{}", path, number);
    folder_.rename(path, copy);
    // This is news of one run, and no lasting finding about the output.
    const trace::Scope untraced(nullptr);
    report.warn(Code::edited_file, {path},
                fmt::format("it was edited and is written again; your version is now {}", copy));
}

bool OwnedFiles::spare_edits(const std::string& path, FileDigest coming, Report& report) const {
    if (state_of(path) != FileState::edited || digest_on_disk(folder_, path) == coming) return false;
    const bool is_outdated = digest_as_written(path) != coming;
    // The next run is to say so again.
    if (is_outdated) trace::forbid_reuse();
    const trace::Scope untraced(nullptr);
    if (is_outdated)
        report.warn(
            Code::edited_file, {path},
            "it was edited, so it is left as it is and lacks the changes to its source; --force writes it again");
    else
        report.inform(Code::edited_file, {path}, "it was edited, and is left as it is");
    return true;
}

} // namespace unprefab
