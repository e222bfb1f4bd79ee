#include "rule_layers.hpp"

#include "base/text.hpp"
#include "transfer.hpp"

namespace tz::rules {
namespace {

/// On an infinite map the rules run this far around even a single cell.
constexpr int max_radius = 256;

/// Rule maps that predate typed properties store their options as strings.
std::optional<double> parse_option_number(const Value& value) {
    std::optional<double> number;
    if (const auto* text = value.get_if<std::string>())
        number = parse_number<double>(trim_whitespace(*text));
    else if (const int* integer = value.get_if<int>())
        number = *integer;
    else if (const double* real = value.get_if<double>())
        number = *real;
    return number && std::isfinite(*number) ? number : std::nullopt;
}

/// One property. At most one of the `read` calls on it recognizes it.
class Option {
public:
    explicit Option(const Property& property) : name_(to_lower_case(property.name)), value_(property.value) {}

    bool read(std::string_view name, bool& flag) const {
        if (name != name_)
            return false;
        if (const auto* text = value_.get_if<std::string>())
            flag = !text->empty() && *text != "0" && to_lower_case(*text) != "false";
        else
            flag =
                value_.get_if<bool>() ? *value_.get_if<bool>() : parse_option_number(value_).value_or(0) != 0;
        return true;
    }
    bool read(std::string_view name, double& number) const {
        const std::optional<double> parsed = name == name_ ? parse_option_number(value_) : std::nullopt;
        number = parsed.value_or(number);
        return parsed.has_value();
    }
    bool read(std::string_view name, int& integer) const {
        double number = integer;
        const bool is_recognized = read(name, number);
        integer = floor_to_int(number + 0.5);
        return is_recognized;
    }
    bool read(std::string_view name, Flips flip, Flips& flips) const {
        bool is_enabled = false;
        const bool is_recognized = read(name, is_enabled);
        flips = is_enabled ? flips | flip : flips;
        return is_recognized;
    }
    bool read(RuleOptions& options) const {
        return read("modx", options.modulus.x) || read("mody", options.modulus.y) ||
               read("offsetx", options.phase.x) || read("offsety", options.phase.y) ||
               read("probability", options.probability) || read("disabled", options.disabled) ||
               read("nooverlappingoutput", options.no_overlap) || read("ignorelock", options.ignore_lock);
    }

private:
    std::string name_;
    const Value& value_;
};

class RuleLayerReader {
public:
    RuleLayerReader(const Map& map, RuleMap& compiled) : map_(map), compiled_(compiled) {}

    Result<RuleLayers> read() {
        for_each_layer(map_.layers, [&](const Layer& layer, const LayerStyle&) {
            if (!error_ && (layer.tiles() || layer.objects()) && !layer.name.starts_with("//"))
                read_layer(layer);
        });
        if (!error_ && layers_.inputs.empty())
            error_ =
                make_error(ErrorCode::InvalidValue,
                           "a rule map needs a layer named input_<layer> or inputnot_<layer>", {map_.path});
        if (!error_ && layers_.outputs.empty())
            error_ = make_error(ErrorCode::InvalidValue, "a rule map needs a layer named output_<layer>",
                                {map_.path});
        if (error_)
            return {*error_, std::move(warnings_)};
        read_map_options();
        return {std::move(layers_), std::move(warnings_)};
    }

private:
    void fail(const Layer& layer, std::string message) {
        error_ =
            make_error(ErrorCode::InvalidValue, std::move(message), {map_.path, 0, format_location(layer)});
    }
    void warn(std::string location, std::string message) {
        warnings_.push_back(
            make_warning(ErrorCode::InvalidValue, std::move(message), {map_.path, 0, std::move(location)}));
    }

    /// `try_read(Option)` returns false for an unknown option.
    template <class TryRead>
    void read_options(const Properties& properties, const std::string& location, TryRead try_read) {
        for (const Property& property : properties)
            if (!try_read(Option(property)))
                warn(location, "the property " + quote_text(property.name) +
                                   " is not a valid option here, or has the wrong type");
    }

    void read_layer(const Layer& layer) {
        const std::string name = to_lower_case(layer.name);
        const std::size_t underscore = name.find('_');
        if (name.starts_with("regions"))
            return read_regions(layer, name);
        if (name == "rule_options")
            return read_areas(layer);
        if (underscore == std::string::npos)
            return fail(layer, "the name has no underscore; start it with // to ignore the layer");

        const auto index_after = [&](std::string_view keyword) {
            return layer.name.substr(keyword.size(), underscore - keyword.size());
        };
        const std::string target = layer.name.substr(underscore + 1);
        const bool negated = name.starts_with("inputnot");
        if (name.starts_with("input"))
            read_input({&layer, index_after(negated ? "inputnot" : "input"),
                        find_or_append(compiled_.inputs, target), negated});
        else if (name.starts_with("output"))
            read_output(
                {&layer, index_after("output"), find_or_append(compiled_.outputs, {target, !layer.tiles()})});
        else
            warn(format_location(layer),
                 "the layer is ignored: its name starts with neither input nor output");
    }

    void read_regions(const Layer& layer, std::string_view name) {
        const Layer** role = name == "regions"          ? &layers_.regions
                             : name.ends_with("input")  ? &layers_.input_regions
                             : name.ends_with("output") ? &layers_.output_regions
                                                        : nullptr;
        if (!role)
            fail(layer, "expected regions, regions_input or regions_output");
        else if (!layer.tiles())
            fail(layer, "regions must be on a tile layer");
        else if (std::exchange(*role, &layer))
            fail(layer, "the rule map has two regions layers of this kind");
    }

    void read_areas(const Layer& layer) {
        if (!layer.objects())
            return fail(layer, "rule options must be on an object layer");
        for (const Object& object : *layer.objects()) {
            const std::string location = "object " + std::to_string(std::to_underlying(object.id));
            if (object.tile || object.shape != Shape::Rectangle || object.rotation != 0) {
                warn(location, "only a rectangle without rotation can have rule options");
                continue;
            }
            RuleOptions checked;
            read_options(object.properties, location,
                         [&](const Option& option) { return option.read(checked); });
            layers_.areas.push_back({get_covered_cells(Grid(map_.layout), object), &object.properties});
        }
    }

    void read_input(InputLayer input) {
        if (!input.layer->tiles())
            return fail(*input.layer, "an input must be a tile layer");
        read_options(input.layer->properties, format_location(*input.layer), [&](const Option& option) {
            return option.read("autoempty", input.auto_empty) ||
                   option.read("strictempty", input.auto_empty) ||
                   option.read("ignorehorizontalflip", Flips::Horizontal, input.ignored) ||
                   option.read("ignoreverticalflip", Flips::Vertical, input.ignored) ||
                   option.read("ignorediagonalflip", Flips::Diagonal, input.ignored) ||
                   option.read("ignorehexrotate120", Flips::Rotate120, input.ignored);
        });
        layers_.inputs.push_back(std::move(input));
    }

    void read_output(OutputLayer output) {
        for (const Property& property : output.layer->properties) {
            if (double weight = 1; Option(property).read("probability", weight))
                output.weight = weight;
            else
                output.properties.set(property.name, property.value);
        }
        layers_.outputs.push_back(std::move(output));
    }

    void read_map_options() {
        RuleMapOptions& options = compiled_.options;
        options.match_in_order = layers_.legacy();
        for (const Property& property : map_.properties)
            Option(property).read("nooverlappingrules", options.rule_defaults.no_overlap);

        bool overflow = false;
        bool wrap = false;
        bool unused_flag = false;
        read_options(map_.properties, {}, [&](const Option& option) {
            return option.read(options.rule_defaults) || option.read("deletetiles", options.delete_tiles) ||
                   option.read("automappingradius", options.radius) ||
                   option.read("matchoutsidemap", options.match_outside) ||
                   option.read("matchinorder", options.match_in_order) ||
                   option.read("overflowborder", overflow) || option.read("wrapborder", wrap) ||
                   option.read("nooverlappingrules", unused_flag);
        });
        options.border = wrap ? Border::Wrap : overflow ? Border::Overflow : Border::Empty;
        options.match_outside |= wrap || overflow;
        options.radius = std::clamp(options.radius, 0, max_radius);
    }

    const Map& map_;
    RuleMap& compiled_;
    RuleLayers layers_;
    std::vector<Diagnostic> warnings_;
    std::optional<Diagnostic> error_;
};

} // namespace

RuleOptions RuleLayers::get_rule_options(const IntRect& rule_box, RuleOptions defaults) const {
    for (const OptionsArea& area : areas)
        if (intersection(area.cells, rule_box) == rule_box)
            for (const Property& property : *area.properties)
                Option(property).read(defaults);
    defaults.modulus = {std::max(1, defaults.modulus.x), std::max(1, defaults.modulus.y)};
    return defaults;
}

Result<RuleLayers> read_rule_layers(const Map& map, RuleMap& compiled) {
    return RuleLayerReader(map, compiled).read();
}

std::string format_location(const Layer& layer) {
    return "layer " + quote_text(layer.name);
}

} // namespace tz::rules
