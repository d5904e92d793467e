// The rendering layers texture is left out, so its keyword is not declared.
