// camera-kit: game cameras that stay out of walls and keep the player in the picture.
// This file is generated from the library's source. The README beside it has a game loop.
//
// - Every function but ck_last_error returns CK_OK or an error. Null and stale handles are refused.
// - A struct that starts with `size` may grow. Zero it and set that to its sizeof, also where it is an output:
//       CkView view = {.size = sizeof view};
//   A field that is left at zero gets its default. To give it the value zero, set its _HAS_ flag.
//   The other structs will never change.
// - Text is UTF-8 and ends in a zero. Text that the library gives lasts until it next gives any on that thread.
// - Nothing that a pointer points at is kept after the call, apart from a world's `user`.
// - Any thread may call. A CkCameras serves one call at a time; a CkWorld serves many, unless it is being changed.
// - Positions and lengths are in the axes and units of CkWorldOptions. Times are seconds, and angles radians.

#ifndef CAMERA_KIT_H
#define CAMERA_KIT_H

#include <stddef.h>
#include <stdint.h>

// Walls and floors: they stop cameras and shots.
#define CK_SURFACE_SOLID 0

// Foliage and characters: cameras pass through and report them for fading. Shots hit them.
#define CK_SURFACE_SEE_THROUGH 1

// Invisible walls that stop cameras and nothing else.
#define CK_SURFACE_CAMERA_BLOCKER 2

// The cue's `subject` is set even if it is zero.
#define CK_CUE_HAS_SUBJECT 1

// Its `target` is set even if it is zero.
#define CK_CUE_HAS_TARGET 2

// Its `seconds` is set even if it is zero.
#define CK_CUE_HAS_SECONDS 4

// The one that this screen follows.
#define CK_ROLE_PLAYER 0

// A threat, or something to aim at.
#define CK_ROLE_TARGET 1

// Anyone else worth filming.
#define CK_ROLE_ACTOR 2

// The subject's `velocity` is set even if it is zero. Otherwise it is estimated.
#define CK_SUBJECT_HAS_VELOCITY 1

// Its `head` is set even if it is zero.
#define CK_SUBJECT_HAS_HEAD 2

// Its `muzzle` is set even if it is zero.
#define CK_SUBJECT_HAS_MUZZLE 4

// Its `rotation` is set even if it is zero.
#define CK_SUBJECT_HAS_ROTATION 8

// Its `weight` is set even if it is zero.
#define CK_SUBJECT_HAS_WEIGHT 16

// Its `also_ignored` is set even if it is zero.
#define CK_SUBJECT_HAS_ALSO_IGNORED 32

// It is known to stand on something. With neither this nor the next, cameras probe for the ground.
#define CK_SUBJECT_GROUNDED 64

// It is known to be in the air.
#define CK_SUBJECT_AIRBORNE 128

// The player asks for the view behind the subject.
#define CK_LOOK_RECENTRE 1

// Held to look behind a vehicle.
#define CK_LOOK_BACK 2

// Held to drag the scene along with the cursor.
#define CK_LOOK_GRAB 4

// The player is fighting: cameras never turn by themselves, and follow more tightly.
#define CK_FRAME_COMBAT 1

// The frame's `water` is set even if it is zero.
#define CK_FRAME_HAS_WATER 2

// Slows the look input near targeting's lock, and pulls it toward that.
#define CK_FRAME_AIM_ASSIST 4

// The tier of the camera's type, or for a persistent request at least the designers'.
#define CK_TIER_DEFAULT 0

// Cameras that game code asks for as the character moves.
#define CK_TIER_GAME 1

// Cameras that designers place.
#define CK_TIER_DESIGNER 2

// Cameras that the level must not overrule, such as aiming.
#define CK_TIER_SPECIAL 3

// Cut-scenes. While one wins, look input is muted.
#define CK_TIER_CINEMATIC 4

// The request's `subject` is set even if it is zero.
#define CK_REQUEST_HAS_SUBJECT 1

// Its `target` is set even if it is zero.
#define CK_REQUEST_HAS_TARGET 2

// Its `target_point` is set even if it is zero.
#define CK_REQUEST_HAS_TARGET_POINT 4

// Its `anchor` is set even if it is zero.
#define CK_REQUEST_HAS_ANCHOR 8

// That anchor rides on something, so a change in it starts no blend.
#define CK_REQUEST_ANCHOR_MOVES 16

// Its `blend_time` is set even if it is zero.
#define CK_REQUEST_HAS_BLEND_TIME 32

// Its `phase` is set even if it is zero.
#define CK_REQUEST_HAS_PHASE 64

// It is drawn in place of the other cameras, which run on unaware, as for a photo mode.
#define CK_REQUEST_MASKS 128

// The ease's `weight` is set even if it is zero.
#define CK_EASE_HAS_WEIGHT 1

// Its `ease_in` is set even if it is zero.
#define CK_EASE_HAS_EASE_IN 2

// Its `ease_out` is set even if it is zero.
#define CK_EASE_HAS_EASE_OUT 4

// Right-handed: +X is right, +Y up and -Z ahead, as in glTF, Godot and three.js.
#define CK_AXES_RIGHT_HANDED_Y_UP 0

// Left-handed: +X is right, +Y up and +Z ahead, as in Unity.
#define CK_AXES_LEFT_HANDED_Y_UP 1

// Right-handed: +X is right, +Z up and +Y ahead, as in Blender.
#define CK_AXES_RIGHT_HANDED_Z_UP 2

// Left-handed: +Y is right, +Z up and +X ahead, as in Unreal.
#define CK_AXES_LEFT_HANDED_Z_UP 3

// An event that is newer than this interface.
#define CK_EVENT_OTHER 0

// This camera is now on top.
#define CK_EVENT_ACTIVATED 1

// A blend to this camera has begun.
#define CK_EVENT_BLEND_BEGAN 2

// A blend to this camera has ended.
#define CK_EVENT_BLEND_ENDED 3

// The view jumped. Its name is empty.
#define CK_EVENT_CUT 4

// This camera's clip has played to its end.
#define CK_EVENT_CLIP_FINISHED 5

// This zone has come into effect, or has fired again.
#define CK_EVENT_ZONE_BEGAN 6

// This zone is no longer in effect.
#define CK_EVENT_ZONE_ENDED 7

// This sequence has ended, or was skipped.
#define CK_EVENT_SEQUENCE_ENDED 8

// Depth is -1 at the near plane and 1 at the far plane: OpenGL and WebGL.
#define CK_DEPTH_OPENGL 0

// Depth is 0 at the near plane and 1 at the far plane: Direct3D, Metal, Vulkan and WebGPU.
#define CK_DEPTH_ZERO_TO_ONE 1

// Depth is 1 at the near plane and 0 at infinity, or at the far plane of an orthographic lens.
#define CK_DEPTH_REVERSED_INFINITE 2

// `CK_OK`, or one of `CK_ERROR_`. `ck_last_error` then has the reason.
typedef int32_t CkStatus;

// A level that cameras collide with, and the game's axes and units.
typedef struct CkWorld {
  uint64_t id;
} CkWorld;

// The cameras of one screen, with their targeting and their director.
typedef struct CkCameras {
  uint64_t id;
} CkCameras;

// Whom a cue is about.
typedef struct CkCue {
  uint32_t size;
  // Any of `CK_CUE_`.
  uint32_t flags;
  // The speaker; the player by default.
  uint64_t subject;
  // The listener, or the enemy.
  uint64_t target;
  // How long the line lasts, so that the director doesn't cut to a shot that it would have to leave too soon.
  float seconds;
  // Leave it at zero.
  uint32_t reserved;
} CkCue;

// A position, a velocity or a direction, in the game's axes and units.
typedef struct CkVec3 {
  float x;
  float y;
  float z;
} CkVec3;

// A unit quaternion in the game's axes. All zeros is no rotation. A camera or a subject with no rotation faces ahead.
typedef struct CkQuat {
  float x;
  float y;
  float z;
  float w;
} CkQuat;

// A position and a rotation.
typedef struct CkPose {
  struct CkVec3 position;
  struct CkQuat rotation;
} CkPose;

// Someone or something that cameras film, as it is drawn in this frame.
typedef struct CkSubject {
  uint32_t size;
  // Any of `CK_SUBJECT_`.
  uint32_t flags;
  // Stays the same from frame to frame. Its cameras ignore whatever has this id in the world.
  uint64_t id;
  // One more id for them to ignore, such as its mount's.
  uint64_t also_ignored;
  // One of `CK_ROLE_`.
  uint32_t role;
  // The bottom of its body.
  struct CkVec3 feet;
  // The direction that it faces; ahead by default.
  struct CkVec3 facing;
  // From feet to crown; 1.8 m by default.
  float height;
  // From its axis to its side; 0.35 m by default.
  float radius;
  // Units a second, its platform's motion included.
  struct CkVec3 velocity;
  // Where its eyes are, if not near the top of its body.
  struct CkVec3 head;
  // Where its shots come from, if not its chest.
  struct CkVec3 muzzle;
  // How a vehicle or a craft lies, roll included. It stands in for `facing`.
  struct CkQuat rotation;
  // Units a second of the lift or the vehicle that carries it. Cameras ride along with no lag.
  struct CkVec3 platform_velocity;
  // Radians a second at which that turns to the left.
  float platform_turn_rate;
  // How much it counts in a group shot: 0 leaves it out, and from 1 up it is kept wholly in frame.
  float weight;
  // Leave it at zero.
  uint32_t reserved;
} CkSubject;

// A stick, or a place on screen from -1 to 1. +X is right and +Y up, whatever the world's axes.
typedef struct CkVec2 {
  float x;
  float y;
} CkVec2;

// The player's camera controls in one frame. All of it adds together.
typedef struct CkLook {
  uint32_t size;
  // Any of `CK_LOOK_`.
  uint32_t flags;
  // The stick as the device reports it, from -1 to 1.
  struct CkVec2 stick;
  // A stick whose dead zone the game has already taken out.
  struct CkVec2 filtered_stick;
  // Mouse counts since the last frame, with +Y up.
  struct CkVec2 mouse;
  // Where the pointer is on the screen, for zooming toward it.
  struct CkVec2 cursor;
  // Wheel notches since the last frame; positive is closer.
  float zoom;
  // The logarithm of the ratio by which two fingers have spread since the last frame.
  float pinch;
  // Moves a free camera along the view's right, up and back, whatever the world's axes. 1 is its usual speed.
  struct CkVec3 fly;
  // Rolls a photo to the left, from -1 to 1.
  float roll;
  // Pulls a photo's focus further off, from -1 to 1.
  float focus;
} CkLook;

// What the game tells its cameras about one drawn frame.
typedef struct CkFrame {
  uint32_t size;
  // Any of `CK_FRAME_`.
  uint32_t flags;
  // Seconds of game time since the last frame; 0 while paused.
  float dt;
  // Seconds on the clock since the last frame; `dt` by default.
  float real_dt;
  // The viewport's width over its height; 16:9 by default.
  float aspect;
  // Against gravity, if that isn't the world's up.
  struct CkVec3 up;
  // A point on the level surface of the water that the subject is in or near.
  struct CkVec3 water;
  uint32_t subject_count;
  // Everyone that cameras may film. The first player is the default subject of every request.
  const struct CkSubject *subjects;
  // May be null.
  const struct CkLook *look;
} CkFrame;

// A view to draw from. Use the two matrices, or copy the pose and the lens to the engine's camera.
typedef struct CkView {
  uint32_t size;
  // 1 if the view jumped in this frame: drop the history of motion blur and temporal anti-aliasing.
  uint32_t cut;
  // The eye. With no rotation it looks ahead.
  struct CkPose pose;
  // The view direction.
  struct CkVec3 forward;
  // Toward the right of the screen.
  struct CkVec3 right;
  // Toward the top of the screen.
  struct CkVec3 up;
  // The vertical field of view in radians; 0 if it is orthographic.
  float fov_y;
  // The view's height at the eye; 0 if it is perspective. In a blend between the two, neither is 0, and only `projection` is right.
  float orthographic_height;
  // Width over height.
  float aspect;
  // The distance to the near plane. Draw with it: a larger one may enter walls.
  float near_plane;
  // The distance to the far plane.
  float far_plane;
  // The distance to the plane that is in focus.
  float focus_distance;
  // The f-number: smaller gives more blur.
  float aperture;
  // Radians left of ahead that the player has turned to, as `ck_set_angles` takes them.
  float yaw;
  // Radians above level, likewise.
  float pitch;
  // From the world to a space in which +X is right, +Y up and -Z ahead, column by column.
  float view_matrix[16];
  // From that space to clip space, column by column.
  float projection[16];
  // 1 if the eye is under the frame's water.
  uint32_t under_water;
  // How many things `ck_fade` has.
  uint32_t fade_count;
  // How many things `ck_event` has.
  uint32_t event_count;
} CkView;

// The first thing that a sweep touches.
typedef struct CkHit {
  // The game's id of the thing.
  uint64_t id;
  // 0 if nothing was touched.
  uint32_t found;
  // One of `CK_SURFACE_`.
  uint32_t surface;
  // How far the centre moved first. It is 0 if the sphere overlapped the thing from the start, whichever way it moved.
  float distance;
  // The unit vector from the surface to the centre at that moment.
  struct CkVec3 normal;
} CkHit;

// What lies under the reticle.
typedef struct CkAim {
  uint32_t size;
  // Where the line of sight starts: level with the subject, so nothing behind its back is hit.
  struct CkVec3 origin;
  // The line's direction.
  struct CkVec3 direction;
  // What is aimed at, or else the end of the line. Shoot from `muzzle` at this.
  struct CkVec3 point;
  // The subject's muzzle, or else its chest.
  struct CkVec3 muzzle;
  // The first thing on the line of sight. Characters and foliage count; camera blockers don't.
  struct CkHit hit;
  // What a shot from the muzzle would hit before it got to the point.
  struct CkHit blocked;
} CkAim;

// What a request may say besides its camera.
typedef struct CkRequest {
  uint32_t size;
  // Any of `CK_REQUEST_`.
  uint32_t flags;
  // The name of a clip in the rig, or null.
  const char *clip;
  // Whom to film; the player by default.
  uint64_t subject;
  // A second subject, for cameras that film two.
  uint64_t target;
  // The place on the target to film in this frame. With it, the target needn't be among the frame's subjects.
  struct CkVec3 target_point;
  // A place, for cameras that work relative to one.
  struct CkPose anchor;
  // Seconds, and 0 is a cut. By default the rig decides.
  float blend_time;
  // One of `CK_TIER_`. A higher tier beats any priority.
  uint32_t tier;
  // The rank within the tier. Among equals, the later request wins.
  int32_t priority;
  // Change this to start the same request afresh.
  uint32_t take;
  // How far through its clip to be, from 0 to 1.
  float phase;
  // Other than 0 to wait with the subject hidden rather than cut, when the eye has no safe way to go.
  uint32_t avoid_cuts;
} CkRequest;

// A value for one setting, as a rig file would give it: in metres, seconds and degrees. Only places and paths in
// the level are in the game's axes and units.
typedef struct CkSetting {
  uint32_t size;
  // How many `numbers` there are.
  uint32_t count;
  // The setting, such as "distance".
  const char *name;
  // One for a number or a flag; two or three for a pair or a vector; two for each key of a curve, and three for
  // each point of a path.
  const float *numbers;
  // For a setting that is a choice of words.
  const char *word;
} CkSetting;

// How an override comes and goes.
typedef struct CkEase {
  uint32_t size;
  // Any of `CK_EASE_`.
  uint32_t flags;
  // How far to go toward the value, from 0 to 1; 1 by default.
  float weight;
  // Seconds; 0.3 by default.
  float ease_in;
  // Seconds; 0.3 by default.
  float ease_out;
} CkEase;

// Something that can be locked on to. Leave out the dead.
typedef struct CkCandidate {
  uint32_t size;
  // Any candidate beats all those of a lower priority.
  int32_t priority;
  // The places on a large target that can be locked. With none, it is `position`.
  const struct CkVec3 *points;
  // Lines of sight ignore whatever has this id in the world.
  uint64_t id;
  // Its middle.
  struct CkVec3 position;
  // Units a second, for leading shots.
  struct CkVec3 velocity;
  uint32_t point_count;
  // Leave it at zero.
  uint32_t reserved;
} CkCandidate;

// The target that is held. To film it, request "lock_on" with `id` as the target and `point` as the target point.
typedef struct CkLock {
  uint32_t size;
  // 0 if nothing is locked.
  uint32_t found;
  // The candidate's id.
  uint64_t id;
  // The place that is locked.
  struct CkVec3 point;
  // Which of the candidate's points that is.
  uint32_t point_index;
  // The candidate's velocity.
  struct CkVec3 velocity;
  // 0 while the lock outlasts a loss of sight.
  uint32_t in_sight;
} CkLock;

// Something to draw see-through: it is between the eye and the subject, or it is the subject and the eye is close.
typedef struct CkFade {
  uint32_t size;
  // The opacity to draw it with, in a game that leaves faded things an opacity of 0.2.
  float opacity;
  // The id of the thing or the subject.
  uint64_t id;
  // How far it has faded, from 0 to 1.
  float amount;
  // From 0 to 1, at which it is so near the eye that any trace of it would veil the picture.
  float closeness;
} CkFade;

// Something that happened in the last frame.
typedef struct CkEvent {
  uint32_t size;
  // One of `CK_EVENT_`.
  uint32_t kind;
  // The camera, the zone or the sequence.
  const char *name;
} CkEvent;

// A sphere that moves in a straight line.
typedef struct CkSweep {
  // Where its centre starts.
  struct CkVec3 origin;
  // A unit vector.
  struct CkVec3 direction;
  // How far it moves; may be 0.
  float distance;
  // 0 for a ray.
  float radius;
} CkSweep;

// Which things a query is about. Answer as if the rest weren't there.
typedef struct CkFilter {
  uint32_t size;
  // Has the bit `1 << surface` for each `CK_SURFACE_` that counts.
  uint32_t surfaces;
  // The ids of things that don't count, such as the player.
  const uint64_t *ignored;
  size_t ignored_count;
} CkFilter;

// Answers each of `count` sweeps in the same place of `hits`, which start as misses. Triangles are two-sided, and
// answers should be right to a millimetre or two. It must return: no exception and no `longjmp`.
typedef void (*CkSweepCallback)(void *user,
                                const struct CkSweep *sweeps,
                                struct CkHit *hits,
                                uint32_t count,
                                const struct CkFilter *filter);

// A sphere at rest.
typedef struct CkSphere {
  struct CkVec3 centre;
  float radius;
} CkSphere;

// The thing that a sphere is deepest in.
typedef struct CkOverlap {
  // The game's id of the thing.
  uint64_t id;
  // 0 if it overlaps nothing.
  uint32_t found;
  // The shortest move that frees the sphere from that one thing.
  struct CkVec3 push_out;
} CkOverlap;

// Fills in `overlap`, which starts as a miss, if the sphere overlaps anything. It must return.
typedef void (*CkOverlapCallback)(void *user,
                                  const struct CkSphere *sphere,
                                  struct CkOverlap *overlap,
                                  const struct CkFilter *filter);

// How to make a world. With no callbacks, it is made of the meshes that `ck_world_set_mesh` gives it.
typedef struct CkWorldOptions {
  uint32_t size;
  // One of `CK_AXES_`.
  uint32_t axes;
  // Such as 100 for centimetres; 1 by default.
  float units_per_metre;
  // One of `CK_DEPTH_`, for projection matrices.
  uint32_t depth_range;
  // Give both callbacks or neither. They are called during your own calls, on your thread.
  CkSweepCallback sweep;
  CkOverlapCallback overlap;
  // Handed to the callbacks.
  void *user;
} CkWorldOptions;

// Two-sided triangles. They are copied.
typedef struct CkMesh {
  uint32_t size;
  // One of `CK_SURFACE_`.
  uint32_t surface;
  uint32_t vertex_count;
  // Three for each triangle.
  uint32_t index_count;
  // Any scale must be in these.
  const struct CkVec3 *vertices;
  const uint32_t *indices;
} CkMesh;

// It worked.
#define CK_OK 0

// A pointer is null.
#define CK_ERROR_NULL 1

// A handle is zero, has been destroyed, or is of another kind.
#define CK_ERROR_HANDLE 2

// A struct's `size` isn't set, or it uses fields that this version of the library lacks.
#define CK_ERROR_SIZE 3

// Nothing has this name.
#define CK_ERROR_UNKNOWN_NAME 4

// A value is out of range.
#define CK_ERROR_INVALID 5

// A rig, a level or a save can't be read. What was loaded before runs on.
#define CK_ERROR_FILE 6

// The object is in use by another thread, or by the call that this callback is for.
#define CK_ERROR_BUSY 7

// A bug in the library was caught. Destroy the object that was in use.
#define CK_ERROR_PANIC 8

// Something was wrong with the frame, such as a number that isn't finite. The view is filled in and can be drawn.
#define CK_ERROR_FRAME 9

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes the cameras of one screen, with the default rig. They use their world's axes and units.
CkStatus ck_cameras_create(struct CkWorld world, struct CkCameras *cameras);

// Frees them.
CkStatus ck_cameras_destroy(struct CkCameras cameras);

// Has the director request shots in each `ck_update`, by the rig's screenplay, or with 0 stops that. It starts off.
CkStatus ck_enable_director(struct CkCameras cameras, uint32_t enabled);

// Tells the director what is happening: "speak" with a subject and a target, "gun_fight" or "close_fight" with a target,
// "explore", or any other cue of the screenplay. `details` may be null.
CkStatus ck_cue(struct CkCameras cameras,
                const char *name,
                const struct CkCue *details);

// Gives the director's reasons for its shot, for a debug display. They are empty if it has none.
CkStatus ck_director_notes(struct CkCameras cameras, const char **notes);

// Plays one of the rig's shakes, such as "shake". It is at its strongest at 1.
CkStatus ck_shake(struct CkCameras cameras, const char *shake, float strength);

// Sends a shake out from a place. It plays when it reaches the subject, weakened by the distance.
CkStatus ck_impulse(struct CkCameras cameras, const char *shake, const struct CkVec3 *origin, float strength);

// Kicks the aim left and up by these radians. It then recovers.
CkStatus ck_recoil(struct CkCameras cameras, float yaw, float pitch);

// Turns the cameras that the player steers, in the next frame, to these radians left of ahead and above level.
CkStatus ck_set_angles(struct CkCameras cameras, float yaw, float pitch);

// Says that a subject has been teleported since the last frame. Its cameras keep their framing, and the frame is a cut.
CkStatus ck_warp(struct CkCameras cameras, uint64_t subject);

// Says that the game has added `offset` to every position in its world. Nothing moves on screen.
CkStatus ck_shift_origin(struct CkCameras cameras, const struct CkVec3 *offset);

// Loads a rig file's TOML in place of the rig, at any time. Running cameras keep their state, and markup stays.
// A mistake is reported with its line, and the last good rig runs on. `length` doesn't count a zero at the end.
CkStatus ck_load_rig(struct CkCameras cameras, const void *bytes, size_t length);

// Loads the cameras, zones and cut-scenes that are marked in a `.glb` file, in place of any under the name `piece`.
// The file's +X, +Y and -Z become right, up and ahead. `placement` then moves it, and may be null.
CkStatus ck_load_markup(struct CkCameras cameras,
                        const char *piece,
                        const void *bytes,
                        size_t length,
                        const struct CkPose *placement);

// Removes a piece of markup. Whatever of it is in effect eases out.
CkStatus ck_unload_markup(struct CkCameras cameras, const char *piece);

// Gives the names of the rig's cameras, one to a line.
CkStatus ck_camera_names(struct CkCameras cameras, const char **names);

// Gives the cameras' lasting state as JSON text, for a save game: the view, zooms, persistent requests, overrides,
// values, what zones have done, and comfort options.
CkStatus ck_save(struct CkCameras cameras, const char **json);

// Restores what `ck_save` gave. Load the rig and the markup first; they may have changed. The next frame is a cut to the saved view.
// `length` doesn't count a zero at the end.
CkStatus ck_restore(struct CkCameras cameras,
                    const void *bytes,
                    size_t length);

// Gives what looked wrong or was left out in the last rig, markup or save that loaded, a sentence to a line.
CkStatus ck_warnings(struct CkCameras cameras, const char **warnings);

// Runs one frame, after physics and this frame's requests, and gives the view to draw. The view is also filled in with `CK_ERROR_FRAME`.
CkStatus ck_update(struct CkCameras cameras,
                   const struct CkFrame *frame,
                   struct CkView *view);

// Gives the view for movement, aiming and audio: blended, but with no shake and no last push out of walls.
CkStatus ck_gameplay_view(struct CkCameras cameras, struct CkView *view);

// Gives the level direction in the world for a move stick, as long as its deflection. It holds across a cut until the stick moves.
CkStatus ck_move_direction(struct CkCameras cameras,
                           const struct CkVec2 *stick,
                           struct CkVec3 *direction);

// Gives what is under a reticle, which is (0, 0) at the screen's centre.
CkStatus ck_aim(struct CkCameras cameras, const struct CkVec2 *reticle, struct CkAim *aim);

// Asks for a camera, such as "follow", in the next frame only. `details` may be null.
CkStatus ck_request(struct CkCameras cameras, const char *camera, const struct CkRequest *details);

// Asks for a camera until `name` is abandoned, in place of any request of that name. `details` may be null.
CkStatus ck_request_persistent(struct CkCameras cameras,
                               const char *name,
                               const char *camera,
                               const struct CkRequest *details);

// Takes a persistent request out of the running with 0, or puts it back.
CkStatus ck_enable_request(struct CkCameras cameras, const char *name, uint32_t enabled);

// Forgets a persistent request.
CkStatus ck_abandon_request(struct CkCameras cameras, const char *name);

// Gives zones and driven settings a game value to go by, such as how hard the player is sprinting.
CkStatus ck_set_value(struct CkCameras cameras, const char *name, float value);

// Gives one of the game's own numbers that cameras carry, blended as the view is. A camera that lacks it counts as `fallback`.
CkStatus ck_blended_value(struct CkCameras cameras,
                          const char *name,
                          float fallback,
                          float *value);

// Sets a zone off, whatever its trigger. It stays in effect for its duration, or else until stopped.
CkStatus ck_fire_zone(struct CkCameras cameras, const char *zone);

// Ends a zone that has fired.
CkStatus ck_stop_zone(struct CkCameras cameras, const char *zone);

// Switches a zone off altogether with 0, or on again.
CkStatus ck_enable_zone(struct CkCameras cameras, const char *zone, uint32_t enabled);

// Starts one of the rig's sequences, in place of any that is playing.
CkStatus ck_play_sequence(struct CkCameras cameras, const char *sequence);

// Ends the sequence that is playing, if one is, with a cut.
CkStatus ck_skip_sequence(struct CkCameras cameras);

// Changes one of a camera's settings at once, until the rig is loaded again.
CkStatus ck_set_setting(struct CkCameras cameras, const char *camera, const struct CkSetting *setting);

// Eases one of a camera's settings toward another value until `name` is released. It is safe to call every frame.
// `ease` may be null.
CkStatus ck_set_override(struct CkCameras cameras,
                         const char *name,
                         const char *camera,
                         const struct CkSetting *setting,
                         const struct CkEase *ease);

// Eases out all that was set under `name`, if anything was.
CkStatus ck_release_override(struct CkCameras cameras, const char *name);

// Changes one of the player's options, such as "invert_y", "sensitivity", "field_of_view" or "shake_scale".
CkStatus ck_set_comfort(struct CkCameras cameras, const struct CkSetting *setting);

// Why the last call that failed on this thread did. It is never null, and lasts until another fails.
const char *ck_last_error(void);

// Switches targeting on, or off with 0, which drops the lock. It starts off.
CkStatus ck_enable_targeting(struct CkCameras cameras, uint32_t enabled);

// Changes one of targeting's settings, such as "range", "sticky" or "grace_time".
CkStatus ck_set_targeting(struct CkCameras cameras, const struct CkSetting *setting);

// Chooses or keeps a target for the frame's player. A flick of the frame's look input moves to the next one. Call it before `ck_update`.
CkStatus ck_update_targeting(struct CkCameras cameras,
                             const struct CkFrame *frame,
                             const struct CkCandidate *candidates,
                             uint32_t count,
                             struct CkLock *lock);

// Gives one of the last frame's fades. What isn't among them is opaque.
CkStatus ck_fade(struct CkCameras cameras, uint32_t index, struct CkFade *fade);

// Gives one of the last frame's events, which are in order.
CkStatus ck_event(struct CkCameras cameras, uint32_t index, struct CkEvent *event);

// Gives the name of the camera on top. It is "safeguard" while nothing is requested.
CkStatus ck_active_camera(struct CkCameras cameras, const char **name);

// Makes a world. `options` may be null.
CkStatus ck_world_create(const struct CkWorldOptions *options, struct CkWorld *world);

// Frees a world. Cameras that are still in it can't be updated any more.
CkStatus ck_world_destroy(struct CkWorld world);

// Adds a mesh at the origin, in place of any with this id. Hits and fades name it by the id, and a camera ignores the
// mesh that has its subject's.
CkStatus ck_world_set_mesh(struct CkWorld world, uint64_t id, const struct CkMesh *mesh);

// Puts a mesh somewhere else. The cost doesn't depend on its triangles.
CkStatus ck_world_move_mesh(struct CkWorld world, uint64_t id, const struct CkPose *pose);

// Changes a mesh to another of `CK_SURFACE_`.
CkStatus ck_world_set_surface(struct CkWorld world, uint64_t id, uint32_t surface);

// Takes a mesh out, if it is there.
CkStatus ck_world_remove_mesh(struct CkWorld world, uint64_t id);

// Adds `offset` to every mesh's position. Tell the cameras too, with `ck_shift_origin`.
CkStatus ck_world_shift_origin(struct CkWorld world, const struct CkVec3 *offset);

// Casts a sphere or a ray, for a game with no physics of its own. A null `filter` asks about solid things.
CkStatus ck_world_sweep(struct CkWorld world,
                        const struct CkSweep *sweep,
                        const struct CkFilter *filter,
                        struct CkHit *hit);

// Finds what a sphere is deepest in. A null `filter` asks about solid things.
CkStatus ck_world_overlap(struct CkWorld world,
                          const struct CkSphere *sphere,
                          const struct CkFilter *filter,
                          struct CkOverlap *overlap);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CAMERA_KIT_H */
