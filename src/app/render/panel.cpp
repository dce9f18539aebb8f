// Gives Dear ImGui the window's input, and draws what it makes. Debian's library has no back end for either.
#include "render/panel.h"
#include "render/program.h"

#include <deque>
#include <imgui.h>
#include <vantage_inspector.h>

struct panel {
    vtg_inspector *inspector;
    GLuint program, font, array, vertices, indices;
    Uint32 drawn_at;
    std::deque<SDL_Event> events;
};

namespace {

void map_keys(ImGuiIO &io) {
    const int keys[][2] = {
        {ImGuiKey_Tab, SDL_SCANCODE_TAB},
        {ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT},
        {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
        {ImGuiKey_Home, SDL_SCANCODE_HOME},
        {ImGuiKey_End, SDL_SCANCODE_END},
        {ImGuiKey_Delete, SDL_SCANCODE_DELETE},
        {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
        {ImGuiKey_Enter, SDL_SCANCODE_RETURN},
        {ImGuiKey_KeyPadEnter, SDL_SCANCODE_KP_ENTER},
        {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},
        {ImGuiKey_A, SDL_GetScancodeFromKey(SDLK_a)},
    };
    for (const auto &key : keys) io.KeyMap[key[0]] = key[1];
}

// ImGui sees one state of each button in a frame. So a frame takes events up to the first press or release,
// and a press waits for a frame in which the pointer has not moved.
void feed_events(panel *p, ImGuiIO &io) {
    for (bool has_moved = false; !p->events.empty();) {
        SDL_Event e = p->events.front();
        bool is_button = e.type == SDL_MOUSEBUTTONDOWN || e.type == SDL_MOUSEBUTTONUP;
        bool is_key = e.type == SDL_KEYDOWN || e.type == SDL_KEYUP;
        if ((is_button || is_key) && has_moved) return;
        p->events.pop_front();
        has_moved = true;
        if (e.type == SDL_MOUSEMOTION)
            io.MousePos = ImVec2(static_cast<float>(e.motion.x), static_cast<float>(e.motion.y));
        if (e.type == SDL_MOUSEWHEEL) io.MouseWheel += static_cast<float>(e.wheel.y);
        if (e.type == SDL_TEXTINPUT) io.AddInputCharactersUTF8(e.text.text);
        if (is_button) io.MouseDown[0] = e.type == SDL_MOUSEBUTTONDOWN;
        if (is_key) {
            io.KeysDown[e.key.keysym.scancode] = e.type == SDL_KEYDOWN;
            io.KeyCtrl = e.key.keysym.mod & KMOD_CTRL;
        }
        if (is_button || is_key) return;
    }
}

bool is_mapped(SDL_Scancode key) {
    for (int mapped : ImGui::GetIO().KeyMap)
        if (mapped == key) return true;
    return key == SDL_SCANCODE_LCTRL || key == SDL_SCANCODE_RCTRL;
}

// NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes offsets as pointers
void render(const panel *p, const ImDrawData &data) {
    glUseProgram(p->program);
    glUniform2f(glGetUniformLocation(p->program, "size"), data.DisplaySize.x, data.DisplaySize.y);
    glActiveTexture(GL_TEXTURE1); // the scenery keeps its shadow map in the first
    glBindTexture(GL_TEXTURE_2D, p->font);
    glUniform1i(glGetUniformLocation(p->program, "font"), 1);
    glBindVertexArray(p->array);
    glBindBuffer(GL_ARRAY_BUFFER, p->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, p->indices);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert),
                          nullptr); // its place, and then its texel
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ImDrawVert),
                          reinterpret_cast<void *>(offsetof(ImDrawVert, col)));
    glEnable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);

    for (int i = 0; i < data.CmdListsCount; i++) {
        const ImDrawList &list = *data.CmdLists[i];
        glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data,
                     GL_STREAM_DRAW);
        for (const ImDrawCmd &each : list.CmdBuffer) {
            const ImVec4 &clip = each.ClipRect;
            if (clip.z <= clip.x || clip.w <= clip.y) continue;
            glScissor(static_cast<GLint>(clip.x), static_cast<GLint>(data.DisplaySize.y - clip.w),
                      static_cast<GLsizei>(clip.z - clip.x), static_cast<GLsizei>(clip.w - clip.y));
            glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(each.ElemCount), GL_UNSIGNED_SHORT,
                                     reinterpret_cast<void *>(each.IdxOffset * sizeof(ImDrawIdx)),
                                     static_cast<GLint>(each.VtxOffset));
        }
    }
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glActiveTexture(GL_TEXTURE0);
}

// NOLINTEND(performance-no-int-to-ptr)

GLuint upload_font(ImGuiIO &io) {
    unsigned char *pixels = nullptr;
    int width = 0, height = 0;
    GLuint texture = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glActiveTexture(GL_TEXTURE0);
    return texture;
}

} // namespace

panel *panel_open(void) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui::GetStyle().Colors[ImGuiCol_WindowBg].w = 0.88f;
    map_keys(io);

    panel *p = new panel{};
    p->inspector = vtg_inspector_create();
    p->font = upload_font(io);
    p->program = program_make(
        "uniform vec2 size; in vec4 position, colour; out vec4 paint; out vec2 texel; void main() { paint = colour;"
        "texel = position.zw; gl_Position = vec4(vec2(2, -2) * position.xy / size + vec2(-1, 1), 0, 1); }",
        "uniform sampler2D font; in vec4 paint; in vec2 texel; out vec4 pixel;"
        "void main() { pixel = paint * texture(font, texel); }");
    glGenVertexArrays(1, &p->array);
    glGenBuffers(1, &p->vertices);
    glGenBuffers(1, &p->indices);
    return p;
}

void panel_close(panel *p) {
    vtg_inspector_destroy(p->inspector);
    ImGui::DestroyContext();
    delete p;
}

// A release is never the panel's alone, so that the game does not go on holding a key or a button.
bool panel_event(panel *p, const SDL_Event *e) {
    const ImGuiIO &io = ImGui::GetIO();
    bool is_key = e->type == SDL_KEYDOWN || e->type == SDL_KEYUP;
    bool is_button = e->type == SDL_MOUSEBUTTONDOWN || e->type == SDL_MOUSEBUTTONUP;
    bool is_wanted =
        is_key      ? is_mapped(e->key.keysym.scancode) && !e->key.repeat
        : is_button ? e->button.button == SDL_BUTTON_LEFT
                    : e->type == SDL_MOUSEMOTION || e->type == SDL_MOUSEWHEEL || e->type == SDL_TEXTINPUT;
    if (is_wanted) p->events.push_back(*e);
    if (e->type == SDL_KEYDOWN || e->type == SDL_TEXTINPUT) return io.WantTextInput;
    return io.WantCaptureMouse &&
           (e->type == SDL_MOUSEMOTION || e->type == SDL_MOUSEBUTTONDOWN || e->type == SDL_MOUSEWHEEL);
}

void panel_draw(panel *p, vtg_world *world, vtg_script *script, int width, int height, float scale) {
    ImGuiIO &io = ImGui::GetIO();
    Uint32 now = SDL_GetTicks();
    io.DeltaTime = static_cast<float>(now - p->drawn_at + (now == p->drawn_at)) / 1000;
    io.DisplaySize = ImVec2(static_cast<float>(width), static_cast<float>(height));
    p->drawn_at = now;
    feed_events(p, io);

    vtg_inspected game{world, &script, 1, scale};
    ImGui::NewFrame();
    vtg_inspector_draw(p->inspector, &game);
    ImGui::Render();
    render(p, *ImGui::GetDrawData());
}

void panel_hide(panel *p, vtg_world *world) {
    vtg_inspector_hide(p->inspector, world);
    p->events.clear();
    ImGui::GetIO().MouseDown[0] = false;
}
