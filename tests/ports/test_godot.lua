-- Uses the add-on and the demo that `./dev dist godot` made, in the Godot that GODOT names.
local kit = require "kit"
local test, says = kit.test, kit.says
local run = require("tests.ports.shell").run

local HEADLESS = "scenes walls shots collision motion input gdscript packed personalities endings"
local WINDOWED = "--rendering-driver opengl3 --audio-driver Dummy --resolution 400x300"

run [[cp -r "$ROOT/tests/ports/godot" 'jeu été' && cp -r "$ROOT/build/dist/godot/addons" 'jeu été' &&
  cp -r "$ROOT/build/dist/godot/demo" . && cp "$ROOT"/tests/bench/godot/*.gd demo &&
  "$GODOT" --headless --path 'jeu été' --import && "$GODOT" --headless --path demo --import]]

local function configure(project, engine, interpolation)
  local text = '[physics]\n3d/physics_engine="%s"\ncommon/physics_interpolation=%s\n'
  kit.write(project .. "/override.cfg", text:format(engine, interpolation))
end

local function clean(output)
  assert(not output:find "leaked" and not output:find "still in use" and not output:find "Orphan", output:sub(-3000))
  return output
end

for _, engine in ipairs { "GodotPhysics3D", "Jolt Physics" } do
  for _, interpolation in ipairs { false, true } do
    test(("the add-on passes under %s, with interpolation %s"):format(engine, interpolation and "on" or "off"), function()
      configure("jeu été", engine, interpolation)
      local command = [[timeout 200 %s "$GODOT" --path 'jeu été' --fixed-fps 144 %s -- %s]]
      says(clean(run(command:format("", "--headless", HEADLESS))), " 0 failed")
      says(run(command:format("xvfb-run -a", WINDOWED, "pictures")), "2 passed, 0 failed")
    end)
  end

  test("the default camera has under a third of SpringArm3D's pops and lunges, and no frame in a wall, under " .. engine, function()
    configure("demo", engine, false)
    local report = run 'timeout 200 "$GODOT" --headless --path demo --fixed-fps 60 -s compare.gd -- 180 res://house.tscn'
    local function figures(camera)
      local pops, in_wall, lunges = report:match(camera .. " +(%S+) +(%S+) +%S+ +%S+ +%S+ +(%S+)")
      return tonumber(pops), tonumber(lunges), in_wall
    end
    local arm_pops, arm_lunges = figures "arm_sphere"
    kit.within(arm_pops, 10, 100)
    for _, camera in ipairs { "steered", "hands_off" } do
      local pops, lunges, in_wall = figures(camera)
      kit.within(pops, 0, arm_pops / 3)
      kit.within(lunges, 0, arm_lunges / 3)
      kit.equal(in_wall, "0")
    end
  end)
end

test("the extension and the call layer pass under ASan and UBSan", function()
  -- Godot opens an extension with RTLD_DEEPBIND, which would hide ASan's allocator from it.
  run [[cc -shared -fPIC -o shallow.so "$ROOT/tests/ports/shallow_dlopen.c" && cp -r 'jeu été' checked &&
    cc -std=c11 -g -fPIC -shared -fsanitize=address,undefined -fno-sanitize-recover=all \
      -I"$ROOT/src/include" -I"$ROOT/bindings/calls" -I"$ROOT/build/dist-work/godot" -I"$ROOT/build/dist-work/lua" \
      "$ROOT"/bindings/godot/extension/*.c "$ROOT"/bindings/calls/*.c "$ROOT"/build/dist/source/vantage*.c \
      "$ROOT/build/dist-work/linux-x86_64/lua.o" -lm -o checked/addons/vantage/bin/libvantage.linux.x86_64.so]]
  local checked = [[ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0 \
    LD_PRELOAD="$PWD/shallow.so $(cc -print-file-name=libasan.so) $(cc -print-file-name=libubsan.so)" ]]
  local command = 'timeout 300 $(setarch -R true && echo setarch -R) env %s "$GODOT" --path checked --fixed-fps 144 --headless -- %s'
  says(run(command:format(checked, HEADLESS)), " 0 failed")
end)

test("a project's first import ends cleanly, even if the editor is still loading its help", function()
  run [[cc -shared -fPIC -o slow_help.so "$ROOT/tests/ports/slow_help.c" && cp -r "$ROOT/build/dist/godot/demo" fresh]]
  local output = run 'LD_PRELOAD="$PWD/slow_help.so" timeout 200 "$GODOT" --headless --path fresh --import'
  says(output, "the help is slow")
  assert(not output:find "ERROR", output)
end)

test("a personality and its module load from an exported pack", function()
  run [[mkdir shipped && "$GODOT" --headless --path 'jeu été' --export-pack Linux ../shipped/game.pck &&
    mkdir -p shipped/addons/vantage && cp -r 'jeu été/addons/vantage/bin' shipped/addons/vantage]]
  says(run 'cd shipped && timeout 60 "$GODOT" --headless --main-pack game.pck -- packed', "1 passed, 0 failed")
end)

test("an export of selected scenes has the personality that one names, and its module", function()
  run [[cp -r demo narrow && cp 'jeu été/export_presets.cfg' narrow && mkdir narrow_out &&
    sed -i 's|^export_filter=.*|export_filter="scenes"\nexport_files=PackedStringArray("res://flat.tscn")|' narrow/export_presets.cfg]]
  kit.write("narrow/part.lua", 'print "the module ran"')
  kit.write("narrow/flat.lua", 'require "part"\n' .. kit.read(kit.path "narrow/flat.lua"))
  run [["$GODOT" --headless --path narrow --import && "$GODOT" --headless --path narrow --export-pack Linux ../narrow_out/game.pck &&
    mkdir -p narrow_out/addons/vantage && cp -r demo/addons/vantage/bin narrow_out/addons/vantage]]
  local output = run 'cd narrow_out && timeout 60 "$GODOT" --headless --main-pack game.pck --quit-after 30 res://flat.tscn'
  says(output, "the module ran")
  assert(not output:find "ERROR", output)
end)

test("the editor's viewfinder, gizmos, undo and Keep work", function()
  run [[cp -r demo edited && cp -r "$ROOT/tests/ports/godot_editor" edited/addons/checks &&
    printf '[editor_plugins]\nenabled=PackedStringArray("res://addons/checks/plugin.cfg")\n' >>edited/project.godot &&
    printf '[debug_options]\nserver_keep_open=true\n' >edited/.godot/editor/project_metadata.cfg]]
  local output = run 'XDG_CONFIG_HOME="$PWD/settings" CHECKS=1 timeout 300 "$GODOT" --headless --editor --path edited'
  says(output, " 0 failed")
  assert(not output:find "SCRIPT ERROR", output)
end)

test("the demo's scenes run with no complaint, and quitting in a blend leaks nothing", function()
  for _, scene in ipairs { "house", "flat" } do
    -- The opening's blend out runs from 4.5 s to 6 s.
    local output = clean(run(('"$GODOT" --headless --path demo --fixed-fps 60 --quit-after 310 %s.tscn'):format(scene)))
    assert(not output:find "ERROR" and not output:find "WARNING", output)
  end
end)

test("the guide's GDScript runs", function()
  local code = "extends Node\n"
  for snippet in kit.read("docs/godot.md"):gmatch "```gdscript\n(.-)```" do
    code = code .. snippet
  end
  kit.write("demo/guide.gd", code)
  kit.write("demo/follow_guide.gd", [[extends SceneTree
func _initialize():
	var scene = load("res://house.tscn").instantiate()
	scene.get_node("Camera").name = "VantageCamera3D"
	for opening in scene.find_children("*", "AnimationPlayer") + [scene.get_node("Opening")]: opening.free()
	scene.set_script(load("res://guide.gd"))
	root.add_child(scene)
	await create_timer(0.5).timeout
	await scene.show_the_gate()
	print("at the gate ", scene.camera.position, ", going back to ", scene.camera.active.distance)
	quit()
]])
  local output = run 'timeout 60 "$GODOT" --headless --path demo --fixed-fps 60 -s follow_guide.gd'
  says(output, "at the gate (9.0, 4.0, 9.0), going back to 6.0")
  assert(not output:find "ERROR", output)
end)

test("the libraries give only their entry, and the one for Windows loads", function()
  local bin = "demo/addons/vantage/bin/"
  kit.equal(run("nm -D --defined-only -j " .. bin .. "libvantage.linux.x86_64.so"), "vantage_godot_open\n")
  kit.write("open.c", [[#include <windows.h>
    int main(int argc, char **argv) { return !GetProcAddress(LoadLibraryA(argv[1]), "vantage_godot_open"); }]])
  run("x86_64-w64-mingw32-gcc open.c -o open.exe && wine open.exe " .. bin .. "vantage.windows.x86_64.dll")
end)
