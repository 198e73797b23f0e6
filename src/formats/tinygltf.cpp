// tinygltf is a header-only library, compiled here once.
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
