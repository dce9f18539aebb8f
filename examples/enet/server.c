/* Films a runner, and sends the view to a spectator 20 times a second, unreliably, for three seconds.
 * It listens on loopback and prints its port. Build: cc server.c $(pkg-config --cflags --libs vantage
 * libenet) */
#include <enet/enet.h>
#include <stdio.h>
#include <vantage/vantage.h>

int main(void) {
    ENetAddress address = {.port = ENET_PORT_ANY};
    ENetEvent event;
    enet_initialize();
    enet_address_set_host_ip(&address, "127.0.0.1");
    ENetHost *host = enet_host_create(&address, 1, 1, 0, 0);
    if (!host) {
        puts("the server cannot listen");
        return 1;
    }
    printf("%d\n", host->address.port);
    fflush(stdout);
    if (enet_host_service(host, &event, 60000) <= 0) {
        puts("no spectator came");
        return 1;
    }
    ENetPeer *spectator = event.peer;

    vtg_world *world = vtg_world_create(NULL);
    vtg_id view = vtg_default_view(world);
    vtg_id runner = vtg_target(world, "player");
    for (int frame = 0; frame < 180; frame++) {
        uint8_t packet[VTG_POSE_PACKET_SIZE];
        vtg_target_set(world, runner, (vtg_transform){{fminf((float)frame / 12, 10), 0, 0}, {0, 0, 0, 1}});
        vtg_world_step(world, 1.0 / 60);
        if (frame % 3 == 0 && vtg_view_pack(world, view, packet) == VTG_OK)
            enet_peer_send(spectator, 0,
                           enet_packet_create(packet, sizeof packet, ENET_PACKET_FLAG_UNSEQUENCED));
        enet_host_service(host, &event, 17);
    }
    enet_peer_disconnect(spectator, 0);
    enet_host_service(host, &event, 1000);
    enet_host_destroy(host);
    vtg_world_destroy(world);
    return 0;
}
