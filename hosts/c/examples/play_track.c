// Plays the track that every host is compared on: play_track LEVEL.obj TRACK.csv > TRACE.csv

#include <camera_kit.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEVEL = 0, PLAYER = 1, MOST_VERTICES = 1000, MOST_INDICES = 3000, LONGEST_LINE = 200 };

static void require(int holds, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "%s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

static void check(CkStatus status) {
    require(status == CK_OK, ck_last_error());
}

// Reads a number, and the one character after it.
static float next_float(char **text) {
    float number = strtof(*text, text);
    *text += 1;
    return number;
}

static CkVec3 next_vector(char **text) {
    CkVec3 vector;
    vector.x = next_float(text);
    vector.y = next_float(text);
    vector.z = next_float(text);
    return vector;
}

static void load_level(CkWorld world, FILE *file) {
    static CkVec3 vertices[MOST_VERTICES];
    static uint32_t indices[MOST_INDICES];
    CkMesh mesh = {.size = sizeof mesh, .vertices = vertices, .indices = indices};
    char line[LONGEST_LINE];
    while (fgets(line, sizeof line, file)) {
        require(mesh.vertex_count < MOST_VERTICES && mesh.index_count < MOST_INDICES, "the level is too large");
        char *rest = line + 1;
        if (line[0] == 'v') {
            vertices[mesh.vertex_count++] = next_vector(&rest);
            continue;
        }
        for (int corner = 0; corner < 3; corner++) {
            indices[mesh.index_count++] = (uint32_t)strtoul(rest, &rest, 10) - 1;
        }
    }
    check(ck_world_set_mesh(world, LEVEL, &mesh));
}

// `rest` is a row after its time: x,y,z,facing,look_x,look_y,request,event
static void play_row(CkCameras cameras, float dt, char *rest) {
    CkSubject player = {.size = sizeof player, .id = PLAYER, .feet = next_vector(&rest)};
    double yaw = next_float(&rest);
    player.facing = (CkVec3){(float)-sin(yaw), 0, (float)-cos(yaw)};
    CkLook look = {.size = sizeof look};
    look.filtered_stick.x = next_float(&rest);
    look.filtered_stick.y = next_float(&rest);

    check(ck_request(cameras, strtok(rest, ","), NULL));
    const char *event = strtok(NULL, "\n");
    if (event) {
        check(strcmp(event, "warp") == 0 ? ck_warp(cameras, PLAYER) : ck_shake(cameras, event, 1));
    }

    CkFrame frame = {.size = sizeof frame, .dt = dt, .subjects = &player, .subject_count = 1, .look = &look};
    CkView view = {.size = sizeof view};
    check(ck_update(cameras, &frame, &view));
    const char *camera = NULL;
    check(ck_active_camera(cameras, &camera));
    CkVec3 eye = view.pose.position;
    CkQuat turn = view.pose.rotation;
    printf("%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,", eye.x, eye.y, eye.z, turn.x, turn.y, turn.z, turn.w);
    printf("%.9g,%.9g,%u,%s\n", view.fov_y, view.near_plane, view.cut, camera);
}

int main(int count, char **arguments) {
    require(count == 3, "give a level and a track");
    FILE *level = fopen(arguments[1], "r");
    FILE *track = fopen(arguments[2], "r");
    require(level && track, "a file can't be opened");

    CkWorld world;
    CkCameras cameras;
    check(ck_world_create(NULL, &world));
    check(ck_cameras_create(world, &cameras));
    load_level(world, level);

    char line[LONGEST_LINE];
    require(fgets(line, sizeof line, track) != NULL, "the track has no header");
    double last_time = 0;
    while (fgets(line, sizeof line, track)) {
        char *rest = NULL;
        double time = strtod(line, &rest);
        play_row(cameras, (float)(time - last_time), rest + 1);
        last_time = time;
    }
    fclose(level);
    fclose(track);
    return EXIT_SUCCESS;
}
