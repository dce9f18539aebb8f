/* libFuzzer on one parser, named by PARSER. It mends checksums, so that the input gets past them; then it
 * steps the world, since what was accepted must also be safe to run. Run it from the project's root. */
#include <stdlib.h>
#include <string.h>
#include <vantage/lua.h>
#include <vantage/vantage.h>

typedef struct input {
    uint8_t *bytes;
    size_t size, read;
} input;

/* Writes the CRC-32 of `size` bytes after them. */
static void seal(uint8_t *bytes, size_t size, size_t kept) {
    static uint32_t table[256];
    for (uint32_t i = table[255] ? 256 : 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320 : 0);
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 255];
    for (size_t i = 0; i < kept; i++) bytes[size + i] = (uint8_t)(~crc >> 8 * i);
}

static void step(vtg_world *world) {
    vtg_world_step(world, 1.0 / 30);
    vtg_transform eye = vtg_view_transform(world, vtg_default_view(world));
    vtg_lens lens = vtg_view_lens(world, vtg_default_view(world));
    if (!(vtg_length(eye.position) < 2e9f &&
          fabsf(vtg_length(vtg_rotate(eye.rotation, vtg_vec(1, 0, 0))) - 1) < 0.01f && lens.fov > 0 &&
          lens.fov < 3.2f))
        abort();
}

static void use(vtg_world *world) {
    vtg_blob blob;
    vtg_painter painter = vtg_default_painter(NULL);
    for (int frame = 0; frame < 3; frame++) {
        vtg_push_mouse(world, 5, 5, 5, 5, 0);
        step(world);
    }
    vtg_shift_origin(world, vtg_vec(1, 1, 1));
    vtg_debug_draw(world, vtg_default_view(world), &painter);
    vtg_view_pack_state(world, vtg_default_view(world), &blob);
}

static void fuzz_pose(vtg_world *world, input *in) {
    vtg_id remote = vtg_create(world, "RemoteCamera", NULL, 0);
    vtg_view_activate(world, vtg_default_view(world), remote, NULL);
    for (size_t at = 0; at < in->size; at += VTG_POSE_PACKET_SIZE) {
        size_t size = in->size - at < VTG_POSE_PACKET_SIZE ? in->size - at : VTG_POSE_PACKET_SIZE;
        if (size > 3) seal(in->bytes + at, size - 3, 3);
        vtg_remote_receive(world, remote, in->bytes + at, size);
        step(world);
    }
}

static void fuzz_envelope(vtg_world *world, input *in, bool is_save) {
    if (in->size > 4) seal(in->bytes, in->size - 4, 4);
    if (is_save)
        vtg_world_restore(world, in->bytes, in->size);
    else
        vtg_view_unpack_state(world, vtg_default_view(world), in->bytes, in->size);
    use(world);
}

static size_t read_input(void *user, void *bytes, size_t size) {
    input *in = user;
    if (size > in->size - in->read) size = in->size - in->read;
    memcpy(bytes, in->bytes + in->read, size);
    in->read += size;
    return size;
}

static void fuzz_recording(vtg_world *world, input *in) {
    for (size_t at = 5; at + 8 <= in->size;) {
        size_t size = in->bytes[at] | (size_t)in->bytes[at + 1] << 8;
        if (at + size + 8 <= in->size) seal(in->bytes + at, size + 4, 4);
        at += size + 8;
    }
    vtg_replay *replay = vtg_replay_open(world, read_input, in);
    while (vtg_replay_step(replay) < VTG_REPLAY_END) continue;
    vtg_replay_close(replay);
    use(world);
}

/* Loading the script is slow, so most inputs get a stand-in with its name and its class. */
static void furnish(vtg_world *world, bool with_lua) {
    vtg_personality script = vtg_default_personality("sample.lua", NULL);
    vtg_class bob = vtg_default_class("Bob", VTG_ROLE_MODIFIER);
    bob.properties = (vtg_property[]){{"phase", VTG_KIND_NUMBER}, {"notes", VTG_KIND_DATA}};
    bob.property_count = 2;
    if (with_lua ? !vtg_script_load(world, "tests/formats/sample.lua", NULL)
                 : !vtg_owner_create(world, &script) || vtg_define(world, &bob) != VTG_OK)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = {memcpy(malloc(size + !size), data, size), size, 0};
    vtg_world *world = vtg_world_create(NULL);
    vtg_add_box(world, vtg_vec(-9, -1, 3), vtg_vec(9, 5, 4));
    if (strcmp(PARSER, "pose") != 0) furnish(world, size % 8 == 0);
    if (!strcmp(PARSER, "pose")) fuzz_pose(world, &in);
    if (!strcmp(PARSER, "state") || !strcmp(PARSER, "save"))
        fuzz_envelope(world, &in, !strcmp(PARSER, "save"));
    if (!strcmp(PARSER, "recording")) fuzz_recording(world, &in);
    vtg_world_destroy(world);
    free(in.bytes);
    return 0;
}
