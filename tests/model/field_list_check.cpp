// Fails to compile if a class of the model has a public field that its field list lacks.

#include "model/interface/fields.hpp"

#include <meta>

namespace tz::test {

template <class T>
constexpr bool has_complete_field_list =
    nonstatic_data_members_of(^^T, std::meta::access_context::unprivileged()).size() ==
    std::tuple_size_v<decltype(model::fields<T>)>;

static_assert(has_complete_field_list<Map>);
static_assert(has_complete_field_list<TileLayer>);
static_assert(has_complete_field_list<ObjectLayer>);

} // namespace tz::test
