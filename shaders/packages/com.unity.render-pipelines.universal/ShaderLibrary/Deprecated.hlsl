// Nothing that this library has is deprecated.
