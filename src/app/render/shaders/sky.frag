in vec3 ray;
out vec4 pixel;

void main() {
    pixel = vec4(mix(vec3(0.84, 0.89, 0.94), vec3(0.33, 0.56, 0.86), pow(max(normalize(ray).y, 0), 0.6)), 1);
}
