#include "base/error.hpp"
#include "base/hash.hpp"
#include "storage/platform.hpp"

#include <windows.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace unprefab {
namespace {

constexpr DWORD shared_with_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
/// Of one call to read or write, whose count has 32 bits.
constexpr size_t largest_transfer = 32 << 20;
/// Paths that start so may be longer than 260 characters.
constexpr std::wstring_view long_start = LR"(\\?\)";
constexpr std::wstring_view long_network_start = LR"(\\?\UNC\)";

[[noreturn]] void fail_with_last_error(Code code, std::string_view what, DWORD number = GetLastError()) {
    const std::string message = fmt::format("{}: {}", what, std::system_category().message(static_cast<int>(number)));
    if (number == ERROR_NOT_ENOUGH_MEMORY || number == ERROR_OUTOFMEMORY) throw std::bad_alloc();
    if (number == ERROR_DISK_FULL || number == ERROR_HANDLE_DISK_FULL) throw DiskFull(message);
    throw Error(code, message);
}

/// For the calls that tell how much room they need when they are given none. Empty if the call fails.
template <class Letter, class Call>
std::basic_string<Letter> text_from(Call&& call) {
    std::basic_string<Letter> text(call(nullptr, 0), 0);
    text.resize(std::min<size_t>(call(text.data(), text.size()), text.size()));
    return text;
}

std::string utf8_of(std::wstring_view text) {
    return text_from<char>([&](char* to, size_t room) {
        return WideCharToMultiByte(CP_UTF8, 0, text.data(), text.size(), to, room, nullptr, nullptr);
    });
}

std::wstring long_form(const std::string& path) {
    const std::wstring wide = text_from<wchar_t>(
        [&](wchar_t* to, size_t room) { return MultiByteToWideChar(CP_UTF8, 0, path.data(), path.size(), to, room); });
    std::wstring full =
        text_from<wchar_t>([&](wchar_t* to, size_t room) { return GetFullPathNameW(wide.c_str(), room, to, nullptr); });
    if (full.starts_with(long_start) || full.starts_with(LR"(\\.\)")) return full;
    return full.starts_with(LR"(\\)") ? full.replace(0, 2, long_network_start) : full.insert(0, long_start);
}

/// With forward slashes.
std::string plain_form(std::wstring path) {
    if (path.starts_with(long_network_start)) path.replace(0, long_network_start.size(), L"//");
    if (path.starts_with(long_start)) path.erase(0, long_start.size());
    std::ranges::replace(path, L'\\', L'/');
    return utf8_of(path);
}

HANDLE handle_of(intptr_t descriptor) {
    return reinterpret_cast<HANDLE>(descriptor);
}

HANDLE open_handle(const std::string& path, DWORD access, DWORD disposition, DWORD flags = 0) {
    const std::wstring name = long_form(path);
    return CreateFileW(name.c_str(), access, shared_with_all, nullptr, disposition, flags, nullptr);
}

/// Of a file or a folder, after links. Null if there is none.
std::shared_ptr<void> open_to_examine(const std::string& path) {
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    return handle == INVALID_HANDLE_VALUE ? nullptr : std::shared_ptr<void>(handle, CloseHandle);
}

std::shared_ptr<File> file_of(HANDLE handle, Code code, std::string_view what) {
    if (handle == INVALID_HANDLE_VALUE) fail_with_last_error(code, what);
    LARGE_INTEGER size{};
    GetFileSizeEx(handle, &size);
    return std::make_shared<File>(reinterpret_cast<intptr_t>(handle), size.QuadPart);
}

OVERLAPPED at_offset(uint64_t offset) {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return position;
}

/// Since 1970. Windows counts tenths of microseconds since 1601.
int64_t nanoseconds(FILETIME time) {
    constexpr uint64_t until_1970 = 116'444'736'000'000'000;
    return static_cast<int64_t>(((uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime) - until_1970) * 100);
}

template <class Information>
FileStatus status_from(const Information& found) {
    using enum FileStatus::Kind;
    return {.kind = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) ? folder : file,
            .size = uint64_t{found.nFileSizeHigh} << 32 | found.nFileSizeLow,
            .written = nanoseconds(found.ftLastWriteTime),
            .changed = nanoseconds(found.ftCreationTime)};
}

/// Files that a cloud drive has yet to download are reparse points too.
bool is_link_or_junction(const WIN32_FIND_DATAW& found) {
    return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) && IsReparseTagNameSurrogate(found.dwReserved0);
}

std::shared_ptr<void> find_first(const std::wstring& pattern, WIN32_FIND_DATAW& found) {
    HANDLE search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr, 0);
    return search == INVALID_HANDLE_VALUE ? nullptr : std::shared_ptr<void>(search, FindClose);
}

} // namespace

std::shared_ptr<File> File::open(const std::string& path) {
    return file_of(open_handle(path, GENERIC_READ, OPEN_EXISTING), Code::read_failed, "cannot open the file");
}

std::shared_ptr<File> File::create_new(const std::string& path) {
    HANDLE handle = open_handle(path, GENERIC_WRITE, CREATE_NEW);
    if (handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS) return nullptr;
    return file_of(handle, Code::write_failed, "cannot create the file");
}

std::shared_ptr<File> File::open_to_append(const std::string& path) {
    if (is_link(path)) fail(Code::write_failed, "cannot create the file: a link is in its place");
    return file_of(open_handle(path, GENERIC_WRITE, OPEN_ALWAYS), Code::write_failed, "cannot create the file");
}

std::shared_ptr<File> File::create_temporary() {
    constexpr std::string_view failure = "cannot create a temporary file (TMP says where)";
    wchar_t folder[MAX_PATH + 1];
    wchar_t name[MAX_PATH];
    if (!GetTempPathW(std::size(folder), folder) || !GetTempFileNameW(folder, L"unp", 0, name))
        fail_with_last_error(Code::write_failed, failure);
    return file_of(open_handle(utf8_of(name), GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS,
                               FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE),
                   Code::write_failed, failure);
}

File::~File() {
    if (descriptor_ != closed) CloseHandle(handle_of(descriptor_));
}

std::optional<Bytes> File::map(uint64_t offset, uint64_t size) const {
    constexpr uint64_t granularity = 64 << 10;
    HANDLE mapping = CreateFileMappingW(handle_of(descriptor_), nullptr, PAGE_READONLY, 0, 0, nullptr);
    if (!mapping) return std::nullopt;
    const uint64_t lead = offset % granularity;
    const OVERLAPPED position = at_offset(offset - lead);
    const void* start = MapViewOfFile(mapping, FILE_MAP_READ, position.OffsetHigh, position.Offset, lead + size);
    CloseHandle(mapping);
    if (!start) return std::nullopt;
    return Bytes({static_cast<const uint8_t*>(start) + lead, size},
                 std::shared_ptr<const void>(start, UnmapViewOfFile));
}

size_t File::read_some(uint64_t offset, std::span<uint8_t> into) const {
    OVERLAPPED position = at_offset(offset);
    DWORD count = 0;
    if (!ReadFile(handle_of(descriptor_), into.data(), std::min(into.size(), largest_transfer), &count, &position) &&
        GetLastError() != ERROR_HANDLE_EOF)
        fail_with_last_error(Code::read_failed, "cannot read the file");
    return count;
}

void File::append(ByteSpan bytes) {
    while (!bytes.empty()) {
        OVERLAPPED position = at_offset(size_);
        DWORD count = 0;
        if (!WriteFile(handle_of(descriptor_), bytes.data(), std::min(bytes.size(), largest_transfer), &count,
                       &position))
            fail_with_last_error(Code::write_failed, "cannot write");
        bytes = bytes.subspan(count);
        size_ += count;
    }
}

void File::finish_writing() {
    if (!CloseHandle(handle_of(std::exchange(descriptor_, closed))))
        fail_with_last_error(Code::write_failed, "cannot write");
}

FileStatus status_of(const std::string& path) {
    const auto handle = open_to_examine(path);
    BY_HANDLE_FILE_INFORMATION found{};
    if (!handle || !GetFileInformationByHandle(handle.get(), &found)) return {};
    FileStatus status = status_from(found);
    // Some network drives give all their folders one number, so the path stands for it.
    if (status.kind == FileStatus::Kind::folder) status.identity.number = hash64(as_bytes(real_path(path + '/')));
    return status;
}

std::vector<FolderEntry> list_folder(const std::string& path) {
    WIN32_FIND_DATAW found{};
    const auto search = find_first(long_form(path + "/*"), found);
    if (!search) fail_with_last_error(Code::read_failed, "cannot list the folder");
    std::vector<FolderEntry> entries;
    do {
        FolderEntry entry{utf8_of(found.cFileName), status_from(found), is_link_or_junction(found)};
        if (entry.name == "." || entry.name == "..") continue;
        if (entry.is_link || entry.status.kind == FileStatus::Kind::folder)
            entry.status = status_of(path + '/' + entry.name);
        entries.push_back(std::move(entry));
    } while (FindNextFileW(search.get(), &found));
    std::ranges::sort(entries, {}, &FolderEntry::name);
    return entries;
}

bool is_link(const std::string& path) {
    WIN32_FIND_DATAW found{};
    return find_first(long_form(path), found) && is_link_or_junction(found);
}

std::string absolute_path(const std::string& path) {
    return plain_form(long_form(path));
}

std::string real_path(const std::string& path) {
    const auto handle = open_to_examine(path);
    if (!handle) return {};
    const std::wstring real = text_from<wchar_t>(
        [&](wchar_t* to, size_t room) { return GetFinalPathNameByHandleW(handle.get(), to, room, 0); });
    // Some drivers cannot tell.
    return real.empty() ? absolute_path(path) : plain_form(real);
}

void make_folders(const std::string& path) {
    const auto is_folder = [](const std::wstring& name) {
        const DWORD attributes = GetFileAttributesW(name.c_str());
        return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
    };
    const std::wstring whole = long_form(path);
    if (is_folder(whole)) return;
    // Those that exist, such as the drive, refuse.
    for (size_t end = long_start.size(); (end = whole.find(L'\\', end + 1)) != std::wstring::npos;)
        CreateDirectoryW(whole.substr(0, end).c_str(), nullptr);
    if (CreateDirectoryW(whole.c_str(), nullptr)) return;
    const DWORD cause = GetLastError();
    if (!is_folder(whole)) fail_with_last_error(Code::write_failed, "cannot write into the output folder", cause);
}

void replace_file(const std::string& from, const std::string& to) {
    // A virus scanner, or another thread that writes the same name, holds a file for a moment.
    constexpr DWORD longest_pause_ms = 512;
    const std::wstring old_name = long_form(from);
    const std::wstring new_name = long_form(to);
    for (DWORD pause = 1; !MoveFileExW(old_name.c_str(), new_name.c_str(), MOVEFILE_REPLACE_EXISTING); pause *= 2) {
        if (pause > longest_pause_ms) fail_with_last_error(Code::write_failed, "cannot write into the output folder");
        Sleep(pause);
    }
}

void remove_file(const std::string& path) {
    DeleteFileW(long_form(path).c_str());
}

void remove_empty_folder(const std::string& path) {
    RemoveDirectoryW(long_form(path).c_str());
}

/// A folder cannot be locked here, so a file that nobody else may open stands for it.
std::shared_ptr<void> try_to_lock_folder(const std::string& path) {
    const std::wstring name = long_form(path + "/.unprefab-lock");
    const auto open_alone = [&] {
        return CreateFileW(name.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    };
    HANDLE handle = open_alone();
    // The file cannot be opened in the moment when its last holder lets go, and that looks like a lack of rights.
    if (handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_ACCESS_DENIED) {
        constexpr DWORD pause_ms = 100;
        Sleep(pause_ms);
        handle = open_alone();
    }
    if (handle != INVALID_HANDLE_VALUE) return {handle, CloseHandle};
    return GetLastError() == ERROR_SHARING_VIOLATION ? nullptr : std::make_shared<bool>();
}

uint64_t physical_memory() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

/// Large pages need a privilege here.
void prepare_to_fill(std::span<uint8_t>) {}

} // namespace unprefab
