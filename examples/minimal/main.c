/* Usage: minimal SCRIPT [FRAMES] */
#include <stdio.h>
#include <vantage/lua.h>
#include <vantage/sdl2.h>
#include <vantage/vantage.h>

int main(int argc, char **argv) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_script *script = vtg_script_load(world, argc > 1 ? argv[1] : "camera.lua", NULL);
    if (!script) {
        fprintf(stderr, "%s\n", vtg_last_error(world));
        return 1;
    }
    vtg_id player = vtg_target(world, "player");
    vtg_id view = vtg_default_view(world);
    vtg_add_box(world, vtg_vec(-10, 0, 2), vtg_vec(10, 5, 3)); /* a wall behind the player */

    SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER);
    SDL_Renderer *screen = SDL_CreateRenderer(SDL_CreateWindow("Vantage", 80, 80, 1280, 720, 0), -1, 0);
    for (int frames = argc > 2 ? SDL_atoi(argv[2]) : -1; frames-- && !SDL_QuitRequested(); SDL_Delay(16)) {
        for (SDL_Event event; SDL_PollEvent(&event);) vtg_sdl_event(world, &event);
        vtg_target_set(world, player, (vtg_transform){.position = {0, 0, 0}, .rotation = {0, 0, 0, 1}});
        vtg_script_poll(script);
        vtg_world_step(world, 0.016);

        SDL_SetRenderDrawColor(screen, 0, 0, 0, 255);
        SDL_RenderClear(screen);
        SDL_SetRenderDrawColor(screen, 255, 255, 255, 255);
        vtg_vec3 at; /* a real renderer takes vtg_view_matrix and vtg_view_projection */
        for (int x = -20; x <= 20; x++)
            for (int z = -20; z <= 2; z++)
                if (vtg_view_project(world, view, vtg_vec(x, 0, z), &at) == VTG_OK && at.z > 0)
                    SDL_RenderFillRectF(screen, &(SDL_FRect){at.x, at.y, 3, 3});
        SDL_RenderPresent(screen);
    }
    printf("the eye is %.1f m behind the player\n", vtg_view_transform(world, view).position.z);
    vtg_world_destroy(world);
    SDL_Quit();
    return 0;
}
