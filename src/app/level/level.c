/* Loads levels through assimp. */
#include "level/level.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

#define MAX_LEVEL_BYTES ((off_t)1 << 30)
#define STEPS (aiProcess_Triangulate | aiProcess_PreTransformVertices)

/* assimp drops an OBJ line that does not start in the first column, which shifts every later index. */
static size_t tidy_obj(char *text, size_t size) {
    size_t kept = 0;
    for (size_t i = size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3) ? 3 : 0; i < size; i++) {
        bool starts_line = !kept || (text[kept - 1] == '\n' && (kept < 2 || text[kept - 2] != '\\'));
        if (text[i] == '\r' && i + 1 < size && text[i + 1] == '\n') continue;
        if (!starts_line || (text[i] != ' ' && text[i] != '\t'))
            text[kept++] = text[i] == '\r' ? '\n' : text[i];
    }
    /* It also takes a very short file for no OBJ at all. */
    memset(text + kept, '\n', 16);
    return kept + 16;
}

static const struct aiScene *import(const char *path, FILE *file, size_t size) {
    const char *extension = strrchr(path, '.');
    if (!extension || strcasecmp(extension, ".obj") != 0) return aiImportFile(path, STEPS);
    char *text = resize(NULL, size + 16);
    size = tidy_obj(text, fread(text, 1, size, file));
    const struct aiScene *scene = aiImportFileFromMemory(text, (unsigned)size, STEPS, "obj");
    free(text);
    return scene;
}

static void add_mesh(soup *s, const struct aiMesh *mesh, double scale) {
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const struct aiFace *face = &mesh->mFaces[f];
        vtg_vec3 v[3];
        if (face->mNumIndices != 3) continue; /* lines and points survive triangulation */
        for (int i = 0; i < 3; i++) {
            struct aiVector3D at = mesh->mVertices[face->mIndices[i]];
            v[i] = vtg_vec((float)(at.x * scale), (float)(at.y * scale), (float)(at.z * scale));
        }
        float upright = fabsf(vtg_normalize(vtg_cross(vtg_sub(v[1], v[0]), vtg_sub(v[2], v[0]))).y);
        add_triangle(s, v[0], v[1], v[2], upright > 0.7f ? 0xb9bfa8 : 0xcfb9a3);
    }
}

bool level_load(level *l, const char *path, double scale) {
    struct stat about;
    *l = (level){.path = path, .scale = scale != 0 ? scale : 1};
    if (!path) {
        playground_build(&l->triangles);
        return true;
    }
    if (stat(path, &about) != 0) return complain("%s: %s", path, strerror(errno));
    if (!S_ISREG(about.st_mode)) return complain("%s: a level must be a file", path);
    if (about.st_size == 0 || about.st_size > MAX_LEVEL_BYTES)
        return complain("%s: %s", path, about.st_size ? "a level is at most 1 GB" : "the file is empty");
    FILE *file = fopen(path, "rb");
    if (!file) return complain("%s: %s", path, strerror(errno));
    const struct aiScene *scene = import(path, file, (size_t)about.st_size);
    fclose(file);
    if (!scene) return complain("%s: it cannot be read as a level: %s", path, aiGetErrorString());
    for (unsigned i = 0; i < scene->mNumMeshes; i++) add_mesh(&l->triangles, scene->mMeshes[i], l->scale);
    aiReleaseImport(scene);
    return l->triangles.count ||
           complain("%s: it has no triangles (a text format must be saved as UTF-8)", path);
}

void level_free(level *l) {
    soup_free(&l->triangles);
    free(l->chunks);
}
