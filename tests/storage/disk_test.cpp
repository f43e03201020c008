#include "base/task_pool.hpp"
#include "storage/output_folder.hpp"
#include "storage/portable_path.hpp"
#include "storage/sha256.hpp"
#include "storage/storage_fixture.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>

namespace unprefab::test {
namespace {

namespace fs = std::filesystem;

/// Lowers one of the process's limits while it lives.
class Limit {
public:
    Limit(int resource, rlim_t most) : resource_(resource) {
        getrlimit(resource, &before_);
        const rlimit lowered{most, before_.rlim_max};
        setrlimit(resource, &lowered);
    }
    ~Limit() { setrlimit(resource_, &before_); }

private:
    int resource_;
    rlimit before_{};
};

Files files_in(const fs::path& folder) {
    Files files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_file(entry).text();
    }
    return files;
}

TEST(Folder, AndItsZipLeaveOutTheSameCaches) {
    const NamedFiles kept = {{"P/Assets/Größe.txt", "a"},    {"P/Assets/Kit/Assets/x", "b"},
                             {"P/Assets/Kit/obj.meta", "c"}, {"P/Assets/Kit/obj/m.obj", "d"},
                             {"P/Assets/Samples~/s", "e"},   {"P/Library/PackageCache/p/f", "f"},
                             {"Temp/not in a project", ""}};
    NamedFiles all = kept;
    for (const char* name : {"P/.git/HEAD", "P/Temp/t", "P/Logs/l", "P/obj/o", "P/Library/ArtifactDB",
                             "P/Library/Artifacts/0/a", "P/Assets/._Größe.txt", "__MACOSX/P/x"})
        all.push_back({name, "x"});
    const TemporaryFolder folder;
    for (const NamedFile& file : all) folder.write(file.name, file.content);
    Reader reader;
    const Volume volume = reader.storage.open_folder(folder.path());
    EXPECT_EQ(files_of(volume), files_of(kept));
    EXPECT_TRUE(std::ranges::is_sorted(volume.files, {}, &StoredFile::path));
    EXPECT_EQ(files_of(reader.open(make_zip(all))), files_of(kept));
    EXPECT_EQ(reader.findings(), "");
}

TEST(Folder, FollowsLinksOnce) {
    const TemporaryFolder folder;
    folder.write("in/real/a", "a");
    folder.write("beside/b", "b");
    folder.write("unrelated", "c");
    const fs::path in = folder.path() / "in";
    fs::create_symlink("real", in / "alias");
    fs::create_symlink("../beside", in / "linked");
    fs::create_symlink("real/a", in / "file");
    fs::create_symlink("../..", in / "real/up");
    fs::create_symlink("absent", in / "broken");
    Reader reader;
    EXPECT_EQ(files_of(reader.storage.open_folder(in)), (Files{{"file", "a"}, {"linked/b", "b"}, {"real/a", "a"}}));
    EXPECT_EQ(reader.findings(), "warning read-failed broken\ninfo not-converted alias\ninfo not-converted real/up\n");
}

TEST(Folder, JoinsSplitFilesInNumericOrder) {
    const TemporaryFolder folder;
    const std::string whole = prose(120'000);
    for (size_t part = 0; part < 12; ++part)
        folder.write("level0.split" + std::to_string(part), whole.substr(part * 10'000, 10'000));
    folder.write("gap.split0", "a");
    folder.write("gap.split2", "c");
    folder.write("other.splitter", "d");
    Reader reader;
    const Volume volume = reader.storage.open_folder(folder.path());
    EXPECT_TRUE(files_of(volume) == (Files{{"gap", "a"}, {"level0", whole}, {"other.splitter", "d"}}));
    expect_random_access(*volume.files[1].source, whole);
    expect_random_access(*reader.storage.open_file(folder.path() / "level0.split0"), whole);
    EXPECT_EQ(reader.findings(), "error damaged gap\n");
}

TEST(Folder, HoldsFewDescriptors) {
    const TemporaryFolder folder;
    for (int i = 0; i < 300; ++i) folder.write(std::to_string(i), "-" + std::to_string(i));
    const Limit limit(RLIMIT_NOFILE, 128);
    Reader reader;
    const Volume volume = reader.storage.open_folder(folder.path());
    ASSERT_EQ(volume.files.size(), 300);
    for (const StoredFile& file : volume.files) EXPECT_EQ(file.source->read(1, file.path.size()).text(), file.path);
}

TEST(File, LargeReadsOutliveTheStorage) {
    const TemporaryFolder folder;
    const std::string content = prose(600'000);
    const Bytes part = Reader().storage.open_file(folder.write("f", content))->read(5001, 500'000);
    EXPECT_TRUE(part.text() == content.substr(5001, 500'000));
}

TEST(File, FailuresSayWhy) {
    const TemporaryFolder folder;
    Reader reader;
    const std::string absent = folder.path() / "absent";
    EXPECT_EQ(failure_of([&] { reader.storage.open_file(absent); }),
              "read-failed " + absent + ": cannot open the file: No such file or directory");
    EXPECT_TRUE(failure_of([&] { reader.storage.open_folder(absent); }).starts_with("read-failed"));
    const Source shrunk = reader.storage.open_file(folder.write("f", "long"));
    folder.write("f", "");
    EXPECT_THROW(shrunk->read_all(), Error);
}

TEST(OutputFolder, WritesAndReadsBack) {
    const TemporaryFolder folder;
    const OutputFolder out(folder.path() / "out");
    EXPECT_FALSE(out.read("a/ü.txt"));
    const ByteSpan parts[] = {as_bytes("one "), {}, as_bytes("two")};
    out.write("a/ü.txt", as_bytes("replaced"));
    out.write("a/ü.txt", parts);
    EXPECT_EQ(out.read("a/ü.txt")->text(), "one two");
    EXPECT_EQ(files_in(folder.path()), (Files{{"out/a/ü.txt", "one two"}}));
}

TEST(OutputFolder, FilesAreWholeWhileThreadsWriteOneName) {
    const TemporaryFolder folder;
    const OutputFolder out(folder.path());
    TaskPool(4).for_each(24, [&](size_t i) {
        out.write("a/b/same", as_bytes(std::string(50'000, static_cast<char>('a' + i))));
        const Bytes seen = *out.read("a/b/same");
        EXPECT_TRUE(seen.text() == std::string(50'000, seen.text().at(0)));
    });
    EXPECT_EQ(files_in(folder.path()).size(), 1);
}

TEST(OutputFolder, HasOneLock) {
    const TemporaryFolder folder;
    const OutputFolder out(folder.path() / "out");
    std::shared_ptr<void> held = out.lock({});
    EXPECT_THROW(held = out.lock([] { return true; }), Cancelled);
    held = nullptr;
    EXPECT_NE(out.lock([] { return true; }), nullptr);
}

TEST(OutputFolder, StaysInside) {
    const TemporaryFolder folder;
    folder.write("outer/kept", "kept");
    folder.write("out/real/x", "x");
    const fs::path root = folder.path() / "out";
    fs::create_symlink("../outer", root / "away");
    fs::create_symlink("../outer/new", root / "dangling");
    fs::create_symlink("../outer/kept", root / "file");
    fs::create_symlink("real", root / "inner");
    const OutputFolder out(root);
    const std::string absolute = folder.path() / "outer/x";
    for (const char* path :
         {"../x", "a/../../x", "..\\x", "C:/x", "", "away/x", "away/a/x", "dangling/x", absolute.c_str()})
        EXPECT_TRUE(failure_of([&] { out.write(path, as_bytes("!")); }).starts_with("unsafe-path")) << path;
    EXPECT_THROW(out.read("file"), Error);
    out.write("file", as_bytes("new"));
    out.write("inner/y", as_bytes("y"));
    EXPECT_EQ(files_in(folder.path()),
              (Files{{"out/file", "new"}, {"out/real/x", "x"}, {"out/real/y", "y"}, {"outer/kept", "kept"}}));
}

TEST(OutputFolder, AFailedWriteLeavesNothing) {
    const TemporaryFolder folder;
    folder.write("taken/old", "old");
    const OutputFolder out(folder.path());
    EXPECT_EQ(failure_of([&] { out.write("taken", as_bytes("x")); }),
              "write-failed taken: cannot write into the output folder: Is a directory");
    std::signal(SIGXFSZ, SIG_IGN);
    const std::string failure = failure_of([&] {
        const Limit limit(RLIMIT_FSIZE, 4);
        out.write("taken/old", as_bytes("more than fits"));
    });
    EXPECT_EQ(failure, "write-failed taken/old: cannot write: File too large");
    EXPECT_EQ(files_in(folder.path()), (Files{{"taken/old", "old"}}));
}

TEST(PortablePath, ChangesOnlyWhatItMust) {
    for (const char* fine : {"Assets/Größe 1/日本語 [v2].a.glb", ".hidden/ a", "console/com10/CONtext.png"})
        EXPECT_EQ(portable_path(fine), fine);
    const Files changed = {{"a:b/c?*<>|\"\t", "a_b/c_______"},
                           {"/../a/./b//c", "a/b/c"},
                           {"C:\\a\\b", "a/b"},
                           {"dot./space /x", "dot_/space_/x"},
                           {"aux/Nul.tar.gz/COM1", "_aux/_Nul.tar.gz/_COM1"},
                           {"a\xFFz/cut\xE6\x97", "a_z/cut_"},
                           {"..", "_"}};
    for (const auto& [path, expected] : changed) EXPECT_EQ(portable_path(path), expected);
    EXPECT_EQ(portable_name("a/b\\c"), "a_b_c");
    EXPECT_EQ(portable_name(".."), "._");
}

TEST(PortablePath, LongNamesStayDistinctAndValid) {
    std::string stem = "x";
    while (stem.size() < 300) stem += "語";
    const std::string first = portable_name(stem + "1.png");
    EXPECT_LE(first.size(), 200);
    EXPECT_TRUE(first.ends_with(".png"));
    EXPECT_NE(first, portable_name(stem + "2.png"));
    EXPECT_EQ(portable_name(first), first);
}

TEST(Sha256, MatchesPublishedValues) {
    const auto hash = [](std::string text) { return sha256_of(*source_of(Bytes(std::move(text)))); };
    EXPECT_EQ(hash(""), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    EXPECT_EQ(hash(std::string(1'000'000, 'a')), "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

} // namespace
} // namespace unprefab::test
