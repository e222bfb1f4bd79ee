#include "c/convert.hpp"

using namespace tz;
using namespace tz::c;

const char* tz_get_version() {
    return TERRAZZO_VERSION;
}

const char* tz_get_status_name(tz_status status) {
    return get_status_name(status);
}

tz_status tz_buffer_append(tz_buffer* buffer, const void* data, size_t size) {
    return run(TZ_CHECK(buffer, is_array(data, size)), [&] { buffer->bytes += to_bytes(data, size); });
}

const char* tz_buffer_get_data(const tz_buffer* buffer) {
    return buffer ? buffer->bytes.c_str() : nullptr;
}

size_t tz_buffer_get_size(const tz_buffer* buffer) {
    return buffer ? buffer->bytes.size() : 0;
}

void tz_buffer_destroy(tz_buffer* buffer) {
    delete buffer;
}
