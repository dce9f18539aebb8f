// Bullet answers the camera's sweeps. Physics ticks at 50 Hz and the picture at 144 fps, and the player's own
// capsule does not block. Build: c++ main.cpp $(pkg-config --cflags --libs vantage bullet)
#include <algorithm>
#include <btBulletDynamicsCommon.h>
#include <cstdio>
#include <vantage/vantage.h>

static btVector3 to_bullet(vtg_vec3 v) { return {v.x, v.y, v.z}; }

static vtg_vec3 from_bullet(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }

struct Nearest : btCollisionWorld::ClosestConvexResultCallback {
    const vtg_sweep_query &query;

    explicit Nearest(const vtg_sweep_query &q)
        : ClosestConvexResultCallback(to_bullet(q.from), to_bullet(q.to)), query(q) {}

    bool needsCollision(btBroadphaseProxy *proxy) const override {
        void *const *end = query.ignore + query.ignore_count;
        // A trigger has no contact response, and must not stop a camera either.
        return static_cast<btCollisionObject *>(proxy->m_clientObject)->hasContactResponse() &&
               (static_cast<uint32_t>(proxy->m_collisionFilterGroup) & query.mask) &&
               std::find(query.ignore, end, proxy->m_clientObject) == end;
    }
};

static bool sweep(void *physics, const vtg_sweep_query *query, vtg_hit *hit) {
    btSphereShape sphere(query->radius);
    Nearest nearest(*query);
    btTransform from(btQuaternion::getIdentity(), to_bullet(query->from)),
        to(btQuaternion::getIdentity(), to_bullet(query->to));
    static_cast<btCollisionWorld *>(physics)->convexSweepTest(&sphere, from, to, nearest);
    if (!nearest.hasHit()) return false;
    hit->distance = nearest.m_closestHitFraction * vtg_distance(query->from, query->to);
    hit->normal = from_bullet(nearest.m_hitNormalWorld);
    return true;
}

int main() {
    const double tick = 1.0 / 50, frame = 1.0 / 144;
    btBoxShape wall_shape({10, 5, 0.5F});
    btCapsuleShape capsule(0.4F, 1.2F);
    btRigidBody wall(0, nullptr, &wall_shape), body(80, nullptr, &capsule);
    btCollisionObject trigger;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld physics(&dispatcher, &broadphase, &solver, &configuration);
    wall.getWorldTransform().setOrigin({20, 0, 2.5F});
    physics.setGravity({0, 0, 0});
    physics.addRigidBody(&wall);
    physics.addRigidBody(&body);
    trigger.setCollisionShape(&wall_shape);
    trigger.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    trigger.getWorldTransform().setOrigin({0, 0, 2.5F});
    physics.addCollisionObject(&trigger);
    body.setLinearVelocity({5, 0, 0});

    vtg_world *world = vtg_world_create(nullptr);
    vtg_id player = vtg_target(world, "player"), view = vtg_default_view(world);
    vtg_set_sweep(world, sweep, static_cast<btCollisionWorld *>(&physics));
    vtg_set(world, player, "user_data", vtg_pointer(static_cast<btCollisionObject *>(&body)));
    vtg_set(world, player, "delay", vtg_number(tick)); // so that there is always a tick on each side

    double simulated = 0;
    float last_x = 0, unevenness = 0;
    for (int i = 1; i <= 4 * 144; i++) {
        while (simulated + tick <= i * frame) {
            physics.stepSimulation(static_cast<btScalar>(tick), 0);
            simulated += tick;
            vtg_vec3 feet = from_bullet(body.getWorldTransform().getOrigin() - btVector3(0, 1, 0));
            vtg_target_sample(world, player, simulated, {feet, {0, 0, 0, 1}});
        }
        vtg_world_step(world, frame);
        vtg_vec3 eye = vtg_view_transform(world, view).position;
        if (i > 10 && eye.x < 9)
            unevenness = std::max(unevenness, std::abs(eye.x - last_x - 5 * static_cast<float>(frame)));
        if (i == 144 || i == 4 * 144)
            std::printf("%s the boom is %.1f m\n", i == 144 ? "in the open" : "by the wall", eye.z);
        last_x = eye.x;
    }
    std::printf("frames differ from even motion by %.1f mm\n", 1000 * unevenness);
    vtg_world_destroy(world);
}
