// A sky from a cubemap, which Godot has no material for.
shader_type sky;

uniform samplerCube cubemap : source_color, filter_linear;
uniform vec4 tint : source_color = vec4(1.0);
uniform float exposure = 1.0;

void sky() {
	COLOR = texture(cubemap, EYEDIR).rgb * tint.rgb * exposure;
}
