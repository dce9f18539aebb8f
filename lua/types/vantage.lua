---@meta vantage
-- Annotations for the Lua language server. Classes, with their properties and methods, are in classes.lua.

---@class vantage
---@field version string
---@field params table<string, any> Plain values that the host and scripts share.
---@field state table Plain data, values and objects that outlive a reload and go into saves.
---@field provider vantage.PropertySpec Declares a provider property. One named `target` must have a pose for `update` to run.
---@field input vantage.Input
---@field draw vantage.Draw
local vt = {}

---@alias vantage.Clock "game"|"real"
---@alias vantage.Vec3Like vantage.Vec3|number[]
---@alias vantage.Source vantage.Provider|vantage.Transform|vantage.Vec3Like|fun(): (vantage.Transform|vantage.Vec3Like)?

-- Values

--- Immutable. `*` takes a number, or another vec3 axis by axis.
---@class vantage.Vec3
---@field x number
---@field y number
---@field z number
---@operator add(vantage.Vec3Like): vantage.Vec3
---@operator sub(vantage.Vec3Like): vantage.Vec3
---@operator mul(number|vantage.Vec3Like): vantage.Vec3
---@operator div(number): vantage.Vec3
---@operator unm: vantage.Vec3
---@field length fun(self: vantage.Vec3): number
---@field normalized fun(self: vantage.Vec3): vantage.Vec3 Zero stays zero.
---@field dot fun(self: vantage.Vec3, other: vantage.Vec3Like): number
---@field cross fun(self: vantage.Vec3, other: vantage.Vec3Like): vantage.Vec3
---@field distance fun(self: vantage.Vec3, other: vantage.Vec3Like): number
---@field lerp fun(self: vantage.Vec3, other: vantage.Vec3Like, t: number): vantage.Vec3
---@field unpack fun(self: vantage.Vec3): number, number, number

---@class vantage.Facing
---@field direction vantage.Vec3
---@field up vantage.Vec3
---@field right vantage.Vec3
---@field yaw number
---@field pitch number
---@field roll number

---@class vantage.Quat: vantage.Facing
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(vantage.Vec3): vantage.Vec3
---@operator mul(vantage.Quat): vantage.Quat
---@field inverse fun(self: vantage.Quat): vantage.Quat
---@field lerp fun(self: vantage.Quat, other: vantage.Quat, t: number): vantage.Quat
---@field unpack fun(self: vantage.Quat): number, number, number, number

---@class vantage.Transform: vantage.Facing
---@field position vantage.Vec3
---@field rotation vantage.Quat
---@operator mul(vantage.Vec3): vantage.Vec3
---@operator mul(vantage.Transform): vantage.Transform
---@field inverse fun(self: vantage.Transform): vantage.Transform
---@field lerp fun(self: vantage.Transform, other: vantage.Transform, t: number): vantage.Transform
---@field unpack fun(self: vantage.Transform): number, number, number, number, number, number, number

---@class vantage
---@field vec3 fun(x?: number|vantage.Vec3Like, y?: number, z?: number): vantage.Vec3
---@field quat fun(x?: number, y?: number, z?: number, w?: number): vantage.Quat
---@field euler fun(yaw?: number, pitch?: number, roll?: number): vantage.Quat
---@field transform fun(position?: vantage.Vec3Like, rotation?: vantage.Quat): vantage.Transform
---@field fov_of fun(focal_length: number, sensor_height?: number): number Both in millimetres.
---@field look_at fun(eye: vantage.Vec3Like, point: vantage.Vec3Like, up?: vantage.Vec3Like): vantage.Transform

--- Smooths a number, vec3, quat or transform toward a still goal.
---@generic T
---@param value T
---@param goal T
---@param half_life number
---@param dt number
---@return T
function vt.damp(value, goal, half_life, dt) end

--- Smooths a number or vec3 toward a goal that moved from `last_goal` during this frame.
---@generic T
---@param value T
---@param last_goal T
---@param goal T
---@param half_life number
---@param dt number
---@return T
function vt.follow(value, last_goal, goal, half_life, dt) end

-- Objects

---@class vantage.Hit
---@field distance number
---@field position vantage.Vec3
---@field normal vantage.Vec3
---@field collider any A Collider, or what the host's sweep named.

---@class vantage.BoomExplanation
---@field wanted number
---@field free number
---@field length number
---@field aside number
---@field cause? "wall"|"foresight"|"hold"|"recovering"
---@field collider? any
---@field ahead? number

---@class vantage.Explanation
---@field camera? any
---@field chosen_by? any
---@field reason string
---@field stages { name: string, moved: number, turned: number }[]
---@field boom? vantage.BoomExplanation
---@field turn table<"player"|"leash"|"recentre"|"lock"|"whiskers"|"slope"|"platform"|"recoil", number>
---@field layers { layer: vantage.Layer, strength: number }[]
---@field plots table<string, number>
---@field text string

--- Adds to this frame's debug drawing. Colours are 0xRRGGBB.
---@class vantage.Draw
---@field line fun(from: vantage.Vec3Like, to: vantage.Vec3Like, colour?: integer)
---@field sphere fun(centre: vantage.Vec3Like, radius: number, colour?: integer)
---@field label fun(at: vantage.Vec3Like, text: string, colour?: integer)

---@class vantage
---@field target fun(name: string): vantage.Target
---@field find fun(name: string): any
---@field exists fun(value: any): boolean True for an object that has not been destroyed.
---@field objects fun(): vantage.Object[] Those that have names.
---@field describe fun(object?: any): string Its constructor, by default the active camera's; or an explanation's text.
---@field plot fun(name: string, number: number) Gives this frame's value of a line in the charts.
---@field classes fun(): table[]
---@field properties fun(class: string|vantage.Object): table[], string
---@field methods fun(class: string|vantage.Object): table[], string
---@field view fun(): vantage.View
---@field camera fun(camera?: vantage.Source, blend?: vantage.Blend|number): any Reads the active camera, or activates one.
---@field cursor fun(): vantage.Object
---@field set_cursor fun(cursor: vantage.Object?)
---@field direction_cursor fun(): vantage.DirectionCursor
---@field mouse_cursor fun(): vantage.MouseCursor
---@field impulse fun(settings: vantage.ImpulseSettings): vantage.Impulse
---@field add_box fun(min: vantage.Vec3Like, max: vantage.Vec3Like): vantage.Collider
---@field add_mesh fun(xyz: number[], indices?: integer[]): vantage.Collider
---@field sweep fun(from: vantage.Vec3Like, to: vantage.Vec3Like, radius?: number, filter?: { mask?: integer, ignore?: vantage.Object[] }): vantage.Hit?
---@field shift_origin fun(delta: vantage.Vec3Like)
---@field emit fun(name: string, value?: any)
---@field notify fun(name: string, value?: any)

-- Time

---@class vantage.Timer
---@field cancel fun(self: vantage.Timer)

---@class vantage
---@field time fun(clock?: vantage.Clock): number
---@field time_scale fun(): number
---@field set_time_scale fun(scale: number)
---@field after fun(seconds: number, action: function, clock?: vantage.Clock|{ clock: vantage.Clock }): vantage.Timer
---@field every fun(seconds: number, action: function, clock?: vantage.Clock|{ clock: vantage.Clock }): vantage.Timer
---@field spawn fun(action: function, ...: any): vantage.Timer
---@field wait fun(seconds?: number, clock?: vantage.Clock|{ clock: vantage.Clock })
---@field wait_blend fun(view?: vantage.View)

-- Input

---@class vantage.Event
---@field device integer
---@field view vantage.View
---@field x number The pointer, in pixels.
---@field y number
---@field key vantage.Key
---@field down boolean
---@field dx number
---@field dy number
---@field wheel number
---@field axis vantage.Axis
---@field value number
---@field has_focus boolean
---@field id integer The finger.
---@field phase vantage.TouchPhase
---@field fingers integer How many are down now.
---@field pinch number The factor by which the first two fingers have spread.

---@alias vantage.TouchPhase "down"|"move"|"up"


---@class vantage.Input
---@field push_key fun(key: vantage.Key, down: boolean, device?: integer)
---@field push_mouse fun(dx: number, dy: number, x?: number, y?: number, device?: integer)
---@field push_wheel fun(steps: number, device?: integer)
---@field push_axis fun(axis: vantage.Axis, value: number, device?: integer)
---@field push_touch fun(id: integer, phase: vantage.TouchPhase, x: number, y: number, device?: integer)
---@field push_look fun(yaw: number, pitch: number, device?: integer) A turn in radians that counts as the player's own.
---@field push_gyro fun(rate: vantage.Vec3Like, gravity?: vantage.Vec3Like, device?: integer) In the pad's own axes.
---@field push_focus fun(has_focus: boolean, device?: integer)
---@field push_leave fun(device?: integer) The pointer has left the window.
---@field is_down fun(key: vantage.Key, device?: integer): boolean
---@field axis fun(axis: vantage.Axis, device?: integer): number

-- Behaviour in Lua

---@class vantage.Personality
---@field init? fun()
---@field update? fun(dt: number, real_dt: number)
---@field late_update? fun(dt: number)
---@field on_key? fun(event: vantage.Event): boolean?
---@field on_mouse? fun(event: vantage.Event): boolean?
---@field on_axis? fun(event: vantage.Event): boolean?
---@field on_touch? fun(event: vantage.Event): boolean?
---@field on_focus? fun(event: vantage.Event)
---@field on_event? fun(name: string, value: any)
---@field on_reload? fun()
---@field fini? fun()

---@alias vantage.PropertyType "boolean"|"integer"|"number"|"choice"|"string"|"vector"|"point"|"rotation"|"transform"|"provider"|"object"|"function"|"objects"|"points"|"numbers"|"data"

---@class vantage.PropertySpec
---@field type? vantage.PropertyType
---@field default? any
---@field min? number
---@field max? number
---@field unit? string
---@field doc? string
---@field choices? string[]
---@field role? "provider"|"cursor"|"camera"|"modifier"|"control"|"behaviour"|"target"|"view"|"collider"|"path"|"group"|"function"
---@field followed? boolean `update` runs only while this provider has a pose, and its teleports carry the object.
---@field motion? boolean Such a teleport moves it, and a portal turns it.

--- The last argument of a camera's or modifier's update. It also has every value of the lens.
---@class vantage.Shot
---@field pose vantage.Transform The result so far, which is read-only: a parent's, in a class that extends one.
---@field subject? vantage.Vec3Like
---@field pivot vantage.Vec3Like
---@field shake vantage.Vec3Like
---@field shake_turn vantage.Vec3Like
---@field jumped boolean
---@field [string] number

---@class vantage.Definition
---@field extends? string|function A camera or modifier class, or its name.
---@field properties? table<string, any>
---@field defaults? table<string, any> For properties that it inherits.
---@field update? fun(self: table, ...: any): ...
---@field on_key? fun(self: table, event: vantage.Event): boolean?
---@field on_mouse? fun(self: table, event: vantage.Event): boolean?
---@field on_axis? fun(self: table, event: vantage.Event): boolean?
---@field on_touch? fun(self: table, event: vantage.Event): boolean?
---@field on_focus? fun(self: table, event: vantage.Event)
---@field on_seek? fun(self: table, time: number) A Sequence gives a camera the shot's time.
---@field on_match? fun(self: table, pose: vantage.Transform, velocity: vantage.Vec3): boolean?
---@field on_publish? fun(self: table, pose: vantage.Transform, alone: boolean, shot: vantage.Shot): vantage.Transform?
---@field look? boolean Passes look input to the view's DirectionCursor, and captures the mouse.
---@field doc? string

---@class vantage
---@field property fun(spec: vantage.PropertySpec): vantage.PropertySpec
---@field define_camera fun(name: string, definition: vantage.Definition): fun(settings?: table): any
---@field define_modifier fun(name: string, definition: vantage.Definition): fun(settings?: table): any
---@field define_cursor fun(name: string, definition: vantage.Definition): fun(settings?: table): any
---@field define_control fun(name: string, definition: vantage.Definition): fun(settings?: table): any
---@field define_behaviour fun(name: string, definition: vantage.Definition): fun(settings?: table): any

-- Only when Lua is the host

---@class vantage.Script
---@field error? string
---@field reload fun(self: vantage.Script): true?, string?
---@field restart fun(self: vantage.Script): true?, string?
---@field poll fun(self: vantage.Script): boolean?, string?
---@field eval fun(self: vantage.Script, code: string): string?, string?
---@field complete fun(self: vantage.Script, code: string): string?, string?
---@field rewrite fun(self: vantage.Script, object: vantage.Object, values: table<string, any>): string?, string
---@field keep fun(self: vantage.Script, object: vantage.Object, values: table<string, any>): true?, string?
---@field destroy fun(self: vantage.Script)

---@class vantage
---@field new fun(options?: { seed?: integer, quiet?: boolean }): vantage
---@field step fun(dt: number)
---@field load fun(path: string, limits?: { callback_seconds?: number, load_seconds?: number, memory?: integer, world_memory?: integer }): vantage.Script?, string?
---@field notifications fun(): fun(): string, any
---@field save fun(): string
---@field restore fun(save: string): true?, string?
---@field last_fault fun(): string?

return vt
