/* The driver API's sharing with OpenGL, for host code to parse. */
#pragma once

#include <cuda.h>

enum CUGLDeviceList { CU_GL_DEVICE_LIST_ALL, CU_GL_DEVICE_LIST_CURRENT_FRAME, CU_GL_DEVICE_LIST_NEXT_FRAME };
CUresult cuGLGetDevices(...), cuGraphicsGLRegisterBuffer(...), cuGraphicsGLRegisterImage(...);
