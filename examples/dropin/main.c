#include "vantage.h"

#include <stdio.h>

int main(void) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_id player = vtg_target(world, "player");
    vtg_id camera = vtg_create(world, "FollowCamera", NULL, 0);
    vtg_id view = vtg_default_view(world);
    vtg_set_object(world, camera, "target", player);
    vtg_view_activate(world, view, camera, NULL);
    for (int frame = 0; frame < 60; frame++) {
        vtg_target_set(world, player, (vtg_transform){.position = {0, 0, 0}, .rotation = {0, 0, 0, 1}});
        vtg_world_step(world, 1.0 / 60); /* then draw with vtg_view_matrix and vtg_view_projection */
    }
    printf("the eye is %.1f m behind the player\n", vtg_view_transform(world, view).position.z);
    vtg_world_destroy(world);
    return 0;
}
