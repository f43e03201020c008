#include "formats/json_reader.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"

#include <nlohmann/json.hpp>

namespace unprefab {
namespace {

/// Takes the events of nlohmann's SAX parser.
class ValueBuilder {
public:
    explicit ValueBuilder(Arena& arena) : arena_(arena) {}

    Value result() const { return values_.front(); }

    bool null() { return add({}); }
    bool boolean(bool flag) { return add(Value::of_integer(flag, Scalar::boolean)); }
    bool number_integer(int64_t number) { return add(Value::of_integer(number)); }
    bool number_unsigned(uint64_t number) {
        return add(Value::of_integer(static_cast<int64_t>(number), number > INT64_MAX ? Scalar::u64 : Scalar::i64));
    }
    bool number_float(double number, const std::string&) { return add(Value::of_real(number, Scalar::f64)); }
    bool string(const std::string& text) { return add(arena_.string(text)); }
    bool binary(const nlohmann::json::binary_t&) { return false; }
    bool key(const std::string& name) {
        key_ = arena_.copy(name);
        return true;
    }
    bool start_object(size_t) { return open(); }
    bool start_array(size_t) { return open(); }
    bool end_object() { return add(Value::of_map(close())); }
    bool end_array() { return add(Value::of_list(close())); }

    bool parse_error(size_t, const std::string&, const std::exception& error) {
        const std::string_view message = error.what();
        const size_t at = message.find("line ");
        fail(Code::damaged, "{}", message.substr(at == std::string_view::npos ? 0 : at));
    }

private:
    struct Container {
        size_t first_child;
        std::string_view key;
    };

    bool add(Value value) {
        values_.push_back(value.named(std::exchange(key_, {})));
        return true;
    }

    bool open() {
        if (open_.size() >= limits::nesting)
            fail(Code::limit_exceeded, "the JSON is nested deeper than {} levels", limits::nesting);
        open_.push_back({values_.size(), std::exchange(key_, {})});
        return true;
    }

    std::span<const Value> close() {
        const Container container = open_.back();
        open_.pop_back();
        const auto children = arena_.copy(std::span<const Value>(values_).subspan(container.first_child));
        values_.resize(container.first_child);
        key_ = container.key;
        return children;
    }

    Arena& arena_;
    std::vector<Value> values_;
    std::vector<Container> open_;
    std::string_view key_;
};

} // namespace

Value read_json(std::string_view text, Arena& arena) {
    ValueBuilder builder(arena);
    nlohmann::json::sax_parse(text, &builder);
    return builder.result();
}

} // namespace unprefab
