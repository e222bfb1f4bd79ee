#include <terrazzo/model/change_log.hpp>

namespace tz {

void ChangeLog::record(std::uint32_t slot) {
    if (slot >= nodes_.size())
        nodes_.resize(slot + 1);
    unlink(slot);
    if (newest_ != no_slot)
        nodes_[newest_].newer = slot;
    nodes_[slot] = {counter_.increment(), std::exchange(newest_, slot), no_slot};
}

void ChangeLog::erase(std::uint32_t slot) {
    counter_.truncate_log(nodes_[slot].count);
    unlink(slot);
}

void ChangeLog::unlink(std::uint32_t slot) {
    const Node node = std::exchange(nodes_[slot], {});
    if (node.newer != no_slot)
        nodes_[node.newer].older = node.older;
    if (node.older != no_slot)
        nodes_[node.older].newer = node.newer;
    if (newest_ == slot)
        newest_ = node.older;
}

} // namespace tz
