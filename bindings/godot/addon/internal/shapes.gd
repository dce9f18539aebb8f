extends RefCounted
# Turns Godot's 3D shapes into triangles.

const SAG := 0.01 # metres by which a flat face may fall short of a round shape
const MOST_HEIGHTS := 257 * 257

static var _cube := PackedVector3Array()


# Equal for shapes that have the same triangles.
static func key_of(shape: Shape3D) -> Array:
	if shape is BoxShape3D:
		return [shape.size]
	if shape is ConcavePolygonShape3D:
		return [shape.get_instance_id(), hash(shape.get_faces())]
	if shape is ConvexPolygonShape3D:
		return [shape.points]
	if shape is HeightMapShape3D:
		return [shape.get_instance_id(), shape.map_width, hash(shape.map_data)]
	return [shape.get_class(), shape.get("radius"), shape.get("height")]


# Null for a shape that is endless or too large, which is left to Godot's sweeps.
static func faces_of(shape: Shape3D) -> Variant:
	if shape is BoxShape3D:
		if not _cube:
			_cube = BoxMesh.new().get_faces()
		return Transform3D(Basis.from_scale(shape.size)) * _cube
	if shape is ConcavePolygonShape3D:
		return shape.get_faces()
	if shape is SphereShape3D or shape is CapsuleShape3D or shape is CylinderShape3D:
		return _round_mesh(shape).get_faces()
	if shape is SeparationRayShape3D:
		return PackedVector3Array()
	if shape is HeightMapShape3D and shape.map_data.size() <= MOST_HEIGHTS:
		return _height_faces(shape)
	if shape is ConvexPolygonShape3D:
		# A copy, since the game's own may have been told to draw no faces.
		var faces: PackedVector3Array = shape.duplicate().get_debug_mesh().get_faces()
		if faces:
			return faces
	return null


static func _round_mesh(shape: Shape3D) -> PrimitiveMesh:
	var radius: float = shape.radius
	var quarter := clampi(ceili(PI / 4 / acos(1 - SAG / maxf(radius, 2 * SAG))), 2, 24)
	var mesh: PrimitiveMesh
	if shape is CylinderShape3D:
		mesh = CylinderMesh.new()
		mesh.top_radius = radius
		mesh.bottom_radius = radius
		mesh.rings = 0
	else:
		mesh = SphereMesh.new() if shape is SphereShape3D else (CapsuleMesh.new() as PrimitiveMesh)
		mesh.radius = radius
		mesh.rings = 2 * quarter - 1 if shape is SphereShape3D else quarter - 1
	mesh.height = 2 * radius if shape is SphereShape3D else shape.height
	mesh.radial_segments = 4 * quarter
	return mesh


# A height that is not a number is a hole.
static func _height_faces(shape: HeightMapShape3D) -> PackedVector3Array:
	var faces := PackedVector3Array()
	var heights := shape.map_data
	var width := shape.map_width
	var corner := Vector3(1 - width, 0, 1 - shape.map_depth) / 2
	for z in shape.map_depth - 1:
		for x in width - 1:
			var i := z * width + x
			var a := corner + Vector3(x, heights[i], z)
			var b := corner + Vector3(x + 1, heights[i + 1], z)
			var c := corner + Vector3(x, heights[i + width], z + 1)
			var d := corner + Vector3(x + 1, heights[i + width + 1], z + 1)
			if (a + b + c + d).is_finite():
				faces.append_array([a, b, c, b, d, c])
	return faces
