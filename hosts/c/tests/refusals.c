// Mistakes that a caller can make, and structs from other versions of the header.

#include "harness.h"

static void null_pointers_are_refused(void) {
    Game game = start(NULL);
    CkFrame frame = frame_of(&game);
    REFUSED(ck_world_create(NULL, NULL), CK_ERROR_NULL, "`world`");
    REFUSED(ck_cameras_create(game.world, NULL), CK_ERROR_NULL, "`cameras`");
    REFUSED(ck_request(game.cameras, NULL, NULL), CK_ERROR_NULL, "`camera`");
    REFUSED(ck_update(game.cameras, NULL, &game.view), CK_ERROR_NULL, "`frame`");
    REFUSED(ck_update(game.cameras, &frame, NULL), CK_ERROR_NULL, "`view`");
    REFUSED(ck_load_rig(game.cameras, NULL, 9), CK_ERROR_NULL, "`bytes`");
    REFUSED(ck_save(game.cameras, NULL), CK_ERROR_NULL, "`json`");
    REFUSED(ck_world_set_mesh(game.world, 1, &(CkMesh){.size = sizeof(CkMesh), .vertex_count = 3}), CK_ERROR_NULL,
            "`vertices`");
    frame.subjects = NULL;
    REFUSED(ck_update(game.cameras, &frame, &game.view), CK_ERROR_NULL, "`subjects`");
    finish(&game);
}

static void stale_handles_are_refused(void) {
    Game old = start(NULL);
    finish(&old);
    Game game = start(NULL);
    REFUSED(ck_request(old.cameras, "follow", NULL), CK_ERROR_HANDLE, "destroyed");
    REFUSED(ck_cameras_destroy(old.cameras), CK_ERROR_HANDLE, "cameras");
    REFUSED(ck_world_remove_mesh(old.world, 1), CK_ERROR_HANDLE, "world");
    REFUSED(ck_warp((CkCameras){0}, PLAYER), CK_ERROR_HANDLE, "zero");
    REFUSED(ck_warp((CkCameras){game.world.id}, PLAYER), CK_ERROR_HANDLE, "cameras");

    CkFrame frame = frame_of(&game);
    OK(ck_world_destroy(game.world));
    REFUSED(ck_update(game.cameras, &frame, &game.view), CK_ERROR_HANDLE, "world");
    OK(ck_cameras_destroy(game.cameras));
}

static void bad_values_are_refused_by_name(void) {
    Game game = start(NULL);
    REFUSED(ck_request(game.cameras, "folow", NULL), CK_ERROR_UNKNOWN_NAME, "follow");
    REFUSED(ck_request(game.cameras, "\xff", NULL), CK_ERROR_INVALID, "UTF-8");
    REFUSED(ck_request(game.cameras, "aim", &(CkRequest){.size = sizeof(CkRequest), .tier = 9}), CK_ERROR_INVALID,
            "`tier`");
    REFUSED(ck_shake(game.cameras, "shake", NAN), CK_ERROR_INVALID, "strength");
    REFUSED(ck_fade(game.cameras, 0, &(CkFade){.size = sizeof(CkFade)}), CK_ERROR_INVALID, "index");
    REFUSED(ck_restore(game.cameras, "{}", 2), CK_ERROR_FILE, "save");
    REFUSED(ck_load_markup(game.cameras, "level", "junk", 4, NULL), CK_ERROR_FILE, "glTF");
    REFUSED(ck_set_setting(game.cameras, "follow", &(CkSetting){.size = sizeof(CkSetting), .name = "distance"}),
            CK_ERROR_INVALID, "a number");

    CkVec3 corner = {0, 0, 0};
    uint32_t indices[] = {0, 0, 7};
    CkMesh mesh = {.size = sizeof mesh, .vertices = &corner, .vertex_count = 1, .indices = indices, .index_count = 3};
    REFUSED(ck_world_set_mesh(game.world, 1, &mesh), CK_ERROR_INVALID, "index 7");
    CkWorld world;
    REFUSED(ck_world_create(&(CkWorldOptions){.size = sizeof(CkWorldOptions), .units_per_metre = -1}, &world),
            CK_ERROR_INVALID, "units");
    finish(&game);
}

static void a_bad_frame_holds_the_view(void) {
    Game game = start(NULL);
    play(&game, "follow", 10);
    CkView held = {.size = sizeof held};
    CkFrame frame = frame_of(&game);
    game.subjects[0].feet.x = NAN;
    EXPECT(ck_update(game.cameras, &frame, &held) == CK_ERROR_FRAME);
    EXPECT(distance(held.pose.position, game.view.pose.position) == 0);
    finish(&game);
}

// These are on the heap at their own size, so that the sanitizer sees any access past their end.
static void structs_from_an_older_header_are_shorter(void) {
    Game game = start(NULL);
    const uint32_t subject_size = offsetof(CkSubject, facing);
    char *subjects = calloc(2, subject_size);
    const uint32_t view_size = offsetof(CkView, forward);
    char *view = calloc(1, view_size);
    EXPECT(subjects && view);
    game.subjects[0].feet.x = 50;
    game.subjects[0].size = subject_size;
    game.subjects[1].size = subject_size;
    for (size_t i = 0; i < 2; i++) {
        memcpy(subjects + i * subject_size, &game.subjects[1 - i], subject_size);
    }
    memcpy(view, &view_size, sizeof view_size);

    CkFrame frame = {.size = sizeof frame, .subjects = (const CkSubject *)subjects, .subject_count = 2};
    OK(ck_request(game.cameras, "follow", NULL));
    OK(ck_update(game.cameras, &frame, (CkView *)view));
    memcpy(&game.view, view, view_size);
    EXPECT(game.view.size == view_size);
    NEAR(game.view.pose.position.x, 50, 0.01f);
    free(subjects);
    free(view);
    finish(&game);
}

static void structs_from_a_newer_header_are_refused_only_if_they_use_its_fields(void) {
    Game game = start(NULL);
    struct {
        CkRequest known;
        uint64_t added;
    } request = {.known = {.size = sizeof request}};
    OK(ck_request(game.cameras, "follow", &request.known));
    request.added = 1;
    REFUSED(ck_request(game.cameras, "follow", &request.known), CK_ERROR_SIZE, "newer");
    request.known.size = 0;
    REFUSED(ck_request(game.cameras, "follow", &request.known), CK_ERROR_SIZE, "sizeof");
    finish(&game);
}

void test_refusals(void) {
    null_pointers_are_refused();
    stale_handles_are_refused();
    bad_values_are_refused_by_name();
    a_bad_frame_holds_the_view();
    structs_from_an_older_header_are_shorter();
    structs_from_a_newer_header_are_refused_only_if_they_use_its_fields();
}
