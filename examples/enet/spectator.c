/* Shows the server's view until it says goodbye. Usage: spectator PORT */
#include <enet/enet.h>
#include <stdio.h>
#include <stdlib.h>
#include <vantage/vantage.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        puts("usage: spectator PORT");
        return 2;
    }
    ENetAddress address = {.port = (enet_uint16)strtol(argv[1], NULL, 10)};
    enet_initialize();
    enet_address_set_host_ip(&address, "127.0.0.1");
    ENetHost *host = enet_host_create(NULL, 1, 1, 0, 0);
    if (!host || !enet_host_connect(host, &address, 1, 0)) {
        puts("the spectator cannot connect");
        return 1;
    }

    vtg_world *world = vtg_world_create(NULL);
    vtg_id view = vtg_default_view(world);
    vtg_id remote = vtg_create(world, "RemoteCamera", NULL, 0);
    vtg_view_activate(world, view, remote, NULL);
    enet_uint32 last = enet_time_get();
    for (ENetEvent event = {0}; event.type != ENET_EVENT_TYPE_DISCONNECT;) {
        if (enet_host_service(host, &event, 7) > 0 && event.type == ENET_EVENT_TYPE_RECEIVE) {
            if (vtg_remote_receive(world, remote, event.packet->data, event.packet->dataLength) != VTG_OK)
                puts(vtg_last_error(world));
            enet_packet_destroy(event.packet);
        }
        enet_uint32 now = enet_time_get();
        vtg_world_step(world, (now - last) / 1000.0);
        last = now;
    }
    vtg_vec3 eye = vtg_view_transform(world, view).position;
    printf("the view ended at %.1f, %.1f, %.1f\n", eye.x, eye.y, eye.z);
    enet_host_destroy(host);
    vtg_world_destroy(world);
    return 0;
}
