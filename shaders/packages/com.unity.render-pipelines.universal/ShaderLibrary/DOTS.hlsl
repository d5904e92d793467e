// Entities' instancing is left out, so its keyword is not declared.
