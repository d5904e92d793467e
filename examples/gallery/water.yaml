size: [480, 300]
time: 1.5
background: "#bfe6f5"
ambient: {sky: "#93aecf", equator: "#8492a8", ground: "#6e6a5c"}
camera: {position: [-1.2, 3.4, 6], look_at: [-0.5, 0.3, 0.2], fov: 30}
pipeline: {msaa: 4, shadows: {distance: 14, cascades: 1}}
lights:
  sun: {rotation: [50, 125, 0], color: "#fff8e8", intensity: 0.95, shadows: soft}
materials:
  sea: {shader: Celadon/Water}
  sand: {shader: Celadon/Toon, properties: {_BaseColor: "#fff0cf", _RimWidth: 0, _HighlightSize: 0}}
  rock: {shader: Celadon/Toon, properties: {_BaseColor: "#c4c2d4", _HighlightSize: 0, _BandOffset: 0.2}}
  wood: {shader: Celadon/Toon, properties: {_BaseColor: "#d9965b", _HighlightSize: 0}}
  toon: {shader: Celadon/Toon, properties: {_OutlineEnabled: 1, _OutlineWidth: 1.3}}
objects:
  sea: {mesh: "grid:64:20", material: sea, position: [0, 0, -4]}
  bed: {mesh: plane, material: sand, scale: [8, 1, 8], position: [1.1, 0, -0.4], rotation: [25, -52, 0]}
  crag: {mesh: cube, material: rock, scale: [0.6, 2, 0.6], position: [-1.9, -0.62, -1.9], rotation: [12, 25, 14]}
  boulder: {mesh: cube, material: rock, scale: [0.36, 2, 0.36], position: [-2.3, -0.75, -0.9], rotation: [-10, 60, -16]}
  plank1: {mesh: cube, material: wood, scale: [0.44, 0.06, 1], position: [1.75, 0.4, 0.3], rotation: [0, 2, 0]}
  plank2: {mesh: cube, material: wood, scale: [0.44, 0.06, 1.06], position: [1.25, 0.4, 0.3], rotation: [0, -3, 0]}
  plank3: {mesh: cube, material: wood, scale: [0.44, 0.06, 0.98], position: [0.75, 0.4, 0.3], rotation: [0, 1, 0]}
  plank4: {mesh: cube, material: wood, scale: [0.44, 0.06, 1.04], position: [0.25, 0.4, 0.3], rotation: [0, 4, 0]}
  plank5: {mesh: cube, material: wood, scale: [0.44, 0.06, 1], position: [-0.25, 0.4, 0.3], rotation: [0, -2, 0]}
  rail1: {mesh: cube, material: wood, scale: [2.6, 0.08, 0.08], position: [0.8, 0.33, 0.7]}
  rail2: {mesh: cube, material: wood, scale: [2.6, 0.08, 0.08], position: [0.8, 0.33, -0.1]}
  post1: {mesh: cylinder, material: wood, scale: [0.15, 1, 0.15], position: [-0.45, -0.35, 0.8]}
  post2: {mesh: cylinder, material: wood, scale: [0.15, 1, 0.15], position: [-0.45, -0.3, -0.2]}
  post3: {mesh: cylinder, material: wood, scale: [0.15, 1, 0.15], position: [1.5, -0.35, 0.8]}
  post4: {mesh: cylinder, material: wood, scale: [0.15, 1, 0.15], position: [1.5, -0.3, -0.2]}
  frog: {model: ../models/frog.glb, clip: Idle, material: toon, position: [0.15, 0.43, 0.3], rotation: [0, -35, 0], outline_normals: true}
