/* Reads and bakes any bytes as a glTF. */
#include "import/baking.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gltf g = {0};
    FILE *nowhere = fopen("/dev/null", "w");
    bool good = gltf_read(&g, data, size, NULL) && write_module(&g, "fuzz", nowhere);
    if (good == (*g.error != 0)) abort(); /* each failure has a cause, and nothing else has */
    fclose(nowhere);
    gltf_free(&g);
    return 0;
}
