#include "format/read/read.hpp"

namespace tz::format {
namespace {

std::vector<Vec2> read_xml_points(Reader& in, Node field) {
    std::vector<Vec2> points;
    std::string_view rest = trim_whitespace(in.read_string(field));
    if (!in.reserve(field, points, static_cast<std::size_t>(std::ranges::count(rest, ','))))
        return points;
    for (; !rest.empty(); rest = trim_whitespace(rest)) {
        const std::string_view pair = consume_until(' ', rest);
        std::string_view second = pair;
        const auto x = parse_number<double>(consume_until(',', second));
        const auto y = parse_number<double>(second);
        if (!x || !y) {
            in.fail(field,
                    "points contains " + quote_text(pair) + ", which is not a pair of numbers such as 1.5,2");
            break;
        }
        if (std::isfinite(*x) && std::isfinite(*y))
            points.push_back({*x, *y});
        else
            in.report_content_error(field, "points contains " + quote_text(pair) +
                                               ", which is not finite and is ignored");
    }
    return points;
}

std::vector<Vec2> read_points(Reader& in, Node shape) {
    if (in.is_xml())
        return read_xml_points(in, shape["points"]);
    const NodeRange nodes = in.get_records(shape, {});
    std::vector<Vec2> points;
    if (!in.reserve(shape, points, nodes.count()))
        return points;
    for (const Node point : nodes)
        points.push_back({in.read_double(point["x"]), in.read_double(point["y"])});
    return points;
}

std::shared_ptr<const Text> read_text(Reader& in, Node node) {
    in.charge_memory(node, sizeof(Text));
    const auto text = std::make_shared<Text>();
    text->content = node["text"].or_else(node).text();
    if (const Node family = node["fontfamily"])
        text->font_family = in.read_string(family);
    text->pixel_size = in.read_coordinate(node["pixelsize"], text->pixel_size);
    text->color = in.read_color(node["color"]).value_or(text->color);
    text->horizontal = in.read_keyword(node["halign"], text->horizontal);
    text->vertical = in.read_keyword(node["valign"], text->vertical);
    text->wrap = in.read_bool(node["wrap"]);
    text->bold = in.read_bool(node["bold"]);
    text->italic = in.read_bool(node["italic"]);
    text->underline = in.read_bool(node["underline"]);
    text->strikeout = in.read_bool(node["strikeout"]);
    text->kerning = in.read_bool(node["kerning"], true);
    return text;
}

void apply_shape(Reader& in, Node node, Shape shape, Object& object) {
    // Only in a template instance can text override the template independently of the shape.
    if (!object.from_template || object.from_template->placeholder) {
        object.text = shape == Shape::Text ? read_text(in, node) : nullptr;
        object.overrides.text = shape == Shape::Text;
    } else if (shape == Shape::Text) {
        object.text = read_text(in, node);
        object.overrides.text = true;
        return;
    }
    object.overrides.shape = shape != Shape::Text;
    object.shape = shape;
    object.points =
        shape == Shape::Polygon || shape == Shape::Polyline ? read_points(in, node) : std::vector<Vec2>();
}

/// If an object has several shapes, XML uses the last element, and JSON the last key in the order below.
void read_shape(Reader& in, Node node, Object& object) {
    if (in.is_xml()) {
        for (const Node child : node.children())
            if (child.kind() == NodeKind::Record)
                if (const auto shape = find_index(keywords<Shape>, child.name()).value_or(0); shape != 0)
                    apply_shape(in, child.mark_read(), static_cast<Shape>(shape), object);
        return;
    }
    for (const Shape shape :
         {Shape::Polygon, Shape::Polyline, Shape::Ellipse, Shape::Capsule, Shape::Point, Shape::Text})
        if (const Node field = node[get_keyword(shape)])
            if (shape == Shape::Text || !field.is_scalar() || in.read_bool(field))
                apply_shape(in, field, shape, object);
}

void apply_template(Reader& in, Node field, Object& object) {
    std::shared_ptr<const Template> source = read_template_reference(in, field);
    const Object& base = source->object;
    const std::size_t copied_bytes = base.name.size() + base.points.size() * sizeof(Vec2);
    in.template_copy_bytes += copied_bytes;
    if (in.template_copy_bytes > in.limits().file_bytes)
        in.fail_limit(field, "the objects copy too much from their templates", "file_bytes",
                      in.limits().file_bytes);
    if (!in.charge_memory(field, copied_bytes))
        return;
    object.name = base.name;
    object.size = base.size;
    object.rotation = base.rotation;
    object.opacity = base.opacity;
    object.visible = base.visible;
    object.tile = base.tile;
    object.flips = base.flips;
    object.shape = base.shape;
    object.points = base.points;
    object.text = base.text;
    object.from_template = std::move(source);
}

void read_tile_and_size(Reader& in, Node node, GidTable* gids, Object& object) {
    if (const Node field = node["gid"]; field && !gids) {
        in.warn(field, "a collision shape cannot be a tile, so its gid is ignored");
    } else if (field) {
        const std::uint32_t gid = in.read_gid(field);
        if (TileRef tile = gids->tile(in, field, gid)) {
            object.tile = std::move(tile);
            object.flips = get_gid_flips(gid);
            object.overrides.tile = true;
        }
    }
    const Vec2 size{in.read_double(node["width"]), in.read_double(node["height"])};
    object.overrides.size = size.x > 0 && size.y > 0;
    if (object.overrides.size || !object.from_template)
        object.size = size;
    if (object.tile && (object.size.x == 0 || object.size.y == 0)) {
        const Vec2 natural_size = to_vec2(object.tile.tileset->get_image(object.tile.id).area.size());
        object.size = {object.size.x == 0 ? natural_size.x : object.size.x,
                       object.size.y == 0 ? natural_size.y : object.size.y};
        object.overrides.size = object.from_template && object.size != object.from_template->object.size;
    }
}

/// Reads every field except the id, the position and the template.
void read_object_content(Reader& in, Node node, GidTable* gids, Object& object) {
    if (const std::string_view name = in.read_string(node["name"]); !name.empty()) {
        object.name = name;
        object.overrides.name = true;
    }
    if (const std::string_view name = read_class_name(in, node); !name.empty())
        object.class_name = name;
    read_tile_and_size(in, node, gids, object);
    const Node rotation = node["rotation"];
    const Node opacity = node["opacity"];
    const Node visible = node["visible"];
    object.rotation = in.read_double(rotation, object.rotation);
    object.opacity = in.read_double(opacity, object.opacity);
    object.visible = in.read_bool(visible, object.visible);
    object.overrides.rotation = static_cast<bool>(rotation);
    object.overrides.opacity = static_cast<bool>(opacity);
    object.overrides.visible = static_cast<bool>(visible);
    read_shape(in, node, object);
    if (!object.from_template)
        object.overrides = {};
    object.properties = read_properties(in, node, in.observer() ? class_of(object) : "", ClassUse::Object);
}

void read_object(Reader& in, Node node, ObjectScope* scope, Object& object) {
    const Node id = node["id"];
    const Reader::LocationScope location(in, "object", id.or_else(node["name"]));
    object.id = ObjectId{in.read_int(id)};
    if (object.id == ObjectId::None && scope)
        object.id = scope->map.generated_ids.objects.emplace_back(ObjectId{scope->map.next_object_id++});
    if (scope)
        scope->object_ids.add(std::to_underlying(object.id), node);
    object.position = {in.read_double(node["x"]), in.read_double(node["y"])};
    if (const Node source = node["template"]; !in.read_string(source).empty())
        apply_template(in, source, object);
    read_object_content(in, node, scope ? &scope->gids : nullptr, object);
    if (scope && in.observer())
        in.observer()->on_object(in, node, object);
}

} // namespace

ObjectLayer read_object_layer(Reader& in, Node node, ObjectScope* scope) {
    const NodeRange nodes = in.get_records(node, "object", "objects");
    const std::size_t count = nodes.count();
    in.object_count += static_cast<std::int64_t>(count);
    if (in.object_count > in.limits().objects)
        in.fail_limit(node, std::format("the file has too many objects: at least {}", in.object_count),
                      "objects", in.limits().objects);
    std::vector<Object> objects;
    in.reserve(node, objects, count);
    for (auto next = nodes.begin(); next != nodes.end() && !in.failed(); ++next)
        read_object(in, *next, scope, objects.emplace_back());
    ObjectLayer layer(std::move(objects));
    layer.color = in.read_color(node["color"]);
    layer.draw_order = in.read_keyword(node["draworder"], DrawOrder::TopDown, Severity::Error);
    return layer;
}

Template read_template(Reader& in, Node root) {
    std::vector<GidRange> ranges;
    if (const Node tileset = root["tileset"])
        ranges.push_back(read_tileset_entry(in, tileset));
    GidTable gids(std::move(ranges));
    Template result{in.file(), {}};
    if (root["object"].kind() != NodeKind::Record)
        in.fail(root, "the template has no object");
    read_object_content(in, root["object"], &gids, result.object);
    return result;
}

} // namespace tz::format
