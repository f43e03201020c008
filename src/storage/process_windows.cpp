#include "base/error.hpp"
#include "storage/process.hpp"

#include <windows.h>

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <system_error>

namespace unprefab {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

std::wstring wide_text(const std::string& text) {
    return std::filesystem::path(std::u8string(text.begin(), text.end())).wstring();
}

/// A program gets its words as one line, in which backslashes are special only before a quotation mark.
std::wstring command_line_of(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += '"';
        size_t backslashes = 0;
        for (const char letter : word) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\').append("\" ");
    }
    return wide_text(line);
}

} // namespace

std::optional<int> run_program(std::vector<std::string> words, const std::string& log,
                               const std::function<bool()>& may_go_on) {
    constexpr DWORD milliseconds = 20;
    SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
    const Handle output(CreateFileW(wide_text(log).c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                    &inherited, CREATE_ALWAYS, 0, nullptr),
                        CloseHandle);
    // Closing the job ends the program, and those that it started.
    const Handle job(CreateJobObjectW(nullptr, nullptr), CloseHandle);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);

    STARTUPINFOW start{
        .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output.get(), .hStdError = output.get()};
    PROCESS_INFORMATION child{};
    std::wstring line = command_line_of(words);
    if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr, &start,
                        &child)) {
        const auto error = static_cast<int>(GetLastError());
        fail(Code::read_failed, "{} cannot be started: {}", words[0], std::system_category().message(error));
    }
    CloseHandle(child.hThread);
    const Handle process(child.hProcess, CloseHandle);
    AssignProcessToJobObject(job.get(), process.get());
    while (may_go_on()) {
        if (WaitForSingleObject(process.get(), milliseconds) == WAIT_TIMEOUT) continue;
        DWORD status = 0;
        GetExitCodeProcess(process.get(), &status);
        return static_cast<int>(status);
    }
    return std::nullopt;
}

std::string user_cache_folder() {
    const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
    if (!folder) return {};
    const std::u8string text = std::filesystem::path(folder).generic_u8string();
    return {text.begin(), text.end()};
}

} // namespace unprefab
