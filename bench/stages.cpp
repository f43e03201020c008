// Times each stage beside the least that its work could cost, in processor time on one core, and prints a table.
#include "base/report.hpp"
#include "codecs/image_file.hpp"
#include "codecs/png_encoder.hpp"
#include "codecs/texture_format.hpp"
#include "destinations/gltf/gltf.hpp"
#include "formats/serialized/serialized_file.hpp"
#include "formats/yaml/yaml_file.hpp"
#include "storage/output_folder.hpp"
#include "storage/storage.hpp"
#include "support/containers.hpp"
#include "support/files.hpp"

#include <libdeflate.h>
#include <lz4.h>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <numeric>
#include <random>

namespace unprefab {
namespace {

using Work = std::function<void()>;

double seconds_of(const Work& work) {
    double fastest = 1e9;
    for (int run = 0; run < 7; ++run) {
        const std::clock_t start = std::clock();
        work();
        fastest = std::min(fastest, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return fastest;
}

void print_row(std::string_view stage, size_t bytes, const Work& work, std::string_view limit, const Work& at_limit) {
    const double own = seconds_of(work);
    const double least = seconds_of(at_limit);
    const double megabytes = static_cast<double>(bytes) / 1e6;
    fmt::print("| {} | {:.0f} | {} | {:.0f} | {:.1f} |\n", stage, megabytes / own, limit, megabytes / least,
               own / least);
}

void print_beside_copy(std::string_view stage, size_t bytes, const Work& work) {
    std::vector<uint8_t> from(bytes, 1);
    std::vector<uint8_t> to(bytes);
    print_row(stage, bytes, work, "`memcpy`", [&] {
        std::memcpy(to.data(), from.data(), bytes);
        asm volatile("" : : "r"(to.data()) : "memory");
    });
}

void read_container(ContainerFormat format, const Bytes& file) {
    Report report;
    Storage storage(0, report);
    for (const StoredFile& stored : storage.open_container(format, "", source_of(file)).files)
        stored.source->read_all();
}

void time_containers(const std::string& content) {
    std::string out(content.size() + (1 << 20), '\0');
    const Bytes package(test::make_package({{"a", content}, {"a.meta", "guid: " + std::string(32, 'a') + "\n"}}));
    const std::shared_ptr<libdeflate_decompressor> inflater(libdeflate_alloc_decompressor(),
                                                            libdeflate_free_decompressor);
    size_t size = 0;
    print_row(
        "Read a package", content.size(), [&] { read_container(ContainerFormat::package, package); }, "libdeflate",
        [&] {
            libdeflate_gzip_decompress(inflater.get(), package.data(), package.size(), out.data(), out.size(), &size);
        });

    constexpr int block_size = 128 << 10;
    std::vector<std::string> blocks;
    for (size_t at = 0; at + block_size <= content.size(); at += block_size) {
        std::string& block = blocks.emplace_back(LZ4_compressBound(block_size), '\0');
        block.resize(LZ4_compress_default(&content[at], block.data(), block_size, static_cast<int>(block.size())));
    }
    const Bytes bundle(test::make_bundle({{"a", content}}));
    print_row(
        "Read an LZ4 bundle", content.size(), [&] { read_container(ContainerFormat::bundle, bundle); }, "LZ4",
        [&] {
            for (size_t i = 0; i < blocks.size(); ++i)
                LZ4_decompress_safe(blocks[i].data(), &out[i * block_size], static_cast<int>(blocks[i].size()),
                                    block_size);
        });
}

void read_every_object(const ObjectFile& file) {
    for (size_t index = 0; index < file.objects().size(); ++index) {
        Arena arena;
        file.read(index, arena);
    }
}

void time_images(const Image& image) {
    TaskPool pool;
    const size_t size = image.span().size();
    std::vector<uint8_t> blocks(size);
    std::ranges::generate(blocks, std::mt19937(size));
    for (const int format : {10, 25, 47})
        print_beside_copy(fmt::format("Decode {}, random blocks", texture_format_info(format).name), size,
                          [&] { decode_texture({format, image.width, image.height, blocks}, pool); });

    // The bare compressor gets what PNG's Up filter makes of the rows.
    std::vector<uint8_t> filtered(image.span().begin(), image.span().end());
    const size_t row = size_t{4} * image.width;
    for (size_t i = row; i < size; ++i) filtered[i] -= image.span()[i - row];
    std::vector<uint8_t> out(2 * size);
    const std::shared_ptr<libdeflate_compressor> deflater(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    print_row(
        "Encode a PNG", size, [&] { encode_png(image, pool); }, "libdeflate, level 1",
        [&] { libdeflate_zlib_compress(deflater.get(), filtered.data(), size, out.data(), out.size()); });
}

void time_glb() {
    constexpr size_t vertices = 900'000;
    Geometry geometry{.positions = {vertices, Vec3(1)}, .normals = {vertices, Vec3(0, 1, 0)}};
    std::vector<uint32_t>& indices = geometry.submeshes.emplace_back().indices;
    indices.resize(vertices);
    std::iota(indices.begin(), indices.end(), 0);
    const Scene scene{.nodes = {Node{.mesh = 0}},
                      .meshes = {Mesh{"", std::make_shared<const Geometry>(std::move(geometry)), {{0}}}}};
    const test::TemporaryFolder temporary;
    const OutputFolder folder(temporary.path().string());
    write_gltf(scene, folder, "a.glb");
    const std::string glb(folder.read("a.glb")->text());
    print_row(
        "Write a GLB", glb.size(), [&] { write_gltf(scene, folder, "a.glb"); }, "writing its bytes",
        [&] { folder.write("a.glb", as_bytes(glb)); });
}

void time_stages(const Bytes& scene, const Bytes& level, const Bytes& picture) {
    fmt::print("| stage | MB/s | its limit | MB/s | times the limit's time |\n|---|--:|---|--:|--:|\n");
    std::string content;
    while (content.size() < 32 << 20) content.append(scene.text()).append(level.text());
    time_containers(content);
    print_beside_copy("Parse YAML", scene.size(), [&] { read_every_object(YamlFile(scene)); });
    Layouts layouts;
    Report report;
    print_beside_copy("Parse a built scene", level.size(),
                      [&] { read_every_object(SerializedFile("", source_of(level), layouts, report)); });
    time_images(decode_image(picture, ""));
    time_glb();
}

} // namespace
} // namespace unprefab

int main(int count, char** arguments) {
    using unprefab::test::read_file;
    if (count != 4) {
        fmt::print(stderr, "usage: stages SCENE.unity BUILT-SCENE IMAGE\n");
        return 2;
    }
    unprefab::time_stages(read_file(arguments[1]), read_file(arguments[2]), read_file(arguments[3]));
}
