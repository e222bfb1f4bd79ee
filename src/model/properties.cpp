#include <terrazzo/model/properties.hpp>

#include <algorithm>
#include <utility>

namespace tz {
namespace {

template <class Sorted>
auto find_lower_bound(Sorted& sorted, std::string_view name) {
    return std::ranges::lower_bound(sorted, name, {},
                                    [](const Property& p) { return std::string_view(p.name); });
}

} // namespace

Properties::Properties(std::vector<Property> properties) : sorted_(std::move(properties)) {
    if (std::ranges::adjacent_find(sorted_, std::ranges::greater_equal(), &Property::name) == sorted_.end())
        return;
    std::ranges::reverse(sorted_);
    std::ranges::stable_sort(sorted_, {}, &Property::name);
    sorted_.erase(std::ranges::unique(sorted_, {}, &Property::name).begin(), sorted_.end());
}

Properties::Properties(std::initializer_list<Property> properties) : Properties(std::vector(properties)) {}

const Value* Properties::find(std::string_view name) const {
    const auto found = find_lower_bound(sorted_, name);
    return found != sorted_.end() && found->name == name ? &found->value : nullptr;
}

Value* Properties::find(std::string_view name) {
    return const_cast<Value*>(std::as_const(*this).find(name));
}

void Properties::set(std::string name, Value value) {
    const auto position = find_lower_bound(sorted_, name);
    if (position != sorted_.end() && position->name == name)
        position->value = std::move(value);
    else
        sorted_.insert(position, {std::move(name), std::move(value)});
}

void Properties::remove(std::string_view name) {
    if (find(name))
        sorted_.erase(find_lower_bound(sorted_, name));
}

bool Properties::operator==(const Properties& other) const = default;
bool Value::operator==(const Value& other) const = default;

} // namespace tz
