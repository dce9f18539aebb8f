/* What must agree between platforms. Usage: crossing write|read FILE, or crossing sweeps */
#include "../core/kit.h"
#include "base/support.h"

static const char source[] =
    "local vt = require 'vantage'\n"
    "vt.camera(vt.FlexiCam { name = 'c', target = vt.target 'player', half_life = 0.2,\n"
    "  aim_half_life = 0.1, modifiers = { vt.Noise { preset = 'calm' } } })\n"
    "return {}";

static struct {
    tape recording, save, state;
    uint8_t pose[VTG_POSE_PACKET_SIZE];
    vtg_vec3 eye, later;
} parcel;

static vtg_world *scripted(vtg_world *world, const char *text) {
    cr_assert(vtg_script_load_text(world, "crossing", text, strlen(text), NULL), "%s", vtg_last_error(world));
    return world;
}

static vtg_vec3 eye_after(vtg_world *world, int frames) {
    while (frames--) OK(play_frame(world));
    return eye_of(world).position;
}

static void pack(void) {
    vtg_world *world = scripted(vtg_world_create(NULL), source);
    vtg_blob blob;
    OK(vtg_record_start(world, tape_write, &parcel.recording, vtg_nil()));
    parcel.eye = eye_after(world, 600);
    OK(vtg_record_stop(world) | vtg_view_pack(world, vtg_default_view(world), parcel.pose));
    OK(vtg_world_save(world, &blob));
    tape_write(&parcel.save, blob.data, blob.size);
    OK(vtg_view_pack_state(world, vtg_default_view(world), &blob));
    tape_write(&parcel.state, blob.data, blob.size);
    parcel.later = eye_after(world, 10);
}

static int frames_that_differ(const char *text) {
    vtg_world *world = vtg_world_create(NULL);
    int count = 0;
    parcel.recording.read = 0;
    vtg_replay *replay = vtg_replay_open(world, tape_read, &parcel.recording);
    scripted(world, text);
    for (int frame = 0; frame < 600; frame++) count += vtg_replay_step(replay) != VTG_REPLAY_SAME;
    return count;
}

static void unpack(void) {
    char edited[sizeof source];
    strstr(memcpy(edited, source, sizeof source), "0.2")[2] = '3';
    cr_assert_eq(frames_that_differ(source), 0);
    cr_assert_gt(frames_that_differ(edited), 500);

    vtg_world *world = scripted(vtg_world_create(NULL), source);
    OK(vtg_world_restore(world, parcel.save.bytes, parcel.save.size));
    CLOSE(vtg_distance(eye_after(world, 10), parcel.later), 0, 1e-4);

    world = vtg_world_create(NULL);
    OK(vtg_view_unpack_state(world, vtg_default_view(world), parcel.state.bytes, parcel.state.size));
    OK(vtg_world_step(world, 0));
    CLOSE(vtg_distance(eye_of(world).position, parcel.eye), 0, 0.02); /* the noise's clock is the world's */

    vtg_id remote = vtg_create(world, "RemoteCamera", NULL, 0);
    OK(vtg_remote_receive(world, remote, parcel.pose, sizeof parcel.pose));
    OK(vtg_view_activate(world, vtg_default_view(world), remote, NULL) | vtg_world_step(world, 1));
    CLOSE(vtg_distance(eye_of(world).position, parcel.eye), 0, 0.02); /* a packet has no shake */
}

static vtg_vec3 any_point(uint64_t *seed, float size) {
    float x = random_share(seed), y = random_share(seed), z = random_share(seed);
    return vtg_scale(vtg_vec(x - 0.5f, y - 0.5f, z - 0.5f), size);
}

/* A sweep uses no function but the square root, so every platform's lanes must give the same bits. */
static void digest_sweeps(void) {
    enum { CORNERS = 3000, SWEEPS = 20000 };

    static vtg_vec3 corners[CORNERS];
    vtg_world *world = vtg_world_create(NULL);
    uint64_t seed = 1;
    uint32_t digest = 0;
    int hits = 0;
    for (int i = 0; i < CORNERS; i++)
        corners[i] = i % 3 ? vtg_add(corners[i - 1], any_point(&seed, 4)) : any_point(&seed, 20);
    cr_assert(vtg_add_mesh(world, &corners->x, CORNERS, NULL, CORNERS / 3));
    for (int i = 0; i < SWEEPS; i++) {
        vtg_vec3 from = any_point(&seed, 20);
        vtg_vec3 step = i % 4 ? any_point(&seed, 8) : vtg_vec(0, 3, 0);
        vtg_hit hit;
        bool blocked;
        uint32_t bits;
        OK(vtg_sweep(world, from, vtg_add(from, step), (float)(i % 3) * 0.2f, NULL, &blocked, &hit));
        memcpy(&bits, blocked ? &hit.distance : &from.x, sizeof bits);
        digest = 31 * digest + bits;
        hits += blocked;
    }
    cr_assert(hits > SWEEPS / 10 && hits < SWEEPS);
    printf("%d hits, %08x\n", hits, (unsigned)digest);
}

int main(int count, char **arguments) {
    if (count == 2) {
        digest_sweeps();
        return 0;
    }
    bool writes = !strcmp(arguments[1], "write");
    FILE *file = fopen(arguments[2], writes ? "wb" : "rb");
    cr_assert(file);
    if (writes) pack();
    cr_assert_eq(writes ? fwrite(&parcel, sizeof parcel, 1, file) : fread(&parcel, sizeof parcel, 1, file),
                 1);
    if (!writes) unpack();
    return fclose(file);
}
