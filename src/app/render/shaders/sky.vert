uniform vec3 ahead, across, above;
out vec3 ray;

// One triangle that covers the picture.
void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
    ray = ahead + corner.x * across + corner.y * above;
    gl_Position = vec4(corner, 0, 1);
}
