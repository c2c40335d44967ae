// Adding, dragging and deleting landmarks with the pointer, and undoing that, without OpenGL.
#include "viewer/landmark_editor.h"

#include <tafoni/terrain/terrain.h>

#include <gmock/gmock.h>

#include <thread>

namespace tafoni::viewer {
namespace {

/// Flat land at a height of 100 m, seen from 400 m above 500,500. A pixel in the middle is about a metre.
class LandmarkEditing : public testing::Test {
protected:
    LandmarkEditing() {
        const auto flat = std::make_shared<Heightfield>(Heightfield{{3, 3, 100}, {.spacing = 500}});
        Recipe recipe = {&find_generator("terrain"), find_generator("terrain").defaults};
        recipe.parameters.apply(std::array<Setting, 2>{{{"method", "fractal"}, {"roughness", 0.0}}});
        recipe.parameters.find<ElevationInput>("elevation")->value = flat;
        first = recipe.generator->make(recipe.parameters, {}).land().surface;
        session.emplace(cli::ViewRequest{}, Subject{recipe, LandSubject{{first}}});
        streamer.emplace(first, StreamOptions{.workers = 0, .horizon = 2000, .finest_spacing = 4});
        frame = &streamer->settle(view);
    }

    bool point(const Pointer& pointer) { return editor.update(pointer, {view, *frame, {}}, *session); }
    void click(const glm::dvec2& pixel, bool has_control = false) {
        EXPECT_TRUE(point({pixel, true, false, has_control}));
        point({pixel});
    }
    void drag(const glm::dvec2& from, const glm::dvec2& to, bool has_shift = false) {
        for (const double share : {0.0, 0.5, 1.0})
            EXPECT_TRUE(point({from + (to - from) * share, true, has_shift}));
        point({to});
    }
    const std::vector<Landmark>& landmarks() { return *session->landmarks(); }

    const View view = {.eye = {500, 500, 500},
                       .forward = {0, -1, 0},
                       .up = {0, 0, -1},
                       .field_of_view = 90,
                       .width = 800,
                       .height = 800};
    std::shared_ptr<const Surface> first;
    std::optional<Session> session;
    std::optional<Streamer> streamer;
    const Frame* frame = nullptr;
    LandmarkEditor editor;
};

TEST_F(LandmarkEditing, AddsDragsDeletesAndUndoes) {
    EXPECT_FALSE(point({{400, 400}, true}));
    point({});
    editor.begin_adding(LandmarkKind::lake);
    click({500, 300});
    ASSERT_EQ(landmarks().size(), 1);
    EXPECT_EQ(landmarks()[0].kind, LandmarkKind::lake);
    EXPECT_EQ(landmarks()[0].at, glm::dvec2(600, 400));

    drag({503, 301}, {303, 451});
    EXPECT_EQ(landmarks()[0].at, glm::dvec2(400, 550));
    editor.delete_selected(*session);
    EXPECT_TRUE(landmarks().empty());

    session->undo();
    EXPECT_EQ(landmarks().at(0).at, glm::dvec2(400, 550));
    session->undo();
    EXPECT_EQ(landmarks().at(0).at, glm::dvec2(600, 400));
    session->undo();
    session->undo();
    EXPECT_TRUE(landmarks().empty());
    session->redo();
    EXPECT_EQ(landmarks().size(), 1);
}

TEST_F(LandmarkEditing, DrawsALineAndMovesItsPointsOrAllOfIt) {
    editor.begin_adding(LandmarkKind::road);
    click({300, 400});
    EXPECT_TRUE(landmarks().empty());
    click({400, 400});
    click({400, 500}, /*has_control=*/true);
    drag({300, 400}, {300, 350});
    drag({400, 400}, {410, 400}, /*has_shift=*/true);
    EXPECT_THAT(landmarks().at(0).points,
                testing::ElementsAre(glm::dvec2(410, 450), glm::dvec2(510, 500), glm::dvec2(510, 600)));
}

TEST_F(LandmarkEditing, AnEditSharesTheLandAndSaysWhatChanged) {
    session->change_landmarks({{.at = {500, 500}, .size = {40}, .height = 120}}, "");
    std::optional<Subject> subject;
    while (!(subject = session->poll())) std::this_thread::yield();
    const auto& edited = std::get<LandSubject>(subject->content);
    EXPECT_EQ(edited.edited_from.lock(), first);
    EXPECT_EQ(edited.land.surface->sample({500, 0, 500}, 1).height, 120);
    ASSERT_EQ(edited.changed.size(), 1);
    EXPECT_NEAR(edited.changed[0].high.x, 570, 2);
}

}  // namespace
}  // namespace tafoni::viewer
