// Probe volumes are left out, so their keywords are not declared.
