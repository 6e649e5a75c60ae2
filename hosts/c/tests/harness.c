#include "harness.h"

void expect(int holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: expected %s\nthe last error was: %s\n", file, line, condition, ck_last_error());
        exit(EXIT_FAILURE);
    }
}

Game start(const CkWorldOptions *options) {
    Game game = {
        .subjects = {{.size = sizeof(CkSubject), .id = PLAYER},
                     {.size = sizeof(CkSubject), .id = OTHER, .role = CK_ROLE_ACTOR}},
        .subject_count = 1,
        .look = {.size = sizeof(CkLook)},
        .view = {.size = sizeof(CkView)},
    };
    OK(ck_world_create(options, &game.world));
    OK(ck_cameras_create(game.world, &game.cameras));
    return game;
}

void finish(Game *game) {
    OK(ck_cameras_destroy(game->cameras));
    OK(ck_world_destroy(game->world));
}

CkFrame frame_of(const Game *game) {
    return (CkFrame){.size = sizeof(CkFrame),
                     .dt = 1.0f / 60,
                     .subjects = game->subjects,
                     .subject_count = game->subject_count,
                     .look = &game->look};
}

void play(Game *game, const char *camera, int frames) {
    CkFrame frame = frame_of(game);
    for (int i = 0; i < frames; i++) {
        OK(ck_request(game->cameras, camera, NULL));
        OK(ck_update(game->cameras, &frame, &game->view));
    }
}

void add_quad(Game *game, uint64_t id, uint32_t surface, CkVec3 a, CkVec3 b, CkVec3 c, CkVec3 d) {
    CkVec3 corners[] = {a, b, c, d};
    uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    CkMesh mesh = {.size = sizeof mesh,
                   .surface = surface,
                   .vertices = corners,
                   .vertex_count = 4,
                   .indices = indices,
                   .index_count = 6};
    OK(ck_world_set_mesh(game->world, id, &mesh));
}

void add_wall(Game *game, uint32_t surface, float z) {
    add_quad(game, WALL, surface, (CkVec3){-10, -10, z}, (CkVec3){10, -10, z}, (CkVec3){10, 10, z},
             (CkVec3){-10, 10, z});
}

CkStatus load_rig(Game *game, const char *text) {
    return ck_load_rig(game->cameras, text, strlen(text));
}

int is_active(const Game *game, const char *camera) {
    const char *name = "";
    OK(ck_active_camera(game->cameras, &name));
    return strcmp(name, camera) == 0;
}

int has_event(const Game *game, uint32_t kind, const char *name) {
    for (uint32_t i = 0; i < game->view.event_count; i++) {
        CkEvent event = {.size = sizeof event, .name = ""};
        OK(ck_event(game->cameras, i, &event));
        if (event.kind == kind && strcmp(event.name, name) == 0) {
            return 1;
        }
    }
    return 0;
}

float distance(CkVec3 a, CkVec3 b) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

// The argument is a .glb file with the sample level's markup.
int main(int count, char **arguments) {
    EXPECT(count == 2);
    test_refusals();
    test_spaces();
    test_callbacks();
    test_features(arguments[1]);
    puts("the C interface passes");
    return EXIT_SUCCESS;
}
