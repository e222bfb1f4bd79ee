#include "render_filter.hpp"

#include <locale>

namespace tz::cli {
namespace {

/// Converts `name` to lower case, in every script that the system's UTF-8 locale supports.
std::wstring fold_case(const std::string& name) {
    static const std::locale unicode = [] {
        try {
            return std::locale("C.UTF-8");
        } catch (const std::runtime_error&) {
            return std::locale::classic();
        }
    }();
    std::wstring wide(name.size(), 0);
    std::mbstate_t state{};
    const char* read = nullptr;
    wchar_t* written = wide.data();
    std::use_facet<std::codecvt<wchar_t, char, std::mbstate_t>>(unicode).in(
        state, name.data(), name.data() + name.size(), read, wide.data(), wide.data() + wide.size(), written);
    std::use_facet<std::ctype<wchar_t>>(unicode).tolower(wide.data(), written);
    return {wide.data(), written};
}

bool contains_name(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::any_of(names, [&](const std::string& listed) {
        return listed == name || (!fold_case(name).empty() && fold_case(listed) == fold_case(name));
    });
}

void filter_objects(ObjectLayer& layer, const NameFilter& names) {
    for (std::size_t i = 0; i < layer.size(); ++i)
        if (contains_name(names.hide, layer[i].name) ||
            !(names.show.empty() || contains_name(names.show, layer[i].name)))
            layer.edit(i, [](Object& object) { object.visible = false; });
}

enum class Selected { No, Yes };

void filter_layers(std::vector<Layer>& layers, const RenderFilter& filter, Selected outer) {
    for (Layer& layer : layers) {
        const Selected selected = contains_name(filter.layers.show, layer.name) ? Selected::Yes : outer;
        const bool hidden_kind = (layer.tiles() && filter.hide_tile_layers) ||
                                 (layer.objects() && filter.hide_object_layers) ||
                                 (layer.image() && filter.hide_image_layers);
        layer.style.visible = (layer.style.visible || filter.ignore_visibility) && !hidden_kind &&
                              !contains_name(filter.layers.hide, layer.name) &&
                              (selected == Selected::Yes || layer.group());
        if (layer.group())
            filter_layers(layer.group()->layers, filter, selected);
        if (layer.objects())
            filter_objects(*layer.objects(), filter.objects);
    }
}

} // namespace

bool has_layer_named(const Map& map, const std::string& name) {
    bool found = false;
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        found = found || contains_name({name}, layer.name);
    });
    return found;
}

void RenderFilter::apply_to(Map& map) const {
    filter_layers(map.layers, *this, layers.show.empty() ? Selected::Yes : Selected::No);
}

} // namespace tz::cli
