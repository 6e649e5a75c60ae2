// Finds places to stand in a level that the page knows nothing about.

import type { World } from "camera-kit";
import { Box3, Mesh, type Object3D, Triangle, Vector3 } from "three";

// Metres.
const WAIST = 0.8;
const HEAD_ROOM = 0.7;
const BODY_RADIUS = 0.35;
/** A start should have this much room in most directions. */
const OPEN_SPACE = 3;
/** The distances from the player at which the other figure is tried. */
const COMPANY = [3.6, 2.5, 1.5, 0.9];
/** A floor's normal is at least this much along up. */
const LEVEL_ENOUGH = 0.9;
const UP = new Vector3(0, 1, 0);
const DOWN = new Vector3(0, -1, 0);
/** All round, from a little left of ahead. */
const BEARINGS = Array.from({ length: 8 }, (_, eighth) =>
  new Vector3(-2, 0, -3).normalize().applyAxisAngle(UP, (eighth * Math.PI) / 4),
);

/** The open floor that is nearest to the middle of the level's bottom. */
export function startingPlace(world: World, level: Object3D): Vector3 {
  const bounds = new Box3().setFromObject(level);
  const goal = bounds.getCenter(new Vector3()).setY(bounds.min.y);
  const floors = floorsOf(level).sort((a, b) => a.distanceToSquared(goal) - b.distanceToSquared(goal));
  const start =
    floors.find((feet) => hasRoom(world, feet) && isOpen(world, feet)) ?? floors.find((feet) => hasRoom(world, feet));
  if (!start) {
    throw new Error("it has no floor with room to stand on; is it in metres, with +Y up?");
  }
  return start;
}

/** A place that can be walked to from `feet`. */
export function placeBeside(world: World, feet: Vector3): Vector3 {
  for (const distance of COMPANY) {
    for (const bearing of BEARINGS) {
      const floor = floorAlong(world, feet, bearing, distance);
      if (floor) {
        return floor;
      }
    }
  }
  return feet;
}

/** The middle of each triangle that faces up. The world's are two-sided, so it can't tell a floor from the bottom of a slab. */
function floorsOf(level: Object3D): Vector3[] {
  const floors: Vector3[] = [];
  const triangle = new Triangle();
  const normal = new Vector3();
  level.traverseVisible((mesh) => {
    if (!(mesh instanceof Mesh)) {
      return;
    }
    const { index, attributes } = mesh.geometry;
    const winding = Math.sign(mesh.matrixWorld.determinant());
    for (let first = 0; first + 2 < (index ?? attributes.position).count; first += 3) {
      for (const [offset, corner] of [triangle.a, triangle.b, triangle.c].entries()) {
        mesh.getVertexPosition(index?.getX(first + offset) ?? first + offset, corner).applyMatrix4(mesh.matrixWorld);
      }
      if (triangle.getNormal(normal).y * winding > LEVEL_ENOUGH) {
        floors.push(triangle.getMidpoint(new Vector3()));
      }
    }
  });
  return floors;
}

function waistAt(feet: Vector3): Vector3 {
  return feet.clone().addScaledVector(UP, WAIST);
}

function hasRoom(world: World, feet: Vector3): boolean {
  const origin = waistAt(feet);
  const floor = world.sweep({ origin, direction: DOWN, distance: 2 * WAIST, radius: 0 });
  return (
    floor !== null &&
    floor.distance > WAIST / 2 &&
    !world.sweep({ origin, direction: UP, distance: HEAD_ROOM, radius: BODY_RADIUS })
  );
}

function isOpen(world: World, feet: Vector3): boolean {
  return BEARINGS.filter((bearing) => floorAlong(world, feet, bearing, OPEN_SPACE)).length >= BEARINGS.length - 1;
}

/** The floor so far along a bearing, if nothing is in the way and it is near the same height. */
function floorAlong(world: World, feet: Vector3, direction: Vector3, distance: number): Vector3 | null {
  const origin = waistAt(feet);
  if (world.sweep({ origin, direction, distance, radius: BODY_RADIUS })) {
    return null;
  }
  origin.addScaledVector(direction, distance);
  const floor = world.sweep({ origin, direction: DOWN, distance: 2 * WAIST, radius: 0 });
  return floor && origin.addScaledVector(DOWN, floor.distance);
}
