// The same game in each set of axes and units gives the same picture.

#include "harness.h"

typedef struct {
    uint32_t axes;
    CkVec3 right, up, ahead;
} Axes;

static const Axes ALL_AXES[] = {
    {CK_AXES_RIGHT_HANDED_Y_UP, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
    {CK_AXES_LEFT_HANDED_Y_UP, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {CK_AXES_RIGHT_HANDED_Z_UP, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    {CK_AXES_LEFT_HANDED_Z_UP, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}},
};

static CkVec3 plus_scaled(CkVec3 a, CkVec3 b, float scale) {
    return (CkVec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static CkVec3 cross(CkVec3 a, CkVec3 b) {
    return (CkVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static CkVec3 rotated(CkQuat q, CkVec3 v) {
    CkVec3 axis = {q.x, q.y, q.z};
    return plus_scaled(v, cross(axis, plus_scaled(cross(axis, v), v, q.w)), 2);
}

// A point so many metres right, up and ahead.
static CkVec3 point(const Axes *axes, float units, float right, float up, float ahead) {
    CkVec3 sum = plus_scaled((CkVec3){0, 0, 0}, axes->right, right * units);
    sum = plus_scaled(sum, axes->up, up * units);
    return plus_scaled(sum, axes->ahead, ahead * units);
}

static void transform(const float matrix[16], float v[4]) {
    float given[] = {v[0], v[1], v[2], v[3]};
    for (int row = 0; row < 4; row++) {
        v[row] = matrix[row] * given[0] + matrix[4 + row] * given[1] + matrix[8 + row] * given[2] +
                 matrix[12 + row] * given[3];
    }
}

// Where a landmark is in the picture and in depth, after the view has turned right into a wall that has been moved and
// turned.
static CkVec3 picture_of_landmark(const Axes *axes, float units, const char *camera) {
    Game game = start(&(CkWorldOptions){.size = sizeof(CkWorldOptions), .axes = axes->axes, .units_per_metre = units});
    add_quad(&game, WALL, CK_SURFACE_SOLID, point(axes, units, -9, -9, 0), point(axes, units, 9, -9, 0),
             point(axes, units, 9, 9, 0), point(axes, units, -9, 9, 0));
    // About the axis that turns right toward ahead, whichever hand that takes.
    CkVec3 axis = cross(axes->right, axes->ahead);
    const float sine = 0.1f;
    CkPose pose = {point(axes, units, 0, 0, -2), {axis.x * sine, axis.y * sine, axis.z * sine, sqrtf(1 - sine * sine)}};
    OK(ck_world_move_mesh(game.world, WALL, &pose));
    game.subjects[0].feet = point(axes, units, 1, 0.5f, 0);
    game.subjects[0].height = 1.5f * units;
    game.look.filtered_stick.x = 0.3f;
    play(&game, camera, 30);

    EXPECT(distance(rotated(game.view.pose.rotation, axes->ahead), game.view.forward) < 1e-4f);
    EXPECT(distance(rotated(game.view.pose.rotation, axes->right), game.view.right) < 1e-4f);
    CkVec3 heading;
    OK(ck_move_direction(game.cameras, &(CkVec2){1, 0}, &heading));
    EXPECT(distance(heading, game.view.right) < 1e-3f);

    CkVec3 landmark = point(axes, units, 3, 1, 5);
    float clip[] = {landmark.x, landmark.y, landmark.z, 1};
    transform(game.view.view_matrix, clip);
    transform(game.view.projection, clip);
    finish(&game);
    return (CkVec3){clip[0] / clip[3], clip[1] / clip[3], clip[2] / clip[3]};
}

void test_spaces(void) {
    const char *cameras[] = {"follow", "isometric"};
    for (int camera = 0; camera < 2; camera++) {
        CkVec3 usual = picture_of_landmark(&ALL_AXES[0], 1, cameras[camera]);
        EXPECT(fabsf(usual.x) < 1 && fabsf(usual.y) < 1);
        for (int axes = 0; axes < 4; axes++) {
            EXPECT(distance(picture_of_landmark(&ALL_AXES[axes], 100, cameras[camera]), usual) < 1e-3f);
        }
    }
}
