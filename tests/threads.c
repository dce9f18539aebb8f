/* Two worlds on two threads, which must agree. Built with ThreadSanitizer it shows that they share nothing.
 */
#include <pthread.h>
#include <stdio.h>
#include <vantage/lua.h>
#include <vantage/vantage.h>

static void *play(void *result) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_script *script = vtg_script_load(world, "tests/formats/sample.lua", NULL);
    vtg_blob save;
    vtg_add_box(world, vtg_vec(-9, 0, 3), vtg_vec(9, 5, 4));
    for (int frame = 0; script && frame < 600; frame++) {
        vtg_target_set(world, vtg_target(world, "player"),
                       (vtg_transform){{(float)frame / 100, 0, 0}, {0, 0, 0, 1}});
        if (frame % 50 == 0) {
            vtg_script_reload(script);
            vtg_world_save(world, &save);
        }
        vtg_script_poll(script);
        vtg_world_step(world, 1.0 / 60);
        *(float *)result += vtg_length(vtg_view_transform(world, vtg_default_view(world)).position);
    }
    vtg_world_destroy(world);
    return NULL;
}

int main(void) {
    pthread_t threads[2];
    float sums[2] = {0, 0};
    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, play, &sums[i]);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    printf("sums %g and %g\n", (double)sums[0], (double)sums[1]);
    return !(sums[0] > 0 && sums[0] == sums[1]);
}
