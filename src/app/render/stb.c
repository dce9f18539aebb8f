/* The one place where stb's PNG writer is compiled. */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
