// A world that the game answers for.

#include "harness.h"

// The game's physics is another world of ours, in centimetres with +Z up.
typedef struct {
    Game physics;
    uint32_t largest_batch;
    int heard_of_player;
    // The callbacks try to use these cameras, if they are set.
    CkCameras busy;
    CkStatus status_of_that;
} Engine;

static void answer_sweeps(void *user, const CkSweep *sweeps, CkHit *hits, uint32_t count, const CkFilter *filter) {
    Engine *engine = user;
    for (uint32_t i = 0; i < count; i++) {
        OK(ck_world_sweep(engine->physics.world, &sweeps[i], filter, &hits[i]));
    }
    engine->largest_batch = count > engine->largest_batch ? count : engine->largest_batch;
    engine->heard_of_player |= filter->ignored_count > 0 && filter->ignored[0] == PLAYER;
    if (engine->busy.id) {
        engine->status_of_that = ck_warp(engine->busy, PLAYER);
    }
}

static void answer_overlap(void *user, const CkSphere *sphere, CkOverlap *overlap, const CkFilter *filter) {
    Engine *engine = user;
    OK(ck_world_overlap(engine->physics.world, sphere, filter, overlap));
}

void test_callbacks(void) {
    CkWorldOptions options = {.size = sizeof options, .axes = CK_AXES_LEFT_HANDED_Z_UP, .units_per_metre = 100};
    Engine engine = {.physics = start(&options)};
    add_quad(&engine.physics, WALL, CK_SURFACE_SOLID, (CkVec3){-150, -900, -900}, (CkVec3){-150, 900, -900},
             (CkVec3){-150, 900, 900}, (CkVec3){-150, -900, 900});
    options.sweep = answer_sweeps;
    options.user = &engine;
    CkWorld half_made;
    REFUSED(ck_world_create(&options, &half_made), CK_ERROR_INVALID, "both");
    options.overlap = answer_overlap;
    Game game = start(&options);

    game.look.filtered_stick.x = 0.3f;
    engine.physics.look = game.look;
    play(&game, "follow", 40);
    play(&engine.physics, "follow", 40);
    EXPECT(game.view.pose.position.x > -150 && game.view.pose.position.x < -50);
    EXPECT(distance(game.view.pose.position, engine.physics.view.pose.position) < 0.5f);
    EXPECT(engine.largest_batch > 1);
    EXPECT(engine.heard_of_player);
    REFUSED(ck_world_remove_mesh(game.world, WALL), CK_ERROR_INVALID, "no meshes");

    engine.busy = game.cameras;
    play(&game, "follow", 1);
    EXPECT(engine.status_of_that == CK_ERROR_BUSY);
    finish(&game);
    finish(&engine.physics);
}
