size: [640, 400]
time: 1
background: "#f0c8a8"
ambient: {sky: "#8c90c0", equator: "#8c7c8c", ground: "#585040"}
fog: {mode: linear, color: "#f0c8a8", start: 5, end: 22}
camera: {position: [-0.6, 1.3, -7.2], look_at: [-0.8, 0.6, -3], fov: 36}
pipeline: {render_scale: 0.5, point_upscale: true, shadows: {distance: 18}}
lights:
  sun: {rotation: [28, -40, 0], color: "#ffe2b8", intensity: 1.3, shadows: hard}
materials:
  ground:
    shader: Celadon/Retro/Terrain
    properties:
      {_SplatMap: assets/splat.png, _LayerSharpness: 2, _Filter: Point, _Posterize: 32, _Dither: 1, _SnapResolution: 200,
       _AffineStrength: 0.5, _BaseMap: {texture: assets/ground.png, scale: [14, 14]}, _BaseColor: "#86b04c",
       _Layer1Map: {texture: assets/ground.png, scale: [14, 14]}, _Layer1Color: "#c09868",
       _Layer2Map: {texture: assets/cobbles.png, scale: [16, 16]}, _Layer2Color: "#d8d0cc",
       _Layer3Map: {texture: assets/ground.png, scale: [8, 8]}, _Layer3Color: "#a09ca8"}
  grass: {shader: Celadon/Retro/Nature, properties: {_BaseMap: {texture: assets/grass.png, wrap: clamp}, _Filter: Point,
                                                    _Posterize: 32, _Dither: 1, _SnapResolution: 200}}
  actor: {shader: Celadon/Retro/Lite, properties: {_Filter: Point, _Posterize: 32, _Dither: 1, _SnapResolution: 200}}
objects:
  hills: {model: assets/hills.obj, material: ground}
  frog: {model: ../models/frog.glb, clip: Walk, time: 0.2, material: actor, position: [-1.3, 0, -4], rotation: [0, 160, 0]}
  tuft1: {mesh: quad, material: grass, position: [0.3, 0.35, -4.9], scale: 0.7, rotation: [0, 12, 0]}
  tuft2: {mesh: quad, material: grass, position: [0.1, 0.4, -3.9], scale: 0.8, rotation: [0, -1, 0]}
  tuft3: {mesh: quad, material: grass, position: [0.6, 0.3, -4.2], scale: 0.6, rotation: [0, -14, 0]}
  tuft4: {mesh: quad, material: grass, position: [-2.7, 0.4, -4.6], scale: 0.8, rotation: [0, 23, 0]}
  tuft5: {mesh: quad, material: grass, position: [-2.9, 0.45, -3.4], scale: 0.9, rotation: [0, 10, 0]}
  tuft6: {mesh: quad, material: grass, position: [-0.1, 0.35, -2.6], scale: 0.7, rotation: [0, -3, 0]}
  tuft7: {mesh: quad, material: grass, position: [-2.7, 0.35, -2], scale: 0.7, rotation: [0, -16, 0]}
  tuft8: {mesh: quad, material: grass, position: [0.7, 0.4, -1.2], scale: 0.8, rotation: [0, 21, 0]}
  tuft9: {mesh: quad, material: grass, position: [-2.2, 0.28, -5.2], scale: 0.55, rotation: [0, 8, 0]}
