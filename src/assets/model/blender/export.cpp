#include "assets/model/blender/export.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/task_pool.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "storage/platform.hpp"
#include "storage/process.hpp"

#include <chrono>
#include <filesystem>
#include <random>

namespace unprefab {
namespace embedded {
std::string_view blender_export_py();
}

namespace {

namespace fs = std::filesystem;

constexpr std::chrono::minutes blender_time_limit(5);

fs::path path_of(const std::string& utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

/// A new folder that only this user can enter. It is removed with all in it, unless it has been moved.
class WorkFolder {
public:
    /// In the system's temporary folder if it cannot be made in `parent`.
    explicit WorkFolder(const std::string& parent) {
        if (!parent.empty() && make_in(parent)) return;
        std::error_code ignored;
        const std::u8string temporary = fs::temp_directory_path(ignored).generic_u8string();
        if (temporary.empty() || !make_in({temporary.begin(), temporary.end()}))
            fail(Code::write_failed, "no folder can be made for Blender to work in");
    }
    WorkFolder(const WorkFolder&) = delete;
    WorkFolder& operator=(const WorkFolder&) = delete;
    ~WorkFolder() {
        std::error_code ignored;
        fs::remove_all(path_of(path_), ignored);
    }

    const std::string& path() const { return path_; }

    std::string write(std::string_view name, ByteSpan content) const {
        std::string path = fmt::format("{}/{}", path_, name);
        const std::shared_ptr<File> file = File::create_new(path);
        if (!file) fail(Code::write_failed, "another program writes in the folder that Blender is to work in");
        file->append(content);
        file->finish_writing();
        return path;
    }

private:
    bool make_in(const std::string& parent) {
        std::error_code error;
        fs::create_directories(path_of(parent), error);
        path_ = fmt::format("{}/unprefab-{:08x}", parent, std::random_device()());
        if (!fs::create_directory(path_of(path_), error)) return false;
        fs::permissions(path_of(path_), fs::perms::owner_all, error);
        return true;
    }

    std::string path_;
};

bool has_file(const std::string& folder, std::string_view name) {
    return status_of(fmt::format("{}/{}", folder, name)).kind == FileStatus::Kind::file;
}

Bytes read_if_there(const std::string& folder, std::string_view name) {
    if (!has_file(folder, name)) return {};
    const std::shared_ptr<File> file = File::open(fmt::format("{}/{}", folder, name));
    return file->copy(0, file->size());
}

/// The script writes its notes last.
bool holds_export(const std::string& folder) {
    return has_file(folder, "notes.txt") && has_file(folder, "scene.fbx");
}

BlenderExport read_export(const std::string& folder) {
    return {read_if_there(folder, "scene.fbx"), read_if_there(folder, "actions.fbx"),
            read_if_there(folder, "notes.txt")};
}

/// The last line that speaks of an error, without the folder's name, which differs in each run.
std::string complaint_in(const std::string& folder) {
    constexpr size_t longest = 300;
    const Bytes log = read_if_there(folder, "log.txt");
    std::string complaint;
    for (const std::string_view line : split(log.text(), '\n'))
        if (line.size() < longest && is_utf8(line) && line.find("Error") != std::string_view::npos &&
            line.find("script failed") == std::string_view::npos)
            complaint = trim(line);
    for (size_t at = complaint.find(folder); at != std::string::npos; at = complaint.find(folder))
        complaint.erase(at, folder.size() + 1);
    return complaint.empty() ? complaint : fmt::format(" ({})", complaint);
}

void run_blender(const Library& library, const WorkFolder& work, const Bytes& blend, bool has_old_meta) {
    const std::string input = work.write("model.blend", blend);
    const std::string script = work.write("export.py", as_bytes(embedded::blender_export_py()));
    const auto deadline = std::chrono::steady_clock::now() + blender_time_limit;
    const auto may_go_on = [&] {
        // This throws if the user has cancelled the run.
        library.pool().for_each(1, [](size_t) {});
        return std::chrono::steady_clock::now() < deadline;
    };
    const std::optional<int> status =
        run_program({library.blender(), "--background", "--factory-startup", "--disable-autoexec", input,
                     "--python-exit-code", "1", "--python", script, "--", has_old_meta ? "old-meta" : "new-meta"},
                    work.path() + "/log.txt", may_go_on);
    if (!status && !may_go_on())
        fail(Code::limit_exceeded, "Blender took longer than the limit of {} minutes; export the model as FBX",
             blender_time_limit.count());
    if (status != 0 || !holds_export(work.path()))
        fail(Code::read_failed,
             "Blender could not export it{}; --blender needs 2.80 or later, and no older than the one that saved it",
             complaint_in(work.path()));
    for (const std::string& file : {input, script, work.path() + "/log.txt"}) remove_file(file);
}

std::string cache_key(const std::string& program, const Bytes& blend, bool has_old_meta) {
    const FileStatus status = status_of(program);
    Stamp manner;
    manner.add(program).add(status.size).add(status.written).add(embedded::blender_export_py()).add(has_old_meta);
    return fmt::format("{}-{:016x}", hex_of(hash128(blend)), manner.value);
}

} // namespace

BlenderExport export_with_blender(const Library& library, const Bytes& blend, bool has_old_meta) {
    std::string cache = user_cache_folder();
    if (!cache.empty()) cache += "/unprefab/blender";
    const std::string entry = fmt::format("{}/{}", cache, cache_key(library.blender(), blend, has_old_meta));
    if (!cache.empty() && holds_export(entry)) return read_export(entry);

    const WorkFolder work(cache);
    run_blender(library, work, blend, has_old_meta);
    BlenderExport result = read_export(work.path());
    // Another run may have been first. Either way, no entry is ever seen half written.
    std::error_code ignored;
    if (!cache.empty()) fs::rename(path_of(work.path()), path_of(entry), ignored);
    return result;
}

} // namespace unprefab
