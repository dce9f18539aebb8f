-- Installs Vantage in a scratch folder, and uses it from outside the checkout as a host would.
local kit = require "kit"
local test, says = kit.test, kit.says

local root, prefix = kit.shell("pwd"):gsub("\n", ""), kit.path "prefix"
local script = kit.quote(root .. "/scripts/default.lua")

local function run(command, status)
  local setting = ("export PKG_CONFIG_PATH=%s/lib/pkgconfig LD_LIBRARY_PATH=%s/lib ROOT=%s; cd %s; "):format(
    prefix,
    prefix,
    kit.quote(root),
    kit.path ""
  )
  local output, got = kit.shell(setting .. command)
  if got ~= (status or 0) then error(("%s\nexit status %d:\n%s"):format(command, got, output:sub(-3000)), 2) end
  return output
end

run(
  ('meson setup whole "$ROOT" --prefix %s --libdir lib -Dtests=disabled -Doptimization=1 && meson install -C whole'):format(
    prefix
  )
)

test("the installed program and module run from any folder", function()
  says(run "cd / && env -u LD_LIBRARY_PATH $OLDPWD/prefix/bin/vantage run --seconds 1", "frames           60")
  says(
    run [[env -u LD_LIBRARY_PATH LUA_CPATH='prefix/lib/lua/5.4/?.so' lua5.4 -e 'print(require("vantage").camera())']],
    "CursorCamera"
  )
  says(run "ls prefix/share/vantage/types", "vantage.lua", "classes.lua")
  says(run "env -u LUA_CPATH lua5.4 -e 'print(package.cpath)'", "/usr/local/lib/lua/5.4/?.so")
  assert(not run("readelf -d prefix/lib/lua/5.4/vantage.so"):find "liblua")
end)

test(
  "each header compiles alone, as C11 and as C++",
  function()
    run [[for header in prefix/include/vantage/*.h; do
    for compiler in 'cc -std=c11 -x c' 'c++ -std=c++11 -x c++'; do
      $compiler -Wall -Wextra -Wconversion -pedantic -Werror -fsyntax-only $(pkg-config --cflags vantage-sdl2) "$header" || exit 1
    done
  done]]
  end
)

test("the libraries have a soname, and give only vtg_ names", function()
  says(run "readelf -d prefix/lib/libvantage.so", "[libvantage.so.0]")
  local symbols = run "nm -D --defined-only prefix/lib/libvantage*.so; nm -g --defined-only prefix/lib/libvantage*.a"
  says(symbols, "vtg_world_step", "vtg_script_load", "vtg_sdl_event")
  for name in symbols:gmatch "%x+ %a (%S+)" do
    assert(name:find "^vtg_", name)
  end
end)

test("no public name, type, layout or default has gone or changed", function()
  local now = run [[cd "$ROOT" && LUA_CPATH="$OLDPWD/prefix/lib/lua/5.4/?.so" tools/interface.py "$OLDPWD/prefix"]]
  local baseline = kit.read "tests/hosts/interface.txt"
  for line in baseline:gmatch "[^\n]+" do
    assert(now:find(line .. "\n", 1, true), "released programs rely on: " .. line)
  end
  assert(now == baseline, "the interface has grown: record that with ./dev generate")
end)

test("the C in the API guide compiles", function()
  local count = 0
    for code in kit.read("docs/c-api.md"):gmatch "```c\n(.-)```" do
    count = count + 1
    kit.write("snippet.c", "#include <vantage/lua.h>\n#include <vantage/vantage.h>\n" .. code)
    run "cc -std=c11 -Wall -Werror -shared -fPIC -Wl,-z,defs snippet.c -o snippet.so $(pkg-config --cflags --libs vantage-lua)"
  end
  kit.within(count, 3, 99)
end)

local function check_minimal(program)
  says(run("SDL_VIDEODRIVER=dummy " .. program .. " " .. script .. " 5"), "the eye is 1.8 m behind")
end

test("the minimal host builds with pkg-config, statically too, and with CMake", function()
  run 'cc "$ROOT/examples/minimal/main.c" -o minimal $(pkg-config --cflags --libs vantage-lua vantage-sdl2)'
  check_minimal "./minimal"
  run [[cc "$ROOT/examples/minimal/main.c" -o static $(pkg-config --cflags vantage-sdl2) prefix/lib/libvantage-lua.a \
    prefix/lib/libvantage-sdl2.a prefix/lib/libvantage.a $(pkg-config --libs lua5.4 sdl2) -lm]]
  check_minimal "LD_LIBRARY_PATH= ./static"
  run 'cmake -S "$ROOT/examples/minimal" -B by-cmake -DCMAKE_PREFIX_PATH="$PWD/prefix" && cmake --build by-cmake'
  check_minimal "by-cmake/minimal"
end)

test("it serves as a Meson subproject from a git URL", function()
  run [[mkdir origin && (cd "$ROOT" && tar c meson* src bindings lua scripts tools) | tar x -C origin && cd origin &&
    git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm copy]]
  run 'cp -r "$ROOT/examples/minimal" game && mkdir game/subprojects'
  kit.write(
    "game/subprojects/vantage.wrap",
    ("[wrap-git]\nurl = file://%s\nrevision = HEAD\n"):format(kit.path "origin")
  )
  run "unset PKG_CONFIG_PATH; meson setup game/build game --force-fallback-for vantage && meson compile -C game/build"
  check_minimal "LD_LIBRARY_PATH= game/build/minimal"
end)

test("the core builds with cglm alone, and its portable code gives the same bits", function()
  run [[mkdir only && cp "$(pkg-config --variable=pcfiledir cglm)/cglm.pc" only &&
    PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$PWD/only meson setup core "$ROOT" \
      -Dlua=false -Dsdl2=false -Dc_args=-DVTG_PORTABLE -Doptimization=1 &&
    meson compile -C core]]
  local function trace(libraries)
    return run("LD_LIBRARY_PATH=" .. libraries .. " prefix/bin/vantage run --seconds 120 --trace - 2>/dev/null")
  end
  says(run "LD_LIBRARY_PATH=core/src ldd prefix/bin/vantage", "core/src/libvantage.so")
  assert(trace "core/src" == trace "prefix/lib")
end)

local guide, is_grown = kit.read "docs/development.md", false

-- Builds a copy of the source with the guide's lens value and its method.
local function grow()
  if is_grown then return end
  run 'mkdir grown && (cd "$ROOT" && tar c --exclude node_modules meson* src bindings lua scripts tools tests) | tar x -C grown'
  local row = guide:match "```c\n(ROW.-)\n```"
  kit.write("grown/src/math/lens.h", (kit.read("src/math/lens.h"):gsub("\n\n#define LENS_INDEX", " " .. row .. "%0")))
  local code, method = guide:match "```c\n(static vtg_result call_brake.-\n}\n).-({METHOD.-)\n```"
  local source = kit.read("src/camera2d/methods_2d.c"):gsub("const method vtg", code .. "%0"):gsub("END_METHODS", method .. "%0")
  kit.write("grown/src/camera2d/methods_2d.c", source)
  run "meson setup grown/build grown -Dsdl2=false -Dtests=disabled -Doptimization=0 -Ddefault_library=shared"
  run "meson compile -C grown/build"
  is_grown = true
end

test("the development guide's one row makes a whole lens value", function()
  grow()
  kit.write(
    "bloom.lua",
    [[local vt = require "vantage"
    local plain, bright = vt.FreeCamera {}, vt.FreeCamera { bloom = 4 }
    vt.camera(plain) vt.step(0)
    vt.camera(vt.Mix { cameras = { plain, bright } }, { curve = "linear" }) vt.step(0.25)
    local other = vt.new()
    assert(vt.restore(vt.save()) and other.view():unpack_state(vt.view():pack_state()))
    vt.step(0) other.step(0)
    print(vt.view().bloom, other.view().bloom)]]
  )
  says(run "LUA_CPATH='grown/build/bindings/?.so' lua5.4 bloom.lua", "0.5\t2.0")
end)

test("its function and one row make a whole method", function()
  grow()
  local function lua(command) return run("cd grown && LUA_CPATH='build/bindings/?.so' lua5.4 " .. command) end
  says(lua [[-e 'local map = require("vantage").Camera2D {} print(pcall(map.brake, map, 2))']], "Camera2D.brake: share")
  says(lua "tools/describe.lua reference", "| `brake(share)` |")
  says(lua "tools/describe.lua types", "@field brake fun(self: vantage.Camera2D, share: number)")
  says(lua "tools/typescript.lua", "brake(share: number): void;", '"brake"')
  says(lua "tools/wrappers.lua gdscript", "func brake(share: float) -> bool:")
  says(lua "tools/wrappers.lua csharp", "public void Brake(double @share)")
  run [[cc "$ROOT/tests/hosts/brake.c" grown/bindings/calls/*.c -o brake -Igrown/src/include -Igrown/bindings/calls \
    -Lgrown/build/src -Lgrown/build/bindings -lvantage-lua -lvantage -lm]]
  says(run "LD_LIBRARY_PATH=grown/build/src:grown/build/bindings ./brake", "played 5.4, replayed 5.4") -- 25 × 0.15 / ln 2
end)

test("Meson cross-builds the core for Windows, and a static one exports nothing", function()
  run [[mkdir -p windows/include && cp -r /usr/include/cglm windows/include &&
    printf 'Name: cglm\nDescription: headers\nVersion: 0.8\nCflags: -I%s\n' "$PWD/windows/include" >windows/cglm.pc &&
    PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$PWD/windows meson setup windows/build "$ROOT" --cross-file "$ROOT/tools/mingw.ini" \
      -Dlua=false -Dsdl2=false -Dwerror=true -Doptimization=0 &&
    meson compile -C windows/build]]
  says(run "x86_64-w64-mingw32-objdump -p windows/build/src/libvantage-0.dll", "vtg_world_step")
  run "! grep -q -- -export: windows/build/src/libvantage.a"
end)

test("Bullet answers the sweeps, with even motion from a 50 Hz tick", function()
  local output =
    run 'c++ "$ROOT/examples/bullet/main.cpp" -o bullet $(pkg-config --cflags --libs vantage bullet) && ./bullet'
  says(output, "in the open the boom is 4.0 m", "by the wall the boom is 1.8 m", "by 0.0 mm")
end)

test("a host with a static Lua 5.3 of its own is refused", function()
  kit.write(
    "old_lua.c",
    [[#include <lauxlib.h>
    #include <stdio.h>
    #include <vantage/lua.h>
    #include <vantage/vantage.h>
    int main(int count, char **arguments) {
      vtg_world *world = vtg_world_create(NULL);
      return !luaL_newstate() || vtg_script_load(world, arguments[1], NULL) || puts(vtg_last_error(world)) < 0;
    }]]
  )
  run "cc old_lua.c -o old_lua $(pkg-config --cflags --libs vantage-lua) $(pkg-config --cflags lua5.3) -l:liblua5.3.a -lm"
  says(run("./old_lua " .. script), "not 5.4")
  assert(not run("cat prefix/lib/pkgconfig/*.pc"):find "cglm")
end)

test("a spectator follows a server over ENet", function()
  run 'for side in server spectator; do cc "$ROOT/examples/enet/$side.c" -o $side $(pkg-config --cflags --libs vantage libenet); done'
  says(run './server | (read -r port; timeout 60 ./spectator "$port")', "the view ended at 10.0, 1.7, 4.0")
end)
