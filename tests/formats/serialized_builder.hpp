#pragma once

#include "base/bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace unprefab::test {

/// Appends values in one byte order.
struct Packer {
    bool big_endian = false;
    std::string bytes;

    template <class T>
    Packer& put(T value) {
        auto stored = std::bit_cast<std::array<char, sizeof(T)>>(value);
        if (big_endian) std::ranges::reverse(stored);
        return raw({stored.data(), stored.size()});
    }
    Packer& raw(std::string_view text) {
        bytes += text;
        return *this;
    }
    Packer& zeros(size_t count) { return raw(std::string(count, '\0')); }
    Packer& align() { return zeros((4 - bytes.size() % 4) % 4); }
    Packer& terminated(std::string_view text) { return raw(text).zeros(1); }
    Packer& text(std::string_view text) { return put<uint32_t>(text.size()).raw(text).align(); }
};

struct TreeLine {
    int depth = 0;
    std::string type;
    std::string name;
    bool aligned = false;
};

/// Writes a SerializedFile with one type for each object.
struct SerializedBuilder {
    struct Object {
        int class_id = 0;
        std::vector<TreeLine> tree;
        std::string bytes;
        char hash = 1;
    };

    uint32_t format = 22;
    bool big_endian = false;
    bool trees = true;
    std::string version = "2021.3.1f1";
    std::vector<Object> objects;
    std::vector<TreeLine> referenced_tree; ///< of the type Game.Item in the assembly Main

    Bytes build() const {
        Packer out{big_endian};
        out.terminated(version).put(19);
        if (format >= 13) out.put<uint8_t>(trees);
        out.put<uint32_t>(objects.size());
        for (const Object& object : objects) {
            put_type(out, object, -1);
            if (trees && format >= 21) out.put(0);
        }
        if (format < 14) out.put(0);
        const std::string data = put_object_table(out);
        if (format >= 11) out.put(0);
        out.put(1).zeros(1 + 16 + 4).terminated("archive:/CAB-1/CAB-1");
        if (format >= 20) out.put<uint32_t>(!referenced_tree.empty());
        if (!referenced_tree.empty()) {
            put_type(out, {-1, referenced_tree}, 0);
            out.terminated("Item").terminated("Game").terminated("Main");
        }
        out.zeros(1).align();
        return Bytes(header(out.bytes.size(), data.size()) + out.bytes + data);
    }

private:
    std::string header(uint32_t tables_size, uint32_t data_size) const {
        Packer out{true};
        if (format < 22) {
            out.put(tables_size).put(20 + tables_size + data_size).put(format).put(20 + tables_size);
            return out.put<uint8_t>(big_endian).zeros(3).bytes;
        }
        out.zeros(8).put(format).zeros(4).put<uint8_t>(big_endian).zeros(3).put(tables_size);
        return out.put<uint64_t>(48 + tables_size + data_size).put<uint64_t>(48 + tables_size).zeros(8).bytes;
    }

    std::string put_object_table(Packer& out) const {
        std::string data;
        out.put<uint32_t>(objects.size());
        for (int index = 0; const Object& object : objects) {
            format >= 14 ? out.align().put<int64_t>(100 + index) : out.put(100 + index);
            format >= 22 ? out.put<uint64_t>(data.size()) : out.put<uint32_t>(data.size());
            out.put<uint32_t>(object.bytes.size()).put(format >= 16 ? index : object.class_id);
            if (format < 16) out.put<uint16_t>(object.class_id);
            if (format < 17) out.zeros(format >= 15 ? 3 : 2);
            data += object.bytes;
            ++index;
        }
        return data;
    }

    void put_type(Packer& out, const Object& object, int16_t script) const {
        out.put(object.class_id);
        if (format >= 16) out.zeros(1);
        if (format >= 17) out.put(script);
        if (object.class_id == 114 || script >= 0) out.zeros(16);
        if (format >= 13) out.raw(std::string(16, object.hash));
        if (!trees) return;
        const std::string tree = format == 9 || format == 11 ? nested_tree(object.tree) : flat_tree(object.tree);
        if (format >= 23) out.zeros(16).put<uint32_t>(tree.size() + 8).raw("mhtt").put(format);
        out.raw(tree);
    }

    std::string flat_tree(const std::vector<TreeLine>& lines) const {
        Packer nodes{big_endian};
        Packer names;
        for (const TreeLine& line : lines) {
            nodes.zeros(2).put<uint8_t>(line.depth).put<uint8_t>(line.type == "Array");
            for (const std::string& name : {line.type, line.name}) {
                nodes.put<uint32_t>(names.bytes.size());
                names.terminated(name);
            }
            nodes.put(-1).put(0).put(line.aligned ? 0x4000 : 0).zeros(format >= 19 ? 8 : 0);
        }
        Packer out{big_endian};
        return out.put<uint32_t>(lines.size())
            .put<uint32_t>(names.bytes.size())
            .raw(nodes.bytes)
            .raw(names.bytes)
            .bytes;
    }

    std::string nested_tree(const std::vector<TreeLine>& lines) const {
        Packer out{big_endian};
        for (auto line = lines.begin(); line != lines.end(); ++line) {
            int children = 0;
            for (auto next = line + 1; next != lines.end() && next->depth > line->depth; ++next)
                children += next->depth == line->depth + 1;
            out.terminated(line->type).terminated(line->name).put(-1).put(0).put<int>(line->type == "Array").put(1);
            out.put(line->aligned ? 0x4000 : 0).put(children);
        }
        return out.bytes;
    }
};

} // namespace unprefab::test
