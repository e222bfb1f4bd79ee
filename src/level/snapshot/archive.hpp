#pragma once

/// The binary encoding of records, which all format versions share.

#include "level/snapshot/record_fields.hpp"

#include <bit>

namespace tz::level {

template <class T>
concept Integer = std::integral<T> || std::is_enum_v<T>;

/// Precedes a path that has no form relative to the owner, and that resolving would change.
inline constexpr char verbatim_path_prefix = '\0';

inline void append_little_endian(std::string& bytes, std::uint64_t value, int byte_count) {
    for (int i = 0; i < byte_count; ++i)
        bytes.push_back(static_cast<char>(value >> 8 * i));
}

inline std::uint64_t parse_little_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    return value;
}

class ArchiveWriter {
public:
    std::string bytes;

    explicit ArchiveWriter(std::string owner) : owner_(std::move(owner)) {}

    template <Integer T>
    void write(T value) {
        const auto bits = static_cast<std::uint64_t>(value);
        std::uint64_t zigzag = bits << 1 ^ (0 - (bits >> 63));
        for (; zigzag >= 0x80; zigzag >>= 7)
            bytes.push_back(static_cast<char>(zigzag | 0x80));
        bytes.push_back(static_cast<char>(zigzag));
    }
    void write(double value) { append_little_endian(bytes, std::bit_cast<std::uint64_t>(value), 8); }
    void write(const std::string& text) {
        write(text.size());
        bytes += text;
    }
    template <Record T>
    void write(const T& record) {
        std::apply([this](const auto&... field) { (this->write(field), ...); },
                   tie_fields(const_cast<T&>(record)));
    }
    template <class T>
    void write(const std::optional<T>& value) {
        write_nullable(value);
    }
    template <class T>
    void write(const std::shared_ptr<const T>& value) {
        write_nullable(value);
    }
    template <class T>
    void write(const std::vector<T>& items) {
        write_list(items);
    }
    void write(const Properties& properties) { write_list(properties); }
    template <class... Types>
    void write(const std::variant<Types...>& data) {
        write(data.index());
        std::visit([this](const auto& value) { this->write(value); }, data);
    }
    void write(const FilePath& file) {
        const std::string relative =
            to_path_string(native_path(file.path).lexically_relative(native_path(owner_).parent_path()));
        if (resolve_path(owner_, relative) == file.path)
            write(relative);
        else
            write(resolve_path(owner_, file.path) == file.path ? file.path
                                                               : verbatim_path_prefix + file.path);
    }
    void write(const WorldMapKey& key) {
        write(FilePath{key.path});
        write(key.occurrence);
    }

private:
    template <class Nullable>
    void write_nullable(const Nullable& value) {
        write(static_cast<bool>(value));
        if (value)
            write(*value);
    }
    template <class Items>
    void write_list(const Items& items) {
        write(items.size());
        for (const auto& item : items)
            write(item);
    }

    std::string owner_;
};

/// After an error it reads only zeros, so every list ends at once.
class ArchiveReader {
public:
    ArchiveReader(std::string_view bytes, std::string owner, const Limits& limits)
        : remaining_(bytes), owner_(std::move(owner)), limits_(limits) {}

    bool has_failed() const { return failed_; }
    bool is_at_end() const { return remaining_.empty(); }
    /// Fails unless `condition` holds. Returns false if the reader has failed.
    bool require(bool condition) {
        failed_ = failed_ || !condition;
        return !failed_;
    }
    template <class T>
    T read() {
        T value{};
        read(value);
        return value;
    }

    template <Integer T>
    void read(T& value) {
        std::uint64_t zigzag = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = parse_little_endian(consume(1));
            zigzag |= (byte & 0x7f) << shift;
            if (byte < 0x80)
                break;
        }
        value = static_cast<T>(zigzag >> 1 ^ (0 - (zigzag & 1)));
    }
    void read(double& value) { value = std::bit_cast<double>(parse_little_endian(consume(8))); }
    void read(std::string& text) { text = consume(read<std::uint64_t>()); }
    template <Record T>
    void read(T& record) {
        // Each level of a class value is two records: a property and its value.
        if (require(++depth_ <= 2 * std::int64_t{limits_.nesting} + max_structure_depth))
            std::apply([this](auto&... field) { (this->read(field), ...); }, tie_fields(record));
        --depth_;
        require(is_valid_record(record));
    }
    template <class T>
    void read(std::optional<T>& value) {
        if (read<bool>())
            read(value.emplace());
    }
    template <class T>
    void read(std::shared_ptr<const T>& value) {
        if (read<bool>())
            value = std::make_shared<const T>(read<T>());
    }
    template <class T>
    void read(std::vector<T>& items) {
        for (auto count = read<std::uint64_t>(); count > 0 && !failed_; --count)
            read(items.emplace_back());
    }
    void read(Properties& properties) { properties = Properties(read<std::vector<Property>>()); }
    template <class... Types>
    void read(std::variant<Types...>& data) {
        auto index = read<std::uint64_t>();
        require(index < sizeof...(Types));
        ((index-- == 0 ? read(data.template emplace<Types>()) : void()), ...);
    }
    void read(FilePath& file) {
        const auto text = read<std::string>();
        file.path = text.starts_with(verbatim_path_prefix) ? text.substr(1) : resolve_path(owner_, text);
    }
    void read(WorldMapKey& key) { key = {read<FilePath>().path, read<int>()}; }

private:
    /// The records around a property, at most.
    static constexpr int max_structure_depth = 32;

    std::string_view consume(std::uint64_t size) {
        if (!require(size <= remaining_.size()))
            return {};
        return std::exchange(remaining_, remaining_.substr(size)).substr(0, size);
    }

    std::string_view remaining_;
    std::string owner_;
    Limits limits_;
    int depth_ = 0;
    bool failed_ = false;
};

} // namespace tz::level
