import {
  BackSide,
  BoxGeometry,
  DataTexture,
  LinearFilter,
  Matrix3,
  Matrix4,
  Mesh,
  Quaternion,
  ShaderMaterial,
  SRGBColorSpace,
  type Texture,
  Vector3,
} from "three";
import type { Skybox } from "../output";

export type Sky = Mesh<BoxGeometry, ShaderMaterial>;

/** `code` defines `vec3 skyAt(vec3 direction)`. The sky is infinitely far away. */
function skyOf(code: string, values: Record<string, unknown> = {}): Sky {
  const material = new ShaderMaterial({
    uniforms: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
    vertexShader: `varying vec3 direction;
      void main() {
        direction = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 0.0)).xyww;
      }`,
    fragmentShader: `varying vec3 direction;
      ${code}
      void main() {
        gl_FragColor = vec4(skyAt(normalize(direction)), 1.0);
        #include <tonemapping_fragment>
        #include <colorspace_fragment>
      }`,
    side: BackSide,
    depthWrite: false,
  });
  return Object.assign(new Mesh(new BoxGeometry(), material), { frustumCulled: false, renderOrder: -1 });
}

/** `strip` has the six faces side by side, each as OpenGL addresses it. */
export function cubemapSky(strip: Texture, { tint = [1, 1, 1], exposure = 1, rotation = [0, 0, 0, 1] }: Skybox): Sky {
  Object.assign(strip, { generateMipmaps: false, minFilter: LinearFilter });
  if (!(strip instanceof DataTexture)) strip.colorSpace = SRGBColorSpace;
  const turn = new Matrix4().makeRotationFromQuaternion(new Quaternion(...rotation).invert());
  const code = `uniform sampler2D strip; uniform vec3 tint; uniform mat3 turn;
    vec3 skyAt(vec3 towards) {
      vec3 d = turn * towards, a = abs(d);
      vec3 place = a.x >= a.y && a.x >= a.z ? vec3(vec2(-sign(d.x) * d.z, -d.y) / a.x, d.x > 0.0 ? 0.0 : 1.0)
                 : a.y >= a.z ? vec3(vec2(d.x, sign(d.y) * d.z) / a.y, d.y > 0.0 ? 2.0 : 3.0)
                 : vec3(vec2(sign(d.z) * d.x, -d.y) / a.z, d.z > 0.0 ? 4.0 : 5.0);
      float rim = 0.5 / float(textureSize(strip, 0).y);
      vec2 uv = clamp(place.xy * 0.5 + 0.5, rim, 1.0 - rim);
      return tint * texture2D(strip, vec2((place.z + uv.x) / 6.0, uv.y)).rgb;
    }`;
  return skyOf(code, {
    strip,
    tint: new Vector3(...tint).multiplyScalar(exposure),
    turn: new Matrix3().setFromMatrix4(turn),
  });
}

/** Light scattered once in a flat atmosphere: a likeness of Unity's procedural sky. `sun` points at the sun. */
export function proceduralSky(skybox: Skybox, sun: Vector3): Sky {
  const { sky_tint = [0.214, 0.214, 0.214], ground = [0.11, 0.1, 0.09], atmosphere_thickness = 1 } = skybox;
  const code = `uniform vec3 tint, ground, sun; uniform float thickness, exposure, sunSize;
    vec3 skyAt(vec3 d) {
      vec3 depth = vec3(0.075, 0.14, 0.33) * (0.6 + 1.87 * tint) * pow(thickness, 2.5);
      vec3 sunlight = exp(-0.16 * depth / (max(sun.y, 0.0) + 0.03)) * smoothstep(-0.15, 0.1, sun.y);
      vec3 air = 0.8 * (1.0 - exp(-depth / (0.9 * max(d.y, 0.0) + 0.07))) * sqrt(sunlight);
      air += 4.0 * sunlight * pow(max(1.0 - distance(d, sun) / max(sunSize, 1e-4), 0.0), 2.0);
      return exposure * mix(air, ground * sunlight, smoothstep(0.0, 0.025, -d.y));
    }`;
  return skyOf(code, {
    tint: new Vector3(...sky_tint),
    ground: new Vector3(...ground),
    sun,
    thickness: atmosphere_thickness,
    exposure: skybox.exposure ?? 1,
    sunSize: skybox.sun_size ?? 0,
  });
}

/** Soft, nearly white light from above, for what has no lighting of its own. */
export function studioSky(): Sky {
  return skyOf(`vec3 skyAt(vec3 d) {
    return mix(vec3(0.2, 0.19, 0.18), vec3(0.5, 0.53, 0.58), smoothstep(-0.5, 0.6, d.y))
         + 0.7 * smoothstep(0.8, 0.92, dot(d, vec3(-0.7, 0.5, -0.5)));
  }`);
}
