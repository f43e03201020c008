#pragma once

#include "storage/surroundings.hpp"
#include "storage/volume.hpp"
#include "unprefab/unprefab.hpp"

#include <map>
#include <optional>
#include <set>
#include <span>

namespace unprefab {

/// Of this program, and all that it is told but the inputs and the selection. None when hooks are set, since nothing
/// tells whether they have changed.
std::optional<uint64_t> stamp_of_settings(const Inputs& inputs, const ConvertOptions& options);

/// Of the selection, and of where the inputs lie.
uint64_t stamp_of_request(const Inputs& inputs, const ConvertOptions& options);

/// Of the names, sizes and times of the files that the inputs could lead to. The output folder may lie among them, so
/// the files in `written`, whose paths are below it, do not count.
class InputFilesStamp {
public:
    /// `written` must outlive it.
    InputFilesStamp(const Inputs& inputs, const std::string& output, const std::map<std::string, uint64_t>& written);

    /// Of the volumes that a Library has made of the inputs' folders.
    uint64_t of(std::span<const Volume* const> folders) const;
    /// The same number, without opening the inputs.
    uint64_t of_disk() const;

private:
    uint64_t of_file(std::string_view path, const ByteSource& file) const;

    std::vector<Surroundings> surroundings_;
    /// The output folder below each of those that it lies in, with a slash at the end unless it is that folder itself.
    std::set<std::string> output_prefixes_;
    const std::map<std::string, uint64_t>& written_;
};

} // namespace unprefab
