// URP turns virtual texturing off, so there is nothing to declare.
