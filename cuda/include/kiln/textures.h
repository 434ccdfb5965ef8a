/* Textures and surfaces parse, so that the error can be at the line where a kernel uses one. */
#pragma once

#define __KILN_TEXTURE_REFUSED \
    __attribute__((device, unavailable("textures and surfaces are not supported; pass a pointer to the data")))
#define __KILN_TEXTURE(name) template <class T = void, class... Arguments> __KILN_TEXTURE_REFUSED T name(Arguments...);
#define __KILN_SAMPLED(name) __KILN_TEXTURE(name) __KILN_TEXTURE(name##Lod) __KILN_TEXTURE(name##Grad)
#define __KILN_SURFACE(name) __KILN_TEXTURE(name##read) __KILN_TEXTURE(name##write)
#define __KILN_SHAPE(shape) __KILN_SAMPLED(tex##shape) __KILN_SURFACE(surf##shape)
__KILN_SHAPE(1D) __KILN_SHAPE(2D) __KILN_SHAPE(3D) __KILN_SHAPE(Cubemap)
__KILN_SHAPE(1DLayered) __KILN_SHAPE(2DLayered) __KILN_SHAPE(CubemapLayered)
__KILN_TEXTURE(tex1Dfetch) __KILN_TEXTURE(tex2Dgather)
