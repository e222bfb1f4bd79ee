#include "support/layouts.hpp"

#include <terrazzo/grid/object_index.hpp>

#include <gmock/gmock.h>

#include <map>
#include <random>

namespace tz::test {
namespace {

std::vector<ObjectId> list_ids(const ObjectLayer& layer) {
    std::vector<ObjectId> ids;
    for (const Object& object : layer)
        ids.push_back(object.id);
    return ids;
}

TEST(ObjectLayer, AgreesWithAVectorAfterManyInsertionsAndRemovals) {
    std::minstd_rand random(1);
    ObjectLayer layer;
    std::vector<ObjectId> expected;
    // The layer grows to several blocks and shrinks again. Insertions at index 5 exhaust the order keys.
    for (int step = 1; step <= 12'000; ++step) {
        if (expected.empty() || random() % 10 < (step < 5000 ? 8U : 2U)) {
            const std::size_t index = (step % 2 == 0 ? 5 : random()) % (expected.size() + 1);
            layer.insert(index, {.id = ObjectId{step}});
            expected.insert(expected.begin() + index, ObjectId{step});
            ASSERT_EQ(layer.get_index(layer.get_slot(*layer.find(ObjectId{step}))), index);
        } else {
            const std::size_t index = random() % expected.size();
            ASSERT_EQ(layer.remove(index).id, expected[index]);
            ASSERT_EQ(layer.find(expected[index]), nullptr);
            expected.erase(expected.begin() + index);
        }
        if (step % 500 == 0) {
            ASSERT_EQ(list_ids(layer), expected);
            ASSERT_TRUE(std::ranges::is_sorted(layer, {}, [&](const Object& object) {
                return layer.get_order_key(layer.get_slot(object));
            }));
        }
    }
}

TEST(ObjectLayer, FindsARemainingObjectWithARepeatedId) {
    for (const std::size_t count : {3, 30}) {
        ObjectLayer layer(std::vector(count, Object{.id = ObjectId{7}}));
        for (; !layer.empty(); layer.remove(0))
            ASSERT_NE(layer.find(ObjectId{7}), nullptr);
        EXPECT_EQ(layer.find(ObjectId{7}), nullptr);
    }
}

void edit_randomly(ObjectLayer& layer) {
    const int scale = 1 << generate_int(0, 30);
    const Object object{.id = ObjectId{generate_int(1, 1000)},
                        .position = to_vec2(Point{generate_int(-500, 500), generate_int(-500, 500)}),
                        .size = {generate_double(0, scale), generate_double(0, 50)},
                        .rotation = generate_double(0, 360)};
    const int operation = layer.empty() ? 0 : generate_int(0, 3);
    if (operation < 2)
        layer.add(object);
    else if (const std::size_t index = generate_int(0, static_cast<int>(layer.size()) - 1); operation == 2)
        layer.edit(index, [&](Object& edited) { edited = object; });
    else
        layer.remove(index);
}

TEST(ObjectLayer, ItsChangeLogKeepsAMirrorCurrent) {
    EXPECT_TRUE(rc::check([] {
        ObjectLayer layer;
        std::map<ObjectSlot, ObjectId> mirror;
        Revision seen;
        for (int round = 0; round < 5; ++round) {
            for (int count = generate_int(0, 6); count > 0; --count)
                edit_randomly(layer);
            layer.for_each_change(std::exchange(seen, layer.revision()), [&](ObjectSlot slot) {
                if (layer.is_occupied(slot))
                    mirror[slot] = layer[slot].id;
                else
                    mirror.erase(slot);
            });
            RC_ASSERT(mirror.size() == layer.size());
            for (const Object& object : layer)
                RC_ASSERT(mirror.at(layer.get_slot(object)) == object.id);
        }
    }));
}

TEST(ObjectIndex, AgreesWithALinearSearchAfterEdits) {
    EXPECT_TRUE(rc::check([] {
        const Grid grid(generate_layout());
        ObjectLayer layer;
        for (int round = 0; round < 30; ++round) {
            edit_randomly(layer);
            const Rect area{generate_double(-500, 500), generate_double(-500, 500), generate_double(1, 100),
                            60};
            std::vector<ObjectSlot> found;
            ObjectIndex::get_synchronized(layer, grid).query(area, found);
            std::vector<ObjectSlot> expected;
            for (const Object& object : layer)
                if (compute_object_bounds(grid, object).overlaps(area))
                    expected.push_back(layer.get_slot(object));
            RC_ASSERT(std::ranges::is_permutation(found, expected));
        }
    }));
}

} // namespace
} // namespace tz::test
