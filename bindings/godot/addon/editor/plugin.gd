@tool
extends EditorPlugin
# The add-on's editor tools. lua_loader.gd starts them.

const Debugger := preload("debugger.gd")
const Exporter := preload("exporter.gd")
const Gizmos := preload("gizmos.gd")
const Viewfinder := preload("viewfinder.gd")
const NAME := "VantageEditorTools"
const TEXT_TYPES := "docks/filesystem/textfile_extensions"

var debugger := Debugger.new()
var gizmos := Gizmos.new()
var viewfinder: Viewfinder

var _exporter := Exporter.new()
var _dock := EditorDock.new()


static func start() -> void:
	var home := EditorInterface.get_base_control()
	if home and not home.has_node(NAME):
		var plugin := new()
		plugin.name = NAME
		home.add_child(plugin)


func _enter_tree() -> void:
	viewfinder = Viewfinder.new(debugger)
	gizmos.preview = viewfinder.preview
	_dock.title = "Viewfinder"
	_dock.layout_key = "VantageViewfinder"
	_dock.default_slot = EditorDock.DOCK_SLOT_LEFT_BR
	_dock.available_layouts = EditorDock.DOCK_LAYOUT_ALL
	_dock.add_child(viewfinder)
	add_dock(_dock)
	viewfinder.filmed.connect(_dock.make_visible, CONNECT_ONE_SHOT) # its tab starts out of sight
	add_node_3d_gizmo_plugin(gizmos)
	add_debugger_plugin(debugger)
	add_export_plugin(_exporter)
	if DisplayServer.get_name() != "headless":
		_list_lua_as_text()


# The editor must be told, or the setting waits for a restart. That starts a scan, which cannot be inside another.
func _list_lua_as_text() -> void:
	var settings := EditorInterface.get_editor_settings()
	if "lua" in settings.get_setting(TEXT_TYPES).split(","):
		return
	await get_tree().create_timer(1).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	settings.set_setting(TEXT_TYPES, settings.get_setting(TEXT_TYPES) + ",lua")
	settings.mark_setting_changed(TEXT_TYPES)
	EditorInterface.get_base_control().get_parent().notification(EditorSettings.NOTIFICATION_EDITOR_SETTINGS_CHANGED)


# It leaves only with the editor, which frees its own docks.
func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	remove_debugger_plugin(debugger)
	remove_node_3d_gizmo_plugin(gizmos)
