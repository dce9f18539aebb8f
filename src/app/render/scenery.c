#include "render/scenery.h"

#include "built_in_shaders.h"
#include "game/game.h"

#include <cglm/cglm.h>

enum { SHADOW_SIZE = 4096, MAX_ACTORS = 6, APERTURE_POINTS = 12 };

#define SENSOR_HEIGHT 0.024f

static const vtg_vec3 sun = {-0.48f, 0.74f, 0.47f};

static void fill(batch *b, const soup *s) {
    vertex *vertices = resize(NULL, 3 * s->count * sizeof *vertices);
    for (size_t i = 0; i < 3 * s->count; i++) vertices[i] = vertex_of(s->corners[i], s->colours[i / 3], 1);
    batch_fill(b, vertices, 3 * s->count);
    free(vertices);
}

static void pose_matrix(vtg_transform t, mat4 out) {
    glm_quat_mat4((versor){t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w}, out);
    glm_vec3_copy((vec3){t.position.x, t.position.y, t.position.z}, out[3]);
}

static void seen_from(vtg_transform eye, mat4 projection, float to_clip[16]) {
    mat4 view;
    pose_matrix(vtg_invert(eye), view);
    glm_mat4_mul(projection, view, view);
    memcpy(to_clip, view, sizeof view);
}

/* The level never moves, so its shadows are drawn once. */
static void cast_shadows(scenery *s, const soup *level) {
    vtg_vec3 middle = vtg_lerp(level->min, level->max, 0.5f);
    float reach = vtg_distance(level->min, level->max) / 2 + 1;
    mat4 projection;
    GLuint frame;
    GLuint depth_only = program_make(
        "uniform mat4 to_clip; in vec3 position; void main() { gl_Position = to_clip * vec4(position, 1); }",
        "void main() {}");
    glm_ortho(-reach, reach, -reach, reach, -reach, reach, projection);
    seen_from(vtg_look_at(middle, vtg_along(middle, sun, -reach), vtg_vec(0, 1, 0)), projection, s->sunlight);
    s->texel = 2 * reach / SHADOW_SIZE;
    glGenTextures(1, &s->shadow_map);
    glBindTexture(GL_TEXTURE_2D, s->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, s->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(depth_only);
    program_matrix(depth_only, "to_clip", s->sunlight);
    batch_draw(&s->level, GL_TRIANGLES);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteFramebuffers(1, &frame);
}

#define SHADER(name) strndup((const char *)(name), sizeof(name))

static GLuint program_from(char *vertex_source, char *fragment_source) {
    GLuint program = program_make(vertex_source, fragment_source);
    free(vertex_source);
    free(fragment_source);
    return program;
}

void scenery_prepare(scenery *s, const level *l) {
    *s = (scenery){program_from(SHADER(lit_vert), SHADER(lit_frag)),
                   program_from(SHADER(sky_vert), SHADER(sky_frag))};
    fill(&s->level, &l->triangles);
    for (int i = 0; i < MODEL_COUNT; i++) {
        soup triangles = {0};
        model_build(&triangles, (model)i);
        fill(&s->models[i], &triangles);
        soup_free(&triangles);
    }
    cast_shadows(s, &l->triangles);
}

viewpoint viewpoint_of(vtg_world *world, vtg_id view) {
    mat4 to_eye, projection;
    viewpoint from = {.eye = vtg_view_transform(world, view),
                      vtg_view_lens(world, view),
                      number_in(world, view, "width") / number_in(world, view, "height")};
    from.control = object_in(world, view, "control");
    from.faded = 1 - number_in(world, view, "control_opacity");
    float f_stop = number_in(world, view, "f_stop");
    from.focus = from.lens.ortho_height > 0 ? 0 : number_in(world, view, "focus_distance");
    if (from.focus > 0 && f_stop > 0)
        from.aperture = SENSOR_HEIGHT / 2 / tanf(from.lens.fov / 2) / (2 * f_stop);
    from.shift[0] = number_in(world, view, "shift_x");
    from.shift[1] = number_in(world, view, "shift_y");
    vtg_value subject = property_of(world, object_in(world, view, "camera"), "subject");
    if (subject.type == VTG_VEC3 && property_of(world, view, "occluders").size)
        from.to_subject = vtg_sub(subject.vec3, from.eye.position);
    from.flat = from.lens.ortho_height > 0 && (is_a(world, object_in(world, view, "camera"), "Camera2D") ||
                                               is_a(world, object_in(world, view, "outgoing"), "Camera2D"));
    vtg_view_matrix(world, view, (float *)to_eye);
    vtg_view_projection(world, view, (float *)projection);
    glm_mat4_mul(projection, to_eye, projection);
    memcpy(from.to_clip, projection, sizeof projection);
    return from;
}

viewpoint viewpoint_outside(vtg_world *world, vtg_id view, float aspect) {
    viewpoint from = viewpoint_of(world, view);
    vtg_value subject = property_of(world, object_in(world, view, "camera"), "subject");
    vtg_vec3 eye = from.eye.position;
    vtg_vec3 other = subject.type == VTG_VEC3 ? subject.vec3 : eye;
    vtg_vec3 middle = vtg_lerp(eye, other, 0.5f);
    float distance = 4 + 0.9f * vtg_distance(eye, other);
    float half = 1.5f * from.lens.ortho_height;
    vtg_vec3 aside = raised(heading_vector(vtg_angles_of(from.eye.rotation).yaw - 1.9f), 0.6f);
    mat4 projection;
    if (from.flat) {
        glm_ortho(-half * aspect, half * aspect, -half, half, 0.1f, 1000, projection);
    } else {
        from = (viewpoint){.eye = vtg_look_at(vtg_along(middle, aside, distance), middle, vtg_vec(0, 1, 0)),
                           {0.8f, 0.1f, 1000, 0},
                           aspect,
                           .cutaway = 0.7f * distance};
        glm_perspective(from.lens.fov, aspect, from.lens.near_clip, from.lens.far_clip, projection);
    }
    seen_from(from.eye, projection, from.to_clip);
    return from;
}

static void set_vec3(GLuint program, const char *name, vtg_vec3 v) {
    glUniform3f(glGetUniformLocation(program, name), v.x, v.y, v.z);
}

static void set_float(GLuint program, const char *name, float x) {
    glUniform1f(glGetUniformLocation(program, name), x);
}

static void draw_model(const scenery *s, const batch *b, vtg_transform pose, float grid) {
    mat4 matrix;
    pose_matrix(pose, matrix);
    program_matrix(s->lit, "to_world", (float *)matrix);
    set_float(s->lit, "grid", grid);
    batch_draw(b, GL_TRIANGLES);
}

static void draw_sky(const scenery *s, const viewpoint *from) {
    float half = tanf(from->lens.fov / 2);
    glUseProgram(s->sky);
    glUniform3fv(glGetUniformLocation(s->sky, "divide"), 1, from->divide);
    set_vec3(s->sky, "ahead",
             vtg_rotate(from->eye.rotation,
                        vtg_vec(2 * from->shift[0] * half * from->aspect, 2 * from->shift[1] * half, -1)));
    set_vec3(s->sky, "across", vtg_rotate(from->eye.rotation, vtg_vec(half * from->aspect, 0, 0)));
    set_vec3(s->sky, "above", vtg_rotate(from->eye.rotation, vtg_vec(0, half, 0)));
    glBindVertexArray(s->level.array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_actors(const scenery *s, vtg_world *world, const viewpoint *from) {
    const char *names[MAX_ACTORS] = {"player",       "player2",      "car",
                                     enemy_names[0], enemy_names[1], enemy_names[2]};
    static const model looks[MAX_ACTORS] = {PLAYER_MODEL, PARTNER_MODEL,      CAR_MODEL,
                                            ENEMY_MODEL,  SECOND_ENEMY_MODEL, ENEMY_MODEL};
    float blobs[MAX_ACTORS][4] = {{0}};
    bool replays = history_on_show(world) != 0;
    for (int i = 0; i < MAX_ACTORS; i++) {
        vtg_id id = vtg_find(world, names[i]);
        vtg_transform pose;
        if (!pose_of(world, shown_for(world, id), &pose) || (i == 0 && param_flag(world, "driving", false)))
            continue;
        memcpy(blobs[i], &pose.position, sizeof pose.position);
        blobs[i][3] = looks[i] == CAR_MODEL ? 2.1f : 0.6f;
        if (i == 0 && !replays && param_flag(world, "dead", false))
            pose = vtg_compose(pose, (vtg_transform){{0, 0.25f, -0.8f}, vtg_euler(0, PI / 2, 0)});
        set_float(s->lit, "opacity", id == from->control && !replays ? 1 - from->faded : 1);
        draw_model(s, &s->models[looks[i]], pose, 0);
    }
    set_float(s->lit, "opacity", 1);
    glUniform4fv(glGetUniformLocation(s->lit, "blobs"), MAX_ACTORS, blobs[0]);
}

/* Depth of field: each point of a spiral over the aperture draws its own share of the pixels. */
static void look_through(const scenery *s, const viewpoint *from, int point, int count) {
    float reach = count > 1 ? from->aperture * sqrtf(((float)point + 0.5f) / (float)count) : 0;
    vtg_vec3 across = {reach * cosf(2.4f * (float)point), reach * sinf(2.4f * (float)point), 0};
    set_vec3(s->lit, "across_lens", vtg_rotate(from->eye.rotation, across));
    set_vec3(s->lit, "per_focus",
             vtg_rotate(from->eye.rotation, vtg_vec(0, 0, count > 1 ? -1 / from->focus : 0)));
    glUniform2f(glGetUniformLocation(s->lit, "share"), (float)point / (float)count,
                (float)(point + 1) / (float)count);
}

void scenery_draw(const scenery *s, vtg_world *world, const viewpoint *from) {
    vtg_transform origin = {{0, 0, 0}, {0, 0, 0, 1}}, hero;
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_DEPTH_TEST);
    draw_sky(s, from);
    glUseProgram(s->lit);
    glUniform3fv(glGetUniformLocation(s->lit, "divide"), 1, from->divide);
    program_matrix(s->lit, "to_clip", from->to_clip);
    program_matrix(s->lit, "to_shadow", s->sunlight);
    set_vec3(s->lit, "eye", from->eye.position);
    set_vec3(s->lit, "sun", sun);
    set_float(s->lit, "texel", s->texel);
    set_float(s->lit, "is_flat", from->flat);
    set_float(s->lit, "cutaway", from->cutaway);
    set_vec3(s->lit, "to_subject", from->to_subject);
    look_through(s, from, 0, 1);
    if (from->flat) {
        draw_model(s, &s->models[FLATLAND_MODEL], origin, 100);
        if (pose_of(world, vtg_find(world, "hero"), &hero)) draw_model(s, &s->models[HERO_MODEL], hero, 0);
        return;
    }
    glEnable(GL_DEPTH_TEST);
    glBindTexture(GL_TEXTURE_2D, s->shadow_map);
    for (int i = 0, count = from->aperture > 0 ? APERTURE_POINTS : 1; i < count; i++) {
        look_through(s, from, i, count);
        draw_actors(s, world, from);
        draw_model(s, &s->level, origin, 1);
    }
}
