@tool
extends VBoxContainer
# The dock that shows the selected shot, and while the game runs, why its camera does what it does.

signal filmed

const Debugger := preload("debugger.gd")
const Preview := preload("preview.gd")
const HINT := "Select a shot or a Vantage camera."
const SECONDS_PER_ASK := 0.25

var preview := Preview.new()

var _debugger: Debugger
var _frame := AspectRatioContainer.new()
var _picture := TextureRect.new()
var _buttons := HFlowContainer.new()
var _status := Label.new()
var _explanation := Label.new()
var _grid: Button
var _solo: Button
var _align: Button
var _keep: Button
var _timer := Timer.new()


func _init(debugger: Debugger = null) -> void:
	_debugger = debugger
	_picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	_picture.draw.connect(_draw_grid)
	_frame.custom_minimum_size.y = 120
	_frame.size_flags_vertical = SIZE_EXPAND_FILL
	_frame.add_child(_picture)
	_grid = _add_button("Thirds", "Draws a grid of thirds.", _picture.queue_redraw, true)
	_grid.button_pressed = true
	_add_button("Zones", "Draws zones, dead zones and the boom.", _toggle_zones, true).button_pressed = true
	_solo = _add_button("Solo", "Keeps this shot here while you select other nodes, and shows it in the running game.", _on_solo, true)
	_align = _add_button("Align with View", "Makes this shot see what the 3D editor does.", align_with_view)
	_keep = _add_button("Keep these values", "Brings back what you tuned under Remote.", func() -> void: _debugger.send("keep"))
	for label: Label in [_status, _explanation]:
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.custom_minimum_size.x = 100
	for child: Node in [_frame, _buttons, _status, _explanation, preview, _timer]:
		add_child(child)


func _ready() -> void:
	_picture.texture = preview.get_texture()
	_debugger.explained.connect(_explanation.set_text)
	_debugger.kept.connect(func(report: String) -> void: _keep.set_meta(&"report", report))
	EditorInterface.get_selection().selection_changed.connect(_follow_selection)
	_timer.timeout.connect(_refresh)
	_timer.start(SECONDS_PER_ASK)
	_refresh()


# A camera on a boom cannot be put anywhere, so it takes the view's distance and pitch.
func align_with_view() -> void:
	var shot := preview.source as Node3D
	if not shot:
		return
	var pose := EditorInterface.get_editor_viewport_3d().get_camera_3d().global_transform
	var values := {global_transform = pose}
	var rows: Dictionary = shot._recipe.rows()
	var subject: Variant = preview.subject()
	var facing := pose.basis.get_euler()
	for property: String in ["distance", "ideal_distance"].filter(func(each: String) -> bool: return each in rows) if subject is Vector3 else []:
		values[property] = snappedf(pose.origin.distance_to(subject), 0.01)
	for property: String in ["pitch", "ideal_pitch"].filter(func(each: String) -> bool: return each in rows):
		values[property] = clampf(facing.x, -1.48, 1.48)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Align shot with view", UndoRedo.MERGE_DISABLE, shot)
	for property: String in values:
		history.add_do_property(shot, property, values[property])
		history.add_undo_property(shot, property, shot.get(property))
	history.commit_action()


func _add_button(text: String, tip: String, handler: Callable, toggles := false) -> Button:
	var button := Button.new()
	button.text = text
	button.tooltip_text = tip
	button.toggle_mode = toggles
	button.pressed.connect(handler)
	_buttons.add_child(button)
	return button


func _follow_selection() -> void:
	var nodes := EditorInterface.get_selection().get_selected_nodes()
	var node: Variant = nodes[0] if nodes.size() == 1 else null
	node = node.shot if node is VantageZone3D or node is VantageZone2D else node
	node = node if Preview.can_show(node) else null
	if node != preview.source and not (_solo.button_pressed and preview.source):
		_refresh()
		preview.show_node(node)
		_refresh()
	if node:
		filmed.emit()


func _toggle_zones() -> void:
	preview.shows_zones = not preview.shows_zones
	preview.show_node(preview.source)


func _on_solo() -> void:
	_send_solo()
	_follow_selection()


func _send_solo() -> void:
	var shot := preview.source if _solo.button_pressed else null
	var scene := (shot.owner if shot.owner else shot) if shot else null
	_debugger.send("solo", [scene.scene_file_path, scene.get_path_to(shot)] if scene else ["", NodePath()])


func _refresh() -> void:
	var source: Node = preview.source if is_instance_valid(preview.source) else null
	var window := Vector2i(ProjectSettings.get_setting("display/window/size/viewport_width"),
			ProjectSettings.get_setting("display/window/size/viewport_height"))
	_frame.ratio = window.aspect()
	preview.size = Vector2i(_picture.size.max(Vector2(64 * _frame.ratio, 64))) if source is not Node2D else window
	_picture.visible = source != null
	_solo.disabled = not source or not Preview.is_shot(source)
	_solo.button_pressed = _solo.button_pressed and not _solo.disabled
	_align.disabled = source is not Node3D
	_keep.disabled = not _debugger.is_running()
	_status.text = HINT if not source else preview.trouble() if preview.trouble() else String(source.name)
	_explanation.visible = _debugger.is_running()
	if not _debugger.is_running():
		_explanation.text = ""
		_keep.set_meta(&"report", "")
		return
	_status.text += "\n" + _keep.get_meta(&"report") if _keep.get_meta(&"report", "") else ""
	if is_visible_in_tree():
		_debugger.send("explain")
	if _solo.button_pressed:
		_send_solo()


func _draw_grid() -> void:
	for third: float in [1.0 / 3, 2.0 / 3] if _grid.button_pressed else []:
		_picture.draw_line(_picture.size * Vector2(third, 0), _picture.size * Vector2(third, 1), Color(1, 1, 1, 0.4))
		_picture.draw_line(_picture.size * Vector2(0, third), _picture.size * Vector2(1, third), Color(1, 1, 1, 0.4))
