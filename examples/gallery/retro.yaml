size: [640, 400]
background: "#0b0a14"
ambient: "#444a74"
camera: {position: [1.3, 1.2, 2.9], look_at: [-0.05, 0.76, 0], fov: 40}
pipeline: {render_scale: 0.5, point_upscale: true}
lights:
  torch: {type: point, position: [-1.1, 1.55, -0.5], color: "#ffb060", intensity: 2.2, range: 6, shadows: hard}
  front: {type: point, position: [1.2, 1.4, 1.9], color: "#d4dcff", intensity: 2.8, range: 7, shadows: hard}
materials:
  stone:
    shader: Celadon/Retro/Default
    properties: {_BaseMap: {texture: assets/bricks.png, scale: [5, 5]}, _Filter: Point, _Posterize: 32, _Dither: 1,
                 _SnapResolution: 200, _LightingMode: Vertex Hybrid, _GrungeStrength: 0.9, _GrungeColor: "#5c7a48",
                 _GrungeBreakup: 1, _GrungeStreaks: 0.5, _GrungeNoiseScale: 1.2}
  actor: {shader: Celadon/Retro/Default, properties: {_Filter: Point, _Posterize: 32, _Dither: 1, _SnapResolution: 200,
                                                     _LightingMode: Vertex Hybrid}}
objects:
  floor: {mesh: "grid:8:8", material: stone, position: [0, 0, 2], properties: {_BaseMap: {texture: assets/cobbles.png, scale: [7, 7]}}}
  back: {mesh: "grid:6:6", material: stone, position: [0.6, 3, -1.4], rotation: [90, 0, 0]}
  side: {mesh: "grid:6:6", material: stone, position: [-2, 3, 1.5], rotation: [90, 90, 0]}
  step: {mesh: cube, material: stone, scale: [0.6, 1.2, 0.6], position: [-1.1, 0.6, -0.5], cast_shadows: false,
         properties: {_BaseMap: {texture: assets/bricks.png, scale: [0.5, 1]}}}
  flame: {mesh: sphere, material: actor, scale: [0.2, 0.34, 0.2], position: [-1.1, 1.38, -0.5], cast_shadows: false,
          properties: {_EmissionColor: [1.4, 0.8, 0.2], _BaseColor: "#000000"}}
  frog: {model: ../models/frog.glb, clip: Walk, time: 0.2, material: actor, position: [0.3, 0, 0.3], rotation: [0, -5, 0], scale: 1.15}
