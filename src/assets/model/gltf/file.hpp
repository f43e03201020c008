#pragma once

#include "assets/model/model_formats.hpp"
#include "formats/arena.hpp"

#include <map>

namespace unprefab::gltf_import {

/// The JSON of a .gltf, .glb or .vrm file, and the bytes that it refers to. All members throw Error.
class File {
public:
    explicit File(const ModelRequest& request);

    Value operator[](std::string_view key) const { return json_[key]; }
    /// A reference into a top-level list such as "nodes", as an index that is in range.
    uint32_t index_in(std::string_view list, Value reference) const;
    Value item(std::string_view list, Value reference) const { return json_[list].at(index_in(list, reference)); }

    /// An accessor's elements, each cut or filled with `filler` to `width` numbers.
    std::vector<double> numbers(Value accessor, size_t width, double filler = 0);
    /// None for an absent accessor.
    template <class Vector>
    std::vector<Vector> vectors(Value accessor, double filler = 0) {
        constexpr int width = Vector::length();
        const std::vector<double> all = accessor ? numbers(accessor, width, filler) : std::vector<double>();
        std::vector<Vector> result(all.size() / width);
        for (size_t i = 0; i < all.size(); ++i) result[i / width][static_cast<int>(i % width)] = all[i];
        return result;
    }

    /// The bytes of a buffer view.
    Bytes view(Value reference);
    /// The bytes of a data URI, or of the file beside the model that it names.
    Bytes load(std::string_view uri) const;

    /// Counts values against a limit that follows from the file's size, since many parts may use the same bytes.
    void spend(uint64_t values);

    void warn(Code code, std::string_view object, std::string message) const {
        request.report.warn(code, {request.asset.source, object}, std::move(message));
    }

    const ModelRequest& request;

private:
    std::string_view split_chunks(const Bytes& glb);

    Arena arena_;
    Value json_;
    Bytes binary_chunk_;
    std::map<uint32_t, Bytes> buffers_;
    uint64_t size_ = 0;
    uint64_t spent_ = 0;
};

/// The path that a URI spells with %XX; empty for a data URI.
std::string path_of_uri(std::string_view uri);

/// A JSON array of numbers; those that it lacks are the fallback's.
template <class Vector>
Vector vector_of(Value array, Vector fallback) {
    for (int i = 0; i < Vector::length(); ++i) fallback[i] = array.at(i).number(fallback[i]);
    return fallback;
}

} // namespace unprefab::gltf_import
