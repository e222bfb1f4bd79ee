#pragma once

#include "host.hpp"
#include "records.hpp"

namespace tz::script {

/// Marshalled as an ArrayBuffer. A string is also accepted, as UTF-8.
struct Bytes {
    std::string data;
};

template <class T>
concept Record = !std::is_null_pointer_v<std::remove_const_t<decltype(fields<T>)>>;
template <class T>
concept Integer = (std::is_integral_v<T> && !std::is_same_v<T, bool>) || std::is_enum_v<T>;

/// Copies values between C++ and JavaScript, for the length of one call.
///  - A struct is an object of its `fields`. What is absent keeps its default.
///  - A variant is `{index, value}`, and an empty optional or pointer is null.
///  - What a `shared_ptr<const T>` shares stays shared. A `shared_ptr<T>` is an opaque handle.
///  - A tile layer is `{size, cells, palette}`: a handle, and the tiles that its cells stand for.
class Marshaller {
public:
    explicit Marshaller(Host& host) : host_(host), context_(host.context()) {}

    template <class T>
    T read(const JsValue& from) {
        T value{};
        if (!from.absent())
            read(from, value);
        return value;
    }

    JsValue write(const JsValue& value) { return value; }
    JsValue write(Success) { return {}; }
    JsValue write(bool value) { return {context_, JS_NewBool(context_, value)}; }
    JsValue write(double value);
    JsValue write(std::chrono::milliseconds value) { return write(value.count()); }
    JsValue write(const std::string& value) {
        return {context_, JS_NewStringLen(context_, value.data(), value.size())};
    }
    JsValue write(const Bytes& value);
    JsValue write(const Properties& properties);
    JsValue write(const TileList& tiles) { return write_list(tiles); }
    JsValue write(const TileLayer& layer);
    JsValue write(const ObjectLayer& layer);
    JsValue write(const Map& map);
    JsValue write(const SourceDetails& details) {
        return details.get_data() ? write(std::make_shared<SourceDetails>(details)) : null();
    }
    JsValue write(const WangId& id) { return write_list(id); }
    JsValue write(const std::shared_ptr<const std::string>& bytes) {
        return bytes ? write(Bytes{*bytes}) : null();
    }
    JsValue write(const std::shared_ptr<const Tileset>& tileset);

    template <Integer T>
    JsValue write(T value) {
        return {context_, JS_NewInt64(context_, static_cast<std::int64_t>(value))};
    }
    template <Record T>
    JsValue write(const T& value) {
        return write_fields(value);
    }
    template <class T>
    JsValue write(const std::vector<T>& items) {
        return write_list(items);
    }
    template <class T>
    JsValue write(const std::optional<T>& value) {
        return value ? write(*value) : null();
    }
    template <class T>
    JsValue write(Result<T> result) {
        return write(host_.unwrap(std::move(result)));
    }
    template <class... T>
    JsValue write(const std::variant<T...>& value) {
        JsValue object = new_object();
        object.define("index", write(value.index()));
        object.define("value", std::visit([&](const auto& stored) { return write(stored); }, value));
        return object;
    }
    template <class T>
    JsValue write(const std::shared_ptr<T>& pointer) {
        if constexpr (std::is_const_v<T>)
            return pointer ? write_shared(*pointer) : null();
        else
            return pointer ? host_.make_handle(pointer) : null();
    }

private:
    static constexpr int max_depth = 1000;

    JsValue null() const { return {context_, JS_NULL}; }
    JsValue new_object() const { return {context_, JS_NewObject(context_)}; }

    template <class T>
    JsValue write_fields(const T& value) {
        JsValue object = new_object();
        std::apply([&](auto... field) { (object.define(field.name, write(value.*field.member)), ...); },
                   fields<T>);
        return object;
    }
    template <class Items>
    JsValue write_list(const Items& items) {
        JsValue array(context_, JS_NewArray(context_));
        std::uint32_t index = 0;
        for (const auto& item : items)
            array.define_at(index++, write(item));
        return array;
    }
    template <class T>
    JsValue write_shared(const T& value) {
        JsValue& record = written_[&value];
        if (record.absent())
            record = write_fields(value);
        return record;
    }

    void read(const JsValue& from, JsValue& to) { to = from; }
    void read(const JsValue& from, bool& to) { to = JS_ToBool(context_, from.get()) > 0; }
    void read(const JsValue& from, double& to);
    void read(const JsValue& from, std::chrono::milliseconds& to) {
        to = std::chrono::milliseconds(read<int>(from));
    }
    void read(const JsValue& from, std::string& to) { to = from.text(); }
    void read(const JsValue& from, Bytes& to);
    void read(const JsValue& from, std::map<std::string, std::string>& to);
    void read(const JsValue& from, Properties& to);
    void read(const JsValue& from, TileList& to);
    void read(const JsValue& from, TileLayer& to);
    void read(const JsValue& from, ObjectLayer& to);
    void read(const JsValue& from, Map& to);
    void read(const JsValue& from, WangId& to);
    void read(const JsValue& from, SourceDetails& to) { to = *read<std::shared_ptr<SourceDetails>>(from); }
    void read(const JsValue& from, std::shared_ptr<const std::string>& to);

    template <Integer T>
    void read(const JsValue& from, T& to) {
        std::int64_t integer = JS_VALUE_GET_INT(from.get());
        if (JS_VALUE_GET_TAG(from.get()) != JS_TAG_INT && JS_ToInt64(context_, &integer, from.get()) < 0)
            throw PendingException{};
        to = static_cast<T>(integer);
    }
    template <Record T>
    void read(const JsValue& from, T& to) {
        read_fields(from, to);
    }
    template <class T>
    void read(const JsValue& from, std::vector<T>& to) {
        for (std::uint32_t i = 0, count = read<std::uint32_t>(from["length"]); i < count; ++i)
            to.push_back(read<T>(from.at(i)));
    }
    template <class T>
    void read(const JsValue& from, std::optional<T>& to) {
        to = read<T>(from);
    }
    template <class... T>
    void read(const JsValue& from, std::variant<T...>& to) {
        auto index = read<std::size_t>(from["index"]);
        ((index-- == 0 ? void(to.template emplace<T>(read<T>(from["value"]))) : void()), ...);
    }
    template <class T>
    void read(const JsValue& from, std::shared_ptr<T>& to) {
        if constexpr (std::is_const_v<T>) {
            read_shared(from, to);
        } else {
            const auto* stored = std::any_cast<std::shared_ptr<T>>(host_.get_handle_content(from.get()));
            to = stored ? *stored : throw std::runtime_error("Invalid argument");
        }
    }

    template <class T>
    void read_fields(const JsValue& from, T& to) {
        if (++depth_ > max_depth || host_.is_stack_exhausted())
            throw std::runtime_error("The asset is nested too deeply");
        const auto read_field = [&](const JsValue& value, auto& member) {
            if (!value.absent())
                read(value, member);
        };
        std::apply([&](auto... field) { (read_field(from[field.name], to.*field.member), ...); }, fields<T>);
        --depth_;
    }
    /// A cyclic reference, such as a tile that is its own collision shape, is read as null.
    template <class T>
    void read_shared(const JsValue& from, std::shared_ptr<const T>& to) {
        const auto [entry, is_new] = read_.try_emplace(from.identity(), std::shared_ptr<const T>());
        std::any& slot = entry->second;
        if (is_new) {
            const auto created = std::make_shared<const T>(read<T>(from));
            written_[created.get()] = from;
            slot = created;
        }
        to = std::any_cast<std::shared_ptr<const T>>(slot);
    }

    Host& host_;
    JSContext* context_;
    std::map<const void*, JsValue> written_;
    std::map<const void*, std::any> read_;
    JsValue palette_;    ///< The palette of the map being written.
    Map* map_ = nullptr; ///< The map being read.
    int depth_ = 0;
};

/// Adapts a C++ function to JavaScript. It may take the `Host&` before the script's arguments.
template <auto Function, class Signature = decltype(+Function)>
struct Native;

template <auto Function, class Returned, class... Parameters>
struct Native<Function, Returned (*)(Parameters...)> {
    static JSValue call(JSContext* context, JSValue, int, JSValue* arguments) {
        return catch_as_js_exception(context, JS_EXCEPTION, [&] {
            Marshaller marshaller(Host::of(context));
            std::tuple<Argument<Parameters>...> values{next<Parameters>(context, marshaller, arguments)...};
            if constexpr (std::is_void_v<Returned>)
                return std::apply(Function, std::move(values)), JS_UNDEFINED;
            else
                return marshaller.write(std::apply(Function, std::move(values))).release();
        });
    }

    /// QuickJS pads the arguments to this number.
    static constexpr int arity = sizeof...(Parameters);

private:
    template <class T>
    using Argument = std::conditional_t<std::is_same_v<T, Host&>, T, std::decay_t<T>>;

    template <class T>
    static Argument<T> next(JSContext* context, Marshaller& marshaller, JSValue*& arguments) {
        if constexpr (std::is_same_v<T, Host&>)
            return Host::of(context);
        else
            return marshaller.read<Argument<T>>(JsValue::shared(context, *arguments++));
    }
};

template <auto Function>
NativeFunction native(const char* name) {
    return {name, Native<Function>::call, Native<Function>::arity};
}

} // namespace tz::script
