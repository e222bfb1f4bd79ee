#include "support/painted_maps.hpp"
#include "support/temporary_directory.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <set>
#include <thread>

namespace tz::test {
namespace {

using ::testing::HasSubstr;

std::string encode_solid_png(Color color) {
    return *encode_image(make_image({4, 4}, [&](Point) { return color; }), ImageFormat::Png);
}

std::string make_image_layer_map(const std::string& image) {
    return R"(<map width="2" height="1" tilewidth="4" tileheight="4" backgroundcolor="#0000ff">
              <imagelayer><image source=")" +
           image + R"("/></imagelayer></map>)";
}

TEST(Picture, AStreamedPngEqualsOneFrameOfTheWholeMap) {
    const ImageCache images;
    const Map map = make_random_map(images, {{8, 8}, {64, 48}, Orientation::Isometric}, 3);
    Picture picture(map);
    double progress = 0;
    picture.progress = [&](double fraction) {
        EXPECT_GT(fraction, std::exchange(progress, fraction));
        return true;
    };
    const TemporaryDirectory directory;
    ASSERT_TRUE(picture.save(directory / "map.png", images));
    EXPECT_EQ(progress, 1);

    picture.progress = {};
    const Image saved = *decode_image(directory.read("map.png"));
    EXPECT_EQ(saved, *picture.render(images));
    const Camera camera{{0, 0, picture.area.width, picture.area.height}, to_rect(picture.area).center()};
    EXPECT_EQ(count_differing_pixels(
                  saved, render_on_cpu(Scene(map).frame(camera), images, saved.size(), Sampling::Smooth), 2),
              0);
}

TEST(Picture, AWorldSpansItsMaps) {
    const ImageCache images;
    Map map({{1, 1}, {4, 4}});
    map.add_layer({}).tiles()->set({}, map.cell({make_solid_color_tileset(images, "t", {4, 4}, {red})}));
    const Image image = *Picture({{&map, {-8, 0}}, {&map, {0, 2}}}).render(images);
    EXPECT_EQ(image, make_image({12, 6}, [](Point p) {
                  return (p.x < 4 && p.y < 4) || (p.x >= 8 && p.y >= 2) ? red : transparent;
              }));
}

TEST(Picture, AFailedSaveLeavesTheOldFileAndNothingElse) {
    const TemporaryDirectory directory;
    const Map map({{4, 4}, {16, 16}});
    Picture picture(map);
    EXPECT_THAT(picture.save(directory / "absent/map.png").error().text(), HasSubstr("absent/map.png"));
    picture.progress = [](double) { return false; };
    for (const double scale : {0.001, 20.0, 1e9}) {
        picture.scale = {scale, scale};
        EXPECT_FALSE(picture.save(directory.write("map.png", "old")));
    }
    EXPECT_EQ(directory.read("map.png"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(directory.path()), {}), 1);
}

TEST(Picture, SavesOnTheExecutorOfItsCache) {
    const TemporaryDirectory directory;
    const Map map({{64, 64}, {16, 16}});
    Picture picture(map);
    std::set<std::thread::id> threads;
    picture.progress = [&](double) {
        threads.insert(std::this_thread::get_id());
        return true;
    };
    int job_count = 0;
    const Executor executor(
        [&](const Executor::Job& job) {
            ++job_count;
            job();
        },
        4);
    ASSERT_TRUE(picture.save(directory / "map.png", ImageCache({.executor = executor})));
    EXPECT_GT(job_count, 0);
    EXPECT_EQ(threads, std::set{std::this_thread::get_id()});
}

TEST(Picture, AnExceptionInTheFirstStripReachesTheCaller) {
    const TemporaryDirectory directory;
    const Map map({{32, 2000}, {16, 16}});
    Picture picture(map);
    // The other threads fill the queue and block while the first strip is pending.
    constexpr int max_pending_strip_count = 16;
    std::atomic<int> started_count = 0;
    picture.overlay = [&](DrawList&, const View& view) {
        ++started_count;
        if (view.viewport.y > 0)
            return;
        while (started_count <= max_pending_strip_count)
            std::this_thread::yield();
        throw std::runtime_error("overlay failed");
    };
    const Executor pool = Executor::make_thread_pool(2);
    const Executor executor([&](Executor::Job job) { pool.submit(std::move(job)); }, 2);
    EXPECT_THROW(std::ignore = picture.save(directory / "map.png", ImageCache({.executor = executor})),
                 std::runtime_error);
    EXPECT_FALSE(std::filesystem::exists(directory / "map.png"));
}

TEST(Picture, ReportsAnUnknownLayerInItsRange) {
    const Map map({{1, 1}, {4, 4}});
    Picture picture(map);
    picture.options.layers = LayerRange::only("Absent");
    EXPECT_THAT(picture.render().warnings(),
                ::testing::ElementsAre(::testing::Field(&Diagnostic::code, ErrorCode::NotFound)));
}

class ImageCacheTest : public ::testing::Test {
protected:
    Result<Image> render(const std::string& path) const {
        const Map map = *load_map(path, {files});
        return Picture(map).render(images);
    }

    std::shared_ptr<MemoryFileSystem> files = std::make_shared<MemoryFileSystem>();
    ImageCache images{{files}};
};

TEST_F(ImageCacheTest, SharesAnImageUntilItIsForgotten) {
    files->add("a.png", encode_solid_png(red));
    const ImageRef image{"a.png", nullptr, {4, 4}};
    const std::shared_ptr<const Canvas> first = images.get(image);
    files->add("a.png", encode_solid_png(green));
    images.forget_unused();
    images.forget_unused();
    EXPECT_EQ(images.get(image), first);
    images.forget("a.png");
    EXPECT_EQ(images.get(image)->pixels()[0], premultiplied(green));

    const std::weak_ptr<const Canvas> unused = images.get(image);
    images.forget_unused();
    images.forget_unused();
    EXPECT_TRUE(unused.expired());
}

TEST_F(ImageCacheTest, ABrokenImageIsOneWarning) {
    files->add("a.png", encode_solid_png(red).substr(0, 50));
    files->add("map.tmx", make_image_layer_map("a.png"));
    const Result<Image> image = render("map.tmx");
    ASSERT_EQ(image.warnings().size(), 1U);
    EXPECT_EQ(image.warnings()[0].file, "a.png");
    EXPECT_TRUE(render("map.tmx").warnings().empty());
}

TEST_F(ImageCacheTest, AMapServesAsAnImageWithItsBackground) {
    files->add("a.png", encode_solid_png(red));
    files->add("inner.tmx", make_image_layer_map("a.png"));
    files->add("outer.tmx", make_image_layer_map("inner.tmx"));
    EXPECT_EQ(*render("outer.tmx"), make_image({8, 4}, [](Point p) { return p.x < 4 ? red : blue; }));
}

TEST_F(ImageCacheTest, OneMemoryLimitCoversAllImagesAndMapsUsedAsImages) {
    // Each image takes 1 MiB, and rendering the map needs 1.5 MiB more for one strip.
    files->add("a.png", *encode_image(Image({512, 512}), ImageFormat::Png));
    for (const char* path : {"b.tmx", "c.tmx", "d.tmx"})
        files->add(path, R"(<map width="32" height="32" tilewidth="16" tileheight="16"/>)");
    const ImageCache limited({.files = files, .limits = {.memory_bytes = 4 << 20}});
    EXPECT_NE(limited.get({"a.png"}), nullptr);
    EXPECT_NE(limited.get({"b.tmx"}), nullptr);
    EXPECT_EQ(limited.get({"c.tmx"}), nullptr);
    EXPECT_THAT(limited.take_warnings(),
                ::testing::ElementsAre(
                    ::testing::AllOf(::testing::Field(&Diagnostic::code, ErrorCode::LimitExceeded),
                                     ::testing::Field(&Diagnostic::message, HasSubstr("memory_bytes")))));
    const Map large({{64, 64}, {16, 16}});
    EXPECT_EQ(Picture(large).render(limited).error().code, ErrorCode::LimitExceeded);

    limited.forget_unused();
    limited.forget_unused();
    EXPECT_NE(limited.get({"d.tmx"}), nullptr);
}

TEST_F(ImageCacheTest, MapsThatAreEachOthersImageTerminate) {
    files->add("a.tmx", make_image_layer_map("b.tmx"));
    files->add("b.tmx", make_image_layer_map("a.tmx"));
    EXPECT_EQ(((*render("a.tmx"))[{0, 0}]), blue);
}

} // namespace
} // namespace tz::test
