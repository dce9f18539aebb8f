extends "kit.gd"

const BOOM := """local vt = require "vantage"
local boom = vt.CursorCamera { target = vt.target "player", distance = %s }
return {
  init = function() vt.camera(boom) end,
  on_event = function(name, value)
    if name == "fail" then error "on purpose" end
    vt.notify(name, { value, vt.params.level })
  end,
}"""


func test_a_save_changes_the_running_game_and_a_broken_one_does_not() -> void:
	add_player()
	add_camera(write("user://boom.lua", "\ufeff" + (BOOM % 3).replace("\n", "\r\n")))
	await frames(2)
	close(camera.global_position.z, 3)
	write("user://boom.lua", BOOM % 6)
	await until(func() -> bool: return camera.active.distance == 6)
	write("user://boom.lua", BOOM % "= =")
	await until(func() -> bool: return not errors.seen.is_empty())
	await seconds(2)
	reported("user://boom.lua:2: ")
	close(camera.global_position.z, 6)


func test_a_file_that_starts_broken_runs_once_it_is_mended() -> void:
	add_player()
	add_camera(write("user://late.lua", BOOM % "= ="))
	await seconds(1)
	reported("user://late.lua:2: ")
	write("user://late.lua", BOOM % 5)
	await until(func() -> bool: return camera.running.error.is_empty())
	equal(camera.active.distance, 5.0)


func test_a_fault_is_reported_at_its_line_and_the_game_goes_on() -> void:
	add_player()
	add_camera(write("user://fault.lua", BOOM % 3))
	await frames(2)
	camera.world.emit_event("fail")
	player.position.x = 5
	await seconds(0.1)
	reported("user://fault.lua:6: on purpose")
	close(camera.global_position, Vector3(5, 1.7, 3))


func test_events_and_params_go_in_and_notifications_come_out() -> void:
	add_player()
	add_camera(write("user://talk.lua", BOOM % 3))
	camera.world.set_param("level", "café")
	await frames(2)
	camera.world.emit_event("hit", Vector3(1, 2, 3))
	equal(await camera.notified, ["hit", [Vector3(1, 2, 3), "café"]])
