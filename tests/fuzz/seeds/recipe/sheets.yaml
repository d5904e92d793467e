version: 1
output: sheets
defaults: &common {size: 32x48, fps: 8, pitch: isometric, formats: [aseprite], palette: ["#102030", [1, 0.5, 0]]}
sheets:
  hero:
    model: hero.glb
    animations: [run.fbx, {file: jump.fbx, under: Hips}]
    shader: Celadon/Toon
    properties: {_BaseColor: "#ff8c33"}
    directions: 8
    rows:
      Walk: {clip: Walk, mode: loop, hide: [Shield]}
      Smile: {time: 0.5, blend_shapes: {Smile: 1}}
  tree: {<<: *common, model: tree.obj, palette: 16, lights: {sun: {type: directional}}, pipeline: {tonemap: aces}}
