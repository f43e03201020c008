#pragma once

#include "convert/extract/types.hpp"

namespace unprefab {

std::string built_shader_name(const Library& library, ObjectKey key);
/// A project's file as it is. A built shader as ShaderLab, with its properties and render state but no programs.
void write_shader(ExtractTask& task, const ExtractItem& item);

} // namespace unprefab
