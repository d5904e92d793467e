// Foveated rendering has no keywords on the targets that Celadon compiles for.
