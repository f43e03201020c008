#include "api/output/report_files.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr std::string_view page_start = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>unprefab report</title><style>
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
body { max-width: 75rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; margin: .5rem 0 1.5rem } details table { width: 100% }
th, td { text-align: left; vertical-align: top; padding: .3rem 1rem .3rem 0; border-bottom: 1px solid #8884 }
td { overflow-wrap: anywhere } td:last-child { overflow-wrap: normal }
summary { cursor: pointer; padding: .3rem 0 }
b { display: inline-block; width: 4.5rem; text-align: center; border-radius: .3rem; color: #fff; font-weight: 500 }
.error { background: #c22 } .warning { background: #a60 } .info { background: #567 }
</style></head><body><h1>unprefab report</h1>
)";

std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'')
            result += fmt::format("&#{};", static_cast<int>(c));
        else
            result += c;
    }
    return result;
}

std::string row(std::initializer_list<std::string_view> cells, std::string_view tag = "td") {
    std::string result = "<tr>";
    for (const std::string_view cell : cells) result += fmt::format("<{0}>{1}</{0}>", tag, escaped(cell));
    return result + "</tr>\n";
}

/// report.json has them all.
std::string first_few(const std::set<std::string>& texts) {
    constexpr size_t most = 3;
    std::string result;
    for (size_t shown = 0; const std::string& text : texts) {
        if (shown == most) return fmt::format("{} and {} more", result, texts.size() - most);
        result.append(shown++ == 0 ? "" : ", ").append(text);
    }
    return result;
}

/// One fold for each level and code, in which the entries are sorted already.
std::string entries_section(const Report::Contents& report) {
    std::string html = "<h2>Left out or changed</h2>\n";
    if (report.entries.empty()) html += "<p>Nothing.</p>\n";
    for (auto first = report.entries.begin(); first != report.entries.end();) {
        const Level level = first->first.level;
        const Code code = first->first.code;
        const auto last = std::find_if(first, report.entries.end(), [&](const auto& entry) {
            return entry.first.level != level || entry.first.code != code;
        });
        html += fmt::format("<details{0}><summary><b class=\"{1}\">{1}</b> {2} ({3})</summary><table>\n",
                            level == Level::error ? " open" : "", name_of(level), name_of(code),
                            std::distance(first, last));
        html += row({"Asset", "Object", "What happened", "Outputs", "Ids", "Times"}, "th");
        for (; first != last; ++first) {
            const auto& [finding, seen] = *first;
            html += row({finding.asset, seen.object, finding.message, first_few(seen.files), first_few(seen.ids),
                         std::to_string(seen.count)});
        }
        html += "</table></details>\n";
    }
    return html;
}

} // namespace

std::string report_html(const Report::Contents& report) {
    using std::to_string;
    std::string html = std::string(page_start) + "<table>\n" + row({"", "Seen", "Converted", "Left out"}, "th");
    for (const auto& [kind, total] : report.totals)
        html += row(
            {kind, to_string(total.converted + total.left_out), to_string(total.converted), to_string(total.left_out)});
    html += "</table>\n" + entries_section(report);
    if (!report.shaders.empty()) {
        html += "<h2>Shaders</h2><table>\n" + row({"Shader", "Materials", "Mapping"}, "th");
        for (const auto& [name, use] : report.shaders)
            html += row({name, to_string(use.materials), name_of(use.mapping)});
        html += "</table>\n";
    }
    return html + "</body></html>\n";
}

} // namespace unprefab
