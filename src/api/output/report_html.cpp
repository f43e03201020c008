#include "api/output/report_files.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <functional>

namespace unprefab {
namespace {

/// The policy below has the SHA-256 of this script. `unprefab view` allows none, and has a search of its own.
constexpr std::string_view page_end = R"html(<script>
const search = document.querySelector("input");
search.hidden = false;
search.oninput = () => {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const row of document.querySelectorAll("tr:has(td)"))
    row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
  for (const fold of document.querySelectorAll("details")) {
    fold.hidden = !fold.querySelector("tr:not([hidden]) td");
    fold.open ||= words.length > 0;
  }
};
for (const link of document.querySelectorAll("a")) link.removeAttribute("href");
document.querySelector("aside").hidden = false;
</script></body></html>
)html";

constexpr std::string_view page_start = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline';
 script-src 'sha256-ZFYVd63y1RLMPj/oquJVf76G4rqUbCrQs3vot0T6nao='">
<title>unprefab report</title><style>
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
body { max-width: 75rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; margin: .5rem 0 1.5rem } details table { width: 100% }
th, td { text-align: left; vertical-align: top; padding: .3rem 1rem .3rem 0; border-bottom: 1px solid #8884 }
td { overflow-wrap: anywhere } td:last-child { overflow-wrap: normal }
input { width: 100%; box-sizing: border-box; padding: .5rem; font: inherit } aside { margin: .5rem 0; opacity: .7 }
summary { cursor: pointer; padding: .3rem 0 }
b { display: inline-block; width: 4.5rem; text-align: center; border-radius: .3rem; color: #fff; font-weight: 500 }
.error { background: #c22 } .warning { background: #a60 } .info { background: #567 }
</style></head><body><h1>unprefab report</h1>
<input type="search" placeholder="Search the report" aria-label="Search the report" hidden>
<aside hidden>Run <code>unprefab view</code> on this folder, and open its <code>report.html</code>: each output there leads to its object.</aside>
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

/// The cells are markup.
std::string row_of_markup(std::initializer_list<std::string> cells) {
    return fmt::format("<tr><td>{}</td></tr>\n", fmt::join(cells, "</td><td>"));
}

std::string row(std::initializer_list<std::string_view> cells, std::string_view tag = "td") {
    std::string result = "<tr>";
    for (const std::string_view cell : cells) result += fmt::format("<{0}>{1}</{0}>", tag, escaped(cell));
    return result + "</tr>\n";
}

/// To an output in the viewer, and to the object with that id unless it is empty.
std::string viewer_link(std::string_view file, std::string_view id = {}) {
    std::string address;
    for (const char c : file) address += fmt::format("%{:02X}", static_cast<uint8_t>(c));
    return fmt::format("<a href=\"./#{}{}{}\">{}</a>", address, id.empty() ? "" : "?", escaped(id), escaped(file));
}

/// report.json has them all.
std::string first_few(const std::set<std::string>& texts,
                      const std::function<std::string(std::string_view)>& markup_of) {
    constexpr size_t most = 3;
    std::string result;
    for (size_t shown = 0; const std::string& text : texts) {
        if (shown == most) return fmt::format("{} and {} more", result, texts.size() - most);
        result.append(shown++ == 0 ? "" : ", ").append(markup_of(text));
    }
    return result;
}

std::string_view chore_for(Level level, Code code) {
    if (level == Level::error) return "Mend what failed";
    switch (code) {
    case Code::missing_asset:
    case Code::lfs_pointer:
    case Code::unresolved_object: return "Supply what is missing";
    case Code::guessed_shader: return "Check guessed materials";
    case Code::not_converted:
    case Code::not_drawn:
    case Code::unsupported: return "Make again what was left out";
    case Code::approximated: return "Check what is only alike";
    default: return "Look at the rest";
    }
}

/// The errors and warnings, gathered by what they say and by the output that they concern.
std::string chores_section(const Report::Contents& report) {
    struct Cause {
        size_t count = 0;
        std::set<std::string> files;
    };
    std::map<std::string_view, std::map<std::string_view, Cause>> by_kind;
    std::map<std::string_view, std::map<std::string_view, size_t>> by_output;
    for (const auto& [finding, seen] : report.entries) {
        if (finding.level == Level::info) continue;
        const std::string_view chore = chore_for(finding.level, finding.code);
        Cause& cause = by_kind[chore][finding.message];
        cause.count += seen.count;
        cause.files.insert(seen.files.begin(), seen.files.end());
        for (const std::string& file : seen.files) ++by_output[file][chore];
    }
    std::string html = "<h2>To redo</h2>\n";
    if (by_kind.empty()) return html + "<p>Nothing.</p>\n";
    for (const auto& [chore, causes] : by_kind) {
        constexpr size_t most_shown_at_once = 12;
        html += fmt::format("<details{}><summary>{} ({})</summary><table>\n",
                            causes.size() <= most_shown_at_once ? " open" : "", chore, causes.size());
        html += row({"What happened", "Outputs", "Times"}, "th");
        for (const auto& [message, cause] : causes)
            html += row_of_markup({escaped(message),
                                   first_few(cause.files, [](std::string_view file) { return viewer_link(file); }),
                                   std::to_string(cause.count)});
        html += "</table></details>\n";
    }
    html += fmt::format("<details><summary>By output ({})</summary><table>\n", by_output.size());
    for (const auto& [file, chores] : by_output) {
        std::vector<std::string> parts;
        for (const auto& [chore, count] : chores) parts.push_back(fmt::format("{} ({})", chore, count));
        html += row_of_markup({viewer_link(file), fmt::format("{}", fmt::join(parts, "<br>"))});
    }
    return html + "</table></details>\n";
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
            const std::string id = seen.ids.empty() ? "" : *seen.ids.begin();
            html += row_of_markup({escaped(finding.asset), escaped(seen.object), escaped(finding.message),
                                   first_few(seen.files, [&](std::string_view file) { return viewer_link(file, id); }),
                                   first_few(seen.ids, escaped), std::to_string(seen.count)});
        }
        html += "</table></details>\n";
    }
    return html;
}

} // namespace

std::string report_html(const Report::Contents& report) {
    using std::to_string;
    std::string html = std::string(page_start) + chores_section(report) + "<h2>Converted</h2><table>\n" +
                       row({"", "Seen", "Converted", "Left out"}, "th");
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
    return html.append(page_end);
}

} // namespace unprefab
