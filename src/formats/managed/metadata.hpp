#pragma once

#include "base/byte_reader.hpp"

#include <array>

/// .NET assemblies, read as data (ECMA-335, partition II). No code in them is ever run.
namespace unprefab::managed {

/// The tables that are read, by their numbers.
enum class Table : uint8_t {
    module = 0x00,
    type_ref = 0x01,
    type_def = 0x02,
    field_pointer = 0x03,
    field = 0x04,
    member_ref = 0x0a,
    custom_attribute = 0x0c,
    type_spec = 0x1b,
    assembly_ref = 0x23,
    exported_type = 0x27,
    nested_class = 0x29,
};

/// A column, and the table that it belongs to.
struct Column {
    Table table;
    uint8_t index;
};

namespace column {
constexpr Column type_ref_scope{Table::type_ref, 0};
constexpr Column type_ref_name{Table::type_ref, 1};
constexpr Column type_ref_namespace{Table::type_ref, 2};
constexpr Column type_flags{Table::type_def, 0};
constexpr Column type_name{Table::type_def, 1};
constexpr Column type_namespace{Table::type_def, 2};
constexpr Column type_base{Table::type_def, 3};
constexpr Column type_first_field{Table::type_def, 4};
constexpr Column type_first_method{Table::type_def, 5};
constexpr Column field_pointer_target{Table::field_pointer, 0};
constexpr Column field_flags{Table::field, 0};
constexpr Column field_name{Table::field, 1};
constexpr Column field_signature{Table::field, 2};
constexpr Column member_ref_class{Table::member_ref, 0};
constexpr Column attribute_parent{Table::custom_attribute, 0};
constexpr Column attribute_constructor{Table::custom_attribute, 1};
constexpr Column type_spec_signature{Table::type_spec, 0};
constexpr Column assembly_ref_name{Table::assembly_ref, 6};
constexpr Column exported_name{Table::exported_type, 2};
constexpr Column exported_namespace{Table::exported_type, 3};
constexpr Column exported_implementation{Table::exported_type, 4};
constexpr Column nested_type{Table::nested_class, 0};
constexpr Column nested_enclosing{Table::nested_class, 1};
} // namespace column

/// A row of a table. Rows count from 1, and 0 is none.
struct Token {
    Table table{};
    uint32_t row = 0;
};

/// The tables and heaps of one assembly. Every member throws Error rather than read outside them.
class Metadata {
public:
    explicit Metadata(Bytes file);

    uint32_t row_count(Table table) const { return tables_[static_cast<size_t>(table)].rows; }
    uint32_t number(Column column, uint32_t row) const;
    std::string_view text(Column column, uint32_t row) const;
    ByteReader blob(Column column, uint32_t row) const;
    /// The value of a column that can point into several tables.
    Token token(Column column, uint32_t row) const;

    static constexpr size_t table_count = 45;

private:
    struct TableData {
        uint32_t rows = 0;
        ByteSpan bytes;
        /// Where each column starts in a row, and then the row's size.
        std::vector<uint8_t> offsets;
    };

    void read_tables(ByteSpan stream);
    size_t column_size(char kind, uint8_t heap_flags) const;

    Bytes file_;
    ByteSpan strings_;
    ByteSpan blobs_;
    std::array<TableData, table_count> tables_;
};

/// A number of one, two or four bytes, as blobs hold them.
uint32_t read_compressed(ByteReader& reader);

/// The type that a signature names next.
Token read_type_token(ByteReader& reader);

} // namespace unprefab::managed
