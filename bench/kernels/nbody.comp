#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { vec4 result[]; };
layout(binding = 1) readonly buffer In { vec4 bodies[]; };
layout(push_constant) uniform Values { int count; };

void main()
{
    vec3 own = bodies[gl_GlobalInvocationID.x].xyz, pull = vec3(0);
    for (int i = 0; i < count; i++) {
        vec4 other = bodies[i];
        vec3 apart = other.xyz - own;
        float nearness = inversesqrt(dot(apart, apart) + 0.01);
        pull += apart * (other.w * nearness * nearness * nearness);
    }
    result[gl_GlobalInvocationID.x] = vec4(pull, 0);
}
