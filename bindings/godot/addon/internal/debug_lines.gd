extends CanvasLayer
# Draws a view's debug lines over its picture.

const NEAREST := 0.01 # metres ahead of the eye, at which a line is cut

var _canvas := Control.new()
var _ends := PackedVector2Array()
var _colours := PackedColorArray()
var _labels := []


func _init() -> void:
	layer = 100
	_canvas.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_canvas.draw.connect(_draw_all)
	add_child(_canvas)


# `drawing` is three flat lists: from, to and colour; the same in pixels; and at, text and colour.
func show_drawing(rig: RefCounted, drawing: Array) -> void:
	_ends.clear()
	_colours.clear()
	_labels.clear()
	var project := func(point: Vector3) -> Vector3: return rig.view.project(point)
	for i in range(0, drawing[0].size(), 3):
		var from: Vector3 = drawing[0][i]
		var to: Vector3 = drawing[0][i + 1]
		var a: Vector3 = project.call(from)
		var b: Vector3 = project.call(to)
		if rig.node is Camera3D and maxf(a.z, b.z) <= NEAREST:
			continue
		if rig.node is Camera3D and minf(a.z, b.z) < NEAREST:
			var crossing: Vector3 = project.call(from.lerp(to, (NEAREST - a.z) / (b.z - a.z)))
			_add_line(crossing, b if a.z < b.z else a, drawing[0][i + 2])
		else:
			_add_line(a, b, drawing[0][i + 2])
	for i in range(0, drawing[1].size(), 3):
		_add_line(drawing[1][i], drawing[1][i + 1], drawing[1][i + 2])
	for i in range(0, drawing[2].size(), 3):
		var at: Vector3 = project.call(drawing[2][i])
		if at.z > NEAREST or rig.node is Camera2D:
			_labels.append([Vector2(at.x, at.y), drawing[2][i + 1], _colour_of(drawing[2][i + 2])])
	_canvas.queue_redraw()


func line_count() -> int:
	return _colours.size()


func _add_line(from: Vector3, to: Vector3, colour: int) -> void:
	_ends.append_array([Vector2(from.x, from.y), Vector2(to.x, to.y)])
	_colours.append(_colour_of(colour))


static func _colour_of(rgb: int) -> Color:
	return Color.hex(rgb << 8 | 0xFF)


func _draw_all() -> void:
	if _ends:
		_canvas.draw_multiline_colors(_ends, _colours, 1.5)
	for label: Array in _labels:
		_canvas.draw_string(ThemeDB.fallback_font, label[0], label[1], HORIZONTAL_ALIGNMENT_LEFT, -1, 13, label[2])
