// The one framing that all of a sheet's cells share.
#pragma once

#include "asset/pose.h"
#include "sprite/sheet.h"

// Unit vectors in the world: a view's right, its up, and towards its camera.
typedef struct ViewAxes {
    float rows[3][3];
} ViewAxes;

// The camera's rotation about Y. At direction 0 it faces the model's front, which is +Z.
float view_yaw(const Sheet *sheet, int direction);
ViewAxes view_axes(const Sheet *sheet, int direction);

// Widens `extent`, which is along the view axes, to hold a placed pose as every direction sees it.
void framing_measure(Arena *scratch, const Sheet *sheet, const Pose *pose, mat4 placing, Bounds *extent);

// Sets the sheet's cell, scale, pivot and depth range, so that the extent lies `margin` pixels inside the cell.
// The pivot falls on a pixel's corner.
bool framing_fit(Sheet *sheet, const cel_bake_desc *desc, Bounds extent, int margin, Place place,
                 Diagnostics *diagnostics);
cel_camera framing_camera_for(const Sheet *sheet, int direction);
