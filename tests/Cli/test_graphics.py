"""The graphics examples."""

import struct

from support import BUILD, ENGINES, CliTest


class Examples(CliTest):
    def check(self, example):
        for engine in ENGINES:
            self.tool(BUILD / "examples/graphics" / example, f"{engine}.png", engine)
        image = self.read("jit.png")
        self.assertEqual(image[12:24], b"IHDR" + struct.pack(">II", 480, 270))
        self.assertGreater(len(image), 20_000, "a blank image compresses to far less")
        self.assertEqual(image, self.read("interp.png"))

    def test_both_engines_draw_the_same_rasterised_scene(self):
        self.check("raster")

    def test_both_engines_draw_the_same_ray_traced_scene(self):
        self.check("raytrace")
