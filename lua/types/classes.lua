---@meta
-- Written by `./dev generate` from the property tables.

---@class vantage
local vt = {}

---@alias vantage.Key "none"|"a"|"b"|"c"|"d"|"e"|"f"|"g"|"h"|"i"|"j"|"k"|"l"|"m"|"n"|"o"|"p"|"q"|"r"|"s"|"t"|"u"|"v"|"w"|"x"|"y"|"z"|"0"|"1"|"2"|"3"|"4"|"5"|"6"|"7"|"8"|"9"|"f1"|"f2"|"f3"|"f4"|"f5"|"f6"|"f7"|"f8"|"f9"|"f10"|"f11"|"f12"|"left"|"right"|"up"|"down"|"space"|"enter"|"escape"|"tab"|"backspace"|"insert"|"delete"|"home"|"end"|"page_up"|"page_down"|"left_shift"|"right_shift"|"left_ctrl"|"right_ctrl"|"left_alt"|"right_alt"|"left_super"|"right_super"|"caps_lock"|"num_lock"|"scroll_lock"|"print_screen"|"pause"|"menu"|"minus"|"equals"|"left_bracket"|"right_bracket"|"backslash"|"semicolon"|"apostrophe"|"grave"|"comma"|"period"|"slash"|"keypad_0"|"keypad_1"|"keypad_2"|"keypad_3"|"keypad_4"|"keypad_5"|"keypad_6"|"keypad_7"|"keypad_8"|"keypad_9"|"keypad_divide"|"keypad_multiply"|"keypad_minus"|"keypad_plus"|"keypad_enter"|"keypad_period"|"mouse_left"|"mouse_middle"|"mouse_right"|"mouse_x1"|"mouse_x2"|"pad_a"|"pad_b"|"pad_x"|"pad_y"|"pad_back"|"pad_guide"|"pad_start"|"pad_left_stick"|"pad_right_stick"|"pad_left_shoulder"|"pad_right_shoulder"|"pad_up"|"pad_down"|"pad_left"|"pad_right"
---@alias vantage.Axis "none"|"left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"

--- What every object has.
---@class vantage.Object
---@field name string Unique in the world. Only a constructor sets it.
---@field class string The name of its class.

--- Anything with a live transform.
---@class vantage.Provider: vantage.Object
---@field transform vantage.Transform Its pose now.
---@field position vantage.Vec3 Where it is.
---@field rotation vantage.Quat How it is turned.
---@field direction vantage.Vec3 The unit vector that it faces along.
---@field placed boolean False while it has no pose, and reads as the origin.
---@field view vantage.View The view that it was last given to.

--- One picture, with its own camera, control, cursors and devices.
---@class vantage.View: vantage.Provider
---@field camera any The active camera. Writing it cuts; nil shows the control's eye.
---@field control any What the player controls.
---@field cursor any The active InputCursor. Writing it pins one; nil goes back to the active camera.
---@field first_person boolean Shows the control's eye, through the active camera's lens and modifiers.
---@field eye_offset vantage.Vec3|number[] The control's eye, in its frame.
---@field up vantage.Vec3|number[]|number Gravity's opposite, which yaw, pitch and level horizons refer to.
---@field x number Its left edge in the window.
---@field y number Its top edge.
---@field width number Of its picture.
---@field height number Of its picture.
---@field devices number[] The devices whose input it takes. The default view takes those that no view lists.
---@field shake_scale number Scales impulses and Noise; 0 turns them off.
---@field avatar_radius number How near to the line from the control's feet to its eye counts as inside it.
---@field fade_distance number How far outside `avatar_radius` the control starts to fade.
---@field occluder_mask integer The collider layers that `occluders` lists.
---@field route_budget integer The sweeps that a frame may spend on finding a way round walls. Fewer may make a blend late, but never unsafe.
---@field always_interested vantage.Object[] Targets that `interests` always lists.
---@field on_blend_start any Called with the new camera, at the end of the frame in which a blend starts.
---@field on_blend_finish any Called with the active camera once no blend is left.
---@field transform vantage.Transform The eye to render from, shake included.
---@field position vantage.Vec3 Of that eye.
---@field rotation vantage.Quat Of that eye.
---@field direction vantage.Vec3 The unit vector that it looks along.
---@field steady vantage.Transform The eye before shake. This is what it gives as a provider.
---@field blending boolean A blend is in progress.
---@field blend_progress number From 0 to 1, toward the active camera.
---@field blend_weight number The active camera's share of the picture.
---@field routing boolean The eye is finding its way round walls. It can go on after a late blend has ended.
---@field outgoing any The live camera that the blend is leaving, or nil.
---@field cut boolean The picture jumped in the last frame.
---@field forced_cut boolean That jump was a blend or a settle that found no way past a wall.
---@field show_control boolean False while the eye is inside the avatar.
---@field control_opacity number 1, falling smoothly to 0 as the eye nears the avatar.
---@field occluders any Up to 16 colliders, or things that the host's sweep named, between the eye and the subject.
---@field captures_mouse boolean The active InputCursor wants the mouse captured.
---@field scope any The camera if there is one, else the control.
---@field direction_cursor vantage.DirectionCursor Its DirectionCursor.
---@field mouse_cursor vantage.MouseCursor Its MouseCursor.
---@field borrower any The Sequence or behaviour that has borrowed it, or nil.
---@field fov number The vertical field of view.
---@field near_clip number The nearest that is drawn.
---@field far_clip number The furthest that is drawn.
---@field ortho_height number The height of an orthographic picture; 0 for perspective.

---@class vantage.ViewSettings
---@field name? string
---@field camera? vantage.Object The active camera. Writing it cuts; nil shows the control's eye.
---@field control? vantage.Object What the player controls.
---@field cursor? vantage.Object The active InputCursor. Writing it pins one; nil goes back to the active camera.
---@field first_person? boolean Shows the control's eye, through the active camera's lens and modifiers. Default: false
---@field eye_offset? vantage.Vec3Like|number The control's eye, in its frame. Default: (0, 1.7, 0)
---@field up? vantage.Vec3Like|number Gravity's opposite, which yaw, pitch and level horizons refer to. Default: (0, 1, 0)
---@field x? number Its left edge in the window. Default: 0
---@field y? number Its top edge. Default: 0
---@field width? number Of its picture. Default: 1280
---@field height? number Of its picture. Default: 720
---@field devices? number[] The devices whose input it takes. The default view takes those that no view lists.
---@field shake_scale? number Scales impulses and Noise; 0 turns them off. Default: 1
---@field avatar_radius? number How near to the line from the control's feet to its eye counts as inside it. Default: 0.4
---@field fade_distance? number How far outside `avatar_radius` the control starts to fade. Default: 0.6
---@field occluder_mask? integer The collider layers that `occluders` lists. Default: 4294967295
---@field route_budget? integer The sweeps that a frame may spend on finding a way round walls. Fewer may make a blend late, but never unsafe. Default: 300
---@field always_interested? vantage.Object[] Targets that `interests` always lists. Default: {}
---@field on_blend_start? function Called with the new camera, at the end of the frame in which a blend starts.
---@field on_blend_finish? function Called with the active camera once no blend is left.

--- One picture, with its own camera, control, cursors and devices.
---@param settings? vantage.ViewSettings
---@return vantage.View
function vt.View(settings) end

--- A ray from the control's eye, which the player turns. Each view has one.
---@class vantage.DirectionCursor: vantage.Provider
---@field yaw number Positive turns left. It is kept within -pi to pi.
---@field pitch number Positive looks up. It is kept within its limits.
---@field min_pitch number The lowest that it looks.
---@field max_pitch number The highest that it looks.
---@field min_yaw number The furthest right, from the reference's heading.
---@field max_yaw number The furthest left. A whole turn from `min_yaw` is no limit.
---@field reference any Whose heading the yaw limits and recentring refer to.
---@field sensitivity number Of every camera's mouse look in this view.
---@field invert_x boolean Mouse or stick right looks left.
---@field invert_y boolean Mouse or stick down looks up.
---@field stick_speed number With the stick right over, or a key held.
---@field dead_zone number The radius within which a stick is at rest.
---@field stick_curve number The power to which the stick's push is raised, after the dead zone. About 2 gives fine aim.
---@field stick_half_life number Of the turn rate's approach to the stick's. It also brakes before a pitch limit. The mouse is never smoothed.
---@field pitch_scale number Of looking up and down, beside turning.
---@field scale_with_zoom boolean Slows look input as the lens narrows from 60 degrees.
---@field idle_time number Real time since the player last turned it.
---@field recentre boolean When left alone, turns to the heading of the reference, or else of the control.
---@field recentre_delay number How long it must be left alone.
---@field recentre_half_life number How quickly it then turns.
---@field recentre_pitch number The pitch that it returns to.
---@field left_key vantage.Key Turns left.
---@field right_key vantage.Key Turns right.
---@field up_key vantage.Key Looks up.
---@field down_key vantage.Key Looks down.
---@field yaw_axis vantage.Axis Turns.
---@field pitch_axis vantage.Axis Looks up and down.

---@class vantage.DirectionCursorSettings
---@field name? string
---@field yaw? number Positive turns left. It is kept within -pi to pi. Default: 0
---@field pitch? number Positive looks up. It is kept within its limits. Default: 0
---@field min_pitch? number The lowest that it looks. Default: -1.55334
---@field max_pitch? number The highest that it looks. Default: 1.55334
---@field min_yaw? number The furthest right, from the reference's heading. Default: -3.14159
---@field max_yaw? number The furthest left. A whole turn from `min_yaw` is no limit. Default: 3.14159
---@field reference? vantage.Source Whose heading the yaw limits and recentring refer to.
---@field sensitivity? number Of every camera's mouse look in this view. Default: 0.0025
---@field invert_x? boolean Mouse or stick right looks left. Default: false
---@field invert_y? boolean Mouse or stick down looks up. Default: false
---@field stick_speed? number With the stick right over, or a key held. Default: 3
---@field dead_zone? number The radius within which a stick is at rest. Default: 0.15
---@field stick_curve? number The power to which the stick's push is raised, after the dead zone. About 2 gives fine aim. Default: 1
---@field stick_half_life? number Of the turn rate's approach to the stick's. It also brakes before a pitch limit. The mouse is never smoothed. Default: 0
---@field pitch_scale? number Of looking up and down, beside turning. Default: 1
---@field scale_with_zoom? boolean Slows look input as the lens narrows from 60 degrees. Default: false
---@field recentre? boolean When left alone, turns to the heading of the reference, or else of the control. Default: false
---@field recentre_delay? number How long it must be left alone. Default: 1
---@field recentre_half_life? number How quickly it then turns. Default: 0.4
---@field recentre_pitch? number The pitch that it returns to. Default: 0
---@field left_key? vantage.Key Turns left. Default: "left"
---@field right_key? vantage.Key Turns right. Default: "right"
---@field up_key? vantage.Key Looks up. Default: "up"
---@field down_key? vantage.Key Looks down. Default: "down"
---@field yaw_axis? vantage.Axis Turns. Default: "right_x"
---@field pitch_axis? vantage.Axis Looks up and down. Default: "right_y"

--- A ray from the control's eye, which the player turns. Each view has one.
---@param settings? vantage.DirectionCursorSettings
---@return vantage.DirectionCursor
function vt.DirectionCursor(settings) end

--- The pointer. While it is the active InputCursor the mouse is free and turns nothing.
---@class vantage.MouseCursor: vantage.Object
---@field x number From the window's left.
---@field y number From the window's top.
---@field visible boolean Whether the host should draw the pointer.
---@field clipped boolean Keeps it within the view.
---@field inside boolean It is over the view, and the window has focus.
---@field view vantage.View Its view.

--- What every camera has. Each is also a provider and an InputCursor.
---@class vantage.Camera: vantage.Provider
---@field fov number The vertical field of view.
---@field near_clip number The nearest that is drawn.
---@field far_clip number The furthest that is drawn.
---@field ortho_height number The height of an orthographic picture; 0 for perspective.
---@field modifiers vantage.Object[] Applied in order: the early ones, and after the boom the late ones.
---@field collide boolean Keeps the eye out of walls.
---@field collide_radius number The least distance from eye to wall. The near plane's corners may need more.
---@field collide_mask integer The collider layers that block it.
---@field ignore vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view.
---@field pull_speed number The fastest that it glides in. The sweep still has the last word.
---@field recover_half_life number Of the boom easing out.
---@field hold_time number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts.
---@field occluder_time number How long a thin object may hide the pivot before the boom pulls in.
---@field occluder_size number The thickest object that counts as thin.
---@field settle_half_life number Of the move to its own pose after `match`.
---@field always_live boolean Steps even when nothing shows it.
---@field clock "game"|"real" The clock that it moves on. Look input is always on real time.
---@field boom_length number From pivot to eye, after collision.
---@field subject vantage.Vec3 The point that it is filming, or nil.
---@field settling boolean Still easing from a `match`.
---@field live boolean It stepped in the last frame.

--- Orbits a target's head, facing as its source does.
---@class vantage.CursorCamera: vantage.Camera
---@field target any Whom it orbits.
---@field source any What it faces as. Nil is its view's DirectionCursor.
---@field pivot vantage.Vec3|number[] The head, in the target's frame.
---@field distance number Behind the head.
---@field shoulder number To the right of the head.
---@field half_life number Of following the head.
---@field turn_half_life number Of following the source.
---@field reverse boolean Looks back from the other side.
---@field steady_aim boolean The boom goes out to the shoulder and then straight back, so a wall behind leaves the line of aim alone.
---@field max_lag number The furthest that it falls behind the head; 0 for no limit.
---@field min_distance number The nearest that the wheel zooms.
---@field max_distance number The furthest that the wheel zooms.
---@field zoom_step number What one step of the wheel divides `distance` by; 1 turns the wheel off.
---@field zoom_half_life number Of the wheel's zoom.
---@field collide boolean Keeps the eye out of walls.

---@class vantage.CursorCameraSettings
---@field name? string
---@field target? vantage.Source Whom it orbits.
---@field source? vantage.Source What it faces as. Nil is its view's DirectionCursor.
---@field pivot? vantage.Vec3Like|number The head, in the target's frame. Default: (0, 1.7, 0)
---@field distance? number Behind the head. Default: 4
---@field shoulder? number To the right of the head. Default: 0
---@field half_life? number Of following the head. Default: 0
---@field turn_half_life? number Of following the source. Default: 0
---@field reverse? boolean Looks back from the other side. Default: false
---@field steady_aim? boolean The boom goes out to the shoulder and then straight back, so a wall behind leaves the line of aim alone. Default: false
---@field max_lag? number The furthest that it falls behind the head; 0 for no limit. Default: 0
---@field min_distance? number The nearest that the wheel zooms. Default: 1
---@field max_distance? number The furthest that the wheel zooms. Default: 20
---@field zoom_step? number What one step of the wheel divides `distance` by; 1 turns the wheel off. Default: 1.15
---@field zoom_half_life? number Of the wheel's zoom. Default: 0.06
---@field collide? boolean Keeps the eye out of walls. Default: true
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight? number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view. Default: 0
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- Orbits a target's head, facing as its source does.
---@param settings? vantage.CursorCameraSettings
---@return vantage.CursorCamera
function vt.CursorCamera(settings) end

--- The third-person camera that needs no stick. It turns its view's DirectionCursor.
---@class vantage.FollowCamera: vantage.Camera
---@field target any Whom it follows.
---@field pivot vantage.Vec3|number[] The head, in the target's frame.
---@field distance number Behind the head. With `rings`, it scales theirs by its ratio to 4.5.
---@field pitch number On level ground. Negative looks down from above.
---@field rings any A list of `{ pitch, distance, fov }`, by place or by name, which vary the last two with its pitch.
---@field jump_height number The highest jump that it does not rise with.
---@field slope_tilt number The share of a slope's angle that it tilts by.
---@field leash number How readily it swings in behind a target that runs across the picture.
---@field whiskers number How readily it swings aside for room. At 0 it does not rise or look for room either.
---@field resume_delay number How long after the player's look it takes over again.
---@field recentre boolean Goes behind a target that has stopped.
---@field recentre_delay number How long the target must have stopped.
---@field min_distance number The nearest that the wheel zooms.
---@field max_distance number The furthest that the wheel zooms.
---@field zoom_step number What one step of the wheel divides `distance` by; 1 turns the wheel off.
---@field zoom_half_life number Of the wheel's zoom.
---@field collide boolean Keeps the eye out of walls.
---@field foresight number How far ahead the boom looks.

---@class vantage.FollowCameraSettings
---@field name? string
---@field target? vantage.Source Whom it follows.
---@field pivot? vantage.Vec3Like|number The head, in the target's frame. Default: (0, 1.7, 0)
---@field distance? number Behind the head. With `rings`, it scales theirs by its ratio to 4.5. Default: 4.5
---@field pitch? number On level ground. Negative looks down from above. Default: -0.25
---@field rings? any A list of `{ pitch, distance, fov }`, by place or by name, which vary the last two with its pitch.
---@field jump_height? number The highest jump that it does not rise with. Default: 1.5
---@field slope_tilt? number The share of a slope's angle that it tilts by. Default: 0.6
---@field leash? number How readily it swings in behind a target that runs across the picture. Default: 1
---@field whiskers? number How readily it swings aside for room. At 0 it does not rise or look for room either. Default: 1
---@field resume_delay? number How long after the player's look it takes over again. Default: 1
---@field recentre? boolean Goes behind a target that has stopped. Default: true
---@field recentre_delay? number How long the target must have stopped. Default: 1
---@field min_distance? number The nearest that the wheel zooms. Default: 1
---@field max_distance? number The furthest that the wheel zooms. Default: 20
---@field zoom_step? number What one step of the wheel divides `distance` by; 1 turns the wheel off. Default: 1.15
---@field zoom_half_life? number Of the wheel's zoom. Default: 0.06
---@field collide? boolean Keeps the eye out of walls. Default: true
---@field foresight? number How far ahead the boom looks. Default: 0.45
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- The third-person camera that needs no stick. It turns its view's DirectionCursor.
---@param settings? vantage.FollowCameraSettings
---@return vantage.FollowCamera
function vt.FollowCamera(settings) end

--- Chases a place behind its target elastically.
---@class vantage.FlexiCam: vantage.Camera
---@field target any What it chases.
---@field offset vantage.Vec3|number[] Where it wants to be, in the target's frame.
---@field look_offset vantage.Vec3|number[] What it looks at, in the target's frame.
---@field binding "yaw"|"full"|"world" How much of the target's rotation the offset takes: its heading, all, or none.
---@field half_life vantage.Vec3|number[]|number Of the chase: one number, or one for each axis of the offset.
---@field aim "point"|"heading" `heading` keeps the direction that it has at rest, in the frame of its binding, however it lags.
---@field aim_half_life number Of turning to look.
---@field max_lag number The furthest that it falls behind; 0 for no limit.
---@field spring number Above 0 it overshoots, the more the higher, and its swing halves every half-life.
---@field collide boolean Keeps the eye out of walls.

---@class vantage.FlexiCamSettings
---@field name? string
---@field target? vantage.Source What it chases.
---@field offset? vantage.Vec3Like|number Where it wants to be, in the target's frame. Default: (0, 2, 5)
---@field look_offset? vantage.Vec3Like|number What it looks at, in the target's frame. Default: (0, 1, 0)
---@field binding? "yaw"|"full"|"world" How much of the target's rotation the offset takes: its heading, all, or none. Default: "yaw"
---@field half_life? vantage.Vec3Like|number Of the chase: one number, or one for each axis of the offset. Default: (0.2, 0.2, 0.2)
---@field aim? "point"|"heading" `heading` keeps the direction that it has at rest, in the frame of its binding, however it lags. Default: "point"
---@field aim_half_life? number Of turning to look. Default: 0
---@field max_lag? number The furthest that it falls behind; 0 for no limit. Default: 0
---@field spring? number Above 0 it overshoots, the more the higher, and its swing halves every half-life. Default: 0
---@field collide? boolean Keeps the eye out of walls. Default: true
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight? number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view. Default: 0
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- Chases a place behind its target elastically.
---@param settings? vantage.FlexiCamSettings
---@return vantage.FlexiCam
function vt.FlexiCam(settings) end

--- A FlexiCam that is held at one place, and so is never pulled in. Its `class` is `"FlexiCam"`.
---@class vantage.FixedCamera: vantage.FlexiCam
---@field position vantage.Vec3|number[] Where it stands.
---@field look_at any What it faces.
---@field look_offset vantage.Vec3|number[] Added to `look_at`, in its frame.
---@field facing vantage.Quat How it is turned when there is no `look_at`.

---@class vantage.FixedCameraSettings
---@field name? string
---@field position? vantage.Vec3Like Where it stands. Default: (0, 0, 0)
---@field look_at? vantage.Source What it faces.
---@field look_offset? vantage.Vec3Like|number Added to `look_at`, in its frame. Default: (0, 0, 0)
---@field facing? vantage.Quat How it is turned when there is no `look_at`. Default: vt.quat(0, 0, 0, 1)
---@field target? vantage.Source What it chases.
---@field offset? vantage.Vec3Like|number Where it wants to be, in the target's frame. Default: (0, 2, 5)
---@field binding? "yaw"|"full"|"world" How much of the target's rotation the offset takes: its heading, all, or none. Default: "yaw"
---@field half_life? vantage.Vec3Like|number Of the chase: one number, or one for each axis of the offset. Default: (0.2, 0.2, 0.2)
---@field aim? "point"|"heading" `heading` keeps the direction that it has at rest, in the frame of its binding, however it lags. Default: "point"
---@field aim_half_life? number Of turning to look. Default: 0
---@field max_lag? number The furthest that it falls behind; 0 for no limit. Default: 0
---@field spring? number Above 0 it overshoots, the more the higher, and its swing halves every half-life. Default: 0
---@field collide? boolean Keeps the eye out of walls. Default: true
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight? number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view. Default: 0
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- A FlexiCam that is held at one place, and so is never pulled in. Its `class` is `"FlexiCam"`.
---@param settings? vantage.FixedCameraSettings
---@return vantage.FixedCamera
function vt.FixedCamera(settings) end

--- Flies by mouse and keys, or by pad. It turns as its view's DirectionCursor is set up to.
---@class vantage.FreeCamera: vantage.Camera
---@field position vantage.Vec3|number[] Where it is, before modifiers. It does not fly past a Confine.
---@field yaw number Positive turns left.
---@field pitch number Positive looks up.
---@field velocity vantage.Vec3 How it is moving.
---@field speed number At full thrust.
---@field boost number Multiplies the speed while the boost key is held.
---@field half_life number Of changes in velocity.
---@field forward_key vantage.Key Flies forward.
---@field back_key vantage.Key Flies back.
---@field left_key vantage.Key Flies left.
---@field right_key vantage.Key Flies right.
---@field up_key vantage.Key Rises.
---@field down_key vantage.Key Sinks.
---@field boost_key vantage.Key Flies faster.
---@field boost_button vantage.Key Does the same.
---@field side_axis vantage.Axis Flies sideways.
---@field forward_axis vantage.Axis Flies forward and back.
---@field up_axis vantage.Axis Rises.
---@field down_axis vantage.Axis Sinks.

---@class vantage.FreeCameraSettings
---@field name? string
---@field position? vantage.Vec3Like Where it is, before modifiers. It does not fly past a Confine. Default: (0, 0, 0)
---@field yaw? number Positive turns left. Default: 0
---@field pitch? number Positive looks up. Default: 0
---@field speed? number At full thrust. Default: 10
---@field boost? number Multiplies the speed while the boost key is held. Default: 4
---@field half_life? number Of changes in velocity. Default: 0.1
---@field forward_key? vantage.Key Flies forward. Default: "w"
---@field back_key? vantage.Key Flies back. Default: "s"
---@field left_key? vantage.Key Flies left. Default: "a"
---@field right_key? vantage.Key Flies right. Default: "d"
---@field up_key? vantage.Key Rises. Default: "e"
---@field down_key? vantage.Key Sinks. Default: "q"
---@field boost_key? vantage.Key Flies faster. Default: "left_shift"
---@field boost_button? vantage.Key Does the same. Default: "pad_left_stick"
---@field side_axis? vantage.Axis Flies sideways. Default: "left_x"
---@field forward_axis? vantage.Axis Flies forward and back. Default: "left_y"
---@field up_axis? vantage.Axis Rises. Default: "right_trigger"
---@field down_axis? vantage.Axis Sinks. Default: "left_trigger"
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide? boolean Keeps the eye out of walls. Default: false
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight? number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view. Default: 0
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- Flies by mouse and keys, or by pad. It turns as its view's DirectionCursor is set up to.
---@param settings? vantage.FreeCameraSettings
---@return vantage.FreeCamera
function vt.FreeCamera(settings) end

--- Stays put and faces its target. If that passes overhead it rolls back upright and does not flip.
---@class vantage.TrackingCamera: vantage.Camera
---@field position vantage.Vec3|number[] Where it stands.
---@field target any What it faces.
---@field look_offset vantage.Vec3|number[] The point to face, in the target's frame.
---@field half_life number Of turning.

---@class vantage.TrackingCameraSettings
---@field name? string
---@field position? vantage.Vec3Like Where it stands. Default: (0, 0, 0)
---@field target? vantage.Source What it faces.
---@field look_offset? vantage.Vec3Like|number The point to face, in the target's frame. Default: (0, 0, 0)
---@field half_life? number Of turning. Default: 0
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide? boolean Keeps the eye out of walls. Default: false
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight? number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view. Default: 0
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- Stays put and faces its target. If that passes overhead it rolls back upright and does not flip.
---@param settings? vantage.TrackingCameraSettings
---@return vantage.TrackingCamera
function vt.TrackingCamera(settings) end

--- From the target's head and heading: turns by yaw, then by pitch, then moves back.
---@class vantage.ThirdPersonCamera: vantage.Camera
---@field target any Whom it follows.
---@field pivot vantage.Vec3|number[] The head, in the target's frame.
---@field ideal_yaw number From the target's heading. It is kept within its limits, as the next two are.
---@field ideal_pitch number Negative looks down from above.
---@field ideal_distance number Behind the head.
---@field half_life number Of the real offset's lag behind the ideal.
---@field min_yaw number The least `ideal_yaw`.
---@field max_yaw number The most. A whole turn from `min_yaw` is no limit.
---@field min_pitch number The least `ideal_pitch`.
---@field max_pitch number The most.
---@field min_distance number The least `ideal_distance`.
---@field max_distance number The most.
---@field zoom_step number What one step of the wheel divides `ideal_distance` by.
---@field yaw number The real yaw.
---@field pitch number The real pitch.
---@field distance number The real distance, before collision.
---@field collide boolean Keeps the eye out of walls.

---@class vantage.ThirdPersonCameraSettings
---@field name? string
---@field target? vantage.Source Whom it follows.
---@field pivot? vantage.Vec3Like|number The head, in the target's frame. Default: (0, 1.7, 0)
---@field ideal_yaw? number From the target's heading. It is kept within its limits, as the next two are. Default: 0
---@field ideal_pitch? number Negative looks down from above. Default: 0
---@field ideal_distance? number Behind the head. Default: 4
---@field half_life? number Of the real offset's lag behind the ideal. Default: 0.05
---@field min_yaw? number The least `ideal_yaw`. Default: -3.14159
---@field max_yaw? number The most. A whole turn from `min_yaw` is no limit. Default: 3.14159
---@field min_pitch? number The least `ideal_pitch`. Default: -1.55334
---@field max_pitch? number The most. Default: 1.55334
---@field min_distance? number The least `ideal_distance`. Default: 0.5
---@field max_distance? number The most. Default: 50
---@field zoom_step? number What one step of the wheel divides `ideal_distance` by. Default: 1.15
---@field collide? boolean Keeps the eye out of walls. Default: true
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight? number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view. Default: 0
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- From the target's head and heading: turns by yaw, then by pitch, then moves back.
---@param settings? vantage.ThirdPersonCameraSettings
---@return vantage.ThirdPersonCamera
function vt.ThirdPersonCamera(settings) end

--- Stays level behind a character on foot, and closes in as the player looks up or down.
---@class vantage.ChaseCamera: vantage.Camera
---@field target any The character.
---@field source any What it pitches and rolls as. Nil is its view's DirectionCursor.
---@field yaw_from "target"|"source" Whose heading it stays behind.
---@field height number Of the eye above the target.
---@field distance number Behind the target, when looking level.
---@field pitch_zoom number The distance is multiplied by 1 - pitch_zoom * abs(sin(pitch)).
---@field min_distance number The nearest that it comes; negative is in front.
---@field half_life number Of changes in distance.
---@field collide boolean Keeps the eye out of walls.

---@class vantage.ChaseCameraSettings
---@field name? string
---@field target? vantage.Source The character.
---@field source? vantage.Source What it pitches and rolls as. Nil is its view's DirectionCursor.
---@field yaw_from? "target"|"source" Whose heading it stays behind. Default: "target"
---@field height? number Of the eye above the target. Default: 1.8
---@field distance? number Behind the target, when looking level. Default: 3
---@field pitch_zoom? number The distance is multiplied by 1 - pitch_zoom * abs(sin(pitch)). Default: 1.9
---@field min_distance? number The nearest that it comes; negative is in front. Default: 0
---@field half_life? number Of changes in distance. Default: 0.1
---@field collide? boolean Keeps the eye out of walls. Default: true
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight? number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view. Default: 0
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- Stays level behind a character on foot, and closes in as the player looks up or down.
---@param settings? vantage.ChaseCameraSettings
---@return vantage.ChaseCamera
function vt.ChaseCamera(settings) end

--- Rides a Path by arc length, or at the point nearest to what it follows.
---@class vantage.PathCamera: vantage.Camera
---@field path any What it rides.
---@field travel number How far along it is. It stops at the ends, or wraps round a closed path.
---@field speed number How fast `travel` grows, when it follows nothing.
---@field look_at any What it faces. Nil faces along the path.
---@field look_offset vantage.Vec3|number[] Added to `look_at`, in its frame.
---@field aim_half_life number Of turning.
---@field follow any It stays at the point nearest to this, on the branch where it is. `snap` picks the branch afresh.
---@field follow_offset number Along the path from that point.
---@field half_life number Of following.
---@field on_knot any Called with a point's index, from 1, as it passes that point.

---@class vantage.PathCameraSettings
---@field name? string
---@field path? vantage.Object What it rides.
---@field travel? number How far along it is. It stops at the ends, or wraps round a closed path. Default: 0
---@field speed? number How fast `travel` grows, when it follows nothing. Default: 0
---@field look_at? vantage.Source What it faces. Nil faces along the path.
---@field look_offset? vantage.Vec3Like|number Added to `look_at`, in its frame. Default: (0, 0, 0)
---@field aim_half_life? number Of turning. Default: 0
---@field follow? vantage.Source It stays at the point nearest to this, on the branch where it is. `snap` picks the branch afresh.
---@field follow_offset? number Along the path from that point. Default: 0
---@field half_life? number Of following. Default: 0
---@field on_knot? function Called with a point's index, from 1, as it passes that point.
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide? boolean Keeps the eye out of walls. Default: false
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight? number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view. Default: 0
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- Rides a Path by arc length, or at the point nearest to what it follows.
---@param settings? vantage.PathCameraSettings
---@return vantage.PathCamera
function vt.PathCamera(settings) end

--- Shows another machine's view, from pose packets. It runs on real time.
---@class vantage.RemoteCamera: vantage.Camera
---@field delay number How far behind the sender it plays. Two packet intervals ride out a lost packet.

---@class vantage.RemoteCameraSettings
---@field name? string
---@field delay? number How far behind the sender it plays. Two packet intervals ride out a lost packet. Default: 0.1
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide? boolean Keeps the eye out of walls. Default: false
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight? number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view. Default: 0
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- Shows another machine's view, from pose packets. It runs on real time.
---@param settings? vantage.RemoteCameraSettings
---@return vantage.RemoteCamera
function vt.RemoteCamera(settings) end

--- The weighted mean of several cameras' poses, lenses and shake. All of them stay live.
---@class vantage.Mix: vantage.Camera
---@field cameras vantage.Object[] What it mixes.
---@field weights number[] One for each camera; a missing one is 1. With all at 0 it holds its pose.
---@field collide boolean Keeps the eye out of walls.

---@class vantage.MixSettings
---@field name? string
---@field cameras? vantage.Object[] What it mixes. Default: {}
---@field weights? number[] One for each camera; a missing one is 1. With all at 0 it holds its pose.
---@field collide? boolean Keeps the eye out of walls. Default: true
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight? number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view. Default: 0
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- The weighted mean of several cameras' poses, lenses and shake. All of them stay live.
---@param settings? vantage.MixSettings
---@return vantage.Mix
function vt.Mix(settings) end

--- An orthographic view of the XY plane, which controls move.
---@class vantage.Camera2D: vantage.Camera
---@field x number The centre of the view.
---@field y number It runs down.
---@field zoom number It is kept within its limits and the bounds.
---@field angle number Positive turns the camera clockwise.
---@field min_zoom number The furthest out.
---@field max_zoom number The furthest in.
---@field bounds number[] `{x0, y0, x1, y1}`, which the visible rectangle stays inside.
---@field bounds_mode "fit"|"centre" In a room smaller than the view: zooms in to fit it, or centres it.
---@field bounds_half_life number Of the move from old bounds to new.
---@field coast_half_life number Of a fling.
---@field pixel_snap boolean Shows the world at whole pixels.
---@field controls vantage.Object[] What may move it. A fling counts as a control of priority 12.

---@class vantage.Camera2DSettings
---@field name? string
---@field x? number The centre of the view. Default: 0
---@field y? number It runs down. Default: 0
---@field zoom? number It is kept within its limits and the bounds. Default: 1
---@field angle? number Positive turns the camera clockwise. Default: 0
---@field min_zoom? number The furthest out. Default: 0.1
---@field max_zoom? number The furthest in. Default: 10
---@field bounds? number[] `{x0, y0, x1, y1}`, which the visible rectangle stays inside.
---@field bounds_mode? "fit"|"centre" In a room smaller than the view: zooms in to fit it, or centres it. Default: "fit"
---@field bounds_half_life? number Of the move from old bounds to new. Default: 0
---@field coast_half_life? number Of a fling. Default: 0.15
---@field pixel_snap? boolean Shows the world at whole pixels. Default: false
---@field controls? vantage.Object[] What may move it. A fling counts as a control of priority 12. Default: {}
---@field fov? number The vertical field of view. Default: 1.0472
---@field near_clip? number The nearest that is drawn. Default: 0.1
---@field far_clip? number The furthest that is drawn. Default: 1000
---@field ortho_height? number The height of an orthographic picture; 0 for perspective. Default: 0
---@field modifiers? vantage.Object[] Applied in order: the early ones, and after the boom the late ones. Default: {}
---@field collide? boolean Keeps the eye out of walls. Default: false
---@field collide_radius? number The least distance from eye to wall. The near plane's corners may need more. Default: 0.2
---@field collide_mask? integer The collider layers that block it. Default: 4294967295
---@field ignore? vantage.Object[] Targets whose bodies do not block it. Nil means the one that it follows.
---@field foresight? number How far ahead the boom looks. About 0.45 makes it glide in before a wall arrives. It never turns the view. Default: 0
---@field pull_speed? number The fastest that it glides in. The sweep still has the last word. Default: 11
---@field recover_half_life? number Of the boom easing out. Default: 0.15
---@field hold_time? number How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts. Default: 0
---@field occluder_time? number How long a thin object may hide the pivot before the boom pulls in. Default: 0
---@field occluder_size? number The thickest object that counts as thin. Default: 0.6
---@field settle_half_life? number Of the move to its own pose after `match`. Default: 0.15
---@field always_live? boolean Steps even when nothing shows it. Default: false
---@field clock? "game"|"real" The clock that it moves on. Look input is always on real time. Default: "game"

--- An orthographic view of the XY plane, which controls move.
---@param settings? vantage.Camera2DSettings
---@return vantage.Camera2D
function vt.Camera2D(settings) end

--- What every control of a Camera2D has.
---@class vantage.Control: vantage.Object
---@field active boolean False skips it.
---@field priority number Of the controls that want to move the camera, only the highest does.
---@field on_start any Called with the control each time that it starts to move the camera.
---@field moving boolean It moved the camera in the last frame.
---@field view vantage.View For a class that a script defines: the view being served.

--- Drags a Camera2D with the mouse, and zooms with the wheel.
---@class vantage.DragControls: vantage.Control
---@field button vantage.Key Grabs.
---@field zoom_step number The `zoom_by` amount for one step of the wheel, about the pointer.
---@field fling boolean Lets the camera coast on after a release.
---@field priority number Of the controls that want to move the camera, only the highest does.

---@class vantage.DragControlsSettings
---@field name? string
---@field button? vantage.Key Grabs. Default: "mouse_left"
---@field zoom_step? number The `zoom_by` amount for one step of the wheel, about the pointer. Default: 0.15
---@field fling? boolean Lets the camera coast on after a release. Default: true
---@field priority? number Of the controls that want to move the camera, only the highest does. Default: 30
---@field active? boolean False skips it. Default: true
---@field on_start? function Called with the control each time that it starts to move the camera.

--- Drags a Camera2D with the mouse, and zooms with the wheel.
---@param settings? vantage.DragControlsSettings
---@return vantage.DragControls
function vt.DragControls(settings) end

--- Moves and zooms a Camera2D by keys or a stick.
---@class vantage.KeyControls: vantage.Control
---@field speed number In world units if `compensate_zoom` is off. Diagonals are no faster.
---@field zoom_speed number The `zoom_by` amount in each second.
---@field move_with_velocity boolean Gathers speed and coasts, at the camera's `coast_half_life`.
---@field zoom_with_velocity boolean The same for zooming.
---@field compensate_zoom boolean Divides the speed by the zoom.
---@field left_key vantage.Key Moves left.
---@field right_key vantage.Key Moves right.
---@field up_key vantage.Key Moves up.
---@field down_key vantage.Key Moves down.
---@field zoom_in_key vantage.Key Zooms in.
---@field zoom_out_key vantage.Key Zooms out.
---@field x_axis vantage.Axis Moves sideways.
---@field y_axis vantage.Axis Moves up and down.
---@field priority number Of the controls that want to move the camera, only the highest does.

---@class vantage.KeyControlsSettings
---@field name? string
---@field speed? number In world units if `compensate_zoom` is off. Diagonals are no faster. Default: 200
---@field zoom_speed? number The `zoom_by` amount in each second. Default: 1
---@field move_with_velocity? boolean Gathers speed and coasts, at the camera's `coast_half_life`. Default: false
---@field zoom_with_velocity? boolean The same for zooming. Default: false
---@field compensate_zoom? boolean Divides the speed by the zoom. Default: true
---@field left_key? vantage.Key Moves left. Default: "left"
---@field right_key? vantage.Key Moves right. Default: "right"
---@field up_key? vantage.Key Moves up. Default: "up"
---@field down_key? vantage.Key Moves down. Default: "down"
---@field zoom_in_key? vantage.Key Zooms in. Default: "page_up"
---@field zoom_out_key? vantage.Key Zooms out. Default: "page_down"
---@field x_axis? vantage.Axis Moves sideways. Default: "right_x"
---@field y_axis? vantage.Axis Moves up and down. Default: "right_y"
---@field priority? number Of the controls that want to move the camera, only the highest does. Default: 20
---@field active? boolean False skips it. Default: true
---@field on_start? function Called with the control each time that it starts to move the camera.

--- Moves and zooms a Camera2D by keys or a stick.
---@param settings? vantage.KeyControlsSettings
---@return vantage.KeyControls
function vt.KeyControls(settings) end

--- Scrolls a Camera2D when the pointer nears an edge.
---@class vantage.EdgeControls: vantage.Control
---@field margin number How near to an edge scrolling starts.
---@field speed number With the pointer on the very edge.
---@field priority number Of the controls that want to move the camera, only the highest does.

---@class vantage.EdgeControlsSettings
---@field name? string
---@field margin? number How near to an edge scrolling starts. Default: 32
---@field speed? number With the pointer on the very edge. Default: 600
---@field priority? number Of the controls that want to move the camera, only the highest does. Default: 15
---@field active? boolean False skips it. Default: true
---@field on_start? function Called with the control each time that it starts to move the camera.

--- Scrolls a Camera2D when the pointer nears an edge.
---@param settings? vantage.EdgeControlsSettings
---@return vantage.EdgeControls
function vt.EdgeControls(settings) end

--- Makes a Camera2D follow a target.
---@class vantage.FollowControls: vantage.Control
---@field target any Whose x and y it follows.
---@field offset number[] Added to the target's x and y.
---@field look_ahead number Follows where the target will be.
---@field dead_zone number[] The full size, as fractions of the view, of the zone in which it moves freely.
---@field half_life number Of catching up.
---@field priority number Of the controls that want to move the camera, only the highest does.

---@class vantage.FollowControlsSettings
---@field name? string
---@field target? vantage.Source Whose x and y it follows.
---@field offset? number[] Added to the target's x and y. Default: { 0, 0 }
---@field look_ahead? number Follows where the target will be. Default: 0
---@field dead_zone? number[] The full size, as fractions of the view, of the zone in which it moves freely. Default: { 0, 0 }
---@field half_life? number Of catching up. Default: 0
---@field priority? number Of the controls that want to move the camera, only the highest does. Default: 10
---@field active? boolean False skips it. Default: true
---@field on_start? function Called with the control each time that it starts to move the camera.

--- Makes a Camera2D follow a target.
---@param settings? vantage.FollowControlsSettings
---@return vantage.FollowControls
function vt.FollowControls(settings) end

--- What every modifier has. One that has a half-life or a dead zone should serve one camera.
---@class vantage.Modifier: vantage.Object
---@field active boolean False skips it.
---@field stage "early"|"late" Whether it runs before the boom or after. A late one's move of the eye is swept.
---@field view vantage.View For a class that a script defines: the view being served.

--- Keeps a target at a place on the screen.
---@class vantage.Compose: vantage.Modifier
---@field target any What to keep in place.
---@field offset vantage.Vec3|number[] The point to keep, in the target's frame.
---@field screen number[] Where, as fractions of the view from its top left.
---@field dead_zone number[] The full size, as fractions of the view, of the zone in which it moves freely.
---@field limit number[] The full size of the zone that it never leaves. Between the two is the soft zone.
---@field half_life number Of the return to the dead zone.
---@field look_ahead number Frames where the target will be.
---@field mode "rotate"|"move" Turns the camera, or moves it. An orthographic one is always moved.

---@class vantage.ComposeSettings
---@field name? string
---@field target? vantage.Source What to keep in place.
---@field offset? vantage.Vec3Like|number The point to keep, in the target's frame. Default: (0, 0, 0)
---@field screen? number[] Where, as fractions of the view from its top left. Default: { 0.5, 0.5 }
---@field dead_zone? number[] The full size, as fractions of the view, of the zone in which it moves freely. Default: { 0, 0 }
---@field limit? number[] The full size of the zone that it never leaves. Between the two is the soft zone.
---@field half_life? number Of the return to the dead zone. Default: 0
---@field look_ahead? number Frames where the target will be. Default: 0
---@field mode? "rotate"|"move" Turns the camera, or moves it. An orthographic one is always moved. Default: "rotate"
---@field active? boolean False skips it. Default: true
---@field stage? "early"|"late" Whether it runs before the boom or after. A late one's move of the eye is swept. Default: "early"

--- Keeps a target at a place on the screen.
---@param settings? vantage.ComposeSettings
---@return vantage.Compose
function vt.Compose(settings) end

--- Aims at a Group and fits its sphere in the picture.
---@class vantage.FrameGroup: vantage.Modifier
---@field group any What to frame.
---@field fill number The fraction of the view's shorter side that the group's sphere takes.
---@field half_life number Of the sphere's centre and radius.
---@field mode "dolly"|"zoom" Moves the eye, or changes the field of view.
---@field min_distance number The nearest that it dollies.
---@field max_distance number The furthest that it dollies.
---@field min_fov number The narrowest that it zooms.
---@field max_fov number The widest that it zooms, also when a wall stops its dolly.

---@class vantage.FrameGroupSettings
---@field name? string
---@field group? vantage.Object What to frame.
---@field fill? number The fraction of the view's shorter side that the group's sphere takes. Default: 0.8
---@field half_life? number Of the sphere's centre and radius. Default: 0
---@field mode? "dolly"|"zoom" Moves the eye, or changes the field of view. Default: "dolly"
---@field min_distance? number The nearest that it dollies. Default: 0.5
---@field max_distance? number The furthest that it dollies. Default: 1e+06
---@field min_fov? number The narrowest that it zooms. Default: 0.0174533
---@field max_fov? number The widest that it zooms, also when a wall stops its dolly. Default: 2.61799
---@field active? boolean False skips it. Default: true
---@field stage? "early"|"late" Whether it runs before the boom or after. A late one's move of the eye is swept. Default: "early"

--- Aims at a Group and fits its sphere in the picture.
---@param settings? vantage.FrameGroupSettings
---@return vantage.FrameGroup
function vt.FrameGroup(settings) end

--- Keeps the eye inside a box or a polygon. Walls outrank it.
---@class vantage.Confine: vantage.Modifier
---@field min vantage.Vec3|number[] The box's lowest corner.
---@field max vantage.Vec3|number[] The box's highest corner.
---@field polygon vantage.Vec3[] From 3 to 4096 corners, each a vec3 or `{x, z}`. It may be concave. The box then limits height.

---@class vantage.ConfineSettings
---@field name? string
---@field min? vantage.Vec3Like The box's lowest corner. Default: (-1e+08, -1e+08, -1e+08)
---@field max? vantage.Vec3Like The box's highest corner. Default: (1e+08, 1e+08, 1e+08)
---@field polygon? vantage.Vec3Like[] From 3 to 4096 corners, each a vec3 or `{x, z}`. It may be concave. The box then limits height.
---@field active? boolean False skips it. Default: true
---@field stage? "early"|"late" Whether it runs before the boom or after. A late one's move of the eye is swept. Default: "early"

--- Keeps the eye inside a box or a polygon. Walls outrank it.
---@param settings? vantage.ConfineSettings
---@return vantage.Confine
function vt.Confine(settings) end

--- Handheld motion, a function of time alone.
---@class vantage.Noise: vantage.Modifier
---@field position vantage.Vec3|number[]|number The furthest that it moves along each of the camera's axes.
---@field rotation vantage.Vec3|number[]|number The furthest that it turns about each of the camera's axes.
---@field frequency number About how often it changes direction.
---@field seed integer Picks the pattern.

---@class vantage.NoiseSettings
---@field name? string
---@field position? vantage.Vec3Like|number The furthest that it moves along each of the camera's axes. Default: (0, 0, 0)
---@field rotation? vantage.Vec3Like|number The furthest that it turns about each of the camera's axes. Default: (0, 0, 0)
---@field frequency? number About how often it changes direction. Default: 1
---@field seed? integer Picks the pattern. Default: 0
---@field active? boolean False skips it. Default: true
---@field stage? "early"|"late" Whether it runs before the boom or after. A late one's move of the eye is swept. Default: "early"

--- Handheld motion, a function of time alone.
---@param settings? vantage.NoiseSettings
---@return vantage.Noise
function vt.Noise(settings) end

--- Something that the host moves, from `vt.target(name)`.
---@class vantage.Target: vantage.Provider
---@field position vantage.Vec3|number[] Where it is.
---@field rotation vantage.Quat How it is turned.
---@field transform vantage.Transform Both at once.
---@field velocity vantage.Vec3 Over the last frame of game time.
---@field delay number How far behind game time it shows its samples: usually one tick.
---@field user_data any The host's own. A pointer here is what the sweep callback is told to ignore.

--- A transform in another's frame.
---@class vantage.Offset: vantage.Provider
---@field source any The frame.
---@field position vantage.Vec3|number[] In the source's frame. The world position is `transform.position`.
---@field rotation vantage.Quat In the source's frame.

---@class vantage.OffsetSettings
---@field name? string
---@field source? vantage.Source The frame.
---@field position? vantage.Vec3Like|number In the source's frame. The world position is `transform.position`. Default: (0, 0, 0)
---@field rotation? vantage.Quat In the source's frame. Default: vt.quat(0, 0, 0, 1)

--- A transform in another's frame.
---@param settings? vantage.OffsetSettings
---@return vantage.Offset
function vt.Offset(settings) end

--- b in a's frame.
---@class vantage.Product: vantage.Provider
---@field a any The frame.
---@field b any The transform in that frame.

---@class vantage.ProductSettings
---@field name? string
---@field a? vantage.Source The frame.
---@field b? vantage.Source The transform in that frame.

--- b in a's frame.
---@param settings? vantage.ProductSettings
---@return vantage.Product
function vt.Product(settings) end

--- The inverse of a transform.
---@class vantage.Inverse: vantage.Provider
---@field source any The transform to invert.

---@class vantage.InverseSettings
---@field name? string
---@field source? vantage.Source The transform to invert.

--- The inverse of a transform.
---@param settings? vantage.InverseSettings
---@return vantage.Inverse
function vt.Inverse(settings) end

--- At one provider, facing another.
---@class vantage.LookAt: vantage.Provider
---@field from any Where it is.
---@field to any What it faces.
---@field up vantage.Vec3|number[]|number The direction that it is level about.

---@class vantage.LookAtSettings
---@field name? string
---@field from? vantage.Source Where it is.
---@field to? vantage.Source What it faces.
---@field up? vantage.Vec3Like|number The direction that it is level about. Default: (0, 1, 0)

--- At one provider, facing another.
---@param settings? vantage.LookAtSettings
---@return vantage.LookAt
function vt.LookAt(settings) end

--- A transform that plays through keyframes.
---@class vantage.Animation: vantage.Provider
---@field keys any A list of `{time, transform}`, in order of time.
---@field time number Where it has got to.
---@field speed number How fast `time` runs.
---@field loop boolean Starts again after the last key.
---@field smooth boolean Curves through the keys, and starts and ends at rest.
---@field clock "game"|"real" The clock that it runs on.
---@field duration number The time of the last key.

---@class vantage.AnimationSettings
---@field name? string
---@field keys? any A list of `{time, transform}`, in order of time.
---@field time? number Where it has got to. Default: 0
---@field speed? number How fast `time` runs. Default: 1
---@field loop? boolean Starts again after the last key. Default: false
---@field smooth? boolean Curves through the keys, and starts and ends at rest. Default: false
---@field clock? "game"|"real" The clock that it runs on. Default: "game"

--- A transform that plays through keyframes.
---@param settings? vantage.AnimationSettings
---@return vantage.Animation
function vt.Animation(settings) end

--- The smallest sphere round its members.
---@class vantage.Group: vantage.Provider
---@field members any Up to 64 of `{target =, radius = 0, weight = 1}`. One lighter than the heaviest counts for less.
---@field radius number Of the sphere.

---@class vantage.GroupSettings
---@field name? string
---@field members? any Up to 64 of `{target =, radius = 0, weight = 1}`. One lighter than the heaviest counts for less.

--- The smallest sphere round its members.
---@param settings? vantage.GroupSettings
---@return vantage.Group
function vt.Group(settings) end

--- A track for a PathCamera.
---@class vantage.Path: vantage.Object
---@field points vantage.Vec3[] From 1 to 4096 points that it passes through.
---@field rolls number[] The roll at each point.
---@field closed boolean Joins the last point to the first.
---@field kind "spline"|"linear" A centripetal Catmull-Rom spline, or straight lines.
---@field length number Along the whole of it.

---@class vantage.PathSettings
---@field name? string
---@field points? vantage.Vec3Like[] From 1 to 4096 points that it passes through.
---@field rolls? number[] The roll at each point.
---@field closed? boolean Joins the last point to the first. Default: false
---@field kind? "spline"|"linear" A centripetal Catmull-Rom spline, or straight lines. Default: "spline"

--- A track for a PathCamera.
---@param settings? vantage.PathSettings
---@return vantage.Path
function vt.Path(settings) end

--- A function that serves as a provider or an event handler.
---@class vantage.Function: vantage.Provider

--- A mesh that cameras collide with, from `vt.add_box` or `vt.add_mesh`.
---@class vantage.Collider: vantage.Object
---@field transform vantage.Transform Where its mesh is.
---@field layer integer Bits. It blocks a sweep whose mask shares one.
---@field body any The target that it is the body of, for `ignore`.
---@field triangles integer How many its mesh has.

--- A kick that shakes the views in range and dies away. `vt.impulse` makes one.
---@class vantage.Impulse: vantage.Object
---@field position any Where it comes from.
---@field strength vantage.Vec3|number[] The direction and size of the first kick, in the world.
---@field duration number After this it destroys itself.
---@field radius number It fades smoothly to nothing at this distance; 0 reaches everywhere.
---@field frequency number Of the swing.
---@field view vantage.View The only view to shake, or nil for all.
---@field clock "game"|"real" The clock that it runs on.

---@class vantage.ImpulseSettings
---@field name? string
---@field position? vantage.Source Where it comes from.
---@field strength? vantage.Vec3Like|number The direction and size of the first kick, in the world. Default: (0, 0.1, 0)
---@field duration? number After this it destroys itself. Default: 0.3
---@field radius? number It fades smoothly to nothing at this distance; 0 reaches everywhere. Default: 0
---@field frequency? number Of the swing. Default: 11
---@field view? vantage.View The only view to shake, or nil for all.
---@field clock? "game"|"real" The clock that it runs on. Default: "game"

--- A kick that shakes the views in range and dies away. `vt.impulse` makes one.
---@param settings? vantage.ImpulseSettings
---@return vantage.Impulse
function vt.Impulse(settings) end

--- What directors, sequences and classes from `vt.define_behaviour` have. They update in every frame.
---@class vantage.Behaviour: vantage.Object
---@field active boolean False skips it.
---@field clock "game"|"real" The clock that it runs on.

--- Shows the camera with the highest priority.
---@class vantage.PriorityDirector: vantage.Behaviour
---@field cameras any A list of `{camera, priority = 0, when, blend}`. `priority` and `when` may be functions, and `when` a param's name.
---@field view vantage.View The view to direct; nil for the default one.
---@field blend any The blend into each new choice; nil cuts. The first choice always cuts.
---@field min_duration number The least time that a choice stays on show.
---@field delay number How long a new choice must stand before it is taken.
---@field current any Its choice. It acts only when this changes, or a cutscene ends.
---@field next any The choice that is waiting.
---@field waited number Seconds for which that has waited.
---@field shown_for number Seconds since it took its choice.

---@class vantage.PriorityDirectorSettings
---@field name? string
---@field cameras? any A list of `{camera, priority = 0, when, blend}`. `priority` and `when` may be functions, and `when` a param's name.
---@field view? vantage.View The view to direct; nil for the default one.
---@field blend? any The blend into each new choice; nil cuts. The first choice always cuts.
---@field min_duration? number The least time that a choice stays on show. Default: 0
---@field delay? number How long a new choice must stand before it is taken. Default: 0
---@field current? vantage.Object Its choice. It acts only when this changes, or a cutscene ends.
---@field next? vantage.Object The choice that is waiting.
---@field waited? number Seconds for which that has waited. Default: 0
---@field shown_for? number Seconds since it took its choice. Default: 0
---@field active? boolean False skips it. Default: true
---@field clock? "game"|"real" The clock that it runs on. Default: "game"

--- Shows the camera with the highest priority.
---@param settings? vantage.PriorityDirectorSettings
---@return vantage.PriorityDirector
function vt.PriorityDirector(settings) end

--- Shows the camera of the game's state, with a blend for each pair of states.
---@class vantage.StateDirector: vantage.Behaviour
---@field cameras any A table from state to camera. A state that is not in it changes nothing.
---@field state any The state. It is read from `param` if that is set.
---@field param string The name of a param that holds the state.
---@field blends any A list of `{from, to, blend}`. The first that fits wins; a missing `from` or `to` fits any state.
---@field shown_state any The state whose camera is on show.
---@field view vantage.View The view to direct; nil for the default one.
---@field blend any The blend into each new choice; nil cuts. The first choice always cuts.
---@field min_duration number The least time that a choice stays on show.
---@field delay number How long a new choice must stand before it is taken.
---@field current any Its choice. It acts only when this changes, or a cutscene ends.
---@field next any The choice that is waiting.
---@field waited number Seconds for which that has waited.
---@field shown_for number Seconds since it took its choice.

---@class vantage.StateDirectorSettings
---@field name? string
---@field cameras? any A table from state to camera. A state that is not in it changes nothing.
---@field state? any The state. It is read from `param` if that is set.
---@field param? string The name of a param that holds the state.
---@field blends? any A list of `{from, to, blend}`. The first that fits wins; a missing `from` or `to` fits any state.
---@field shown_state? any The state whose camera is on show.
---@field view? vantage.View The view to direct; nil for the default one.
---@field blend? any The blend into each new choice; nil cuts. The first choice always cuts.
---@field min_duration? number The least time that a choice stays on show. Default: 0
---@field delay? number How long a new choice must stand before it is taken. Default: 0
---@field current? vantage.Object Its choice. It acts only when this changes, or a cutscene ends.
---@field next? vantage.Object The choice that is waiting.
---@field waited? number Seconds for which that has waited. Default: 0
---@field shown_for? number Seconds since it took its choice. Default: 0
---@field active? boolean False skips it. Default: true
---@field clock? "game"|"real" The clock that it runs on. Default: "game"

--- Shows the camera of the game's state, with a blend for each pair of states.
---@param settings? vantage.StateDirectorSettings
---@return vantage.StateDirector
function vt.StateDirector(settings) end

--- Shows the camera of the region that a target is in.
---@class vantage.RegionDirector: vantage.Behaviour
---@field target any Whose place decides; nil for the view's control.
---@field regions any A list of `{camera, min, max}` or `{camera, centre, radius}`, each with optional `priority` and `blend`.
---@field origin vantage.Vec3|number[] What the regions are measured from. It moves with `shift_origin`.
---@field default any The camera outside every region; nil keeps the last.
---@field margin number How far outside its region the target must go to leave it.
---@field view vantage.View The view to direct; nil for the default one.
---@field blend any The blend into each new choice; nil cuts. The first choice always cuts.
---@field min_duration number The least time that a choice stays on show.
---@field delay number How long a new choice must stand before it is taken.
---@field current any Its choice. It acts only when this changes, or a cutscene ends.
---@field next any The choice that is waiting.
---@field waited number Seconds for which that has waited.
---@field shown_for number Seconds since it took its choice.

---@class vantage.RegionDirectorSettings
---@field name? string
---@field target? vantage.Source Whose place decides; nil for the view's control.
---@field regions? any A list of `{camera, min, max}` or `{camera, centre, radius}`, each with optional `priority` and `blend`.
---@field origin? vantage.Vec3Like What the regions are measured from. It moves with `shift_origin`. Default: (0, 0, 0)
---@field default? vantage.Object The camera outside every region; nil keeps the last.
---@field margin? number How far outside its region the target must go to leave it. Default: 0.5
---@field view? vantage.View The view to direct; nil for the default one.
---@field blend? any The blend into each new choice; nil cuts. The first choice always cuts.
---@field min_duration? number The least time that a choice stays on show. Default: 0
---@field delay? number How long a new choice must stand before it is taken. Default: 0
---@field current? vantage.Object Its choice. It acts only when this changes, or a cutscene ends.
---@field next? vantage.Object The choice that is waiting.
---@field waited? number Seconds for which that has waited. Default: 0
---@field shown_for? number Seconds since it took its choice. Default: 0
---@field active? boolean False skips it. Default: true
---@field clock? "game"|"real" The clock that it runs on. Default: "game"

--- Shows the camera of the region that a target is in.
---@param settings? vantage.RegionDirectorSettings
---@return vantage.RegionDirector
function vt.RegionDirector(settings) end

--- Shows the first camera that has a clear view of a target, and stays on it while it does.
---@class vantage.ClearShotDirector: vantage.Behaviour
---@field target any What must be seen; nil for the view's control.
---@field offset vantage.Vec3|number[] The point to see, in the target's frame.
---@field cameras any A list of `{camera, priority = 0, blend}`. It makes each `always_live`.
---@field mask integer The collider layers that hide the target.
---@field view vantage.View The view to direct; nil for the default one.
---@field blend any The blend into each new choice; nil cuts. The first choice always cuts.
---@field min_duration number The least time that a choice stays on show.
---@field delay number How long a new choice must stand before it is taken.
---@field current any Its choice. It acts only when this changes, or a cutscene ends.
---@field next any The choice that is waiting.
---@field waited number Seconds for which that has waited.
---@field shown_for number Seconds since it took its choice.

---@class vantage.ClearShotDirectorSettings
---@field name? string
---@field target? vantage.Source What must be seen; nil for the view's control.
---@field offset? vantage.Vec3Like|number The point to see, in the target's frame. Default: (0, 1, 0)
---@field cameras? any A list of `{camera, priority = 0, blend}`. It makes each `always_live`.
---@field mask? integer The collider layers that hide the target. Default: 4294967295
---@field view? vantage.View The view to direct; nil for the default one.
---@field blend? any The blend into each new choice; nil cuts. The first choice always cuts.
---@field min_duration? number The least time that a choice stays on show. Default: 0
---@field delay? number How long a new choice must stand before it is taken. Default: 0
---@field current? vantage.Object Its choice. It acts only when this changes, or a cutscene ends.
---@field next? vantage.Object The choice that is waiting.
---@field waited? number Seconds for which that has waited. Default: 0
---@field shown_for? number Seconds since it took its choice. Default: 0
---@field active? boolean False skips it. Default: true
---@field clock? "game"|"real" The clock that it runs on. Default: "game"

--- Shows the first camera that has a clear view of a target, and stays on it while it does.
---@param settings? vantage.ClearShotDirectorSettings
---@return vantage.ClearShotDirector
function vt.ClearShotDirector(settings) end

--- Borrows a view, shows shots one after another, and gives it back.
---@class vantage.Sequence: vantage.Behaviour
---@field shots any A list of `{camera, duration, blend, on_start}`. An Animation or a PathCamera runs on the shot's time.
---@field time number Where it has got to. Write it to seek.
---@field speed number How fast `time` runs; 0 pauses.
---@field loop boolean Starts again at the end.
---@field view vantage.View The view to borrow; nil for the default one.
---@field after any The camera to end on. Nil is the director's choice, or else what it found.
---@field blend_out any The blend into that camera; nil cuts.
---@field on_finish any Called with the sequence when it ends or is skipped.
---@field playing boolean True from `play` until it ends.
---@field shot integer The index of the shot on show, or 0.
---@field previous any The camera that it found.
---@field shown any The camera that it last activated.
---@field played number `time` as it last left it, by which it tells a seek.

---@class vantage.SequenceSettings
---@field name? string
---@field shots? any A list of `{camera, duration, blend, on_start}`. An Animation or a PathCamera runs on the shot's time.
---@field time? number Where it has got to. Write it to seek. Default: 0
---@field speed? number How fast `time` runs; 0 pauses. Default: 1
---@field loop? boolean Starts again at the end. Default: false
---@field view? vantage.View The view to borrow; nil for the default one.
---@field after? vantage.Object The camera to end on. Nil is the director's choice, or else what it found.
---@field blend_out? any The blend into that camera; nil cuts.
---@field on_finish? function Called with the sequence when it ends or is skipped.
---@field playing? boolean True from `play` until it ends. Default: false
---@field shot? integer The index of the shot on show, or 0. Default: 0
---@field previous? vantage.Object The camera that it found.
---@field shown? vantage.Object The camera that it last activated.
---@field played? number `time` as it last left it, by which it tells a seek. Default: 0
---@field active? boolean False skips it. Default: true
---@field clock? "game"|"real" The clock that it runs on. Default: "game"

--- Borrows a view, shows shots one after another, and gives it back.
---@param settings? vantage.SequenceSettings
---@return vantage.Sequence
function vt.Sequence(settings) end
