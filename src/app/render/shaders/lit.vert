uniform mat4 to_clip, to_world;
uniform vec3 eye;
uniform vec3 across_lens, per_focus; // a point of the aperture; the view's axis over the depth that is sharp
in vec3 position;
in vec4 colour;
out vec3 from_eye, paint; // relative to the eye, so that slopes stay exact far from the origin

void main() {
    vec4 place = to_world * vec4(position, 1);
    from_eye = place.xyz - eye;
    paint = colour.rgb;
    gl_Position = to_clip * vec4(place.xyz - across_lens * (1 - dot(from_eye, per_focus)), 1);
}
