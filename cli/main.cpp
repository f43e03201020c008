#include "commands.hpp"

#include <malloc.h>

namespace {

/// By default glibc gives each large buffer back at once, and faulting its pages in again can take half of a run.
void reuse_large_buffers() {
    constexpr int largest_that_glibc_allows = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, largest_that_glibc_allows);
    mallopt(M_TRIM_THRESHOLD, 8 * largest_that_glibc_allows);
}

} // namespace

int main(int argc, char** argv) {
    reuse_large_buffers();
    using namespace unprefab::cli;
    return run_program(argc, argv, [](Command& program) {
        add_convert(program);
        add_extract(program);
        add_inspection(program);
        add_catalog(program);
        add_recipes(program);
        add_compare(program);
        add_help(program);
    });
}
