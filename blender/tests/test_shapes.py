"""What Blender shows is what is solid, and zones and rails are where they are drawn."""

import math

import bpy
import bmesh
from mathutils import Matrix, Quaternion, Vector
from mathutils.geometry import interpolate_bezier
from support import FLOOR_TRIANGLES, TO_GAME, SceneTest, add, block, camera, collection, curve, key

from game_cameras.exporter.glb import Glb

CUBE_TRIANGLES = 12
RAIL = [(0, -5, 1), (4, 0, 2), (0, 6, 4)]


def triangles_of(thing: bpy.types.Object) -> int:
    mesh = thing.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
    return sum(len(face.vertices) - 2 for face in mesh.polygons)


def wall_with_doorway(**markup: int) -> bpy.types.Object:
    wall = block("Wall", (0, 0, 2), (8, 0.4, 4))
    cutter = block("Cutter", (0, 0, 1), (1.5, 1, 2.5), **markup)
    cutter.hide_render = True
    wall.modifiers.new("Door", "BOOLEAN").object = cutter
    return wall


def scatter(on: bpy.types.Object, pattern: bpy.types.Object) -> None:
    """Geometry Nodes that put an instance on each vertex, in place of the mesh."""
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    source, output, info, instancer = map(
        tree.nodes.new, ("NodeGroupInput", "NodeGroupOutput", "GeometryNodeObjectInfo", "GeometryNodeInstanceOnPoints")
    )
    info.inputs["Object"].default_value = pattern
    tree.links.new(source.outputs[0], instancer.inputs["Points"])
    tree.links.new(info.outputs["Geometry"], instancer.inputs["Instance"])
    tree.links.new(instancer.outputs[0], output.inputs[0])
    on.modifiers.new("Scatter", "NODES").node_group = tree


def instance_of(source: bpy.types.Collection, name: str, place: tuple[float, float, float]) -> bpy.types.Object:
    thing = add(name, place=place)
    thing.instance_type = "COLLECTION"
    thing.instance_collection = source
    return thing


class Scenery(SceneTest):
    def solid_triangles(self) -> int:
        return self.export()["triangles"] - FLOOR_TRIANGLES

    def world_matrices(self, start_of_name: str) -> list[Matrix]:
        """Those of some of the file's nodes, in Blender's space."""
        glb = Glb.load(self.level)
        found = []
        waiting = [(glb.nodes[root], Matrix()) for root in glb.roots]
        while waiting:
            node, above = waiting.pop()
            x, y, z, w = node.get("rotation", (0, 0, 0, 1))
            local = Matrix.LocRotScale(node.get("translation"), Quaternion((w, x, y, z)), node.get("scale"))
            if node["name"].startswith(start_of_name):
                found.append(TO_GAME.inverted() @ above @ local @ TO_GAME)
            waiting += [(glb.nodes[child], above @ local) for child in node.get("children", [])]
        return found

    def test_a_boolean_cutter_that_is_hidden_from_renders_leaves_its_doorway_open(self) -> None:
        expected = triangles_of(wall_with_doorway())
        self.assertGreater(expected, CUBE_TRIANGLES)
        self.assertEqual(self.solid_triangles(), expected)

    def test_cam_solid_keeps_a_hidden_mesh(self) -> None:
        expected = triangles_of(wall_with_doorway(solid=1))
        self.assertEqual(self.solid_triangles(), expected + CUBE_TRIANGLES)

    def test_what_is_hidden_only_in_the_viewport_is_solid_and_has_its_modifiers(self) -> None:
        wall = wall_with_doorway()
        expected = triangles_of(wall)
        wall.hide_viewport = True
        collection("Notes", block("Note", (5, 5, 5))).collection.hide_render = True
        block("Fern", (3, 3, 0), solid=0)
        self.assertEqual(self.solid_triangles(), expected)
        self.assertIn("mesh", self.node("Fern"))

    def test_geometry_nodes_instances(self) -> None:
        pillar = block("Pillar", (50, 0, 0))
        pillar.hide_render = True
        field = block("Field", (1, 2, 3), (10, 6, 4))
        field.rotation_euler.z = 0.5
        scatter(field, pillar)
        instances = bpy.context.evaluated_depsgraph_get().object_instances
        expected = [found.matrix_world.copy() for found in instances if found.is_instance]

        self.assertEqual(self.solid_triangles(), 8 * CUBE_TRIANGLES)
        self.assertEqual(len(Glb.load(self.level).items("meshes")), 2, "they share one mesh")
        exported = self.world_matrices("Field instance")
        for matrix in expected:
            gaps = [max(abs(number) for row in matrix - other for number in row) for other in exported]
            self.assertLess(min(gaps), 1e-4)

    def test_text_and_bevelled_curves_are_solid_once(self) -> None:
        pipe = curve("Pipe", RAIL)
        pipe.data.bevel_depth = 0.1
        sign = add("Sign", bpy.data.curves.new("Sign", "FONT"))
        sign.data.body = "Hi"
        expected = triangles_of(pipe) + triangles_of(sign)
        self.assertEqual(self.solid_triangles(), expected)

    def test_unit_scale(self) -> None:
        self.scene.unit_settings.scale_length = 0.01
        block("Crate", (300, 0, 50), (100, 100, 100))
        self.export()
        glb = Glb.load(self.level)
        primitive = glb.items("meshes")[self.node("Crate")["mesh"]]["primitives"][0]
        corner = Vector(glb.items("accessors")[primitive["attributes"]["POSITION"]]["max"])
        in_world = self.world_matrices("Crate")[0] @ Vector((corner.x, corner.z, corner.y))
        self.assertLess((in_world - Vector((3.5, 0.5, 1))).length, 1e-4)

    def test_an_excluded_collection_is_left_out_whatever_is_in_it(self) -> None:
        shot = camera()
        shot.constraints.new("TRACK_TO").target = add("Mark")
        old = [shot, curve("Track", RAIL, kind="rail"), block("Old wall", (0, 0, 0)), add("Broken", kind="zoen")]
        collection("Old", *old).exclude = True
        report = self.export()
        self.assertEqual((report["triangles"], report["cameras"]), (FLOOR_TRIANGLES, 0))

    def test_each_instance_of_an_excluded_collection_has_its_own_markup(self) -> None:
        room = [camera("Eye", (100, 3, 2)), add("Door", place=(100, 0, 1), kind="zone", camera="Eye", blend=0)]
        prefab = collection("Room", block("Pillar", (100, 5, 0)), *room)
        prefab.collection.instance_offset = (100, 0, 0)
        prefab.exclude = True
        instance_of(prefab.collection, "East", (10, 0, 0))
        instance_of(prefab.collection, "West", (-10, 0, 0)).rotation_euler.z = math.pi
        self.assertEqual(self.solid_triangles(), 2 * CUBE_TRIANGLES)
        for x, name, eye in ((10, "East/Eye", (10, 3, 2)), (-10, "West/Eye", (-10, -3, 2))):
            view = self.play("follow", [(x, 0, 0)] * 2)[-1]
            self.assertEqual(view.camera, name)
            self.assertLess((view.position - TO_GAME @ Vector(eye)).length, 1e-3)

    def test_a_file_that_is_saved_in_edit_mode(self) -> None:
        curve("Track", RAIL, kind="rail")
        wall = block("Wall", (0, 0, 0))
        bpy.context.view_layer.objects.active = wall
        bpy.ops.object.mode_set(mode="EDIT")
        bmesh.ops.create_cube(bmesh.from_edit_mesh(wall.data), size=3)
        blend = str(self.folder / "level.blend")
        bpy.ops.wm.save_as_mainfile(filepath=blend)
        bpy.ops.wm.open_mainfile(filepath=blend)
        self.assertEqual(bpy.context.mode, "EDIT_MESH")
        self.assertEqual(self.solid_triangles(), 2 * CUBE_TRIANGLES)

    def test_materials_and_the_game_s_own_properties_are_kept(self) -> None:
        crate = block("Crate", (0, 0, 0))
        crate.data.materials.append(bpy.data.materials.new("Wood"))
        crate["loot"] = {"gold": [1, 2]}
        self.export()
        glb = Glb.load(self.level)
        primitive = glb.items("meshes")[self.node("Crate")["mesh"]]["primitives"][0]
        self.assertEqual(glb.items("materials")[primitive["material"]]["name"], "Wood")
        self.assertIn("TEXCOORD_0", primitive["attributes"])
        self.assertEqual(self.node("Crate")["extras"], {"loot": {"gold": [1, 2]}})

    def test_a_skinned_mesh_keeps_its_bones_and_their_animation(self) -> None:
        flag = block("Flag", (0, 0, 0.5))
        bpy.ops.object.armature_add()
        pole = bpy.context.object
        flag.select_set(True)
        bpy.ops.object.parent_set(type="ARMATURE_AUTO")
        pole.parent = add("Tower", place=(5, 0, 0))
        key(pole.pose.bones[0], "location", {1: (0, 0, 0), 10: (1, 0, 0)})
        self.assertEqual(self.solid_triangles(), CUBE_TRIANGLES)
        glb = Glb.load(self.level)
        joint = glb.items("skins")[self.node("Flag")["skin"]]["joints"][0]
        self.assertEqual(glb.nodes[joint]["name"], "Bone")
        self.assertIn(joint, [channel["target"]["node"] for channel in glb.items("animations")[0]["channels"]])
        self.assertAlmostEqual(self.world_matrices("Bone")[0].translation.x, 5, places=4)


class Zones(SceneTest):
    def edge_along_x(self) -> float:
        """Where a player who walks in from afar sets the zone off."""
        places = [(8 - step / 100, 0, 0) for step in range(800)]
        views = self.play("follow", places, fps=100)
        return next(place[0] for place, view in zip(places, views, strict=True) if view.camera == "top_down")

    def test_an_empty_is_the_size_that_it_is_drawn(self) -> None:
        zone = add("Hall", kind="zone", camera="top_down")
        zone.empty_display_type = "CUBE"
        zone.empty_display_size = 2.5
        zone.scale.x = 2
        block("Lamp", (1, 0, 9)).parent = zone
        self.export()
        self.assertAlmostEqual(self.edge_along_x(), 5, delta=0.02)
        self.assertEqual(self.node("Lamp")["translation"], [2, 9, 0])

    def test_a_sphere_in_centimetres_is_too(self) -> None:
        self.scene.unit_settings.scale_length = 0.01
        zone = add("Hall", place=(0, 300, 0), kind="zone", camera="top_down")
        zone.empty_display_type = "SPHERE"
        zone.empty_display_size = 500
        self.export()
        self.assertAlmostEqual(self.edge_along_x(), 4, delta=0.02)


class Rails(SceneTest):
    def assert_rides(self, rail: bpy.types.Object) -> list[Vector]:
        """Returns where the eye goes, all of which is on the curve as Blender's handles give it."""
        bpy.context.view_layer.update()
        spline = rail.data.splines[0]
        points = list(spline.bezier_points)
        pairs = zip(points, points[1:] + points[:1] if spline.use_cyclic_u else points[1:], strict=False)
        spans = [interpolate_bezier(a.co, a.handle_right, b.handle_left, b.co, 400) for a, b in pairs]
        on_curve = [TO_GAME @ rail.matrix_basis @ point for span in spans for point in span]
        add("Dolly", kind="camera", parts="subject, rail", rail=rail.name, duration=2, rail_lag=0)
        self.assertEqual(self.export()["triangles"], FLOOR_TRIANGLES)

        eyes = [view.position for view in self.play("Dolly", [(0, 0, 0)] * 49)]
        for eye in eyes:
            self.assertLess(min((eye - point).length for point in on_curve), 0.02)
        self.assertLess((eyes[0] - on_curve[0]).length, 1e-3)
        self.assertLess((eyes[-1] - on_curve[-1]).length, 1e-3)
        self.assertGreater((eyes[24] - eyes[0]).length, 5)
        return eyes

    def test_a_hidden_rail(self) -> None:
        rail = curve("Track", RAIL, kind="rail", place=(1, 2, 3))
        rail.hide_set(True)
        rail.hide_viewport = rail.hide_render = True
        self.assert_rides(rail)

    def test_a_closed_rail(self) -> None:
        self.assert_rides(curve("Track", RAIL, is_closed=True, kind="rail"))

    def test_a_closed_rail_that_is_filled(self) -> None:
        rail = curve("Track", [(x, y, 0) for x, y, _ in RAIL], is_closed=True, kind="rail", place=(0, 0, 3))
        rail.data.dimensions = "2D"
        rail.data.fill_mode = "BOTH"
        self.assert_rides(rail)

    def test_a_bevelled_rail(self) -> None:
        rail = curve("Track", RAIL, kind="rail")
        rail.data.bevel_depth = 0.2
        rail.data.extrude = 0.1
        self.assert_rides(rail)
