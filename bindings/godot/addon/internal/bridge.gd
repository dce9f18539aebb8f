extends RefCounted
# Calls into the library, and turns its ids into VantageObjects and back.

# A view was told to blend.
@warning_ignore("unused_signal") # VantageObject emits it
signal blend_asked(view: VantageObject)

const EXTENSION := "res://addons/vantage/vantage.gdextension"
# The library leaves a Callable that makes a VantageCore in the Engine's metadata, under this name.
const MAKER := &"_vantage_make_core"
const MAX_DEPTH := 32
const CURVE_SAMPLES := 257

var last_error := ""
# Gives the object that stands for a node, or null.
var adopt_node: Callable
# Whether mistakes, and what scripts print, go unreported.
var is_quiet := false
# The extension's VantageCore, or null.
var core: RefCounted

var _wrappers: Dictionary[Vector2i, WeakRef] = {}
var _functions: Dictionary[Vector2i, Callable] = {}
var _functions_to_sweep_at := 16
var _held_logs: Variant


func open(hook: Callable) -> void:
	if FileAccess.file_exists(EXTENSION) and not GDExtensionManager.is_extension_loaded(EXTENSION):
		GDExtensionManager.load_extension(EXTENSION) # an export of selected scenes does not list it
	if Engine.has_meta(MAKER):
		core = Engine.get_meta(MAKER).call()
		core.open(hook)
	elif not is_quiet:
		push_error("Vantage has no library for this platform, so its cameras stand still.")


func close() -> void:
	if core and core.close():
		core = null
		_functions.clear()


# For values that are the library's own already. It reports nothing.
func raw(method: String, arguments: Array) -> Variant:
	return core.invoke(method, arguments) if core else null


# For the orders in the extension's stage.h. It reports nothing.
func order(method: String, arguments: Array) -> Variant:
	return core.order(method, arguments) if core else null


# A failure is reported, and gives null.
func ask(method: String, arguments: Array = []) -> Variant:
	var result: Variant = ask_quietly(method, arguments)
	if last_error and not is_quiet:
		push_error("Vantage: " + last_error)
	return result


func ask_quietly(method: String, arguments: Array) -> Variant:
	if not core:
		last_error = "the world has ended"
		return null
	last_error = ""
	var taken: Array = inward(arguments)
	if last_error:
		return null
	var result: Variant = core.invoke(method, taken)
	var failure: Variant = core.failure()
	result = outward(result)
	last_error = failure if failure else ""
	return result


# Whether it worked.
func tell(method: String, arguments: Array = []) -> bool:
	ask(method, arguments)
	return last_error.is_empty()


# A personality's handle, or null. An attempt that fails as the last one did shows nothing.
func load_script(path: String, known_error: String) -> Variant:
	var logs := []
	_held_logs = logs
	var handle: Variant = ask_quietly("load", [path])
	_held_logs = null
	if handle or last_error != known_error:
		for entry: Array in logs:
			show_log(entry[0], entry[1])
		if not handle and not is_quiet and ["fault", last_error] not in logs:
			_report(last_error)
	return handle


func show_log(level: String, text: String) -> void:
	if is_quiet:
		return
	if _held_logs != null:
		_held_logs.append([level, text])
	elif level == "print":
		print(text)
	elif level == "warning":
		push_warning("Vantage: " + text)
	else:
		_report(text)


# Shows "file:line: message" in the debugger, at that place.
func _report(fault: String) -> void:
	var place := RegEx.create_from_string("^(.+?):(\\d+): ").search(fault)
	if place and core:
		core.report(fault, place.get_string(1), place.get_string(2).to_int())
	else:
		push_error("Vantage: " + fault)


func inward(value: Variant, depth := 0) -> Variant:
	if depth > MAX_DEPTH:
		last_error = "a value is nested more than %d deep, or holds itself" % MAX_DEPTH
	if last_error:
		return null
	match typeof(value):
		TYPE_OBJECT:
			return _id_of(value)
		TYPE_CALLABLE:
			return _function_for(value)
		TYPE_DICTIONARY:
			var copy := {}
			for key: Variant in value:
				copy[inward(key, depth + 1)] = inward(value[key], depth + 1)
			return copy
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [value.x, value.y]
		TYPE_RECT2, TYPE_RECT2I:
			return [value.position.x, value.position.y, value.end.x, value.end.y]
		TYPE_BASIS:
			return value.get_rotation_quaternion()
		TYPE_PACKED_BYTE_ARRAY:
			return value
	if typeof(value) >= TYPE_ARRAY:
		return Array(value).map(inward.bind(depth + 1))
	return value


func outward(value: Variant) -> Variant:
	match typeof(value):
		TYPE_VECTOR2I:
			return _wrap(value)
		TYPE_ARRAY:
			return value.map(outward)
		TYPE_DICTIONARY:
			for key: Variant in value:
				value[key] = outward(value[key])
	return value


# A curve is sampled now, whether it is a Curve or a Callable.
func sampled(blend: Variant) -> Variant:
	var curve: Variant = blend.get("curve") if blend is Dictionary else null
	if not (curve is Curve or curve is Callable):
		return blend
	var weights := []
	for i in CURVE_SAMPLES:
		var share := i / (CURVE_SAMPLES - 1.0)
		weights.append(curve.sample(share) if curve is Curve else curve.call(share))
	return blend.merged({curve = weights}, true)


func run_function(id: Vector2i, argument: Variant) -> Variant:
	var function: Callable = _functions.get(id, Callable())
	if not function.is_valid():
		return null
	return function.call(outward(argument)) if function.get_argument_count() > 0 else function.call()


func forget(id: Vector2i) -> void:
	_wrappers.erase(id)
	raw("release", [id])


func _wrap(id: Vector2i) -> VantageObject:
	if _wrappers.has(id):
		return _wrappers[id].get_ref()
	var object := VantageObject.new(self, id)
	_wrappers[id] = weakref(object)
	raw("hold", [id])
	return object


func _id_of(value: Variant) -> Variant:
	if not is_instance_valid(value):
		return null
	if value is VantageBlend:
		return inward(sampled(value._settings()))
	var object: Variant = adopt_node.call(value) if value is Node else value
	if object is Callable:
		return _function_for(object)
	if object is VantageObject and object._bridge == self:
		return object._id
	last_error = "%s is not an object of this world, nor a 2D or 3D node in its tree" % value
	return null


func _function_for(function: Callable) -> Variant:
	if _functions.size() >= _functions_to_sweep_at:
		for old: Vector2i in _functions.keys():
			if not raw("exists", [old]):
				_functions.erase(old)
		_functions_to_sweep_at = 2 * _functions.size() + 16
	var id: Variant = raw("function", [])
	if id:
		_functions[id] = function
	return id
