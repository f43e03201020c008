#include "gallery_routes.hpp"

#include "../paths.hpp"
#include "served_files.hpp"

#include <fmt/format.h>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

namespace unprefab::cli {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

std::string line_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json rows_of(const std::vector<Problem>& problems) {
    Json rows = Json::array();
    for (const auto& [code, asset, message] : problems)
        rows.push_back({{"code", code}, {"asset", asset}, {"message", message}});
    return rows;
}

NamedOptions options_in(std::string_view query) {
    NamedOptions options;
    std::istringstream parts{std::string(query)};
    for (std::string part; std::getline(parts, part, '&');)
        if (const size_t equals = part.find('='); equals != std::string::npos)
            options.emplace_back(decoded(part.substr(0, equals)), decoded(part.substr(equals + 1)));
    return options;
}

/// Lets `write` fill a temporary folder, which only this user can enter, and returns its outcome and all in it.
std::string parcel_of(const std::function<Outcome(const std::string& folder)>& write) {
    fs::path folder;
    do folder = fs::temp_directory_path() / fmt::format("unprefab-{:08x}", std::random_device()());
    while (!fs::create_directory(folder));
    const std::shared_ptr<void> removes_folder(nullptr, [&](void*) {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    });
    fs::permissions(folder, fs::perms::owner_all);
    const Outcome outcome = write(slashed_text_of(folder));
    Json head{{"first", outcome.files.empty() ? "" : outcome.files.front()},
              {"errors", rows_of(outcome.errors)},
              {"warnings", rows_of(outcome.warnings)},
              {"files", Json::array()}};
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const std::string path = slashed_text_of(entry.path().lexically_relative(folder));
        if (!entry.is_regular_file() || path.starts_with(".unprefab-")) continue;
        head["files"].push_back({path, entry.file_size()});
        if (entry.file_size() != 0) files.push_back(entry.path());
    }
    std::ostringstream parcel;
    parcel << line_of(head);
    for (const fs::path& file : files) parcel << std::ifstream(file, std::ios::binary).rdbuf();
    return std::move(parcel).str();
}

} // namespace

std::string GalleryRoutes::description() const {
    Json json{{"name", slashed_text_of(fs::weakly_canonical(path_from(inputs_.paths.front())).filename())},
              {"errors", rows_of(gallery_.outcome().errors)},
              {"warnings", rows_of(gallery_.outcome().warnings)}};
    for (const FormatInfo& format : formats())
        json["formats"].push_back({{"name", format.name}, {"extension", format.extension}});
    return line_of(json);
}

std::optional<std::string> GalleryRoutes::answer(std::string_view path, std::string_view query) const {
    if (path == "/gallery/roots") return gallery_.roots();
    if (path == "/gallery/assets") return gallery_.assets();
    if (path == "/gallery/take")
        return parcel_of([&](const std::string& folder) { return take_out(inputs_, options_in(query), folder); });
    if (path != "/gallery/preview" && path != "/gallery/thumbnail") return std::nullopt;
    const size_t entry = std::strtoull(std::string(query).c_str(), nullptr, 10);
    return parcel_of(
        [&](const std::string& folder) { return gallery_.preview(entry, path == "/gallery/thumbnail", folder); });
}

} // namespace unprefab::cli
