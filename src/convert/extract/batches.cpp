#include "convert/context.hpp"
#include "convert/extract/types.hpp"

namespace unprefab {
namespace {

/// Only damage and a failed write fail the run.
Level level_of(Code code) {
    switch (code) {
    case Code::not_converted: return Level::info;
    case Code::missing_asset:
    case Code::unresolved_object:
    case Code::unsupported:
    case Code::unrecognised:
    case Code::lfs_pointer: return Level::warning;
    default: return Level::error;
    }
}

} // namespace

std::vector<ExtractBatch> batches_of(Context& context, std::span<const ExtractItem> items) {
    std::vector<std::optional<ObjectKey>> inputs(items.size());
    context.pool.for_each(items.size(), [&](size_t i) {
        // One that fails here fails again in its own batch, which reports it.
        if (const auto shared_input = items[i].type->shared_input)
            Report().attempt(Level::info, {}, [&] { inputs[i] = shared_input(context, items[i].key); });
    });
    std::vector<ExtractBatch> batches;
    std::map<ObjectKey, size_t> batch_of_input;
    for (size_t i = 0; i < items.size(); ++i) {
        const size_t batch =
            inputs[i] ? batch_of_input.try_emplace(*inputs[i], batches.size()).first->second : batches.size();
        if (batch == batches.size()) batches.emplace_back();
        batches[batch].push_back(&items[i]);
    }
    return batches;
}

void extract_item(ExtractTask& task, const ExtractItem& item) {
    Report& report = task.context.report;
    try {
        item.type->write(task, item);
        report.count(item.type->plural, true);
    } catch (const Error& error) {
        const std::string_view asset = item.key.asset ? item.key.asset->source : item.source;
        report.add(level_of(error.code()), error, {asset, item.name});
        report.count(item.type->plural, false);
    }
}

} // namespace unprefab
