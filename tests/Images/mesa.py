"""Textures in Mesa's llvmpipe, read and written by compute shaders."""

import ctypes as ct
import functools
import os

import numpy as np

TARGETS = {"1D": 0xDE0, "2D": 0xDE1, "3D": 0x806F, "Cube": 0x8513, "1DArray": 0x8C18, "2DArray": 0x8C1A}
TARGETS["CubeArray"] = 0x9009
# In the order of the sampler's address modes.
WRAPS = [0x2901, 0x8370, 0x812F, 0x8743, 0x2900, 0x8742, 0x812D, 0x8912]
STORAGE_BUFFER, COMPUTE_SHADER, SEAMLESS_CUBES, ALL_BARRIERS = 0x90D2, 0x91B9, 0x884F, 0xFFFFFFFF
NEAREST, NEAREST_MIPMAP_NEAREST, NEVER, COMPARE_REF_TO_TEXTURE = 0x2600, 0x2700, 0x200, 0x884E
REDUCTIONS = [0x9367, 0x8007, 0x8008]
SWIZZLES = {"0": 0, "1": 1, "x": 0x1903, "y": 0x1904, "z": 0x1905, "w": 0x1906}

SHADER = """#version 450
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Inputs {{ vec4 inputs[]; }};
layout(std430, binding = 1) buffer Outputs {{ vec4 outputs[]; }};
{declaration} image;
vec4 bits(float value) {{ return vec4(value); }}
vec4 bits(vec4 value) {{ return value; }}
vec4 bits(uvec4 value) {{ return uintBitsToFloat(value); }}
vec4 bits(ivec4 value) {{ return intBitsToFloat(value); }}
void main() {{
    uint lane = gl_GlobalInvocationID.x;
    vec4 a = inputs[3 * lane], b = inputs[3 * lane + 1], c = inputs[3 * lane + 2];
    {statement};
}}"""


def pointer(array):
    return ct.c_void_p(array.ctypes.data)


class Mesa:
    def __init__(self):
        # Otherwise llvmpipe filters in 8 bits, and estimates one level of detail for each quad.
        os.environ.update(GALLIUM_DRIVER="llvmpipe", GALLIVM_PERF="no_aos_sampling,no_rho_approx,no_quad_lod,nopt")
        self.library = ct.CDLL("libOSMesa.so.8")
        self.library.OSMesaCreateContext.restype = self.library.OSMesaGetProcAddress.restype = ct.c_void_p
        rgba, unsigned_byte, version, alignments = 0x1908, 0x1401, 0x1F02, (0xCF5, 0xD05)
        self.screen = np.zeros(4, np.uint8)
        context = ct.c_void_p(self.library.OSMesaCreateContext(rgba, None))
        self.library.OSMesaMakeCurrent(context, pointer(self.screen), unsigned_byte, 1, 1)
        self.version = self.function("GetString", ct.c_char_p)(version).decode()
        for alignment in alignments:
            self.call("PixelStorei", alignment, 1)
        self.program = functools.cache(self.compile)

    def function(self, name, result=ct.c_int):
        function = ct.CFUNCTYPE(result)(self.library.OSMesaGetProcAddress(b"gl" + name.encode()))
        function.argtypes = None
        return function

    def call(self, name, *arguments):
        result = self.function(name)(*arguments)
        if error := self.function("GetError")():
            raise RuntimeError(f"gl{name}{arguments} failed with {error:#x}")
        return result

    def create(self, name, *arguments):
        handle = ct.c_uint()
        self.call(name, *arguments, 1, ct.byref(handle))
        return handle.value

    def compile(self, declaration, statement):
        source = ct.c_char_p(SHADER.format(declaration=declaration, statement=statement).encode())
        program = self.call("CreateShaderProgramv", COMPUTE_SHADER, 1, ct.byref(source))
        log = ct.create_string_buffer(4096)
        self.call("GetProgramInfoLog", program, len(log), None, log)
        if b"error" in log.value:
            raise RuntimeError(log.value.decode())
        return program

    def upload(self, image):
        texture, form = self.create("CreateTextures", TARGETS[image.shape]), image.format
        axes = {"1D": 1, "2D": 2, "1DArray": 2}.get(image.shape, 3)
        for level, elements in enumerate(image.levels):
            slices, height, width = elements.shape[:3]
            size = [width * form.block, slices if image.shape == "1DArray" else height * form.block, slices][:axes]
            if level == 0:
                stored = size[:2] if image.shape == "Cube" else size
                self.call(f"TextureStorage{len(stored)}D", texture, len(image.levels), form.internal, *stored)
            name, layout = ("Texture", form.layout) if form.block == 1 else ("CompressedTexture", ())
            layout = layout or (form.internal, elements.nbytes)
            self.call(f"{name}SubImage{axes}D", texture, level, *[0] * axes, *size, *layout, pointer(elements))
        self.call("TextureParameteri", texture, 0x813C, image.base_level)
        self.call("TextureParameteriv", texture, 0x8E46, (ct.c_int * 4)(*[SWIZZLES[name] for name in image.swizzle]))
        return texture

    def configure(self, texture, sampler):
        minify = NEAREST + sampler.minify if sampler.mip == 0 else NEAREST_MIPMAP_NEAREST + sampler.minify
        settings = {0x2800: NEAREST + sampler.magnify, 0x2801: minify + (2 if sampler.mip == 2 else 0)}
        settings |= {name: WRAPS[mode] for name, mode in zip((0x2802, 0x2803, 0x8072), sampler.modes)}
        if sampler.comparison is not None:
            settings |= {0x884C: COMPARE_REF_TO_TEXTURE, 0x884D: NEVER + sampler.comparison}
        if sampler.reduction:
            settings[0x9366] = REDUCTIONS[sampler.reduction]
        for name, value in settings.items():
            self.call("TextureParameteri", texture, name, value)
        for name, value in {0x813A: sampler.min_lod, 0x813B: sampler.max_lod, 0x8501: sampler.bias}.items():
            self.call("TextureParameterf", texture, name, ct.c_float(value))
        grey = sampler.border == 2
        self.call("TextureParameterfv", texture, 0x1004, (ct.c_float * 4)(grey, grey, grey, sampler.border != 0))
        self.call("Enable" if sampler.seamless else "Disable", SEAMLESS_CUBES)

    def dispatch(self, program, vectors):
        inputs = np.zeros((len(vectors[0]), 3, 4), np.float32)
        for index, vector in enumerate(vectors):
            inputs[:, index, : vector.shape[1]] = vector
        outputs = np.zeros((len(inputs), 4), np.float32)
        buffers = [self.create("CreateBuffers") for _ in range(2)]
        for binding, (buffer, data) in enumerate(zip(buffers, (inputs, outputs))):
            self.call("NamedBufferStorage", buffer, ct.c_size_t(data.nbytes), pointer(data), 0)
            self.call("BindBufferBase", STORAGE_BUFFER, binding, buffer)
        self.call("UseProgram", program)
        self.call("DispatchCompute", len(inputs) // 64, 1, 1)
        self.call("MemoryBarrier", ct.c_uint(ALL_BARRIERS))
        self.call("GetNamedBufferSubData", buffers[1], ct.c_size_t(0), ct.c_size_t(outputs.nbytes), pointer(outputs))
        return outputs

    def read(self, image, sampler, expression, *vectors):
        """The bits of a GLSL expression for each lane, which has the rows of `vectors` as a, b and c."""
        texture = self.upload(image)
        self.configure(texture, sampler)
        self.call("BindTextureUnit", 0, texture)
        kind = f"{image.format.prefix}sampler{image.shape}{'' if sampler.comparison is None else 'Shadow'}"
        return self.dispatch(self.program(f"uniform {kind}", f"outputs[lane] = bits({expression})"), vectors)

    def store(self, image, places, values):
        """The first level of a 2D image after each lane has stored to it."""
        texture, form, write_only = self.upload(image), image.format, 0x88B9
        self.call("BindImageTexture", 0, texture, 0, 0, 0, write_only, form.internal)
        value = {"": "b", "u": "floatBitsToUint(b)", "i": "floatBitsToInt(b)"}[form.prefix]
        program = self.program(f"writeonly uniform {form.prefix}image2D", f"imageStore(image, ivec2(a), {value})")
        self.dispatch(program, (places, values))
        stored = np.empty_like(image.levels[0])
        self.call("GetTextureImage", texture, 0, *form.layout, stored.nbytes, pointer(stored))
        return stored
