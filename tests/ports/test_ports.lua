-- Uses what `./dev dist` made, from a folder outside the checkout, on each platform.
local kit = require "kit"
local test, says = kit.test, kit.says
local run = require("tests.ports.shell").run

run [[cp -r "$ROOT/build/dist" "$ROOT/scripts" "$ROOT/tests" "$ROOT/tools" "$ROOT/examples" . &&
  ln -s "$ROOT/build/dist-work" work]]

local PLATFORMS = {
  { name = "linux-x86_64", cc = "cc", start = "" },
  { name = "linux-arm64", cc = "aarch64-linux-gnu-gcc", start = "qemu-aarch64 -L /usr/aarch64-linux-gnu ", slow = true },
  { name = "windows-x86_64", cc = "x86_64-w64-mingw32-gcc", start = "wine " },
}

--- Compiles a program beside the platform's library, and returns the command that runs it.
local function program(platform, name, sources)
  local flags = '-std=gnu11 -ffp-contract=off -w -I"$ROOT/src/include" -I"$ROOT/src/app" -Itests/ports -Iwork/lua'
  local path = ("dist/%s/%s.exe"):format(platform.name, name)
  local linked = sources:gsub("LIBRARY", ("-Ldist/%s -lvantage-all -Wl,-rpath,'$ORIGIN'"):format(platform.name))
  run(("%s %s -o %s %s -lm"):format(platform.cc, flags, path, linked))
  return platform.start .. path
end

test("the single files compile with no warning, and give only vtg_ names", function()
  for _, compiler in ipairs { "gcc", "clang", "x86_64-w64-mingw32-gcc" } do
    local command = compiler .. " -std=c11 -Wall -Wextra -Wvla -pedantic -Werror -c dist/source/"
    run(("%svantage.c && %svantage_lua.c -Iwork/lua"):format(command, command))
    local symbols = run "nm -g --defined-only vantage.o vantage_lua.o"
    says(symbols, "vtg_world_step", "vtg_script_load_text")
    for name in symbols:gmatch "%x+ %a (%S+)" do
      assert(name:find "^vtg_" or name:find "^%.refptr", name)
    end
  end
    kit.equal(run "cat work/*/vantage*.warnings", "") -- those are optimised, which finds more
  run "c++ -std=c++11 -Wall -Wextra -pedantic -Werror -fsyntax-only -x c++ dist/source/vantage.h"
  for _, flag in ipairs { "", "-DVTG_INSPECTOR_NO_LUA" } do
    run(("c++ -std=c++11 -Wall -Wextra -pedantic -Werror -fsyntax-only -isystem /usr/include/imgui %s %s"):format(
      flag, "dist/source/vantage_inspector.cpp"))
  end
  says(run "cat dist/source/vantage.c", "Recep Aslantas", "Permission is hereby granted")
end)

test("the source folder serves add_subdirectory and FetchContent", function()
  run "cp -r dist/source examples/dropin/vantage && cmake -S examples/dropin -B added && cmake --build added -t game"
  says(run "added/game", "the eye is 4.4 m behind")
  run "mkdir fetching && tar czf source.tgz -C dist source"
  kit.write("fetching/main.c", [[#include "vantage.h"
    int main(void) { return !vtg_script_load_text(vtg_world_create(0), "s", "return {}", 9, 0); }]])
  kit.write("fetching/CMakeLists.txt", ([[cmake_minimum_required(VERSION 3.16)
    project(game C)
    include(FetchContent)
    FetchContent_Declare(vantage URL %s)
    FetchContent_MakeAvailable(vantage)
    add_executable(game main.c)
    target_link_libraries(game vantage::lua)]]):format(kit.path "source.tgz"))
  run "cmake -S fetching -B fetched && cmake --build fetched -j 2 && fetched/game"
end)

test("the native libraries give only vtg_ names, need no Lua, and carry the notices", function()
  for name in run("nm -D --defined-only dist/linux-*/*.so"):gmatch "%x+ %a (%S+)" do
    assert(name:find "^vtg_", name)
  end
  local dll = run "x86_64-w64-mingw32-objdump -p dist/windows-x86_64/vantage-all.dll"
  says(dll, "] vtg_script_load")
  assert(not dll:find "] lua" and not dll:find "DLL Name: lib" and not run("nm -D dist/linux-*/*.so"):find " U lua")
  for _, platform in ipairs(PLATFORMS) do
    says(run("cat dist/" .. platform.name .. "/NOTICES.txt"), "PUC-Rio", "Recep Aslantas")
  end
end)

test("no Linux library needs a glibc after 2.28", function()
  local count = 0
  for path in run("find dist -name '*.so'"):gmatch "[^\n]+" do
    count = count + 1
    for minor in run("readelf --version-info " .. path):gmatch "GLIBC_2%.(%d+)" do
      assert(tonumber(minor) <= 28, path .. " needs glibc 2." .. minor)
    end
  end
  kit.within(count, 6, 99)
end)

test("the libraries for macOS hold both machines, give their entries, and need only the system", function()
  local llvm = '"$(llvm-config --bindir)"/llvm-'
  for path, entry in pairs {
    ["dist/macos/libvantage-all.dylib"] = "_vtg_script_load",
    ["dist/love/vantage/macos/libvantage-all.dylib"] = "_vtg_world_step",
    ["dist/godot/addons/vantage/bin/libvantage.macos.dylib"] = "_vantage_godot_open",
  } do
    says(run(llvm .. "lipo -archs " .. path), "x86_64", "arm64")
    says(run(llvm .. "objdump --macho --arch=arm64 --exports-trie " .. path), entry)
    says(run(llvm .. "objdump --macho --arch=arm64 --private-headers " .. path), "LC_CODE_SIGNATURE")
    for needed in run(llvm .. "objdump --macho --arch=all --dylibs-used " .. path):gmatch "\t(%S+)" do
      assert(needed:find "libSystem" or needed:find "libvantage", needed)
    end
  end
end)

test("every call that passes a struct by value has a twin", function()
  local header = run "cat dist/love/vantage/declarations.lua"
  local count = 0
  for line in header:gmatch "[^\n]+" do
    local name = not line:find "^typedef" and line:match "(vtg_[%w_]+)%("
    for struct in header:gmatch "typedef struct (vtg_[%w_]+) {" do
      if name and line:find("%f[%w_]" .. struct .. " %a") and name ~= "vtg_set_author" then
        count = count + 1
        says(header, name .. "_p(")
      end
    end
  end
  kit.within(count, 25, 999)
end)

test("Python and C# host the native library", function()
  local library = "LD_LIBRARY_PATH=dist/linux-x86_64 "
  says(run "python3 examples/python/host.py dist/linux-x86_64/libvantage-all.so scripts/default.lua", "the eye is 1.8 m")
  for source, output in pairs { ["examples/csharp/Program.cs"] = "the eye is 1.8 m", ["tests/ports/Checks.cs"] = "all is well" } do
    run("mcs -warn:4 -warnaserror -out:host.exe dist/csharp/Vantage.cs " .. source)
    says(run(library .. "mono host.exe scripts/default.lua"), output)
  end
end)

test("LÖVE follows, reloads and takes input, from a folder and fused", function()
  run [[cp -r dist/love/vantage tests/ports/love_checks.lua examples/love && cd examples/love &&
    echo 'function love.peek() return camera, function() return hero_x end end require "love_checks"' >>main.lua &&
    python3 -m zipfile -c ../../packed.love * && cat "$(command -v love)" ../../packed.love >../../fused && chmod +x ../../fused]]
  for _, game in ipairs { "love examples/love", "./fused" } do
    local output = run("timeout 100 xvfb-run -a " .. game)
    -- The lag is 120 * 0.2 / ln 2.
    says(output, "the camera is 35 units behind", "key left_shift", "key mouse_right", "are 176, -96 pixels", "missing.lua: ")
    says(output, "the middle is at 160, 90", "echo of level3 at 240")
  end
end)

for index = 2, #PLATFORMS do
  local platform = PLATFORMS[index]
  local objects = ("work/%s/*.o"):format(platform.name)

  test("the core tests pass on " .. platform.name, function()
    local files = "-DROUNDS=3 $(ls tests/core/test_*.c | grep -v 'sdl\\|sweep\\.') tests/ports/core_runner.c "
    local tests = program(platform, "core", files .. objects)
    local count = 0
    for name in run(tests .. " 2>/dev/null"):gmatch "[%w_]+" do
      run(tests .. " " .. name)
      count = count + 1
    end
    kit.within(count, 40, 999)
  end)

  test("the Lua tests pass on " .. platform.name, function()
    local sources = '-DWITH_MODULE -I"$ROOT/build/bindings" "$ROOT/bindings/lua/module.c" tests/lua/runner.c tests/ports/utf8_fopen.c '
    local runner = program(platform, "lua", sources .. objects)
        -- Emulated floats are some 40 times slower, which is too slow for the long runs and for scripts' time limits.
    local left_out = platform.slow and "docs|cameras|containment|frame_rate|objects|properties|reload" or "docs"
    run(([[ls tests/lua/test_*.lua | grep -Ev '%s' | xargs -P "$(nproc)" -I {} \
      sh -c 'mkdir -p "scratch/{}" && SCRATCH="scratch/{}" %s tests/lua/run.lua {} >"scratch/{}.log" || ! cat "scratch/{}.log"' &&
      rm -r scratch]]):format(left_out, runner))
  end)
end

test("a script in a folder with accents loads and reloads on Windows", function()
  kit.write("accents.c", [[#include "dist/source/vantage.h"
    #include <stdio.h>
    static int save(const char *text) {
      FILE *file = _wfopen(L"caméra 日本/é.lua", L"wb");
      return file && fputs(text, file) >= 0 && !fclose(file);
    }
    int main(void) {
      vtg_world *world = vtg_world_create(NULL);
      vtg_script_options options = vtg_default_script_options();
      options.poll_seconds = 0;
      vtg_script *script = save("return {}") ? vtg_script_load(world, "caméra 日本/é.lua", &options) : NULL;
      return !script || !save("require('vantage').params.n = 2\r\nreturn {}") ||
             vtg_script_poll(script) != VTG_POLL_RELOADED || vtg_param(world, "n").integer != 2;
    }]])
  run("mkdir 'caméra 日本' && " .. program(PLATFORMS[3], "accents", "accents.c LIBRARY"))
end)

test("saves, packets and recordings cross between platforms, and all lanes sweep alike", function()
  local commands = {}
  for index, platform in ipairs(PLATFORMS) do
    commands[index] = program(platform, "crossing", "tests/ports/crossing.c LIBRARY")
    run(("%s write %d.bin"):format(commands[index], index))
  end
  local plain = program(PLATFORMS[2], "plain", "-DVTG_PORTABLE tests/ports/crossing.c dist/source/vantage*.c work/linux-arm64/lua.o")
  local digest = run(plain .. " sweeps")
  says(digest, "hits")
  for _, command in ipairs(commands) do
    kit.equal(run(command .. " sweeps 2>/dev/null"):gsub("\r\n", "\n"), digest)
    for index in ipairs(PLATFORMS) do
      run(("%s read %d.bin"):format(command, index))
    end
  end
end)
