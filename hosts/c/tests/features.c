// Each thing that the interface covers has its effect.

#include "harness.h"

static const CkVec3 ORIGIN = {0, 0, 0};

static CkSetting number(const char *name, const float *value) {
    return (CkSetting){.size = sizeof(CkSetting), .name = name, .numbers = value, .count = 1};
}

static void a_rig_loads_and_a_bad_one_leaves_it(void) {
    Game game = start(NULL);
    OK(load_rig(&game, "version = 1\n[cameras.a_camera_with_a_very_long_name]\nextends = 'follow'\ndistance = 9\n"));
    REFUSED(load_rig(&game, "version = 1\n[cameras.follow]\ndistanse = 2\n"), CK_ERROR_FILE, "line 3");
    play(&game, "a_camera_with_a_very_long_name", 1);
    NEAR(distance(game.view.pose.position, ORIGIN), 9.5f, 0.5f);
    EXPECT(has_event(&game, CK_EVENT_ACTIVATED, "a_camera_with_a_very_long_name"));
    const char *names = "";
    OK(ck_camera_names(game.cameras, &names));
    EXPECT(strstr(names, "\na_camera_with_a_very_long_name") != NULL);
    finish(&game);
}

static void markup_loads_where_it_is_placed_and_unloads(const char *path) {
    static char bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    Game game = start(NULL);
    OK(ck_load_markup(game.cameras, "studio", bytes, length, &(CkPose){.position = {100, 0, 0}}));
    game.subjects[0].feet = (CkVec3){100, 0, -6.5f};
    play(&game, "follow", 1);
    EXPECT(has_event(&game, CK_EVENT_ZONE_BEGAN, "Hall"));
    EXPECT(distance(game.view.pose.position, (CkVec3){106, 4, -11}) < 0.01f);

    OK(ck_enable_zone(game.cameras, "Hall", 0));
    OK(ck_play_sequence(game.cameras, "Arrival"));
    play(&game, "follow", 1);
    EXPECT(has_event(&game, CK_EVENT_ZONE_ENDED, "Hall") && is_active(&game, "Crane"));
    OK(ck_skip_sequence(game.cameras));
    OK(ck_fire_zone(game.cameras, "Square"));
    play(&game, "follow", 1);
    EXPECT(has_event(&game, CK_EVENT_SEQUENCE_ENDED, "Arrival") && is_active(&game, "Watcher"));
    OK(ck_stop_zone(game.cameras, "Square"));
    play(&game, "follow", 1);
    EXPECT(is_active(&game, "follow"));

    OK(ck_unload_markup(game.cameras, "studio"));
    REFUSED(ck_fire_zone(game.cameras, "Hall"), CK_ERROR_UNKNOWN_NAME, "Hall");
    finish(&game);
}

static void persistent_requests_come_and_go(void) {
    Game game = start(NULL);
    play(&game, "follow", 1);
    CkRequest post = {.size = sizeof post, .flags = CK_REQUEST_HAS_BLEND_TIME, .anchor = {.position = {3, 2, 9}}};
    OK(ck_request_persistent(game.cameras, "post", "fixed", &post));
    play(&game, "follow", 1);
    EXPECT(game.view.cut && distance(game.view.pose.position, post.anchor.position) < 1e-4f);
    OK(ck_enable_request(game.cameras, "post", 0));
    play(&game, "follow", 1);
    EXPECT(is_active(&game, "follow"));
    OK(ck_abandon_request(game.cameras, "post"));
    REFUSED(ck_abandon_request(game.cameras, "post"), CK_ERROR_UNKNOWN_NAME, "post");
    finish(&game);
}

static void settings_overrides_and_values_change_the_lens(void) {
    const float radians_per_degree = 0.01745329f;
    Game game = start(NULL);
    OK(load_rig(&game, "version = 1\n[cameras.spring_arm.values]\nvignette = 0.5\n[cameras.spring_arm.driven]\nfov_y = "
                       "{ by = 'fear', curve = [[0, 60], [1, 90]] }\n"));
    CkSetting wide = number("fov_y", &(float){80});
    OK(ck_set_override(game.cameras, "sprint", "follow", &wide, &(CkEase){.size = sizeof(CkEase), .weight = 0.5f}));
    play(&game, "follow", 2);
    EXPECT(game.view.fov_y < 65 * radians_per_degree);
    play(&game, "follow", 30);
    NEAR(game.view.fov_y, 70 * radians_per_degree, 1e-3f);
    OK(ck_release_override(game.cameras, "sprint"));
    OK(ck_set_setting(game.cameras, "follow", &wide));
    play(&game, "follow", 30);
    NEAR(game.view.fov_y, 80 * radians_per_degree, 1e-3f);

    OK(ck_set_value(game.cameras, "fear", 1));
    play(&game, "spring_arm", 120);
    NEAR(game.view.fov_y, 90 * radians_per_degree, 1e-3f);
    float vignette = 0;
    OK(ck_blended_value(game.cameras, "vignette", 0, &vignette));
    EXPECT(vignette == 0.5f);
    finish(&game);
}

static void shakes_move_the_picture_and_recoil_the_aim(void) {
    Game game = start(NULL);
    OK(ck_set_angles(game.cameras, 1, 0));
    play(&game, "follow", 2);
    NEAR(game.view.yaw, 1, 1e-4f);
    CkView gameplay = {.size = sizeof gameplay};
    for (int is_impulse = 0; is_impulse < 2; is_impulse++) {
        OK(is_impulse ? ck_impulse(game.cameras, "shake", &ORIGIN, 1) : ck_shake(game.cameras, "shake", 1));
        play(&game, "follow", 6);
        OK(ck_gameplay_view(game.cameras, &gameplay));
        EXPECT(distance(game.view.forward, gameplay.forward) > 1e-3f);
        play(&game, "follow", 90);
    }
    OK(ck_recoil(game.cameras, 0, 0.1f));
    play(&game, "follow", 4);
    EXPECT(game.view.forward.y > gameplay.forward.y + 0.03f);
    finish(&game);
}

static void foliage_fades_and_is_aimed_at(void) {
    Game game = start(NULL);
    add_wall(&game, CK_SURFACE_SOLID, 2);
    OK(ck_world_set_surface(game.world, WALL, CK_SURFACE_SEE_THROUGH));
    play(&game, "follow", 60);
    CkFade fade = {.size = sizeof fade};
    EXPECT(game.view.pose.position.z > 3 && game.view.fade_count == 1);
    OK(ck_fade(game.cameras, 0, &fade));
    EXPECT(fade.id == WALL && fade.opacity < 0.3f);

    OK(ck_world_move_mesh(game.world, WALL, &(CkPose){.position = {0, 0, -9}}));
    CkAim aim = {.size = sizeof aim};
    OK(ck_aim(game.cameras, &(CkVec2){0, 0}, &aim));
    EXPECT(aim.hit.found && aim.hit.id == WALL && aim.hit.surface == CK_SURFACE_SEE_THROUGH && !aim.blocked.found);
    NEAR(aim.point.z, -7, 1e-3f);
    finish(&game);
}

static void a_shift_of_the_origin_moves_the_view_and_the_walls_alike(void) {
    Game game = start(NULL);
    add_wall(&game, CK_SURFACE_SOLID, 2);
    play(&game, "follow", 60);
    const float z = game.view.pose.position.z;
    const CkVec3 offset = {0, 0, -500};
    OK(ck_shift_origin(game.cameras, &offset));
    OK(ck_world_shift_origin(game.world, &offset));
    game.subjects[0].feet = offset;
    play(&game, "follow", 30);
    NEAR(game.view.pose.position.z, z - 500, 0.01f);
    finish(&game);
}

static void a_save_brings_the_view_and_the_options_back(void) {
    Game saved = start(NULL);
    CkSetting invert = number("invert_x", &(float){1});
    OK(ck_set_comfort(saved.cameras, &invert));
    saved.look.filtered_stick.x = 0.5f;
    play(&saved, "follow", 30);
    EXPECT(saved.view.yaw > 0.5f);
    OK(ck_request_persistent(saved.cameras, "map", "top_down", NULL));
    OK(ck_enable_request(saved.cameras, "map", 0));

    Game loaded = start(NULL);
    const char *text = "";
    OK(ck_save(saved.cameras, &text));
    OK(ck_restore(loaded.cameras, text, strlen(text)));
    OK(ck_warnings(loaded.cameras, &text));
    EXPECT(strlen(text) == 0);
    play(&loaded, "follow", 1);
    EXPECT(distance(loaded.view.pose.position, saved.view.pose.position) < 0.01f);
    OK(ck_abandon_request(loaded.cameras, "map"));
    finish(&saved);
    finish(&loaded);
}

static void targeting_locks_the_nearest_within_range(void) {
    Game game = start(NULL);
    play(&game, "follow", 1);
    const CkVec3 knee = {1, 0.5f, -6};
    CkCandidate candidates[] = {
        {.size = sizeof(CkCandidate), .id = 7, .position = {-1, 1, -12}},
        {.size = sizeof(CkCandidate), .id = 8, .position = {1, 1, -6}, .points = &knee, .point_count = 1},
    };
    CkFrame frame = frame_of(&game);
    CkLock lock = {.size = sizeof lock};
    OK(ck_update_targeting(game.cameras, &frame, candidates, 2, &lock));
    EXPECT(!lock.found);
    OK(ck_enable_targeting(game.cameras, 1));
    OK(ck_update_targeting(game.cameras, &frame, candidates, 2, &lock));
    EXPECT(lock.found && lock.id == 8 && lock.in_sight && distance(lock.point, knee) == 0);

    CkRequest film = {.size = sizeof film, .target = lock.id, .target_point = lock.point};
    OK(ck_request(game.cameras, "lock_on", &film));
    OK(ck_update(game.cameras, &frame, &game.view));
    EXPECT(is_active(&game, "lock_on"));

    CkSetting range = number("range", &(float){2});
    OK(ck_set_targeting(game.cameras, &range));
    for (int i = 0; i < 60; i++) {
        OK(ck_update_targeting(game.cameras, &frame, candidates, 2, &lock));
    }
    EXPECT(!lock.found);
    finish(&game);
}

static void the_director_films_a_talk(void) {
    Game game = start(NULL);
    game.subject_count = 2;
    game.subjects[1].feet.z = -1.6f;
    CkCue line = {.size = sizeof line, .subject = OTHER, .target = PLAYER};
    REFUSED(ck_cue(game.cameras, "speak", &line), CK_ERROR_INVALID, "isn't enabled");
    OK(ck_enable_director(game.cameras, 1));
    OK(ck_cue(game.cameras, "speak", &line));
    play(&game, "follow", 1);
    EXPECT(is_active(&game, "establishing"));
    play(&game, "follow", 300);
    const char *notes = "";
    OK(ck_director_notes(game.cameras, &notes));
    EXPECT(strstr(notes, "over_shoulder") != NULL);
    OK(ck_enable_director(game.cameras, 0));
    play(&game, "follow", 1);
    EXPECT(is_active(&game, "follow"));
    finish(&game);
}

void test_features(const char *marked_level) {
    a_rig_loads_and_a_bad_one_leaves_it();
    markup_loads_where_it_is_placed_and_unloads(marked_level);
    persistent_requests_come_and_go();
    settings_overrides_and_values_change_the_lens();
    shakes_move_the_picture_and_recoil_the_aim();
    foliage_fades_and_is_aimed_at();
    a_shift_of_the_origin_moves_the_view_and_the_walls_alike();
    a_save_brings_the_view_and_the_options_back();
    targeting_locks_the_nearest_within_range();
    the_director_films_a_talk();
}
