#include "bench.h"

#include <btBulletCollisionCommon.h>
#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <memory>

struct peers {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btTriangleMesh mesh;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
    btCollisionObject object;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = rtcNewScene(device);
};

static btVector3 to_bullet(vtg_vec3 v) { return {v.x, v.y, v.z}; }

peers *peers_open(const vtg_vec3 *corners, size_t triangles) {
    auto *p = new peers;
    for (size_t t = 0; t < triangles; t++)
        p->mesh.addTriangle(to_bullet(corners[3 * t]), to_bullet(corners[3 * t + 1]),
                            to_bullet(corners[3 * t + 2]));
    p->shape = std::make_unique<btBvhTriangleMeshShape>(&p->mesh, true);
    p->shape->setMargin(0);
    p->object.setCollisionShape(p->shape.get());
    p->world.addCollisionObject(&p->object);

    RTCGeometry geometry = rtcNewGeometry(p->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto *vertices = static_cast<vtg_vec3 *>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(vtg_vec3), 3 * triangles));
    auto *indices = static_cast<unsigned *>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), triangles));
    for (unsigned i = 0; i < 3 * triangles; i++) {
        vertices[i] = corners[i];
        indices[i] = i;
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(p->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcSetSceneBuildQuality(p->scene, RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(p->scene);
    return p;
}

void peers_close(peers *p) {
    rtcReleaseScene(p->scene);
    rtcReleaseDevice(p->device);
    delete p;
}

void bullet_sweeps(peers *p, const query *queries, float *distances) {
    btSphereShape sphere(SWEEP_RADIUS);
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        btTransform from(btQuaternion::getIdentity(), to_bullet(queries[i].from)),
            to(btQuaternion::getIdentity(), to_bullet(queries[i].to));
        btCollisionWorld::ClosestConvexResultCallback result(from.getOrigin(), to.getOrigin());
        p->world.convexSweepTest(&sphere, from, to, result);
        distances[i] = result.m_closestHitFraction * SWEEP_LENGTH;
    }
}

static void cast_ray(RTCScene scene, RTCRayHit *ray) {
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, ray);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, ray);
#endif
}

void embree_rays(peers *p, const query *queries, float *distances) {

    for (size_t i = 0; i < QUERY_COUNT; i++) {
        vtg_vec3 from = queries[i].from, way = vtg_sub(queries[i].to, from);
        RTCRayHit ray;
        ray.ray = {from.x, from.y, from.z, 0, way.x, way.y, way.z, 0, 1, ~0U, 0, 0};
        ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        cast_ray(p->scene, &ray);
        distances[i] = ray.ray.tfar * SWEEP_LENGTH;
    }
}
