// Draws what the cameras report as in the way see-through. Each thing that can fade must have materials of its own.

import type { Fade } from "camera-kit";
import { Material, Mesh, type Object3D } from "three";

export class Fader {
  private readonly objectOf: (id: number) => Object3D | undefined;
  private readonly faded = new Set<Object3D>();

  constructor(objectOf: (id: number) => Object3D | undefined) {
    this.objectOf = objectOf;
  }

  apply(fades: readonly Fade[]): void {
    for (const object of this.faded) {
      setOpacity(object, 1);
    }
    this.faded.clear();
    for (const { id, opacity } of fades) {
      const object = this.objectOf(id);
      if (object) {
        setOpacity(object, opacity);
        this.faded.add(object);
      }
    }
  }
}

function setOpacity(object: Object3D, opacity: number): void {
  object.traverse((mesh) => {
    if (mesh instanceof Mesh && mesh.material instanceof Material && mesh.material.transparent) {
      mesh.material.opacity = opacity;
      mesh.material.depthWrite = opacity === 1;
    }
  });
}
