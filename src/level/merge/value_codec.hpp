#pragma once

/// Converts any field of the model to and from a `Value`, which is how patches hold it. A struct becomes the
/// list of its fields, and an optional value or a pointer a list of zero or one elements.

#include "level/merge/data_fields.hpp"
#include "level/merge/reference_encoder.hpp"
#include "level/merge/reference_resolver.hpp"

namespace tz::level {

/// The types that a `Value` stores directly.
template <class T>
concept StoredAsValue = AnyOf<T, std::string, int, double, bool, Properties>;

template <class T>
concept StoredAsInt = (std::integral<T> || std::is_enum_v<T>) && !StoredAsValue<T>;

/// The greatest valid value of each enum. An enum without an entry does not compile.
template <class Enum>
inline constexpr Enum last_enumerator = std::get<Enum>(
    std::tuple(Shape::Text, Flips{15}, HorizontalAlignment::Justify, VerticalAlignment::Bottom,
               BlendMode::Exclusion, DrawOrder::Index, Orientation::Oblique, RenderOrder::LeftUp,
               StaggerAxis::Y, StaggerIndex::Even, Encoding::Zstd, WangType::Mixed, Alignment::BottomRight,
               RenderSize::Grid, FillMode::PreserveAspectFit, ObjectId{INT32_MAX}, LayerId{INT32_MAX}));

class ValueEncoder {
public:
    explicit ValueEncoder(ReferenceEncoder& references) : references_(references) {}

    /// A string named "path" becomes a `FilePath`, which snapshots store relative to the map.
    template <class T>
    Value encode_field(std::string_view name, const T& value) {
        if constexpr (std::same_as<T, std::string>)
            if (name == "path")
                return {FilePath{value}};
        return encode(value);
    }

private:
    template <StoredAsValue T>
    Value encode(const T& value) {
        return {value};
    }
    template <StoredAsInt T>
    Value encode(T value) {
        return {static_cast<int>(value)};
    }
    Value encode(std::chrono::milliseconds time) { return {static_cast<double>(time.count())}; }
    template <model::HasFields T>
    Value encode(const T& value) {
        ValueList items;
        model::for_each_field<T>(
            [&](auto field) { items.push_back(encode_field(field.name, value.*field.member)); });
        if constexpr (std::same_as<T, ObjectLayer>)
            items.push_back(encode_range(value));
        return {std::move(items)};
    }
    template <class T>
    Value encode(const std::optional<T>& value) {
        return encode_nullable(value);
    }
    template <class T>
    Value encode(const std::shared_ptr<const T>& value) {
        return encode_nullable(value);
    }
    Value encode(const Template& object_template) { return {references_.encode_template(object_template)}; }
    Value encode(const TileRef& tile) {
        const TileReference reference = references_.encode_tile(tile);
        return {ValueList{encode(reference.tileset_number), encode(reference.id), encode(reference.existed)}};
    }
    template <class T>
    Value encode(const std::vector<T>& items) {
        return encode_range(items);
    }
    Value encode(const WangId& colors) { return encode_range(colors); }
    template <class... Types>
    Value encode(const std::variant<Types...>& variant) {
        return {ValueList{encode(variant.index()),
                          std::visit([this](const auto& value) { return this->encode(value); }, variant)}};
    }
    template <class Nullable>
    Value encode_nullable(const Nullable& value) {
        ValueList items;
        if (value)
            items.push_back(encode(*value));
        return {std::move(items)};
    }
    template <class Range>
    Value encode_range(const Range& range) {
        ValueList items;
        for (const auto& item : range)
            items.push_back(encode(item));
        return {std::move(items)};
    }

    ReferenceEncoder& references_;
};

/// Each `decode` returns false if `value` is malformed or refers to something that is missing.
class ValueDecoder {
public:
    explicit ValueDecoder(ReferenceResolver& references) : references_(references) {}

    template <StoredAsValue T>
    bool decode(const Value& value, T& out) {
        if constexpr (std::same_as<T, std::string>)
            if (const FilePath* file = value.get_if<FilePath>())
                return decode(Value{file->path}, out);
        if (!value.get_if<T>())
            return false;
        out = *value.get_if<T>();
        if constexpr (std::same_as<T, Properties>)
            model::remap_object_references(out, references_.ids.objects);
        return true;
    }
    template <StoredAsInt T>
    bool decode(const Value& value, T& out) {
        const int* number = value.get_if<int>();
        if constexpr (std::is_enum_v<T>)
            if (number && (*number < 0 || *number > static_cast<int>(last_enumerator<T>)))
                return false;
        out = static_cast<T>(number ? *number : 0);
        return number != nullptr;
    }
    bool decode(const Value& value, std::chrono::milliseconds& out) {
        const double* count = value.get_if<double>();
        out = std::chrono::milliseconds(count ? floor_to_int(*count) : 0);
        return count != nullptr;
    }
    /// Fields past the end of the list keep their values, so a struct can gain fields.
    template <model::HasFields T>
    bool decode(const Value& value, T& out) {
        const ValueList* items = value.get_if<ValueList>();
        bool succeeded = items != nullptr;
        if constexpr (std::same_as<T, ObjectLayer>) {
            std::vector<Object> objects;
            succeeded = succeeded && !items->empty() && decode(items->back(), objects);
            out = ObjectLayer(std::move(objects));
        }
        std::size_t index = 0;
        model::for_each_field<T>([&](auto field) {
            if (succeeded && index < items->size())
                succeeded = decode((*items)[index++], out.*field.member);
        });
        if constexpr (AnyOf<T, Frame, WangTile>)
            return succeeded && references_.translate_patched_tile_id(out.tile);
        else if constexpr (AnyOf<T, WangSet, WangColor>)
            return succeeded && (!out.tile || references_.translate_patched_tile_id(*out.tile));
        else
            return succeeded;
    }
    template <class T>
    bool decode(const Value& value, std::optional<T>& out) {
        const ValueList* items = value.get_if<ValueList>();
        out.reset();
        return items && (items->empty() || decode(items->front(), out.emplace()));
    }
    template <class T>
    bool decode(const Value& value, std::shared_ptr<const T>& out) {
        std::optional<T> decoded;
        const bool succeeded = decode(value, decoded);
        out = decoded ? std::make_shared<const T>(std::move(*decoded)) : nullptr;
        return succeeded;
    }
    bool decode(const Value& value, std::shared_ptr<const Template>& out) {
        std::optional<std::size_t> index;
        if (!decode(value, index))
            return false;
        out = index ? references_.resolve_template(*index) : nullptr;
        return out || !index;
    }
    bool decode(const Value& value, TileRef& out) {
        const ValueList* items = value.get_if<ValueList>();
        TileReference reference;
        if (!items || items->size() != 3 || !decode((*items)[0], reference.tileset_number) ||
            !decode((*items)[1], reference.id) || !decode((*items)[2], reference.existed))
            return false;
        const std::optional<TileRef> tile = references_.resolve_tile(reference);
        out = tile.value_or(TileRef{});
        return tile.has_value();
    }
    template <class T>
    bool decode(const Value& value, std::vector<T>& out) {
        const ValueList* items = value.get_if<ValueList>();
        out.clear();
        return items && std::ranges::all_of(
                            *items, [&](const Value& item) { return decode(item, out.emplace_back()); });
    }
    bool decode(const Value& value, WangId& out) {
        std::vector<std::uint8_t> colors;
        if (!decode(value, colors) || colors.size() != out.size())
            return false;
        std::ranges::copy(colors, out.begin());
        return true;
    }
    template <class... Types>
    bool decode(const Value& value, std::variant<Types...>& out) {
        const ValueList* items = value.get_if<ValueList>();
        std::size_t index = 0;
        return items && items->size() == 2 && decode(items->front(), index) &&
               [&]<std::size_t... indices>(std::index_sequence<indices...>) {
                   return ((index == indices && decode(items->back(), out.template emplace<indices>())) ||
                           ...);
               }(std::index_sequence_for<Types...>());
    }

private:
    ReferenceResolver& references_;
};

} // namespace tz::level
