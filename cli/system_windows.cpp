#include "system.hpp"

#include "paths.hpp"

#include <conio.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <filesystem>

/// Tells mingw-w64 to leave the patterns of --select as they are.
int _dowildcard = 0;

namespace unprefab::cli {
namespace {

/// The console outlives the program, so it gets its settings back.
class ConsoleSettings {
public:
    ConsoleSettings() {
        SetConsoleOutputCP(CP_UTF8);
        if (GetConsoleMode(screen_, &mode_)) SetConsoleMode(screen_, mode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    ConsoleSettings(const ConsoleSettings&) = delete;
    ConsoleSettings& operator=(const ConsoleSettings&) = delete;
    ~ConsoleSettings() {
        SetConsoleOutputCP(code_page_);
        SetConsoleMode(screen_, mode_);
    }

private:
    HANDLE screen_ = GetStdHandle(STD_ERROR_HANDLE);
    UINT code_page_ = GetConsoleOutputCP();
    DWORD mode_ = 0;
};

/// A program gets its words as one line, in which backslashes are special only before a quotation mark.
std::string as_one_word(const std::string& word) {
    std::string text = "\"";
    size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

} // namespace

void prepare_process() {
    static const ConsoleSettings until_exit;
    for (FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

void keep_own_window_open() {
    DWORD process = 0;
    DWORD mode = 0;
    if (GetConsoleProcessList(&process, 1) != 1 || !GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode)) return;
    std::fputs("Press a key to close this window.\n", stderr);
    std::fflush(stderr);
    _getch();
}

int run_to_end(std::vector<std::string> words, bool quiet) {
    std::string line;
    for (const std::string& word : words) line += as_one_word(word) + ' ';
    SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE nothing = CreateFileA("NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                                 OPEN_EXISTING, 0, nullptr);
    STARTUPINFOA start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = nothing,
                       .hStdOutput = quiet ? nothing : GetStdHandle(STD_ERROR_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child{};
    const bool started =
        CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &child);
    const auto error = static_cast<int>(GetLastError());
    CloseHandle(nothing);
    if (!started) throw std::system_error(error, std::system_category(), "it cannot be started");
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return static_cast<int>(status);
}

std::string make_temporary_folder() {
    // Each user has a temporary folder of their own.
    for (DWORD number = GetCurrentProcessId();; ++number) {
        const auto folder = std::filesystem::temp_directory_path() / ("unprefab-" + std::to_string(number));
        if (std::filesystem::create_directory(folder)) return utf8_from(folder);
    }
}

} // namespace unprefab::cli
