#include "base/name_encoding.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

#include <fmt/core.h>
#include <iconv.h>
#include <iterator>
#include <memory>
#include <optional>
#include <type_traits>
#include <utf8cpp/utf8.h>

namespace unprefab {
namespace {

using Converter = std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)>;

/// Null for an unknown encoding. The target is UTF-32, since musl writes UTF-8 through Windows' own locale.
Converter open_converter(const std::string& encoding) {
    iconv_t converter = iconv_open("UTF-32LE", encoding.c_str());
    return {reinterpret_cast<intptr_t>(converter) == -1 ? nullptr : converter, iconv_close};
}

std::optional<std::string> converted_to_utf8(std::string bytes, const std::string& encoding) {
    const Converter converter = open_converter(encoding);
    std::u32string codes(bytes.size(), 0);
    char* from = bytes.data();
    char* to = reinterpret_cast<char*>(codes.data());
    size_t left = bytes.size();
    size_t room = codes.size() * sizeof(char32_t);
    if (!converter || iconv(converter.get(), &from, &left, &to, &room) == SIZE_MAX) return std::nullopt;
    codes.resize(codes.size() - room / sizeof(char32_t));
    std::string text;
    utf8::unchecked::utf32to8(codes.begin(), codes.end(), std::back_inserter(text));
    return text;
}

/// In Shift JIS, GBK and Big5 a character's second byte may look like a letter or a backslash, so it is escaped too.
std::string percent_escaped(std::string_view bytes) {
    constexpr uint8_t least_first_byte = 0x80;
    constexpr uint8_t least_second_byte = 0x40;
    std::string text;
    bool is_second = false;
    for (const char letter : bytes) {
        const auto byte = static_cast<uint8_t>(letter);
        if (byte >= (is_second ? least_second_byte : least_first_byte))
            text += fmt::format("%{:02X}", byte);
        else
            text += letter;
        is_second = !is_second && byte >= least_first_byte;
    }
    return text;
}

} // namespace

NameEncoding::NameEncoding(const std::string& name) : name_(name) {
    // Files use Windows' variant. glibc's strict Shift JIS would make a yen sign of each backslash in a path.
    const std::string lower = lower_case(name);
    if (lower == "shift_jis" || lower == "shift-jis" || lower == "sjis" || lower == "cp932")
        name_ = open_converter("cp932") ? "cp932" : "shift_jis";
    if (!name_.empty() && !open_converter(name_))
        fail(Code::wrong_option, "--name-encoding: {} is not known; try shift_jis, gbk, big5, euc-kr, cp1251 or cp1252",
             name);
}

NameEncoding::Decoded NameEncoding::decode(std::string_view bytes) const {
    if (is_ascii(bytes)) return {std::string(bytes)};
    if (auto text = name_.empty() ? std::nullopt : converted_to_utf8(std::string(bytes), name_))
        return {std::move(*text)};
    return {percent_escaped(bytes), true};
}

std::string NameEncoding::decode(std::string_view bytes, Report& report, std::string_view file) const {
    Decoded decoded = decode(bytes);
    if (decoded.is_escaped) warn_of_escaped_name(report, {file, decoded.text});
    return std::move(decoded.text);
}

void NameEncoding::warn_of_escaped_name(Report& report, Subject subject) const {
    report.warn(
        Code::repaired, subject,
        fmt::format("a name is {}, so its bytes are written as %XX; give its encoding with --name-encoding, such as "
                    "shift_jis, gbk or cp1252",
                    name_.empty() ? "not Unicode" : "neither Unicode nor " + name_));
}

} // namespace unprefab
