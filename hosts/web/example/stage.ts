// The renderer, the light and the two figures.

import {
  BoxGeometry,
  CapsuleGeometry,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";

import type { Level } from "./levels.js";

const SKY = 0xa9c7e3;
/** A phone's full resolution costs more than it shows. */
const MOST_PIXELS_PER_POINT = 2;
const TOWARD_SUN = new Vector3(12, 30, 18);
/** Metres around the player in which there are shadows. */
const SHADOW_REACH = 18;

/** Its origin is at its feet, and it faces +Z. */
function figure(colour: number): Group {
  const body = new Mesh(new CapsuleGeometry(0.35, 1.1), new MeshLambertMaterial({ color: colour, transparent: true }));
  body.position.y = 0.9;
  body.castShadow = true;
  const visor = new Mesh(
    new BoxGeometry(0.4, 0.14, 0.2),
    new MeshLambertMaterial({ color: 0x20242c, transparent: true }),
  );
  visor.position.set(0, 1.52, 0.27);
  return new Group().add(body, visor);
}

export class Stage {
  readonly renderer: WebGLRenderer;
  readonly camera = new PerspectiveCamera();
  readonly player = figure(0xe8742c);
  readonly other = figure(0x4a78d0);

  private readonly scene = new Scene();
  private readonly scenery = new Group();
  private readonly sun = new DirectionalLight(0xfff4e0, 1.8);
  private readonly size = new Vector2();

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, MOST_PIXELS_PER_POINT));
    this.renderer.shadowMap.enabled = true;
    this.sun.castShadow = true;
    this.sun.target = this.player;
    this.sun.shadow.normalBias = 0.05;
    this.sun.shadow.mapSize.set(1024, 1024);
    Object.assign(this.sun.shadow.camera, {
      left: -SHADOW_REACH,
      right: SHADOW_REACH,
      bottom: -SHADOW_REACH,
      top: SHADOW_REACH,
    });
    // It casts no shadow, and tells walls apart indoors.
    const fill = new DirectionalLight(0xffffff, 0.9);
    fill.position.set(-3, 1, 1);
    this.scene.add(fill);
    this.scene.background = new Color(SKY);
    this.scene.add(new HemisphereLight(0xe8f0ff, 0x8a8070, 1.3), this.sun, this.scenery, this.player, this.other);
  }

  show(level: Level): void {
    this.scenery.traverse((mesh) => mesh instanceof Mesh && mesh.geometry.dispose());
    this.scenery.clear().add(level.solid, level.seeThrough);
    this.scenery.traverse((mesh) => {
      mesh.castShadow = true;
      mesh.receiveShadow = true;
    });
  }

  /** Returns the aspect ratio. */
  fitToCanvas(): number {
    const { clientWidth, clientHeight } = this.renderer.domElement;
    this.renderer.getSize(this.size);
    if (this.size.x !== clientWidth || this.size.y !== clientHeight) {
      this.renderer.setSize(clientWidth, clientHeight, false);
    }
    return clientWidth / clientHeight;
  }

  draw(feet: Vector3, facing: Vector3): void {
    this.player.position.copy(feet);
    this.player.rotation.y = Math.atan2(facing.x, facing.z);
    this.sun.position.copy(feet).add(TOWARD_SUN);
    this.renderer.render(this.scene, this.camera);
  }
}
