# make.sh puts each full-screen look in turn into `effect`.
size: [480, 300]
background: "#8cc8e6"
ambient: {sky: "#a8b8dc", equator: "#8c8ca0", ground: "#605850"}
camera: {position: [0, 1.5, 3.6], look_at: [0, 0.55, 0], fov: 28}
pipeline: {shadows: {distance: 8, cascades: 1}}
lights:
  sun: {rotation: [42, 130, 0], color: "#fff0d8", intensity: 0.9, shadows: soft}
materials:
  effect: {shader: Celadon/Fullscreen/EdgeOutline}
features:
  effect: {material: effect, needs: [depth, normals]}
objects:
  floor: {mesh: cylinder, scale: [2.7, 0.06, 2.7], position: [0, -0.06, 0], properties: {_BaseColor: "#f6d9a0"}}
  frog: {model: ../models/frog.glb, clip: Idle, rotation: [0, -18, 0]}
  ball: {mesh: sphere, scale: 0.5, position: [-0.9, 0.25, 0.25], properties: {_BaseColor: "#ff6b57"}}
  block: {mesh: cube, scale: 0.42, position: [0.9, 0.21, 0.1], rotation: [0, 30, 0], properties: {_BaseColor: "#59a7f2"}}
