#pragma once

#include <atomic>
#include <memory>

namespace tz::detail {

/// Owns derived data that a higher module attaches to a const value on first use, from any thread. A move
/// transfers the data, and a copy starts without it.
class LazyCache {
public:
    struct Data {
        virtual ~Data() = default;
    };

    LazyCache() = default;
    LazyCache(const LazyCache&) {}
    LazyCache(LazyCache&& other) noexcept : data_(other.data_.exchange(nullptr)) {}
    LazyCache& operator=(LazyCache other) noexcept {
        delete data_.exchange(other.data_.exchange(nullptr));
        return *this;
    }
    ~LazyCache() { delete data_.load(); }

    /// `T` derives from `Data`, and is the same type in every call.
    template <class T>
    T& get_or_create() const {
        Data* existing = data_;
        if (existing)
            return static_cast<T&>(*existing);
        auto created = std::make_unique<T>();
        return data_.compare_exchange_strong(existing, created.get()) ? *created.release()
                                                                      : static_cast<T&>(*existing);
    }

private:
    mutable std::atomic<Data*> data_ = nullptr;
};

} // namespace tz::detail
