/** How an output is shown. */
export const defaultSettings = {
  /** Its own lights, sky and fog, not the studio's. */
  sceneLighting: true,
  lightmaps: true,
  sky: true,
  fog: true,
  shadows: true,
  terrainLayers: true,
  grid: true,
  colliders: false,
  hidden: false,
  /** The canvases that Unity draws over the picture. */
  screen: false,
  /** Below zero, the level of detail goes by distance. */
  level: -1,
  /** In stops. */
  exposure: 0,
};

export type Settings = typeof defaultSettings;

export type Switch = { [Key in keyof Settings]: Settings[Key] extends boolean ? Key : never }[keyof Settings];
