#include "level/merge/field_diff.hpp"

#include "base/text.hpp"
#include "level/merge/value_codec.hpp"

namespace tz::level {
namespace {

class FieldComparer {
public:
    explicit FieldComparer(ReferenceEncoder& references) : encoder_(references) {}

    template <Mergeable T>
    std::vector<Patch> diff_members(const T& base, const T& edited) {
        std::vector<Patch> patches;
        for_each_data_field<T>(
            [&](auto field) { diff(field.name, base.*field.member, edited.*field.member, patches); });
        return patches;
    }

private:
    std::vector<Patch> diff_members(const Properties& base, const Properties& edited) {
        std::vector<Patch> patches;
        for (const Property& property : base)
            if (!edited.find(property.name))
                patches.push_back({property.name, Patch::Kind::Remove});
        for (const auto& [name, value] : edited) {
            const Value* old_value = base.find(name);
            if (old_value && *old_value == value)
                continue;
            if (const Properties* members = value.get_if<Properties>()) {
                const Properties* old_members = old_value && old_value->custom_type == value.custom_type
                                                    ? old_value->get_if<Properties>()
                                                    : nullptr;
                patches.push_back({name,
                                   Patch::Kind::Merge,
                                   {{}, value.custom_type},
                                   diff_members(old_members ? *old_members : Properties(), *members)});
            } else {
                patches.push_back({name, Patch::Kind::Set, value});
            }
        }
        return patches;
    }

    std::vector<Patch> diff_members(const TileList& base, const TileList& edited) {
        std::vector<Patch> patches;
        for (const Tile& tile : base)
            if (!edited.find(tile.id))
                patches.push_back({std::to_string(tile.id), Patch::Kind::Remove});
        for (const Tile& tile : edited)
            diff_nullable(std::to_string(tile.id), base.find(tile.id), &tile, patches);
        return patches;
    }

    std::vector<Patch> diff_members(const decltype(Layer::content)& base,
                                    const decltype(Layer::content)& edited) {
        return std::visit([&]<class T>(const T& content) { return diff_members(std::get<T>(base), content); },
                          edited);
    }

    template <class T>
    void diff_nullable(std::string_view name, const T* base, const T* edited, std::vector<Patch>& patches) {
        if (base == edited)
            return;
        if (!edited)
            patches.push_back({std::string(name), Patch::Kind::Remove});
        else if (std::vector<Patch> children = diff_members(base ? *base : T{}, *edited);
                 !base || !children.empty())
            patches.push_back({std::string(name), Patch::Kind::Merge, {}, std::move(children)});
    }

    template <class T>
    void diff(std::string_view name, const T& base, const T& edited, std::vector<Patch>& patches) {
        if constexpr (Mergeable<T> || AnyOf<T, Properties, TileList, decltype(Layer::content)>) {
            if (std::vector<Patch> children = diff_members(base, edited); !children.empty())
                patches.push_back({std::string(name), Patch::Kind::Merge, {}, std::move(children)});
        } else if constexpr (std::same_as<T, std::shared_ptr<const Text>>) {
            diff_nullable(name, base.get(), edited.get(), patches);
        } else {
            if constexpr (std::equality_comparable<T>)
                if (base == edited)
                    return;
            // Unequal pointers may lead to equal data.
            if (Value value = encoder_.encode_field(name, edited); value != encoder_.encode_field(name, base))
                patches.push_back({std::string(name), Patch::Kind::Set, std::move(value)});
        }
    }

    ValueEncoder encoder_;
};

class FieldPatcher {
public:
    explicit FieldPatcher(ReferenceResolver& references) : references_(references), decoder_(references) {}

    template <Mergeable T>
    bool patch_member(const Patch& patch, T& target) {
        bool succeeded = false;
        for_each_data_field<T>([&](auto field) {
            if (patch.name == field.name)
                succeeded = apply(patch, target.*field.member);
        });
        return succeeded;
    }

private:
    bool patch_member(const Patch& patch, Properties& target) {
        if (patch.kind == Patch::Kind::Remove) {
            target.remove(patch.name);
        } else if (patch.kind == Patch::Kind::Set) {
            Properties decoded;
            decoder_.decode(Value{Properties{{patch.name, patch.value}}}, decoded);
            target.set(patch.name, *decoded.find(patch.name));
        } else {
            const Value* existing = target.find(patch.name);
            if (!existing || !existing->get_if<Properties>() ||
                existing->custom_type != patch.value.custom_type)
                target.set(patch.name, {Properties(), patch.value.custom_type});
            return patch_members(patch, std::get<Properties>(target.find(patch.name)->data));
        }
        return true;
    }

    bool patch_member(const Patch& patch, TileList& target) {
        std::optional<TileId> id = parse_number<TileId>(patch.name);
        if (!id || !references_.translate_patched_tile_id(*id))
            return false;
        if (patch.kind == Patch::Kind::Remove)
            for (const Tile& tile : std::exchange(target, {}))
                if (tile.id != *id)
                    target.declare(tile.id) = tile;
        return patch.kind == Patch::Kind::Remove || patch_members(patch, target.declare(*id));
    }

    bool patch_member(const Patch& patch, decltype(Layer::content)& target) {
        return std::visit([&](auto& content) { return patch_member(patch, content); }, target);
    }

    template <class T>
    bool patch_members(const Patch& patch, T& target) {
        return patch.kind == Patch::Kind::Merge &&
               std::ranges::all_of(patch.children,
                                   [&](const Patch& child) { return patch_member(child, target); });
    }

    template <class T>
    bool assign(const Patch& patch, T& target) {
        T decoded{};
        if (patch.kind != Patch::Kind::Remove && !decoder_.decode(patch.value, decoded))
            return false;
        target = std::move(decoded);
        return true;
    }

    template <class T>
    bool apply(const Patch& patch, T& target) {
        if constexpr (Mergeable<T> || AnyOf<T, TileList, decltype(Layer::content)>) {
            return patch_members(patch, target);
        } else if constexpr (std::same_as<T, Properties>) {
            return patch.kind == Patch::Kind::Merge ? patch_members(patch, target) : assign(patch, target);
        } else if constexpr (std::same_as<T, std::shared_ptr<const Text>>) {
            if (patch.kind != Patch::Kind::Merge)
                return assign(patch, target);
            const auto text = std::make_shared<Text>(target ? *target : Text{});
            target = text;
            return patch_members(patch, *text);
        } else {
            return assign(patch, target);
        }
    }

    ReferenceResolver& references_;
    ValueDecoder decoder_;
};

} // namespace

template <class T>
std::vector<Patch> diff_fields(const T& base, const T& edited, ReferenceEncoder& references) {
    return FieldComparer(references).diff_members(base, edited);
}

template <class T>
bool apply_field_patch(const Patch& patch, T& target, ReferenceResolver& references) {
    return FieldPatcher(references).patch_member(patch, target);
}

bool has_equal_fields(const Tileset& a, const Tileset& b) {
    MapDiff tables;
    ReferenceEncoder references(Map(), Map(), tables);
    return diff_fields(a, b, references).empty();
}

template std::vector<Patch> diff_fields(const Map&, const Map&, ReferenceEncoder&);
template std::vector<Patch> diff_fields(const Layer&, const Layer&, ReferenceEncoder&);
template std::vector<Patch> diff_fields(const Object&, const Object&, ReferenceEncoder&);
template std::vector<Patch> diff_fields(const Tileset&, const Tileset&, ReferenceEncoder&);
template std::vector<Patch> diff_fields(const Template&, const Template&, ReferenceEncoder&);
template bool apply_field_patch(const Patch&, Map&, ReferenceResolver&);
template bool apply_field_patch(const Patch&, Layer&, ReferenceResolver&);
template bool apply_field_patch(const Patch&, Object&, ReferenceResolver&);
template bool apply_field_patch(const Patch&, Tileset&, ReferenceResolver&);
template bool apply_field_patch(const Patch&, Template&, ReferenceResolver&);

} // namespace tz::level
