#pragma once

#include "base/bytes.hpp"

namespace unprefab {

enum class ContainerFormat {
    none,
    zip,      ///< also an APK
    package,  ///< a .unitypackage, gzipped or not
    bundle,   ///< UnityFS, UnityWeb or UnityRaw; in gzip or Brotli too, as old WebGL builds have it
    web_data, ///< the data file of a WebGL build: plain, gzip or Brotli
};

/// Tells by the first bytes. Brotli has no signature, so `file_name` says whether it is worth a try.
/// Throws Error only when `source` cannot be read.
ContainerFormat container_format_of(const ByteSource& source, std::string_view file_name);

/// The name of an archive format that is not read, such as "RAR", told by the first bytes; else empty. Only for a file
/// that is no container. Throws Error only when `source` cannot be read.
std::string_view foreign_archive_format(const ByteSource& source);

} // namespace unprefab
