#include "api/output/report_files.hpp"
#include "base/json_writer.hpp"

namespace unprefab {

std::string report_json(const Report::Contents& report) {
    JsonWriter json;
    json.begin_object().member("format", 1).key("entries").begin_array();
    for (const auto& [finding, seen] : report.entries) {
        JsonWriter row;
        row.begin_object().member("level", name_of(finding.level)).member("code", name_of(finding.code));
        row.member("asset", finding.asset).member("object", seen.object).member("message", finding.message);
        row.member("count", seen.count).key("files").array(seen.files).key("ids").array(seen.ids);
        json.raw("\n" + row.end_object().take());
    }
    json.end_array().key("shaders").begin_array();
    for (const auto& [name, use] : report.shaders)
        json.begin_object()
            .member("name", name)
            .member("materials", use.materials)
            .member("mapping", name_of(use.mapping))
            .end_object();
    json.end_array().key("totals").begin_object();
    for (const auto& [kind, total] : report.totals) {
        json.key(kind).begin_object().member("seen", total.converted + total.left_out);
        json.member("converted", total.converted).member("left_out", total.left_out).end_object();
    }
    return json.end_object().end_object().take() + "\n";
}

} // namespace unprefab
