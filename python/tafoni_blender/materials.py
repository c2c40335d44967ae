"""Converts Tafoni's materials to Principled BSDF node trees, with their images packed in the .blend file."""

from collections.abc import Iterable
from typing import Any

import bpy
import numpy as np
import numpy.typing as npt

from . import tafoni

# The custom property that marks a data-block as the add-on's. It holds the data-block's name, so that renaming a
# material makes it the user's.
_MARK = "tafoni"
# The name of a mesh's vertex colours.
COLORS = "Color"


def is_ours(block: Any) -> bool:
    """Whether the add-on created this data-block, and so may replace or delete it."""
    return bool(block.get(_MARK) == block.name)


def marked(block: Any) -> Any:
    block[_MARK] = block.name
    return block


def _image(name: str, pixels: npt.NDArray[np.uint8], is_color: bool) -> Any:
    image = bpy.data.images.new(name, pixels.shape[1], pixels.shape[0], alpha=True, is_data=not is_color)
    image.alpha_mode = "CHANNEL_PACKED"
    # Blender's rows run from the bottom up.
    image.pixels.foreach_set(np.ravel(pixels[::-1] / np.float32(255)))
    image.pack()
    return marked(image)


class _Tree:
    """Builds a material's node tree. Nodes are laid out in columns to the left of the shader, and in rows downwards."""

    def __init__(self, made: Any, wraps: bool) -> None:
        self._tree, self._name, self._wraps = made.node_tree, made.name, wraps
        self.shader = next(node for node in self._tree.nodes if node.type == "BSDF_PRINCIPLED")

    def link(self, source: Any, shader_input: str) -> None:
        self._tree.links.new(source, self.shader.inputs[shader_input])

    def node(self, kind: str, column: int, row: int) -> Any:
        node = self._tree.nodes.new(f"ShaderNode{kind}")
        node.location = (-280 * column, 300 - 300 * row)
        return node

    def through(self, kind: str, source: Any, input_index: int, column: int, row: int) -> Any:
        """Adds a node of this kind, with `source` linked to one of its inputs."""
        node = self.node(kind, column, row)
        self._tree.links.new(source, node.inputs[input_index])
        return node

    def texture(self, role: str, pixels: npt.NDArray[np.uint8], row: int) -> Any:
        node = self.node("TexImage", 3, row)
        node.image = _image(f"{self._name} {role}", pixels, is_color=role == "albedo")
        node.extension = "REPEAT" if self._wraps else "EXTEND"
        return node.outputs["Color"]

    def times(self, source: Any, factor: tuple[float, ...], row: int) -> Any:
        """Returns a socket with `source` multiplied by `factor`."""
        if all(number == 1 for number in factor):
            return source
        node = self.through("VectorMath", source, 0, 2, row)
        node.operation, node.inputs[1].default_value = "MULTIPLY", factor
        return node.outputs[0]

    def times_vertex_colors(self, source: Any) -> Any:
        colors = self.node("VertexColor", 2, -1)
        colors.layer_name = COLORS
        product = self.through("VectorMath", source, 0, 1, 0)
        product.operation = "MULTIPLY"
        self._tree.links.new(colors.outputs["Color"], product.inputs[1])
        return product.outputs[0]


def _cut_out(made: Any, tree: _Tree, albedo: Any, alpha_cutoff: float) -> None:
    test = tree.through("Math", albedo.node.outputs["Alpha"], 0, 1, 3)
    test.operation, test.inputs[1].default_value = "GREATER_THAN", alpha_cutoff
    tree.link(test.outputs[0], "Alpha")
    if bpy.app.version < (4, 2):
        made.blend_method = made.shadow_method = "CLIP"


def _new_material(material: tafoni.Material, has_colors: bool) -> Any:
    """`has_colors` multiplies the material by the mesh's vertex colours."""
    made = marked(bpy.data.materials.new(material.name))
    if bpy.app.version < (5, 0):
        made.use_nodes = True
    made.diffuse_color = material.color
    tree = _Tree(made, material.wraps or material.is_tileable)
    for name, value in (("Base Color", material.color), ("Roughness", material.roughness),
                        ("Metallic", material.metalness), ("Alpha", material.color[3])):
        tree.shader.inputs[name].default_value = value
    if material.color[3] < 1 and bpy.app.version < (4, 2):
        made.blend_method = "BLEND"
    elif material.color[3] < 1:
        made.surface_render_method = "BLENDED"
    if material.albedo is not None:
        albedo = tree.texture("albedo", material.albedo, 0)
        color = tree.times(albedo, material.color[:3], 0)
        tree.link(tree.times_vertex_colors(color) if has_colors else color, "Base Color")
        if material.alpha_cutoff > 0:
            _cut_out(made, tree, albedo, material.alpha_cutoff)
    if material.orm is not None:
        orm = tree.times(tree.texture("orm", material.orm, 1), (1, material.roughness, material.metalness), 1)
        channels = tree.through("SeparateColor", orm, 0, 1, 1).outputs
        tree.link(channels[1], "Roughness")
        tree.link(channels[2], "Metallic")
    if material.normal is not None:
        tree.link(tree.through("NormalMap", tree.texture("normal", material.normal, 2), 1, 2, 2).outputs[0], "Normal")
    return made


class Shared:
    """Converts each material once, although every mesh that is fetched comes with a copy of it."""

    def __init__(self) -> None:
        self._made: dict[object, Any] = {}

    def material(self, material: tafoni.Material | None, has_colors: bool) -> Any:
        if material is None:
            return None
        maps = (material.albedo, material.normal, material.orm)
        key = (material.name, material.color, has_colors, *(own is not None and hash(own.tobytes()) for own in maps))
        if key not in self._made:
            self._made[key] = _new_material(material, has_colors)
        return self._made[key]


def remove_unused(candidates: Iterable[Any]) -> None:
    """Deletes the add-on's unused materials and their images, which each move of a slider would leave behind."""
    for material in candidates:
        if material is None or not is_ours(material) or material.users > 0:
            continue
        images = {node.image for node in material.node_tree.nodes if node.type == "TEX_IMAGE" and node.image}
        bpy.data.materials.remove(material)
        for image in images:
            if is_ours(image) and image.users == 0:
                bpy.data.images.remove(image)
