size: [480, 300]
time: 1.5
background: "#bfe6f5"
ambient: {sky: "#93aecf", equator: "#8492a8", ground: "#6e6a5c"}
camera: {position: [0, 3.6, 7.5], look_at: [0, 0.1, 0.4], fov: 34}
pipeline: {msaa: 4, shadows: {distance: 22}}
lights:
  sun: {rotation: [50, 115, 0], color: "#fff4dc", intensity: 0.95, shadows: soft}
materials:
  sea: {shader: Celadon/Water}
  land: {shader: Celadon/Toon, properties: {_BaseColor: "#fdeec4", _RimWidth: 0, _HighlightSize: 0}}
  rock: {shader: Celadon/Toon, properties: {_BaseColor: "#b4aeb8", _HighlightSize: 0}}
  toon: {shader: Celadon/Toon}
objects:
  sea: {mesh: "grid:96:48", material: sea, position: [0, 0, -10]}
  bed: {mesh: plane, material: land, scale: [8, 1, 8], position: [0, -3, 0]}
  island: {mesh: sphere, material: land, scale: [7.5, 6.5, 6.5], position: [1, -2.95, 0.3]}
  shoal: {mesh: sphere, material: land, scale: [9, 5, 7], position: [-1.6, -2.95, 0.6]}
  boulder: {mesh: sphere, material: rock, scale: [1.1, 2.2, 1], position: [-2, -0.45, 0.2], rotation: [10, 0, 15]}
  stone: {mesh: sphere, material: rock, scale: [0.7, 1.3, 0.6], position: [-1.5, -0.4, 1.3]}
  frog: {model: ../models/frog.glb, clip: Idle, material: toon, position: [1, 0.28, 0.4], rotation: [0, -25, 0], scale: 1.2}
