extends Node3D
# The camera follows the player with no script at all. This adds a cutscene, a room with its own camera, and a talk.

const TALK_REACH := 3.5
const LINE_SECONDS := 3.5

var _opening: VantageObject
var _talk: VantageObject

@onready var _camera: VantageCamera3D = $Camera
@onready var _player: VantageTarget3D = $Player/player
@onready var _keeper: VantageTarget3D = $Keeper/keeper
@onready var _speech: Label = $Hud/Speech


func _ready() -> void:
	var corner := _camera.create("FixedCamera", {position = Vector3(11, 3.2, -19), look_at = _player, look_offset = Vector3.UP})
	_camera.add_region($Shrine, corner, 1.0)

	_talk = _camera.create("DialogueDirector", {actors = [_player, _keeper], blend_out = 1.0})

	var crane := _camera.create("PathCamera", {path = $Crane, speed = 8, look_at = _player, look_offset = Vector3.UP})
	_opening = _camera.create("Sequence", {shots = [{camera = crane, duration = 4.5}], blend_out = 1.5})
	_opening.play()


func _process(_delta: float) -> void:
	$Player.visible = _camera.view.show_control
	$Player.can_walk = _camera.view.borrower == null


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("talk") and not _talk.speaker:
		if _player.global_position.distance_to(_keeper.global_position) < TALK_REACH:
			_have_talk()
	elif event.is_action_pressed("skip") and _opening.playing:
		_opening.skip()
	elif event.is_action_pressed("debug_lines"):
		_camera.debug_lines = not _camera.debug_lines
	elif event.is_action_pressed("other_scene"):
		get_tree().change_scene_to_file("res://flat.tscn")


# The game says who speaks, and the director chooses the shots.
func _have_talk() -> void:
	$Player.look_at(_keeper.global_position * Vector3(1, 0, 1))
	$Keeper.look_at(_player.global_position * Vector3(1, 0, 1))
	for line: Array in [
		[_keeper, "You came through the doorway, and the camera came with you."],
		[_player, "It began to glide in before I reached it."],
		[_keeper, "Try the room at the far right. It has a camera of its own."],
		[_player, "I will."],
	]:
		_talk.speaker = line[0]
		_speech.text = line[1]
		await create_tween().tween_interval(LINE_SECONDS).finished
	_talk.speaker = null
	_speech.text = ""
