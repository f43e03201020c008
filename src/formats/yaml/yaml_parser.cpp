#include "formats/yaml/yaml_parser.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/yaml/yaml_scalar.hpp"

#include <algorithm>
#include <cstring>

namespace unprefab {
namespace {

bool is_space(char c) {
    return c == ' ' || c == '\r' || c == '\t';
}

bool is_quote(char c) {
    return c == '"' || c == '\'';
}

/// Every block-level step starts on its first character, and ends on that of the next line with content.
class Parser {
public:
    Parser(std::string_view document, std::string_view file, Arena& arena)
        : at_(document.data()), end_(at_ + document.size()), file_(file), arena_(arena) {
        pending_.reserve(64);
    }

    Value parse() {
        enter_line();
        if (indent_ == finished) return {};
        const Value root = block(finished, 0);
        if (indent_ != finished) complain("this line is indented wrongly");
        return root;
    }

private:
    static constexpr ptrdiff_t finished = -1;

    [[noreturn]] void complain(std::string_view cause) const {
        fail(Code::damaged, "line {}: {}", line_number(file_, at_), cause);
    }

    void require_depth(int depth) const {
        if (depth > limits::nesting)
            fail(Code::limit_exceeded, "line {}: nested deeper than the limit of {} levels", line_number(file_, at_),
                 limits::nesting);
    }

    char peek(size_t ahead = 0) const { return static_cast<size_t>(end_ - at_) > ahead ? at_[ahead] : '\n'; }
    bool ends_word(const char* at) const { return at == end_ || *at == '\n' || is_space(*at); }
    bool at_dash() const { return peek() == '-' && ends_word(at_ + 1); }

    const char* line_end() const {
        const void* found = std::memchr(at_, '\n', end_ - at_);
        return found ? static_cast<const char*>(found) : end_;
    }

    void skip_spaces() {
        while (at_ != end_ && is_space(*at_)) ++at_;
    }

    void enter_line() {
        for (; at_ != end_; ++at_) {
            line_ = at_;
            skip_spaces();
            if (peek() == '#') at_ = line_end();
            if (at_ == end_) break;
            // Some tools that write .meta files put a tab for four spaces.
            indent_ = at_ - line_ + 3 * std::count(line_, at_, '\t');
            if (*at_ != '\n') return;
        }
        indent_ = finished;
    }

    void next_line() {
        if (peek() != '\n') at_ = line_end();
        if (at_ != end_) ++at_;
        enter_line();
    }

    std::span<const Value> take_pending(size_t first) {
        const std::span<const Value> values = arena_.copy(std::span(pending_).subspan(first));
        pending_.resize(first);
        return values;
    }

    /// The colon that ends a key on this line, or null.
    const char* find_colon() const {
        const char* at = is_quote(peek()) ? closing_quote() : at_;
        if (is_quote(peek())) return at + 1 != end_ && at[1] == ':' ? at + 1 : nullptr;
        for (; at != end_ && *at != '\n'; ++at)
            if (*at == ':' && ends_word(at + 1)) return at;
        return nullptr;
    }

    Value block(ptrdiff_t parent_indent, int depth) {
        require_depth(depth);
        if (at_dash()) return sequence(depth);
        if (peek() != '{' && peek() != '[' && find_colon()) return mapping(depth);
        return scalar_or_flow(parent_indent, depth);
    }

    Value mapping(int depth) {
        const ptrdiff_t indent = indent_;
        const size_t first = pending_.size();
        while (indent_ == indent && !at_dash()) {
            const char* colon = find_colon();
            if (!colon) complain("a key and a colon were expected here");
            const std::string_view key = is_quote(*at_) ? quoted().text() : std::string_view(at_, colon);
            at_ = colon + 1;
            pending_.push_back(member_value(indent, depth).named(key));
        }
        return Value::of_map(take_pending(first));
    }

    Value member_value(ptrdiff_t indent, int depth) {
        skip_spaces();
        if (peek() != '\n') return scalar_or_flow(indent, depth);
        next_line();
        // Unity does not indent a list below its key.
        if (indent_ > indent || (indent_ == indent && at_dash())) return block(indent, depth + 1);
        return Value::of_plain({});
    }

    Value sequence(int depth) {
        const ptrdiff_t indent = indent_;
        const size_t first = pending_.size();
        while (indent_ == indent && at_dash()) {
            ++at_;
            skip_spaces();
            indent_ = at_ - line_;
            if (peek() == '\n') next_line();
            pending_.push_back(indent_ > indent ? block(indent, depth + 1) : Value::of_plain({}));
        }
        return Value::of_list(take_pending(first));
    }

    Value scalar_or_flow(ptrdiff_t parent_indent, int depth) {
        const bool is_flow = peek() == '{' || peek() == '[';
        if (!is_flow && !is_quote(peek())) return plain(parent_indent);
        const Value value = is_flow ? flow(depth + 1) : quoted();
        next_line();
        return value;
    }

    Value plain(ptrdiff_t parent_indent) {
        const char* first = at_;
        const char* last = nullptr;
        size_t lines = 0;
        for (; lines == 0 || (indent_ != finished && indent_ > parent_indent); ++lines) {
            last = at_ = line_end();
            next_line();
        }
        while (last != first && is_space(last[-1])) --last;
        return Value::of_plain(lines == 1 ? std::string_view(first, last)
                                          : arena_.copy(unfold_scalar({first, last}, 0)));
    }

    const char* closing_quote() const {
        const char quote = *at_;
        const char escape = quote == '"' ? '\\' : quote;
        for (const char* at = at_ + 1; at != end_; ++at) {
            if (*at == escape && at + 1 != end_ && (quote == '"' || at[1] == quote))
                ++at;
            else if (*at == quote)
                return at;
        }
        complain("a quoted text has no end");
    }

    Value quoted() {
        const char quote = *at_;
        const std::string_view written(at_ + 1, closing_quote());
        at_ += written.size() + 2;
        if (written.find_first_of("\\'\n") == std::string_view::npos) return Value::of_string(written);
        return arena_.string(unfold_scalar(written, quote));
    }

    void skip_flow_blanks() {
        while (at_ != end_ && (is_space(*at_) || *at_ == '\n')) ++at_;
        if (at_ == end_) complain("a bracket is not closed; the file may be cut short");
    }

    Value flow_item(bool is_key, int depth) {
        skip_flow_blanks();
        if (*at_ == '{' || *at_ == '[') return flow(depth + 1);
        if (is_quote(*at_)) return quoted();
        const char* first = at_;
        bool is_wrapped = false;
        for (; at_ != end_ && *at_ != ',' && *at_ != '}' && *at_ != ']' && !(is_key && *at_ == ':'); ++at_)
            is_wrapped |= *at_ == '\n';
        std::string_view text(first, at_);
        if (is_wrapped || text.ends_with(' ')) text = arena_.copy(unfold_scalar(trim(text), 0));
        return Value::of_plain(text);
    }

    Value flow(int depth) {
        require_depth(depth);
        const bool is_map = *at_++ == '{';
        const size_t first = pending_.size();
        for (skip_flow_blanks(); *at_ != (is_map ? '}' : ']'); skip_flow_blanks()) {
            Value item = flow_item(is_map, depth);
            if (is_map) {
                if (peek() != ':') complain("a key and a colon were expected inside the braces");
                ++at_;
                item = flow_item(false, depth).named(item.text());
            }
            pending_.push_back(item);
            skip_flow_blanks();
            if (*at_ == ',')
                ++at_;
            else if (*at_ != (is_map ? '}' : ']'))
                complain("a comma or a closing bracket was expected");
        }
        ++at_;
        return is_map ? Value::of_map(take_pending(first)) : Value::of_list(take_pending(first));
    }

    const char* at_;
    const char* end_;
    const char* line_ = nullptr;
    ptrdiff_t indent_ = finished;
    std::string_view file_;
    Arena& arena_;
    /// The members of every open map and list, innermost last.
    std::vector<Value> pending_;
};

} // namespace

Value parse_yaml(std::string_view document, std::string_view file, Arena& arena) {
    return Parser(document, file, arena).parse();
}

size_t line_number(std::string_view file, const char* at) {
    return std::ranges::count(file.substr(0, at - file.data()), '\n') + 1;
}

void require_no_conflict(std::string_view file) {
    constexpr std::string_view marker = "<<<<<<< ";
    for (size_t at = file.find(marker); at != std::string_view::npos; at = file.find(marker, at + 1)) {
        if (at == 0 || file[at - 1] == '\n')
            fail(Code::merge_conflict, "line {}: a merge conflict was left in the file; resolve it and convert again",
                 line_number(file, &file[at]));
    }
}

} // namespace unprefab
