extends RefCounted
# The bounds of a 2D camera, from a TileMapLayer, a shape, a polygon, or a Camera2D's own limits.

const NO_LIMIT := 10000000


static func settings_of(source: Node) -> Dictionary:
	var limits: Variant = source.get("limits")
	var settings := {bounds = null, bounds_polygon = null}
	if not is_instance_valid(limits) or not limits.is_inside_tree():
		if source is Camera2D and source.limit_enabled:
			var sides := [source.limit_left, source.limit_top, source.limit_right, source.limit_bottom]
			if sides != [-NO_LIMIT, -NO_LIMIT, NO_LIMIT, NO_LIMIT] and sides[0] < sides[2] and sides[1] < sides[3]:
				settings.bounds = sides
	elif limits is CollisionPolygon2D or limits is Polygon2D:
		if limits.polygon.size() > 2:
			settings.bounds_polygon = limits.global_transform * limits.polygon
	elif _rect_of(limits).has_area():
		settings.bounds = limits.global_transform * _rect_of(limits)
	return settings


static func _rect_of(limits: Node2D) -> Rect2:
	if limits is CollisionShape2D and limits.shape:
		return limits.shape.get_rect()
	if limits is TileMapLayer and limits.tile_set:
		var cells: Rect2i = limits.get_used_rect()
		var tile: Vector2 = limits.tile_set.tile_size
		var rect := Rect2(limits.map_to_local(cells.position), Vector2.ZERO)
		for corner: Vector2i in [Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1)]:
			rect = rect.expand(limits.map_to_local(cells.position + corner * (cells.size - Vector2i.ONE)))
		return Rect2(rect.position - tile / 2, rect.size + tile) if cells.has_area() else Rect2()
	return Rect2()
