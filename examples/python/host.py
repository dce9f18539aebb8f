"""Usage: host.py LIBRARY SCRIPT"""
import sys
from ctypes import CDLL, c_char_p, c_double, c_float, c_size_t, c_uint64, c_void_p

vtg = CDLL(sys.argv[1])
vtg.vtg_world_create.restype = vtg.vtg_script_load.restype = c_void_p
vtg.vtg_target.restype = vtg.vtg_default_view.restype = c_uint64
vtg.vtg_last_error.restype = c_char_p

world = c_void_p(vtg.vtg_world_create(None))
script = c_void_p(vtg.vtg_script_load(world, sys.argv[2].encode(), None))
if not script:
    sys.exit(vtg.vtg_last_error(world).decode())
player, view = c_uint64(vtg.vtg_target(world, b"player")), c_uint64(vtg.vtg_default_view(world))
vec3 = c_float * 3
vtg.vtg_add_box_p(world, vec3(-10, 0, 2), vec3(10, 5, 3))
eye = vec3()
for frame in range(60):
    vtg.vtg_set_floats(world, player, b"position", vec3(0, 0, 0), c_size_t(3))
    vtg.vtg_script_poll(script)
    vtg.vtg_world_step(world, c_double(1 / 60))
    vtg.vtg_get_floats(world, view, b"position", eye, c_size_t(3))
print(f"the eye is {eye[2]:.1f} m behind the player")
vtg.vtg_world_destroy(world)
