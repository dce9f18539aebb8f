uniform vec3 divide;
uniform mat4 to_shadow;
uniform sampler2DShadow shadow_map;
uniform vec3 eye, sun;
uniform vec4 blobs[6]; // the actors' feet, and the radius of each one's shadow
uniform float grid, texel, is_flat, cutaway, opacity;
uniform vec3 to_subject; // from the eye; zero unless something is in the way
uniform vec2 share; // of the pixels, that this point of the aperture draws
in vec3 from_eye, paint;
out vec4 pixel;

// A checker with thin lines, which fades out before it can shimmer.
float pattern(vec2 at) {
    vec2 blur = fwidth(at) + 1e-5;
    vec2 side = clamp((abs(fract(at / 2 - 0.25) - 0.5) - 0.25) * 4 / blur, -1, 1);
    vec2 line = 1 - smoothstep(vec2(0), blur * 1.2, abs(fract(at + 0.5) - 0.5) - 0.006);
    return 1 + (0.035 * side.x * side.y - 0.13 * max(line.x, line.y)) * (1 - smoothstep(0.1, 0.5, max(blur.x, blur.y)));
}

float sunshine(vec3 place) {
    vec3 at = (to_shadow * vec4(place, 1)).xyz * 0.5 + 0.5;
    vec2 nudge = vec2(0.5, -0.5) / textureSize(shadow_map, 0).x;
    return (texture(shadow_map, at + vec3(nudge.xx, 0)) + texture(shadow_map, at + vec3(nudge.xy, 0)) +
            texture(shadow_map, at + vec3(nudge.yx, 0)) + texture(shadow_map, at + vec3(nudge.yy, 0))) / 4;
}

// Walls fade in a cone round the line of sight.
float wall_opacity() {
    float along = dot(from_eye, to_subject) / max(dot(to_subject, to_subject), 1e-6);
    if (along <= 0 || along > 1 - 0.3 / length(to_subject)) return 1.0;
    return mix(0.2, 1, smoothstep(0.9, 1.6, length(from_eye / along - to_subject)));
}

void main() {
    if (dot(vec3(gl_FragCoord.xy, 1), divide) > 0) discard;
    vec3 place = eye + from_eye, normal = normalize(cross(dFdx(from_eye), dFdy(from_eye))), facing = abs(normal);
    vec3 near_place = mod(eye, 2 * max(grid, 1)) + from_eye;
    vec2 surface = facing.y > 0.6 ? near_place.xz : facing.x > facing.z + 0.01 ? near_place.zy : near_place.xy;
    vec3 base = paint * (grid > 0 ? pattern(surface / grid) : 1);
    float lot = fract(dot(floor(gl_FragCoord.xy), vec2(0.5698403, 0.7548777)));
    if (lot < share.x || lot >= share.y) discard;
    if (is_flat > 0) {
        pixel = vec4(base, 1);
        return;
    }
    float threshold = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    if (threshold >= (grid > 0 && normal.y < 0.7 ? wall_opacity() : opacity)) discard;
    if (grid > 0 && length(from_eye) < cutaway && normal.y < 0.99) discard;

    float direct = max(dot(normal, sun), 0) * sunshine(place + normal * 2.5 * texel), open = 1;
    for (int i = 0; i < 6 && grid > 0; i++) {
        vec3 gap = place - blobs[i].xyz;
        if (gap.y < 0.4) open *= 1 - 0.55 * max(normal.y, 0) * (1 - smoothstep(0.35, 1, length(gap.xz) / (blobs[i].w + 1e-4))) / (1 + 0.3 * gap.y * gap.y);
    }
    vec3 ambient = mix(vec3(0.26, 0.24, 0.22), vec3(0.36, 0.42, 0.54), normal.y * 0.5 + 0.5) + 0.12 * abs(dot(normal, normalize(from_eye)));
    ambient *= 1.1 + 0.3 * dot(normal, sun); // so that a room in shadow keeps its shape
    vec3 lit = sqrt(base * base * (ambient + vec3(0.86, 0.78, 0.62) * direct) * open);
    pixel = vec4(mix(vec3(0.84, 0.89, 0.94), lit, exp(-length(from_eye) / max(260, 6 * length(to_subject)))), 1);
}
