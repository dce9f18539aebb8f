public_headers = include_directories('include')

core_sources = files(
  'math/damping.c', 'math/lens.c', 'math/noise.c', 'math/polygon.c', 'math/polygon_way.c', 'math/rotation.c',
  'math/shot.c', 'math/sphere.c', 'math/spline.c',
  'object/class.c', 'object/codec.c', 'object/collector.c', 'object/continuity.c', 'object/field.c', 'object/memory.c',
  'object/motion_fields.c', 'object/names.c', 'object/overlay.c', 'object/param.c', 'object/parse.c',
  'object/property.c', 'object/sketch.c', 'object/space.c', 'object/store.c', 'object/trace.c', 'object/value.c',
  'collision/bvh.c', 'collision/collider.c', 'collision/collider_tree.c', 'collision/host_sweep.c', 'collision/maze.c',
  'collision/mesh.c', 'collision/mesh_sweep.c', 'collision/planner.c', 'collision/planner_bytes.c', 'collision/scene.c',
  'collision/tree_edits.c', 'collision/way.c',
  'provider/animation.c', 'provider/derived.c', 'provider/function.c', 'provider/group.c', 'provider/path.c',
  'provider/provider.c', 'provider/samples.c', 'provider/target.c', 'provider/volume.c',
  'input/assist.c', 'input/direction_cursor.c', 'input/flick.c', 'input/gyro.c', 'input/keys.c', 'input/look_input.c',
  'input/look_pull.c', 'input/mouse_cursor.c', 'input/recoil.c', 'input/touch.c',
  'modifier/compose.c', 'modifier/confine.c', 'modifier/frame_group.c', 'modifier/modifier.c',
  'modifier/noise_modifier.c', 'modifier/split.c', 'modifier/tracking.c',
  'camera/animated_camera.c', 'camera/boom.c', 'camera/boom_cause.c', 'camera/camera.c', 'camera/chase_camera.c',
  'camera/clearing.c', 'camera/cursor_camera.c', 'camera/duel.c', 'camera/flexi_cam.c', 'camera/follow_camera.c',
  'camera/footing.c', 'camera/foresight.c', 'camera/framing.c', 'camera/free_camera.c', 'camera/headway.c',
  'camera/leash.c', 'camera/leeway.c', 'camera/lock.c', 'camera/mix_camera.c', 'camera/orbit_camera.c',
  'camera/orbit_gestures.c', 'camera/orbit_pivot.c', 'camera/path_camera.c', 'camera/remote_camera.c', 'camera/rings.c',
  'camera/ringside.c', 'camera/settle.c', 'camera/shot_camera.c', 'camera/slide.c', 'camera/slide_plan.c',
  'camera/stages.c', 'camera/stride.c', 'camera/third_person_camera.c', 'camera/tracking_camera.c',
  'camera/two_shot_camera.c', 'camera/upright.c', 'camera/whiskers.c',
  'camera2d/camera2d.c', 'camera2d/drag_controls.c', 'camera2d/edge_controls.c', 'camera2d/follow_controls.c',
  'camera2d/key_controls.c', 'camera2d/limits_2d.c', 'camera2d/methods_2d.c', 'camera2d/rooms.c', 'camera2d/steering.c',
  'view/blend.c', 'view/blend_options.c', 'view/blend_subject.c', 'view/gaze.c', 'view/guard.c', 'view/handover.c',
  'view/impulse.c', 'view/loans.c', 'view/moving_walls.c', 'view/pick.c', 'view/projection.c', 'view/publish.c',
  'view/retouch.c', 'view/route.c', 'view/route_repair.c', 'view/sampling.c', 'view/sight.c', 'view/values.c',
  'view/view.c',
  'director/behaviour.c', 'director/clear_shot_director.c', 'director/dialogue_director.c', 'director/director.c',
  'director/editing.c', 'director/priority_director.c', 'director/region_director.c', 'director/sequence.c',
  'director/setups.c', 'director/state_director.c', 'director/history.c', 'director/reel.c', 'director/replay_director.c',
  'director/rig.c', 'director/rig_draws.c', 'director/scouting.c', 'director/survey.c', 'camera/replay_camera.c',
  'world/class_code.c', 'world/classes.c', 'world/create.c', 'world/declare.c', 'world/define.c', 'world/delivery.c',
  'world/drawing.c', 'world/ease.c', 'world/layer_terms.c', 'world/layering.c', 'world/load_calls.c',
  'world/messages.c', 'world/origin.c', 'world/redefine.c', 'world/scripted.c', 'world/settings.c', 'world/step.c',
  'world/succession.c', 'world/teleport.c', 'world/transaction.c', 'world/value_layer.c', 'world/world.c',
  'explain/explanation.c', 'explain/explanation_text.c', 'explain/explanation_value.c',
  'storage/calls.c', 'storage/graph.c', 'storage/identity.c', 'storage/labels.c', 'storage/old_calls.c',
  'storage/pose_packet.c', 'storage/record.c', 'storage/replay.c', 'storage/restore.c', 'storage/save.c',
  'storage/state_packet.c', 'storage/view_summary.c',
  'method/call.c', 'method/camera_methods.c', 'method/object_methods.c', 'method/scene_methods.c',
  'method/view_methods.c',
  'api/api_callback_twins.c', 'api/api_classes.c', 'api/api_collision.c', 'api/api_debug.c', 'api/api_fronts.c',
  'api/api_input.c', 'api/api_messages.c', 'api/api_objects.c', 'api/api_owners.c', 'api/api_saves.c',
  'api/api_scalars.c', 'api/api_sweep_check.c', 'api/api_targets.c', 'api/api_twins.c', 'api/api_values.c',
  'api/api_views.c', 'api/api_world.c',
)
core_headers = files(
  'math/damping.h', 'math/lens.h', 'math/noise.h', 'math/polygon.h', 'math/rotation.h', 'math/scalar.h', 'math/shot.h',
  'math/sphere.h', 'math/spline.h', 'math/ticker.h',
  'object/class.h', 'object/codec.h', 'object/collector.h', 'object/continuity.h', 'object/field.h', 'object/memory.h',
  'object/method.h', 'object/names.h', 'object/overlay.h', 'object/param.h', 'object/property.h', 'object/sketch.h',
  'object/space.h', 'object/store.h', 'object/trace.h', 'object/value.h',
  'collision/bvh.h', 'collision/collider.h', 'collision/collider_tree.h', 'collision/host_sweep.h', 'collision/lanes.h',
  'collision/maze.h', 'collision/mesh.h', 'collision/planner.h', 'collision/probe.h', 'collision/scene.h',
  'collision/triangle.h', 'collision/way.h',
  'provider/function.h', 'provider/group.h', 'provider/path.h', 'provider/provider.h', 'provider/target.h',
  'provider/volume.h',
  'input/assist.h', 'input/cursors.h', 'input/flick.h', 'input/gyro.h', 'input/keys.h', 'input/look_pull.h',
  'input/recoil.h', 'input/sightline.h', 'input/touch.h', 'input/viewport.h',
  'modifier/modifier.h', 'modifier/tracking.h',
  'camera/boom_cause.h', 'camera/camera.h', 'camera/clearing.h', 'camera/duel.h', 'camera/footing.h',
  'camera/foresight.h', 'camera/framing.h', 'camera/headway.h', 'camera/leash.h', 'camera/leeway.h', 'camera/lock.h',
  'camera/orbit_camera.h', 'camera/remote_camera.h', 'camera/rings.h', 'camera/ringside.h', 'camera/slide.h',
  'camera/slide_plan.h', 'camera/stride.h', 'camera/upright.h', 'camera/whiskers.h', 'camera/zoom.h',
  'camera2d/camera2d.h', 'camera2d/rooms.h',
  'view/blend.h', 'view/gaze.h', 'view/guard.h', 'view/handover.h', 'view/impulse.h', 'view/loans.h', 'view/pick.h',
  'view/retouch.h', 'view/route.h', 'view/sight.h', 'view/values.h', 'view/view.h',
  'director/behaviour.h', 'director/director.h', 'director/editing.h', 'director/sequence.h', 'director/setups.h',
  'director/history.h', 'director/places.h', 'director/reel.h', 'director/rig.h', 'director/scouting.h', 'camera/replay_camera.h',
  'world/class_code.h', 'world/classes.h', 'world/create.h', 'world/declare.h', 'world/drawing.h', 'world/ease.h',
  'world/layer_terms.h', 'world/layering.h', 'world/load_calls.h', 'world/succession.h', 'world/value_layer.h',
  'world/world.h',
  'explain/explanation.h',
  'storage/calls.h', 'storage/graph.h', 'storage/identity.h', 'storage/journal.h', 'storage/labels.h',
  'storage/pose_packet.h', 'storage/save.h', 'storage/state_packet.h', 'storage/view_summary.h',
  'method/call.h',
)

core_names = custom_target(input: core_headers, output: 'private_names.h', command: name_maker)
cglm = dependency('cglm').partial_dependency(compile_args: true, includes: true)

core = library('vantage', core_sources, core_names,
  c_args: library_args, link_args: exports, include_directories: public_headers, dependencies: [cglm, libm],
  gnu_symbol_visibility: 'hidden', version: meson.project_version(), soversion: soversion, install: true)
vantage_dep = declare_dependency(link_with: core, include_directories: public_headers, dependencies: libm)
meson.override_dependency('vantage', vantage_dep)
# Naming the library's target here would pass on cglm, whose headers only this build needs.
pkgconfig.generate(name: 'vantage', description: 'A game camera runtime', libraries: ['-L${libdir}', '-lvantage', libm])
install_subdir('include/vantage', install_dir: get_option('includedir'))
install_subdir('inspector', install_dir: get_option('datadir') / 'vantage')

up_from_lib = ''
foreach folder : get_option('libdir').split('/')
  up_from_lib += '../'
endforeach
configure_file(input: 'vantageConfig.cmake', output: 'vantageConfig.cmake', format: 'cmake@',
  configuration: {'INCLUDE_FROM_LIB': up_from_lib + get_option('includedir')},
  install_dir: get_option('libdir') / 'cmake/vantage')
