#include "assets/model/ufbx/load.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <libdeflate.h>
#include <new>

namespace unprefab {
namespace {

// Deflate packs a thousand to one at best, and real files stay far below that.
constexpr size_t memory_per_file_byte = 1024;
constexpr size_t memory_for_any_file = size_t{64} << 20;

ufbx_load_opts options_for(size_t file_size, const ModelRequest& request) {
    ufbx_load_opts options{};
    options.ignore_animation = !request.wants_animation;
    options.ignore_geometry = options.ignore_embedded = !request.wants_geometry;
    options.skip_mesh_parts = true;
    // ufbx would replace the bytes of names that are not UTF-8, and so make different names equal.
    options.unicode_error_handling = UFBX_UNICODE_ERROR_HANDLING_UNSAFE_IGNORE;
    options.allow_unsafe = true;
    // Unity leaves out nodes that hang nowhere, such as the viewport cameras of old files.
    options.allow_nodes_out_of_root = true;
    options.node_depth_limit = limits::hierarchy_depth;
    const uint64_t memory = memory_for_any_file + uint64_t{file_size} * memory_per_file_byte;
    options.temp_allocator.memory_limit = options.result_allocator.memory_limit = std::min<uint64_t>(memory, SIZE_MAX);
    // Unity makes one mesh of each group name, whatever objects it spans.
    options.obj_merge_objects = options.obj_merge_groups = true;
    return options;
}

[[noreturn]] void fail_to_load(const ufbx_error& error, std::string_view format) {
    // ufbx has no type of error for this; it only quotes the check that failed.
    if (error.stack_size > 0 && text_of(error.stack[0].description).starts_with("depth < 32"))
        fail(Code::limit_exceeded, "the file's records are nested deeper than the limit of 32 levels");
    switch (error.type) {
    case UFBX_ERROR_NODE_DEPTH_LIMIT:
        fail(Code::limit_exceeded, "the model's hierarchy is deeper than {} levels", limits::hierarchy_depth);
    case UFBX_ERROR_OUT_OF_MEMORY: throw std::bad_alloc();
    case UFBX_ERROR_MEMORY_LIMIT:
        fail(Code::limit_exceeded, "the model needs more memory than its size can justify; export it again");
    case UFBX_ERROR_UNSUPPORTED_VERSION:
        fail(Code::unsupported, "this version of FBX cannot be read; export the model as FBX 2020 or earlier");
    case UFBX_ERROR_TRUNCATED_FILE: fail(Code::damaged, "the {} file is cut short; copy or export it again", format);
    default:
        fail(Code::damaged, "the {} file is damaged or cut short ({}); copy or export it again", format,
             lower_case(text_of(error.description)));
    }
}

} // namespace

UfbxScene load_with_ufbx(const ModelRequest& request, ufbx_file_format format, std::string_view file,
                         std::string_view mtl) {
    ufbx_load_opts options = options_for(file.size() + mtl.size(), request);
    options.file_format = format;
    options.obj_mtl_data = {mtl.data(), mtl.size()};
    ufbx_error error;
    ufbx_scene* scene = ufbx_load_memory(file.data(), file.size(), &options, &error);
    if (!scene) fail_to_load(error, format == UFBX_FILE_FORMAT_FBX ? "FBX" : "OBJ");
    return {scene, ufbx_free_scene};
}

} // namespace unprefab

#ifdef __ELF__

/// Takes the place of ufbx's own function, which cmake/crates.cmake makes weak: libdeflate is about twice as fast. A
/// result other than `dst_size` means damage. Files are loaded from memory, so data that is not at hand is cut off.
extern "C" ptrdiff_t ufbx_inflate(void* dst, size_t dst_size, const ufbx_inflate_input* input,
                                  ufbx_inflate_retain* /*retain*/) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater || input->total_size > input->data_size) return -1;
    const libdeflate_result result =
        libdeflate_zlib_decompress(inflater.get(), input->data, input->total_size, dst, dst_size, nullptr);
    return result == LIBDEFLATE_SUCCESS ? static_cast<ptrdiff_t>(dst_size) : -1;
}

#endif
