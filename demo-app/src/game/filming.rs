//! All that the game does with one player's cameras.

use anyhow::Result;
use camera_kit::director::{Director, Screenplay};
use camera_kit::glam::{Vec2, Vec3};
use camera_kit::targeting::Lock;
use camera_kit::{Blend, Event, Frame, Manager, Mode, Name, Override, Request, Rig, Tier, World};

use super::setup::Locomotion;
use super::sim::id_of;
use super::stance::{Punch, Stance};
use crate::controls::Controls;

/// Seconds after the last shot or aim for which the player still counts as fighting.
const COMBAT_LINGERS: f32 = 2.0;
/// Seconds. The melee camera must be in place before the punch lands.
const MELEE_BLEND_TIME: f32 = 0.35;
/// How many times faster the debug camera flies while sprint is held.
const FAST_FLIGHT_RATIO: f32 = 3.0;
/// The fraction of a full push of the move stick from which holding sprint counts as sprinting.
const SPRINT_STICK: f32 = 0.5;
/// Where a swinger's head is held. It is aside, so that the rope misses the reticle too, and only a
/// little low, since a fall takes it lower.
const SWINGER_ON_SCREEN: Vec2 = Vec2::new(-0.14, -0.15);

#[derive(Default)]
pub struct Filming {
    pub cameras: Manager,
    pub director: Option<Director>,
    pub show_probes: bool,
    /// The editor is open, and draws the probes itself.
    pub editing: bool,
    /// Frames in which the view jumped, apart from the first frame and the debug camera's.
    pub cuts: u32,
    /// Every camera that has been on top.
    pub seen: Vec<Name>,
    /// Whom the director's shot is of, if it names someone.
    pub directed_subject: Option<u64>,
    /// The cameras that the player can choose among for getting about.
    roaming_cameras: Vec<Name>,
    roaming_index: usize,
    photo_mode: bool,
    replaying: bool,
    flying: bool,
    left_shoulder: bool,
    scoped: bool,
    hand_held: bool,
    combat_seconds_left: f32,
}

/// What the player is doing, as far as cameras care.
#[derive(Clone, Copy)]
pub struct Activity {
    pub stance: Stance,
    pub aiming: bool,
    pub lock: Option<Lock>,
    pub locomotion: Locomotion,
    /// What the scene itself asks for.
    pub scene_request: Option<Request>,
}

impl Filming {
    pub fn new(
        rig: Rig,
        roaming_cameras: &'static [&'static str],
        directed: bool,
        seed: u64,
    ) -> Result<Self> {
        let mut cameras = Manager::new(rig);
        cameras.set_seed(seed);
        let director = match cameras.rig().attached::<Screenplay>() {
            Some(screenplay) if directed => Some(Director::new(screenplay.clone(), &cameras)?),
            _ => None,
        };
        Ok(Self {
            cameras,
            director,
            roaming_cameras: roaming_cameras.iter().copied().map(Name::new).collect(),
            ..Self::default()
        })
    }

    /// Changes rig, keeping the view.
    pub fn set_rig(&mut self, rig: &Rig) -> Result<()> {
        self.cameras.edit_rig(|old| old.clone_from(rig));
        self.forget_removed_cameras();
        if let Some(director) = &mut self.director
            && let Some(screenplay) = rig.attached::<Screenplay>()
        {
            director.set_screenplay(screenplay.clone(), &self.cameras)?;
        }
        Ok(())
    }

    /// A camera that was chosen from the rig file may have been taken out of it, or renamed in the editor.
    pub fn forget_removed_cameras(&mut self) {
        let rig = self.cameras.rig();
        self.roaming_cameras
            .retain(|camera| rig.has_camera(*camera));
        self.roaming_index = self.roaming_index.min(self.roaming_cameras.len() - 1);
    }

    /// Starts with any camera of the rig, which joins those that Tab goes through.
    pub fn choose(&mut self, camera: &str) -> Result<()> {
        self.cameras.rig().camera(camera)?;
        let known = self.roaming_cameras.iter().position(|name| *name == camera);
        self.roaming_index = known.unwrap_or(self.roaming_cameras.len());
        if known.is_none() {
            self.roaming_cameras.push(camera.into());
        }
        Ok(())
    }

    /// Whether the game stands still for this player's camera.
    pub fn pauses(&self) -> bool {
        self.photo_mode || self.replaying
    }

    /// Whether the controls are the camera's, or nobody's, and not the character's.
    pub fn has_the_controls(&self) -> bool {
        self.flying || self.pauses() || self.is_viewer() || self.cameras.sequence().is_some()
    }

    pub fn is_in_photo_mode(&self) -> bool {
        self.photo_mode
    }

    /// Whether the camera is a model viewer's, which is worked with the pointer.
    pub fn is_viewer(&self) -> bool {
        let camera = self.cameras.rig().camera(self.cameras.active());
        camera.is_ok_and(|camera| camera.camera_type().name() == "viewer")
    }

    pub fn read_toggles(&mut self, controls: &Controls) {
        let replay_has_ended = self.cameras.replay_time() == Some(0.0);
        if replay_has_ended {
            self.replaying = false;
        }
        self.replaying ^= controls.toggle_replay;
        self.flying ^= controls.toggle_fly;
        self.photo_mode ^= controls.toggle_photo_mode;
        self.show_probes ^= controls.toggle_probes;
        self.left_shoulder ^= controls.swap_shoulder;
        self.scoped ^= controls.toggle_scope;
        self.hand_held ^= controls.toggle_hand_held;
        if controls.next_camera {
            self.roaming_index = (self.roaming_index + 1) % self.roaming_cameras.len();
        }
        if controls.skip {
            self.cameras.skip_sequence();
        }
    }

    pub fn shake_for(&mut self, blasts: &[Vec3]) -> Result<()> {
        for &blast in blasts {
            self.cameras.impulse("shake", blast, 1.0)?;
        }
        Ok(())
    }

    /// Runs the cameras for a frame. Returns the frame as they were given it.
    pub fn update<'a>(
        &mut self,
        controls: &Controls,
        activity: Activity,
        frame: Frame<'a>,
        world: &dyn World,
    ) -> Result<Frame<'a>> {
        let mode = self.update_mode(activity.aiming || controls.shoot, frame.dt);
        let mut look = controls.look;
        look.fly = flight_input(controls);
        look.grab |= controls.grapple && self.is_viewer();
        let frame = frame.with_look(look).with_mode(mode);

        self.apply_overrides(controls)?;
        self.apply_house_style(activity.locomotion);
        self.request_cameras(activity, &frame, world)?;
        self.cameras
            .show_debug_shapes(self.show_probes || self.editing);
        self.cameras.update(&frame, world);

        self.count_cut();
        self.note_cameras_seen();
        Ok(frame)
    }

    fn update_mode(&mut self, fighting: bool, dt: f32) -> Mode {
        if fighting {
            self.combat_seconds_left = COMBAT_LINGERS;
        } else {
            self.combat_seconds_left -= dt;
        }
        if self.combat_seconds_left > 0.0 {
            Mode::Combat
        } else {
            Mode::Traversal
        }
    }

    /// Asks for every camera that applies, and lets priority decide.
    fn request_cameras(
        &mut self,
        activity: Activity,
        frame: &Frame,
        world: &dyn World,
    ) -> Result<()> {
        let directed = self.ask_director(frame, world);
        self.directed_subject = directed.and_then(|request| request.subject);
        let for_stance = self.stance_request(activity.stance);
        let cameras = &mut self.cameras;

        let roaming = self.roaming_cameras[self.roaming_index];
        cameras.request(Request::new(roaming).with_priority(Tier::Game, 0))?;
        if let Some(request) = directed {
            cameras.request(request)?;
        } else if let Some(lock) = activity.lock {
            cameras.request(lock.request("lock_on"))?;
        }
        if let Some(request) = activity.scene_request {
            cameras.request(request)?;
        }
        if let Some(request) = for_stance {
            cameras.request(request)?;
        }
        if activity.aiming {
            cameras.request("aim")?;
        }
        if self.photo_mode {
            cameras.request(Request::new("photo").with_priority(Tier::Special, 1))?;
        }
        if self.replaying {
            cameras.request(Request::new("replay").with_priority(Tier::Special, 2))?;
        }
        if self.flying {
            cameras.request("fly")?;
        }
        Ok(())
    }

    fn ask_director(&mut self, frame: &Frame, world: &dyn World) -> Option<Request> {
        let director = self.director.as_mut()?;
        director.show_debug_shapes(self.show_probes);
        director.direct(frame, world, &self.cameras)
    }

    fn stance_request(&self, stance: Stance) -> Option<Request> {
        match stance {
            Stance::Free => None,
            Stance::Cover { anchor } => Some(Request::new("cover").with_moving_anchor(anchor)),
            Stance::Hanging { anchor } => Some(Request::new("edge").with_moving_anchor(anchor)),
            // A director films the fight itself.
            Stance::Punching(_) if self.director.is_some() => None,
            Stance::Punching(punch) => Some(self.melee_request(punch)),
            Stance::Dead { .. } => Some(Request::new("death")),
        }
    }

    fn melee_request(&self, punch: Punch) -> Request {
        let request = Request::new("melee")
            .with_target(id_of(punch.target))
            .with_anchor(punch.anchor)
            .with_phase(punch.phase())
            .with_blend(Blend::new(MELEE_BLEND_TIME));
        if self.cameras.rig().clip("punch").is_ok() {
            request.with_clip("punch")
        } else {
            request
        }
    }

    /// Overrides settings for as long as a control is held or switched on.
    fn apply_overrides(&mut self, controls: &Controls) -> Result<()> {
        let moving = controls.walk.length() > SPRINT_STICK;
        let sprinting = controls.sprint && moving && !self.has_the_controls();
        self.cameras.set_value("sprint", sprinting.into())?;
        let wider = Override::new("follow", "zoom", 0.85).with_ease(0.5, 0.5);
        self.hold("sprint", sprinting, [wider]);

        let slower = Override::new("replay", "speed", 0.25);
        self.hold("slow motion", controls.sprint, [slower]);

        let other_side = Override::new("aim", "left_shoulder", true).with_ease(0.0, 0.0);
        self.hold("shoulder", self.left_shoulder, [other_side]);

        let sway = [
            Override::new("follow", "sway", 1.0),
            Override::new("aim", "sway", 1.0),
        ];
        self.hold("hand held", self.hand_held, sway);

        let scope = [
            Override::new("aim", "zoom", 2.5).with_ease(0.2, 0.2),
            Override::new("aim", "aperture", 1.4).with_ease(0.2, 0.2),
            Override::new("aim", "auto_focus", true).with_ease(0.2, 0.2),
        ];
        self.hold("scope", self.scoped, scope);

        let nearer = Override::new("mix", "weight", 1.0).with_ease(1.5, 1.5);
        self.hold("mix", controls.sprint, [nearer]);
        Ok(())
    }

    /// The settings in which this game differs from the default rig. They are overrides, so that
    /// they hold with any rig file.
    fn apply_house_style(&mut self, locomotion: Locomotion) {
        let swings_round = Override::new("chase", "swings_for_reverse", true);
        self.hold(
            "reversing",
            locomotion == Locomotion::Driving,
            [swings_round],
        );

        let pannable = Override::new("top_down", "pannable", true);
        self.hold("map", locomotion == Locomotion::Commanding, [pannable]);

        let directed = Override::new("replay", "directed", true).with_ease(0.0, 0.0);
        self.hold(
            "directed replay",
            locomotion == Locomotion::Walking,
            [directed],
        );

        // The grapple is aimed at the screen's centre, so the character must not be there. A place
        // on screen holds at any pitch, where a point above the head fails on looking up.
        let under_the_reticle = Override::new("swing", "screen_position", SWINGER_ON_SCREEN);
        self.hold("grapple", true, [under_the_reticle.with_ease(0.0, 0.0)]);

        let shallow_focus = [
            Override::new("over_shoulder", "aperture", 2.0),
            Override::new("close_shot", "aperture", 2.0),
        ];
        self.hold("shallow focus", self.director.is_some(), shallow_focus);
    }

    /// Sets a named group of overrides if it is `on`, and otherwise releases it.
    fn hold(&mut self, name: &str, on: bool, changes: impl IntoIterator<Item = Override>) {
        if !on {
            self.cameras.release_override(name);
            return;
        }
        for change in changes {
            // A rig file may have given the camera a type that lacks the setting, and then the
            // control does nothing.
            if self.cameras.set_override(name, change).is_err() {
                self.cameras.release_override(name);
                return;
            }
        }
    }

    fn count_cut(&mut self) {
        let is_first_frame = self.seen.is_empty();
        let guard_cut = self.cameras.guarded().is_some_and(|guarded| guarded.cut);
        if !is_first_frame && (self.cameras.gameplay_view().cut || guard_cut) {
            self.cuts += 1;
        }
    }

    fn note_cameras_seen(&mut self) {
        for event in self.cameras.events() {
            if let Event::Activated(camera) = event
                && !self.seen.contains(camera)
            {
                self.seen.push(*camera);
            }
        }
        if let Some(mask) = self.cameras.mask()
            && !self.seen.contains(&mask)
        {
            self.seen.push(mask);
        }
    }
}

/// Which way a free camera flies, in its own space.
fn flight_input(controls: &Controls) -> Vec3 {
    let up = f32::from(controls.rise) - f32::from(controls.crouch);
    let direction = Vec3::new(controls.walk.x, up, -controls.walk.y);
    if controls.sprint {
        direction * FAST_FLIGHT_RATIO
    } else {
        direction
    }
}
