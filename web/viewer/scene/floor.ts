import { type Box3, Color, Group, Mesh, PlaneGeometry, ShaderMaterial, ShadowMaterial, Vector3 } from "three";

/** A grid that fades away and takes shadows, to stand things on. Its cells are a power of ten of metres. */
export function floorUnder(box: Box3): Group {
  const radius = Math.max(box.getSize(new Vector3()).length(), 1e-3) * 1.5;
  const grid = new ShaderMaterial({
    uniforms: { cell: { value: 10 ** Math.round(Math.log10(radius / 16)) }, color: { value: new Color(0xc8d2e6) } },
    vertexShader: `varying vec2 place, fromCentre;
      void main() {
        place = (modelMatrix * vec4(position, 1.0)).xz;
        fromCentre = uv * 2.0 - 1.0;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `varying vec2 place, fromCentre; uniform float cell; uniform vec3 color;
      float lines(vec2 p) {
        vec2 pixels = abs(fract(p - 0.5) - 0.5) / fwidth(p);
        return (1.0 - min(min(pixels.x, pixels.y), 1.0)) * (1.0 - smoothstep(0.05, 0.4, length(fwidth(p))));
      }
      void main() {
        float strength = 0.05 + 0.1 * lines(place / cell) + 0.16 * lines(place / cell / 10.0);
        gl_FragColor = vec4(color, strength * (1.0 - smoothstep(0.15, 1.0, length(fromCentre))));
      }`,
  });
  const plane = new PlaneGeometry(2 * radius, 2 * radius).rotateX(-Math.PI / 2);
  const floor = new Group();
  for (const material of [grid, new ShadowMaterial({ opacity: 0.3 })]) {
    Object.assign(material, { transparent: true, depthWrite: false });
    floor.add(
      Object.assign(new Mesh(plane, material), { receiveShadow: true, renderOrder: floor.children.length - 3 }),
    );
  }
  box.getCenter(floor.position).setY(box.min.y - radius / 2000);
  return floor;
}
