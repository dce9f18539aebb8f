/* Loads levels through assimp. */
#include "level/level.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

#define MAX_LEVEL_BYTES ((off_t)1 << 30)

/* assimp drops an OBJ line that does not start in the first column, which shifts every later index. It also
 * refuses a comment after a line's numbers. */
static size_t tidy_obj(char *text, size_t size) {
    size_t kept = 0;
    bool has_numbers = false; /* the line is of a vertex, a face, a line or a point */
    for (size_t i = size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3) ? 3 : 0; i < size; i++) {
        bool starts_line = !kept || (text[kept - 1] == '\n' && (kept < 2 || text[kept - 2] != '\\'));
        if (starts_line) has_numbers = text[i] && strchr("vflp#", text[i]);
        if (has_numbers && text[i] == '#') {
            while (i + 1 < size && text[i + 1] != '\n' && text[i + 1] != '\r') i++;
            continue;
        }
        if (text[i] == '\r' && i + 1 < size && text[i + 1] == '\n') continue;
        if (!starts_line || (text[i] != ' ' && text[i] != '\t'))
            text[kept++] = text[i] == '\r' ? '\n' : text[i];
    }
    /* It also takes a very short file for no OBJ at all. */
    memset(text + kept, '\n', 16);
    return kept + 16;
}

static void note_file(level *l, const char *path) {
    l->files = resize(l->files, (l->file_count + 1) * sizeof *l->files);
    l->files[l->file_count++] = memcpy(resize(NULL, strlen(path) + 1), path, strlen(path) + 1);
}

/* assimp reads through these, so that we learn of a level's other files, such as a glTF's buffers. */
static size_t read_items(struct aiFile *f, char *to, size_t size, size_t count) {
    return fread(to, size, count, (FILE *)f->UserData);
}

static size_t tell(struct aiFile *f) { return (size_t)ftell((FILE *)f->UserData); }

static size_t size_of(struct aiFile *f) {
    struct stat about;
    return fstat(fileno((FILE *)f->UserData), &about) == 0 ? (size_t)about.st_size : 0;
}

static enum aiReturn seek(struct aiFile *f, size_t offset, enum aiOrigin from) {
    static const int origins[] = {
        [aiOrigin_SET] = SEEK_SET, [aiOrigin_CUR] = SEEK_CUR, [aiOrigin_END] = SEEK_END};
    return fseek((FILE *)f->UserData, (long)offset, origins[from]) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *open_part(struct aiFileIO *io, const char *path, const char *mode) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    note_file((level *)io->UserData, path);
    struct aiFile *f = resize(NULL, sizeof *f);
    *f = (struct aiFile){read_items, NULL, tell, size_of, seek, NULL, (char *)file};
    return f;
}

static void close_part(struct aiFileIO *io, struct aiFile *f) {
    fclose((FILE *)f->UserData);
    free(f);
}

static const struct aiScene *import(level *l, FILE *file, size_t size) {
    const char *extension = strrchr(l->path, '.');
    if (!extension || strcasecmp(extension, ".obj") != 0)
        return aiImportFileEx(l->path, 0, &(struct aiFileIO){open_part, close_part, (char *)l});
    char *text = resize(NULL, size + 16);
    size = tidy_obj(text, fread(text, 1, size, file));
    const struct aiScene *scene = aiImportFileFromMemory(text, (unsigned)size, 0, "obj");
    free(text);
    return scene;
}

static double fact(const struct aiScene *scene, const char *name, double otherwise) {
    const struct aiMetadata *facts = scene->mMetaData;
    for (unsigned i = 0; facts && i < facts->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &facts->mValues[i];
        if (strcmp(facts->mKeys[i].data, name) != 0) continue;
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return otherwise;
}

/* An FBX says how many centimetres its unit is, and which of its axes point right, up and to the front.
 * Newer versions of assimp put some of that into the root's transform, so it is replaced. */
static void take_fbx_space(level *l, const struct aiScene *scene, bool upright) {
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double unit = fact(scene, "UnitScaleFactor", 0);
    if (!(unit > 0)) return;
    if (l->scale == 0) l->scale = unit / 100;

    int axes[3] = {0, 1, 2};
    for (int row = 0; upright && row < 3; row++) axes[row] = (int)fact(scene, names[row][0], row) & 3;
    bool are_whole = (1 << axes[0] | 1 << axes[1] | 1 << axes[2]) == 7;
    if (!are_whole) { /* it names only its up axis */
        axes[1] %= 3;
        axes[0] = axes[1] == 0 ? 1 : 0;
        axes[2] = 3 - axes[0] - axes[1];
    }
    float rows[4][4] = {[3][3] = 1};
    for (int row = 0; row < 3; row++)
        rows[row][axes[row]] = upright && fact(scene, names[row][1], 1) < 0 ? -1 : 1;
    if (!are_whole && axes[1] != 1) rows[2][axes[2]] = axes[1] == 2 ? -rows[1][2] : -rows[1][0];
    memcpy(&scene->mRootNode->mTransformation, rows, sizeof rows);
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

bool level_load(level *l, const char *path, double scale, bool upright) {
    struct stat about;
    *l = (level){.path = path, .scale = scale};
    if (!path) {
        l->scale = 1;
        playground_build(&l->triangles);
        return true;
    }
    if (stat(path, &about) != 0) return complain("%s: %s", path, strerror(errno));
    if (!S_ISREG(about.st_mode)) return complain("%s: a level must be a file", path);
    if (about.st_size == 0 || about.st_size > MAX_LEVEL_BYTES)
        return complain("%s: %s", path, about.st_size ? "a level is at most 1 GB" : "the file is empty");
    FILE *file = fopen(path, "rb");
    if (!file) return complain("%s: %s", path, strerror(errno));
    note_file(l, path);
    const struct aiScene *scene = import(l, file, (size_t)about.st_size);
    fclose(file);
    if (scene) take_fbx_space(l, scene, upright);
    if (l->scale == 0) l->scale = 1;
    if (scene) scene = aiApplyPostProcessing(scene, aiProcess_Triangulate | aiProcess_PreTransformVertices);
    if (!scene) return complain("%s: it cannot be read as a level: %s", path, aiGetErrorString());
    for (unsigned i = 0; i < scene->mNumMeshes; i++) add_mesh(&l->triangles, scene->mMeshes[i], l->scale);
    aiReleaseImport(scene);
    return l->triangles.count ||
           complain("%s: it has no triangles (a text format must be saved as UTF-8)", path);
}

void level_free(level *l) {
    soup_free(&l->triangles);
    free(l->chunks);
    floors_free(&l->floors);
    for (size_t i = 0; i < l->file_count; i++) free(l->files[i]);
    free(l->files);
}
