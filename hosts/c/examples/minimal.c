// A player runs across a floor, and a camera follows.

#include <camera_kit.h>
#include <stdio.h>
#include <stdlib.h>

static void check(CkStatus status) {
    if (status != CK_OK) {
        fprintf(stderr, "%s\n", ck_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    CkWorldOptions options = {.size = sizeof options, .axes = CK_AXES_RIGHT_HANDED_Y_UP, .units_per_metre = 1};
    CkWorld world;
    check(ck_world_create(&options, &world));

    CkVec3 corners[] = {{-50, 0, -50}, {50, 0, -50}, {50, 0, 50}, {-50, 0, 50}};
    uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    CkMesh floor = {.size = sizeof floor, .vertices = corners, .vertex_count = 4, .indices = indices, .index_count = 6};
    check(ck_world_set_mesh(world, 100, &floor));

    CkCameras cameras;
    check(ck_cameras_create(world, &cameras));
    CkSubject player = {.size = sizeof player, .id = 1};
    CkView view = {.size = sizeof view};

    for (int i = 0; i < 120; i++) {
        // Move the character relative to the view.
        const float dt = 1.0f / 60;
        CkVec3 heading;
        check(ck_move_direction(cameras, &(CkVec2){0, 1}, &heading));
        player.feet.x += heading.x * 5 * dt;
        player.feet.z += heading.z * 5 * dt;
        player.facing = heading;

        // Ask for each camera that applies, update, and draw with view.view_matrix and view.projection.
        CkLook look = {.size = sizeof look, .stick = {0.5f, 0}};
        CkFrame frame = {.size = sizeof frame, .dt = dt, .subjects = &player, .subject_count = 1, .look = &look};
        check(ck_request(cameras, "follow", NULL));
        check(ck_update(cameras, &frame, &view));
    }
    printf("the eye is at %.2f, %.2f, %.2f\n", view.pose.position.x, view.pose.position.y, view.pose.position.z);

    check(ck_cameras_destroy(cameras));
    check(ck_world_destroy(world));
    return EXIT_SUCCESS;
}
