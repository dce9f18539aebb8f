local kit = require "kit"
local test, close, equal, says, within = kit.test, kit.close, kit.equal, kit.says, kit.within

local function sample_world(vt, seconds)
  assert(vt.load "tests/formats/sample.lua")
  kit.run(vt, seconds, { move = function(time) kit.wander(vt, time) end })
  return vt
end

local function each_damage(bytes, try)
  for at = 1, #bytes, #bytes // 60 + 1 do
    try(bytes:sub(1, at - 1))
    try(bytes:sub(1, at - 1) .. string.char(bytes:byte(at) ~ 1 << at % 8) .. bytes:sub(at + 1))
  end
  try(bytes .. "x")
end

test("restoring and stepping equals never having stopped", function(first)
  for _, seconds in ipairs { 0, 0.45, 1.3, 2.9, 3.5 } do
    local vt = sample_world(first.new(), seconds)
    local save, future = vt.save(), {}
    local function go_on(world, look)
      kit.run(world, 2, { move = function(time) kit.wander(world, time) end, look = look })
    end
    go_on(vt, function() future[#future + 1] = kit.picture(vt) end)
    for _, world in ipairs { vt, sample_world(first.new(), 0) } do
      local frame = 0
      assert(world.restore(save))
      go_on(world, function()
        frame = frame + 1
        equal(kit.picture(world), future[frame])
      end)
    end
  end
end)

test("a damaged, newer or foreign save is refused and changes nothing", function(vt)
  local save = sample_world(vt.new(), 1).save()
  says(select(2, vt.restore(save)), "sample.lua", "not loaded")
  local before = sample_world(vt, 0.5).save()
  each_damage(save, function(bytes) assert(not vt.restore(bytes)) end)
  says(select(2, vt.restore(save:sub(1, 4) .. "\3" .. save:sub(6))), "version 3")
  equal(vt.save(), before)
end)

test("a state packet carries a camera's motion and all that it uses", function(vt)
  local client = sample_world(vt.new(), 0)
  sample_world(vt, 0.7).view():finish_blend()
  vt.step(0)
  local packet, before = vt.view():pack_state(), client.camera()
  each_damage(packet, function(bytes) assert(not client.view():unpack_state(bytes)) end)
  says(select(2, vt.new().view():unpack_state(packet)), "no class 'Bob'")
  equal(client.camera(), before)
  assert(client.view():unpack_state(packet))
  for _, world in ipairs { vt, client } do
    kit.wander(world, 0.8)
    world.step(0.05)
  end
  close(client.view().steady.position, vt.view().steady.position, 1e-5)
  close(client.view().fov, vt.view().fov, 1e-5)
end)

test("a pose packet is good to 1 mm within 8 km, and coarser beyond", function(vt)
  math.randomseed(11)
  for trial = 1, 200 do
    local reach, client = trial <= 180 and 8000 or 60000, vt.new()
    local position = vt.vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * 2 * reach
    local pose = vt.transform(position, vt.euler(math.random() * 7, math.random() * 7, math.random() * 7))
    vt.camera(pose)
    vt.step(0)
    client.camera(client.RemoteCamera {})
    assert(client.camera():receive(vt.view():pack()))
    client.step(0)
    close(client.view().position, pose.position, reach / 8e6)
    within(math.deg(kit.angle(client.view().rotation, pose.rotation)), 0, 0.02)
  end
end)

test("a cut, damaged or newer pose packet is refused", function(vt)
  local remote, packet = vt.RemoteCamera { always_live = true }, vt.view():pack()
  each_damage(packet, function(bytes) assert(not remote:receive(bytes)) end)
  says(select(2, remote:receive(string.char(packet:byte() + 1) .. packet:sub(2))), "version 2")
  vt.step(0.1)
  assert(not remote.placed)
end)

for _, rate in ipairs { 10, 20 } do
  test(("a RemoteCamera is smooth at %d packets a second on a bad network"):format(rate), function(server)
    math.randomseed(rate)
    local client, on_the_way, frame, cuts = server.new(), {}, 0, 0
    local remote, subject = client.RemoteCamera {}, server.target "subject"
    client.camera(remote)
    client.step(977.3)
    server.step(250) -- its clock is about to wrap
    server.camera(subject)
    local last
    kit.run(server, 24, {
      move = function(time)
        subject.transform = server.transform(
          server.euler(time / 4) * server.vec3(20, frame >= 900 and 50 or 0, 0),
          server.euler(time / 4)
        )
      end,
      look = function()
        frame = frame + 1
        local copies = (frame % (60 // rate) ~= 0 or frame > 1200 or math.random() < 0.2) and 0 or math.random(2)
        for _ = 1, copies do
          table.insert(on_the_way, { due = frame + math.random(2, 7), bytes = server.view():pack() })
        end
        for _, packet in ipairs(on_the_way) do
          if packet.due == frame then assert(remote:receive(packet.bytes)) end
        end
        client.step(1 / 60)
        local view = client.view()
        if frame > 60 and view.cut then cuts = cuts + 1 end
        local settled = frame > 60 and frame < 1200 and (frame < 900 or frame > 960)
        if settled then within(view.position:distance(last) * 60, 2.5, 7.5) end -- the true speed is 5 m/s
        if frame > 1380 then close(view.position, last, 1e-5) end
        last = view.position
      end,
    })
    equal(cuts, 1)
  end)
end

test("the stored samples of version 1 still open", function(vt)
  local function sample(name) return kit.read("tests/formats/" .. name) end
  local want = load("return " .. sample "expected.txt")()
  assert(sample_world(vt, 0).restore(sample "save-1.bin"))
  vt.step(0)
  close(vt.view().position, want.view)
  assert(vt.view().blending and vt.params.index == 2)
  assert(vt.view():unpack_state(sample "state-1.bin"))
  vt.step(0)
  close(vt.view().steady.position, want.camera)
  vt.camera(vt.RemoteCamera {})
  assert(vt.camera():receive(sample "pose-1.bin"))
  vt.step(0)
  close(vt.view().steady.position, want.steady)
end)

test("a save and a packet from when directors were Lua classes play on as they did then", function(vt)
  local want = load("return " .. kit.read "tests/formats/directed.txt")()
  local function agrees(view, row)
    close(view.position, { row[1], row[2], row[3] })
    close(view.fov, row[4])
  end
  local bare = vt.new()
  kit.wander(bare, 0.4)
  assert(bare.view():unpack_state(kit.read "tests/formats/state-1-mix.bin"))
  bare.step(0)
  agrees(bare.view(), want.packed)

  assert(vt.load "tests/formats/directed.lua")
  assert(vt.restore(kit.read "tests/formats/save-1-directed.bin"))
  for _, views in ipairs(want) do
    kit.run(vt, 0.9, { move = function(time) kit.wander(vt, time) end })
    for name, row in pairs(views) do
      agrees(vt.find(name) or vt.view(), row)
    end
  end
  equal(vt.camera().name, "mix")
end)

test("the stored save of version 2 opens, with its origin", function(vt)
  assert(sample_world(vt, 0).restore(kit.read "tests/formats/save-2.bin"))
  vt.step(0)
  close(vt.view().position, load("return " .. kit.read "tests/formats/save-2.txt")())
  assert(vt.view().blending and vt.params.index == 2)
end)

test("a pose packet carries an orthographic height", function(vt)
  local client = vt.new()
  local remote = client.RemoteCamera {}
  vt.camera(vt.FixedCamera { ortho_height = 12 })
  vt.step(0.1)
  assert(remote:receive(vt.view():pack()))
  client.camera(remote)
  client.step(0.5)
  kit.close(client.view().ortho_height, 12, 0.2)
end)

test("a RemoteCamera that took packets while dormant is on time when it is shown", function(vt)
  local client = vt.new()
  local remote, camera = client.RemoteCamera { delay = 0.2 }, vt.FixedCamera { look_at = kit.put(vt, "car", { 0, 0, -9 }) }
  vt.camera(camera)
  client.step(100)
  for frame = 1, 62 do
    camera.position = { frame / 20, 0, 0 }
    vt.step(0.05)
    if frame % 2 == 0 then assert(remote:receive(vt.view():pack())) end
    if frame == 60 then client.camera(remote) end
    client.step(0.05)
  end
  kit.close(client.view().position.x, 3.1 - 0.2, 0.11)
end)

test("a restore ends the impulses that came after the save, and keeps later colliders", function(vt)
  local save = sample_world(vt, 0.1).save()
  local impulse, wall = vt.impulse { duration = 9 }, vt.add_box({ 90, 0, 0 }, { 91, 1, 1 })
  assert(vt.restore(save))
  equal(vt.exists(impulse), false)
  equal(vt.exists(wall), true)
end)

test("a RemoteCamera eases a wrong guess away with a half-life of about 0.1 s", function(vt)
  local client = vt.new()
  local remote, camera = client.RemoteCamera { delay = 0 }, vt.FixedCamera {}
  local errors = {}
  client.camera(remote)
  vt.camera(camera)
  for frame = 1, 150 do
    camera.position = { math.min(frame, 60) / 12, 0, 0 } -- it stops while its packets are being lost
    vt.step(1 / 60)
    client.step(1 / 60)
    if frame <= 60 or frame >= 72 then assert(remote:receive(vt.view():pack())) end
    errors[frame] = math.abs(client.view().position.x - 5)
  end
  within(errors[72], 0.5, 1.1)
  within(errors[73], errors[72] - 0.2, errors[72] + 0.2)
  within(errors[72 + 30], 0, errors[72] / 10)
end)

test("a restore brings back the time scale", function(vt)
  vt.set_time_scale(0.25)
  local save = vt.save()
  vt.set_time_scale(2)
  assert(vt.restore(save))
  vt.step(0.4)
  close(vt.time(), 0.1)
end)
