#include <terrazzo/image/image_cache.hpp>

#include <gmock/gmock.h>

#include <mutex>

namespace tz::test {
namespace {

class CachedImages : public ::testing::Test {
protected:
    std::shared_ptr<MemoryFileSystem> files = std::make_shared<MemoryFileSystem>();
    ImageCache cache{LoadOptions{files}};
    Map map;

    CachedImages() {
        for (const char* path : {"a.ppm", "b.ppm"}) {
            files->add(path, "P6 1 1 255\nabc");
            ImageLayer layer;
            layer.image = {path, nullptr, {1, 1}};
            map.add_layer({path, layer});
        }
    }

    const ImageRef& image(std::size_t index) const { return map.layers[index].image()->image; }
};

TEST_F(CachedImages, PreloadingReportsItsProgressAndSkipsWhatIsRefused) {
    std::mutex mutex;
    std::vector<double> fractions;
    cache.preload(map, [&](double fraction) {
        const std::lock_guard lock(mutex);
        fractions.push_back(fraction);
        return fraction == 0;
    });
    EXPECT_THAT(fractions, ::testing::UnorderedElementsAre(0, 0.5));
    files->add("a.ppm", "");
    files->add("b.ppm", "");
    EXPECT_NE(cache.get(image(0)) == nullptr, cache.get(image(1)) == nullptr);
}

TEST_F(CachedImages, AChangedImageThatIsBrokenKeepsItsOldPixels) {
    const auto before = cache.get(image(0));
    ASSERT_TRUE(before);
    files->add("a.ppm", "P6 1 1 255\n");
    cache.forget("a.ppm");
    EXPECT_EQ(cache.get(image(0)), before);
    EXPECT_EQ(cache.take_warnings().size(), 1U);
    files->add("a.ppm", "P6 1 1 255\nxyz");
    cache.forget("a.ppm");
    EXPECT_THAT(cache.get(image(0)), ::testing::AllOf(::testing::NotNull(), ::testing::Ne(before)));
}

} // namespace
} // namespace tz::test
