#include "api/inputs/run.hpp"
#include "api/read_back/gltf_summary.hpp"
#include "api/read_back/written_files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "formats/json_reader.hpp"
#include "storage/platform.hpp"
#include "storage/portable_path.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using Property = GltfSummary::Property;

struct Output {
    std::string source;
    std::string name;
    std::string file;
    const Output* partner = nullptr;
};

std::vector<Output> outputs_of(const std::string& folder) {
    const std::string path = folder + "/manifest.json";
    return in_file(path, [&] {
        Arena arena;
        const Value rows = read_json(File::open(path)->read_all().text(), arena)["outputs"];
        if (!rows) fail(Code::unrecognised, "it lists no outputs; give folders that `unprefab convert` wrote");
        std::vector<Output> outputs;
        for (const Value row : rows) {
            if (!is_converted_root(row)) continue;
            const RelativePath file = relative_path(row["file"].text());
            if (file.led_outside) fail(Code::unsafe_path, "{} leads out of the folder", row["file"].text());
            if (file.text.ends_with(".tscn"))
                fail(Code::unsupported, "Godot scenes cannot be compared; convert both inputs with --format glb");
            outputs.push_back(
                {std::string(row["source"].text()), std::string(row["name"].text()), folder + '/' + file.text});
        }
        return outputs;
    });
}

/// Pairs those that are still single, in their order.
void pair_by(std::string Output::* member, std::span<Output> first, std::span<Output> second) {
    std::multimap<std::string, Output*> single;
    for (Output& output : second)
        if (!output.partner) single.emplace(lower_case(output.*member), &output);
    for (Output& output : first) {
        const auto [found, end] = single.equal_range(lower_case(output.*member));
        if (output.partner || found == end) continue;
        output.partner = found->second;
        found->second->partner = &output;
        single.erase(found);
    }
}

bool agree(const Property& a, const Property& b) {
    constexpr double tolerance = 1e-3;
    // Far from the origin, floats are coarser than that.
    constexpr double relative_tolerance = 1e-5;
    return a.text == b.text && std::ranges::equal(a.numbers, b.numbers, [](double x, double y) {
               return std::abs(x - y) <= tolerance + relative_tolerance * std::abs(x);
           });
}

std::string spelled(const Property& property) {
    std::string text = property.text;
    for (const double number : property.numbers) text += fmt::format("{}{:.6g}", text.empty() ? "" : " ", number + 0.0);
    return text.empty() ? "none" : text;
}

std::vector<std::string> differences(GltfSummary first, GltfSummary second) {
    std::vector<std::string> lines;
    for (auto& [name, ours] : first.things) {
        auto theirs = second.things.extract(name);
        if (!theirs) {
            lines.push_back(name + ": only in the first");
            continue;
        }
        for (const auto& [key, property] : theirs.mapped()) ours.try_emplace(key);
        for (const auto& [key, property] : ours)
            if (const Property& other = theirs.mapped()[key]; !agree(property, other))
                lines.push_back(fmt::format("{}: {}: {} | {}", name, key, spelled(property), spelled(other)));
    }
    for (const auto& [name, properties] : second.things) lines.push_back(name + ": only in the second");
    return lines;
}

GltfSummary summary_of(const Output& output) {
    return in_file(output.file, [&] { return read_summary(*File::open(output.file)); });
}

} // namespace

Comparison compare(const std::string& first_folder, const std::string& second_folder, const Print& print) {
    Report report;
    size_t count = 0;
    const auto say = [&](const Output& output, std::string_view difference) {
        ++count;
        print(fmt::format("{}: {}\n", printable(output.source), printable(difference)));
    };
    attempt_task(report, {}, [&] {
        std::vector<Output> first = outputs_of(first_folder);
        std::vector<Output> second = outputs_of(second_folder);
        // Another tool's export puts the same prefab in another folder.
        for (const auto member : {&Output::source, &Output::name}) pair_by(member, first, second);
        size_t compared = 0;
        for (const Output& output : first) {
            if (!output.partner) {
                say(output, "only in the first");
                continue;
            }
            compared += attempt_task(report, {output.source}, [&] {
                for (const std::string& line : differences(summary_of(output), summary_of(*output.partner)))
                    say(output, line);
            });
        }
        for (const Output& output : second)
            if (!output.partner) say(output, "only in the second");
        print(fmt::format("Outputs compared: {}. Differences: {}.\n", compared, count));
    });
    return {outcome_of(report), count};
}

} // namespace unprefab
