#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace tz::path {

/// A monotone priority queue that orders its entries only to within a bucket's width; each bucket is a stack.
/// A best-first search stays exact with it if a cell is queued again whenever its cost improves.
class BucketQueue {
public:
    struct Entry {
        double key = 0;
        std::size_t index = 0; ///< Of a cell, in a row-major array.
    };

    /// `bucket_count` is a power of two. Keys beyond so many buckets are slower, but fewer buckets stay in
    /// the cache.
    void reset(double bucket_width, int bucket_count) {
        for (std::int64_t bucket = current_; ring_size_ > 0; ++bucket) {
            ring_size_ -= get_bucket(bucket).size();
            get_bucket(bucket).clear();
        }
        overflow_.clear();
        buckets_.resize(std::max<std::size_t>(buckets_.size(), bucket_count));
        ring_mask_ = bucket_count - 1;
        bucket_width_ = bucket_width;
        buckets_per_unit_ = 1 / bucket_width;
        base_key_ = -HUGE_VAL;
    }

    void push(const Entry& entry) {
        if (const double bucket = (entry.key - base_key_) * buckets_per_unit_; bucket < end_bucket_)
            [[likely]] {
            get_bucket(std::max(static_cast<std::int64_t>(bucket), current_))
                .emplace_back(entry.key, entry.index);
            ++ring_size_;
        } else {
            push_overflow(entry.key, entry.index);
        }
    }

    /// Moves the newest entries of the lowest bucket to `buffer`, and returns them. The result is empty only
    /// if the queue is.
    std::span<Entry> pop(std::span<Entry> buffer) {
        if (get_bucket(current_).empty() && !advance())
            return {};
        std::vector<Entry>& bucket = get_bucket(current_);
        const std::size_t count = std::min(bucket.size(), buffer.size());
        std::copy_n(bucket.rbegin(), count, buffer.begin());
        bucket.erase(bucket.end() - static_cast<std::ptrdiff_t>(count), bucket.end());
        ring_size_ -= count;
        return buffer.first(count);
    }

    /// After `pop`: a lower bound of the keys of those entries and of all later ones.
    double min_key() const { return min_key_; }

private:
    std::vector<Entry>& get_bucket(std::int64_t index) { return buckets_[index & ring_mask_]; }
    [[gnu::noinline]] void push_overflow(double key, std::size_t index);
    [[gnu::noinline]] Entry pop_overflow();
    /// Moves to the next non-empty bucket. Returns false if there is none.
    bool advance();

    std::vector<std::vector<Entry>> buckets_; ///< A ring that starts at `current_`.
    std::int64_t ring_mask_ = 0;
    std::size_t ring_size_ = 0;
    std::vector<Entry> overflow_; ///< A min-heap of the entries beyond the ring.
    double bucket_width_ = 1;
    double buckets_per_unit_ = 1;
    double base_key_ = -HUGE_VAL; ///< The lower bound of bucket 0.
    double min_key_ = -HUGE_VAL;
    std::int64_t current_ = 0;
    double end_bucket_ = 0; ///< The first bucket beyond the ring.
};

} // namespace tz::path
