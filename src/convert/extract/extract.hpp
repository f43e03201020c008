#pragma once

#include "assets/container_names.hpp"

namespace unprefab {

class Context;
struct ExtractTask;
struct ExtractType;
struct Scene;

/// One thing to extract. It becomes one file, or one for each layer of a texture.
struct ExtractItem {
    const ExtractType* type = nullptr;
    /// The asset is null for a container's file, which has `stored` instead.
    ObjectKey key;
    Source stored;
    std::string name;
    /// As the manifest gives it.
    std::string source;
    /// Its place in the output folder, to which the extension is added. The caller makes it unique.
    std::string stem;
    /// The asset that it is from. For a container's file, any asset of that container.
    const Asset* origin = nullptr;
};

/// Takes the files of the item under way. `path` is below the output folder.
class ExtractSink {
public:
    virtual ~ExtractSink() = default;
    virtual void write_file(const std::string& path, ByteSpan content) = 0;
    virtual void write_glb(const std::string& path, const Scene& scene) = 0;
};

/// All items of a type in the requested assets, in the order of those and of their objects. An asset that
/// cannot be read goes to `report`.
std::vector<ExtractItem> plan_extraction(const Library& library, const ExtractType& type,
                                         const ContainerNames& containers, Report& report);

/// Items that one thread extracts in turn, since they share their input: the sprites of an atlas.
using ExtractBatch = std::vector<const ExtractItem*>;

std::vector<ExtractBatch> batches_of(Context& context, std::span<const ExtractItem> items);

/// An item that fails becomes a report entry, and all count in the totals. The items of a batch share a task.
void extract_item(ExtractTask& task, const ExtractItem& item);

} // namespace unprefab
