/* Textures and surfaces parse, so that the error can be at the line where a kernel uses one. */
#pragma once

#define __KILN_TEXTURE_REFUSED \
    __attribute__((device, unavailable("textures and surfaces are not supported; pass a pointer to the data")))
#define __KILN_TEXTURE(name) template <class T = void, class... Arguments> __KILN_TEXTURE_REFUSED T name(Arguments...);
__KILN_TEXTURE(tex1Dfetch) __KILN_TEXTURE(tex1D) __KILN_TEXTURE(tex2D) __KILN_TEXTURE(tex3D)
__KILN_TEXTURE(tex1DLod) __KILN_TEXTURE(tex2DLod) __KILN_TEXTURE(tex3DLod) __KILN_TEXTURE(tex2Dgather)
__KILN_TEXTURE(tex1DLayered) __KILN_TEXTURE(tex2DLayered) __KILN_TEXTURE(texCubemap)
__KILN_TEXTURE(surf1Dread) __KILN_TEXTURE(surf2Dread) __KILN_TEXTURE(surf3Dread)
__KILN_TEXTURE(surf1Dwrite) __KILN_TEXTURE(surf2Dwrite) __KILN_TEXTURE(surf3Dwrite)
