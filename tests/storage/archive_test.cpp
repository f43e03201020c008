#include "storage/storage_fixture.hpp"

namespace unprefab::test {
namespace {

const std::string guid_a(32, 'a');
const std::string guid_b(32, 'b');

std::string meta_of(const std::string& guid) {
    return "fileFormatVersion: 2\nguid: " + guid + "\n";
}

NamedFiles project() {
    return {{"Assets/Ü.meta", meta_of(std::string(32, 'f')) + "folderAsset: yes\n"},
            {"Assets/Ü/a:1.txt", prose(50'000)},
            {"Assets/Ü/a:1.txt.meta", meta_of(guid_a) + "userData: a\n"},
            {"Assets/b.bin", noise(200'000)},
            {"Assets/b.bin.meta", meta_of(guid_b) + "userData: b\n"}};
}

ContainerFormat format_of(std::string bytes, std::string_view name = "input") {
    return container_format_of(*source_of(Bytes(std::move(bytes))), name);
}

/// Brotli with nothing compressed: a comment, if there is one, and one stored block of at most 64 KiB.
std::string brotli(const std::string& content, const std::string& comment = "") {
    const auto bits = [](size_t value, size_t bytes) { return std::string(reinterpret_cast<char*>(&value), bytes); };
    const size_t stored = (content.size() - 1) << 3 | 1 << 19;
    const std::string start = comment.empty()
                                  ? bits(stored << 1, 3)
                                  : bits(0b0101100 | (comment.size() - 1) << 7, 2) + comment + bits(stored, 3);
    return start + content + '\3';
}

TEST(Package, GivesTheProjectsFilesWithinAnyBudget) {
    for (const uint64_t budget : {uint64_t{0}, tiny_budget}) {
        Reader reader(budget);
        const Volume volume = reader.open(make_package(project()));
        EXPECT_EQ(volume.kind, Volume::Kind::package);
        EXPECT_TRUE(files_of(volume) == files_of(project()));
        EXPECT_EQ(reader.findings(), "");
    }
}

TEST(Package, TakesWhatOtherToolsWrite) {
    const std::string pax_path = "./" + guid_b + "/pathname";
    const std::string archive =
        tar_member("./", "", '5') + tar_member("./._" + guid_a, "fork") +
        tar_member("./" + guid_a + "/pathname", "\xEF\xBB\xBF"
                                                "Assets\\a.txt\r\n00\r\n") +
        tar_member("PaxHeader/x", "52 path=" + pax_path + "\n", 'x') + tar_member("shortened", "Assets/b.txt\n00") +
        tar_member("././@LongLink", guid_a + "/asset" + '\0', 'L') + tar_member("shortened", "A") +
        tar({{guid_a + "/._asset", "fork"},
             {guid_a + "/asset.meta", "meta"},
             {guid_a + "/preview.png", "p"},

             {guid_b + "/asset", ""},
             {"packagemanagermanifest/asset", "{}"},
             {"packagemanagermanifest/pathname", "Packages/manifest.json"}});
    const Files expected = {{"Assets/a.txt", "A"},
                            {"Assets/a.txt.meta", "meta"},
                            {"Assets/b.txt", ""},
                            {"Assets/b.txt.meta", meta_of(guid_b)},
                            {"Packages/manifest.json", "{}"}};
    const std::string two_members = gzip(archive.substr(0, 3000)) + gzip(archive.substr(3000));
    for (const std::string& bytes : {archive, gzip(archive), two_members, gzip(archive) + std::string(100, '\0')}) {
        Reader reader;
        EXPECT_EQ(files_of(reader.open(bytes)), expected);
        EXPECT_EQ(reader.findings(), "info repaired input\n");
    }
}

TEST(Package, PathsStayInsideAndDistinct) {
    Reader reader;
    const Volume volume = reader.open(tar({{guid_a + "/pathname", "../../Assets/x.txt"},
                                           {guid_a + "/asset", "A"},
                                           {guid_a + "/asset.meta", "a"},
                                           {guid_b + "/pathname", "Assets/x.txt"},
                                           {guid_b + "/asset", "B"},
                                           {guid_b + "/asset.meta", "b"}}));
    const std::string renamed = "Assets/x " + guid_b + ".txt";
    EXPECT_EQ(files_of(volume),
              (Files{{"Assets/x.txt", "A"}, {"Assets/x.txt.meta", "a"}, {renamed, "B"}, {renamed + ".meta", "b"}}));
    EXPECT_EQ(reader.findings(), "warning unsafe-path input\nwarning repaired input\n");
}

TEST(Package, CutShortGivesWhatIsWhole) {
    const std::string whole = make_package(project());
    Reader reader;
    Files expected = files_of(project());
    expected.erase("Assets/b.bin");
    expected.erase("Assets/b.bin.meta");
    EXPECT_TRUE(files_of(reader.open(whole.substr(0, whole.size() / 2), "Pack")) == expected);
    EXPECT_EQ(reader.findings(), "error damaged Pack\nwarning damaged Pack\n");
    EXPECT_EQ(
        failure_of([&] { reader.open(whole.substr(0, 9), "P.unitypackage"); }),
        "damaged P.unitypackage: offset 9: the compressed data is cut short; download or export the package again");
}

TEST(Package, DamageIsAnError) {
    std::string wrong_checksum = make_package(project());
    wrong_checksum[wrong_checksum.size() - 6] ^= 1;
    const std::string plain = tar({{guid_a + "/preview.png", "p"},
                                   {guid_a + "/pathname", "Assets/a"},
                                   {guid_a + "/asset", "A"},
                                   {guid_a + "/asset.meta", "a"}});
    const std::string bad_header = tar_member(guid_b + "/", "", '5') + "?" + plain.substr(1);
    for (const std::string& bytes : {wrong_checksum, bad_header, plain.substr(0, plain.size() - 1024)}) {
        Reader reader;
        EXPECT_GE(reader.open(bytes).files.size(), 2);
        EXPECT_EQ(reader.findings(), "error damaged input\n");
    }
}

TEST(Package, OfTheCorpusOpenWithoutFindings) {
    const auto folder = corpus("packages");
    if (!folder) GTEST_SKIP();
    Reader reader;
    size_t files = 0;
    for (const StoredFile& file : reader.storage.open_folder(*folder).files) {
        if (container_format_of(*file.source, "") == ContainerFormat::package)
            files += reader.open(file.source, file.path).files.size();
    }
    EXPECT_GT(files, 400);
    EXPECT_EQ(reader.findings(), "");
}

TEST(ContainerFormat, OtherFilesAreNone) {
    for (const std::string& bytes :
         {std::string(), std::string("Unity Technologies"), noise(5000), gzip(prose(5000)),
          gzip(tar({{"package/package.json", "{}"}})), std::string(2048, '\0'), brotli("script")})
        EXPECT_EQ(format_of(bytes, "a.data"), ContainerFormat::none);
    EXPECT_EQ(format_of(make_zip({{"a", "a"}}), "a.unitypackage"), ContainerFormat::zip);
    EXPECT_EQ(format_of(gzip(tar({{".icon.png", noise(50'000)}}))), ContainerFormat::package);
}

TEST(Zip, EachFormReadsAtAnyOffset) {
    const NamedFiles files = {{"a/big", prose(300'000)}, {"a/empty", ""}, {"b", "b"}};
    for (const ZipOptions options : {ZipOptions{}, {.deflate = false}, {.zip64 = true}}) {
        for (const uint64_t budget : {uint64_t{0}, tiny_budget}) {
            Reader reader(budget);
            const Volume volume = reader.open(make_zip(files, options));
            EXPECT_EQ(volume.files.at(0).source->read_head(7).text(), "number ");
            EXPECT_TRUE(files_of(volume) == files_of(files));
            expect_random_access(*volume.files[0].source, files[0].content);
        }
    }
}

TEST(Zip, IsLazyAndStoredEntriesAreNotCopied) {
    Reader reader;
    const auto packed = std::make_shared<CountingSource>(make_zip({{"a", noise(500'000)}}));
    reader.open(packed).files.at(0).source->read_head(100);
    EXPECT_LT(packed->count, 100'000);
    const Bytes stored(make_zip({{"a", noise(5000)}}, {.deflate = false}));
    EXPECT_EQ(reader.open(source_of(stored)).files.at(0).source->read_all().owner(), stored.owner());
}

TEST(Zip, NamesAreCleanedAndPartsJoined) {
    Reader reader;
    const Volume volume = reader.open(
        make_zip({{"dir/", ""}, {"dir\\a", "a"}, {"../up", "u"}, {"bin/l.split1", "2"}, {"bin/l.split0", "1"}}));
    EXPECT_EQ(files_of(volume), (Files{{"bin/l", "12"}, {"dir/a", "a"}, {"up", "u"}}));
    EXPECT_EQ(reader.findings(), "warning unsafe-path input\n");
}

TEST(Zip, RefusesWhatCannotBeRead) {
    Reader reader;
    EXPECT_TRUE(reader.open(make_zip({{"a", "a"}}, {.flags = 1}), "locked").files.empty());
    const std::string good = make_zip({{"a", prose(20'000)}});
    const size_t record = good.rfind("PK\1\2");
    EXPECT_TRUE(reader.open(std::string(good).replace(record + 24, 4, "\xFF\xFF\xFF\x7F"), "boast").files.empty());
    EXPECT_EQ(reader.findings(), "error damaged boast\nerror encrypted locked\n");
    EXPECT_NE(reader.failure(good.substr(0, record)).find("cut short"), std::string::npos);
    const std::string wrong_crc = std::string(good).replace(record + 16, 4, "1234").replace(14, 4, "1234");
    EXPECT_EQ(reader.failure(wrong_crc),
              "damaged input: offset 31: the checksum does not match, so some of the content is wrong");
}

TEST(WebData, PlainGzipAndBrotli) {
    const NamedFiles files = {{"data.unity3d", prose(50'000)}, {"Il2CppData/Metadata/global-metadata.dat", "m"}};
    const std::string plain = make_web_data(files);
    const NamedFiles forms = {{"a", plain},
                              {"b", gzip(plain)},
                              {"c.data.br", brotli(plain)},
                              {"d", brotli(plain, "UnityWeb Compressed Content (brotli)")}};
    for (const auto& [name, bytes] : forms) {
        for (const uint64_t budget : {uint64_t{0}, tiny_budget}) {
            Reader reader(budget);
            const Volume volume = reader.open(bytes, name);
            EXPECT_EQ(volume.kind, Volume::Kind::web_data);
            EXPECT_TRUE(files_of(volume) == files_of(files)) << name;
            EXPECT_EQ(reader.findings(), "");
        }
    }
}

TEST(WebData, CutShortGivesWhatIsWhole) {
    const std::string plain = make_web_data({{"a", "a"}, {"b", "bb"}});
    Reader reader;
    EXPECT_EQ(files_of(reader.open(plain.substr(0, plain.size() - 1))), (Files{{"a", "a"}}));
    EXPECT_EQ(reader.findings(), "error damaged input\n");
}

} // namespace
} // namespace unprefab::test
