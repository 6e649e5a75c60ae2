// Cameras that collide with Bullet's shapes, in a game with +Z up. A player walks along a wall and turns the view
// round and round, and Bullet's own rays check every frame.

#include <btBulletCollisionCommon.h>
#include <camera_kit.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>

namespace {

constexpr int PLAYER = 1;
// Bullet has no sphere of no radius to sweep, so rays are cast as this.
constexpr float THINNEST = 1e-4f;

btVector3 to_bullet(CkVec3 v) {
    return {v.x, v.y, v.z};
}

CkVec3 from_bullet(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

btTransform at(const btVector3 &place) {
    return btTransform(btQuaternion::getIdentity(), place);
}

// Each object has its id as its user index, and its surface as its second.
bool counts(const CkFilter &filter, const btBroadphaseProxy *proxy) {
    const auto *object = static_cast<const btCollisionObject *>(proxy->m_clientObject);
    const uint64_t *end = filter.ignored + filter.ignored_count;
    const bool is_ignored = std::find(filter.ignored, end, static_cast<uint64_t>(object->getUserIndex())) != end;
    return !is_ignored && (filter.surfaces & (1U << object->getUserIndex2())) != 0;
}

struct FirstHit : btCollisionWorld::ClosestConvexResultCallback {
    const CkFilter &filter;

    FirstHit(const btVector3 &from, const btVector3 &to, const CkFilter &filter)
        : ClosestConvexResultCallback(from, to), filter(filter) {
    }

    bool needsCollision(btBroadphaseProxy *proxy) const override {
        return counts(filter, proxy);
    }
};

struct DeepestContact : btCollisionWorld::ContactResultCallback {
    const CkFilter &filter;
    const btCollisionObject *sphere = nullptr;
    const btCollisionObject *thing = nullptr;
    // From the thing toward the sphere.
    btVector3 normal{0, 0, 1};
    float depth = 0;

    explicit DeepestContact(const CkFilter &filter) : filter(filter) {
    }

    bool needsCollision(btBroadphaseProxy *proxy) const override {
        return counts(filter, proxy);
    }

    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *a, int, int,
                             const btCollisionObjectWrapper *b, int, int) override {
        if (-point.getDistance() > depth) {
            const bool sphere_is_first = a->getCollisionObject() == sphere;
            thing = (sphere_is_first ? b : a)->getCollisionObject();
            normal = sphere_is_first ? point.m_normalWorldOnB : -point.m_normalWorldOnB;
            depth = -point.getDistance();
        }
        return 0;
    }

    void find(btCollisionWorld &physics, const btVector3 &centre, btSphereShape &shape) {
        btCollisionObject object;
        object.setCollisionShape(&shape);
        object.setWorldTransform(at(centre));
        sphere = &object;
        physics.contactTest(&object, *this);
        sphere = nullptr;
    }
};

CkHit hit_on(const btCollisionObject &thing, float distance, const btVector3 &normal) {
    CkHit hit{};
    hit.found = 1;
    hit.id = thing.getUserIndex();
    hit.surface = thing.getUserIndex2();
    hit.distance = distance;
    hit.normal = from_bullet(normal);
    return hit;
}

CkHit sweep_one(btCollisionWorld &physics, const CkSweep &sweep, const CkFilter &filter) {
    btSphereShape shape(std::max(sweep.radius, THINNEST));
    const btVector3 from = to_bullet(sweep.origin);
    // Bullet's sweep passes over what the sphere starts in and moves out of, and the cameras must hear of that.
    DeepestContact start(filter);
    start.find(physics, from, shape);
    if (start.thing) {
        return hit_on(*start.thing, 0, start.normal);
    }
    if (sweep.distance == 0) {
        return {};
    }
    const btVector3 to = from + to_bullet(sweep.direction) * sweep.distance;
    FirstHit first(from, to, filter);
    physics.convexSweepTest(&shape, at(from), at(to), first);
    if (!first.hasHit()) {
        return {};
    }
    return hit_on(*first.m_hitCollisionObject, first.m_closestHitFraction * sweep.distance, first.m_hitNormalWorld);
}

void answer_sweeps(void *user, const CkSweep *sweeps, CkHit *hits, uint32_t count, const CkFilter *filter) noexcept {
    for (uint32_t i = 0; i < count; i++) {
        hits[i] = sweep_one(*static_cast<btCollisionWorld *>(user), sweeps[i], *filter);
    }
}

void answer_overlap(void *user, const CkSphere *sphere, CkOverlap *overlap, const CkFilter *filter) noexcept {
    btSphereShape shape(std::max(sphere->radius, THINNEST));
    DeepestContact deepest(*filter);
    deepest.find(*static_cast<btCollisionWorld *>(user), to_bullet(sphere->centre), shape);
    if (deepest.thing) {
        overlap->found = 1;
        overlap->id = deepest.thing->getUserIndex();
        overlap->push_out = from_bullet(deepest.normal * deepest.depth);
    }
}

struct Level {
    std::deque<btBoxShape> shapes;
    std::deque<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld physics{&dispatcher, &broadphase, &configuration};

    btCollisionObject &add_box(int id, const btVector3 &centre, const btVector3 &half_size) {
        btBoxShape &shape = shapes.emplace_back(half_size);
        // Bullet's usual margin rounds a box's edges by 4 cm for sweeps.
        shape.setMargin(0.001f);
        btCollisionObject &object = objects.emplace_back();
        object.setCollisionShape(&shape);
        object.setWorldTransform(at(centre));
        object.setUserIndex(id);
        object.setUserIndex2(CK_SURFACE_SOLID);
        physics.addCollisionObject(&object);
        return object;
    }

    // Whether anything but the player lies between two points.
    bool blocks(const btVector3 &from, const btVector3 &to) const {
        btCollisionWorld::AllHitsRayResultCallback ray(from, to);
        physics.rayTest(from, to, ray);
        for (int i = 0; i < ray.m_collisionObjects.size(); i++) {
            if (ray.m_collisionObjects[i]->getUserIndex() != PLAYER) {
                return true;
            }
        }
        return false;
    }

    // Whether a wall comes between the eye and a corner of the near plane.
    bool clips(const CkView &view) const {
        const btVector3 eye = to_bullet(view.pose.position);
        const btVector3 centre = eye + to_bullet(view.forward) * view.near_plane;
        const float half_height = view.near_plane * btTan(view.fov_y / 2);
        const btVector3 up = to_bullet(view.up) * half_height;
        const btVector3 right = to_bullet(view.right) * (half_height * view.aspect);
        return blocks(eye, centre + up + right) || blocks(eye, centre + up - right) ||
               blocks(eye, centre - up + right) || blocks(eye, centre - up - right);
    }
};

void check(CkStatus status) {
    if (status != CK_OK) {
        std::fprintf(stderr, "%s\n", ck_last_error());
        std::exit(EXIT_FAILURE);
    }
}

} // namespace

int main() {
    Level level;
    level.add_box(10, {0, 0, -0.5f}, {40, 40, 0.5f});
    level.add_box(11, {1.25f, 15, 2.5f}, {0.25f, 20, 2.5f});
    for (int pillar = 0; pillar < 5; pillar++) {
        level.add_box(20 + pillar, {-2, 6 * static_cast<float>(pillar), 2.5f}, {0.4f, 0.4f, 2.5f});
    }
    btCollisionObject &body = level.add_box(PLAYER, {0, 0, 0.9f}, {0.3f, 0.3f, 0.9f});

    CkWorldOptions options{};
    options.size = sizeof options;
    options.axes = CK_AXES_RIGHT_HANDED_Z_UP;
    options.sweep = answer_sweeps;
    options.overlap = answer_overlap;
    options.user = &level.physics;
    CkWorld world{};
    CkCameras cameras{};
    check(ck_world_create(&options, &world));
    check(ck_cameras_create(world, &cameras));

    CkSubject player{};
    player.size = sizeof player;
    player.id = PLAYER;
    CkLook look{};
    look.size = sizeof look;
    look.filtered_stick.x = 0.6f;
    CkFrame frame{};
    frame.size = sizeof frame;
    frame.dt = 1.0f / 60;
    frame.subjects = &player;
    frame.subject_count = 1;
    frame.look = &look;
    CkView view{};
    view.size = sizeof view;

    const int frames = 900;
    int clipped = 0;
    int tunnelled = 0;
    float nearest = BT_LARGE_FLOAT;
    for (int i = 0; i < frames; i++) {
        player.feet.y += 2 * frame.dt;
        const btVector3 middle = to_bullet(player.feet) + btVector3(0, 0, 0.9f);
        body.setWorldTransform(at(middle));
        level.physics.updateAabbs();

        const btVector3 last_eye = to_bullet(view.pose.position);
        check(ck_request(cameras, "follow", nullptr));
        check(ck_update(cameras, &frame, &view));

        const btVector3 eye = to_bullet(view.pose.position);
        clipped += level.clips(view);
        tunnelled += !view.cut && level.blocks(last_eye, eye);
        nearest = std::min(nearest, eye.distance(middle));
    }
    check(ck_cameras_destroy(cameras));
    check(ck_world_destroy(world));

    std::printf("%d frames: %d clipped, %d went through a wall; the eye came in to %.2f m\n", frames, clipped,
                tunnelled, nearest);
    const bool met_the_wall = nearest < 2;
    return clipped == 0 && tunnelled == 0 && met_the_wall ? EXIT_SUCCESS : EXIT_FAILURE;
}
