/* The one place where stb's picture writers are compiled. */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
