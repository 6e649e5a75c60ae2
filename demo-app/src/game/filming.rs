//! All that the game does with one player's cameras.

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::{
    Blend, Error, Event, Frame, Manager, Mode, Name, NameKind, Override, Request, Rig, Tier, Value, World,
};

use super::Stance;
use crate::controls::Controls;

/// The cameras that the player can choose among for getting about. `fixed`, `pan` and `pivot` start from the view.
const ROAMING: [&str; 18] = [
    "follow",
    "platformer",
    "first_person",
    "swing",
    "chase",
    "bumper",
    "side_scroll",
    "top_down",
    "isometric",
    "strategy",
    "group",
    "pitfall",
    "spring_arm",
    "stick",
    "no_clip",
    "fixed",
    "pan",
    "pivot",
];
/// Seconds after the last shot or aim for which the player still counts as fighting.
const COMBAT_LINGERS: f32 = 2.0;
/// The options of a player who gets motion sick.
const GENTLE: [(&str, Value); 6] = [
    ("shake_scale", Value::Number(0.0)),
    ("bob_scale", Value::Number(0.0)),
    ("roll_scale", Value::Number(0.0)),
    ("field_of_view", Value::Number(75.0)),
    ("assists", Value::Flag(false)),
    ("blends_as_cuts", Value::Flag(true)),
];

#[derive(Default)]
pub struct Filming {
    pub cameras: Manager,
    pub photo_mode: bool,
    pub replaying: bool,
    pub show_probes: bool,
    pub gentle: bool,
    /// Frames in which the view jumped, the first and the debug camera's aside.
    pub cuts: u32,
    /// Every camera that has been on top.
    pub seen: Vec<Name>,
    flying: bool,
    roaming: usize,
    left_shoulder: bool,
    scoped: bool,
    hand_held: bool,
    combat_left: f32,
}

impl Filming {
    pub fn new(rig: Rig, seed: u64) -> Self {
        let mut cameras = Manager::new(rig);
        cameras.set_seed(seed);
        Self { cameras, ..Self::default() }
    }

    /// Starts with one of the cameras that Tab goes through.
    pub fn choose(&mut self, camera: &str) -> Result<()> {
        let unknown = || Error::unknown(NameKind::Camera, camera, ROAMING);
        self.roaming = ROAMING.iter().position(|known| *known == camera).ok_or_else(unknown)?;
        Ok(())
    }

    /// Whether the game stands still for this player's camera.
    pub fn pauses(&self) -> bool {
        self.photo_mode || self.replaying
    }

    /// Whether the controls are the camera's, or nobody's, and not the character's.
    pub fn has_the_controls(&self) -> bool {
        self.flying || self.pauses() || self.cameras.active() == "strategy" || self.cameras.sequence().is_some()
    }

    pub fn read_switches(&mut self, controls: &Controls) -> Result<()> {
        self.flying ^= controls.toggle_fly;
        self.photo_mode ^= controls.toggle_photo_mode;
        self.replaying = (self.replaying && self.cameras.replay_time() != Some(0.0)) ^ controls.toggle_replay;
        self.show_probes ^= controls.toggle_probes;
        self.left_shoulder ^= controls.swap_shoulder;
        self.scoped ^= controls.toggle_scope;
        self.hand_held ^= controls.toggle_hand_held;
        self.roaming = (self.roaming + usize::from(controls.next_camera)) % ROAMING.len();
        if controls.skip {
            self.cameras.skip_sequence();
        }
        let comfort = self.cameras.comfort_mut();
        if controls.toggle_gentle {
            self.gentle = !self.gentle;
            for (name, gentle) in GENTLE {
                comfort
                    .set(name, if self.gentle { gentle } else { comfort.declaration(name)?.default_value().clone() })?;
            }
        }
        if let Value::Number(interocular @ 0.001..) = *comfort.get("interocular")? {
            comfort.set("interocular", (interocular + 0.005 * controls.widen_eyes).clamp(0.005, 0.2))?;
        }
        Ok(())
    }

    pub fn update(
        &mut self,
        controls: &Controls,
        stance: Stance,
        aiming: bool,
        lock: Option<u64>,
        frame: Frame,
        world: &dyn World,
    ) -> Result<()> {
        self.request(stance, aiming, lock)?;
        self.hold("slow motion", controls.sprint, [Override::new("replay", "speed", 0.25)]);
        let sprinting = controls.sprint && controls.walk.length() > 0.5 && !self.has_the_controls();
        self.cameras.set_value("sprint", sprinting.into())?;
        self.hold("sprint", sprinting, [Override::new("follow", "zoom", 0.85).with_ease(0.5, 0.5)]);
        self.hold("shoulder", self.left_shoulder, [Override::new("aim", "left_shoulder", true).with_ease(0.0, 0.0)]);
        self.hold("hand held", self.hand_held, ["follow", "aim"].map(|camera| Override::new(camera, "sway", 1.0)));
        let scope = [("zoom", 2.5.into()), ("aperture", 1.4.into()), ("auto_focus", Value::Flag(true))];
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
        self.hold("portrait", true, portrait.map(|(setting, value)| Override::new("orbit", setting, value)));
        if controls.shake {
            self.cameras.shake("shake", 1.0)?;
        }

        self.combat_left = if aiming || controls.shoot { COMBAT_LINGERS } else { self.combat_left - frame.dt };
        let mode = if self.combat_left > 0.0 { Mode::Combat } else { Mode::Traversal };
        let mut look = controls.look;
        look.fly = Vec3::new(controls.walk.x, f32::from(controls.rise) - f32::from(controls.crouch), -controls.walk.y);
        look.fly *= if controls.sprint { 3.0 } else { 1.0 };
        self.cameras.show_debug_shapes(self.show_probes);
        self.cameras.update(&frame.with_look(look).with_mode(mode), world);

        let cut = self.cameras.gameplay_view().cut || self.cameras.guarded().is_some_and(|guarded| guarded.cut);
        self.cuts += u32::from(cut && !self.seen.is_empty());
        for event in self.cameras.events() {
            if let Event::Activated(camera) = event
                && !self.seen.contains(camera)
            {
                self.seen.push(*camera);
            }
        }
        Ok(())
    }

    /// Asks for everything that applies, and lets priority decide.
    fn request(&mut self, stance: Stance, aiming: bool, lock: Option<u64>) -> Result<()> {
        let for_stance = match (stance, stance.punch_phase()) {
            (Stance::Cover { anchor }, _) => Some(Request::new("cover").with_moving_anchor(anchor)),
            (Stance::Hanging { anchor }, _) => Some(Request::new("edge").with_moving_anchor(anchor)),
            (Stance::Dead { .. }, _) => Some(Request::new("death")),
            (Stance::Punching { anchor, .. }, Some((phase, target))) => {
                let melee = Request::new("melee")
                    .with_target(target)
                    .with_anchor(anchor)
                    .with_phase(phase)
                    .with_blend(Blend::new(0.35));
                Some(if self.cameras.rig().clip("punch").is_ok() { melee.with_clip("punch") } else { melee })
            }
            _ => None,
        };
        let requests = [
            Some(Request::new(ROAMING[self.roaming]).with_priority(Tier::Game, 0)),
            lock.map(|target| Request::new("lock_on").with_target(target)),
            for_stance,
            aiming.then(|| "aim".into()),
            self.photo_mode.then(|| Request::new("orbit").with_priority(Tier::Special, 1)),
            self.replaying.then(|| Request::new("replay").with_priority(Tier::Special, 2)),
            self.flying.then(|| "fly".into()),
        ];
        Ok(requests.into_iter().flatten().try_for_each(|request| self.cameras.request(request))?)
    }

    fn hold(&mut self, name: &str, on: bool, changes: impl IntoIterator<Item = Override>) {
        // A rig file may have given the camera a type that lacks the setting, and then the control does nothing.
        if !on || changes.into_iter().try_for_each(|change| self.cameras.set_override(name, change)).is_err() {
            self.cameras.release_override(name);
        }
    }
}
