public_headers = include_directories('include')

core_sources = files(
  'math/damping.c', 'math/noise.c', 'math/rotation.c', 'math/shot.c', 'math/sphere.c', 'math/spline.c',
  'object/class.c', 'object/codec.c', 'object/field.c', 'object/memory.c', 'object/names.c', 'object/parse.c',
  'object/property.c', 'object/sketch.c', 'object/store.c', 'object/value.c',
  'collision/bvh.c', 'collision/mesh.c', 'collision/mesh_sweep.c', 'collision/scene.c',
  'provider/animation.c', 'provider/derived.c', 'provider/group.c', 'provider/path.c', 'provider/provider.c',
  'provider/target.c',
  'input/direction_cursor.c', 'input/keys.c', 'input/mouse_cursor.c',
  'modifier/compose.c', 'modifier/confine.c', 'modifier/frame_group.c', 'modifier/modifier.c', 'modifier/noise.c',
  'modifier/tracking.c',
  'camera/boom.c', 'camera/camera.c', 'camera/camera2d.c', 'camera/chase_camera.c', 'camera/cursor_camera.c',
  'camera/drag_controls.c', 'camera/edge_controls.c', 'camera/flexi_cam.c', 'camera/follow_controls.c',
  'camera/free_camera.c', 'camera/key_controls.c', 'camera/path_camera.c', 'camera/remote_camera.c',
  'camera/settle.c', 'camera/third_person_camera.c', 'camera/track.c', 'camera/tracking_camera.c',
  'view/blend.c', 'view/guard.c', 'view/impulse.c', 'view/pose_packet.c', 'view/projection.c', 'view/publish.c',
  'view/view.c',
  'world/access.c', 'world/cameras.c', 'world/classes.c', 'world/colliders.c', 'world/create.c', 'world/debug.c',
  'world/define.c', 'world/ease.c', 'world/function.c', 'world/graph.c', 'world/identity.c', 'world/input.c',
  'world/messages.c', 'world/owners.c', 'world/record.c', 'world/replay.c', 'world/save.c', 'world/scripted.c',
  'world/space.c', 'world/state_packet.c', 'world/step.c', 'world/targets.c', 'world/transaction.c',
  'world/views.c', 'world/world.c',
)
core_headers = files(
  'math/damping.h', 'math/noise.h', 'math/rotation.h', 'math/scalar.h', 'math/shot.h', 'math/sphere.h',
  'math/spline.h',
  'object/class.h', 'object/codec.h', 'object/field.h', 'object/memory.h', 'object/names.h', 'object/property.h',
  'object/sketch.h', 'object/store.h', 'object/value.h',
  'collision/bvh.h', 'collision/lanes.h', 'collision/mesh.h', 'collision/scene.h', 'collision/triangle.h',
  'provider/group.h', 'provider/path.h', 'provider/provider.h', 'provider/target.h',
  'input/cursors.h', 'input/keys.h', 'input/seat.h',
  'modifier/modifier.h', 'modifier/tracking.h',
  'camera/camera.h', 'camera/camera2d.h', 'camera/remote_camera.h', 'camera/track.h',
  'view/blend.h', 'view/guard.h', 'view/impulse.h', 'view/view.h',
  'world/classes.h', 'world/create.h', 'world/ease.h', 'world/function.h', 'world/graph.h', 'world/identity.h',
  'world/journal.h', 'world/space.h', 'world/world.h',
)

core_names = custom_target(input: core_headers, output: 'private_names.h', command: name_maker)
cglm = dependency('cglm').partial_dependency(compile_args: true, includes: true)

core = library('vantage', core_sources, core_names,
  c_args: library_args, link_args: exports, include_directories: public_headers, dependencies: [cglm, libm],
  gnu_symbol_visibility: 'hidden', version: meson.project_version(), soversion: soversion, install: true)
vantage_dep = declare_dependency(link_with: core, include_directories: public_headers, dependencies: libm)
meson.override_dependency('vantage', vantage_dep)
pkgconfig.generate(core, name: 'vantage', description: 'A game camera runtime', libraries: libm)
install_subdir('include/vantage', install_dir: get_option('includedir'))
