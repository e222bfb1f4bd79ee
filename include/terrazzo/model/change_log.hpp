#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/revision.hpp>

#include <vector>

namespace tz {

/// Lists the edited slots of an array, most recent first, each once. Its memory is proportional to the
/// number of slots, not the number of edits, and it serves any number of readers.
class TERRAZZO_API ChangeLog {
public:
    const Revision& revision() const { return counter_.current(); }

    void record(std::uint32_t slot);
    /// Removes a recorded slot. Readers that have not seen its last edit no longer share the log.
    void erase(std::uint32_t slot);

    /// Calls `visit(std::uint32_t slot)` for each slot that was edited after the revision count `count`.
    template <class Visit>
    void for_each_after(std::uint64_t count, Visit&& visit) const {
        for (std::uint32_t slot = newest_; slot != no_slot && nodes_[slot].count > count;
             slot = nodes_[slot].older)
            visit(slot);
    }

private:
    static constexpr std::uint32_t no_slot = UINT32_MAX;

    struct Node {
        std::uint64_t count = 0; ///< The revision count of the slot's last edit.
        std::uint32_t older = no_slot;
        std::uint32_t newer = no_slot;
    };

    void unlink(std::uint32_t slot);

    std::vector<Node> nodes_;
    std::uint32_t newest_ = no_slot;
    RevisionCounter counter_;
};

} // namespace tz
