#include "path/search/bucket_queue.hpp"

namespace tz::path {
namespace {

/// Standard libraries order equal keys differently, so the index breaks ties.
constexpr auto get_heap_key = [](const BucketQueue::Entry& entry) {
    return std::pair(entry.key, entry.index);
};

} // namespace

void BucketQueue::push_overflow(double key, std::size_t index) {
    overflow_.push_back({key, index});
    std::ranges::push_heap(overflow_, std::greater(), get_heap_key);
}

BucketQueue::Entry BucketQueue::pop_overflow() {
    std::ranges::pop_heap(overflow_, std::greater(), get_heap_key);
    const Entry entry = overflow_.back();
    overflow_.pop_back();
    return entry;
}

bool BucketQueue::advance() {
    if (ring_size_ == 0) {
        if (overflow_.empty())
            return false;
        current_ = 0;
        base_key_ = buckets_[0].emplace_back(pop_overflow()).key;
        ring_size_ = 1;
    }
    while (get_bucket(current_).empty())
        ++current_;
    min_key_ = base_key_ + static_cast<double>(current_) * bucket_width_;
    end_bucket_ = static_cast<double>(current_ + ring_mask_ + 1);
    while (!overflow_.empty() && (overflow_.front().key - base_key_) * buckets_per_unit_ < end_bucket_)
        push(pop_overflow());
    return true;
}

} // namespace tz::path
