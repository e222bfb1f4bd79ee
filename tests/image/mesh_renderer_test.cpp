#include "support/painted_maps.hpp"

#include <terrazzo/draw/primitives.hpp>

#include <gmock/gmock.h>

#include <set>

namespace tz::test {
namespace {

struct DeviceLog {
    std::set<TextureId> textures;
    std::map<MeshId, std::vector<Vertex>> meshes;
    int texture_update_count = 0;
    int mesh_update_count = 0;
    int draw_count = 0;
    bool can_create_textures = true;
};

/// Checks that each call refers to what exists, and counts the calls.
class RecordingDevice final : public RenderDevice {
public:
    explicit RecordingDevice(DeviceLog& log) : log_(log) {}

    DeviceFeatures get_features() override {
        return {.max_texture_side = 600, .mesh_storage = DeviceFeatures::MeshStorage::Retained};
    }
    Result<> create_texture(TextureId id, Size, Sampling) override {
        if (!log_.can_create_textures)
            return make_error(ErrorCode::DeviceError, "out of video memory");
        EXPECT_TRUE(log_.textures.insert(id).second);
        return Success{};
    }
    void update_texture(TextureId id, Point corner, const Canvas& pixels) override {
        const IntRect area = pixels.bounds().moved(corner);
        EXPECT_TRUE(log_.textures.contains(id) && intersection(area, {0, 0, 600, 600}) == area);
        ++log_.texture_update_count;
    }
    void destroy_texture(TextureId id) override { EXPECT_EQ(log_.textures.erase(id), 1U); }
    void create_mesh(MeshId id) override { EXPECT_TRUE(log_.meshes.try_emplace(id).second); }
    void update_mesh(MeshId id, std::span<const Vertex> vertices) override {
        log_.meshes.at(id).assign(vertices.begin(), vertices.end());
        ++log_.mesh_update_count;
    }
    void destroy_mesh(MeshId id) override { EXPECT_EQ(log_.meshes.erase(id), 1U); }
    void draw_mesh(const MeshDraw& draw) override {
        EXPECT_TRUE(log_.textures.contains(draw.texture) &&
                    std::ranges::equal(log_.meshes.at(draw.mesh), draw.vertices));
        ++log_.draw_count;
    }

private:
    DeviceLog& log_;
};

class MeshRendererTest : public ::testing::Test {
protected:
    static constexpr IntRect screen{0, 0, 96, 64};

    MeshRendererTest() {
        map.add_layer({}).tiles()->fill(
            {0, 0, 9, 9}, map.cell({make_solid_color_tileset(images, "t", {16, 16}, {red}), 0}));
    }

    ImageCache images;
    Map map{{{9, 9}, {16, 16}}};
    Scene scene{map};
    DeviceLog log;
    std::optional<MeshRenderer> renderer{std::in_place, std::make_unique<RecordingDevice>(log), images};
};

TEST_F(MeshRendererTest, ScrollingOverResidentPagesUploadsNothing) {
    for (int frame = 0; frame < 3; ++frame)
        renderer->draw(scene.frame({screen, {60, 60}}));
    log.texture_update_count = log.mesh_update_count = log.draw_count = 0;
    for (int frame = 0; frame < 10; ++frame)
        renderer->draw(scene.frame({screen, {60.0 + frame, 60}}));
    EXPECT_EQ(log.texture_update_count + log.mesh_update_count, 0);
    EXPECT_EQ(log.draw_count, 10);
}

TEST_F(MeshRendererTest, AnImageThatChangesInEveryFrameUsesBoundedResources) {
    for (int frame = 0; frame < 100; ++frame) {
        DrawList list;
        draw_image(list, {.viewport = screen}, images.add("fog", Canvas({200, 200})), {0, 0, 9.0 + frame, 9});
        renderer->draw(list);
    }
    EXPECT_EQ(log.texture_update_count, 100);
    EXPECT_EQ(log.textures.size(), 1U);
    EXPECT_LE(log.meshes.size(), 10U);
    renderer.reset();
    EXPECT_TRUE(log.textures.empty() && log.meshes.empty());
}

TEST_F(MeshRendererTest, RecoversFromALostOrFailingDevice) {
    renderer->draw(scene.frame({screen}));
    renderer->forget_textures();
    EXPECT_TRUE(log.textures.empty() && log.meshes.empty());
    log = {.can_create_textures = false};
    renderer->draw(scene.frame({screen}));
    EXPECT_EQ(images.take_warnings().at(0).message, "out of video memory");
    log.can_create_textures = true;
    renderer->draw(scene.frame({screen}));
    EXPECT_EQ(log.draw_count, 1);
}

TEST_F(MeshRendererTest, WarnsIfABlendModeNeedsReadback) {
    map.layers[0].style.blend = BlendMode::Overlay;
    renderer->draw(scene.frame({screen}));
    EXPECT_THAT(images.take_warnings().at(0).message, ::testing::HasSubstr("read_pixels"));
    EXPECT_EQ(log.draw_count, 1);
}

} // namespace
} // namespace tz::test
