#include "base/text.hpp"
#include "format/write/writer.hpp"

namespace tz::format {
namespace {

/// Returns the template that the written object references, or null.
const Template* get_retained_template(const Writer& out, const Object& object) {
    const Template* source = object.from_template.get();
    const bool detached =
        source && (source->path.empty() ||
                   ((out.options().detach_templates || out.syntax() == Syntax::Lua) && !source->placeholder));
    return detached ? nullptr : source;
}

/// Returns the fields that differ from `base`, in addition to those marked in `object.overrides`.
Overrides compute_overrides(const Object& object, const Object& base) {
    const Overrides& declared = object.overrides;
    return {.name = declared.name || object.name != base.name,
            .size = declared.size || object.size != base.size,
            .rotation = declared.rotation || object.rotation != base.rotation,
            .opacity = declared.opacity || object.opacity != base.opacity,
            .visible = declared.visible || object.visible != base.visible,
            .tile = declared.tile || object.tile != base.tile || object.flips != base.flips,
            .shape = declared.shape || object.shape != base.shape || object.points != base.points,
            .text = declared.text || (object.text && (!base.text || *object.text != *base.text))};
}

Overrides get_fields_to_write(const Writer& out, const Object& object) {
    if (const Template* source = get_retained_template(out, object))
        return compute_overrides(object, source->object);
    return {out.should_write(!object.name.empty()),
            true,
            out.should_write(object.rotation != 0),
            out.should_write(object.opacity != 1),
            out.should_write(!object.visible),
            true,
            true,
            object.shape == Shape::Text};
}

void check_instance(Writer& out, const Object& object, const Object& base) {
    const auto fail_if = [&](bool inexpressible, std::string_view what) {
        if (inexpressible)
            out.fail(ErrorCode::Unsupported, "a file cannot give an instance " + std::string(what) +
                                                 " unless its template has that too; detach it");
    };
    fail_if(object.name.empty() && !base.name.empty(), "an empty name");
    fail_if(object.size != base.size && (object.size.x <= 0 || object.size.y <= 0), "a size of zero");
    fail_if(!object.tile && base.tile, "no tile");
    fail_if(object.shape == Shape::Rectangle && base.shape != Shape::Rectangle, "the shape of a rectangle");
}

void write_text(Writer& out, OutputNode& owner, const Text& text) {
    OutputNode& node = owner.add_record("text");
    write_text_style(out, node, text, [&](Color color) { node.add_text("color", format_color(color)); });
    out.check_text(text.content);
    if (out.is_xml())
        node.text = text.content;
    else
        node.add_text("text", text.content);
}

void write_points(Writer& out, OutputNode& shape, const std::vector<Vec2>& points) {
    std::string joined;
    for (const Vec2 point : points) {
        OutputNode pair;
        out.write_double(pair, "x", point.x);
        out.write_double(pair, "y", point.y);
        if (out.is_xml())
            joined.append(joined.empty() ? "" : " ")
                .append(pair.children[0].text)
                .append(",")
                .append(pair.children[1].text);
        else
            shape.add(std::move(pair));
    }
    if (out.is_xml())
        shape.add_text("points", joined);
}

void write_shape(Writer& out, OutputNode& node, const Object& object) {
    const std::string_view name = get_keyword(object.shape);
    if (object.shape == Shape::Rectangle || object.shape == Shape::Text)
        return;
    if (object.shape == Shape::Polygon || object.shape == Shape::Polyline)
        write_points(out, out.add_list(node, name), object.points);
    else if (out.is_xml())
        node.add_record(name);
    else
        out.write_bool(node, name, true);
}

void write_object_properties(Writer& out, OutputNode& node, const Object& object,
                             const Object* detached_from) {
    if (detached_from && !out.options().resolve_types_and_properties)
        write_properties(out, node,
                         PropertyView({&object.properties, &detached_from->properties}, nullptr).resolved());
    else
        write_properties_of(out, node, object);
}

/// An object in a template has neither id nor position.
enum class HasPosition { No, Yes };

OutputNode write_object(Writer& out, const Object& object, const GidNumbering* gids,
                        HasPosition has_position) {
    out.object = &object;
    const Template* source = get_retained_template(out, object);
    const Object* detached_from = object.from_template && !source ? &object.from_template->object : nullptr;
    const Overrides fields = get_fields_to_write(out, object);
    OutputNode node{"object"};
    node.children.reserve(12);
    if (has_position == HasPosition::Yes && (out.is_xml() || object.id != ObjectId::None))
        node.add_integer("id", std::to_underlying(object.id));
    if (source) {
        check_instance(out, object, source->object);
        out.write_path(node, "template", source->path);
    }
    if (fields.name)
        out.write_string(node, "name", object.name);
    std::string_view class_name =
        object.class_name.empty() && detached_from ? detached_from->class_name : object.class_name;
    class_name = out.options().resolve_types_and_properties ? class_of(object) : class_name;
    if (!class_name.empty() || (!out.is_xml() && !source))
        out.write_string(node, out.get_class_key(), class_name);
    if (fields.tile && object.tile && gids)
        node.add_integer("gid", gids->gid(object.tile, object.flips));
    else if (fields.tile && object.tile)
        out.fail(ErrorCode::Unsupported, "a collision shape cannot be a tile");
    const auto write_double_if = [&](bool condition, std::string_view name, double value) {
        if (condition)
            out.write_double(node, name, value);
    };
    write_double_if(has_position == HasPosition::Yes, "x", object.position.x);
    write_double_if(has_position == HasPosition::Yes, "y", object.position.y);
    write_double_if(fields.size && out.should_write(object.size.x != 0), "width", object.size.x);
    write_double_if(fields.size && out.should_write(object.size.y != 0), "height", object.size.y);
    write_double_if(fields.rotation, "rotation", object.rotation);
    write_double_if(fields.opacity, "opacity", object.opacity);
    if (fields.visible)
        out.write_bool(node, "visible", object.visible);
    write_object_properties(out, node, object, detached_from);
    if (fields.shape)
        write_shape(out, node, object);
    if (fields.text)
        write_text(out, node, object.text ? *object.text : Text());
    out.object = nullptr;
    return node;
}

} // namespace

void write_text_style(Writer& out, OutputNode& node, const Text& text,
                      const std::function<void(Color)>& write_color) {
    const Text default_value;
    const auto flag = [&](std::string_view name, bool Text::* field) {
        if (text.*field != default_value.*field)
            out.write_bool(node, name, text.*field);
    };
    if (text.font_family != default_value.font_family)
        out.write_string(node, "fontfamily", text.font_family);
    if (text.pixel_size != default_value.pixel_size)
        node.add_integer("pixelsize", text.pixel_size);
    flag("wrap", &Text::wrap);
    if (text.color != default_value.color)
        write_color(text.color);
    flag("bold", &Text::bold);
    flag("italic", &Text::italic);
    flag("underline", &Text::underline);
    flag("strikeout", &Text::strikeout);
    flag("kerning", &Text::kerning);
    if (text.horizontal != default_value.horizontal)
        node.add_text("halign", get_keyword(text.horizontal));
    if (text.vertical != default_value.vertical)
        node.add_text("valign", get_keyword(text.vertical));
}

void reserve_gid(const Writer& out, const Object& object, GidNumbering& gids) {
    if (object.tile && get_fields_to_write(out, object).tile)
        gids.reserve(*object.tile.tileset, object.tile.id);
}

OutputNode write_object_layer(Writer& out, const Layer& layer, std::shared_ptr<const GidNumbering> gids) {
    OutputNode node = write_layer_fields(out, layer);
    write_properties_of(out, node, layer);
    const ObjectLayer& objects = *layer.objects();
    const auto write_one = [&out, &objects, gids = std::move(gids),
                            location = out.location](std::size_t index) {
        out.location = location;
        return out.failed() ? OutputNode() : write_object(out, objects[index], gids.get(), HasPosition::Yes);
    };
    node.add_array("objects").deferred =
        std::make_shared<OutputNode::Deferred>(OutputNode::Deferred{objects.size(), write_one});
    return node;
}

OutputNode write_template(Writer& out, const Template& source) {
    OutputNode root{"template"};
    if (source.placeholder)
        out.fail(ErrorCode::InvalidArgument,
                 "the template is a placeholder for a file that could not be loaded");
    if (!out.is_xml())
        root.add_text("type", "template");
    GidNumbering gids;
    reserve_gid(out, source.object, gids);
    gids.assign_first_gids(out);
    gids.write_tilesets(out, root, false);
    root.add(write_object(out, source.object, &gids, HasPosition::No));
    return root;
}

} // namespace tz::format
