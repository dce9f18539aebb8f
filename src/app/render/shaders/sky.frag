uniform vec3 divide;
in vec3 ray;
out vec4 pixel;

void main() {
    if (dot(vec3(gl_FragCoord.xy, 1), divide) > 0) discard;
    pixel = vec4(mix(vec3(0.84, 0.89, 0.94), vec3(0.33, 0.56, 0.86), pow(max(normalize(ray).y, 0), 0.6)), 1);
}
