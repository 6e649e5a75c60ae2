// A small game for the tests to play, and their checks.

#ifndef HARNESS_H
#define HARNESS_H

#include <camera_kit.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect((condition), #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == CK_OK)
#define NEAR(value, wanted, tolerance) EXPECT(fabsf((value) - (wanted)) <= (tolerance))
// The call fails with this status, and its message has these words.
#define REFUSED(call, status, words) EXPECT((call) == (status) && strstr(ck_last_error(), (words)))

enum { PLAYER = 1, OTHER = 2, FLOOR = 10, WALL = 11 };

typedef struct {
    CkWorld world;
    CkCameras cameras;
    CkSubject subjects[2];
    uint32_t subject_count;
    CkLook look;
    CkView view;
} Game;

void expect(int holds, const char *condition, const char *file, int line);
// A player at the origin, in an empty world. `options` may be null.
Game start(const CkWorldOptions *options);
void finish(Game *game);
CkFrame frame_of(const Game *game);
// Plays so many frames at 60 a second, asking for `camera` in each.
void play(Game *game, const char *camera, int frames);
void add_quad(Game *game, uint64_t id, uint32_t surface, CkVec3 a, CkVec3 b, CkVec3 c, CkVec3 d);
// A wall 20 m square across the Z axis.
void add_wall(Game *game, uint32_t surface, float z);
CkStatus load_rig(Game *game, const char *text);
int is_active(const Game *game, const char *camera);
int has_event(const Game *game, uint32_t kind, const char *name);
float distance(CkVec3 a, CkVec3 b);

void test_refusals(void);
void test_spaces(void);
void test_callbacks(void);
void test_features(const char *marked_level);

#endif
