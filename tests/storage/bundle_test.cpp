#include "base/task_pool.hpp"
#include "storage/storage_fixture.hpp"

namespace unprefab::test {
namespace {

using enum BundleOptions::Method;

/// Part of it does not compress, so some blocks are stored.
const NamedFiles& nodes() {
    static const NamedFiles files = {{"CAB-1", prose(70'000)}, {"CAB-1.resS", noise(50'000) + prose(60'000, 2)}};
    return files;
}

void expect_nodes(const Volume& volume) {
    ASSERT_EQ(volume.files.size(), nodes().size());
    for (size_t i = 0; i < nodes().size(); ++i) expect_random_access(*volume.files[i].source, nodes()[i].content);
    EXPECT_TRUE(files_of(volume) == files_of(nodes()));
}

void scramble(size_t index, auto block) {
    for (auto& byte : block) byte ^= static_cast<char>(index + 1);
}

TEST(Bundle, EachMethodWithinAnyBudget) {
    for (const auto method : {none, lzma, lz4, lz4hc}) {
        for (const size_t block_size : {16'384, 1'000'000}) {
            const std::string bytes =
                make_bundle(nodes(), {.method = method, .table_method = method, .block_size = block_size});
            for (const uint64_t budget : {uint64_t{0}, tiny_budget}) {
                Reader reader(budget);
                expect_nodes(reader.open(bytes));
            }
        }
    }
}

TEST(Bundle, EachLayout) {
    const BundleOptions layouts[] = {{.format = 6, .unity_version = "5.5.0p3", .padded = false},
                                     {.format = 6, .unity_version = "2019.4.20f1", .padded = false},
                                     {.format = 7, .unity_version = "2020.3.33f1", .padded = false},
                                     {.format = 7, .unity_version = "2020.3.34f1"},
                                     {.unity_version = "2021.3.2f1"},
                                     {.unity_version = "2022.1.1f1"},
                                     {.unity_version = "6000.0.67f1-DWR"},
                                     {.unity_version = "0.0.0"}};
    for (BundleOptions options : layouts) {
        for (const bool at_end : {false, true}) {
            options.table_at_end = at_end;
            Reader reader;
            const Volume volume = reader.open(make_bundle(nodes(), options));
            EXPECT_EQ(volume.unity_version, options.unity_version);
            expect_nodes(volume);
            EXPECT_EQ(reader.findings(), "");
        }
    }
}

TEST(Bundle, OldFormats) {
    Reader reader;
    expect_nodes(reader.open(make_old_bundle(nodes(), true)));
    expect_nodes(reader.open(make_old_bundle(nodes(), false)));
}

TEST(Bundle, InGzipWithATailAsInOldWebGlBuilds) {
    Reader reader;
    expect_nodes(reader.open(gzip(make_bundle(nodes(), {.table_at_end = true}) + "other files")));
    EXPECT_EQ(reader.findings(), "info not-converted input\n");
}

TEST(Bundle, WithoutBlocksOrPaddingHasNoTail) {
    constexpr char table_end = 88;
    constexpr size_t low_byte_of_size = 36;
    std::string bytes = make_bundle({}, {.unity_version = "2022.3.1f1", .table_method = none}).substr(0, table_end);
    bytes.at(low_byte_of_size) = table_end;
    Reader reader;
    EXPECT_TRUE(reader.open(bytes).files.empty());
    EXPECT_EQ(reader.findings(), "");
}

TEST(Bundle, EncryptedIsRefusedUnlessTheUserDecrypts) {
    const std::pair<const char*, uint32_t> kinds[] = {{"2019.4.40f1", 0x200}, {"2020.3.33f1", 0x200},
                                                      {"2021.3.1f1", 0x200},  {"2022.1.0f1", 0x200},
                                                      {"0.0.0", 0x200},       {"2022.3.22f1c1", 0x400}};
    for (const auto& [version, flag] : kinds) {
        for (const bool at_end : {false, true}) {
            const std::string bytes = make_bundle(nodes(), {.unity_version = version,
                                                            .block_size = 16'384,
                                                            .table_at_end = at_end,
                                                            .padded = flag != 0x200,
                                                            .encryption_flag = flag,
                                                            .encrypt = scramble<std::span<char>>});
            Reader reader;
            EXPECT_TRUE(reader.failure(bytes).starts_with("encrypted input")) << version;
            reader.storage.decrypt_block = [](std::string_view name, size_t index, std::span<uint8_t> block) {
                if (name == "input") scramble(index, block);
            };
            expect_nodes(reader.open(bytes));
        }
    }
}

TEST(Bundle, ReadsOnlyWhatIsNeeded) {
    const std::string content = prose(2'000'000);
    for (const BundleOptions& options : {BundleOptions{}, {.method = lzma, .block_size = content.size()}}) {
        const auto file = std::make_shared<CountingSource>(make_bundle({{"CAB", content}}, options));
        Reader reader;
        const Source node = reader.open(file).files.at(0).source;
        file->count = 0;
        EXPECT_EQ(node->read_head(100).text(), content.substr(0, 100));
        EXPECT_LT(file->count, 10'000);
        const Bytes first = node->read(50'000, 20'000);
        file->count = 0;
        EXPECT_EQ(node->read(50'000, 20'000).data(), first.data());
        EXPECT_EQ(file->count, 0);
    }
}

TEST(Bundle, UnpackedDataIsNotKept) {
    for (const auto method : {lz4, lzma}) {
        Reader reader(4 << 20);
        const std::string bytes = make_bundle({{"CAB", std::string(100'000, 'x')}}, {.method = method});
        std::vector<Volume> volumes;
        std::vector<std::weak_ptr<const void>> blocks;
        for (int i = 0; i < 30; ++i) {
            volumes.push_back(reader.open(bytes));
            blocks.push_back(volumes.back().files.at(0).source->read_all().owner());
        }
        EXPECT_TRUE(blocks[20].expired());
        EXPECT_FALSE(blocks.back().expired());
        EXPECT_EQ(volumes[0].files[0].source->read(99'999, 1).text(), "x");
    }
}

TEST(Bundle, ThreadsShareIt) {
    for (const auto method : {lz4, lzma}) {
        Reader reader(tiny_budget);
        const Volume volume = reader.open(make_bundle(nodes(), {.method = method, .block_size = 30'000}));
        TaskPool(4).for_each(
            8, [&](size_t i) { expect_random_access(*volume.files[1].source, nodes()[1].content, i + 1); });
    }
}

TEST(Bundle, BlockSizesAreUnsigned) {
    // The block is as long as its packed bytes allow, but only its start is real.
    std::string bytes =
        make_bundle({{"CAB", noise(600'000)}}, {.method = lzma, .table_method = none, .block_size = 600'000});
    constexpr size_t first_block_size = 64 + 20;
    bytes.replace(first_block_size, 4, "\xFA\xE1\x4A\xAD");
    Reader reader;
    EXPECT_TRUE(files_of(reader.open(bytes)).at("CAB") == noise(600'000));
}

TEST(Bundle, DamageIsNamedAndLocal) {
    const std::string content = prose(48'000);
    const std::string good = make_bundle({{"CAB", content}}, {.table_method = none, .block_size = 16'000});
    Reader reader;
    EXPECT_EQ(
        reader.failure(good.substr(0, 5000)),
        fmt::format("damaged input: offset 5000: the bundle is cut short: its header says {} bytes; download it again",
                    good.size()));
    EXPECT_EQ(reader.failure(std::string(good).replace(11, 1, "\x09")),
              "unsupported input: UnityFS format 9 is not known to this version");
    EXPECT_NE(reader.failure(std::string(good).replace(84, 1, "\x7F")).find("cannot unpack to"), std::string::npos);

    const Source node = reader.open(std::string(good).replace(good.size() - 100, 100, 100, '\xFF')).files.at(0).source;
    EXPECT_TRUE(failure_of([&] { node->read_all(); }).starts_with("damaged input: offset "));
    for (const size_t offset : {0, 20'000, 37'000, 40'000})
        EXPECT_EQ(node->read(offset, 99).text(), content.substr(offset, 99));
}

TEST(Containers, SurviveCutsAndOverwrites) {
    const NamedFiles small = {{"a", prose(3000)}, {"a.meta", "guid: " + std::string(32, 'a')}};
    for (const std::string& good :
         {make_bundle(small, {.table_method = none, .block_size = 1000}), make_bundle(small, {.method = lzma}),
          make_old_bundle(small, true), make_package(small), make_zip(small), make_zip(small, {.zip64 = true}),
          make_web_data(small)}) {
        for (size_t at = 0; at + 4 <= good.size(); at += at < 150 || at + 200 > good.size() ? 1 : 37) {
            Reader reader;
            EXPECT_TRUE(reader.failure(good.substr(0, at)) != "no failure" || reader.findings().starts_with("error"))
                << at;
            EXPECT_NO_THROW(reader.failure(std::string(good).replace(at, 4, 4, "\x00\x7F\xFF"[at % 3])));
        }
    }
}

TEST(Bundle, OfTheCorpusUnpackAlikeWithinAnyBudget) {
    const auto folder = corpus("built");
    if (!folder) GTEST_SKIP();
    Reader roomy, tight(tiny_budget);
    size_t bundles = 0;
    for (const StoredFile& file : roomy.storage.open_folder(*folder).files) {
        if (container_format_of(*file.source, "") != ContainerFormat::bundle) continue;
        ++bundles;
        EXPECT_TRUE(files_of(roomy.open(file.source)) == files_of(tight.open(file.source))) << file.path;
    }
    EXPECT_GT(bundles, 15);
    EXPECT_EQ(roomy.findings(), "");
}

} // namespace
} // namespace unprefab::test
