// What a game gives. three.js's vectors and quaternions fit as they are. Nothing that is given is kept.

/** A stick, or a place on screen from -1 to 1. +X is right and +Y up. */
export interface Vec2 {
  x: number;
  y: number;
}

/** A position, a velocity or a direction, in the world's axes and units. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A unit quaternion. A camera or a subject with no rotation faces ahead. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

export interface Pose {
  position: Vec3;
  rotation?: Quat;
}

/** Solid things stop cameras and shots. Cameras pass through see-through ones, which fade. A blocker stops only cameras. */
export type Surface = "solid" | "see-through" | "camera-blocker";

/** Ahead is -Z, +Z, +Y and +X in turn. */
export type Axes = "right-handed-y-up" | "left-handed-y-up" | "right-handed-z-up" | "left-handed-z-up";

export type DepthRange = "webgl" | "webgpu" | "reversed-infinite";

export interface WorldOptions {
  /** Right-handed with +Y up by default, as in three.js. */
  axes?: Axes;
  /** Such as 100 for centimetres. Rigs stay in metres. */
  unitsPerMetre?: number;
  /** For projection matrices; WebGL's by default. */
  depthRange?: DepthRange;
}

export type Role = "player" | "target" | "actor";

/** Someone or something that cameras film, as it is drawn in this frame. */
export interface Subject {
  /** A whole number that stays the same. Its cameras ignore the mesh with this id. */
  id: number;
  /** The bottom of its body. */
  feet: Vec3;
  /** The player by default. */
  role?: Role;
  /** Ahead by default. */
  facing?: Vec3;
  /** How a vehicle lies, roll included. It stands in for `facing`. */
  rotation?: Quat;
  /** 1.8 m by default. */
  height?: number;
  /** 0.35 m by default. */
  radius?: number;
  /** Estimated by default. It includes its platform's. */
  velocity?: Vec3;
  /** By default, cameras probe for the ground. */
  grounded?: boolean;
  head?: Vec3;
  muzzle?: Vec3;
  /** Of the lift or the vehicle that carries it. Cameras ride along with no lag. */
  platformVelocity?: Vec3;
  /** Radians a second at which that turns to the left. */
  platformTurnRate?: number;
  /** How much it counts in a group shot. */
  weight?: number;
  /** One more mesh for its cameras to ignore, such as its mount. */
  alsoIgnored?: number;
}

/** The player's camera controls in one frame. All of it adds together. */
export interface Look {
  /** As the device reports it, but with +Y up. */
  stick?: Vec2;
  /** A stick whose dead zone is already taken out. */
  filteredStick?: Vec2;
  /** Mouse counts since the last frame, with +Y up. */
  mouse?: Vec2;
  /** Where the pointer is, for zooming toward it. */
  cursor?: Vec2;
  /** Wheel notches since the last frame; positive is closer. */
  zoom?: number;
  /** The logarithm of the ratio by which two fingers have spread since the last frame. */
  pinch?: number;
  /** Moves a free camera along the view's right, up and back. */
  fly?: Vec3;
  /** Rolls a photo to the left, from -1 to 1. */
  roll?: number;
  /** Pulls a photo's focus further off, from -1 to 1. */
  focus?: number;
  /** Swing behind the subject. */
  recentre?: boolean;
  lookBack?: boolean;
  /** Held to drag the scene along with the cursor. */
  grab?: boolean;
}

export interface Frame {
  /** Seconds of game time since the last frame; 0 while paused. */
  dt: number;
  /** The first player is the default subject of every request. */
  subjects: readonly Subject[];
  look?: Look;
  /** Seconds on the clock; `dt` by default. */
  realDt?: number;
  /** Width over height; 16:9 by default. */
  aspect?: number;
  /** Against gravity, if that isn't the world's up. */
  up?: Vec3;
  /** A point on the level surface of the water that the subject is in or near. */
  water?: Vec3;
  /** In a fight, cameras never turn by themselves, and follow more tightly. */
  combat?: boolean;
  /** Slows the look input near targeting's lock, and pulls it toward that. */
  aimAssist?: boolean;
}

/** In rising order. A higher tier beats any priority. */
export type Tier = "game" | "designer" | "special" | "cinematic";

export interface RequestOptions {
  /** Whom to film; the player by default. */
  subject?: number;
  /** A second subject, for cameras that film two. */
  target?: number;
  /** The place on the target to film. With it, the target needn't be among the frame's subjects. */
  targetPoint?: Vec3;
  /** A place, for cameras that work relative to one. */
  anchor?: Pose;
  /** The anchor rides on something, so a change in it starts no blend. */
  anchorMoves?: boolean;
  /** Seconds, and 0 is a cut. By default the rig decides. */
  blendTime?: number;
  tier?: Tier;
  /** The rank within the tier. Among equals, the later request wins. */
  priority?: number;
  /** Change this to start the same request afresh. */
  take?: number;
  clip?: string;
  /** How far through the clip to be, from 0 to 1. */
  phase?: number;
  /** Draws it in place of the other cameras, which run on unaware, as for a photo mode. */
  masks?: boolean;
  /** When the eye has no safe way to go, wait with the subject hidden rather than cut. */
  avoidCuts?: boolean;
}

/** As in a rig file: metres, seconds and degrees. Places and paths are in the world's axes and units. */
export type SettingValue = number | boolean | string | Vec3 | readonly number[] | readonly (readonly number[])[];

export interface Ease {
  /** How far to go toward the value, from 0 to 1; 1 by default. */
  weight?: number;
  /** Seconds; 0.3 by default. */
  easeIn?: number;
  /** Seconds; 0.3 by default. */
  easeOut?: number;
}

/** Something that can be locked on to. Leave out the dead. */
export interface Candidate {
  id: number;
  /** Its middle. */
  position: Vec3;
  velocity?: Vec3;
  /** It beats all those of a lower priority. */
  priority?: number;
  /** The places on a large target that can be locked. */
  points?: readonly Vec3[];
}

export interface CueOptions {
  /** The speaker. */
  subject?: number;
  /** The listener, or the enemy. */
  target?: number;
  /** How long the line lasts. */
  seconds?: number;
}

/** A sphere that moves in a straight line. */
export interface Sweep {
  origin: Vec3;
  direction: Vec3;
  distance: number;
  /** 0 for a ray. */
  radius: number;
}

export interface Sphere {
  centre: Vec3;
  radius: number;
}
