//! All that the game does with one player's cameras.

use anyhow::Result;
use camera_kit::director::Director;
use camera_kit::glam::Vec3;
use camera_kit::{
    Blend, Error, Event, Frame, Manager, Mode, Name, NameKind, Override, Request, Rig, Tier, Value,
    World,
};

use super::Stance;
use crate::controls::Controls;

/// Seconds after the last shot or aim for which the player still counts as fighting.
const COMBAT_LINGERS: f32 = 2.0;

#[derive(Default)]
pub struct Filming {
    pub cameras: Manager,
    pub director: Option<Director>,
    pub show_probes: bool,
    /// The editor is open, and draws the probes itself.
    pub editing: bool,
    /// Frames in which the view jumped, the first and the debug camera's aside.
    pub cuts: u32,
    /// Every camera that has been on top.
    pub seen: Vec<Name>,
    /// The cameras that the player can choose among for getting about, and which is chosen.
    roaming: &'static [&'static str],
    chosen: usize,
    photo_mode: bool,
    replaying: bool,
    flying: bool,
    left_shoulder: bool,
    scoped: bool,
    hand_held: bool,
    combat_left: f32,
}

/// What the player is doing, as far as cameras care.
#[derive(Clone, Copy)]
pub struct Moment {
    pub stance: Stance,
    pub aiming: bool,
    pub lock: Option<u64>,
    /// What the scene itself asks for.
    pub request: Option<Request>,
}

impl Filming {
    pub fn new(
        rig: Rig,
        roaming: &'static [&'static str],
        directed: bool,
        seed: u64,
    ) -> Result<Self> {
        let mut cameras = Manager::new(rig);
        cameras.set_seed(seed);
        let screenplay = cameras.rig().attached().cloned().filter(|_| directed);
        let director = screenplay
            .map(|screenplay| Director::new(screenplay, &cameras))
            .transpose()?;
        Ok(Self {
            cameras,
            director,
            roaming,
            ..Self::default()
        })
    }

    /// Changes rig, keeping the view.
    pub fn set_rig(&mut self, rig: &Rig) -> Result<()> {
        self.cameras.edit_rig(|old| old.clone_from(rig));
        if let Some((director, screenplay)) = self.director.as_mut().zip(rig.attached()) {
            director.set_screenplay(Clone::clone(screenplay), &self.cameras)?;
        }
        Ok(())
    }

    /// Starts with one of the cameras that Tab goes through.
    pub fn choose(&mut self, camera: &str) -> Result<()> {
        let unknown = || Error::unknown(NameKind::Camera, camera, self.roaming);
        self.chosen = self
            .roaming
            .iter()
            .position(|known| *known == camera)
            .ok_or_else(unknown)?;
        Ok(())
    }

    /// Whether the game stands still for this player's camera.
    pub fn pauses(&self) -> bool {
        self.photo_mode || self.replaying
    }

    /// Whether the controls are the camera's, or nobody's, and not the character's.
    pub fn has_the_controls(&self) -> bool {
        self.flying || self.pauses() || self.cameras.sequence().is_some()
    }

    pub fn read_switches(&mut self, controls: &Controls) {
        self.flying ^= controls.toggle_fly;
        self.photo_mode ^= controls.toggle_photo_mode;
        self.replaying =
            (self.replaying && self.cameras.replay_time() != Some(0.0)) ^ controls.toggle_replay;
        self.show_probes ^= controls.toggle_probes;
        self.left_shoulder ^= controls.swap_shoulder;
        self.scoped ^= controls.toggle_scope;
        self.hand_held ^= controls.toggle_hand_held;
        self.chosen = (self.chosen + usize::from(controls.next_camera)) % self.roaming.len();
        if controls.skip {
            self.cameras.skip_sequence();
        }
    }

    /// Returns the frame as the cameras were given it.
    pub fn update<'a>(
        &mut self,
        controls: &Controls,
        moment: Moment,
        frame: Frame<'a>,
        world: &dyn World,
    ) -> Result<Frame<'a>> {
        self.combat_left = if moment.aiming || controls.shoot {
            COMBAT_LINGERS
        } else {
            self.combat_left - frame.dt
        };
        let mode = if self.combat_left > 0.0 {
            Mode::Combat
        } else {
            Mode::Traversal
        };
        let mut look = controls.look;
        look.fly = Vec3::new(
            controls.walk.x,
            f32::from(controls.rise) - f32::from(controls.crouch),
            -controls.walk.y,
        );
        look.fly *= if controls.sprint { 3.0 } else { 1.0 };
        let frame = frame.with_look(look).with_mode(mode);

        self.tune(controls)?;
        self.request(moment, &frame, world)?;
        self.cameras
            .show_debug_shapes(self.show_probes || self.editing);
        self.cameras.update(&frame, world);

        let cut = self.cameras.gameplay_view().cut
            || self.cameras.guarded().is_some_and(|guarded| guarded.cut);
        self.cuts += u32::from(cut && !self.seen.is_empty());
        let activated = self.cameras.events().iter().filter_map(|event| {
            if let Event::Activated(camera) = event {
                Some(*camera)
            } else {
                None
            }
        });
        for camera in activated.chain(self.cameras.mask()) {
            if !self.seen.contains(&camera) {
                self.seen.push(camera);
            }
        }
        Ok(frame)
    }

    /// Asks for everything that applies, and lets priority decide.
    fn request(
        &mut self,
        Moment {
            stance,
            aiming,
            lock,
            request,
        }: Moment,
        frame: &Frame,
        world: &dyn World,
    ) -> Result<()> {
        let for_stance = match (stance, stance.punch_phase()) {
            (Stance::Cover { anchor }, _) => Some(Request::new("cover").with_moving_anchor(anchor)),
            (Stance::Hanging { anchor }, _) => {
                Some(Request::new("edge").with_moving_anchor(anchor))
            }
            (Stance::Dead { .. }, _) => Some(Request::new("death")),
            (Stance::Punching { anchor, .. }, Some((phase, target))) if self.director.is_none() => {
                let melee = Request::new("melee")
                    .with_target(target)
                    .with_anchor(anchor)
                    .with_phase(phase)
                    .with_blend(Blend::new(0.35));
                Some(if self.cameras.rig().clip("punch").is_ok() {
                    melee.with_clip("punch")
                } else {
                    melee
                })
            }
            _ => None,
        };
        let directed = self.director.as_mut().and_then(|director| {
            director.show_debug_shapes(self.show_probes);
            director.direct(frame, world, &self.cameras)
        });
        let requests = [
            Some(Request::new(self.roaming[self.chosen]).with_priority(Tier::Game, 0)),
            directed.or(lock.map(|target| Request::new("lock_on").with_target(target))),
            request,
            for_stance,
            aiming.then(|| "aim".into()),
            self.photo_mode
                .then(|| Request::new("orbit").with_priority(Tier::Special, 1)),
            self.replaying
                .then(|| Request::new("replay").with_priority(Tier::Special, 2)),
            self.flying.then(|| "fly".into()),
        ];
        Ok(requests
            .into_iter()
            .flatten()
            .try_for_each(|request| self.cameras.request(request))?)
    }

    /// Overrides settings for as long as a control is held or switched on.
    fn tune(&mut self, controls: &Controls) -> Result<()> {
        let sprinting = controls.sprint && controls.walk.length() > 0.5 && !self.has_the_controls();
        self.cameras.set_value("sprint", sprinting.into())?;
        self.hold(
            "sprint",
            sprinting,
            [Override::new("follow", "zoom", 0.85).with_ease(0.5, 0.5)],
        );
        self.hold(
            "slow motion",
            controls.sprint,
            [Override::new("replay", "speed", 0.25)],
        );
        self.hold(
            "shoulder",
            self.left_shoulder,
            [Override::new("aim", "left_shoulder", true).with_ease(0.0, 0.0)],
        );
        self.hold(
            "hand held",
            self.hand_held,
            ["follow", "aim"].map(|camera| Override::new(camera, "sway", 1.0)),
        );
        let scope = [
            ("zoom", 2.5.into()),
            ("aperture", 1.4.into()),
            ("auto_focus", Value::Flag(true)),
        ];
        self.hold(
            "scope",
            self.scoped,
            scope.map(|(setting, value)| Override::new("aim", setting, value).with_ease(0.2, 0.2)),
        );
        let portrait = [
            ("zoom", 2.0.into()),
            ("aperture", 0.9.into()),
            ("auto_focus", true.into()),
            ("focus_on_subject", Value::Flag(true)),
        ];
        self.hold(
            "portrait",
            self.photo_mode,
            portrait.map(|(setting, value)| Override::new("orbit", setting, value)),
        );
        // The grapple is aimed at the screen's centre, so the character must not be there.
        self.hold(
            "grapple",
            true,
            [Override::new("swing", "height", 1.5).with_ease(0.0, 0.0)],
        );
        let shallow =
            ["over_shoulder", "close_shot"].map(|camera| Override::new(camera, "aperture", 2.0));
        self.hold("shallow focus", self.director.is_some(), shallow);
        Ok(())
    }

    fn hold(&mut self, name: &str, on: bool, changes: impl IntoIterator<Item = Override>) {
        // A rig file may have given the camera a type that lacks the setting, and then the control does nothing.
        if !on
            || changes
                .into_iter()
                .try_for_each(|change| self.cameras.set_override(name, change))
                .is_err()
        {
            self.cameras.release_override(name);
        }
    }
}
