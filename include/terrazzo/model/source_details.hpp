#pragma once

#include <memory>
#include <utility>

namespace tz {

namespace format {
struct SourceData;
}

/// What a loaded file contained besides the model: comments, unknown fields, its version, its line endings
/// and its compressed tile data. Saving reproduces them. Opaque, immutable and cheap to copy; assign `{}` to
/// discard them.
class SourceDetails {
public:
    SourceDetails() = default;
    explicit SourceDetails(std::shared_ptr<const format::SourceData> data) : data_(std::move(data)) {}

    /// Null unless the owner was loaded from a file.
    const format::SourceData* get_data() const { return data_.get(); }

    /// Always true: the details do not affect the meaning of their owner.
    friend bool operator==(const SourceDetails&, const SourceDetails&) { return true; }

private:
    std::shared_ptr<const format::SourceData> data_;
};

} // namespace tz
