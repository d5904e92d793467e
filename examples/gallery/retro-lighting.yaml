# make.sh draws this once in each lighting mode.
size: [320, 200]
background: "#0b0a14"
ambient: "#30344c"
camera: {position: [0, 2.6, 3.6], look_at: [0, 0.25, 0], fov: 36}
lights:
  warm: {type: point, position: [0.8, 0.7, 0.7], color: "#ffb060", intensity: 0.7, range: 3, shadows: hard}
  cold: {type: spot, position: [-1.3, 2, 0.6], look_at: [-0.4, 0, 0], color: "#80b4ff", intensity: 6, angle: 55, shadows: hard}
materials:
  retro: {shader: Celadon/Retro/Lite, properties: {_Filter: Point}}
objects:
  floor: {mesh: "grid:5:6", material: retro, properties: {_BaseMap: {texture: assets/cobbles.png, scale: [5, 5]}}}
  frog: {model: ../models/frog.glb, clip: Idle, material: retro}
